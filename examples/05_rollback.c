/* An ability's own state lives in the world, so it rolls back. The sync test finds state that does
 * not. */
#include "example.h"

GAS_DECLARE_STATE(tally, (int, casts));

static void count_inside(gas_activation *act) {
    tally *state = act->state;
    state->casts++;
}

static void count_outside(gas_activation *act) {
    tally *state = act->state;
    int *casts = act->user;
    state->casts = ++*casts;
}

static void cast(gas_world *world, void *spec) {
    gas_activate_spec(world, *(gas_ability_spec *)spec, NULL, NULL);
}

int main(void) {
    int casts = 0;
    const gas_state_desc state = GAS_STATE_OF(tally);
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_ability(
        defs,
        &(gas_ability_desc){.name = "Sound", .routine.function = count_inside, .state = state});
    gas_define_ability(defs, &(gas_ability_desc){.name = "Leaky",
                                                 .routine.function = count_outside,
                                                 .state = state,
                                                 .user = &casts});
    gas_world *world = start_world(defs);
    const gas_actor mage = gas_actor_create(world, 1);
    gas_ability_spec sound = gas_grant(world, mage, ability_named(world, "Sound"), NULL);
    gas_ability_spec leaky = gas_grant(world, mage, ability_named(world, "Leaky"), NULL);

    const uint64_t before = gas_world_hash(world);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    cast(world, &sound);
    gas_restore(world, snapshot);
    expect(gas_world_hash(world) == before, "a restore undoes the cast");
    gas_snapshot_destroy(snapshot);

    expect(gas_sync_test(world, cast, &sound) == GAS_OK, "state in the world passes the sync test");
    const gas_status leak = gas_sync_test(world, cast, &leaky);
    expect(leak == GAS_ERROR_MISMATCH, gas_world_error(world)->message);
    return finish(world, defs);
}
