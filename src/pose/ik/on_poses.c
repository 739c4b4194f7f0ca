/* The solvers on a pose. Each works in the space of its first joint's parent, so that no scale or
 * mirror above that joint makes it inexact, and then measures what is left in model space. */
#include "pose/doubles.h"
#include "pose/skeleton.h"

static const gas_ik_result UNMOVED = {{0, 0, 0, 1}, {0, 0, 0, 1}, 0, false, 0};

/* From model space to the joint's parent's. Under a flattened parent, `*weight` becomes 0. */
static gas_matrix into_parent(const gas_pose *pose, int joint, float *weight) {
    gas_matrix parent = gas_pose_joint_matrix(pose, pose->skeleton->parents[joint]);
    if (!gas_matrix_invert(&parent, &parent)) *weight *= 0;
    return parent;
}

/* A correction acts before the joint's own scale, so its axes leave that scale out. */
static gas_matrix unscaled_under(const gas_pose *pose, int joint, int ancestor) {
    gas_transform local = gas_pose_get(pose, joint);
    local.scale = (gas_vec3){1, 1, 1};
    const gas_matrix own = gas_matrix_from_transform(local);
    const gas_matrix parent =
        gasi_matrix_under(pose->skeleton, pose->blocks, pose->skeleton->parents[joint], ancestor);
    return gas_matrix_multiply(&parent, &own);
}

static void correct(gas_pose *pose, int joint, gas_quat correction) {
    if (correction.x == 0 && correction.y == 0 && correction.z == 0) return;
    const gas_quat old = gasi_rotation_of(pose->blocks, (size_t)joint);
    gasi_set_rotation(pose->blocks, (size_t)joint,
                      gas_quat_normalize(gas_quat_multiply(old, correction)));
}

static gas_status check_joint_of(const gas_pose *pose, int joint, gas_error *error) {
    const gas_status status = gasi_check_whole_pose(pose, error);
    return status == GAS_OK ? gasi_check_joint(pose->skeleton, joint, error) : status;
}

static gas_status check_limb(const gas_pose *pose, gas_limb limb, gas_error *error) {
    const int joints[] = {limb.first, limb.middle, limb.tip};
    for (size_t i = 0; i < GASI_COUNT(joints); i++) {
        const gas_status status = check_joint_of(pose, joints[i], error);
        if (status != GAS_OK) return status;
        if (i && !gasi_is_under(pose->skeleton, pose->skeleton->parents[joints[i]], joints[i - 1]))
            return gasi_set_error(error, GAS_ERROR_INVALID,
                                  "in a limb, '%s' must be a descendant of '%s'",
                                  gas_joint_name(pose->skeleton, joints[i]),
                                  gas_joint_name(pose->skeleton, joints[i - 1]));
    }
    return GAS_OK;
}

static vector position_of(const gas_pose *pose, int joint) {
    const gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    return widen(gas_matrix_position(&matrix));
}

/* Uneven scale among the solved joints can leave a miss that the solver did not see. */
static void measure(const gas_pose *pose, int first, int tip, gas_vec3 target, double tolerance,
                    gas_ik_result *result) {
    const vector start = position_of(pose, first);
    const vector end = position_of(pose, tip);
    const double left = length_of(minus(end, widen(target)));
    result->error = narrow_error(left);
    if (!result->reached) return;
    const vector last_bend = position_of(pose, pose->skeleton->parents[tip]);
    const double size = length_of(minus(last_bend, start)) + length_of(minus(end, last_bend));
    result->reached = left <= (tolerance > 0 ? tolerance : 1e-3 * size);
}

gas_status gas_pose_two_bone(gas_pose *pose, gas_limb limb, const gas_two_bone_desc *desc,
                             float weight, gas_ik_result *result, gas_error *error) {
    gas_status status = check_limb(pose, limb, error);
    if (status != GAS_OK) return status;
    if (!desc) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    const int above = pose->skeleton->parents[limb.first];
    const gas_matrix back = into_parent(pose, limb.first, &weight);
    const gas_matrix first = unscaled_under(pose, limb.first, above);
    const gas_matrix middle = unscaled_under(pose, limb.middle, above);
    const gas_matrix tip = gasi_matrix_under(pose->skeleton, pose->blocks, limb.tip, above);
    gas_two_bone_desc local = *desc;
    local.target = gas_matrix_point(&back, desc->target);
    local.pole = gas_matrix_vector(&back, desc->pole);
    gas_ik_result solved = UNMOVED;
    status = gas_ik_two_bone(&first, &middle, &tip, &local, weight, &solved, error);
    if (status != GAS_OK) return status;
    correct(pose, limb.first, solved.first);
    correct(pose, limb.middle, solved.middle);
    if (!result) return GAS_OK;
    *result = solved;
    measure(pose, limb.first, limb.tip, desc->target, 0, result);
    return GAS_OK;
}

