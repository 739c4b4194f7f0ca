/* A clip on another skeleton. The expected values are worked out by hand, or from the source's
 * matrices in model space. */
#include "actor.h"

#include <gaskit/gltf.h>

KEEPER(gltf)

static gas_clip *retarget(const gas_skeleton *skeleton, const gas_clip *clip,
                          gas_retarget_desc desc) {
    gas_error error;
    return keep_clip(gas_clip_retarget(skeleton, clip, &desc, &error), &error);
}

static gas_pose *sampled(const gas_skeleton *skeleton, const gas_clip *clip, double seconds) {
    gas_pose *pose = make_pose(skeleton);
    assert_ok(gas_pose_sample(pose, clip, gas_seconds(seconds), NULL));
    return pose;
}

static gas_vec3 at(const gas_pose *pose, const char *name) {
    const int joint = gas_find_joint(gas_pose_skeleton(pose), name, NULL);
    assert_true(joint >= 0);
    return position(pose, joint);
}

static gas_vec3 bone(const gas_pose *pose, const char *from, const char *to) {
    return gas_vec3_sub(at(pose, to), at(pose, from));
}

typedef struct model {
    const gas_gltf *file;
    gas_skeleton_desc desc;
    const gas_skeleton *skeleton;
} model;

static model load(const char *path) {
    gas_error error;
    model loaded = {keep_gltf(gas_gltf_load(path, NULL, &error), &error)};
    gas_gltf_skeleton(loaded.file, &loaded.desc);
    loaded.skeleton = make_skeleton(loaded.desc);
    return loaded;
}

static model load_guard(void) {
    return load(SOURCE_ROOT "/examples/models/guard.gltf");
}

static gas_clip_desc keys_of(const model *from, const char *name) {
    gas_clip_desc desc;
    assert_true(gas_gltf_clip(from->file, gas_gltf_find_clip(from->file, name, NULL), &desc));
    return desc;
}

static gas_clip *clip_of(const model *from, const char *name) {
    return make_clip(from->skeleton, keys_of(from, name));
}

/* ---- The same figure, as another artist would have rigged it ---- */

enum { MOST_JOINTS = 128 };

/* Each joint is where `move` takes its rest position, but has axes and a scale of its own. Some are
 * mirrored. */
static const gas_skeleton *rig_again(const model *original, gas_transform move, uint64_t *seed) {
    const gas_skeleton *skeleton = original->skeleton;
    const gas_pose *rest = make_pose(skeleton);
    gas_joint_desc joints[MOST_JOINTS];
    gas_matrix matrices[MOST_JOINTS];
    const size_t count = gas_joint_count(skeleton);
    assert_true(count <= MOST_JOINTS);
    for (int joint = 0; (size_t)joint < count; joint++) {
        const int parent = gas_joint_parent(skeleton, joint);
        const float scale = between(seed, 0.8F, 1.25F);
        gas_transform own = {gas_transform_point(move, position(rest, joint)), any_rotation(seed),
                             VEC(scale, pick(seed, 4) ? scale : -scale, scale)};
        gas_matrix inverse = gas_matrix_identity();
        if (parent >= 0) gas_matrix_invert(&matrices[parent], &inverse);
        matrices[joint] = gas_matrix_from_transform(own);
        const gas_matrix local = gas_matrix_multiply(&inverse, &matrices[joint]);
        joints[joint] = (gas_joint_desc){gas_joint_name(skeleton, joint),
                                         parent < 0 ? NULL : gas_joint_name(skeleton, parent),
                                         gas_matrix_to_transform(&local)};
    }
    return make_skeleton((gas_skeleton_desc){.joints = {joints, count},
                                             .up = gas_quat_rotate(move.rotation, Y),
                                             .forward = gas_quat_rotate(move.rotation, Z)});
}

/* There and back again, every joint is where the original's is, to within a share of its size. */
static void check_rigged_again(const model *original, const char *name, float height) {
    uint64_t seed = 7;
    const gas_clip *clip = clip_of(original, name);
    const gas_transform move = {ORIGIN, any_rotation(&seed), VEC(2.5F, 2.5F, 2.5F)};
    const gas_skeleton *other = rig_again(original, move, &seed);
    const gas_clip *there = retarget(other, clip, (gas_retarget_desc){0});
    const gas_clip *back = retarget(original->skeleton, there, (gas_retarget_desc){0});
    assert_int_equal(gas_clip_duration(there), gas_clip_duration(clip));
    assert_string_equal(gas_clip_name(there), name);
    for (int i = 0; i < 8; i++) {
        const double time = between(&seed, 0, (float)gas_to_seconds(gas_clip_duration(clip)));
        const gas_pose *own = sampled(original->skeleton, clip, time);
        const gas_pose *theirs = sampled(other, there, time);
        const gas_pose *again = sampled(original->skeleton, back, time);
        for (int joint = 0; (size_t)joint < gas_joint_count(other); joint++) {
            assert_at(gas_transform_point_back(move, position(theirs, joint)), position(own, joint),
                      height / 1000);
            assert_at(position(again, joint), position(own, joint), height / 1000);
        }
    }
}

