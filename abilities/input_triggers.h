/* The triggers `pressed` and `released`, by which a run hears its own input. */
#ifndef GASI_ABILITIES_INPUT_TRIGGERS_H
#define GASI_ABILITIES_INPUT_TRIGGERS_H

#include "abilities/state.h"
#include "actions/triggers.h"

extern const gasi_trigger_kinds GASI_INPUT_TRIGGER_KINDS;

/* These two are for each run of the spec. The first says whether any has such a trigger. */
bool gasi_raise_press(gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec);
void gasi_raise_release(gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec);
/* For a run that has begun with its input up, as after a buffered tap, and so would wait for ever.
 * Its body is queued first, so that it pays before the trigger acts. */
void gasi_raise_early_release(gas_world *world, gasi_actor *actor, gasi_run *run);

#endif
