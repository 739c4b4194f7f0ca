/* Work that waits until an application or a removal is done: moved bounds, then follow-ups. */
#ifndef GASI_EFFECTS_WORK_H
#define GASI_EFFECTS_WORK_H

#include "effects/application.h"
#include "effects/cascade.h"

typedef struct gasi_moved_bound gasi_moved_bound;
typedef struct gasi_follow_up gasi_follow_up;

typedef struct gasi_follow_ups {
    gasi_follow_up *first;
    gasi_follow_up *last;
} gasi_follow_ups;

/* A rule whose emissions are being applied, inside those of `outer`. */
typedef struct gasi_emitter {
    const struct gasi_rule *rule;
    const struct gasi_emitter *outer;
} gasi_emitter;

typedef struct gasi_work {
    gasi_moved_bound *first_bound;
    gasi_moved_bound *last_bound;
    gasi_follow_ups follow_ups; /* Of the innermost application. */
    gasi_cascade following;
    gasi_cascade emitting;
    uint32_t bound_depth;
    uint32_t refresh_depth;
    size_t refreshed; /* Live captures, since the outermost. */
    /* These two tell a server what the amount in a notice was made from. */
    const gasi_emitter *emitter;
    const gasi_application *cued; /* Good only while its cues are being announced. */
    bool captures_held;
    bool retuning; /* A patch is being loaded, and bases that play has not changed follow it. */
} gasi_work;

static inline gasi_work *gasi_work_of(const gas_world *world) {
    return world->module_scratch[GASI_MODULE_EFFECTS];
}

void gasi_settle_bounds(gas_world *world);
/* Queues one, which inherits from `parent`. */
void gasi_follow_with(gas_world *world, const gasi_spec *parent, gasi_actor *target,
                      const gasi_effect_def *def);
void gasi_run_follow_ups(gas_world *world);

static inline void gasi_follow_with_all(const gasi_application *app, gasi_def_list effects) {
    for (size_t i = 0; i < effects.count; i++)
        gasi_follow_with(app->world, &app->spec, app->target, (const void *)effects.items[i]);
}

static inline void gasi_finish_work(gas_world *world) {
    const gasi_work *work = gasi_work_of(world);
    if (work->first_bound) gasi_settle_bounds(world);
    if (work->follow_ups.first) gasi_run_follow_ups(world);
}

#endif
