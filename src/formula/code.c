/* Flat code, for a machine that holds one value and a stack of those that wait for an operator.
 * `2 * (a + b)` is: read a, read b, add, multiply by 2. */
#include "formula/formula.h"

enum { STACK_SIZE = 160 };

/* Beside the operators, GASI_OP_NUMBER and GASI_OP_INPUT. */
enum {
    CAPTURED = GASI_OP_COUNT,
    ADD_NUMBER,
    SUBTRACT_NUMBER,
    MULTIPLY_BY_NUMBER,
    DIVIDE_BY_NUMBER,
    SKIP,
    GIVE,
    GIVE_FINITE
};

struct gasi_instruction {
    uint32_t op;
    uint32_t count; /* The instructions to skip, or the place of a capture. */
    union {
        double number;
        const gasi_term *input;
    };
};

/* ---- Generating ---- */

/* The first pass has no `code`, and only measures. */
typedef struct generator {
    gasi_instruction *code;
    uint32_t length;
    uint32_t stacked;
    uint32_t most_stacked;
} generator;

/* `pushes` is what it adds to the stack. Gives its place. */
static uint32_t emit(generator *g, gasi_instruction instruction, int pushes) {
    if (g->code) g->code[g->length] = instruction;
    g->stacked += (uint32_t)pushes;
    if (g->stacked > g->most_stacked) g->most_stacked = g->stacked;
    return g->length++;
}

static uint32_t emit_op(generator *g, unsigned op, int pushes) {
    return emit(g, (gasi_instruction){.op = op}, pushes);
}

static void skip_to_here(const generator *g, uint32_t from) {
    if (g->code) g->code[from].count = g->length - from - 1;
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
    const uint32_t over = emit_op(g, SKIP, -1);
    skip_to_here(g, test);
    generate(g, second->next);
    skip_to_here(g, over);
}

/* A sum or a product is the same to the bit either way round. */
static bool generate_with_number(generator *g, const gasi_term *term) {
    if (term->op < GASI_OP_ADD || term->op > GASI_OP_DIVIDE) return false;
    const gasi_term *left = term->operands;
    const bool swaps = left->constant && (term->op == GASI_OP_ADD || term->op == GASI_OP_MULTIPLY);
    const gasi_term *number = swaps ? left : left->next;
    if (!number->constant) return false;
    generate(g, swaps ? left->next : left);
    const unsigned op = ADD_NUMBER + (unsigned)(term->op - GASI_OP_ADD);
    emit(g, (gasi_instruction){op, .number = number->value}, 0);
    return true;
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
        emit(g, (gasi_instruction){GASI_OP_NUMBER, .number = term->value}, 1);
    else if (term->op == GASI_OP_INPUT && term->read)
        emit(g, (gasi_instruction){GASI_OP_INPUT, .input = term}, 1);
    else if (term->op == GASI_OP_INPUT)
        emit(g, (gasi_instruction){CAPTURED, .count = (uint32_t)term->capture}, 1);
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
    if (measured.most_stacked > STACK_SIZE) return GAS_ERROR_LIMIT;

    generator g = {.code = gasi_arena_take(arena, (measured.length + 1) * sizeof *g.code)};
    if (!g.code) return GAS_ERROR_NO_MEMORY;
    generate(&g, term);
    emit_op(&g, only_finite ? GIVE_FINITE : GIVE, 0);
    term->code = g.code;
    return GAS_OK;
}

/* ---- Running ---- */

#define UNARY(name)                                                                                \
    case GASI_OP_##name:                                                                           \
        value = gasi_operate(GASI_OP_##name, value, 0, 0);                                         \
        break
#define BINARY(name)                                                                               \
    case GASI_OP_##name:                                                                           \
        value = gasi_operate(GASI_OP_##name, *--top, value, 0);                                    \
        break
#define TERNARY(name)                                                                              \
    case GASI_OP_##name:                                                                           \
        top -= 2;                                                                                  \
        value = gasi_operate(GASI_OP_##name, top[0], top[1], value);                               \
        break
#define WITH_NUMBER(code, name)                                                                    \
    case code:                                                                                     \
        value = gasi_operate(GASI_OP_##name, value, next->number, 0);                              \
        break

/* NOLINTBEGIN(clang-analyzer-*): the generator has balanced the stack. */
double gasi_run_code(const gasi_instruction *code, const gasi_scope *scope,
                     const double *captured) {
    double stack[STACK_SIZE];
    double *top = stack;
    double value = 0;
    for (const gasi_instruction *next = code;; next++) {
        switch (next->op) {
            BINARY(ABOVE);
            BINARY(AT_LEAST);
            BINARY(BELOW);
            BINARY(AT_MOST);
            BINARY(EQUAL);
            BINARY(NOT_EQUAL);
            BINARY(ADD);
            BINARY(SUBTRACT);
            BINARY(MULTIPLY);
            BINARY(DIVIDE);
            BINARY(PERCENT_OF);
            BINARY(MOD);
            BINARY(MIN);
            BINARY(MAX);
            BINARY(POW);
            UNARY(NEGATE);
            UNARY(NOT);
            UNARY(ABS);
            UNARY(FLOOR);
            UNARY(CEIL);
            UNARY(ROUND);
            UNARY(SQRT);
            TERNARY(CLAMP);
            TERNARY(LERP);
            WITH_NUMBER(ADD_NUMBER, ADD);
            WITH_NUMBER(SUBTRACT_NUMBER, SUBTRACT);
            WITH_NUMBER(MULTIPLY_BY_NUMBER, MULTIPLY);
            WITH_NUMBER(DIVIDE_BY_NUMBER, DIVIDE);
        case GASI_OP_AND:
        case GASI_OP_OR:
            if ((value != 0) == (next->op == GASI_OP_OR))
                next += next->count;
            else
                value = *--top;
            break;
        case GASI_OP_IF:
            if (value == 0) next += next->count;
            value = *--top;
            break;
        case SKIP:
            next += next->count;
            break;
        case GASI_OP_NUMBER:
            *top++ = value;
            value = next->number;
            break;
        case GASI_OP_INPUT:
            *top++ = value;
            value = next->input->read(scope, next->input);
            break;
        case CAPTURED:
            *top++ = value;
            value = captured[next->count];
            break;
        case GIVE:
            return value;
        case GIVE_FINITE:
            return isfinite(value) ? value : NAN;
        default:
            GASI_ASSUME(false);
        }
    }
}
/* NOLINTEND(clang-analyzer-*) */
