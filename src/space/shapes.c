#include "space/shapes.h"
#include <math.h>

static double distance_between(const gasi_ball *ball, const gasi_ball *other, double gap[3]) {
    for (size_t axis = 0; axis < 3; axis++)
        gap[axis] = ball->centre[axis] - other->centre[axis];
    return sqrt(gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2]);
}

bool gasi_balls_meet(const gasi_ball *ball, const gasi_ball *other) {
    double gap[3];
    return distance_between(ball, other, gap) <= other->radius + ball->radius;
}

bool gasi_ball_meets_box(const gasi_ball *ball, const gasi_box *box) {
    double gap[3];
    const double distance = distance_between(ball, &box->around, gap);
    if (distance > box->around.radius + ball->radius) return false;
    /* So far off that a float would overflow, and the box is as good as a point. */
    if (distance > 1e18) return distance <= ball->radius;

    const gas_vec3 local =
        gas_quat_unrotate(box->rotation, (gas_vec3){(float)gap[0], (float)gap[1], (float)gap[2]});
    const double out[] = {fmax(fabsf(local.x) - box->size.x / 2.0, 0),
                          fmax(fabsf(local.y) - box->size.y / 2.0, 0),
                          fmax(fabsf(local.z) - box->size.z / 2.0, 0)};
    return out[0] * out[0] + out[1] * out[1] + out[2] * out[2] <= ball->radius * ball->radius;
}

bool gasi_ray_meets_sphere(const gasi_ray *ray, gas_vec3 centre, float radius, gas_vec3 *point) {
    const gas_vec3 offset = gas_vec3_sub(centre, ray->from);
    const float along = gas_vec3_dot(offset, ray->direction);
    const float miss = gas_vec3_distance(offset, gas_vec3_scale(ray->direction, along));
    if (!(miss <= radius)) return false;
    const float half_chord = sqrtf((radius - miss) * (radius + miss));
    if (along + half_chord < 0 || along - half_chord > ray->length) return false;
    const float entry = along > half_chord ? along - half_chord : 0;
    *point = gas_vec3_add(ray->from, gas_vec3_scale(ray->direction, entry));
    return true;
}
