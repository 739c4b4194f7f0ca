/* The tags that an actor holds, and finding actors by them. Tags are counted, and a parent's count
 * includes its descendants'. */
#ifndef GASKIT_ACTOR_TAGS_H
#define GASKIT_ACTOR_TAGS_H

#include "defs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Adds one count of a loose tag. Loose tags share the count with granted ones. */
GAS_API gas_status gas_add_tag(gas_world *world, gas_actor actor, gas_tag tag);
/* Removes one count of a loose tag. Removing one that is not loose does nothing. */
GAS_API gas_status gas_remove_tag(gas_world *world, gas_actor actor, gas_tag tag);

/* Whether it holds the tag, or a descendant. */
GAS_API bool gas_has_tag(gas_world *world, gas_actor actor, gas_tag tag);
/* Whether it holds that very tag. */
GAS_API bool gas_has_tag_exact(gas_world *world, gas_actor actor, gas_tag tag);
/* How many times it holds the tag and its descendants, loose or granted. */
GAS_API uint64_t gas_tag_count(gas_world *world, gas_actor actor, gas_tag tag);
/* Of exactly that tag. */
GAS_API uint64_t gas_loose_tag_count(gas_world *world, gas_actor actor, gas_tag tag);
/* Whether its tags meet the query. */
GAS_API bool gas_matches(gas_world *world, gas_actor actor, const gas_query *query);
/* Replaces the container's tags with those that the actor holds. */
GAS_API gas_status gas_actor_tags(gas_world *world, gas_actor actor, gas_tag_container *tags);

/* ---- All the actors that match a query. Each call gives how many there are, and writes as many
 * as fit. The first use of a tag reads every actor; the world then keeps its answer up to date, for
 * the 64 tags last used, until a restore. ---- */

/* In order of index. */
GAS_API size_t gas_select(gas_world *world, const gas_query *query, gas_actor *actors,
                          size_t capacity);
/* Bit i % 64 of word i / 64 is the actor of index i. This one counts words. */
GAS_API size_t gas_select_bits(gas_world *world, const gas_query *query, uint64_t *words,
                               size_t capacity);
/* Indexes are small, start at 1, and are reused. An unused one gives no actor. */
GAS_API gas_actor gas_actor_at(const gas_world *world, size_t index);
/* The index that gas_actor_at and gas_select_bits go by. It suits an array of the host's. */
GAS_INLINE size_t gas_actor_index(gas_actor actor) {
    return (uint32_t)actor.id;
}

#ifdef __cplusplus
}
#endif
#endif
