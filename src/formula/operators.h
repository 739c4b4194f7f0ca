/* What each operator and built-in function of a formula means. Whatever else compares or combines
 * numbers for a designer calls these, so that all agree to the bit.
 *
 * True is 1 and false is 0. NaN stands for "no answer": it passes through arithmetic, and makes any
 * comparison false. */
#ifndef GASI_FORMULA_OPERATORS_H
#define GASI_FORMULA_OPERATORS_H

#include "core/compiler.h"
#include "core/rounding.h"

#include <gaskit/base.h>

#include <math.h>

typedef enum gasi_operator {
    /* These have two operands. The comparisons are in the order of gas_comparison. */
    GASI_OP_ABOVE,
    GASI_OP_AT_LEAST,
    GASI_OP_BELOW,
    GASI_OP_AT_MOST,
    GASI_OP_EQUAL,
    GASI_OP_NOT_EQUAL,
    GASI_OP_ADD,
    GASI_OP_SUBTRACT,
    GASI_OP_MULTIPLY,
    GASI_OP_DIVIDE,
    GASI_OP_PERCENT_OF,
    GASI_OP_MOD,
    GASI_OP_MIN, /* In a term, these two may have more. */
    GASI_OP_MAX,
    GASI_OP_POW,
    /* These have one. */
    GASI_OP_NEGATE,
    GASI_OP_NOT,
    GASI_OP_ABS,
    GASI_OP_FLOOR,
    GASI_OP_CEIL,
    GASI_OP_ROUND,
    GASI_OP_SQRT,
    /* These have three. */
    GASI_OP_CLAMP,
    GASI_OP_LERP,
    /* These work out only the operands that they need. */
    GASI_OP_AND,
    GASI_OP_OR,
    GASI_OP_IF,

    /* The other kinds of term. */
    GASI_OP_NUMBER,
    GASI_OP_INPUT,
    GASI_OP_SAME, /* Its one operand, under a name: a named formula, or a snapshot. */
    GASI_OP_NAME, /* Not resolved, or else the tag or definition that an input is given. */
    GASI_OP_CALL, /* Not resolved. */
    GASI_OP_COUNT
} gasi_operator;

/* Of an operator that is written between its operands: the higher binds the tighter. Otherwise 0.
 */
unsigned gasi_rank_of(gasi_operator op);

/* The same bits on every machine. A small whole exponent is exact wherever multiplying is. */
double gasi_power_of(double base, double exponent);

/* Operands that `op` lacks are ignored. */
GASI_ALWAYS_INLINE double gasi_operate(gasi_operator op, double a, double b, double c) {
    switch (op) {
    case GASI_OP_ABOVE:
        return a > b;
    case GASI_OP_AT_LEAST:
        return a >= b;
    case GASI_OP_BELOW:
        return a < b;
    case GASI_OP_AT_MOST:
        return a <= b;
    case GASI_OP_EQUAL:
        return a == b;
    case GASI_OP_NOT_EQUAL:
        return a < b || a > b;
    case GASI_OP_ADD:
        return a + b;
    case GASI_OP_SUBTRACT:
        return a - b;
    case GASI_OP_MULTIPLY:
        return a * b;
    case GASI_OP_DIVIDE:
        return a / b;
    case GASI_OP_PERCENT_OF:
        return a == 100 ? b : b * a / 100;
    case GASI_OP_MOD:
        return fmod(a, b);
    case GASI_OP_MIN:
        return a < b || isnan(a) ? a : b;
    case GASI_OP_MAX:
        return a > b || isnan(a) ? a : b;
    case GASI_OP_POW:
        return gasi_power_of(a, b);
    case GASI_OP_NEGATE:
        return -a;
    case GASI_OP_NOT:
        return a == 0;
    case GASI_OP_ABS:
        return fabs(a);
    case GASI_OP_FLOOR:
        return floor(a);
    case GASI_OP_CEIL:
        return ceil(a);
    case GASI_OP_ROUND:
        return gasi_nearest_whole(a);
    case GASI_OP_SQRT:
        return a >= 0 ? sqrt(a) : NAN;
    case GASI_OP_CLAMP: /* If the limits cross, the lower wins, as an attribute's does. */
        a = a < c || isnan(a) ? a : c;
        return a > b || isnan(a) ? a : b;
    case GASI_OP_LERP:
        return c == 1 && !isnan(a) ? b : a + (b - a) * c;
    case GASI_OP_AND:
        return a != 0 && b != 0;
    case GASI_OP_OR:
        return a != 0 || b != 0;
    case GASI_OP_IF:
        return a != 0 ? b : c;
    default:
        return a;
    }
}

static inline bool gasi_compare(double value, gas_comparison is, double limit) {
    return gasi_operate((gasi_operator)is, value, limit, 0) != 0;
}

#endif
