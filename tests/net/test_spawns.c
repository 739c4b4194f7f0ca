/* Actors that a client's prediction makes, and how the server's take over from them. */
#include "match.h"

static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Fly]\n"
    "attribute_sets: {Chest: {Size: {base: 1, max: Gold}, Gold: {base: 1, audience: owner}}}\n"
    "volumes: {Bell: {centre: [0, 0, 0], radius: 0.5}}\n"
    "effects: {Strike: {executions: stock.damage}}\n"
    "abilities:\n"
    "  Throw: {native: stock.Projectile, uses: [Strike, Flight]}\n"
    "  Hurl: {native: stock.Projectile, uses: [Strike, Flight], execution: server_only}\n"
    "  Flight: {native: stock.Flight, uses: Fly, numbers: [20, 1]}\n";

static const float SPEED = 20;

static gas_actor next_shot(gas_world *in, gas_actor after) {
    do
        after = gas_actor_next(in, after);
    while (after.id && gas_actor_key(in, after));
    return after;
}

/* The host's physics, on both sides: shots fly along x, and report meeting the orc. */
static void fly(const gas_network_step *step) {
    for (gas_actor shot = {0}; (shot = next_shot(step->world, shot)).id;) {
        gas_placement body = gas_placement_of(step->world, shot);
        body.position.x += SPEED * (float)gas_to_seconds(step->length);
        gas_set_placement(step->world, shot, body);
        if (!gas_actor_exists(step->world, orc)) continue;
        const gas_vec3 victim = gas_placement_of(step->world, orc).position;
        gas_set_touching(step->world, shot, orc, gas_vec3_distance(body.position, victim) < 0.5F);
    }
}

static player *begin(weather sky, bool selective) {
    start(CONTENT);
    gas_add_attributes(world, hero, SET("Combat"));
    place(hero, -100, 0);
    place(orc, 0, 50);
    grant(hero, "Throw");
    grant(hero, "Hurl");
    serve(&(gas_server_desc){.step = fly, .selective = selective});
    /* With room for the worst of the weather, so that no command is late. */
    player *me = add_player(
        sky, hero, &(gas_client_desc){.step = fly, .margin = sky.loss ? GAS_SECOND / 8 : 0});
    play_for(3);
    told(me, 0);
    return me;
}

/* Gives the shot as it is near the end of its flight. */
static gas_actor follow_a_throw(player *me) {
    const gas_time thrown = gas_now(me->world);
    ask(me, "Throw", OWNER);
    gas_actor shot = {0};
    while (gas_now(me->world) - thrown < GAS_SECONDS(0.9)) {
        shot = next_shot(me->world, (gas_actor){0});
        assert_true(shot.id && !next_shot(me->world, shot).id);
        const double flown = gas_placement_of(me->world, shot).position.x + 100;
        assert_true(fabs(flown - SPEED * gas_to_seconds(gas_now(me->world) - thrown)) < 0.01);
        frame();
    }
    return shot;
}

IN_ALL_WEATHERS(a_predicted_projectile_is_where_it_should_be_in_every_frame) {
    player *me = begin(sky, false);
    const gas_actor shot = follow_a_throw(me);
    assert_int_equal(gas_client_standing_of(me->client, shot), GAS_PREDICTED);
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_agrees(me);
}

TEST(what_a_projectile_leaves_as_it_is_destroyed_is_predicted_too) {
    start("effects: {Fuse: {duration: infinite, finally: [{spawn: Shard}, {spawn: Shard}]}}\n"
          "templates: {Shard: {duration: 5}, Grenade: {duration: 0.5, on_apply: Fuse}}\n"
          "abilities: {Lob: {steps: {spawn: Grenade}}}\n");
    place(hero, 0, 0);
    grant(hero, "Lob");
    serve(NULL);
    player *me = join(FAIR, hero);
    ask(me, "Lob", OWNER);
    play_for(1.5);
    size_t shards = 0;
    for (gas_actor shard = {0}; (shard = next_shot(me->world, shard)).id; shards++)
        assert_int_equal(gas_client_standing_of(me->client, shard), GAS_PREDICTED);
    assert_int_equal(shards, 2);
}

