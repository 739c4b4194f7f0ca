/* An animator's hands, gaze and feet, against geometry that is worked out here. */
#include "actor.h"

#include <gaskit/gltf.h>

KEEPER(gltf)

enum { HIPS, CHEST, HEAD, ARM, ELBOW, HAND, THIGH_L, KNEE_L, FOOT_L, THIGH_R, KNEE_R, FOOT_R };

/* Its legs are straight. The head's own axes are not the model's. */
static actor *make_body(void) {
    const gas_joint_desc joints[] = {{"Hips", NULL, {{0, 1, 0}}},
                                     {"Chest", "Hips", {{0, 0.3F, 0}}},
                                     {"Head", "Chest", {{0, 0.3F, 0.1F}, about(VEC(1, 2, 3), 70)}},
                                     {"Arm", "Chest", {{0.2F, 0.2F, 0}}},
                                     {"Elbow", "Arm", {{0, -0.3F, 0}}},
                                     {"Hand", "Elbow", {{0, -0.3F, 0}}},
                                     {"ThighL", "Hips", {{0.1F, 0, 0}}},
                                     {"KneeL", "ThighL", {{0, -0.45F, 0}}},
                                     {"FootL", "KneeL", {{0, -0.45F, 0}}},
                                     {"ThighR", "Hips", {{-0.1F, 0, 0}}},
                                     {"KneeR", "ThighR", {{0, -0.45F, 0}}},
                                     {"FootR", "KneeR", {{0, -0.45F, 0}}}};
    const gas_skeleton *skeleton = make_skeleton((gas_skeleton_desc){.joints = GAS_ARRAY(joints)});
    const gas_socket_desc rifle = {"Grip", "Chest", {{0, 0, 0.4F}, about(X, 90)}};
    const gas_socket_desc pistol = {"Grip", "Hips", {{0, 0.5F, 0.2F}}};
    const gas_clip_set_desc sets[] = {{"Rifle", .sockets = {&rifle, 1}},
                                      {"Pistol", .sockets = {&pistol, 1}},
                                      {"Fists"},
                                      {"Carbine", .inherits = "Rifle"}};
    return make_actor(
        skeleton,
        (gas_animator_desc){
            .parameters = GAS_LIST(gas_parameter_desc, {"Weight", 1}),
            .clip_sets = GAS_ARRAY(sets),
            .hands = GAS_LIST(gas_hand_desc, {{"Hand"}, "Grip", "Weight"}),
            .look = {GAS_LIST(gas_mask_branch, {"Chest", 0.25F}, {"Head", 1}), GAS_DEGREES(60),
                     "Weight"},
            .feet = {GAS_LIST(gas_limb_desc, {"FootL"}, {"FootR"}), "Hips", .weight = "Weight"}});
}

static void solve(actor *one, const gas_surroundings *around) {
    x_of(one, 0);
    assert_ok(gas_animation_solve(one->pose, OF(one), around, NULL));
}

static gas_vec3 grip_of(actor *one) {
    gas_matrix grip;
    assert_ok(gas_animation_socket(&grip, one->pose, OF(one), "Grip", NULL));
    return gas_matrix_position(&grip);
}

/* ---- Hands ---- */

TEST(a_hand_holds_the_grip_of_the_linked_set_and_follows_it_through_a_fade) {
    actor *one = make_body();
    solve(one, NULL);
    assert_at(position(one->pose, HAND), VEC(0, 1.3F, 0.4F), 1e-5);
    assert_turned(placed(one->pose, HAND).rotation, about(X, 90), 1e-3);
    assert_true(position(one->pose, ELBOW).y < 1.4F);

    gas_animation_link(OF(one), 1, S(1), NULL);
    run_to(one, S(0.25));
    solve(one, NULL);
    assert_at(grip_of(one), VEC(0, 1.35F, 0.35F), 1e-5);
    assert_at(position(one->pose, HAND), grip_of(one), 1e-5);
}

TEST(a_hand_lets_go_for_a_set_with_no_grip_unless_that_inherits_one) {
    actor *one = make_body();
    gas_matrix grip;
    gas_animation_link(OF(one), 2, 0, NULL);
    solve(one, NULL);
    assert_same_pose(one->pose, make_pose(gas_pose_skeleton(one->pose)), 0);
    assert_refused(gas_animation_socket(&grip, one->pose, OF(one), "Grip", &error), GAS_REFUSED,
                   "no clip set that is linked");
    assert_refused(gas_animation_socket(&grip, one->pose, OF(one), "Grap", &error),
                   GAS_ERROR_UNKNOWN_NAME, "did you mean 'Grip'");
    gas_animation_link(OF(one), 3, 0, NULL);
    solve(one, NULL);
    assert_at(position(one->pose, HAND), VEC(0, 1.3F, 0.4F), 1e-5);
}

/* ---- The gaze ---- */

static gas_vec3 front_of(const actor *one) {
    return gas_quat_rotate(placed(one->pose, HEAD).rotation,
                           gas_quat_unrotate(about(VEC(1, 2, 3), 70), Z));
}

