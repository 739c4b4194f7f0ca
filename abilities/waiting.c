#include "abilities/waiting.h"

gasi_result gasi_wait_in_step(const gasi_action_call *call, gas_task task, size_t timeout) {
    call->frame->awaited = task.serial;
    if (task.serial && timeout < call->count && call->arguments[timeout].given) {
        const gas_time length = gasi_nearest_time(call->values[timeout].number);
        gas_with_timeout(call->frame->activation, task, length > 0 ? length : 0);
    }
    return GASI_WAITING;
}

gasi_result gasi_await(const gasi_action_call *call, gas_task task) {
    const size_t last = call->count ? call->step->action->desc.options.count - 1 : 0;
    return gasi_wait_in_step(call, task, last);
}

gasi_result gasi_await_nothing(const gasi_action_call *call) {
    return gasi_await(call, gas_wait_delay(call->frame->activation, 0, gasi_resume_steps));
}

gasi_result gasi_await_on_actor(const gasi_action_call *call, const char *kind,
                                const void *arguments) {
    gas_activation *act = call->frame->activation;
    if (!act->actor.id) return GASI_FAILED;
    return gasi_await(call, gas_start_task(act, gas_find_task_kind(call->world->defs, kind, NULL),
                                           arguments, gasi_resume_steps));
}

double gasi_value_of_wait(const gasi_action *wait, const gas_task_result *result) {
    if (wait->traits & GASI_GIVES_INDEX) return (double)result->index;
    return wait->traits & GASI_GIVES_TIME ? gas_to_seconds(result->time) : result->value;
}

/* ---- The game's kinds ---- */

static gasi_result wait_for_games(const gasi_action_call *call) {
    const gasi_task_def *kind = gasi_name_map_find(&call->world->defs->kinds[GAS_KIND_TASK].by_name,
                                                   gasi_slice_of(call->step->action->desc.name));
    gasi_games_call action = gasi_show_action(call, kind->desc.user);
    return gasi_await(call, gasi_start_for_action(call->frame->activation, kind, &action.shown));
}

gas_status gasi_define_task_action(gas_defs *defs, const gas_task_kind_desc *kind) {
    static const gasi_action ROW = {.run = wait_for_games, .traits = FIRES | GASI_IS_GAMES};
    gas_option_desc options[GAS_MAX_ACTION_OPTIONS];
    size_t count = 0;
    /* The freeze refuses any more. */
    for (; count < kind->options.count && count + 1 < GAS_MAX_ACTION_OPTIONS; count++) {
        options[count] = kind->options.items[count];
        /* A step waits for one thing at a time. */
        if (options[count].type == GAS_TYPE_ACTORS) options[count].type = GAS_TYPE_ACTOR;
    }
    options[count++] = (gas_option_desc)TIMEOUT;
    const gas_action_desc desc = {
        kind->name, {options, count, 0}, .description = kind->description};
    return gasi_define_action_like(defs, desc, &ROW);
}
