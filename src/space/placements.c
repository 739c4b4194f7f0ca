#include "space/placements.h"

#include "space/velocities.h"
#include "world/journal.h"
#include "world/notices.h"

bool gasi_body_of_actor(const gas_world *world, const gasi_actor *actor, gasi_ball *ball) {
    return gasi_ball_of_actor(world, actor, ball) && !gasi_component_of(world, actor)->bodiless;
}

void gasi_file_actor(gas_world *world, gasi_actor *actor) {
    gasi_component *component = (gasi_component *)gasi_component_of(world, actor);
    gasi_ball ball;
    if (actor->dying || !gasi_body_of_actor(world, actor, &ball)) return;
    /* A proxy refuses to be moved, which the fast path would not see. */
    if (actor->proxy) actor->listening |= GASI_LISTEN_MOVES;
    gasi_file_in_grid(world, &component->filed, GASI_OF_ACTORS, actor->self,
                      (uint32_t)(actor->handle.id >> 32), &ball);
}

void gasi_set_bodiless(gas_world *world, gasi_actor *actor, bool bodiless) {
    gasi_component *component = (gasi_component *)gasi_component_of(world, actor);
    if (!component) return;
    component->bodiless = bodiless;
    if (bodiless) gasi_take_from_grid(world, &component->filed, GASI_OF_ACTORS);
    gasi_file_actor(world, actor);
}

bool gasi_put_actor(gas_world *world, gasi_actor *actor, gas_placement placement) {
    gasi_component *component = actor->proxy ? NULL : gasi_edit_component(world, actor);
    if (!component) return false;
    const bool keeps_size = component->placed && component->placement.radius == placement.radius;
    component->placement = placement;
    component->placed = true;
    if (keeps_size)
        gasi_shift_actor(world, component, placement.position);
    else
        gasi_file_actor(world, actor);
    return true;
}

void gasi_tell_of_move(gas_world *world, gasi_actor *actor, const gas_vec3 *from) {
    if (!gasi_are_moves_heeded(actor) && !gasi_has_volumes(world)) return;
    for (size_t i = 0; world->defs->on_moved[i]; i++)
        world->defs->on_moved[i](world, actor, from);
    gasi_tell_followers(world, actor, gasi_input_topic(GASI_CHANGES_WITH_PLACES, 0));
}

void gasi_place_actor(gas_world *world, gasi_actor *actor, gas_placement placement) {
    const gasi_component *component = gasi_component_of(world, actor);
    const bool was_placed = component && component->placed;
    const gas_vec3 from = was_placed ? component->placement.position : placement.position;
    if (gasi_put_actor(world, actor, placement))
        gasi_tell_of_move(world, actor, was_placed ? &from : NULL);
}

void gasi_jump_actor(gas_world *world, gasi_actor *actor, gas_placement placement) {
    if (gasi_put_actor(world, actor, placement)) gasi_tell_of_move(world, actor, NULL);
}

bool gasi_teleport(gas_world *world, gasi_actor *actor, gas_placement placement) {
    if (actor->proxy) return false;
    gasi_publish(world, actor,
                 &(gas_notice){GAS_NOTICE_TELEPORTED, .position = placement.position});
    gasi_jump_actor(world, actor, placement);
    return true;
}

/* ---- The host's moves ---- */

/* The actor, once its call has begun. NULL, with the error set, if it has not. */
static gasi_actor *begin_placing(gas_world *world, gas_actor actor, gas_placement placement) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner) return NULL;
    const char *fault = NULL;
    if (!(placement.radius >= 0 && isfinite(placement.radius)))
        fault = "the radius is negative, or not finite";
    if (!gasi_is_finite_point(placement.position) || !gasi_is_finite_point(placement.facing))
        fault = "the position or the facing is not finite";
    if (fault) {
        gasi_fail(world, GAS_ERROR_BAD_NUMBER, "%s", fault);
        return NULL;
    }
    const gasi_component *component = gasi_component_of(world, owner);
    if (!(component && component->filed) &&
        !gasi_prepare(world, gasi_bytes_to_file(world, GASI_OF_ACTORS, gasi_slot_of(actor))))
        return NULL;
    return gasi_begin(world, owner) ? owner : NULL;
}

gas_status gas_teleport(gas_world *world, gas_actor actor, gas_placement placement) {
    gasi_actor *owner = begin_placing(world, actor, placement);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_TELEPORT, actor, .position = placement.position,
                .facing = placement.facing, .radius = placement.radius);
    gasi_teleport(world, owner, placement);
    return gasi_end(world, GAS_OK);
}

