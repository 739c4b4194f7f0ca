/* A track's value at a position. */
#include "sequence/timelines/timeline.h"

#include <math.h>

enum { CHANNELS = 7 };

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

static double channel_of(const gas_timeline_key *key, size_t channel) {
    const double channels[CHANNELS] = {key->value,    key->vector.x, key->vector.y, key->vector.z,
                                       key->facing.x, key->facing.y, key->facing.z};
    return channels[channel];
}

static double slope_between(const gasi_track *track, size_t from, size_t to, size_t channel) {
    return (channel_of(&track->keys[to], channel) - channel_of(&track->keys[from], channel)) /
           (double)(track->times[to] - track->times[from]);
}

/* A slope of more than three times either neighbour's would overshoot (Fritsch and Carlson, 1980).
 */
static double slope_at(const gasi_track *track, size_t key, size_t channel) {
    if (!key || key + 1 == track->count) return 0;
    const double before = slope_between(track, key - 1, key, channel);
    const double after = slope_between(track, key, key + 1, channel);
    if ((before > 0) != (after > 0)) return 0;
    return copysign(fmin(fabs(slope_between(track, key - 1, key + 1, channel)),
                         3 * fmin(fabs(before), fabs(after))),
                    after);
}

static double sample(const gasi_track *track, size_t passed, gas_time position, size_t channel) {
    const size_t key = passed ? passed - 1 : 0;
    const double from = channel_of(&track->keys[key], channel);
    const gas_interpolation how = track->keys[key].interpolation;
    if (!passed || passed == track->count || how == GAS_STEP) return from;
    const double span = (double)(track->times[key + 1] - track->times[key]);
    const double t = (double)(position - track->times[key]) / span;
    const double rise = channel_of(&track->keys[key + 1], channel) - from;
    if (how == GAS_LINEAR) return from + rise * t;
    const double bend =
        (1 - t) * slope_at(track, key, channel) - t * slope_at(track, key + 1, channel);
    return from + rise * t * t * (3 - 2 * t) + span * t * (1 - t) * bend;
}

gas_track_value gasi_sample_track(const gasi_playback *playback, const gasi_track *track,
                                  gas_time position) {
    const gasi_group *group = track->group ? &gasi_groups_of(playback)[track->group - 1] : NULL;
    gas_track_value value = {.actor = group ? group->actor : (gas_actor){0}};
    const size_t passed = gasi_key_in_force(
        track, position, playback->backward && track->desc->kind >= GAS_TRACK_TOGGLE);
    if (track->desc->kind == GAS_TRACK_TOGGLE)
        value.value = passed && track->keys[passed - 1].value != 0;
    if (track->desc->kind >= GAS_TRACK_TOGGLE) return value;
    double channels[CHANNELS] = {0};
    for (size_t i = 0; i < (track->desc->kind == GAS_TRACK_FLOAT ? 1U
                            : track->faces                       ? CHANNELS
                                                                 : 4U);
         i++)
        channels[i] = sample(track, passed, position, i);
    value.value = channels[0];
    value.vector = (gas_vec3){(float)channels[1], (float)channels[2], (float)channels[3]};
    value.facing = (gas_vec3){(float)channels[4], (float)channels[5], (float)channels[6]};
    if (group && track->desc->relative) value.vector = gas_vec3_add(group->origin, value.vector);
    return value;
}
