#include "space/shapes.h"

#include "core/compiler.h"

#include <gaskit/scalars.h>

#include <string.h>

/* An angle in a float may fall just short of what was meant, and leave out the cone's very edge. */
static const double ANGLE_ROUNDING = 1e-6;
/* A direction in floats misses what it was aimed at by up to this much of the distance. It is less
 * than the grid allows for. */
static const double AIM_ROUNDING = 0x1p-21;
/* A sphere that slides along a wall is not stopped by the rounding of its direction. */
static const double GRAZING = 1e-5;

bool gasi_balls_meet(const gasi_ball *ball, const gasi_ball *other) {
    return gasi_wide_distance(ball->centre, other->centre) <= other->radius + ball->radius;
}

/* ---- Boxes ---- */

gasi_axes gasi_axes_of(gasi_wide facing, gasi_wide up) {
    const gasi_wide ahead =
        gasi_wide_is_zero(facing) ? (gasi_wide){1, 0, 0} : gasi_wide_unit(facing);
    up = gasi_wide_square_to(ahead, gasi_wide_unit(up));
    if (gasi_wide_is_zero(up)) up = gasi_wide_square_to(ahead, (gasi_wide){0, 0, 1});
    if (gasi_wide_is_zero(up)) up = gasi_wide_any_square_to(ahead);
    return (gasi_axes){ahead, gasi_wide_cross(ahead, up), up};
}

static void measure_along(const gasi_axes *axes, gasi_wide vector, double parts[3]) {
    parts[0] = gasi_wide_dot(vector, axes->ahead);
    parts[1] = gasi_wide_dot(vector, axes->right);
    parts[2] = gasi_wide_dot(vector, axes->up);
}

gasi_wide gasi_build_along(const gasi_axes *axes, const double parts[3]) {
    const gasi_wide ahead = gasi_wide_scale(axes->ahead, parts[0]);
    return gasi_wide_step(gasi_wide_step(ahead, axes->right, parts[1]), axes->up, parts[2]);
}

gasi_box gasi_turned_box(gasi_wide centre, gas_vec3 size, gas_quat rotation) {
    return (gasi_box){centre,
                      {gasi_widen(gas_quat_rotate(rotation, (gas_vec3){1, 0, 0})),
                       gasi_widen(gas_quat_rotate(rotation, (gas_vec3){0, 1, 0})),
                       gasi_widen(gas_quat_rotate(rotation, (gas_vec3){0, 0, 1}))},
                      {size.x / 2.0, size.y / 2.0, size.z / 2.0}};
}

gasi_box gasi_box_of_wall(const gas_wall *wall, gasi_wide up) {
    const gasi_wide from = gasi_widen(wall->from);
    const gasi_wide to = gasi_widen(wall->to);
    const double heights[] = {gasi_wide_dot(from, up), gasi_wide_dot(to, up)};
    const gasi_wide start = gasi_wide_step(from, up, -heights[0]);
    const gasi_wide along = gasi_wide_sub(gasi_wide_step(to, up, -heights[1]), start);
    const double middle = fmin(heights[0], heights[1]) + wall->height / 2.0;
    return (gasi_box){gasi_wide_step(gasi_wide_step(start, along, 0.5), up, middle),
                      gasi_axes_of(along, up),
                      {(gasi_wide_length(along) + wall->thickness) / 2, wall->thickness / 2.0,
                       wall->height > 0 ? wall->height / 2.0 : HUGE_VAL}};
}

/* From the nearest point of the box to a point, both along the box's axes. Gives its square. */
static double gap_from_box(const gasi_box *box, const double point[3], double gap[3]) {
    for (size_t axis = 0; axis < 3; axis++)
        gap[axis] = point[axis] - gasi_within(point[axis], -box->half[axis], box->half[axis]);
    return gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2];
}

bool gasi_ball_meets_box(const gasi_ball *ball, const gasi_box *box) {
    double centre[3];
    double gap[3];
    measure_along(&box->axes, gasi_wide_sub(ball->centre, box->centre), centre);
    return gap_from_box(box, centre, gap) <= ball->radius * ball->radius;
}

/* ---- A shape at a place ---- */

const char *gasi_fault_of_shape(const gas_shape *shape, gas_placement place) {
    const float sizes[] = {shape->radius, shape->inner_radius, shape->angle,
                           shape->length, shape->width,        shape->height};
    if ((unsigned)shape->kind > GAS_SHAPE_RING) return "the shape's kind is not a gas_shape_kind";
    for (size_t i = 0; i < GASI_COUNT(sizes); i++)
        if (!(sizes[i] >= 0 && isfinite(sizes[i])))
            return "a size of the shape is negative, or not finite";
    if (!gasi_is_finite_point(place.position) || !gasi_is_finite_point(place.facing))
        return "the shape's position or facing is not finite";
    return NULL;
}

