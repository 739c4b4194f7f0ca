/* Play montage and wait. */
#include "abilities/tasks/tasks.h"
#include "motion/animation/packing.h"
#include "world/component.h"

#include <gaskit/moves.h>

static gas_status start(gas_task_call *task, const void *given) {
    const gasi_montage_arguments *arguments = given;
    gas_world *world = task->world;
    if (!gasi_use_pointer(world, arguments, "the task's arguments")) return gasi_status(world);
    const gas_active_montage montage =
        gasi_start_montage(world, gasi_actor_of(world, task->actor), arguments->montage,
                           arguments->desc, task->task.serial);
    if (!montage.serial) return gasi_status(world);
    const gasi_component *component = gasi_component_of(world, gasi_actor_of(world, task->actor));
    if (arguments->move && component && component->placed)
        gas_propel(world, task->actor, arguments->move);
    *(gasi_montage_wait *)task->state =
        (gasi_montage_wait){montage.serial, arguments->fires, arguments->desc->hear_notifies};
    return gas_task_watch(task, &(gas_watch){.kinds = GAS_ON(MONTAGE)});
}

static void clean_up(gas_task_call *task, gas_task_status status) {
    (void)status;
    const gas_active_montage montage = {task->actor, ((gasi_montage_wait *)task->state)->montage};
    const gasi_playing *playing =
        gasi_record_of(task->world, GASI_MONTAGES, montage.actor, montage.serial);
    if (playing && gasi_is_playing(&playing->play) && !playing->outlives_task)
        gas_cancel_montage(task->world, montage, GAS_OWN_FADE);
}

const gas_task_kind_desc GASI_MONTAGE_TASK_CODE = {GASI_MONTAGE_TASK, .start = start,
                                                   .clean_up = clean_up};

gas_task gas_wait_montage(gas_activation *act, gas_montage montage,
                          const gas_start_montage_desc *desc, gas_callback callback) {
    if (!act) return gasi_fail_to_start(act);
    desc = GASI_OR_ZEROED(gas_start_montage_desc, desc);
    return gas_start_task(act, gas_find_task_kind(act->world->defs, GASI_MONTAGE_TASK, NULL),
                          &(gasi_montage_arguments){montage, desc, callback != GAS_THEN_END, NULL},
                          callback);
}
