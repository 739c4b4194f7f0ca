/* Giving each term its meaning and its type. Types go down from the root, so that a tag and an
 * attribute may share a name. Constants are folded on the way back up, and keep their operands for
 * explanations. */
#include "formula/formula.h"

/* A long sum is as deep as it has operators, and whatever walks a tree recurses. */
enum { MOST_DEPTH = 512 };

typedef struct function {
    const char *name;
    gasi_operator op;
    unsigned arguments;
    const char *usage;
} function;

static const function FUNCTIONS[] = {{"min", GASI_OP_MIN, 2, "min(a, b, ...)"},
                                     {"max", GASI_OP_MAX, 2, "max(a, b, ...)"},
                                     {"clamp", GASI_OP_CLAMP, 3, "clamp(x, low, high)"},
                                     {"abs", GASI_OP_ABS, 1, "abs(x)"},
                                     {"floor", GASI_OP_FLOOR, 1, "floor(x)"},
                                     {"ceil", GASI_OP_CEIL, 1, "ceil(x)"},
                                     {"round", GASI_OP_ROUND, 1, "round(x)"},
                                     {"sqrt", GASI_OP_SQRT, 1, "sqrt(x)"},
                                     {"pow", GASI_OP_POW, 2, "pow(x, exponent)"},
                                     {"mod", GASI_OP_MOD, 2, "mod(x, divisor)"},
                                     {"lerp", GASI_OP_LERP, 3, "lerp(a, b, t)"},
                                     {"if", GASI_OP_IF, 3, "if(condition, a, b)"},
                                     {"snapshot", GASI_OP_SAME, 1, "snapshot(x)"}};

static const function *function_named(gasi_slice name) {
    for (size_t i = 0; i < GASI_COUNT(FUNCTIONS); i++)
        if (gasi_slice_is(name, FUNCTIONS[i].name)) return &FUNCTIONS[i];
    return NULL;
}

bool gasi_is_built_in_function(gasi_slice name) {
    return function_named(name);
}

void gasi_offer_built_in_functions(gasi_nearest *nearest) {
    for (size_t i = 0; i < GASI_COUNT(FUNCTIONS); i++)
        gasi_nearest_offer(nearest, FUNCTIONS[i].name);
}

const char *gasi_function_name_of(gasi_operator op) {
    for (size_t i = 0; op != GASI_OP_SAME && i < GASI_COUNT(FUNCTIONS); i++)
        if (FUNCTIONS[i].op == op) return FUNCTIONS[i].name;
    return NULL;
}

/* ---- Types ---- */

static void refuse_type(gasi_compiler *compiler, const gasi_term *term, gasi_term_type wanted) {
    static const char *const NOUNS[] = {
        [GASI_NUMBER_TERM] = "a number", [GASI_CONDITION_TERM] = "a condition",
        [GASI_ACTOR_TERM] = "an actor",  [GASI_NAME_TERM] = "a name",
        [GASI_PLACE_TERM] = "a place",   [GASI_SET_TERM] = "a set"};
    const char *cure = "compare it with something, as in x > 0";
    if (wanted == GASI_ACTOR_TERM)
        cure = "give one, such as source or target";
    else if (wanted == GASI_PLACE_TERM)
        cure = "give an actor, or one such as point(1, 0, 2) or offset(source, 3)";
    else if (wanted == GASI_SET_TERM)
        cure = "give the name of one that a step's `remember` has made";
    else if (term->type == GASI_PLACE_TERM)
        cure = "measure it, as in distance(source, place)";
    else if (term->type == GASI_SET_TERM)
        cure = "write size(set) or among(actor, set)";
    else if (term->type == GASI_ACTOR_TERM)
        cure = "read something of it, as in target.Health or has(target, Tag)";
    else if (term->op <= GASI_OP_NOT_EQUAL)
        cure = "write if(condition, 1, 0) for a number, and a < b & b < c for a range";
    else if (term->op == GASI_OP_NOT)
        cure = "write if(condition, 1, 0), or put brackets round what the ! is for";
    else if (wanted == GASI_NUMBER_TERM)
        cure = "write if(condition, 1, 0)";
    gasi_refuse_formula(compiler, term->text, GAS_ERROR_INVALID,
                        "'%.*s' is %s, where %s belongs; %s", GASI_SHOW(term->text),
                        NOUNS[term->type], NOUNS[wanted], cure);
}