gasi_region gasi_region_of(const gas_shape *shape, gas_placement place, gas_vec3 up) {
    const gasi_wide position = gasi_widen(place.position);
    gasi_region region = {*shape, place.position, .box.centre = position,
                          .around = {position, shape->radius}};
    if (shape->kind == GAS_SHAPE_SPHERE || shape->kind == GAS_SHAPE_RING) return region;

    region.box.axes = gasi_axes_of(gasi_widen(place.facing), gasi_widen(up));
    double *half = region.box.half;
    if (shape->kind == GAS_SHAPE_CONE) {
        const double half_angle = fmin(shape->angle / 2.0 + ANGLE_ROUNDING, GAS_PI);
        region.cosine = gas_cos(half_angle);
        region.sine = gas_sin(half_angle);
        return region;
    }
    half[0] = shape->length / 2.0;
    half[1] = shape->width / 2.0;
    if (shape->kind == GAS_SHAPE_BOX)
        half[2] = shape->height > 0 ? shape->height / 2.0 : fmax(half[0], half[1]);
    else
        region.around.centre = gasi_wide_step(position, region.box.axes.ahead, half[0]);
    region.around.radius = gasi_wide_length((gasi_wide){half[0], half[1], half[2]});
    return region;
}

/* A cone and a line are the same all round their axis, so each is tested in a plane through it. */
static bool meets_round_shape(const gasi_region *region, const gasi_ball *ball) {
    const gas_shape *shape = &region->shape;
    const gasi_wide offset = gasi_wide_sub(ball->centre, region->box.centre);
    double ahead = gasi_wide_dot(offset, region->box.axes.ahead);
    double aside = gasi_wide_length(gasi_wide_cross(offset, region->box.axes.ahead));
    if (shape->kind == GAS_SHAPE_LINE) {
        ahead -= gasi_within(ahead, 0, shape->length);
        aside -= fmin(aside, region->box.half[1]);
    } else {
        const double distance = gasi_wide_length(offset);
        if (region->cosine == -1 || ahead >= distance * region->cosine)
            return distance <= shape->radius + ball->radius;
        const double along_edge =
            gasi_within(ahead * region->cosine + aside * region->sine, 0, shape->radius);
        ahead -= along_edge * region->cosine;
        aside -= along_edge * region->sine;
    }
    return ahead * ahead + aside * aside <= ball->radius * ball->radius;
}

/* It is rounded to a float, so that what is meant to touch mostly does. */
static bool meets_ring(const gasi_region *region, gas_vec3 centre, float radius, float inner) {
    const float distance = gasi_distance(region->position, centre);
    const float outer = region->shape.radius;
    return distance <= outer + radius && distance + radius >= inner && inner <= outer;
}

bool gasi_region_meets(const gasi_region *region, gas_vec3 centre, float radius) {
    gasi_ball ball = {gasi_widen(centre), radius};
    if (region->shape.kind == GAS_SHAPE_BOX || region->shape.kind == GAS_SHAPE_LINE)
        ball.radius += AIM_ROUNDING * gasi_wide_distance(ball.centre, gasi_widen(region->position));
    switch (region->shape.kind) {
    case GAS_SHAPE_SPHERE:
        return meets_ring(region, centre, radius, 0);
    case GAS_SHAPE_RING:
        return meets_ring(region, centre, radius, region->shape.inner_radius);
    case GAS_SHAPE_BOX:
        return gasi_ball_meets_box(&ball, &region->box);
    default:
        return meets_round_shape(region, &ball);
    }
}

bool gas_shape_meets(const gas_shape *shape, gas_placement place, gas_vec3 up, gas_vec3 centre,
                     float radius) {
    if (!shape || gasi_fault_of_shape(shape, place) || !gasi_is_finite_point(up) ||
        !gasi_is_finite_point(centre) || !(radius >= 0 && isfinite(radius)))
        return false;
    const gasi_region region = gasi_region_of(shape, place, up);
    return gasi_region_meets(&region, centre, radius);
}

/* ---- A sphere on its way ---- */

bool gasi_ray_meets_sphere(const gasi_ray *ray, gas_vec3 centre, float radius, gas_target *hit) {
    const float reach = radius + ray->radius;
    const gas_vec3 offset = gas_vec3_sub(centre, ray->from);
    const float along = gas_vec3_dot(offset, ray->direction);
    const float miss = gasi_distance(offset, gas_vec3_scale(ray->direction, along));
    const double slack = AIM_ROUNDING * (gasi_wide_length(gasi_widen(ray->from)) + fabsf(along));
    if (!isfinite(along) || !(miss <= reach + slack)) return false;
    float half_chord = miss < reach ? sqrtf((reach - miss) * (reach + miss)) : 0;
    if (isinf(half_chord)) half_chord = (float)sqrt((double)reach * reach - (double)miss * miss);
    if (along + half_chord < 0 || along - half_chord > ray->length + slack) return false;
    const float entry = along > half_chord ? fminf(along - half_chord, ray->length) : 0;
    hit->point = gas_vec3_add(ray->from, gas_vec3_scale(ray->direction, entry));
    hit->normal = gasi_normalize(gas_vec3_sub(hit->point, centre));
    if (ray->radius > 0) hit->point = gas_vec3_add_scaled(hit->point, hit->normal, -ray->radius);
    return true;
}

