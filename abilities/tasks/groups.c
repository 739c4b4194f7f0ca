/* First-of and all-of. */
#include "abilities/tasks/tasks.h"

typedef struct group {
    uint32_t left;
    bool all;
} group;

typedef struct group_arguments {
    const gas_task *tasks;
    size_t count;
    bool all;
} group_arguments;

static bool is_group(const gas_world *world, const gasi_task *task) {
    return task->record.def == gasi_built_in_def(world->defs, GASI_TASK_GROUP)->id;
}

/* `result` is NULL if the member was cancelled. */
static void count_member(gas_world *world, gasi_actor *actor, gasi_task *task, uint32_t place,
                         const gas_task_result *result) {
    if (!gasi_is_waiting(task)) return;
    group *state = gasi_call_of(world, actor, task).shown.state;
    gas_task_result outcome = result ? *result : (gas_task_result){.status = GAS_TASK_FAILED};
    outcome.index = place;
    const bool decides = state->all ? outcome.status != GAS_TASK_COMPLETED : result != NULL;
    if (!--state->left || decides) gasi_report_task(world, actor, task, &outcome);
}

/* A member that has already ended keeps its callback, unless it came after the first of first-of.
 */
static void cancel_members(gas_world *world, gasi_actor *actor, const gasi_task *task) {
    const bool decided =
        task->result &&
        !((group *)gasi_state_of(gasi_kind_of(world, task)->def.layouts, &task->record))->all;
    GASI_EACH(gasi_task, member, world, actor, GASI_TASKS)
        if (member->group == task->record.serial &&
            (!member->ending || (decided && member->place != task->result->index)))
            gasi_cancel_task(world, actor, member);
}

void gasi_tell_group(gas_world *world, gasi_actor *actor, const gasi_task *task,
                     const gas_task_result *result) {
    if (is_group(world, task)) cancel_members(world, actor, task);
    gasi_task *parent = task->group ? gasi_find(world, actor, GASI_TASKS, task->group) : NULL;
    if (parent) count_member(world, actor, parent, task->place, result);
}

static gas_status enrol(const gasi_task_call *call, gas_task handle, size_t place) {
    gas_world *world = call->shown.world;
    gasi_task *member = gasi_use_record(world, GASI_TASKS, handle.actor, handle.serial, "task");
    if (!member) return gasi_status(world);
    if (handle.actor.id != call->shown.actor.id || member->run != call->task->run ||
        member->group || member == call->task)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "task %zu of the group is of another run, or is already in a group",
                         place);
    member->group = call->task->record.serial;
    member->place = (uint32_t)place;
    gasi_touch(world, call->actor);
    return GAS_OK;
}

static gas_status start(gas_task_call *shown, const void *given) {
    const gasi_task_call *call = (gasi_task_call *)shown;
    const group_arguments *arguments = given;
    gas_world *world = shown->world;
    if (arguments->count && !gasi_use_pointer(world, arguments->tasks, "the list of tasks"))
        return gasi_status(world);
    *(group *)shown->state = (group){(uint32_t)arguments->count, arguments->all};
    for (size_t i = 0; i < arguments->count; i++)
        if (enrol(call, arguments->tasks[i], i) != GAS_OK) return gasi_status(world);
    if (!arguments->count)
        gasi_report_status(world, call->actor, call->task,
                           arguments->all ? GAS_TASK_COMPLETED : GAS_TASK_FAILED);
    for (size_t i = 0; i < arguments->count; i++) {
        const gasi_task *member =
            gasi_find(world, call->actor, GASI_TASKS, arguments->tasks[i].serial);
        if (member && member->ending)
            count_member(world, call->actor, call->task, member->place, member->result);
    }
    return GAS_OK;
}

const gas_task_kind_desc GASI_GROUP_TASK = {
    .name = "gas.group",
    .start = start,
    .state = GAS_STATE_WITH(group, GAS_FIELD(group, left, UINT), GAS_FIELD(group, all, BOOL))};

gas_task gas_wait_first(gas_activation *act, const gas_task *tasks, size_t count,
                        gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_GROUP, &(group_arguments){tasks, count, false},
                               callback);
}

gas_task gas_wait_all(gas_activation *act, const gas_task *tasks, size_t count,
                      gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_GROUP, &(group_arguments){tasks, count, true},
                               callback);
}
