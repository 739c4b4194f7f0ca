/* A track's value at a position.
 *
 * A cubic is a Hermite curve that is at rest at the first and last keys. Numbers take their slopes
 * one by one. A place and a facing take theirs whole, so that they keep moving round a corner. */
#include "sequence/timelines/timeline.h"
#include "space/shapes.h"

#include <math.h>

size_t gasi_count_before(const gas_time *times, size_t count, size_t stride, gas_time time,
                         bool inclusive) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        const gas_time at =
            *(const gas_time *)(const void *)((const char *)times + middle * stride);
        if (at < time || (inclusive && at == time))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Going backward, a key gives way to the one before it at its own instant. */
size_t gasi_key_in_force(const gasi_track *track, gas_time position, bool backward) {
    return gasi_count_before(track->times, track->count, sizeof(gas_time), position,
                             !backward || !position);
}

/* Where a position lies among the keys. */
typedef struct stretch {
    size_t key;            /* At its start. */
    gas_interpolation how; /* GAS_STEP before the first key and after the last. */
    double span;
    double t; /* From 0 to 1. */
} stretch;

static double span_after(const gasi_track *track, size_t key) {
    return (double)(track->times[key + 1] - track->times[key]);
}

static stretch stretch_at(const gasi_track *track, gas_time position) {
    const size_t passed = gasi_key_in_force(track, position, false);
    if (!passed || passed == track->count)
        return (stretch){passed ? passed - 1 : 0, .how = GAS_STEP};
    const size_t key = passed - 1;
    const double span = span_after(track, key);
    return (stretch){key, track->keys[key].interpolation, span,
                     (double)(position - track->times[key]) / span};
}

static bool is_an_end(const gasi_track *track, size_t key) {
    return !key || key + 1 == track->count;
}

/* ---- Numbers ---- */

static double channel_of(const gas_timeline_key *key, size_t channel) {
    const double channels[] = {key->value, key->vector.x, key->vector.y, key->vector.z};
    return channels[channel];
}

static double slope_between(const gasi_track *track, size_t from, size_t to, size_t channel) {
    return (channel_of(&track->keys[to], channel) - channel_of(&track->keys[from], channel)) /
           (double)(track->times[to] - track->times[from]);
}

/* A slope of more than three times either neighbour's would overshoot (Fritsch and Carlson, 1980).
 */
static double slope_at(const gasi_track *track, size_t key, size_t channel) {
    if (is_an_end(track, key)) return 0;
    const double before = slope_between(track, key - 1, key, channel);
    const double after = slope_between(track, key, key + 1, channel);
    if ((before > 0) != (after > 0)) return 0;
    return copysign(fmin(fabs(slope_between(track, key - 1, key + 1, channel)),
                         3 * fmin(fabs(before), fabs(after))),
                    after);
}

static double hermite(const stretch *at, double from, double to, double leaving, double arriving) {
    const double t = at->t;
    const double bend = (1 - t) * leaving - t * arriving;
    return from + (to - from) * t * t * (3 - 2 * t) + at->span * t * (1 - t) * bend;
}

static double sample_number(const gasi_track *track, const stretch *at, size_t channel) {
    const double from = channel_of(&track->keys[at->key], channel);
    if (at->how == GAS_STEP) return from;
    const double to = channel_of(&track->keys[at->key + 1], channel);
    if (at->how == GAS_LINEAR) return from + (to - from) * at->t;
    return hermite(at, from, to, slope_at(track, at->key, channel),
                   slope_at(track, at->key + 1, channel));
}

static gas_vec3 sample_vector(const gasi_track *track, const stretch *at) {
    return gasi_narrow((gasi_wide){sample_number(track, at, 1), sample_number(track, at, 2),
                                   sample_number(track, at, 3)});
}

/* ---- Places ---- */

/* The velocity at a key, from the ways that lead to it and from it. It halves the angle between
 * them, and slows as that sharpens, to a stop where the way turns straight back or holds still.
 * Along a straight line it is slope_at's. */
static gasi_wide velocity_through(const gasi_track *track, size_t key, gasi_wide in,
                                  gasi_wide out) {
    const double before = span_after(track, key - 1);
    const double after = span_after(track, key);
    const double come = gasi_wide_length(in);
    const double to_go = gasi_wide_length(out);
    const double speed =
        fmin((come + to_go) / (before + after), 3 * fmin(come / before, to_go / after));
    return gasi_wide_scale(gasi_wide_add(gasi_wide_unit(in), gasi_wide_unit(out)), speed / 2);
}

static gasi_wide point_at(const gasi_track *track, size_t key) {
    return gasi_widen(track->keys[key].vector);
}

static gasi_wide velocity_at(const gasi_track *track, size_t key) {
    if (is_an_end(track, key)) return (gasi_wide){0, 0, 0};
    const gasi_wide here = point_at(track, key);
    return velocity_through(track, key, gasi_wide_sub(here, point_at(track, key - 1)),
                            gasi_wide_sub(point_at(track, key + 1), here));
}

