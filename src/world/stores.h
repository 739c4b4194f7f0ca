/* The game's own state, as records. */
#ifndef GASI_WORLD_STORES_H
#define GASI_WORLD_STORES_H

#include "world/link.h"

void gasi_link_store(gasi_linker *linker, void *def);

#endif
