/* Tasks: what a run waits for.
 *
 * A task may fire any number of times, and ends exactly once. Its callback hears each firing and
 * its end, unless it is cancelled or its run ends first. One that is already satisfied completes
 * through the queue. A task that cannot start gives a zero handle and ends its run. Times are on
 * the owner's own clock. A task whose watched actor is destroyed fails.
 */
#ifndef GASKIT_TASKS_H
#define GASKIT_TASKS_H

#include "activation.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How a task has reported. */
typedef enum gas_task_status {
    GAS_TASK_COMPLETED,
    GAS_TASK_FIRED, /* It goes on. */
    GAS_TASK_FAILED,
    GAS_TASK_TIMED_OUT,
    GAS_TASK_CANCELLED /* Only a task kind's clean-up sees this. */
} gas_task_status;

/* It lasts until the callback returns. Each wait says which of the later fields it sets. */
typedef struct gas_task_result {
    gas_task_status status;
    gas_task task;
    gas_time elapsed; /* Since the task started. */
    gas_time time;
    double value;
    size_t index;
    const gas_notice *notice; /* What a wait for a notice heard, or NULL. */
    const gas_event *event;   /* If that was an event. */
    gas_targets targets;
    /* Which of the ability's waits or callbacks it has come to; see gas_continue_at. */
    size_t continuation;
    const char *continuation_name;
} gas_task_result;

/* NULL, GAS_THEN_END, or one of the ability's `callbacks`. */
typedef void (*gas_callback)(gas_activation *act, const gas_task_result *result);

/* In place of a callback, ends the run: finished if the task completed or fired, and otherwise
 * cancelled. No function has this address, even on WebAssembly, which numbers them from 1. */
/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define GAS_THEN_END ((gas_callback)UINTPTR_MAX)

/* Gives back `task`, so that it can wrap a wait. */
GAS_API gas_task gas_with_timeout(gas_activation *act, gas_task task, gas_time timeout);
/* Its callback does not run again. For a task that has ended it does nothing. */
GAS_API gas_status gas_cancel_task(gas_activation *act, gas_task task);

/* ---- Time ---- */

/* Completes after the delay. With 0, it does so through the queue, before the call that began the
 * chain returns. */
GAS_API gas_task gas_wait_delay(gas_activation *act, gas_time delay, gas_callback callback);
/* On a named clock, such as turns. */
GAS_API gas_task gas_wait_clock(gas_activation *act, gas_clock clock, gas_time delay,
                                gas_callback callback);
/* A count for gas_wait_repeat that never runs out. */
#define GAS_ENDLESS UINT32_MAX
/* Fires after each interval, of 1 ms or more. The last of `count`, which is above 0 and may be
 * GAS_ENDLESS, completes it. Sets `index`, from 0. */
GAS_API gas_task gas_wait_repeat(gas_activation *act, gas_time interval, uint32_t count,
                                 gas_callback callback);
/* Fires at the end of each gas_advance in which the owner's clock has moved. `time` is how far. */
GAS_API gas_task gas_wait_ticks(gas_activation *act, gas_callback callback);

/* ---- Input. The first two are for the input of the run's spec. ---- */

/* A press that is waiting in the input buffer completes it at once. */
GAS_API gas_task gas_wait_press(gas_activation *act, gas_callback callback);
/* `time` is how long it was held; 0, at once, if it is not. */
GAS_API gas_task gas_wait_release(gas_activation *act, gas_callback callback);
/* Completes at the next press of that input. */
GAS_API gas_task gas_wait_input(gas_activation *act, gas_input input, gas_callback callback);
/* Completes when the owner confirms; see gas_set_confirm_inputs. */
GAS_API gas_task gas_wait_confirm(gas_activation *act, gas_callback callback);
/* Completes when the owner presses its input for cancelling. */
GAS_API gas_task gas_wait_cancel(gas_activation *act, gas_callback callback);

/* ---- Notices. These set `notice`, and `value` to its value or an event's magnitude. A zero actor
 * is the owner. ---- */

