#include "paths.h"

/* A side a second. */
#define ROUND_SQUARE(...)                                                                          \
    ROUTE(.path = SPLINE(SQUARE, .kind = GAS_SPLINE_LINEAR, .closed = true), .speed = 10,          \
          __VA_ARGS__)

TEST(each_order_visits_the_points_as_stated_and_a_long_step_reports_them_all) {
    for (int straight = 0; straight < 2; straight++) {
        guard g = start_at(ROUND_SQUARE(.point_to_point = straight), VEC(0));
        assert_passes(&g, 4, "0 1 2 3 0");
        g = start_at(ROUND_SQUARE(.point_to_point = straight, .reversed = true), VEC(0));
        assert_passes(&g, 4, "0 3 2 1 0");
        g = start_at(ROUND_SQUARE(.point_to_point = straight, .order = GAS_ROUTE_PING_PONG),
                     VEC(0));
        assert_passes(&g, 7, "0 1 2 3 2 1 0 1");
        g = start_at(ROUND_SQUARE(.point_to_point = straight, .order = GAS_ROUTE_ONCE), VEC(0));
        assert_passes(&g, 99, "0 1 2 3 .");
        assert_int_equal(gas_patrol_next_event(&g.patrol, g.route), GAS_FOREVER);
    }
    guard g = start_at(ROUND_SQUARE(.order = GAS_ROUTE_ONCE, .reversed = true), VEC(0, 10));
    assert_passes(&g, 99, "3 2 1 0 .");
    g = start_at(ROUND_SQUARE(.order = GAS_ROUTE_PING_PONG, .reversed = true), VEC(0, 10));
    assert_passes(&g, 4, "3 2 1 0 1");
}

TEST(a_patrol_along_the_curve_keeps_its_speed_and_faces_the_way_it_goes) {
    const gas_spline *path = SPLINE(SQUARE, .closed = true);
    for (int sign = -1; sign < 2; sign += 2) {
        guard g = start_at(ROUTE(.path = path, .speed = 3, .reversed = sign < 0), VEC(0));
        for (int i = 1; i < 400; i++) {
            walk(&g, 0.05);
            const gas_spline_sample expected = gas_spline_at_distance(path, sign * 0.15 * i);
            assert_at(g.patrol.position, expected.position, 1e-4);
            assert_at(g.patrol.facing, gas_vec3_scale(expected.tangent, (float)sign), 1e-4);
        }
    }
}

TEST(point_to_point_cuts_across_the_curve_and_a_loop_closes_an_open_path_in_a_line) {
    guard g = start_at(ROUTE(.path = SPLINE(SQUARE), .point_to_point = true), VEC(0));
    walk(&g, 5);
    assert_at(g.patrol.position, VEC(5, 0), 0);
    g = start_at(ROUTE(.path = SPLINE(SQUARE)), VEC(0));
    assert_passes(&g, gas_spline_length(gas_route_definition(g.route)->path) + 4, "0 1 2 3");
    assert_at(g.patrol.position, VEC(0, 6), 1e-5);
}

TEST(waits_hold_the_patrol_and_it_can_tell_when_to_wake) {
    guard g = start_at(ROUND_SQUARE(.wait = GAS_SECONDS(0.5),
                                    .waits = GAS_LIST(gas_route_wait, {1, 2 * GAS_SECOND}, {2, 0})),
                       VEC(-10));
    assert_int_equal(gas_patrol_next_event(&g.patrol, g.route), 0);
    assert_story(&g, 3, ">0@0 0@1 >1@1.5 1@2.5");
    assert_at(g.patrol.position, VEC(10), 0);
    assert_int_equal(gas_patrol_next_event(&g.patrol, g.route), GAS_SECONDS(1.5));
    assert_story(&g, 3, ">2@1.5 2@2.5 >3@2.5");
    assert_story(&g, 0, "");
}

TEST(extra_waits_vary_within_their_bounds) {
    guard g = start_at(ROUND_SQUARE(.wait = GAS_SECOND, .extra_wait = GAS_SECOND), VEC(0));
    gas_time least = GAS_TIME_MAX;
    gas_time most = 0;
    walk(&g, 200);
    for (size_t i = 2; i < g.count; i += 2) {
        const gas_time wait = g.events[i].time - g.events[i - 1].time;
        least = wait < least ? wait : least;
        most = wait > most ? wait : most;
    }
    assert_within(gas_to_seconds(least), 1.05, 0.05);
    assert_within(gas_to_seconds(most), 1.95, 0.05);
}

TEST(an_arrival_radius_ends_a_leg_short_of_its_point) {
    guard g = start_at(ROUND_SQUARE(.point_to_point = true, .arrival_radius = 2), VEC(1));
    assert_story(&g, 0.7, ">0@0 0@0 >1@0 1@0.7 >2@0.7");
    assert_at(g.patrol.position, VEC(8), 0);
}

