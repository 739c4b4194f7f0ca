/* Steps that need no frame. Most of an ability's steps commit, wait a fixed time, or apply an
 * effect with nothing but the run's defaults. The freeze marks those, and they then do what the
 * same call from C does. A world that traces, explains or is networked takes every step the general
 * way. */
#ifndef GASI_ABILITIES_PLAIN_STEPS_H
#define GASI_ABILITIES_PLAIN_STEPS_H

#include "abilities/runs.h"

/* Whether the step applies an effect, and says no more than to whom. */
bool gasi_only_applies(const gasi_step *step);
/* Sets `plain` in each. */
void gasi_find_plain_steps(gasi_steps *steps);

static inline bool gasi_may_be_plain(const gas_world *world) {
    return !world->station && !world->desc.trace_steps && !world->desc.explain_formulas;
}

/* Takes the steps of the run's body from `place` on, for as long as they are plain, and moves
 * `place` past them. False if one of them is waiting. */
bool gasi_take_plain_steps(gasi_activation *act, uint32_t *place);

#endif
