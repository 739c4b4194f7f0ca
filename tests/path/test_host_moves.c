#include "paths.h"

#define ASKING(...)                                                                                \
    start_at(ROUTE(.path = SPLINE(SQUARE, .closed = true), .host_moves = true, __VA_ARGS__), VEC(0))

static gas_status answer(guard *g, gas_move_result result, gas_vec3 position) {
    return gas_patrol_answer(&g->patrol, g->route, g->patrol.ticket, result, position, NULL);
}

/* Goes to where the last event asked. */
static void obey(guard *g) {
    assert_int_equal(g->events[g->count - 1].kind, GAS_PATROL_MOVE);
    assert_int_equal(g->events[g->count - 1].ticket, g->patrol.ticket);
    assert_ok(answer(g, GAS_MOVE_ARRIVED, g->events[g->count - 1].position));
}

TEST(it_asks_for_each_move_and_waits_for_the_answer) {
    guard g = ASKING(.point_to_point = true, .wait = GAS_SECOND);
    assert_story(&g, 100, "?0@0");
    assert_int_equal(gas_patrol_next_event(&g.patrol, g.route), GAS_FOREVER);
    obey(&g);
    assert_int_equal(gas_patrol_next_event(&g.patrol, g.route), 0);
    assert_story(&g, 100, "0@0 ?1@1");
    assert_at(g.events[1].position, VEC(10), 0);
    assert_at(g.patrol.position, VEC(0), 0);
}

TEST(a_curve_is_asked_for_in_equal_moves_and_only_the_last_is_an_arrival) {
    guard g = ASKING(.move_spacing = 6, .reversed = true);
    assert_passes(&g, 0, "?0");
    obey(&g);
    assert_passes(&g, 0, "0 ?3");
    assert_at(g.events[1].position, VEC(-1.25F, 5), 1e-3);
    obey(&g);
    assert_passes(&g, 0, "?3");
    assert_at(g.events[0].position, VEC(0, 10), 0);
    obey(&g);
    assert_passes(&g, 0, "3 ?2");

    g = ASKING(.reversed = false);
    const char *const expected[] = {"?0", "0 ?1", "?1", "?1", "?1", "1 ?2"};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_passes(&g, 0, expected[i]);
        obey(&g);
    }
}

TEST(coming_within_the_arrival_radius_counts_as_arrival) {
    guard g = ASKING(.point_to_point = true, .arrival_radius = 1);
    walk(&g, 0);
    assert_ok(answer(&g, GAS_MOVE_UNDER_WAY, VEC(1.5F)));
    assert_passes(&g, 1, "");
    assert_ok(answer(&g, GAS_MOVE_UNDER_WAY, VEC(0.5F)));
    assert_passes(&g, 1, "0 ?1");
    assert_at(g.events[0].position, VEC(0.5F), 0);
}

TEST(a_failed_move_is_retried_and_then_its_point_is_passed_over) {
    guard g = ASKING(.point_to_point = true, .retries = 1, .retry_delay = GAS_SECONDS(0.5));
    walk(&g, 0);
    assert_ok(answer(&g, GAS_MOVE_FAILED, VEC(0)));
    assert_story(&g, 1, "!0@0 ?0@0.5");
    assert_ok(answer(&g, GAS_MOVE_FAILED, VEC(0)));
    assert_story(&g, 1, "!0@0 ?1@0.5");
    obey(&g);
    assert_story(&g, 1, "1@0 ?2@0");
}

TEST(a_host_that_never_answers_times_out_and_a_route_that_ends_still_finishes) {
    guard g = ASKING(.timeout = 2 * GAS_SECOND, .order = GAS_ROUTE_ONCE);
    assert_story(&g, 99, "?0@0 !0@2 ?1@3 !1@5 ?2@6 !2@8 ?3@9 !3@11 .@11");
}

TEST(an_answer_that_is_late_repeated_or_withdrawn_is_refused) {
    guard g = ASKING(.point_to_point = true);
    walk(&g, 0);
    const uint32_t withdrawn = g.patrol.ticket;
    assert_ok(gas_patrol_pause(&g.patrol, NULL));
    assert_status(answer(&g, GAS_MOVE_ARRIVED, VEC(0)), GAS_REFUSED);
    assert_passes(&g, 1, "");
    assert_ok(gas_patrol_resume(&g.patrol, NULL));
    assert_passes(&g, 1, "?0");
    gas_error error;
    gas_patrol_answer(&g.patrol, g.route, withdrawn, GAS_MOVE_FAILED, VEC(0), &error);
    assert_error(error, GAS_REFUSED, "the ticket 1");
    assert_status(answer(&g, GAS_MOVE_ARRIVED, VEC(NAN)), GAS_ERROR_BAD_NUMBER);
    obey(&g);
    assert_status(answer(&g, GAS_MOVE_ARRIVED, VEC(0)), GAS_REFUSED);
}

TEST(after_a_chase_it_asks_first_for_the_nearest_place_on_the_curve) {
    guard g = ASKING(.move_spacing = 100);
    assert_ok(gas_patrol_rejoin(&g.patrol, g.route, VEC(20, 5), NULL));
    assert_passes(&g, 0, "?2");
    assert_at(g.events[0].position, VEC(11.25F, 5), 1e-5);
    obey(&g);
    assert_passes(&g, 0, "?2");
    obey(&g);
    assert_passes(&g, 0, "2 ?3");
}

TEST(a_wanderer_tries_somewhere_else_when_a_place_cannot_be_reached) {
    guard g = start_at(ROUTE(.host_moves = true, .wander_radius = 3), VEC(9));
    walk(&g, 0);
    const gas_vec3 first = g.events[0].position;
    assert_ok(answer(&g, GAS_MOVE_FAILED, VEC(9)));
    assert_story(&g, 1, "!0@0 ?0@1");
    assert_at(g.events[1].position, VEC(9), 3);
    assert_true(gas_vec3_distance(g.events[1].position, first) > 0);
}
