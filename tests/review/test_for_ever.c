/* A time past the limit, as a designer writes for "for ever", lands and lasts. */
#include "../support/stage.h"

#define AGES "9999999999"
/* Worked out as it is used. */
#define COMPUTED "{attribute: Age, scale: 1e300}"
#define STATS "attribute_sets: {Stats: {Health: 100, Age: 1}}\n"

static void wait_fifty_years(void) {
    advance(50 * 365.25 * 24 * 3600);
}

TEST(clamping_keeps_other_times_and_still_marks_what_is_no_time) {
    assert_true(gas_seconds_clamped(1.5) == gas_seconds(1.5));
    assert_true(gas_seconds_clamped(2e9) == GAS_TIME_MAX);
    assert_true(gas_seconds_clamped(INFINITY) == GAS_TIME_MAX);
    assert_true(gas_seconds_clamped(NAN) == gas_seconds(NAN));
    assert_true(gas_seconds_clamped(-2e9) == gas_seconds(-2e9));
}

TEST(an_effect_with_such_a_duration_or_period_lands_and_lasts) {
    start(STATS "effects:\n"
                "  Curse: {duration: " AGES ", stacking: {duration: extend}}\n"
                "  Hex: {duration: " COMPUTED "}\n"
                "  Once: {duration: infinite, period: " AGES ",\n"
                "         modifiers: {attribute: Health, add: -1}}\n"
                "  Twice: {duration: " AGES ", period: " COMPUTED ",\n"
                "          modifiers: {attribute: Health, add: -10}}\n");
    assert_string_equal(problems.text, "");
    advance(1);
    static const char *const EFFECTS[] = {"Curse", "Curse", "Hex", "Once", "Twice"};
    for (size_t i = 0; i < COUNT(EFFECTS); i++)
        assert_int_equal(apply(hero, EFFECTS[i]).refusal, GAS_EFFECT_ACCEPTED);
    wait_fifty_years();
    assert_int_equal(stacks(hero, "Curse"), 2);
    assert_int_equal(stacks(hero, "Hex") + stacks(hero, "Once") + stacks(hero, "Twice"), 3);
    assert_near(value(hero, "Health"), 89);
}

TEST(such_a_cooldown_step_or_stock_number_lasts) {
    start(STATS "effects: {Haste: {duration: infinite}}\n"
                "abilities:\n"
                "  Wish: {cooldown: " AGES ", input_buffer: " AGES "}\n"
                "  Sleep: {steps: {wait: " AGES "}}\n"
                "  Doze: {steps: {wait: " COMPUTED "}}\n"
                "  Dash: {native: stock.Dash, uses: Haste, numbers: [1, " AGES ", " AGES "]}\n");
    static const char *const ABILITIES[] = {"Wish", "Sleep", "Doze", "Dash"};
    for (size_t i = 0; i < COUNT(ABILITIES); i++)
        assert_int_equal(activate(hero, ABILITIES[i], orc), 0);
    wait_fifty_years();
    assert_int_equal(activate(hero, "Wish", orc), GAS_REFUSED_COOLDOWN);
    assert_int_equal(running(hero, "Sleep") + running(hero, "Doze") + running(hero, "Dash"), 3);
    assert_int_equal(gas_dash_charges(world, gas_find_spec(world, hero, ABILITY("Dash"))), 0);
    assert_int_equal(errors, 0);
}

TEST(such_a_delay_in_a_graph_lasts) {
    start(STATS "tags: Door\n"
                "abilities: {Keep: {graph: Vigil}}\n"
                "graphs:\n"
                "  Vigil:\n"
                "    nodes:\n"
                "      go: {kind: start, then: [wait, ask, {to: out, delay: " AGES "}]}\n"
                "      wait: {kind: delay, seconds: " AGES ", then: out}\n"
                "      ask: {kind: request, tag: Door, timeout: 1e300, then: {failed: out}}\n"
                "      out: exit\n");
    assert_int_equal(activate(hero, "Keep", orc), 0);
    wait_fifty_years();
    assert_int_equal(running(hero, "Keep"), 1);
    assert_int_equal(errors, 0);
}

TEST(what_lasts_for_ever_survives_a_save) {
    start(STATS "effects: {Curse: {duration: " AGES ", period: " AGES ", cues: Ache}}\n"
                "tags: Ache\n"
                "abilities: {Sleep: {steps: {wait: " AGES "}}}\n");
    advance(1000);
    apply(hero, "Curse");
    activate(hero, "Sleep", orc);
    gas_blob save = {0};
    assert_ok(gas_save_world(world, &save));
    gas_world *loaded = another_world(NULL);
    assert_ok(gas_load_world(loaded, save.data, save.size, NULL));
    gas_blob_free(&save);
    assert_true(gas_world_hash(loaded) == gas_world_hash(world));
}
