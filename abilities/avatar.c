/* An actor's body, as the host reports it: its avatar, its placement and its aim. */
#include "abilities/runs.h"
#include "world/contexts.h"
#include "world/station.h"

#include <math.h>

static const gasi_component *use_component(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? gasi_component_of(world, owner) : NULL;
}

gas_status gas_set_avatar(gas_world *world, gas_actor actor, uint64_t avatar) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_AVATAR, actor, .key = avatar);
    gasi_component *component = gasi_edit_component(world, owner);
    if (!component) return gasi_end(world, GAS_OK);
    const bool changed = component->avatar != avatar;
    component->avatar = avatar;
    GASI_EACH(gasi_run, run, world, owner, GASI_RUNS)
        if (changed && run->needs_avatar) gasi_cancel_run(world, owner, run);
    return gasi_end(world, GAS_OK);
}

uint64_t gas_avatar_of(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_component *component = owner ? gasi_component_of(world, owner) : NULL;
    return component ? component->avatar : owner ? owner->key : 0;
}

void gasi_place_actor(gas_world *world, gasi_actor *actor, gas_placement placement) {
    gasi_component *component = actor->proxy ? NULL : gasi_edit_component(world, actor);
    if (!component) return;
    component->placement = placement;
    component->placed = true;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->defs->modules[i]->moved) world->defs->modules[i]->moved(world, actor);
}

gas_status gas_set_placement(gas_world *world, gas_actor actor, gas_placement placement) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner) return gasi_status(world);
    if (!gas_vec3_is_finite(placement.position) || !gas_vec3_is_finite(placement.facing))
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the position or the facing is not finite");
    if (!(placement.radius >= 0 && isfinite(placement.radius)))
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the radius is negative, or not finite");
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_PLACE, actor, .position = placement.position,
                .facing = placement.facing, .radius = placement.radius);
    gasi_place_actor(world, owner, placement);
    return gasi_end(world, GAS_OK);
}

gas_placement gas_placement_of(gas_world *world, gas_actor actor) {
    const gasi_component *component = use_component(world, actor);
    return component ? component->placement : (gas_placement){.radius = 0};
}

gas_status gas_set_position(gas_world *world, gas_actor actor, gas_vec3 position) {
    if (!gasi_use_actor(world, actor)) return gasi_status(world);
    gas_placement placement = gas_placement_of(world, actor);
    placement.position = position;
    return gas_set_placement(world, actor, placement);
}

bool gas_is_facing(gas_world *world, gas_actor actor, gas_actor other, float cosine) {
    const gasi_component *own = use_component(world, actor);
    const gasi_actor *seen =
        own && gasi_use_number(world, cosine, "the cosine") ? gasi_actor_of(world, other) : NULL;
    const gasi_component *theirs = seen ? gasi_component_of(world, seen) : NULL;
    if (!theirs || !own->placed || !theirs->placed) return false;
    return gas_vec3_dot(gas_vec3_normalize(own->placement.facing),
                        gas_vec3_direction(own->placement.position, theirs->placement.position)) >=
           cosine;
}

gas_status gas_set_aim(gas_world *world, gas_actor actor, const gas_target *aim) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gas_targets given = {aim, aim != NULL};
    if (!owner || !gasi_use_targets(world, given) || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_AIM, actor, .targets = given);
    gasi_component *component = gasi_edit_component(world, owner);
    if (!component) return gasi_end(world, GAS_OK);
    if (component->aim) gasi_heap_give(&world->heap, component->aim, sizeof(gas_target));
    component->aim = gasi_store_target(world, aim);
    component->aim_is_claimed = gasi_client_is_asking(world);
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_lag(gas_world *world, gas_actor actor, gas_time lag) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_duration(world, lag, "the lag") || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_LAG, actor, .time = lag);
    gasi_component *component = gasi_edit_component(world, owner);
    if (component) component->lag = lag;
    return gasi_end(world, GAS_OK);
}

gas_time gas_lag_of(gas_world *world, gas_actor actor) {
    const gasi_component *component = use_component(world, actor);
    return component ? component->lag : 0;
}

bool gas_aim_of(gas_world *world, gas_actor actor, gas_target *aim) {
    const gasi_component *component = use_component(world, actor);
    const bool aims = component && component->aim;
    if (aim)
        *aim =
            aims ? *(gas_target *)gasi_at(&world->heap, component->aim) : (gas_target){.part = 0};
    return aims;
}
