#include "../support/stage.h"

#define BLINK                                                                                      \
    "clocks: Turn\n"                                                                               \
    "attribute_sets: {Stats: {Mana: 100, Haste: 0, Extra: 0, Speed: 0}}\n"                         \
    "abilities:\n"                                                                                 \
    "  Blink: {cost: {Mana: 10}, input: go, input_buffer: 2,\n"                                    \
    "          charges: {count: 2 + level + Extra, recharge: 8 / (1 + Haste)}}\n"                  \
    "  Card: {charges: {count: 1, recharge: 2, clock: Turn}}\n"                                    \
    "  Plain: {}\n"                                                                                \
    "effects:\n"                                                                                   \
    "  Quick: {duration: infinite, modifiers: {number: recharge_rate, add: 1}}\n"                  \
    "  Brief: {duration: infinite, modifiers: {number: recharge, of: Blink, add: -6}}\n"           \
    "  Spare: {duration: infinite, modifiers: {number: charges, of: Blink, add: 1}}\n"             \
    "  Poise: {duration: infinite, modifiers: {attribute: Speed, add: 'charges(target, Blink)'}}\n"

static gas_charges charges(void) {
    return gas_charges_of(world, hero, ABILITY("Blink"));
}

#define assert_charges(count, seconds)                                                             \
    do {                                                                                           \
        assert_int_equal(charges().left, count);                                                   \
        assert_near(gas_to_seconds(charges().next), seconds);                                      \
    } while (0)

static void blink(int times) {
    for (int i = 0; i < times; i++)
        assert_int_equal(activate(hero, "Blink", OWNER), 0);
}

static void set(const char *attribute, double to) {
    assert_ok(gas_set_base(world, hero, ATTRIBUTE(attribute), to));
}

TEST(charges_come_back_one_at_a_time) {
    start(BLINK);
    assert_charges(3, 0);
    blink(1);
    advance(3);
    blink(2);
    assert_charges(0, 5);
    advance(5);
    assert_charges(1, 8);
    advance(16);
    assert_charges(3, 0);
}

TEST(with_no_charge_nothing_is_paid_and_the_refusal_says_why) {
    start(BLINK);
    blink(3);
    advance(1);
    assert_int_equal(activate(hero, "Blink", OWNER), GAS_REFUSED_COST);
    assert_near(value(hero, "Mana"), 70);
    const gas_ability_spec spec = gas_find_spec(world, hero, ABILITY("Blink"));
    gas_check check;
    assert_ok(gas_check_activation(world, spec, NULL, &check));
    assert_true(check.next_charge == 7 * GAS_SECOND);
    char text[200];
    gas_explain_activation(world, spec, NULL, text, sizeof text);
    assert_string_equal(text, "cost: it has no charge left; the next comes in 7\n");
}

TEST(a_cost_that_cannot_be_paid_spends_no_charge) {
    start(BLINK);
    set("Mana", 5);
    assert_int_equal(activate(hero, "Blink", OWNER), GAS_REFUSED_COST);
    assert_charges(3, 0);
}

TEST(haste_in_mid_recharge_changes_only_the_pace) {
    start(BLINK);
    blink(2);
    advance(4);
    set("Haste", 1);
    assert_charges(1, 2);
    apply(hero, "Quick");
    assert_charges(1, 1);
    advance(1.5);
    assert_charges(2, 1.5);
    set("Haste", 0);
    apply(hero, "Brief");
    assert_charges(2, 0.75);
}

TEST(a_slower_recharge_gives_no_charge) {
    start(BLINK);
    blink(3);
    advance(6);
    set("Haste", -0.75);
    assert_charges(0, 8);
    assert_true(charges().recharge == 32 * GAS_SECOND);
}

TEST(granting_again_refills_nothing) {
    start(BLINK);
    blink(3);
    gas_revoke(world, gas_find_spec(world, hero, ABILITY("Blink")));
    advance(9);
    grant(hero, "Blink");
    assert_charges(1, 7);
}

TEST(a_count_that_falls_and_rises_again_refills_nothing) {
    start(BLINK);
    set("Extra", 2);
    blink(5);
    set("Extra", 0);
    assert_charges(0, 24);
    set("Extra", 2);
    assert_charges(0, 8);
}

TEST(the_game_can_restore_and_take_charges) {
    start(BLINK);
    assert_ok(gas_add_charges(world, hero, ABILITY("Blink"), INT32_MIN));
    advance(2);
    assert_charges(0, 6);
    assert_ok(gas_add_charges(world, hero, ABILITY("Blink"), 1));
    assert_charges(1, 6);
    assert_ok(gas_add_charges(world, hero, ABILITY("Blink"), INT32_MAX));
    assert_charges(3, 0);
    assert_rejected(gas_add_charges(world, hero, ABILITY("Plain"), 1), GAS_ERROR_INVALID,
                    "ability 'Plain' has no charges");
}

