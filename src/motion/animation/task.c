/* Play montage and wait. */
#include "abilities/tasks/tasks.h"
#include "motion/animation/packing.h"

typedef struct montage_wait {
    uint64_t montage; /* The serial of its record. */
    bool blend_out;
    bool notifies;
} montage_wait;

typedef struct montage_arguments {
    gas_montage montage;
    const gas_start_montage_desc *desc;
    bool fires;
} montage_arguments;

static gas_status start(gas_task_call *task, const void *given) {
    const montage_arguments *arguments = given;
    gas_world *world = task->world;
    if (!gasi_use_pointer(world, arguments, "the task's arguments")) return gasi_status(world);
    const gas_active_montage montage =
        gasi_start_montage(world, gasi_actor_of(world, task->actor), arguments->montage,
                           arguments->desc, task->task.serial);
    if (!montage.serial) return gasi_status(world);
    *(montage_wait *)task->state =
        (montage_wait){montage.serial, arguments->fires, arguments->desc->hear_notifies};
    return gas_task_watch(task, &(gas_watch){.kinds = GAS_ON(MONTAGE)});
}

static void hear(gas_task_call *task, const gas_notice *notice) {
    const montage_wait *wait = task->state;
    const uint32_t kind = notice->reason;
    if (notice->kind != GAS_NOTICE_MONTAGE || notice->active_montage.serial != wait->montage)
        return;
    const bool failed = kind == GAS_MONTAGE_INTERRUPTED || kind == GAS_MONTAGE_CANCELLED;
    const bool fires =
        notice->tag.id ? wait->notifies : kind == GAS_MONTAGE_BLEND_OUT && wait->blend_out;
    if (!fires && !failed && kind != GAS_MONTAGE_COMPLETED) return;
    const gas_task_status status = fires    ? GAS_TASK_FIRED
                                   : failed ? GAS_TASK_FAILED
                                            : GAS_TASK_COMPLETED;
    gas_task_report(task, &(gas_task_result){status, .index = kind, .notice = notice});
}

static void clean_up(gas_task_call *task, gas_task_status status) {
    (void)status;
    const gas_active_montage montage = {task->actor, ((montage_wait *)task->state)->montage};
    const gasi_playing *playing =
        gasi_record_of(task->world, GASI_MONTAGES, montage.actor, montage.serial);
    if (playing && gasi_is_playing(&playing->play) && !playing->outlives_task)
        gas_cancel_montage(task->world, montage, GAS_OWN_FADE);
}

const gas_task_kind_desc GASI_MONTAGE_TASK = {
    .name = "gas.montage",
    .start = start,
    .hear = hear,
    .clean_up = clean_up,
    .state = GAS_STATE_WITH(montage_wait, GAS_FIELD(montage_wait, montage, UINT),
                            GAS_FIELD(montage_wait, blend_out, BOOL),
                            GAS_FIELD(montage_wait, notifies, BOOL))};

gas_task gas_wait_montage(gas_activation *act, gas_montage montage,
                          const gas_start_montage_desc *desc, gas_callback callback) {
    if (!act) return gasi_fail_to_start(act);
    desc = GASI_OR_ZEROED(gas_start_montage_desc, desc);
    return gas_start_task(act, gas_find_task_kind(act->world->defs, GASI_MONTAGE_TASK.name, NULL),
                          &(montage_arguments){montage, desc, callback != GAS_THEN_END}, callback);
}
