/* Sampling, blending, model space and IK. Each is checked first, in full, against plain maths; the
 * timed batches then count the calls that succeed. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { JOINTS = 64, KEYS = 61, FRAMES = 120, CALLS = 12000, TARGETS = 1024, LINKS = 10 };

typedef struct rig {
    char names[JOINTS][4];
    float times[KEYS];
    gas_vec3 translations[JOINTS][KEYS], scales[JOINTS][KEYS];
    gas_quat rotations[JOINTS][KEYS];
    gas_skeleton *skeleton;
    gas_clip *clip;
    gas_pose *from, *to, *out;
    gas_matrix model[JOINTS];
    gas_transform bones[LINKS];
    gas_matrix arm[3];
    gas_chain_link links[LINKS];
    gas_vec3 targets[TARGETS]; /* At 30 to 90% of a reach of 1. */
} rig;

static float any(float low, float high) {
    return gas_lerpf(low, high, (float)pick(1 << 20) / (1 << 20));
}

static gas_vec3 any_vector(float low, float high) {
    const float x = any(low, high), y = any(low, high);
    return (gas_vec3){x, y, any(low, high)};
}

static gas_transform key_of(const rig *r, size_t joint, size_t key) {
    return (gas_transform){r->translations[joint][key], r->rotations[joint][key],
                           r->scales[joint][key]};
}

/* A spine of 8, and 14 limbs of 4 that hang from it. */
static void make_clip(rig *r) {
    gas_joint_desc joints[JOINTS];
    gas_joint_track_desc tracks[JOINTS][3];
    for (size_t joint = 0; joint < JOINTS; joint++) {
        const size_t parent = joint >= 8 && joint % 4 == 0 ? joint / 4 % 8 : joint - 1;
        const char *name = r->names[joint];
        const gas_vec3 axis = any_vector(-1, 1);
        (void)snprintf(r->names[joint], sizeof r->names[joint], "j%u", (unsigned)joint);
        joints[joint] = (gas_joint_desc){.name = name, .parent = joint ? r->names[parent] : NULL};
        for (size_t key = 0; key < KEYS; key++) {
            r->times[key] = (float)key / 30;
            r->translations[joint][key] = any_vector(-0.2F, 0.2F);
            r->rotations[joint][key] =
                gas_quat_from_axis_angle(axis, gas_sinf((float)(key + joint) / 5));
            r->scales[joint][key] = any_vector(0.9F, 1.1F);
        }
        const float *values[] = {(const float *)r->translations[joint],
                                 (const float *)r->rotations[joint],
                                 (const float *)r->scales[joint]};
        for (int part = 0; part < 3; part++)
            tracks[joint][part] = (gas_joint_track_desc){
                name, (gas_joint_part)part, GAS_LINEAR, KEYS, r->times, values[part]};
    }
    r->skeleton = gas_skeleton_create(&(gas_skeleton_desc){.joints = GAS_ARRAY(joints)}, NULL);
    r->clip = gas_clip_create(
        r->skeleton,
        &(gas_clip_desc){.tracks = {(const gas_joint_track_desc *)tracks, (size_t)3 * JOINTS, 0}},
        NULL);
    r->from = gas_pose_create(r->skeleton, NULL);
    r->to = gas_pose_create(r->skeleton, NULL);
    r->out = gas_pose_create(r->skeleton, NULL);
    require(r->clip && r->from && r->to && r->out, "making the rig");
}

static void make_limbs(rig *r) {
    gas_transform placed = gas_transform_identity();
    for (size_t i = 0; i < LINKS; i++) {
        r->bones[i] = (gas_transform){{i ? 1.0F / (LINKS - 1) : 0, 0, 0},
                                      gas_quat_from_axis_angle(any_vector(-1, 1), 0.3F),
                                      {1, 1, 1}};
        placed = gas_transform_compose(placed, r->bones[i]);
        if (i < 3) r->arm[i] = gas_matrix_from_transform(placed);
    }
    for (size_t i = 0; i < TARGETS; i++) {
        const gas_vec3 way = gas_vec3_normalize(any_vector(-1, 1));
        r->targets[i] = gas_vec3_scale(way, any(0.3F, 0.9F));
    }
}

static gas_two_bone_desc arm_goal(const rig *r, size_t i) {
    return (gas_two_bone_desc){.target =
                                   gas_vec3_scale(r->targets[i % TARGETS], 2.0F / (LINKS - 1)),
                               .pole = {0, 1, 0},
                               .hinge = {0, 0, 1}};
}

static gas_aim_desc aim_goal(const rig *r, size_t i) {
    return (gas_aim_desc){.target = r->targets[i % TARGETS],
                          .forward = {1, 0, 0},
                          .own_up = {0, 1, 0},
                          .up = {0, 1, 0}};
}

static bool solve_chain(rig *r, size_t i) {
    gas_ik_result result = {.reached = false};
    for (size_t link = 0; link < LINKS; link++)
        r->links[link].local = r->bones[link];
    gas_ik_fabrik(r->links, LINKS, &(gas_chain_desc){.target = r->targets[i], .tolerance = 0.001F},
                  1, &result, NULL);
    return result.reached;
}

static bool alike(gas_transform a, gas_transform b) {
    return gas_vec3_distance(a.translation, b.translation) + gas_vec3_distance(a.scale, b.scale) +
               gas_quat_angle(a.rotation, b.rotation) <
           1e-4F;
}