TEST(other_axes_mirrors_and_units_change_nothing_of_how_a_figure_moves) {
    const model guard = load_guard();
    check_rigged_again(&guard, "Run", 1.8F);
    check_rigged_again(&guard, "Lunge", 1.8F);
    check_rigged_again(&guard, "DrawRifle", 1.8F);
}

TEST(nor_of_how_public_models_move) {
    const model fox = load(public_data("gltf/Fox.glb"));
    check_rigged_again(&fox, "Run", 80);
    const model robot = load(public_data("gltf/robot.glb"));
    check_rigged_again(&robot, "Robot_Running", 4.5F);
    check_rigged_again(&robot, "Robot_Dance", 4.5F);
}

/* ---- An ogre: a T-pose, a stoop, bent knees, legs half as long again, and a joint more ---- */

static const gas_joint_desc OGRE[] = {{"ground"},
                                      {"pelvis", "ground", {{0, 1.28F, 0}}},
                                      {"belly", "pelvis", {{0, 0.3F, 0.1F}}},
                                      {"Chest", "belly", {{0, 0.3F, 0.1F}}},
                                      {"Head", "Chest", {{0, 0.3F, 0.2F}}},
                                      {"ArmL", "Chest", {{0.5F, 0.2F, 0}}},
                                      {"ForearmL", "ArmL", {{0.7F, 0, 0}}},
                                      {"HandL", "ForearmL", {{0.6F, 0, 0}}},
                                      {"claw", "HandL", {{0.2F, 0, 0}}},
                                      {"ThighL", "pelvis", {{0.3F, 0, 0}}},
                                      {"ShinL", "ThighL", {{0, -0.54F, 0.405F}}},
                                      {"FootL", "ShinL", {{0, -0.54F, -0.405F}}},
                                      {"toe", "FootL", {{0, 0, 0.3F}}}};
static const gas_joint_match OGRE_JOINTS[] = {{"ground", "Root"}, {"pelvis", "Hips"}};

static const gas_skeleton *make_ogre(void) {
    return make_skeleton((gas_skeleton_desc){.joints = GAS_ARRAY(OGRE)});
}

static gas_clip *for_ogre(const gas_skeleton *ogre, const gas_clip *clip) {
    return retarget(ogre, clip, (gas_retarget_desc){.joints = GAS_ARRAY(OGRE_JOINTS)});
}

TEST(bones_point_where_the_source_s_do_and_keep_their_own_lengths) {
    static const char *const BONES[][2] = {
        {"ArmL", "ForearmL"}, {"ForearmL", "HandL"}, {"ThighL", "ShinL"}, {"ShinL", "FootL"}};
    const model guard = load_guard();
    const gas_skeleton *ogre = make_ogre();
    const gas_clip *run = clip_of(&guard, "Run");
    const gas_pose *own = sampled(guard.skeleton, run, 0.13);
    const gas_pose *theirs = sampled(ogre, for_ogre(ogre, run), 0.13);
    for (size_t i = 0; i < COUNT(BONES); i++) {
        const float length = gas_vec3_length(bone(make_pose(ogre), BONES[i][0], BONES[i][1]));
        assert_at(bone(theirs, BONES[i][0], BONES[i][1]),
                  gas_vec3_scale(gas_vec3_normalize(bone(own, BONES[i][0], BONES[i][1])), length),
                  1e-3);
    }
    assert_within(gas_vec3_angle(bone(theirs, "HandL", "claw"), bone(own, "ForearmL", "HandL")), 0,
                  1e-3);
}

TEST(a_planted_foot_stays_flat_on_the_ground_and_goes_back_as_fast_as_the_legs_are_long) {
    const model guard = load_guard();
    const gas_skeleton *ogre = make_ogre();
    const gas_clip *walk = for_ogre(ogre, clip_of(&guard, "Walk"));
    for (int step = 0; step < 12; step++) {
        const double time = step * 0.05;
        const gas_pose *pose = sampled(ogre, walk, time);
        assert_at(at(pose, "FootL"), VEC(0.3F, 0.2F, 1.5F * (0.4375F - 1.5F * (float)time)), 0.006);
        assert_at(bone(pose, "FootL", "toe"), VEC(0, 0, 0.3F), 1e-3);
    }
}