/* How far the head turns, in degrees, for a distant target so far round to the left. */
static double turn_for(actor *one, double degrees, float weight) {
    const double angle = degrees * GAS_PI / 180;
    solve(one, &(gas_surroundings){
                   .targets = {{1e4F * (float)sin(angle), 1.6F, 1e4F * (float)cos(angle)}},
                   .weights = {weight}});
    return atan2((double)front_of(one).x, front_of(one).z) * 180 / GAS_PI;
}

TEST(the_head_faces_its_target_wherever_the_character_stands_and_the_hand_stays_on_its_grip) {
    actor *one = make_body();
    uint64_t seed = 3;
    for (int round = 0; round < 50; round++) {
        const gas_vec3 target = gas_vec3_add(VEC(0, 1.6F, 3), any_vector(&seed, -1.5F, 1.5F));
        const gas_vec3 where = any_vector(&seed, -9, 9);
        const gas_transform place = {where, any_rotation(&seed), {2, 2, 2}};
        solve(one, &(gas_surroundings){place, {gas_transform_point(place, target)}, {1}});
        assert_at(front_of(one), gas_vec3_direction(position(one->pose, HEAD), target), 1e-4);
        assert_at(position(one->pose, HAND), grip_of(one), 1e-4);
    }
}

TEST(a_gaze_is_shared_weighed_and_limited_and_turns_back_as_its_target_goes_behind) {
    actor *one = make_body();
    assert_within(turn_for(one, 40, 1), 40, 0.01);
    assert_turned(placed(one->pose, CHEST).rotation, about(Y, 10), 1e-3);
    assert_within(turn_for(one, -40, 0.5F), -20, 0.01);
    assert_within(turn_for(one, 110, 1), 60, 0.01);
    assert_within(turn_for(one, 150, 1), 30, 0.01);
    assert_within(turn_for(one, 180, 1), 0, 0.01);
    gas_animation_set(OF(one), 0, 0.25F, NULL);
    assert_within(turn_for(one, 40, 1), 10, 0.01);
}

/* ---- Feet ---- */

/* The plane y = height + slope * x. */
typedef struct plane {
    float height, slope;
} plane;

static bool meet_plane(gas_vec3 from, gas_vec3 to, gas_vec3 *point, gas_vec3 *normal, void *user) {
    const plane *ground = user;
    *point = VEC(from.x, ground->height + ground->slope * from.x, from.z);
    *normal = VEC(-ground->slope, 1, 0);
    return !(point->y > from.y) && !(point->y < to.y);
}

static void stand_on(actor *one, plane ground) {
    solve(one, &(gas_surroundings){.ground = meet_plane, .user = &ground});
}

TEST(on_a_slope_the_pelvis_drops_with_the_lower_foot_and_the_other_knee_bends_forward) {
    actor *one = make_body();
    stand_on(one, (plane){-0.1F, 0.5F});
    assert_at(position(one->pose, HIPS), VEC(0, 0.85F, 0), 1e-5);
    assert_at(position(one->pose, FOOT_R), VEC(-0.1F, -0.05F, 0), 1e-5);
    assert_at(position(one->pose, FOOT_L), VEC(0.1F, 0.05F, 0), 1e-5);
    assert_at(position(one->pose, KNEE_L), VEC(0.1F, 0.45F, sqrtf(0.45F * 0.45F - 0.4F * 0.4F)),
              1e-4);
    assert_turned(placed(one->pose, FOOT_L).rotation, about(Z, atan(0.5) * 180 / GAS_PI), 1e-3);
    assert_turned(placed(one->pose, FOOT_R).rotation, placed(one->pose, FOOT_L).rotation, 1e-3);

    stand_on(one, (plane){0, 3});
    assert_turned(placed(one->pose, FOOT_L).rotation, about(Z, 45), 1e-3);
    gas_animation_set(OF(one), 0, 0.5F, NULL);
    stand_on(one, (plane){0, 1});
    assert_at(position(one->pose, FOOT_L), VEC(0.1F, 0.15F, 0), 1e-5);
    assert_at(position(one->pose, HIPS), VEC(0, 0.95F, 0), 1e-5);
}

TEST(level_ground_or_none_within_reach_leaves_the_legs_as_they_were_animated) {
    actor *one = make_body();
    gas_animation_link(OF(one), 2, 0, NULL);
    static const float HEIGHTS[] = {0, -0.6F, 0.5F, NAN};
    for (size_t i = 0; i < COUNT(HEIGHTS); i++) {
        stand_on(one, (plane){HEIGHTS[i], 0});
        assert_same_pose(one->pose, make_pose(gas_pose_skeleton(one->pose)), 1e-6);
    }
}

