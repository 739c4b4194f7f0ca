/* IK and shots work in doubles, where no product of a few floats overflows or vanishes. That also
 * lets them leave vectors and turns at any length until the end, which saves most square roots. */
#ifndef GASI_POSE_DOUBLES_H
#define GASI_POSE_DOUBLES_H

#include "core/problems.h"

#include <gaskit/ik.h>

#include <float.h>
#include <math.h>

typedef struct vector {
    double x, y, z;
} vector;

/* A quaternion of any length but 0. */
typedef struct turn {
    vector axis;
    double w;
} turn;

#define NO_TURN ((turn){{0, 0, 0}, 1})

GASI_ALWAYS_INLINE vector widen(gas_vec3 v) {
    return (vector){v.x, v.y, v.z};
}

GASI_ALWAYS_INLINE vector plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

GASI_ALWAYS_INLINE vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

GASI_ALWAYS_INLINE vector times(vector v, double by) {
    return (vector){v.x * by, v.y * by, v.z * by};
}

GASI_ALWAYS_INLINE vector each_times(vector a, vector b) {
    return (vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

GASI_ALWAYS_INLINE double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

GASI_ALWAYS_INLINE vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

GASI_ALWAYS_INLINE double length_of(vector v) {
    return sqrt(dot(v, v));
}

GASI_ALWAYS_INLINE double inverse_or_zero(double value) {
    return value > 0 ? 1 / value : 0;
}

/* Zero stays zero. */
GASI_ALWAYS_INLINE vector unit(vector v) {
    return times(v, inverse_or_zero(length_of(v)));
}

GASI_ALWAYS_INLINE double clamp(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

GASI_ALWAYS_INLINE vector across(vector v) {
    return fabs(v.x) > fabs(v.z) ? (vector){-v.y, v.x, 0} : (vector){0, -v.z, v.y};
}

/* For a check that several are finite: a sum of floats cannot overflow a double. */
GASI_ALWAYS_INLINE double sum_of(vector v) {
    return v.x + v.y + v.z;
}

GASI_ALWAYS_INLINE turn widen_turn(gas_quat q) {
    return (turn){{q.x, q.y, q.z}, q.w};
}

GASI_ALWAYS_INLINE turn undone(turn q) {
    return (turn){times(q.axis, -1), q.w};
}

/* b, then a. */
GASI_ALWAYS_INLINE turn after(turn a, turn b) {
    return (turn){plus(plus(times(b.axis, a.w), times(a.axis, b.w)), cross(a.axis, b.axis)),
                  a.w * b.w - dot(a.axis, b.axis)};
}

/* The result is longer by the square of the turn's length. */
GASI_ALWAYS_INLINE vector turned(turn q, vector v) {
    const vector kept =
        plus(times(v, q.w * q.w - dot(q.axis, q.axis)), times(q.axis, 2 * dot(q.axis, v)));
    return plus(kept, times(cross(q.axis, v), 2 * q.w));
}

GASI_ALWAYS_INLINE turn unit_turn(turn q) {
    const double square = dot(q.axis, q.axis) + q.w * q.w;
    if (!(square > 0 && square <= DBL_MAX)) return NO_TURN;
    const double by = 1 / sqrt(square);
    return (turn){times(q.axis, by), q.w * by};
}

GASI_ALWAYS_INLINE gas_quat narrow_turn(turn q) {
    q = unit_turn(q);
    return (gas_quat){(float)q.axis.x, (float)q.axis.y, (float)q.axis.z, (float)q.w};
}

GASI_ALWAYS_INLINE float narrow_error(double error) {
    return error < FLT_MAX ? (float)error : FLT_MAX;
}

static inline turn by_angle(vector unit_axis, double angle) {
    return (turn){times(unit_axis, gas_sin(angle / 2)), gas_cos(angle / 2)};
}

/* By the angle whose cosine and sine are these, divided by `radius`. */
GASI_ALWAYS_INLINE turn by_ratio(vector unit_axis, double cosine, double sine, double radius) {
    return (turn){times(unit_axis, cosine < 0 ? radius - cosine : sine),
                  cosine < 0 ? sine : radius + cosine};
}

/* The shortest turn between directions whose lengths multiply to `lengths`. If they are opposite it
 * is about `spare`, or if that is of no use about anything. */
GASI_ALWAYS_INLINE turn swing(vector from, vector to, double lengths, vector spare) {
    const double w = lengths + dot(from, to);
    if (w > 1e-14 * lengths) return (turn){cross(from, to), w};
    if (!(lengths > 0)) return NO_TURN;
    const vector axis = unit(cross(unit(from), cross(spare, unit(from))));
    return (turn){dot(axis, axis) > 0 ? axis : unit(across(from)), 0};
}

/* About a unit axis, so that `from`, which is at a right angle to it, comes to the side of `to`. */
GASI_ALWAYS_INLINE turn roll(vector axis, vector from, vector to) {
    const double cosine = dot(from, to);
    const double sine = dot(axis, cross(from, to));
    const double square = cosine * cosine + sine * sine;
    if (!(square > 1e-12 * dot(from, from) * dot(to, to))) return NO_TURN;
    return by_ratio(axis, cosine, sine, sqrt(square));
}

/* A share of the turn, at an even speed and by the short arc. Of unit length. */
static inline turn part_of(turn q, double share) {
    const double angle = 2 * gas_atan2(length_of(q.axis), fabs(q.w));
    return by_angle(unit(q.axis), q.w < 0 ? -angle * share : angle * share);
}

/* The turn as it looks in the mirror that the signs of a scale make. */
GASI_ALWAYS_INLINE turn mirrored(turn q, vector scale) {
    const vector signs = {copysign(1, scale.x), copysign(1, scale.y), copysign(1, scale.z)};
    return (turn){times(each_times(q.axis, signs), signs.x * signs.y * signs.z), q.w};
}

/* A joint's axes in model space, without their scale. */
typedef struct basis {
    vector x, y, z;
    vector scale;
} basis;

GASI_ALWAYS_INLINE basis basis_of(const gas_matrix *matrix) {
    const vector x = widen(gas_matrix_column(matrix, 0));
    const vector y = widen(gas_matrix_column(matrix, 1));
    const vector z = widen(gas_matrix_column(matrix, 2));
    const vector squares = {dot(x, x), dot(y, y), dot(z, z)};
    /* Nearly every joint has a scale of 1. */
    if (fabs(squares.x - 1) + fabs(squares.y - 1) + fabs(squares.z - 1) < 4e-6)
        return (basis){x, y, z, {1, 1, 1}};
    const vector scale = {sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)};
    return (basis){times(x, inverse_or_zero(scale.x)), times(y, inverse_or_zero(scale.y)),
                   times(z, inverse_or_zero(scale.z)), scale};
}

GASI_ALWAYS_INLINE vector into_basis(const basis *axes, vector v) {
    return (vector){dot(axes->x, v), dot(axes->y, v), dot(axes->z, v)};
}

GASI_ALWAYS_INLINE vector out_of_basis(const basis *axes, vector v) {
    return plus(plus(times(axes->x, v.x), times(axes->y, v.y)), times(axes->z, v.z));
}

/* -1 in a mirror, where turns go the other way. */
GASI_ALWAYS_INLINE double handedness(const basis *axes) {
    return dot(cross(axes->x, axes->y), axes->z) < 0 ? -1 : 1;
}

#define GASI_IK_NOT_FINITE "a number in the descriptor, the weight or a joint is not finite"

#endif
