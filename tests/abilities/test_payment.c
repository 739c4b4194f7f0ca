#include "../support/stage.h"

TEST(a_cost_needs_both_base_and_current_and_an_attribute_that_the_actor_has) {
    start("attribute_sets: {Stats: {Mana: 0.3}, Absent: {Rage: 9}}\n"
          "effects: {Up: {duration: 1, modifiers: {attribute: Mana, add: 9}}, "
          "Down: {duration: 1, modifiers: {attribute: Mana, add: -0.25}}}\n"
          "abilities: {Cheap: {cost: {Mana: 0.1}}, Dear: {cost: {Mana: 1}}, "
          "Angry: {cost: {Rage: 0}}}");
    apply(hero, "Up");
    apply(orc, "Down");
    assert_int_equal(activate(hero, "Dear", OWNER) & activate(orc, "Cheap", OWNER) &
                         activate(hero, "Angry", OWNER),
                     GAS_REFUSED_COST);
    advance(1);
    for (int i = 0; i < 3; i++)
        assert_int_equal(activate(hero, "Cheap", OWNER), 0);
    assert_int_equal(activate(hero, "Cheap", OWNER), GAS_REFUSED_COST);
}

static bool has_round(gas_activation *act) {
    return *(const int *)gas_store_read(act->world, act->actor, STORE("Rounds")) > 0;
}

static void spend_round(gas_activation *act) {
    --*(int *)gas_store_edit(act->world, act->actor, STORE("Rounds"));
}

TEST(a_commit_checks_again_and_pays_all_or_nothing_with_the_games_own_cost) {
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Rounds", {sizeof(int), .initial = &(int){2}}});
    gas_define_ability(
        defs, &(gas_ability_desc){
                  "Shoot", GAS_PER_EXECUTION, .cost = GAS_COSTS({"Mana", GAS_VALUE(1)}),
                  .can_pay = has_round, .pay = spend_round,
                  .steps = GAS_STEPS({GAS_STEP_WAIT, .seconds = GAS_VALUE(1)}, {GAS_STEP_COMMIT})});
    start("attribute_sets: {Stats: {Mana: 10}}");
    for (int i = 0; i < 3; i++)
        activate(hero, "Shoot", OWNER);
    advance(1);
    assert_string_equal(
        take_log(GAS_ON(ABILITY_ENDED)),
        "hero's Shoot ends: finished; hero's Shoot ends: finished; hero's Shoot ends: cancelled");
    assert_near(value(hero, "Mana"), 8);
    assert_int_equal(activate(hero, "Shoot", OWNER), GAS_REFUSED_COST);
}

TEST(a_cooldown_with_no_tags_is_shared_by_specs_of_one_definition_and_passes_immunity) {
    start("tags: Nothing\n"
          "attribute_sets: {Stats: {Mana: 10}}\n"
          "effects: {Aegis: {duration: infinite, immune_to: '!Nothing'}, "
          "Purge: {removes: '!Nothing'}}\n"
          "abilities: {Zap: {cooldown: 3, cost: {Mana: 1}}, "
          "Free: {cooldown: {attribute: Mana, scale: -1}}}");
    apply(hero, "Aegis");
    advance(1);
    activate(hero, "Zap", OWNER);
    activate(orc, "Zap", OWNER);
    apply(orc, "Purge");
    const gas_ability_spec second = grant(hero, "Zap");
    advance(2.9);
    assert_status(gas_activate_spec(world, second, NULL, NULL), GAS_REFUSED);
    assert_int_equal(activate(orc, "Zap", OWNER), GAS_REFUSED_COOLDOWN);
    advance(0.1);
    assert_ok(gas_activate_spec(world, second, NULL, NULL));
    assert_near(value(hero, "Mana"), 8);
    assert_false(activate(hero, "Free", OWNER) || activate(hero, "Free", OWNER));
}

TEST(the_time_left_of_a_cooldown_is_read_and_changed_whatever_grants_its_tag) {
    start("tags: Cool.Fire\n"
          "effects: {Lock: {duration: 5, stacking: {expiry: drop_one}, "
          "grants_tags: Cool.Fire}}\n"
          "abilities: {Fire: {cooldown: {duration: 3, tags: Cool}}}");
    const gas_ability fire = ABILITY("Fire");
    activate(hero, "Fire", OWNER);
    gas_shift_cooldown(world, hero, fire, -GAS_SECOND);
    const gas_cooldown cooldown = gas_cooldown_of(world, hero, fire);
    assert_true(cooldown.left == 2 * GAS_SECOND && cooldown.duration == 3 * GAS_SECOND);
    gas_apply(world, hero, EFFECT("Lock"), &(gas_apply_desc){.stacks = 2}, NULL);
    assert_true(gas_cooldown_of(world, hero, fire).left == 5 * GAS_SECOND);
    gas_set_cooldown(world, hero, fire, 0);
    assert_true(gas_cooldown_of(world, hero, fire).left == 0);
    gas_set_cooldown(world, hero, fire, 7);
    assert_true(gas_cooldown_of(world, hero, fire).left == 7);
    gas_add_tag(world, hero, TAG("Cool.Fire"));
    assert_true(gas_cooldown_of(world, hero, fire).left == GAS_FOREVER);
}

TEST(a_cost_whose_amount_has_no_kind_is_refused_whatever_else_it_sets) {
    open_defs(NULL);
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){"Stats", GAS_LIST(gas_attribute_desc, {"Mana"})});
    gas_define_ability(
        defs, &(gas_ability_desc){"Zap", .cost = GAS_COSTS({"Mana", {.of = GAS_OF_TARGET}})});
    assert_int_equal(gas_defs_freeze(defs), GAS_ERROR_INVALID);
    assert_string_equal(gas_defs_error(defs)->message,
                        "ability 'Zap', cost[0]: the cost has no amount");
}
