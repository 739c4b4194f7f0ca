/* Patrols in a world, moving their actors or asking the host to. */
#include "walks.h"

/* ---- As state ---- */

TEST(each_order_visits_its_points_at_their_own_instants_in_one_long_step) {
    static const char *const CASES[][2] = {
        {ROUND, "0@0 1@1 2@2 3@3 0@4 1@5 2@6"},
        {ROUND ", reversed: true", "0@0 3@1 2@2 1@3 0@4 3@5 2@6"},
        {ROUND ", order: ping_pong", "0@0 1@1 2@2 3@3 2@4 1@5 0@6"},
        {ROUND ", order: ping_pong, reversed: true", "3@1 2@2 1@3 0@4 1@5 2@6"},
        {ROUND ", order: once", "0@0 1@1 2@2 3@3 finished@3"},
        {ROUND ", order: once, reversed: true", "3@1 2@2 1@3 0@4 finished@4"},
        {ROUND ", wait: 0.5, waits: {point: 1, wait: 2}", "0@0 1@1.5 2@4.5 3@6"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        set_out(SQUARE, CASES[i][0]);
        advance(6);
        assert_story(CASES[i][1]);
        clean_up_now();
    }
}

TEST(a_patrol_moves_and_turns_its_actor_along_the_curve_and_leaves_its_radius_alone) {
    set_out(RING, "path: Yard, speed: 10.509492");
    advance(0.5);
    assert_at(hero, "5 -1.25 0");
    advance(1);
    assert_string_equal(point_text(gas_placement_of(world, hero).facing), "0 1 0");
    assert_true(gas_placement_of(world, hero).radius == 0.5F);
    const gas_patrol_info info = patrol_of(hero);
    assert_true(info.patrol.id == PATROL("Round").id && info.moving && info.point == 2);
    assert_string_equal(point_text(info.goal), "10 10 0");
}

TEST(point_to_point_ignores_the_curve_and_stops_short_by_the_arrival_radius) {
    set_out(RING, ROUND ", point_to_point: true, arrival_radius: 2, wait: 1");
    advance(2);
    assert_story("0@0 1@1.8");
    assert_at(hero, "8 0 0");
}

TEST(a_placement_puts_a_path_into_the_world) {
    set_out("{points: [[0, 0, 0], [1, 0, 0]], placement: {translation: [0, 5, 0],"
            " rotation: {axis: [0, 0, 1], degrees: 90}, scale: [20, 1, 1]}}",
            ROUND ", order: once");
    advance(9);
    assert_story("0@0.5 1@2.5 finished@2.5");
    assert_at(hero, "0 25 0");
    assert_true(fabs(gas_spline_length(gas_defs_spline(
                         defs, (gas_path){handle_of(GAS_KIND_PATH, "Yard")}, NULL)) -
                     20) < 1e-3);
}

TEST(with_one_point_or_points_all_in_one_place_it_arrives_once_and_is_gone) {
    static const char *const PATHS[] = {"{points: [10, 0, 0]}",
                                        "{points: [[10, 0, 0], [10, 0, 0], [10, 0, 0]]}"};
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        set_out(PATHS[i], ROUND);
        advance(100);
        assert_story("0@1 finished@1");
        assert_false(patrol_of(hero).patrol.id);
        assert_at(hero, "10 0 0");
        clean_up_now();
    }
}

TEST(any_number_of_repeated_points_are_all_reported_at_one_instant) {
    set_out(
        "{kind: linear, points: [[0, 0, 0], &p [10, 0, 0], *p, *p, *p, *p, *p, *p, [20, 0, 0]]}",
        ROUND ", order: once");
    advance(5);
    assert_story("0@0 1@1 2@1 3@1 4@1 5@1 6@1 7@1 8@2 finished@2");
}

TEST(a_leg_takes_at_least_a_millisecond_so_a_tiny_lap_cannot_stall_a_step) {
    set_out("{points: [[0, 0, 0], [1e-9, 0, 0]]}", ROUND);
    gas_advance(world, 3 * GAS_MILLISECOND);
    assert_story("0@0 1@0.001 0@0.002 1@0.003");
}

TEST(with_no_path_or_an_empty_one_each_actor_wanders_its_own_way_near_its_home) {
    for (int empty = 0; empty < 2; empty++) {
        start(yard("{}",
                   empty ? ROUND ", wander_radius: 3, up: [0, 0, 1]"
                         : "speed: 10, wander_radius: 3, up: [0, 0, 1]",
                   ""));
        place(hero, 50, 0);
        place(orc, 50, 0);
        gas_start_patrol(world, hero, PATROL("Round"));
        gas_start_patrol(world, orc, PATROL("Round"));
        float furthest = 0;
        for (int i = 0; i < 200; i++) {
            skip_ahead(0.1);
            const gas_vec3 at = gas_placement_of(world, hero).position;
            furthest = fmaxf(furthest, gas_vec3_distance(at, (gas_vec3){50, 0, 0}));
            assert_true(at.z == 0 && at.x != gas_placement_of(world, orc).position.x);
        }
        assert_true(furthest > 2.5F && furthest <= 3);
        clean_up_now();
    }
}

