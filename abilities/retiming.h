/* Picking an actor's cooldowns and waits by their abilities, and giving them new times. */
#ifndef GASI_ABILITIES_RETIMING_H
#define GASI_ABILITIES_RETIMING_H

#include "abilities/state.h"
#include "actions/actions.h"
#include "effects/picking.h"

extern const gasi_actions GASI_RETIMING_ACTIONS;
extern const gasi_input GASI_COOLDOWN_INPUT;

/* Either may be NULL, which passes all. */
typedef struct gasi_ability_filter {
    const gasi_ability_def *ability;
    const gas_query *tags;
} gasi_ability_filter;

/* Whether that would start a cooldown that is not running. */
static inline bool gasi_starts_cooldowns(gas_retiming how, gas_time time) {
    return time && (how == GAS_RETIME_TO || how == GAS_RETIME_AT_LEAST);
}

/* Each item is a gasi_ability_def that is cooling down or, `with_ready`, that has a cooldown. */
gasi_picks gasi_pick_cooldowns(gas_world *world, const gasi_actor *actor,
                               gasi_ability_filter filter, bool with_ready, gas_pick_order order,
                               size_t limit);
void gasi_retime_cooldowns(gas_world *world, gasi_actor *actor, gasi_picks abilities,
                           gas_retiming how, gas_time time);

/* Each item is a gasi_run that is waiting for time to pass. */
gasi_picks gasi_pick_waits(gas_world *world, const gasi_actor *actor, gasi_ability_filter filter,
                           gas_pick_order order, size_t limit);
/* GAS_FOREVER if it has no such wait. */
gas_time gasi_wait_left(const gas_world *world, const gasi_actor *actor, const gasi_run *run);
void gasi_retime_run(gas_world *world, gasi_actor *actor, const gasi_run *run, gas_retiming how,
                     gas_time time);

#endif