static void check_poses(rig *r) {
    for (size_t frame = 0; frame < FRAMES; frame++) {
        gas_pose_copy(r->from, r->to, NULL);
        gas_pose_sample(r->to, r->clip, (gas_time)frame * (GAS_SECOND / 60), NULL);
        gas_pose_blend(r->out, r->from, r->to, 0.3F, NULL, NULL);
        gas_pose_to_model(r->model, JOINTS, r->out, NULL, NULL);
        for (int joint = 0; joint < JOINTS; joint++) {
            const gas_transform sampled = gas_pose_get(r->to, joint);
            const gas_matrix plain = gas_pose_joint_matrix(r->out, joint);
            require(alike(sampled, gas_transform_lerp(key_of(r, (size_t)joint, frame / 2),
                                                      key_of(r, (size_t)joint, frame / 2 + 1),
                                                      (float)(frame % 2) / 2)),
                    "sample");
            require(alike(gas_pose_get(r->out, joint),
                          gas_transform_lerp(gas_pose_get(r->from, joint), sampled, 0.3F)),
                    "blend");
            for (size_t cell = 0; cell < 16; cell++)
                require(fabsf(plain.m[cell] - r->model[joint].m[cell]) < 1e-4F, "local_to_model");
        }
    }
}

static gas_transform corrected(gas_transform local, gas_quat correction) {
    local.rotation = gas_quat_multiply(local.rotation, correction);
    return local;
}

/* Returns how many targets the chain reaches. */
static uint64_t check_solvers(rig *r) {
    uint64_t reached = 0;
    for (size_t i = 0; i < TARGETS; i++) {
        const gas_two_bone_desc reach = arm_goal(r, i);
        const gas_aim_desc aim = aim_goal(r, i);
        gas_ik_result result;
        require(gas_ik_two_bone(&r->arm[0], &r->arm[1], &r->arm[2], &reach, 1, &result, NULL) ==
                    GAS_OK,
                "ik_two_bone");
        gas_transform end = gas_transform_compose(corrected(r->bones[0], result.first),
                                                  corrected(r->bones[1], result.middle));
        require(gas_vec3_distance(gas_transform_point(end, r->bones[2].translation), reach.target) <
                    1e-5F,
                "ik_two_bone");
        require(gas_ik_aim(&r->arm[0], &aim, 1, &result, NULL) == GAS_OK, "ik_aim");
        require(
            gas_vec3_angle(gas_transform_vector(corrected(r->bones[0], result.first), aim.forward),
                           aim.target) < 1e-5F,
            "ik_aim");
        solve_chain(r, i);
        end = gas_transform_identity();
        for (size_t link = 0; link < LINKS; link++)
            end = gas_transform_compose(end, r->links[link].local);
        reached += gas_vec3_distance(end.translation, r->targets[i]) <= 0.001F;
    }
    require(reached * 100 >= (uint64_t)TARGETS * 99, "fabrik");
    return reached;
}

static uint64_t sample(void *subject) {
    rig *r = subject;
    uint64_t done = 0;
    for (gas_time i = 0; i < CALLS; i++)
        done += gas_pose_sample(r->out, r->clip, i % FRAMES * (GAS_SECOND / 60), NULL) == GAS_OK;
    return done;
}

static uint64_t blend(void *subject) {
    rig *r = subject;
    uint64_t done = 0;
    for (size_t i = 0; i < CALLS; i++)
        done += gas_pose_blend(r->out, r->from, r->to, (float)(i + 1) / (CALLS + 1), NULL, NULL) ==
                GAS_OK;
    return done;
}

static uint64_t local_to_model(void *subject) {
    rig *r = subject;
    uint64_t done = 0;
    for (size_t i = 0; i < CALLS; i++)
        done += gas_pose_to_model(r->model, JOINTS, i % 2 ? r->from : r->to, NULL, NULL) == GAS_OK;
    return done;
}

static uint64_t two_bone(void *subject) {
    const rig *r = subject;
    uint64_t reached = 0;
    for (size_t i = 0; i < CALLS; i++) {
        const gas_two_bone_desc goal = arm_goal(r, i);
        gas_ik_result result;
        reached += gas_ik_two_bone(&r->arm[0], &r->arm[1], &r->arm[2], &goal, 1, &result, NULL) ==
                       GAS_OK &&
                   result.reached;
    }
    return reached;
}

static uint64_t aim(void *subject) {
    const rig *r = subject;
    uint64_t reached = 0;
    for (size_t i = 0; i < CALLS; i++) {
        const gas_aim_desc goal = aim_goal(r, i);
        gas_ik_result result;
        reached += gas_ik_aim(&r->arm[0], &goal, 1, &result, NULL) == GAS_OK && result.reached;
    }
    return reached;
}

static uint64_t fabrik(void *subject) {
    uint64_t reached = 0;
    for (size_t i = 0; i < TARGETS; i++)
        reached += solve_chain(subject, i);
    return reached;
}

void bench_poses(void) {
    rig *r = allocate(1, sizeof *r);
    make_clip(r);
    make_limbs(r);
    check_poses(r);
    const race races[] = {{"sample", "ns", CALLS, CALLS, r, {{NULL, sample}}},
                          {"blend", "ns", CALLS, CALLS, r, {{NULL, blend}}},
                          {"local_to_model", "ns", CALLS, CALLS, r, {{NULL, local_to_model}}},
                          {"ik_two_bone", "ns", CALLS, CALLS, r, {{NULL, two_bone}}},
                          {"ik_aim", "ns", CALLS, CALLS, r, {{NULL, aim}}},
                          {"fabrik", "ns", TARGETS, check_solvers(r), r, {{NULL, fabrik}}}};
    for (size_t i = 0; i < COUNT(races); i++)
        run_race(&races[i]);
    gas_pose_destroy(r->from);
    gas_pose_destroy(r->to);
    gas_pose_destroy(r->out);
    gas_clip_destroy(r->clip);
    gas_skeleton_destroy(r->skeleton);
    free(r);
}
