/* The host takes notices after each step, and routes the cues among them to what it shows. */
#include "example.h"

static bool show_flames(const gas_notice *cue, void *flames) {
    *(int *)flames += (cue->kind == GAS_NOTICE_CUE_ADDED) - (cue->kind == GAS_NOTICE_CUE_REMOVED);
    return false;
}

static void step(gas_world *world, const gas_cue_router *router) {
    gas_advance(world, GAS_SECOND);
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        gas_route_cue(router, gas_notice_at(notices, i));
}

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_tags(defs, "Cue.Fire.Burning");
    gas_define_effect(
        defs,
        &(gas_effect_desc){.name = "Burn", .duration = GAS_VALUE(2), .cues = "Cue.Fire.Burning"});
    gas_world *world = start_world(defs);
    int flames = 0;
    gas_cue_router *router = gas_cue_router_create(defs, NULL);
    gas_cue_router_set(router, "Cue.Fire", show_flames, &flames, NULL);

    gas_apply(world, gas_actor_create(world, 1), effect_named(world, "Burn"), NULL, NULL);
    step(world, router);
    expect(flames == 1, "the handler of the nearest ancestor lights the flames");
    step(world, router);
    expect(flames == 0, "and puts them out");
    gas_cue_router_destroy(router);
    return finish(world, defs);
}
