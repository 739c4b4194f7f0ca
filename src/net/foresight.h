/* Which client, if any, does the work that is under way too, as a prediction. A server and its
 * client ask this in the same way and get the same answer, so they agree on which dice a roll
 * takes, and on who predicts an actor that the work makes. */
#ifndef GASI_NET_FORESIGHT_H
#define GASI_NET_FORESIGHT_H

#include "net/side.h"
#include "world/random.h"

/* The station's hooks. */
void gasi_begin_timer(gas_world *world, unsigned list, const gasi_record *record);
gasi_foresight gasi_foresee_roll(gas_world *world, const gasi_roll *roll);

/* The one client that does it, or zero. */
gas_peer gasi_foreseer(const gasi_side *side);
/* Whether it is a call that `step` itself has made, which every client's `step` may make too. */
bool gasi_is_steps_own_call(const gasi_side *side);
/* Whether the reaction under way is of a server-only ability, or of its graph. */
bool gasi_is_running_server_only_code(const gas_world *world);

#endif
