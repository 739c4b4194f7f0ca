#include "loading.h"

#define WORLD "tags: [A, B]\nattribute_sets: {Stats: {Mana: 100, Rage: 100, Taken: 0}}\n"

static uint64_t fingerprint_of(const char *content) {
    if (LOAD("game.yaml", content) != GAS_OK) fail_msg("%s", problems.text);
    return gas_defs_fingerprint(defs);
}

static void assert_same(const char *kind, const char *base, const char *heir, const char *whole) {
    char content[2][1000];
    for (size_t i = 0; i < 2; i++)
        (void)snprintf(content[i], sizeof content[i], WORLD "%s: {Heir: {%s%s}, Base: {%s}}", kind,
                       i ? "" : "extends: Base, ", i ? whole : heir, base);
    if (fingerprint_of(content[0]) != fingerprint_of(content[1])) fail_msg("%s", content[0]);
}

TEST(an_heir_is_just_what_would_be_written_out) {
    static const char *const CASES[][4] = {
        {"effects", "duration: 3, tags: A, grants_tags: B", "tags: B",
         "duration: 3, tags: B, grants_tags: B"},
        {"effects", "duration: 3, stacking: {by: source, limit: 2, duration: keep}",
         "stacking: {limit: 5, duration: refresh}",
         "duration: 3, stacking: {by: source, limit: 5}"},
        {"effects", "duration: 3", "stacking: {}", "duration: 3, stacking: {}"},
        {"effects", "duration: 3, stacking: {by: source, limit: 2}",
         "stacking: {by: target, limit: none}", "duration: 3, stacking: {}"},
        {"effects", "duration: 3, stacking: {by: source, limit: 2}",
         "drops: stacking, stacking: {expiry: drop_one}",
         "duration: 3, stacking: {expiry: drop_one}"},
        {"effects", "duration: 3, period: 1, tick_on_apply: false, cues: A", "tick_on_apply: true",
         "duration: 3, period: 1, cues: A"},
        {"effects", "duration: {attribute: Mana, scale: 2}, modifiers: {attribute: Mana, add: 1}",
         "duration: {attribute: Rage}, modifiers: []", "duration: {attribute: Rage}"},
        {"effects", "numbers: {a: 1, b: 2, c: 3}", "numbers: {d: 4, b: 0}, drops: numbers.c",
         "numbers: {a: 1, b: 0, d: 4}"},
        {"abilities", "cost: {Mana: 1, Rage: 2}, retrigger: true",
         "cost: {Stats.Rage: 3}, retrigger: false", "cost: {Mana: 1, Stats.Rage: 3}"},
        {"abilities", "cost: {Mana: 1}, cooldown: {duration: 2, tags: A}",
         "cooldown: 5, drops: cost.Mana", "cooldown: {duration: 5, tags: A}"},
        {"abilities", "cooldown: {duration: 2, tags: A}, steps: {wait: 1}, numbers: {a: 1}",
         "drops: [cooldown.tags], numbers: {b: 2}",
         "cooldown: 2, steps: {wait: 1}, numbers: {a: 1, b: 2}"},
        {"abilities", "cooldown: 2, trigger: {event: A}", "drops: cooldown, trigger: granted",
         "trigger: granted"}};
    for (size_t i = 0; i < COUNT(CASES); i++)
        assert_same(CASES[i][0], CASES[i][1], CASES[i][2], CASES[i][3]);
}

static void note_numbers(gas_activation *act) {
    gas_commit(act);
    note("%g %g", gas_number(act, 0), gas_number(act, 1));
    gas_end(act);
}

