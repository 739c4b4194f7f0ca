/* Lengths are worked out in doubles, where no float's square overflows or vanishes. */
#include "math/wide.h"

#include <gaskit/scalars.h>
#include <gaskit/vectors.h>

#include <math.h>

float gas_vec3_length(gas_vec3 v) {
    return (float)gasi_wide_length(gasi_widen(v));
}

float gas_vec3_distance(gas_vec3 a, gas_vec3 b) {
    return gasi_distance(a, b);
}

gas_vec3 gas_vec3_normalize(gas_vec3 v) {
    return gasi_normalize(v);
}

gas_vec3 gas_vec3_direction(gas_vec3 from, gas_vec3 to) {
    return gasi_normalize(gas_vec3_sub(to, from));
}

gas_vec3 gas_vec3_perpendicular(gas_vec3 v) {
    const gas_vec3 across =
        fabsf(v.x) > fabsf(v.z) ? (gas_vec3){-v.y, v.x, 0} : (gas_vec3){0, -v.z, v.y};
    const gas_vec3 unit = gas_vec3_normalize(across);
    return gas_vec3_dot(unit, unit) > 0 ? unit : (gas_vec3){1, 0, 0};
}

float gas_vec3_angle(gas_vec3 a, gas_vec3 b) {
    a = gas_vec3_normalize(a);
    b = gas_vec3_normalize(b);
    return (float)gas_atan2(gasi_wide_length(gasi_widen(gas_vec3_cross(a, b))), gas_vec3_dot(a, b));
}

bool gas_vec3_is_finite(gas_vec3 v) {
    return gasi_is_finite_point(v);
}
