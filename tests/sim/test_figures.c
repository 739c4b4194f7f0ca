#include "fights.h"

/* In 6 s: Burn ticks at 0, 1, 2 and at 4, 5, 6. Jab lands at 0, 2 and 4, and Pray at 1 and 4. */
static const char FIGHT[] =
    "tags: Dry\n"
    "attribute_sets: {Stats: {Health: {base: 100, min: 0, max: 100}, Shield: 0, Mana: 9}}\n"
    "effects:\n"
    "  Hit: {modifiers: [{attribute: Health, add: -5}, {attribute: Mana, add: -1}]}\n"
    "  Burn: {duration: 2.5, period: 1, modifiers: {attribute: Health, add: -2}}\n"
    "  Ward: {modifiers: {attribute: Shield, add: 4}}\n"
    "  Towel: {duration: 1.5, grants_tags: Dry}\n"
    "  Damp: {duration: infinite, active_if: '!Dry'}\n"
    "  Mark: {duration: 3}\n"
    "  Acid: {duration: infinite, period: 5, modifiers: {attribute: Health, add: -1}}\n"
    "abilities:\n"
    "  Jab: {cooldown: 2, cost: {Health: 1}, steps: [{apply: Hit}, {apply: Mark}]}\n"
    "  Ignite: {cooldown: 4, steps: {apply: Burn}}\n"
    "  Pray: {cooldown: 3, steps: [{wait: 1}, {apply: Ward}]}\n"
    "  Never: {requires: Dry}\n"
    "scenario:\n"
    "  actors:\n"
    "    pool: \n"
    "    a: {sets: Stats, abilities: [Jab, Ignite, Never], priorities: [Never, Jab, Ignite]}\n"
    "    b: {sets: Stats, abilities: Pray, priorities: {use: Pray, target: self}}\n"
    "  script:\n"
    "    - {apply: Hit, actor: b, source: a}\n"
    "    - {advance: 10}\n"
    "    - {apply: Acid, actor: b, source: pool}\n"
    "    - {apply: Damp, actor: b, source: a}\n"
    "    - {apply: Towel, actor: b}\n"
    "    - {expect: b, value: {Health: 0}}\n"
    "  fight: {health: [Health, Shield], time_limit: 6}\n";

TEST(damage_healing_and_uses_go_to_the_actor_ability_and_effect_behind_them) {
    const gas_sim_results *results = simulate(load_fight(FIGHT), (gas_sim_desc){3});
    assert_near(MEAN(results, FIGHT, "", "", DURATION), 6);
    assert_near(MEAN(results, ABILITY, "a", "Jab", USES), 3);
    assert_near(MEAN(results, ABILITY, "a", "Jab", DAMAGE), 15);
    assert_near(MEAN(results, ABILITY, "a", "Ignite", DAMAGE), 12);
    assert_near(MEAN(results, ABILITY, "a", "Never", USES), 0);
    assert_near(MEAN(results, EFFECT, "a", "Burn", DAMAGE), 12);
    assert_near(MEAN(results, EFFECT, "a", "Burn", USES), 2);
    assert_near(MEAN(results, EFFECT, "", "Acid", DAMAGE), 1);
    assert_near(MEAN(results, ABILITY, "b", "Pray", HEALING), 8);
    assert_near(MEAN(results, ACTOR, "a", "", DAMAGE), 27);
    assert_near(MEAN(results, ACTOR, "a", "", DAMAGE_PER_SECOND), 4.5);
    assert_near(MEAN(results, ACTOR, "a", "", DAMAGE_TAKEN), 3);
    assert_near(MEAN(results, ACTOR, "b", "", DAMAGE_TAKEN), 28);
    assert_near(MEAN(results, ACTOR, "b", "", HEALING), 8);
    assert_null(strstr(text_of(results, GAS_SIM_CSV), "(co"));
}

TEST(uptime_counts_overlaps_once_and_leaves_out_inhibition) {
    const gas_sim_results *results = simulate(load_fight(FIGHT), (gas_sim_desc){3});
    assert_near(MEAN(results, EFFECT, "a", "Burn", UPTIME), 4.5 / 6);
    assert_near(MEAN(results, EFFECT, "a", "Mark", UPTIME), 1);
    assert_near(MEAN(results, EFFECT, "a", "Damp", UPTIME), 4.5 / 6);
    assert_near(MEAN(results, EFFECT, "b", "Towel", UPTIME), 1.5 / 6);
    assert_near(MEAN(results, ABILITY, "b", "Pray", UPTIME), 2.0 / 6);
}

