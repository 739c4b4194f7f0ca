/* The keys of skeletons, clips, animators, clip sets, montages and hitbox sets. */
#include "loading.h"

#include <gaskit/gaskit.h>

/* Every key that a file can give, but `gltf` and `animation`, with a value that is not its default.
 */
static const char BODIES[] =
    "skeletons:\n"
    "  Rig:\n"
    "    joints:\n"
    "      - Root\n"
    "      - {name: 'rig:Head', parent: Root, translation: [1, 2, 3], scale: [4, 5, 6],\n"
    "         rotation: {axis: [1, 2, 3], degrees: 33}}\n"
    "      - {name: Hat, parent: 'rig:Head', collapsed: true}\n"
    "    sockets: {name: Grip, joint: Root, translation: [7, 8, 9], rotation: [1, 2, 3, 4],\n"
    "              scale: [3, 2, 1]}\n"
    "clips:\n"
    "  Walk:\n"
    "    skeleton: Rig\n"
    "    duration: 2\n"
    "    root_joint: Root\n"
    "    root_up: [1, 2, 3]\n"
    "    root_turns: true\n"
    "    notifies: [Start, {name: Trail, time: 0.25, duration: 0.5}]\n"
    "    tracks:\n"
    "      - {joint: Root, translation: {0: [1, 2, 3], 0.7: [4, 5, 6]}, interpolation: step}\n"
    "      - {joint: Root, rotation: {0: [1, 2, 3, 4], 1: {axis: [3, 2, 1], degrees: 10}}}\n"
    "      - {joint: Hat, interpolation: cubic, scale: {0.1: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}}\n"
    "      - {joint: Hat, interpolation: cubic,\n"
    "         rotation: {0: [[1, 0, 0, 0], {axis: [0, 1, 0], degrees: 5}, [0, 0, 2, 0]]}}\n"
    "  Limp: {duration: 3}\n"
    "  Aim: {duration: 1, additive: mesh, reference: Walk}\n"
    "hitbox_sets:\n"
    "  Tall:\n"
    "    skeleton: Rig\n"
    "    steps: 7\n"
    "    hitboxes: {joint: Root, name: Chest, shape: box, radius: 0.5, centre: [1, 2, 3],\n"
    "               end: [4, 5, 6], half_size: [7, 8, 9], rotation: [1, 2, 3, 4]}\n";
static const char ANIMATORS[] =
    "include: bodies.yaml\n"
    "animators:\n"
    "  Biped:\n"
    "    skeleton: Rig\n"
    "    clip_set: Well\n"
    "    parameters: [Speed, {name: Turn, initial: 2}]\n"
    "    states: [{name: Idle, layer: Limp}, Move]\n"
    "    transitions:\n"
    "      - {to: Move, from: [Idle, Move], fade: 0.1, after: 0.2, at_end: true, keep_phase: true,\n"
    "         when: [Speed, {parameter: Turn, above: 1}, {parameter: Turn, at_least: 2},\n"
    "                {parameter: Turn, below: 9}, {parameter: Turn, at_most: 8},\n"
    "                {parameter: Turn, equals: 5}, {parameter: Turn, differs_from: 6}]}\n"
    "      - Idle\n"
    "    layers:\n"
    "      - {name: Limp, once: true}\n"
    "      - {name: Move, x: Speed, y: Turn, x_period: 9,\n"
    "         samples: [Walk, {role: Jog, x: 1, y: 2, rate: 3}]}\n"
    "      - {name: Look, y: Turn, y_period: 360, samples: [Aim, {role: Aim, y: 90}]}\n"
    "    overlays:\n"
    "      - {layer: Look, mask: {Root: 0.25, 'rig:Head': 1}, weight: Turn, in_step: true}\n"
    "      - {slot: Arms}\n"
    "clip_sets:\n"
    "  Well: {animators: Biped, bindings: {Jog: Walk}}\n"
    "  Hurt: {inherits: Well, bindings: {Jog: Limp, Walk: Limp}}\n"
    "montages:\n"
    "  Swing:\n"
    "    animators: [Biped]\n"
    "    clip: Walk\n"
    "    slot: Arms\n"
    "    blend_in: 0.1\n"
    "    blend_out: 0.2\n"
    "    rate: 1.5\n"
    "    notifies: {name: Strike, time: 0.3, duration: 0.1}\n"
    "    sections: [Wind, {name: Cut, start: 0.5, end: 2.5, next: Wind, clip: Limp}]\n";

