/* The keys of paths, patrols and cameras. */
#include "loading.h"

static const char EVERY_KEY[] =
    "tags: [Stunned, Move, Boss, Dead, Cue.Stomp]\n"
    "volumes: {Tunnel: {radius: 1}, Hall: {radius: 2}}\n"
    "paths:\n"
    "  Wall:\n"
    "    points: [{position: [1, 2, 3], arrive: [4, 5, 6], leave: [7, 8, 9]}, [10, 11, 12]]\n"
    "    kind: bezier\n"
    "    knots: chordal\n"
    "    closed: true\n"
    "    rolls: true\n"
    "    up: [0.1, 1, 0.2]\n"
    "    placement: {translation: [3, 2, 1], rotation: {axis: [1, 2, 3], degrees: 33}, scale: [2, 3, 4]}\n"
    "  Post: {points: [1e12, 0, 0], placement: {}}\n"
    "  Deck: {placement: {rotation: [0.1, 0.2, 0.3, 0.4]}}\n"
    "patrols:\n"
    "  Round: {path: Wall, paused_if: Stunned, request: Move, order: once, reversed: true,\n"
    "          point_to_point: true, speed: 2.5, arrival_radius: 0.3, wait: 1.1,\n"
    "          waits: {point: 1, wait: 2.2}, extra_wait: 3.3, wander_radius: 4.4, up: [1, 2, 3],\n"
    "          move_spacing: 5.5, retries: 6, retry_delay: 7.7, timeout: 8.8}\n"
    "cameras:\n"
    "  Arena:\n"
    "    settings: {mode: group, direction: [1, -2, 3], field_of_view: 71.3, distance: 8, size: 9,\n"
    "               height: -1.5, lead: 0.1, max_lead: 2, padding: 0.5, margin: 0.9, clearance: 0.3,\n"
    "               fade: 1.2, refit_interval: 0.25, follows_one: true, never_lags: true,\n"
    "               min_distance: 3, max_distance: 40, min_size: 4, max_size: 50,\n"
    "               bounds: {low: [-1, -2, -3], high: [4, 5, 6]}, smoothing: 5, zoom_smoothing: 6}\n"
    "    targets: Boss\n"
    "    dead_if: Dead\n"
    "    volumes:\n"
    "      - {volume: Tunnel, blend: 0.5, priority: -3, stays: true, added_by_game: true,\n"
    "         settings: {lead: 0, distance: 6, field_of_view: 0, bounds: {}, mode: default}}\n"
    "      - {volume: Hall, settings: }\n"
    "    shakes: {cue: Cue.Stomp, intensity: 0.3, duration: 0.4, falloff: steady, angle: 2.5,\n"
    "             frequency: 12, reach: 30, own: true}\n"
    "    on_request: true\n"
    "    orthographic: true\n"
    "    horizontal_field: true\n"
    "    own_forward: [1, 0.1, 0.2]\n"
    "    own_up: [0.3, 0.4, 1]\n"
    "    up: [0.5, 0.6, 1]\n";

TEST(content_with_every_key_has_the_fingerprint_that_1_0_0_gave_it) {
    assert_ok(LOAD("motion.yaml", EVERY_KEY));
    assert_int_equal(gas_defs_fingerprint(defs), 0x0950C675473AFD95U);
}

TEST(an_array_of_x_and_y_serves_as_points_and_is_checked) {
    float corners[][2] = {{0, 0}, {3, 4}};
    open_defs(NULL);
    gas_define_path(defs, &(gas_path_desc){"Flat", {(const void *)corners, 2, sizeof *corners}});
    assert_ok(gas_defs_freeze(defs));
    const gas_spline *flat = gas_defs_spline(defs, gas_find_path(defs, "Flat", NULL), NULL);
    assert_true(fabs(gas_spline_length(flat) - 5) < 1e-3);

    gas_error error;
    corners[1][1] = NAN;
    assert_null(
        gas_spline_create(&(gas_spline_desc){{(const void *)corners, 2, sizeof *corners}}, &error));
    assert_string_equal(error.message, "points[1].position: it is not finite");
}

TEST(a_rule_that_spans_keys_blames_its_key_in_a_file) {
    assert_int_not_equal(
        LOAD("a.yaml",
             "volumes: {V: {radius: 1}}\n"
             "cameras: {C: {volumes: {volume: V, settings: {min_size: 2, max_size: 1}}}}"),
        GAS_OK);
    assert_contains(problems.text, "a.yaml:2:57");
    assert_contains(problems.text, "volumes[0].settings.min_size: it is above its maximum");
}