TEST(with_one_point_or_one_place_it_arrives_once_and_stays) {
    const gas_spline *const paths[] = {SPLINE(POINTS({{2}})), SPLINE(POINTS({{2}}, {{2}}, {{2}}))};
    for (size_t i = 0; i < 6; i++) {
        guard g = start_at(ROUTE(.path = paths[i % 2], .order = (gas_route_order)(i / 2)), VEC(0));
        assert_story(&g, 100, ">0@0 0@2 .@2");
        assert_story(&g, 100, "");
        assert_at(g.patrol.position, VEC(2), 0);
    }
    guard g = start_at(ROUTE(.path = SPLINE(POINTS({{0}}, {{1}}, {{1}}, {{2}}))), VEC(0));
    assert_story(&g, 1.5, ">0@0 0@0 >1@0 1@1 >2@1 2@1 >3@1");
}

TEST(with_no_path_it_wanders_on_the_ground_near_home) {
    const gas_vec3 home = {50, 60, 70};
    const gas_vec3 up = {0.6F, 0, 0.8F};
    guard g = start_at(ROUTE(.path = new_spline(NULL), .wander_radius = 4, .up = up), home);
    guard flier = start_at(ROUTE(.wander_radius = 4), home);
    float furthest = 0;
    float highest = 0;
    for (int i = 0; i < 2000; i++) {
        const gas_vec3 before = g.patrol.position;
        walk(&g, 0.25);
        walk(&flier, 0.25);
        assert_at(g.patrol.position, before, 0.2501);
        assert_within(gas_vec3_dot(gas_vec3_sub(g.patrol.position, home), up), 0, 1e-4);
        assert_at(flier.patrol.position, home, 4.001);
        furthest = fmaxf(furthest, gas_vec3_distance(g.patrol.position, home));
        highest = fmaxf(highest, gas_vec3_dot(gas_vec3_sub(flier.patrol.position, home), up));
    }
    assert_within(furthest, 3.9, 0.101);
    assert_true(highest > 2);

    guard other = g;
    assert_ok(gas_patrol_start(&other.patrol, g.route, home, 8, NULL));
    assert_ok(gas_patrol_advance(&other.patrol, g.route, 500 * GAS_SECOND, NULL, NULL));
    assert_true(gas_vec3_distance(other.patrol.position, g.patrol.position) > 0.01);
}

TEST(a_wanderer_favours_no_direction) {
    guard g = start_at(ROUTE(.up = {0, 0, 1}), VEC(0));
    int quarters[4] = {0};
    for (int stops = 0; stops < 2000;) {
        walk(&g, 50);
        for (const gas_patrol_event *event = g.events; event < g.events + g.count; event++) {
            if (event->kind != GAS_PATROL_ARRIVED) continue;
            quarters[(event->position.x > 0) + 2 * (event->position.y > 0)]++;
            stops++;
        }
    }
    for (size_t i = 0; i < COUNT(quarters); i++)
        assert_within(quarters[i], 500, 70);
}

TEST(after_a_chase_it_rejoins_at_the_nearest_place_and_keeps_its_direction) {
    guard g = start_at(ROUND_SQUARE(.order = GAS_ROUTE_PING_PONG), VEC(0));
    assert_passes(&g, 3.5, "0 1 2 3");
    assert_ok(gas_patrol_pause(&g.patrol, NULL));
    assert_ok(gas_patrol_rejoin(&g.patrol, g.route, VEC(15, 7), NULL));
    assert_story(&g, 1.5, ">1@0 >1@0.5 1@1.2 >0@1.2");
    assert_at(g.events[0].position, VEC(10, 7), 1e-6);

    g = start_at(ROUND_SQUARE(.point_to_point = true), VEC(0));
    assert_ok(gas_patrol_rejoin(&g.patrol, g.route, VEC(14, 7), NULL));
    assert_story(&g, 0.5, ">2@0 2@0.5 >3@0.5");

    g = start_at(ROUND_SQUARE(.order = GAS_ROUTE_ONCE), VEC(0));
    walk(&g, 9);
    assert_ok(gas_patrol_rejoin(&g.patrol, g.route, VEC(0), NULL));
    assert_story(&g, 9, ">3@0 3@1 .@1");
}

