/* The game's own state, as records. */
#ifndef GASI_WORLD_STORES_H
#define GASI_WORLD_STORES_H

#include "world/link.h"

extern const gasi_layout GASI_STORE;

void gasi_mend_stores(gasi_loading *loading, gasi_actor *actor);
void gasi_link_store(gasi_linker *linker, void *def);

#endif
