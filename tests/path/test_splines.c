#include "paths.h"

static gas_vec3 at(const gas_spline *spline, double parameter) {
    return gas_spline_at_parameter(spline, parameter).position;
}

static void assert_frame(gas_spline_sample sample) {
    assert_within(gas_vec3_length(sample.tangent), 1, 1e-5);
    assert_within(gas_vec3_length(sample.normal), 1, 1e-5);
    assert_within(gas_vec3_dot(sample.tangent, sample.normal), 0, 1e-4);
    assert_at(sample.binormal, gas_vec3_cross(sample.normal, sample.tangent), 1e-5);
}

TEST(the_side_of_a_closed_square_has_its_known_length_and_midpoint) {
    const gas_spline *square = SPLINE(SQUARE, .closed = true);
    assert_within(gas_spline_at_point(square, 1).distance, 10.509492, 1e-6);
    assert_within(gas_spline_length(square), 4 * 10.509492, 4e-6);
    assert_at(at(square, 0.5), VEC(5, -1.25F, 0), 1e-6);
    assert_at(gas_spline_position(square, 10.509492 / 2), VEC(5, -1.25F, 0), 1e-4);
    assert_at(gas_spline_at_parameter(square, 0.5).tangent, VEC(1, 0, 0), 1e-6);
}

static bool runs_backward(gas_spline_knots knots) {
    const gas_spline *line = SPLINE(POINTS({{0}}, {{10}}, {{11}}, {{21}}), .knots = knots);
    for (int i = 0; i < 3000; i++)
        if (at(line, (i + 1) / 1000.0).x < at(line, i / 1000.0).x) return true;
    return false;
}

TEST(uneven_points_never_run_backward_unless_the_knots_are_uniform) {
    assert_false(runs_backward(GAS_KNOTS_CENTRIPETAL));
    assert_false(runs_backward(GAS_KNOTS_CHORDAL));
    assert_true(runs_backward(GAS_KNOTS_UNIFORM));
}

TEST(each_kind_follows_its_own_formula) {
    const gas_spline *linear = SPLINE(SQUARE, .kind = GAS_SPLINE_LINEAR);
    assert_near(gas_spline_length(linear), 30);
    assert_at(gas_spline_position(linear, 12.5), VEC(10, 2.5F, 0), 1e-6);
    assert_at(gas_spline_at_point(linear, 1).tangent, VEC(0, 1, 0), 0);

    const gas_spline *bezier =
        SPLINE(POINTS({{0}, .leave = {0, 4}}, {{8}, .arrive = {0, 4}}), .kind = GAS_SPLINE_BEZIER);
    assert_at(at(bezier, 0.5), VEC(4, 3, 0), 0);
    assert_at(gas_spline_at_point(bezier, 1).tangent, VEC(0, -1, 0), 0);

    const gas_spline *hermite = SPLINE(POINTS({{0}, .leave = {0, 4}}, {{8}, .arrive = {0, -4}}),
                                       .kind = GAS_SPLINE_HERMITE);
    assert_at(at(hermite, 0.5), VEC(4, 1, 0), 0);
}

TEST(a_closed_spline_wraps_and_an_open_one_stops_at_its_ends) {
    const gas_spline *ring = SPLINE(SQUARE, .kind = GAS_SPLINE_LINEAR, .closed = true);
    assert_true(gas_spline_is_closed(ring));
    assert_at(gas_spline_position(ring, 45), VEC(5, 0, 0), 1e-5);
    assert_at(gas_spline_position(ring, -5), VEC(0, 5, 0), 1e-5);
    assert_at(at(ring, -0.5), VEC(0, 5, 0), 0);
    assert_at(gas_spline_at_point(ring, 5).position, VEC(10, 0, 0), 0);
    assert_at(gas_spline_position(ring, INFINITY), VEC(0), 0);

    const gas_spline *open = SPLINE(SQUARE);
    assert_at(gas_spline_position(open, INFINITY), VEC(0, 10, 0), 0);
    assert_at(gas_spline_position(open, -1), VEC(0), 0);
    assert_at(gas_spline_position(open, NAN), VEC(0), 0);
    assert_at(at(open, NAN), VEC(0), 0);
    assert_near(gas_spline_at_point(open, SIZE_MAX).distance, gas_spline_length(open));
}

