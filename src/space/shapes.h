/* Whether shapes meet. They need no world. Results reach the state, so the order and the width of
 * each operation is fixed. Touching counts, in all of these. */
#ifndef GASI_SPACE_SHAPES_H
#define GASI_SPACE_SHAPES_H

#include "math/wide.h"

#include <gaskit/shapes.h>
#include <gaskit/transforms.h>
#include <gaskit/walls.h>

/* In doubles, so that no finite placement overflows. */
typedef struct gasi_ball {
    gasi_wide centre;
    double radius;
} gasi_ball;

bool gasi_balls_meet(const gasi_ball *ball, const gasi_ball *other);

/* ---- Boxes ---- */

/* Unit vectors at right angles. */
typedef struct gasi_axes {
    gasi_wide ahead;
    gasi_wide right;
    gasi_wide up;
} gasi_axes;

/* With no facing it looks along x. Its up is as near to `up` as can be. */
gasi_axes gasi_axes_of(gasi_wide facing, gasi_wide up);
/* So far ahead, to the right, and up. */
gasi_wide gasi_build_along(const gasi_axes *axes, const double parts[3]);

typedef struct gasi_box {
    gasi_wide centre;
    gasi_axes axes;
    double half[3]; /* Along each of those. One may be infinite. */
} gasi_box;

gasi_box gasi_turned_box(gasi_wide centre, gas_vec3 size, gas_quat rotation);
gasi_box gasi_box_of_wall(const gas_wall *wall, gasi_wide up);
bool gasi_ball_meets_box(const gasi_ball *ball, const gasi_box *box);

/* ---- A shape at a place ---- */

typedef struct gasi_region {
    gas_shape shape;
    gas_vec3 position;
    gasi_box box;  /* Its axes serve every kind that has a direction. */
    double cosine; /* Of half of a cone's angle. */
    double sine;
    gasi_ball around; /* Holds all of it. */
} gasi_region;

/* What is wrong with it, or NULL. */
const char *gasi_fault_of_shape(const gas_shape *shape, gas_placement place);
gasi_region gasi_region_of(const gas_shape *shape, gas_placement place, gas_vec3 up);
bool gasi_region_meets(const gasi_region *region, gas_vec3 centre, float radius);

/* ---- A sphere on its way ---- */

typedef struct gasi_ray {
    gas_vec3 from;
    gas_vec3 direction; /* Of length 1, or zero if it has no length. */
    float length;
    float radius;
} gasi_ray;

/* These set the hit's point and normal. A sphere that it starts in is met at the start. A box that
 * it starts in or against is met only if it is heading away from the nearest way out. */
bool gasi_ray_meets_sphere(const gasi_ray *ray, gas_vec3 centre, float radius, gas_target *hit);
bool gasi_ray_meets_box(const gasi_ray *ray, const gasi_box *box, gas_target *hit);

#endif