TEST(a_posture_can_be_kept_a_size_given_and_a_joint_left_out) {
    const model guard = load_guard();
    const gas_skeleton *ogre = make_ogre();
    gas_retarget_desc desc = {.joints = GAS_ARRAY(OGRE_JOINTS), .keeps_posture = true};
    const gas_clip *still = make_clip(guard.skeleton, (gas_clip_desc){.duration = S(1)});
    assert_same_pose(sampled(ogre, retarget(ogre, still, desc), 0), make_pose(ogre), 1e-6);

    const gas_joint_match joints[] = {OGRE_JOINTS[0], OGRE_JOINTS[1], {"ArmL"}};
    desc = (gas_retarget_desc){.joints = GAS_ARRAY(joints), .size = 4};
    const gas_pose *end = sampled(ogre, retarget(ogre, clip_of(&guard, "Lunge"), desc), 0.5);
    assert_at(at(end, "ground"), VEC(0, 0, 8), 1e-5);
    assert_same_joint(gas_pose_get(end, 5), gas_joint_rest(ogre, 5), 0);
}

TEST(root_motion_is_scaled_and_notifies_are_kept_even_with_no_root_to_match) {
    const model guard = load_guard();
    const gas_skeleton *ogre = make_ogre();
    gas_clip_desc keys = keys_of(&guard, "Lunge");
    const gas_notify_desc strike = {"Strike", S(0.5)};
    keys.root_joint = "Root";
    keys.root_up = Y;
    keys.notifies.items = &strike;
    keys.notifies.count = 1;
    const gas_clip *lunge = make_clip(guard.skeleton, keys);
    for (size_t first = 0; first < 2; first++) {
        const gas_clip *made =
            retarget(ogre, lunge, (gas_retarget_desc){.joints = {OGRE_JOINTS + first, 2 - first}});
        assert_at(gas_clip_root_motion(made, 0, S(0.75)).translation, VEC(0, 0, 3), 1e-4);
        assert_within(at(sampled(ogre, made, 0.4), "pelvis").z, 0, 1e-4);
        assert_string_equal(gas_clip_notify(made, 0)->name, "Strike");
    }
}

/* Where the left foot is, a quarter of the way from a walk to a run whose markers are askew. */
static gas_vec3 blended_foot(const model *guard, bool is_borrowed) {
    static const gas_marker_desc MARKERS[2][2] = {{{"Left", 0}, {"Right", S(0.5)}},
                                                  {{"Right", S(0.1)}, {"Left", S(0.55)}}};
    gas_clip_pointer clips[2];
    for (size_t i = 0; i < 2; i++) {
        gas_clip_desc keys = keys_of(guard, i ? "Run" : "Walk");
        keys.markers.items = MARKERS[i];
        keys.markers.count = 2;
        clips[i] = make_clip(guard->skeleton, keys);
        if (is_borrowed) clips[i] = retarget(guard->skeleton, clips[i], (gas_retarget_desc){0});
    }
    actor *one =
        make_actor(guard->skeleton,
                   (gas_animator_desc){
                       .clips = GAS_ARRAY(clips),
                       .parameters = GAS_LIST(gas_parameter_desc, {"Speed", 0.25F}),
                       .states = GAS_LIST(gas_machine_state_desc, {"Move"}),
                       .layers = GAS_LIST(
                           gas_layer_desc,
                           {"Move", GAS_LIST(gas_layer_sample, {"Walk"}, {"Run", 1}), "Speed"})});
    run_to(one, S(0.3));
    x_of(one, 0);
    return at(one->pose, "FootL");
}

TEST(sync_markers_are_kept) {
    const model guard = load_guard();
    assert_at(blended_foot(&guard, true), blended_foot(&guard, false), 1e-3);
}

TEST(an_additive_clip_is_the_difference_from_its_retargeted_reference) {
    const model guard = load_guard();
    const gas_skeleton *ogre = make_ogre();
    static const char *const CLIPS[] = {"FireRifle", "HoldPistol"};
    for (size_t i = 0; i < 4; i++) {
        gas_clip_desc keys = keys_of(&guard, CLIPS[i / 2]);
        const gas_pose *whole =
            sampled(ogre, for_ogre(ogre, make_clip(guard.skeleton, keys)), 0.05);
        keys.additive = i % 2 ? GAS_ADDITIVE_MESH : GAS_ADDITIVE_LOCAL;
        keys.reference = clip_of(&guard, "HoldRifle");
        const gas_clip *difference = for_ogre(ogre, make_clip(guard.skeleton, keys));
        gas_pose *sum = sampled(ogre, for_ogre(ogre, keys.reference), 0);
        assert_ok(gas_pose_add(sum, sampled(ogre, difference, 0.05), 1, NULL, NULL));
        assert_same_pose(sum, whole, 1e-3);
    }
}

