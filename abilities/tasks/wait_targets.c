/* Waiting for targets to be confirmed. */
#include "abilities/policies.h"
#include "abilities/targeting.h"
#include "abilities/tasks/tasks.h"
#include "world/contexts.h"

#include <float.h>

typedef struct targets_arguments {
    const gas_targeting *targeting;
    gas_confirmation confirmation;
} targets_arguments;

static void confirm(gas_task_call *task, const gas_targets *given) {
    const gasi_task_call *call = (gasi_task_call *)task;
    gas_targets possible;
    if (given && gasi_client_is_asking(task->world)) {
        possible = gasi_targets_within_reach(task->world, call->actor, task->state, *given);
        given = &possible;
    }
    gasi_run *run = gasi_run_of(task->world, call->actor, call->task);
    const gas_targets targets =
        gasi_find_targets(task->world, gasi_ability_of(task->world, &run->record), call->actor,
                          run->target, task->state, given);
    gasi_store_targets(task->world, run, targets);
    gas_task_report(task, &(gas_task_result){.targets = targets});
}

static gas_status start(gas_task_call *task, const void *given) {
    const targets_arguments *arguments = given;
    *(gas_targeting *)task->state = *arguments->targeting;
    if ((unsigned)arguments->confirmation > GAS_CONFIRM_BY_GAME)
        return gasi_fail(task->world, GAS_ERROR_INVALID, "%d is not a gas_confirmation",
                         (int)arguments->confirmation);
    if (arguments->confirmation == GAS_CONFIRM_AT_ONCE) confirm(task, NULL);
    if (arguments->confirmation != GAS_CONFIRM_BY_PLAYER) return GAS_OK;
    ((gasi_task_call *)task)->task->awaits = 1 << GASI_CONFIRM | 1 << GASI_CANCEL;
    return gas_task_watch(task, &(gas_watch){.kinds = GAS_ON(INPUT_PRESSED)});
}

static void hear(gas_task_call *task, const gas_notice *notice) {
    const gas_defs *defs = task->world->defs;
    if (notice->input.id == gasi_built_in_def(defs, GASI_CONFIRM)->handle)
        confirm(task, NULL);
    else if (notice->input.id == gasi_built_in_def(defs, GASI_CANCEL)->handle)
        gas_task_report(task, &(gas_task_result){.status = GAS_TASK_FAILED});
}

#define FIELD(member, type) GAS_FIELD(gas_targeting, member, type)
#define WITHIN(member, type, most) GAS_FIELD_WITHIN(gas_targeting, member, type, 0, most)
const gas_task_kind_desc GASI_TARGETS_TASK = {
    .name = "gas.targets",
    .start = start,
    .hear = hear,
    .state =
        GAS_STATE_WITH(gas_targeting, WITHIN(shape, UINT, GAS_SHAPE_RAY),
                       WITHIN(range, FLOAT, FLT_MAX), WITHIN(radius, FLOAT, FLT_MAX),
                       FIELD(filter, DEFINITION), FIELD(limit, UINT), FIELD(include_owner, BOOL))};

gas_task gas_wait_targets(gas_activation *act, const gas_targeting *targeting,
                          gas_confirmation confirmation, gas_callback callback) {
    targeting = act ? gasi_use_targeting(act->world, targeting) : NULL;
    if (!targeting) return gasi_fail_to_start(act);
    return gasi_start_built_in(act, GASI_TASK_TARGETS,
                               &(targets_arguments){targeting, confirmation}, callback);
}

gas_status gas_confirm_targets(gas_world *world, gas_actor actor, const gas_targets *targets) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || (targets && !gasi_use_targets(world, *targets)) || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_CONFIRM, actor, .flag = targets,
                .targets = targets ? *targets : (gas_targets){0});
    bool any = false;
    GASI_EACH(gasi_task, task, world, owner, GASI_TASKS) {
        if (task->ending ||
            task->record.def != gasi_built_in_def(world->defs, GASI_TASK_TARGETS)->id)
            continue;
        if (!task->awaits && !gasi_may_steer(world, gasi_run_of(world, owner, task))) continue;
        gasi_task_call call = gasi_call_of(world, owner, task);
        confirm(&call.shown, targets);
        any = true;
    }
    const gas_status status = gasi_end(world, any ? GAS_OK : GAS_REFUSED);
    return status == GAS_REFUSED ? gasi_decline(world, "no task of the actor waits for targets")
                                 : status;
}
