#include "loading.h"

TEST(one_run_reports_every_problem_with_its_place_and_the_nearest_name_and_defines_nothing) {
    assert_int_not_equal(
        LOAD("game.yaml",
             "tags: [State.Stunned]\n"
             "attribute_sets: {Stats: {Health: {base: 1, max: Helth}}}\n"
             "effects:\n"
             "  Burn:\n"
             "    durration: 3\n"
             "    apply_if: \"!State.Stunned & State.Stuned\"\n"
             "    modifiers: [{attribute: Health, add: lots}, {attribute: Mana, add: 1}]\n"
             "  burn: {}\n"
             "abilities: {Zap: {steps: [comit, {apply: Brun}]}}\n"
             "scenario: {actors: {hero: {}}, "
             "script: [{aply: Burn}, {expect: heor, stacks: {Burn: 1}}]}\n"),
        GAS_OK);
    const char *expected[] = {
        "game.yaml:2:49: attribute 'Stats.Health', max: no attribute, constant or formula is named 'Helth'; did you mean 'Health'?",
        "game.yaml:5:5: an effect has no key 'durration'; did you mean 'duration'?",
        "game.yaml:6:33: effect 'Burn', apply_if: tag 'State.Stuned' is not declared; did you mean 'State.Stunned'?",
        "game.yaml:7:42: effect 'Burn', modifiers[0].add: no attribute, constant or formula is named 'lots'",
        "game.yaml:7:61: effect 'Burn', modifiers[1].attribute: attribute 'Mana' is not defined",
        "game.yaml:8:3: 'burn' is repeated; it is first on line 4",
        "game.yaml:9:27: ability 'Zap', steps[0]: action 'comit' is not defined; did you mean 'commit'?",
        "game.yaml:9:42: ability 'Zap', steps[1].apply: effect 'Brun' is not defined; did you mean 'Burn'?",
        "game.yaml:10:41: 'aply' is no verb; did you mean 'apply'?",
        "game.yaml:10:64: no actor is named 'heor'; did you mean 'hero'?"};
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_contains(problems.text, expected[i]);
    assert_int_equal(problems.errors, COUNT(expected));
    assert_ok(gas_defs_freeze(defs));
    assert_int_equal(gas_tag_table_count(gas_defs_tags(defs)) +
                         gas_defs_count(defs, GAS_KIND_EFFECT) +
                         gas_defs_count(defs, GAS_KIND_ATTRIBUTE),
                     0);
}