/* The robot's feet are not on its legs: they are controls that hang from its root. */
TEST(the_guard_and_a_public_robot_play_each_other_s_clips) {
    static const gas_joint_match JOINTS[] = {{"Bone", "Root"},
                                             {"Body", "Hips"},
                                             {"Abdomen", "Chest"},
                                             {"UpperArm.L", "ArmL"},
                                             {"LowerArm.L", "ForearmL"},
                                             {"Palm2.L", "HandL"},
                                             {"UpperLeg.L", "ThighL"},
                                             {"LowerLeg.L", "ShinL"},
                                             {"UpperLeg.R", "ThighR"},
                                             {"LowerLeg.R", "ShinR"},
                                             {NULL, "FootL"},
                                             {"Head"}};
    const model robot = load(public_data("gltf/robot.glb"));
    const model guard = load_guard();
    const int root = gas_find_joint(robot.skeleton, "Bone", NULL);
    gas_joint_match there[COUNT(JOINTS)], back[COUNT(JOINTS)];
    const char *foot = NULL;
    for (int joint = 0; (size_t)joint < gas_joint_count(robot.skeleton); joint++)
        if (gas_joint_parent(robot.skeleton, joint) == root &&
            !strncmp(gas_joint_name(robot.skeleton, joint), "Foot.L", 6))
            foot = gas_joint_name(robot.skeleton, joint);
    for (size_t i = 0; i < COUNT(JOINTS); i++) {
        there[i] = (gas_joint_match){JOINTS[i].joint ? JOINTS[i].joint : foot, JOINTS[i].source};
        back[i] = there[i].source ? (gas_joint_match){there[i].source, there[i].joint} : there[i];
    }
    const gas_clip *walk = clip_of(&guard, "Walk");
    const gas_clip *run = clip_of(&robot, "Robot_Running");
    const gas_clip *robot_walk =
        retarget(robot.skeleton, walk, (gas_retarget_desc){.joints = GAS_ARRAY(there)});
    const gas_clip *guard_run =
        retarget(guard.skeleton, run, (gas_retarget_desc){.joints = GAS_ARRAY(back)});
    const gas_pose *rest = make_pose(robot.skeleton);
    for (int step = 0; step < 6; step++) {
        const gas_pose *poses[2][2] = {{sampled(guard.skeleton, walk, step * 0.1),
                                        sampled(robot.skeleton, robot_walk, step * 0.1)},
                                       {sampled(guard.skeleton, guard_run, step * 0.1),
                                        sampled(robot.skeleton, run, step * 0.1)}};
        for (size_t i = 0; i < 2; i++) {
            assert_within(gas_vec3_angle(bone(poses[i][0], "ThighL", "ShinL"),
                                         bone(poses[i][1], "UpperLeg.L", "LowerLeg.L")),
                          0, 0.005);
            assert_within(gas_vec3_angle(bone(poses[i][0], "ForearmL", "HandL"),
                                         bone(poses[i][1], "LowerArm.L", "Palm2.L")),
                          0, 0.005);
        }
        const gas_pose *walking = poses[0][1];
        assert_within(gas_vec3_length(bone(walking, "LowerLeg.L", foot)),
                      gas_vec3_length(bone(rest, "LowerLeg.L", foot)), 0.005);
        /* Its thigh and shin are not in the guard's proportion, so its foot is only near the
         * ground. */
        assert_within(at(walking, foot).y, at(rest, foot).y, at(rest, "UpperLeg.L").y / 10);
    }
}

/* ---- Keys, odd skeletons and mistakes ---- */

TEST(steps_stay_steps_and_curves_stay_curves) {
    const gas_skeleton *small = make_chain(2, Y), *large = make_chain(2, VEC(0, 2, 0));
    const gas_joint_track_desc tracks[] = {
        {"b", GAS_JOINT_SCALE, GAS_STEP, 2, FLOATS(0, 0.5F), FLOATS(1, 1, 1, 0, 3, 1)},
        {"a", GAS_JOINT_TRANSLATION, GAS_CUBIC, 2, FLOATS(0, 1),
         FLOATS(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0)}};
    const gas_clip *clip =
        retarget(large, make_clip(small, (gas_clip_desc){.tracks = GAS_ARRAY(tracks)}),
                 (gas_retarget_desc){0});
    assert_at(gas_pose_get(sampled(large, clip, 0.49999), 1).scale, VEC(1, 1, 1), 0);
    assert_at(gas_pose_get(sampled(large, clip, 0.5), 1).scale, VEC(0, 3, 1), 1e-6);
    assert_at(position(sampled(large, clip, 0.3), 0), VEC(2 * 0.216F, 0, 0), 1e-3);
}

