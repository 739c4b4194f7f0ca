/* Godot's physics, as the library's: overlaps, rays and sweeps. The 2D and the 3D server have the
 * same queries under the same names, so one function serves both. */
#include "nodes.h"

/* The shapes that one overlap can find, and the colliders that one ray or sweep can pass. */
enum { MOST_OVERLAPS = 4096, MOST_PASSED = 256, MOST_LIFTS = 8 };

/* A sweep that heads into scenery at a smaller sine than this only slides along it. */
#define GRAZING 0.01F
/* How far it is kept from what it slides along, as a share of its radius. */
#define CLEARANCE 0.04F

typedef struct query {
    gd_world *world;
    gas_hits *hits;
    value space; /* Null outside the tree, where nothing is found. */
    value parameters;
    value passed; /* The colliders that have been dealt with. */
} query;

static value space_of(const gd_world *world) {
    const value viewport = CALL(get_viewport, of_instance(world));
    return GET(direct_space_state,
               world->is_2d ? CALL(find_world_2d, viewport) : CALL(find_world_3d, viewport));
}

static query open_query(gd_world *world, gas_hits *hits, value parameters) {
    const query opened = {world, hits, space_of(world), parameters, empty(TYPE(ARRAY))};
    SET(collision_mask, parameters, of_int(world->settings.collision_mask));
    SET(collide_with_areas, parameters, of_bool(true));
    SET(exclude, parameters, opened.passed);
    return opened;
}

static query open_ray(gd_world *world, gas_hits *hits) {
    if (!as_object(&world->ray_query))
        keep(&world->ray_query,
             world->is_2d ? NEW(PhysicsRayQueryParameters2D) : NEW(PhysicsRayQueryParameters3D));
    SET(hit_from_inside, &world->ray_query, of_bool(true));
    return open_query(world, hits, &world->ray_query);
}

static void put_sphere(const query *asked, gas_vec3 centre) {
    const gd_world *world = asked->world;
    const value place = empty(world->is_2d ? TYPE(TRANSFORM2D) : TYPE(TRANSFORM3D));
    SET(origin, place, of_point(world, centre));
    SET(transform, asked->parameters, place);
    SET(motion, asked->parameters, of_point(world, (gas_vec3){0}));
}

static query open_sphere(gd_world *world, gas_hits *hits, gas_vec3 centre, float radius) {
    if (!as_object(&world->shape_query)) {
        keep(&world->shape_query, world->is_2d ? NEW(PhysicsShapeQueryParameters2D)
                                               : NEW(PhysicsShapeQueryParameters3D));
        SET(shape, &world->shape_query, world->is_2d ? NEW(CircleShape2D) : NEW(SphereShape3D));
    }
    /* Godot's shapes must have a size. */
    const double size = radius * world->settings.unit_size;
    SET(radius, GET(shape, &world->shape_query), of_real(size > 1e-3 ? size : 1e-3));
    const query opened = open_query(world, hits, &world->shape_query);
    put_sphere(&opened, centre);
    return opened;
}

static void pass(const query *asked, value found) {
    append(asked->passed, AT(rid, found));
    SET(exclude, asked->parameters, asked->passed);
}

static value collider_of(value found) {
    return of_object(godot.object_get_instance_from_id((uint64_t)as_int(AT(collider_id, found))));
}

/* An area is no obstacle, and nor is the body of an actor that is absent. */
static bool is_scenery(const query *asked, value found) {
    const value collider = collider_of(found);
    return !actor_of_collider(asked->world, collider) && !IS_A(Area2D, collider) &&
           !IS_A(Area3D, collider);
}

/* Zero if it is no actor's, or the actor is absent. */
static gas_actor actor_of(const query *asked, value found) {
    const gd_actor *actor = actor_of_collider(asked->world, collider_of(found));
    const bool exists = actor && gas_actor_exists(asked->world->state, actor->handle);
    return exists ? actor->handle : (gas_actor){0};
}

/* Reports it, and says whether it stops a ray or a sweep. */
static bool report(const query *asked, value found, gas_vec3 point, gas_vec3 normal) {
    const gas_target hit = {actor_of(asked, found), GAS_TARGET_HIT, 0, point, normal};
    const bool stops = is_scenery(asked, found);
    if (stops || hit.actor.id) gas_add_hit(asked->hits, &hit);
    return stops;
}

static void overlap(gas_world *state, gas_vec3 centre, float radius, gas_hits *hits, void *world) {
    const scope opened = open_scope();
    const query asked = open_sphere(world, hits, centre, radius);
    const value all = CALL(intersect_shape, asked.space, asked.parameters, of_int(MOST_OVERLAPS));
    const size_t count = count_of(all);
    if (count == MOST_OVERLAPS)
        fail(world, format("an overlap has met %d shapes, and may have missed more; narrow the "
                           "GasWorld's collision_mask",
                           MOST_OVERLAPS));
    for (size_t i = 0; i < count; i++) {
        const gas_actor actor = actor_of(&asked, item_of(all, i));
        if (actor.id)
            gas_add_hit(hits, &(gas_target){.actor = actor,
                                            .point = gas_placement_of(state, actor).position});
    }
    close_scope(opened);
}

