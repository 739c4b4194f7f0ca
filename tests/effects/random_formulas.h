/* Random formulas as trees, which can be written as text, and worked out without the library.
 *
 * Everything is in layers: an effect reads only the attributes, tags and effects below it. So a
 * game has one right answer, whatever order the library passes changes on in. */
#ifndef TEST_RANDOM_FORMULAS_H
#define TEST_RANDOM_FORMULAS_H

#include "../support/stage.h"

enum { MIGHT, WITS, CAP, POOL, GUARD, SPEED, TALLY, ATTRIBUTES };
enum { EFFECTS = 6, LOOSE_TAGS = 3, TAGS = LOOSE_TAGS + EFFECTS };
enum { SOURCE, TARGET, SIDES };

static const char *const ATTRIBUTE_NAMES[] = {"Might", "Wits",  "Cap",  "Pool",
                                              "Guard", "Speed", "Tally"};
static const char *const EFFECT_NAMES[] = {"E0", "E1", "E2", "E3", "E4", "E5"};
/* The loose ones, of which the second is a child of the first; then one for each effect. */
static const char *const TAG_NAMES[] = {"Wet", "Wet.Deep", "Lit", "G0", "G1",
                                        "G2",  "G3",       "G4",  "G5"};
static const unsigned MODIFIED_BY[EFFECTS] = {CAP, POOL, GUARD, GUARD, SPEED, SPEED};
static const double KNOB = 1.5;

/* In a spelling, # is the next operand, @ the side, and $ the subject. */
#define TERM_KINDS(X)                                                                              \
    X(LITERAL, "$")                                                                                \
    X(CONSTANT, "Knob")                                                                            \
    X(CURRENT, "@.$")                                                                              \
    X(BASE, "base(@.$)")                                                                           \
    X(BONUS, "bonus(@.$)")                                                                         \
    X(TAG_COUNT, "count(@, $)")                                                                    \
    X(DISTANCE, "distance")                                                                        \
    X(STACKS_OF, "stacks(@, $)")                                                                   \
    X(NAMED_FORMULA, "Shared")                                                                     \
    X(REMAINING, "min(remaining(@, $), 9)")                                                        \
    X(LEVEL, "level")                                                                              \
    X(OWN_STACKS, "stacks")                                                                        \
    X(CALLER, "caller.Lit")                                                                        \
    X(NAMED_NUMBER, "edge")                                                                        \
    X(SUM, "(# + #)")                                                                              \
    X(DIFFERENCE, "(# - #)")                                                                       \
    X(PRODUCT, "(# * clamp(#, -2, 2))")                                                            \
    X(LEAST, "min(#, #)")                                                                          \
    X(ROUNDED, "round(# / 2)")                                                                     \
    X(ROOT, "sqrt(abs(#))")                                                                        \
    X(CURVE, "curve(Ramp, #)")                                                                     \
    X(FUNCTION, "Tide(#)")                                                                         \
    X(CHOICE, "if(#, #, #)")                                                                       \
    X(SNAPSHOT, "snapshot(#)")                                                                     \
    X(QUOTIENT, "(# / (# - 2))")                                                                   \
    X(HAS, "has(@, $)")                                                                            \
    X(ABOVE, "(# > #)")                                                                            \
    X(AT_MOST, "(# <= #)")                                                                         \
    X(BOTH, "(# & #)")                                                                             \
    X(EITHER, "(# | #)")                                                                           \
    X(NEGATION, "!#")

#define AS_ENUMERATOR(kind, spelling) kind,
#define AS_SPELLING(kind, spelling) spelling,
typedef enum term_kind { TERM_KINDS(AS_ENUMERATOR) } term_kind;
static const char *const SPELLINGS[] = {TERM_KINDS(AS_SPELLING)};

typedef struct term {
    term_kind kind;
    unsigned side;
    unsigned subject; /* An attribute, a tag, an effect, or a literal's value. */
    const struct term *operands[3];
} term;

/* ---- Making them ---- */

typedef struct term_pool {
    uint64_t seed;
    size_t count;
    term terms[4096];
} term_pool;

/* What a formula may read. */
typedef struct reach {
    unsigned layer;      /* The effects below this one, and what they change. */
    bool of_effect;      /* Its level, stacks, caller value, snapshots and time. */
    const term *formula; /* What the named formula and the named number are, or NULL. */
    const term *number;
    unsigned timed_side; /* An effect reads `remaining` of only one thing. */
    unsigned timed_effect;
} reach;

