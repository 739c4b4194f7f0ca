#include "rigs.h"

enum { JOINTS = COUNT(NAMES) };

static gas_mask *make_mask(const gas_skeleton *skeleton, gas_mask_branch first,
                           gas_mask_branch second) {
    gas_error error;
    return keep_mask(gas_mask_create(skeleton, (gas_mask_branch[]){first, second}, 2, &error),
                     &error);
}

static void assert_same_matrix(const gas_matrix *a, gas_matrix b) {
    for (size_t i = 0; i < 16; i++)
        assert_within(a->m[i], b.m[i], 1e-4);
}

TEST(a_blend_takes_the_short_arc_and_is_exact_at_its_ends) {
    uint64_t seed = 1;
    const gas_skeleton *skeleton = make_tree(&seed, 0);
    gas_pose *from = any_pose(skeleton, &seed), *to = any_pose(skeleton, &seed),
             *out = make_pose(skeleton);
    assert_ok(gas_pose_blend(out, from, to, 0.3F, NULL, NULL));
    for (int joint = 0; joint < JOINTS; joint++)
        assert_same_joint(
            gas_pose_get(out, joint),
            gas_transform_lerp(gas_pose_get(from, joint), gas_pose_get(to, joint), 0.3F), 1e-6);
    assert_ok(gas_pose_blend(out, from, to, 0, NULL, NULL));
    assert_same_pose(out, from, 0);
    assert_ok(gas_pose_blend(out, from, to, 7, NULL, NULL));
    assert_same_pose(out, to, 0);
}

TEST(a_mask_weights_a_branch_until_a_deeper_one) {
    uint64_t seed = 2;
    const gas_skeleton *skeleton = make_chain(5, X);
    const gas_mask *mask =
        make_mask(skeleton, (gas_mask_branch){"D", 0.5F}, (gas_mask_branch){"b", 1});
    gas_pose *from = any_pose(skeleton, &seed), *to = any_pose(skeleton, &seed),
             *out = make_pose(skeleton);
    assert_ok(gas_pose_blend(out, from, to, 1, mask, NULL));
    assert_same_joint(gas_pose_get(out, 0), gas_pose_get(from, 0), 0);
    assert_same_joint(gas_pose_get(out, 2), gas_pose_get(to, 2), 0);
    assert_same_joint(gas_pose_get(out, 4),
                      gas_transform_lerp(gas_pose_get(from, 4), gas_pose_get(to, 4), 0.5F), 1e-6);
}

TEST(a_difference_adds_nothing_at_0_and_gives_the_pose_at_1_whatever_the_signs) {
    for (uint64_t space = GAS_ADDITIVE_LOCAL; space <= GAS_ADDITIVE_MESH; space++) {
        uint64_t seed = space;
        const gas_skeleton *skeleton = make_tree(&seed, 0);
        gas_pose *pose = any_pose(skeleton, &seed), *reference = any_pose(skeleton, &seed);
        gas_pose *difference = make_pose(skeleton), *out = make_pose(skeleton),
                 *half = make_pose(skeleton);
        assert_ok(gas_pose_subtract(difference, pose, reference, space, NULL));
        gas_pose_copy(out, reference, NULL);
        assert_ok(gas_pose_add(out, difference, 0, NULL, NULL));
        assert_same_pose(out, reference, 0);
        assert_ok(gas_pose_add(out, difference, 1, NULL, NULL));
        assert_same_pose(out, pose, 1e-5);

        gas_pose_copy(half, reference, NULL);
        gas_pose_add(half, difference, 0.5F, NULL, NULL);
        for (int joint = 0; joint < JOINTS; joint++) {
            const gas_quat q = gas_pose_get(pose, joint).rotation;
            turn_joint(pose, joint, (gas_quat){-q.x, -q.y, -q.z, -q.w});
        }
        gas_pose_subtract(pose, pose, reference, space, NULL);
        gas_pose_add(reference, pose, 0.5F, NULL, NULL);
        assert_same_pose(reference, half, 1e-5);
    }
}

