/* Animation in snapshots, hashes, copies, saves and patches. */
#include "../patching.h"
#include "rig.h"

static void start_mid_swing(void) {
    start_rig();
    gas_set_parameter(world, hero, "Speed", 1);
    activate(hero, "Slash", orc);
    record_at(hero, "Tall", (gas_vec3){0, 0, 0}, false);
    advance(0.4);
    record_at(hero, "Tall", (gas_vec3){4, 0, 0}, false);
    gas_take_notices(world);
}

TEST(slicing_a_step_changes_no_notice_and_no_bit_of_the_state) {
    char log[4096] = "";
    uint64_t hash = 0;
    for (uint64_t round = 0; round < 12; round++) {
        uint64_t seed = round;
        start_mid_swing();
        gas_set_rate(world, hero, 1.37);
        play("Dash");
        for (gas_time left = 3 * GAS_SECOND, step; left; left -= step) {
            step = round ? 1 + pick(&seed, GAS_SECOND / 3) : left;
            step = step < left ? step : left;
            gas_advance(world, step);
            root_x(world, hero);
        }
        const char *heard = timed_log(GAS_NOTICES_ALL);
        if (!round) {
            (void)snprintf(log, sizeof log, "%s", heard);
            hash = gas_world_hash(world);
        }
        assert_string_equal(heard, log);
        assert_true(gas_world_hash(world) == hash);
        clean_up_now();
    }
}

TEST(a_restore_takes_the_montage_and_the_hitboxes_back) {
    start_mid_swing();
    gas_snapshot *snapshot = gas_snapshot_create(world);
    const uint64_t hash = gas_world_hash(world);
    play("Quick");
    gas_forget_hitboxes(world, hero);
    assert_true(gas_world_hash(world) != hash);
    assert_ok(gas_restore(world, snapshot));
    gas_snapshot_destroy(snapshot);
    assert_true(gas_world_hash(world) == hash);
    assert_string_equal(shoot_through(world, 3, 0.1).name, "Skull");
    advance(1);
    assert_near(value(orc, "Health"), 70);
}

TEST(a_save_or_a_reload_of_the_same_content_changes_nothing) {
    start_mid_swing();
    gas_set_next_section(world, play("Reload"), "Shell", NULL);
    advance(0.2);
    gas_world *other = another_world(NULL);
    assert_ok(load(other, save_of(world)));
    assert_ok(gas_reload(world, defs, NULL));
    assert_ok(gas_world_compare(world, other));
    gas_advance(other, 2 * GAS_SECOND);
    advance(2);
    assert_ok(gas_world_compare(world, other));
}

TEST(an_actor_goes_alone_to_a_world_of_another_time_in_mid_swing) {
    for (int by_save = 0; by_save < 2; by_save++) {
        start_mid_swing();
        gas_world *first = world;
        gas_blob *save = new_blob();
        assert_ok(gas_save_actor(first, hero, save));
        world = another_world(NULL);
        advance(100);
        const gas_actor copy = by_save ? gas_load_actor(world, save->data, save->size, NULL)
                                       : gas_actor_copy(world, first, hero);
        assert_true(root_x(world, copy) == root_x(first, hero));
        assert_true(shoot_through(world, 3, 0.1).target.actor.id == copy.id);
        advance(0.2);
        assert_contains(timed_log(GAS_ON(EVENT)), "100.1 Hit");
        clean_up_now();
    }
}

