/* Bodies that are made of steps, and the stock ones among them. */
#include "../support/stage.h"

#define GAME                                                                                        \
    "tags: [Foe]\nattribute_sets: {Stats: {Health: 100, Mana: 10}}\n"                               \
    "effects: {Small Cut: {modifiers: {attribute: Health, add: -1}}, Glow: {duration: infinite},\n" \
    "  Wide: {duration: 9, modifiers: {number: radius, add: 5}}}\n"

GAS_DECLARE_NEEDS(flurry_needs, (gas_effect, hit), (gas_number_id, blows));

static void start_with_body(const char *content) {
    open_defs(NULL);
    assert_ok(gas_define_body(
        defs, &(gas_body_desc){"Flurry", .needs = GAS_NEEDS_OF(flurry_needs),
                               .steps = GAS_STEPS({GAS_STEP_ACTION, .name = "repeat",
                                                   .options = GAS_OPTIONS({"repeat", "blows"}),
                                                   .steps = GAS_STEPS(GAS_DO("apply", "$hit"))})}));
    start(content);
}

TEST(a_bodys_steps_take_each_abilitys_uses_and_numbers_by_place_or_by_name) {
    start_with_body(
        GAME
        "abilities:\n"
        "  Listed: {native: Flurry, uses: Small Cut, numbers: [level + 1], variables: {blows: 50}}\n"
        "  Named: {native: Flurry, uses: {hit: Small Cut}, numbers: {other: 50, blows: 3}}\n");
    activate(hero, "Listed", orc);
    assert_near(value(orc, "Health"), 98);
    activate(hero, "Named", orc);
    assert_near(value(orc, "Health"), 95);
}

TEST(a_body_pays_only_if_one_of_its_steps_commits) {
    start_with_body(
        GAME "abilities: {A: {native: Flurry, uses: Small Cut, numbers: 1, cost: {Mana: 4}}}");
    activate(hero, "A", orc);
    assert_true(value(orc, "Health") == 99 && value(hero, "Mana") == 10);
}

static void do_nothing(gas_activation *act) {
    (void)act;
}

TEST(a_body_has_code_or_steps_and_not_both) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){.name = "Neither"});
    gas_define_body(defs, &(gas_body_desc){"Both", .activate = do_nothing,
                                           .steps = GAS_STEPS(GAS_DO("stay", ""))});
    assert_int_not_equal(gas_defs_freeze(defs), GAS_OK);
    assert_int_equal(problems.errors, 2);
    assert_contains(problems.text, "exactly one of `routine`, `activate` and `steps`");
}

TEST(an_aura_goes_by_its_condition_though_a_tag_has_that_name_and_follows_its_modified_radius) {
    start(GAME "conditions: {Foe: target != source}\n"
               "abilities: {A: {native: stock.Aura, uses: [Glow, Foe], numbers: [1, 0.5]}}");
    place(hero, 0, 0);
    place(orc, 1, 0);
    activate(hero, "A", OWNER);
    assert_true(stacks(orc, "Glow") == 1 && !stacks(hero, "Glow"));
    place(orc, 5, 0);
    advance(0.5);
    assert_int_equal(stacks(orc, "Glow"), 0);
    apply(hero, "Wide");
    advance(0.5);
    assert_int_equal(stacks(orc, "Glow"), 1);
}

TEST(a_beam_ends_when_it_cannot_pay_or_is_not_held_and_then_cools_down) {
    start(
        GAME
        "conditions: {Anyone: '!Foe'}\n"
        "abilities: {A: {native: stock.Beam, uses: [Small Cut, Anyone], numbers: [0.5, 9], input: go,"
        " cost: {Mana: 3}, cooldown: 1}}");
    place(hero, 0, 0);
    assert_ok(gas_set_position(world, orc, (gas_vec3){3, 1, 7}));
    assert_ok(gas_set_aim(world, hero, &(gas_target){orc}));
    activate(hero, "A", OWNER);
    assert_true(value(orc, "Health") == 99 && !running(hero, "A"));
    advance(1);
    gas_take_notices(world);
    press(hero, "go");
    advance(1);
    assert_near(value(orc, "Health"), 97);
    assert_string_equal(take_log(GAS_ON(ABILITY_ENDED)), "hero's A ends: finished");
    assert_true(gas_cooldown_of(world, hero, ABILITY("A")).left == GAS_SECOND);
}
