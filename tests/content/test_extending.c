#include "loading.h"

#define GAME                                                                                       \
    "game.yaml",                                                                                   \
        ("include: more.yaml\ncurves: {A: {keys: {1: 1}}, B: {keys: {1: 2}}}\n"                    \
         "attribute_sets: {Stats: {Old: 1}}"),                                                     \
        "more.yaml", "curves: {C: {keys: {1: 3}}}\neffects: {A: {}}"

TEST(a_file_replaces_and_drops_definitions_of_the_one_that_it_extends) {
    assert_ok(LOAD("patch.yaml",
                   ("extends: game.yaml\ndrops: {curves: B}\ncurves: {c: {keys: {1: 30}}}\n"
                    "attribute_sets: {Stats: {New: 1}}"),
                   GAME));
    assert_near(curve_at("A", 1), 1);
    assert_near(curve_at("C", 1), 30);
    assert_false(gas_defs_has(defs, GAS_KIND_CURVE, "B"));
    assert_true(gas_defs_has(defs, GAS_KIND_EFFECT, "A"));
    gas_error error;
    assert_true(gas_find_attribute(defs, "New", &error).id);
    assert_false(gas_find_attribute(defs, "Old", &error).id);
}

TEST(the_newest_of_a_chain_of_patches_wins) {
    assert_ok(LOAD("3.yaml", "extends: 2.yaml\ncurves: {A: {keys: {1: 300}}}", "2.yaml",
                   "extends: game.yaml\ndrops: {curves: A}\ncurves: {B: {keys: {1: 20}}}", GAME));
    assert_near(curve_at("A", 1), 300);
    assert_near(curve_at("B", 1), 20);
}

TEST(mistakes_in_extending_are_named) {
    static const char *const CASES[][2] = {
        {"extends: game.yaml\ndrops: {curves: [A, Z]}",
         "patch.yaml:2:21: the file that this one extends has no 'Z' under `curves`"},
        {"extends: game.yaml\ndrops: {curve: A}", "no 'A' under `curve`"},
        {"extends: game.yaml\ndrops: A", "{effects: [Burn]}"},
        {"drops: {curves: A}", "`drops` goes only with `extends`"},
        {"extends: [game.yaml]", "extends one other"},
        {"extends: patch.yaml", "cycle"},
        {"extends: gone.yaml", "no such file"},
        {"include: game.yaml\ncurves: {A: {keys: {1: 1}}}", "already defined"},
        {"include: more.yaml\nextends: game.yaml\ndrops: {curves: C}", "has no 'C'"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_int_not_equal(LOAD("patch.yaml", CASES[i][0], GAME), GAS_OK);
        assert_contains(problems.text, CASES[i][1]);
    }
}
