/* Keeping an actor's hitbox history. */
#include "motion/animation/state.h"
#include "world/journal.h"
#include "world/loading.h"

#include <gaskit/shots.h>

static gasi_past_frame *frames_of(const gas_world *world, const gasi_history *history) {
    return gasi_vec_items(&world->heap, &history->frames);
}

static void drop_frame(gas_world *world, gasi_history *history, size_t place) {
    gasi_vec_free(&world->heap, &frames_of(world, history)[place].joints, sizeof(gas_transform));
    gasi_vec_remove(&world->heap, &history->frames, place, sizeof(gasi_past_frame));
}

/* NULL when out of memory. A history is of one skeleton, so another starts it again. */
static gasi_history *history_for(gas_world *world, gasi_actor *actor, const gasi_def *skeleton) {
    gasi_history *history = gasi_only_record(world, actor, GASI_HISTORIES);
    if (history && history->record.def == skeleton->id) return history;
    if (history) gasi_record_end(world, actor, GASI_HISTORIES, &history->record);
    history = gasi_record_create(world, actor, GASI_HISTORIES, skeleton, skeleton->layouts);
    if (history) history->clock = (gasi_clock){0, world->now, 1};
    return history;
}

static void add_frame(gas_world *world, gasi_history *history, const gasi_hitbox_set_def *set,
                      const gas_matrix *matrices, bool teleported) {
    const gasi_hitbox_set *hitboxes = set->built->sets;
    const gas_time now = gasi_history_now(world, history);
    const size_t count = history->frames.count;
    if (count && frames_of(world, history)[count - 1].frame.time == now) {
        teleported = teleported || frames_of(world, history)[count - 1].frame.teleported;
        drop_frame(world, history, count - 1);
    }
    while (history->frames.count >= set->built->steps)
        drop_frame(world, history, 0);
    gasi_past_frame *added =
        gasi_insert(world, &history->frames, history->frames.count, sizeof *added);
    if (!added) return;
    *added = (gasi_past_frame){.frame = {.time = now, .set = set->def.id, .teleported = teleported},
                               .basis = set->basis};
    if (!gasi_vec_reserve(&world->heap, &added->joints, hitboxes->count, sizeof(gas_transform))) {
        gasi_no_memory(world);
        return;
    }
    gas_transform *joints = gasi_vec_items(&world->heap, &added->joints);
    added->joints.count = (uint32_t)hitboxes->count;
    for (size_t i = 0; i < hitboxes->count; i++)
        joints[i] = gas_matrix_to_transform(&matrices[hitboxes->items[i].joint]);
    gasi_bound_frame(&added->frame, hitboxes, joints);
}

gas_status gas_record_hitboxes(gas_world *world, gas_actor actor, gas_hitbox_set set,
                               const gas_matrix *joints, size_t count, bool teleported) {
    gas_error error;
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_hitbox_set_def *def =
        owner ? gasi_use_def(world, GAS_KIND_HITBOX_SET, set.id) : NULL;
    if (!def) return gasi_status(world);
    if (gasi_check_hitbox_joints(def->built, 0, joints, count, &error) != GAS_OK)
        return gasi_fail_with(world, &error);
    const size_t bytes =
        def->built->widest * sizeof(gas_transform) + def->built->steps * sizeof(gasi_past_frame);
    if (!gasi_prepare(world, 3 * bytes) || !gasi_begin_even_on_proxy(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_RECORD_HITBOXES, actor, set.id, .joints = {joints, count, 0},
                .flag = teleported);
    gasi_history *history = history_for(world, owner, &def->skeleton->def);
    if (history) {
        gasi_touch_record(world, owner, &history->record);
        add_frame(world, history, def, joints, teleported);
    }
    return gasi_end(world, GAS_OK);
}

gas_status gas_forget_hitboxes(gas_world *world, gas_actor actor) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_begin_even_on_proxy(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_FORGET_HITBOXES, .actor = actor);
    gasi_record *history = gasi_only_record(world, owner, GASI_HISTORIES);
    if (history) gasi_record_end(world, owner, GASI_HISTORIES, history);
    return gasi_end(world, GAS_OK);
}

void *gasi_keep_one_record(gasi_loading *loading, gasi_actor *actor, unsigned list) {
    gasi_record *first = gasi_only_record(loading->world, actor, list);
    GASI_EACH(gasi_record, record, loading->world, actor, list)
        if (record != first) gasi_drop_record(loading, actor, list, record, "is on an actor twice");
    return first;
}

/* A history is soon made again, so frames that a patch has made meaningless are no loss. */
void gasi_mend_history(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_history *history = gasi_keep_one_record(loading, actor, GASI_HISTORIES);
    if (!history) return;
    if (history->clock.rate != 1 || history->clock.since > world->now ||
        history->clock.at > GAS_TIME_MAX)
        history->clock = (gasi_clock){0, world->now, 1};
    gas_time latest = gasi_history_now(world, history);
    size_t kept = history->frames.count;
    gasi_past_frame *frames = frames_of(world, history);
    for (size_t i = history->frames.count; i--;) {
        gasi_past_frame past = frames[i];
        const gasi_hitbox_set_def *set =
            gasi_def_at(world->defs, GAS_KIND_HITBOX_SET, past.frame.set);
        if (!set || past.basis != set->basis || past.joints.count != set->built->sets->count ||
            past.frame.time < 0 || past.frame.time > latest) {
            gasi_vec_free(&world->heap, &past.joints, sizeof(gas_transform));
            continue;
        }
        latest = past.frame.time - 1;
        gasi_bound_frame(&past.frame, set->built->sets, gasi_vec_items(&world->heap, &past.joints));
        frames[--kept] = past;
    }
    history->frames.count -= (uint32_t)kept;
    memmove(frames, frames + kept, history->frames.count * sizeof *frames);
}
