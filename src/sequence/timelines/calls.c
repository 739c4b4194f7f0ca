/* Playing and reading timelines from C: for the host, and as a task. */
#include "abilities/tasks/tasks.h"
#include "sequence/timelines/timeline.h"

const gas_timeline_desc *gas_timeline_definition(const gas_defs *defs, gas_timeline timeline) {
    const gasi_timeline_def *def = gasi_frozen_def(defs, GAS_KIND_TIMELINE, timeline.id, NULL);
    return def ? &def->desc : NULL;
}

size_t gas_find_track(const gas_defs *defs, gas_timeline timeline, const char *name,
                      gas_error *error) {
    const gasi_timeline_def *def = gasi_frozen_def(defs, GAS_KIND_TIMELINE, timeline.id, error);
    const gasi_slice text = gasi_slice_of(name);
    const uint32_t place = def ? gasi_look_up(&def->track_names, text) : GASI_UNLISTED;
    if (def && place == GASI_UNLISTED)
        gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME, "timeline '%s' has no track '%.*s'%s",
                       def->def.name, GASI_SHOW(text),
                       gasi_directory_hint(&def->track_names, text).text);
    return place == GASI_UNLISTED ? SIZE_MAX : place;
}

typedef struct play {
    const gasi_timeline_def *def;
    gas_playback_desc desc;
} play;

static bool use_play(gas_world *world, play *asked, gas_timeline timeline,
                     const gas_playback_desc *given) {
    const gas_playback_desc *desc = &asked->desc;
    asked->def = gasi_use_def(world, GAS_KIND_TIMELINE, timeline.id);
    if (!asked->def) return false;
    asked->desc = *GASI_OR_ZEROED(gas_playback_desc, given);
    if (desc->rate != 0 && gasi_usable_rate(asked->def, desc->rate, desc->loop) != desc->rate)
        gasi_fail(world, GAS_ERROR_BAD_NUMBER,
                  "the rate is not from 0.001 to 1000, or would loop in under 1 ms");
    else if (desc->start < 0 || desc->start > asked->def->length)
        gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the start is outside timeline '%s'",
                  asked->def->def.name);
    else if (desc->actors.count > asked->def->group_names.count)
        gasi_fail(world, GAS_ERROR_INVALID, "timeline '%s' has fewer groups than there are actors",
                  asked->def->def.name);
    else
        return !desc->actors.count ||
               gasi_use_pointer(world, desc->actors.items, "the list of actors");
    return false;
}

/* Gives its serial, or 0 when out of memory. */
static uint64_t start(gas_world *world, gasi_actor *owner, const play *asked, uint64_t task) {
    const gas_playback_desc *desc = &asked->desc;
    gasi_playback *playback = gasi_make_playback(world, owner, asked->def);
    if (!playback) return 0;
    playback->task = task;
    playback->rate = desc->rate != 0 ? desc->rate : 1;
    playback->at = desc->backward && !desc->start ? asked->def->length : desc->start;
    playback->loop = desc->loop;
    playback->skippable = desc->skippable;
    for (size_t i = 0; i < asked->def->group_names.count; i++)
        gasi_bind_group(world, playback, i,
                        i < desc->actors.count ? desc->actors.items[i] : (gas_actor){0});
    gasi_control_playback(world, playback,
                          desc->backward ? GAS_TIMELINE_REVERSE : GAS_TIMELINE_PLAY, 0);
    return playback->record.serial;
}

gas_playback gas_play_timeline(gas_world *world, gas_actor owner, gas_timeline timeline,
                               const gas_playback_desc *desc) {
    play asked;
    gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    if (!actor || !use_play(world, &asked, timeline, desc) || !gasi_may_start(world) ||
        !gasi_prepare_record(world, actor, GASI_PLAYBACKS, asked.def->def.layouts) ||
        !gasi_begin(world, actor))
        return (gas_playback){{0}, 0};
    GASI_RECORD(world, GASI_DO_PLAY_TIMELINE, owner, timeline.id, .value = asked.desc.rate,
                .time = asked.desc.start, .flag = asked.desc.backward, .loop = asked.desc.loop,
                .skippable = asked.desc.skippable,
                .actors = {asked.desc.actors.items, asked.desc.actors.count, 0});
    const uint64_t serial = start(world, actor, &asked, 0);
    gasi_end(world, GAS_OK);
    return world->failed ? (gas_playback){{0}, 0} : (gas_playback){owner, serial};
}

typedef struct timeline_wait {
    uint64_t playback;
} timeline_wait;

static gas_status start_task(gas_task_call *task, const void *asked) {
    if (!gasi_use_pointer(task->world, asked, "the task's arguments"))
        return gasi_status(task->world);
    ((timeline_wait *)task->state)->playback =
        start(task->world, ((gasi_task_call *)task)->actor, asked, task->task.serial);
    return gasi_world_status(task->world);
}