TEST(a_save_outlives_a_patch_that_reorders_and_renames) {
    start_mid_swing();
    gas_set_parameter(world, hero, "Mood", 5);
    gas_link_clip_set(world, hero, CLIP_SET("Hurt"), 0);
    assert_ok(patch(
        RIG_WITH("[Speed, {name: Mood, initial: 2}]", "[Temper, {name: New, initial: 7}, Speed]",
                 "[Idle, {name: Move, layer: Walk}]", "[{name: Run, layer: Walk}, Idle]",
                 "to: Move", "to: Run", "clip_sets:",
                 "redirects: {Mood: Temper, Move: Run}\nclip_sets:\n  Ache: {animators: Biped}",
                 "radius: 0.1", "radius: 0.5"),
        false));
    assert_true(gas_parameter_of(world, hero, "Temper") == 5);
    assert_true(gas_parameter_of(world, hero, "New") == 7);
    assert_string_equal(animation_of(hero).state, "Run");
    assert_true(animation_of(hero).linked.id == CLIP_SET("Hurt").id);
    assert_string_equal(shoot_through(world, 3.4F, 0.1).name, "Skull");
    advance(2);
    assert_events("0.5 Hit, 1.25 Trail.End");
    assert_near(value(orc, "Health"), 70);
}

TEST(after_a_patch_notifies_come_at_their_new_times_and_each_window_still_ends_once) {
    start_mid_swing();
    assert_ok(patch(RIG_WITH("{name: Trail, time: 0.25, duration: 1}, {name: Hit, time: 0.5}",
                             "{name: Glow, time: 0.1, duration: 0.5}, {name: Hit, time: 0.9},"
                             " {name: Trail, time: 0.1, duration: 0.1}"),
                    false));
    advance(0.6);
    assert_events(
        "0.4 Trail.End, 0.4 Glow.Begin, 0.5 Air.Begin, 0.6 Glow.End, 0.75 Air.End, 0.9 Hit");
}

TEST(a_notify_that_a_patch_moves_behind_a_montage_comes_at_once) {
    start_mid_swing();
    assert_ok(patch(RIG_WITH("{name: Hit, time: 0.5}", "{name: Hit, time: 0.3}"), false));
    assert_near(value(orc, "Health"), 70);
    advance(2);
    assert_near(value(orc, "Health"), 70);
}

TEST(a_notify_that_has_passed_does_not_come_again_when_a_patch_moves_it_ahead) {
    start_mid_swing();
    advance(0.2);
    gas_take_notices(world);
    assert_ok(patch(RIG_WITH("{name: Hit, time: 0.5}", "{name: Hit, time: 0.7}"), false));
    advance(2);
    assert_null(strstr(timed_log(GAS_ON(EVENT)), "Hit"));
}

TEST(in_reverse_too_a_patch_neither_repeats_nor_skips_a_notify) {
    static const struct {
        double played;
        const char *moved, *events;
    } ROWS[] = {{1, "time: 0.3}", "1.7 Hit, 1.75 Trail.End"},
                {1, "time: 1.1}", "1 Hit, 1.75 Trail.End"},
                {1.6, "time: 0.3}", "1.75 Trail.End"}};
    for (size_t i = 0; i < COUNT(ROWS); i++, clean_up_now()) {
        start_rig();
        gas_start_montage(world, hero, MONTAGE("Swing"), &(gas_start_montage_desc){.rate = -1});
        advance(ROWS[i].played);
        assert_ok(patch(RIG_WITH("Hit, time: 0.5}", "Hit, @", "@", ROWS[i].moved), false));
        advance(2);
        assert_events(ROWS[i].events);
    }
}

TEST(a_montage_whose_notifies_change_places_around_it_is_refused) {
    start_mid_swing();
    assert_status(patch(RIG_WITH("{name: Trail, time: 0.25, duration: 1}, {name: Hit, time: 0.5}",
                                 "{name: Hit, time: 0.1}, {name: Trail, time: 0.5, duration: 0.1}"),
                        false),
                  GAS_ERROR_UNKNOWN_NAME);
    assert_contains(gas_world_error(world)->message, "would repeat or skip a notify");
}

TEST(a_clip_that_gains_a_notify_does_not_make_up_the_laps_that_it_has_played) {
    start_rig();
    advance(1000.25);
    assert_ok(patch(
        RIG_WITH("Idle: {duration: 1}", "Idle: {duration: 2, notifies: {name: Sigh, time: 1}}"),
        false));
    advance(1);
    assert_events("1000.75 Sigh");
}

