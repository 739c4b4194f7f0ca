/* Checking a clip's descriptor, and sampling the result. */
#include "pose/clip.h"

static const char *const PARTS[] = {"translation", "rotation", "scale"};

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
        for (size_t i = 0; i < numbers; i++)
            if (!(fabsf(track->values[key * numbers + i]) <= GAS_MAX_POSE_VALUE))
                return GASI_REFUSE(builder, GAS_ERROR_BAD_NUMBER, "key %zu: " GASI_UNFIT, key);
    }
    return true;
}

static bool add_tracks(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc) {
    const gas_skeleton *skeleton = clip->skeleton;
    const gas_joint_track_desc *tracks =
        GASI_ITEMS(builder, desc, tracks, (size_t)3 * GAS_MAX_JOINTS);
    const gas_joint_track_desc **lanes =
        gasi_build_borrow(builder, skeleton->block_count * 3 * GASI_BLOCK, sizeof *lanes);
    if (!tracks || !lanes) return false;
    for (size_t i = 0; i < desc->tracks.count; i++) {
        const gas_joint_track_desc *track = &tracks[i];
        int joint;
        gasi_build_at(builder, "tracks[%zu]", i);
        if ((unsigned)track->part > GAS_JOINT_SCALE || (unsigned)track->interpolation > GAS_CUBIC)
            return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                               "its part or its interpolation is not one of those listed");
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
    gasi_build_at(builder, "tracks");
    return gasi_build_strips(builder, clip, lanes);
}

static bool add_notifies(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc) {
    gasi_build_at(builder, "notifies");
    const gas_notify_desc *given = GASI_ITEMS(builder, desc, notifies, GAS_MAX_NOTIFIES);
    if (!given) return false;
    clip->notify_count = desc->notifies.count;
    clip->notifies = gasi_build_keep(builder, clip->notify_count, sizeof *given);
    if (!clip->notifies || !gasi_marks_begin(builder, &clip->marks, clip->notify_count))
        return false;
    for (size_t i = 0; i < clip->notify_count; i++) {
        gasi_build_at(builder, "notifies[%zu]", i);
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
    if (!baked) return false;
    gas_pose_sample(baked, clip, 0, NULL);
    for (size_t i = 0; i < strips; i++)
        clip->strips[i].frames = baked->blocks[i / 3].rows[gasi_part_row((gas_joint_part)(i % 3))];
    clip->reference = NULL;
    return true;
}

static bool make_additive(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc) {
    const gas_skeleton *skeleton = clip->skeleton;
    const gas_clip *reference = desc->reference;
    gasi_build_at(builder, "additive");
    if ((unsigned)desc->additive > GAS_ADDITIVE_MESH)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID, "it is not one of the kinds listed");
    if (!desc->additive)
        return !reference ||
               GASI_REFUSE(builder, GAS_ERROR_INVALID, "only an additive clip has a reference");
    if (desc->root_joint)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID, "an additive clip cannot have root motion");
    if (reference && (reference->skeleton != skeleton || reference->additive))
        return GASI_REFUSE(builder, GAS_ERROR_MISMATCH,
                           "the reference '%s' must be of the same skeleton, and not additive",
                           reference->name);
    clip->additive = desc->additive;
    clip->reference = gasi_build_pose(builder, skeleton);
    if (!clip->reference) return false;
    if (reference) gas_pose_sample(clip->reference, reference, 0, NULL);
    return bake_if_still(builder, clip);
}

gas_clip *gas_clip_create(const gas_skeleton *skeleton, const gas_clip_desc *desc,
                          gas_error *error) {
    gasi_builder builder = {.kind = "clip"};
    const gas_clip_desc own = *GASI_OR_ZEROED(gas_clip_desc, desc);
    gasi_build_needs(&builder, desc);
    builder.name = own.name;
    builder.problems.reporter = own.reporter;
    if (own.duration < 0 || own.duration > GAS_MAX_CLIP_SECONDS * GAS_SECOND)
        gasi_build_report(&builder, GAS_ERROR_BAD_NUMBER, "the duration must be from 0 to %d s",
                          GAS_MAX_CLIP_SECONDS);
    gas_clip *clip = gasi_build_for(&builder, sizeof *clip, skeleton);
    if (clip) {
        clip->skeleton = skeleton;
        clip->duration = own.duration;
        clip->name = gasi_build_text(&builder, own.name);
        if (add_tracks(&builder, clip, &own) && add_notifies(&builder, clip, &own) &&
            gasi_build_root(&builder, clip, &own))
            make_additive(&builder, clip, &own);
    }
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
    if (clip->root.joint >= 0) gasi_hold_root(clip, pose->blocks);
    pose->additive = clip->reference ? GAS_NOT_ADDITIVE : clip->additive;
    return clip->reference ? gas_pose_subtract(pose, pose, clip->reference, clip->additive, error)
                           : GAS_OK;
}