static gas_transform any_odd_transform(uint64_t *seed) {
    static const float ODD[] = {0, 0, 1, -1, 1e-30F, 1e9F, -1e9F};
    gas_transform odd = any_transform(seed);
    float *parts[] = {&odd.translation.x, &odd.translation.y, &odd.scale.x, &odd.scale.z};
    for (size_t i = 0; i < COUNT(parts); i++)
        if (!pick(seed, 3)) *parts[i] = ODD[pick(seed, COUNT(ODD))];
    if (!pick(seed, 4)) odd.translation = ORIGIN;
    return odd;
}

static const gas_skeleton *make_odd_tree(uint64_t *seed) {
    gas_joint_desc joints[COUNT(NAMES)];
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        joints[i] = (gas_joint_desc){NAMES[i], i && pick(seed, 9) ? NAMES[pick(seed, i)] : NULL};
        joints[i].rest = any_odd_transform(seed);
    }
    return make_skeleton((gas_skeleton_desc){.joints = GAS_ARRAY(joints)});
}

TEST(any_map_between_any_skeletons_gives_a_finite_pose) {
    for (uint64_t round = 0; round < setting("GASKIT_ROUNDS", 300); round++, clean_up_now()) {
        uint64_t seed = round;
        const gas_skeleton *source = make_odd_tree(&seed);
        const gas_skeleton *target = make_odd_tree(&seed);
        const gas_transform ends[] = {any_odd_transform(&seed), any_odd_transform(&seed)};
        const gas_vec3 vectors[] = {ends[0].translation, ends[1].scale};
        const gas_quat turns[] = {ends[0].rotation, ends[1].rotation};
        const float times[] = {0, 0.1F};
        gas_joint_track_desc tracks[9];
        gas_joint_match joints[8];
        for (size_t i = 0; i < COUNT(tracks); i++)
            tracks[i] = (gas_joint_track_desc){NAMES[2 * i], (gas_joint_part)(i % 3),
                                               GAS_LINEAR,   2,
                                               times,        i % 3 == 1 ? &turns->x : &vectors->x};
        for (size_t i = 0; i < COUNT(joints); i++)
            joints[i] = (gas_joint_match){NAMES[2 * i], NAMES[pick(&seed, COUNT(NAMES))]};
        const gas_clip *clip =
            retarget(target, make_clip(source, (gas_clip_desc){.tracks = GAS_ARRAY(tracks)}),
                     (gas_retarget_desc){.joints = {joints, pick(&seed, COUNT(joints))}});
        const gas_pose *pose = sampled(target, clip, between(&seed, 0, 0.1F));
        for (int joint = 0; (size_t)joint < COUNT(NAMES); joint++)
            assert_true(gas_transform_is_finite(gas_pose_get(pose, joint)));
    }
}

#define assert_map_refused(code, words, ...)                                                       \
    assert_refused(                                                                                \
        gas_clip_retarget(ogre, clip,                                                              \
                          &(gas_retarget_desc){.joints = GAS_LIST(gas_joint_match, __VA_ARGS__)},  \
                          &error),                                                                 \
        code, words)

TEST(a_mistake_in_a_map_is_named) {
    const gas_skeleton *ogre = make_ogre();
    const gas_clip *clip = make_slide(make_chain(2, X), (gas_clip_desc){"Slide"}, 1, 0, 1);
    assert_map_refused(GAS_ERROR_UNKNOWN_NAME, "did you mean 'pelvis'", {"pelvs", "a"});
    assert_map_refused(GAS_ERROR_UNKNOWN_NAME, "joints[1]", {"pelvis", "a"}, {"toe", "Nothing"});
    assert_map_refused(GAS_ERROR_DUPLICATE, "listed twice", {"toe", "a"}, {"toe", "b"});
    assert_refused(gas_clip_retarget(ogre, clip, NULL, &error), GAS_ERROR_MISMATCH, "no joint of");
    assert_refused(gas_clip_retarget(ogre, NULL, NULL, &error), GAS_ERROR_NULL, "is null");
}