TEST(a_mesh_space_difference_turns_about_the_models_axes_however_the_body_leans) {
    const gas_skeleton *skeleton = make_chain(3, Y);
    gas_pose *rest = make_pose(skeleton), *aim = make_pose(skeleton), *body = make_pose(skeleton);
    turn_joint(aim, 1, about(X, 30));
    turn_joint(body, 0, about(Z, 80));
    assert_ok(gas_pose_subtract(aim, aim, rest, GAS_ADDITIVE_MESH, NULL));
    assert_ok(gas_pose_add(body, aim, 1, NULL, NULL));
    assert_turned(placed(body, 2).rotation, gas_quat_multiply(about(X, 30), about(Z, 80)), 1e-5);
}

TEST(model_and_skinning_matrices_keep_shear) {
    uint64_t seed = 3;
    const gas_skeleton *skeleton = make_tree(&seed, 0);
    const gas_pose *pose = any_pose(skeleton, &seed);
    const gas_matrix root = gas_matrix_from_transform(any_transform(&seed));
    gas_matrix model[JOINTS], skinning[2];
    assert_ok(gas_pose_to_model(model, JOINTS, pose, &root, NULL));
    for (int joint = 0; joint < JOINTS; joint++) {
        const int parent = gas_joint_parent(skeleton, joint);
        const gas_matrix local = gas_matrix_from_transform(gas_pose_get(pose, joint));
        const gas_matrix alone = gas_pose_joint_matrix(pose, joint);
        assert_same_matrix(&model[joint],
                           gas_matrix_multiply(parent < 0 ? &root : &model[parent], &local));
        assert_same_matrix(&model[joint], gas_matrix_multiply(&root, &alone));
    }
    gas_matrix binds[] = {root, root};
    assert_true(gas_matrix_invert(&model[18], &binds[0]));
    assert_ok(gas_skinning_matrices(skinning, &(gas_skin){2, (int[]){18, 3}, binds}, skeleton,
                                    model, JOINTS, NULL));
    assert_same_matrix(&skinning[0], gas_matrix_identity());
    assert_same_matrix(&skinning[1], gas_matrix_multiply(&model[3], &root));
}

TEST(scales_that_overflow_give_an_error_and_no_nan) {
    const gas_skeleton *skeleton = make_chain(8, X);
    gas_pose *pose = make_pose(skeleton);
    gas_matrix model[8];
    for (int joint = 0; joint < 8; joint++)
        gas_pose_set(pose, joint, (gas_transform){X, about(Y, 10), {1e9F, 1e9F, 1e9F}}, NULL);
    assert_refused(gas_pose_to_model(model, 8, pose, NULL, &error), GAS_ERROR_BAD_NUMBER,
                   "matrix 4");
    for (int joint = 0; joint < 8; joint++)
        assert_true(gas_matrix_is_finite(&model[joint]));
}

static uint64_t hash_of_every_job(gas_lanes lanes) {
    uint64_t seed = 4, hash = 0;
    const gas_skeleton *skeleton = make_tree(&seed, lanes);
    const gas_mask *mask =
        make_mask(skeleton, (gas_mask_branch){"b", 1}, (gas_mask_branch){"c", 0.4F});
    float values[4 * 3 * 3 + JOINTS];
    gas_joint_track_desc tracks[JOINTS];
    const float times[] = {0, 0.4F, 1};
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = between(&seed, -1, 1);
    for (size_t i = 0; i < JOINTS; i++)
        tracks[i] = (gas_joint_track_desc){NAMES[i], i % 3, i < 8 ? GAS_LINEAR : i / 3 % 3,
                                           3,        times, values + i};
    const gas_clip *clip = make_clip(skeleton, (gas_clip_desc){.tracks = GAS_ARRAY(tracks)});
    gas_pose *pose = make_pose(skeleton), *other = any_pose(skeleton, &seed),
             *difference = make_pose(skeleton);
    for (int step = 0; step < 40; step++) {
        gas_matrix model[JOINTS], skinning[JOINTS];
        assert_ok(gas_pose_sample(pose, clip, step * GAS_SECOND / 37, NULL));
        assert_ok(gas_pose_subtract(difference, pose, other, step % 2 + 1, NULL));
        assert_ok(
            gas_pose_blend(pose, pose, other, (float)step / 39, step % 3 ? mask : NULL, NULL));
        assert_ok(gas_pose_add(pose, difference, 0.7F, step % 5 ? mask : NULL, NULL));
        assert_ok(gas_pose_to_model(model, JOINTS, pose, NULL, NULL));
        assert_ok(gas_skinning_matrices(skinning, &(gas_skin){JOINTS, NULL, model}, skeleton, model,
                                        JOINTS, NULL));
        hash = hash_bytes(hash_bytes(hash, model, sizeof model), skinning, sizeof skinning);
    }
    assert_true(!lanes || gas_skeleton_lanes(skeleton) <= lanes);
    return hash;
}

