/* A timeline's tracks that steer an actor's animator: montages, and where its head looks. They use
 * the calls that a game would, and keep only what they last asked for. */
#include "motion/animation/state.h"
#include "pose/animator/plays.h"
#include "review/review.h"
#include "sequence/timelines/timeline.h"

#include <math.h>

/* NULL unless the track's actor is there, is animated, and is this world's to change. */
static gasi_actor *performer_of(const gas_world *world, const gasi_playback *playback,
                                const gasi_track *track) {
    gasi_actor *actor = gasi_actor_of(world, gasi_groups_of(playback)[track->group - 1].actor);
    return actor && !actor->proxy && !actor->dying && gasi_count(world, actor, GASI_ANIMATIONS)
               ? actor
               : NULL;
}

/* ---- Where a montage is, some time after its key ---- */

typedef struct spot {
    int section;
    gas_time into;
} spot;

static gas_time length_of(const gasi_montage *montage, int section) {
    return montage->sections[section].end - montage->sections[section].start;
}

/* False if it has ended by then. Whole laps of a loop are skipped. */
static bool go_forward(const gasi_montage *montage, spot *at) {
    gas_time left_at[GAS_MAX_MONTAGE_SECTIONS] = {0};
    for (; at->section >= 0; at->section = montage->sections[at->section].next) {
        if (left_at[at->section] > at->into) at->into %= left_at[at->section] - at->into;
        if (at->into < length_of(montage, at->section)) return true;
        left_at[at->section] = at->into;
        at->into -= length_of(montage, at->section);
    }
    return false;
}

/* For a montage that is defined to play in reverse. It goes back along the way from the first. */
static bool go_backward(const gasi_montage *montage, spot *at) {
    const int last = at->section;
    gas_time length = length_of(montage, last);
    int first = 0;
    for (size_t i = 0; i < montage->section_names.count && first >= 0 && first != last; i++) {
        length += length_of(montage, first);
        first = montage->sections[first].next;
    }
    const bool is_alone = first != last || montage->sections[last].next == last;
    if (is_alone) length = length_of(montage, last);
    if (montage->sections[last].next == last) at->into %= length;
    if (at->into >= length) return false;
    *at = (spot){is_alone ? last : 0, length - at->into - 1};
    return go_forward(montage, at);
}

static double rate_of(const gas_timeline_key *key) {
    return key->value != 0 ? key->value : 1;
}

static int first_section_of(const gasi_montage *montage, const gas_timeline_key *key,
                            gas_error *error) {
    if (key->section)
        return gasi_roster_find(&montage->section_names, gasi_slice_of(key->section), error);
    return montage->rate < 0 ? gasi_last_section(montage) : 0;
}

static bool find_spot(const gasi_montage *montage, const gas_timeline_key *key, gas_time elapsed,
                      spot *at) {
    const double played = (double)elapsed * rate_of(key) * fabs(montage->rate);
    *at =
        (spot){first_section_of(montage, key, NULL), (gas_time)fmin(played, (double)GAS_TIME_MAX)};
    return montage->rate < 0 ? go_backward(montage, at) : go_forward(montage, at);
}

/* ---- Montages. Keys count from 1. ---- */

static const gasi_montage_def *montage_at(const gasi_track *track, size_t key) {
    return key ? (const gasi_montage_def *)track->montages[key - 1] : NULL;
}

static int8_t way_of(const gasi_playback *playback) {
    if (playback->motion != GASI_PLAYING) return 0;
    return playback->backward ? -1 : 1;
}

/* For gas_start_montage, going forward. A timeline can be faster or slower than a montage may. */
static double pace_of(const gasi_playback *playback, const gasi_track *track, size_t key) {
    const double own = fabs(montage_at(track, key)->built->rate);
    const double pace = playback->rate * rate_of(&track->keys[key - 1]);
    return gasi_within(pace, 1.001 * GASI_LEAST_PLAY_RATE / own, 0.999 * GAS_MAX_PLAY_RATE / own);
}

/* NULL if it has had its outcome. */
static const gasi_playing *playing_of(const gas_world *world, const gasi_actor *actor,
                                      uint64_t serial) {
    const gasi_playing *playing = gasi_find(world, actor, GASI_MONTAGES, serial);
    return playing && gasi_is_playing(&playing->play) ? playing : NULL;
}

/* False if the montage would have ended before this position. */
static bool start_montage(gas_world *world, gasi_playback *playback, const gasi_track *track,
                          size_t key, gas_time position) {
    const gasi_montage_def *montage = montage_at(track, key);
    gasi_performance *state = gasi_performance_of(playback, track);
    spot at;
    if (!find_spot(montage->built, &track->keys[key - 1], position - track->times[key - 1], &at))
        return false;
    state->way = playback->backward ? -1 : 1;
    /* In reverse, a start of 0 would be the section's end. */
    if (!at.into && state->way * montage->built->rate < 0) at.into = 1;
    const gas_start_montage_desc desc = {state->way * pace_of(playback, track, key),
                                         montage->built->section_names.names[at.section],
                                         .start = at.into};
    state->montage = gas_start_montage(world, gasi_groups_of(playback)[track->group - 1].actor,
                                       (gas_montage){montage->def.handle}, &desc)
                         .serial;
    return true;
}

