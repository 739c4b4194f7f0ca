#include "rigs.h"

KEEPER(hitboxes)

enum { HEAD, PRONE, CAPSULE, BOX, BOTH };

typedef struct target {
    const gas_hitboxes *hitboxes;
    gas_hitbox_history *history;
} target;

static target make_target(void) {
    const gas_hitbox_desc head = {"a", .radius = 0.1F, .name = "Head"};
    const gas_hitbox_desc box = {"a", GAS_HITBOX_BOX, .centre = {0, 0, 0.5F},
                                 .half_size = {0.1F, 0.2F, 0.3F}, about(Z, 90)};
    const gas_hitbox_set_desc sets[] = {
        {"Head", {&head, 1}},
        {"Prone", {&head, 1}},
        {"Capsule",
         GAS_LIST(gas_hitbox_desc, {"a", GAS_HITBOX_CAPSULE, 0.1F, .end = {0, 0.5F, 0}})},
        {"Box", {&box, 1}},
        {"Both", GAS_LIST(gas_hitbox_desc, head, box)}};
    gas_error error;
    const gas_hitboxes *hitboxes =
        keep_hitboxes(gas_hitboxes_create(make_chain(1, X),
                                          &(gas_hitboxes_desc){.sets = GAS_ARRAY(sets), 4}, &error),
                      &error);
    void *memory = malloc(gas_hitbox_history_size(hitboxes));
    after_test(free, memory);
    return (target){hitboxes, gas_hitbox_history_place(hitboxes, memory,
                                                       gas_hitbox_history_size(hitboxes), NULL)};
}

static gas_status record(target one, gas_time time, gas_transform joint, int set, bool teleported) {
    const gas_matrix matrix = gas_matrix_from_transform(gas_transform_or_default(joint));
    return gas_hitbox_record(one.history, one.hitboxes,
                             &(gas_hitbox_step){time, &matrix, 1, set, teleported}, NULL);
}

static gas_hitbox_hit shoot(target one, gas_shot shot) {
    gas_hitbox_hit hit;
    assert_ok(gas_hitbox_cast(one.history, one.hitboxes, &shot, &hit, NULL));
    return hit;
}

static gas_hitbox_hit through(target one, gas_time time, float x) {
    return shoot(one, (gas_shot){time, {x, 0, -1000}, {x, 0, 1000}});
}

TEST(a_ray_hits_where_the_head_was_between_two_steps) {
    const target one = make_target();
    assert_false(through(one, 0, 0).hit);
    record(one, 0, (gas_transform){ORIGIN}, HEAD, false);
    record(one, S(0.1), (gas_transform){X}, HEAD, false);
    const gas_hitbox_hit hit = through(one, S(0.05), 0.5F);
    assert_true(hit.hit && !hit.clamped && !through(one, S(0.02), 0.5F).hit);
    assert_string_equal(hit.name, "Head");
    assert_string_equal(hit.joint_name, "a");
    assert_at(hit.point, VEC(0.5F, 0, -0.1F), 1e-6);
    assert_at(hit.normal, VEC(0, 0, -1), 1e-6);
}

TEST(nothing_is_interpolated_across_a_teleport_or_a_change_of_set) {
    for (int teleported = 0; teleported < 2; teleported++) {
        const target one = make_target();
        record(one, 0, (gas_transform){ORIGIN}, HEAD, false);
        record(one, S(0.1), (gas_transform){X}, teleported ? HEAD : PRONE, teleported);
        assert_false(through(one, S(0.05), 0.5F).hit);
        assert_true(through(one, S(0.09), 0).hit && through(one, S(0.1), 1).hit);
    }
}

TEST(a_time_outside_the_ring_is_clamped_and_says_so) {
    const target one = make_target();
    for (int step = 0; step < 10; step++)
        assert_ok(record(one, S(step), (gas_transform){{step}}, HEAD, false));
    const gas_hitbox_hit early = through(one, INT64_MIN, 6), late = through(one, S(50), 9);
    assert_true(early.hit && early.clamped && early.time == S(6));
    assert_true(late.hit && late.clamped && late.time == S(9));
    assert_status(record(one, S(8), (gas_transform){X}, HEAD, false), GAS_ERROR_BAD_NUMBER);
    assert_status(record(one, S(10), (gas_transform){{NAN}}, HEAD, false), GAS_ERROR_BAD_NUMBER);
    gas_transform joint;
    assert_int_equal(gas_hitbox_joint_at(one.history, one.hitboxes, S(7.5), 0, &joint), HEAD);
    assert_within(joint.translation.x, 7.5, 0);
}

TEST(the_nearest_hitbox_wins_and_a_shot_from_inside_hits_at_once) {
    const target one = make_target();
    record(one, 0, (gas_transform){ORIGIN}, BOTH, false);
    assert_int_equal(through(one, 0, 0).hitbox, 0);
    const gas_hitbox_hit back = shoot(one, (gas_shot){0, {0, 0, 9}, {0, 0, -9}});
    assert_int_equal(back.hitbox, 1);
    assert_at(back.normal, Z, 1e-6);
    const gas_hitbox_hit inside = shoot(one, (gas_shot){0});
    assert_true(inside.hit && inside.distance == 0);
    assert_false(shoot(one, (gas_shot){0, {0, 0, 9}, Z}).hit);
}

static float plain_gap(int set, gas_vec3 point) {
    if (set == CAPSULE)
        return gas_vec3_distance(point, VEC(0, gas_clampf(point.y, 0, 0.5F), 0)) - 0.1F;
    return gas_vec3_length(VEC(fmaxf(fabsf(point.x) - 0.2F, 0), fmaxf(fabsf(point.y) - 0.1F, 0),
                               fmaxf(fabsf(point.z - 0.5F) - 0.3F, 0)));
}

TEST(rays_and_sweeps_agree_with_marching_in_small_steps) {
    uint64_t seed = 1;
    const target one = make_target();
    int hits = 0;
    for (int round = 0; round < 1000; round++) {
        const int set = CAPSULE + round % 2;
        const gas_transform joint = {ORIGIN, any_rotation(&seed), {round % 3 ? 2 : -2, 2, 2}};
        gas_shot shot = {round, any_vector(&seed, -2, 2), .radius = round % 4 < 2 ? 0 : 0.3F};
        shot.to = any_vector(&seed, -1, 1);
        record(one, round, joint, set, false);
        const gas_hitbox_hit hit = shoot(one, shot);
        const gas_vec3 way = gas_vec3_direction(shot.from, shot.to);
        const float clear = hit.hit ? hit.distance : gas_vec3_distance(shot.from, shot.to);
        for (int step = 0; clear > 0 && step < 500; step++)
            assert_true(
                2 * plain_gap(set, gas_transform_point_back(
                                       joint, gas_vec3_add_scaled(shot.from, way,
                                                                  clear * (float)step / 500))) >
                shot.radius);
        if (!hit.hit || hit.distance == 0) continue;
        assert_within(plain_gap(set, gas_transform_point_back(joint, hit.point)), 0, 1e-5);
        hits++;
    }
    assert_true(hits > 100);
}
