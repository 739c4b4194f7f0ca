/* Curves: a number that depends on another, such as damage by level. Past its first or last key, a
 * curve holds that value. */
#ifndef GASKIT_CURVES_H
#define GASKIT_CURVES_H

#include "defs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The curve has the value `y` at `x`. */
typedef struct gas_curve_key {
    double x;
    double y;
} gas_curve_key;

/* A curve, which formulas read as curve(Name, x). */
typedef struct gas_curve_desc {
    const char *name;
    GAS_LIST_OF(gas_curve_key) keys; /* At least one, in any order. */
    /* Cubic is Hermite: an inner key's slope is that between its neighbours; end slopes are 0. */
    gas_interpolation interpolation;
} gas_curve_desc;

/* The list of a curve's keys. */
#define GAS_KEYS(...) GAS_LIST(gas_curve_key, __VA_ARGS__)

/* Copies the descriptor, with its keys. */
GAS_API gas_status gas_define_curve(gas_defs *defs, const gas_curve_desc *desc);

/* 0, with an error, for a bad handle or NaN. */
GAS_API double gas_curve_value(const gas_defs *defs, gas_curve curve, double x, gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
