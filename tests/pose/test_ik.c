#include "rigs.h"

typedef enum solver { TWO_BONE, FABRIK, AIM } solver;

static const gas_limb ARM = {0, 1, 2};

/* On the last three joints or, for FABRIK, on all. It checks what every solve must keep. */
static gas_ik_result solve(gas_pose *pose, solver which, gas_vec3 target, gas_vec3 pole,
                           float weight) {
    const int tip = (int)gas_joint_count(gas_pose_skeleton(pose)) - 1;
    gas_transform before[COUNT(NAMES)];
    gas_chain_link links[COUNT(NAMES)] = {0};
    gas_ik_result result;
    for (int joint = 0; joint <= tip; joint++)
        before[joint] = gas_pose_get(pose, joint);
    if (which == TWO_BONE)
        assert_ok(gas_pose_two_bone(pose, (gas_limb){tip - 2, tip - 1, tip},
                                    &(gas_two_bone_desc){target, pole}, weight, &result, NULL));
    if (which == FABRIK)
        assert_ok(gas_pose_fabrik(pose, tip, links, tip + 1, &(gas_chain_desc){target}, weight,
                                  &result, NULL));
    if (which == AIM)
        assert_ok(gas_pose_aim(pose, tip - 2, &(gas_aim_desc){target, X, .own_up = Y, pole}, weight,
                               &result, NULL));
    for (int joint = 0; joint <= tip; joint++) {
        const gas_transform now = gas_pose_get(pose, joint);
        assert_memory_equal(&now.translation, &before[joint].translation, sizeof(gas_vec3));
        assert_memory_equal(&now.scale, &before[joint].scale, sizeof(gas_vec3));
        assert_within(gas_quat_dot(now.rotation, now.rotation), 1, 1e-6);
    }
    assert_true(isfinite(result.error));
    if (which != AIM)
        assert_within(result.error, gas_vec3_distance(position(pose, tip), target),
                      1e-5 * (1 + result.error));
    return result;
}

TEST(three_straight_bones_reach_a_target_on_their_own_line) {
    for (int z = 80; z <= 100; z += 20) {
        gas_pose *pose = make_pose(make_chain(4, VEC(0, 0, 40)));
        assert_true(solve(pose, FABRIK, VEC(0, 0, z), ORIGIN, 1).reached);
        assert_at(position(pose, 3), VEC(0, 0, z), 0.012);
    }
}

TEST(a_target_out_of_reach_straightens_the_limb_and_does_not_stretch_it) {
    for (solver which = TWO_BONE; which <= FABRIK; which++) {
        gas_pose *pose = make_pose(make_chain(3, Y));
        turn_joint(pose, 1, about(Z, 50));
        assert_false(solve(pose, which, VEC(3, 0, 0), Z, 1).reached);
        assert_at(position(pose, 2), VEC(2, 0, 0), 1e-6);
    }
}

TEST(degenerate_targets_bones_and_poles_stay_finite_and_come_as_near_as_they_can) {
    const float BONES[][2] = {{1, 1}, {1, 0.25F}, {0, 1}, {1, 0}, {0, 0}};
    const gas_vec3 TARGETS[] = {{0, 0, 0},  {0.1F, 0, 0}, {0, 1e-30F, 0}, {-1, 0, 0},
                                {-5, 0, 0}, {1, 0, 0},    {0, 1e30F, 0}};
    for (size_t i = 0; i < COUNT(BONES) * COUNT(TARGETS) * 3; i++, clean_up_now()) {
        const float *bones = BONES[i % COUNT(BONES)];
        const gas_vec3 target = TARGETS[i / COUNT(BONES) % COUNT(TARGETS)];
        const solver which = i / COUNT(BONES) / COUNT(TARGETS);
        gas_pose *pose = make_pose(make_skeleton(
            (gas_skeleton_desc){.joints = GAS_LIST(gas_joint_desc, {"a"}, {"b", "a", {{bones[0]}}},
                                                   {"c", "b", {{bones[1]}}})}));
        const float left = solve(pose, which, target, target, 1).error;
        const float distance = gas_vec3_length(target);
        const float least =
            fmaxf(0, fmaxf(distance - bones[0] - bones[1], fabsf(bones[0] - bones[1]) - distance));
        if (which != AIM) assert_within(left, least, (which == FABRIK ? 0.02 : 1e-5) * (1 + least));
    }
}

