/* Poses for holding and aiming. An artist would key these; here IK makes them, for any body. */
#include "rifleman.h"

static const gas_vec3 RIGHT_ELBOW = {-0.6F, -1, -0.2F};
static const gas_vec3 LEFT_ELBOW = {0.4F, -1, -0.2F};

static gas_transform placed(const gas_pose *pose, int joint) {
    const gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    return gas_matrix_to_transform(&matrix);
}

static gas_pose *idle_pose(const body *made) {
    gas_error error;
    gas_pose *pose = gas_pose_create(made->skeleton, &error);
    need(pose, &error);
    gas_pose_sample(pose, made->clips[0], 0, NULL);
    return pose;
}

/* A clip of one key for each part of each joint. An additive one is measured from Idle. */
static void add_still(body *made, const char *name, const gas_pose *pose, gas_additive additive) {
    static const float START = 0;
    static gas_transform locals[MOST_JOINTS];
    static gas_joint_track_desc tracks[3 * MOST_JOINTS];
    size_t count = 0;
    for (int joint = 0; joint < (int)gas_joint_count(made->skeleton); joint++) {
        locals[joint] = gas_pose_get(pose, joint);
        const void *parts[] = {&locals[joint].translation, &locals[joint].rotation,
                               &locals[joint].scale};
        for (int part = 0; part < 3; part++)
            tracks[count++] = (gas_joint_track_desc){gas_joint_name(made->skeleton, joint),
                                                     (gas_joint_part)part,
                                                     GAS_STEP,
                                                     1,
                                                     &START,
                                                     parts[part]};
    }
    add_clip(made, &(gas_clip_desc){.name = name,
                                    .tracks = {tracks, count, 0},
                                    .duration = GAS_SECONDS(0.6),
                                    .additive = additive,
                                    .reference = additive ? made->clips[0] : NULL});
}

static void add_turn(body *made, const char *name, int joint, gas_vec3 axis, double degrees) {
    gas_pose *pose = idle_pose(made);
    gas_transform local = gas_pose_get(pose, joint);
    const gas_vec3 own_axis = gas_quat_unrotate(placed(pose, joint).rotation, axis);
    local.rotation =
        gas_quat_multiply(local.rotation, gas_quat_from_axis_angle(own_axis, GAS_DEGREES(degrees)));
    gas_pose_set(pose, joint, local, NULL);
    add_still(made, name, pose, GAS_ADDITIVE_MESH);
    gas_pose_destroy(pose);
}

void add_aim_poses(body *made) {
    const gas_vec3 side = {1, 0, 0}, up = {0, 1, 0};
    add_turn(made, "AimAhead", made->chest, side, 0);
    add_turn(made, "AimUp", made->chest, side, -45);
    add_turn(made, "AimDown", made->chest, side, 45);
    add_turn(made, "AimLeft", made->chest, up, 60);
    add_turn(made, "AimRight", made->chest, up, -60);
    add_turn(made, "Lunge", made->chest, (gas_vec3){1, 0.4F, 0}, 35);
    add_turn(made, "Recoil", made->right.middle, side, -14);
}

fitting add_hold_pose(body *made, const weapon *held) {
    gas_pose *pose = idle_pose(made);
    const gas_vec3 shoulder = placed(pose, made->left.first).translation;
    const gas_vec3 elbow = placed(pose, made->left.middle).translation;
    const float arm = gas_vec3_distance(shoulder, elbow) +
                      gas_vec3_distance(elbow, placed(pose, made->left.tip).translation);
    const gas_transform space = {
        gas_vec3_lerp(shoulder, placed(pose, made->right.first).translation, 0.5F),
        gas_quat_identity(),
        {arm, arm, arm}};
    gas_pose_two_bone(pose, made->right,
                      &(gas_two_bone_desc){.target = gas_transform_point(space, held->right_hand),
                                           .pole = RIGHT_ELBOW},
                      1, NULL, NULL);
    gas_pose_two_bone(pose, made->left,
                      &(gas_two_bone_desc){.target = gas_transform_point(space, held->left_hand),
                                           .pole = LEFT_ELBOW},
                      1, NULL, NULL);
    add_still(made, held->hold, pose, GAS_NOT_ADDITIVE);

    const gas_transform hand = placed(pose, made->right.tip);
    const fitting fit = {held->name,
                         gas_transform_relative(placed(pose, made->left.tip), hand, NULL),
                         gas_transform_point_back(hand, gas_transform_point(space, held->butt)),
                         gas_transform_point_back(hand, gas_transform_point(space, held->muzzle))};
    gas_pose_destroy(pose);
    return fit;
}

gas_grip_desc grip_for(const body *made, gas_transform grip) {
    return (gas_grip_desc){
        .arm = made->left, .holder = made->right.tip, .grip = grip, .pole = LEFT_ELBOW};
}
