#include "../support/stage.h"

static gas_status play_text(const char *text, gas_play_desc desc, gas_play_result *result) {
    if (!defs) open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, text, strlen(text), "s.yaml", NULL, NULL);
    assert_non_null(scenario);
    assert_ok(gas_defs_freeze(defs));
    desc.reporter = logging(&problems);
    const gas_status status = gas_play_scenario(scenario, &desc, result, NULL);
    gas_scenario_destroy(scenario);
    return status;
}

TEST(each_failed_expectation_gives_its_line_both_values_and_the_explanation) {
    gas_play_result result;
    assert_status(
        play_text("tags: Wet\n"
                  "attribute_sets: {Stats: {Speed: 10}}\n"
                  "effects: {Slow: {duration: 2, modifiers: {attribute: Speed, multiply: 0.5}}, "
                  "Dry: {apply_if: Wet}}\n"
                  "abilities: {Run: {requires: Wet}}\n"
                  "scenario:\n"
                  "  actors: {hero: {sets: Stats, abilities: Run}}\n"
                  "  script:\n"
                  "  - {apply: Slow}\n"
                  "  - {expect: hero, value: {Speed: 10}, base: {Speed: 10}, remaining: {Slow: 1}, "
                  "matches: Wet}\n"
                  "  - {apply: Dry}\n"
                  "  - {activate: Run, refused: cost}\n"
                  "  - {apply: Slow, refused: true}\n",
                  (gas_play_desc){0}, &result),
        GAS_ERROR_MISMATCH);
    assert_contains(problems.text,
                    "s.yaml:9:28: hero: expected the value of Speed to be 10, but found 5\n"
                    "Speed has base 10\n"
                    "  multiply 0.5 from Slow, by hero\n");
    assert_contains(problems.text,
                    "time left of Slow to be 1, but found 2\nit has Slow x1, with 2 left");
    assert_contains(problems.text, "to match Wet, but they do not\nit holds no tags");
    assert_contains(problems.text,
                    "s.yaml:10:5: hero: expected Dry to be accepted, but it was refused\n"
                    "effect 'Dry' was refused: the target does not meet its apply_if, Wet");
    assert_contains(problems.text,
                    "expected Run to be refused [cost], but it was refused [missing_tags]\n"
                    "missing_tags: the owner does not meet Wet");
    assert_contains(problems.text,
                    "s.yaml:12:5: hero: expected Slow to be refused, but it was accepted");
    assert_true(result.checks == 8 && result.failures == 6);
}

static void count_outside(gas_activation *act) {
    gas_set_rate(act->world, act->actor, ++*(int *)gas_world_user(act->world));
    gas_end(act);
}

TEST(the_sync_test_catches_a_games_own_ability_that_keeps_state_outside) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Leaky", .activate = count_outside});
    assert_status(
        play_text("scenario: {actors: {hero: {abilities: Leaky}}, script: {activate: Leaky}}",
                  (gas_play_desc){.sync_test = true, .user = &(int){1}}, NULL),
        GAS_ERROR_MISMATCH);
    assert_string_equal(
        problems.text,
        "s.yaml:1:56: the sync test failed: actors[1].clock.rate is 2 the first time, "
        "and 3 after the rollback\n");
}

TEST(a_cut_chain_is_a_warning_and_a_line_that_cannot_be_done_stops_the_play) {
    assert_status(
        play_text("effects: {Echo: {on_apply: Echo}}\n"
                  "scenario: {actors: {hero: }, "
                  "script: [{apply: Echo}, {destroy: hero}, {apply: Echo}, {apply: Echo}]}",
                  (gas_play_desc){0}, NULL),
        GAS_ERROR_STALE_HANDLE);
    assert_true(problems.warnings == 1 && problems.errors == 1);
    assert_contains(problems.text, "actor 'hero' has been destroyed");
}

