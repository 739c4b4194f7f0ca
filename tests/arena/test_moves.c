/* Dashes, knock-backs, shots and walls. */
#include "playing.h"

static struct session *session;
static const struct game *game;
static gas_actor hero, guard;

static void set(gas_actor actor, const char *attribute, double value) {
    assert_ok(
        gas_set_base(game->world, actor, gas_find_attribute(game->defs, attribute, NULL), value));
}

static void take_the_stage(struct session *opened) {
    session = opened;
    session->autopilot = false;
    game = &session->game;
    hero = hero_of(game);
    guard = first_with(session, KIND_GUARD);
    remove_the_mage(session);
    set(hero, "CritChance", 0);
}

/* The hero and the first guard, who stands still, and no other fighter. */
static void begin_a_duel(void) {
    take_the_stage(start(1));
    set(guard, "Speed", 0);
    EACH_ACTOR(actor, game->world) {
        if (is_foe(game, actor) && actor.id != guard.id) gas_actor_destroy(game->world, actor);
    }
}

static float x_of(gas_actor actor) {
    return position_of(game, actor).x;
}

static void press(enum button button, int frames_after) {
    play(session, (struct wishes){.hero.buttons = button}, 1);
    wait_frames(session, frames_after);
}

static void wait_for(enum tag tag) {
    for (int frame = 0; frame < 10 * STEPS_A_SECOND && !first_with(session, tag).id; frame++)
        wait_frames(session, 1);
    assert_true(first_with(session, tag).id);
}

TEST(the_shut_gate_and_the_ends_of_the_level_stop_a_run_and_a_dash) {
    static const struct {
        float from, move, stop;
    } CASES[] = {{GATE_X - 2, 1, GATE_X - 0.9F},
                 {GATE_X + 2, -1, GATE_X + 0.9F},
                 {LEVEL_START + 1, -1, LEVEL_START},
                 {LEVEL_END - 1, 1, LEVEL_END}};
    begin_a_duel();
    for (size_t i = 0; i < 2 * COUNT(CASES); i++) {
        put_hero(session, CASES[i / 2].from);
        play(session, (struct wishes){.hero = {CASES[i / 2].move, i % 2 ? BUTTON_DASH : 0}}, 60);
        assert_true(fabsf(x_of(hero) - CASES[i / 2].stop) < 0.01F);
    }
}

TEST(the_gate_shuts_behind_the_hero_even_if_the_intro_is_skipped) {
    take_the_stage(start_at_the_intro());
    assert_near(room_for(game, hero, -10), -10);
    ask(session, ASK_PROCEED);
    assert_true(fabsf(x_of(hero) + room_for(game, hero, -10) - GATE_X - 0.9F) < 0.01F);
}

TEST(a_dash_has_two_charges_and_follows_the_slope) {
    begin_a_duel();
    put_hero(session, 17);
    press(BUTTON_DASH, 12);
    assert_true(x_of(hero) >= 17 + 3.79F);
    assert_true(fabsf(feet_of(game, hero).y - ground_at(x_of(hero))) < 0.01F);
    press(BUTTON_DASH, 0);
    assert_true(has(game, hero, STATE_DASHING));
    wait_frames(session, 20);
    press(BUTTON_DASH, 0);
    assert_false(has(game, hero, STATE_DASHING));
    wait_frames(session, 80);
    press(BUTTON_DASH, 0);
    assert_true(has(game, hero, STATE_DASHING));
}

TEST(a_thrust_holds_both_and_knocks_the_hero_back_unless_he_is_dashing) {
    for (int dashes = 0; dashes < 2; dashes++) {
        begin_a_duel();
        const float x = x_of(guard) - 2;
        put_hero(session, x);
        wait_for(STATE_WINDING_UP);
        wait_frames(session, 32);
        press(dashes ? BUTTON_DASH : 0, 3);
        assert_false(has(game, guard, STATE_WINDING_UP));
        assert_near(attribute_of(game, hero, "Health"), dashes ? 200 : 186);
        assert_int_equal(gas_hold_left(game->world, guard) > 0, !dashes);
        assert_int_equal(gas_hold_left(game->world, hero) > 0, !dashes);
        if (dashes) continue;
        assert_near(x_of(hero), x);
        wait_frames(session, 30);
        assert_true(x_of(hero) < x - 0.39F && x_of(hero) > x - 0.6F);
        assert_near(position_of(game, hero).z, 0);
    }
}

TEST(a_guard_does_not_thrust_at_what_is_out_of_reach) {
    begin_a_duel();
    put_hero(session, x_of(guard) - 2.5F);
    for (int frame = 0; frame < 2 * STEPS_A_SECOND; frame++) {
        wait_frames(session, 1);
        assert_false(has(game, guard, STATE_WINDING_UP));
    }
    assert_true(has(game, guard, STATE_ALERT));
}

TEST(a_bolt_hurts_chills_and_alerts_a_guard_and_rewinds_in_flight) {
    begin_a_duel();
    put_hero(session, x_of(guard) - 9);
    press(BUTTON_SHOOT, 9);
    assert_true(first_with(session, SHOT_BOLT).id);
    assert_false(has(game, guard, STATE_ALERT));
    wait_frames(session, 30);
    assert_true(fabsf(100 - attribute_of(game, guard, "Health") - 13 * 100.0F / 115) < 0.01F);
    assert_int_equal(gas_stacks(game->world, guard, gas_find_effect(game->defs, "Chill", NULL)), 1);
    assert_true(!first_with(session, SHOT).id && has(game, guard, STATE_ALERT));

    const uint64_t after = hash_of(session);
    play(session, (struct wishes){.rewind = true}, 30 / REWIND_SPEED);
    assert_true(first_with(session, SHOT_BOLT).id);
    wait_frames(session, 30);
    assert_int_equal(hash_of(session), after);
}

TEST(a_bolt_flies_its_range_unless_the_rampart_or_the_gate_is_in_the_way) {
    static const struct { float from, to; } CASES[] = {{0, 16}, {16, 20.7F}, {33, GATE_X}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        begin_a_duel();
        assert_ok(gas_actor_destroy(game->world, guard));
        put_hero(session, CASES[i].from);
        float last = 0;
        for (press(BUTTON_SHOOT, 0); first_with(session, SHOT).id; wait_frames(session, 1))
            last = x_of(first_with(session, SHOT));
        assert_true(fabsf(last - CASES[i].to) < 0.45F);
    }
}

TEST(the_wardens_fire_burns_a_hero_who_does_not_jump) {
    for (int jumps = 0; jumps < 2; jumps++) {
        take_the_stage(start_at_the_intro());
        ask(session, ASK_PROCEED);
        set(named(session, "Warden"), "Speed", 0);
        wait_for(SHOT_WAVE);
        set(hero, "Health", 200);
        while (x_of(first_with(session, SHOT_WAVE)) > x_of(hero) + 3)
            wait_frames(session, 1);
        press(jumps ? BUTTON_JUMP : 0, 60);
        const gas_effect burn = gas_find_effect(game->defs, "Burn", NULL);
        assert_int_equal(gas_stacks(game->world, hero, burn), !jumps);
        assert_near(attribute_of(game, hero, "Health"), jumps ? 200 : 200 - 18 - 3);
    }
}
