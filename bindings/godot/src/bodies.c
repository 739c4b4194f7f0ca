/* Keeping an actor's placement and its parent's transform in step.
 *
 * Either side may move. Each is compared with what it was when they last agreed, and if both have
 * moved, the library's move wins: a dash overrides walking. */
#include "nodes.h"

#include <math.h>

/* The engine's own layouts. */
typedef struct transform_2d {
    float x[2], y[2], origin[2];
} transform_2d;

typedef struct transform_3d {
    float rows[3][3], origin[3];
} transform_3d;

static bool are_equal(gas_vec3 a, gas_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static pose pose_of_body(const gd_actor *actor) {
    const float unit = (float)actor->world->settings.unit_size;
    if (actor->is_body_2d) {
        transform_2d flat;
        godot.object_method_bind_ptrcall(BIND(CanvasItem, get_global_transform), actor->body, NULL,
                                         &flat);
        return (pose){{flat.origin[0] / unit, flat.origin[1] / unit, 0}, {flat.x[0], flat.x[1], 0}};
    }
    transform_3d solid;
    godot.object_method_bind_ptrcall(BIND(Node3D, get_global_transform), actor->body, NULL, &solid);
    return (pose){{solid.origin[0] / unit,
                   (solid.origin[1] + (float)actor->settings.center_height) / unit,
                   solid.origin[2] / unit},
                  {-solid.rows[0][2], -solid.rows[1][2], -solid.rows[2][2]}};
}

void drop_body(gd_actor *actor) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): one with a body is in the table. */
    if (actor->body) HASH_DELETE(by_body, actor->world->by_body, actor);
    actor->body = NULL;
}

void take_body(gd_actor *actor) {
    gd_world *world = actor->world;
    const value self = of_instance(actor);
    const value parent = CALL(get_parent, self);
    drop_body(actor);
    actor->is_body_2d = IS_A(Node2D, parent);
    if (!as_bool(CALL(is_inside_tree, self)) || !(actor->is_body_2d || IS_A(Node3D, parent)))
        return;
    if (actor->is_body_2d != world->is_2d) {
        fail(world, format("'%s' is a %s, so set the space of its GasWorld to %s",
                           as_text(GET(name, parent)), actor->is_body_2d ? "Node2D" : "Node3D",
                           actor->is_body_2d ? "2D" : "3D"));
        return;
    }
    actor->body = as_object(parent);
    HASH_ADD(by_body, world->by_body, body, sizeof actor->body, actor);
}

static bool can_move(const gd_actor *actor) {
    return actor->body && gas_actor_exists(actor->world->state, actor->handle);
}

void put_body_at(gd_actor *actor, gas_vec3 position) {
    if (!actor->body) return;
    if (!actor->is_body_2d)
        position.y -= (float)(actor->settings.center_height / actor->world->settings.unit_size);
    SET(global_position, of_object(actor->body), of_point(actor->world, position));
}

static void turn_body(const gd_actor *actor, gas_vec3 facing) {
    const value body = of_object(actor->body);
    if (gas_vec3_length(facing) == 0) return;
    if (actor->is_body_2d) {
        SET(global_rotation, body, of_real(atan2f(facing.y, facing.x)));
        return;
    }
    const gas_vec3 ahead = gas_vec3_normalize(facing);
    const gas_vec3 up = fabsf(ahead.y) > 0.999F ? (gas_vec3){0, 0, 1} : (gas_vec3){0, 1, 0};
    const gas_vec3 goal = gas_vec3_add(as_direction(GET(global_position, body)), ahead);
    CALL(look_at, body, of_raw(TYPE(VECTOR3), &goal), of_raw(TYPE(VECTOR3), &up));
}

void lead_body(gd_actor *actor) {
    if (!can_move(actor)) return;
    const gas_placement place = gas_placement_of(actor->world->state, actor->handle);
    const bool has_moved = !are_equal(place.position, actor->known.position);
    const bool has_turned = !are_equal(place.facing, actor->known.facing);
    if (!has_moved && !has_turned) return;
    actor->known = (pose){place.position, place.facing};
    /* A setter may run a script, which may free the body. */
    if (has_moved || !actor->is_placed) put_body_at(actor, place.position);
    if (has_turned && actor->body && actor->settings.follows_rotation)
        turn_body(actor, place.facing);
    if (!actor->body) return;
    const pose now = pose_of_body(actor);
    if (has_moved || !actor->is_placed) actor->seen.position = now.position;
    if (has_turned) actor->seen.facing = now.facing;
    actor->is_placed = true;
}

