/* The tags that an actor holds, and how many times. */
#ifndef GASI_WORLD_TAG_COUNTS_H
#define GASI_WORLD_TAG_COUNTS_H

#include "world/records.h"

/* Sorted by tag. One of its counts is above 0. */
typedef struct gasi_tag_row {
    uint16_t tag;
    uint32_t loose;
    uint32_t granted;
} gasi_tag_row;

extern const gasi_layout GASI_TAG_ROW;

/* Its descendants included. */
uint64_t gasi_tag_count(const gas_world *world, const gasi_actor *actor, gas_tag tag) GASI_PURE;

GASI_ALWAYS_INLINE bool gasi_has(const gas_world *world, const gasi_actor *actor, gas_tag tag) {
    const size_t count = gasi_count(world, actor, GASI_TAGS);
    if (count <= GAS_TAG_LANES) return gas_private_match_ids(actor->held, tag);
    if (GASI_UNLIKELY(count > GASI_HELD_LANES)) return gasi_tag_count(world, actor, tag);
    return (unsigned)gas_private_match_ids(actor->held, tag) |
           (unsigned)gas_private_match_ids(actor->held + GAS_TAG_LANES, tag);
}

static inline bool gasi_has_any(const gas_world *world, const gasi_actor *actor, gasi_tags tags) {
    for (size_t i = 0; i < tags.count; i++)
        if (gasi_has(world, actor, tags.items[i])) return true;
    return false;
}

/* As if it held each of `own` once less. */
bool gasi_has_without(const gas_world *world, const gasi_actor *actor, gas_tag tag, gasi_tags own);
bool gasi_matches_without(const gas_world *world, const gasi_actor *actor, const gas_query *query,
                          gasi_tags own);
bool gasi_matches(const gas_world *world, const gasi_actor *actor, const gas_query *query);

/* An absent condition is not tested. Most others are one tag. */
GASI_ALWAYS_INLINE bool gasi_passes(const gas_world *world, const gasi_actor *actor,
                                    const gas_query *condition) {
    if (!condition) return true;
    const gasi_query_node *root = condition->nodes;
    if (root->op != GASI_TAG) return gasi_matches(world, actor, condition);
    return gasi_has(world, actor, (gas_tag){root->id, root->span, 0}) != root->negated;
}

/* The caller touches the actor, and settles it afterwards. */
void gasi_grant_tag(gas_world *world, gasi_actor *actor, gas_tag tag);
void gasi_revoke_tag(gas_world *world, gasi_actor *actor, gas_tag tag);
void gasi_grant_each_tag(gas_world *world, gasi_actor *actor, gasi_tags tags, int by);

GASI_ALWAYS_INLINE void gasi_grant_tags(gas_world *world, gasi_actor *actor, gasi_tags tags,
                                        int by) {
    if (tags.count == 1)
        (by > 0 ? gasi_grant_tag : gasi_revoke_tag)(world, actor, *tags.items);
    else if (tags.count)
        gasi_grant_each_tag(world, actor, tags, by);
}

void gasi_settle_slowly(gas_world *world, gasi_actor *actor);

/* Lets everything that depends on the actor's tags catch up with them. */
static inline void gasi_settle(gas_world *world, gasi_actor *actor) {
    if (GASI_UNLIKELY(actor->unsettled)) gasi_settle_slowly(world, actor);
}

/* Rebuilds `held` from the rows. */
void gasi_index_tags(const gas_world *world, gasi_actor *actor);
/* After a load: sorts the rows, and joins those of tags that are now one. */
void gasi_mend_tags(const gas_world *world, gasi_actor *actor);
const char *gasi_validate_tags(gas_world *world, gasi_actor *actor);

/* ---- Counting again the tags that an actor's records grant ---- */

struct gasi_recount {
    uint32_t *counts; /* By id. All zero between actors. */
    uint16_t *ids;    /* Of those above zero. */
    size_t count;
};

/* False when out of memory. */
bool gasi_start_recount(const gas_world *world, gasi_arena *arena, gasi_recount *recount);
void gasi_add_to_recount(gasi_recount *recount, gasi_tags tags);
/* Corrects the actor's counts, with notices. The caller settles it afterwards. */
void gasi_recount_tags(gas_world *world, gasi_actor *actor, gasi_recount *recount);
bool gasi_tags_add_up(const gas_world *world, const gasi_actor *actor, gasi_recount *recount);

#endif