TEST(a_pause_stops_its_time_and_a_rate_changes_its_speed_in_mid_leg) {
    for (int straight = 0; straight < 2; straight++) {
        guard g = start_at(ROUND_SQUARE(.point_to_point = straight), VEC(0));
        walk(&g, 0.5);
        assert_ok(gas_patrol_pause(&g.patrol, NULL));
        assert_int_equal(gas_patrol_next_event(&g.patrol, g.route), GAS_FOREVER);
        assert_story(&g, 10, "");
        assert_ok(gas_patrol_resume(&g.patrol, NULL));
        assert_ok(gas_patrol_set_rate(&g.patrol, g.route, 0, NULL));
        assert_story(&g, 10, "");
        assert_at(g.patrol.position, VEC(5), 1e-6);
        assert_ok(gas_patrol_set_rate(&g.patrol, g.route, 0.5F, NULL));
        assert_story(&g, 3, "1@1 >2@1 2@3 >3@3");
    }
}

TEST(it_survives_a_path_that_is_shortened_or_taken_away) {
    guard g = start_at(ROUND_SQUARE(.reversed = false), VEC(0));
    walk(&g, 2.5);
    g.route = ROUND_SQUARE(.wait = GAS_SECOND);
    assert_story(&g, 0, "");
    g.route = ROUTE(.path = SPLINE(POINTS({{0}}, {{10}})), .speed = 10);
    assert_int_equal(gas_patrol_next_event(&g.patrol, g.route), 0);
    assert_story(&g, 2.5, ">1@0 >1@1 1@1.5 >0@1.5 0@2.5 >1@2.5");
    g.route = ROUTE(.wander_radius = 1);
    walk(&g, 20);
    assert_true(g.count > 4);
    assert_at(g.patrol.position, VEC(0), 1);
}

static const gas_route *any_route(uint64_t *seed) {
    gas_route_desc desc = {.path = pick(seed, 6) ? any_spline(seed, 5) : NULL};
    desc.order = (gas_route_order)pick(seed, 3);
    desc.reversed = pick(seed, 2);
    desc.point_to_point = pick(seed, 2);
    desc.speed = between(seed, 4, 20);
    desc.arrival_radius = pick(seed, 2) ? 0.1F : 0;
    desc.wait = pick(seed, 2) * GAS_SECONDS(0.3);
    desc.extra_wait = pick(seed, 2) * GAS_SECONDS(0.2);
    desc.host_moves = !pick(seed, 5);
    desc.timeout = GAS_SECONDS(0.7);
    desc.retries = pick(seed, 3);
    return new_route(&desc);
}

typedef struct record {
    gas_patrol patrol;
    uint64_t events; /* A hash of them, with times from the start. */
} record;

/* A step of 0 sleeps from each event to the next, as a world would. */
static record play(const gas_route *route, gas_time length, gas_time step) {
    record made = {start_at(route, VEC(1, 2, 3)).patrol};
    for (gas_time now = 0, slice; now < length; now += slice) {
        gas_patrol_event events[64];
        gas_patrol_log log = {events, COUNT(events)};
        slice = step ? step : gas_patrol_next_event(&made.patrol, route);
        const bool wakes = !step && slice != GAS_FOREVER && slice <= length - now;
        if (!step && !wakes) slice = length - now;
        assert_ok(gas_patrol_advance(&made.patrol, route, slice, &log, NULL));
        assert_true(step || wakes == (log.count > 0));
        for (size_t i = 0; i < log.count; i++) {
            assert_true(step || events[i].time == slice);
            events[i].time += now;
            made.events = hash_bytes(made.events, &events[i], sizeof *events);
        }
    }
    return made;
}

TEST(thirty_sixty_and_144_hertz_and_sleeping_give_the_same_events_and_state) {
    static const gas_time STEPS[] = {GAS_SECOND / 60, GAS_SECOND / 144, 0};
    uint64_t seed = 3;
    for (uint64_t round = setting("GASKIT_ROUNDS", 300); round--; clean_up_now()) {
        const gas_route *route = any_route(&seed);
        const record expected = play(route, 12 * GAS_SECOND, GAS_SECOND / 30);
        assert_true(expected.events != 0);
        for (size_t i = 0; i < COUNT(STEPS); i++) {
            const record other = play(route, 12 * GAS_SECOND, STEPS[i]);
            assert_memory_equal(&other, &expected, sizeof other);
        }
    }
}

TEST(every_build_gives_the_same_bits) {
    uint64_t seed = 4;
    uint64_t hash = 0;
    for (int round = 0; round < 40; round++) {
        const record made = play(any_route(&seed), 9 * GAS_SECOND, GAS_SECOND / 60);
        const gas_spline_sample sample = gas_spline_nearest(any_spline(&seed, 3), VEC(1, 1, 1));
        hash = hash_bytes(hash_bytes(hash, &made, sizeof made), &sample, sizeof sample);
    }
    assert_int_equal(hash, 0x09D515ADDF7D0A7DU);
}

