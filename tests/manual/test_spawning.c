#include "manual.h"

#include "spawning-1.inc"

static gas_actor fighter(uint64_t key, uint32_t team, float x) {
    const gas_actor actor = key == HERO ? hero : gas_actor_create(world, key);
    assert_ok(gas_add_attributes(world, actor, SET("Combat")));
    assert_ok(gas_set_team(world, actor, (gas_team){team}));
    assert_ok(gas_set_placement(world, actor, (gas_placement){{x, 0, 0}, {1, 0, 0}, 0.5F}));
    return actor;
}

static void start_page(void) {
    load_block("spawning-1.yaml");
    start("");
    fighter(HERO, 1, 0);
}

TEST(the_grenade_flies_over_one_foe_and_throws_the_other_back) {
    start_page();
    const gas_actor under = fighter(10, 2, 5);
    const gas_actor far = fighter(11, 2, 10);
    activate(hero, "Lob", far);
    advance(2);
    assert_true(value(under, "Health") == 100 && value(far, "Health") == 70);
    assert_true(fabsf(gas_placement_of(world, far).position.x - 12) < 1e-3F);
}

TEST(the_totem_heals_and_the_charge_hits) {
    start_page();
    const gas_actor foe = fighter(10, 2, 4);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Health"), 50));
    activate(hero, "Plant", OWNER);
    advance(2.5);
    activate(hero, "Charge", OWNER);
    advance(1);
    assert_true(value(hero, "Health") == 65 && value(foe, "Health") == 90);
}

TEST(a_throw_from_c_is_at_its_top_half_way) {
    start_page();
    const gas_actor grenade =
        throw_at(world, gas_find_template(defs, "Grenade", NULL), hero, (gas_vec3){8, 0, 0});
    advance(0.5);
    assert_true(gas_vec3_distance(where_to_draw(world, grenade), (gas_vec3){4, 2, 0}) < 1e-3F);
}

TEST(the_bolt_hits_with_its_casters_power_through_a_save_after_the_caster_is_gone) {
    load_block("spawning-2.yaml");
    start("");
    fighter(HERO, 1, 0);
    const gas_actor foe = fighter(10, 2, 10);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Power"), 30));
    activate(hero, "Throw", foe);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Power"), 99));
    assert_ok(gas_actor_destroy(world, hero));
    advance(0.25);
    assert_ok(gas_reload(world, defs, NULL));
    advance(0.25);
    assert_near(value(foe, "Health"), 70);
    assert_int_equal(gas_actor_count(world), 2);
}
