/* The frame of a call, and the draining of its reactions. */
#include "world/calls.h"

#include "world/actors.h"
#include "world/journal.h"
#include "world/loops.h"
#include "world/notices.h"
#include "world/queue.h"
#include "world/station.h"

bool gasi_prepare(gas_world *world, size_t bytes) {
    if (!gasi_use_world(world)) return false;
    if (world->rules) {
        gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                  "a rule may only read the world; emit a modifier or an event, and act on that in "
                  "an ability or a listener");
        return false;
    }
    if (world->depth) return true;
    if (world->overfull) gasi_age_notices(world);
    if (gasi_heap_reserve(&world->heap, bytes + (size_t)GASI_SPARE_UNITS * GASI_UNIT) &&
        gasi_reserve_notices(world, GASI_SPARE_NOTICES))
        return true;
    gasi_no_memory(world);
    return false;
}

bool gasi_grow_queue(gas_world *world) {
    gasi_array *queue = &world->queue;
    const size_t capacity = queue->capacity ? 2 * queue->capacity : 64;
    gasi_reaction *larger = gasi_arena_zeroed(&world->queues, capacity, sizeof *larger);
    if (!larger) return false;
    if (queue->count) memcpy(larger, queue->items, queue->count * sizeof *larger);
    queue->items = larger;
    queue->capacity = capacity;
    return true;
}

GASI_COLD static void report_cut(gas_world *world, size_t place, bool too_deep) {
    enum { SHOWN = 6 };
    const gasi_reaction *queue = world->queue.items;
    const gasi_def *links[SHOWN];
    size_t count = 0;
    for (; place && count < SHOWN; place = queue[place - 1].parent)
        links[count++] = queue[place - 1].def;
    char names[400];
    gasi_writer writer = gasi_writer_on(names, sizeof names);
    gasi_write(&writer, "%s", place ? "... -> " : "");
    while (count--)
        gasi_write(&writer, "%s '%.*s'%s", gas_kind_name(links[count]->kind),
                   GASI_SHOW(gasi_slice_of(links[count]->name)), count ? " -> " : "");
    gasi_runaway(world, "a chain of reactions passed %s (%u) and was cut: %s",
                 too_deep ? "max_chain_depth" : "max_chain_count",
                 (unsigned)(too_deep ? world->desc.max_chain_depth : world->desc.max_chain_count),
                 names);
}

GASI_NOINLINE static void finish(gas_world *world) {
    while (world->unfinished && !world->failed) {
        world->unfinished = false;
        for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
            if (world->defs->modules[i]->finish) world->defs->modules[i]->finish(world);
    }
}

GASI_COLD static void drop(gas_world *world, const gasi_reaction *reaction, gasi_verdict verdict) {
    gasi_chain *chain = &world->chain;
    chain->over = true;
    if (reaction->kind->drop != reaction->kind->run && !chain->cut) {
        chain->cut = true;
        report_cut(world, chain->current, verdict == GASI_TOO_DEEP);
    }
    if (reaction->kind->drop) reaction->kind->drop(world, reaction);
    finish(world);
    chain->over = false;
}

GASI_NOINLINE static void run_if_allowed(gas_world *world, const gasi_reaction *reaction,
                                         gasi_loop_watch **watch) {
    const gasi_verdict verdict = gasi_judge_reaction(world, watch);
    if (world->failed) return;
    if (verdict == GASI_MAY_RUN)
        reaction->kind->run(world, reaction);
    else
        drop(world, reaction, verdict);
}

/* Says whether there is more to run. */
GASI_NOINLINE static bool ask_for_more(gas_world *world) {
    bool holding = false;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->defs->modules[i]->idle && world->defs->modules[i]->idle(world)) holding = true;
    world->holding = holding;
    return gasi_has_reactions(world);
}

GASI_ALWAYS_INLINE void drain(gas_world *world) {
    gasi_chain *chain = &world->chain;
    gasi_loop_watch *watch = NULL;
    while (!GASI_UNLIKELY(world->failed) &&
           (gasi_has_reactions(world) || (GASI_UNLIKELY(world->holding) && ask_for_more(world)))) {
        const gasi_reaction *reaction = (gasi_reaction *)world->queue.items + chain->current++;
        if (GASI_UNLIKELY(reaction->depth > world->desc.max_chain_depth ||
                          world->queue.count > world->desc.max_chain_count))
            run_if_allowed(world, reaction, &watch);
        else
            reaction->kind->run(world, reaction);
        if (GASI_UNLIKELY(world->unfinished)) finish(world);
        if (GASI_UNLIKELY(world->brief.current)) gasi_arena_reset(&world->brief);
    }
    chain->current = 0;
    world->queue.count = 0;
    if (GASI_UNLIKELY(world->journal) && world->journal->reacted) world->journal->reacted(world);
}