TEST(degenerate_poses_and_surroundings_give_finite_joints) {
    static const float ODD[] = {0, 0, 1, -1, 1e-30F, 1e9F, -1e9F, 3e38F, NAN, INFINITY};
    actor *one = make_body();
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        float odd[16];
        for (size_t i = 0; i < COUNT(odd); i++)
            odd[i] = ODD[pick(&seed, i < 9 ? 7 : COUNT(ODD))];
        gas_pose_reset(one->pose);
        assert_ok(gas_pose_set(one->pose, (int)pick(&seed, 12),
                               (gas_transform){{odd[0], odd[1], odd[2]},
                                               any_rotation(&seed),
                                               {odd[3], odd[4], odd[5]}},
                               NULL));
        plane ground = {odd[9] / 8, odd[10]};
        const gas_surroundings around = {{{odd[6], 0, 0}, .scale = {odd[7], odd[8], odd[7]}},
                                         {{odd[11], odd[12], odd[13]}, {0, 1.6F, 0.1F}},
                                         {odd[14], odd[15]},
                                         meet_plane,
                                         &ground};
        assert_ok(gas_animation_solve(one->pose, OF(one), &around, NULL));
        for (int joint = HIPS; joint <= FOOT_R; joint++) {
            const gas_transform local = gas_pose_get(one->pose, joint);
            assert_true(gas_transform_is_finite(local));
            assert_within(gas_quat_dot(local.rotation, local.rotation), 1, 1e-4);
        }
    }
}

TEST(ik_that_could_not_work_is_refused) {
    const gas_skeleton *body = gas_pose_skeleton(make_body()->pose);
    const gas_socket_desc on_arm = {"Grip", "Elbow"};
    const gas_clip_set_desc set = {"Odd", .sockets = {&on_arm, 1}};
    const struct {
        gas_animator_desc desc;
        const char *words;
    } rows[] = {
        {{.hands = GAS_LIST(gas_hand_desc, {{"Hand"}, "Grip"})}, "has a socket 'Grip'"},
        {{.clip_sets = {&set, 1}, .hands = GAS_LIST(gas_hand_desc, {{"Hand"}, "Grip"})},
         "moves with the arm"},
        {{.feet = {GAS_LIST(gas_limb_desc, {"Chest"})}}, "none is above 'Hips'"},
        {{.feet = {GAS_LIST(gas_limb_desc, {"FootL", "KneeR"})}}, "KneeR is not above 'FootL'"},
        {{.feet = {GAS_LIST(gas_limb_desc, {"FootL"}), "Chest"}}, "not below pelvis"},
        {{.look = {GAS_LIST(gas_mask_branch, {"Head", 1}, {"Chest", 1})}}, "with the head last"}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        gas_error error;
        assert_null(gas_animator_create(body, &rows[i].desc, &error));
        assert_contains(error.message, rows[i].words);
    }
}

TEST(the_walking_fox_puts_its_paws_on_a_slope_and_watches_a_point) {
    gas_error error;
    const gas_gltf *file =
        keep_gltf(gas_gltf_load(public_data("gltf/Fox.glb"), NULL, &error), &error);
    gas_skeleton_desc joints;
    gas_clip_desc keys;
    gas_gltf_skeleton(file, &joints);
    gas_gltf_clip(file, gas_gltf_find_clip(file, "Walk", NULL), &keys);
    const gas_skeleton *skeleton = make_skeleton(joints);
    const gas_clip_pointer walk = make_clip(skeleton, keys);
    const gas_limb_desc paws[] = {
        {"b_LeftHand_011"}, {"b_RightHand_08"}, {"b_LeftFoot01_017"}, {"b_RightFoot01_021"}};
    actor *fox = make_actor(
        skeleton, (gas_animator_desc){
                      .clips = {&walk, 1},
                      .states = GAS_LIST(gas_machine_state_desc, {"Walk"}),
                      .layers = GAS_LIST(gas_layer_desc, {"Walk"}),
                      .look = {GAS_LIST(gas_mask_branch, {"b_Neck_04", 0.5F}, {"b_Head_05", 1})},
                      .feet = {GAS_ARRAY(paws), "b_Hip_01", 20}});
    const int head = gas_find_joint(skeleton, "b_Head_05", NULL);
    const gas_vec3 front = gas_quat_unrotate(placed(make_pose(skeleton), head).rotation, Z);
    const gas_vec3 target = {60, 60, 200};
    gas_pose *animated = make_pose(skeleton);
    plane ground = {-2, 0.3F};
    for (int frame = 0; frame < 20; frame++) {
        run_to(fox, S(0.04 * frame));
        x_of(fox, 0);
        gas_pose_copy(animated, fox->pose, NULL);
        solve(fox, &(gas_surroundings){.targets = {target}, .weights = {1}, meet_plane, &ground});
        for (size_t i = 0; i < COUNT(paws); i++) {
            const int paw = gas_find_joint(skeleton, paws[i].joint, NULL);
            gas_vec3 expected = position(animated, paw);
            expected.y += ground.height + ground.slope * expected.x;
            assert_at(position(fox->pose, paw), expected, 0.01);
        }
        assert_at(gas_quat_rotate(placed(fox->pose, head).rotation, front),
                  gas_vec3_direction(position(fox->pose, head), target), 1e-3);
    }
}
