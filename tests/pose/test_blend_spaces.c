#include "rigs.h"

KEEPER(blend_space)

#define SPACE(...) make_space((gas_blend_space_desc){GAS_LIST(gas_blend_point, __VA_ARGS__)})

static gas_blend_space *make_space(gas_blend_space_desc desc) {
    gas_error error;
    return keep_blend_space(gas_blend_space_create(&desc, &error), &error);
}

static float weight_of(const gas_blend_space *space, float x, float y, int sample) {
    const gas_blend_weights blend = gas_blend_space_weights(space, x, y);
    float sum = 0, found = 0;
    for (size_t i = 0; i < blend.count; i++) {
        sum += blend.weights[i];
        if (blend.samples[i] == sample) found = blend.weights[i];
    }
    assert_within(sum, 1, 1e-6);
    return found;
}

TEST(weights_are_barycentric_and_clamped_to_the_hull) {
    const gas_blend_space *space = SPACE({0, 0}, {1, 0}, {0, 1});
    for (int sample = 0; sample < 3; sample++) {
        assert_within(weight_of(space, 0.25F, 0.25F, sample), sample ? 0.25 : 0.5, 0);
        assert_within(weight_of(space, 1, 1, sample), sample ? 0.5 : 0, 0);
    }
    assert_within(weight_of(space, NAN, INFINITY, 0), 1, 0);
}

TEST(one_two_and_collinear_samples_work) {
    assert_within(weight_of(SPACE({3, 4}), 9, -1e30F, 0), 1, 0);
    assert_within(weight_of(SPACE({0}, {4}), 1, 7, 1), 0.25, 1e-6);
    const gas_blend_space *line = SPACE({0, 0}, {3, 3}, {1, 1});
    assert_within(weight_of(line, 2, 2, 2), 0.5, 1e-6);
    assert_within(weight_of(line, 9, 9, 1), 1, 0);
}

TEST(a_direction_wraps) {
    const gas_blend_space *ring = make_space(
        (gas_blend_space_desc){GAS_LIST(gas_blend_point, {-180}, {-90}, {0}, {90}, {180}), 360});
    assert_within(weight_of(ring, 135, 0, 0), 0.5, 1e-6);
    assert_within(weight_of(ring, 135 - 720, 0, 3), 0.5, 1e-6);
}

TEST(scattered_samples_reproduce_the_input_and_never_jump) {
    for (uint64_t round = 0; round < 60; round++, clean_up_now()) {
        uint64_t seed = round;
        gas_blend_point points[16] = {{0, 0}, {6, 0}, {0, 270}, {6, 270}};
        for (size_t i = 4; i < COUNT(points); i++) {
            points[i].x = round % 3 ? between(&seed, 0.3F, 5.7F) : (float)(i - i % 4) / 4 * 1.5F;
            points[i].y = round % 3 ? between(&seed, 10, 260) : (float)(i % 4) * 90;
        }
        const bool wraps = round % 2;
        const gas_blend_space *space =
            make_space((gas_blend_space_desc){GAS_ARRAY(points), 0, wraps ? 360 : 0});
        for (int probe = 0; probe < 200; probe++) {
            const float x = between(&seed, 0, 6), y = between(&seed, 0, wraps ? 360 : 270);
            float mean_x = 0, mean_y = 0;
            for (int sample = 0; sample < (int)COUNT(points); sample++) {
                const float weight = weight_of(space, x, y, sample);
                mean_x += weight * points[sample].x;
                mean_y += weight * points[sample].y;
                if (wraps && probe < 20)
                    assert_within(weight_of(space, x, -0.001F, sample),
                                  weight_of(space, x, 0.001F, sample), 0.01);
            }
            assert_within(mean_x, x, 1e-4);
            if (!wraps) assert_within(mean_y, y, 1e-3);
        }
    }
}

TEST(samples_at_one_place_are_refused) {
    assert_refused(gas_blend_space_create(
                       &(gas_blend_space_desc){GAS_LIST(gas_blend_point, {1}, {2}, {1})}, &error),
                   GAS_ERROR_DUPLICATE, "0 and 2");
}
