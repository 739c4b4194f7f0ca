/* Building a clip, and sampling it. */
#include "pose/clip.h"

static const char *const PARTS[] = {"translation", "rotation", "scale"};

/* It has no early return, so that the compiler can test several at once. */
static bool all_fit(const float *numbers, size_t count) {
    unsigned misfits = 0;
    for (size_t i = 0; i < count; i++)
        misfits += !(fabsf(numbers[i]) <= GAS_MAX_POSE_VALUE);
    return !misfits;
}

static bool check_keys(gasi_builder *builder, const gas_joint_track_desc *track) {
    const size_t width = gasi_part_width(track->part);
    const size_t numbers = track->interpolation == GAS_CUBIC ? 3 * width : width;
    if (!track->count || !track->times || !track->values)
        return GASI_REFUSE(builder, GAS_ERROR_NULL, "a track needs times, values and a count");
    if (track->count > GAS_MAX_CLIP_BYTES / sizeof(float) / GASI_BLOCK / width)
        return GASI_REFUSE(builder, GAS_ERROR_LIMIT,
                           "the keys are past the limit of 256 MB a clip");
    for (size_t key = 0; key < track->count; key++) {
        const float time = track->times[key];
        if (!(time >= 0 && time <= GAS_MAX_CLIP_SECONDS))
            return GASI_REFUSE(builder, GAS_ERROR_BAD_NUMBER,
                               "the time of key %zu must be from 0 to %d s", key,
                               GAS_MAX_CLIP_SECONDS);
        if (key && time <= track->times[key - 1])
            return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                               "key %zu must be later than the one before", key);
    }
    if (all_fit(track->values, track->count * numbers)) return true;
    size_t key = 0;
    while (all_fit(track->values + key * numbers, numbers))
        key++;
    return GASI_REFUSE(builder, GAS_ERROR_BAD_NUMBER, "key %zu: " GASI_UNFIT, key);
}

static bool add_tracks(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc) {
    const gas_skeleton *skeleton = clip->skeleton;
    const gas_joint_track_desc **lanes =
        gasi_build_borrow(builder, skeleton->block_count * 3 * GASI_BLOCK, sizeof *lanes);
    if (!lanes) return false;
    for (size_t i = 0; i < desc->tracks.count; i++) {
        const gas_joint_track_desc *track = &desc->tracks.items[i];
        int joint;
        GASI_BUILD_AT(builder, *track);
        if (!gasi_roster_need(builder, &skeleton->joints, track->joint, &joint) ||
            !check_keys(builder, track))
            return false;
        const size_t strip = (size_t)joint / GASI_BLOCK * 3 + track->part;
        const gas_joint_track_desc **lane = &lanes[strip * GASI_BLOCK + (size_t)joint % GASI_BLOCK];
        if (*lane)
            return GASI_REFUSE(builder, GAS_ERROR_DUPLICATE, "the %s of '%s' already has a track",
                               PARTS[track->part], track->joint);
        *lane = track;
        const gas_time last = gas_seconds(track->times[track->count - 1]);
        if (!desc->duration && last > clip->duration) clip->duration = last;
    }
    GASI_BUILD_AT(builder, desc->tracks);
    return gasi_build_strips(builder, clip, lanes);
}

static bool add_notifies(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc) {
    const gas_notify_desc *given = desc->notifies.items;
    clip->notify_count = desc->notifies.count;
    clip->notifies = gasi_build_keep(builder, clip->notify_count, sizeof *given);
    if (!clip->notifies || !gasi_marks_begin(builder, &clip->marks, clip->notify_count))
        return false;
    for (size_t i = 0; i < clip->notify_count; i++) {
        GASI_BUILD_AT(builder, given[i]);
        clip->notifies[i] = given[i];
        clip->notifies[i].name = gasi_build_text(builder, given[i].name);
        if (!gasi_marks_add(builder, &clip->marks, &clip->notifies[i], clip->duration))
            return false;
    }
    gasi_marks_sort(&clip->marks, 0);
    return true;
}

/* A clip that is one pose, as an aim offset's samples are, is subtracted once and for all. */
static bool bake_if_still(gasi_builder *builder, gas_clip *clip) {
    const size_t strips = 3 * clip->skeleton->block_count;
    for (size_t i = 0; i < strips; i++)
        if (clip->strips[i].keys) return true;
    gas_pose *baked = gasi_build_pose(builder, clip->skeleton);
    gasi_strip *still = gasi_build_keep(builder, strips, sizeof *still);
    if (!baked || !still) return false;
    gas_pose_sample(baked, clip, 0, NULL);
    for (size_t i = 0; i < strips; i++)
        still[i].frames = baked->blocks[i / 3].rows[gasi_part_row((gas_joint_part)(i % 3))];
    clip->strips = still;
    clip->reference = NULL;
    return true;
}

