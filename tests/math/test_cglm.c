/* The maths against an independent library. */
#include "close.h"

#include <cglm/cglm.h>

#define AS_VEC3(v) ((vec3){(v).x, (v).y, (v).z})

static void to_versor(gas_quat q, versor out) {
    glm_quat_init(out, q.x, q.y, q.z, q.w);
}

static gas_quat of_versor(const versor q) {
    return (gas_quat){q[0], q[1], q[2], q[3]};
}

static void to_mat4(gas_transform transform, mat4 out) {
    versor rotation;
    to_versor(transform.rotation, rotation);
    glm_translate_make(out, AS_VEC3(transform.translation));
    glm_quat_rotate(out, rotation, out);
    glm_scale(out, AS_VEC3(transform.scale));
}

static void assert_same_matrix(gas_matrix ours, mat4 theirs) {
    for (size_t i = 0; i < 16; i++)
        assert_within(ours.m[i], theirs[i / 4][i % 4], 2e-5);
}

TEST(rotations_agree_with_cglm) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        const gas_quat a = any_rotation(&seed);
        const gas_quat b = any_rotation(&seed);
        const gas_vec3 v = any_vector(&seed, -2, 2);
        const float amount = between(&seed, 0, 1);
        versor first, second, result;
        vec3 turned;
        to_versor(a, first);
        to_versor(b, second);
        glm_quat_mul(first, second, result);
        assert_turned(gas_quat_multiply(a, b), of_versor(result), 1e-5);
        glm_quat_rotatev(first, AS_VEC3(v), turned);
        assert_at(gas_quat_rotate(a, v), VEC(turned[0], turned[1], turned[2]), 1e-5);
        assert_within(gas_vec3_angle(v, gas_quat_rotate(a, v)), glm_vec3_angle(AS_VEC3(v), turned),
                      1e-3);
        glm_quat_slerp(first, second, amount, result);
        assert_turned(gas_quat_slerp(a, b, amount), of_versor(result), 1e-4);
        glm_quat_nlerp(first, second, amount, result);
        assert_turned(gas_quat_nlerp(a, b, amount), of_versor(result), 1e-5);
        glm_quatv(result, amount * 3, AS_VEC3(v));
        assert_turned(gas_quat_from_axis_angle(v, amount * 3), of_versor(result), 1e-5);
        assert_within(gas_quat_to_axis_angle(of_versor(result), NULL), amount * 3, 1e-5);
    }
}

TEST(matrices_agree_with_cglm) {
    uint64_t seed = 2;
    for (int round = 0; round < 2000; round++) {
        const gas_transform a = any_transform(&seed);
        const gas_transform b = any_transform(&seed);
        const gas_matrix parent = gas_matrix_from_transform(a);
        const gas_matrix child = gas_matrix_from_transform(b);
        mat4 first, second, product, inverse;
        to_mat4(a, first);
        to_mat4(b, second);
        assert_same_matrix(parent, first);
        assert_same_matrix(gas_matrix_from_transform(gas_matrix_to_transform(&parent)), first);
        glm_mat4_mul(first, second, product);
        gas_matrix ours = gas_matrix_multiply(&parent, &child);
        assert_same_matrix(ours, product);
        glm_mat4_inv(product, inverse);
        assert_true(gas_matrix_invert(&ours, &ours));
        assert_same_matrix(ours, inverse);
    }
}