TEST(no_points_one_point_and_repeated_points_give_defined_answers) {
    const gas_spline *const empties[] = {NULL, new_spline(NULL), SPLINE(.closed = true)};
    for (size_t i = 0; i < COUNT(empties); i++) {
        assert_near(gas_spline_length(empties[i]), 0);
        assert_at(gas_spline_position(empties[i], 1), VEC(0), 0);
        assert_at(gas_spline_at_distance(empties[i], 1).tangent, VEC(0), 0);
        assert_at(gas_spline_nearest(empties[i], VEC(1)).position, VEC(0), 0);
        assert_int_equal(gas_spline_nearest_point(empties[i], VEC(1)), 0);
    }
    const gas_spline *const dots[] = {SPLINE(POINTS({{3}})), SPLINE(POINTS({{3}}), .closed = true),
                                      SPLINE(POINTS({{3}}, {{3}}, {{3}}), .closed = true)};
    for (size_t i = 0; i < COUNT(dots); i++) {
        assert_at(gas_spline_at_distance(dots[i], 5).position, VEC(3), 0);
        assert_at(gas_spline_nearest(dots[i], VEC(9, 9)).position, VEC(3), 0);
        assert_at(gas_spline_at_parameter(dots[i], 0.5).normal, VEC(0), 0);
    }
    assert_at(at(SPLINE(POINTS({{0}}, {{4}})), 0.25), VEC(1), 0);
    const gas_spline *corner = SPLINE(POINTS({{0}}, {{0}}, {{4}}, {{4}}, {{4, 3}}, {{4, 3}}));
    assert_near(gas_spline_length(corner), 7);
    assert_at(gas_spline_at_point(corner, 0).tangent, VEC(1), 1e-6);
    assert_at(gas_spline_at_point(corner, 2).tangent, VEC(0, 1), 1e-6);
    assert_at(gas_spline_at_point(corner, 5).tangent, VEC(0, 1), 1e-6);
}

TEST(a_curve_that_stands_still_at_its_ends_still_has_tangents_there) {
    const gas_spline *eased = SPLINE(POINTS({{0}}, {{0, 5}}), .kind = GAS_SPLINE_BEZIER);
    assert_at(gas_spline_at_point(eased, 0).tangent, VEC(0, 1), 1e-6);
    assert_at(gas_spline_at_point(eased, 1).tangent, VEC(0, 1), 1e-6);
    assert_at(gas_spline_position(eased, 0.05), VEC(0, 0.05F), 1e-4);
}

TEST(distances_agree_with_a_fine_polyline_at_any_scale) {
    enum { SLICES = 1500 };
    static const float SCALES[] = {1e-6F, 1, 1e9F};
    uint64_t seed = 1;
    for (uint64_t round = setting("GASKIT_ROUNDS", 150); round--; clean_up_now()) {
        const gas_spline *spline = any_spline(&seed, SCALES[round % 3]);
        const double slack = 1e-4 * gas_spline_length(spline);
        const size_t sides = gas_spline_point_count(spline) - !gas_spline_is_closed(spline);
        gas_vec3 last = at(spline, 0);
        double walked = 0;
        for (size_t i = 1; i < sides * SLICES; i++) {
            const gas_spline_sample sample = gas_spline_at_parameter(spline, (double)i / SLICES);
            walked += gas_vec3_distance(last, sample.position);
            last = sample.position;
            assert_within(sample.distance, walked, slack);
            assert_at(gas_spline_position(spline, walked), last, slack);
            assert_frame(sample);
        }
        walked += gas_vec3_distance(last, at(spline, (double)sides));
        assert_within(gas_spline_length(spline), walked, slack);
    }
}

static gas_vec3 extreme_vector(uint64_t *seed) {
    static const float SIZES[] = {0, 1e-44F, 1e-20F, 1, 1, GAS_MAX_COORDINATE};
    const gas_vec3 direction = any_vector(seed, -1, 1);
    return gas_vec3_scale(direction, SIZES[pick(seed, COUNT(SIZES))]);
}

