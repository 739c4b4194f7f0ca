/* Hitbox histories in a world, and the broad phase that finds those which a shot may hit. */
#ifndef GASI_MOTION_ANIMATION_HISTORY_H
#define GASI_MOTION_ANIMATION_HISTORY_H

#include "motion/animation/state.h"

typedef struct gasi_past_frame {
    gasi_hitbox_frame frame; /* Its `set` is a definition's id. Its measures are an index. */
    uint64_t basis;          /* The set's. */
    uint64_t digest;         /* An index: of all that is state in it. */
    gasi_vec matrices;       /* A gasi_past_joint for each hitbox. */
    gasi_vec joints;         /* The transforms of a 1.0.0 save, until `mend` makes them matrices. */
} gasi_past_frame;

/* The one record of GASI_HISTORIES. Its definition is the skeleton. */
typedef struct gasi_history {
    gasi_record record;
    /* It keeps pace with the world's, and goes with the actor to another world. */
    gasi_clock clock;
    uint64_t digest; /* The sum of its frames', which stands for them in the hash. */
    gasi_vec frames; /* A ring, in order of time. */

    /* These are indexes. */
    uint32_t oldest;    /* Where the ring starts. */
    uint32_t filed;     /* Its place in the broad phase, from 1; or 0. */
    uint32_t dropped;   /* Frames that have gone since `bounds` were last fitted. */
    gasi_bounds bounds; /* They hold all its frames. */
} gasi_history;

extern const gasi_layout GASI_HISTORY, GASI_BOUNDS_BLOCK;

/* NULL if it has none. */
static inline gasi_history *gasi_history_of(const gas_world *world, const gasi_actor *actor) {
    if (!gasi_count(world, actor, GASI_HISTORIES)) return NULL;
    const gasi_entry *entry = gasi_rows(world, actor, GASI_HISTORIES);
    return gasi_at(&world->heap, entry->record);
}

static inline gas_time gasi_history_now(const gas_world *world, const gasi_history *history) {
    return history->clock.at + (world->now - history->clock.since);
}

/* `age` counts from the oldest frame. */
static inline size_t gasi_place_in_ring(const gasi_history *history, size_t age) {
    const size_t place = history->oldest + age;
    return place < history->frames.count ? place : place - history->frames.count;
}

/* ---- history.c: the module's hooks ---- */

void gasi_mend_history(gasi_loading *loading, gasi_actor *actor);
void gasi_index_history(gas_world *world, gasi_actor *actor);
const char *gasi_fault_in_history(const gas_world *world, const gasi_actor *actor);

/* ---- broad_phase.c ---- */

/* Adds the history, or brings its bounds there up to date. */
void gasi_file_history(gas_world *world, const gasi_actor *actor, gasi_history *history);
/* The actor need not have one. */
void gasi_unfile_history(gas_world *world, gasi_actor *actor);
bool gasi_is_history_filed(const gas_world *world, const gasi_actor *actor,
                           const gasi_history *history);
/* What filing one more may take. */
size_t gasi_bytes_to_file_history(const gas_world *world);

enum { GASI_MOST_CANDIDATES = 4 * GASI_BOXES_IN_BLOCK };

typedef struct gasi_broad_search {
    const struct gasi_bounds_block *block, *end; /* Those that are yet to be scanned. */
    const gasi_kernels *kernels;
    gasi_shot_axis axes[3];
    double length;
    size_t count;
    float entries[GASI_MOST_CANDIDATES]; /* The share of the way at which it enters each. */
    uint32_t slots[GASI_MOST_CANDIDATES];
} gasi_broad_search;

/* The world must not change during a search. */
void gasi_begin_broad_search(gasi_broad_search *search, const gas_world *world, gas_vec3 from,
                             gas_vec3 to, float radius);
/* The slot of another actor that the shot may hit within `limit` of its start, or 0 when there are
 * no more. They come roughly nearest first. */
uint32_t gasi_next_in_line(gasi_broad_search *search, double limit);

#endif