static gas_vec3 sample_place(const gasi_track *track, const stretch *at) {
    if (at->how != GAS_CUBIC) return sample_vector(track, at);
    const gasi_wide from = point_at(track, at->key);
    const gasi_wide to = point_at(track, at->key + 1);
    const gasi_wide leaving = velocity_at(track, at->key);
    const gasi_wide arriving = velocity_at(track, at->key + 1);
    return gasi_narrow((gasi_wide){hermite(at, from.x, to.x, leaving.x, arriving.x),
                                   hermite(at, from.y, to.y, leaving.y, arriving.y),
                                   hermite(at, from.z, to.z, leaving.z, arriving.z)});
}

/* ---- Facings, which are points on the unit sphere ---- */

/* The way along a great circle. Its direction is square to `from`, and its length is the angle. */
static gasi_wide way_between(gasi_wide from, gasi_wide to, gasi_wide up) {
    const double cosine = gasi_wide_dot(from, to);
    const gasi_wide across = gasi_wide_step(to, from, -cosine);
    const double sine = gasi_wide_length(across);
    const bool is_half_turn = cosine < 0 && sine < 1e-6;
    return gasi_wide_scale(is_half_turn ? gasi_axes_of(from, up).right : gasi_wide_unit(across),
                           gas_atan2(sine, cosine));
}

static gasi_wide go_round(gasi_wide from, gasi_wide way, double share) {
    const double angle = gasi_wide_length(way) * share;
    return gasi_wide_step(gasi_wide_scale(from, gas_cos(angle)), gasi_wide_unit(way),
                          gas_sin(angle));
}

gasi_wide gasi_turn_between(gasi_wide from, gasi_wide to, gasi_wide up, double share) {
    return go_round(from, way_between(from, to, up), share);
}

static gasi_wide facing_at(const gasi_track *track, size_t key) {
    return gasi_wide_unit(gasi_widen(track->keys[key].facing));
}

static gasi_wide turn_rate_at(const gasi_track *track, size_t key) {
    if (is_an_end(track, key)) return (gasi_wide){0, 0, 0};
    const gasi_wide before = facing_at(track, key - 1);
    const gasi_wide here = facing_at(track, key);
    const gasi_wide way = way_between(before, here, track->up);
    /* The same way, as it points on arriving. */
    const double angle = gasi_wide_length(way);
    const gasi_wide in =
        gasi_wide_step(gasi_wide_scale(way, gas_cos(angle)), before, -angle * gas_sin(angle));
    return velocity_through(track, key, in,
                            way_between(here, facing_at(track, key + 1), track->up));
}

/* A cubic is a Bezier curve, made by de Casteljau's steps along great circles. */
static gasi_wide sample_facing(const gasi_track *track, const stretch *at) {
    const gasi_wide from = facing_at(track, at->key);
    if (at->how == GAS_STEP) return from;
    const gasi_wide to = facing_at(track, at->key + 1);
    if (at->how == GAS_LINEAR) return gasi_turn_between(from, to, track->up, at->t);
    gasi_wide points[] = {from, go_round(from, turn_rate_at(track, at->key), at->span / 3),
                          go_round(to, turn_rate_at(track, at->key + 1), -at->span / 3), to};
    for (size_t count = GASI_COUNT(points) - 1; count; count--)
        for (size_t i = 0; i < count; i++)
            points[i] = gasi_turn_between(points[i], points[i + 1], track->up, at->t);
    return points[0];
}

/* ---- Tracks ---- */

gas_track_value gasi_sample_track(const gasi_playback *playback, const gasi_track *track,
                                  gas_time position) {
    const gas_track_kind kind = track->desc->kind;
    const gasi_group *group = track->group ? &gasi_groups_of(playback)[track->group - 1] : NULL;
    gas_track_value value = {.actor = group ? group->actor : (gas_actor){0}};
    if (kind == GAS_TRACK_TOGGLE) {
        const size_t passed = gasi_key_in_force(track, position, playback->backward);
        value.value = passed && track->keys[passed - 1].value != 0;
    }
    if (gasi_is_stepped(kind)) return value;

    const stretch at = stretch_at(track, position);
    value.value = sample_number(track, &at, 0);
    if (kind == GAS_TRACK_RAIL) {
        const gas_placement place = track->rail.place_at(track->rail.path, value.value);
        value.vector = place.position;
        if (!track->desc->keeps_facing) value.facing = place.facing;
    } else if (kind == GAS_TRACK_MOVEMENT) {
        value.vector = sample_place(track, &at);
    } else if (kind != GAS_TRACK_FLOAT) {
        value.vector = sample_vector(track, &at);
    }
    if (track->faces) value.facing = gasi_narrow(sample_facing(track, &at));
    if (group && track->desc->relative) value.vector = gas_vec3_add(group->origin, value.vector);
    return value;
}
