/* Actors' random streams, for the game. */
#include "world/journal.h"
#include "world/world.h"

static uint64_t *use_stream(gas_world *world, gas_actor actor) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner) return NULL;
    if (world->rules) {
        gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                  "a rule may only read the world; in an execution or an interceptor, roll with "
                  "gas_rule_random");
        return NULL;
    }
    gasi_touch(world, owner);
    gasi_count_call(world);
    GASI_RECORD_COUNTED(world, GASI_DO_ROLL, .actor = actor);
    return &owner->random;
}

double gas_random(gas_world *world, gas_actor actor) {
    uint64_t *stream = use_stream(world, actor);
    return stream ? gasi_random_unit(stream) : 0;
}

uint32_t gas_random_below(gas_world *world, gas_actor actor, uint32_t limit) {
    if (world && !limit) gasi_fail(world, GAS_ERROR_BAD_NUMBER, "no number is below the limit 0");
    uint64_t *stream = limit ? use_stream(world, actor) : NULL;
    /* 64 bits leave a bias of less than one in 2^32. */
    return stream ? (uint32_t)(gasi_random_next(stream) % limit) : 0;
}
