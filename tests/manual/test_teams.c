#include "manual.h"

#include "teams-1.inc"

TEST(a_charmed_hunter_takes_the_wolf_along) {
    load_block("teams-1.yaml");
    start("");
    const gas_actor wolf = spawn(world, 0);
    gas_add_attributes(world, wolf, SET("Combat"));
    muster(world, hero, wolf, orc);
    apply_from(orc, wolf, "Kinship");
    assert_true(gas_relation_of(world, wolf, orc) == GAS_ENEMY && value(wolf, "Armour") == 0);
    apply_from(orc, hero, "Charm");
    assert_true(gas_relation_of(world, wolf, orc) == GAS_ALLY && value(wolf, "Armour") == 20);
}

TEST(a_taunt_draws_the_fireball_and_stealth_refuses_it) {
    load_block("teams-2.yaml");
    start("");
    const gas_actor knight = spawn(world, 0);
    const gas_actor all[] = {orc, hero, knight};
    for (size_t i = 0; i < COUNT(all); i++) {
        gas_add_attributes(world, all[i], SET("Combat"));
        gas_set_team(world, all[i], (gas_team){i ? 1 : 2});
        place(all[i], (float)i, 0);
    }
    gas_add_tag(world, hero, TAG("State.Hidden"));
    assert_int_equal(activate(orc, "Fireball", hero), GAS_REFUSED_WRONG_TARGET);
    apply_from(knight, orc, "Taunt");
    assert_int_equal(activate(orc, "Fireball", hero), 0);
    assert_int_equal(activate(orc, "Stab", hero), 0);
    place(knight, 3, 0);
    advance(1);
    assert_true(value(hero, "Health") == 100 && value(knight, "Health") == 70);
    assert_int_equal(activate(knight, "Raise", hero), GAS_REFUSED_TARGET_TAGS);
}
