#include "../support/stage.h"

#define STATS "attribute_sets: {Stats: {Health: 1000, Mana: 100, Ammo: 6, Haste: 0, Speed: 10}}\n"

static double number(gas_actor owner, const char *ability, const char *name) {
    return gas_read_number(world, &(gas_number_query){owner, ABILITY(ability), name});
}

static double cooldown_left(const char *ability) {
    return gas_to_seconds(gas_cooldown_of(world, hero, ABILITY(ability)).left);
}

static void remove_all(gas_actor actor, const char *effect) {
    assert_ok(gas_remove_effects(world, actor, &(gas_effect_filter){EFFECT(effect)}));
}

static const char *explanation(gas_number_query query) {
    static char text[1000];
    gas_explain_number_text(world, &query, text, sizeof text);
    return text;
}

#define TALENTS                                                                                    \
    "tags: [Spell.Fire, Spell.Frost, Enraged]\n" STATS "abilities:\n"                              \
    "  Fireball: {tags: Spell.Fire, numbers: {radius: 4, area: radius * radius, shots: 1}}\n"      \
    "  Nova: {tags: Spell.Frost, numbers: {radius: 5 + level, shots: 1}}\n"                        \
    "effects:\n"                                                                                   \
    "  Wide: {duration: infinite, stacking: {by: target},\n"                                       \
    "         modifiers: {number: radius, if_spec: Spell.Fire, multiply: 1.25}}\n"                 \
    "  Split: {duration: 5, modifiers: {number: shots, of: Nova, add: 2}}\n"                       \
    "  Reach: {duration: infinite, active_if: Enraged,\n"                                          \
    "          modifiers: {number: radius, add: target.Haste / 10}}\n"

TEST(an_effect_modifies_the_numbers_that_match_its_tags_or_its_names_while_it_lasts) {
    start(TALENTS);
    apply(hero, "Wide");
    apply(hero, "Split");
    assert_near(number(hero, "Fireball", "radius"), 5);
    assert_near(number(hero, "Fireball", "area"), 25);
    assert_near(number(hero, "Fireball", "shots"), 1);
    assert_near(number(hero, "Nova", "radius"), 6);
    assert_near(gas_spec_number(world, grant(hero, "Nova"), 1), 3);
    assert_near(number(orc, "Fireball", "radius"), 4);
    advance(5);
    assert_near(number(hero, "Nova", "shots"), 1);
}

TEST(modifiers_of_a_number_stack_switch_off_and_follow_their_inputs) {
    start(TALENTS);
    apply(hero, "Wide");
    apply(hero, "Wide");
    apply(hero, "Reach");
    gas_set_base(world, hero, ATTRIBUTE("Haste"), 20);
    assert_near(number(hero, "Fireball", "radius"), 6);
    gas_add_tag(world, hero, TAG("Enraged"));
    assert_near(number(hero, "Fireball", "radius"), 9);
    gas_set_base(world, hero, ATTRIBUTE("Haste"), 40);
    assert_near(number(hero, "Fireball", "radius"), 12);
    assert_near(
        gas_read_number(world, &(gas_number_query){hero, ABILITY("Nova"), "radius", .level = 3}),
        12);
}

/* One list of modifiers is given both to an attribute and to numbers of each kind. */
TEST(a_number_comes_to_what_an_attribute_would_under_the_same_modifiers) {
    static const char *const MODIFIERS[] = {"add: 3",
                                            "multiply: 1.5, group: a",
                                            "multiply: 1.2, group: a",
                                            "divide: 3",
                                            "compound: 0.9",
                                            "add_final: -2",
                                            "add: 7, channel: 2",
                                            "multiply: 2, channel: 1",
                                            "override: 4, channel: 1"};
    char content[4000] = STATS "abilities: {Run: {numbers: {pace: 10}}}\n"
                               "effects:\n"
                               "  Aura: {duration: infinite, numbers: {pace: 10 * level},\n"
                               "         modifiers: {attribute: Haste, add: pace}}\n";
    for (size_t i = 0; i < COUNT(MODIFIERS); i++)
        (void)snprintf(content + strlen(content), sizeof content - strlen(content),
                       "  E%zu: {duration: 1, modifiers: [{attribute: Speed, %s}, "
                       "{number: pace, %s}]}\n",
                       i, MODIFIERS[i], MODIFIERS[i]);
    start(content);
    apply_from(hero, orc, "Aura");
    for (unsigned chosen = 0; chosen < 1U << COUNT(MODIFIERS); chosen++) {
        for (size_t i = 0; i < COUNT(MODIFIERS); i++)
            if (chosen >> i & 1) apply(hero, (char[]){'E', (char)('0' + i), 0});
        assert_true(number(hero, "Run", "pace") == value(hero, "Speed"));
        assert_near(value(orc, "Haste"), value(hero, "Speed"));
        advance(1);
    }
}

