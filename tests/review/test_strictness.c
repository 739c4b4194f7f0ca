/* What a load does with futile content, by default and for strict definitions. */
#include "audit.h"

static const gas_effect_desc BLANK = {.name = "Blank", .chance = GAS_VALUE(0)};

static void count_futile(const gas_problem *problem, void *count) {
    *(size_t *)count += problem->futile;
}

TEST(by_default_futile_content_opens_and_is_warned_of_once) {
    size_t futile = 0;
    open_defs(NULL);
    gas_defs_set_reporter(defs, (gas_reporter){count_futile, &futile});
    assert_false(gas_defs_is_strict(defs));
    assert_ok(gas_define_effect(defs, &BLANK));
    assert_ok(gas_defs_check(defs));
    assert_ok(gas_defs_freeze(defs));
    assert_int_equal(futile, 1);
}

TEST(strict_definitions_refuse_it_from_c_too_and_at_every_check) {
    open_defs(&(gas_defs_desc){.strict = true});
    gas_defs_set_reporter(defs, (gas_reporter){0});
    assert_true(gas_defs_is_strict(defs));
    assert_ok(gas_define_effect(defs, &BLANK));
    assert_status(gas_defs_check(defs), GAS_ERROR_INVALID);
    assert_status(gas_defs_freeze(defs), GAS_ERROR_INVALID);
    assert_contains(gas_defs_error(defs)->message, "effect 'Blank', chance: with no chance");
}

TEST(a_refused_file_defines_nothing) {
    assert_status(load_content("effects: {Blank: {chance: 0}}", true), GAS_ERROR_INVALID);
    assert_false(gas_defs_has(defs, GAS_KIND_EFFECT, "Blank"));
}

TEST(strictness_does_not_change_the_fingerprint) {
    assert_ok(load_content("", false));
    const uint64_t lenient = gas_defs_fingerprint(defs);
    assert_ok(load_content("", true));
    assert_true(gas_defs_fingerprint(defs) == lenient);
}

TEST(a_definition_in_c_is_reviewed_once_the_content_that_it_names_is_there) {
    open_defs(NULL);
    assert_ok(gas_define_ability(
        defs, &(gas_ability_desc){.name = "Cast",
                                  .steps = GAS_STEPS({GAS_STEP_APPLY, .name = "Scaled"})}));
    assert_ok(gas_read_content(defs, "tags: Early", 11, "early.yaml", NULL, NULL));
    assert_ok(gas_read_content(defs, COMMON, strlen(COMMON), "common.yaml", NULL, NULL));
    assert_ok(gas_defs_freeze(defs));
    assert_int_equal(problems.warnings, 1);
    assert_contains(problems.text, "ability 'Cast', steps[0].apply: effect 'Scaled'");
}

TEST(a_key_that_could_not_be_read_is_not_blamed_again_as_futile) {
    assert_status(load_content("effects: {E: {duration: 1, perod: 1, tick_on_apply: false}}", true),
                  GAS_ERROR_UNKNOWN_NAME);
    assert_int_equal(problems.errors + problems.warnings, 1);
}

TEST(a_duration_of_zero_is_refused_only_where_content_applies_it) {
    static const char *const USES[] = {
        "effects: {E: {duration: 0}, F: {on_apply: E}}",
        "effects: {E: {duration: 0}}, abilities: {A: {steps: {apply: E}}}",
        "effects: {E: {duration: 0}}, ability_sets: {S: {effects: E}}"};
    assert_ok(load_content("effects: {E: {duration: 0}}", true));
    for (size_t i = 0; i < COUNT(USES); i++) {
        assert_status(load_content(USES[i], true), GAS_ERROR_INVALID);
        assert_contains(problems.text, "effect 'E' is always refused, as its duration is zero");
    }
}

#define DUEL(text) "scenario: {actors: {b: {sets: Combat, team: b}, a: {sets: Combat, " text "}}}"

TEST(a_key_of_a_scenario_that_does_nothing_is_futile) {
    static const finding ROWS[] = {
        {"scenario: {actors: {a: }, script: {expect: a<~, exists: true>}}", "", "checks nothing"},
        {"scenario: {script: {expect_level: <~, sound_mode: default>}}", "", "checks nothing"},
        {"abilities: {A: }, " DUEL("reaction: 1, <team: a~priorities: A>"), "", "never acts"},
        {"abilities: {A: }, " DUEL("pick: random, <team: a~priorities: A>"), "", "never acts"},
        {"abilities: {A: }, " DUEL("priorities: {use: A, pick: random, target: <self~ally>}"), "",
         "the bot itself"}};
    assert_futile(ROWS);
}