TEST(a_predicted_projectile_starts_out_relevant_to_its_maker_alone) {
    player *me = begin(FAIR, true);
    player *other = join(FAIR, OWNER);
    const gas_actor shot = follow_a_throw(me);
    assert_int_equal(gas_client_standing_of(other->client, shot), GAS_ABSENT);
}

static size_t verdicts_on_touches(const player *me, gas_notice_kind verdict) {
    size_t count = 0;
    for (const gas_notice *notice = me->heard; notice < me->heard + me->heard_count; notice++)
        count += notice->kind == verdict &&
                 (notice->about == GAS_NOTICE_TOUCHED || notice->about == GAS_NOTICE_UNTOUCHED);
    return count;
}

static void expect_one_touch_confirmed(player *me) {
    play_for(0.5);
    told(me, 0);
    ask(me, "Throw", OWNER);
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_TOUCHED), 1);
    assert_int_equal(verdicts_on_touches(me, GAS_NOTICE_CONFIRMED), 2);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
}

/* The nearest is reached before the server's takes over, and the farthest long after. */
static const float DISTANCES[] = {1, 2, 3, 5, 15};

IN_ALL_WEATHERS(a_predicted_projectiles_touch_of_an_enemy_is_confirmed) {
    player *me = begin(sky, false);
    for (size_t i = 0; i < COUNT(DISTANCES); i++) {
        place(orc, DISTANCES[i] - 100, 0);
        expect_one_touch_confirmed(me);
    }
}

IN_ALL_WEATHERS(a_predicted_projectiles_touch_of_a_volume_is_confirmed) {
    player *me = begin(sky, false);
    assert_ok(gas_add_volume(world, OWNER, (gas_volume){handle_of(GAS_KIND_VOLUME, "Bell")}));
    for (size_t i = 1; i < COUNT(DISTANCES); i++) {
        place(hero, -DISTANCES[i], 0);
        expect_one_touch_confirmed(me);
    }
}

static gas_actor launch(player *me, const char *ability) {
    ask(me, ability, OWNER);
    play_for(0.3);
    return next_shot(world, (gas_actor){0});
}

TEST(a_client_does_not_own_the_projectile_that_it_predicts) {
    player *me = begin(FAIR, false);
    const gas_actor shot = launch(me, "Throw");
    gas_add_attributes(world, shot, SET("Chest"));
    gas_set_base(world, shot, ATTRIBUTE("Gold"), 777);
    gas_set_base(world, shot, ATTRIBUTE("Size"), 50);
    gas_cancel_all(me->world, shot);
    play_for(0.3);
    assert_int_equal(gas_client_owned(me->client, NULL, 0), 1);
    assert_int_equal(gas_server_owner_of(server, shot).id, 0);
    assert_int_equal(running(shot, "Flight"), 1);
    assert_near(seen(me, shot, "Size"), 50);
    assert_near(seen(me, shot, "Gold"), 1);
}

TEST(the_host_has_the_last_word_on_an_actor_that_a_client_has_made) {
    player *me = begin(FAIR, false);
    const gas_actor shot = launch(me, "Throw");
    const gas_peer owners[] = {me->peer, {0}};
    const gas_standing standings[] = {GAS_OWNED, GAS_PROXY};
    for (size_t i = 0; i < COUNT(owners); i++) {
        assert_ok(gas_server_set_owner(server, shot, owners[i]));
        play_for(0.15);
        assert_int_equal(gas_client_standing_of(me->client, shot), standings[i]);
    }
    assert_ok(gas_server_set_relevant(server, shot, me->peer, false));
    play_for(0.15);
    assert_int_equal(gas_client_standing_of(me->client, shot), GAS_ABSENT);
}

TEST(an_actor_that_no_prediction_has_made_is_a_proxy) {
    player *me = begin(FAIR, false);
    assert_int_equal(gas_client_standing_of(me->client, launch(me, "Hurl")), GAS_PROXY);
}
