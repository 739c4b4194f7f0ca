/* A task's three timers: its wake, its time-out, and the end of each step. */
#include "abilities/tasks/tasks.h"

static void set(gas_world *world, const gasi_actor *actor, gasi_timer *timer, gas_time delay) {
    gasi_timer_set(world, actor, timer, gasi_clock_now(world, actor, timer->clock) + delay,
                   GASI_PHASE_TASK, ++world->root.order);
}

void gasi_start_ticking(gas_world *world, gasi_actor *actor, gasi_task *task) {
    gasi_timer_set(world, actor, &task->step, 0, GASI_PHASE_TASK, task->order);
}

static void wake(gas_world *world, gasi_actor *actor, gasi_task *task) {
    const gas_task_kind_desc *desc = &gasi_kind_of(world, task)->desc;
    gasi_task_call call = gasi_call_of(world, actor, task);
    if (desc->wake)
        desc->wake(&call.shown);
    else
        gasi_report_status(world, actor, task, GAS_TASK_COMPLETED);
}

static void wake_in_turn(gas_world *world, const gasi_reaction *reaction) {
    gasi_task *task = reaction->subject;
    const bool due = task->waking && gasi_is_waiting(task);
    task->waking = false;
    if (due) wake(world, reaction->actor, task);
}

static void tick(gas_world *world, gasi_actor *actor, gasi_task *task) {
    const gas_time step = gasi_clock_now(world, actor, 0) - task->ticked;
    task->ticked += step;
    gasi_start_ticking(world, actor, task);
    gasi_task_call call = gasi_call_of(world, actor, task);
    if (step) gasi_kind_of(world, task)->desc.tick(&call.shown, step);
}

void gasi_fire_task(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    gasi_task *task = (gasi_task *)record;
    if (offset == offsetof(gasi_task, wake))
        wake(world, actor, task);
    else if (offset == offsetof(gasi_task, step))
        tick(world, actor, task);
    else
        gasi_report_status(world, actor, task, GAS_TASK_TIMED_OUT);
}

gas_status gas_task_sleep(gas_task_call *shown, gas_clock clock, gas_time delay) {
    static const gasi_reaction_kind WAKE = {.run = wake_in_turn, .drop = gasi_drop_task};
    const gasi_task_call *call = (gasi_task_call *)shown;
    if (!call) return GAS_ERROR_NULL;
    gas_world *world = shown->world;
    gasi_task *task = call->task;
    if (!gasi_use_def_or_none(world, GAS_KIND_CLOCK, clock.id) ||
        !gasi_use_duration(world, delay, "the delay"))
        return gasi_status(world);
    const gasi_run *run = gasi_is_waiting(task) ? gasi_run_of(world, call->actor, task) : NULL;
    if (!run) return GAS_OK;
    gasi_timer_stop(world, &task->wake);
    task->wake.clock = (uint16_t)gasi_id_of(clock.id);
    if (delay)
        set(world, call->actor, &task->wake, delay);
    else if (!task->waking)
        gasi_queue(world, &WAKE, &gasi_ability_of(world, &run->record)->def, call->actor, task,
                   NULL);
    task->waking = !delay;
    return gasi_world_status(world);
}

gas_task gas_with_timeout(gas_activation *act, gas_task task, gas_time timeout) {
    if (!gasi_use_run(act, "gas_with_timeout")) return (gas_task){{0}, 0};
    gas_world *world = act->world;
    gasi_task *found = gasi_use_record(world, GASI_TASKS, task.actor, task.serial, "task");
    if (!found || !gasi_use_duration(world, timeout, "the time-out"))
        return gasi_fail_to_start(act);
    gasi_actor *owner = gasi_owner_of(world, &found->record);
    gasi_touch_record(world, owner, &found->record);
    if (!timeout)
        gasi_report_status(world, owner, found, GAS_TASK_TIMED_OUT);
    else if (!found->ending)
        set(world, owner, &found->timeout, timeout);
    return task;
}
