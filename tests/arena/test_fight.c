/* The level and its fighters. */
#include "playing.h"

#include "game/figure.h"

TEST(bots_clear_the_yard_meet_the_boss_and_win) {
    struct session *session = start_at_the_intro();
    const struct game *game = &session->game;
    assert_near(level_variable(game, "fallen").number, 5);
    assert_false(named(session, "Warden").id);

    wait_frames(session, 3 * STEPS_A_SECOND);
    gas_cut cut;
    const gas_actor boss = named(session, "Warden");
    assert_true(gas_current_cut(game->world, &cut));
    assert_true(gas_vec3_distance(session->viewer.camera.view.position, cut.position) < 0.01F);
    assert_true(
        gas_playing_montage(game->world, boss, gas_find_montage(game->defs, "Roar", NULL)).serial);
    assert_near(feet_of(game, boss).y, 0);
    assert_near(position_of(game, named(session, "Gate")).y, 0);
    assert_near(attribute_of(game, boss, "Health"), attribute_of(game, boss, "MaxHealth"));

    /* The hero is kept alive, so that the outcome does not hang on the dice. */
    const gas_attribute health = gas_find_attribute(game->defs, "Health", NULL);
    bool enraged = false;
    for (int second = 0; second < 120 && !game_has_ended(game); second++) {
        gas_set_base(game->world, hero_of(game), health, 200);
        wait_frames(session, STEPS_A_SECOND);
        enraged |= spec_of(game, boss, "Thorns").serial != 0;
    }
    assert_true(enraged && game_has_ended(game) && has(game, boss, STATE_DEAD));
    assert_near(level_variable(game, "won").number, 1);
    assert_ok(gas_world_validate(game->world));
}

TEST(skipping_the_intro_still_brings_the_boss_and_does_not_pause) {
    struct session *session = start_at_the_intro();
    ask(session, ASK_PROCEED);
    assert_false(intro_of(&session->game).serial || session->paused);
    assert_true(named(session, "Warden").id);
    assert_string_equal(level_variable(&session->game, "objective").text, "Defeat the Warden");
}

TEST(a_guard_walks_its_beat_until_it_sees_the_hero) {
    struct session *session = start(1);
    const struct game *game = &session->game;
    const gas_actor guard = first_with(session, KIND_GUARD);
    float least = INFINITY, most = 0;
    for (int i = 0; i < 50; i++) {
        wait_frames(session, 10);
        least = fminf(least, position_of(game, guard).x);
        most = fmaxf(most, position_of(game, guard).x);
    }
    assert_true(fabsf(least - 12) < 0.2F && fabsf(most - 17) < 0.2F);
    assert_false(has(game, guard, STATE_ALERT));

    remove_the_mage(session);
    put_hero(session, position_of(game, guard).x - 5);
    wait_frames(session, 3 * STEPS_A_SECOND);
    assert_true(has(game, guard, STATE_ALERT));
    assert_true(attribute_of(game, hero_of(game), "Health") < 200);
}

TEST(three_presses_are_three_blows_and_the_last_stuns) {
    struct session *session = start(1);
    const struct game *game = &session->game;
    const gas_actor guard = first_with(session, KIND_GUARD);
    remove_the_mage(session);
    gas_set_base(game->world, hero_of(game), gas_find_attribute(game->defs, "CritChance", NULL), 0);
    put_hero(session, position_of(game, guard).x - 1.5F);
    for (int frame = 0; frame < 90 && !has(game, guard, STATE_STUNNED); frame++)
        play(session, (struct wishes){.hero = {0, frame % 2 ? BUTTON_ATTACK : 0}}, 1);
    assert_true(has(game, guard, STATE_STUNNED));
    const float dealt = (10 + 12 + 20) * 100.0F / 115; /* Against an armour of 15. */
    assert_true(fabsf(100 - attribute_of(game, guard, "Health") - dealt) < 0.01F);
}

TEST(a_hero_who_falls_ends_the_game_and_can_begin_again) {
    struct session *session = start(1);
    const struct game *game = &session->game;
    wait_frames(session, 1);
    const uint64_t first = hash_of(session);
    remove_the_mage(session);
    gas_set_base(game->world, hero_of(game), gas_find_attribute(game->defs, "Health", NULL), 1);
    put_hero(session, 12);
    wait_frames(session, 5 * STEPS_A_SECOND);
    assert_true(game_has_ended(game));
    assert_near(level_variable(game, "won").number, 0);
    ask(session, ASK_PROCEED);
    assert_int_equal(hash_of(session), first);
}

TEST(ik_puts_both_feet_on_a_slope_and_a_second_hand_on_the_spear) {
    struct session *session = start(1);
    struct figure figure;
    put_hero(session, 19.5F);
    wait_frames(session, 2);
    pose_figure(&session->game, hero_of(&session->game), &figure);
    const gas_vec3 feet[] = {gas_matrix_position(&figure.joints[BACK_FOOT]),
                             gas_matrix_position(&figure.joints[FRONT_FOOT])};
    assert_true(fabsf(feet[0].y - feet[1].y) > 0.1F);
    for (size_t i = 0; i < 2; i++)
        assert_true(fabsf(feet[i].y - ground_at(feet[i].x) - ANKLE_HEIGHT) < 0.02F);

    pose_figure(&session->game, first_with(session, KIND_GUARD), &figure);
    const gas_vec3 grip = gas_matrix_point(&figure.joints[FRONT_HAND], (gas_vec3){0.3F, 0, 0});
    assert_true(gas_vec3_distance(gas_matrix_position(&figure.joints[BACK_HAND]), grip) < 0.001F);
}

TEST(the_figure_lists_the_joints_as_the_content_does) {
    const gas_skeleton *skeleton = gas_pose_skeleton(start(1)->game.pose);
    assert_int_equal(gas_joint_count(skeleton), JOINT_COUNT);
    assert_string_equal(gas_joint_name(skeleton, HEAD), "Head");
    assert_string_equal(gas_joint_name(skeleton, FRONT_HAND), "FrontHand");
    assert_string_equal(gas_joint_name(skeleton, BACK_FOOT), "BackFoot");
    assert_string_equal(gas_joint_name(skeleton, CLOAK), "Cloak");
}

TEST(the_hall_moves_the_camera_back_and_a_stomp_shakes_it) {
    struct session *session = start(1);
    const struct game *game = &session->game;
    const gas_view *view = &session->viewer.camera.view;
    remove_the_mage(session);
    wait_frames(session, 2 * STEPS_A_SECOND);
    const float in_the_yard = view->position.z;
    put_hero(session, 55);
    wait_frames(session, 5 * STEPS_A_SECOND);
    assert_true(view->position.z > in_the_yard + 2);

    const gas_vec3 still = view->position;
    wait_frames(session, 4);
    assert_true(gas_vec3_distance(view->position, still) < 0.005F);
    gas_execute_cue(game->world, hero_of(game),
                    &(gas_cue){.tag = gas_find_tag(game->defs, "Cue.Stomp", NULL)}, NULL);
    wait_frames(session, 4);
    assert_true(gas_vec3_distance(view->position, still) > 0.02F);
}
