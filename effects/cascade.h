/* Limits for what nests inside one change: follow-up effects, and what rules emit.
 *
 * Each victim of a cascade may have max_chain_count steps of its own, so any number of victims is
 * no runaway. Once the same step has come round to the same actor, all below it share one count. */
#ifndef GASI_EFFECTS_CASCADE_H
#define GASI_EFFECTS_CASCADE_H

#include "world/world.h"

#include <gaskit/effects.h>

typedef struct gasi_cascade_step {
    const gasi_def *def;
    const gasi_actor *actor;
    /* gasi_enter_step sets these. */
    const struct gasi_cascade_step *outer;
    uint32_t depth;
    bool looping;
} gasi_cascade_step;

/* Zeroed between changes. */
typedef struct gasi_cascade {
    const gasi_cascade_step *innermost;
    size_t count;
    bool cut;
} gasi_cascade;

/* For a step inside another. Says whether it is within the limits. */
bool gasi_admit_inner_step(const gas_world *world, gasi_cascade *cascade, gasi_cascade_step *step);

/* False if it is past the limits. Otherwise take the step, and then leave it. */
static inline bool gasi_enter_step(const gas_world *world, gasi_cascade *cascade,
                                   gasi_cascade_step *step) {
    step->outer = cascade->innermost;
    if (step->outer && !gasi_admit_inner_step(world, cascade, step)) return false;
    cascade->innermost = step;
    return true;
}

static inline void gasi_leave_step(gasi_cascade *cascade) {
    cascade->innermost = cascade->innermost->outer;
    if (!cascade->innermost) *cascade = (gasi_cascade){0};
}

#endif
