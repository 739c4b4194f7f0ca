/* Patrolling as an ability's task, and the body with which content alone can do it. */
#include "abilities/tasks/tasks.h"
#include "motion/patrols/state.h"

static gas_status start(gas_task_call *task, const void *given) {
    const gasi_patrol_arguments *arguments = given;
    gas_world *world = task->world;
    const gasi_patrol_def *def = gasi_use_pointer(world, arguments, "the task's arguments")
                                     ? gasi_use_def(world, GAS_KIND_PATROL, arguments->patrol.id)
                                     : NULL;
    if (!def) return gasi_status(world);
    gasi_start_patrol(world, ((gasi_task_call *)task)->actor, def,
                      &(gasi_patrol_driver){.task = task->task.serial, .fires = arguments->fires});
    return gasi_world_status(world);
}

static void clean_up(gas_task_call *task, gas_task_status status) {
    (void)status;
    gasi_patrolling *patrol = gasi_patrol_of(task->world, gasi_actor_of(task->world, task->actor));
    if (patrol && patrol->driver.task == task->task.serial)
        gasi_abandon_patrol(task->world, patrol);
}

gasi_task *gasi_task_of_patrol(const gas_world *world, const gasi_actor *actor,
                               const gasi_patrolling *patrol) {
    gasi_task *task = gasi_find(world, actor, GASI_TASKS, patrol->driver.task);
    return task && gasi_kind_of(world, task)->desc.start == start ? task : NULL;
}

gas_task gas_wait_patrol(gas_activation *act, gas_patrol_kind patrol, gas_callback callback) {
    if (!act) return gasi_fail_to_start(act);
    return gas_start_task(act, gas_find_task_kind(act->world->defs, GASI_PATROL_TASK, NULL),
                          &(gasi_patrol_arguments){patrol, callback != GAS_THEN_END}, callback);
}

static void on_patrol(gas_activation *act, const gas_task_result *result) {
    if (result->status == GAS_TASK_COMPLETED) gas_end(act);
    if (result->status == GAS_TASK_FAILED) gas_end_cancelled(act);
}

static void set_out(gas_activation *act) {
    if (gas_commit_or_cancel(act))
        gas_wait_patrol(act, ((const gasi_patrol_needs *)act->needs)->patrol, on_patrol);
}

static const gas_body_desc BODY = {"stock.Patrol", .activate = set_out,
                                   .callbacks = GAS_CALLBACKS(on_patrol)};

void gasi_join_patrol_task(gas_defs *defs) {
    gasi_give_task_code(
        defs, &(gas_task_kind_desc){GASI_PATROL_TASK, .start = start, .clean_up = clean_up});
    gasi_give_body_code(defs, &BODY);
}