/* Which notices a task waits for. A zero member passes them all. */
typedef struct gas_watch {
    uint64_t kinds; /* As GAS_ON(EVENT). The rest is as in gas_listener_desc. */
    gas_actor actor;
    gas_tag tag;
    gas_attribute attribute;
    gas_effect effect;
    gas_ability ability;
    bool as_source;
    bool repeat;                 /* Fires for each one, and does not complete. */
    gas_notice_kinds more_kinds; /* It hears these too. */
} gas_watch;

/* Any notice but those of its own run. The waits below are short forms of this one. */
GAS_API gas_task gas_wait_for(gas_activation *act, const gas_watch *watch, gas_callback callback);

/* Completes when the owner is sent an event with this tag, or a descendant. Sets `event`. */
GAS_API gas_task gas_wait_event(gas_activation *act, gas_tag tag, gas_callback callback);
/* Fires for each change in how many times the actor holds the tag. */
GAS_API gas_task gas_wait_tag_count(gas_activation *act, gas_actor actor, gas_tag tag,
                                    gas_callback callback);
/* Fires for each change of the attribute's current value. */
GAS_API gas_task gas_wait_attribute_change(gas_activation *act, gas_actor actor,
                                           gas_attribute attribute, gas_callback callback);

/* What the actor is to a hit that gas_wait_hit waits for. */
typedef enum gas_hit_role {
    GAS_DAMAGED, /* A hit has landed on the actor, even if a shield took it all. */
    GAS_DEALT,   /* A hit of the actor's has landed. */
    GAS_HEALED,
    GAS_HEALING_DEALT,
    GAS_DIED /* A hit has killed the actor. */
} gas_hit_role;

/* Fires for each such hit, which is `notice->hit`; `value` is what it dealt. As a trigger does, it
 * passes over secondary hits, unless one kills. */
GAS_API gas_task gas_wait_hit(gas_activation *act, gas_actor actor, gas_hit_role role,
                              gas_callback callback);

/* Waits for an effect with this tag to be applied to the owner. A zero tag is any effect, here and
 * in the next two. */
GAS_API gas_task gas_wait_effect_received(gas_activation *act, gas_tag tag, gas_callback callback);
/* Waits for the owner to apply such an effect. */
GAS_API gas_task gas_wait_effect_dealt(gas_activation *act, gas_tag tag, gas_callback callback);
/* Waits for an immunity of the owner's to stop such an effect. */
GAS_API gas_task gas_wait_immunity(gas_activation *act, gas_tag tag, gas_callback callback);
/* Waits for the owner to activate another ability with this tag. A zero tag is any ability, here
 * and in the next two. */
GAS_API gas_task gas_wait_ability_activated(gas_activation *act, gas_tag tag,
                                            gas_callback callback);
/* Waits for such an ability to commit. */
GAS_API gas_task gas_wait_ability_committed(gas_activation *act, gas_tag tag,
                                            gas_callback callback);
/* Waits for a run of such an ability to end. */
GAS_API gas_task gas_wait_ability_ended(gas_activation *act, gas_tag tag, gas_callback callback);
/* Completes when the effect is gone. */
GAS_API gas_task gas_wait_effect_removed(gas_activation *act, gas_active_effect effect,
                                         gas_callback callback);
/* Fires for each change of its stacks, and completes when it is gone. */
GAS_API gas_task gas_wait_stack_change(gas_activation *act, gas_active_effect effect,
                                       gas_callback callback);

/* ---- States: each completes when it holds, at once if it already does ---- */

/* Until the actor holds the tag, or a descendant. */
GAS_API gas_task gas_wait_tag_added(gas_activation *act, gas_actor actor, gas_tag tag,
                                    gas_callback callback);
/* Until it holds neither. */
GAS_API gas_task gas_wait_tag_removed(gas_activation *act, gas_actor actor, gas_tag tag,
                                      gas_callback callback);
