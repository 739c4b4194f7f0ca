/* Applying, ticking and ending an effect by its plan; see plans.h. */
#ifndef GASI_EFFECTS_PLANNED_H
#define GASI_EFFECTS_PLANNED_H

#include "effects/work.h"
#include "world/loops.h"

/* A server asks the application what a cue's amount was made from, and a plan has none. */
GASI_ALWAYS_INLINE bool gasi_follows_plans(const gas_world *world, const gasi_effect_def *def) {
    return !GASI_UNLIKELY(world->desc.explain_formulas || (world->station && def->cues.count));
}

/* These two give false if they have done nothing, and leave it to the general way. */
bool gasi_execute_by_plan(gas_world *world, gasi_spec *spec, gasi_actor *sender, gasi_actor *target,
                          gas_outcome *outcome);
bool gasi_start_by_plan(gas_world *world, gasi_spec *spec, gasi_actor *sender, gasi_actor *target,
                        gas_outcome *outcome);

/* Does what gasi_apply would, or else nothing, and gives false. The spec has no extra
 * tags, and no pinned magnitudes. `sender` and `outcome` may be NULL. */
GASI_ALWAYS_INLINE bool gasi_apply_by_plan(gas_world *world, gasi_spec *spec, gasi_actor *sender,
                                           gasi_actor *target, gas_outcome *outcome) {
    const gasi_effect_def *def = spec->def;
    if (GASI_UNLIKELY(!def->plan.applies || !gasi_follows_plans(world, def) || target->proxy ||
                      gasi_are_guarded(sender, target) || gasi_work_of(world)->follow_ups.first))
        return false;
    if (def->lasting) return gasi_start_by_plan(world, spec, sender, target, outcome);
    return gasi_execute_by_plan(world, spec, sender, target, outcome);
}

/* Within a call, which these end. The first is for any spec. */
gas_status gasi_apply_in_full(gas_world *world, const gasi_spec *spec, gasi_actor *sender,
                              gasi_actor *target, gas_outcome *outcome);

GASI_ALWAYS_INLINE gas_status gasi_apply_spec(gas_world *world, gasi_spec *spec, gasi_actor *sender,
                                              gasi_actor *target, gas_outcome *outcome) {
    if (gasi_apply_by_plan(world, spec, sender, target, outcome)) return gasi_end(world, GAS_OK);
    return gasi_apply_in_full(world, spec, sender, target, outcome);
}

/* As gasi_tick. */
void gasi_tick_by_plan(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                       gasi_effect *effect, gas_outcome *outcome);
/* The same when its timer has fired, which it sets again. */
void gasi_fire_tick_by_plan(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                            gasi_effect *effect);
/* As gasi_remove_effect. */
void gasi_end_by_plan(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                      gasi_effect *effect, gas_removal reason);

#endif