TEST(a_montage_that_a_patch_takes_away_fails_the_load_or_is_cancelled) {
    for (int drop = 0; drop < 2; drop++) {
        start_mid_swing();
        const gas_status status =
            patch(RIG_WITH("Swing: {animators: Biped", "Swing: {animators: Statue"), drop);
        if (drop) {
            assert_ok(status);
            assert_montages("0.4 Swing reaches Trail.End, 0.4 Swing is cancelled");
            assert_int_equal(running(hero, "Slash"), 0);
        } else {
            assert_contains(gas_world_error(world)->message,
                            "montage 'Swing' is not for its actor's animator");
        }
        clean_up_now();
    }
}

TEST(a_patch_that_removes_something_in_use_fails_the_load_by_name_unless_it_may_be_dropped) {
    static const char *const CASES[][5] = {
        {", {name: Mood, initial: 2}", "", "Speed", "Speed", "parameter 'Mood'"},
        {"name: Move", "name: Run", "to: Move", "to: Run", "state 'Move'"},
        {"  Hurt:", "  Sore:", "uses: Hurt", "uses: Sore", "clip set 'Hurt'"},
        {"name: Open", "name: Begin", "Speed", "Speed", "section 'Open'"},
        {"Reload:", "Refill:", "Speed", "Speed", "'Reload'"}};
    for (size_t i = 0; i < 2 * COUNT(CASES); i++) {
        const char *const *change = CASES[i / 2];
        start_mid_swing();
        gas_link_clip_set(world, hero, CLIP_SET("Hurt"), 0);
        play("Reload");
        const gas_status status =
            patch(RIG_WITH(change[0], change[1], change[2], change[3]), i % 2);
        if (i % 2) {
            assert_ok(status);
            assert_int_equal(
                gas_next_montage(world, hero, (gas_active_montage){{0}, 0}).serial != 0, i / 2 < 3);
            assert_string_equal(animation_of(hero).state, i / 2 == 1 ? "Run" : "Move");
        } else {
            assert_contains(gas_world_error(world)->message, change[4]);
        }
        clean_up_now();
    }
}

TEST(a_montage_stops_when_a_patch_takes_its_ability_away) {
    start_mid_swing();
    assert_ok(patch(RIG_WITH("Slash:", "Slice:"), true));
    assert_contains(timed_log(GAS_ON(MONTAGE)), "0.4 Swing is cancelled");
}

TEST(a_history_is_forgotten_when_a_patch_changes_its_joints) {
    start_mid_swing();
    assert_ok(patch(RIG_WITH("joint: Head, name: Skull", "joint: Root"), false));
    assert_false(shoot_through(world, 4, 0).target.actor.id);
}

static gas_pose *damaged_pose;

static void assert_posed(void) {
    gas_pose_actor(world, hero, damaged_pose);
    assert_true(gas_transform_is_finite(gas_pose_get(damaged_pose, 0)));
    assert_true(isfinite(shoot_through(world, 0, 0).distance));
}

TEST(a_save_with_any_byte_changed_is_refused_or_gives_a_sound_world) {
    start(RIG_WITH("{Stats:", "{Unused:"));
    gas_set_animator(world, hero, ANIMATOR("Biped"));
    gas_set_parameter(world, hero, "Speed", 1);
    play("Swing");
    advance(0.6);
    gas_set_next_section(world, play("Reload"), "Shell", "Open");
    play("Wink");
    gas_link_clip_set(world, hero, CLIP_SET("Hurt"), GAS_SECOND);
    record_at(hero, "Tall", (gas_vec3){0, 0, 0}, false);
    damaged_pose = gas_pose_create(animation_of(hero).skeleton, NULL);
    check_damaged_saves(1200, assert_posed);
    gas_pose_destroy(damaged_pose);
}