TEST(the_bones_roll_with_the_bend_plane_as_the_pole_moves) {
    gas_pose *pose = make_pose(make_chain(3, X));
    for (int degrees = 0; degrees <= 90; degrees += 10) {
        const gas_quat roll = about(X, degrees);
        gas_pose_reset(pose);
        assert_ok(gas_pose_two_bone(
            pose, ARM, &(gas_two_bone_desc){VEC(1, 0, 0), gas_quat_rotate(roll, Y), VEC(0, 0, -1)},
            1, NULL, NULL));
        assert_turned(placed(pose, 0).rotation, gas_quat_multiply(roll, about(Z, 60)), 1e-5);
        assert_turned(placed(pose, 1).rotation, gas_quat_multiply(roll, about(Z, -60)), 1e-5);
    }
    assert_ok(
        gas_pose_two_bone(pose, ARM, &(gas_two_bone_desc){X, Y, .twist = GAS_PIF}, 1, NULL, NULL));
    assert_at(position(pose, 1), VEC(0.5F, -0.8660254F, 0), 1e-5);
}

TEST(no_joint_jumps_as_the_target_sweeps_through_any_up_axis) {
    for (int i = 0; i < 12; i++, clean_up_now()) {
        const solver which = i % 3;
        const gas_vec3 axis = i / 3 % 2 ? Y : Z;
        const gas_skeleton *skeleton = make_chain(which == FABRIK ? 5 : 3, X);
        gas_pose *pose = make_pose(skeleton), *last = make_pose(skeleton);
        for (int step = 600; step <= 1200; step++) {
            gas_pose_reset(pose);
            turn_joint(pose, 1, about(Z, 20));
            const gas_vec3 target =
                gas_quat_rotate(about(axis, step / 10.0), VEC(which == FABRIK ? 3 : 1.5F, 0, 0));
            assert_true(solve(pose, which, target, i < 6 ? ORIGIN : axis, 1).reached);
            if (step > 600) assert_same_pose(pose, last, GAS_DEGREES(0.5));
            gas_pose_copy(last, pose, NULL);
        }
    }
}

TEST(limited_joints_reach_targets_made_from_legal_angles) {
    for (uint64_t round = 0; round < setting("GASKIT_ROUNDS", 1000); round++, clean_up_now()) {
        uint64_t seed = round;
        const int tip = 2 + (int)pick(&seed, 5);
        const gas_skeleton *skeleton = make_chain(tip + 1, X);
        gas_pose *pose = make_pose(skeleton), *legal = make_pose(skeleton);
        gas_chain_link links[7] = {0};
        for (int joint = 0; joint < tip; joint++) {
            gas_joint_limit *limit = &links[joint].limit;
            limit->kind = 1 + pick(&seed, 2);
            limit->axis = gas_quat_rotate(about(X, pick(&seed, 360)), Y);
            limit->most = between(&seed, 0.3F, 2);
            limit->least = pick(&seed, 2) ? 0 : -limit->most;
            turn_joint(
                legal, joint,
                gas_quat_from_axis_angle(limit->axis, between(&seed, limit->least, limit->most)));
        }
        gas_ik_result result;
        assert_ok(gas_pose_fabrik(pose, tip, links, tip + 1,
                                  &(gas_chain_desc){position(legal, tip), 0.001F}, 1, &result,
                                  NULL));
        assert_true(result.reached);
        for (int joint = 0; joint < tip; joint++) {
            const gas_joint_limit *limit = &links[joint].limit;
            const gas_vec3 bone = gas_quat_rotate(gas_pose_get(pose, joint).rotation, X);
            assert_true(gas_vec3_angle(bone, X) <= limit->most + 1e-5);
            if (limit->kind != GAS_LIMIT_HINGE) continue;
            assert_at(gas_quat_rotate(gas_pose_get(pose, joint).rotation, limit->axis), limit->axis,
                      1e-5);
            assert_true(limit->least < 0 ||
                        gas_vec3_dot(gas_vec3_cross(X, bone), limit->axis) > -1e-5);
        }
    }
}

