/* Small skeletons and clips that are freed after the test. */
#ifndef TEST_RIGS_H
#define TEST_RIGS_H

#include "../math/close.h"

#define X VEC(1, 0, 0)
#define Y VEC(0, 1, 0)
#define Z VEC(0, 0, 1)
#define ORIGIN VEC(0, 0, 0)
#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define S(seconds) GAS_SECONDS(seconds)

/* The call, which writes to `error`, must fail with this status and these words. */
#define assert_refused(call, code, words)                                                          \
    do {                                                                                           \
        gas_error error = {0};                                                                     \
        (void)(call);                                                                              \
        assert_status(error.status, code);                                                         \
        assert_contains(error.message, words);                                                     \
    } while (0)

#define KEEPER(kind)                                                                               \
    static inline void drop_##kind(void *made) {                                                   \
        gas_##kind##_destroy(made);                                                                \
    }                                                                                              \
    static inline gas_##kind *keep_##kind(gas_##kind *made, const gas_error *error) {              \
        if (!made) fail_msg("%s", error->message);                                                 \
        after_test(drop_##kind, made);                                                             \
        return made;                                                                               \
    }
KEEPER(skeleton)
KEEPER(clip)
KEEPER(pose)
KEEPER(mask)
KEEPER(animator)

static inline gas_skeleton *make_skeleton(gas_skeleton_desc desc) {
    gas_error error;
    return keep_skeleton(gas_skeleton_create(&desc, &error), &error);
}

static inline gas_clip *make_clip(const gas_skeleton *skeleton, gas_clip_desc desc) {
    gas_error error;
    return keep_clip(gas_clip_create(skeleton, &desc, &error), &error);
}

static inline gas_pose *make_pose(const gas_skeleton *skeleton) {
    gas_error error;
    return keep_pose(gas_pose_create(skeleton, &error), &error);
}

static const char *const NAMES[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j",
                                    "k", "l", "m", "n", "o", "p", "q", "r", "s"};

/* Joints a, b, c and so on, each `step` from the one before. */
static inline gas_skeleton *make_chain(size_t count, gas_vec3 step) {
    gas_joint_desc joints[COUNT(NAMES)] = {{"a"}};
    for (size_t i = 1; i < count; i++)
        joints[i] = (gas_joint_desc){NAMES[i], NAMES[i - 1], {step}};
    return make_skeleton((gas_skeleton_desc){.joints = {joints, count}});
}

/* Nineteen joints, which is two blocks and a part. */
static inline gas_skeleton *make_tree(uint64_t *seed, gas_lanes lanes) {
    gas_joint_desc joints[COUNT(NAMES)];
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        joints[i] = (gas_joint_desc){NAMES[i], i ? NAMES[pick(seed, i)] : NULL};
        joints[i].rest = any_transform(seed);
    }
    return make_skeleton((gas_skeleton_desc){.joints = GAS_ARRAY(joints), .lanes = lanes});
}

static inline gas_pose *any_pose(const gas_skeleton *skeleton, uint64_t *seed) {
    gas_pose *pose = make_pose(skeleton);
    for (size_t joint = 0; joint < gas_joint_count(skeleton); joint++)
        assert_ok(gas_pose_set(pose, (int)joint, any_transform(seed), NULL));
    return pose;
}

static inline void turn_joint(gas_pose *pose, int joint, gas_quat rotation) {
    gas_transform local = gas_pose_get(pose, joint);
    local.rotation = rotation;
    assert_ok(gas_pose_set(pose, joint, local, NULL));
}

static inline gas_transform placed(const gas_pose *pose, int joint) {
    const gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    return gas_matrix_to_transform(&matrix);
}

static inline gas_vec3 position(const gas_pose *pose, int joint) {
    return placed(pose, joint).translation;
}

static inline void assert_same_joint(gas_transform a, gas_transform b, double slack) {
    if (slack == 0) assert_memory_equal(&a, &b, sizeof a);
    assert_at(a.translation, b.translation, slack);
    assert_turned(a.rotation, b.rotation, slack + 1e-6);
    assert_at(a.scale, b.scale, slack);
}

static inline void assert_same_pose(const gas_pose *a, const gas_pose *b, double slack) {
    for (size_t joint = 0; joint < gas_joint_count(gas_pose_skeleton(a)); joint++)
        assert_same_joint(gas_pose_get(a, (int)joint), gas_pose_get(b, (int)joint), slack);
}

/* Moves both joints of a chain of two from x = `from` to x = `to`. */
static inline gas_clip *make_slide(const gas_skeleton *skeleton, gas_clip_desc desc, float seconds,
                                   float from, float to) {
    const float times[] = {0, seconds};
    const float values[] = {from, 0, 0, to, 0, 0};
    const gas_joint_track_desc tracks[] = {{"a", .count = 2, times, values},
                                           {"b", .count = 2, times, values}};
    desc.tracks.items = tracks;
    desc.tracks.count = 2;
    return make_clip(skeleton, desc);
}

#endif
