/* Hitbox history, and shots at a past time, in a world. */
#include "rig.h"

static void cross(const char *last_set, bool teleported) {
    start_rig();
    record_at(orc, "Tall", (gas_vec3){0, 0, 0}, false);
    advance(0.1);
    record_at(orc, last_set, (gas_vec3){1, 0, 0}, teleported);
}

TEST(a_ray_at_a_past_time_hits_between_steps_and_names_the_bone) {
    cross("Tall", false);
    const gas_cast_hit hit = shoot_through(world, 0.5F, 0.05);
    gas_transform joint;
    assert_true(hit.target.actor.id == orc.id && hit.set.id == HITBOXES("Tall").id && !hit.clamped);
    assert_string_equal(hit.name, "Skull");
    assert_string_equal(hit.joint_name, "Head");
    assert_int_equal(hit.target.part, 1);
    assert_true(fabsf(hit.distance - 9.9F) < 1e-5F);
    assert_false(shoot_through(world, 0.5F, 0).target.actor.id);
    assert_true(gas_past_hitbox(world, orc, GAS_SECONDS(0.05), 0, &joint).id == hit.set.id);
    assert_near(joint.translation.x, 0.5);
}

TEST(nothing_is_interpolated_across_a_teleport_or_a_change_of_set) {
    for (int teleported = 0; teleported < 2; teleported++) {
        cross(teleported ? "Tall" : "Low", teleported);
        assert_false(shoot_through(world, 0.5F, 0.05).target.actor.id);
        assert_string_equal(shoot_through(world, 0, 0.05).name, "Skull");
        assert_string_equal(shoot_through(world, 1, 0).name, teleported ? "Skull" : "Root");
        clean_up_now();
    }
}

TEST(a_time_before_the_history_is_clamped_and_says_so) {
    start_rig();
    gas_set_rate(world, orc, 0);
    for (int step = 0; step < 10; step++) {
        advance(0.1);
        record_at(orc, "Tall", (gas_vec3){-5, 0, 0}, false);
        record_at(orc, "Tall", (gas_vec3){(float)step, 0, 0}, false);
    }
    const gas_cast_hit hit = shoot_through(world, 6, 100);
    assert_true(hit.target.actor.id && hit.clamped && hit.ago == GAS_SECONDS(0.3));
    assert_ok(gas_forget_hitboxes(world, orc));
    assert_false(shoot_through(world, 9, 0).target.actor.id);
}

TEST(a_sweep_hits_the_nearest_actor_that_is_not_ignored_or_filtered_out) {
    start_rig();
    record_at(hero, "Tall", (gas_vec3){0, 0, 5}, false);
    record_at(orc, "Tall", (gas_vec3){0, 0, 2}, false);
    gas_cast_desc sweep = {0, {0.3F, 0, 0}, {0.3F, 0, 9}, 0.25F, .filter = CONDITION("Alive")};
    gas_cast_hit hit;
    assert_false(shoot_through(world, 0.3F, 0).target.actor.id);
    gas_cast_shot(world, &sweep, &hit);
    assert_true(hit.target.actor.id == orc.id);
    gas_add_tag(world, orc, TAG("Dead"));
    gas_cast_shot(world, &sweep, &hit);
    assert_true(hit.target.actor.id == hero.id);
    sweep.ignored = hero;
    gas_cast_shot(world, &sweep, &hit);
    assert_string_equal(hit.name, "");
}

TEST(a_bad_shot_or_step_names_its_cause_and_changes_nothing) {
    cross("Tall", false);
    gas_cast_hit hit;
    gas_matrix joints[] = {gas_matrix_identity(), {{NAN}}};
    assert_rejected(gas_record_hitboxes(world, orc, HITBOXES("Tall"), joints, 2, false),
                    GAS_ERROR_BAD_NUMBER, "joint 'Head'");
    assert_rejected(gas_record_hitboxes(world, orc, HITBOXES("Tall"), joints, 1, false),
                    GAS_ERROR_INVALID, "each joint: 2, not 1");
    assert_rejected(gas_cast_shot(world, &(gas_cast_desc){-1}, &hit), GAS_ERROR_BAD_NUMBER,
                    "rewind");
    assert_rejected(gas_cast_shot(world, &(gas_cast_desc){.radius = -1}, &hit),
                    GAS_ERROR_BAD_NUMBER, "radius");
    assert_rejected(gas_cast_shot(world, NULL, &hit), GAS_ERROR_NULL, "the shot");
}