static gasi_playback *playback_of(const gas_world *world, gas_task task,
                                  const timeline_wait *state) {
    gasi_playback *playback = gasi_record_of(world, GASI_PLAYBACKS, task.actor, state->playback);
    return playback && playback->task == task.serial ? playback : NULL;
}

static void stop_task(gas_task_call *task, gas_task_status status) {
    (void)status;
    gasi_playback *playback = playback_of(task->world, task->task, task->state);
    if (playback) gasi_end_playback(task->world, playback);
}

const gas_task_kind_desc GASI_TIMELINE_TASK = {
    .name = "gas.timeline",
    .start = start_task,
    .clean_up = stop_task,
    .state = GAS_STATE_WITH(timeline_wait, GAS_FIELD(timeline_wait, playback, UINT))};

gas_task gas_wait_timeline(gas_activation *act, gas_timeline timeline,
                           const gas_playback_desc *desc, gas_callback callback) {
    play asked;
    if (!act || !use_play(act->world, &asked, timeline, desc)) return gasi_fail_to_start(act);
    return gas_start_task(
        act, (gas_task_kind){gasi_sequence_task(act->world->defs, GASI_TASK_TIMELINE)->handle},
        &asked, callback);
}

gas_playback gas_playback_of(gas_world *world, gas_task task) {
    const gasi_record *record = gasi_use_record(world, GASI_TASKS, task.actor, task.serial, "task");
    const gasi_def *kind = record ? gasi_sequence_task(world->defs, GASI_TASK_TIMELINE) : NULL;
    if (record && record->def != kind->id)
        gasi_fail(world, GAS_ERROR_INVALID, "the task is not from gas_wait_timeline");
    const gasi_playback *playback =
        record && record->def == kind->id
            ? playback_of(world, task, gasi_state_of(kind->layouts, record))
            : NULL;
    return playback ? (gas_playback){task.actor, playback->record.serial} : (gas_playback){{0}, 0};
}

static gasi_playback *use_playback(gas_world *world, gas_playback playback) {
    return gasi_use_record(world, GASI_PLAYBACKS, playback.actor, playback.serial, "playback");
}

gas_status gas_control_timeline(gas_world *world, gas_playback playback, gas_timeline_change change,
                                gas_time position) {
    gasi_playback *found = use_playback(world, playback);
    if (!found) return gasi_status(world);
    if ((unsigned)change > GAS_TIMELINE_SKIP)
        return gasi_fail(world, GAS_ERROR_INVALID, "%d is not a change that can be asked for",
                         (int)change);
    if (change == GAS_TIMELINE_SKIP && !found->skippable)
        return gasi_decline(world, "the timeline is not skippable");
    if (!gasi_begin_on(world, &found->record)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_CONTROL_TIMELINE, playback.actor, .serial = playback.serial,
                .count = change, .time = position);
    gasi_control_playback(world, found, change, position);
    return gasi_end(world, GAS_OK);
}

gas_playback gas_next_playback(gas_world *world, gas_actor owner, gas_playback after) {
    const gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    const gasi_record *record =
        actor ? gasi_record_after(world, actor, GASI_PLAYBACKS, after.serial) : NULL;
    return record ? (gas_playback){owner, record->serial} : (gas_playback){{0}, 0};
}

gas_status gas_read_playback(gas_world *world, gas_playback playback, gas_playback_info *info) {
    const gasi_playback *found = use_playback(world, playback);
    if (!gasi_use_output(world, found, info, sizeof *info)) return gasi_status(world);
    const gasi_timeline_def *def = gasi_timeline_of(world, found);
    const gas_playback_info ours = {{def->def.handle},
                                    gasi_position_of(world, found),
                                    def->length,
                                    found->rate,
                                    found->motion == GASI_PLAYING,
                                    found->motion == GASI_PAUSED,
                                    found->backward,
                                    found->loop,
                                    found->skippable};
    *info = ours;
    return GAS_OK;
}

gas_track_value gas_read_track(gas_world *world, gas_playback playback, size_t track) {
    gas_track_value last;
    if (!gasi_use_world(world)) return (gas_track_value){.value = 0};
    if (!gasi_record_of(world, GASI_PLAYBACKS, playback.actor, playback.serial) &&
        gasi_read_last_value(world, playback, track, &last))
        return last;
    const gasi_playback *found = use_playback(world, playback);
    const gasi_timeline_def *def = found ? gasi_timeline_of(world, found) : NULL;
    if (def && track < def->desc.tracks.count)
        return gasi_read_track(world, found, &def->tracks[track], gasi_position_of(world, found));
    if (def)
        gasi_fail(world, GAS_ERROR_INVALID, "timeline '%s' has no track %zu", def->def.name, track);
    return (gas_track_value){.value = 0};
}
