/* Tasks as actions, and so as steps and nodes.
 *
 * An action that waits starts a task for its frame's activation, with gasi_resume_steps as the
 * callback, and gives that to gasi_await. It need not know who has asked:
 *
 * - A run's steps go on from that step when the task ends. They take the step's own `steps` each
 *   time that it fires.
 * - A node takes the task over for a wait of its own. Outside an ability the activation has no run,
 *   which is enough for any action that is not GASI_NEEDS_RUN.
 * - `wait_for` takes it over for a group. */
#ifndef GASI_ABILITIES_WAITING_H
#define GASI_ABILITIES_WAITING_H

#include "abilities/scripts.h"
#include "abilities/tasks/tasks.h"
#include "actions/rows.h"

/* For rows. A time-out is the last option. */
#define WAITS GASI_WAITS_A_WHILE
#define FIRES (GASI_WAITS_A_WHILE | GASI_HAS_BODY)
#define TIMEOUT OPTION(FLOAT, "timeout", OPTIONAL, IN_SECONDS, ABOUT("It fails after this."))

/* `task` is zero if it could not start. */
gasi_result gasi_await(const gasi_action_call *call, gas_task task);
/* For a wait that is over already. It still goes through the queue, as any other does. */
gasi_result gasi_await_nothing(const gasi_action_call *call);
/* Starts a task of the kind that has this name. It fails for a graph of the world's. */
gasi_result gasi_await_on_actor(const gasi_action_call *call, const char *kind,
                                const void *arguments);

/* Of the definition that an option names, or 0. */
static inline uint64_t gasi_handle_in(const gasi_action_call *call, size_t option) {
    return call->arguments[option].def ? call->arguments[option].def->handle : 0;
}

#endif
