/* Triggers that a run is in the way of.
 *
 * That run may end at this same instant: its body may be next in the queue, or its timer due after
 * the one that is firing. So the trigger is held until nothing else is left to happen, and is tried
 * then. A spec's held triggers go one at a time, oldest first. None outlasts the instant, so they
 * are no part of the state. */
#ifndef GASI_ABILITIES_HELD_TRIGGERS_H
#define GASI_ABILITIES_HELD_TRIGGERS_H

#include "abilities/runs.h"

typedef struct gasi_trigger_line gasi_trigger_line;

typedef struct gasi_trigger_lines {
    gasi_trigger_line *first;
    gasi_trigger_line *last;
} gasi_trigger_lines;

/* The module's scratch. */
typedef struct gasi_held_triggers {
    gasi_trigger_lines this_chain;
    gasi_trigger_lines this_instant; /* Their actors have timers that are still to fire. */
} gasi_held_triggers;

/* Only the spec of an ability that has a trigger has this after it. */
extern const gasi_layout GASI_TRIGGER_LINE_SLOT;

/* Holds it, if it must be, and says so. `trigger` is queued again later, as a `retry`. */
bool gasi_hold_trigger(gas_world *world, const gasi_reaction *trigger,
                       const gasi_reaction_kind *retry);
/* The module's `idle`. */
bool gasi_release_triggers(gas_world *world);

#endif