TEST(a_pause_by_a_call_or_by_a_tag_holds_it_until_both_are_over) {
    set_out(SQUARE, ROUND ", paused_if: Stunned");
    skip_ahead(0.5);
    gas_add_tag(world, hero, TAG("Stunned"));
    advance(1);
    assert_ok(gas_pause_patrol(world, hero, true));
    gas_remove_tag(world, hero, TAG("Stunned"));
    advance(1);
    assert_true(patrol_of(hero).paused && !patrol_of(hero).moving);
    assert_at(hero, "5 0 0");
    assert_ok(gas_pause_patrol(world, hero, false));
    advance(1);
    assert_story("paused@0.5 resumed@2.5 1@3");
}

TEST(a_rate_changes_the_speed_alone_while_the_actors_clock_also_changes_waits) {
    set_out(SQUARE, ROUND ", waits: {point: 1, wait: 1}");
    skip_ahead(0.5);
    assert_ok(gas_set_patrol_rate(world, hero, 0));
    advance(1);
    assert_at(hero, "5 0 0");
    assert_ok(gas_set_patrol_rate(world, hero, 0.5));
    advance(4);
    assert_story("1@2.5 2@5.5");
    gas_set_patrol_rate(world, hero, 1);
    gas_set_rate(world, hero, 2);
    gas_hold(world, hero, GAS_SECOND);
    advance(3.5);
    assert_story("3@7 0@7.5 1@8 2@9");
}

TEST(a_push_within_the_arrival_radius_is_undone_and_a_greater_one_makes_it_rejoin) {
    set_out(SQUARE, ROUND ", arrival_radius: 1");
    skip_ahead(0.25);
    place(hero, 2.5F, 0.5F);
    advance(0.25);
    assert_at(hero, "5 0 0");
    place(hero, 5, 15);
    advance(1);
    assert_story("3@1.5");
}

TEST(starting_the_same_patrol_resumes_it_and_starting_another_replaces_it) {
    set_out(SQUARE, ROUND);
    skip_ahead(1.5);
    gas_pause_patrol(world, hero, true);
    gas_start_patrol(world, hero, PATROL("Round"));
    advance(0.5);
    assert_story("paused@1.5 resumed@1.5 2@2");
    gas_start_patrol(world, hero, PATROL("Other"));
    assert_ok(gas_stop_patrol(world, hero));
    assert_string_equal(take_log(GAS_ON(PATROL)), "hero stops Round; hero starts Other; "
                                                  "hero sets out for point 0 of Other; "
                                                  "hero stops Other");
    advance(1);
    assert_at(hero, "10 10 0");
}

TEST(a_patrolling_actor_touches_volumes) {
    start(yard(SQUARE, ROUND, "volumes: {Gate: {centre: [10, 5, 0], radius: 1}}"));
    gas_add_volume(world, OWNER, (gas_volume){handle_of(GAS_KIND_VOLUME, "Gate")});
    gas_start_patrol(world, hero, PATROL("Round"));
    advance(1.5);
    assert_int_equal(gas_touches_of(world, hero, NULL, 0), 1);
    advance(0.5);
    assert_int_equal(gas_touches_of(world, hero, NULL, 0), 0);
}

TEST(steps_of_30_60_and_144_hertz_or_any_length_give_the_same_events_and_state) {
    static const gas_time STEPS[] = {10 * GAS_SECOND, GAS_SECOND / 30, GAS_SECOND / 60,
                                     GAS_SECOND / 144};
    uint64_t first[2] = {0};
    for (uint64_t round = 0; round < COUNT(STEPS) + 4; round++) {
        uint64_t seed = round;
        uint64_t heard = 0;
        start(yard(RING, ROUND ", extra_wait: 0.5, paused_if: Stunned",
                   "effects:\n  Fit: {duration: 1.23, on_expire: Stun}\n"
                   "  Stun: {duration: 0.77, grants_tags: Stunned}"));
        gas_start_patrol(world, hero, PATROL("Round"));
        gas_start_patrol(world, orc, PATROL("Other"));
        gas_set_rate(world, orc, 1.37);
        apply(hero, "Fit");
        for (gas_time left = 10 * GAS_SECOND, step; left; left -= step) {
            step = round < COUNT(STEPS) ? STEPS[round] : pick(&seed, GAS_SECOND / 2);
            step = step < left ? step : left;
            assert_ok(gas_advance(world, step));
        }
        const gas_notices notices = gas_take_notices(world);
        assert_true(notices.count > 20);
        for (size_t i = 0; i < notices.count; i++) {
            const gas_notice *notice = gas_notice_at(notices, i);
            heard = heard * 31 + notice->key + (uint64_t)notice->time + notice->reason;
        }
        if (!round) first[0] = heard, first[1] = gas_world_hash(world);
        assert_true(heard == first[0] && gas_world_hash(world) == first[1]);
        clean_up_now();
    }
}