TEST(an_effects_numbers_follow_its_sources_modifiers_and_outlast_that_source) {
    start("tags: [Fire]\n" STATS "abilities: {Torch: {tags: Fire, steps: {apply: Burn}}}\n"
          "effects:\n"
          "  Burn: {duration: 10, period: 1, numbers: {heat: 1% of target.Mana * 10},\n"
          "         modifiers: [{attribute: Health, add: -heat}, "
          "{attribute: Speed, add: -snapshot(heat) / 10}]}\n"
          "  Pyre: {duration: infinite, modifiers: {number: heat, if_spec: Fire, multiply: 2}}\n");
    apply(orc, "Pyre");
    activate(hero, "Torch", orc);
    assert_near(value(orc, "Health"), 990);
    apply(hero, "Pyre");
    advance(1);
    assert_near(value(orc, "Health"), 970);
    assert_near(value(orc, "Speed"), 8);
    gas_actor_destroy(world, hero);
    gas_set_base(world, orc, ATTRIBUTE("Mana"), 50);
    advance(1);
    assert_near(value(orc, "Health"), 960);
}

TEST(an_effects_duration_is_a_number_that_is_read_once) {
    start(
        "tags: Curse\n"
        "effects:\n"
        "  Hex: {tags: Curse, duration: 4}\n"
        "  Jinx: {tags: Curse, numbers: {duration: 4}, duration: duration}\n"
        "  Malice: {duration: 1, modifiers: {number: duration, if_spec: Curse, multiply: 1.5}}\n");
    apply(hero, "Malice");
    apply_from(hero, orc, "Hex");
    apply_from(hero, orc, "Jinx");
    assert_near(gas_read_number(world, &(gas_number_query){hero, {0}, "duration", EFFECT("Hex")}),
                6);
    advance(1);
    assert_true(gas_time_left(world, orc, EFFECT("Hex")) == 5 * GAS_SECOND);
    assert_true(gas_time_left(world, orc, EFFECT("Jinx")) == 5 * GAS_SECOND);
}

#define HEX(seconds)                                                                               \
    "effects:\n"                                                                                   \
    "  Hex: {duration: " seconds "}\n"                                                             \
    "  Malice: {duration: 1, modifiers: {number: duration, of: Hex, multiply: 1.5}}\n"