static inline term *new_term(term_pool *pool, term_kind kind) {
    assert_true(pool->count < COUNT(pool->terms));
    term *made = &pool->terms[pool->count++];
    *made = (term){kind, pick(&pool->seed, SIDES)};
    return made;
}

static inline bool is_in_reach(term_kind kind, const reach *in) {
    if (kind == NAMED_FORMULA) return in->formula;
    if (kind == NAMED_NUMBER) return in->number;
    if (kind == STACKS_OF) return in->layer;
    if (kind == REMAINING) return in->layer && in->of_effect;
    return in->of_effect ||
           (kind != LEVEL && kind != OWN_STACKS && kind != CALLER && kind != SNAPSHOT);
}

static inline term *new_term_between(term_pool *pool, term_kind first, term_kind last,
                                     const reach *in) {
    for (;;) {
        const term_kind kind = first + pick(&pool->seed, last - first + 1);
        if (is_in_reach(kind, in)) return new_term(pool, kind);
    }
}

static inline const term *random_input(term_pool *pool, const reach *in) {
    term *made = new_term_between(pool, LITERAL, NAMED_NUMBER, in);
    /* Time left shows only while the right effect is on the right actor, so it is read often. */
    if (is_in_reach(REMAINING, in) && !pick(&pool->seed, 5)) made->kind = REMAINING;
    const size_t attributes = in->layer < EFFECTS ? MODIFIED_BY[in->layer] : TALLY;
    if (made->kind == LITERAL) made->subject = pick(&pool->seed, 6);
    if (made->kind >= CURRENT && made->kind <= BONUS) made->subject = pick(&pool->seed, attributes);
    if (made->kind == TAG_COUNT) made->subject = pick(&pool->seed, LOOSE_TAGS + in->layer);
    if (made->kind == STACKS_OF) made->subject = pick(&pool->seed, in->layer);
    /* Otherwise news of that effect on the other actor would bring a reading of its time forward.
     */
    if (made->kind == STACKS_OF && in->of_effect && made->subject == in->timed_effect)
        made->side = in->timed_side;
    if (made->kind == REMAINING) *made = (term){REMAINING, in->timed_side, in->timed_effect};
    if (made->kind == NAMED_FORMULA) made->operands[0] = in->formula;
    if (made->kind == NAMED_NUMBER) made->operands[0] = in->number;
    return made;
}

static inline const term *random_condition(term_pool *pool, const reach *in, unsigned depth);

static inline const term *random_number(term_pool *pool, const reach *in, unsigned depth) {
    if (!depth) return random_input(pool, in);
    term *made = new_term_between(pool, SUM, SNAPSHOT, in);
    size_t count = 0;
    if (made->kind == CHOICE) made->operands[count++] = random_condition(pool, in, depth - 1);
    made->operands[count++] = random_number(pool, in, depth - 1);
    if (made->kind <= LEAST || made->kind == CHOICE)
        made->operands[count] = random_number(pool, in, pick(&pool->seed, depth));
    return made;
}

static inline const term *random_condition(term_pool *pool, const reach *in, unsigned depth) {
    term *made = new_term_between(pool, HAS, depth ? NEGATION : AT_MOST, in);
    if (made->kind == HAS) {
        made->subject = pick(&pool->seed, LOOSE_TAGS + in->layer);
    } else if (made->kind <= AT_MOST) {
        made->operands[0] = random_number(pool, in, depth);
        made->operands[1] = random_input(pool, in);
    } else {
        made->operands[0] = random_condition(pool, in, depth - 1);
        if (made->kind != NEGATION) made->operands[1] = random_condition(pool, in, depth - 1);
    }
    return made;
}

/* It has no answer while an attribute is 2. */
static inline const term *random_quotient(term_pool *pool, const reach *in) {
    term *divisor = new_term(pool, CURRENT);
    divisor->subject = pick(&pool->seed, CAP);
    term *made = new_term(pool, QUOTIENT);
    made->operands[0] = random_number(pool, in, 1);
    made->operands[1] = divisor;
    return made;
}

/* ---- Writing them ---- */

typedef struct page {
    size_t length;
    char text[1 << 14];
} page;

