/* Giving joints to the host's physics, and taking them back. */
#include "pose/skeleton.h"

static gas_vec3 per_second(gas_vec3 change, gas_time elapsed) {
    const gas_vec3 rate = gas_vec3_scale(change, (float)(1 / gas_to_seconds(elapsed)));
    return gas_vec3_is_finite(rate) ? rate : (gas_vec3){0, 0, 0};
}

gas_status gas_ragdoll_hand_over(gas_ragdoll_body *bodies, size_t body_count,
                                 const gas_matrix *before, const gas_matrix *now, size_t count,
                                 gas_time elapsed, gas_error *error) {
    if ((!bodies && body_count) || !before || !now)
        return gasi_set_error(error, GAS_ERROR_NULL, "the bodies or the matrices are null");
    if (elapsed <= 0)
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER,
                              "the time between the frames must be above 0");
    for (size_t i = 0; i < body_count; i++) {
        const int joint = bodies[i].joint;
        if (joint < 0 || (size_t)joint >= count)
            return gasi_set_error(error, GAS_ERROR_INVALID,
                                  "body %zu is of joint %d, but there are %zu matrices", i, joint,
                                  count);
        if (!gas_matrix_is_finite(&before[joint]) || !gas_matrix_is_finite(&now[joint]))
            return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "a matrix of joint %d is not finite",
                                  joint);
    }
    for (size_t i = 0; i < body_count; i++) {
        gas_ragdoll_body *body = &bodies[i];
        const gas_transform was = gas_matrix_to_transform(&before[body->joint]);
        gas_vec3 axis;
        body->transform = gas_matrix_to_transform(&now[body->joint]);
        const float angle = gas_quat_to_axis_angle(
            gas_quat_multiply(body->transform.rotation, gas_quat_conjugate(was.rotation)), &axis);
        body->velocity =
            per_second(gas_vec3_sub(body->transform.translation, was.translation), elapsed);
        body->spin = per_second(gas_vec3_scale(axis, angle), elapsed);
    }
    return GAS_OK;
}

static void place_joint(gas_pose *pose, const gas_ragdoll_body *body, const gas_matrix *root) {
    const size_t joint = (size_t)body->joint;
    gas_matrix parent = gas_pose_joint_matrix(pose, pose->skeleton->parents[joint]);
    if (root) parent = gas_matrix_multiply(root, &parent);
    gas_matrix back;
    if (!gas_matrix_invert(&parent, &back)) return;
    gas_transform local = gasi_local_of(pose->blocks, joint);

    /* A body's rotation leaves out a mirror, as gas_matrix_to_transform does. Putting that back,
     * and taking the joint's own signs out, leaves a matrix that is only a turn and a stretch. */
    const gas_vec3 signs = {copysignf(1, local.scale.x), copysignf(1, local.scale.y),
                            copysignf(1, local.scale.z)};
    const float mirror = copysignf(1, gas_matrix_to_transform(&parent).scale.x);
    const gas_transform wanted = {body->transform.translation,
                                  gas_quat_normalize(body->transform.rotation),
                                  {mirror * signs.y * signs.z, signs.y, signs.z}};
    const gas_matrix placed = gas_matrix_from_transform(wanted);
    const gas_matrix relative = gas_matrix_multiply(&back, &placed);
    local.translation = gas_matrix_position(&relative);
    local.rotation = gas_matrix_to_transform(&relative).rotation;
    gasi_set_local(pose->blocks, joint, local);
}

gas_status gas_ragdoll_take_back(gas_pose *pose, const gas_ragdoll_body *bodies, size_t body_count,
                                 const gas_matrix *root, gas_error *error) {
    gas_status status = gasi_check_whole_pose(pose, error);
    if (status != GAS_OK) return status;
    if (!bodies && body_count) return gasi_set_error(error, GAS_ERROR_NULL, "the bodies are null");
    if (root && !gas_matrix_is_finite(root))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "the root is not finite");
    for (size_t i = 0; i < body_count; i++) {
        status = gasi_check_joint(pose->skeleton, bodies[i].joint, error);
        if (status != GAS_OK) return status;
        if (!gasi_transform_fits(bodies[i].transform))
            return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "the body of '%s': " GASI_UNFIT,
                                  gas_joint_name(pose->skeleton, bodies[i].joint));
    }
    for (size_t joint = 0; joint < pose->skeleton->joints.count; joint++)
        for (size_t i = 0; i < body_count; i++)
            if ((size_t)bodies[i].joint == joint) place_joint(pose, &bodies[i], root);
    return GAS_OK;
}
