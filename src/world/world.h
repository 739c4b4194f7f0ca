/* A world's memory, and the frame of every call into it. */
#ifndef GASI_WORLD_WORLD_H
#define GASI_WORLD_WORLD_H

#include "core/random.h"
#include "core/vec.h"
#include "world/defs.h"
#include "world/notice_kinds.h"

/* It reads `at` + floor((its timeline's time - `since`) * `rate`), never a sum of steps. While it
 * is held, `since` is still to come. */
typedef struct gasi_clock {
    gas_time at;
    gas_time since;
    double rate;
} gasi_clock;

enum { GASI_HELD_LANES = 2 * GAS_TAG_LANES };
/* The first lists are inside the actor. Most actors have nothing in the others. */
enum { GASI_NEAR_LISTS = 15 };

struct gasi_actor {
    uint16_t held[GASI_HELD_LANES]; /* An index: its tags' ids, while they fit. */
    gas_actor handle;
    /* An index: the notices that something of its may be waiting for, and GASI_LISTEN bits. A bit
     * that is set for nothing costs only time. */
    uint64_t listening;
    uint64_t key;
    uint64_t identity; /* Stands for it in the keys of notices. */
    uint64_t serial;   /* The last that it gave a record. */
    uint64_t chains;   /* How many calls began with it. */
    uint64_t random;
    gasi_clock clock;
    gasi_ref self;
    gasi_ref next; /* With the same hash of its key; or, once dead, in the graveyard. */
    uint32_t stamp;
    bool unsettled;
    bool dying;
    bool proxy; /* It only shows what a server has said: it has no timers, and takes no calls. */
    bool settling : 1;
    bool marked : 1; /* For set operations; false between them. */
    gasi_ref far;    /* The rest of its lists, once it needs one. */
    gasi_vec lists[GASI_NEAR_LISTS];
};

/* Bits of `listening` above the notices. There is room for seven. */
#define GASI_LISTEN(bit) ((uint64_t)1 << (63 - (bit)))
#define GASI_LISTEN_SETTLE GASI_LISTEN(0)
#define GASI_LISTEN_SOURCE GASI_LISTEN(1)
#define GASI_LISTEN_EVERY_TAG GASI_LISTEN(2) /* It must settle after a change of any tag. */

/* An odd generation is alive. A free slot's `actor` is the next free slot. */
typedef struct gasi_slot {
    uint32_t generation;
    gasi_ref actor;
} gasi_slot;

/* What a snapshot copies, beside the heap. */
typedef struct gasi_root {
    uint64_t seed;
    uint64_t order; /* Counts up, to tell the older of two things on different actors. */
    uint64_t destroyed;
    uint64_t heard_elsewhere; /* An index: notices that may be heard by other than their actor. */
    gasi_vec slots;           /* Slot 0 has a hidden actor, which owns what no actor does. */
    gasi_vec keys;
    gasi_vec timelines;
    uint32_t free_slot;
    uint32_t actor_count;
    bool unreconciled; /* An index: something has been loaded or copied since the last advance. */
} gasi_root;

/* Notices and what they point to. */
typedef struct gasi_outbox {
    gasi_array notices;
    gasi_arena arena;
} gasi_outbox;

typedef struct gasi_chain {
    uint64_t key;
    uint64_t number;    /* Of all the chains that this world has seen. */
    uint32_t records;   /* Made in this one... */
    uint32_t actors;    /* ...and those that it has made with no key. */
    gasi_actor *origin; /* Whose count goes up when the call ends, unless it changed nothing. */
    size_t current;     /* The running reaction's place in the queue, from 1. */

    size_t noticed;
    bool over; /* The running reaction is past the limits. */
    bool cut;
    uint64_t kinds;                  /* Of the notices that the host has had from it... */
    uint64_t firsts[GASI_MASK_BITS]; /* ...and what happened in the first of each bit. */
} gasi_chain;

/* Refusals are common, so their text is written only if it is asked for. */
typedef struct gasi_refusal {
    void (*write)(gasi_writer *writer, const gas_defs *defs, const struct gasi_refusal *refusal);
    const gasi_def *def;
    const gasi_def *culprit;
    uint32_t reason;
    uint32_t tag;
} gasi_refusal;

struct gas_world {
    /* Caches of the root; a failed world has no slots, so every handle takes the slow path. */
    const gasi_slot *slots;
    uint32_t slot_count;
    uint32_t tag_stamp;
    const gas_defs *defs;
    gasi_heap heap;
    gasi_root root;
    gas_time now;

