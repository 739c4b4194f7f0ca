/* Root motion: the rigid move of the model that carries the root from where it starts to where it
 * is. Sampling undoes that move, so applying it to the actor gives the clip as it was made. */
#include "pose/clip.h"

static gas_transform root_at(const gas_clip *clip, gas_time time) {
    const size_t joint = (size_t)clip->root.joint;
    gasi_block block;
    clip->skeleton->kernels->sample(&block, 1, clip->strips + joint / GASI_BLOCK * 3,
                                    (float)gas_to_seconds(time));
    return gas_transform_compose(clip->root.parent, gasi_local_of(&block, joint % GASI_BLOCK));
}

static gas_transform travel_of(const gasi_clip_root *root, gas_transform now) {
    gas_transform travel = gas_transform_identity();
    if (root->turns) {
        const gas_quat turn =
            gas_quat_multiply(now.rotation, gas_quat_conjugate(root->start.rotation));
        gas_vec3 axis = {turn.x, turn.y, turn.z};
        if (gas_vec3_dot(root->up, root->up) > 0)
            axis = gas_vec3_scale(root->up, gas_vec3_dot(axis, root->up));
        travel.rotation = gas_quat_normalize((gas_quat){axis.x, axis.y, axis.z, turn.w});
    }
    const gas_vec3 carried = gas_quat_rotate(travel.rotation, root->start.translation);
    travel.translation = gas_vec3_reject(gas_vec3_sub(now.translation, carried), root->up);
    return travel;
}

bool gasi_build_root(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc) {
    const gas_skeleton *skeleton = clip->skeleton;
    gasi_clip_root *root = &clip->root;
    root->joint = GAS_NO_INDEX;
    if (!desc->root_joint) return true;
    GASI_BUILD_AT(builder, desc->root_joint);
    if (!gasi_roster_need(builder, &skeleton->joints, desc->root_joint, &root->joint)) return false;
    const gas_matrix parent =
        gasi_matrix_under(skeleton, skeleton->rest, skeleton->parents[root->joint], GAS_NO_INDEX);
    root->parent = gas_matrix_to_transform(&parent);
    if (!gasi_transform_fits(root->parent))
        return GASI_REFUSE(builder, GAS_ERROR_BAD_NUMBER, GASI_UNFIT);
    root->turns = desc->root_turns;
    root->up = gas_vec3_normalize(desc->root_up);
    root->start = root_at(clip, 0);
    return true;
}

void gasi_hold_root(const gas_clip *clip, gasi_block *block) {
    const gasi_clip_root *root = &clip->root;
    gas_transform local = gasi_local_of(block, (size_t)root->joint % GASI_BLOCK);
    const gas_transform now = gas_transform_compose(root->parent, local);
    const gas_transform held = gas_transform_relative(
        gas_transform_relative(now, travel_of(root, now), NULL), root->parent, NULL);
    local.translation = held.translation;
    if (root->turns) local.rotation = held.rotation;
    gasi_set_local(block, (size_t)root->joint % GASI_BLOCK, local);
}

static gas_transform followed_by(gas_transform first, gas_transform second) {
    gas_transform both = gas_transform_compose(first, second);
    both.rotation = gas_quat_normalize(both.rotation);
    return both;
}

static gas_time lap_of(const gas_clip *clip, gas_time time) {
    return time / clip->duration - (time % clip->duration < 0);
}

static gas_transform travel_at(const gas_clip *clip, gas_time time) {
    return travel_of(&clip->root, root_at(clip, time));
}

gas_transform gas_clip_root_motion(const gas_clip *clip, gas_time from, gas_time to) {
    const gas_transform none = gas_transform_identity();
    const gas_time early = from < to ? from : to;
    const gas_time late = from < to ? to : from;
    if (!clip || clip->root.joint < 0 || !clip->duration || early == late ||
        early < -GAS_TIME_MAX || late > GAS_TIME_MAX)
        return none;
    const gas_time first_lap = lap_of(clip, early);
    const gas_time last_lap = lap_of(clip, late - 1);
    gas_transform end = travel_at(clip, late - last_lap * clip->duration);
    if (last_lap > first_lap) {
        gas_transform laps = travel_at(clip, clip->duration);
        for (gas_time left = last_lap - first_lap; left; left /= 2, laps = followed_by(laps, laps))
            if (left % 2) end = followed_by(laps, end);
    }
    const gas_transform start = travel_at(clip, early - first_lap * clip->duration);
    const gas_transform motion = from < to ? gas_transform_relative(end, start, NULL)
                                           : gas_transform_relative(start, end, NULL);
    return gas_transform_is_finite(motion) ? motion : none;
}
