/* Splines: curves through points, measured once so that they can be walked at a constant speed.
 * They need no world. A spline never changes, so any thread may read it.
 *
 * There are three ways to name a place on one:
 * - a point, by its index;
 * - a parameter, which is 0 at the first point, 1 at the second, and so on;
 * - a distance along the curve from the first point.
 * On a closed spline they wrap, and on an open one they stop at the ends. NaN counts as 0. A spline
 * that is NULL or has no points gives zeroes.
 */
#ifndef GASKIT_SPLINES_H
#define GASKIT_SPLINES_H

#include "transforms.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_SPLINE_POINTS 16384 /* Of a spline or a path. */
/* The largest coordinate, length or speed that paths and cameras take. */
#define GAS_MAX_COORDINATE 1e12F

/* Immutable, and usable from any thread. */
typedef struct gas_spline gas_spline;

/* How a spline goes from each point to the next. */
typedef enum gas_spline_kind {
    GAS_SPLINE_CATMULL_ROM, /* Smooth, from the positions alone. */
    GAS_SPLINE_LINEAR,
    GAS_SPLINE_BEZIER,
    GAS_SPLINE_HERMITE
} gas_spline_kind;

/* How a Catmull-Rom spline spaces its knots. */
typedef enum gas_spline_knots {
    GAS_KNOTS_CENTRIPETAL, /* Makes no loop or cusp between two points. */
    GAS_KNOTS_UNIFORM,
    GAS_KNOTS_CHORDAL
} gas_spline_knots;

/* One point that a spline passes through. */
typedef struct gas_spline_point {
    gas_vec3 position;
    /* Bezier: the two handles, as offsets from the position, so `arrive` points backward.
     * Hermite: the two tangents, both pointing forward. Other kinds ignore them. */
    gas_vec3 arrive;
    gas_vec3 leave;
} gas_spline_point;

/* For gas_spline_create. */
typedef struct gas_spline_desc {
    GAS_LIST_OF(gas_spline_point) points;
    gas_spline_kind kind;
    gas_spline_knots knots;
    bool closed;
    /* Normals lean as far toward `up` as they can, as a road's do. If it is zero, or with `rolls`,
     * they are carried along the curve with the least twist, as a roller coaster's are; `up` then
     * sets only the first. */
    bool rolls;
    gas_vec3 up;
    /* With one, the points and `up` are local to it, and every answer is in its parent's space. */
    const gas_transform *placement;
    gas_allocator allocator;
} gas_spline_desc;

/* Returns NULL on failure. */
GAS_API gas_spline *gas_spline_create(const gas_spline_desc *desc, gas_error *error);
/* Takes NULL too. Destroy its routes first. */
GAS_API void gas_spline_destroy(gas_spline *spline);

/* As many as its descriptor had. */
GAS_API size_t gas_spline_point_count(const gas_spline *spline);
/* Whether its last point leads back to its first. */
GAS_API bool gas_spline_is_closed(const gas_spline *spline);
/* This and every distance are right to a ten-thousandth of the length. */
GAS_API double gas_spline_length(const gas_spline *spline);

/* The three directions have length 1 and are square to one another, unless the spline has no
 * length: then they are zero. At a corner they are those of the side that starts there. */
typedef struct gas_spline_sample {
    double parameter;
    double distance;
    gas_vec3 position;
    gas_vec3 tangent;
    gas_vec3 normal;   /* The frame's up. */
    gas_vec3 binormal; /* normal x tangent. */
} gas_spline_sample;

/* The place of one of its points. */
GAS_API gas_spline_sample gas_spline_at_point(const gas_spline *spline, size_t index);
/* The place at a parameter: 1.5 is between the second point and the third. */
GAS_API gas_spline_sample gas_spline_at_parameter(const gas_spline *spline, double parameter);
/* The place at a distance along it, in the units of its points. */
GAS_API gas_spline_sample gas_spline_at_distance(const gas_spline *spline, double distance);
/* The position alone, for less work. */
GAS_API gas_vec3 gas_spline_position(const gas_spline *spline, double distance);

/* The nearest place on the whole curve. A position that is not finite gives the start. */
GAS_API gas_spline_sample gas_spline_nearest(const gas_spline *spline, gas_vec3 position);
/* The index of the nearest point; the first of equals. */
GAS_API size_t gas_spline_nearest_point(const gas_spline *spline, gas_vec3 position);

/* For a spline that rides on something that moves: takes a sample from the spline's space to the
 * carrier's parent's. The parameter and the distance stay as they are. */
GAS_API gas_spline_sample gas_spline_carry(gas_spline_sample sample, gas_transform carrier);

#ifdef __cplusplus
}
#endif
#endif
