#include "level.h"

#define ABC                                                                                                                                     \
    "timelines: {T: {length: 2, tracks: {K: {kind: event, keys: {0: A, 1: B, 2: C}}, S: {kind: event, fires_on_seek: true, keys: {1.5: D}}}}, " \
    "U: {tracks: {K: {kind: event, keys: {0: A, 1: B, 2: C}}}}}\n"
#define CONTROLS                                                                                   \
    IN(p, "t")                                                                                     \
    IN(r, "t.reverse")                                                                             \
    IN(w, "t.pause") IN(x, "t.stop") IN(u, "t.turn") IN(s, "t.seek") IN(k, "t.skip")
#define PLAYER(more)                                                                                           \
    ABC G(CONTROLS SAY(A) SAY(B) SAY(C) SAY(D) SAY(completed) SAY(                                             \
        reversed) "t: {kind: timeline, then: {A: A, B: B, C: C, completed: completed, reversed: reversed" more \
                  "}")
#define PLAIN(more) PLAYER("}, timeline: U" more)

static gas_playback first_playback(gas_actor owner) {
    return gas_next_playback(world, owner, (gas_playback){{0}, 0});
}

static double position(void) {
    gas_playback_info info;
    assert_ok(gas_read_playback(world, first_playback(NOBODY), &info));
    return gas_to_seconds(info.position);
}

TEST(playing_fires_each_key_and_then_completes) {
    play(PLAIN(""));
    enter("p");
    advance(2.5);
    assert_notes("A B C completed");
    assert_near(position(), 2);
}

TEST(a_loop_fires_the_keys_at_both_ends) {
    play(PLAIN(", loop: true"));
    enter("p");
    advance(4.5);
    assert_notes("A B C A B C A");
    assert_near(position(), 0.5);
}

TEST(reversing_from_the_end_fires_the_keys_in_order_of_travel) {
    play(PLAIN(", start: 2"));
    enter("r");
    advance(2);
    assert_notes("C B A reversed");
}

TEST(slicing_the_step_changes_nothing) {
    play(PLAIN(", loop: true, rate: 1.7"));
    enter("p");
    gas_snapshot *snapshot = gas_snapshot_create(world);
    take_notes();
    advance(5);
    const uint64_t hash = gas_world_hash(world);
    assert_notes("B C A B C A B C A B C A");
    assert_ok(gas_restore(world, snapshot));
    uint64_t seed = 3;
    for (gas_time left = 5 * GAS_SECOND, step; left; left -= step) {
        step = 1 + pick(&seed, GAS_SECOND / 9) % left;
        assert_ok(gas_advance(world, step));
    }
    assert_notes("B C A B C A B C A B C A");
    assert_true(gas_world_hash(world) == hash);
    gas_snapshot_destroy(snapshot);
}

TEST(resuming_or_turning_on_a_key_does_not_fire_it_again) {
    play(PLAIN(""));
    enter("pww");
    advance(1);
    enter("w");
    advance(5);
    move_through_save();
    enter("pxpu");
    assert_notes("A B");
    advance(1);
    assert_notes("A reversed");
}

TEST(stop_fires_neither_end_and_keeps_the_position) {
    play(PLAIN(""));
    enter("p");
    advance(1.5);
    enter("x");
    advance(5);
    assert_notes("A B");
    assert_near(position(), 1.5);
}