static void check_operands(gasi_compiler *compiler, gasi_term *term, gasi_term_type each) {
    GASI_EACH_OPERAND(operand, term)
    gasi_check_term(compiler, operand, each);
}

/* Two actors can be compared too, but only for being the same. */
static void check_equality(gasi_compiler *compiler, gasi_term *term) {
    gasi_term *left = term->operands;
    gasi_check_term(compiler, left, GASI_ANY_TERM);
    const bool has_no_equal = left->type == GASI_CONDITION_TERM || left->type == GASI_PLACE_TERM;
    if (has_no_equal) refuse_type(compiler, left, GASI_NUMBER_TERM);
    gasi_check_term(compiler, left->next, has_no_equal ? GASI_ANY_TERM : left->type);
}

/* It is worked out only when `guard` is `needed`. In if(Rate > 0, 1 / Rate, 0), a constant Rate of
 * 0 is then no mistake. */
static void check_guarded(gasi_compiler *compiler, gasi_term *term, gasi_term_type wanted,
                          const gasi_term *guard, bool needed) {
    const bool outer = compiler->unreached;
    compiler->unreached = outer || (guard->constant && (guard->value != 0) != needed);
    gasi_check_term(compiler, term, wanted);
    compiler->unreached = outer;
}

static gasi_term_type check_choice(gasi_compiler *compiler, gasi_term *term,
                                   gasi_term_type wanted) {
    gasi_term *first = term->operands->next;
    gasi_check_term(compiler, term->operands, GASI_CONDITION_TERM);
    check_guarded(compiler, first, wanted, term->operands, true);
    check_guarded(compiler, first->next, wanted ? wanted : first->type, term->operands, false);
    return first->type;
}

static gasi_term_type check_snapshot(gasi_compiler *compiler, gasi_term *term,
                                     gasi_term_type wanted) {
    const bool outer = compiler->in_snapshot;
    compiler->in_snapshot = true;
    gasi_check_term(compiler, term->operands, wanted);
    compiler->in_snapshot = outer;
    return term->operands->type;
}

static gasi_term_type check_operation(gasi_compiler *compiler, gasi_term *term,
                                      gasi_term_type wanted) {
    switch (term->op) {
    case GASI_OP_IF:
        return check_choice(compiler, term, wanted);
    case GASI_OP_SAME:
        return check_snapshot(compiler, term, wanted);
    case GASI_OP_EQUAL:
    case GASI_OP_NOT_EQUAL:
        check_equality(compiler, term);
        return GASI_CONDITION_TERM;
    case GASI_OP_AND:
    case GASI_OP_OR:
        gasi_check_term(compiler, term->operands, GASI_CONDITION_TERM);
        check_guarded(compiler, term->operands->next, GASI_CONDITION_TERM, term->operands,
                      term->op == GASI_OP_AND);
        return GASI_CONDITION_TERM;
    case GASI_OP_NOT:
        check_operands(compiler, term, GASI_CONDITION_TERM);
        return GASI_CONDITION_TERM;
    default:
        check_operands(compiler, term, GASI_NUMBER_TERM);
        return term->op < GASI_OP_EQUAL ? GASI_CONDITION_TERM : GASI_NUMBER_TERM;
    }
}

/* ---- Constants ---- */

static void fold(gasi_compiler *compiler, gasi_term *term) {
    double values[3] = {0};
    size_t count = 0;
    GASI_EACH_OPERAND(operand, term) {
        if (!operand->constant) return;
        if (count == 2 && (term->op == GASI_OP_MIN || term->op == GASI_OP_MAX))
            values[0] = gasi_operate(term->op, values[0], values[--count], 0);
        values[count++] = operand->value;
    }
    term->value = gasi_operate(term->op, values[0], values[1], values[2]);
    term->constant = isfinite(term->value);
    if (!term->constant && !compiler->unreached)
        gasi_refuse_formula(compiler, term->text, GAS_ERROR_BAD_NUMBER,
                            "'%.*s' has no finite answer", GASI_SHOW(term->text));
}

