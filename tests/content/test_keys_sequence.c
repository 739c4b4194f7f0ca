/* The keys of volumes, timelines and graphs. */
#include "loading.h"

#include <math.h>

/* Normalising the axis [6, 7, 9] twice gives other bits than doing so once. */
static const char EVERY_KEY[] =
    "volumes:\n"
    "  Ball: {centre: [1, 2, 3], radius: 4.5}\n"
    "  Crate: {centre: [-1, 0.1, 7], size: [1, 2, 3], rotation: {axis: [6, 7, 9], degrees: 40}}\n"
    "timelines:\n"
    "  Scene:\n"
    "    length: 9.5\n"
    "    groups: {Door: ExitDoor, Lens: , Hero: $owner}\n"
    "    tracks:\n"
    "      Fade: {kind: float, group: Hero, interpolation: cubic, keys: {0: 0.1, 1: {value: 2, interpolation: step}, 2: 3}}\n"
    "      Wind: {kind: vector, keys: {0: [1, 2, 3], 1.5: {value: [4, 5, 6]}}}\n"
    "      Tint: {kind: colour, keys: {0: [0.1, 0.2, 0.3], 1: [0.4, 0.5, 0.6, 0.7]}}\n"
    "      Lift: {kind: movement, group: Door, relative: true, keys: {0: [0, 1, 0], 2: {value: [1, 4, 2], facing: [3, 2, 1]}}}\n"
    "      Lamp: {kind: toggle, keys: {1: on, 2: {value: off}}}\n"
    "      Sounds: {kind: event, fires_on_seek: true, keys: {0: Creak, 2: [Thud, {value: Dust}], 3: []}}\n"
    "      Cuts: {kind: camera, keys: {1: Lens, 2: {value: Door, blend: 0.5, field_of_view: 40}, 3: , 4: {blend: 1}}}\n"
    "graphs:\n"
    "  Inner:\n"
    "    variables: {size: {type: int, value: 3, external: true}}\n"
    "    nodes:\n"
    "      go: {kind: entry, then: {out: [{to: out, delay: 0.25}]}}\n"
    "      out: exit\n"
    "  Outer:\n"
    "    nodes:\n"
    "      begin: {kind: start, then: [wave, play.turn]}\n"
    "      wave: {kind: subgraph, graph: Inner, with: {size: 5}}\n"
    "      play: {kind: timeline, timeline: Scene, with: {Lens: $owner}}\n";

TEST(content_that_sets_every_key_has_the_fingerprint_that_release_1_gave_it) {
    assert_ok(LOAD("all.yaml", EVERY_KEY));
    assert_int_equal(gas_defs_fingerprint(defs), 0x93B069F34C6EA7D8);
}

static void assert_one_error(const char *content, const char *words) {
    assert_int_not_equal(LOAD("x.yaml", content), GAS_OK);
    assert_contains(problems.text, words);
    assert_int_equal(problems.errors, 1);
}

TEST(a_wires_bad_delay_is_placed_on_its_line_in_a_map_of_outputs) {
    assert_one_error("graphs:\n"
                     "  G:\n"
                     "    nodes:\n"
                     "      wait:\n"
                     "        kind: delay\n"
                     "        seconds: 1\n"
                     "        then:\n"
                     "          finished: [wait, {to: wait, delay: 1}]\n"
                     "          aborted:\n"
                     "            - wait.stop\n"
                     "            - {to: wait, delay: -1}\n",
                     "x.yaml:11:33: expected seconds from 0 up, not '-1'");
}

#define TRACK(keys) "timelines: {T: {length: 2, tracks: {A: {" keys "}}}}"

TEST(a_key_takes_only_what_its_kind_of_track_does) {
    assert_one_error(TRACK("kind: float, keys: {1: [1, 2, 3]}"), "expected a number");
    assert_one_error(TRACK("kind: colour, keys: {1: [1, 2]}"), "[red, green, blue]");
    assert_one_error(TRACK("kind: vector, keys: {1: {value: [1, 2, 3], facing: [0, 0, 1]}}"),
                     "only a movement or a rail has `facing`");
    assert_one_error(TRACK("kind: toggle, keys: {1: {value: on, blend: 1}}"),
                     "only a cut or a look-at has `blend`");
    assert_one_error(TRACK("kind: event, keys: {1: {interpolation: step}}"), "needs a `value`");
    assert_one_error(TRACK("kind: vectr, keys: {1: [1, 2, 3]}"), "did you mean 'vector'");
}

TEST(a_flat_box_and_an_axis_with_no_length_are_refused) {
    assert_one_error("volumes: {V: {size: [1, 0, 1]}}", "size: each side of a box must be above 0");
    assert_one_error("volumes: {V: {size: [1, 1, 1], rotation: {axis: [0, 0, 0], degrees: 9}}}",
                     "`axis` has no length");
}

static void assert_refused_in_c(const char *words) {
    assert_int_not_equal(gas_defs_freeze(defs), GAS_OK);
    assert_contains(problems.text, words);
    assert_int_equal(problems.errors, 1);
    clean_up_now();
}

