/* Vectors. They use only basic arithmetic and square roots, so every machine gets the same bits. */
#ifndef GASKIT_VECTORS_H
#define GASKIT_VECTORS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gas_vec3 {
    float x, y, z;
} gas_vec3;

GAS_INLINE gas_vec3 gas_vec3_add(gas_vec3 a, gas_vec3 b) {
    const gas_vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

GAS_INLINE gas_vec3 gas_vec3_sub(gas_vec3 a, gas_vec3 b) {
    const gas_vec3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

GAS_INLINE gas_vec3 gas_vec3_scale(gas_vec3 v, float by) {
    const gas_vec3 scaled = {v.x * by, v.y * by, v.z * by};
    return scaled;
}

GAS_INLINE float gas_vec3_dot(gas_vec3 a, gas_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

GAS_INLINE gas_vec3 gas_vec3_cross(gas_vec3 a, gas_vec3 b) {
    const gas_vec3 product = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return product;
}

GAS_API float gas_vec3_length(gas_vec3 v);
GAS_API float gas_vec3_distance(gas_vec3 a, gas_vec3 b);
/* A vector with no length, or one that is not finite, gives zero. */
GAS_API gas_vec3 gas_vec3_normalize(gas_vec3 v);
/* The unit vector from one point toward another. */
GAS_API gas_vec3 gas_vec3_direction(gas_vec3 from, gas_vec3 to);
GAS_API bool gas_vec3_is_finite(gas_vec3 v);

#ifdef __cplusplus
}
#endif
#endif
