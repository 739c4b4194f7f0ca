/* What an inspector plugs into its world. It only reads, and the world and its host behave the same
 * with it as without. */
#ifndef GASI_WORLD_WATCHER_H
#define GASI_WORLD_WATCHER_H

#include "world/world.h"

typedef struct gasi_watcher {
    /* A notice of a `watched` kind, in mid-change, whether or not the host wants it. What it points
     * to lasts until this returns. */
    void (*hear)(gas_world *world, const gas_notice *notice);
    /* As a station's. The definitions may have been replaced too. */
    void (*replaced)(gas_world *world, uint64_t calls);
    void (*close)(gas_world *world); /* The world is being destroyed. */
} gasi_watcher;

/* Replaces the mask of the kinds that its watcher hears. */
void gasi_watch_notices(gas_world *world, uint64_t kinds);

#endif
