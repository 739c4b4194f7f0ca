/* What a playback does to actors, and what it tells the host, its node and its task. */
#include "abilities/tasks/tasks.h"
#include "sequence/timelines/timeline.h"
#include "world/station.h"

enum { FIRST_KEY_OUTPUT = 2 };

gas_notice gasi_notice_of_playback(const gas_world *world, const gasi_playback *playback,
                                   gas_notice_kind kind, uint32_t reason) {
    const gasi_actor *owner = gasi_owner_of(world, &playback->record);
    return (gas_notice){kind,
                        reason,
                        .time = world->now,
                        .actor = owner->handle,
                        .timeline = {gasi_timeline_of(world, playback)->def.handle},
                        .playback = {owner->handle, playback->record.serial},
                        .value = gas_to_seconds(playback->at)};
}

static gas_notice notice_of_key(const gas_world *world, const gasi_playback *playback,
                                const gasi_track *track, gas_label label) {
    gas_notice notice =
        gasi_notice_of_playback(world, playback, GAS_NOTICE_TIMELINE_KEY, track->desc->kind);
    notice.label = label;
    if (track->group) notice.source = gasi_groups_of(playback)[track->group - 1].actor;
    return notice;
}

static void publish(gas_world *world, const gasi_playback *playback, gas_notice notice) {
    gasi_publish(world, gasi_owner_of(world, &playback->record), &notice);
}

void gasi_announce_playback(gas_world *world, const gasi_playback *playback,
                            gas_timeline_change change) {
    publish(world, playback, gasi_notice_of_playback(world, playback, GAS_NOTICE_TIMELINE, change));
}

static void report(gas_world *world, gasi_playback *playback, int output,
                   const gas_task_result *result) {
    gasi_actor *owner = gasi_owner_of(world, &playback->record);
    gasi_task *task = gasi_find(world, owner, GASI_TASKS, playback->task);
    gasi_graph *instance = gasi_find(world, owner, GASI_GRAPHS, playback->instance);
    if (task) gasi_report_task(world, owner, task, result);
    if (!instance || output == GASI_NO_OUTPUT) return;
    const gasi_node_call call = gasi_call_on(
        world, instance, &gasi_graph_def_of(world, &instance->record)->nodes[playback->node - 1],
        playback->signal);
    gasi_tell_learnt(world, (gas_audience)playback->audience, owner->handle);
    gasi_send(&call, (size_t)output);
}

void gasi_fire_event_key(gas_world *world, gasi_playback *playback, const gasi_event_key *key) {
    gas_notice notice = notice_of_key(world, playback, key->track, key->label);
    notice.value = gas_to_seconds(key->time);
    publish(world, playback, notice);
    report(world, playback, (int)key->output + FIRST_KEY_OUTPUT,
           &(gas_task_result){GAS_TASK_FIRED, .time = key->time, .notice = &notice});
}

void gasi_report_rest(gas_world *world, gasi_playback *playback, gas_timeline_change why) {
    const bool stopped = why == GAS_TIMELINE_STOP;
    const bool reversed = why == GAS_TIMELINE_REVERSED;
    report(world, playback, stopped ? GASI_NO_OUTPUT : reversed,
           &(gas_task_result){stopped ? GAS_TASK_FAILED : GAS_TASK_COMPLETED, .time = playback->at,
                              .index = reversed});
}

static void show_toggle(gas_world *world, gasi_playback *playback, const gasi_track *track,
                        gas_time position) {
    bool *shown = (bool *)playback + track->shown;
    if (*shown == (gasi_sample_track(playback, track, position).value != 0)) return;
    gas_notice notice = notice_of_key(world, playback, track, track->label);
    *shown = !*shown;
    notice.amount = *shown;
    publish(world, playback, notice);
}

static void show_track(gas_world *world, gasi_playback *playback, const gasi_track *track,
                       gas_time position) {
    const gas_track_kind kind = track->desc->kind;
    if (kind == GAS_TRACK_TOGGLE) {
        show_toggle(world, playback, track, position);
    } else if (track->performance) {
        if (track->perform) track->perform(world, playback, track, position);
    } else if (gasi_is_mover(kind) || kind == GAS_TRACK_LOOK_AT) {
        gasi_show_place(world, playback, track, position);
    } else if (track->label.id) {
        const gas_track_value value = gasi_sample_track(playback, track, position);
        gasi_set_material(world, track, &value);
    }
}

void gasi_show_playback(gas_world *world, gasi_playback *playback, gas_time position) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    /* An actor may have come since the start, as at one of the timeline's own keys. */
    for (size_t i = 0; i < def->group_names.count; i++) {
        if (gasi_groups_of(playback)[i].actor.id) continue;
        gasi_bind_group(world, playback, i, (gas_actor){0});
        /* It jumps onto its track. */
        if (gasi_groups_of(playback)[i].actor.id && def->travelled)
            *gasi_travelled_of(def, playback) = 0;
    }
    for (size_t i = 0; (def->moves || def->toggles) && i < def->desc.tracks.count && !world->failed;
         i++)
        show_track(world, playback, &def->tracks[i], position);
    if (def->travelled) *gasi_travelled_of(def, playback) = playback->motion ? position + 1 : 0;
    if (def->camera) gasi_show_cut(world, playback, position);
}
