/* What tracks do to places, facings and materials. Expected values come from closed forms. */
#include "level.h"

#include <math.h>

#define A_DEGREE (GAS_PI / 180)
#define LENS(track) "timelines: {T: {groups: {Lens: }, tracks: {A: {group: Lens, " track "}}}}\n"

static gas_playback playback;

static void play_paused(const char *content) {
    play(content);
    playback = gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    assert_ok(gas_control_timeline(world, playback, GAS_TIMELINE_PAUSE, 0));
}

static gas_track_value value_at(double seconds) {
    assert_ok(gas_control_timeline(world, playback, GAS_TIMELINE_SEEK, gas_seconds(seconds)));
    return gas_read_track(world, playback, 0);
}

#define assert_heading(facing, degrees)                                                            \
    assert_vector(facing, (float)cos((degrees)*A_DEGREE), 0, (float)sin((degrees)*A_DEGREE))
#define FACES(time, facing) #time ": {value: [0, 0, 0], facing: " facing "}, "

TEST(a_facing_turns_evenly_whatever_its_length_and_a_half_turn_is_to_the_right) {
    play_paused(LENS("kind: movement, keys: {" FACES(0, "[1, 0, 0]") FACES(2, "[-1, 0, 0]")
                         FACES(3, "[0, 0, -20]") "}"));
    for (int i = 0; i <= 30; i++)
        assert_heading(value_at(i / 10.0).facing, 9 * i);
}

TEST(a_cubic_facing_follows_hermites_curve_of_its_angle) {
    play_paused(LENS("kind: movement, interpolation: cubic, keys: {" FACES(0, "[1, 0, 0]")
                         FACES(1, "[-1, 0, 0]") FACES(2, "[0, 0, -1]") "}"));
    for (int i = 0; i <= 10; i++) {
        const double t = i / 10.0;
        const double slope = 270.0 / 2;
        assert_heading(value_at(t).facing,
                       180 * (3 * t * t - 2 * t * t * t) + slope * (t * t * t - t * t));
        assert_heading(value_at(1 + t).facing, 180 + 90 * (3 * t * t - 2 * t * t * t) +
                                                   slope * (t * t * t - 2 * t * t + t));
    }
}

static gas_vec3 velocity_from(double seconds) {
    const gas_vec3 from = value_at(seconds).vector;
    return gas_vec3_scale(gas_vec3_sub(value_at(seconds + 1e-3).vector, from), 1e3F);
}

TEST(a_cubic_dolly_rounds_a_corner_but_stops_where_it_holds_or_turns_back) {
    play_paused(LENS(
        "kind: movement, interpolation: cubic, keys: {0: [0, 0, 0], 1: [4, 0, 0], 2: [4, 0, 4], 3: [4, 0, 2], 4: [4, 0, 2]}"));
    /* Catmull and Rom's tangent, and their curve half-way to it. */
    assert_true(gas_vec3_distance(velocity_from(0.999), (gas_vec3){2, 0, 2}) < 0.02);
    assert_true(gas_vec3_distance(velocity_from(1), (gas_vec3){2, 0, 2}) < 0.02);
    assert_vector(value_at(0.5).vector, 1.75F, 0, -0.25F);
    assert_true(gas_vec3_length(velocity_from(2)) < 0.02);
    assert_vector(value_at(3.5).vector, 4, 0, 2);
}

#define CORNER "paths: {P: {kind: linear, points: [[0, 0, 0], [6, 0, 0], [6, 0, 2]]}}\n"

TEST(a_rail_goes_by_distance_faces_along_its_path_and_stops_at_its_ends) {
    play_paused(CORNER LENS("kind: rail, path: P, keys: {0: 0, 8: 1, 9: 1e30, 10: -1e30}"));
    assert_vector(value_at(3).vector, 3, 0, 0);
    assert_vector(value_at(7).vector, 6, 0, 1);
    assert_vector(value_at(7).facing, 0, 0, 1);
    assert_vector(value_at(9).vector, 6, 0, 2);
    assert_vector(value_at(10).vector, 0, 0, 0);
}

TEST(a_rail_carries_its_actor_and_laps_a_closed_path) {
    play(
        "paths: {P: {kind: linear, closed: true, points: [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]]}}\n" LENS(
            "kind: rail, path: P, relative: true, keeps_facing: true, keys: {0: 0, 8: 2}"));
    assert_ok(gas_set_placement(world, orc, (gas_placement){{10, 0, 0}, {0, 1, 0}}));
    gas_play_timeline(world, NOBODY, TIMELINE("T"),
                      &(gas_playback_desc){.actors = GAS_LIST(gas_actor, orc)});
    advance(2);
    move_through_save();
    advance(3.5);
    assert_at(orc, 11, 0, 0.5F);
    assert_facing(orc, 0, 1, 0);
}

TEST(a_rail_on_a_path_with_no_points_stays_at_the_origin) {
    play_paused("paths: {P: {}}\n" LENS("kind: rail, path: P, keys: {0: 0, 1: 1}"));
    assert_vector(value_at(0.5).vector, 0, 0, 0);
    assert_vector(value_at(0.5).facing, 0, 0, 0);
}

