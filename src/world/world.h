/* A world's memory: its actors, the root of its state, and what it keeps beside the state. */
#ifndef GASI_WORLD_WORLD_H
#define GASI_WORLD_WORLD_H

#include "core/random.h"
#include "core/vec.h"
#include "world/changes.h"
#include "world/defs.h"
#include "world/notice_kinds.h"

/* It reads `at` + floor((its schedule's time - `since`) * `rate`), never a sum of steps. While it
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
    gasi_vec lists[GASI_NEAR_LISTS];
    /* What a move needs comes next, beside the last of those lists, which is its component. */
    uint32_t stamp;
    gas_actor handle;
    /* An index: the notices that something of its may be waiting for, and GASI_LISTEN bits. A bit
     * that is set for nothing costs only time. */
    uint64_t listening;
    uint64_t chains; /* How many calls began with it. */
    uint64_t key;
    uint64_t identity; /* Stands for it in the keys of notices. */
    uint64_t serial;   /* The last that it gave a record. */
    uint64_t random;
    gasi_clock clock;
    gasi_ref self;
    gasi_ref next; /* With the same hash of its key; or, once dead, in the graveyard. */
    bool unsettled;
    bool dying;
    bool proxy; /* It only shows what a server has said: it has no timers, and takes no calls. */
    bool settling : 1;
    bool tags_moved : 1; /* Its followers have yet to be told. */
    uint8_t roles : 4;   /* An index: the sorts of row in its GASI_ROLES; see effects/defs.h. */
    bool marked : 1;     /* For set operations; false between them. */
    gasi_ref far;        /* The rest of its lists, once it needs one. */
};

/* Bits of `listening` above the notices. There is room for seven. */
#define GASI_LISTEN(bit) ((uint64_t)1 << (63 - (bit)))
#define GASI_LISTEN_SETTLE GASI_LISTEN(0)
#define GASI_LISTEN_SOURCE GASI_LISTEN(1)
#define GASI_LISTEN_EVERY_TAG GASI_LISTEN(2) /* It must settle after a change of any tag. */
/* Its moves must be told to its followers and to the modules; or, if it only heeds pushes, those
 * that its own patrol has not made. */
#define GASI_LISTEN_MOVES GASI_LISTEN(6)
#define GASI_LISTEN_PUSHES GASI_LISTEN(5)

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
    gasi_vec schedules;
    uint32_t free_slot;
    uint32_t actor_count;
    bool unreconciled; /* An index: something has been loaded or copied since the last advance. */
} gasi_root;

/* Notices and what they point to. */
typedef struct gasi_outbox {
    gasi_array notices;
    gasi_arena arena;
    const gas_context *shared; /* In the arena; see gasi_share_context. May be NULL. */
    size_t shared_at;          /* The place, from 1, of the first notice that could point to it. */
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
} gasi_chain;

/* Refusals are common, so their text is written only if it is asked for. */
typedef struct gasi_refusal {
    void (*write)(gasi_writer *writer, const gas_defs *defs, const struct gasi_refusal *refusal);
    const gasi_def *def;
    const gasi_def *culprit;
    uint32_t reason;
    uint32_t tag;
    const struct gasi_term *formula; /* That had no finite answer, or NULL. */
} gasi_refusal;

struct gas_world {
    uint64_t firsts[UINT8_MAX + 1]; /* See gasi_note_first. At the start, it needs no offset. */

    /* Caches of the root; a failed world has no slots, so every handle takes the slow path. */
    const gasi_slot *slots;
    struct gasi_schedule *schedules;
    uint32_t slot_count;
    uint32_t tag_stamp;
    /* The entries of the grid of actors, which a move looks up again whenever the count is 0. */
    struct gasi_grid_entry *bodies;
    uint32_t body_count;
    const gas_defs *defs;
    gasi_heap heap;
    gasi_root root;
    gas_time now;
    gasi_changes changes;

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
    bool abandoned;    /* It has failed because a callback never returned. */
    bool digesting;
    bool advancing;
    uint32_t advanced_schedule;
    gasi_notice_set wanted; /* The kinds of notice that its host, or its station, will take. */
    uint64_t tapped;        /* Those that must be announced the slow way; see gasi_tap_notices. */
    uint64_t watched;       /* Those that its watcher hears, which are tapped too. */

    gasi_chain chain;
    gasi_array queue;
    gasi_arena queues;  /* Those that it has outgrown too, as the running reaction may be in one. */
    gasi_arena scratch; /* Lasts until the queue has drained. */
    gasi_arena brief;   /* Lasts until the running reaction returns. */
    void *module_scratch[GASI_MODULE_COUNT];
    gasi_ref dead_actors;
    gasi_ref dead_records;
    const gasi_actor *solo_actor; /* While one actor's named clock is being advanced... */
    uint32_t solo_clock;          /* ...its timers there have a schedule to themselves. */

    gasi_outbox outbox;
    gasi_outbox taken;   /* What the host has now. The two change places at each take. */
    size_t notice_bytes; /* A multiplication by this is shorter than the shifts for a constant. */
    uint64_t takes;
    uint64_t dropped_notices; /* Since the last take. */
    uint32_t notices_age;     /* For how many advances more than max_notices have waited. */
    gasi_array occurrences;

    uint64_t digest;

    struct gasi_columns *columns; /* A cache; NULL until the first selection. */
    struct gasi_journal *journal; /* NULL unless it is being recorded or replayed. */
    struct gasi_station *station; /* NULL unless it has a server or a client. */
    struct gasi_watcher *watcher; /* NULL unless it has an inspector. */
    uint64_t replayed_calls;      /* What `calls` was when a replay last moved it, or 0. */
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

/* Gives an empty heap its schedules. False when out of memory. */
bool gasi_start_state(gas_world *world);
/* After the root has changed. */
void gasi_refresh_caches(gas_world *world);

#endif
