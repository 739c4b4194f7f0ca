/* The game's own listeners. */
#ifndef GASI_WORLD_LISTENERS_H
#define GASI_WORLD_LISTENERS_H

#include "world/link.h"
#include "world/world.h"

extern const gasi_layout GASI_LISTENER_ROW;

void gasi_link_listeners(gasi_linker *linker);
void gasi_tell_global_listeners(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                                const gasi_def *subject);
void gasi_tell_listeners(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                         const gasi_def *subject, bool as_source);
/* Sets the bits of `listening` that the actor's listeners need. */
void gasi_index_listeners(gas_world *world, gasi_actor *actor);
/* After a load: detaches those that would hear twice. */
void gasi_mend_listeners(const gas_world *world, gasi_actor *actor);

#endif