static void ray(gas_world *state, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *world) {
    (void)state;
    const scope opened = open_scope();
    const query asked = open_ray(world, hits);
    SET(from, asked.parameters, of_point(world, from));
    SET(to, asked.parameters, of_point(world, to));
    for (int i = 0; i < MOST_PASSED; i++) {
        const value found = CALL(intersect_ray, asked.space, asked.parameters);
        if (!as_bool(found) || report(&asked, found, as_point(world, AT(position, found)),
                                      as_direction(AT(normal, found))))
            break;
        pass(&asked, found);
    }
    close_scope(opened);
}

/* The library finds how far the sphere went from the point and the normal, so the point is put on
 * the sphere. */
static bool report_touch(const query *asked, value found, gas_vec3 centre, float radius) {
    const gas_vec3 normal = as_direction(AT(normal, found));
    return report(asked, found, gas_vec3_add_scaled(centre, normal, -radius), normal);
}

/* What stops cast_motion may touch too lightly for get_rest_info, so that gets a margin. */
static value touched_by(const query *asked, float radius) {
    SET(margin, asked->parameters,
        of_real(CLEARANCE / 2 * radius * asked->world->settings.unit_size));
    const value found = CALL(get_rest_info, asked->space, asked->parameters);
    SET(margin, asked->parameters, of_real(0));
    return found;
}

/* cast_motion passes over whatever the sphere starts in, which may be a whole level's mesh. So a
 * sphere that starts against scenery, and is not heading into it, is lifted clear by `lift`. Says
 * whether it is heading into some. */
static bool meet_at_start(const query *asked, gas_vec3 from, gas_vec3 way, float radius,
                          gas_vec3 *lift) {
    const gas_vec3 heading = gas_vec3_normalize(way);
    for (int i = 0, lifts = 0; i < MOST_PASSED; i++) {
        const gas_vec3 centre = gas_vec3_add(from, *lift);
        put_sphere(asked, centre);
        const value found = touched_by(asked, radius);
        if (!as_bool(found)) break;
        const gas_vec3 normal = as_direction(AT(normal, found));
        /* One that is wedged, or is deep inside, is stopped. */
        if (!is_scenery(asked, found) || gas_vec3_dot(normal, heading) < -GRAZING ||
            lifts++ == MOST_LIFTS) {
            if (report_touch(asked, found, from, radius)) return true;
            pass(asked, found);
            continue;
        }
        const gas_vec3 outward = gas_vec3_sub(centre, as_point(asked->world, AT(point, found)));
        const float depth = radius - gas_vec3_dot(outward, normal);
        *lift = gas_vec3_add_scaled(*lift, normal, (depth > 0 ? depth : 0) + CLEARANCE * radius);
    }
    return false;
}

static void sweep(gas_world *state, gas_vec3 from, gas_vec3 to, float radius, gas_hits *hits,
                  void *world) {
    if (radius == 0) {
        ray(state, from, to, hits, world);
        return;
    }
    const scope opened = open_scope();
    const query asked = open_sphere(world, hits, from, radius);
    const gas_vec3 way = gas_vec3_sub(to, from);
    gas_vec3 lift = {0};
    bool is_stopped = meet_at_start(&asked, from, way, radius, &lift);
    const gas_vec3 start = gas_vec3_add(from, lift);
    for (int i = 0; !is_stopped && i < MOST_PASSED; i++) {
        put_sphere(&asked, start);
        SET(motion, asked.parameters, of_point(world, way));
        /* How much of the way is surely clear, and at how much it surely touches. */
        const value shares = CALL(cast_motion, asked.space, asked.parameters);
        const float clear = count_of(shares) == 2 ? (float)as_real(item_of(shares, 0)) : 1;
        if (clear >= 1) break;
        put_sphere(&asked, gas_vec3_add_scaled(start, way, (float)as_real(item_of(shares, 1))));
        const value found = touched_by(&asked, radius);
        const gas_vec3 centre = gas_vec3_add_scaled(from, way, clear);
        if (!as_bool(found)) break;
        is_stopped = report_touch(&asked, found, centre, radius);
        pass(&asked, found);
    }
    close_scope(opened);
}

void choose_physics(gd_world *world) {
    const gas_physics physics = {overlap, ray, world, sweep};
    gas_set_physics(world->state, world->settings.use_physics ? &physics : NULL);
}
