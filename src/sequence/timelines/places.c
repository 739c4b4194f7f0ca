/* Where a timeline's groups are, and which way they face; and putting their actors there. */
#include "sequence/timelines/timeline.h"
#include "space/placements.h"

static const gasi_group_tracks *tracks_of(const gas_world *world, const gasi_playback *playback,
                                          uint32_t group) {
    return &gasi_timeline_of(world, playback)->by_group[group - 1];
}

/* NULL if it has none, or that is going. */
static gasi_actor *actor_in(const gas_world *world, const gasi_playback *playback, uint32_t group) {
    gasi_actor *actor = gasi_actor_of(world, gasi_groups_of(playback)[group - 1].actor);
    return actor && !actor->dying ? actor : NULL;
}

/* False, and zeroes, if it is NULL or has none. */
static bool find_placement(const gas_world *world, const gasi_actor *actor, gas_placement *place) {
    const gasi_component *component = actor ? gasi_component_of(world, actor) : NULL;
    *place = component ? component->placement : (gas_placement){.radius = 0};
    return component && component->placed;
}

/* As gasi_place_of_group, but before any look-at has turned it. */
static bool find_unturned(const gas_world *world, const gasi_playback *playback, uint32_t group,
                          gas_time position, gas_placement *place) {
    const gasi_group_tracks *tracks = tracks_of(world, playback, group);
    const bool is_placed = find_placement(world, actor_in(world, playback, group), place);
    if (!tracks->mover) return is_placed;
    gas_track_value value = gasi_sample_track(playback, tracks->mover, position);
    if (!gas_vec3_is_finite(value.vector)) return is_placed;
    place->position = value.vector;
    if (!tracks->facer) return true;
    if (tracks->facer != tracks->mover)
        value = gasi_sample_track(playback, tracks->facer, position);
    if (!gasi_wide_is_zero(gasi_widen(value.facing))) place->facing = value.facing;
    return true;
}

/* ---- Looking. Keys count from 1, and 0 is before the first. ---- */

static gasi_look *look_of(const gasi_playback *playback, const gasi_track *track) {
    return (gasi_look *)(void *)((char *)playback + track->look);
}

static bool has_target(const gasi_track *track, size_t key) {
    return key && key <= track->count && track->groups[key - 1];
}

/* False if the key has no target, or that is nowhere. */
static bool find_target(const gas_world *world, const gasi_playback *playback,
                        const gasi_track *track, size_t key, gas_time position, gasi_wide *point) {
    gas_placement place;
    if (!has_target(track, key) ||
        !find_unturned(world, playback, track->groups[key - 1], position, &place))
        return false;
    *point = gasi_wide_add(gasi_widen(place.position), gasi_widen(track->keys[key - 1].vector));
    return true;
}

/* Zero if there is nothing to look at, or it is at the very eye. */
static gasi_wide sight_of(const gas_world *world, const gasi_playback *playback,
                          const gasi_track *track, size_t key, gas_time position, gas_vec3 eye) {
    gasi_wide point;
    if (!find_target(world, playback, track, key, position, &point)) return (gasi_wide){0, 0, 0};
    return gasi_wide_unit(gasi_wide_sub(point, gasi_widen(eye)));
}

/* From 0 to 1, eased. A blend is over by the next key, so that one starts from rest. */
static double blend_of(const gasi_track *track, size_t key, gas_time position) {
    const gas_time start = track->times[key - 1];
    gas_time length = gas_seconds(track->keys[key - 1].blend);
    if (key < track->count && track->times[key] - start < length)
        length = track->times[key] - start;
    if (position - start >= length) return 1;
    const double t = (double)(position - start) / (double)length;
    return t * t * (3 - 2 * t);
}

/* The way that the track turns a group which would otherwise have that place. Zero leaves it be. */
static gasi_wide look_from(const gas_world *world, const gasi_playback *playback,
                           const gasi_track *track, gas_time position, gas_placement place) {
    const size_t key = gasi_key_in_force(track, position, false);
    if (!key) return (gasi_wide){0, 0, 0};
    gasi_wide to = sight_of(world, playback, track, key, position, place.position);
    const double share = blend_of(track, key, position);
    if (share == 1) return to;
    /* An actor that no track turns has no other facing to go back to, and stays as it was left. */
    const bool has_facer = tracks_of(world, playback, track->group)->facer;
    const gasi_wide own =
        gasi_wide_unit(gasi_widen(has_facer ? place.facing : look_of(playback, track)->facing));
    gasi_wide from = sight_of(world, playback, track, key - 1, position, place.position);
    if (gasi_wide_is_zero(from)) from = own;
    if (gasi_wide_is_zero(to) && has_facer) to = own;
    if (gasi_wide_is_zero(from) || gasi_wide_is_zero(to)) return to;
    return gasi_turn_between(from, to, track->up, share);
}

/* A blend from no target starts from the way that the actor faces as its key comes. */
static void note_key(const gas_world *world, gasi_playback *playback, const gasi_track *track,
                     gas_time position) {
    gasi_look *look = look_of(playback, track);
    const size_t key = playback->motion ? gasi_key_in_force(track, position, false) : 0;
    gas_placement place;
    if (look->key != key && has_target(track, key) &&
        (!playback->backward || gasi_wide_is_zero(gasi_widen(look->facing))) &&
        find_placement(world, actor_in(world, playback, track->group), &place))
        look->facing = place.facing;
    look->key = (uint32_t)key;
}

void gasi_mend_looks(const gas_world *world, gasi_playback *playback) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    for (size_t i = 0; i < def->desc.tracks.count; i++) {
        gasi_look *look = def->tracks[i].look ? look_of(playback, &def->tracks[i]) : NULL;
        if (look && !gas_vec3_is_finite(look->facing)) *look = (gasi_look){.key = 0};
    }
}

