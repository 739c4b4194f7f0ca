/* Combining poses. */
#include "pose/skeleton.h"

static inline gas_status check_inputs(const gas_pose *pose, const gas_pose *a, const gas_pose *b,
                                      float weight, const gas_mask *mask, gas_error *error) {
    if (!pose || !a || !b) {
        gasi_set_error(error, GAS_ERROR_NULL, "a pose is null");
        return GAS_ERROR_NULL;
    }
    if (a->skeleton != pose->skeleton || b->skeleton != pose->skeleton)
        return gasi_set_error(error, GAS_ERROR_MISMATCH, "the poses are of different skeletons");
    if (mask && mask->skeleton != pose->skeleton)
        return gasi_set_error(error, GAS_ERROR_MISMATCH, "the mask is of another skeleton");
    return isnan(weight) ? gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "the weight is not a number")
                         : GAS_OK;
}

gas_status gas_pose_copy(gas_pose *pose, const gas_pose *from, gas_error *error) {
    const gas_status status = check_inputs(pose, from, from, 0, NULL, error);
    if (status != GAS_OK || pose == from) return status;
    memcpy(pose->blocks, from->blocks, pose->skeleton->block_count * sizeof(gasi_block));
    pose->additive = from->additive;
    return GAS_OK;
}

gas_status gas_pose_blend(gas_pose *pose, const gas_pose *from, const gas_pose *to, float weight,
                          const gas_mask *mask, gas_error *error) {
    const gas_status status = check_inputs(pose, from, to, weight, mask, error);
    if (status != GAS_OK) return status;
    if (from->additive != to->additive)
        return gasi_set_error(
            error, GAS_ERROR_MISMATCH,
            "a difference blends only with another of its kind; use gas_pose_add");
    if (weight <= 0 || (weight >= 1 && !mask))
        return gas_pose_copy(pose, weight <= 0 ? from : to, error);
    pose->additive = from->additive;
    pose->skeleton->kernels->blend(pose->blocks, pose->skeleton->block_count, from->blocks,
                                   to->blocks, weight < 1 ? weight : 1,
                                   mask ? mask->weights : NULL);
    return GAS_OK;
}

static void find_model_rotations(gas_quat *model, const gas_pose *pose) {
    const int *parents = pose->skeleton->parents;
    for (size_t joint = 0; joint < pose->skeleton->joints.count; joint++) {
        const gas_quat local = gasi_rotation_of(pose->blocks, joint);
        model[joint] = parents[joint] < 0 ? local : gas_quat_multiply(model[parents[joint]], local);
    }
}

/* With the reference's model rotations in `spare`, turns local differences into the model's. */
static void differences_to_mesh(gas_pose *difference) {
    const int *parents = difference->skeleton->parents;
    for (size_t joint = 0; joint < difference->skeleton->joints.count; joint++) {
        const gas_quat local = gasi_rotation_of(difference->blocks, joint);
        const gas_vec3 axis =
            gas_quat_rotate(difference->spare[joint], (gas_vec3){local.x, local.y, local.z});
        gas_quat turn = {axis.x, axis.y, axis.z, local.w};
        if (parents[joint] >= 0)
            turn = gas_quat_multiply(gasi_rotation_of(difference->blocks, (size_t)parents[joint]),
                                     turn);
        gasi_set_rotation(difference->blocks, joint, gas_quat_normalize(turn));
    }
}

gas_status gas_pose_subtract(gas_pose *difference, const gas_pose *of, const gas_pose *reference,
                             gas_additive space, gas_error *error) {
    gas_status status = check_inputs(difference, of, reference, 0, NULL, error);
    if (status == GAS_OK) status = gasi_check_whole_pose(of->additive ? of : reference, error);
    if (status != GAS_OK) return status;
    if (space != GAS_ADDITIVE_LOCAL && space != GAS_ADDITIVE_MESH)
        return gasi_set_error(error, GAS_ERROR_INVALID,
                              "the space must be GAS_ADDITIVE_LOCAL or GAS_ADDITIVE_MESH");
    const gas_skeleton *skeleton = difference->skeleton;
    if (space == GAS_ADDITIVE_MESH) find_model_rotations(difference->spare, reference);
    skeleton->kernels->subtract(difference->blocks, skeleton->block_count, of->blocks,
                                reference->blocks);
    if (space == GAS_ADDITIVE_MESH) differences_to_mesh(difference);
    difference->additive = space;
    return GAS_OK;
}

/* Not of unit length. */
static gas_quat weighted_turn(const gas_pose *difference, int joint, float weight,
                              const gas_mask *mask) {
    if (joint < 0) return gas_quat_identity();
    const gas_quat whole = gasi_rotation_of(difference->blocks, (size_t)joint);
    if (mask) weight *= mask->weights[joint];
    const float share = whole.w < 0 ? -weight : weight;
    return (gas_quat){whole.x * share, whole.y * share, whole.z * share,
                      1 - weight + whole.w * share};
}

/* A joint turns by what its difference has beyond its parent's, seen in its own space. */
static void add_in_mesh_space(gas_pose *pose, const gas_pose *difference, float weight,
                              const gas_mask *mask) {
    const gas_skeleton *skeleton = pose->skeleton;
    find_model_rotations(pose->spare, pose);
    for (size_t joint = 0; joint < skeleton->joints.count; joint++) {
        const gas_quat own = weighted_turn(difference, (int)joint, weight, mask);
        const gas_quat inherited =
            weighted_turn(difference, skeleton->parents[joint], weight, mask);
        const gas_quat model = pose->spare[joint];
        pose->spare[joint] = gasi_rotation_of(pose->blocks, joint);
        if (own.x == inherited.x && own.y == inherited.y && own.z == inherited.z &&
            own.w == inherited.w)
            continue;
        const gas_quat beyond = gas_quat_multiply(gas_quat_conjugate(inherited), own);
        const gas_vec3 axis = gas_quat_unrotate(model, (gas_vec3){beyond.x, beyond.y, beyond.z});
        pose->spare[joint] = gas_quat_normalize(
            gas_quat_multiply(pose->spare[joint], (gas_quat){axis.x, axis.y, axis.z, beyond.w}));
    }
}

gas_status gas_pose_add(gas_pose *pose, const gas_pose *difference, float weight,
                        const gas_mask *mask, gas_error *error) {
    gas_status status = check_inputs(pose, difference, difference, weight, mask, error);
    if (status == GAS_OK) status = gasi_check_whole_pose(pose, error);
    if (status != GAS_OK) return status;
    if (!difference->additive)
        return gasi_set_error(
            error, GAS_ERROR_INVALID,
            "only a difference can be added; sample an additive clip, or use gas_pose_subtract");
    if (weight <= 0) return GAS_OK;
    if (weight > 1) weight = 1;
    const gas_skeleton *skeleton = pose->skeleton;
    const bool in_mesh = difference->additive == GAS_ADDITIVE_MESH;
    if (in_mesh) add_in_mesh_space(pose, difference, weight, mask);
    skeleton->kernels->add(pose->blocks, skeleton->block_count, difference->blocks, weight,
                           mask ? mask->weights : NULL);
    for (size_t joint = 0; in_mesh && joint < skeleton->joints.count; joint++)
        gasi_set_rotation(pose->blocks, joint, pose->spare[joint]);
    return GAS_OK;
}