TEST(weight_0_changes_nothing_and_half_weight_does_not_creep) {
    uint64_t seed = 1;
    const gas_skeleton *skeleton = make_chain(3, X);
    for (solver which = TWO_BONE; which <= AIM; which++) {
        gas_pose *input = any_pose(skeleton, &seed), *pose = make_pose(skeleton),
                 *first = make_pose(skeleton), *fed = make_pose(skeleton);
        gas_pose_copy(pose, input, NULL);
        solve(pose, which, Y, Z, 0);
        assert_same_pose(pose, input, 0);
        for (int frame = 0; frame < 1000; frame++) {
            gas_pose_copy(pose, input, NULL);
            solve(pose, which, Y, Z, 0.5F);
            if (!frame) gas_pose_copy(first, pose, NULL);
            assert_same_pose(pose, first, 0);
            solve(fed, which, Y, Z, 0.5F);
            assert_within(gas_vec3_distance(position(fed, 1), position(fed, 2)), 1, 1e-5);
        }
        assert_true(solve(fed, which, Y, Z, 0.5F).error < 1e-3);
    }
}

TEST(scaled_and_mirrored_skeletons_reach_with_their_scales_unchanged) {
    const gas_vec3 SCALES[] = {{0.01F, 0.01F, 0.01F}, {-1, 1, 1}, {2, -2, 2}, {1, 1, 1}};
    for (uint64_t round = 0; round < 600; round++, clean_up_now()) {
        uint64_t seed = round;
        const solver which = round % 3;
        const gas_skeleton *skeleton = make_chain(4, X);
        gas_pose *pose = make_pose(skeleton), *goal = make_pose(skeleton);
        const int scaled = (int)pick(&seed, 2);
        for (int joint = 0; joint < 3; joint++)
            gas_pose_set(
                pose, joint,
                (gas_transform){X, any_rotation(&seed), SCALES[joint == scaled ? round % 4 : 3]},
                NULL);
        gas_pose_copy(goal, pose, NULL);
        turn_joint(goal, 1, any_rotation(&seed));
        turn_joint(goal, 2, about(Z, between(&seed, 40, 140)));
        const gas_vec3 target = position(goal, 3);
        const gas_ik_result result = solve(pose, which, target, any_vector(&seed, -1, 1), 1);
        assert_true(result.reached);
        if (which == AIM)
            assert_within(gas_vec3_angle(gas_vec3_sub(position(pose, 2), position(pose, 1)),
                                         gas_vec3_sub(target, position(pose, 1))),
                          0, 1e-3);
    }
}

static gas_vec3 odd_vector(uint64_t *seed) {
    static const float NUMBERS[] = {0, 0, 0, 1, 1, -1, 0.5F, 1e-44F, 1e-20F, -1e-7F, 1e9F, -1e9F};
    const float x = NUMBERS[pick(seed, COUNT(NUMBERS))], y = NUMBERS[pick(seed, COUNT(NUMBERS))];
    return VEC(x, y, NUMBERS[pick(seed, COUNT(NUMBERS))]);
}

