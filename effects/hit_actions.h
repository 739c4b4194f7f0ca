/* Hits and pools in steps: the actions, the kinds of trigger, and what `event` says of a hit. */
#ifndef GASI_EFFECTS_HIT_ACTIONS_H
#define GASI_EFFECTS_HIT_ACTIONS_H

#include "effects/defs.h"

extern const gasi_actions GASI_HIT_ACTIONS;
extern const gasi_trigger_kinds GASI_HIT_TRIGGER_KINDS;

/* Fills in all but its actors and its tags. */
void gasi_tell_event_of_hit(gasi_passing *event, const gas_hit *hit);
/* The same setting, in which an effect's steps can read `unspent`. */
gasi_setting gasi_with_unspent(gasi_linker *linker, gasi_setting setting);

#endif
