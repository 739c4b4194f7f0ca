/* Traces: the STEP notices of a world that has `trace_steps`.
 *
 * Each goes straight into the host's outbox, and is never announced. So nothing in the world hears
 * it, no client is sent it, the keys of other notices are as they were, and the play is the same
 * without it. Out of memory, it is left out. */
#ifndef GASI_ACTIONS_TRACES_H
#define GASI_ACTIONS_TRACES_H

#include "actions/triggers.h"

static inline bool gasi_is_tracing(const gas_world *world) {
    return GASI_UNLIKELY(world->desc.trace_steps);
}

/* Runs the step, whose values have been worked out. Its notice comes before what it does. */
GASI_COLD gasi_result gasi_run_traced(const gasi_action_call *call);
/* For a step that fails before its action is called. `why` follows its name. */
GASI_COLD void gasi_trace_failure(const gasi_frame *frame, const gasi_step *step, const char *why);
/* Adds a roll to the notice of the step under way, which has done nothing else yet. */
GASI_COLD void gasi_trace_roll(gas_world *world, double roll);
/* `roll` is what its `chance` was tried against, or NaN. */
GASI_COLD void gasi_trace_trigger(const gasi_frame *frame, const gasi_trigger *trigger,
                                  gas_trace outcome, double roll);
/* For an interceptor whose `if` does not hold. */
GASI_COLD void gasi_trace_guard(const gasi_frame *frame, const gasi_term *guard);

/* Writes the step with its options' values now, or with no frame as it was written. */
void gasi_write_step(gasi_writer *writer, const gasi_step *step, const gasi_action_call *call);
/* Writes ", left = 40" for each variable of an effect or a run, and for each local that it keeps.
 */
void gasi_write_variables(gasi_writer *writer, gas_world *world, unsigned list,
                          const gasi_record *record);

#endif
