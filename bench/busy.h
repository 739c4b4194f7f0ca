/* Actors with as much state as a hero in a fight. */
#ifndef BENCH_BUSY_H
#define BENCH_BUSY_H

#include "bench.h"

typedef struct busy_game {
    gas_defs *defs;
    gas_world *world;
    gas_actor *actors;
    size_t count;
    gas_ability bolt;
    gas_store bag;
    size_t frame;
} busy_game;

/* `tuning` is the size of one buff, so that a patch can change it. */
gas_defs *define_busy_game(double tuning);
/* Each actor has 9 attributes, 8 tags, 5 effects, 3 abilities, a store and a placement, and is
 * waiting in one run. */
busy_game make_busy_game(size_t actors);
void free_busy_game(busy_game *g);
/* A frame in which one actor in a hundred casts at another: a cost, a cooldown, damage and a burn.
 * Gives how many casts were paid for. */
uint64_t play_busy_frame(busy_game *g);
/* Whether the world has the hash that another gets, from nothing, by loading its save. */
bool hashes_as_its_save(const busy_game *g);

#endif
