/* Selecting actors by their tags. The world caches a column for each tag that has been asked
 * about, with a bit for each actor. */
#ifndef GASI_WORLD_SELECTION_H
#define GASI_WORLD_SELECTION_H

#include "world/world.h"

/* After the actor gains or loses that tag; or, for 0, is made, replaced or destroyed. */
void gasi_update_columns(gas_world *world, const gasi_actor *actor, uint16_t tag);
/* Keeps the memory. */
void gasi_forget_columns(gas_world *world);
void gasi_free_columns(gas_world *world);

#endif
