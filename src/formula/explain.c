/* A formula as text, with its inputs filled in: -(40 + 0.6 × Power 50) × 100 / (100 + Armour 40).
 * A named formula is written out in its place, and a constant by its name. */
#include "formula/formula.h"

/* Above the ranks of the operators that stand between their operands. */
enum { RANK_OF_PREFIX = 6, RANK_OF_LEAF };
/* Past this many, the rest is left out. */
enum { MOST_INPUTS = 200, DIGITS = 10 };

typedef struct explainer {
    gasi_writer *writer;
    const gasi_term *whole;
    const gasi_scope *scope;
    const double *captured;
    gasi_term_test *is_unknown; /* May be NULL. */
    unsigned inputs;
} explainer;

void gasi_write_answer(gasi_writer *writer, const gasi_term *term, double answer) {
    if (term->type == GASI_CONDITION_TERM)
        gasi_write(writer, "%s", answer != 0 ? "true" : "false");
    else if (isnan(answer))
        gasi_write(writer, "none");
    else if (term->type == GASI_PLACE_TERM)
        gasi_write(writer, "a place");
    else if (isinf(answer))
        gasi_write(writer, "%sinfinite", answer < 0 ? "-" : "");
    else
        gasi_write(writer, "%s", gasi_format_number(answer + 0.0, DIGITS).text);
}

static bool is_namesake(const gasi_term *other, void *user) {
    const gasi_term *input = user;
    return other->op == GASI_OP_INPUT && gasi_slices_equal(other->name, input->name) &&
           !gasi_slices_equal(other->text, input->text);
}

/* source.Power is just Power, unless target.Power is there too. */
static void write_input(explainer *e, const gasi_term *input) {
    const bool in_full = !e->scope || gasi_find_term(e->whole, is_namesake, (void *)input);
    const gasi_slice name = in_full ? input->text : input->name;
    gasi_write(e->writer, "%.*s", (int)name.length, name.text);
    if (++e->inputs == MOST_INPUTS) gasi_write(e->writer, " ...");
    if (!e->scope || input->type >= GASI_ACTOR_TERM || e->inputs == MOST_INPUTS) return;
    if (e->is_unknown && e->is_unknown(e->scope, input)) {
        gasi_write(e->writer, " unknown");
        return;
    }
    gasi_write(e->writer, " ");
    gasi_write_answer(e->writer, input,
                      input->read ? input->read(e->scope, input) : e->captured[input->capture]);
}

static bool is_named_constant(const gasi_term *term) {
    return term->op == GASI_OP_SAME && term->operands->op == GASI_OP_NUMBER;
}

static unsigned rank_of(const gasi_term *term) {
    if (term->op == GASI_OP_NEGATE || term->op == GASI_OP_NOT || term->op == GASI_OP_PERCENT_OF)
        return RANK_OF_PREFIX;
    return gasi_rank_of(term->op) ? gasi_rank_of(term->op) : RANK_OF_LEAF;
}

static void write_term(explainer *e, const gasi_term *term, unsigned least_rank);

static void write_sign(const explainer *e, const char *sign) {
    if (e->inputs < MOST_INPUTS) gasi_write(e->writer, "%s", sign);
}

static void write_operation(explainer *e, const gasi_term *term) {
    static const char *const SIGNS[GASI_OP_COUNT] = {
        [GASI_OP_ABOVE] = " > ",    [GASI_OP_AT_LEAST] = " >= ", [GASI_OP_BELOW] = " < ",
        [GASI_OP_AT_MOST] = " <= ", [GASI_OP_EQUAL] = " == ",    [GASI_OP_NOT_EQUAL] = " != ",
        [GASI_OP_ADD] = " + ",      [GASI_OP_SUBTRACT] = " - ",  [GASI_OP_MULTIPLY] = " \xC3\x97 ",
        [GASI_OP_DIVIDE] = " / ",   [GASI_OP_AND] = " & ",       [GASI_OP_OR] = " | ",
        [GASI_OP_NEGATE] = "-",     [GASI_OP_NOT] = "!",         [GASI_OP_PERCENT_OF] = " of "};
    const gasi_term *first = term->operands;
    if (first->next) write_term(e, first, rank_of(term));
    write_sign(e, SIGNS[term->op]);
    /* Or it would read as if the input's value were negated. */
    const bool denies_input = term->op == GASI_OP_NOT && e->scope;
    write_term(e, first->next ? first->next : first,
               denies_input ? RANK_OF_LEAF + 1 : rank_of(term) + 1);
}

static void write_call(explainer *e, const gasi_term *term) {
    write_sign(e, gasi_function_name_of(term->op));
    GASI_EACH_OPERAND(operand, term) {
        write_sign(e, operand == term->operands ? "(" : ", ");
        write_term(e, operand, 0);
    }
    write_sign(e, ")");
}

static void write_constant(const explainer *e, const gasi_term *term) {
    gasi_write(e->writer, "%.*s", (int)term->text.length, term->text.text);
    if (term->op == GASI_OP_SAME && !e->scope) return;
    if (term->op == GASI_OP_SAME) gasi_write(e->writer, " ");
    if (term->op == GASI_OP_SAME || !term->text.length)
        gasi_write_answer(e->writer, term, term->value);
}

static void write_term(explainer *e, const gasi_term *term, unsigned least_rank) {
    if (e->inputs == MOST_INPUTS) return;
    while (term->op == GASI_OP_SAME && !is_named_constant(term))
        term = term->operands;
    const bool brackets = rank_of(term) < least_rank;
    if (brackets) write_sign(e, "(");
    if (term->op == GASI_OP_INPUT)
        write_input(e, term);
    else if (term->op == GASI_OP_NUMBER || term->op == GASI_OP_SAME)
        write_constant(e, term);
    else if (gasi_function_name_of(term->op))
        write_call(e, term);
    else
        write_operation(e, term);
    if (brackets) write_sign(e, ")");
}

void gasi_write_term(gasi_writer *writer, const gasi_term *term, const gasi_scope *scope,
                     const double *captured) {
    gasi_write_known_term(writer, term, scope, captured, NULL);
}

void gasi_write_known_term(gasi_writer *writer, const gasi_term *term, const gasi_scope *scope,
                           const double *captured, gasi_term_test *is_unknown) {
    write_term(&(explainer){writer, term, scope, captured, is_unknown, 0}, term, 0);
}
