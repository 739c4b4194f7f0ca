/* Seeded vectors and rotations, and comparisons with a tolerance. */
#ifndef TEST_CLOSE_H
#define TEST_CLOSE_H

#include "../support/check.h"

#define VEC(...) ((gas_vec3){__VA_ARGS__})
#define assert_within(value, expected, slack)                                                      \
    check_within(value, expected, slack, __FILE__, __LINE__)
#define assert_at(point, expected, slack)                                                          \
    assert_within(gas_vec3_distance(point, expected), 0, slack)
#define assert_turned(rotation, expected, slack)                                                   \
    check_turned(rotation, expected, slack, __FILE__, __LINE__)

static inline void check_within(double value, double expected, double slack, const char *file,
                                int line) {
    if (fabs(value - expected) <= slack) return;
    char message[96];
    (void)snprintf(message, sizeof message, "%.9g is not within %g of %.9g", value, slack,
                   expected);
    _assert_true(0, message, file, line);
}

static inline void check_turned(gas_quat rotation, gas_quat expected, double slack,
                                const char *file, int line) {
    check_within(gas_quat_dot(rotation, rotation), 1, 1e-4, file, line);
    check_within(gas_quat_angle(rotation, expected), 0, slack, file, line);
}

static inline float between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)pick(seed, 1 << 24) * 0x1p-24F;
}

static inline gas_vec3 any_vector(uint64_t *seed, float low, float high) {
    const float x = between(seed, low, high);
    const float y = between(seed, low, high);
    return VEC(x, y, between(seed, low, high));
}

static inline gas_quat any_rotation(uint64_t *seed) {
    const gas_vec3 part = any_vector(seed, -1, 1);
    return gas_quat_normalize((gas_quat){part.x, part.y, part.z, between(seed, -1, 1)});
}

static inline gas_transform any_transform(uint64_t *seed) {
    const gas_vec3 translation = any_vector(seed, -1, 1);
    const gas_quat rotation = any_rotation(seed);
    return (gas_transform){translation, rotation, any_vector(seed, 0.7F, 1.4F)};
}

static inline gas_quat about(gas_vec3 axis, double degrees) {
    return gas_quat_from_axis_angle(axis, GAS_DEGREES(degrees));
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

#endif
