/* Random formulas against an evaluator of the test's own, which works each out as it writes it. */
#include "formulas.h"

/* Of the operators, loosest first. */
enum { OR, AND, COMPARISON, SUM, PRODUCT, PREFIX };

typedef struct author {
    uint64_t seed;
    char text[8192];
    size_t length;
    double missing; /* What an attribute that the actor lacks reads. */
} author;

static const char *const TAGS[] = {"State.Wet.Soaked", "State.Oiled", "State.On-Fire", "Fire"};
static const char *const ATTRIBUTES[] = {"Health", "Mana", "Zero"};

static void put(author *a, const char *text) {
    const char *space = pick(&a->seed, 8) ? "" : " ";
    a->length +=
        (size_t)snprintf(a->text + a->length, sizeof a->text - a->length, "%s%s", text, space);
    assert_true(a->length < sizeof a->text);
}

/* Gives whether it has opened a bracket, as it must if the place binds tighter than `rank`. */
static bool open_bracket(author *a, int rank, int least_rank) {
    const bool opens = rank < least_rank || !pick(&a->seed, 10);
    if (opens) put(a, "(");
    return opens;
}

static double write_number(author *a, int depth, int least_rank);
static bool write_condition(author *a, int depth, int least_rank);

static double write_leaf(author *a) {
    static const char *const SPELLINGS[] = {"2", "0.1", "1e3", "25%", "1", "7", "level", "Rage"};
    const double values[] = {2, 0.1, 1000, 0.25, 1, 7, 1, a->missing};
    if (pick(&a->seed, 2)) {
        const size_t which = pick(&a->seed, COUNT(SPELLINGS));
        put(a, SPELLINGS[which]);
        return values[which];
    }
    const bool of_source = pick(&a->seed, 2);
    const char *attribute = ATTRIBUTES[pick(&a->seed, COUNT(ATTRIBUTES))];
    char name[40];
    (void)snprintf(name, sizeof name, "%s.%s", of_source ? "source" : "target", attribute);
    put(a, name);
    return value(of_source ? hero : orc, attribute);
}

static double write_call(author *a, int depth) {
    static const char *const NAMES[] = {"abs(", "floor(", "ceil(",  "round(", "sqrt(", "mod(",
                                        "min(", "max(",   "clamp(", "lerp(",  "min("};
    static const size_t ARGUMENTS[] = {1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3};
    const size_t which = pick(&a->seed, COUNT(NAMES));
    double x[3] = {0};
    put(a, NAMES[which]);
    for (size_t i = 0; i < ARGUMENTS[which]; i++) {
        x[i] = write_number(a, depth - 1, OR);
        put(a, i + 1 < ARGUMENTS[which] ? "," : ")");
    }
    if (isnan(x[0]) || isnan(x[1]) || isnan(x[2])) return NAN;
    const double answers[] = {fabs(x[0]),
                              floor(x[0]),
                              ceil(x[0]),
                              round(x[0]),
                              sqrt(x[0]),
                              fmod(x[0], x[1]),
                              fmin(x[0], x[1]),
                              fmax(x[0], x[1]),
                              fmax(fmin(x[0], x[2]), x[1]),
                              x[2] == 1 ? x[1] : x[0] + (x[1] - x[0]) * x[2],
                              fmin(fmin(x[0], x[1]), x[2])};
    return answers[which];
}

static double write_choice(author *a, int depth) {
    put(a, "if(");
    const bool first = write_condition(a, depth - 1, OR);
    put(a, ",");
    const double yes = write_number(a, depth - 1, OR);
    put(a, ",");
    const double no = write_number(a, depth - 1, OR);
    put(a, ")");
    return first ? yes : no;
}

static double write_arithmetic(author *a, int depth, int least_rank) {
    static const char *const SIGNS[] = {"+", "-", "*", "/"};
    const size_t which = pick(&a->seed, COUNT(SIGNS));
    const int rank = which < 2 ? SUM : PRODUCT;
    const bool bracketed = open_bracket(a, rank, least_rank);
    const double left = write_number(a, depth - 1, rank);
    put(a, SIGNS[which]);
    const double right = write_number(a, depth - 1, rank + 1);
    if (bracketed) put(a, ")");
    const double answers[] = {left + right, left - right, left * right, left / right};
    return answers[which];
}

static double write_number(author *a, int depth, int least_rank) {
    switch (depth > 0 ? pick(&a->seed, 10) : 0) {
    case 0:
        return write_leaf(a);
    case 1:
        put(a, "-");
        return -write_number(a, depth - 1, PREFIX);
    case 2:
        put(a, "30% of ");
        return write_number(a, depth - 1, PREFIX) * 30 / 100;
    case 3:
        return write_choice(a, depth);
    case 4:
    case 5:
        return write_call(a, depth);
    default:
        return write_arithmetic(a, depth, least_rank);
    }
}

static bool write_comparison(author *a, int depth, int least_rank) {
    static const char *const SIGNS[] = {"<", "<=", ">", ">=", "==", "!="};
    const size_t which = pick(&a->seed, COUNT(SIGNS));
    const bool bracketed = open_bracket(a, COMPARISON, least_rank);
    const double x = write_number(a, depth - 1, SUM);
    put(a, SIGNS[which]);
    const double y = write_number(a, depth - 1, SUM);
    if (bracketed) put(a, ")");
    const bool answers[] = {isless(x, y), islessequal(x, y),  isgreater(x, y), isgreaterequal(x, y),
                            x == y,       islessgreater(x, y)};
    return answers[which];
}

