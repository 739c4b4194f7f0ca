/* Tasks: their record, and their life. */
#ifndef GASI_ABILITIES_TASKS_H
#define GASI_ABILITIES_TASKS_H

#include "abilities/runs.h"
#include "world/queue.h"

typedef struct gasi_request {
    double amount;
    uint64_t check;
    gasi_ref target;
    uint16_t tag;
} gasi_request;

typedef struct gasi_task {
    gasi_record record;
    gasi_timer wake;
    gasi_timer timeout;
    gasi_timer step;
    uint64_t run;   /* 0 if it is a node's, in a graph that is no ability's. */
    uint64_t group; /* The serial of the task that it is a member of, of a node's wait, or 0. */
    uint64_t order; /* Its age among all the world's tasks. */
    gas_time started;
    gas_time ticked;
    gas_actor watched;
    gasi_filter filter;
    gasi_ref request;
    uint32_t callback;
    uint32_t place; /* In its group. */
    uint8_t awaits; /* Bits GASI_CONFIRM and GASI_CANCEL. */

    /* A task that has any of these set ends, or wakes, before the queue has drained. */
    bool ending;
    bool waking;
    const gas_task_result *result;
} gasi_task;

typedef struct gasi_task_call {
    gas_task_call shown;
    gasi_actor *actor;
    gasi_task *task;
} gasi_task_call;

extern const gasi_layout GASI_TASK;
extern const gas_task_kind_desc GASI_DELAY_TASK, GASI_REPEAT_TASK, GASI_TICKS_TASK, GASI_INPUT_TASK,
    GASI_NOTICE_TASK, GASI_TAG_TASK, GASI_CONDITION_TASK, GASI_THRESHOLD_TASK, GASI_GROUP_TASK,
    GASI_REQUEST_TASK, GASI_TARGETS_TASK;

static inline const gasi_task_def *gasi_kind_of(const gas_world *world, const gasi_task *task) {
    return gasi_def_at(world->defs, GAS_KIND_TASK, task->record.def);
}

static inline bool gasi_is_waiting(const gasi_task *task) {
    return gasi_is_live(&task->record) && !task->ending;
}

/* NULL if it has ended. */
static inline gasi_run *gasi_run_of(const gas_world *world, const gasi_actor *actor,
                                    const gasi_task *task) {
    return gasi_find(world, actor, GASI_RUNS, task->run);
}

/* ---- A node's task has no callback. It reports to a wait of the graph's, which is the record
 * just before it, and they end together. ---- */

/* For a task that a step has just started. It is to report to that wait, or for 0 to nothing. */
static inline void gasi_hand_task_to(gasi_task *task, uint64_t wait) {
    task->callback = 0;
    task->group = wait;
}

/* NULL if it is no node's. */
static inline gasi_record *gasi_node_wait_of(const gas_world *world, const gasi_actor *actor,
                                             const gasi_task *task) {
    return task->group ? gasi_find(world, actor, GASI_WAITS, task->group) : NULL;
}

/* Whether a step or a node has started it, and not the game's code. */
bool gasi_is_task_of_action(const gas_world *world, const gasi_actor *actor, const gasi_task *task);

gasi_task_call gasi_call_of(gas_world *world, gasi_actor *actor, gasi_task *task);
gas_task gasi_start_built_in(gas_activation *act, gasi_built_in kind, const void *arguments,
                             gas_callback callback);
gas_task gasi_wait_immunity_of(gas_activation *act, gas_actor actor, gas_tag tag,
                               gas_callback callback);
/* Defines the action that waits for a kind of the game's. */
gas_status gasi_define_task_action(gas_defs *defs, const gas_task_kind_desc *kind);
/* As gas_start_task, by the kind's `start_action`. */
gas_task gasi_start_for_action(gas_activation *act, const gasi_task_def *kind, gas_action *action);
/* For a wait whose arguments will not do: ends the run, keeps the error, and gives no task. */
gas_task gasi_fail_to_start(gas_activation *act);

/* Queues its callback; unless it only fired, it stops waiting. */
void gasi_report_task(gas_world *world, gasi_actor *actor, gasi_task *task,
                      const gas_task_result *result);
/* For a task that the run has done without; see gasi_skip_queue. */
void gasi_skip_queue_for_report(const gasi_activation *act);
void gasi_report_status(gas_world *world, gasi_actor *actor, gasi_task *task,
                        gas_task_status status);
void gasi_cancel_task(gas_world *world, gasi_actor *actor, gasi_task *task);
void gasi_cancel_tasks_of(gas_world *world, gasi_actor *actor, gasi_run *run);

/* Given the state of a gas.repeat task. */
void gasi_make_next_repeat_last(void *state);
/* Likewise: the time from its next firing to its last, or GAS_FOREVER. */
gas_time gasi_repeat_goes_on_for(const void *state);

void gasi_start_ticking(gas_world *world, gasi_actor *actor, gasi_task *task);
void gasi_fire_task(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset);

/* Puts it in the index of the actor that it watches, or takes it out. */
void gasi_index_task(gas_world *world, const gasi_actor *actor, const gasi_task *task,
                     bool present);
/* Whether the actor that a task or a graph's event watches has gone. A server ends those, so in one
 * that a client has been sent, an actor that is missing is only hidden. */
bool gasi_has_lost_watched(const gas_world *world, const gasi_record *watcher, gas_actor watched);
/* NULL if the task is of another kind, or its condition has gone. */
const gasi_condition_def *gasi_condition_awaited_by(const gas_world *world, const gasi_task *task);
/* Part of gasi_index_task, for a task that waits for a formula; and the `follow` of the list. */
void gasi_follow_awaited_inputs(gas_world *world, const gasi_task *task, bool present);
void gasi_wake_for_input(gas_world *world, gasi_record *record, uint32_t topic);
/* For an actor that has arrived: what its tasks, and those that watch it, wait for may hold now. */
void gasi_adopt_waits(gas_world *world, gasi_actor *actor);
void gasi_tell_tasks(gas_world *world, const gasi_actor *watched, const gas_notice *notice,
                     const gasi_def *subject, bool as_source, gasi_hearer_test *hears);

/* A task has stopped waiting; `result` is NULL if it was cancelled. */
void gasi_tell_group(gas_world *world, gasi_actor *actor, const gasi_task *task,
                     const gas_task_result *result);

/* ---- Requests, of tasks and of nodes. `ability` and `aim` may be NULL. ---- */

extern const gasi_layout GASI_REQUEST;
void gasi_announce_request(gas_world *world, gasi_actor *actor, const gasi_record *asker,
                           gasi_ref box, gas_notice_kind kind, const gasi_def *ability);
uint64_t gasi_ticket_check(const gas_world *world, const gasi_record *asker, gas_tag what,
                           double amount, const gas_target *aim);

/* ---- Callbacks as the numbers that state holds. 0 is none. ---- */

/* False, with the error set, for one that the ability has not listed. */
bool gasi_use_callback(gas_world *world, const gasi_ability_def *def, gas_callback callback,
                       uint32_t *place);
gas_callback gasi_callback_at(const gasi_ability_def *def, uint32_t place);
/* Says in the result which it is, and calls it. */
void gasi_continue(gasi_activation *act, uint32_t place, gas_task_result *result);

#endif
