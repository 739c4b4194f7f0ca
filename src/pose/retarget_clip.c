/* A clip for another skeleton. The source is posed at each of its keys, and between those that are
 * far apart, and the poses become the keys of an ordinary clip. So playing it costs nothing more.
 */
#include "pose/retarget.h"

#include <stdlib.h>

/* A joint's turn in model space is not linear between keys, so those are cut this fine. */
static const float LINEAR_GAP = 1.0F / 29;
static const float CURVED_GAP = 1.0F / 119;
enum { MOST_CUTS = 63, FLOATS_IN_KEY = 10 };

typedef struct key_times {
    float *items;
    size_t count;
    bool may_jump; /* The source has step or cubic keys. */
} key_times;

static bool refuse_size(gasi_builder *builder) {
    return GASI_REFUSE(builder, GAS_ERROR_LIMIT, "the keys are past the limit of 256 MB a clip");
}

static int ascending(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* NULL for a strip that has none, or shares those of an earlier one. */
static const gasi_key_times *own_keys(const gas_clip *clip, size_t strip) {
    for (size_t i = 0; i < strip; i++)
        if (clip->whole[i].keys == clip->whole[strip].keys) return NULL;
    return clip->whole[strip].keys;
}

/* All of the clip's, in order, with 0. Some may be there twice. */
static bool gather_keys(gasi_builder *builder, const gas_clip *clip, key_times *all) {
    const size_t strips = 3 * clip->skeleton->block_count;
    size_t room = 1;
    for (size_t i = 0; i < strips; i++)
        if (own_keys(clip, i)) room += clip->whole[i].keys->count;
    *all = (key_times){gasi_build_borrow(builder, room, sizeof(float)), 1, false};
    if (!all->items) return false;
    for (size_t i = 0; i < strips; i++) {
        const gasi_key_times *keys = own_keys(clip, i);
        all->may_jump = all->may_jump || clip->whole[i].cubic;
        if (!keys) continue;
        memcpy(all->items + all->count, keys->times, keys->count * sizeof(float));
        all->count += keys->count;
    }
    qsort(all->items, all->count, sizeof(float), ascending);
    return true;
}

/* Gives how many times there are. `out` may be NULL. */
static size_t cut_times(const key_times *keys, float *out) {
    const float gap = keys->may_jump ? CURVED_GAP : LINEAR_GAP;
    size_t count = 0;
    float last = -1;
    for (size_t key = 0; key < keys->count; key++) {
        const float start = keys->items[key ? key - 1 : 0];
        const float end = keys->items[key];
        const unsigned cuts = (unsigned)fminf((end - start) / gap, MOST_CUTS);
        float times[MOST_CUTS + 2];
        size_t made = 0;
        for (unsigned cut = 1; cut <= cuts; cut++)
            times[made++] = gas_lerpf(start, end, (float)cut / (float)(cuts + 1));
        if (keys->may_jump) times[made++] = nextafterf(end, 0);
        times[made++] = end;
        for (size_t i = 0; i < made; i++) {
            if (times[i] <= last || times[i] > end) continue;
            last = times[i];
            if (out) out[count] = last;
            count++;
        }
    }
    return count;
}

/* Three for each joint that is retargeted, with room for their values. */
static bool make_tracks(gasi_builder *builder, const gasi_retarget *plan,
                        const gas_skeleton *skeleton, const key_times *keys, gas_clip_desc *desc) {
    const size_t count = cut_times(keys, NULL);
    size_t joints = 0;
    for (size_t joint = 0; joint < skeleton->joints.count; joint++)
        joints += gasi_is_retargeted(plan, joint);
    if ((double)count * (double)joints * FLOATS_IN_KEY * sizeof(float) > GAS_MAX_CLIP_BYTES)
        return refuse_size(builder);
    gas_joint_track_desc *tracks = gasi_build_borrow(builder, 3 * joints, sizeof *tracks);
    float *times = gasi_build_borrow(builder, count, sizeof(float));
    float *values = gasi_build_borrow(builder, count * joints * FLOATS_IN_KEY, sizeof(float));
    if (!tracks || !times || !values) return false;
    cut_times(keys, times);
    desc->tracks.items = tracks;
    for (size_t joint = 0; joint < skeleton->joints.count; joint++) {
        for (int i = 0; i < 3 && gasi_is_retargeted(plan, joint); i++) {
            const gas_joint_part part = (gas_joint_part)i;
            tracks[desc->tracks.count++] = (gas_joint_track_desc){
                skeleton->joints.names[joint], part, GAS_LINEAR, count, times, values};
            values += count * gasi_part_width(part);
        }
    }
    return true;
}

static void write_key(const gasi_retarget *plan, const gas_pose *pose,
                      const gas_joint_track_desc *track, size_t key) {
    for (size_t joint = 0; joint < pose->skeleton->joints.count; joint++) {
        if (!gasi_is_retargeted(plan, joint)) continue;
        const gas_transform local = gasi_local_of(pose->blocks, joint);
        const void *parts[] = {&local.translation, &local.rotation, &local.scale};
        for (size_t i = 0; i < 3; i++, track++) {
            const size_t width = gasi_part_width(track->part);
            memcpy((float *)track->values + key * width, parts[i], width * sizeof(float));
        }
    }
}

static gas_pose *borrow_pose(gasi_builder *builder, const gas_skeleton *skeleton) {
    const size_t size = gas_pose_size(skeleton);
    return gas_pose_place(skeleton, gasi_build_borrow(builder, size, 1), size, NULL);
}

static bool retarget_keys(gasi_builder *builder, gasi_retarget *plan, const gas_skeleton *skeleton,
                          const gas_clip *source, gas_clip_desc *desc) {
    gas_pose *from = borrow_pose(builder, source->skeleton);
    gas_pose *to = borrow_pose(builder, skeleton);
    key_times keys;
    if (!from || !to || !gather_keys(builder, source, &keys) ||
        !make_tracks(builder, plan, skeleton, &keys, desc))
        return false;
    const gas_joint_track_desc *tracks = desc->tracks.items;
    for (size_t key = 0; key < tracks->count; key++) {
        source->skeleton->kernels->sample(from->blocks, source->skeleton->block_count,
                                          source->whole, tracks->times[key]);
        gasi_retarget_pose(plan, to->blocks, from->blocks);
        write_key(plan, to, tracks, key);
    }
    return true;
}

static bool copy_markers(gasi_builder *builder, const gas_clip *source, gas_clip_desc *desc) {
    const gasi_markers *own = &source->markers;
    if (!own->count) return true;
    gas_marker_desc *markers = gasi_build_borrow(builder, own->count, sizeof *markers);
    if (!markers) return false;
    for (size_t i = 0; i < own->count; i++)
        markers[i] = (gas_marker_desc){own->names[i],
                                       (gas_time)(own->phases[i] * (double)source->duration + 0.5)};
    desc->markers.items = markers;
    desc->markers.count = own->count;
    return true;
}

void gasi_fill_retargeted_clip(gasi_builder *builder, gas_clip *clip, const gas_skeleton *skeleton,
                               const gas_clip *source, const gas_retarget_desc *desc) {
    gasi_retarget *plan = gasi_plan_retarget(builder, skeleton, source->skeleton, desc);
    gas_clip_desc made = {.duration = source->duration,
                          .notifies = {source->notifies, source->notify_count, 0}};
    if (!plan || !retarget_keys(builder, plan, skeleton, source, &made) ||
        !copy_markers(builder, source, &made))
        return;
    const int root =
        source->root.joint < 0 ? GAS_NO_INDEX : gasi_retarget_root(plan, source->root.joint);
    if (root >= 0) {
        made.root_joint = skeleton->joints.names[root];
        made.root_up = gasi_retarget_direction(plan, source->root.up);
        made.root_turns = source->root.turns;
    }
    gasi_fill_clip(builder, clip, skeleton, &made, NULL);
    clip->name = gasi_build_text(builder, source->name);
    if (builder->problems.count || !source->additive) return;

    gas_pose *base = gasi_build_pose(builder, skeleton);
    if (!base) return;
    gasi_retarget_pose(plan, base->blocks, source->base->blocks);
    gasi_make_difference(builder, clip, source->additive, base);
}

gas_clip *gas_clip_retarget(const gas_skeleton *skeleton, const gas_clip *source,
                            const gas_retarget_desc *desc, gas_error *error) {
    desc = GASI_OR_ZEROED(gas_retarget_desc, desc);
    gasi_builder builder = {
        .kind = "clip", .name = gas_clip_name(source), .problems.reporter = desc->reporter};
    gas_clip *clip = gasi_build_for(&builder, sizeof *clip, skeleton);
    if (!source) gasi_build_report(&builder, GAS_ERROR_NULL, "the clip to retarget is null");
    const gas_retarget_desc *own = gasi_build_accept(&builder, &GASI_RETARGET_KEYS, desc);
    if (own && source) gasi_fill_retargeted_clip(&builder, clip, skeleton, source, own);
    return gasi_build_end(&builder, error);
}