static inline void write_text(page *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    to->length +=
        (size_t)vsnprintf(to->text + to->length, sizeof to->text - to->length, format, arguments);
    va_end(arguments);
    assert_true(to->length < sizeof to->text);
}

static inline void write_subject(page *to, const term *of) {
    if (of->kind == LITERAL)
        write_text(to, "%u", of->subject);
    else if (of->kind == TAG_COUNT || of->kind == HAS)
        write_text(to, "%s", TAG_NAMES[of->subject]);
    else if (of->kind == STACKS_OF || of->kind == REMAINING)
        write_text(to, "%s", EFFECT_NAMES[of->subject]);
    else
        write_text(to, "%s", ATTRIBUTE_NAMES[of->subject]);
}

static inline void write_term(page *to, const term *of) {
    size_t operand = 0;
    for (const char *at = SPELLINGS[of->kind]; *at; at++) {
        if (*at == '#')
            write_term(to, of->operands[operand++]);
        else if (*at == '@')
            write_text(to, of->side == SOURCE ? "source" : "target");
        else if (*at == '$')
            write_subject(to, of);
        else
            write_text(to, "%c", *at);
    }
}

/* Writes nothing for NULL. */
static inline void write_key(page *to, const char *key, const term *of) {
    if (!of) return;
    write_text(to, "%s: \"", key);
    write_term(to, of);
    write_text(to, "\", ");
}

/* ---- Working them out ---- */

/* All that a formula can read of one actor. What it lacks is NaN. */
typedef struct actor_view {
    double current[ATTRIBUTES];
    double base[ATTRIBUTES];
    double tags[TAGS];
    double stacks[EFFECTS];
} actor_view;

typedef struct inputs {
    actor_view sides[SIDES];
    double distance;
    double remaining;
    double tide;
    double level;
    double stacks;
    double caller;
} inputs;

typedef struct scope {
    const inputs *live;
    const inputs *frozen;
    double missing; /* 0 in a magnitude, and NaN in a condition. */
} scope;

static inline double or_missing(double value, scope in) {
    return isnan(value) ? in.missing : value;
}

static inline double clamped(double value, double low, double high) {
    if (value > high) value = high;
    return value < low ? low : value;
}

static inline double work_out(const term *of, scope in) {
    if (of->kind == SNAPSHOT) in.live = in.frozen;
    const actor_view *actor = &in.live->sides[of->side];
    const double a = of->operands[0] ? work_out(of->operands[0], in) : 0;
    const double b = of->operands[1] ? work_out(of->operands[1], in) : 0;
    switch (of->kind) {
    case LITERAL:
        return of->subject;
    case CONSTANT:
        return KNOB;
    case CURRENT:
        return or_missing(actor->current[of->subject], in);
    case BASE:
        return or_missing(actor->base[of->subject], in);
    case BONUS:
        return or_missing(actor->current[of->subject] - actor->base[of->subject], in);
    case TAG_COUNT:
        return actor->tags[of->subject];
    case DISTANCE:
        return or_missing(in.live->distance, in);
    case STACKS_OF:
        return actor->stacks[of->subject];
    case REMAINING:
        return fmin(in.live->remaining, 9);
    case LEVEL:
        return in.live->level;
    case OWN_STACKS:
        return in.live->stacks;
    case CALLER:
        return in.live->caller;
    case SUM:
        return a + b;
    case DIFFERENCE:
        return a - b;
    case PRODUCT:
        return a * clamped(b, -2, 2);
    case LEAST:
        return isnan(a + b) ? NAN : fmin(a, b);
    case ROUNDED:
        return round(a / 2);
    case ROOT:
        return sqrt(fabs(a));
    case CURVE:
        return clamped(a, 0, 4) * 2;
    case FUNCTION:
        return a + in.live->tide;
    case CHOICE:
        return a != 0 ? b : work_out(of->operands[2], in);
    case QUOTIENT:
        return a / (b - 2);
    case HAS:
        return actor->tags[of->subject] > 0;
    case ABOVE:
        return a > b;
    case AT_MOST:
        return a <= b;
    case BOTH:
        return a != 0 && b != 0;
    case EITHER:
        return a != 0 || b != 0;
    case NEGATION:
        return a == 0;
    default:
        return a;
    }
}

static inline bool reads(const term *of, term_kind kind) {
    return of && (of->kind == kind || reads(of->operands[0], kind) ||
                  reads(of->operands[1], kind) || reads(of->operands[2], kind));
}

#endif
