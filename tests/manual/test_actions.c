#include "manual.h"

#include "actions-1.inc"

TEST(the_grudge_hits_back_at_every_third_blow) {
    load_block("actions-1.yaml");
    start("");
    apply_from(hero, hero, "Grudge");
    for (int blow = 0; blow < 7; blow++)
        assert_ok(gas_send_event(world, hero, &(gas_event){TAG("Event.Hit"), .instigator = orc}));
    assert_near(value(orc, "Health"), 92);
}

TEST(the_drain_pays_as_it_goes_and_cools_down_when_it_is_cut_short) {
    load_block("actions-1.yaml");
    start("");
    assert_int_equal(activate(hero, "Drain", orc), 0);
    advance(3);
    assert_near(value(orc, "Health"), 88);
    assert_near(value(hero, "Mana"), 5);
    assert_int_equal(activate(hero, "Drain", orc), GAS_REFUSED_COOLDOWN);
}

TEST(the_siphon_hits_four_times_and_heals_if_its_target_then_dies) {
    load_block("actions-2.yaml");
    start("{}");
    assert_ok(gas_add_attributes(world, hero, SET("Combat")));
    assert_ok(gas_add_attributes(world, orc, SET("Combat")));
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Health"), 60));
    assert_int_equal(activate(hero, "Siphon", orc), 0);
    advance(3);
    assert_near(value(orc, "Health"), 100 - (5 + 6 + 7 + 8));
    assert_ok(gas_add_tag(world, orc, TAG("State.Dead")));
    assert_near(value(hero, "Health"), 80);
}

TEST(the_herald_is_defined) {
    open_defs(NULL);
    assert_ok(define_herald(defs));
    start(STATS);
}
