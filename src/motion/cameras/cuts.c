#include "motion/cameras/cuts.h"

#include "camera/camera.h"
#include "sequence/timelines/timeline.h"

static bool is_same_playback(gas_playback a, gas_playback b) {
    return a.actor.id == b.actor.id && a.serial == b.serial;
}

/* The blend of the key with which `shown` gave the camera back. Another player's cut may have ended
 * in the same step, and one that has lost its place says nothing. */
static gas_time release_blend_of(gas_playback shown, gas_notices notices) {
    gas_time blend = 0;
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->kind == GAS_NOTICE_CAMERA_CUT && is_same_playback(notice->playback, shown))
            blend = gasi_blend_of(notice->amount);
    }
    return blend;
}

gasi_cut_change gasi_read_cut(gas_viewer *viewer, gas_world *world, const gas_viewer_step *step) {
    gasi_cut_change change = {.release_blend = release_blend_of(viewer->cut, step->notices)};
    change.showing = gas_current_cut_for(world, step->player, &change.cut);
    change.is_new =
        !is_same_playback(change.cut.playback, viewer->cut) || change.cut.key != viewer->cut_key;
    viewer->cut = change.cut.playback;
    viewer->cut_key = change.cut.key;
    return change;
}

/* The float tracks of the cut's group, but for those of a material. */
static void read_numbers(gas_world *world, const gas_cut *cut, gas_view *view) {
    const gasi_playback *playback =
        gasi_record_of(world, GASI_PLAYBACKS, cut->playback.actor, cut->playback.serial);
    const gasi_timeline_def *timeline = gasi_timeline_of(world, playback);
    for (size_t i = 0; i < timeline->desc.tracks.count; i++) {
        const gasi_track *track = &timeline->tracks[i];
        if (track->desc->kind != GAS_TRACK_FLOAT || track->desc->material ||
            track->group != timeline->camera->groups[cut->key])
            continue;
        const double value = gas_read_track(world, cut->playback, i).value;
        gas_view_set_number(
            view, track->desc->parameter ? track->desc->parameter : track->desc->name,
            (float)gasi_within(value, -GAS_MAX_COORDINATE, GAS_MAX_COORDINATE), NULL);
    }
}

/* A shot whose actor is destroyed loses its facing, but not the place that a track gives it. */
static gas_quat rotation_of(const gasi_feed *feed, const gasi_cut_change *change) {
    const gas_camera_rig *rig = feed->def->rig;
    gas_vec3 facing = change->cut.facing;
    if (!(gas_vec3_length(facing) > 0)) {
        if (!change->is_new && feed->camera->shows_cut) return feed->camera->cut_view.rotation;
        facing = gasi_intent_of(feed->camera, rig).settings.direction;
    }
    return gas_quat_look(rig->desc.own_forward, rig->desc.own_up, facing, rig->desc.up);
}

void gasi_feed_cut(const gasi_feed *feed, const gasi_cut_change *change) {
    gas_camera *camera = feed->camera;
    if (!change->showing) {
        if (change->is_new) gas_camera_release(camera, change->release_blend, NULL);
        return;
    }
    const gas_cut *cut = &change->cut;
    gas_view view = {gasi_bounded_point(cut->position), .rotation = rotation_of(feed, change)};
    if (cut->field_of_view > 0)
        view.field_of_view =
            (float)gasi_within(cut->field_of_view * GAS_PI / 180, GASI_MIN_FIELD, GASI_MAX_FIELD);
    read_numbers(feed->world, cut, &view);
    if (change->is_new || !camera->shows_cut)
        gas_camera_cut(camera, &view, gasi_blend_of(cut->blend), NULL);
    else
        gas_camera_move_cut(camera, &view, NULL);
}