TEST(what_never_varies_has_no_spread_and_what_never_happens_has_no_mean) {
    const gas_sim_results *results = simulate(load_fight(FIGHT), (gas_sim_desc){7});
    const gas_statistic uptime = STATISTIC(results, ABILITY, "b", "Pray", UPTIME);
    assert_true(uptime.low == uptime.mean && uptime.high == uptime.mean && uptime.deviation == 0);
    const gas_statistic kill = STATISTIC(results, TEAM, "a", "", TIME_TO_KILL);
    assert_true(kill.count == 0 && isnan(kill.mean) && isnan(kill.low));
    assert_near(MEAN(results, FIGHT, "", "", DRAW_RATE), 1);
    assert_near(MEAN(results, FIGHT, "", "", TIMEOUT_RATE), 1);
    assert_near(MEAN(results, ACTOR, "b", "", SURVIVAL_RATE), 1);
    gas_statistic none;
    assert_false(gas_sim_read(
        results, gas_sim_find(results, GAS_SIM_TEAM, "pool", NULL, GAS_SIM_WIN_RATE), &none));
}

TEST(the_table_lines_up_and_leaves_out_what_is_always_zero) {
    const char *table =
        text_of(simulate(load_fight(FIGHT), (gas_sim_desc){4, .first_seed = 10}), GAS_SIM_TABLE);
    assert_contains(table, "4 runs, of seeds 10 to 13.");
    assert_contains(table, "\nTeam  Wins              Time to kill (s)\n"
                           "a     0.0% [0.0, 49.0]  -\n");
    assert_contains(table, "\n(others)  Acid    -                  1.00 [1.00, 1.00]     -  ");
}

TEST(a_wide_character_takes_two_columns_of_the_table) {
    const gas_sim_results *results = simulate(
        load_fight(
            ARMS
            "scenario: {actors: {a: {sets: Stats, team: 魔法使い}, b: {sets: Stats, team: é}}}"),
        (gas_sim_desc){1});
    assert_contains(text_of(results, GAS_SIM_TABLE), "\né         0.0%");
    assert_contains(text_of(results, GAS_SIM_TABLE), "\n魔法使い  0.0%");
}

/* Such names load with a warning. */
static gas_scenario *load_odd_names(const char *text) {
    gas_scenario *scenario = try_fight(text, NULL);
    assert_non_null(scenario);
    problems = (problem_log){0};
    return scenario;
}

TEST(names_stay_text_in_a_spreadsheet) {
    const gas_sim_results *results = simulate(
        load_odd_names(
            ARMS "  '=cmd|x': {cooldown: 1}\n  1.10: {cooldown: 1}\n  2H; Axe: {cooldown: 1}\n"
                 "scenario:\n  fight: {time_limit: 1}\n  actors:\n"
                 "    '@a': {sets: Stats, team: -é, abilities: &a ['=cmd|x', 1.10, 2H; Axe], "
                 "priorities: *a}\n"
                 "    +b: {sets: Stats, team: TRUE}\n"),
        (gas_sim_desc){1});
    const char *csv = text_of(results, GAS_SIM_CSV);
    assert_memory_equal(csv, "\xEF\xBB\xBFsubject,owner,name,measure,count,mean,", 41);
    assert_contains(csv, "\nability,\"'@a\",\"'=cmd|x\",uses,1,1,,,,1,1,,\n");
    assert_contains(csv, ",\"'1.10\",uses,");
    assert_contains(csv, ",\"2H; Axe\",uses,");
    assert_contains(csv, "\nteam,\"'-é\",\"\",win_rate,");
    assert_contains(csv, "\nteam,\"'TRUE\",\"\",time_to_kill,0,,,,,,,,\n");
    assert_contains(csv, "\nactor,\"'+b\",");
}

TEST(no_cell_is_a_formula_when_the_rows_are_split_on_semicolons) {
    const gas_sim_results *results =
        simulate(load_odd_names(ARMS "  'a;=1+1': {cooldown: 1}\n  'b; @x;;-y': {cooldown: 1}\n"
                                     "scenario:\n  fight: {time_limit: 1}\n  actors:\n"
                                     "    'c;+d': {sets: Stats, team: 'e;＝f', abilities: &a "
                                     "['a;=1+1', 'b; @x;;-y'], priorities: *a}\n"
                                     "    g: {sets: Stats, team: h}\n"),
                 (gas_sim_desc){1});
    const char *csv = text_of(results, GAS_SIM_CSV);
    assert_contains(csv, "\nability,\"c;'+d\",\"a;'=1+1\",uses,");
    assert_contains(csv, "\nteam,\"e;'＝f\",");
    for (const char *at = csv; (at = strpbrk(at, ";,\n")) != NULL && at[1]; at++)
        assert_null(strchr("=+-@", at[1 + strspn(at + 1, "\" ")]));
}

TEST(a_table_gives_an_accent_no_column_and_a_full_width_letter_two) {
    const gas_sim_results *results =
        simulate(load_odd_names(ARMS "scenario:\n  fight: {time_limit: 1}\n  actors:\n"
                                     "    a: {sets: Stats, team: ＡＢＣ}\n"
                                     "    b: {sets: Stats, team: \"Cafe\\u0301\"}\n"),
                 (gas_sim_desc){1});
    assert_contains(text_of(results, GAS_SIM_TABLE), "\nＡＢＣ  0.0%");
    assert_contains(text_of(results, GAS_SIM_TABLE), "\nCafe\xCC\x81    0.0%");
}
