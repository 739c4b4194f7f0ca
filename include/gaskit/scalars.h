/* Trigonometry, exp and log that give the same bits on every machine, which the C library's do not.
 * Use them in any code whose result a replay must reproduce.
 *
 * Angles are radians. The float functions are within 1 ulp, and the double ones within 4.
 * Every result is finite: NaN counts as 0, as does an infinite angle; an argument outside the
 * domain counts as the nearest one inside; and a result that is too large is the largest number.
 */
#ifndef GASKIT_SCALARS_H
#define GASKIT_SCALARS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As a double. */
#define GAS_PI 3.14159265358979323846
/* As a float. */
#define GAS_PIF 3.14159265358979323846F
/* That angle in radians, as a float. */
#define GAS_DEGREES(degrees) ((float)((degrees) * (GAS_PI / 180)))

/* The sine of an angle in radians. */
GAS_API double gas_sin(double angle);
/* The cosine of an angle in radians. */
GAS_API double gas_cos(double angle);
/* The tangent of an angle in radians. */
GAS_API double gas_tan(double angle);
/* From -pi / 2 to pi / 2. */
GAS_API double gas_asin(double sine);
/* From 0 to pi. */
GAS_API double gas_acos(double cosine);
/* From -pi to pi. It is 0 at the origin. */
GAS_API double gas_atan2(double y, double x);
/* e to the power of x. */
GAS_API double gas_exp(double x);
/* The natural logarithm. */
GAS_API double gas_log(double x);
/* As `pow` in a formula. A negative base with an exponent that is not whole gives 0. */
GAS_API double gas_pow(double base, double exponent);

/* gas_sin for a float. */
GAS_API float gas_sinf(float angle);
/* gas_cos for a float. */
GAS_API float gas_cosf(float angle);
/* gas_tan for a float. */
GAS_API float gas_tanf(float angle);
/* gas_asin for a float. */
GAS_API float gas_asinf(float sine);
/* gas_acos for a float. */
GAS_API float gas_acosf(float cosine);
/* gas_atan2 for floats. */
GAS_API float gas_atan2f(float y, float x);
/* gas_exp for a float. */
GAS_API float gas_expf(float x);
/* gas_log for a float. */
GAS_API float gas_logf(float x);

/* NaN gives `low`. */
GAS_INLINE float gas_clampf(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

/* Exactly `from` at 0 and `to` at 1. */
GAS_INLINE float gas_lerpf(float from, float to, float amount) {
    return from * (1 - amount) + to * amount;
}

#ifdef __cplusplus
}
#endif
#endif