/* ---- Groups ---- */

bool gasi_place_of_group(const gas_world *world, const gasi_playback *playback, uint32_t group,
                         gas_time position, gas_placement *place) {
    if (!find_unturned(world, playback, group, position, place)) return false;
    const gasi_track *looker = tracks_of(world, playback, group)->looker;
    if (!looker) return true;
    const gasi_wide facing = look_from(world, playback, looker, position, *place);
    if (!gasi_wide_is_zero(facing)) place->facing = gasi_narrow(facing);
    return true;
}

gas_track_value gasi_read_track(const gas_world *world, const gasi_playback *playback,
                                const gasi_track *track, gas_time position) {
    gas_track_value value = gasi_sample_track(playback, track, position);
    if (track->desc->kind != GAS_TRACK_LOOK_AT) return value;
    gas_placement place;
    gasi_wide point;
    if (find_target(world, playback, track, gasi_key_in_force(track, position, false), position,
                    &point)) {
        value.value = 1;
        value.vector = gasi_narrow_to_finite(point);
    }
    if (!track->desc->head && find_unturned(world, playback, track->group, position, &place))
        value.facing = gasi_narrow(look_from(world, playback, track, position, place));
    return value;
}

/* For a way that has no key strictly inside it. It is a jump only at the end of a step's stretch.
 */
static bool is_jump(const gasi_track *mover, gas_time from, gas_time to) {
    const size_t key = gasi_key_in_force(mover, from < to ? from : to, false);
    return key && mover->keys[key - 1].interpolation == GAS_STEP;
}

static void place_at(gas_world *world, const gasi_playback *playback, uint32_t group,
                     gas_time position, bool jumps) {
    gasi_actor *actor = actor_in(world, playback, group);
    gas_placement place;
    if (actor && gasi_place_of_group(world, playback, group, position, &place))
        (jumps ? gasi_jump_actor : gasi_place_actor)(world, actor, place);
}

/* It goes by way of each key, so that a long step cuts no corner through a volume. */
static void travel(gas_world *world, const gasi_playback *playback, const gasi_track *mover,
                   gas_time from, gas_time to) {
    const bool is_back = to < from;
    const size_t first =
        gasi_count_before(mover->times, mover->count, sizeof from, is_back ? to : from, true);
    const size_t end =
        gasi_count_before(mover->times, mover->count, sizeof from, is_back ? from : to, false);
    for (size_t i = first; i < end && !world->failed; i++) {
        const gas_time key = mover->times[is_back ? first + end - 1 - i : i];
        place_at(world, playback, mover->group, key, is_jump(mover, from, key));
        from = key;
    }
    place_at(world, playback, mover->group, to, is_jump(mover, from, to));
}

void gasi_show_place(gas_world *world, gasi_playback *playback, const gasi_track *track,
                     gas_time position) {
    const gasi_group_tracks *tracks = tracks_of(world, playback, track->group);
    if (track != (tracks->mover ? tracks->mover : tracks->looker)) return;
    if (tracks->looker) note_key(world, playback, tracks->looker, position);
    const gas_time travelled =
        tracks->mover ? *gasi_travelled_of(gasi_timeline_of(world, playback), playback) : 0;
    if (travelled)
        travel(world, playback, track, travelled - 1, position);
    else
        place_at(world, playback, track->group, position, tracks->mover);
}

/* ---- Taking back ---- */

/* An actor that something else has moved since is no longer the timeline's to put back. */
static void put_back(gas_world *world, gasi_playback *playback, uint32_t group, gas_vec3 left_at) {
    gasi_actor *actor = actor_in(world, playback, group);
    gas_placement place;
    if (!find_placement(world, actor, &place) || gas_vec3_distance(place.position, left_at) > 0)
        return;
    find_unturned(world, playback, group, 0, &place);
    gasi_teleport(world, actor, place);
}

static void put_back_formers(gas_world *world, const gasi_timeline_def *def,
                             gasi_playback *playback) {
    const gasi_vec *formers = gasi_formers_of(def, playback);
    for (size_t i = 0; i < formers->count; i++) {
        const gasi_former former = ((gasi_former *)gasi_vec_items(&world->heap, formers))[i];
        if (former.group - 1 >= def->group_names.count) continue;
        gasi_groups_of(playback)[former.group - 1] =
            (gasi_group){former.actor, former.origin, true};
        put_back(world, playback, former.group, former.left_at);
    }
}

static void take_back(gas_world *world, gasi_playback *playback) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    gasi_control_playback(world, playback, GAS_TIMELINE_STOP, 0);
    for (const gasi_track *track = def->tracks; track < def->tracks + def->desc.tracks.count;
         track++) {
        const gas_track_value first = gasi_sample_track(playback, track, 0);
        if (gasi_parameter_of_track(track->desc)) gasi_set_material(world, track, &first);
        /* A cut scene moves people, who are not scenery. */
        if (!def->camera && track->group &&
            track == tracks_of(world, playback, track->group)->mover)
            put_back(world, playback, track->group,
                     gasi_sample_track(playback, track, playback->at).vector);
    }
    if (def->former && !def->camera) put_back_formers(world, def, playback);
}

void gasi_take_back_timelines(gas_world *world, gasi_graph *instance) {
    const gasi_node_list nodes = gasi_graph_def_of(world, &instance->record)->timelines;
    for (size_t i = 0; i < nodes.count && !world->failed; i++) {
        gasi_playback *playback = gasi_playback_of_node(world, instance, nodes.items[i]);
        if (playback) take_back(world, playback);
    }
}
