/* Camera tracks. The playbacks that have taken a camera are in one index, the newest first, and
 * each player is shown the first of them that is for everyone or for that player. */
#include "sequence/timelines/timeline.h"

void gasi_index_cut(gas_world *world, const gasi_playback *playback, bool present) {
    const uint32_t slot = gasi_slot_of(gasi_owner_of(world, &playback->record)->handle);
    const gasi_index_row row = {gasi_topic_key(GASI_TOPIC_CUT, 0), ~playback->cut_order, slot + 1,
                                playback->record.self};
    if (playback->cut) gasi_set_indexed(world, gasi_actor_in(world, 0), GASI_WATCHES, row, present);
}

/* Zero if its cuts are for everyone, or for a group that has no actor. */
static gas_actor viewer_of(const gas_world *world, const gasi_playback *playback) {
    const uint32_t group = gasi_timeline_of(world, playback)->camera->viewer;
    return group ? gasi_groups_of(playback)[group - 1].actor : (gas_actor){0};
}

static bool is_seen_by(const gas_world *world, const gasi_playback *playback, gas_actor player) {
    return !gasi_timeline_of(world, playback)->camera->viewer ||
           (player.id && viewer_of(world, playback).id == player.id);
}

/* `row` starts zeroed. NULL after the last. */
static const gasi_playback *next_cut(const gas_world *world, gas_actor player,
                                     gasi_index_row *row) {
    const uint64_t key = row->key = gasi_topic_key(GASI_TOPIC_CUT, 0);
    while (gasi_index_next(world, gasi_actor_in(world, 0), GASI_WATCHES, row, key + 1)) {
        const gasi_playback *playback = gasi_at(&world->heap, row->record);
        if (is_seen_by(world, playback, player)) return playback;
    }
    return NULL;
}

static const gasi_playback *newest_cut(const gas_world *world, gas_actor player) {
    return next_cut(world, player, &(gasi_index_row){.key = 0});
}

/* From 1. The playback has a camera. */
static uint32_t group_of_cut(const gas_world *world, const gasi_playback *playback) {
    return gasi_timeline_of(world, playback)->camera->groups[playback->cut - 1];
}

/* The notice is of whichever playback now has the camera, or else of the one that gave it back. */
void gasi_show_cut(gas_world *world, gasi_playback *playback, gas_time position) {
    const gasi_track *camera = gasi_timeline_of(world, playback)->camera;
    const size_t key =
        playback->motion ? gasi_key_in_force(camera, position, playback->backward) : 0;
    const uint32_t group = key ? camera->groups[key - 1] : 0;
    if (playback->cut == (group ? key : 0)) return;
    const gas_actor player = viewer_of(world, playback);
    const bool had_camera = newest_cut(world, player) == playback;
    gasi_index_cut(world, playback, false);
    playback->cut = group ? (uint32_t)key : 0;
    playback->cut_order = group ? ++world->root.order : 0;
    gasi_index_cut(world, playback, true);
    if ((!group && !had_camera) || !is_seen_by(world, playback, player)) return;
    const gasi_playback *newest = newest_cut(world, player);
    const gasi_playback *shown = newest ? newest : playback;
    gas_notice notice = gasi_notice_of_playback(world, shown, GAS_NOTICE_CAMERA_CUT, shown->cut);
    if (shown->cut) notice.source = gasi_groups_of(shown)[group_of_cut(world, shown) - 1].actor;
    notice.amount = key ? camera->keys[key - 1].blend : 0;
    gasi_publish(world, gasi_owner_of(world, &shown->record), &notice);
}

/* False if it has no place: no track moves its group, whose actor is gone or has never been placed.
 */
static bool describe(gas_world *world, const gasi_playback *playback, gas_cut *cut) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    const gas_timeline_key *key = &def->camera->keys[playback->cut - 1];
    const uint32_t group = group_of_cut(world, playback);
    const gas_actor actor = gasi_groups_of(playback)[group - 1].actor;
    gas_placement place;
    const bool has_place =
        gasi_place_of_group(world, playback, group, gasi_position_of(world, playback), &place);
    *cut = (gas_cut){{gasi_owner_of(world, &playback->record)->handle, playback->record.serial},
                     actor,
                     place.position,
                     place.facing,
                     key->value,
                     key->blend,
                     playback->cut - 1};
    return has_place;
}

/* A host with cameras of its own may know where a group is, so it need not have `needs_place`. */
static bool find_cut(gas_world *world, gas_actor player, bool needs_place, gas_cut *cut) {
    if (cut) *cut = (gas_cut){.key = 0};
    if (!gasi_use_world(world)) return false;
    gasi_index_row row = {.key = 0};
    for (const gasi_playback *playback; (playback = next_cut(world, player, &row));) {
        gas_cut found;
        const bool has_place = describe(world, playback, &found);
        const bool is_gone = found.actor.id && !gasi_actor_of(world, found.actor);
        if (!has_place && (needs_place || is_gone)) continue;
        if (cut) *cut = found;
        return true;
    }
    return false;
}

bool gas_current_cut(gas_world *world, gas_cut *cut) {
    return find_cut(world, (gas_actor){0}, false, cut);
}

bool gas_current_cut_for(gas_world *world, gas_actor player, gas_cut *cut) {
    return find_cut(world, player, true, cut);
}
