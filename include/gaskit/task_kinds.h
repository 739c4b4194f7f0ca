/* Defining a kind of task. The built-in ones are written with these same calls. */
#ifndef GASKIT_TASK_KINDS_H
#define GASKIT_TASK_KINDS_H

#include "actions.h"
#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A task, as its kind's function sees it. It lasts until that function returns. */
typedef struct gas_task_call {
    gas_world *world;
    gas_actor actor;
    gas_task task;
    gas_run run;
    void *state;
    void *user;
} gas_task_call;

/* Each function may be NULL. */
typedef struct gas_task_kind_desc {
    const char *name;
    gas_state_desc state;
    /* Runs inside gas_start_task. Anything but GAS_OK ends the run. */
    gas_status (*start)(gas_task_call *task, const void *arguments);
    /* A rule: it hears what the task watches, in mid-change. It may use the calls below. */
    void (*hear)(gas_task_call *task, const gas_notice *notice);
    /* These are reactions. A task that has `tick` gets it as gas_wait_ticks would. */
    void (*wake)(gas_task_call *task);
    void (*tick)(gas_task_call *task, gas_time step);
    void (*clean_up)(gas_task_call *task, gas_task_status status); /* Always, and once. */
    void *user;
    /* With this, content can wait for it too: it is an action of the same name, and so a step and a
     * node. This then runs in place of `start`, and reads `options` with gas_action_read. The
     * action also takes a `timeout`, and `steps` for each firing. For a node of a graph that is no
     * ability's, the task's `run` has a zero serial, and its `actor` is zero if the world owns it.
     */
    gas_status (*start_action)(gas_task_call *task, gas_action *action);
    GAS_LIST_OF(gas_option_desc) options; /* As an action's. */
    const char *description;              /* For an editor's help. */
    /* An answer of success only says that the host has begun, and the task waits on. */
    bool outlasts_answer;
} gas_task_kind_desc;

/* Copies the descriptor. gas_start_task starts a task of the kind. */
GAS_API gas_status gas_define_task_kind(gas_defs *defs, const gas_task_kind_desc *desc);

/* Starts a task of any kind for the run. `arguments` go to the kind's `start`, and need last only
 * until this returns. It fails as every wait does: see tasks.h. */
GAS_API gas_task gas_start_task(gas_activation *act, gas_task_kind kind, const void *arguments,
                                gas_callback callback);

/* Has the kind's `wake` called after the delay, in place of any earlier sleep. A zero clock is the
 * owner's own. */
GAS_API gas_status gas_task_sleep(gas_task_call *task, gas_clock clock, gas_time delay);
/* Has the kind's `hear` told of those notices, in place of any earlier watch. `repeat` is not used.
 */
GAS_API gas_status gas_task_watch(gas_task_call *task, const gas_watch *watch);
/* As gas_wait_request does, once. The answer ends the task; but see `outlasts_answer`. Not from
 * `hear`. */
GAS_API gas_status gas_task_request(gas_task_call *task, gas_tag what, double amount,
                                    const gas_target *target);

/* Queues the callback with a copy of `result`; NULL is plain completion. Any status but
 * GAS_TASK_FIRED ends the task. The library sets `task`, `elapsed` and `event`. */
GAS_API gas_status gas_task_report(gas_task_call *task, const gas_task_result *result);

#ifdef __cplusplus
}
#endif
#endif
