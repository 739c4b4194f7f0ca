/* Picking among an actor's records, and giving one a new time left. */
#ifndef GASI_EFFECTS_PICKING_H
#define GASI_EFFECTS_PICKING_H

#include "effects/application.h"

#include <gaskit/picking.h>

/* What an order can go by. */
typedef struct gasi_candidate {
    const void *item;
    uint64_t serial;
    gas_time left;
    uint32_t stacks;
} gasi_candidate;

typedef struct gasi_pick {
    void *item;
    uint64_t rank; /* They are sorted by these three, lowest first. */
    uint64_t serial;
    size_t place;
} gasi_pick;

/* The items are in scratch memory. */
typedef struct gasi_picks {
    gasi_pick *items;
    size_t count;
    gas_pick_order order;
} gasi_picks;

/* With room for `most`. It has no `items` when out of memory. */
gasi_picks gasi_begin_picks(gas_world *world, gas_pick_order order, size_t most);
void gasi_offer_pick(gasi_picks *picks, gasi_candidate candidate);
/* Puts them in order, and keeps the first `limit`. */
void gasi_finish_picks(gasi_picks *picks, size_t limit);

/* Each item is a gasi_effect. */
gasi_picks gasi_pick_effects(gas_world *world, const gasi_actor *actor,
                             const gas_effect_filter *filter, gas_pick_order order, size_t limit);

/* From 0 to GAS_TIME_MAX, or GAS_FOREVER. */
gas_time gasi_retimed(gas_time left, gas_retiming how, gas_time time);

/* These check the game's arguments. */
bool gasi_use_picking(gas_world *world, gas_pick_order order, const void *picked, size_t limit);
bool gasi_use_retiming(gas_world *world, gas_retiming how, gas_time time);

#endif
