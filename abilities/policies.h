/* Where an ability runs in a network game, and what a client may ask of it. */
#ifndef GASI_ABILITIES_POLICIES_H
#define GASI_ABILITIES_POLICIES_H

#include "abilities/runs.h"
#include "world/station.h"

/* Whether any spec of the actor's could take a client's command. `act` is GAS_CLIENT_MAY_START or
 * GAS_CLIENT_MAY_END, and `actor` may be NULL. */
bool gasi_client_may_ask(const gas_world *world, const gasi_actor *actor,
                         const gasi_ability_def *def, gas_security act);

/* The rest are about the call under way, which may be a client's. */
bool gasi_policy_forbids(gas_world *world, const gasi_attempt *attempt);
/* Whether a press that was not used may be tried again, when no client will be asking. */
bool gasi_may_buffer(const gas_world *world, const gasi_attempt *attempt);
bool gasi_may_end(const gas_world *world, const gasi_run *run);
/* A client lets go of its own presses, and of the host's only where it may end the run. */
bool gasi_may_release(const gas_world *world, const gasi_ability_spec *spec);
/* Whether it may confirm targets that the run is waiting for from the game. */
bool gasi_may_steer(const gas_world *world, const gasi_run *run);
/* Says whether the run starts here, and readies the actor for it. */
bool gasi_claim_start(gas_world *world, gasi_actor *actor, const gasi_ability_def *def);

/* Whether its code must not run here. */
static inline bool gasi_is_inert(const gas_world *world, const gasi_ability_def *def) {
    return GASI_UNLIKELY(def->desc.execution == GAS_SERVER_ONLY) && gasi_is_client(world);
}

#endif
