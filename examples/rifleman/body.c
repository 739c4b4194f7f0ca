/* A stick figure, and its gaits. */
#include "rifleman.h"

enum { KEYS = 17 };

#define JOINT(own, above, x, y, z)                                                                 \
    {                                                                                              \
        .name = (own), .parent = (above), .rest = {.translation = {x, y, z} }                      \
    }

static const gas_joint_desc JOINTS[] = {
    JOINT("Hips", NULL, 0, 0.95F, 0),
    JOINT("Chest", "Hips", 0, 0.25F, 0),
    JOINT("Neck", "Chest", 0, 0.27F, 0),
    JOINT("Head", "Neck", 0, 0.17F, 0),
    JOINT("LeftUpperArm", "Chest", 0.17F, 0.22F, 0),
    JOINT("LeftForeArm", "LeftUpperArm", 0, -0.3F, 0),
    JOINT("LeftHand", "LeftForeArm", 0, -0.3F, 0.05F),
    JOINT("RightUpperArm", "Chest", -0.17F, 0.22F, 0),
    JOINT("RightForeArm", "RightUpperArm", 0, -0.3F, 0),
    JOINT("RightHand", "RightForeArm", 0, -0.3F, 0.05F),
    JOINT("LeftThigh", "Hips", 0.1F, 0, 0),
    JOINT("LeftShin", "LeftThigh", 0, -0.46F, 0),
    JOINT("LeftFoot", "LeftShin", 0, -0.46F, 0),
    JOINT("LeftToe", "LeftFoot", 0, -0.03F, 0.15F),
    JOINT("RightThigh", "Hips", -0.1F, 0, 0),
    JOINT("RightShin", "RightThigh", 0, -0.46F, 0),
    JOINT("RightFoot", "RightShin", 0, -0.46F, 0),
    JOINT("RightToe", "RightFoot", 0, -0.03F, 0.15F),
};

/* `stride` is how far a thigh swings, in radians. */
static void add_gait(body *made, const char *name, float seconds, float stride) {
    static const char *const TURNED[] = {"Hips", "LeftThigh", "RightThigh", "LeftShin",
                                         "RightShin"};
    float times[KEYS];
    gas_vec3 hips[KEYS];
    gas_quat turns[5][KEYS];
    for (size_t key = 0; key < KEYS; key++) {
        const float phase = 2 * GAS_PIF * (float)key / (KEYS - 1);
        const float swing = gas_sinf(phase), lift = gas_cosf(phase);
        const float angles[] = {0.2F, -swing - 0.5F, swing - 0.5F, 1.1F + lift, 1.1F - lift};
        times[key] = seconds * (float)key / (KEYS - 1);
        hips[key] = (gas_vec3){0, 0.95F - 0.1F * stride * swing * swing, 0};
        for (size_t i = 0; i < 5; i++)
            turns[i][key] = gas_quat_from_axis_angle((gas_vec3){1, 0, 0}, stride * angles[i]);
    }
    gas_joint_track_desc tracks[6] = {
        {"Hips", GAS_JOINT_TRANSLATION, GAS_LINEAR, KEYS, times, (const float *)hips}};
    for (size_t i = 0; i < 5; i++)
        tracks[i + 1] = (gas_joint_track_desc){TURNED[i], GAS_JOINT_ROTATION,     GAS_LINEAR, KEYS,
                                               times,     (const float *)turns[i]};
    const gas_notify_desc steps[] = {{"Footstep", gas_seconds(seconds * 0.25), 0},
                                     {"Footstep", gas_seconds(seconds * 0.75), 0}};
    add_clip(made, &(gas_clip_desc){.name = name,
                                    .tracks = GAS_ARRAY(tracks),
                                    .notifies = {steps, stride > 0.1F ? 2 : 0, 0}});
}

void make_body(body *made) {
    add_skeleton(made, &(gas_skeleton_desc){.name = "Stick", .joints = GAS_ARRAY(JOINTS)});
    add_gait(made, "Idle", 2, 0.04F);
    add_gait(made, "Walk", 1, 0.35F);
    add_gait(made, "Jog", 0.7F, 0.7F);
}
