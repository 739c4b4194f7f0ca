/* A preview makes the real call on a copy of the world, so nothing in play knows of previews.
 *
 * The copy has no server, client, recorder or host to tell. The call is made inside a frame that is
 * never ended, so its reactions are queued and never run. */
#include "effects/apply.h"
#include "world/snapshot.h"

#include <gaskit/interface.h>

static bool copy_state(gas_world *copy, gas_world *world) {
    gas_snapshot *state = NULL;
    const bool is_copied = gasi_snapshot_aside(world, &state) && gas_restore(copy, state) == GAS_OK;
    gas_snapshot_destroy(state);
    return is_copied;
}

/* Passes on the copy's error, if `status` is one, and destroys it. */
static gas_status close_copy(gas_world *world, gas_world *copy, gas_status status) {
    const gas_error error = copy->runaway ? copy->runaway_error : *gas_world_error(copy);
    if (copy->runaway) status = GAS_ERROR_RUNAWAY;
    const bool has_failed = copy->failed;
    copy->depth = 0;
    gas_world_destroy(copy);
    if (has_failed) return gasi_no_memory(world);
    if (status == GAS_OK) return status;
    if (status != GAS_REFUSED) return gasi_fail_with(world, &error);
    world->refusal.write = NULL;
    world->error = error;
    return status;
}

/* NULL, with the error set, on failure. */
static gas_world *open_copy(gas_world *world, const char *call, double roll) {
    if (!gasi_use_idle(world, call) || !gasi_use_world(world)) return NULL;
    const gas_world_desc desc = {.user = world->desc.user,
                                 .allocator = world->memory.allocator,
                                 .max_chain_depth = world->desc.max_chain_depth,
                                 .max_chain_count = world->desc.max_chain_count};
    gas_world *copy = gas_world_create(world->defs, &desc, NULL);
    if (!copy || !copy_state(copy, world)) {
        gas_world_destroy(copy);
        gasi_no_memory(world);
        return NULL;
    }
    copy->physics = world->physics;
    copy->role = GAS_PREDICTING;
    /* The world's own actor keeps the fixed roll, and on a client it is a proxy. */
    gasi_actor_in(copy, 0)->proxy = false;
    const gas_actor anyone = {0};
    if (gas_free_rolls(copy, anyone) == GAS_OK &&
        gas_fix_roll(copy, anyone, &(gas_fixed_roll){.value = roll}) == GAS_OK &&
        gasi_begin(copy, NULL))
        return copy;
    close_copy(world, copy, gasi_status(copy));
    return NULL;
}

gas_status gas_preview_hit(gas_world *world, gas_actor target, const gas_hit_desc *desc,
                           double roll, gas_hit *outcome) {
    if (outcome) *outcome = (gas_hit){.amount = 0};
    gas_world *copy = open_copy(world, "gas_preview_hit", roll);
    if (!copy) return gasi_status(world);
    return close_copy(world, copy, gas_deal_hit(copy, target, desc, outcome));
}

gas_status gas_preview_effect(gas_world *world, gas_actor target, gas_effect effect,
                              const gas_apply_desc *desc, double roll, gas_outcome *outcome) {
    gasi_clear_outcome(outcome);
    gas_world *copy = open_copy(world, "gas_preview_effect", roll);
    if (!copy) return gasi_status(world);
    const gas_status status = gas_apply(copy, target, effect, desc, outcome);
    if (outcome) outcome->active_effect = (gas_active_effect){{0}, 0};
    return close_copy(world, copy, status);
}
