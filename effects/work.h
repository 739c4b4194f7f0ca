/* Work that waits until an application or a removal is done: moved bounds, then conditions that
 * are formulas, then follow-ups. */
#ifndef GASI_EFFECTS_WORK_H
#define GASI_EFFECTS_WORK_H

#include "effects/application.h"

/* ---- Cascades ---- */

/* Limits for what nests inside one change: follow-up effects, and what rules emit.
 *
 * Each victim of a cascade may have max_chain_count steps of its own, so any number of victims is
 * no runaway. Once the same step has come round to the same actor, all below it share one count. */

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

/* ---- The work ---- */

typedef struct gasi_moved_bound gasi_moved_bound;
typedef struct gasi_held_instance gasi_held_instance;
typedef struct gasi_unsettled_effect gasi_unsettled_effect;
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

/* The hit that work is being done for, if any, and the interceptor that has asked for it. */
typedef struct gasi_occasion {
    const gasi_hit *hit;
    const gasi_role *role;
    const gasi_effect *effect;
} gasi_occasion;

typedef struct gasi_work {
    gasi_occasion occasion;
    gasi_moved_bound *first_bound;
    gasi_moved_bound *last_bound;
    gasi_unsettled_effect *first_unsettled;
    gasi_unsettled_effect *last_unsettled;
    gasi_follow_ups follow_ups; /* Of the innermost application. */
    gasi_cascade following;
    gasi_cascade emitting;
    gas_actor remover; /* Whose step or effect is removing others. */
    uint32_t bound_depth;
    uint32_t refresh_depth;
    size_t refreshed;                   /* Live captures, since the outermost. */
    gasi_held_instance *held_instances; /* Those that this change has found to be in a cycle. */
    /* These two tell a server what the amount in a notice was made from. */
    const gasi_emitter *emitter;
    const gasi_application *cued; /* Good only while its cues are being announced. */
    bool settling_conditions;
    bool captures_held;
    bool lacked_room; /* An actor has had too many effects for one more. Clear it before asking. */
    bool retuning;    /* A patch is being loaded, and bases that play has not changed follow it. */
} gasi_work;

static inline gasi_work *gasi_work_of(const gas_world *world) {
    return world->module_scratch[GASI_MODULE_EFFECTS];
}

void gasi_settle_bounds(gas_world *world);
/* For an effect that `settles_late`. */
void gasi_settle_later(gas_world *world, gasi_effect *effect);
void gasi_settle_conditions(gas_world *world);
void gasi_release_held_instances(gasi_work *work);
/* Queues one, which inherits from `parent`. */
void gasi_follow_with(gas_world *world, const gasi_spec *parent, gasi_actor *target,
                      const gasi_effect_def *def);
/* The same for a whole spec, which lasts until its turn. */
void gasi_follow_with_spec(gas_world *world, const gasi_def *parent, gasi_actor *target,
                           gasi_spec *spec);
/* The same for the effect of a pool that the application's hit has emptied. */
void gasi_follow_with_death(gasi_application *app, const gasi_attribute_def *pool);
/* Queues any other work, which `def` names in a report. It is dropped if `target` is destroyed. */
typedef void gasi_later_fn(gas_world *world, gasi_actor *target, void *data);
void gasi_follow_by(gas_world *world, const gasi_def *def, gasi_actor *target,
                    gasi_later_fn *perform, void *data);
/* What a follow-up inherits, in scratch memory. */
gasi_spec gasi_inherited_spec(gas_world *world, const gasi_spec *parent,
                              const gasi_effect_def *def);
void gasi_run_follow_ups(gas_world *world);

static inline void gasi_follow_with_all(const gasi_application *app, gasi_def_list effects) {
    for (size_t i = 0; i < effects.count; i++)
        gasi_follow_with(app->world, &app->spec, app->target, (const void *)effects.items[i]);
}

GASI_ALWAYS_INLINE void gasi_finish_work(gas_world *world) {
    gasi_work *work = gasi_work_of(world);
    if (GASI_UNLIKELY(work->first_bound)) gasi_settle_bounds(world);
    if (GASI_UNLIKELY(work->first_unsettled)) gasi_settle_conditions(world);
    if (GASI_UNLIKELY(work->held_instances)) gasi_release_held_instances(work);
    if (GASI_UNLIKELY(work->follow_ups.first)) gasi_run_follow_ups(world);
}

#endif
