/* Vectors. They use only basic arithmetic and square roots, so every machine gets the same bits. */
#ifndef GASKIT_VECTORS_H
#define GASKIT_VECTORS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A point or a direction. A 2D game leaves one axis 0. */
typedef struct gas_vec3 {
    float x, y, z;
} gas_vec3;

/* a + b */
GAS_INLINE gas_vec3 gas_vec3_add(gas_vec3 a, gas_vec3 b) {
    const gas_vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

/* a - b */
GAS_INLINE gas_vec3 gas_vec3_sub(gas_vec3 a, gas_vec3 b) {
    const gas_vec3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

/* v * by */
GAS_INLINE gas_vec3 gas_vec3_scale(gas_vec3 v, float by) {
    const gas_vec3 scaled = {v.x * by, v.y * by, v.z * by};
    return scaled;
}

/* The dot product. */
GAS_INLINE float gas_vec3_dot(gas_vec3 a, gas_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The right-handed cross product. */
GAS_INLINE gas_vec3 gas_vec3_cross(gas_vec3 a, gas_vec3 b) {
    const gas_vec3 product = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return product;
}

/* -v */
GAS_INLINE gas_vec3 gas_vec3_negate(gas_vec3 v) {
    const gas_vec3 opposite = {-v.x, -v.y, -v.z};
    return opposite;
}

/* Axis by axis. */
GAS_INLINE gas_vec3 gas_vec3_multiply(gas_vec3 a, gas_vec3 b) {
    const gas_vec3 product = {a.x * b.x, a.y * b.y, a.z * b.z};
    return product;
}

/* a + b * by */
GAS_INLINE gas_vec3 gas_vec3_add_scaled(gas_vec3 a, gas_vec3 b, float by) {
    return gas_vec3_add(a, gas_vec3_scale(b, by));
}

/* Exactly `from` at 0 and `to` at 1. */
GAS_INLINE gas_vec3 gas_vec3_lerp(gas_vec3 from, gas_vec3 to, float amount) {
    return gas_vec3_add_scaled(gas_vec3_scale(from, 1 - amount), to, amount);
}

/* The part of `v` at a right angle to a unit vector. */
GAS_INLINE gas_vec3 gas_vec3_reject(gas_vec3 v, gas_vec3 unit) {
    return gas_vec3_add_scaled(v, unit, -gas_vec3_dot(v, unit));
}

/* Its length, in its own units. */
GAS_API float gas_vec3_length(gas_vec3 v);
/* From one point to the other. */
GAS_API float gas_vec3_distance(gas_vec3 a, gas_vec3 b);
/* A vector with no length, or one that is not finite, gives zero. */
GAS_API gas_vec3 gas_vec3_normalize(gas_vec3 v);
/* The unit vector from one point toward another. */
GAS_API gas_vec3 gas_vec3_direction(gas_vec3 from, gas_vec3 to);
/* Some unit vector at a right angle to `v`. */
GAS_API gas_vec3 gas_vec3_perpendicular(gas_vec3 v);
/* In radians, from 0 to pi. It is 0 if either has no length. */
GAS_API float gas_vec3_angle(gas_vec3 a, gas_vec3 b);
/* False if any part is NaN or infinite. */
GAS_API bool gas_vec3_is_finite(gas_vec3 v);

#ifdef __cplusplus
}
#endif
#endif
