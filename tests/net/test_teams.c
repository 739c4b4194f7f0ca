/* Teams and the rules of targets in a network game. */
#include "match.h"

static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Hidden]\n"
    "effects: {Charm: {duration: 2, team: source}, Taunt: {duration: 9},\n"
    "  Stealth: {duration: 9, grants_tags: Hidden}}\n"
    "target_rules: {Stealth: '!Hidden', Taunt: {redirect: 'source_of(source, Taunt)'}}\n"
    "abilities: {Jab: {range: 5, targets: enemies, needs_sight: true, steps: {damage: 10}}}\n";

static gas_actor enemy_at(gas_actor actor, float x) {
    gas_add_attributes(world, actor, SET("Combat"));
    gas_set_team(world, actor, (gas_team){2});
    place(actor, x, 0);
    return actor;
}

static player *begin(weather sky) {
    start(CONTENT);
    gas_set_team(world, hero, (gas_team){1});
    place(hero, 0, 0);
    grant(hero, "Jab");
    enemy_at(orc, 4);
    serve(NULL);
    return join(sky, hero);
}

IN_ALL_WEATHERS(a_client_has_teams_owners_and_relations_and_predicts_a_charms_end) {
    player *me = begin(sky);
    const gas_actor pet = spawn(world, 0);
    gas_set_owner(world, pet, hero);
    apply_from(orc, hero, "Charm");
    play_for(1);
    assert_true(gas_owner_of(me->world, pet).id == hero.id);
    assert_true(gas_team_of(me->world, pet).id == 2 && gas_team_of(me->world, hero).id == 2);
    assert_int_equal(ask(me, "Jab", orc), GAS_REFUSED_WRONG_TARGET);
    play_for(0.98);
    assert_true(gas_team_of(me->world, hero).id == 1 && gas_team_of(world, hero).id == 2);
    gas_set_relation(world, (gas_team){1}, (gas_team){2}, GAS_NEUTRAL);
    play_for(1);
    assert_int_equal(gas_relation_of(me->world, pet, orc), GAS_NEUTRAL);
    assert_int_equal(times_heard(me, GAS_NOTICE_TEAM_CHANGED), 5);
    assert_agrees(me);
}

IN_ALL_WEATHERS(a_client_predicts_stealth_death_and_taunts) {
    player *me = begin(sky);
    const gas_actor corpse = enemy_at(spawn(world, 0), 1);
    const gas_actor brute = enemy_at(spawn(world, 0), 2);
    gas_deal_hit(world, corpse, &(gas_hit_desc){ATTRIBUTE("Damage"), .amount = 999}, NULL);
    apply(orc, "Stealth");
    play_for(1);
    assert_true(ask(me, "Jab", orc) && ask(me, "Jab", corpse));
    play_for(1);
    apply_from(brute, hero, "Taunt");
    play_for(1);
    assert_int_equal(ask(me, "Jab", orc), 0);
    play_for(1);
    assert_true(value(brute, "Health") == 90 && value(orc, "Health") == 100);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
}

TEST(a_server_allows_for_where_the_player_saw_the_target_and_no_more) {
    player *me = begin(FAIR);
    gas_add_wall(world, (gas_actor){0}, &(gas_wall){{-1, 0, -9}, {-1, 0, 9}});
    const float hiding_places[] = {6, -2};
    for (size_t i = 0; i < COUNT(hiding_places); i++) {
        place(orc, 4, 0);
        play_for(1);
        place(orc, hiding_places[i], 0);
        assert_int_equal(ask(me, "Jab", orc), 0);
        assert_int_equal(activate(hero, "Jab", orc), i ? GAS_REFUSED_SIGHT : GAS_REFUSED_RANGE);
        play_for(1);
        assert_near(value(orc, "Health"), 90 - 10 * (double)i);
        /* A client sends what it has refused itself, and the server refuses it too. */
        assert_true(ask(me, "Jab", orc));
        play_for(1);
        assert_near(value(orc, "Health"), 90 - 10 * (double)i);
    }
}

TEST(a_hit_that_is_far_from_its_actor_is_out_of_range) {
    player *me = begin(FAIR);
    const gas_target hit = {orc, GAS_TARGET_HIT, .point = {90, 0, 0}};
    gas_activate(me->world, hero, ABILITY("Jab"), &(gas_activate_desc){.targets = {&hit, 1}}, NULL);
    play_for(1);
    assert_true(times_served(GAS_NOTICE_ABILITY_REFUSED) == 1 && value(orc, "Health") == 100);
}

TEST(a_server_that_ignores_lag_goes_by_where_the_target_is) {
    start(CONTENT);
    gas_set_team(world, hero, (gas_team){1});
    place(hero, 0, 0);
    grant(hero, "Jab");
    enemy_at(orc, 4);
    serve(&(gas_server_desc){.ignores_lag = true});
    player *me = join(FAIR, hero);
    assert_int_equal(gas_server_obey_next(server, me->peer), GAS_REFUSED);
    place(orc, 6, 0);
    assert_int_equal(ask(me, "Jab", orc), 0);
    play_for(1);
    assert_true(times_served(GAS_NOTICE_ABILITY_REFUSED) == 1 && value(orc, "Health") == 100);
}
