/* Reactions: user code that runs first in, first out, and never nested. */
#ifndef GASI_WORLD_QUEUE_H
#define GASI_WORLD_QUEUE_H

#include "world/calls.h"

typedef struct gasi_reaction gasi_reaction;
typedef void gasi_reaction_fn(gas_world *world, const gasi_reaction *reaction);

enum { GASI_REACTION_ACTORS = 3 };

typedef struct gasi_reaction_kind {
    gasi_reaction_fn *run;
    gasi_reaction_fn *drop; /* Runs instead, once the chain is cut. May be NULL, or `run`. */
    /* Whom it is about, for telling a loop from wide work. If it is NULL, that is its `actor`. */
    void (*list_actors)(const gas_world *world, const gasi_reaction *reaction,
                        gas_actor actors[GASI_REACTION_ACTORS]);
} gasi_reaction_kind;

/* What it points to may have ended by its turn, but is not reused until the queue has drained. */
struct gasi_reaction {
    const gasi_reaction_kind *kind;
    const gasi_def *def; /* Names it in a report. */
    gasi_actor *actor;
    void *subject;
    const void *detail;
    uint32_t parent;
    uint32_t depth;
    const struct gasi_hit *hit; /* That it was queued during, or NULL; see effects/hits.h. */
};

bool gasi_grow_queue(gas_world *world);

/* With the `parent` and `depth` that it has. */
GASI_ALWAYS_INLINE void gasi_queue_as_it_is(gas_world *world, gasi_reaction reaction) {
    if (GASI_UNLIKELY(world->queue.count == world->queue.capacity) && !gasi_grow_queue(world)) {
        gasi_no_memory(world);
        return;
    }
    ((gasi_reaction *)world->queue.items)[world->queue.count++] = reaction;
}

/* As caused by the running reaction. */
static inline void gasi_queue(gas_world *world, const gasi_reaction_kind *kind, const gasi_def *def,
                              gasi_actor *actor, void *subject, const void *detail) {
    const gasi_reaction *queue = world->queue.items;
    const size_t parent = world->chain.current;
    const uint32_t depth = parent ? queue[parent - 1].depth + 1 : 1;
    gasi_queue_as_it_is(
        world, (gasi_reaction){kind, def, actor, subject, detail, (uint32_t)parent, depth, NULL});
}

static inline bool gasi_has_reactions(const gas_world *world) {
    return world->chain.current < world->queue.count;
}

/* Whether so many reactions could follow the running one in a row, with none of them judged. */
static inline bool gasi_has_room_in_chain(const gas_world *world, uint32_t count) {
    const gasi_reaction *queue = world->queue.items;
    const uint32_t depth = world->chain.current ? queue[world->chain.current - 1].depth : 0;
    return depth + count <= world->desc.max_chain_depth &&
           world->queue.count + count <= world->desc.max_chain_count;
}

/* For a reaction whose work the caller does in line, when no other is waiting and the chain has
 * room. It becomes the running one, so a loop is told from wide work as if it had been queued. */
static inline void gasi_skip_queue(gas_world *world, const gasi_reaction_kind *kind,
                                   const gasi_def *def, gasi_actor *actor, const void *detail) {
    gasi_queue(world, kind, def, actor, NULL, detail);
    world->chain.current = world->queue.count;
}

/* For starting a run or a task: a clean-up past the limits may not, or the chain would go on. */
static inline bool gasi_may_start(gas_world *world) {
    if (!GASI_UNLIKELY(world->chain.over)) return true;
    gasi_fail(world, GAS_ERROR_RUNAWAY, "nothing can start from a chain that has been cut");
    return false;
}

#endif
