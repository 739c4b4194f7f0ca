/* Teams, relations and owners. */
#include "../actions/actions.h"

#define TEAMS                                                                                      \
    "teams: {Red: {allies: Green}, Blue: {}, Green: {neutrals: Blue}, Deer: {peaceful: true},\n"   \
    "  Wolves: {enemies: [Deer, Wolves]}}\n"
#define CHARM                                                                                         \
    "effects: {Charm: {duration: 3, team: source, stacking: {limit: 1}, active_if: '!State.Calm'},\n" \
    "  Madness: {duration: 1, team: Wolves}, Truce: {duration: 1, team: none}}\n"

static void enlist(gas_actor actor, const char *team) {
    assert_ok(gas_set_team(world, actor, gas_team_named(team)));
}

static gas_actor recruit(const char *team) {
    const gas_actor actor = spawn(world, 0);
    enlist(actor, team);
    return actor;
}

static gas_actor minion_of(gas_actor owner) {
    const gas_actor actor = spawn(world, 0);
    assert_ok(gas_set_owner(world, actor, owner));
    return actor;
}

#define assert_on(actor, team)                                                                     \
    assert_int_equal(gas_team_of(world, actor).id, gas_team_named(team).id)

static gas_relation between(const char *team, const char *other) {
    const gas_actor first = recruit(team);
    const gas_actor second = recruit(other);
    assert_int_equal(gas_relation_of(world, first, second), gas_relation_of(world, second, first));
    return gas_relation_of(world, first, second);
}

TEST(a_team_is_a_number_or_a_name_in_any_case) {
    assert_int_equal(gas_team_named("42").id, 42);
    assert_int_equal(gas_team_named("Red").id, gas_team_named("rED").id);
    assert_true(gas_team_named("Red").id >> 31 && gas_team_named("12345678901").id >> 31);
    assert_true(!gas_team_named("").id && !gas_team_named(NULL).id);
}

TEST(teams_are_enemies_unless_something_says_otherwise) {
    play(TEAMS);
    assert_int_equal(between("Red", "Red"), GAS_ALLY);
    assert_int_equal(between("Red", "Blue"), GAS_ENEMY);
    assert_int_equal(between("Red", "Green"), GAS_ALLY);
    assert_int_equal(between("Blue", "Green"), GAS_NEUTRAL);
    assert_int_equal(between("7", "8"), GAS_ENEMY);
    assert_int_equal(between("7", "Deer"), GAS_NEUTRAL);
    assert_int_equal(between("Deer", "Deer"), GAS_ALLY);
    assert_int_equal(between("Deer", "Wolves"), GAS_ENEMY);
    assert_int_equal(between("Wolves", "Wolves"), GAS_ENEMY);
    assert_int_equal(between(NULL, "Red"), GAS_NEUTRAL);
    assert_int_equal(between(NULL, NULL), GAS_NEUTRAL);
}

TEST(an_actor_and_what_it_owns_are_allies_even_in_a_free_for_all) {
    play(TEAMS);
    const gas_actor pet = minion_of(hero);
    const gas_actor pets_mine = minion_of(pet);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(gas_relation_of(world, hero, hero), GAS_ALLY);
        assert_int_equal(gas_relation_of(world, minion_of(hero), pets_mine), GAS_ALLY);
        assert_int_equal(gas_relation_of(world, orc, pet), round ? GAS_ENEMY : GAS_NEUTRAL);
        enlist(hero, "Wolves");
        enlist(orc, "Wolves");
    }
    enlist(pet, "Red");
    assert_int_equal(gas_relation_of(world, hero, pets_mine), GAS_ENEMY);
}

TEST(what_is_owned_follows_its_owners_team_and_keeps_the_last) {
    play(TEAMS CHARM);
    enlist(hero, "Red");
    enlist(orc, "Blue");
    const gas_actor pet = minion_of(hero);
    const gas_actor mine = minion_of(pet);
    const gas_actor rebel = minion_of(hero);
    enlist(rebel, "Green");
    assert_true(gas_credit_for(world, mine).id == hero.id &&
                gas_owner_of(world, mine).id == pet.id);
    assert_true(gas_next_owned(world, hero, pet).id == rebel.id);
    assert_on(mine, "Red");
    apply_from(orc, hero, "Charm");
    assert_on(mine, "Blue");
    assert_on(rebel, "Green");
    gas_actor_destroy(world, hero);
    assert_on(mine, "Blue");
    assert_true(!gas_owner_of(world, pet).id && gas_credit_for(world, mine).id == pet.id);
    enlist(rebel, NULL);
    assert_on(rebel, "Blue");
    assert_false(gas_next_owned(world, spawn(world, 0), OWNER).id);
    assert_ok(gas_world_validate(world));
}

