/* Vectors of doubles, for sums that floats would spoil. */
#ifndef GASI_WIDE_H
#define GASI_WIDE_H

#include <gaskit/vectors.h>

#include <float.h>
#include <math.h>

typedef struct gasi_wide {
    double x, y, z;
} gasi_wide;

static inline gasi_wide gasi_widen(gas_vec3 v) {
    return (gasi_wide){v.x, v.y, v.z};
}

static inline gas_vec3 gasi_narrow(gasi_wide v) {
    return (gas_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline gasi_wide gasi_wide_add(gasi_wide a, gasi_wide b) {
    return (gasi_wide){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gasi_wide gasi_wide_sub(gasi_wide a, gasi_wide b) {
    return (gasi_wide){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gasi_wide gasi_wide_scale(gasi_wide v, double by) {
    return (gasi_wide){v.x * by, v.y * by, v.z * by};
}

/* from + along * by */
static inline gasi_wide gasi_wide_step(gasi_wide from, gasi_wide along, double by) {
    return gasi_wide_add(from, gasi_wide_scale(along, by));
}

static inline double gasi_wide_dot(gasi_wide a, gasi_wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gasi_wide gasi_wide_cross(gasi_wide a, gasi_wide b) {
    return (gasi_wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double gasi_wide_length(gasi_wide v) {
    return sqrt(gasi_wide_dot(v, v));
}

static inline double gasi_wide_distance(gasi_wide a, gasi_wide b) {
    return gasi_wide_length(gasi_wide_sub(a, b));
}

/* gas_vec3_distance, gas_vec3_normalize and gas_vec3_is_finite, inline for hot paths. */

static inline float gasi_distance(gas_vec3 a, gas_vec3 b) {
    return (float)gasi_wide_length(gasi_widen(gas_vec3_sub(a, b)));
}

static inline gas_vec3 gasi_normalize(gas_vec3 v) {
    const double length = gasi_wide_length(gasi_widen(v));
    if (!(length > 0 && isfinite(length))) return (gas_vec3){0, 0, 0};
    return (gas_vec3){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length)};
}

static inline bool gasi_is_finite_point(gas_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool gasi_wide_is_zero(gasi_wide v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* Zero gives zero. */
static inline gasi_wide gasi_wide_unit(gasi_wide v) {
    const double length = gasi_wide_length(v);
    return gasi_wide_scale(v, length > 0 ? 1 / length : 0);
}

/* The unit vector square to `axis` that is nearest to `toward`, or zero if they are parallel.
 * Both have length 1, or are zero. */
static inline gasi_wide gasi_wide_square_to(gasi_wide axis, gasi_wide toward) {
    const gasi_wide rest = gasi_wide_step(toward, axis, -gasi_wide_dot(toward, axis));
    return gasi_wide_dot(rest, rest) > 1e-12 ? gasi_wide_unit(rest) : (gasi_wide){0, 0, 0};
}

static inline gasi_wide gasi_wide_any_square_to(gasi_wide axis) {
    return gasi_wide_square_to(axis,
                               fabs(axis.y) < 0.9 ? (gasi_wide){0, 1, 0} : (gasi_wide){1, 0, 0});
}

/* NaN gives `low`. */
static inline double gasi_within(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

/* What is too large for a float becomes the largest. */
static inline gas_vec3 gasi_narrow_to_finite(gasi_wide v) {
    return gasi_narrow((gasi_wide){gasi_within(v.x, -FLT_MAX, FLT_MAX),
                                   gasi_within(v.y, -FLT_MAX, FLT_MAX),
                                   gasi_within(v.z, -FLT_MAX, FLT_MAX)});
}

#endif