TEST(every_key_has_the_fingerprint_that_it_had_in_1_0_0) {
    assert_ok(LOAD("a.yaml", ANIMATORS, "bodies.yaml", BODIES));
    assert_int_equal(gas_defs_fingerprint(defs), 0xF3B09E23C2D2E8B5U);
}

#define RIG "skeletons: {Rig: {joints: Root}}\nclips: {Walk: {duration: 1}}\n"

TEST(a_file_may_give_a_rate_of_0_for_the_default) {
    assert_ok(LOAD("a.yaml", RIG "montages: {Walk: {rate: 0.0}}\n"
                                 "animators: {A: {overlays: [Walk, {slot: Arms}],\n"
                                 "  layers: {name: Walk, samples: {role: Walk, rate: 0}}}}"));
}

TEST(a_number_that_a_float_rounds_into_its_range_is_taken) {
    assert_ok(
        LOAD("a.yaml", RIG "animators: {A: {overlays: {slot: S, mask: {Root: 1.00000001}}}}"));
}

static const gas_joint_desc ROOT = {.name = "Root"};
static const gas_skeleton_desc ONE_JOINT = {.name = "Rig", .joints = {&ROOT, 1, 0}};

typedef struct heard {
    size_t count;
    gas_status status;
    char key[100];
} heard;

static void hear(const gas_problem *problem, void *user) {
    heard *log = user;
    log->count++;
    log->status = problem->status;
    (void)snprintf(log->key, sizeof log->key, "%s", problem->key);
}

static void assert_heard_once(const heard *log, gas_status status, const char *key) {
    assert_int_equal(log->count, 1);
    assert_int_equal(log->status, status);
    assert_string_equal(log->key, key);
}

static void open_rig(void) {
    clean_up_now();
    open_defs(NULL);
    assert_ok(gas_define_skeleton(defs, &ONE_JOINT));
}

static void assert_frozen_with_one_error(gas_status status, const char *words) {
    assert_int_equal(gas_defs_freeze(defs), status);
    assert_int_equal(problems.errors, 1);
    assert_contains(problems.text, words);
}

TEST(an_animator_has_the_same_one_problem_alone_and_as_a_definition) {
    const struct {
        gas_animator_desc desc;
        gas_status status;
        const char *key;
    } cases[] = {
        {{.parameters = GAS_LIST(gas_parameter_desc, {"Speed", NAN})},
         GAS_ERROR_BAD_NUMBER,
         "parameters[0].initial"},
        {{.parameters = GAS_LIST(gas_parameter_desc, {"Speed"}, {NULL})},
         GAS_ERROR_INVALID,
         "parameters[1]"},
        {{.parameters = GAS_LIST(gas_parameter_desc, {"Speed"}, {"SPEED"})},
         GAS_ERROR_DUPLICATE,
         "parameters[1]"},
        {{.transitions = GAS_LIST(gas_transition_desc, {.to = "Run", .fade = -1})},
         GAS_ERROR_BAD_NUMBER,
         "transitions[0].fade"},
        {{.transitions = GAS_LIST(gas_transition_desc, {.to = "Run", .after = GAS_TIME_MAX + 1})},
         GAS_ERROR_BAD_NUMBER,
         "transitions[0].after"},
        {{.transitions =
              GAS_LIST(gas_transition_desc,
                       {.to = "Run",
                        .when = GAS_LIST(gas_parameter_condition, {"Speed", (gas_comparison)7})})},
         GAS_ERROR_INVALID,
         "transitions[0].when[0].test"},
        {{.layers =
              GAS_LIST(gas_layer_desc, {"Run", GAS_LIST(gas_layer_sample, {"Run", .rate = 101})})},
         GAS_ERROR_BAD_NUMBER,
         "layers[0].samples[0].rate"},
        {{.overlays = GAS_LIST(gas_overlay_desc,
                               {.slot = "Arms", .mask = GAS_LIST(gas_mask_branch, {"Root", 2})})},
         GAS_ERROR_BAD_NUMBER,
         "overlays[0].mask[0]"}};
    gas_skeleton *skeleton = gas_skeleton_create(&ONE_JOINT, NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        heard log = {0};
        gas_animator_desc desc = cases[i].desc;
        desc.name = "Biped";
        desc.reporter = (gas_reporter){hear, &log};
        gas_error alone;
        assert_null(gas_animator_create(skeleton, &desc, &alone));
        assert_heard_once(&log, cases[i].status, cases[i].key);

        open_rig();
        assert_ok(gas_define_animator(defs, &desc));
        assert_frozen_with_one_error(cases[i].status, alone.message);
    }
    gas_skeleton_destroy(skeleton);
}