TEST(the_newest_active_effect_decides_the_team) {
    play(TEAMS CHARM);
    enlist(hero, "Red");
    enlist(orc, "Blue");
    apply_from(orc, hero, "Charm");
    apply(hero, "Madness");
    assert_on(hero, "Wolves");
    enlist(hero, "Green");
    enlist(orc, "Deer");
    advance(1);
    assert_on(hero, "Deer");
    gas_add_tag(world, hero, TAG("State.Calm"));
    assert_on(hero, "Green");
    gas_remove_tag(world, hero, TAG("State.Calm"));
    const gas_actor witch = recruit("9");
    apply_from(witch, hero, "Charm");
    gas_actor_destroy(world, witch);
    assert_on(hero, "9");
    apply(hero, "Truce");
    assert_on(hero, NULL);
    advance(3);
    assert_on(hero, "Green");
}

TEST(two_that_charm_one_another_end_on_one_team_and_then_go_back) {
    play(TEAMS CHARM);
    enlist(hero, "Red");
    enlist(orc, "Blue");
    apply_from(orc, hero, "Charm");
    advance(1);
    apply_from(hero, orc, "Charm");
    assert_on(orc, "Blue");
    advance(2);
    assert_on(orc, "Red");
    advance(1);
    assert_on(orc, "Blue");
    assert_int_equal(errors, 0);
}

TEST(live_formulas_and_triggers_follow_teams_relations_and_owners) {
    play(
        TEAMS
        "effects: {E: {duration: infinite, triggers: {kind: team_changed, steps: {say: turned}},\n"
        "  modifiers: {attribute: Zero, add: 'if(enemies(source, target), 1, 0) + if(allies(target, source), 10, 0)\n"
        "    + if(on_team(target, Red), 100, 0) + if(owns(source, target), 1000, 0)'}}}");
    apply_from(orc, hero, "E");
    assert_near(value(hero, "Zero"), 0);
    enlist(hero, "Red");
    assert_near(value(hero, "Zero"), 100);
    enlist(orc, "Blue");
    assert_near(value(hero, "Zero"), 101);
    assert_ok(gas_set_relation(world, gas_team_named("Blue"), gas_team_named("Red"), GAS_ALLY));
    assert_near(value(hero, "Zero"), 110);
    const gas_actor between_them = minion_of(orc);
    gas_set_owner(world, hero, between_them);
    assert_near(value(hero, "Zero"), 1110);
    gas_actor_destroy(world, between_them);
    assert_near(value(hero, "Zero"), 110);
    assert_notes("turned");
}

TEST(steps_set_teams_owners_and_relations) {
    play(TEAMS "abilities: {Tame: {steps: [{set_team: none}, {set_owner: self},\n"
               "    {let: {master: owner_of(target)}}, {say: power, n: master.Power},\n"
               "    {set_owner: target, of: self, else: {say: circle}}]},\n"
               "  Convert: {steps: [{set_team: source}, {set_team: Deer, of: self},\n"
               "    {set_relation: enemy, between: Deer, and: Red}]}}");
    enlist(hero, "Red");
    enlist(orc, "Blue");
    activate(hero, "Tame", orc);
    assert_notes("power=10 circle");
    assert_on(orc, "Red");
    activate(hero, "Convert", orc);
    assert_on(orc, "Red");
    assert_int_equal(gas_relation_of(world, hero, orc), GAS_ENEMY);
}

TEST(a_kill_is_credited_to_each_owner_but_not_to_the_victim) {
    open_game();
    start("stock: combat\n"
          "effects: {Glory: {duration: infinite, triggers: [{kind: dealt, steps: {say: dealt}},\n"
          "  {kind: killed, steps: {say: kill, n: Power}}]}}\n"
          "abilities: {Bite: {steps: {damage: 1000}}}");
    const gas_actor wolf = minion_of(hero);
    const gas_actor cub = minion_of(wolf);
    const gas_actor all[] = {hero, wolf, cub, orc};
    for (size_t i = 0; i < COUNT(all); i++) {
        gas_add_attributes(world, all[i], SET("Combat"));
        gas_set_base(world, all[i], ATTRIBUTE("Power"), (double)i);
        apply(all[i], "Glory");
    }
    activate(cub, "Bite", orc);
    assert_notes("dealt kill=2 kill=1 kill=0");
    activate(cub, "Bite", hero);
    assert_notes("dealt kill=2 kill=1");
}

