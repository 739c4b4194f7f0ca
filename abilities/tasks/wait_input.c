/* Waiting for a press or a release. */
#include "abilities/input_triggers.h"
#include "abilities/policies.h"
#include "abilities/specs.h"
#include "abilities/tasks/tasks.h"

typedef struct input_wait {
    gas_input input; /* Zero for the spec's own. */
    bool release;
} input_wait;

static gasi_ability_spec *spec_of(const gas_task_call *task) {
    const gasi_task_call *call = (const gasi_task_call *)task;
    return gasi_spec_of_run(task->world, gasi_run_of(task->world, call->actor, call->task));
}

static gas_status start(gas_task_call *task, const void *given) {
    const input_wait *wait = given;
    *(input_wait *)task->state = *wait;
    gasi_ability_spec *spec = spec_of(task);
    if (wait->release && !spec->held) return gas_task_report(task, NULL);
    if (!wait->release && !wait->input.id &&
        gasi_is_buffered(task->world, ((gasi_task_call *)task)->actor, spec)) {
        spec->buffered_until = 0;
        return gas_task_report(task, NULL);
    }
    for (gasi_built_in role = GASI_CONFIRM; role <= GASI_CANCEL; role++)
        if (wait->input.id == gasi_built_in_def(task->world->defs, role)->handle)
            ((gasi_task_call *)task)->task->awaits = (uint8_t)(1 << role);
    return gas_task_watch(task, &(gas_watch){.kinds = wait->release ? GAS_ON(INPUT_RELEASED)
                                                                    : GAS_ON(INPUT_PRESSED)});
}

static void hear(gas_task_call *task, const gas_notice *notice) {
    const input_wait *wait = task->state;
    gasi_ability_spec *spec = spec_of(task);
    const uint32_t input = gasi_id_of(notice->input.id);
    if (input != (wait->input.id ? gasi_id_of(wait->input.id) : spec->input)) return;
    if (wait->release && !gasi_may_release(task->world, spec)) return;
    const gas_time now = gasi_clock_now(task->world, ((gasi_task_call *)task)->actor, 0);
    if (!wait->release && !wait->input.id) spec->told = true;
    gas_task_report(task, &(gas_task_result){.time = wait->release ? now - spec->pressed_at : 0,
                                             .notice = notice});
}

void gasi_let_go(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec) {
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        if (task->record.def != gasi_built_in_def(world->defs, GASI_TASK_INPUT)->id) continue;
        gasi_task_call call = gasi_call_of(world, actor, task);
        if (((input_wait *)call.shown.state)->release && spec_of(&call.shown) == spec)
            gas_task_report(
                &call.shown,
                &(gas_task_result){.time = gasi_clock_now(world, actor, 0) - spec->pressed_at});
    }
    gasi_raise_release(world, actor, spec);
    spec->held = false;
}

const gas_task_kind_desc GASI_INPUT_TASK = {
    .name = "gas.input",
    .start = start,
    .hear = hear,
    .state = GAS_STATE_WITH(input_wait, GAS_FIELD(input_wait, input, DEFINITION),
                            GAS_FIELD(input_wait, release, BOOL))};

gas_task gas_wait_press(gas_activation *act, gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_INPUT, &(input_wait){{0}, false}, callback);
}

gas_task gas_wait_release(gas_activation *act, gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_INPUT, &(input_wait){{0}, true}, callback);
}

gas_task gas_wait_input(gas_activation *act, gas_input input, gas_callback callback) {
    if (act && !gasi_use_def(act->world, GAS_KIND_INPUT, input.id)) return gasi_fail_to_start(act);
    return gasi_start_built_in(act, GASI_TASK_INPUT, &(input_wait){input, false}, callback);
}

static gas_input standard(const gas_activation *act, gasi_built_in role) {
    return (gas_input){act ? gasi_built_in_def(act->world->defs, role)->handle : 0};
}

gas_task gas_wait_confirm(gas_activation *act, gas_callback callback) {
    return gas_wait_input(act, standard(act, GASI_CONFIRM), callback);
}

gas_task gas_wait_cancel(gas_activation *act, gas_callback callback) {
    return gas_wait_input(act, standard(act, GASI_CANCEL), callback);
}