static void make_constant(gasi_term *term, gasi_term_type type, double value) {
    term->op = GASI_OP_NUMBER;
    term->type = (uint8_t)type;
    term->value = value;
    term->constant = true;
}

/* ---- Names and calls ---- */

static bool take_function(gasi_compiler *compiler, gasi_term *call, const function *called) {
    unsigned given = 0;
    GASI_EACH_OPERAND(operand, call)
    given++;
    const bool takes_more = called->op == GASI_OP_MIN || called->op == GASI_OP_MAX;
    if (given == called->arguments || (takes_more && given > called->arguments)) {
        call->op = (uint8_t)called->op;
        return true;
    }
    gasi_refuse_formula(compiler, call->text, GAS_ERROR_INVALID,
                        "%s takes %u%s argument%s, not %u; write %s", called->name,
                        called->arguments, takes_more ? " or more" : "",
                        called->arguments == 1 ? "" : "s", given, called->usage);
    return false;
}

static bool is_truth(const gasi_term *term) {
    return term->op == GASI_OP_NAME && *term->text.text != '"' &&
           (gasi_slice_is(term->name, "true") || gasi_slice_is(term->name, "false"));
}

static void give_meaning(gasi_compiler *compiler, gasi_term *term, gasi_term_type wanted) {
    /* A tag may have a name such as 7. */
    if (term->op == GASI_OP_NUMBER && wanted == GASI_CONDITION_TERM &&
        compiler->is_name(compiler, term->name))
        term->op = GASI_OP_NAME;
    const function *called = term->op == GASI_OP_CALL ? function_named(term->name) : NULL;
    if (called && !take_function(compiler, term, called)) return;

    if (term->op == GASI_OP_NUMBER) {
        make_constant(term, GASI_NUMBER_TERM, term->value);
    } else if (is_truth(term) && !compiler->is_name(compiler, term->name)) {
        make_constant(term, GASI_CONDITION_TERM, gasi_slice_is(term->name, "true"));
    } else if (term->op == GASI_OP_NAME || term->op == GASI_OP_CALL) {
        compiler->resolve(compiler, term, wanted == GASI_PLACE_TERM ? GASI_ACTOR_TERM : wanted);
        if (term->op == GASI_OP_SAME) fold(compiler, term);
    } else {
        term->type = (uint8_t)check_operation(compiler, term, wanted);
        fold(compiler, term);
    }
}

void gasi_check_term(gasi_compiler *compiler, gasi_term *term, gasi_term_type wanted) {
    if (compiler->depth == MOST_DEPTH)
        gasi_refuse_formula(compiler, term->text, GAS_ERROR_LIMIT,
                            "the formula is past the limit of %d operators in a row", MOST_DEPTH);
    if (compiler->stopped) return;
    compiler->depth++;
    give_meaning(compiler, term, wanted);
    compiler->depth--;
    if (term->type == GASI_SET_TERM && (!wanted || term->op != GASI_OP_INPUT))
        wanted = GASI_NUMBER_TERM;
    if (!wanted || !term->type || term->type == wanted) return;
    if (wanted == GASI_PLACE_TERM && term->type == GASI_ACTOR_TERM) return;
    refuse_type(compiler, term, wanted);
    term->type = GASI_ANY_TERM;
}

const gasi_term *gasi_find_term(const gasi_term *term,
                                bool (*is_it)(const gasi_term *term, void *user), void *user) {
    if (!term || is_it(term, user)) return term;
    GASI_EACH_OPERAND(operand, term) {
        const gasi_term *found = gasi_find_term(operand, is_it, user);
        if (found) return found;
    }
    return NULL;
}