TEST(what_is_built_on_a_definition_that_breaks_its_rows_is_not_blamed) {
    const gas_animator_desc animator = {"Biped",
                                        .overlays = GAS_LIST(gas_overlay_desc, {.slot = "Arms"})};
    open_rig();
    gas_define_animator(defs, &animator);
    gas_define_montage(defs, &(gas_montage_desc){.name = "Hop"});
    gas_define_clip(defs, &(gas_clip_desc){"Hop", .duration = -1});
    assert_frozen_with_one_error(GAS_ERROR_BAD_NUMBER, "clip 'Hop', duration: ");

    open_rig();
    gas_define_animator(defs, &animator);
    gas_define_montage(defs,
                       &(gas_montage_desc){"Hop", .sections = GAS_LIST(gas_section_desc, {NULL})});
    gas_define_clip(defs, &(gas_clip_desc){"Hop", .duration = GAS_SECOND});
    assert_frozen_with_one_error(GAS_ERROR_INVALID, "montage 'Hop', sections[0]: it needs `name`");

    open_rig();
    gas_define_animator(defs, &animator);
    gas_define_clip_set(defs, &(gas_clip_set_desc){"Hurt", GAS_LIST(gas_clip_binding, {"Jog"})});
    assert_frozen_with_one_error(GAS_ERROR_INVALID,
                                 "clip set 'Hurt', bindings.Jog: it needs `clip`");
}

TEST(an_animator_cannot_gather_more_montages_or_clip_sets_than_its_limit) {
    for (int sets = 0; sets < 2; sets++) {
        open_rig();
        gas_define_animator(defs, &(gas_animator_desc){.name = "Biped"});
        for (int i = 0; i <= GAS_MAX_ANIMATOR_ITEMS; i++) {
            char name[20];
            (void)snprintf(name, sizeof name, "Item%d", i);
            if (sets)
                gas_define_clip_set(defs, &(gas_clip_set_desc){.name = name});
            else
                gas_define_montage(defs, &(gas_montage_desc){.name = name});
        }
        assert_frozen_with_one_error(GAS_ERROR_LIMIT, "are past the limit of 256");
    }
}

TEST(hitboxes_with_no_world_report_the_set_that_a_problem_is_in) {
    gas_skeleton *skeleton = gas_skeleton_create(&ONE_JOINT, NULL);
    heard log = {0};
    gas_hitboxes_desc desc = {
        .sets = GAS_LIST(gas_hitbox_set_desc, {"Tall"},
                         {"Low", GAS_LIST(gas_hitbox_desc, {"Toot", .radius = 1})}),
        .reporter = {hear, &log}};
    assert_null(gas_hitboxes_create(skeleton, &desc, NULL));
    assert_heard_once(&log, GAS_ERROR_UNKNOWN_NAME, "sets[1].hitboxes[0]");

    log = (heard){0};
    desc.steps = GAS_MAX_HITBOX_STEPS + 1;
    assert_null(gas_hitboxes_create(skeleton, &desc, NULL));
    assert_heard_once(&log, GAS_ERROR_LIMIT, "steps");
    gas_skeleton_destroy(skeleton);
}

TEST(a_mask_or_a_blend_space_gives_the_key_in_its_error) {
    gas_skeleton *skeleton = gas_skeleton_create(&ONE_JOINT, NULL);
    gas_error error;
    assert_null(gas_mask_create(skeleton, &(gas_mask_branch){"Root", 2}, 1, &error));
    assert_string_equal(error.message, "branches[0]: it is 2; it must be from 0 to 1");
    assert_null(gas_blend_space_create(
        &(gas_blend_space_desc){GAS_LIST(gas_blend_point, {0, 0}, {1, INFINITY})}, &error));
    assert_string_equal(error.message, "samples[1].y: it is not finite");
    gas_skeleton_destroy(skeleton);
}
