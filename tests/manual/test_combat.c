#include "manual.h"

#include "combat-1.inc"

static void start_with(const char *block, const char *set) {
    load_block(block);
    start("");
    gas_add_attributes(world, hero, SET(set));
    gas_add_attributes(world, orc, SET(set));
}

TEST(the_barrier_bursts_on_whoever_breaks_it_and_a_kill_heals) {
    start_with("combat-1.yaml", "Combat");
    apply(orc, "Barrier");
    apply(hero, "Bloodlust");
    gas_set_base(world, hero, ATTRIBUTE("Health"), 50);
    activate(hero, "Fireball", orc);
    assert_true(value(orc, "Health") == 80 && value(hero, "Health") == 45);
    activate(hero, "Fireball", orc);
    activate(hero, "Fireball", orc);
    assert_true(has(orc, "State.Dead") && value(hero, "Health") == 65);
}

TEST(a_games_own_ward_takes_a_hit_first) {
    start_with("combat-2.yaml", "Body");
    apply(orc, "Bubble");
    gas_hit hit;
    assert_ok(gas_deal_hit(world, orc, &(gas_hit_desc){ATTRIBUTE("Harm"), .amount = 50}, &hit));
    assert_true(hit.absorbed == 30 && hit.dealt == 20);
}

TEST(the_parry_returns_half) {
    open_defs(NULL);
    assert_ok(gas_define_stock_rpg(defs));
    assert_ok(define_parry(defs));
    start_with("combat-1.yaml", "Combat");
    apply(orc, "Parry");
    activate(hero, "Fireball", orc);
    assert_true(value(orc, "Health") == 100 && value(hero, "Health") == 75);
}
