#include "abilities/policies.h"

#include <gaskit/replays.h>

/* Nothing of a local-only ability reaches the server, so there is nothing to guard. */
static bool is_guarded(const gas_world *world, const gasi_ability_def *def) {
    return gasi_client_is_asking(world) && def->desc.execution != GAS_LOCAL_ONLY;
}

/* An input is a sign that the player is meant to use it, whatever else may set it off. */
static gas_security security_of(const gasi_ability_def *def, const gasi_ability_spec *spec) {
    const gas_trigger_kind trigger = def->desc.trigger.kind;
    if (def->desc.client_may != GAS_CLIENT_MAY_DEFAULT) return def->desc.client_may;
    if (trigger == GAS_NO_TRIGGER) return GAS_CLIENT_MAY_BOTH;
    if (!(spec ? spec->input : def->input)) return GAS_CLIENT_MAY_NEITHER;
    const bool is_passive = trigger == GAS_TRIGGER_GRANTED || trigger == GAS_TRIGGER_TAG_PRESENT;
    return is_passive ? GAS_CLIENT_MAY_START : GAS_CLIENT_MAY_BOTH;
}

/* `act` is GAS_CLIENT_MAY_START or GAS_CLIENT_MAY_END. */
static bool allows(const gasi_ability_def *def, const gasi_ability_spec *spec, gas_security act) {
    const gas_security security = security_of(def, spec);
    return security == act || security == GAS_CLIENT_MAY_BOTH;
}

bool gasi_client_may_ask(const gas_world *world, const gasi_actor *actor,
                         const gasi_ability_def *def, gas_security act) {
    if (def->desc.execution == GAS_LOCAL_ONLY) return false;
    if (allows(def, NULL, act)) return true;
    if (!actor) return false;
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->record.def == def->def.id && allows(def, spec, act)) return true;
    return false;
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
           (!allows(def, attempt->spec, GAS_CLIENT_MAY_START) ||
            (retriggers && !allows(def, attempt->spec, GAS_CLIENT_MAY_END)));
}

bool gasi_may_buffer(const gas_world *world, const gasi_attempt *attempt) {
    if (attempt->def->desc.execution == GAS_LOCAL_ONLY)
        return !gasi_client_is_asking(world) ||
               (gasi_is_client(world) && world->role != GAS_REPLAYING);
    return !is_guarded(world, attempt->def) ||
           allows(attempt->def, attempt->spec, GAS_CLIENT_MAY_START);
}

bool gasi_may_end(const gas_world *world, const gasi_run *run) {
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    return !is_guarded(world, def) || allows(def, gasi_spec_of_run(world, run), GAS_CLIENT_MAY_END);
}

bool gasi_may_release(const gas_world *world, const gasi_ability_spec *spec) {
    const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
    if (!spec->held || !spec->pressed_by_host) return true;
    return !is_guarded(world, def) || allows(def, spec, GAS_CLIENT_MAY_END);
}

bool gasi_may_steer(const gas_world *world, const gasi_run *run) {
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    return !is_guarded(world, def) ||
           security_of(def, gasi_spec_of_run(world, run)) != GAS_CLIENT_MAY_NEITHER;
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
