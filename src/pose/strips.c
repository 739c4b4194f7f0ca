/* Lays a clip's tracks out for sampling. Eight joints share one list of times, the union of their
 * own, so a sample is one search and a few whole-vector reads, with no cursor to keep. Cutting a
 * line or a cubic at more places does not change it. */
#include "pose/clip.h"

#include <float.h>

/* In radians. Up to this turn between keys, nlerp stays within 0.0001 of slerp. */
static const float WIDEST_TURN = 0.28F;

typedef struct value {
    double parts[4];
} value;

typedef struct layout {
    gasi_builder *builder;
    gasi_array times; /* Of the strip under way. */
    const gasi_key_times *recent[8];
    size_t recent_count;
    size_t bytes;
} layout;

typedef enum key_item { ARRIVING, AT_KEY, LEAVING } key_item;

static const float *item_of(const gas_joint_track_desc *track, size_t key, key_item item) {
    const size_t width = gasi_part_width(track->part);
    return track->values + (track->interpolation == GAS_CUBIC ? 3 * key + item : key) * width;
}

static gas_quat rotation_at(const gas_joint_track_desc *track, size_t key) {
    const float *parts = item_of(track, key, AT_KEY);
    return gas_quat_normalize((gas_quat){parts[0], parts[1], parts[2], parts[3]});
}

static bool moves(const gas_joint_track_desc *track) {
    const size_t width = gasi_part_width(track->part);
    for (size_t key = 1; key < track->count; key++) {
        for (size_t i = 0; i < width; i++) {
            if (item_of(track, key, AT_KEY)[i] != item_of(track, 0, AT_KEY)[i]) return true;
            if (track->interpolation == GAS_CUBIC &&
                (item_of(track, key - 1, LEAVING)[i] != 0 || item_of(track, key, ARRIVING)[i] != 0))
                return true;
        }
    }
    return false;
}

/* ---- A track's value on the piece that starts at `key` ---- */

static value of_rotation(gas_quat q) {
    return (value){{q.x, q.y, q.z, q.w}};
}

static value held(const gas_joint_track_desc *track, size_t key) {
    if (track->part == GAS_JOINT_ROTATION) return of_rotation(rotation_at(track, key));
    const float *parts = item_of(track, key, AT_KEY);
    return (value){{parts[0], parts[1], parts[2], 0}};
}

static double share_of(const gas_joint_track_desc *track, size_t key, float time) {
    return ((double)time - track->times[key]) / ((double)track->times[key + 1] - track->times[key]);
}

static bool is_held(const gas_joint_track_desc *track, size_t key, float time) {
    return track->interpolation == GAS_STEP || key + 1 == track->count || time < track->times[0];
}

static value on_line(const gas_joint_track_desc *track, size_t key, float time) {
    if (is_held(track, key, time) || time == track->times[key]) return held(track, key);
    const double share = share_of(track, key, time);
    if (track->part == GAS_JOINT_ROTATION)
        return of_rotation(
            gas_quat_slerp(rotation_at(track, key), rotation_at(track, key + 1), (float)share));
    value from = held(track, key);
    const value to = held(track, key + 1);
    for (size_t i = 0; i < 3; i++)
        from.parts[i] += (to.parts[i] - from.parts[i]) * share;
    return from;
}

/* The terms of the polynomial that runs from `start` to `end`, as its argument runs from 0 to 1. */
static void find_terms(const gas_joint_track_desc *track, size_t key, float start, float end,
                       value terms[4]) {
    const size_t width = gasi_part_width(track->part);
    if (track->interpolation != GAS_CUBIC || is_held(track, key, start)) {
        terms[0] = on_line(track, key, start);
        const value last = is_held(track, key, start) ? terms[0] : on_line(track, key, end);
        for (size_t i = 0; i < width; i++)
            terms[1].parts[i] = last.parts[i] - terms[0].parts[i];
        return;
    }
    const double seconds = (double)track->times[key + 1] - track->times[key];
    const double at = share_of(track, key, start);
    const double span = share_of(track, key, end) - at;
    for (size_t i = 0; i < width; i++) {
        const double from = item_of(track, key, AT_KEY)[i];
        const double rise = item_of(track, key + 1, AT_KEY)[i] - from;
        const double leaving = item_of(track, key, LEAVING)[i] * seconds;
        const double arriving = item_of(track, key + 1, ARRIVING)[i] * seconds;
        const double square = 3 * rise - 2 * leaving - arriving;
        const double cube = leaving + arriving - 2 * rise;
        terms[0].parts[i] = from + at * (leaving + at * (square + at * cube));
        terms[1].parts[i] = span * (leaving + at * (2 * square + 3 * at * cube));
        terms[2].parts[i] = span * span * (square + 3 * at * cube);
        terms[3].parts[i] = span * span * span * cube;
    }
}