TEST(every_width_and_every_build_gives_the_same_bits) {
    const gas_lanes WIDTHS[] = {GAS_LANES_SCALAR, GAS_LANES_FOUR, GAS_LANES_EIGHT};
    for (size_t i = 0; i < COUNT(WIDTHS); i++)
        assert_int_equal(hash_of_every_job(WIDTHS[i]), 0xD7B0ADD1F0181D76U);
}

TEST(a_follower_takes_joints_by_name_and_keeps_the_rest_offset_of_others) {
    const gas_skeleton *leader = make_chain(3, Y);
    const gas_skeleton *face = make_skeleton((gas_skeleton_desc){
        .joints = GAS_LIST(gas_joint_desc, {"own"}, {"C", "own"}, {"jaw", "C", {X}}),
        .sockets = GAS_LIST(gas_socket_desc, {"chin", "jaw", {Z}})});
    gas_follower *follower = gas_follower_create(face, leader, NULL);
    gas_pose *pose = make_pose(leader);
    gas_matrix model[3], own[3];
    turn_joint(pose, 2, about(Z, 90));
    gas_pose_to_model(model, 3, pose, NULL, NULL);
    assert_ok(gas_follower_to_model(own, 3, follower, model, 3, NULL, NULL));
    assert_memory_equal(&own[1], &model[2], sizeof *own);
    assert_at(gas_matrix_position(&own[2]), VEC(0, 3, 0), 1e-6);
    gas_follower_destroy(follower);
    const gas_matrix chin =
        gas_pose_socket_matrix(make_pose(face), gas_find_socket(face, "Chin", NULL));
    assert_at(gas_matrix_position(&chin), VEC(1, 0, 1), 0);
    assert_refused(gas_follower_create(face, make_chain(1, X), &error), GAS_ERROR_MISMATCH,
                   "no joint name");
}

TEST(a_ragdoll_gets_velocities_and_gives_its_pose_back) {
    const gas_skeleton *skeleton = make_chain(3, X);
    gas_pose *pose = make_pose(skeleton), *back = make_pose(skeleton);
    const gas_matrix root =
        gas_matrix_from_transform((gas_transform){{5, 0, 0}, {0, 0, 0, 1}, {2, 2, -2}});
    gas_matrix before[3], now[3];
    gas_pose_to_model(before, 3, pose, &root, NULL);
    turn_joint(pose, 0, about(Z, 90));
    gas_pose_to_model(now, 3, pose, &root, NULL);
    gas_ragdoll_body bodies[] = {{2}, {0}};
    assert_ok(gas_ragdoll_hand_over(bodies, 2, before, now, 3, S(0.5), NULL));
    assert_at(bodies[0].velocity, VEC(-8, 8, 0), 1e-5);
    assert_at(bodies[1].spin, VEC(0, 0, GAS_PIF), 1e-5);
    assert_ok(gas_ragdoll_take_back(back, bodies, 2, &root, NULL));
    assert_same_pose(back, pose, 1e-5);
}

