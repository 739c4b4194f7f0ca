/* The machine that runs a formula's flat code.
 *
 * It holds one value, and a stack of those that wait for an operator. Every instruction ends by
 * multiplying the value by a constant and adding another, which by default change no bit. So
 * `2 * (a + b) + 1` is three instructions: read a; read b; add, times 2, plus 1.
 *
 * Jumps through a table are dear, so the usual instructions are told apart by comparing, and the
 * machine is inline: its owner builds it once, round its own way of reading an input. */
#ifndef GASI_FORMULA_MACHINE_H
#define GASI_FORMULA_MACHINE_H

#include "formula/formula.h"

enum { GASI_STACK_SIZE = 160 };

/* Beside the operators, GASI_OP_NUMBER, GASI_OP_INPUT, and GASI_OP_SAME, which does nothing. */
enum { GASI_CODE_CAPTURED = GASI_OP_COUNT, GASI_CODE_SKIP, GASI_CODE_GIVE, GASI_CODE_GIVE_FINITE };

struct gasi_instruction {
    uint32_t op;
    uint32_t count; /* The instructions to skip, or the place of a capture. */
    const gasi_term *input;
    double times;
    double plus;
};

/* For any operator that needs all of its operands. */
double gasi_operate_slowly(gasi_operator op, double a, double b, double c);

/* NOLINTBEGIN(clang-analyzer-*): the generator has balanced the stack. */
GASI_ALWAYS_INLINE double gasi_run_machine(const gasi_instruction *next, const gasi_scope *scope,
                                           const double *captured, gasi_input_reader *read) {
    double stack[GASI_STACK_SIZE];
    double *top = stack;
    for (double value = 0;; next++) {
        const uint32_t op = next->op;
        if (op >= GASI_OP_NUMBER) {
            if (op >= GASI_CODE_GIVE) return op == GASI_CODE_GIVE || isfinite(value) ? value : NAN;
            if (GASI_UNLIKELY(op == GASI_CODE_SKIP)) {
                next += next->count;
                continue;
            }
            if (!GASI_UNLIKELY(op == GASI_OP_SAME)) {
                *top++ = value;
                if (op == GASI_OP_INPUT)
                    value = read(scope, next->input);
                else
                    value = op == GASI_CODE_CAPTURED ? captured[next->count] : 1;
            }
        } else if (op - GASI_OP_ADD <= GASI_OP_SUBTRACT - GASI_OP_ADD) {
            top--;
            value = op == GASI_OP_ADD ? *top + value : *top - value;
        } else if (op - GASI_OP_MULTIPLY <= GASI_OP_DIVIDE - GASI_OP_MULTIPLY) {
            top--;
            value = op == GASI_OP_MULTIPLY ? *top * value : *top / value;
        } else if (op >= GASI_OP_AND) {
            /* A skipping & or | keeps the value that decided it. */
            const bool skips = (value != 0) == (op == GASI_OP_OR);
            if (op == GASI_OP_IF || !skips) value = *--top;
            if (skips) next += next->count;
            continue;
        } else if (op <= GASI_OP_POW) {
            value = gasi_operate_slowly(op, *--top, value, 0);
        } else if (op < GASI_OP_CLAMP) {
            value = gasi_operate_slowly(op, value, 0, 0);
        } else {
            top -= 2;
            value = gasi_operate_slowly(op, top[0], top[1], value);
        }
        value = value * next->times + next->plus;
    }
}
/* NOLINTEND(clang-analyzer-*) */

#endif
