#include "close.h"

static const gas_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1}, ZERO = {0, 0, 0};

TEST(a_relative_transform_unrotates_and_then_divides_by_scale) {
    const gas_transform base = {{10, 0, 0}, about(Z, 90), {2, 1, 1}};
    const gas_transform placed = {{10, 4, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    bool flattened = true;
    assert_at(gas_transform_relative(placed, base, &flattened).translation, VEC(2, 0, 0), 1e-6);
    assert_false(flattened);
}

TEST(a_zero_scale_gives_zero_on_that_axis_and_says_so) {
    const gas_transform base = {{0, 0, 0}, {0, 0, 0, 1}, {2, 0, 1}};
    const gas_transform placed = {{4, 4, 4}, {0, 0, 0, 1}, {1, 1, 1}};
    bool flattened = false;
    const gas_transform relative = gas_transform_relative(placed, base, &flattened);
    assert_at(relative.translation, VEC(2, 0, 4), 0);
    assert_at(relative.scale, VEC(0.5F, 0, 1), 0);
    assert_true(flattened);
}

TEST(composing_undoes_relative) {
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        const gas_transform a = any_transform(&seed);
        const gas_transform b = any_transform(&seed);
        const gas_transform back = gas_transform_compose(b, gas_transform_relative(a, b, NULL));
        assert_at(back.translation, a.translation, 1e-5);
        assert_turned(back.rotation, a.rotation, 1e-5);
        assert_at(back.scale, a.scale, 1e-5);
        assert_at(gas_transform_point_back(b, gas_transform_point(b, a.scale)), a.scale, 1e-5);
    }
}

TEST(from_to_is_exact_for_directions_that_are_nearly_opposite) {
    uint64_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        const gas_vec3 from = gas_vec3_normalize(any_vector(&seed, -1, 1));
        const gas_vec3 to = gas_vec3_add_scaled(gas_vec3_negate(from), any_vector(&seed, -1, 1),
                                                ldexpf(1, -(round % 30)));
        assert_at(gas_quat_rotate(gas_quat_from_to(from, to), from), gas_vec3_normalize(to), 2e-6);
    }
}

TEST(a_look_rotation_takes_any_axes) {
    const gas_quat look = gas_quat_look(X, Z, VEC(0, 5, 0), VEC(1, 1, 0));
    assert_at(gas_quat_rotate(look, X), Y, 1e-6);
    assert_at(gas_quat_rotate(look, Z), X, 1e-6);
    assert_at(gas_quat_rotate(gas_quat_look(X, Z, Z, Z), X), Z, 1e-6);
}

TEST(a_mirrored_or_flat_matrix_survives_becoming_a_transform) {
    const gas_vec3 SCALES[] = {{1, -2, 3}, {0, 2, 3}, {1, 0, 3}, {0, 0, 3}, {0, 0, 0}};
    for (size_t i = 0; i < COUNT(SCALES); i++) {
        const gas_matrix given = gas_matrix_from_transform(
            (gas_transform){{1, 2, 3}, about(VEC(1, 2, 3), 70), SCALES[i]});
        gas_matrix back = gas_matrix_from_transform(gas_matrix_to_transform(&given));
        for (size_t cell = 0; cell < 16; cell++)
            assert_within(back.m[cell], given.m[cell], 1e-5);
        assert_int_equal(gas_matrix_invert(&given, &back), i == 0);
    }
}

TEST(degenerate_directions_give_no_turn) {
    const gas_vec3 ODD[] = {ZERO, {NAN, 0, 0}, {INFINITY, 1, 0}};
    for (size_t i = 0; i < COUNT(ODD); i++) {
        assert_turned(gas_quat_from_axis_angle(ODD[i], 1), gas_quat_identity(), 0);
        assert_turned(gas_quat_from_to(ODD[i], Y), gas_quat_identity(), 0);
        assert_turned(gas_quat_look(X, Y, ODD[i], Y), gas_quat_identity(), 0);
        assert_within(gas_vec3_length(gas_vec3_perpendicular(ODD[i])), 1, 1e-6);
        assert_within(gas_vec3_angle(ODD[i], X), 0, 0);
    }
}