TEST(no_mix_of_zero_tiny_and_huge_numbers_gives_nan) {
    uint64_t seed = 4;
    gas_pose *pose = make_pose(make_chain(4, X));
    size_t solved = 0;
    for (uint64_t round = 0; round < 20 * setting("GASKIT_ROUNDS", 1000); round++) {
        gas_vec3 v[13];
        for (size_t i = 0; i < COUNT(v); i++)
            v[i] = odd_vector(&seed);
        for (int joint = 0; joint < 4; joint++)
            gas_pose_set(pose, joint,
                         (gas_transform){v[joint], about(v[joint + 1], 90),
                                         round % 5 ? VEC(1, 1, 1) : v[4 + joint]},
                         NULL);
        const float weight = round % 7 ? 1 : 0.5F;
        gas_chain_link links[3] = {{.limit = {round / 3 % 3, Z, -1, 0}},
                                   {.limit = {round / 9 % 3, X, 0, 1}}};
        gas_ik_result result = {0};
        const gas_status status =
            round % 3 == TWO_BONE
                ? gas_pose_two_bone(pose, (gas_limb){1, 2, 3},
                                    &(gas_two_bone_desc){v[8], v[9], v[10], v[11].x, v[11].y},
                                    weight, &result, NULL)
            : round % 3 == AIM
                ? gas_pose_aim(pose, 2,
                               &(gas_aim_desc){v[8], v[9], v[10], v[11], v[12], v[0].x, v[0].y},
                               weight, &result, NULL)
                : gas_pose_fabrik(pose, 3, links, 3, &(gas_chain_desc){v[8], .max_iterations = 20},
                                  weight, &result, NULL);
        solved += status == GAS_OK;
        assert_true(isfinite(result.error) && gas_quat_is_finite(result.first) &&
                    gas_quat_is_finite(result.middle));
        for (int joint = 0; joint < 4; joint++)
            assert_turned(gas_pose_get(pose, joint).rotation, gas_quat_identity(), 4);
    }
    assert_true(solved > 19 * setting("GASKIT_ROUNDS", 1000));
}

TEST(a_hinge_that_is_askew_to_the_bones_still_reaches_and_is_the_only_axis_that_bends) {
    uint64_t seed = 5;
    gas_pose *pose = make_pose(make_chain(3, X));
    for (int round = 0; round < 500; round++) {
        const gas_vec3 hinge = gas_vec3_normalize(gas_vec3_add(Z, any_vector(&seed, -0.4F, 0.4F)));
        gas_pose_reset(pose);
        turn_joint(pose, 0, any_rotation(&seed));
        turn_joint(pose, 1, gas_quat_from_axis_angle(hinge, between(&seed, 0.1F, 3)));
        const gas_vec3 target = position(pose, 2);
        gas_pose_reset(pose);
        assert_ok(
            gas_pose_two_bone(pose, ARM, &(gas_two_bone_desc){target, Y, hinge}, 1, NULL, NULL));
        assert_at(position(pose, 2), target, 1e-5);
        assert_at(gas_quat_rotate(gas_pose_get(pose, 1).rotation, hinge), hinge, 1e-6);
    }
}

TEST(softening_eases_into_a_straight_limb) {
    gas_pose *pose = make_pose(make_chain(3, X));
    float last = 0;
    for (int step = 150; step < 240; step++) {
        const float far = (float)step / 100;
        gas_pose_two_bone(pose, ARM, &(gas_two_bone_desc){{far}, Y, Z, .softening = 0.1F}, 1, NULL,
                          NULL);
        const float x = position(pose, 2).x;
        assert_true(x > last && x < 2 && (step <= 180 ? fabsf(x - far) < 1e-5 : x < far));
        last = x;
    }
}

TEST(an_aim_puts_an_offset_ray_on_the_target_with_its_top_up_or_stops_at_its_limit) {
    gas_pose *pose = make_pose(make_chain(1, X));
    gas_aim_desc aim = {VEC(0, 0, 5), X, VEC(0.2F, 0.5F, 0), Y, Y};
    gas_ik_result result;
    assert_ok(gas_pose_aim(pose, 0, &aim, 1, &result, NULL));
    const gas_transform joint = placed(pose, 0);
    assert_at(gas_vec3_direction(gas_transform_point(joint, aim.offset), aim.target),
              gas_transform_vector(joint, X), 1e-6);
    assert_true(result.reached && fabsf(gas_transform_vector(joint, Z).y) < 1e-6 &&
                gas_transform_vector(joint, Y).y > 0);
    gas_pose_reset(pose);
    assert_ok(gas_pose_aim(pose, 0, &(gas_aim_desc){Y, X, .max_angle = GAS_DEGREES(30)}, 1, &result,
                           NULL));
    assert_turned(placed(pose, 0).rotation, about(Z, 30), 1e-6);
    assert_within(result.error, GAS_DEGREES(60), 1e-6);
}

