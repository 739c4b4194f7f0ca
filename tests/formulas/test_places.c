/* A mistake in a formula gets its file, line and column, however the file writes the formula. */
#include "../content/loading.h"

#define HEAD                                                                                       \
    "tags: [Wet, \"N\xC3\xA4ss\"]\n"                                                               \
    "attribute_sets: {Stats: {Health: 10, Mana: 5, \"Gr\xC3\xB6\xC3\x9F"                           \
    "e\": 1, Max Health: 20}}\n"
#define SIZE                                                                                       \
    "Gr\xC3\xB6\xC3\x9F"                                                                           \
    "e"

/* The file has one mistake, which is reported where `word` is first written in it. */
static void assert_mistake_at(const char *name, const char *text, const char *word) {
    unsigned line = 1;
    unsigned column = 1;
    assert_non_null(strstr(text, word));
    for (const char *at = text; at < strstr(text, word); at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    char expected[64];
    (void)snprintf(expected, sizeof expected, "%s:%u:%u: ", name, line, column);
    const gas_status status = LOAD(name, text);
    if (status == GAS_OK || problems.errors != 1 || !strstr(problems.text, expected))
        fail_msg("expected one error at %s in\n%s\nbut got\n%s", expected, text, problems.text);
}

static void assert_each_points_at_oops(const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[1024];
        (void)snprintf(text, sizeof text, "%s%s\n", HEAD, texts[i]);
        assert_mistake_at("game.yaml", text, "Oops");

        char from_windows[2048];
        char *end = from_windows;
        for (const char *at = text; *at; *end++ = *at++)
            if (*at == '\n') *end++ = '\r';
        *end = '\0';
        assert_mistake_at("game.yaml", from_windows, "Oops");
    }
}

TEST(every_style_of_yaml_scalar_gives_the_line_and_column) {
    static const char *const TEXTS[] = {
        "formulas:\n  F: Oops",
        "formulas:\n  F: 1 +   Oops # A comment.",
        "formulas:\n  F: 1 +\n     2 +\n\n       Oops",
        "formulas:\n  F:\n    1 + Oops",
        "formulas:\n  F: \"Oops\"",
        "formulas:\n  F: \"  1 + Oops\"",
        "formulas:\n  F: \"\\\"Max Health\\\" \\x2B\\t1 \\u00d7\\u00202 \\/\\n\\U00000033 +\\_Oops\"",
        "formulas:\n  F: \"1 + \\\n    2 +\\\n    \\ 3 +\n\n    Oops\"",
        "constants: {\"It's\": 2}\nformulas:\n  F: 'It''s + \"Max Health\" +\n    It''s * Oops'",
        "formulas:\n  F: |\n    1 +\n      2 +\n\n    3 * Oops\n",
        "formulas:\n  F: >-  # It has \"quotes\".\n\n    \"Max Health\" +\n    2 +\n      Oops\n",
        "formulas:\n  F: |2+\n       Oops\n",
        "formulas: {\xC3\x89: " SIZE " \xC3\x97 " SIZE " \xE2\x88\x92 Oops}",
        "formulas:\n  F: &shared \"1 + Oops\"",
        "formulas:\n  F: !!str &shared # A comment.\n    1 + Oops"};
    assert_each_points_at_oops(TEXTS, COUNT(TEXTS));
}

TEST(every_place_that_takes_a_formula_gives_the_line_and_column) {
    static const char *const TEXTS[] = {
        "conditions: {Low: Health < 2 * Oops}",
        "conditions:\n  Low: >\n    Wet &\n    Oops",
        "effects: {E: {duration: 1 + Oops}}",
        "effects: {E: {duration: 1, period: 1 + Oops}}",
        "effects: {E: {chance: 1 + Oops}}",
        "effects: {E: {modifiers: {attribute: Health, add: 1 + Oops}}}",
        "effects: {E: {modifiers: [{attribute: Mana, add: 1}, {attribute: Health, divide: 1 + Oops}]}}",
        "effects: {E: {modifiers: {attribute: Health, add: {attribute: Mana, scale: 1 + Oops}}}}",
        "effects: {E: {modifiers: {attribute: Health, add: 1, if_target: Mana > Oops}}}",
        "effects: {E: {duration: 1, active_if: Wet & Mana > Oops}}",
        "effects: {E: {duration: b, numbers: {a: 1, b: a + Oops}}}",
        "effects: {E: {duration: value, numbers: {value: 1 + Oops}}}",
        "abilities: {A: {cost: {Health: 1, Mana: 1 + Oops}}}",
        "abilities: {A: {cooldown: 1 + Oops}}",
        "abilities: {A: {cooldown: {duration: 1 + Oops, tags: Wet}}}",
        "abilities: {A: {requires: Mana > 1 + Oops}}",
        "abilities: {A: {target_requires: Mana > 1 + Oops}}",
        "abilities: {A: {numbers: [1, 1 + Oops]}}",
        "abilities: {A: {numbers: 1 + Oops}}",
        "abilities: {A: {cooldown: b, numbers: {a: 1, b: a + Oops}}}"};
    assert_each_points_at_oops(TEXTS, COUNT(TEXTS));
    assert_mistake_at("game.yaml", "attribute_sets: {S: {A: 1, B: {max: 2 * A + Oops}}}", "Oops");
    assert_mistake_at("game.yaml", "attribute_sets: {S: {A: 1, B: {min: -A - Oops}}}", "Oops");
}

