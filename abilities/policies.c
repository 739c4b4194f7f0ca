#include "abilities/policies.h"

#include <gaskit/replays.h>

/* Nothing of a local-only ability reaches the server, so there is nothing to guard. */
static bool is_guarded(const gas_world *world, const gasi_ability_def *def) {
    return gasi_client_is_asking(world) && def->desc.execution != GAS_LOCAL_ONLY;
}

static bool client_may_start(const gasi_ability_def *def) {
    return def->desc.client_may <= GAS_CLIENT_MAY_START;
}

static bool client_may_end(const gasi_ability_def *def) {
    return def->desc.client_may == GAS_CLIENT_MAY_BOTH ||
           def->desc.client_may == GAS_CLIENT_MAY_END;
}

/* Ownership is the server's and not the world's, so a recording keeps it as an answer. */
static bool has_remote_owner(gas_world *world, const gasi_actor *actor) {
    unsigned char owned =
        world->station && !world->station->is_client && world->station->is_owned(world, actor);
    gas_host_answer(world, &owned, sizeof owned);
    return owned;
}

bool gasi_policy_forbids(gas_world *world, const gasi_attempt *attempt) {
    const gasi_ability_def *def = attempt->def;
    if (def->desc.execution == GAS_LOCAL_ONLY) return has_remote_owner(world, attempt->actor);
    const bool retriggers =
        attempt->spec->runs && def->desc.retrigger && def->desc.instancing == GAS_PER_ACTOR;
    return is_guarded(world, def) &&
           (!client_may_start(def) || (retriggers && !client_may_end(def)));
}

bool gasi_may_buffer(const gas_world *world, const gasi_attempt *attempt) {
    if (attempt->def->desc.execution == GAS_LOCAL_ONLY)
        return !gasi_client_is_asking(world) ||
               (gasi_is_client(world) && world->role != GAS_REPLAYING);
    return !is_guarded(world, attempt->def) || client_may_start(attempt->def);
}

bool gasi_may_end(const gas_world *world, const gasi_run *run) {
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    return !is_guarded(world, def) || client_may_end(def);
}

bool gasi_starts_elsewhere(const gas_world *world, const gasi_ability_def *def) {
    if (!gasi_is_client(world)) return false;
    return def->desc.execution == GAS_LOCAL_ONLY ? world->role == GAS_REPLAYING
                                                 : def->desc.execution != GAS_LOCAL_PREDICTED;
}

bool gasi_claim_start(gas_world *world, gasi_actor *actor, const gasi_ability_def *def) {
    if (gasi_starts_elsewhere(world, def)) return false;
    if (gasi_is_client(world) && def->desc.execution == GAS_LOCAL_ONLY &&
        actor->serial < GASI_LOCAL_SERIALS)
        actor->serial = GASI_LOCAL_SERIALS;
    return true;
}
