#include "rigs.h"

enum { KEYS = 6, TRACKS = 3 * COUNT(NAMES) };

/* The formulas of the glTF specification, on one track. */
static void plain_value(const gas_joint_track_desc *track, double time, float *out) {
    const size_t width = track->part == GAS_JOINT_ROTATION ? 4 : 3;
    const bool cubic = track->interpolation == GAS_CUBIC;
    size_t key = 0;
    while (key + 1 < track->count && track->times[key + 1] <= time)
        key++;
    const float *a = track->values + (cubic ? 3 * key + 1 : key) * width;
    const float *b = a + (cubic ? 3 : 1) * width;
    memcpy(out, a, width * sizeof *a);
    if (track->interpolation == GAS_STEP || key + 1 == track->count || time < track->times[0])
        return;
    const double span = track->times[key + 1] - track->times[key];
    const double t = (time - track->times[key]) / span;
    for (size_t i = 0; i < width; i++)
        out[i] = (float)(!cubic ? a[i] + (b[i] - a[i]) * t
                                : (2 * t * t * t - 3 * t * t + 1) * a[i] +
                                      span * (t * t * t - 2 * t * t + t) * a[width + i] +
                                      (3 * t * t - 2 * t * t * t) * b[i] +
                                      span * (t * t * t - t * t) * (b - width)[i]);
    if (cubic || width == 3) return;
    const gas_quat q =
        gas_quat_slerp(gas_quat_normalize((gas_quat){a[0], a[1], a[2], a[3]}),
                       gas_quat_normalize((gas_quat){b[0], b[1], b[2], b[3]}), (float)t);
    memcpy(out, &q, sizeof q);
}

TEST(tracks_of_any_shapes_and_times_sample_as_each_would_alone) {
    for (uint64_t round = 0; round < 20; round++, clean_up_now()) {
        uint64_t seed = round;
        static float times[TRACKS][KEYS], values[TRACKS][KEYS * 12];
        gas_joint_track_desc tracks[TRACKS];
        for (size_t i = 0; i < TRACKS; i++) {
            for (size_t key = 0; key < KEYS; key++)
                times[i][key] = (key ? times[i][key - 1] : 0) + between(&seed, 0.05F, 0.4F);
            for (size_t k = 0; k < COUNT(values[i]); k++)
                values[i][k] = between(&seed, -1, 1);
            tracks[i] = (gas_joint_track_desc){
                NAMES[i / 3], i % 3, round % 2 ? pick(&seed, 3) : 0, 0, times[i], values[i]};
            tracks[i].count = 1 + pick(&seed, KEYS);
        }
        const gas_skeleton *skeleton = make_tree(&seed, 0);
        const gas_clip *clip = make_clip(skeleton, (gas_clip_desc){.tracks = GAS_ARRAY(tracks)});
        gas_pose *pose = make_pose(skeleton);
        for (int probe = 0; probe < 100; probe++) {
            const float time = probe % 10 ? between(&seed, -0.1F, 2.5F) : times[probe / 2][1];
            assert_ok(gas_pose_sample(pose, clip, gas_seconds(time), NULL));
            for (size_t joint = 0; joint < COUNT(NAMES); joint++) {
                float parts[3][4];
                for (size_t part = 0; part < 3; part++)
                    plain_value(&tracks[3 * joint + part], time, parts[part]);
                const gas_transform expected = {
                    {parts[0][0], parts[0][1], parts[0][2]},
                    gas_quat_normalize(
                        (gas_quat){parts[1][0], parts[1][1], parts[1][2], parts[1][3]}),
                    {parts[2][0], parts[2][1], parts[2][2]}};
                assert_same_joint(gas_pose_get(pose, (int)joint), expected, 1e-4);
            }
        }
    }
}

TEST(a_part_with_no_track_is_at_rest_and_a_cubic_through_zero_is_finite) {
    const gas_skeleton *skeleton = make_chain(2, X);
    gas_pose *pose = make_pose(skeleton);
    const gas_joint_track_desc through = {
        "a", GAS_JOINT_ROTATION, GAS_CUBIC, 2, FLOATS(0, 1), FLOATS([7] = 1, [19] = -1, [23] = 0)};
    assert_ok(gas_pose_sample(pose, make_clip(skeleton, (gas_clip_desc){.tracks = {&through, 1}}),
                              S(0.5), NULL));
    assert_turned(gas_pose_get(pose, 0).rotation, gas_quat_identity(), 0);
    assert_same_joint(gas_pose_get(pose, 1), gas_joint_rest(skeleton, 1), 0);
}