TEST(a_look_at_aims_a_cut_at_moving_targets_and_blends_between_them) {
    play(
        "timelines:\n"
        "  T:\n"
        "    groups: {Lens: , Hero: 1, Orc: 2}\n"
        "    tracks:\n"
        "      Cuts: {kind: camera, keys: {0: Lens}}\n"
        "      Dolly: {kind: movement, group: Lens, keys: {0: {value: [0, 1, 0], facing: [0, 0, -1]}, 10: [0, 1, 0]}}\n"
        "      Aim:\n"
        "        kind: look_at\n"
        "        group: Lens\n"
        "        keys: {0: {value: Hero, offset: [0, 1, 0]}, 2: {value: Orc, blend: 2}, 6: {blend: 2}}\n");
    gas_cut cut;
    place(hero, 0, 0);
    assert_ok(gas_set_position(world, orc, (gas_vec3){0, 1, 5}));
    gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    assert_true(gas_current_cut(world, &cut));
    assert_heading(cut.facing, -90); /* The target is at its very eye. */
    place(hero, 7, 0);
    advance(2.5);
    gas_current_cut(world, &cut);
    assert_heading(cut.facing, 90 * 0.15625); /* Smoothstep at a quarter. */
    advance(2);
    move_through_save();
    assert_ok(gas_set_position(world, orc, (gas_vec3){-3, 1, 0}));
    gas_current_cut(world, &cut);
    assert_heading(cut.facing, 180);
    advance(2.5);
    gas_current_cut(world, &cut);
    assert_heading(cut.facing, 225);
    assert_ok(gas_actor_destroy(world, orc));
    gas_current_cut(world, &cut);
    assert_heading(cut.facing, -90);
}

TEST(a_look_at_turns_an_actor_from_its_own_facing_whatever_the_step) {
    for (int slices = 1; slices <= 10; slices += 9) {
        clean_up_now();
        play(
            "timelines: {T: {length: 4, groups: {Orc: 2, Hero: 1}, tracks: {Aim: {kind: look_at, group: Orc, keys: {1: {value: Hero, blend: 2}}}}}}");
        assert_ok(gas_set_position(world, hero, (gas_vec3){0, 0, 5}));
        assert_ok(gas_set_placement(world, orc, (gas_placement){.facing = {1, 0, 0}}));
        gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
        for (int i = 0; i < slices; i++)
            advance(2.0 / slices);
        assert_heading(gas_placement_of(world, orc).facing, 45);
    }
}

TEST(a_relative_track_remembers_each_actors_origin) {
    play(
        "timelines: {T: {groups: {Door: }, tracks: {A: {kind: movement, group: Door, relative: true, keys: {0: [0, 0, 0], 2: [0, 4, 0]}}}}}\n" G(
            IN(p,
               "t") "t: {kind: timeline, timeline: T, rewind: true, with: {Door: $instigator}}"));
    place(hero, 10, 0);
    place(orc, 20, 0);
    for (int i = 0; i < 5; i++) {
        enter_with("p", i % 2 ? orc : hero, 0);
        advance(3);
        move_through_save();
    }
    assert_at(hero, 10, 4, 0);
    assert_at(orc, 20, 4, 0);
}

#define FADE                                                                                       \
    "timelines: {T: {tracks: {Black: {kind: float, keys: {0: 0, 1: 1}}}}, U: {length: 1}}\n"

TEST(a_playback_that_has_gone_still_gives_its_last_values) {
    play(FADE);
    const gas_playback fade = gas_play_timeline(world, hero, TIMELINE("T"), NULL);
    const gas_playback stopped = gas_play_timeline(world, hero, TIMELINE("T"), NULL);
    advance(0.25);
    assert_ok(gas_control_timeline(world, stopped, GAS_TIMELINE_STOP, 0));
    gas_play_timeline(world, hero, TIMELINE("U"), &(gas_playback_desc){.rate = 0.1});
    advance(60);
    move_through_save();
    assert_near(gas_read_track(world, fade, 0).value, 1);
    assert_near(gas_read_track(world, stopped, 0).value, 0.25);
    assert_false(gas_next_playback(world, hero, (gas_playback){{0}, 0}).serial);
    gas_play_timeline(world, hero, TIMELINE("T"), NULL);
    advance(1);
    assert_rejected(gas_read_track(world, fade, 0), GAS_ERROR_STALE_HANDLE, "playback");
}

TEST(so_does_that_of_a_graph_which_ends_with_it) {
    play(FADE G("go: {kind: start, then: t}, t: {kind: timeline, timeline: T, then: x}, x: exit"));
    const gas_playback fade = gas_next_playback(world, NOBODY, (gas_playback){{0}, 0});
    advance(1.5);
    assert_false(gas_graph_of(world, level).id);
    assert_near(gas_read_track(world, fade, 0).value, 1);
}

TEST(tracks_set_materials_parameters_which_keep_their_last_values) {
    play(
        "timelines:\n"
        "  T:\n"
        "    groups: {Boss: 2}\n"
        "    tracks:\n"
        "      Glow: {kind: float, group: Boss, material: Eyes, keys: {0: 0, 2: 8}}\n"
        "      Fade: {kind: colour, group: Boss, parameter: Tint, keys: {0: [1, 1, 1], 2: [1, 0, 0, 0]}}\n"
        "      Wind: {kind: vector, material: Grass, parameter: Sway, keys: {0: [1, 2, 3]}}\n"
        "      Plain: {kind: float, keys: {0: 1}}\n");
    gas_material_value values[3];
    gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    advance(0.5);
    assert_int_equal(gas_material_values(world, orc, values, 3), 2);
    assert_true(values[0].material.id == LABEL("Eyes").id &&
                values[0].parameter.id == LABEL("Glow").id);
    assert_near(values[0].value, 2);
    assert_true(!values[1].material.id && values[1].parameter.id == LABEL("Tint").id &&
                values[1].kind == GAS_TRACK_COLOUR);
    assert_vector(values[1].vector, 1, 0.75F, 0.75F);
    advance(10);
    move_through_save();
    gas_material_values(world, orc, values, 1);
    assert_near(values[0].value, 8);
    assert_int_equal(gas_material_values(world, NOBODY, values, 3), 1);
    assert_vector(values[0].vector, 1, 2, 3);
    assert_int_equal(gas_material_values(world, hero, NULL, 0), 0);
}