bool gasi_make_difference(gasi_builder *builder, gas_clip *clip, gas_additive additive,
                          gas_pose *base) {
    clip->additive = additive;
    clip->base = clip->reference = base;
    return bake_if_still(builder, clip);
}

static bool make_additive(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc,
                          const gas_clip *reference) {
    const gas_skeleton *skeleton = clip->skeleton;
    GASI_BUILD_AT(builder, desc->additive);
    if (!desc->additive)
        return !reference ||
               GASI_REFUSE(builder, GAS_ERROR_INVALID, "only an additive clip has a reference");
    if (desc->root_joint)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID, "an additive clip cannot have root motion");
    if (reference && (reference->skeleton != skeleton || reference->additive))
        return GASI_REFUSE(builder, GAS_ERROR_MISMATCH,
                           "the reference '%s' must be of the same skeleton, and not additive",
                           reference->name);
    gas_pose *base = gasi_build_pose(builder, skeleton);
    if (!base) return false;
    if (reference) gas_pose_sample(base, reference, 0, NULL);
    return gasi_make_difference(builder, clip, desc->additive, base);
}

void gasi_fill_clip(gasi_builder *builder, gas_clip *clip, const gas_skeleton *skeleton,
                    const gas_clip_desc *desc, const gas_clip *reference) {
    clip->skeleton = skeleton;
    clip->duration = desc->duration;
    clip->name = gasi_build_text(builder, builder->name);
    if (add_tracks(builder, clip, desc) && add_notifies(builder, clip, desc) &&
        gasi_build_markers(builder, &clip->markers, desc, clip->duration) &&
        gasi_build_root(builder, clip, desc))
        make_additive(builder, clip, desc, reference);
}

gas_clip *gas_clip_create(const gas_skeleton *skeleton, const gas_clip_desc *desc,
                          gas_error *error) {
    const gas_clip_desc *given = GASI_OR_ZEROED(gas_clip_desc, desc);
    gasi_builder builder = {
        .kind = "clip", .name = given->name, .problems.reporter = given->reporter};
    gas_clip *clip = gasi_build_for(&builder, sizeof *clip, skeleton);
    const gas_clip_desc *own = gasi_build_accept(&builder, &GASI_CLIP_KEYS, desc);
    if (own) gasi_fill_clip(&builder, clip, skeleton, own, own->reference);
    return gasi_build_end(&builder, error);
}

void gas_clip_destroy(gas_clip *clip) {
    gasi_owner_destroy(clip);
}

const char *gas_clip_name(const gas_clip *clip) {
    return clip ? clip->name : "";
}

gas_time gas_clip_duration(const gas_clip *clip) {
    return clip ? clip->duration : 0;
}

gas_additive gas_clip_additive(const gas_clip *clip) {
    return clip ? clip->additive : GAS_NOT_ADDITIVE;
}

size_t gas_clip_bytes(const gas_clip *clip) {
    return clip ? clip->owner.memory.used : 0;
}

const gas_notify_desc *gas_clip_notify(const gas_clip *clip, size_t index) {
    return clip && index < clip->notify_count ? &clip->notifies[index] : NULL;
}

gas_status gas_pose_sample(gas_pose *pose, const gas_clip *clip, gas_time time, gas_error *error) {
    if (!pose || !clip)
        return gasi_set_error(error, GAS_ERROR_NULL, "the %s is null", pose ? "clip" : "pose");
    const gas_skeleton *skeleton = pose->skeleton;
    if (clip->skeleton != skeleton)
        return gasi_set_error(error, GAS_ERROR_MISMATCH,
                              "clip '%s' was made for another skeleton than the pose", clip->name);
    time = time < 0 ? 0 : time > clip->duration ? clip->duration : time;
    skeleton->kernels->sample(pose->blocks, skeleton->block_count, clip->strips,
                              (float)gas_to_seconds(time));
    if (clip->root.joint >= 0) gasi_hold_root(clip, &pose->blocks[clip->root.joint / GASI_BLOCK]);
    pose->additive = clip->reference ? GAS_NOT_ADDITIVE : clip->additive;
    return clip->reference ? gas_pose_subtract(pose, pose, clip->reference, clip->additive, error)
                           : GAS_OK;
}
