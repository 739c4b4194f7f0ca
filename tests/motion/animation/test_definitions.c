/* Animation's definitions, in C and in content files. */
#include "../../content/loading.h"
#include "rig.h"

/* Node "a" and a child, which moves from (0, 0, 0) to (1, 1, 1) in a second. */
static const char MODEL[] =
    "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"children\":[1],\"name\":\"a\"},{\"name\":\"rig:b\"}],"
    "\"buffers\":[{\"byteLength\":32,\"uri\":\"data:application/octet-stream;base64,"
    "AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AACAPwAAgD8=\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":32}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},"
    "{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"}],"
    "\"animations\":[{\"name\":\"Slide\",\"samplers\":[{\"input\":0,\"output\":1}],"
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":1,\"path\":\"translation\"}}]}]}";

static gas_transform sampled(const char *clip, int joint, double seconds) {
    gas_pose *pose = gas_pose_create(gas_defs_skeleton(defs, "Rig", NULL), NULL);
    assert_ok(gas_pose_sample(pose, gas_defs_clip(defs, clip, NULL), gas_seconds(seconds), NULL));
    const gas_transform local = gas_pose_get(pose, joint);
    gas_pose_destroy(pose);
    return local;
}

TEST(a_gltf_path_is_relative_to_the_file_that_names_it) {
    const char *rig =
        "skeletons: {Rig: {gltf: ../art/m.gltf, sockets: {name: Grip, joint: 'rig:b'}}}\n"
        "clips: {Slide: {gltf: ../art/m.gltf},\n"
        "        Other: {gltf: ../art/m.gltf, animation: Slide, duration: 3}}";
    assert_ok(LOAD("game/main.json", "{\"include\": \"people/rig.yaml\"}", "game/people/rig.yaml",
                   rig, "game/art/m.gltf", MODEL));
    assert_near(sampled("Slide", 1, 0.5).translation.y, 0.5);
    assert_true(gas_clip_duration(gas_defs_clip(defs, "Other", NULL)) == 3 * GAS_SECOND);
    assert_int_equal(gas_socket_joint(gas_defs_skeleton(defs, "Rig", NULL), 0), 1);
}

TEST(a_problem_with_a_gltf_file_has_the_place_that_names_it) {
    LOAD("a.yaml", "skeletons:\n  Rig: {gltf: gone.glb}\nclips: {Run: {gltf: gone.glb}}");
    assert_contains(problems.text, "a.yaml:2:15: gone.glb");
    assert_int_equal(problems.errors, 1);
    LOAD("a.yaml", "clips:\n  Run: {gltf: m.gltf, animation: Slid}", "m.gltf", MODEL);
    assert_contains(problems.text,
                    "a.yaml:2:34: m.gltf: there is no clip 'Slid'; did you mean 'Slide'");
    LOAD("a.yaml", "skeletons: {Rig: {gltf: m.gltf}}", "m.gltf", "{\"asset\": 3");
    assert_contains(problems.text, "a.yaml:1:25: m.gltf");
    LOAD("a.yaml", "skeletons: {Rig: {gltf: 'file://m.glb'}}");
    assert_contains(problems.text, "is a URL");
}

TEST(keys_may_be_written_in_content_in_each_shape) {
    assert_ok(LOAD(
        "a.yaml",
        "skeletons: {Rig: {joints: Root}}\nclips:\n"
        "  Diff: {additive: local, reference: Keys, tracks: {joint: Root, translation: {0: [5, 0, 0]}}}\n"
        "  Keys:\n    tracks:\n"
        "    - {joint: Root, rotation: {0: [0, 0, 0, 1], 1: {axis: [0, 0, 1], degrees: 90}}}\n"
        "    - {joint: Root, interpolation: step, translation: {0: [1, 0, 0], 1: [2, 0, 0]}}\n"
        "    - {joint: Root, interpolation: cubic, scale: {0: [[0, 0, 0], [1, 1, 1], [0, 0, 0]],\n"
        "                                          1: [[0, 0, 0], [2, 2, 2], [0, 0, 0]]}}\n"));
    const gas_transform local = sampled("Keys", 0, 0.25);
    assert_true(fabsf(gas_quat_angle(local.rotation, gas_quat_identity()) - GAS_PIF / 8) < 1e-3F);
    assert_near(local.translation.x, 1);
    assert_near(local.scale.x, 1.15625);
    assert_near(sampled("Diff", 0, 0).translation.x, 4);
}

