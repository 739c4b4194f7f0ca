/* The frame of a call that changes a world: check the arguments, gasi_begin, make the change,
 * gasi_end. Calls nest, and only the outermost reserves memory and runs the reactions of queue.h.
 */
#ifndef GASI_WORLD_CALLS_H
#define GASI_WORLD_CALLS_H

#include "world/handles.h"

enum { GASI_SPARE_UNITS = 256, GASI_SPARE_NOTICES = 64 };

/* Checks that a change is allowed and, for an outermost call, gets the memory that an ordinary one
 * needs, so that running out leaves the world as it was. `bytes` is what it needs beyond that. */
bool gasi_prepare(gas_world *world, size_t bytes);

static inline void gasi_open_chain(gas_world *world, uint64_t key) {
    gasi_chain *chain = &world->chain;
    chain->key = key;
    chain->number++;
    chain->records = chain->actors = 0;
    chain->noticed = 0;
    chain->cut = false;
}

GASI_COLD void gasi_decline_proxy(gas_world *world);

/* `origin` is the actor on whose behalf it is; NULL is the world. */
GASI_ALWAYS_INLINE bool gasi_begin(gas_world *world, gasi_actor *origin) {
    if (origin && GASI_UNLIKELY(origin->proxy)) {
        gasi_decline_proxy(world);
        return false;
    }
    const gasi_array *notices = &world->outbox.notices;
    const bool ready =
        !(world->failed || world->overfull) && !world->rules &&
        (world->depth || (world->heap.state.end - world->heap.state.top >= GASI_SPARE_UNITS &&
                          notices->capacity - notices->count >= GASI_SPARE_NOTICES));
    if (GASI_UNLIKELY(!ready) && !gasi_prepare(world, 0)) return false;
    if (world->depth++) return true;
    world->calls++;
    if (!origin) origin = gasi_actor_in(world, 0);
    gasi_open_chain(world, gasi_hash_add(origin->identity, origin->chains));
    world->chain.origin = origin;
    return true;
}

/* For the few calls that a proxy takes. */
GASI_ALWAYS_INLINE bool gasi_begin_even_on_proxy(gas_world *world, gasi_actor *origin) {
    return gasi_begin(world, origin->proxy ? NULL : origin);
}

/* Finishes what modules have put off and, in an outermost call, runs the reactions. A refusal that
 * changed something all the same calls gasi_count_chain first. */
gas_status gasi_end_slowly(gas_world *world, gas_status status);

/* The same work for one timer, within a call. */
void gasi_flush_slowly(gas_world *world);

GASI_ALWAYS_INLINE void gasi_flush(gas_world *world) {
    if (world->unfinished || world->holding || world->has_dead || world->queue.count ||
        world->journal)
        gasi_flush_slowly(world);
    else
        gasi_arena_reset(&world->scratch);
}

static inline void gasi_mark_slot(const gas_world *world, uint32_t slot) {
    world->changes.marks[slot] |= GASI_MARKED;
}

/* Only an index or a cache of the actor's has changed; see changes.h. */
static inline void gasi_mark_actor(const gas_world *world, const gasi_actor *actor) {
    gasi_mark_slot(world, gasi_slot_of(actor->handle));
}

/* Its state has changed. */
static inline void gasi_touch(const gas_world *world, gasi_actor *actor) {
    actor->stamp = world->epoch;
    gasi_mark_actor(world, actor);
}

/* For a change that needs no gasi_begin. */
static inline void gasi_count_call(gas_world *world) {
    world->calls += !world->depth;
}

static inline void gasi_count_chain(gas_world *world) {
    gasi_actor *origin = world->chain.origin;
    if (!origin) return;
    origin->chains++;
    gasi_touch(world, origin);
    world->chain.origin = NULL;
}

GASI_ALWAYS_INLINE gas_status gasi_end(gas_world *world, gas_status status) {
    if (world->unfinished || world->failed) return gasi_end_slowly(world, status);
    if (world->depth == 1) {
        if (world->queue.count || world->has_dead || world->runaway)
            return gasi_end_slowly(world, status);
        if (status == GAS_OK) gasi_count_chain(world);
        gasi_arena_reset(&world->scratch);
    }
    world->depth--;
    return status;
}

/* The frame of a call from a reaction, which has checked that it may change the world. */
static inline void gasi_begin_inside(gas_world *world) {
    world->depth++;
}

GASI_ALWAYS_INLINE gas_status gasi_end_inside(gas_world *world) {
    if (GASI_UNLIKELY(world->unfinished || world->failed)) return gasi_end_slowly(world, GAS_OK);
    world->depth--;
    return GAS_OK;
}

/* For a call that only reads, but may have run rules. */
static inline void gasi_done_reading(gas_world *world) {
    if (!world->depth && !world->rules) gasi_arena_reset(&world->scratch);
}

/* NULL when out of memory, which these have then reported. */
void *gasi_scratch(gas_world *world, size_t bytes);
void *gasi_scratch_copy(gas_world *world, const void *bytes, size_t size);
/* For what need last only until the running callback returns. A long list that each of many
 * reactions reads would fill the scratch memory. */
void *gasi_brief_scratch(gas_world *world, size_t bytes);

#endif
