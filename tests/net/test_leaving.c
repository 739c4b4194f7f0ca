/* A player's inputs end with the player. */
#include "match.h"

static player *begin_channelling(const gas_server_desc *desc) {
    start("inputs: [wave]\nabilities: {Channel: {input: fire, steps: wait_release}}");
    grant(hero, "Channel");
    serve(desc);
    player *me = join(FAIR, hero);
    assert_ok(gas_press(me->world, hero, INPUT("fire"), NULL));
    assert_ok(gas_press(me->world, hero, INPUT("wave"), NULL));
    play_for(0.5);
    assert_int_equal(running(hero, "Channel"), 1);
    return me;
}

static void assert_both_released(void) {
    assert_int_equal(running(hero, "Channel"), 0);
    frame();
    assert_int_equal(times_served(GAS_NOTICE_INPUT_RELEASED), 2);
}

TEST(a_player_who_leaves_releases_their_inputs) {
    player *me = begin_channelling(NULL);
    assert_ok(gas_client_leave(me->client));
    play_for(0.2);
    assert_both_released();
}

TEST(a_player_who_times_out_releases_their_inputs) {
    player *me = begin_channelling(&(gas_server_desc){.timeout = GAS_SECOND});
    me->asleep = true;
    play_for(0.9);
    assert_int_equal(running(hero, "Channel"), 1);
    play_for(0.3);
    assert_both_released();
}

TEST(a_player_who_is_dismissed_or_cut_off_releases_their_inputs_at_once) {
    const player *me = begin_channelling(NULL);
    assert_ok(gas_server_dismiss(server, me->peer, NULL));
    assert_both_released();
    clean_up_now();
    me = begin_channelling(NULL);
    assert_ok(gas_server_end_peer(server, me->peer, GAS_BROKEN, NULL));
    assert_both_released();
}

TEST(a_new_owner_does_not_inherit_the_old_ones_inputs) {
    const player *me = begin_channelling(NULL);
    const player *other = join(FAIR, OWNER);
    assert_ok(gas_server_set_owner(server, hero, me->peer));
    assert_int_equal(running(hero, "Channel"), 1);
    assert_ok(gas_server_set_owner(server, hero, other->peer));
    assert_both_released();
}

TEST(what_the_host_presses_after_taking_an_actor_over_stays_down) {
    player *me = begin_channelling(NULL);
    assert_ok(gas_server_set_owner(server, hero, (gas_peer){0}));
    press(hero, "fire");
    assert_ok(gas_client_leave(me->client));
    play_for(2);
    assert_int_equal(running(hero, "Channel"), 1);
}

static bool disown(gas_world *in, const gas_asked *asked, void *user) {
    (void)in;
    (void)user;
    if (asked->kind != GAS_ASKED_AIM) return true;
    assert_ok(gas_server_set_owner(server, asked->actor, (gas_peer){0}));
    return false;
}

TEST(an_owner_that_a_rule_takes_away_is_released_by_the_end_of_the_frame) {
    player *me = begin_channelling(&(gas_server_desc){.validate = disown});
    assert_ok(gas_set_aim(me->world, hero, NULL));
    play_for(0.3);
    assert_both_released();
    assert_int_equal(errors, 0);
}

TEST(the_owner_of_an_unowned_actor_is_nobody_and_not_everyone) {
    start("tags: [Any]");
    serve(&(gas_server_desc){.selective = true, .max_peers = 1});
    const player *me = join(FAIR, hero);
    const gas_peer nobodies[] = {gas_server_owner_of(server, orc), gas_server_add_peer(server, 9),
                                 gas_server_next_peer(server, me->peer)};
    for (size_t i = 0; i < COUNT(nobodies); i++) {
        assert_int_equal(nobodies[i].id, 0);
        assert_ok(gas_server_set_relevant(server, orc, nobodies[i], true));
    }
    play_for(0.5);
    assert_false(gas_actor_exists(me->world, orc));
    assert_ok(gas_server_set_relevant(server, orc, (gas_peer){0}, true));
    assert_ok(gas_server_set_relevant(server, orc, nobodies[0], false));
    assert_false(gas_server_is_relevant(server, orc, nobodies[0]));
    play_for(0.5);
    assert_true(gas_actor_exists(me->world, orc));
}
