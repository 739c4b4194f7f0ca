/* Counting again the tags that an actor's records grant. */
#ifndef GASI_WORLD_TALLY_H
#define GASI_WORLD_TALLY_H

#include "world/records.h"

struct gasi_tally {
    uint32_t *counts; /* By id. All zero between actors. */
    uint16_t *ids;    /* Of those above zero. */
    size_t count;
};

/* False when out of memory. */
bool gasi_start_tally(const gas_world *world, gasi_arena *arena, gasi_tally *tally);
void gasi_add_to_tally(gasi_tally *tally, gasi_tags tags);
/* Corrects the actor's counts, with notices. The caller settles it afterwards. */
void gasi_recount_tags(gas_world *world, gasi_actor *actor, gasi_tally *tally);
bool gasi_tags_add_up(const gas_world *world, const gasi_actor *actor, gasi_tally *tally);

#endif
