/* A task once it has started: how it wakes, fires and ends. It stops waiting at once, but keeps
 * its record until its callback's turn, so that cancelling it in between still silences it. */
#include "abilities/tasks/tasks.h"
#include "world/contexts.h"

/* What its reactions are put down to: its ability or, with no run, its kind. NULL if its run has
 * ended. */
static const gasi_def *maker_of(const gas_world *world, const gasi_actor *actor,
                                const gasi_task *task) {
    if (!task->run) return &gasi_kind_of(world, task)->def;
    const gasi_run *run = gasi_run_of(world, actor, task);
    return run ? &gasi_ability_of(world, &run->record)->def : NULL;
}

static void tell_node(gas_world *world, const gasi_actor *actor, const gasi_task *task,
                      const gas_task_result *result) {
    gasi_record *wait = gasi_node_wait_of(world, actor, task);
    if (wait) gasi_kind_of(world, task)->tell_node(world, wait, result);
}

static void stop_waiting(gas_world *world, const gasi_actor *actor, gasi_task *task) {
    gasi_timer_stop(world, &task->wake);
    gasi_timer_stop(world, &task->timeout);
    gasi_timer_stop(world, &task->step);
    if (task->watched.id) gasi_index_task(world, actor, task, false);
    task->ending = true;
}

static void clean_up(gas_world *world, const gasi_reaction *reaction) {
    gasi_task *task = reaction->subject;
    const gas_task_kind_desc *desc = &gasi_kind_of(world, task)->desc;
    if (task->request)
        gasi_announce_request(world, reaction->actor, &task->record, task->request,
                              GAS_NOTICE_REQUEST_DROPPED, task->run ? reaction->def : NULL);
    if (!desc->clean_up) return;
    gasi_task_call call = gasi_call_of(world, reaction->actor, task);
    desc->clean_up(&call.shown, task->result ? task->result->status : GAS_TASK_CANCELLED);
}

static void deliver(gas_world *world, const gasi_reaction *reaction) {
    gasi_task *task = reaction->subject;
    gas_task_result *result = (gas_task_result *)reaction->detail; /* The copy that was kept. */
    if (!gasi_is_live(&task->record)) return;
    gasi_run *run = gasi_run_of(world, reaction->actor, task);
    if (result->status != GAS_TASK_FIRED) {
        gasi_record_end(world, reaction->actor, GASI_TASKS, &task->record);
        if (run) run->tasks--;
        clean_up(world, reaction);
    }
    if (GASI_UNLIKELY(task->group)) tell_node(world, reaction->actor, task, result);
    if (!run || !gasi_is_live(&run->record) || world->failed) return;
    gasi_activation act;
    gasi_show_run(&act, world, reaction, run);
    gasi_continue(&act, task->callback, result);
}

/* The `drop` of a task's reactions: it ends the run. */
static void drop_task(gas_world *world, const gasi_reaction *reaction) {
    gasi_task *task = reaction->subject;
    if (!gasi_is_live(&task->record)) return;
    if (task->run)
        gasi_end_run(world, reaction->actor, gasi_run_of(world, reaction->actor, task),
                     GAS_END_FAILED);
    else
        gasi_cancel_task(world, reaction->actor, task);
}

static const gas_task_result *keep(gas_world *world, const gasi_actor *actor, const gasi_task *task,
                                   const gas_task_result *result) {
    gas_task_result *kept = gasi_scratch(world, sizeof *kept);
    if (!kept) return NULL;
    *kept = *result;
    kept->task = (gas_task){actor->handle, task->record.serial};
    kept->elapsed = gasi_clock_now(world, actor, 0) - task->started;
    kept->event = NULL;
    if (result->targets.count)
        kept->targets.items = gasi_scratch_copy(world, result->targets.items,
                                                result->targets.count * sizeof(gas_target));
    gas_notice *notice =
        result->notice ? gasi_scratch_copy(world, result->notice, sizeof *notice) : NULL;
    kept->notice = notice;
    if (notice && gasi_keep_notice(world, &world->scratch, notice) &&
        notice->kind == GAS_NOTICE_EVENT)
        kept->event = notice->event;
    return world->failed ? NULL : kept;
}

static const gasi_reaction_kind DELIVER = {.run = deliver, .drop = drop_task};

void gasi_skip_queue_for_report(const gasi_activation *act) {
    gasi_skip_queue(act->shown.world, &DELIVER, &act->def->def, act->actor, NULL);
}

void gasi_report_task(gas_world *world, gasi_actor *actor, gasi_task *task,
                      const gas_task_result *result) {
    const gasi_def *maker = gasi_is_waiting(task) ? maker_of(world, actor, task) : NULL;
    result = maker ? keep(world, actor, task, result) : NULL;
    if (!result) return;
    gasi_queue(world, &DELIVER, maker, actor, task, result);
    if (result->status == GAS_TASK_FIRED) return;
    stop_waiting(world, actor, task);
    task->result = result;
    gasi_tell_group(world, actor, task, result);
}

void gasi_report_status(gas_world *world, gasi_actor *actor, gasi_task *task,
                        gas_task_status status) {
    gasi_report_task(world, actor, task, &(gas_task_result){.status = status});
}