/* Until the actor meets the condition. */
GAS_API gas_task gas_wait_condition(gas_activation *act, gas_actor actor, gas_condition condition,
                                    gas_callback callback);

/* Until the attribute's current value compares so with the limit. Sets `value`. */
GAS_API gas_task gas_wait_threshold(gas_activation *act, gas_actor actor, gas_attribute attribute,
                                    gas_comparison is, double limit, gas_callback callback);
/* The same for one attribute over another, as Health over MaxHealth. A ratio over 0 meets nothing.
 */
GAS_API gas_task gas_wait_ratio(gas_activation *act, gas_actor actor, gas_attribute attribute,
                                gas_attribute over, gas_comparison is, double limit,
                                gas_callback callback);

/* ---- Groups of a run's tasks. When a group ends, it cancels those that are left. ---- */

/* Ends as the first to end does, with its result; `index` says which. */
GAS_API gas_task gas_wait_first(gas_activation *act, const gas_task *tasks, size_t count,
                                gas_callback callback);
/* Completes when all have. Ends at once, with its result and `index`, if one does not. */
GAS_API gas_task gas_wait_all(gas_activation *act, const gas_task *tasks, size_t count,
                              gas_callback callback);

/* gas_wait_first(act, GAS_TASKS(gas_wait_release(act, NULL), gas_wait_delay(act, limit, NULL)), go)
 * C leaves the order of those calls to the compiler, which can change a replay between compilers.
 * Where that matters, start the tasks first and name them here. */
#define GAS_TASKS(...)                                                                             \
    (const gas_task[]){__VA_ARGS__}, sizeof((const gas_task[]){__VA_ARGS__}) / sizeof(gas_task)

/* ---- Requests to the host: to spawn, to move, to find a path ---- */

/* The host gets a REQUEST notice, whose context's hit is `target` (which may be NULL) and whose
 * causer is the avatar. It sets `value` and `targets` from the answer. A change of avatar cancels
 * the run. */
GAS_API gas_task gas_wait_request(gas_activation *act, gas_tag what, double amount,
                                  const gas_target *target, gas_callback callback);

/* A replay of the same request has the same ticket. */
typedef struct gas_ticket {
    gas_task task;
    uint64_t check;
} gas_ticket;

/* What gas_answer_request needs, from a REQUEST notice. Keep it for as long as the work takes. */
GAS_INLINE gas_ticket gas_ticket_of(const gas_notice *request) {
    const gas_ticket ticket = {request->task, request->ticket_check};
    return ticket;
}

/* What the host says has come of a request. */
typedef struct gas_answer {
    bool failed;
    double value;
    gas_targets targets;
} gas_answer;

/* An answer that is late, repeated, or to a request that a rollback has undone gives GAS_REFUSED
 * and changes nothing. NULL is a plain success. */
GAS_API gas_status gas_answer_request(gas_world *world, gas_ticket ticket,
                                      const gas_answer *answer);

/* ---- Listing ---- */

/* What gas_read_task gives. */
typedef struct gas_task_info {
    gas_task_kind kind;
    gas_run run; /* Its serial is zero for a node's, in a graph that is no ability's. */
    gas_time elapsed;
    gas_time wakes_in; /* These two are GAS_FOREVER where there is none. */
    gas_time times_out_in;
    gas_actor watched;
    gas_tag request; /* Zero unless it waits for the host; then the rest is set. */
    double amount;
    gas_target target;
    gas_ticket ticket;
    bool awaits_confirm; /* A press of the Confirm input would complete it. */
} gas_task_info;

/* Oldest first: start from a zero `after`, and stop at a zero serial. */
GAS_API gas_task gas_next_task(gas_world *world, gas_actor actor, gas_task after);
/* False once it has ended. It never gives an error. */
GAS_API bool gas_task_exists(const gas_world *world, gas_task task);
/* Tells of a task that has not ended. */
GAS_API gas_status gas_read_task(gas_world *world, gas_task task, gas_task_info *info);

#ifdef __cplusplus
}
#endif
#endif