TEST(common_slips_get_a_message_that_names_the_cure) {
    static const char *const CASES[][2] = {
        {"tags: A\neffects:\n  E:\n    apply_if: !A\n",
         "4:15: YAML reads !A as a type tag; quote the whole condition, as \"!A\""},
        {"effects: {E: {apply_if: ''}}",
         "the condition is empty; if it starts with ! or &, quote it"},
        {"tags: [A, B]\neffects: {E: {apply_if: [A, B]}}", "a bare list is no condition"},
        {"tags: A\neffects: {E: {apply_if: {all: ['A) | (A']}}}",
         "brackets or quotes are not in pairs"},
        {"tags: A, B", "a list is written [A, B]"},
        {"tags:\n  Fire\n  Wet\n", "runs over several lines"},
        {"effects:\n\tE: {}", "indented with spaces"},
        {"effects: {E: {duration: .nan}}", "expected seconds, a magnitude or `infinite`"},
        {"effects: {E: {period: 1}}",
         "1:23: effect 'E', period: an instant effect cannot have this"},
        {"attribute_sets: {A: {X: 1}, B: {X: 2}}\nabilities: {Z: {cost: {X: 1}}}",
         "2:24: ability 'Z', cost[0]: attribute 'X' is in several sets; write 'A.X' or 'B.X'"},
        {"attribute_sets: {S: {A: {max: B}, B: {max: A}}}", "bounds form a cycle"},
        {"redirects: {A: B, B: A}", "form a cycle"},
        {"abilities: {Z: {native: Zap}}", "1:25: ability 'Z', native: body 'Zap' is not defined"},
        {"abilities: {Z: {native: stock.Dash}}",
         "its numbers are, by name or in order: charges, recharge, length"},
        {"tags: A\n---\ntags: B", "a second document"},
        {"include: gone.yaml", "1:10: cannot include gone.yaml"},
        {"include: 'https://example.invalid/a.yaml'", "is a URL"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_int_not_equal(LOAD("a.yaml", CASES[i][0]), GAS_OK);
        assert_contains(problems.text, CASES[i][1]);
    }
}

TEST(a_map_that_has_a_type_tag_is_not_read_as_if_its_keys_were_in_order) {
    assert_int_equal(LOAD("a.yaml", "timelines: {T: {tracks: {t: !x {kind: float}}}}"),
                     GAS_ERROR_SYNTAX);
    assert_contains(problems.text, "1:29: YAML reads !x as a type tag");

    /* The three numbers of the scale would be taken for the four of a rotation. */
    assert_int_equal(LOAD("a.yaml", "skeletons: {S: {joints: [a]}}\n"
                                    "clips: {C: {tracks: [!x {joint: a, scale: {0: [1, 1, 1]}, "
                                    "rotation: !x 1}]}}"),
                     GAS_ERROR_SYNTAX);
    assert_contains(problems.text, "tracks[0]: a track needs times, values and a count");
}

TEST(words_that_yaml_would_take_for_other_things_are_names) {
    assert_ok(LOAD("a.yaml",
                   "tags: [Off, No, 1.10]\n"
                   "redirects: {Old: off}\n"
                   "effects: {On: {tags: 1.10, apply_if: No, on_apply: on, chance: 5e-1}}"));
    assert_true(TAG("1.10").id && TAG("Old").id == TAG("Off").id && EFFECT("On").id);
}

TEST(json_and_utf16_and_any_line_end_give_the_same_content) {
    assert_ok(LOAD("a.json",
                   "\xEF\xBB\xBF{\r\n\t\"tags\"\r\n:[\"A\\/"
                   "\\ud83d\\ude00\"],\"curves\":{\"C\":{\"keys\":{\"1\":2,\"3\":4e0}}}}"));
    assert_true(TAG("A/\xF0\x9F\x98\x80").id && curve_at("C", 2) == 3);
    assert_status(LOAD("a.json", "{\"tags\": [\"A\",]}"), GAS_ERROR_SYNTAX);
    assert_contains(problems.text, "a.json:1:15: it is not JSON");
    static const char WIDE[] = "\xFF\xFEt\0a\0g\0s\0:\0\r\0 \0-\0 \0\xE9\0";
    assert_ok(gas_read_content(defs, WIDE, sizeof WIDE - 1, "wide.yaml", NULL, NULL));
    assert_ok(gas_defs_freeze(defs));
    assert_true(TAG("\xC3\xA9").id);
}

TEST(a_condition_map_is_all_any_and_none_together) {
    start("tags: [A, B, C, D]\n"
          "conditions: {Mixed: {all: [A | B, {any: []}, D], none: C}, "
          "Plain: {all: [A | B], any: [C, D], none: [=A & D]}, Empty: {all: []}}");
    gas_add_tag(world, hero, TAG("B"));
    gas_add_tag(world, hero, TAG("D"));
    assert_false(gas_matches(world, hero, gas_condition_query(defs, CONDITION("Mixed"))));
    assert_true(gas_matches(world, hero, gas_condition_query(defs, CONDITION("Plain"))) &&
                gas_matches(world, orc, gas_condition_query(defs, CONDITION("Empty"))));
    gas_add_tag(world, hero, TAG("A"));
    assert_false(gas_matches(world, hero, gas_condition_query(defs, CONDITION("Plain"))));
}

TEST(includes_are_relative_read_once_and_may_not_loop) {
    assert_ok(LOAD("game/main.yaml",
                   "include: [parts\\a.yaml, ./parts/../b.yaml]\neffects: {Top: {on_apply: Deep}}",
                   "game/parts/a.yaml",
                   "include: [../b.yaml, {path: t.csv, interpolation: step}, tags.ini]",
                   "game/parts/t.csv", "x,1,3\nC,10,30", "game/parts/tags.ini",
                   "[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag=\"A.B\")",
                   "game/b.yaml", "effects: {Deep: {tags: A.B}}"));
    assert_near(curve_at("C", 2), 10);
    assert_status(LOAD("a.yaml", "include: b.yaml", "b.yaml", "include: a.yaml"), GAS_ERROR_LIMIT);
    assert_contains(problems.text, "b.yaml:1:10: the includes form a cycle");
    assert_status(
        LOAD("a.yaml", "include: [t.csv, {path: t.csv, interpolation: step}]", "t.csv", "x,1\nC,1"),
        GAS_ERROR_DUPLICATE);
}

static void tag_the_owner(gas_activation *act) {
    gas_apply_to_self(act, gas_uses(act, 0)->effect);
    gas_end(act);
}

TEST(content_and_c_name_each_other) {
    open_defs(NULL);
    gas_define_body(defs,
                    &(gas_body_desc){"Tagger", .needs_uses = "effect", .activate = tag_the_owner});
    gas_define_effect(defs, &(gas_effect_desc){"FromC", GAS_INFINITE, .grants_tags = "FromFile"});
    start("tags: FromFile\nabilities: {Mixed: {native: Tagger, uses: FromC}}");
    activate(hero, "Mixed", OWNER);
    assert_true(has(hero, "FromFile"));
}

TEST(input_past_a_limit_is_refused_by_name) {
    static char text[1 << 20];
    memset(text, '[', 100000);
    assert_status(LOAD("a.yaml", text), GAS_ERROR_LIMIT);
    assert_status(LOAD("a.json", text), GAS_ERROR_LIMIT);
    assert_contains(problems.text, "64 levels");
    size_t length = (size_t)snprintf(text, sizeof text, "a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "a%d: &a%d [*a%d, *a%d]\n",
                                   i, i, i - 1, i - 1);
    assert_status(LOAD("a.yaml", text), GAS_ERROR_LIMIT);
    assert_contains(problems.text, "aliases multiply");
    length = (size_t)snprintf(text, sizeof text, "tags:\n");
    for (int i = 0; i < 70000; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "- T%d\n", i);
    assert_status(LOAD("a.yaml", text), GAS_ERROR_LIMIT);
    assert_string_equal(
        problems.text, "a.yaml:65002:3: the tags are past the limit of 65,000, parents included\n");
}

TEST(a_load_that_runs_out_of_memory_anywhere_defines_nothing_and_leaks_nothing) {
    gas_status status = GAS_ERROR_NO_MEMORY;
    for (size_t fail_from = 1; status != GAS_OK; fail_from++) {
        counted_memory memory = {.fail_from = fail_from};
        gas_defs *frail = gas_defs_create(&(gas_defs_desc){counting(&memory)}, NULL);
        if (frail)
            status = gas_load_content(frail, SOURCE_ROOT "/tests/abilities/stock.yaml",
                                      &(gas_content_desc){counting(&memory)}, NULL);
        assert_true(status == GAS_OK || (status == GAS_ERROR_NO_MEMORY &&
                                         !gas_defs_has(frail, GAS_KIND_EFFECT, "Buff")));
        gas_defs_destroy(frail);
        assert_int_equal(memory.bytes, 0);
    }
}

static void do_nothing(gas_node *node) {
    (void)node;
}

static gas_status load_with_option(gas_option_desc option, const char *content) {
    clean_up_now();
    open_defs(NULL);
    gas_define_node_kind(defs,
                         &(gas_node_kind_desc){"n", .options = {&option, 1}, .run = do_nothing});
    return gas_read_content(defs, content, strlen(content), "a.yaml", NULL, NULL);
}

TEST(an_option_needs_no_maximum_and_a_load_names_a_broken_kind_of_node) {
    const gas_option_desc count = {"count", GAS_TYPE_INT, .least = 1};
    assert_ok(load_with_option(count, "graphs: {G: {nodes: {a: {kind: n, count: 1e9}}}}"));
    load_with_option(count, "graphs: {G: {nodes: {a: {kind: n, count: 0}}}}");
    assert_contains(problems.text, "a whole number from 1 up");
    load_with_option((gas_option_desc){"count", GAS_TYPE_INT, .least = 2, .most = 1},
                     "graphs: {G: {nodes: {a: {kind: n, count: 1}}}}");
    assert_contains(problems.text, "its `least` is above its `most`");
}

TEST(a_time_that_is_a_hair_below_zero_is_zero) {
    assert_ok(
        LOAD("a.yaml",
             "abilities: {Zap: {input_buffer: -2e-17, steps: [{wait: -2e-17}]}}\n"
             "timelines: {Door: {tracks: {Open: {kind: float, keys: {-2e-17: 0, 1: 1}}}}}\n"
             "graphs: {G: {nodes: {a: {kind: start, then: {to: b, delay: -2e-17}}, b: gate}}}\n"));
    assert_int_not_equal(LOAD("a.yaml", "abilities: {Zap: {input_buffer: -0.001}}"), GAS_OK);
}
