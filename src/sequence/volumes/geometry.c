/* Where a volume is, and whether an actor's sphere meets it or has passed through it. */
#include "sequence/volumes/volumes.h"

/* A volume as it stands in the world. A sphere has only the box's centre. */
typedef struct solid {
    const gasi_volume_def *def;
    gasi_box box;
} solid;

/* The turn that takes an actor with no facing to the holder's. */
typedef struct turn {
    gasi_axes rest;
    gasi_axes now;
} turn;

static gasi_wide turned(const turn *by, gasi_wide vector) {
    const double parts[] = {gasi_wide_dot(vector, by->rest.ahead),
                            gasi_wide_dot(vector, by->rest.right),
                            gasi_wide_dot(vector, by->rest.up)};
    return gasi_build_along(&by->now, parts);
}

gasi_box gasi_box_of_volume(const gas_defs *defs, const gasi_volume_def *def, gas_vec3 facing) {
    gasi_box box = def->box;
    if (!def->turns) return box;
    const gasi_wide up = gasi_widen(gas_up(defs));
    const turn by = {gasi_axes_of((gasi_wide){0, 0, 0}, up), gasi_axes_of(gasi_widen(facing), up)};
    box.centre = turned(&by, box.centre);
    box.axes = (gasi_axes){turned(&by, box.axes.ahead), turned(&by, box.axes.right),
                           turned(&by, box.axes.up)};
    return box;
}

/* False if its holder is not placed. */
static bool find_solid(const gas_world *world, const gasi_volume *volume, solid *found) {
    found->def = gasi_def_at(world->defs, GAS_KIND_VOLUME, volume->record.def);
    found->box = found->def->box;
    const gasi_actor *holder = gasi_owner_of(world, &volume->record);
    if (!holder->handle.id) return true;
    const gasi_component *component = gasi_component_of(world, holder);
    if (!component || !component->placed) return false;
    found->box = gasi_box_of_volume(world->defs, found->def, component->placement.facing);
    found->box.centre = gasi_wide_add(gasi_widen(component->placement.position), found->box.centre);
    return true;
}

bool gasi_ball_of_volume(const gas_world *world, const gasi_volume *volume, gasi_ball *ball) {
    solid found;
    const bool is_placed = find_solid(world, volume, &found);
    *ball = (gasi_ball){found.box.centre, found.def->reach};
    return is_placed;
}

/* False if the two cannot touch, wherever they are. */
static bool find_pair(const gas_world *world, const gasi_volume *volume, const gasi_actor *actor,
                      solid *found, gasi_ball *body) {
    return volume->record.actor != actor->self && find_solid(world, volume, found) &&
           gasi_body_of_actor(world, actor, body);
}

bool gasi_is_inside(const gas_world *world, const gasi_volume *volume, const gasi_actor *actor) {
    solid found;
    gasi_ball body;
    if (!find_pair(world, volume, actor, &found, &body)) return false;
    if (found.def->desc.radius == 0) return gasi_ball_meets_box(&body, &found.box);
    return gasi_balls_meet(&body, &(gasi_ball){found.box.centre, found.def->desc.radius});
}

/* Below 0 inside. */
static double distance_to_box(gasi_wide offset, const gasi_box *box) {
    const gasi_wide past = {fabs(gasi_wide_dot(offset, box->axes.ahead)) - box->half[0],
                            fabs(gasi_wide_dot(offset, box->axes.right)) - box->half[1],
                            fabs(gasi_wide_dot(offset, box->axes.up)) - box->half[2]};
    const gasi_wide outside = {past.x > 0 ? past.x : 0, past.y > 0 ? past.y : 0,
                               past.z > 0 ? past.z : 0};
    return gasi_wide_is_zero(outside) ? fmax(past.x, fmax(past.y, past.z))
                                      : gasi_wide_length(outside);
}

double gasi_distance_to_surface(const gas_world *world, const gasi_volume *volume,
                                const gasi_actor *actor) {
    solid found;
    gasi_ball body;
    if (!find_pair(world, volume, actor, &found, &body)) return HUGE_VAL;
    const gasi_wide offset = gasi_wide_sub(body.centre, found.box.centre);
    const float radius = found.def->desc.radius;
    const double to_centre =
        radius == 0 ? distance_to_box(offset, &found.box) : gasi_wide_length(offset) - radius;
    const double rounding = 1e-5 * (found.def->reach + body.radius);
    return fabs(to_centre - body.radius) - rounding;
}

/* These two are for a ball that has ended its `way` outside. They give how far it had come on
 * meeting the shape, or a number below 0. */

static double way_to_sphere(const gasi_ball *body, gasi_wide way, gasi_wide centre, double radius) {
    const gasi_wide direction = gasi_wide_unit(way);
    const gasi_wide offset = gasi_wide_sub(centre, gasi_wide_sub(body->centre, way));
    const double along = gasi_wide_dot(offset, direction);
    const double miss = gasi_wide_length(gasi_wide_step(offset, direction, -along));
    const double reach = radius + body->radius;
    if (along <= 0 || along >= gasi_wide_length(way) || miss > reach) return -1;
    return fmax(along - sqrt((reach - miss) * (reach + miss)), 0);
}

/* The way back must meet it too, so that rounding makes no crossing of a stop just short of a side.
 */
static double way_to_box(const gasi_ball *body, gasi_wide way, gasi_box box) {
    const double length = gasi_wide_length(way);
    if (length > FLT_MAX) return -1;
    const gas_vec3 direction = gasi_narrow(gasi_wide_unit(way));
    gasi_ray ray = {{0, 0, 0}, gas_vec3_negate(direction), (float)length, (float)body->radius};
    gas_target hit;
    box.centre = gasi_wide_sub(box.centre, body->centre);
    if (!gasi_ray_meets_box(&ray, &box, &hit)) return -1;
    box.centre = gasi_wide_add(box.centre, way);
    ray.direction = direction;
    if (!gasi_ray_meets_box(&ray, &box, &hit)) return -1;
    return gasi_wide_length(
        gasi_wide_step(gasi_widen(hit.point), gasi_widen(hit.normal), body->radius));
}

bool gasi_has_crossed(const gas_world *world, const gasi_volume *volume, const gasi_actor *actor,
                      gasi_wide way, double *distance) {
    solid found;
    gasi_ball body;
    if (gasi_wide_is_zero(way) || !find_pair(world, volume, actor, &found, &body) ||
        found.def->desc.ignores_crossings)
        return false;
    const float radius = found.def->desc.radius;
    *distance = radius == 0 ? way_to_box(&body, way, found.box)
                            : way_to_sphere(&body, way, found.box.centre, radius);
    return *distance >= 0;
}