TEST(it_all_comes_back_from_a_save_and_follows_a_patch) {
    play(TEAMS CHARM);
    enlist(hero, "Red");
    const gas_actor pet = minion_of(hero);
    apply(hero, "Madness");
    gas_set_relation(world, (gas_team){8}, (gas_team){7}, GAS_ALLY);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    gas_world *copy = another_world(NULL);
    assert_ok(gas_load_world(copy, save.data, save.size, NULL));
    assert_ok(gas_world_compare(copy, world));

    const char *const patches[][2] = {{"team: Blue", "Blue"}, {"tags: State.Wet", "Red"}};
    for (size_t i = 0; i < COUNT(patches); i++) {
        char content[400];
        (void)snprintf(content, sizeof content, GAME TEAMS "effects: {Madness: {duration: 1, %s}}",
                       patches[i][0]);
        defs = NULL;
        start(content);
        assert_ok(gas_load_world(world, save.data, save.size, NULL));
        assert_on(pet, patches[i][1]);
        assert_int_equal(between("7", "8"), GAS_ALLY);
        advance(1);
        assert_on(pet, "Red");
    }
    gas_blob_free(&save);
}

TEST(bad_calls_are_refused) {
    play("");
    const gas_actor pet = minion_of(hero);
    assert_rejected(gas_set_owner(world, hero, hero), GAS_ERROR_INVALID, "itself");
    assert_rejected(gas_set_owner(world, hero, pet), GAS_ERROR_INVALID, "anything that it owns");
    assert_rejected(gas_set_relation(world, (gas_team){0}, (gas_team){1}, GAS_ALLY),
                    GAS_ERROR_INVALID, "0 is none");
    assert_rejected(gas_set_relation(world, (gas_team){1}, (gas_team){1}, (gas_relation)3),
                    GAS_ERROR_INVALID, "not a gas_relation");
    gas_actor_destroy(world, orc);
    assert_rejected(gas_set_owner(world, hero, orc), GAS_ERROR_STALE_HANDLE, "destroyed");
    assert_true(gas_credit_for(world, orc).id == orc.id);
}

TEST(bad_content_is_refused) {
    static const char *const ROWS[][2] = {
        {"teams: {A: {allies: B}, B: {enemies: A}}", "are also said to be"},
        {"teams: {Red: {allies: Rde}}", "Rde"},
        {"teams: {Source: {}}", "cannot be named"},
        {"teams: {'7': {}, '007': {}}", "the same number"},
        {"effects: {E: {duration: 1, team: Red}}", "Red"},
        {"effects: {E: {team: source}}", "give it a duration"},
        {"effects: {E: {duration: 1, active_if: 'owner_of(target) == source'}}", "cannot follow"},
        {"abilities: {A: {requires: 'enemies(owner)'}}", "enemies(one_actor, other_actor)"}};
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        open_defs(NULL);
        assert_true(gas_read_content(defs, ROWS[i][0], strlen(ROWS[i][0]), "test.yaml", NULL,
                                     NULL) != GAS_OK ||
                    gas_defs_freeze(defs) != GAS_OK);
        assert_contains(problems.text, ROWS[i][1]);
    }
}

TEST(an_actor_that_is_loaded_among_its_own_owners_loses_its_owner) {
    start("");
    const gas_actor chief = spawn(world, 71);
    const gas_actor pet = spawn(world, 72);
    gas_blob save;
    gas_set_team(world, chief, (gas_team){3});
    gas_set_owner(world, pet, chief);
    assert_ok(gas_save_actor(world, pet, &save));
    gas_set_owner(world, pet, (gas_actor){0});
    gas_set_owner(world, chief, pet);
    const gas_actor loaded = gas_load_actor(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    assert_true(gas_owner_of(world, chief).id == loaded.id && !gas_owner_of(world, loaded).id);
    assert_int_equal(gas_team_of(world, loaded).id, 3);
}
