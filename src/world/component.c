#include "world/component.h"
#include "world/contexts.h"
#include "world/journal.h"
#include "world/station.h"
#include <gaskit/targeting.h>

static GASI_LAYOUT(INPUT_DOWN, gasi_input_down,
                   GASI_ID(gasi_input_down, input, INPUT, .flags = GASI_VITAL | GASI_DERIVED));

#define PLACEMENT(member) GASI_PLAIN(gasi_component, placement.member, FLOAT)
GASI_LAYOUT(GASI_COMPONENT_ROW, gasi_component, GASI_PLAIN(gasi_component, avatar, UINT),
            GASI_ID(gasi_component, confirm, INPUT), GASI_ID(gasi_component, cancel, INPUT),
            PLACEMENT(position.x), PLACEMENT(position.y), PLACEMENT(position.z),
            PLACEMENT(facing.x), PLACEMENT(facing.y), PLACEMENT(facing.z), PLACEMENT(radius),
            GASI_BOX(gasi_component, aim, &GASI_TARGET), GASI_PLAIN(gasi_component, placed, BOOL),
            GASI_PLAIN(gasi_component, lag, TIME, GASI_WITHIN(0, GAS_TIME_MAX),
                       .audience = GAS_FOR_SERVER),
            GASI_ROWS(gasi_component, down, &INPUT_DOWN, GASI_PRIVATE),
            GASI_PLAIN(gasi_component, aim_is_claimed, BOOL, GASI_PRIVATE));

gasi_component *gasi_edit_component(gas_world *world, gasi_actor *actor) {
    gasi_touch(world, actor);
    if (gasi_count(world, actor, GASI_COMPONENT)) return gasi_rows(world, actor, GASI_COMPONENT);
    gasi_component *component =
        gasi_insert(world, &actor->lists[GASI_COMPONENT], 0, sizeof *component);
    if (component) *component = (gasi_component){.avatar = actor->key};
    return component;
}

const gasi_component *gasi_use_component(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? gasi_component_of(world, owner) : NULL;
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

bool gas_aim_of(gas_world *world, gas_actor actor, gas_target *aim) {
    const gasi_component *component = gasi_use_component(world, actor);
    const bool aims = component && component->aim;
    if (aim)
        *aim =
            aims ? *(gas_target *)gasi_at(&world->heap, component->aim) : (gas_target){.part = 0};
    return aims;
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
    const gasi_component *component = gasi_use_component(world, actor);
    return component ? component->lag : 0;
}
