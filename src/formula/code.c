/* From a tree of terms to the flat code of machine.h. */
#include "formula/machine.h"

/* What the last instruction can still take on. It multiplies before it adds. */
typedef enum spare { NOTHING, AN_ADDEND, A_FACTOR_TOO } spare;

/* The first pass has no `code`, and only measures. */
typedef struct generator {
    gasi_instruction *code;
    uint32_t length;
    uint32_t stacked;
    uint32_t most_stacked;
    spare spare;
} generator;

/* `pushes` is what it adds to the stack. Gives its place. */
static uint32_t emit(generator *g, gasi_instruction instruction, int pushes) {
    instruction.times = 1;
    instruction.plus = -0.0;
    if (g->code) g->code[g->length] = instruction;
    g->spare = A_FACTOR_TOO;
    g->stacked += (uint32_t)pushes;
    if (g->stacked > g->most_stacked) g->most_stacked = g->stacked;
    return g->length++;
}

static uint32_t emit_op(generator *g, unsigned op, int pushes) {
    return emit(g, (gasi_instruction){.op = op}, pushes);
}

static void multiply_by(generator *g, double factor) {
    if (g->spare != A_FACTOR_TOO) emit_op(g, GASI_OP_SAME, 0);
    if (g->code) g->code[g->length - 1].times = factor;
    g->spare = AN_ADDEND;
}

static void add(generator *g, double addend) {
    if (g->spare == NOTHING) emit_op(g, GASI_OP_SAME, 0);
    if (g->code) g->code[g->length - 1].plus = addend;
    g->spare = NOTHING;
}

static void skip_to_here(generator *g, uint32_t from) {
    if (g->code) g->code[from].count = g->length - from - 1;
    g->spare = NOTHING;
}

static void generate(generator *g, const gasi_term *term);

static void generate_branches(generator *g, const gasi_term *term) {
    const gasi_term *second = term->operands->next;
    generate(g, term->operands);
    const uint32_t test = emit_op(g, term->op, -1);
    generate(g, second);
    if (term->op != GASI_OP_IF) {
        skip_to_here(g, test);
        return;
    }
    const uint32_t over = emit_op(g, GASI_CODE_SKIP, -1);
    skip_to_here(g, test);
    generate(g, second->next);
    skip_to_here(g, over);
}

/* A sum or a product is the same to the bit either way round. */
static bool generate_with_number(generator *g, const gasi_term *term) {
    const gasi_term *left = term->operands;
    if (term->op == GASI_OP_NEGATE) {
        generate(g, left);
        multiply_by(g, -1);
        return true;
    }
    if (term->op < GASI_OP_ADD || term->op > GASI_OP_MULTIPLY) return false;
    const bool swaps = left->constant && term->op != GASI_OP_SUBTRACT;
    const gasi_term *number = swaps ? left : left->next;
    if (!number->constant) return false;
    generate(g, swaps ? left->next : left);
    if (term->op == GASI_OP_MULTIPLY)
        multiply_by(g, number->value);
    else
        add(g, term->op == GASI_OP_ADD ? number->value : -number->value);
    return true;
}

/* The instruction gives 1. */
static void generate_number(generator *g, double number) {
    emit_op(g, GASI_OP_NUMBER, 1);
    multiply_by(g, number);
}

static void generate_operation(generator *g, const gasi_term *term) {
    const bool is_binary = term->op <= GASI_OP_POW;
    GASI_EACH_OPERAND(operand, term) {
        generate(g, operand);
        if (is_binary && operand != term->operands) emit_op(g, term->op, -1);
    }
    if (!is_binary) emit_op(g, term->op, term->op >= GASI_OP_CLAMP ? -2 : 0);
}

static void generate(generator *g, const gasi_term *term) {
    if (term->constant || term->op == GASI_OP_NUMBER)
        generate_number(g, term->value);
    else if (term->op == GASI_OP_INPUT && term->read)
        emit(g, (gasi_instruction){GASI_OP_INPUT, .input = term}, 1);
    else if (term->op == GASI_OP_INPUT)
        emit(g, (gasi_instruction){GASI_CODE_CAPTURED, .count = (uint32_t)term->capture}, 1);
    else if (term->op == GASI_OP_SAME)
        generate(g, term->operands);
    else if (term->op >= GASI_OP_AND)
        generate_branches(g, term);
    else if (!generate_with_number(g, term))
        generate_operation(g, term);
}

gas_status gasi_generate_code(gasi_arena *arena, gasi_term *term, bool only_finite) {
    generator measured = {0};
    generate(&measured, term);
    if (measured.most_stacked > GASI_STACK_SIZE) return GAS_ERROR_LIMIT;

    generator g = {.code = gasi_arena_take(arena, (measured.length + 1) * sizeof *g.code)};
    if (!g.code) return GAS_ERROR_NO_MEMORY;
    generate(&g, term);
    emit_op(&g, only_finite ? GASI_CODE_GIVE_FINITE : GASI_CODE_GIVE, 0);
    term->code = g.code;
    return GAS_OK;
}

double gasi_operate_slowly(gasi_operator op, double a, double b, double c) {
    return gasi_operate(op, a, b, c);
}