/* A ray along a box's axes, from its centre. */
typedef struct crossing {
    const gasi_box *box;
    double from[3];
    double direction[3];
    double radius;
    double distance;  /* Where it meets the box... */
    double normal[3]; /* ...and the way out from there, of any length. */
} crossing;

static double gap_after(const crossing *ray, double distance, double gap[3]) {
    double point[3];
    for (size_t axis = 0; axis < 3; axis++)
        point[axis] = ray->from[axis] + ray->direction[axis] * distance;
    return gap_from_box(ray->box, point, gap);
}

/* Where it enters the box with the radius added to each side, which is exact but for the edges. */
static bool enter_sides(crossing *ray, double length) {
    double leaves = length;
    for (size_t axis = 0; axis < 3; axis++) {
        const double reach = ray->box->half[axis] + ray->radius;
        const double pace = ray->direction[axis];
        if (pace == 0 && fabs(ray->from[axis]) > reach) return false;
        if (pace == 0) continue;
        const double enters = (-copysign(reach, pace) - ray->from[axis]) / pace;
        leaves = fmin(leaves, (copysign(reach, pace) - ray->from[axis]) / pace);
        if (enters <= ray->distance) continue;
        ray->distance = enters;
        ray->normal[0] = ray->normal[1] = ray->normal[2] = 0;
        ray->normal[axis] = -pace;
    }
    return ray->distance <= leaves;
}

/* The next distance at which its centre passes the plane of a face, or else `length`. */
static double next_plane(const crossing *ray, double length) {
    for (size_t face = 0; face < 6; face++) {
        const size_t axis = face / 2;
        const double plane = face % 2 ? ray->box->half[axis] : -ray->box->half[axis];
        if (ray->direction[axis] == 0) continue;
        const double distance = (plane - ray->from[axis]) / ray->direction[axis];
        if (distance > ray->distance && distance < length) length = distance;
    }
    return length;
}

/* Between two such planes the same face, edge or corner is nearest, so the gap changes steadily. */
static bool round_edges(crossing *ray, double length) {
    for (;;) {
        const double end = next_plane(ray, length);
        double first[3];
        double last[3];
        const double excess = gap_after(ray, ray->distance, first) - ray->radius * ray->radius;
        gap_after(ray, end, last);
        const gasi_wide gap = {first[0], first[1], first[2]};
        const gasi_wide change = gasi_wide_sub((gasi_wide){last[0], last[1], last[2]}, gap);
        const double closing = -gasi_wide_dot(gap, change);
        const double discriminant = closing * closing - gasi_wide_dot(change, change) * excess;
        double share = excess <= 0 ? 0 : HUGE_VAL;
        if (excess > 0 && closing > 0 && discriminant >= 0)
            share = excess / (closing + sqrt(discriminant));
        if (share <= 1) {
            ray->distance += (end - ray->distance) * share;
            if (gap_after(ray, ray->distance, last) > 0) memcpy(ray->normal, last, sizeof last);
            return true;
        }
        if (end >= length) return false;
        ray->distance = end;
    }
}

/* For a centre that is in the box. From the very middle, as of a sheet, the way out is back. */
static void find_nearest_face(crossing *ray) {
    size_t nearest = 0;
    double least = HUGE_VAL;
    for (size_t axis = 0; axis < 3; axis++) {
        const double depth = ray->box->half[axis] - fabs(ray->from[axis]);
        if (depth < least) nearest = axis;
        least = fmin(least, depth);
    }
    const double side = ray->from[nearest] != 0 ? ray->from[nearest] : -ray->direction[nearest];
    ray->normal[nearest] = copysign(1, side);
}

bool gasi_ray_meets_box(const gasi_ray *ray, const gasi_box *box, gas_target *hit) {
    const gasi_wide from = gasi_widen(ray->from);
    const gasi_wide direction = gasi_widen(ray->direction);
    crossing local = {box, .radius = ray->radius};
    measure_along(&box->axes, gasi_wide_sub(from, box->centre), local.from);
    measure_along(&box->axes, direction, local.direction);
    const double gap = gap_after(&local, 0, local.normal);
    const bool starts_touching = gap <= local.radius * local.radius;
    if (gap == 0) find_nearest_face(&local);
    if (!starts_touching && !enter_sides(&local, ray->length)) return false;
    if (!starts_touching && local.radius > 0 && !round_edges(&local, ray->length)) return false;

    const gasi_wide normal = gasi_wide_unit(gasi_build_along(&box->axes, local.normal));
    if (starts_touching && gasi_wide_dot(normal, direction) > -GRAZING) return false;
    const gasi_wide centre = gasi_wide_step(from, direction, local.distance);
    hit->point = gasi_narrow(gasi_wide_step(centre, normal, -local.radius));
    hit->normal = gasi_narrow(normal);
    return true;
}
