/* The numbers that paths and cameras take: in rows, for descriptors, and as guards, for the calls
 * that are made each frame and cannot afford to walk a table. A guard that gives false has set
 * `error`, which may be NULL, to GAS_ERROR_BAD_NUMBER. */
#ifndef GASI_MATH_LIMITS_H
#define GASI_MATH_LIMITS_H

#include "core/problems.h"

#include <gaskit/splines.h>

#include <math.h>

/* GAS_MAX_COORDINATE, as files write it: before it is rounded to a float. */
#define GASI_FARTHEST 1e12
#define GASI_SIGNED RANGE(-GASI_FARTHEST, GASI_FARTHEST)
#define GASI_POINT VECTOR, GASI_SIGNED
#define GASI_AMOUNT NUMBER, RANGE(0, GASI_FARTHEST)
#define GASI_LENGTH GASI_AMOUNT, WORLD_UNITS
#define GASI_SPAN TIME((double)GAS_TIME_MAX / (double)GAS_SECOND)

static inline bool gasi_accept_number(const char *name, float value, float least, float most,
                                      gas_error *error) {
    if (value >= least && value <= most) return true;
    gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "%s is %s; it must be from %s to %s", name,
                   isfinite(value) ? gasi_format_number(value, 6).text : "not finite",
                   gasi_format_number(least, 6).text, gasi_format_number(most, 6).text);
    return false;
}

static inline bool gasi_accept_length(const char *name, float value, gas_error *error) {
    return gasi_accept_number(name, value, 0, GAS_MAX_COORDINATE, error);
}

static inline bool gasi_is_within_limits(gas_vec3 point) {
    return fabsf(point.x) <= GAS_MAX_COORDINATE && fabsf(point.y) <= GAS_MAX_COORDINATE &&
           fabsf(point.z) <= GAS_MAX_COORDINATE;
}

static inline bool gasi_accept_point(const char *name, gas_vec3 point, gas_error *error) {
    if (gasi_is_within_limits(point)) return true;
    const bool is_finite = isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
    gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "%s %s", name,
                   is_finite ? "has a coordinate past the limit of 1e12" : "is not finite");
    return false;
}

static inline bool gasi_accept_span(const char *name, gas_time time, gas_error *error) {
    if (time >= 0 && time <= GAS_TIME_MAX) return true;
    gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "%s must be a time from 0 to GAS_TIME_MAX", name);
    return false;
}

static inline bool gasi_is_same_point(gas_vec3 a, gas_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool gasi_is_zero_vector(gas_vec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

#endif
