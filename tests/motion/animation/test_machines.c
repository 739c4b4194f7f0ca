/* An actor's state machine, layers and pose. */
#include "rig.h"

TEST(a_parameter_moves_the_machine_before_the_call_returns) {
    start_rig();
    assert_true(gas_parameter_of(world, hero, "Mood") == 2);
    assert_ok(gas_set_parameter(world, hero, "speed", 1));
    assert_string_equal(take_log(GAS_ON(ANIMATION)), "hero enters state Move");
    assert_string_equal(animation_of(hero).state, "Move");
    assert_true(root_x(world, hero) == 1);
}

TEST(the_notifies_of_a_state_are_gameplay_events_at_their_own_instants) {
    start_rig();
    gas_set_parameter(world, hero, "Speed", 1);
    advance(1.6);
    assert_ok(gas_enter_state(world, hero, "Move", 0));
    assert_events("0.25 Step, 0.5 Air.Begin, 0.75 Air.End, 1.25 Step, 1.5 Air.Begin, 1.6 Air.End");
}

TEST(an_idle_actor_has_no_timer_and_its_loop_still_goes_round) {
    start_rig();
    advance(1);
    assert_true(animation_of(hero).next_event_in == GAS_FOREVER);
    advance(1000.25);
    assert_near(animation_of(hero).phase, 0.25);
    assert_true(animation_of(hero).next_event_in == GAS_FOREVER);
}

TEST(content_alone_links_a_clip_set_which_fades_in_and_keeps_the_phase) {
    start_rig();
    gas_set_parameter(world, hero, "Speed", 1);
    advance(0.125);
    gas_take_notices(world);
    activate(hero, "Stumble", OWNER);
    assert_string_equal(take_log(GAS_ON(ANIMATION)), "hero links Hurt");
    advance(0.25);
    assert_near(animation_of(hero).phase, 0.375);
    assert_near(gas_clip_set_weight(world, hero, CLIP_SET("Hurt")), 0.5);
    assert_near(root_x(world, hero), 2);
    assert_ok(gas_link_clip_set(world, hero, (gas_clip_set){0}, 0));
    assert_true(root_x(world, hero) == 1 && !animation_of(hero).linked.id);
}

TEST(content_alone_gives_an_actor_its_animator) {
    start(RIG_WITH("abilities:",
                   "abilities:\n  Live: {native: stock.Animate, uses: Biped, trigger: granted}"));
    grant(orc, "Live");
    assert_string_equal(animation_of(orc).state, "Idle");
}

TEST(setting_a_parameter_to_the_value_that_it_has_changes_nothing) {
    start_rig();
    advance(0.5);
    const uint64_t hash = gas_world_hash(world);
    assert_ok(gas_set_parameter(world, hero, "Mood", 2));
    assert_true(gas_world_hash(world) == hash);
}

TEST(a_copy_of_the_animation_gives_the_same_pose_with_no_world) {
    start_rig();
    play("Plain");
    advance(0.125);
    const gas_animator *animator = gas_defs_animator(defs, ANIMATOR("Biped"), NULL);
    uint64_t memory[512];
    gas_error error;
    gas_pose *poses[3];
    for (size_t i = 0; i < 3; i++)
        poses[i] = gas_pose_create(animation_of(hero).skeleton, NULL);
    assert_ok(gas_animation_evaluate(poses[0],
                                     gas_copy_animation(world, hero, memory, sizeof memory, NULL),
                                     animator, poses + 1, NULL));
    assert_true(gas_pose_get(poses[0], 0).translation.x == 4 && root_x(world, hero) == 4);
    assert_null(gas_copy_animation(world, hero, memory, 8, &error));
    assert_contains(error.message, "bytes");
    assert_null(gas_copy_animation(world, orc, memory, sizeof memory, &error));
    assert_status(error.status, GAS_ERROR_MISSING);
    for (size_t i = 0; i < 3; i++)
        gas_pose_destroy(poses[i]);
}

TEST(root_motion_gathers_until_it_is_taken) {
    start_rig();
    play("Dash");
    advance(0.25);
    assert_near(gas_take_root_motion(world, hero).translation.z, 1);
    advance(5);
    assert_near(gas_take_root_motion(world, hero).translation.z, 3);
    assert_near(gas_take_root_motion(world, hero).translation.z, 0);
}

TEST(a_bad_call_names_its_cause_and_changes_nothing) {
    start_rig();
    gas_set_animator(world, orc, ANIMATOR("Statue"));
    const gas_actor bare = spawn(world, 3);
    const gas_active_montage reload = play("Reload");
    advance(0.1);
    assert_rejected(gas_set_parameter(world, hero, "Sped", 1), GAS_ERROR_UNKNOWN_NAME, "'Speed'");
    assert_rejected(gas_set_parameter(world, hero, NULL, 1), GAS_ERROR_UNKNOWN_NAME, "parameter");
    assert_rejected(gas_set_parameter(world, hero, "Speed", NAN), GAS_ERROR_BAD_NUMBER, "finite");
    assert_rejected(gas_set_parameter(world, bare, "Speed", 1), GAS_ERROR_MISSING, "no animator");
    assert_rejected(gas_enter_state(world, hero, "Move", -1), GAS_ERROR_BAD_NUMBER, "a time");
    assert_rejected(gas_link_clip_set(world, orc, CLIP_SET("Hurt"), 0), GAS_ERROR_MISMATCH,
                    "clip set 'Hurt' is not for animator 'Statue'");
    assert_rejected(gas_start_montage(world, orc, MONTAGE("Swing"), NULL), GAS_ERROR_MISMATCH,
                    "montage 'Swing'");
    assert_rejected(
        gas_start_montage(world, hero, MONTAGE("Swing"), &(gas_start_montage_desc){-101}),
        GAS_ERROR_BAD_NUMBER, "rate");
    assert_rejected(gas_jump_to_section(world, reload, "Clos"), GAS_ERROR_UNKNOWN_NAME, "'Close'");
    assert_rejected(gas_set_next_section(world, reload, "Open", "X"), GAS_ERROR_UNKNOWN_NAME,
                    "'X'");
    assert_rejected(gas_cancel_montage(world, (gas_active_montage){hero, 99}, 0),
                    GAS_ERROR_STALE_HANDLE, "no longer exists");
    assert_rejected(gas_pose_actor(world, hero, NULL), GAS_ERROR_NULL, "pose");
    assert_status(gas_set_parameter(NULL, hero, "Speed", 1), GAS_ERROR_NULL);
}