TEST(code_and_files_extend_one_another_through_several_generations) {
    open_defs(NULL);
    gas_define_ability(
        defs, &(gas_ability_desc){"Last", .extends = "Middle", .drops = "cost.Mana",
                                  .named_numbers = GAS_NAMED_NUMBERS({"a", GAS_VALUE(7)})});
    gas_define_ability(
        defs, &(gas_ability_desc){
                  "First", .cooldown = GAS_FORMULA("a + b"),
                  .cost = GAS_COSTS({"Mana", GAS_VALUE(5)}), .activate = note_numbers,
                  .named_numbers = GAS_NAMED_NUMBERS({"a", GAS_VALUE(1)}, {"b", GAS_VALUE(2)})});
    start(WORLD "abilities: {Middle: {extends: First, cost: {Rage: b}, numbers: {b: 30}}}");
    activate(hero, "Middle", OWNER);
    activate(orc, "Last", OWNER);
    assert_notes("1 30 7 30");
    assert_true(value(hero, "Mana") == 95 && value(orc, "Mana") == 100 && value(orc, "Rage") == 70);
    assert_true(gas_cooldown_of(world, orc, ABILITY("Last")).left == 37 * GAS_SECOND);
}

TEST(an_heir_keeps_nothing_of_a_base_that_has_been_taken_back) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Heir", .extends = "Base"});
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gas_define_ability(defs, &(gas_ability_desc){"Base", .cooldown = GAS_VALUE(1)});
    assert_ok(gas_defs_check(defs));
    gas_defs_revert(defs, mark);
    assert_status(gas_defs_check(defs), GAS_ERROR_UNKNOWN_NAME);
    gas_define_ability(defs, &(gas_ability_desc){"Base"});
    assert_ok(gas_defs_freeze(defs));
    assert_false(gas_defs_has(defs, GAS_KIND_EFFECT, "Heir (cooldown)"));
}

#define BASES                                                                                      \
    "bases.yaml", (WORLD "effects:\n"                                                              \
                         "  Dot: {duration: 3, numbers: {size: 1},\n"                              \
                         "        modifiers: {attribute: Taken, add: 2 * size}}\n"                 \
                         "abilities:\n"                                                            \
                         "  Bolt: {numbers: {price: 1}, cost: {Mana: price}, cooldown: 1}")

TEST(each_mistake_is_reported_once_where_it_is_written) {
    static const char *const CASES[][3] = {
        {"effects: {X: {extends: Dto, period: 1}, Y: {extends: X}}", "game.yaml:2:24", "'Dot'?"},
        {"effects: {X: {extends: X}}", "game.yaml:2:24", "it extends itself: 'X' -> 'X'"},
        {"effects: {X: {extends: Y}, Y: {extends: X}}", "game.yaml:2:24", "'X' -> 'Y' -> 'X'"},
        {"effects: {X: {extends: Bolt (cooldown)}}", "game.yaml:2:24", "cannot be extended"},
        {"effects: {X: {drops: period}}", "game.yaml:2:", "`drops` goes only with `extends`"},
        {"effects: {X: {extends: Dot, drops: [clock, peroid]}}", "game.yaml:2:44", "'period'?"},
        {"effects: {X: {extends: Dot, drops: numbers.sise}}", "game.yaml:2:36", "'size'?"},
        {"effects: {X: {extends: Dot, drops: numbers.size}}", "bases.yaml:5:48", "effect 'X'"},
        {"abilities: {X: {extends: Bolt, cost: {Rage: 1 + pirce}}}", "game.yaml:2:49", "'price'?"},
        {"abilities: {X: {extends: Bolt, cost: {Rage: 1}, drops: numbers}}", "bases.yaml:7:44",
         "ability 'X'"},
        {"effects: {Y: {extends: X}, Z: {extends: Y}, X: {duration: 1, cues: Nope}}",
         "game.yaml:2:68", "effect 'X'"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char content[300];
        (void)snprintf(content, sizeof content, "include: bases.yaml\n%s", CASES[i][0]);
        assert_int_not_equal(LOAD("game.yaml", content, BASES), GAS_OK);
        assert_contains(problems.text, CASES[i][1]);
        assert_contains(problems.text, CASES[i][2]);
        if (problems.errors != 1) fail_msg("%s", problems.text);
    }
}

TEST(a_patch_of_a_base_reaches_its_heirs) {
    assert_ok(LOAD("patch.yaml", "extends: game.yaml\nabilities: {Base: {cooldown: 2}}",
                   "game.yaml", "abilities: {Base: {}, Heir: {extends: Base}}"));
    assert_true(gas_defs_has(defs, GAS_KIND_EFFECT, "Heir (cooldown)"));
}
