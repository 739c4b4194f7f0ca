/* The ability system component, which every actor has: its abilities (abilities.h), its input
 * (input.h), and its avatar. */
#ifndef GASKIT_COMPONENT_H
#define GASKIT_COMPONENT_H

#include "abilities.h"
#include "input.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The avatar: the host's key for the body that the actor has now. The actor's own key is the
 * owner's, and is the avatar until one is set. ---- */

/* A change cancels the runs that asked for the avatar. 0 is none. */
GAS_API gas_status gas_set_avatar(gas_world *world, gas_actor actor, uint64_t avatar);
/* The avatar's key or, until one is set, the actor's own. */
GAS_API uint64_t gas_avatar_of(gas_world *world, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