TEST(an_additive_clip_samples_as_its_difference_from_the_reference) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_clip *reference = make_slide(skeleton, (gas_clip_desc){0}, 1, 10, 99);
    gas_pose *pose = make_pose(skeleton);
    for (int end = 12; end <= 14; end += 2) {
        const gas_clip *clip = make_slide(
            skeleton, (gas_clip_desc){.additive = GAS_ADDITIVE_MESH, reference}, 1, 12, (float)end);
        assert_ok(gas_pose_sample(pose, clip, S(1), NULL));
        assert_int_equal(gas_pose_additive(pose), GAS_ADDITIVE_MESH);
        assert_within(gas_pose_get(pose, 1).translation.x, end - 10, 0);
    }
}

TEST(root_motion_applied_to_the_actor_gives_the_clip_as_it_was_made) {
    const gas_skeleton *skeleton = make_skeleton((gas_skeleton_desc){
        .joints = GAS_LIST(gas_joint_desc, {"scene", NULL, {ORIGIN, about(X, -90), {2, 2, 2}}},
                           {"hips", "scene"})});
    const gas_quat end = about(Z, 90);
    gas_clip_desc desc = {.tracks = GAS_LIST(gas_joint_track_desc,
                                             {"hips", .count = 3, FLOATS(0, 0.5F, 1),
                                              FLOATS(0, 0, 1, 0.5F, 0, 2, 1, 0, 1)},
                                             {"hips", GAS_JOINT_ROTATION, 0, 2, FLOATS(0, 1),
                                              FLOATS(0, 0, 0, 1, end.x, end.y, end.z, end.w)})};
    const gas_clip *made = make_clip(skeleton, desc);
    desc.root_joint = "hips";
    desc.root_up = Y;
    desc.root_turns = true;
    const gas_clip *held = make_clip(skeleton, desc);
    gas_pose *pose = make_pose(skeleton), *original = make_pose(skeleton);
    gas_transform actor = gas_transform_identity();
    for (gas_time time = S(0.1); time <= S(1); time += S(0.1)) {
        actor = gas_transform_compose(actor, gas_clip_root_motion(held, time - S(0.1), time));
        gas_pose_sample(pose, held, time, NULL);
        gas_pose_sample(original, made, time, NULL);
        assert_same_joint(gas_transform_compose(actor, placed(pose, 1)), placed(original, 1), 1e-4);
        assert_at(position(pose, 1), VEC(0, position(original, 1).y, 0), 1e-5);
    }
    /* Four laps walk a square. */
    assert_same_joint(gas_clip_root_motion(held, S(-0.7), S(3.3)), gas_transform_identity(), 1e-4);
    assert_at(gas_clip_root_motion(held, 0, S(2)).translation, VEC(2, 0, -2), 1e-4);
    assert_same_joint(gas_transform_compose(actor, gas_clip_root_motion(held, S(1), 0)),
                      gas_transform_identity(), 1e-4);
}

TEST(a_bad_clip_is_refused_at_its_place) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const float *zeroes = FLOATS([5] = 0);
#define CREATE(...)                                                                                \
    gas_clip_create(skeleton,                                                                      \
                    &(gas_clip_desc){"Run", GAS_LIST(gas_joint_track_desc, __VA_ARGS__)}, &error)
    assert_refused(CREATE({"a", .count = 2, FLOATS(1, 1), zeroes}), GAS_ERROR_INVALID,
                   "clip 'Run', tracks[0]: key 1 must be later");
    assert_refused(CREATE({"a", .count = 1, zeroes, FLOATS(0, NAN, 0)}), GAS_ERROR_BAD_NUMBER,
                   "key 0");
    assert_refused(CREATE({"tail", .count = 1, zeroes, zeroes}), GAS_ERROR_UNKNOWN_NAME, "tail");
    assert_refused(CREATE({"a", .count = 1 << 30, zeroes, zeroes}), GAS_ERROR_LIMIT, "256 MB");
    assert_refused(CREATE({"a", .count = 1, zeroes, zeroes}, {"a", .count = 1, zeroes, zeroes}),
                   GAS_ERROR_DUPLICATE, "translation of 'a'");
    assert_refused(
        gas_clip_create(
            skeleton,
            &(gas_clip_desc){.duration = S(1), GAS_LIST(gas_notify_desc, {"Late", S(0.5), S(1)})},
            &error),
        GAS_ERROR_BAD_NUMBER, "'Late' must lie within");
}