TEST(points_of_wildly_different_sizes_give_sound_samples_and_patrols) {
    uint64_t seed = 3;
    for (uint64_t round = setting("GASKIT_ROUNDS", 300); round--; clean_up_now()) {
        gas_spline_point points[4] = {{{1}}};
        for (size_t i = 1; i < COUNT(points); i++) {
            points[i].position = extreme_vector(&seed);
            points[i].arrive = extreme_vector(&seed);
            points[i].leave = extreme_vector(&seed);
        }
        const gas_spline *spline =
            SPLINE(GAS_ARRAY(points), (gas_spline_kind)(round % 4), (gas_spline_knots)(round % 3),
                   .closed = round % 5 < 2, .up = extreme_vector(&seed));
        const double length = gas_spline_length(spline);
        guard g = start_at(ROUTE(.path = spline, .speed = (float)(length / 20)), VEC(1));
        for (int i = 0; i <= 16; i++) {
            assert_frame(gas_spline_at_parameter(spline, i / 4.0));
            assert_frame(gas_spline_at_distance(spline, length * i / 16));
            assert_frame(gas_spline_nearest(spline, extreme_vector(&seed)));
            walk(&g, 1);
            assert_at(g.patrol.position, VEC(1), 1.001 * length + 1e-6);
            assert_within(gas_vec3_length(g.patrol.facing), 1, 1e-5);
        }
    }
}

TEST(no_place_on_the_curve_is_nearer_than_the_nearest) {
    uint64_t seed = 2;
    for (uint64_t round = setting("GASKIT_ROUNDS", 400); round--; clean_up_now()) {
        const gas_spline *spline = any_spline(&seed, 10);
        const gas_vec3 query = any_vector(&seed, -12, 12);
        const gas_spline_sample nearest = gas_spline_nearest(spline, query);
        const double length = gas_spline_length(spline);
        const float gap = gas_vec3_distance(nearest.position, query);
        assert_at(gas_spline_position(spline, nearest.distance), nearest.position, 1e-4 * length);
        for (int i = 0; i <= 2000; i++)
            assert_true(gas_vec3_distance(gas_spline_position(spline, length * i / 2000), query) >
                        gap - 1e-5);
    }
    const gas_spline *square = SPLINE(SQUARE, .closed = true);
    assert_within(gas_spline_nearest(square, VEC(5, -9)).parameter, 0.5, 1e-9);
    assert_int_equal(gas_spline_nearest_point(square, VEC(8, 7)), 2);
    assert_near(gas_spline_nearest(square, VEC(NAN)).distance, 0);
    assert_int_equal(gas_spline_nearest_point(square, VEC(NAN)), 0);
}

TEST(normals_lean_toward_any_up_and_survive_a_climb_straight_along_it) {
    const gas_spline *ramp =
        SPLINE(POINTS({{0}}, {{4, 0, 3}}, {{4, 0, 9}}), .up = {0, 0, 2}, .kind = GAS_SPLINE_LINEAR);
    assert_at(gas_spline_at_parameter(ramp, 0.5).normal, VEC(-0.6F, 0, 0.8F), 1e-6);
    assert_at(gas_spline_at_parameter(ramp, 1.5).normal, VEC(-1, 0, 0), 1e-6);
}

TEST(carried_normals_go_upside_down_in_a_loop_and_meet_without_a_jump) {
    const gas_spline *loop = SPLINE(SQUARE, .closed = true, .rolls = true, .up = {0, 1, 0});
    assert_at(gas_spline_at_parameter(loop, 0.5).normal, VEC(0, 1), 1e-5);
    assert_at(gas_spline_at_parameter(loop, 2.5).normal, VEC(0, -1), 1e-5);

    const gas_spline *knot = SPLINE(
        POINTS({{0}}, {{9, 1, 4}}, {{8, 9, -5}}, {{1, 7, 6}}, {{-6, 2, -3}}), .closed = true);
    const double step = gas_spline_length(knot) / 4000;
    for (int i = 0; i <= 4000; i++) {
        const gas_spline_sample here = gas_spline_at_distance(knot, i * step);
        const gas_spline_sample next = gas_spline_at_distance(knot, (i + 1) * step);
        assert_within(gas_vec3_dot(next.normal, here.binormal), 0, 0.005);
        assert_true(gas_vec3_dot(next.normal, here.normal) > 0.99);
    }
}

