/* Calling an ability's routine: as its run starts, and after each of its waits. */
#include "abilities/tasks/tasks.h"

static bool resumes_routine(const gasi_activation *act, const gasi_task *task) {
    return gasi_is_live(&task->record) && task->run == act->run->record.serial &&
           gasi_callback_at(act->def, task->callback) == gasi_resume_routine;
}

static bool is_waiting(const gasi_activation *act) {
    if (!act->run->tasks) return false;
    if (act->continued && resumes_routine(act, act->continued)) return true;
    GASI_EACH(gasi_task, task, act->shown.world, act->actor, GASI_TASKS)
        if (resumes_routine(act, task)) return true;
    return false;
}

static void call_routine(gasi_activation *act, const gas_task_result *result) {
    act->shown.result = result;
    act->continued = NULL;
    act->def->code.routine.function(&act->shown);
    if (!gas_has_ended(&act->shown) && !is_waiting(act)) gas_end(&act->shown);
}

void gasi_start_routine(gas_activation *act) {
    call_routine((gasi_activation *)act, NULL);
}

/* A task that has only fired goes on, but its wait is over. Left alone, each round of a loop would
 * leave another such task behind. */
void gasi_resume_routine(gas_activation *shown, const gas_task_result *result) {
    gasi_activation *act = (gasi_activation *)shown;
    gas_world *world = shown->world;
    gasi_task *fired = result->status == GAS_TASK_FIRED
                           ? gasi_find(world, act->actor, GASI_TASKS, result->task.serial)
                           : NULL;
    if (fired) {
        fired->callback = 0;
        gasi_touch(world, act->actor);
    }
    call_routine(act, result);
    if (fired && !world->failed && gasi_is_live(&fired->record) && !fired->callback &&
        !fired->group)
        gas_cancel_task(shown, result->task);
}
