/* Defining kinds of task, and starting one. */
#include "abilities/loading.h"
#include "abilities/tasks/tasks.h"
#include "world/contexts.h"

GASI_LAYOUT(GASI_REQUEST, gasi_request, GASI_SPECIAL(gasi_request, tag, TAG_ID),
            GASI_PLAIN(gasi_request, amount, FLOAT), GASI_BOX(gasi_request, target, &GASI_TARGET),
            GASI_SPECIAL(gasi_request, check, LOCAL));

#define PLAIN(member, type) GASI_PLAIN(gasi_task, member, type)
/* One word is a plain number, as older saves have it. */
#define NOTICE_SET(member)                                                                         \
    {                                                                                              \
        .name = #member, .offset = offsetof(gasi_task, member), .size = sizeof(uint64_t),          \
        .count = GASI_NOTICE_WORDS > 1 ? GASI_NOTICE_WORDS : 0, .type = GAS_FIELD_UINT             \
    }
GASI_LAYOUT(GASI_TASK, gasi_task, PLAIN(run, UINT),
            GASI_SYMBOL(gasi_task, callback, &GASI_CALLBACK_SYMBOLS),
            GASI_SPECIAL(gasi_task, wake, TIMER), GASI_SPECIAL(gasi_task, timeout, TIMER),
            GASI_SPECIAL(gasi_task, step, TIMER, .flags = GASI_EACH_STEP), PLAIN(group, UINT),
            PLAIN(place, UINT), PLAIN(started, TIME), PLAIN(ticked, TIME), PLAIN(watched, ACTOR),
            NOTICE_SET(filter.kinds), PLAIN(filter.tag, TAG),
            GASI_ID(gasi_task, filter.attribute, ATTRIBUTE),
            GASI_ID(gasi_task, filter.effect, EFFECT), GASI_ID(gasi_task, filter.ability, ABILITY),
            PLAIN(filter.as_source, BOOL), GASI_BOX(gasi_task, request, &GASI_REQUEST),
            PLAIN(awaits, UINT), GASI_SPECIAL(gasi_task, order, LOCAL));

gas_status gas_define_task_kind(gas_defs *defs, const gas_task_kind_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_task_def *kind =
        gasi_define(defs, GAS_KIND_TASK, sizeof *kind, &GASI_TASK_KIND_KEYS, desc);
    if (!kind) return gasi_defs_status(defs);
    if (!kind->desc.start_action || gasi_define_task_action(defs, &kind->desc) == GAS_OK)
        return GAS_OK;
    return gasi_defs_undo(defs, mark);
}

void gasi_link_task(gasi_linker *linker, void *def) {
    gasi_task_def *kind = def;
    gasi_link_require(linker, GASI_AT(kind->desc.options),
                      kind->desc.start_action || !kind->desc.options.count,
                      "options are for content, which needs `start_action`");
    kind->def.layouts[0] = gasi_link_layout(linker, &GASI_TASK, NULL, &kind->desc.state);
}

gasi_task_call gasi_call_of(gas_world *world, gasi_actor *actor, gasi_task *task) {
    const gasi_task_def *kind = gasi_kind_of(world, task);
    gasi_touch(world, actor);
    return (gasi_task_call){{world,
                             actor->handle,
                             {actor->handle, task->record.serial},
                             {actor->handle, task->run},
                             gasi_state_of(kind->def.layouts, &task->record),
                             kind->desc.user},
                            actor,
                            task};
}

gas_task gasi_fail_to_start(gas_activation *shown) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (!act || !act->run || shown->world->rules || shown->world->failed) return (gas_task){{0}, 0};
    gas_world *world = shown->world;
    const gas_error cause = *gas_world_error(world);
    if (gasi_begin(world, act->actor)) {
        gasi_end_run(world, act->actor, act->run, GAS_END_FAILED);
        if (gasi_end(world, GAS_OK) == GAS_OK) world->error = cause;
    }
    return (gas_task){{0}, 0};
}

static gas_status start(const gasi_activation *act, gasi_task *task, uint32_t callback,
                        const void *arguments, gas_action *action) {
    gas_world *world = act->shown.world;
    const gas_task_kind_desc *desc = &gasi_kind_of(world, task)->desc;
    if (act->run) {
        task->run = act->run->record.serial;
        task->callback = callback;
        act->run->tasks++;
    }
    task->order = ++world->root.order;
    task->started = task->ticked = gasi_clock_now(world, act->actor, 0);
    gasi_timer_init(&task->wake, GASI_TASKS, &task->record, 0);
    gasi_timer_init(&task->timeout, GASI_TASKS, &task->record, 0);
    gasi_timer_init(&task->step, GASI_TASKS, &task->record, GASI_STEP_CLOCK);
    if (desc->tick) gasi_start_ticking(world, act->actor, task);
    gasi_task_call call = gasi_call_of(world, act->actor, task);
    if (action) return desc->start_action(&call.shown, action);
    return desc->start ? desc->start(&call.shown, arguments) : GAS_OK;
}

static gas_task start_task(gas_activation *shown, gas_task_kind kind, const void *arguments,
                           gas_action *action, gas_callback callback) {
    const gasi_activation *act = gasi_use_run(shown, "starting a task");
    if (!act) return (gas_task){{0}, 0};
    gas_world *world = shown->world;
    const gasi_def *def = gasi_use_def(world, GAS_KIND_TASK, kind.id);
    uint32_t place;
    if (!def || !gasi_use_callback(world, act->def, callback, &place) || !gasi_may_start(world) ||
        !gasi_begin(world, act->actor))
        return gasi_fail_to_start(shown);
    gasi_task *task = gasi_record_create(world, act->actor, GASI_TASKS, def, def->layouts);
    const gas_status started = task ? start(act, task, place, arguments, action) : GAS_OK;
    /* With no run to end, nothing else would take it away. */
    if (started != GAS_OK && !act->run && gasi_is_live(&task->record))
        gasi_cancel_task(world, act->actor, task);
    const gas_status status = gasi_end(world, started);
    return task && status == GAS_OK ? (gas_task){shown->actor, task->record.serial}
                                    : gasi_fail_to_start(shown);
}

gas_task gas_start_task(gas_activation *act, gas_task_kind kind, const void *arguments,
                        gas_callback callback) {
    return start_task(act, kind, arguments, NULL, callback);
}

gas_task gasi_start_for_action(gas_activation *act, const gasi_task_def *kind, gas_action *action) {
    return start_task(act, (gas_task_kind){kind->def.handle}, NULL, action, gasi_resume_steps);
}

gas_task gasi_start_built_in(gas_activation *act, gasi_built_in kind, const void *arguments,
                             gas_callback callback) {
    if (!act) return (gas_task){{0}, 0};
    return gas_start_task(act, (gas_task_kind){gasi_built_in_def(act->world->defs, kind)->handle},
                          arguments, callback);
}
