/* Poses for aiming and lunging. An artist would key these; here they are made for any body. */
#include "rifleman.h"

static gas_pose *idle_pose(const body *made) {
    gas_error error;
    gas_pose *pose = gas_pose_create(made->skeleton, &error);
    need(pose, &error);
    gas_pose_sample(pose, made->clips[0], 0, NULL);
    return pose;
}

/* A clip of one key for each part of each joint. It is measured from Idle. */
static void add_still(body *made, const char *name, const gas_pose *pose) {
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
                                    .additive = GAS_ADDITIVE_MESH,
                                    .reference = made->clips[0]});
}

static void add_turn(body *made, const char *name, int joint, gas_vec3 axis, double degrees) {
    gas_pose *pose = idle_pose(made);
    gas_transform local = gas_pose_get(pose, joint);
    const gas_vec3 own_axis = gas_quat_unrotate(placed(pose, joint).rotation, axis);
    local.rotation =
        gas_quat_multiply(local.rotation, gas_quat_from_axis_angle(own_axis, GAS_DEGREES(degrees)));
    gas_pose_set(pose, joint, local, NULL);
    add_still(made, name, pose);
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
}