    uint32_t depth; /* Of calls that change the world. */
    uint32_t rules; /* Of rules: while above 0, nothing may change. */
    uint64_t calls; /* The host's, that may have changed the state. A recording looks at it. */
    uint32_t epoch;
    uint32_t restored_epoch;
    /* Bits, so that the end of a call tests them all at once. */
    bool failed : 1;
    bool unfinished : 1;
    bool has_dead : 1;
    bool runaway : 1;
    bool overfull : 1; /* So many notices wait that each call, not only an advance, ages them. */
    bool holding : 1;  /* A module waits for `idle`, so scratch memory and the dead are kept. */
    bool digesting;
    bool advancing;
    uint32_t advanced_timeline;
    gasi_notice_set wanted; /* The kinds of notice that its host, or its station, will take. */
    uint64_t tapped;        /* Those that must be announced the slow way; see gasi_tap_notices. */

    gasi_chain chain;
    gasi_array queue;
    gasi_arena queues;  /* Those that it has outgrown too, as the running reaction may be in one. */
    gasi_arena scratch; /* Lasts until the queue has drained. */
    gasi_arena brief;   /* Lasts until the running reaction returns. */
    void *module_scratch[GASI_MODULE_COUNT];
    gasi_ref dead_actors;
    uint32_t dead_lists;
    gasi_ref dead[GASI_MAX_LISTS];
    const gasi_actor *solo_actor; /* While one actor's named clock is being advanced... */
    uint32_t solo_clock;          /* ...its timers there have a timeline to themselves. */

    gasi_outbox outbox;
    gasi_outbox taken; /* What the host has now. The two change places at each take. */
    uint64_t takes;
    uint64_t dropped_notices; /* Since the last take. */
    uint32_t notices_age;     /* For how many advances more than max_notices have waited. */
    gasi_array occurrences;

    uint64_t digest;

    struct gasi_columns *columns; /* A cache; NULL until the first selection. */
    struct gasi_journal *journal; /* NULL unless it is being recorded or replayed. */
    struct gasi_station *station; /* NULL unless it has a server or a client. */
    uint64_t asked_as;            /* While a client's command is being done: its `chains`... */
    uint64_t asked_chain;         /* ...and then the number of its chain. */
    gas_physics physics;
    gas_role role;
    gas_world_desc desc;
    gasi_memory memory;
    bool reporting;
    gasi_refusal refusal;
    gas_error error;
    gas_error runaway_error;
};

/* ---- Errors ---- */

GASI_COLD gas_status gasi_fail(gas_world *world, gas_status status, const char *format, ...)
    GASI_PRINTF(3, 4);
GASI_COLD gas_status gasi_fail_with(gas_world *world, const gas_error *error);
/* Inside a call that has begun, this fails the world. */
GASI_COLD gas_status gasi_no_memory(gas_world *world);
/* Something was cut short. The call goes on, and ends with GAS_ERROR_RUNAWAY. */
GASI_COLD void gasi_runaway(gas_world *world, const char *format, ...) GASI_PRINTF(2, 3);
GASI_COLD void gasi_bad_actor(gas_world *world, gas_actor actor);
GASI_COLD void gasi_bad_tag(gas_world *world, gas_tag tag);
GASI_COLD void gasi_bad_def(gas_world *world, gas_kind kind, uint64_t handle);
/* These give false, having set the error, if the argument will not do. */
bool gasi_use_world(gas_world *world);
bool gasi_use_pointer(gas_world *world, const void *pointer, const char *what);
bool gasi_use_number(gas_world *world, double number, const char *what);
bool gasi_use_duration(gas_world *world, gas_time time, const char *what);
bool gasi_use_shift(gas_world *world, gas_time by);
bool gasi_use_query(gas_world *world, const gas_query *query);
bool gasi_use_container(gas_world *world, const gas_tag_container *tags);
/* For a call that fills in a struct about `subject`, which is NULL if finding it failed. Zeroes the
 * struct on failure. */
bool gasi_use_output(gas_world *world, const void *subject, void *output, size_t size);
/* Gives GASI_NOTHING_USED, with an error, past the end. */
const gas_used *gasi_use_used(gas_world *world, const gasi_def *def, gasi_uses uses, size_t index);
extern const gas_used GASI_NOTHING_USED;
/* For a call that is not allowed inside any callback. */
bool gasi_use_idle(gas_world *world, const char *call);
/* For a call that runs rules, and that a rule may make. */
bool gasi_may_run_rules(gas_world *world);