TEST(play_goes_on_from_where_it_is_unless_it_rewinds) {
    const char *const cases[][2] = {{PLAIN(""), "A B C completed completed"},
                                    {PLAIN(", rewind: true"), "A B A B A"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        play(cases[i][0]);
        enter("p");
        advance(1);
        enter("p");
        advance(1);
        enter("p");
        assert_notes(cases[i][1]);
        clean_up_now();
    }
}

TEST(a_forward_seek_fires_only_the_tracks_that_ask_for_it) {
    play(PLAYER(", D: D}, timeline: T"));
    enter("p");
    enter_with("s", NOBODY, 1.75);
    enter_with("s", NOBODY, 1.25);
    assert_notes("A D");
    advance(0.75);
    assert_notes("D C completed");
}

TEST(only_a_skippable_timeline_skips) {
    const char *const cases[][2] = {
        {PLAYER(", D: D}, timeline: T"), "A"},
        {PLAYER(", D: D}, timeline: T, skippable: true"), "A D completed"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        play(cases[i][0]);
        enter("pk");
        assert_notes(cases[i][1]);
        clean_up_now();
    }
}

static gas_track_value track(gas_playback playback, const char *name) {
    return gas_read_track(world, playback, gas_find_track(defs, TIMELINE("T"), name, NULL));
}

TEST(keys_are_step_linear_or_cubic) {
    play(
        "timelines: {T: {length: 9, tracks: {S: {kind: float, interpolation: step, keys: {0: 0, 4: 8}}, L: {kind: vector, keys: {0: [0, 0, 0], 4: [8, 4, 0]}}, "
        "C: {kind: float, keys: {0: {value: 0, interpolation: cubic}, 4: 8}}, Tint: {kind: colour, keys: {0: [1, 0, 0], 2: [0, 0, 1, 0]}}}}}");
    const gas_playback playback = gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    advance(1);
    move_through_save();
    assert_near(track(playback, "S").value, 0);
    assert_near(track(playback, "L").vector.x, 2);
    assert_near(track(playback, "C").value, 8 * (3.0 / 16 - 2.0 / 64));
    assert_true(track(playback, "Tint").vector.z == 0.5F && track(playback, "Tint").value == 0.5);
    advance(5);
    assert_near(track(playback, "S").value, 8);
}

TEST(a_cubic_track_is_smooth_and_never_overshoots) {
    play(
        "timelines: {T: {tracks: {F: {kind: float, interpolation: cubic, keys: {0: 0, 1: 0.05, 1.2: 0.95, 3: 1, 4: 1}}}}}");
    const gas_playback playback = gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    double last = 0;
    double last_rise = 0;
    for (int i = 0; i < 3999; i++) {
        advance(0.001);
        const double now = track(playback, "F").value;
        assert_true(now >= last - 1e-12 && now <= 1 + 1e-12 && fabs(now - last - last_rise) < 2e-4);
        last_rise = now - last;
        last = now;
    }
    assert_near(last, 1);
}

TEST(a_door_moves_from_where_it_stands_and_comes_back) {
    play(
        "timelines: {T: {groups: {Door: , Lift: 2}, tracks: {M: {kind: movement, group: Door, relative: true, keys: {0: [0, 0, 0], 2: [0, 4, 0]}}, "
        "W: {kind: movement, group: Lift, keys: {0: {value: [1, 0, 0], facing: [1, 0, 0]}, 2: {value: [3, 0, 0], facing: [0, 1, 0]}}}}}}\n" G(
            CONTROLS "t: {kind: timeline, timeline: T, with: {Door: 1}}"));
    place(hero, 5, 1);
    enter("p");
    advance(1);
    assert_true(gas_placement_of(world, hero).position.y == 3 &&
                gas_placement_of(world, hero).position.x == 5);
    assert_true(gas_placement_of(world, orc).position.x == 2 &&
                gas_placement_of(world, orc).facing.y == 0.70710678F);
    advance(5);
    assert_near(gas_placement_of(world, hero).position.y, 5);
    enter("u");
    advance(5);
    assert_near(gas_placement_of(world, hero).position.y, 1);
}

TEST(a_toggle_is_announced_whenever_it_changes) {
    play(
        "timelines: {T: {length: 3, groups: {Me: $owner}, tracks: {Lamp: {kind: toggle, group: Me, keys: {1: on, 2: off}}}}}");
    const gas_playback playback = gas_play_timeline(world, hero, TIMELINE("T"), NULL);
    assert_ok(gas_control_timeline(world, playback, GAS_TIMELINE_SEEK, GAS_SECONDS(1.5)));
    assert_near(track(playback, "Lamp").value, 1);
    advance(1);
    assert_ok(gas_control_timeline(world, playback, GAS_TIMELINE_TURN, 0));
    advance(9);
    assert_string_equal(
        take_log(GAS_ON(TIMELINE_KEY)),
        "Lamp turns on for hero; Lamp turns off for hero; Lamp turns on for hero; Lamp turns off for hero");
    assert_int_equal(first_playback(hero).serial, 0);
}

TEST(a_cut_holds_the_camera_until_its_timeline_gives_it_back) {
    play(
        "timelines: {T: {length: 3, groups: {Wide: , Near: 2}, tracks: {C: {kind: camera, keys: {0: {value: Wide, field_of_view: 70}, 2: {value: Near, blend: 0.5}}}, "
        "M: {kind: movement, group: Wide, keys: {0: [0, 0, 0], 2: [8, 0, 0]}}}}}");
    gas_cut cut;
    place(orc, 0, 6);
    gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    advance(1);
    move_through_save();
    assert_true(gas_current_cut(world, &cut) && cut.position.x == 4 && cut.field_of_view == 70 &&
                !cut.actor.id);
    advance(1);
    assert_true(gas_current_cut(world, &cut) && cut.position.y == 6 && cut.blend == 0.5 &&
                cut.actor.id == orc.id && cut.key == 1);
    advance(1);
    assert_false(gas_current_cut(world, &cut));
}

static void hear_key(gas_activation *act, const gas_task_result *result) {
    note("%s", result->status == GAS_TASK_FIRED       ? gas_name(defs, result->notice->label.id)
               : result->status == GAS_TASK_COMPLETED ? "completed"
                                                      : "failed");
    if (result->status != GAS_TASK_FIRED) gas_end(act);
}

static void perform(gas_activation *act) {
    const gas_task task = gas_wait_timeline(act, gas_uses(act, 0)->timeline,
                                            &(gas_playback_desc){.rate = 2}, hear_key);
    assert_true(gas_playback_of(act->world, task).serial == first_playback(act->actor).serial);
}

TEST(a_timeline_is_a_task_that_ends_with_its_run) {
    open_level();
    assert_ok(
        gas_define_ability(defs, &(gas_ability_desc){"Dance", .uses = "U", .activate = perform,
                                                     .callbacks = GAS_CALLBACKS(hear_key)}));
    load_level(ABC);
    activate(hero, "Dance", NOBODY);
    advance(1);
    assert_notes("A B C completed");
    activate(hero, "Dance", NOBODY);
    assert_ok(gas_control_timeline(world, first_playback(hero), GAS_TIMELINE_STOP, 0));
    activate(hero, "Dance", NOBODY);
    gas_cancel(world, hero, ABILITY("Dance"));
    advance(9);
    assert_notes("A failed A");
    assert_int_equal(first_playback(hero).serial, 0);
}

TEST(a_bad_play_is_refused) {
    play(ABC);
    assert_rejected(
        gas_play_timeline(world, hero, TIMELINE("T"), &(gas_playback_desc){.rate = NAN}),
        GAS_ERROR_BAD_NUMBER, "the rate");
    assert_rejected(gas_play_timeline(world, hero, TIMELINE("T"),
                                      &(gas_playback_desc){.start = 3 * GAS_SECOND}),
                    GAS_ERROR_BAD_NUMBER, "outside");
    assert_rejected(
        gas_play_timeline(world, hero, TIMELINE("T"), &(gas_playback_desc){.actors = {&orc, 1, 0}}),
        GAS_ERROR_INVALID, "fewer groups");
}

TEST(the_camera_goes_back_to_the_cut_that_had_it_before) {
    play(
        "timelines: {Long: {length: 5, groups: {A: 1}, tracks: {C: {kind: camera, keys: {0: A}}}}, "
        "Short: {length: 1, groups: {B: 2}, tracks: {C: {kind: camera, keys: {0: B}}}}}");
    const gas_playback hidden = gas_play_timeline(world, NOBODY, TIMELINE("Long"), NULL);
    gas_play_timeline(world, NOBODY, TIMELINE("Long"), NULL);
    gas_play_timeline(world, NOBODY, TIMELINE("Short"), NULL);
    gas_take_notices(world);
    assert_ok(gas_control_timeline(world, hidden, GAS_TIMELINE_STOP, 0));
    assert_string_equal(take_log(GAS_ON(CAMERA_CUT)), "");
    advance(1);
    assert_contains(take_log(GAS_ON(CAMERA_CUT)), "hero");
}

TEST(a_seek_before_any_play_shows_a_toggle_that_lies_there) {
    play("timelines: {T: {length: 3, tracks: {Lamp: {kind: toggle, keys: {1: on}}}}}\n" G(
        IN(s, "t.seek") "t: {kind: timeline, timeline: T, seek_to: 1}"));
    enter("s");
    assert_contains(take_log(GAS_ON(TIMELINE_KEY)), "Lamp turns on");
}

TEST(a_key_with_no_facing_keeps_the_one_before) {
    play("timelines: {T: {groups: {A: 1}, tracks: {M: {kind: movement, group: A, keys: "
         "{0: [0, 0, 0], 1: {value: [1, 0, 0], facing: [0, 1, 0]}, 2: [2, 0, 0]}}}}}");
    gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    assert_near(gas_placement_of(world, hero).facing.y, 1);
    advance(3);
    assert_near(gas_placement_of(world, hero).facing.y, 1);
}

TEST(a_group_finds_an_actor_that_comes_after_the_start) {
    play(
        "timelines: {T: {groups: {A: 7}, tracks: {M: {kind: movement, group: A, keys: {0: [0, 0, 0], 4: [4, 0, 0]}}}}}");
    gas_play_timeline(world, NOBODY, TIMELINE("T"), NULL);
    advance(1);
    const gas_actor late = spawn(world, 7);
    advance(1);
    assert_near(gas_placement_of(world, late).position.x, 2);
}