TEST(the_hand_is_on_the_grip_of_this_frame_past_a_twist_joint) {
    uint64_t seed = 2;
    gas_pose *pose = make_pose(make_skeleton((gas_skeleton_desc){
        .joints = GAS_LIST(gas_joint_desc, {"body"}, {"right", "body", {Z}}, {"shoulder", "body"},
                           {"twist", "shoulder", {{0.5F}}}, {"elbow", "twist", {{0.5F}}},
                           {"left", "elbow", {X}})}));
    gas_grip_desc grip = {{2, 4, 5}, 1, {{0.3F}, about(Y, 40), {1, 1, 1}}, Y, Z};
    for (int frame = 0; frame < 100; frame++) {
        gas_pose_set(pose, 0,
                     (gas_transform){any_vector(&seed, -9, 9), any_rotation(&seed), {1, 1, 1}},
                     NULL);
        turn_joint(pose, 1, any_rotation(&seed));
        assert_ok(gas_pose_grip(pose, &grip, 1, NULL, NULL));
        assert_same_joint(placed(pose, 5), gas_transform_compose(placed(pose, 1), grip.grip), 2e-5);
    }
    grip.holder = 4;
    assert_refused(gas_pose_grip(pose, &grip, 1, NULL, &error), GAS_ERROR_INVALID, "on the arm");
}

TEST(every_build_solves_to_the_same_bits) {
    uint64_t seed = 3, hash = 0;
    gas_pose *pose = any_pose(make_chain(5, X), &seed);
    for (int round = 0; round < 60; round++) {
        gas_chain_link links[3] = {{.limit = {GAS_LIMIT_CONE, .most = 1}},
                                   {.limit = {GAS_LIMIT_HINGE, Z, 0, 2}}};
        gas_pose_fabrik(pose, 4, links, 3, &(gas_chain_desc){any_vector(&seed, -1, 1)}, 1, NULL,
                        NULL);
        solve(pose, round % 3, any_vector(&seed, -1, 1), Y, 0.9F);
        const gas_matrix tip = gas_pose_joint_matrix(pose, 4);
        hash = hash_bytes(hash, &tip, sizeof tip);
    }
    assert_int_equal(hash, 0x89F1F4EA3D5FF9A5U);
}

TEST(bad_input_is_refused_and_changes_nothing) {
    const gas_skeleton *skeleton = make_chain(3, X);
    gas_pose *pose = make_pose(skeleton);
    gas_chain_link links[4] = {{.limit = {GAS_LIMIT_HINGE}}};
    assert_refused(gas_pose_two_bone(pose, ARM, &(gas_two_bone_desc){{NAN}}, 1, NULL, &error),
                   GAS_ERROR_BAD_NUMBER, "finite");
    assert_refused(
        gas_pose_two_bone(pose, (gas_limb){1, 0, 2}, &(gas_two_bone_desc){0}, 1, NULL, &error),
        GAS_ERROR_INVALID, "descendant");
    assert_refused(gas_pose_aim(pose, 0, &(gas_aim_desc){X}, 1, NULL, &error), GAS_ERROR_INVALID,
                   "forward");
    assert_refused(gas_pose_aim(pose, 0, &(gas_aim_desc){Y, X}, NAN, NULL, &error),
                   GAS_ERROR_BAD_NUMBER, "weight");
    assert_refused(gas_pose_fabrik(pose, 2, links, 4, &(gas_chain_desc){Y}, 1, NULL, &error),
                   GAS_ERROR_INVALID, "ancestors");
    assert_refused(gas_pose_fabrik(pose, 2, links, 3, &(gas_chain_desc){Y}, 1, NULL, &error),
                   GAS_ERROR_INVALID, "link 0: a hinge needs an axis");
    assert_same_pose(pose, make_pose(skeleton), 0);
}