/* `run` is NULL if it has none. */
static void discard(gas_world *world, gasi_actor *actor, gasi_run *run, gasi_task *task) {
    static const gasi_reaction_kind CLEAN_UP = {.run = clean_up, .drop = clean_up};
    if (!task->ending) stop_waiting(world, actor, task);
    gasi_record_end(world, actor, GASI_TASKS, &task->record);
    if (run) run->tasks--;
    const gasi_task_def *kind = gasi_kind_of(world, task);
    if (task->request || kind->desc.clean_up)
        gasi_queue(world, &CLEAN_UP, run ? &gasi_ability_of(world, &run->record)->def : &kind->def,
                   actor, task, NULL);
}

void gasi_cancel_task(gas_world *world, gasi_actor *actor, gasi_task *task) {
    const bool waiting = !task->ending;
    discard(world, actor, gasi_run_of(world, actor, task), task);
    if (waiting) gasi_tell_group(world, actor, task, NULL);
    tell_node(world, actor, task, &(gas_task_result){.status = GAS_TASK_FAILED});
}

void gasi_cancel_tasks_of(gas_world *world, gasi_actor *actor, gasi_run *run) {
    uint64_t serial = run->record.serial;
    for (gasi_task *task;
         run->tasks && (task = gasi_record_after(world, actor, GASI_TASKS, serial));) {
        serial = task->record.serial;
        if (task->run == run->record.serial) discard(world, actor, run, task);
    }
}

gas_status gas_cancel_task(gas_activation *act, gas_task task) {
    if (!act || !gasi_begin(act->world, NULL)) return gasi_act_status(act);
    gasi_task *found = gasi_record_of(act->world, GASI_TASKS, task.actor, task.serial);
    if (found) gasi_cancel_task(act->world, gasi_owner_of(act->world, &found->record), found);
    return gasi_end(act->world, GAS_OK);
}

gas_status gas_task_report(gas_task_call *shown, const gas_task_result *result) {
    const gasi_task_call *call = (gasi_task_call *)shown;
    if (!call) return GAS_ERROR_NULL;
    gas_world *world = shown->world;
    result = GASI_OR_ZEROED(gas_task_result, result);
    if (!gasi_use_number(world, result->value, "the result's value") ||
        !gasi_use_targets(world, result->targets))
        return gasi_status(world);
    if ((unsigned)result->status > GAS_TASK_TIMED_OUT)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "a task reports that it completed, fired, failed or timed out");
    gasi_report_task(world, call->actor, call->task, result);
    return gasi_world_status(world);
}

/* ---- Its three timers: its wake, its time-out, and the end of each step ---- */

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
    if (offset == offsetof(gasi_task, wake) && gasi_condition_awaited_by(world, task))
        gasi_begin_drift(world, record, &task->wake);
    if (offset == offsetof(gasi_task, wake))
        wake(world, actor, task);
    else if (offset == offsetof(gasi_task, step))
        tick(world, actor, task);
    else
        gasi_report_status(world, actor, task, GAS_TASK_TIMED_OUT);
}

gas_status gas_task_sleep(gas_task_call *shown, gas_clock clock, gas_time delay) {
    static const gasi_reaction_kind WAKE = {.run = wake_in_turn, .drop = drop_task};
    const gasi_task_call *call = (gasi_task_call *)shown;
    if (!call) return GAS_ERROR_NULL;
    gas_world *world = shown->world;
    gasi_task *task = call->task;
    if (!gasi_use_def_or_none(world, GAS_KIND_CLOCK, clock.id) ||
        !gasi_use_duration(world, delay, "the delay"))
        return gasi_status(world);
    const gasi_def *maker = gasi_is_waiting(task) ? maker_of(world, call->actor, task) : NULL;
    if (!maker) return GAS_OK;
    gasi_timer_stop(world, &task->wake);
    task->wake.clock = (uint16_t)gasi_id_of(clock.id);
    if (delay)
        set(world, call->actor, &task->wake, delay);
    else if (!task->waking)
        gasi_queue(world, &WAKE, maker, call->actor, task, NULL);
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
    gasi_touch(world, owner);
    if (!timeout)
        gasi_report_status(world, owner, found, GAS_TASK_TIMED_OUT);
    else if (!found->ending)
        set(world, owner, &found->timeout, timeout);
    return task;
}

/* ---- Reading one ---- */

bool gas_task_exists(const gas_world *world, gas_task task) {
    return gasi_record_of(world, GASI_TASKS, task.actor, task.serial);
}

gas_status gas_read_task(gas_world *world, gas_task task, gas_task_info *info) {
    const gasi_task *found = gasi_use_record(world, GASI_TASKS, task.actor, task.serial, "task");
    if (!gasi_use_output(world, found, info, sizeof *info)) return gasi_status(world);
    const gasi_actor *owner = gasi_owner_of(world, &found->record);
    gas_task_info ours = {.kind = {gasi_kind_of(world, found)->def.handle},
                          .run = {task.actor, found->run},
                          .elapsed = gasi_clock_now(world, owner, 0) - found->started,
                          .wakes_in = gasi_time_left(world, owner, &found->wake),
                          .times_out_in = gasi_time_left(world, owner, &found->timeout),
                          .watched = found->watched,
                          .awaits_confirm = found->awaits >> GASI_CONFIRM & 1};
    if (found->request) {
        const gasi_request *request = gasi_at(&world->heap, found->request);
        ours.request = gasi_tag_at(world, request->tag);
        ours.amount = request->amount;
        ours.ticket = (gas_ticket){task, request->check};
        if (request->target) ours.target = *(gas_target *)gasi_at(&world->heap, request->target);
    }
    *info = ours;
    return GAS_OK;
}
