/* Model space: matrices for joints, sockets, skins and followers. */
#include "pose/skeleton.h"

static const gas_matrix IDENTITY = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};

struct gas_follower {
    gasi_owner owner;
    const gas_skeleton *own;
    const gas_skeleton *leader;
    int *matches;
};

gas_status gasi_check_matrices(const gas_skeleton *skeleton, const gas_matrix *matrices,
                               size_t count, gas_error *error) {
    if (!matrices) return gasi_set_error(error, GAS_ERROR_NULL, "the model matrices are null");
    if (count >= skeleton->joints.count) return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_INVALID,
                          "the skeleton needs a matrix for each joint: %zu, not %zu",
                          skeleton->joints.count, count);
}

static GASI_COLD gas_status replace_unfit(gas_matrix *matrices, size_t count, gas_error *error) {
    size_t first = 0;
    for (size_t i = count; i-- > 0;) {
        if (gas_matrix_is_finite(&matrices[i])) continue;
        matrices[i] = IDENTITY;
        first = i;
    }
    return gasi_set_error(
        error, GAS_ERROR_BAD_NUMBER,
        "matrix %zu is not finite: a matrix that was given is not, or scales multiply past what a float holds",
        first);
}

gas_status gas_pose_to_model(gas_matrix *model, size_t count, const gas_pose *pose,
                             const gas_matrix *root, gas_error *error) {
    gas_status status = gasi_check_whole_pose(pose, error);
    if (status == GAS_OK) status = gasi_check_matrices(pose->skeleton, model, count, error);
    if (status != GAS_OK) return status;
    const gas_skeleton *skeleton = pose->skeleton;
    const gas_matrix placed = root ? *root : IDENTITY;
    skeleton->kernels->to_model(model, skeleton->joints.count, pose->blocks, skeleton->parents,
                                &placed);
    /* What is not finite in a joint reaches all its descendants, so the leaves tell. */
    if (skeleton->kernels->finite(model, skeleton->leaves, skeleton->leaf_count)) return GAS_OK;
    return replace_unfit(model, skeleton->joints.count, error);
}

gas_matrix gasi_matrix_under(const gas_skeleton *skeleton, const gasi_block *blocks, int joint,
                             int ancestor) {
    gas_matrix matrix = IDENTITY;
    for (; joint >= 0 && joint != ancestor; joint = skeleton->parents[joint]) {
        const gas_matrix local = gas_matrix_from_transform(gasi_local_of(blocks, (size_t)joint));
        matrix = gas_matrix_multiply(&local, &matrix);
    }
    return skeleton->kernels->finite(&matrix, NULL, 1) ? matrix : IDENTITY;
}

gas_matrix gas_pose_joint_matrix(const gas_pose *pose, int joint) {
    if (!pose || !gasi_roster_has(&pose->skeleton->joints, joint)) return IDENTITY;
    return gasi_matrix_under(pose->skeleton, pose->blocks, joint, GAS_NO_INDEX);
}

gas_matrix gas_pose_socket_matrix(const gas_pose *pose, int socket) {
    const gas_skeleton *skeleton = gas_pose_skeleton(pose);
    const gas_matrix joint = gas_pose_joint_matrix(pose, gas_socket_joint(skeleton, socket));
    const gas_matrix offset = gas_matrix_from_transform(gas_socket_offset(skeleton, socket));
    const gas_matrix matrix = gas_matrix_multiply(&joint, &offset);
    return gas_matrix_is_finite(&matrix) ? matrix : IDENTITY;
}

gas_status gas_skinning_matrices(gas_matrix *skinning, const gas_skin *skin,
                                 const gas_skeleton *skeleton, const gas_matrix *model,
                                 size_t count, gas_error *error) {
    if (!skinning || !skin || !skeleton || !skin->inverse_binds)
        return gasi_set_error(error, GAS_ERROR_NULL,
                              "the output, the skin, its inverse binds or the skeleton is null");
    gas_status status = gasi_check_matrices(skeleton, model, count, error);
    for (size_t i = 0; status == GAS_OK && i < skin->count; i++) {
        const int joint = skin->joints ? skin->joints[i] : (int)i;
        if (!gasi_roster_has(&skeleton->joints, joint))
            status = gasi_check_joint(skeleton, joint, error);
    }
    if (status != GAS_OK) return status;
    skeleton->kernels->skin(skinning, skin, model);
    return skeleton->kernels->finite(skinning, NULL, skin->count)
               ? GAS_OK
               : replace_unfit(skinning, skin->count, error);
}

static void match_joints(gasi_builder *builder, gas_follower *follower) {
    const gasi_roster *joints = &follower->own->joints;
    bool any = false;
    follower->matches = gasi_build_keep(builder, joints->count, sizeof(int));
    for (size_t i = 0; follower->matches && i < joints->count; i++) {
        follower->matches[i] = gas_find_joint(follower->leader, joints->names[i], NULL);
        any |= follower->matches[i] >= 0;
    }
    if (!any)
        gasi_build_report(
            builder, GAS_ERROR_MISMATCH,
            "the follower, which starts with '%s', shares no joint name with the leader, which starts with '%s'",
            joints->names[0], gas_joint_name(follower->leader, 0));
}

gas_follower *gas_follower_create(const gas_skeleton *own, const gas_skeleton *leader,
                                  gas_error *error) {
    gasi_builder builder = {0};
    gas_follower *follower = gasi_build_for(&builder, sizeof *follower, leader ? own : NULL);
    if (follower) {
        follower->own = own;
        follower->leader = leader;
        match_joints(&builder, follower);
    }
    return gasi_build_end(&builder, error);
}

void gas_follower_destroy(gas_follower *follower) {
    gasi_owner_destroy(follower);
}

int gas_follower_match(const gas_follower *follower, int joint) {
    return follower && gasi_roster_has(&follower->own->joints, joint) ? follower->matches[joint]
                                                                      : GAS_NO_INDEX;
}

gas_status gas_follower_to_model(gas_matrix *model, size_t count, const gas_follower *follower,
                                 const gas_matrix *leader, size_t leader_count,
                                 const gas_matrix *root, gas_error *error) {
    if (!follower) return gasi_set_error(error, GAS_ERROR_NULL, "the follower is null");
    const gas_skeleton *own = follower->own;
    gas_status status = gasi_check_matrices(own, model, count, error);
    if (status == GAS_OK)
        status = gasi_check_matrices(follower->leader, leader, leader_count, error);
    if (status != GAS_OK) return status;
    if (model == leader)
        return gasi_set_error(error, GAS_ERROR_INVALID, "the follower needs matrices of its own");
    if (!root) root = &IDENTITY;
    for (size_t joint = 0; joint < own->joints.count; joint++) {
        if (follower->matches[joint] >= 0) {
            model[joint] = leader[follower->matches[joint]];
            continue;
        }
        const gas_matrix rest = gas_matrix_from_transform(gasi_local_of(own->rest, joint));
        model[joint] = gas_matrix_multiply(
            own->parents[joint] < 0 ? root : &model[own->parents[joint]], &rest);
    }
    return own->kernels->finite(model, NULL, own->joints.count)
               ? GAS_OK
               : replace_unfit(model, own->joints.count, error);
}