TEST(each_mistake_is_reported_once_with_its_line_and_column) {
    static const char *const CASES[][4] = {
        {"parent: Root", "parent: Rot", ":2:45:", "no joint 'Rot'"},
        {"Idle: {duration: 1}", "Idle: {duration: -1}", ":4:20:", "seconds from 0"},
        {"Idle: {duration: 1}", "Idle: {lenght: 1}", ":4:10:", "has no key 'lenght'"},
        {"joint: Root, translation: {0: [3", "joint: Toot, translation: {0: [3",
         ":7:39:", "'Root'"},
        {"{0: [3, 0, 0]}", "{soon: [3, 0, 0]}", ":7:59:", "each key here is seconds"},
        {"when: Speed", "when: Sped", ":14:36:", "did you mean 'Speed'"},
        {"at_most: 0", "at_most: 0, above: 1", ":14:61:", "only one of above, at_least"},
        {"{Head: 1}", "{Hed: 1}", ":16:50:", "no joint 'Hed'"},
        {"{Walk: Limp}", "{Walk: Lump}", ":19:45:", "clip set 'Hurt'"},
        {"bindings:", "inherits: Hurt, bindings:", ":19:38:", "inherits from this one"},
        {"slot: Face}", "slot: Fase}", ":23:46:", "montage 'Wink'"},
        {"Dash: {animators: Biped}", "Dash: {}", ":24:3:", "must name its animator"},
        {"name: Hit, time: 0.5", "name: Hit, time: 5", ":25:3:", "must lie within the clip"},
        {"radius: 0.1", "radius: -1", ":31:", "a number from 0"},
        {"uses: Hurt", "uses: Swing", ":40:", "clip set"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_true(LOAD("a.yaml", RIG_WITH(CASES[i][0], CASES[i][1])) != GAS_OK);
        assert_contains(problems.text, CASES[i][2]);
        assert_contains(problems.text, CASES[i][3]);
        assert_int_equal(problems.errors, 1);
        assert_false(gas_defs_has(defs, GAS_KIND_SKELETON, "Rig"));
    }
}

TEST(every_part_of_animation_counts_in_the_fingerprint) {
    static const char *const CHANGES[][2] = {{"parent: Root", "parent: Root, scale: [2, 2, 2]"},
                                             {"[8, 0, 0]", "[8, 0, 1]"},
                                             {"1: [0, 0, 4]", "2: [0, 0, 4]"},
                                             {"initial: 2", "initial: 3"},
                                             {"at_most", "below"},
                                             {"{Head: 1}", "{Head: 0.5}"},
                                             {"{Walk: Limp}", "{Walk: Long}"},
                                             {"blend_in: 0.1", "blend_in: 0.2"},
                                             {"start: 0.5", "start: 0.6"},
                                             {"steps: 4", "steps: 5"},
                                             {"radius: 0.1", "radius: 0.2"}};
    assert_ok(LOAD("a.yaml", RIG_WITH("tags:", "\ntags:")));
    const uint64_t first = gas_defs_fingerprint(defs);
    assert_ok(LOAD("b.yaml", RIG_WITH("tags:", "tags:")));
    assert_true(gas_defs_fingerprint(defs) == first);
    for (size_t i = 0; i < COUNT(CHANGES); i++) {
        assert_ok(LOAD("a.yaml", RIG_WITH(CHANGES[i][0], CHANGES[i][1])));
        assert_true(gas_defs_fingerprint(defs) != first);
    }
}

TEST(a_clip_set_may_inherit_from_one_that_is_defined_after_it) {
    start(RIG_WITH("clip_sets:", "clip_sets:\n  Ache: {animators: Biped, inherits: Hurt}"));
    gas_set_animator(world, hero, ANIMATOR("Biped"));
    gas_set_parameter(world, hero, "Speed", 1);
    gas_link_clip_set(world, hero, CLIP_SET("Ache"), 0);
    assert_true(root_x(world, hero) == 3);
}

static gas_status define_in_c(gas_defs *into) {
    float times[] = {0}, values[] = {7, 0, 0};
    const gas_joint_track_desc track = {"Root", GAS_JOINT_TRANSLATION, GAS_STEP, 1, times, values};
    gas_status status = gas_define_montage(
        into, &(gas_montage_desc){"Hop", .notifies = GAS_LIST(gas_notify_desc, {"Up", 0, 9})});
    if (!status)
        status = gas_define_clip(into, &(gas_clip_desc){"Hop", {&track, 1, 0}, GAS_SECOND});
    memset(values, 0, sizeof values);
    if (!status)
        status = gas_define_animator(
            into, &(gas_animator_desc){"Biped",
                                       .overlays = GAS_LIST(gas_overlay_desc, {.slot = "Body"})});
    if (!status)
        status = gas_define_hitbox_set(
            into, &(gas_hitbox_set_desc){"Tall", GAS_LIST(gas_hitbox_desc, {"Root", .radius = 1})});
    if (!status)
        status = gas_define_skeleton(
            into, &(gas_skeleton_desc){"Rig", GAS_LIST(gas_joint_desc, {"Root"})});
    return status ? status : gas_defs_freeze(into);
}

TEST(c_defines_them_in_any_order_and_keeps_its_own_copy_of_the_keys) {
    open_defs(NULL);
    assert_ok(define_in_c(defs));
    assert_near(sampled("Hop", 0, 0).translation.x, 7);
    assert_true(gas_tag_matches(TAG("Up.End"), TAG("Up")));
    gas_error error;
    assert_null(gas_defs_clip(defs, "Hob", &error));
    assert_contains(error.message, "'Hop'");
}

TEST(running_out_of_memory_anywhere_in_defining_is_an_error_and_leaks_nothing) {
    gas_status status = GAS_ERROR_NO_MEMORY;
    for (size_t from = 1; status != GAS_OK; from++) {
        counted_memory memory = {.fail_from = from};
        gas_defs *made = gas_defs_create(&(gas_defs_desc){counting(&memory)}, NULL);
        status = made ? define_in_c(made) : GAS_ERROR_NO_MEMORY;
        assert_true(status == GAS_OK || status == GAS_ERROR_NO_MEMORY);
        gas_defs_destroy(made);
        assert_int_equal(memory.bytes, 0);
    }
}