gas_status gas_pose_grip(gas_pose *pose, const gas_grip_desc *desc, float weight,
                         gas_ik_result *result, gas_error *error) {
    if (!desc) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    gas_status status = check_limb(pose, desc->arm, error);
    if (status == GAS_OK) status = gasi_check_joint(pose->skeleton, desc->holder, error);
    if (status != GAS_OK) return status;
    if (gasi_is_under(pose->skeleton, desc->holder, desc->arm.first))
        return gasi_set_error(error, GAS_ERROR_INVALID,
                              "the holder '%s' is on the arm that reaches for it",
                              gas_joint_name(pose->skeleton, desc->holder));
    if (!gasi_transform_fits(desc->grip))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "the grip: " GASI_UNFIT);
    const gas_matrix holder = gas_pose_joint_matrix(pose, desc->holder);
    const gas_matrix offset = gas_matrix_from_transform(gas_transform_or_default(desc->grip));
    const gas_matrix grip = gas_matrix_multiply(&holder, &offset);
    const gas_two_bone_desc reach = {.target = gas_matrix_position(&grip),
                                     .pole = desc->pole,
                                     .hinge = desc->hinge,
                                     .softening = desc->softening};
    status = gas_pose_two_bone(pose, desc->arm, &reach, weight, result, error);
    if (status != GAS_OK || desc->keep_rotation) return status;

    const gas_matrix back = into_parent(pose, desc->arm.tip, &weight);
    const gas_matrix wrist = gas_matrix_multiply(&back, &grip);
    const size_t tip = (size_t)desc->arm.tip;
    if (weight > 0)
        gasi_set_rotation(pose->blocks, tip,
                          gas_quat_slerp(gasi_rotation_of(pose->blocks, tip),
                                         gas_matrix_to_transform(&wrist).rotation,
                                         gas_clampf(weight, 0, 1)));
    return GAS_OK;
}

gas_status gas_pose_aim(gas_pose *pose, int joint, const gas_aim_desc *desc, float weight,
                        gas_ik_result *result, gas_error *error) {
    gas_status status = check_joint_of(pose, joint, error);
    if (status != GAS_OK) return status;
    if (!desc) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    const gas_matrix back = into_parent(pose, joint, &weight);
    const gas_matrix axes = unscaled_under(pose, joint, pose->skeleton->parents[joint]);
    gas_vec3 scale = gas_pose_get(pose, joint).scale;
    gas_aim_desc local = *desc;
    local.target = gas_matrix_point(&back, desc->target);
    local.up = gas_matrix_vector(&back, desc->up);
    local.offset = gas_vec3_multiply(desc->offset, scale);
    if (scale.x * scale.y * scale.z == 0) scale = (gas_vec3){1, 1, 1};
    local.forward = gas_vec3_multiply(desc->forward, scale);
    local.own_up = gas_vec3_multiply(desc->own_up, scale);
    gas_ik_result solved = UNMOVED;
    status = gas_ik_aim(&axes, &local, weight, &solved, error);
    if (status != GAS_OK) return status;
    correct(pose, joint, solved.first);
    if (result) *result = solved;
    return GAS_OK;
}

gas_status gas_pose_fabrik(gas_pose *pose, int tip, gas_chain_link *links, size_t count,
                           const gas_chain_desc *desc, float weight, gas_ik_result *result,
                           gas_error *error) {
    gas_status status = check_joint_of(pose, tip, error);
    if (status != GAS_OK) return status;
    if (!desc) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    if (!links) return gasi_set_error(error, GAS_ERROR_NULL, "the links are null");
    const gas_skeleton *skeleton = pose->skeleton;
    int first = tip;
    for (size_t i = count; i-- > 0;) {
        links[i].local = gas_pose_get(pose, first);
        links[i].rest = gas_joint_rest(skeleton, first).rotation;
        if (i) first = skeleton->parents[first];
        if (first < 0)
            return gasi_set_error(error, GAS_ERROR_INVALID,
                                  "'%s' has too few ancestors for a chain of %zu",
                                  gas_joint_name(skeleton, tip), count);
    }
    const gas_matrix back = into_parent(pose, first, &weight);
    const gas_vec3 shrink = gas_matrix_to_transform(&back).scale;
    gas_chain_desc local = *desc;
    local.target = gas_matrix_point(&back, desc->target);
    local.tolerance *= fminf(fabsf(shrink.x), fminf(shrink.y, shrink.z));
    status = gas_ik_fabrik(links, count, &local, weight, result, error);
    if (status != GAS_OK) return status;
    int joint = tip;
    for (size_t i = count; i-- > 0; joint = skeleton->parents[joint])
        gasi_set_rotation(pose->blocks, (size_t)joint, links[i].local.rotation);
    if (result) measure(pose, first, tip, desc->target, desc->tolerance, result);
    return GAS_OK;
}