TEST(a_condition_that_is_a_map_gives_the_place_in_its_operand) {
    static const char *const TEXTS[] = {
        "conditions: {C: {all: [Oops > 1, Wet]}}",
        "conditions: {C: {all: [Wet, " SIZE " > 1, Mana > 1 + Oops]}}",
        "conditions:\n  C:\n    none: N\xC3\xA4ss\n    any:\n      - Mana > 1\n      - all: [Wet, \"\\\"Max Health\\\" > Oops\"]\n      - Wet",
        "abilities: {A: {requires: {any: [Wet, {none: [Oops]}]}}}"};
    assert_each_points_at_oops(TEXTS, COUNT(TEXTS));
    assert_mistake_at("game.yaml", HEAD "conditions: {C: {all: [Wet, Mana + 1, Wet]}}", "Mana + 1");
}

TEST(json_gives_the_column_through_its_escapes) {
    assert_mistake_at(
        "game.json",
        "{\"constants\": {\"\xF0\x9F\x94\xA5\": 2, \"a b\": 1},\n \"formulas\":\n"
        "  {\"F\": \"\\ud83d\\udd25 \\/ \\\"a b\\\"\\n\\u00d7 \xF0\x9F\x94\xA5 + Oops\"}}",
        "Oops");
}

TEST(an_alias_gives_the_place_where_the_text_is_written) {
    assert_mistake_at("game.yaml",
                      HEAD "formulas: {F: &shared 2 * Mana}\neffects: {E: {duration: *shared}}",
                      "Mana}\neffects");
}

TEST(a_named_formula_that_does_not_suit_a_place_is_blamed_where_it_is_used) {
    assert_mistake_at("game.yaml",
                      HEAD "formulas: {F: target.Mana}\nabilities: {A: {cooldown: 2 * F + 1}}",
                      "F + 1");
    assert_contains(problems.text, "in formula 'F', a cooldown has no target");
}

TEST(a_formula_that_yaml_has_misread_gets_one_message_with_the_cure) {
    static const struct {
        const char *text;
        const char *cure;
    } CASES[] = {
        {"effects: {E: {modifiers: {attribute: Health, add: min(source.Mana, 2) * 3}}}",
         "3:51: between { and }, YAML splits a formula at each comma; put it in quotes, as "
         "\"min(source.Mana, 2) * 3\""},
        {"effects: {E: {duration: clamp(level,1,max(2,3)), period: 1}}",
         "as \"clamp(level, 1, max(2, 3))\""},
        {"effects: {E: {duration: 1, active_if: has(target, Wet)}}", "as \"has(target, Wet)\""},
        {"formulas: {F: pow(2, 3), G: 1 / F}", "as \"pow(2, 3)\""},
        {"conditions: {C: has(target, Wet)}\nabilities: {A: {requires: C}}", "put it in quotes"},
        {"abilities: {A: {cost: {Mana: if(Wet, 1, 2)}}}", "as \"if(Wet, 1, 2)\""},
        {"abilities: {A: {requires: {all: [Wet, min(Mana, 1) > 0]}}}", "between [ and ]"},
        {"abilities: {A: {numbers: [1, min(Mana, 1)]}}", "as \"min(Mana, 1)\""},
        {"effects:\n  E:\n    apply_if: !Wet & Mana > 1", "must be quoted whole"},
        {"effects:\n  E:\n    apply_if: !has(target, Wet)", "must be quoted whole"},
        {"effects:\n  E:\n    apply_if: !(Mana > 1)", "must be quoted whole"},
        {"effects: {E: {apply_if: !has(target, Wet)}}", "quote"},
        {"formulas:\n  F: & Wet", "starts with *, & or '- ' must be in quotes"},
        {"formulas:\n  F: * 2", "starts with *, & or '- ' must be in quotes"},
        {"formulas:\n  F: *Mana", "starts with * must be in quotes"},
        {"formulas:\n  F: - 2 * Mana", "starts with *, & or '- ' must be in quotes"},
        {"formulas:\n  F: Wet ? 1 : 2", "a formula that has ': ' in quotes"},
        {"formulas: {F: Wet ? 1 : 2}", "a formula that has ': ' in quotes"},
        {"formulas:\n  F: \"Max Health\" / 2", "must be quoted whole"},
        {"constants: {K: 2 * 3}\nformulas: {F: 1 / K}", "define it under `formulas`"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char text[1024];
        (void)snprintf(text, sizeof text, "%s%s\n", HEAD, CASES[i].text);
        assert_int_not_equal(LOAD("game.yaml", text), GAS_OK);
        if (problems.errors != 1 || !strstr(problems.text, CASES[i].cure))
            fail_msg("%s\ngives\n%s", CASES[i].text, problems.text);
    }
}

static double answer_of(const char *text) {
    gas_formula *formula = gas_formula_create(defs, &(gas_formula_desc){text}, NULL);
    assert_non_null(formula);
    const double answer = gas_evaluate(another_world(NULL), formula, NULL);
    gas_formula_destroy(formula);
    return answer;
}

TEST(a_patch_replaces_and_drops_constants_and_formulas) {
    const char *base = "constants: {A: 1, B: 2, C: 3}\nformulas: {F: A + B, G: 4, H: 5}";
    const char *patch = "extends: base.yaml\ndrops: {constants: C, formulas: H}\n"
                        "constants: {A: 10}\nformulas: {G: 2 * F}";
    assert_ok(LOAD("patch.yaml", patch, "base.yaml", base));
    assert_near(answer_of("G"), 24);
    assert_false(gas_defs_has(defs, GAS_KIND_FORMULA, "C"));
    assert_false(gas_defs_has(defs, GAS_KIND_FORMULA, "H"));

    assert_ok(LOAD("patch.yaml", "extends: base.yaml\nconstants: {G: 7}\nformulas: {A: 2 * C}",
                   "base.yaml", base));
    assert_near(answer_of("F + G"), 15);
}