/* ---- Times ---- */

static bool refuse_size(layout *work) {
    return GASI_REFUSE(work->builder, GAS_ERROR_LIMIT,
                       "the keys are past the limit of 256 MB a clip");
}

static bool push_time(layout *work, float time) {
    if (work->times.count > GAS_MAX_CLIP_BYTES / sizeof(float) / 3) return refuse_size(work);
    float *slot = gasi_array_push(&work->builder->owner->memory, &work->times, sizeof time);
    if (slot) *slot = time;
    return slot || GASI_REFUSE(work->builder, GAS_ERROR_NO_MEMORY, "out of memory");
}

/* How many equal cuts keep every linear rotation's turn narrow between these times. */
static unsigned cuts_needed(const gas_joint_track_desc *const *moving, const size_t *next,
                            float start, float end) {
    float widest = 0;
    for (size_t lane = 0; lane < GASI_BLOCK; lane++) {
        const gas_joint_track_desc *track = moving[lane];
        if (!track || track->part != GAS_JOINT_ROTATION || track->interpolation != GAS_LINEAR ||
            !next[lane] || next[lane] == track->count)
            continue;
        const size_t key = next[lane] - 1;
        const double share = share_of(track, key, end) - share_of(track, key, start);
        const float turn =
            gas_quat_angle(rotation_at(track, key), rotation_at(track, key + 1)) * (float)share;
        if (turn > widest) widest = turn;
    }
    return (unsigned)(widest / WIDEST_TURN);
}

static bool merge_times(layout *work, const gas_joint_track_desc *const *moving) {
    size_t next[GASI_BLOCK] = {0};
    work->times.count = 0;
    for (float last = -1;;) {
        float time = FLT_MAX;
        for (size_t lane = 0; lane < GASI_BLOCK; lane++)
            if (moving[lane] && next[lane] < moving[lane]->count &&
                moving[lane]->times[next[lane]] < time)
                time = moving[lane]->times[next[lane]];
        if (time == FLT_MAX) return true;
        const float start = last;
        const unsigned cuts = cuts_needed(moving, next, start, time);
        for (unsigned cut = 1; cut <= cuts; cut++) {
            const float between = gas_lerpf(start, time, (float)cut / (float)(cuts + 1));
            if (between <= last || between >= time) continue;
            if (!push_time(work, between)) return false;
            last = between;
        }
        if (!push_time(work, time)) return false;
        last = time;
        for (size_t lane = 0; lane < GASI_BLOCK; lane++)
            next[lane] += moving[lane] && next[lane] < moving[lane]->count &&
                          moving[lane]->times[next[lane]] == time;
    }
}

static const gasi_key_times *keep_times(layout *work) {
    const size_t count = work->times.count;
    const size_t bytes = count * sizeof(float);
    for (size_t i = 0; i < GASI_COUNT(work->recent) && work->recent[i]; i++)
        if (work->recent[i]->count == count &&
            memcmp(work->recent[i]->times, work->times.items, bytes) == 0)
            return work->recent[i];
    gasi_key_times *keys = gasi_build_keep(work->builder, 1, sizeof *keys);
    float *times = gasi_build_keep(work->builder, count, sizeof *times);
    if (!keys || !times) return NULL;
    memcpy(times, work->times.items, bytes);
    const double per_second = (double)(count - 1) / ((double)times[count - 1] - times[0]);
    *keys = (gasi_key_times){times, (uint32_t)count, per_second < 1e9 ? (float)per_second : 0};
    return work->recent[work->recent_count++ % GASI_COUNT(work->recent)] = keys;
}