static void assert_track_refused(gas_timeline_track track, const char *words) {
    open_defs(NULL);
    assert_ok(gas_define_timeline(defs, &(gas_timeline_desc){"T", .tracks = {&track, 1}}));
    assert_refused_in_c(words);
}

TEST(a_descriptor_from_c_gets_one_error_for_each_wrong_member) {
    assert_track_refused((gas_timeline_track){"A"}, "tracks.A: it needs `keys`");
    assert_track_refused((gas_timeline_track){"A", 70, .keys = GAS_TIMELINE_KEYS({1})},
                         "tracks.A.kind: it is 70");
    assert_track_refused((gas_timeline_track){"A", .keys = GAS_TIMELINE_KEYS({-1})},
                         "tracks.A.keys[0]: it is -1");
    assert_track_refused((gas_timeline_track){"A", .keys = GAS_TIMELINE_KEYS({1, NAN})},
                         "tracks.A.keys[0].value: it is not finite");

    open_defs(NULL);
    assert_ok(gas_define_volume(defs, &(gas_volume_desc){"V", .size = {1, -1, 1}}));
    assert_refused_in_c("size: it has the coordinate -1");

    open_defs(NULL);
    assert_ok(gas_define_graph(
        defs, &(gas_graph_desc){"G", GAS_NODES({"a", "gate", .then = GAS_WIRES({"a"}, {NULL})})}));
    assert_refused_in_c("nodes.a.then[1]: it needs `to`");
}

static void run_nothing(gas_node *node) {
    (void)node;
}

static void assert_kind_refused(gas_option_desc option, void (*run)(gas_node *),
                                const char *words) {
    open_defs(NULL);
    assert_ok(gas_define_node_kind(
        defs, &(gas_node_kind_desc){"shake", .options = {&option, 1}, .run = run}));
    assert_refused_in_c(words);
}

TEST(a_kind_of_node_is_held_to_its_rows) {
    assert_kind_refused((gas_option_desc){"force"}, NULL, "it needs `run`");
    assert_kind_refused((gas_option_desc){"force", GAS_TYPE_ANY + 1}, run_nothing,
                        "options[0].type: it is 15");
    assert_kind_refused((gas_option_desc){"what", GAS_TYPE_DEFINITION, GAS_KIND_COUNT}, run_nothing,
                        "options[0].kind: it is");
}

static bool is_sentence(const char *text) {
    return text && *text && text[strlen(text) - 1] == '.';
}

TEST(every_built_in_node_option_and_body_has_a_description) {
    open_defs(NULL);
    assert_ok(gas_define_stock_abilities(defs));
    size_t kinds = 0;
    size_t place = 0;
    for (const gas_node_kind_desc *kind; (kind = gas_next_descriptor(defs, GAS_KIND_NODE, &place));
         kinds++) {
        if (!is_sentence(kind->description)) fail_msg("%s has none", kind->name);
        for (size_t i = 0; i < kind->options.count; i++)
            if (!is_sentence(kind->options.items[i].description))
                fail_msg("%s of %s has none", kind->options.items[i].name, kind->name);
    }
    size_t bodies = 0;
    place = 0;
    for (const gas_body_desc *body; (body = gas_next_descriptor(defs, GAS_KIND_BODY, &place));
         bodies++)
        if (!is_sentence(body->description)) fail_msg("%s has none", body->name);
    assert_true(kinds && bodies);
}

enum { FLOOD = GAS_MAX_GRAPH_NODES };

static void count_placed(const gas_problem *problem, void *count) {
    *(size_t *)count += strstr(problem->key, ".n") || strstr(problem->key, ".keys[");
}

/* The search for members has a budget, which one that went through the list each time would spend.
 */
TEST(each_error_of_a_flood_keeps_its_key) {
    static char names[FLOOD][8];
    static gas_node_desc nodes[FLOOD];
    static gas_variable_desc variables[FLOOD];
    static gas_timeline_key keys[FLOOD];
    for (int i = 0; i < FLOOD; i++) {
        (void)snprintf(names[i], sizeof names[i], "n%d", i);
        nodes[i] = (gas_node_desc){names[i], "delay"};
        variables[i] = (gas_variable_desc){names[i], GAS_TYPE_INT, .value = "many"};
        keys[i] = (gas_timeline_key){i, .name = "Stray"};
    }
    size_t placed = 0;
    open_defs(NULL);
    gas_defs_set_reporter(defs, (gas_reporter){count_placed, &placed});
    assert_ok(
        gas_define_graph(defs, &(gas_graph_desc){"G", GAS_ARRAY(nodes), GAS_ARRAY(variables)}));
    assert_ok(gas_define_timeline(
        defs,
        &(gas_timeline_desc){"T", .tracks = GAS_TIMELINE_TRACKS({"A", .keys = GAS_ARRAY(keys)})}));
    assert_status(gas_defs_freeze(defs), GAS_ERROR_INVALID);
    assert_int_equal(placed, 3 * FLOOD);
}