TEST(a_step_of_zero_changes_nothing_and_a_step_of_an_hour_reports_every_point) {
    set_out(SQUARE, ROUND);
    skip_ahead(0.5);
    const uint64_t hash = gas_world_hash(world);
    advance(0);
    assert_true(gas_world_hash(world) == hash);
    advance(3600);
    assert_int_equal(gas_take_notices(world).count, 2 * 3600);
    assert_at(hero, "5 0 0");
}

TEST(an_actor_at_the_edge_of_space_stays_finite_to_the_end_of_time) {
    set_out(SQUARE, ROUND);
    place(hero, 3e38F, -3e38F);
    assert_ok(gas_advance(world, GAS_TIME_MAX - GAS_SECOND));
    assert_true(gas_vec3_is_finite(gas_placement_of(world, hero).position));
    assert_sound();
}

TEST(bad_calls_on_patrols_are_rejected_and_change_nothing) {
    set_out(SQUARE, ROUND);
    assert_rejected(gas_set_patrol_rate(world, hero, NAN), GAS_ERROR_BAD_NUMBER, "from 0 to 1000");
    assert_rejected(gas_set_patrol_rate(world, hero, -1), GAS_ERROR_BAD_NUMBER, "from 0 to 1000");
    assert_rejected(gas_set_patrol_rate(world, orc, 1), GAS_REFUSED, "has no patrol");
    assert_rejected(gas_pause_patrol(world, orc, true), GAS_REFUSED, "has no patrol");
    assert_rejected(gas_stop_patrol(world, orc), GAS_REFUSED, "has no patrol");
    assert_rejected(gas_read_patrol(world, hero, NULL), GAS_ERROR_NULL, "null");
    assert_rejected(gas_start_patrol(world, hero, (gas_patrol_kind){0}), GAS_ERROR_ZERO_HANDLE,
                    "patrol");
    gas_take_notices(world);
    gas_actor_destroy(world, hero);
    assert_story("stopped@0");
    assert_rejected(gas_start_patrol(world, hero, PATROL("Round")), GAS_ERROR_STALE_HANDLE,
                    "actor");
}

/* ---- When the host moves the actor ---- */

static void arrive(void) {
    const gas_patrol_info info = patrol_of(hero);
    gas_set_position(world, hero, info.goal);
    assert_ok(gas_answer_request(world, info.ticket, NULL));
}

static void give_up(void) {
    assert_ok(gas_answer_request(world, patrol_of(hero).ticket, &(gas_answer){.failed = true}));
}

TEST(the_host_is_asked_for_each_move_and_the_patrol_waits_for_its_answer) {
    set_out(SQUARE, HOSTED ", wait: 1");
    arrive();
    assert_story("go(0 0 0)@0 0@0");
    gas_set_patrol_rate(world, hero, 0.5);
    advance(5);
    const gas_notices notices = gas_take_notices(world);
    const gas_notice request = *gas_notice_at(notices, notices.count - 1);
    assert_true(request.kind == GAS_NOTICE_REQUEST && request.tag.id == TAG("Walk").id);
    assert_near(request.amount, 5);
    assert_at(hero, "0 0 0");
    place(hero, 10, 0);
    assert_ok(gas_answer_request(world, gas_ticket_of(&request), NULL));
    assert_status(gas_answer_request(world, gas_ticket_of(&request), NULL), GAS_REFUSED);
    advance(1);
    assert_story("1@5 go(10 10 0)@6");
}

TEST(a_curve_is_asked_for_in_several_moves_and_only_the_last_is_an_arrival) {
    set_out(RING, ROUND ", request: Walk, move_spacing: 6");
    for (int i = 0; i < 3; i++)
        arrive();
    assert_story("go(0 0 0)@0 0@0 go(5 -1.25 0)@0 go(10 0 0)@0 1@0 go(11.25 5 0)@0");
}

TEST(coming_within_the_arrival_radius_needs_no_answer) {
    set_out(SQUARE, HOSTED ", arrival_radius: 1");
    arrive();
    skip_ahead(1);
    place(hero, 8, 0);
    assert_story("");
    place(hero, 9.5F, 0);
    assert_story("dropped@1 1@1 go(10 10 0)@1");
}