#define FORMULA_STAGE                                                                                     \
    "tags: [Wet]\n"                                                                                       \
    "attribute_sets: {Stats: {Health: 30, Max Health: 60, Power: 4, Shield: 0}, Other: {Rage: 0}}\n"      \
    "effects: {Aura: {duration: infinite, modifiers: {attribute: Power, add: 1}}, Burn: {duration: 2}}\n" \
    "scenario:\n"                                                                                         \
    "  actors: {orc: {sets: Stats, tags: Wet}, mage: {sets: Stats, base: {Power: 15}}, shield: }\n"       \
    "  script:\n"                                                                                         \
    "  - {apply: Aura, actor: orc}\n"                                                                     \
    "  - {apply: Burn, actor: orc}\n"

TEST(an_expectation_may_be_of_a_formula_or_be_one_and_may_name_the_actors) {
    gas_play_result result;
    assert_ok(play_text(
        FORMULA_STAGE
        "  - {expect: orc, formula: {'Health / \"Max Health\"': 0.5, mage.Power - Power: 10}}\n"
        "  - {expect: orc, value: {Health: 2 * mage.Power}, base: {Power: Power - 1}}\n"
        "  - {expect: orc, remaining: {Aura: -1, Burn: 'stacks(orc, Aura) + 1'}, tag_count: {Wet: 1}}\n"
        "  - {expect: mage, remaining: {Aura: 0}, stacks: {Burn: 0}}\n"
        "  - {expect: orc, matches: 'Wet & Shield == 0 & !has(mage, Wet) & Power < mage.Power'}\n",
        (gas_play_desc){.via_save = true, .sync_test = true}, &result));
    assert_true(result.checks == 12 && result.failures == 0);
}

TEST(a_failed_expectation_shows_its_formulas_filled_in) {
    gas_play_result result;
    assert_status(
        play_text(
            FORMULA_STAGE
            "  - {expect: orc, formula: {Health / mage.Power: 3}}\n"
            "  - {expect: orc, value: {Health: mage.Power + 1}}\n"
            "  - {expect: orc, matches: Wet & Health > 40}\n"
            "  - {expect: orc, value: {Rage: 0}, formula: {Rage * 2: 0, Health / Shield: 0}}\n",
            (gas_play_desc){0}, &result),
        GAS_ERROR_MISMATCH);
    assert_contains(
        problems.text,
        "s.yaml:9:29: orc: expected the value of Health / mage.Power to be 3, but found 2\nHealth 30 / Power 15 = 2\n");
    assert_contains(problems.text, "Health is 30\nit expected Power 15 + 1 = 16\n");
    assert_contains(problems.text, "but it does not\nWet true & Health 30 > 40 is false\n");
    assert_contains(problems.text, "but found none\nthe actor does not have its set\n");
    assert_contains(problems.text, "Rage * 2 to be 0, but found none\nRage none");
    assert_true(result.failures == 6 && problems.warnings == 0);
}