/* ---- Frames ---- */

static void put(float *lane, size_t width, value given, double sign) {
    for (size_t i = 0; i < width; i++)
        lane[i * GASI_BLOCK] = (float)(given.parts[i] * sign);
}

static void fill_lane(const gasi_strip *strip, float *lane, const gas_joint_track_desc *track) {
    const size_t width = gasi_part_width(track->part);
    const size_t size = width * GASI_BLOCK;
    const float *times = strip->keys->times;
    const size_t last = strip->keys->count - 1;
    value before = {{0}};
    double sign = 1;
    for (size_t frame = 0, key = 0; frame <= last; frame++) {
        while (key + 1 < track->count && track->times[key + 1] <= times[frame])
            key++;
        if (strip->cubic) {
            value terms[4] = {{{0}}};
            find_terms(track, key, times[frame], times[frame + (frame < last)], terms);
            for (size_t term = 0; term < 4; term++)
                put(lane + (4 * frame + term) * size, width, terms[term], 1);
            continue;
        }
        /* Each rotation goes on the side of the one before, so that sampling need not look. */
        const value now = on_line(track, key, times[frame]);
        double side = 0;
        for (size_t i = 0; width == 4 && i < 4; i++)
            side += now.parts[i] * before.parts[i];
        if (side < 0) sign = -sign;
        put(lane + frame * size, width, now, sign);
        if (frame == last) put(lane + (frame + 1) * size, width, now, sign);
        before = now;
    }
}

/* `still` is a frame with the value of every lane that does not move. */
static bool build_strip(layout *work, gasi_strip *strip, const gas_joint_track_desc *const *tracks,
                        float *still, size_t width) {
    const gas_joint_track_desc *moving[GASI_BLOCK] = {0};
    const size_t size = width * GASI_BLOCK;
    bool any = false;
    for (size_t lane = 0; lane < GASI_BLOCK; lane++) {
        if (!tracks[lane]) continue;
        put(still + lane, width, held(tracks[lane], 0), 1);
        if (!moves(tracks[lane])) continue;
        moving[lane] = tracks[lane];
        strip->cubic |= tracks[lane]->interpolation != GAS_LINEAR;
        any = true;
    }
    strip->frames = still;
    if (!any) return true;
    if (!merge_times(work, moving)) return false;
    const size_t sets = strip->cubic ? 4 * work->times.count : work->times.count + 1;
    if (sets > (GAS_MAX_CLIP_BYTES - work->bytes) / sizeof(float) / size) return refuse_size(work);
    work->bytes += sets * size * sizeof(float);
    float *frames = gasi_build_keep(work->builder, sets * size, sizeof(float));
    strip->keys = keep_times(work);
    if (!frames || !strip->keys) return false;
    strip->frames = frames;
    for (size_t set = 0; set < sets; set += strip->cubic ? 4 : 1)
        memcpy(frames + set * size, still, size * sizeof(float));
    for (size_t lane = 0; lane < GASI_BLOCK; lane++)
        if (moving[lane]) fill_lane(strip, frames + lane, moving[lane]);
    return true;
}

bool gasi_build_strips(gasi_builder *builder, gas_clip *clip,
                       const gas_joint_track_desc *const *tracks) {
    const size_t blocks = clip->skeleton->block_count;
    gasi_block *still = gasi_build_keep(builder, blocks, sizeof *still);
    clip->whole = clip->strips = gasi_build_keep(builder, 3 * blocks, sizeof *clip->strips);
    if (!still || !clip->strips) return false;
    memcpy(still, clip->skeleton->rest, blocks * sizeof *still);
    layout work = {.builder = builder};
    bool built = true;
    for (size_t i = 0; built && i < 3 * blocks; i++) {
        const gas_joint_part part = (gas_joint_part)(i % 3);
        float *frame = (float *)&still[i / 3] + gasi_part_row(part) * GASI_BLOCK;
        built = build_strip(&work, &clip->strips[i], tracks + i * GASI_BLOCK, frame,
                            gasi_part_width(part));
    }
    gasi_array_free(&builder->owner->memory, &work.times, sizeof(float));
    return built;
}