TEST(a_move_that_fails_or_times_out_is_tried_again_and_then_passed_over) {
    set_out(SQUARE, HOSTED ", retries: 1, retry_delay: 0.5, timeout: 2");
    arrive();
    skip_ahead(1);
    give_up();
    advance(0.5);
    const gas_ticket late = patrol_of(hero).ticket;
    advance(2.5);
    assert_story("failed@1 go(10 0 0)@1.5 dropped@3.5 failed@3.5 go(10 10 0)@4");
    assert_rejected(gas_answer_request(world, late, NULL), GAS_REFUSED, "");
}

TEST(a_pause_withdraws_the_move_and_a_resume_asks_again) {
    set_out(SQUARE, HOSTED ", paused_if: Stunned");
    arrive();
    skip_ahead(1);
    const gas_ticket withdrawn = patrol_of(hero).ticket;
    place(hero, 2, 0);
    gas_add_tag(world, hero, TAG("Stunned"));
    assert_status(gas_answer_request(world, withdrawn, NULL), GAS_REFUSED);
    advance(1);
    gas_remove_tag(world, hero, TAG("Stunned"));
    assert_story("dropped@1 paused@1 resumed@2 go(10 0 0)@2");
}

TEST(a_move_can_be_answered_after_a_load_and_the_answers_replay) {
    set_out(SQUARE, HOSTED);
    arrive();
    const gas_blob *save = save_of(world);
    world = another_world(NULL);
    assert_ok(load(world, save));
    assert_ok(gas_start_recording(world, NULL));
    arrive();
    give_up();
    advance(1);
    assert_story("1@0 go(10 10 0)@0 failed@0 go(0 10 0)@1");
    assert_int_equal(gas_recording_of(world).saves, 1);

    gas_blob *recording = new_blob();
    gas_world *other = another_world(NULL);
    assert_ok(gas_save_recording(world, recording));
    gas_replay *replay = gas_replay_open(other, recording->data, recording->size, NULL);
    assert_ok(gas_replay_step(replay));
    gas_replay_close(replay);
    assert_ok(gas_world_compare(world, other));
}

/* ---- Content ---- */

TEST(a_mistake_in_a_path_or_a_patrol_is_reported_once_with_its_place) {
    static const char *const CASES[][3] = {
        {"paths: {P: {points: [[0, 0, 0], [1, 2]]}}", "bad.yaml:1:33", "x, y, z"},
        {"paths: {P: {points: [[0, 0, 0], [.nan, 0, 0]]}}", "bad.yaml:1:34", "nan"},
        {"paths: {P: {points: [[0, 0, 0], [1e13, 0, 0]]}}", "bad.yaml:1:34", "not '1e13'"},
        {"paths: {P: {points: [{leave: [1, 0, 0]}]}}", "bad.yaml:1:22", "needs `position`"},
        {"paths: {P: {kind: bezeir}}", "bad.yaml:1:19", "bezier"},
        {"paths: {Wall: {}}\npatrols: {R: {path: Wal}}", "bad.yaml:2:21", "'Wall'"},
        {"patrols: {R: {sped: 1}}", "bad.yaml:1:15", "speed"},
        {"patrols: {R: {speed: 0}}", "bad.yaml:1:22", "above 0"},
        {"patrols: {R: {speed: -1}}", "bad.yaml:1:22", "above 0"},
        {"patrols: {R: {wait: -1}}", "bad.yaml:1:21", "-1"},
        {"patrols: {R: {waits: {point: 0}}}", "bad.yaml:1:22", "needs `wait`"},
        {"paths: {P: {points: [1, 0, 0]}}\npatrols: {R: {path: P, waits: [{point: 1, wait: 1}]}}",
         "bad.yaml:2:40", "the path has 1 point"},
        {"tags: Go\npatrols: {R: {request: Go, retries: 16}}", "bad.yaml:2:37", "15"},
        {"tags: Stun\npatrols: {R: {paused_if: Stum}}", "bad.yaml:2:26", "'Stun'"},
        {"abilities: {A: {native: stock.Patrol}}", "bad.yaml:1:", "patrol"},
        {"graphs: {G: {nodes: {n: {kind: patrol, patrol: R}}}}", "bad.yaml:1:48", "'R'"}};
    assert_each_refused(CASES, COUNT(CASES));
}

TEST(settings_for_a_host_that_is_never_asked_get_a_warning) {
    start("patrols: {R: {timeout: 3}}");
    assert_int_equal(problems.warnings, 1);
    assert_contains(problems.text, "timeout do nothing without it");
}