GASI_NOINLINE static void bury_actors(gas_world *world) {
    while (world->dead_actors) {
        gasi_actor *actor = gasi_at(&world->heap, world->dead_actors);
        world->dead_actors = actor->next;
        gasi_free_actor(world, actor);
    }
}

/* Frees the records and actors that have ended. */
GASI_ALWAYS_INLINE void bury(gas_world *world) {
    while (world->dead_records) {
        const gasi_ref ref = world->dead_records;
        gasi_record *record = gasi_at(&world->heap, ref);
        world->dead_records = record->next_dead;
        gasi_free_record(world, record->owning, record, ref);
    }
    if (GASI_UNLIKELY(world->dead_actors)) bury_actors(world);
    world->has_dead = false;
}

GASI_ALWAYS_INLINE void flush(gas_world *world) {
    if (GASI_UNLIKELY(world->unfinished)) finish(world);
    if (world->queue.count || GASI_UNLIKELY(world->holding)) drain(world);
    if (GASI_UNLIKELY(world->holding)) return;
    if (world->has_dead && !GASI_UNLIKELY(world->failed)) bury(world);
    gasi_arena_reset(&world->scratch);
}

void gasi_flush_slowly(gas_world *world) {
    flush(world);
    /* A timer may have run the game's code itself, with nothing queued. */
    if (GASI_UNLIKELY(world->journal) && world->journal->reacted) world->journal->reacted(world);
}

GASI_NOINLINE static gas_status status_after_trouble(gas_world *world, gas_status status) {
    if (world->failed) return gasi_no_memory(world);
    if (world->depth) return status;
    world->runaway = false;
    world->refusal.write = NULL;
    world->error = world->runaway_error;
    return GAS_ERROR_RUNAWAY;
}

gas_status gasi_end_slowly(gas_world *world, gas_status status) {
    if (GASI_UNLIKELY(world->depth > 1)) {
        if (world->unfinished) finish(world);
    } else {
        if (status == GAS_OK || world->queue.count) gasi_count_chain(world);
        flush(world);
    }
    world->depth--;
    if (GASI_UNLIKELY(world->failed || world->runaway)) return status_after_trouble(world, status);
    return status;
}

void gas_world_abandon_call(gas_world *world) {
    gasi_station *station = world ? world->station : NULL;
    if (!world ||
        !(world->depth || world->rules || world->reporting || (station && station->stepping)))
        return;
    world->failed = world->abandoned = true;
    world->slot_count = 0;

    /* Running out of memory unwinds the stack, and each function on it puts back its own part. */
    world->depth = world->rules = 0;
    world->holding = world->digesting = world->advancing = world->reporting = false;
    world->solo_actor = NULL;
    world->asked_as = 0;
    world->queue.count = world->chain.current = 0;
    world->chain.origin = NULL;
    world->chain.over = false;
    if (station) station->stepping = station->relaying = false;
    if (world->journal && world->journal->reacted) world->journal->reacted(world);
    gasi_arena_reset(&world->scratch);
    gasi_arena_reset(&world->brief);
}

void *gasi_scratch(gas_world *world, size_t bytes) {
    void *block = gasi_arena_take(&world->scratch, bytes);
    if (!block) gasi_no_memory(world);
    return block;
}

void *gasi_scratch_copy(gas_world *world, const void *bytes, size_t size) {
    void *block = gasi_arena_copy(&world->scratch, bytes, size);
    if (!block) gasi_no_memory(world);
    return block;
}

void *gasi_brief_scratch(gas_world *world, size_t bytes) {
    enum { SMALL = 256 };
    if (bytes <= SMALL || !world->chain.current) return gasi_scratch(world, bytes);
    /* In powers of two, so that a list that grows finds its last block large enough. */
    size_t rounded = SMALL;
    while (rounded < bytes && rounded <= SIZE_MAX / 2)
        rounded *= 2;
    void *block = rounded >= bytes ? gasi_arena_take(&world->brief, rounded) : NULL;
    if (!block) gasi_no_memory(world);
    return block;
}
