#include "manual.h"

#include "space-1.inc"

static gas_actor fighter(uint64_t key, uint32_t team, float x, float z) {
    const gas_actor actor = key == HERO ? hero : gas_actor_create(world, key);
    assert_ok(gas_add_attributes(world, actor, SET("Combat")));
    assert_ok(gas_set_team(world, actor, (gas_team){team}));
    assert_ok(gas_set_placement(world, actor, (gas_placement){{x, 0, z}, .facing = {1, 0, 0}}));
    return actor;
}

TEST(the_cleave_hits_ahead_the_meteor_falls_short_and_the_mend_picks_the_weakest) {
    load_block("space-1.yaml");
    start("");
    fighter(HERO, 1, 0, 0);
    const gas_actor ahead = fighter(10, 2, 3, 0);
    const gas_actor behind = fighter(11, 2, -1, 0);
    const gas_actor far = fighter(12, 2, 14, 0);
    activate(hero, "Cleave", OWNER);
    assert_true(value(ahead, "Health") == 80 && value(behind, "Health") == 100);

    activate(hero, "Meteor", far);
    advance(1);
    assert_near(value(far, "Health"), 60);

    const gas_actor friends[] = {fighter(20, 1, 1, 0), fighter(21, 1, 2, 0)};
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Health"), 20));
    assert_ok(gas_set_base(world, friends[0], ATTRIBUTE("Health"), 50));
    assert_ok(gas_set_base(world, friends[1], ATTRIBUTE("Health"), 40));
    activate(hero, "Mend", OWNER);
    assert_true(value(hero, "Health") == 50 && value(friends[0], "Health") == 50 &&
                value(friends[1], "Health") == 70);
}

TEST(the_whirl_hits_each_once) {
    load_block("space-2.yaml");
    start("");
    fighter(HERO, 1, 0, 0);
    const gas_actor near = fighter(10, 2, 1, 0);
    const gas_actor late = fighter(11, 2, 9, 0);
    activate(hero, "Whirl", OWNER);
    advance(0.5);
    place(late, 2, 0);
    advance(1);
    assert_true(value(near, "Health") == 90 && value(late, "Health") == 90);
}

TEST(a_wall_hides_a_foe_and_stops_a_roll) {
    start("stock: combat");
    fighter(HERO, 1, 0, 0);
    fighter(10, 2, 9, 0);
    assert_int_equal(count_foes_ahead(world, hero), 1);
    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){.from = {5, 0, -3}, .to = {5, 0, 3}}));
    assert_int_equal(count_foes_ahead(world, hero), 0);
    assert_near(room_to_roll(world, (gas_vec3){0, 0, 2}, (gas_vec3){8, 0, 2}), 4.5);
}

TEST(the_aura_the_beam_and_the_blast_are_written_in_steps) {
    load_block("space-3.yaml");
    start("");
    fighter(HERO, 1, 0, 0);
    const gas_actor friend = fighter(10, 1, 1, 0);
    const gas_actor near = fighter(11, 2, 3, 0);
    const gas_actor far = fighter(12, 2, 5, 0);
    grant(hero, "Aura");
    assert_true(value(hero, "Armour") == 25 && value(friend, "Armour") == 25 &&
                value(near, "Armour") == 0);

    grant(hero, "Beam");
    press(hero, "fire");
    advance(0.25);
    release(hero, "fire");
    advance(1);
    assert_true(value(near, "Health") == 94 && value(far, "Health") == 100);

    activate(hero, "Blast", near);
    press(hero, "Confirm");
    assert_true(value(near, "Health") == 64 && value(far, "Health") == 70 &&
                value(friend, "Health") == 100);
}