static bool write_condition(author *a, int depth, int least_rank) {
    const uint32_t kind = depth > 0 ? pick(&a->seed, 6) : 0;
    if (kind == 0) {
        const char *tag = TAGS[pick(&a->seed, COUNT(TAGS))];
        put(a, tag);
        return has(orc, tag);
    }
    if (kind == 1) {
        put(a, "!");
        return !write_condition(a, depth - 1, PREFIX);
    }
    if (kind > 3) return write_comparison(a, depth, least_rank);
    const int rank = kind == 2 ? OR : AND;
    const bool bracketed = open_bracket(a, rank, least_rank);
    const bool left = write_condition(a, depth - 1, rank);
    put(a, rank == OR ? "|" : "&");
    const bool right = write_condition(a, depth - 1, rank + 1);
    if (bracketed) put(a, ")");
    return rank == OR ? left || right : left && right;
}

static void shuffle_state(uint64_t *seed) {
    for (size_t i = 0; i < COUNT(ATTRIBUTES); i++) {
        set(hero, ATTRIBUTES[i], (pick(seed, 401) - 200.5) / 7);
        set(orc, ATTRIBUTES[i], pick(seed, 9) - 4.5);
    }
    const gas_tag tag = TAG(TAGS[pick(seed, COUNT(TAGS))]);
    assert_ok(gas_has_tag(world, orc, tag) ? gas_remove_tag(world, orc, tag)
                                           : gas_add_tag(world, orc, tag));
    gas_take_notices(world);
}

TEST(random_formulas_give_the_bits_that_c_gives) {
    start(GAME);
    const uint64_t rounds = setting("GASKIT_ROUNDS", 1) * 6000;
    uint64_t compared = 0;
    for (uint64_t round = 1; round <= rounds; round++) {
        const bool condition = round % 2;
        author a = {round, .missing = condition ? NAN : 0};
        shuffle_state(&a.seed);
        const double wanted = condition ? write_condition(&a, 5, OR) : write_number(&a, 4, OR);

        gas_error error;
        gas_formula *formula =
            gas_formula_create(defs, &(gas_formula_desc){a.text, condition}, &error);
        /* A constant part with no finite answer is refused. */
        if (!formula && error.status == GAS_ERROR_BAD_NUMBER) continue;
        if (!formula) fail_msg("%s: %s", a.text, error.message);
        errors = 0;
        const double answer = gas_evaluate(world, formula, &(gas_formula_scope){hero, orc});
        gas_formula_destroy(formula);
        if (answer != (isfinite(wanted) ? wanted : 0) || errors != !isfinite(wanted))
            fail_msg("round %u: %s gives %.17g, not %.17g", (unsigned)round, a.text, answer,
                     wanted);
        compared++;
    }
    assert_true(compared > rounds * 9 / 10);
}

static void write_query(author *a, int depth) {
    static const char *const LEAVES[] = {"State",        "=State.Wet", "=State.Oiled", "()",
                                         "\"Odd name\"", "Fire",       "State.On-Fire"};
    static const char *const SIGNS[] = {"&", "|", "&&", "||"};
    const uint32_t operands = 1 + pick(&a->seed, 3);
    for (uint32_t i = 0; i < operands; i++) {
        if (i) put(a, SIGNS[pick(&a->seed, COUNT(SIGNS))]);
        for (uint32_t denials = pick(&a->seed, 3); denials; denials--)
            put(a, "!");
        const bool nests = depth && pick(&a->seed, 2);
        put(a, nests ? "(" : LEAVES[pick(&a->seed, COUNT(LEAVES))]);
        if (nests) write_query(a, depth - 1);
        if (nests) put(a, ")");
    }
}

TEST(a_tag_query_means_the_same_as_a_formula) {
    start(GAME);
    for (uint64_t round = 1; round <= 1000; round++) {
        author a = {round};
        shuffle_state(&a.seed);
        write_query(&a, 2);
        gas_error error;
        gas_query *query = gas_query_parse(gas_defs_tags(defs), a.text, &error);
        gas_formula *formula = gas_formula_create(defs, &(gas_formula_desc){a.text, true}, &error);
        if (!query || !formula) fail_msg("%s: %s", a.text, error.message);
        const double answer = gas_evaluate(world, formula, &(gas_formula_scope){hero, orc});
        if (gas_matches(world, orc, query) != (answer != 0)) fail_msg("%s", a.text);
        gas_formula_destroy(formula);
        gas_query_destroy(query);
    }
}

TEST(the_first_releases_bot_conditions_keep_their_meaning) {
    start(GAME "effects: {Bleed: {duration: 5, stacking: {limit: 9}}}");
    apply(orc, "Bleed");
    apply(orc, "Bleed");
    assert_true(holds("Health = 50% of MaxHealth && stacks(Bleed) >= 2 && !Fire"));
    assert_true(holds("Health<MaxHealth & \"Max Mana\" > Mana & Fire-Res>-1 & Zero != 1e-3"));
    assert_true(holds("!Health < 30% of MaxHealth & !!Mana == 60 & !stacks(Bleed) > 2"));
    assert_true(holds("Zero < 10% of stacks(Bleed) & !=Fire & !()"));
    assert_false(holds("Rage < 1 || Rage != 1 || Health > 1% of Rage"));
}
