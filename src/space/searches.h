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
/* The same among hits that are in order already. It overwrites them, and reads no shape. */
gas_hits gasi_choose_actors(gas_hits hits, const gas_search *search, gasi_actor_test *accepts,
                            void *user);

/* Tests a named condition, whose source is `seeker`. On a client, what it cannot know passes. */
bool gasi_passes_filter(const gas_world *world, const gasi_actor *seeker, const gasi_actor *actor,
                        const gas_query *filter);
/* For a search that the game gives, which it checks. On an error there are none. */
gas_hits gasi_search_for_game(gas_world *world, const gas_search *search);

#endif
