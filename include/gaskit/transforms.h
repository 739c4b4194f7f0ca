/* Rotations, transforms and matrices. Every machine gets the same bits.
 *
 * Nothing assumes an up axis or a unit. Angles are radians, counter-clockwise seen from the tip of
 * the axis. Products read as they do on paper: multiply(a, b) applies b first.
 */
#ifndef GASKIT_TRANSFORMS_H
#define GASKIT_TRANSFORMS_H

#include "scalars.h"
#include "vectors.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Rotations: unit quaternions ---- */

/* A rotation, in glTF's order. */
typedef struct gas_quat {
    float x, y, z, w;
} gas_quat;

/* No rotation. */
GAS_INLINE gas_quat gas_quat_identity(void) {
    const gas_quat identity = {0, 0, 0, 1};
    return identity;
}

/* The opposite rotation. */
GAS_INLINE gas_quat gas_quat_conjugate(gas_quat q) {
    const gas_quat opposite = {-q.x, -q.y, -q.z, q.w};
    return opposite;
}

/* Near 1 or -1 for two rotations that are alike. */
GAS_INLINE float gas_quat_dot(gas_quat a, gas_quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

/* `b`, and then `a`. */
GAS_INLINE gas_quat gas_quat_multiply(gas_quat a, gas_quat b) {
    const gas_quat product = {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                              (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                              (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                              (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
    return product;
}

/* Turns the vector. */
GAS_INLINE gas_vec3 gas_quat_rotate(gas_quat q, gas_vec3 v) {
    const gas_vec3 axis = {q.x, q.y, q.z};
    const gas_vec3 swept = gas_vec3_scale(gas_vec3_cross(axis, v), 2);
    return gas_vec3_add(gas_vec3_add_scaled(v, swept, q.w), gas_vec3_cross(axis, swept));
}

/* Undoes gas_quat_rotate. */
GAS_INLINE gas_vec3 gas_quat_unrotate(gas_quat q, gas_vec3 v) {
    return gas_quat_rotate(gas_quat_conjugate(q), v);
}

/* Makes it of unit length. Here and below, vectors need not be of unit length. One with no length,
 * or one that is not finite, gives the identity, and so does such a quaternion. */
GAS_API gas_quat gas_quat_normalize(gas_quat q);
/* A turn of so many radians about the axis. */
GAS_API gas_quat gas_quat_from_axis_angle(gas_vec3 axis, float angle);
/* Returns the angle, from 0 to pi. `axis` may be NULL; it is X when there is no turn. */
GAS_API float gas_quat_to_axis_angle(gas_quat q, gas_vec3 *axis);
/* Of the turn from one to the other, from 0 to pi. */
GAS_API float gas_quat_angle(gas_quat a, gas_quat b);
/* The shortest turn from one direction to another. */
GAS_API gas_quat gas_quat_from_to(gas_vec3 from, gas_vec3 to);
/* Takes X, Y and Z to these, which must be at right angles, of unit length, and right-handed. */
GAS_API gas_quat gas_quat_from_axes(gas_vec3 x, gas_vec3 y, gas_vec3 z);
/* Takes `own_forward` to `forward`, and `own_up` as near to `up` as that allows. Where an up lies
 * along its forward, it is the shortest turn. */
GAS_API gas_quat gas_quat_look(gas_vec3 own_forward, gas_vec3 own_up, gas_vec3 forward,
                               gas_vec3 up);
/* From one to the other by the short arc, as `amount` goes from 0 to 1. It is faster than slerp. */
GAS_API gas_quat gas_quat_nlerp(gas_quat from, gas_quat to, float amount);
/* As gas_quat_nlerp, at an even speed. */
GAS_API gas_quat gas_quat_slerp(gas_quat from, gas_quat to, float amount);
/* False if any part is NaN or infinite. */
GAS_API bool gas_quat_is_finite(gas_quat q);

/* ---- Transforms: scale, then rotate, then translate ---- */

/* A place, a turn and a size. */
typedef struct gas_transform {
    gas_vec3 translation;
    gas_quat rotation;
    gas_vec3 scale;
} gas_transform;

/* It changes nothing. */
GAS_INLINE gas_transform gas_transform_identity(void) {
    const gas_transform identity = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    return identity;
}

/* Scales and turns a direction, and does not move it. */
GAS_INLINE gas_vec3 gas_transform_vector(gas_transform transform, gas_vec3 v) {
    return gas_quat_rotate(transform.rotation, gas_vec3_multiply(transform.scale, v));
}

/* Takes a point from the transform's own space to its parent's. */
GAS_INLINE gas_vec3 gas_transform_point(gas_transform transform, gas_vec3 point) {
    return gas_vec3_add(gas_transform_vector(transform, point), transform.translation);
}

/* `child`, then `parent`. A transform cannot hold the shear that uneven scales make; a matrix can.
 */
GAS_API gas_transform gas_transform_compose(gas_transform parent, gas_transform child);
/* The X for which "X, then `base`" gives `transform`. Where the base's scale is zero, that axis is
 * 0 and `*flattened` is true. `flattened` may be NULL. */
GAS_API gas_transform gas_transform_relative(gas_transform transform, gas_transform base,
                                             bool *flattened);
/* Undoes gas_transform_point. An axis whose scale is zero gives 0. */
GAS_API gas_vec3 gas_transform_point_back(gas_transform transform, gas_vec3 point);
/* Blends each part, as `amount` goes from 0 to 1. */
GAS_API gas_transform gas_transform_lerp(gas_transform from, gas_transform to, float amount);
/* For a transform in a descriptor: a zero rotation is none, and a scale of all zeroes is 1. */
GAS_API gas_transform gas_transform_or_default(gas_transform transform);
/* False if any part is NaN or infinite. */
GAS_API bool gas_transform_is_finite(gas_transform transform);

/* ---- Affine matrices ---- */

/* Column by column, as in glTF and OpenGL: the X, Y and Z axes, then the position. The last row is
 * taken to be 0 0 0 1. */
typedef struct gas_matrix {
    float m[16];
} gas_matrix;

/* 0 to 2 are the axes, with their scale, and 3 is the position. */
GAS_INLINE gas_vec3 gas_matrix_column(const gas_matrix *matrix, unsigned column) {
    const float *first = matrix->m + (size_t)4 * (column & 3);
    const gas_vec3 v = {first[0], first[1], first[2]};
    return v;
}

/* Its last column. */
GAS_INLINE gas_vec3 gas_matrix_position(const gas_matrix *matrix) {
    return gas_matrix_column(matrix, 3);
}

/* As gas_transform_vector. */
GAS_INLINE gas_vec3 gas_matrix_vector(const gas_matrix *matrix, gas_vec3 v) {
    const gas_vec3 along_x = gas_vec3_scale(gas_matrix_column(matrix, 0), v.x);
    const gas_vec3 in_plane = gas_vec3_add_scaled(along_x, gas_matrix_column(matrix, 1), v.y);
    return gas_vec3_add_scaled(in_plane, gas_matrix_column(matrix, 2), v.z);
}

/* As gas_transform_point. */
GAS_INLINE gas_vec3 gas_matrix_point(const gas_matrix *matrix, gas_vec3 point) {
    return gas_vec3_add(gas_matrix_vector(matrix, point), gas_matrix_position(matrix));
}

/* It changes nothing. */
GAS_API gas_matrix gas_matrix_identity(void);
/* The matrix that does the same. */
GAS_API gas_matrix gas_matrix_from_transform(gas_transform transform);
/* Drops shear, and puts a mirror in the scale of X. */
GAS_API gas_transform gas_matrix_to_transform(const gas_matrix *matrix);
/* `child`, and then `parent`. */
GAS_API gas_matrix gas_matrix_multiply(const gas_matrix *parent, const gas_matrix *child);
/* False, with the identity, if it has no inverse. `inverse` may be `matrix`. */
GAS_API bool gas_matrix_invert(const gas_matrix *matrix, gas_matrix *inverse);
/* False if any number is NaN or infinite. */
GAS_API bool gas_matrix_is_finite(const gas_matrix *matrix);

#ifdef __cplusplus
}
#endif
#endif
