/* Tasks that watch an actor. That actor has an index of them, oldest first. */
#include "abilities/tasks/tasks.h"
#include "world/station.h"

void gasi_index_task(gas_world *world, const gasi_actor *actor, const gasi_task *task,
                     bool present) {
    gasi_actor *watched = gasi_actor_of(world, task->watched);
    if (task->watched.id) gasi_follow_awaited_inputs(world, task, present);
    if (!watched) return;
    gasi_set_indexed(world, watched, GASI_WATCHERS,
                     (gasi_index_row){task->order, gasi_slot_of(actor->handle),
                                      gasi_topic_of(&task->filter), task->record.self},
                     present);
    if (!present) return;
    gasi_listen_for(world, watched, &task->filter);
    watched->listening |= GAS_ON(ACTOR_DESTROYED);
}

bool gasi_has_lost_watched(const gas_world *world, const gasi_record *watcher, gas_actor watched) {
    if (!watched.id || gasi_actor_of(world, watched)) return false;
    return !gasi_is_client(world) || watcher->serial > GASI_LOCAL_SERIALS;
}

static bool is_of_own_run(const gasi_actor *owner, const gasi_task *task,
                          const gas_notice *notice) {
    const uint64_t about_runs =
        GAS_ON(ABILITY_ACTIVATED) | GAS_ON(ABILITY_COMMITTED) | GAS_ON(ABILITY_ENDED);
    return gasi_mask_has(about_runs, notice->kind) && notice->actor.id == owner->handle.id &&
           notice->run.serial == task->run;
}

static void hear(gas_world *world, gasi_actor *owner, gasi_task *task, const gas_notice *heard) {
    const gas_task_kind_desc *desc = &gasi_kind_of(world, task)->desc;
    gasi_task_call call = gasi_call_of(world, owner, task);
    gasi_tell_heard(world, heard);
    world->rules++;
    if (desc->hear)
        desc->hear(&call.shown, heard);
    else
        gasi_report_task(world, owner, task, &(gas_task_result){.notice = heard});
    world->rules--;
}

/* Moves `row` on to the next task that may want the notice. The list may change between calls. */
static bool next_watcher(const gas_world *world, const gasi_actor *watched,
                         const gas_notice *notice, gasi_index_row *row) {
    return gasi_count(world, watched, GASI_WATCHERS) &&
           gasi_index_next_on_topic(world, watched, GASI_WATCHERS, row, notice);
}

void gasi_tell_tasks(gas_world *world, const gasi_actor *watched, const gas_notice *notice,
                     const gasi_def *subject, bool as_source, gasi_hearer_test *hears) {
    /* A dying actor sheds its tags, which is not what a wait on them means. */
    if (watched->dying && gasi_mask_has(GASI_TAG_NOTICES, notice->kind)) return;
    for (gasi_index_row row = {0}; next_watcher(world, watched, notice, &row);) {
        gasi_task *task = gasi_at(&world->heap, row.record);
        gasi_actor *owner = gasi_owner_of(world, &task->record);
        gas_notice heard;
        if (hears && !hears(world, GASI_TASKS, &task->record)) continue;
        if (task->filter.as_source == as_source && !is_of_own_run(owner, task, notice) &&
            gasi_filter_passes(world, &task->filter, notice, subject, &heard))
            hear(world, owner, task, &heard);
        if (notice->kind == GAS_NOTICE_ACTOR_DESTROYED && task->watched.id == watched->handle.id)
            gasi_report_status(world, owner, task, GAS_TASK_FAILED);
    }
}

/* Gives the kinds that it hears. */
static bool use_watch(gas_world *world, const gas_watch *watch, gasi_notice_set *kinds) {
    *kinds = gasi_set_of_mask(watch->kinds);
    const char *fault =
        watch->more_kinds.count ? gasi_add_list_to_set(kinds, &watch->more_kinds) : NULL;
    if (!fault && !gasi_mask_of_set(kinds))
        fault = "the watch hears nothing; give kinds such as GAS_ON(EVENT)";
    if (fault) {
        gasi_fail(world, GAS_ERROR_INVALID, "%s", fault);
        return false;
    }
    return (gasi_is_tag_left_out(watch->tag) || gasi_use_tag(world, watch->tag)) &&
           gasi_use_def_or_none(world, GAS_KIND_ATTRIBUTE, watch->attribute.id) &&
           gasi_use_def_or_none(world, GAS_KIND_EFFECT, watch->effect.id) &&
           gasi_use_def_or_none(world, GAS_KIND_ABILITY, watch->ability.id);
}

gas_status gas_task_watch(gas_task_call *shown, const gas_watch *watch) {
    const gasi_task_call *call = (gasi_task_call *)shown;
    if (!call) return GAS_ERROR_NULL;
    gas_world *world = shown->world;
    gasi_task *task = call->task;
    gasi_notice_set kinds;
    watch = GASI_OR_ZEROED(gas_watch, watch);
    if (!use_watch(world, watch, &kinds)) return gasi_status(world);
    if (!gasi_is_waiting(task)) return GAS_OK;
    gasi_index_task(world, call->actor, task, false);
    task->watched = watch->actor.id ? watch->actor : shown->actor;
    task->filter = (gasi_filter){kinds,
                                 watch->tag,
                                 gasi_id_of(watch->attribute.id),
                                 gasi_id_of(watch->effect.id),
                                 gasi_id_of(watch->ability.id),
                                 watch->as_source};
    const gasi_actor *watched = gasi_actor_of(world, task->watched);
    if (watched && !watched->dying)
        gasi_index_task(world, call->actor, task, true);
    else
        gasi_report_status(world, call->actor, task, GAS_TASK_FAILED);
    return gasi_world_status(world);
}
