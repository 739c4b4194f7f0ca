/* Choosing among the actors in a shape: the one search that serves C and the `find` action. */
#ifndef GASI_SPACE_SEARCHES_H
#define GASI_SPACE_SEARCHES_H

#include "space/sweeps.h"

#include <gaskit/searches.h>

/* A further test, which is made in the search's order and only until it has enough. */
typedef bool gasi_actor_test(gasi_actor *actor, void *user);

/* The search is sound. `accepts` may be NULL. Every hit has an actor. */
gas_hits gasi_search_actors(gas_world *world, const gas_search *search, gasi_actor_test *accepts,
                            void *user);

#endif