TEST(a_patch_changes_the_base_of_a_number_and_keeps_what_had_modified_it) {
    start(HEX("4"));
    apply(hero, "Malice");
    apply_from(hero, orc, "Hex");
    advance(2);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    clean_up_now();
    start(HEX("10"));
    const gas_status status = gas_load_world(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    assert_ok(status);
    assert_true(gas_time_left(world, orc, EFFECT("Hex")) == 13 * GAS_SECOND);
}

#define COSTS                                                                                      \
    STATS "abilities:\n"                                                                           \
          "  Bolt: {cost: {Mana: 60}}\n"                                                           \
          "  Shot: {cost: {Mana: 10 * level, Ammo: 1}}\n"                                          \
          "effects:\n"                                                                             \
          "  Thrift: {duration: 1, modifiers: {number: cost, attribute: Mana, add: -20}}\n"        \
          "  Strain: {duration: 1, modifiers: {number: cost, multiply: 2}}\n"

TEST(a_constant_cost_is_checked_and_paid_as_it_is_modified) {
    start(COSTS);
    apply(hero, "Strain");
    gas_check check;
    assert_ok(gas_check_activation(world, grant(hero, "Bolt"), NULL, &check));
    assert_true(check.refusals == GAS_REFUSED_COST && check.needed == 120);
    assert_int_equal(activate(hero, "Bolt", OWNER), GAS_REFUSED_COST);
    advance(1);
    assert_int_equal(activate(hero, "Bolt", OWNER), 0);
    assert_int_equal(activate(hero, "Bolt", OWNER), GAS_REFUSED_COST);
    apply(hero, "Thrift");
    assert_int_equal(activate(hero, "Bolt", OWNER), 0);
    assert_near(value(hero, "Mana"), 0);
}

TEST(a_modifier_may_pick_one_part_of_a_cost_and_never_turns_it_into_a_gain) {
    start(COSTS);
    apply(hero, "Thrift");
    activate(hero, "Shot", OWNER);
    assert_true(value(hero, "Mana") == 100 && value(hero, "Ammo") == 5);
    apply(orc, "Strain");
    activate(orc, "Shot", OWNER);
    assert_true(value(orc, "Mana") == 80 && value(orc, "Ammo") == 4);
    assert_near(gas_read_number(world, &(gas_number_query){orc, ABILITY("Shot"), "cost",
                                                           .attribute = ATTRIBUTE("Ammo")}),
                2);
}

#define COOLDOWNS                                                                                  \
    STATS "abilities: {Blink: {cooldown: 12}}\n"                                                   \
          "effects:\n"                                                                             \
          "  Ready: {duration: infinite, modifiers: {number: cooldown, add: -4}}\n"                \
          "  Rush: {duration: 2, modifiers: {number: cooldown_rate, multiply: 3}}\n"               \
          "  Stasis: {duration: 100, modifiers: {number: cooldown_rate, override: 0}}\n"

TEST(a_cooldown_takes_its_length_once_and_follows_its_rate) {
    start(COOLDOWNS);
    apply(hero, "Ready");
    activate(hero, "Blink", OWNER);
    remove_all(hero, "Ready");
    advance(0.5);
    assert_near(cooldown_left("Blink"), 7.5);
    apply(hero, "Rush");
    assert_near(cooldown_left("Blink"), 2.5);
    advance(2);
    assert_near(cooldown_left("Blink"), 1.5);
    advance(1.5);
    apply(hero, "Rush");
    assert_int_equal(activate(hero, "Blink", OWNER), 0);
    assert_near(cooldown_left("Blink"), 4);
    advance(2);
    assert_true(gas_cooldown_of(world, hero, ABILITY("Blink")).duration == 12 * GAS_SECOND);
    assert_near(cooldown_left("Blink"), 6);
}

TEST(a_rate_of_zero_all_but_stops_a_cooldown_and_loses_none_of_it) {
    start(COOLDOWNS);
    activate(hero, "Blink", OWNER);
    apply(hero, "Stasis");
    advance(100);
    assert_near(cooldown_left("Blink"), 12 - 100.0 / 65536);
}

TEST(a_bodys_words_name_the_numbers_that_are_given_as_a_list) {
    start("abilities: {Roll: {native: stock.Dash, uses: Long, numbers: [2, 3, 0.25]}}\n"
          "effects:\n"
          "  Long: {duration: infinite, modifiers: {number: length, of: Roll, multiply: 2}}\n");
    apply(hero, "Long");
    assert_near(gas_spec_number(world, grant(hero, "Roll"), 2), 0.5);
}

TEST(an_explanation_gives_each_modifier_of_the_name_and_why_it_counts_or_not) {
    start(TALENTS);
    apply(hero, "Wide");
    apply(hero, "Split");
    apply(hero, "Reach");
    assert_contains(explanation((gas_number_query){hero, ABILITY("Fireball"), "radius"}),
                    "radius has base 4\n  multiply 1.25 from Wide, by hero\n"
                    "  add 0 from Reach, by hero (does not count: its effect is inhibited)\n");
    assert_contains(explanation((gas_number_query){hero, ABILITY("Fireball"), "radius"}),
                    "radius is 5\n");
    assert_contains(explanation((gas_number_query){hero, ABILITY("Fireball"), "shots"}),
                    "add 2 from Split, by hero (does not count: it is for another)");
    assert_string_equal(explanation((gas_number_query){hero, ABILITY("Fireball"), "area"}),
                        "area has base 25\narea is 25\n");
}

TEST(reading_a_number_that_is_not_there_is_an_error) {
    start(TALENTS);
    assert_rejected(number(hero, "Nova", "cooldown"), GAS_ERROR_UNKNOWN_NAME,
                    "ability 'Nova' has no number 'cooldown'");
    assert_rejected(number(hero, "Nova", NULL), GAS_ERROR_NULL, "name");
    assert_rejected(gas_read_number(world, NULL), GAS_ERROR_NULL, "query");
}

static void assert_problem(const char *content, const char *words) {
    clean_up_now();
    open_defs(NULL);
    gas_read_content(defs, content, strlen(content), "test.yaml", NULL, NULL);
    assert_contains(problems.text, words);
}

TEST(a_modifier_that_could_never_count_is_reported) {
    assert_problem("effects: {E: {modifiers: {number: radius, add: 1}}}",
                   "only an effect with a duration and no period");
    assert_problem("effects: {E: {duration: 1, modifiers: {number: radios, add: 1}}}",
                   "no ability or effect has a number named 'radios'");
    assert_problem("effects: {E: {duration: 1, modifiers: {number: duration, of: F, add: 1}}}",
                   "no ability or effect is named 'F'");
    assert_problem(STATS
                   "effects: {E: {duration: 1, modifiers: {number: x, attribute: Mana, add: 1}}}",
                   "needs `number: cost`");
    assert_problem("effects: {E: {duration: 1, modifiers: {add: 1}}}",
                   "needs 'attribute' or 'number'");
}

TEST(a_number_that_modifies_itself_is_cut_and_named) {
    start("effects: {Loop: {duration: 1, numbers: {gain: 1}, "
          "modifiers: {number: gain, add: gain}}}");
    gas_apply(world, hero, EFFECT("Loop"), NULL, NULL);
    assert_contains(last_error.message, "effect 'Loop' depends on itself");
    assert_ok(gas_world_validate(world));
}
