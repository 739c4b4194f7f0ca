/* Copying a running effect. A copy is an application, which takes some things from its original. */
#ifndef GASI_EFFECTS_COPYING_H
#define GASI_EFFECTS_COPYING_H

#include "effects/picking.h"

typedef struct gasi_copy {
    gasi_effect *original; /* It may have ended, earlier in the same chain. */
    uint32_t fresh;        /* Bits of gas_fresh. */
    bool moves;
    /* Of the original, as the copy set out. gasi_copy_effect fills these in. */
    gas_time left;
    double tick_to_earn; /* The share of its period that is left. */
} gasi_copy;

static inline bool gasi_keeps_time(const gasi_application *app) {
    return app->copy && !(app->copy->fresh & GAS_FRESH_TIME);
}

/* Of one that has ended in this chain, it is the time that was left then. */
gas_time gasi_time_left_of(const gas_world *world, const gasi_effect *effect);

/* The whole of it, in `app`. `source` may be NULL, for the original's. Of `given`, only the caller
 * values count. */
gas_effect_refusal gasi_copy_effect(gasi_application *app, gas_world *world, gasi_copy *copy,
                                    gasi_actor *source, gasi_actor *target,
                                    const gas_apply_desc *given, gas_outcome *outcome);

/* ---- For landing one ---- */

/* It has passed the interceptors, as its original once did. */
void gasi_limit_time_of_copy(gasi_application *app);
/* Its time left was only a part of this, which is what it restarts with. */
void gasi_take_whole_duration(const gasi_application *app, gasi_effect *effect);
/* For a new instance, once its timers are set. */
void gasi_begin_as_copy(const gasi_application *app, gasi_effect *effect);

#endif