static void take_key(gas_world *world, gasi_playback *playback, const gasi_track *track, size_t key,
                     gas_time position) {
    gasi_performance *state = gasi_performance_of(playback, track);
    const gasi_actor *actor = performer_of(world, playback, track);
    const uint64_t old = state->montage;
    *state = (gasi_performance){.key = (uint32_t)key};
    /* It is tried again at each step, since the actor may yet come, or the playback turn back. */
    if (montage_at(track, key) && !(actor && start_montage(world, playback, track, key, position)))
        state->key = 0;
    if (actor && playing_of(world, actor, old))
        gas_cancel_montage(world, (gas_active_montage){actor->handle, old}, GAS_OWN_FADE);
}

static void play_montages(gas_world *world, gasi_playback *playback, const gasi_track *track,
                          gas_time position) {
    gasi_performance *state = gasi_performance_of(playback, track);
    const gasi_actor *actor = performer_of(world, playback, track);
    const size_t key =
        playback->motion ? gasi_key_in_force(track, position, playback->backward) : 0;
    const int8_t way = way_of(playback);
    const gasi_playing *playing = actor ? playing_of(world, actor, state->montage) : NULL;
    /* One that is blending out, or has ended, cannot be turned round. */
    const bool turns =
        state->montage && way && way != state->way && (state->way || playback->backward);
    const bool is_too_late = turns && !(playing && playing->play.stage == GASI_PLAY_RUNNING);
    if (key != state->key || state->has_jumped || is_too_late)
        take_key(world, playback, track, key, position);
    if (!actor || state->way == way || !montage_at(track, key) ||
        !playing_of(world, actor, state->montage))
        return;
    state->way = way;
    if (gas_set_montage_rate(world, (gas_active_montage){actor->handle, state->montage},
                             way * pace_of(playback, track, key)) == GAS_REFUSED)
        state->has_jumped = true;
}

/* ---- Heads ---- */

static void turn_head(gas_world *world, gasi_playback *playback, const gasi_track *track,
                      gas_time position) {
    gasi_performance *state = gasi_performance_of(playback, track);
    const gasi_actor *actor = performer_of(world, playback, track);
    const size_t key = playback->motion ? gasi_key_in_force(track, position, false) : 0;
    if (!actor) return;
    const size_t last = state->key <= track->count ? state->key : 0;
    const bool is_new = key != last || state->has_jumped;
    *state = (gasi_performance){.key = (uint32_t)key};
    /* With no key left to say how long, it lets go as slowly as it began. */
    const size_t timing = key ? key : last;
    if (!timing) return;
    const gas_time blend = gas_seconds(track->keys[timing - 1].blend);
    const gas_time fade = (gas_time)fmin((double)blend / playback->rate, (double)GAS_TIME_MAX);
    const uint32_t group = key ? track->groups[key - 1] : 0;
    const gas_actor target = group ? gasi_groups_of(playback)[group - 1].actor : (gas_actor){0};
    if (gasi_actor_of(world, target)) {
        if (is_new)
            gas_look_at(world, actor->handle,
                        &(gas_look_desc){target, track->keys[key - 1].vector, fade});
        return;
    }
    const gas_track_value point =
        key ? gasi_read_track(world, playback, track, position) : (gas_track_value){.value = 0};
    if (point.value == 0) {
        if (is_new) gas_look_away(world, actor->handle, fade);
        return;
    }
    /* A group with no actor is only a point, which is given again as it moves. */
    if (is_new || position - track->times[key - 1] >= blend)
        gas_look_at(world, actor->handle,
                    &(gas_look_desc){.point = point.vector, .fade = is_new ? fade : 0});
}

/* ---- The check ---- */

void gasi_link_performed_tracks(gasi_linker *linker, void *def) {
    gasi_timeline_def *timeline = def;
    for (size_t i = 0; timeline->tracks && i < timeline->desc.tracks.count; i++) {
        gasi_track *track = &timeline->tracks[i];
        track->perform = track->montages ? play_montages : turn_head;
        for (size_t key = 1; track->montages && key <= track->count; key++) {
            const gasi_montage_def *montage = montage_at(track, key);
            const gas_timeline_key *written = &track->desc->keys.items[key - 1];
            gas_error error = {.status = GAS_OK};
            if (montage && montage->built && first_section_of(montage->built, written, &error) < 0)
                gasi_link_error(linker, GASI_AT(written->section), error.status, "%s",
                                error.message);
            if (montage && !montage->built && !linker->defs->tags->problems.count)
                gasi_link_error(linker, GASI_AT(*written), GAS_ERROR_INVALID,
                                "no animator has montage '%s'", montage->def.name);
        }
    }
}

void gasi_review_performed_tracks(const gasi_review *review, const void *def) {
    const gasi_timeline_def *timeline = def;
    for (const gasi_track *track = timeline->tracks;
         track < timeline->tracks + timeline->desc.tracks.count; track++) {
        if (!track->montages) continue;
        const size_t last = track->count;
        gasi_futile_if(
            review, montage_at(track, last) && track->times[last - 1] == timeline->length,
            GASI_AT(track->desc->keys.items[last - 1]),
            "its montage is cancelled as it starts, because the timeline ends there; give the timeline a `length`");
    }
}
