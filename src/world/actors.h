/* Making actors. */
#ifndef GASI_WORLD_ACTORS_H
#define GASI_WORLD_ACTORS_H

#include "world/records.h"

extern const gasi_layout GASI_ACTOR;
extern const gasi_layout GASI_CLOCK_ROW;

/* gasi_prepare, for a call that will add an actor and `bytes` more. */
bool gasi_prepare_actor(gas_world *world, size_t bytes);
/* Tells nobody. The first one made is the world's own. NULL when out of memory. */
gasi_actor *gasi_make_actor(gas_world *world, uint64_t key);

#endif
