#include "fights.h"

/* The actor's own keys are on line 9 from column 1, and the fight's on line 11. */
static void assert_problem(const char *actor, const char *fight, const char *expected) {
    char text[2048];
    clean_up_now();
    (void)snprintf(text, sizeof text,
                   ARMS JAB "scenario: {\nactors: {b: {sets: Stats, team: blue},\na: {\n%s},\n}, "
                            "fight: {\n%s}}",
                   actor, fight);
    if (try_fight(text, NULL)) fail_msg("it loaded, with no word of: %s", expected);
    assert_contains(problems.text, expected);
    assert_int_equal(problems.errors, 1);
}

#define RED "team: red, sets: Stats"

TEST(a_mistake_in_a_bot_has_its_place_and_its_cure) {
    const char *const cases[][2] = {
        {"priorities: Jabb", "f.yaml:9:13: ability 'Jabb' is not defined; did you mean 'Jab'?"},
        {"priorities: {if: Wet}", "f.yaml:9:13: a priority needs `use`"},
        {"priorities: {use: Jab, iff: Wet}", "f.yaml:9:24: a priority has no key 'iff'; did you"},
        {"priorities: {use: Jab, target: foe}", "9:32: expected one of enemy, ally, self"},
        {"priorities: Jab, pick: lowest",
         "9:24: expected a pick, `first`, `random` or `nearest`, not 'lowest'; a pick is written as {lowest: Health}"},
        {"priorities: Jab, pick: {lowest: Mana, highest: Max}",
         "9:24: a pick needs exactly one of lowest, highest"},
        {"priorities: Jab, pick: {lowest: Manna}",
         "9:33: no attribute, constant or formula is named 'Manna'; did you mean 'Mana'?"},
        {"priorities: Jab, reaction: -1", "9:28: expected seconds from 0 up, not '-1'"},
        {"priorities: Jab, reaction: [0.1, 0.3]", "9:28: a reaction is seconds, or a range"},
        {"priorities: Jab, reaction: {min: 2, max: 1}", "9:28: a reaction is seconds, or a range"},
        {"team: [red]", "9:7: expected a name, not a list"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char keys[200];
        (void)snprintf(keys, sizeof keys, "%s, sets: Stats", cases[i][0]);
        assert_problem(keys, "", cases[i][1]);
    }
    assert_problem("team: red", "", "f.yaml:8:1: 'a' can never be defeated, as Stats.Health is in");
    assert_problem("team: Blue, sets: Stats", "", "a fight needs two teams, and this has 1");
    assert_problem(RED "}, c: {reaction: 1", "",
                   "`reaction` goes only with one of `team, priorities`");
}

TEST(a_mistake_in_a_condition_or_the_rules_has_its_place_and_its_cure) {
    const char *const cases[][2] = {
        {"defeated_if: Helth < 1",
         "f.yaml:11:14: no attribute, constant or formula is named 'Helth'; did you mean"},
        {"defeated_if: Stuned", "did you mean 'Stunned'?"},
        {"defeated_if: Health < 30% Max",
         "11:27: expected an operator, not 'Max'; % goes after a number, as in 30% of MaxHealth"},
        {"defeated_if: Health <", "11:21: expected a number or a name after '<'"},
        {"defeated_if: stacks(Mark)", "is a number, where a condition belongs; compare it"},
        {"defeated_if: stacks(Mork) > 1", "did you mean 'Mark'?"},
        {"defeated_if: (Wet", "11:14: this bracket is never closed"},
        {"defeated_if: Wet Busy", "11:18: expected an operator, not 'Busy'"},
        {"defeated_if: 'Wet & \"Busy'", "11:21: this quote is never closed"},
        {"defeated_if: {all: [Wet, Max > Helth]}",
         "11:32: no attribute, constant or formula is named 'Helth'"},
        {"defeated_if: [Wet]", "a bare list is no condition"},
        {"defeated_if: "
         "(((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((",
         "past the limit of 64 levels"},
        {"health: Life", "11:9: attribute 'Life' is not defined"},
        {"time_limit: 0", "11:13: expected seconds from 0.001 up, not '0'"},
        {"time_limit: 1e30", "past the limit of 51 years"},
        {"at_limit: red",
         "11:11: expected a winner, `draw` or `most_health`, not 'red'; a winner is written as {winner: TEAM}"},
        {"at_limit: {winner: rde}", "11:20: 'rde' is no team; did you mean 'red'?"},
        {"clocks: {Turn: 1}", "clock 'Turn' is not defined"},
        {"limit: 3", "11:1: a fight has no key 'limit'"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_problem(RED, cases[i][0], cases[i][1]);
}

static gas_error failure_of(const gas_scenario *scenario, gas_sim_desc desc) {
    gas_error error = {GAS_OK, ""};
    assert_null(gas_simulate(scenario, &desc, &error));
    return error;
}

#define AGAINST_DUMMY(keys)                                                                        \
    "scenario:\n  actors:\n    b: {sets: Stats, team: b}\n    a: {sets: Stats, " keys "}\n"

TEST(bad_arguments_are_errors) {
    const gas_scenario *scenario = load_fight(ARMS "scenario: {actors: {a: }}");
    assert_contains(failure_of(scenario, (gas_sim_desc){0}).message,
                    "f.yaml:5:11: the scenario has no fight to simulate");
    assert_status(failure_of(NULL, (gas_sim_desc){0}).status, GAS_ERROR_NULL);
    assert_contains(failure_of(scenario, (gas_sim_desc){2, UINT64_MAX}).message, "last seed");
    assert_contains(failure_of(scenario, (gas_sim_desc){UINT64_MAX}).message, "10^15");
    assert_contains(failure_of(scenario, (gas_sim_desc){.threads = 1025}).message, "1,024");
    assert_status(gas_sim_merge(NULL, NULL, NULL), GAS_ERROR_NULL);
    assert_status(gas_sim_text(NULL, GAS_SIM_CSV, &(gas_blob){0}, NULL), GAS_ERROR_NULL);
}

TEST(definitions_that_are_not_frozen_are_an_error) {
    const char text[] = ARMS JAB AGAINST_DUMMY("team: a");
    open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, text, strlen(text), "f.yaml", NULL, NULL);
    after_test(end_scenario, scenario);
    assert_status(failure_of(scenario, (gas_sim_desc){1}).status, GAS_ERROR_NOT_FROZEN);
}

TEST(a_bot_that_would_act_for_ever_is_stopped_at_the_same_seed_on_any_threads) {
    const gas_scenario *scenario =
        load_fight("tags: Wet\nattribute_sets: {Stats: {Health: 1}}\n"
                   "effects: {Rain: {chance: 0.02, duration: 1, grants_tags: Wet}}\n"
                   "abilities: {Spin: {requires: Wet}}\n" AGAINST_DUMMY(
                       "abilities: Spin, priorities: Spin") "  script: {apply: Rain, actor: a}\n");
    const gas_error alone = failure_of(scenario, (gas_sim_desc){.threads = 1});
    assert_contains(alone.message, "f.yaml:8:51: with seed ");
    assert_contains(alone.message, "'a' has acted 1,000 times with no time passing; give Spin a");
    assert_string_equal(failure_of(scenario, (gas_sim_desc){.threads = 5}).message, alone.message);
}

TEST(warnings_come_once_however_many_runs_have_them) {
    simulate(load_fight("attribute_sets: {Stats: {Health: 1}}\neffects: {Echo: {on_apply: Echo}}\n"
                        "abilities: {Shout: {cooldown: 400, steps: {apply: Echo}}, Jab: }\n" //
                        AGAINST_DUMMY("abilities: Shout, priorities: [Shout, Jab]")),
             (gas_sim_desc){9, 3, .threads = 3});
    assert_true(problems.warnings == 2 && problems.errors == 0);
    assert_contains(problems.text, "f.yaml:7:53: warning: with seed 3, ");
    assert_contains(problems.text, "(9 of 9 runs had warnings)");
    assert_contains(problems.text, "f.yaml:7:60: warning: 'a' never had Jab to use");
}

TEST(a_figure_too_large_to_sum_is_an_error) {
    const gas_scenario *scenario =
        load_fight("attribute_sets: {Stats: {Health: 1}}\n"
                   "effects: {Nova: {modifiers: {attribute: Health, add: -1e99}}}\n"
                   "abilities: {Nova: {steps: {apply: Nova}}}\n" //
                   AGAINST_DUMMY("abilities: Nova, priorities: Nova"));
    assert_contains(failure_of(scenario, (gas_sim_desc){1}).message, "past the limit of 1e45");
}

static bool simulate_and_merge(const gas_scenario *scenario, const gas_allocator *allocator) {
    gas_blob json = {0};
    gas_error error = {GAS_OK, ""};
    gas_sim_results *first = gas_simulate(scenario, &(gas_sim_desc){2, .threads = 1}, &error);
    gas_sim_results *second = first ? gas_simulate(scenario, &(gas_sim_desc){1, 2}, &error) : NULL;
    gas_sim_results *read = second && gas_sim_text(second, GAS_SIM_JSON, &json, &error) == GAS_OK
                                ? gas_sim_from_json(json.data, json.size, "", allocator, &error)
                                : NULL;
    const bool merged = read && gas_sim_merge(first, read, &error) == GAS_OK;
    if (merged) assert_near(MEAN(first, ABILITY, "a", "Jab", DAMAGE), 10);
    if (!merged) assert_contains(error.message, "memory");
    gas_blob_free(&json);
    gas_sim_results_destroy(first);
    gas_sim_results_destroy(second);
    gas_sim_results_destroy(read);
    return merged;
}

TEST(running_out_of_memory_anywhere_is_an_error_and_leaks_nothing) {
    static counted_memory memory;
    const gas_content_desc desc = {.allocator = counting(&memory)};
    const gas_scenario *scenario = try_fight(
        ARMS JAB AGAINST_DUMMY("abilities: Jab, priorities: {use: Jab, if: Max > 1}"), &desc);
    const size_t held = memory.bytes;
    size_t failures = 0;
    for (bool done = false; !done; failures += !done) {
        memory.fail_from = memory.allocations + failures + 1;
        done = simulate_and_merge(scenario, &desc.allocator);
        assert_int_equal(memory.bytes, held);
    }
    assert_true(failures > 30);
}