GASI_NOINLINE static gas_status set_placement(gas_world *world, gas_actor actor,
                                              gas_placement placement) {
    gasi_actor *owner = begin_placing(world, actor, placement);
    if (!owner) return gasi_status(world);
    const gasi_component *component = gasi_component_of(world, owner);
    GASI_RECORD(world, GASI_DO_PLACE, actor, .position = placement.position,
                .facing = placement.facing, .radius = placement.radius);
    const bool was_placed = component && component->placed;
    const gas_vec3 from = was_placed ? component->placement.position : placement.position;
    const gas_vec3 move = gas_vec3_sub(placement.position, from);
    gasi_place_actor(world, owner, placement);
    if (gasi_are_moves_heeded(owner)) gasi_tell_of_velocity(world, owner, &move);
    return gasi_end(world, GAS_OK);
}

/* Most moves set nothing off: the actor stays within its leeway, and nothing records or follows it.
 * For such a move, this sets the position, does all that the call's frame would, and gives the
 * component. Otherwise it gives NULL, and has changed nothing. `radius` is NULL if that stays as it
 * is. */
GASI_ALWAYS_INLINE gasi_component *move_quietly(gas_world *world, gas_actor handle,
                                                gas_vec3 position, const float *radius) {
    if (GASI_UNLIKELY(!world || gasi_slot_of(handle) >= world->body_count)) return NULL;
    gasi_grid_entry *entry = &world->bodies[gasi_slot_of(handle)];
    if (GASI_UNLIKELY(entry->detail != (uint32_t)(handle.id >> 32) ||
                      !gasi_is_within_leeway(entry, position) ||
                      (radius && *radius != entry->radius) || world->depth || world->rules ||
                      world->journal))
        return NULL;
    gasi_actor *actor = gasi_at(&world->heap, entry->thing);
    if (GASI_UNLIKELY(gasi_are_moves_heeded(actor))) return NULL;
    gasi_component *component = gasi_rows(world, actor, GASI_COMPONENT);
    entry->centre = position;
    component->placement.position = position;
    world->calls++;
    actor->chains++;
    gasi_touch(world, actor);
    return component;
}

gas_status gas_set_placement(gas_world *world, gas_actor actor, gas_placement placement) {
    gasi_component *moved = gasi_is_finite_point(placement.facing)
                                ? move_quietly(world, actor, placement.position, &placement.radius)
                                : NULL;
    if (!moved) return set_placement(world, actor, placement);
    moved->placement = placement;
    return GAS_OK;
}

gas_placement gas_placement_of(gas_world *world, gas_actor actor) {
    const gasi_component *component = gasi_use_component(world, actor);
    return component ? component->placement : (gas_placement){.radius = 0};
}

GASI_NOINLINE static gas_status set_position(gas_world *world, gas_actor actor, gas_vec3 position) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner) return gasi_status(world);
    gas_placement placement = gasi_placement_of(world, owner);
    placement.position = position;
    return set_placement(world, actor, placement);
}

gas_status gas_set_position(gas_world *world, gas_actor actor, gas_vec3 position) {
    /* Taken apart, it stays in registers. */
    const gas_vec3 point = {position.x, position.y, position.z};
    if (move_quietly(world, actor, point, NULL)) return GAS_OK;
    return set_position(world, actor, point);
}

bool gas_is_facing(gas_world *world, gas_actor actor, gas_actor other, float cosine) {
    const gasi_component *own = gasi_use_component(world, actor);
    const gasi_actor *seen =
        own && gasi_use_number(world, cosine, "the cosine") ? gasi_actor_of(world, other) : NULL;
    const gasi_component *theirs = seen ? gasi_component_of(world, seen) : NULL;
    if (!theirs || !own->placed || !theirs->placed) return false;
    return gas_vec3_dot(gas_vec3_normalize(own->placement.facing),
                        gas_vec3_direction(own->placement.position, theirs->placement.position)) >=
           cosine;
}

bool gasi_ball_of_actor(const gas_world *world, const gasi_actor *actor, gasi_ball *ball) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gas_placement place = component ? component->placement : (gas_placement){.radius = 0};
    *ball = (gasi_ball){gasi_widen(place.position), fabsf(place.radius)};
    return component && component->placed;
}