TEST(a_live_formula_follows_the_charges_and_their_count) {
    start(BLINK);
    apply(hero, "Poise");
    note("%g", value(hero, "Speed"));
    blink(2);
    note("%g", value(hero, "Speed"));
    advance(8);
    note("%g", value(hero, "Speed"));
    apply(hero, "Spare");
    note("%g", value(hero, "Speed"));
    set("Extra", 1);
    note("%g", value(hero, "Speed"));
    gas_set_spec_level(world, gas_find_spec(world, hero, ABILITY("Blink")), 2);
    note("%g", value(hero, "Speed"));
    assert_notes("3 1 2 3 4 5");
}

TEST(a_buffered_press_takes_the_charge_that_comes_back) {
    start(BLINK);
    blink(3);
    advance(7);
    press(hero, "go");
    advance(1);
    assert_near(value(hero, "Mana"), 60);
}

TEST(charges_may_come_back_by_turns) {
    start(BLINK);
    assert_int_equal(activate(hero, "Card", OWNER), 0);
    advance(100);
    assert_int_equal(activate(hero, "Card", OWNER), GAS_REFUSED_COST);
    gas_advance_clock(world, CLOCK("Turn"), 2 * GAS_SECOND);
    assert_int_equal(activate(hero, "Card", OWNER), 0);
}

static void reload(const char *content) {
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    clean_up_now();
    start(content);
    const gas_status status = gas_load_world(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    assert_ok(status);
    assert_ok(gas_world_validate(world));
}

TEST(a_patch_changes_the_pace_and_may_rename_the_ability_or_take_its_charges_away) {
    start("abilities: {Hop: {charges: {count: 3, recharge: 8}}}");
    activate(hero, "Hop", OWNER);
    activate(hero, "Hop", OWNER);
    advance(2);
    reload("redirects: {Hop: Blink}\nabilities: {Blink: {charges: {count: 4, recharge: 4}}}");
    assert_charges(2, 3);
    reload("abilities: {Blink: {}}");
    assert_int_equal(activate(hero, "Blink", OWNER), 0);
}

#define RECHARGING_IN(time)                                                                        \
    "effects: {Quick: {duration: infinite, modifiers: {number: recharge_rate, add: 1}}}\n"         \
    "abilities: {Blink: {charges: {count: 3, recharge: " time "}}}"

TEST(charges_that_never_come_back_wait_to_be_restored_or_for_a_patch) {
    start(RECHARGING_IN("infinite"));
    apply(hero, "Quick");
    blink(3);
    advance(1e6);
    assert_int_equal(activate(hero, "Blink", OWNER), GAS_REFUSED_COST);
    assert_ok(gas_add_charges(world, hero, ABILITY("Blink"), 1));
    assert_true(charges().left == 1 && charges().next == GAS_FOREVER);
    reload(RECHARGING_IN("8"));
    assert_charges(1, 4);
    advance(5);
    reload(RECHARGING_IN("infinite"));
    advance(100);
    assert_true(charges().left == 2 && charges().next == GAS_FOREVER);
}

static void assert_problem(const char *content, const char *words) {
    clean_up_now();
    open_defs(NULL);
    assert_true(gas_read_content(defs, content, strlen(content), "test.yaml", NULL, NULL) !=
                GAS_OK);
    assert_contains(problems.text, words);
}

TEST(charges_that_could_never_matter_are_pointed_out) {
    start("abilities: {A: {charges: {count: 0.5, recharge: 0}}}");
    assert_contains(problems.text, "it never has a charge");
    assert_contains(problems.text, "comes back at once");
}

TEST(bad_charges_are_refused_at_the_freeze) {
    assert_problem("abilities: {A: {charges: {count: 2}}}", "it needs a `recharge`");
    assert_problem("abilities: {A: {charges: {recharge: 2}}}", "it needs a `count`");
    assert_problem("abilities: {A: {charges: {count: 'charges(A) + 1', recharge: 2}}}",
                   "from itself");
    assert_problem("abilities: {A: {requires: 'charges(A) > 0'}}", "ability 'A' has no charges");
    assert_problem("attribute_sets: {S: {N: 1}}\n"
                   "abilities: {A: {charges: {count: target.N, recharge: 2}}}",
                   "has no target");
}