TEST(a_mistake_in_a_line_has_its_place_and_its_cure) {
    const char *const cases[][2] = {
        {"{rate: 2, advance: 1}", "3:1: a script line is a map with exactly one verb"},
        {"{actor: a}", "3:1: a script line is a map with exactly one verb"},
        {"{apply: Burn, advance: 1}", "3:2: an advance line has no key 'apply'"},
        {"{actor: a, aply: Burn}", "3:1: 'aply' is no verb; did you mean 'apply'?"},
        {"{advanse: 1}", "3:1: 'advanse' is no verb; did you mean 'advance'?"},
        {"{apply: Brun, actor: a}", "3:9: effect 'Brun' is not defined; did you mean 'Burn'?"},
        {"{apply: Burn, actor: a, levl: 2}", "3:25: apply has no option 'levl'; did you mean"},
        {"{apply: Burn, actor: a, then: {apply: Brun}}", "3:39: effect 'Brun' is not defined"},
        {"{apply: Burn, actor: a, level: 1 + * 2}", "3:36: expected a number or a name"},
        {"{apply: [Burn], actor: a}", "3:9: expected a name, not a list"},
        {"{wait: 1, actor: a}", "3:1: a step of the host's cannot `wait`"},
        {"{commit: all, actor: a}", "3:1: a step of the host's cannot `commit`"},
        {"{apply: Burn}", "3:1: the line needs an `actor`, since the scenario has 2"},
        {"{apply: Burn, actor: }", "expected a name, not nothing"},
        {"{apply: Burn, actor: a, stacks: all}", "3:33: "},
        {"{shift: Burn, actor: a}", "3:1: give exactly one of to, by, "},
        {"{advance: 1e30}", "3:11: the time is past the limit of 51 years"},
        {"{advance: 1, actor: a}", "3:1: `actor` goes only with `clock`"},
        {"{activate: Zap, actor: a, refused: [cots]}", "not 'cots'; did you mean 'cost'?"},
        {"{expect: , exists: true}", "3:1: the line needs an `actor`"},
        {"{expect: a, stacks: {Brun: 1}}", "3:22: effect 'Brun' is not defined; did you mean"},
        {"{expect: a, exists: false, at: [0, 0, 0]}", "3:21: nothing else can be expected"},
        {"{expect: a, matches: Wet}", "3:22: no tag or condition is named 'Wet'"},
        {"{expect: a, formula: {'1 + stacks(Brun)': 1}}", "3:35: effect 'Brun' is not defined"},
        {"{expect: a, stacks: {Burn: 2 * * 3}}", "3:32: expected a number or a name, not '*'"},
        {"{expect: a, stacks: {Burn: [1]}}", "3:28: expected a number or a formula, not a list"},
        {"{expect: a, stacks: {Burn: 1 > 0}}", "is a condition, where a number belongs"},
        {"{expect: a, formula: {level: 1}}", "3:23: this formula cannot read 'level'"},
        {"{expect_level: , events: {loded: true}}", "not 'loded'; did you mean 'loaded'?"},
        {"{expect_level: , variables: {kills: 1}}", "3:1: `variables` need their graph"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[400];
        clean_up_now();
        open_defs(NULL);
        (void)snprintf(text, sizeof text,
                       "{effects: {Burn: {duration: 1}}, abilities: {Zap: },\n"
                       "scenario: {actors: {a: , b: }, script:\n%s}}",
                       cases[i][0]);
        assert_null(gas_read_scenario(defs, text, strlen(text), "s.yaml", NULL, NULL));
        assert_contains(problems.text, cases[i][1]);
        assert_int_equal(problems.errors, 1);
    }
}

static bool tally_shouts(gas_action *action) {
    *(double *)action->user += gas_action_read(action, 0).number;
    return true;
}

TEST(an_action_of_the_games_is_a_verb_and_needs_no_actor_unless_it_takes_one) {
    double total = 0;
    open_defs(NULL);
    assert_ok(gas_define_action(
        defs, &(gas_action_desc){"shout", GAS_ACTION_OPTIONS({"volume", GAS_TYPE_FLOAT}),
                                 tally_shouts, .user = &total}));
    assert_ok(play_text("attribute_sets: {Stats: {Lungs: 4}}\n"
                        "scenario: {actors: {a: {sets: Stats}, b: }, script: {shout: 2 * a.Lungs}}",
                        (gas_play_desc){0}, NULL));
    assert_true(total == 8);
}

TEST(a_tool_without_the_games_code_passes_over_its_verbs_but_not_a_misspelling) {
    const char *known = "scenario: {actors: {a: }, script: {shout: 2, pitch: high}}";
    const char *misspelt = "scenario: {actors: {a: }, script: {advanse: 2}}";
    const gas_content_desc desc = {.allow_native = true};
    open_defs(NULL);
    assert_null(gas_read_scenario(defs, misspelt, strlen(misspelt), "s.yaml", &desc, NULL));
    gas_scenario *scenario = gas_read_scenario(defs, known, strlen(known), "s.yaml", &desc, NULL);
    assert_ok(gas_defs_freeze(defs));
    assert_ok(gas_play_scenario(scenario, NULL, NULL, NULL));
    gas_scenario_destroy(scenario);
}
