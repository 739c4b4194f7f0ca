/* Whether shapes meet. They need no world. Results reach the state, so the order and the width of
 * each operation is fixed. */
#ifndef GASI_SPACE_SHAPES_H
#define GASI_SPACE_SHAPES_H

#include <gaskit/transforms.h>

/* In doubles, so that no finite placement overflows. */
typedef struct gasi_ball {
    double centre[3];
    double radius;
} gasi_ball;

typedef struct gasi_box {
    gasi_ball around; /* Has its centre, and holds all of it. */
    gas_vec3 size;
    gas_quat rotation; /* Of length 1. */
} gasi_box;

typedef struct gasi_ray {
    gas_vec3 from;
    gas_vec3 direction; /* Of length 1. */
    float length;
} gasi_ray;

/* Touching counts, in all of these. */
bool gasi_balls_meet(const gasi_ball *ball, const gasi_ball *other);
bool gasi_ball_meets_box(const gasi_ball *ball, const gasi_box *box);
/* `point` is where the ray enters the sphere, or its start if that is inside. */
bool gasi_ray_meets_sphere(const gasi_ray *ray, gas_vec3 centre, float radius, gas_vec3 *point);

#endif