void place_at_body(gd_actor *actor) {
    if (!can_move(actor)) return;
    const pose now = pose_of_body(actor);
    const bool has_turned =
        actor->settings.follows_rotation && !are_equal(now.facing, actor->seen.facing);
    const bool has_moved = !are_equal(now.position, actor->seen.position);
    if (actor->is_placed && !has_moved && !has_turned) return;
    gas_world *state = actor->world->state;
    gas_placement place = gas_placement_of(state, actor->handle);
    if (has_moved || !actor->is_placed) place.position = now.position;
    if (has_turned || !actor->is_placed) place.facing = now.facing;
    if (!actor->is_made) place.radius = (float)actor->settings.radius;
    actor->seen = now;
    actor->is_placed = true;
    const pose old = actor->known;
    actor->known = (pose){place.position, place.facing};
    if (gas_set_placement(state, actor->handle, place) != GAS_OK) actor->known = old;
}

void follow_body(gd_actor *actor) {
    if (!actor->body || actor->world->client || actor->world->callbacks) return;
    lead_body(actor);
    place_at_body(actor);
}

gd_actor *actor_of_collider(gd_world *world, value collider) {
    gd_actor *found;
    object body = as_object(collider);
    HASH_FIND(by_body, world->by_body, &body, sizeof body, found);
    if (found || !(IS_A(Area2D, collider) || IS_A(Area3D, collider))) return found;
    body = as_object(CALL(get_parent, collider));
    HASH_FIND(by_body, world->by_body, &body, sizeof body, found);
    return found;
}

/* ---- For scripts ---- */

static gas_placement placement_of(gd_actor *actor) {
    follow_body(actor);
    if (!actor->handle.id) return (gas_placement){0};
    gas_placement place = gas_placement_of(actor->world->state, actor->handle);
    if (!actor->is_made) place.radius = (float)actor->settings.radius;
    return place;
}

static bool put_at(gd_actor *actor, gas_placement place,
                   gas_status (*move)(gas_world *, gas_actor, gas_placement)) {
    gd_world *world = actor->world;
    if (!world) return false;
    const gas_status status = move(world->state, actor->handle, place);
    if (!world->callbacks) lead_body(actor);
    return settle(world, status);
}

/** property GasActor.position: Variant [settable]
 * Where the world has it, as a [Vector2] or a [Vector3]. This is what rolls back and is predicted,
 * so an ability should read this and not the parent's. Setting it moves the parent too. */
value actor_get_position(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    const gd_world *world = self->world;
    return of_point(world, placement_of(self).position);
}

void actor_set_position(gd_actor *self, value point) {
    if (!use_actor(self)) return;
    gas_placement place = placement_of(self);
    if (self->world && read_point(self->world, point, &place.position))
        put_at(self, place, gas_set_placement);
}

/** property GasActor.facing: Variant [settable]
 * The direction that it faces, as a [Vector2] or a [Vector3]. See [member follows_rotation]. */
value actor_get_facing(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    const gd_world *world = self->world;
    return of_direction(world, placement_of(self).facing);
}

void actor_set_facing(gd_actor *self, value direction) {
    if (!use_actor(self)) return;
    gas_placement place = placement_of(self);
    if (self->world && read_direction(self->world, direction, &place.facing))
        put_at(self, place, gas_set_placement);
}

/** func GasActor.teleport(point: Variant) -> bool
 * Puts it there without passing through what lies between, and halts any forced move. */
bool actor_teleport(gd_actor *self, value point) {
    if (!use_actor(self)) return false;
    gas_placement place = placement_of(self);
    return self->world && read_point(self->world, point, &place.position) &&
           put_at(self, place, gas_teleport);
}

/** func GasActor.propel(move: Dictionary) -> bool
 * Starts a dash or a knock-back, which scenery stops. The keys of [param move] are
 * [code]speed[/code], [code]distance[/code], [code]time[/code], [code]direction[/code],
 * [code]to[/code] (an actor or a point), [code]path[/code] (a [enum Gas.MovePath]),
 * [code]height[/code], [code]through_walls[/code] and [code]effect[/code], which it has meanwhile.
 * It needs a speed or a time. */
bool actor_propel(gd_actor *self, value move) {
    gas_move_desc desc;
    if (use_actor(self)) follow_body(self);
    return self->handle.id && read_move(self->world, move, &desc) && self->handle.id &&
           settle(self->world, gas_propel(self->world->state, self->handle, &desc));
}

/** func GasActor.is_propelled() -> bool
 * Whether a forced move is under way. Leave the parent alone meanwhile. */
bool actor_is_propelled(gd_actor *self) {
    return use_actor(self) && gas_motion_of(self->world->state, self->handle, NULL);
}

/** func GasActor.halt() -> bool
 * Cuts its forced move short. */
bool actor_halt(gd_actor *self) {
    return use_actor(self) && settle(self->world, gas_halt(self->world->state, self->handle));
}