TEST(mistakes_are_refused_by_name) {
    const gas_skeleton *skeleton = make_chain(2, X);
    gas_pose *pose = make_pose(skeleton), *other = make_pose(make_chain(2, X));
    gas_matrix one;
#define CREATE(...)                                                                                \
    gas_skeleton_create(&(gas_skeleton_desc){"Rig", GAS_LIST(gas_joint_desc, __VA_ARGS__)}, &error)
    assert_refused(CREATE({"hand", "arm"}, {"arm"}), GAS_ERROR_INVALID,
                   "skeleton 'Rig', joints[0]: its parent 'arm' must be listed");
    assert_refused(CREATE({"spine"}, {"neck", "spien"}), GAS_ERROR_UNKNOWN_NAME,
                   "did you mean 'spine'");
    assert_refused(CREATE({"arm"}, {"ARM"}), GAS_ERROR_DUPLICATE, "ARM");
    assert_refused(CREATE({"arm", NULL, {{NAN}}}), GAS_ERROR_BAD_NUMBER, "not finite");
    assert_refused(gas_skeleton_create(&(gas_skeleton_desc){.joints = {NULL, 5000}}, &error),
                   GAS_ERROR_LIMIT, "4096");
    assert_refused(gas_skeleton_create(NULL, &error), GAS_ERROR_NULL, "null");
    assert_refused(gas_pose_blend(pose, pose, other, 1, NULL, &error), GAS_ERROR_MISMATCH,
                   "skeletons");
    assert_refused(gas_pose_blend(pose, pose, pose, NAN, NULL, &error), GAS_ERROR_BAD_NUMBER,
                   "weight");
    assert_refused(gas_pose_add(pose, pose, 1, NULL, &error), GAS_ERROR_INVALID,
                   "only a difference");
    assert_refused(gas_pose_to_model(&one, 1, pose, NULL, &error), GAS_ERROR_INVALID,
                   "each joint: 2, not 1");
    assert_refused(gas_pose_set(pose, 2, gas_transform_identity(), &error), GAS_ERROR_INVALID,
                   "no joint 2");
    assert_refused(gas_pose_place(skeleton, &one, sizeof one, &error), GAS_ERROR_INVALID, "bytes");
}

TEST(a_joint_that_gives_only_the_start_of_its_rest_is_still_checked) {
    const gas_joint_desc joint = {"arm", .rest.translation.x = NAN};
    const size_t stride = offsetof(gas_joint_desc, rest.rotation);
    assert_refused(gas_skeleton_create(&(gas_skeleton_desc){.joints = {&joint, 1, stride}}, &error),
                   GAS_ERROR_BAD_NUMBER, "joints[0].translation: it is not finite");
}

TEST(a_model_stands_upright_in_a_world_and_faces_as_its_actor_does) {
    const gas_joint_desc root = {"a"};
    const gas_skeleton *usual = make_skeleton((gas_skeleton_desc){.joints = {&root, 1}});
    const gas_skeleton *drawn = make_skeleton(
        (gas_skeleton_desc){.joints = {&root, 1}, .up = Z, .forward = {0, -2, 1}, .scale = 0.01F});
    gas_transform place = gas_model_to_world(usual, VEC(1, 2, 3), VEC(0, 5, 5), Z);
    assert_at(gas_transform_point(place, VEC(0, 2, 1)), VEC(1, 3, 5), 1e-6);
    place = gas_model_to_world(drawn, ORIGIN, X, Y);
    assert_at(gas_transform_point(place, VEC(300, -100, 200)), VEC(1, 2, -3), 1e-6);
    assert_at(gas_transform_vector(gas_model_to_world(usual, ORIGIN, Y, Y), Z), X, 1e-6);
    assert_refused(gas_skeleton_create(&(gas_skeleton_desc){.joints = {&root, 1}, .up = Z}, &error),
                   GAS_ERROR_INVALID, "up: it lies along `forward`");
}