TEST(a_local_spline_answers_in_world_space_and_a_sample_can_ride_a_carrier) {
    const gas_transform place = {{100, 0, 0}, about(VEC(0, 0, 1), 90), {2, 1, 1}};
    const gas_spline *local = SPLINE(SQUARE, .up = {0, 0, 1});
    const gas_spline *world = SPLINE(SQUARE, .up = {0, 0, 1}, .placement = &place);
    assert_at(gas_spline_at_point(world, 1).position, VEC(100, 20, 0), 1e-4);
    for (int i = 0; i <= 12; i++) {
        const gas_spline_sample placed = gas_spline_at_parameter(world, i / 4.0);
        const gas_spline_sample carried =
            gas_spline_carry(gas_spline_at_parameter(local, i / 4.0), place);
        assert_at(carried.position, placed.position, 1e-4);
        assert_at(carried.tangent, placed.tangent, 1e-5);
        assert_at(carried.binormal, placed.binormal, 1e-5);
    }
    assert_within(gas_spline_length(SPLINE(SQUARE, .kind = GAS_SPLINE_LINEAR, .placement = &place)),
                  50, 1e-4);
    const gas_spline_sample end = gas_spline_at_point(local, 3);
    assert_at(gas_spline_carry(end, (gas_transform){{NAN}}).position, end.position, 0);
}

static gas_error refusal(const gas_spline_desc *desc) {
    gas_error error = {0};
    assert_null(gas_spline_create(desc, &error));
    return error;
}

#define assert_refused(code, part, ...)                                                            \
    assert_error(refusal(&(gas_spline_desc){__VA_ARGS__}), code, part)

TEST(a_bad_descriptor_is_refused_with_the_place_of_the_fault) {
    static const gas_spline_point ONE = {0};
    assert_refused(GAS_ERROR_BAD_NUMBER, "points[1].position: it is not finite",
                   POINTS({{0}}, {{0, NAN}}));
    assert_refused(GAS_ERROR_BAD_NUMBER, "points[0].leave: it has the coordinate",
                   POINTS({.leave = {1e13F}}));
    assert_refused(GAS_ERROR_BAD_NUMBER, "once placed", POINTS({{1e9F}}),
                   .placement = &(gas_transform){.scale = {1e9F, 1, 1}});
    assert_refused(GAS_ERROR_BAD_NUMBER, "placement.rotation",
                   .placement = &(gas_transform){.rotation.w = NAN});
    assert_refused(GAS_ERROR_LIMIT, "16384", .points = {&ONE, GAS_MAX_SPLINE_POINTS + 1});
    assert_refused(GAS_ERROR_NULL, "no items", .points = {NULL, 2});
    assert_refused(GAS_ERROR_INVALID, "kind: it is 4", .kind = (gas_spline_kind)4);
}

TEST(a_plain_array_of_positions_serves_as_points) {
    const gas_vec3 corners[] = {{0}, {3}, {3, 4}};
    const gas_spline *spline =
        SPLINE(.points = {(const void *)corners, 3, sizeof *corners}, .kind = GAS_SPLINE_LINEAR);
    assert_near(gas_spline_length(spline), 7);
}

TEST(running_out_of_memory_at_any_point_leaks_nothing) {
    bool made = false;
    for (size_t failing = 1; !made; failing++) {
        counted_memory memory = {.fail_from = failing};
        gas_error error = {0};
        gas_spline *spline =
            gas_spline_create(&(gas_spline_desc){SQUARE, .allocator = counting(&memory)}, &error);
        gas_route *route = gas_route_create(
            &(gas_route_desc){.path = spline, .allocator = counting(&memory)}, &error);
        made = spline && route;
        assert_int_equal(error.status, made ? GAS_OK : GAS_ERROR_NO_MEMORY);
        gas_route_destroy(route);
        gas_spline_destroy(spline);
        assert_int_equal(memory.bytes, 0);
    }
}