/* The status of a call that has just failed. */
static inline gas_status gasi_status(const gas_world *world) {
    return world ? world->error.status : GAS_ERROR_NULL;
}

/* For a step of a call that can go wrong only by running out of memory. */
static inline gas_status gasi_world_status(gas_world *world) {
    return world->failed ? gasi_no_memory(world) : GAS_OK;
}

static inline gas_status gasi_turn_down(gas_world *world, gasi_refusal refusal) {
    world->refusal = refusal;
    return world->error.status = GAS_REFUSED;
}

/* A refusal with fixed words: it is no mistake of the caller's, so on_error does not hear it. */
gas_status gasi_decline(gas_world *world, const char *why);

/* NULL if it has none. */
const char *gasi_hosts_name_for(gas_world *world, gas_actor actor);
/* Writes the host's name for it, or else its key or its number. */
void gasi_write_actor(gasi_writer *writer, gas_world *world, gas_actor actor);

/* ---- Handles ---- */

static inline uint32_t gasi_slot_of(gas_actor actor) {
    return (uint32_t)actor.id;
}

/* NULL, with no error, if there is none. */
static inline gasi_actor *gasi_actor_of(const gas_world *world, gas_actor actor) {
    const uint32_t slot = gasi_slot_of(actor);
    if (GASI_UNLIKELY(slot - 1 >= world->slot_count ||
                      world->slots[slot].generation != (uint32_t)(actor.id >> 32 | 1)))
        return NULL;
    return gasi_at(&world->heap, world->slots[slot].actor);
}

static inline bool gasi_is_slot_alive(const gas_world *world, size_t slot) {
    return world->slots[slot].generation & 1;
}

static inline gasi_actor *gasi_actor_in(const gas_world *world, uint32_t slot) {
    return gasi_at(&world->heap, world->slots[slot].actor);
}

/* These set the error. Only the first takes a null world. */
static inline gasi_actor *gasi_use_actor(gas_world *world, gas_actor handle) {
    if (GASI_UNLIKELY(!world)) return NULL;
    gasi_actor *actor = gasi_actor_of(world, handle);
    if (GASI_UNLIKELY(!actor)) gasi_bad_actor(world, handle);
    return actor;
}

static inline bool gasi_use_tag(gas_world *world, gas_tag tag) {
    if (GASI_UNLIKELY(!gasi_table_owns(world->defs->tags, tag))) {
        gasi_bad_tag(world, tag);
        return false;
    }
    return true;
}

static inline const void *gasi_use_def(gas_world *world, gas_kind kind, uint64_t handle) {
    const void *def = gasi_def_of(world->defs, kind, handle);
    if (GASI_UNLIKELY(!def)) gasi_bad_def(world, kind, handle);
    return def;
}

/* A zero handle passes. */
static inline bool gasi_use_def_or_none(gas_world *world, gas_kind kind, uint64_t handle) {
    return !handle || gasi_use_def(world, kind, handle);
}

static inline gas_tag gasi_tag_at(const gas_world *world, uint32_t id) {
    return world->defs->tags->tags[id];
}

/* ---- Calls that change the world: check the arguments, begin, change, end ---- */

enum { GASI_SPARE_UNITS = 256, GASI_SPARE_NOTICES = 64 };

/* Checks that a change is allowed and, for an outermost call, gets the memory that an ordinary one
 * needs, so that running out leaves the world as it was. `bytes` is what it needs beyond that. */
bool gasi_prepare(gas_world *world, size_t bytes);

static inline void gasi_open_chain(gas_world *world, uint64_t key) {
    gasi_chain *chain = &world->chain;
    chain->key = key;
    chain->number++;
    chain->records = chain->actors = 0;
    chain->kinds = chain->noticed = 0;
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
        !world->rules && !world->failed && !world->overfull &&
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
void gasi_flush(gas_world *world);

static inline void gasi_touch(const gas_world *world, gasi_actor *actor) {
    actor->stamp = world->epoch;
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

/* Gives an empty heap its timelines. False when out of memory. */
bool gasi_start_state(gas_world *world);
/* After the root has changed. */
void gasi_refresh_caches(gas_world *world);

#endif