TEST(skipping_laps_ends_where_walking_them_does_and_counts_every_event) {
    uint64_t seed = 5;
    for (int round = 0; round < 40; round++, clean_up_now()) {
        guard g = start_at(any_route(&seed), VEC(0));
        gas_patrol skipper = g.patrol;
        uint64_t events = 0;
        for (int i = 0; i < 40000; i++) {
            walk(&g, 3);
            events += g.count;
        }
        gas_patrol_log log = {g.events, 5};
        assert_ok(gas_patrol_advance(&skipper, g.route, 120000 * GAS_SECOND, &log, NULL));
        assert_memory_equal(&skipper, &g.patrol, sizeof skipper);
        assert_int_equal(log.count + log.dropped, events);
    }
}

TEST(the_longest_step_returns_even_if_a_lap_has_no_length) {
    const gas_spline *pair = SPLINE(POINTS({{0}}, {{2}}));
    const gas_spline *only_the_way_back =
        SPLINE(POINTS({{0}, .arrive = {0, 1}}, {{0}}), .kind = GAS_SPLINE_BEZIER, .closed = true);
    const gas_route *const routes[] = {
        ROUTE(.path = pair, .point_to_point = true, .arrival_radius = 1),
        ROUTE(.path = pair, .speed = 1e12F, .extra_wait = 2),
        ROUTE(.path = only_the_way_back, .order = GAS_ROUTE_PING_PONG),
        ROUTE(.path = pair, .host_moves = true, .timeout = 1, .retry_delay = 1, .retries = 15),
        ROUTE(.wander_radius = 1e-30F),
        new_route(NULL)};
    for (size_t i = 0; i < COUNT(routes); i++) {
        guard g = start_at(routes[i], VEC(1));
        gas_patrol_log log = {0};
        assert_ok(gas_patrol_advance(&g.patrol, g.route, GAS_TIME_MAX, &log, NULL));
        assert_ok(gas_patrol_advance(&g.patrol, g.route, GAS_TIME_MAX, NULL, NULL));
        assert_true(log.dropped > 100000000);
        assert_at(g.patrol.position, VEC(1), 5);
    }
}

TEST(a_bad_call_says_why_and_changes_nothing) {
    guard g = start_at(ROUND_SQUARE(.wait = 0), VEC(0));
    const gas_patrol before = g.patrol;
    gas_error error;
    gas_patrol_advance(&g.patrol, g.route, gas_seconds(NAN), NULL, &error);
    assert_error(error, GAS_ERROR_BAD_NUMBER, "the step");
    gas_patrol_advance(&g.patrol, g.route, 1, &(gas_patrol_log){.capacity = 1}, &error);
    assert_error(error, GAS_ERROR_NULL, "the log");
    gas_patrol_advance(&g.patrol, NULL, 1, NULL, &error);
    assert_error(error, GAS_ERROR_NULL, "the route");
    gas_patrol_advance(&(gas_patrol){0}, g.route, 1, NULL, &error);
    assert_error(error, GAS_ERROR_INVALID, "gas_patrol_start");
    gas_patrol_rejoin(&g.patrol, g.route, VEC(NAN), &error);
    assert_error(error, GAS_ERROR_BAD_NUMBER, "the position");
    gas_patrol_set_rate(&g.patrol, g.route, -1, &error);
    assert_error(error, GAS_ERROR_BAD_NUMBER, "the rate is -1");
    gas_patrol_answer(&g.patrol, g.route, 0, GAS_MOVE_ARRIVED, VEC(0), &error);
    assert_error(error, GAS_ERROR_INVALID, "host_moves");
    assert_status(gas_patrol_start(&g.patrol, g.route, VEC(INFINITY), 0, NULL),
                  GAS_ERROR_BAD_NUMBER);
    assert_status(gas_patrol_pause(NULL, NULL), GAS_ERROR_NULL);
    assert_memory_equal(&g.patrol, &before, sizeof before);

    assert_null(gas_route_create(&(gas_route_desc){.speed = NAN}, &error));
    assert_error(error, GAS_ERROR_BAD_NUMBER, "speed: it is not finite");
    assert_null(gas_route_create(
        &(gas_route_desc){SPLINE(SQUARE), .waits = GAS_LIST(gas_route_wait, {4, 1})}, &error));
    assert_error(error, GAS_ERROR_INVALID, "waits[0].point: it is 4, but the path has 4 points");
    assert_null(gas_route_create(&(gas_route_desc){SPLINE(SQUARE), .move_spacing = 1e-4F}, &error));
    assert_error(error, GAS_ERROR_LIMIT, "4096 moves");
}

TEST(the_field_list_covers_the_whole_patrol) {
    assert_fields_cover(gas_patrol_state());
}
