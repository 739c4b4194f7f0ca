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
