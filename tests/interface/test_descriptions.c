/* Titles and descriptions: what they say, their mistakes, and that they are no part of play. */
#include "../net/match.h"

#include <gaskit/content.h>

static const char CONTENT[] =
    "tags: [Fire, Data.Size]\n"
    "attribute_sets:\n"
    "  Stats:\n"
    "    Health: 100\n"
    "    Mana: 50\n"
    "    Power: 10\n"
    "    Range: 77\n"
    "    Armour: {base: 25, icon: plate, description: 'Stops {1 - 100 / (100 + Armour):%}'}\n"
    "effects:\n"
    "  Burn:\n"
    "    title: Burning\n"
    "    icon: flame\n"
    "    data: {colour: red, rank: 2}\n"
    "    description: '{damage} each {period} s for {remaining} of {duration} s, {stacks}/{max_stacks}'\n"
    "    numbers: {damage: snapshot(source.Power) * level}\n"
    "    duration: 6\n"
    "    period: 2\n"
    "    stacking: {limit: 3}\n"
    "    modifiers: {attribute: Health, add: -damage}\n"
    "  Blaze: {extends: Burn, title: Blazing, duration: 9, data: {rank: 3}, drops: icon}\n"
    "  Ward:\n"
    "    duration: infinite\n"
    "    variables: {left: 3 * source.Power}\n"
    "    triggers: {kind: tick, steps: {set: left, to: left - 1}}\n"
    "    period: 1\n"
    "    tick_on_apply: false\n"
    "  Sized: {chance: 0.35, modifiers: {attribute: Health, add: caller.Data.Size}}\n"
    "  Talent:\n"
    "    duration: infinite\n"
    "    modifiers:\n"
    "      - {number: damage, multiply: 2}\n"
    "      - {number: cost, add: -5}\n"
    "      - {number: cooldown_rate, add: 1}\n"
    "      - {number: duration, add: 1, if_spec: Fire}\n"
    "      - {number: range, add: 4, of: Fireball}\n"
    "      - {number: range, add: 9, if_spec: Fire}\n"
    "templates:\n"
    "  Pool: {duration: 4, numbers: {reach: 1 + level}, description: '{reach} m, {remaining} s'}\n"
    "abilities:\n"
    "  Fireball:\n"
    "    description: '{damage} at {range} m, then {Burn.damage} for {Burn.duration} s; {cost} mana'\n"
    "    numbers: {damage: 30 + Power * level}\n"
    "    range: 8\n"
    "    cost: {Mana: 20, Health: 1}\n"
    "    cooldown: 3\n"
    "    charges: {count: 2.5, recharge: 7}\n"
    "    steps: {apply: Burn}\n";

static const char *worded(gas_world *in, gas_subject subject, const char *text) {
    static char buffer[400];
    const size_t length = gas_describe(in, &subject, &(gas_wording){text}, buffer, sizeof buffer);
    assert_int_equal(length, strlen(buffer));
    return buffer;
}

#define assert_says(text, expected, ...)                                                           \
    assert_string_equal(worded(world, (gas_subject){__VA_ARGS__}, text), expected)
#define FIREBALL .ability = ABILITY("Fireball"), .owner = hero

TEST(titles_icons_and_data_are_read_and_inherited) {
    start(CONTENT);
    const uint64_t burn = EFFECT("Burn").id;
    const uint64_t blaze = EFFECT("Blaze").id;
    assert_string_equal(gas_title_of(defs, burn), "Burning");
    assert_string_equal(gas_display_of(defs, burn)->icon, "flame");
    assert_string_equal(gas_title_of(defs, blaze), "Blazing");
    assert_null(gas_display_of(defs, blaze)->icon);
    assert_string_equal(gas_display_data(defs, blaze, "Colour"), "red");
    assert_string_equal(gas_display_data(defs, blaze, "rank"), "3");
    assert_null(gas_display_data(defs, blaze, "sound"));
    assert_says(NULL, "10 each 2 s for 9 of 9 s, 1/3", .effect = {blaze}, .owner = hero);

    assert_string_equal(gas_title_of(defs, ABILITY("Fireball").id), "Fireball");
    assert_string_equal(gas_title_of(defs, ATTRIBUTE("Armour").id), "Armour");
    assert_string_equal(gas_display_of(defs, ATTRIBUTE("Armour").id)->icon, "plate");
    assert_null(gas_display_of(defs, SET("Stats").id)->title);
    assert_null(gas_display_of(NULL, burn)->title);
    assert_string_equal(gas_title_of(defs, GAS_NOT_FOUND), "");
}

TEST(an_ability_is_described_for_its_owner_and_level) {
    start(CONTENT);
    const uint64_t hash = gas_world_hash(world);
    assert_says(NULL, "40 at 8 m, then 10 for 6 s; 20 mana", FIREBALL);
    assert_says(NULL, "60 at 8 m, then 30 for 6 s; 20 mana", FIREBALL, .level = 3);
    assert_says("{damage}", "30", FIREBALL, .zero_level = true);
    assert_says(NULL, "30 at 8 m, then 0 for 6 s; 20 mana", .ability = ABILITY("Fireball"));
    assert_says("{cost.Health} {cooldown} {charges} {recharge} {recharge_rate} {Range}",
                "1 3 2 7 1 77", FIREBALL);
    assert_says("{-Burn.modifier.Health} {Pool.reach} {Ward.left} {target.Mana}", "10 2 30 50",
                FIREBALL, .target = orc);
    assert_says(NULL, "Stops 20%", .attribute = ATTRIBUTE("Armour"), .owner = hero);
    assert_says(NULL, "", .attribute = ATTRIBUTE("Mana"), .owner = hero);
    assert_true(gas_world_hash(world) == hash && errors == 0);
}

TEST(a_description_has_modified_numbers_and_agrees_with_play) {
    start(CONTENT);
    gas_tag_container fire = {0};
    assert_ok(gas_tags_add(gas_defs_tags(defs), &fire, TAG("Fire")));
    gas_grant(world, hero, ABILITY("Fireball"), &(gas_grant_desc){.level = 2, .tags = &fire});
    apply(hero, "Talent");
    assert_says(NULL, "100 at 12 m, then 40 for 7 s; 15 mana", FIREBALL);
    assert_says("{cooldown / cooldown_rate}", "1.5", FIREBALL);
    assert_says("{duration}", "6", .effect = EFFECT("Burn"), .owner = hero);

    place(hero, 0, 0);
    place(orc, 12.5F, 0);
    assert_int_equal(activate(hero, "Fireball", orc), GAS_REFUSED_RANGE);
    place(orc, 12, 0);
    assert_int_equal(activate(hero, "Fireball", orc), 0);
    assert_true(value(orc, "Health") == 60 && value(hero, "Mana") == 35);
    assert_true(gas_time_left(world, orc, EFFECT("Burn")) == GAS_SECONDS(7));
    assert_true(gas_cooldown_of(world, hero, ABILITY("Fireball")).left == GAS_SECONDS(1.5));
}

TEST(another_ability_is_quoted_as_the_owner_has_it) {
    start(CONTENT);
    const char *text = "{Fireball.damage} at {Fireball.range}, {Fireball.cost.Mana}; {level}";
    assert_says(text, "60 at 8, 20; 3", .effect = EFFECT("Sized"), .owner = hero, .level = 3);
    gas_tag_container fire = {0};
    assert_ok(gas_tags_add(gas_defs_tags(defs), &fire, TAG("Fire")));
    gas_grant(world, hero, ABILITY("Fireball"), &(gas_grant_desc){.level = 2, .tags = &fire});
    apply(hero, "Talent");
    assert_says(text, "100 at 12, 15; 3", .effect = EFFECT("Sized"), .owner = hero, .level = 3);
    assert_says(text, "100 at 12, 15; 1", .running = apply_from(hero, orc, "Burn").active_effect);
    assert_says(text, "140 at 12, 15; 4", FIREBALL, .level = 4);
    assert_says("{Fireball.period}", "", .effect = EFFECT("Sized"));
    assert_contains(gas_world_error(world)->message, "ability 'Fireball' has no number 'period'");
}

TEST(a_running_effect_is_described_by_what_it_has_captured) {
    start(CONTENT);
    apply_from(hero, orc, "Burn");
    const gas_active_effect burn = apply_from(hero, orc, "Burn").active_effect;
    const gas_active_effect ward = apply_from(hero, orc, "Ward").active_effect;
    gas_set_base(world, hero, ATTRIBUTE("Power"), 99);
    advance(2.5);
    assert_says(NULL, "10 each 2 s for 3.5 of 6 s, 2/3", .running = burn);
    assert_says("{Blaze.damage}", "99", .running = burn);
    gas_actor_destroy(world, hero);
    assert_says("{damage} {modifier.Health}", "10 -20", .running = burn);
    assert_says("{left} for {duration}", "28 for \xE2\x88\x9E", .running = ward);

    const gas_template pool = gas_find_template(defs, "Pool", NULL);
    const gas_actor spawned = gas_spawn(world, pool, &(gas_spawn_desc){{orc, .level = 2}});
    advance(1);
    assert_says(NULL, "2 m, 4 s", .actor_template = pool);
    assert_says(NULL, "3 m, 3 s",
                .running = gas_next_effect(world, spawned, NULL, (gas_active_effect){0}));
}

TEST(a_caller_value_that_is_not_given_is_a_question_mark) {
    start(CONTENT);
    const char *text = "{chance:%} of {modifier.Health}";
    assert_says(text, "35% of ?", .effect = EFFECT("Sized"));
    assert_says(text, "35% of 4", .effect = EFFECT("Sized"),
                .callers = GAS_CALLERS({TAG("Data.Size"), 4}));
}

GAS_DECLARE_NEEDS(bolt_needs, (gas_effect, hit), (gas_number_id, speed),
                  (gas_number_id, hops, "2 + level"));

static void bolt(gas_activation *act) {
    gas_end(act);
}

TEST(c_gives_a_display_and_a_body_gives_listed_and_fallback_numbers) {
    open_defs(NULL);
    assert_ok(gas_define_body(
        defs, &(gas_body_desc){"Bolt", .activate = bolt, .needs = GAS_NEEDS_OF(bolt_needs)}));
    assert_ok(gas_define_ability(
        defs, &(gas_ability_desc){"Zap", .native = "Bolt", .uses = "Burn",
                                  .numbers = GAS_NUMBERS(GAS_VALUE(12)),
                                  .display = {"Zap!", "{speed} {hops} {hit.duration}",
                                              .data = GAS_DISPLAY_DATA({"slot", "4"})}}));
    assert_ok(gas_define_ability(
        defs, &(gas_ability_desc){"Zip", .extends = "Zap",
                                  .named_uses = GAS_NAMED_USES({"hit", "Blaze"})}));
    start(CONTENT);
    assert_says(NULL, "12 3 6", .ability = ABILITY("Zap"), .owner = hero);
    assert_says(NULL, "12 4 9", .ability = ABILITY("Zip"), .owner = hero, .level = 2);
    assert_string_equal(gas_display_data(defs, ABILITY("Zip").id, "slot"), "4");
}

TEST(numbers_are_rounded_and_styled) {
    start(CONTENT);
    static const char *const CASES[][2] = {
        {"{1 / 3} {100 / 3} {1000 / 3} {12345.6}", "0.333 33.3 333 12346"},
        {"{0.1 + 0.2} {99.96} {0.004} {0} {1e-9}", "0.3 100 0.004 0 0"},
        {"{2.5:0} {-2.5:0} {1.005:2} {3:2} {1.05:3} {-0.2:0}", "3 -3 1.01 3.00 1.050 0"},
        {"{0.3:%} {1 / 3:0%} {0.125:+1%} {-4:+} {30%: % }", "30% 33% +12.5% -4 30%"},
        {"{1e20} {9999999999999.4:0}", "1e+20 9999999999999"},
        {"{0 / (Power - 10):%}", "?%"},
        {"{{{Power}}} {{}} 100%s", "{10} {} 100%s"}};
    for (size_t i = 0; i < COUNT(CASES); i++)
        assert_says(CASES[i][0], CASES[i][1], FIREBALL);
    assert_int_equal(errors, 0);
}

TEST(a_translation_has_its_own_mark_and_is_cut_between_characters) {
    start(CONTENT);
    const gas_wording german = {"{damage / 16} Sch\xC3\xA4"
                                "den",
                                ","};
    char text[20];
    assert_int_equal(gas_describe(world, &(gas_subject){FIREBALL}, &german, text, sizeof text), 12);
    assert_string_equal(text, "2,5 Sch\xC3\xA4"
                              "den");
    assert_int_equal(gas_describe(world, &(gas_subject){FIREBALL}, &german, text, 9), 12);
    assert_string_equal(text, "2,5 Sch");
    assert_int_equal(gas_describe(world, &(gas_subject){FIREBALL}, &german, NULL, 0), 12);
}

TEST(a_faulty_translation_writes_nothing_and_names_its_mistake) {
    start(CONTENT);
    static const char *const CASES[][2] = {
        {"ab {damge}", "translation, character 5: no attribute, constant or formula is named "
                       "'damge'; did you mean 'damage'?"},
        {"{damage} {cost", "character 10: this { is never closed; for the brace itself, write {{"},
        {"a } b", "character 3: this } is never opened"},
        {"{ }", "the braces have no formula"},
        {"{damage:7}", "character 8: '7' is no style"},
        {"{damage +}", "character 9: expected a number or a name after '+'"},
        {"{duration}", "ability 'Fireball' has no number 'duration'; it has damage, cost,"},
        {"{cost.Power}", "cost.Mana, cost.Health"},
        {"{Burn.chance}", "effect 'Burn' has no number 'chance'; it has damage, duration,"},
        {"{stacks}", "an ability's description cannot read 'stacks'"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_says(CASES[i][0], "", FIREBALL);
        assert_contains(gas_world_error(world)->message, CASES[i][1]);
        gas_error error;
        assert_true(gas_check_description(defs, ABILITY("Fireball").id, CASES[i][0], &error));
        assert_string_equal(error.message, gas_world_error(world)->message);
    }
    assert_ok(gas_check_description(defs, ABILITY("Fireball").id, "{damage}", NULL));
    assert_status(gas_check_description(defs, SET("Stats").id, "", NULL), GAS_ERROR_INVALID);
    static char huge[GAS_MAX_DESCRIPTION_BYTES + 2];
    memset(huge, 'a', sizeof huge - 1);
    assert_status(gas_check_description(defs, EFFECT("Burn").id, huge, NULL), GAS_ERROR_LIMIT);
}

TEST(any_text_is_filled_in_exactly_if_its_check_passes) {
    start(CONTENT);
    static const char *const PIECES[] = {
        "{",      "{",       "}",      "}",     "}",        ":",      "%",          "\"",
        "(",      ")",       ".",      "+",     "1",        " ",      "\xC3",       "damage",
        "{cost}", "{Burn.",  "{Ward.", "left}", "duration", "{min(",  "{modifier.", "Health",
        ",",      "source.", "/ 0",    "level", "{stacks}", "period}"};
    const gas_subject subjects[] = {{FIREBALL},
                                    {.effect = EFFECT("Ward")},
                                    {.attribute = ATTRIBUTE("Armour")},
                                    {.running = apply(orc, "Burn").active_effect}};
    const uint64_t ids[] = {ABILITY("Fireball").id, EFFECT("Ward").id, ATTRIBUTE("Armour").id,
                            EFFECT("Burn").id};
    uint64_t seed = 1;
    const uint64_t hash = gas_world_hash(world);
    for (int round = 0; round < 4000; round++) {
        char text[100] = "";
        size_t length = 0;
        for (uint32_t left = 1 + pick(&seed, 6); left; left--)
            length += (size_t)snprintf(text + length, sizeof text - length, "%s",
                                       PIECES[pick(&seed, COUNT(PIECES))]);
        const uint32_t which = pick(&seed, COUNT(ids));
        const bool is_sound = gas_check_description(defs, ids[which], text, NULL) == GAS_OK;
        assert_int_equal(*worded(world, subjects[which], text) != '\0', is_sound);
    }
    assert_true(gas_world_hash(world) == hash);
}

TEST(a_bad_subject_is_refused) {
    start(CONTENT);
    assert_rejected(worded(world, (gas_subject){.owner = hero}, "a"), GAS_ERROR_INVALID,
                    "exactly one of");
    assert_rejected(worded(world, (gas_subject){FIREBALL, .level = NAN}, "a"), GAS_ERROR_BAD_NUMBER,
                    "the level");
    assert_rejected(worded(world, (gas_subject){.running = {hero, 99}}, "a"),
                    GAS_ERROR_STALE_HANDLE, "effect");
    assert_rejected(gas_describe(world, NULL, NULL, NULL, 0), GAS_ERROR_NULL, "the subject");
    assert_string_equal(worded(NULL, (gas_subject){FIREBALL}, "a"), "");
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    start(CONTENT);
    counted_memory memory = {0};
    gas_world *other = another_world(&(gas_world_desc){.allocator = counting(&memory)});
    const gas_subject fireball = {.ability = ABILITY("Fireball")};
    const size_t bytes = memory.bytes;
    memory.fail_from = memory.allocations + 1;
    assert_string_equal(worded(other, fireball, NULL), "");
    assert_status(gas_world_error(other)->status, GAS_ERROR_NO_MEMORY);
    memory.fail_from = 0;
    assert_string_equal(worded(other, fireball, "{cost}"), "20");
    assert_int_equal(memory.bytes, bytes);
    clean_up_now();
}

TEST(a_mistake_in_a_file_has_its_line_and_column) {
    open_defs(NULL);
    static const char TEXT[] = "attribute_sets: {S: {Life: {description: 'a {Lfe}'}}}\n"
                               "effects:\n"
                               "  Burn:\n"
                               "    numbers: {damage: 3}\n"
                               "    description: >\n"
                               "      Deals {damage}\n"
                               "      for {duration} s, {damag}\n";
    assert_true(gas_read_content(defs, TEXT, strlen(TEXT), "a.yaml", NULL, NULL) != GAS_OK);
    assert_contains(problems.text, "a.yaml:1:46: attribute 'S.Life', description: no attribute");
    assert_contains(problems.text, "a.yaml:7:12: effect 'Burn', description: effect 'Burn' has no "
                                   "number 'duration'; it has damage");
    assert_contains(problems.text, "a.yaml:7:26:");
    assert_contains(problems.text, "did you mean 'damage'?");
}

TEST(text_may_be_blank_or_run_over_several_lines) {
    start("effects:\n"
          "  Frost Bite:\n"
          "    title: ''\n"
          "    icon: frost\n"
          "    data: {note: '', none: , rank: 2}\n"
          "    duration: 2\n"
          "    description: Chills, and lasts\n"
          "      for {duration} s\n"
          "  Quiet: {extends: Frost Bite, icon: }\n"
          "  Verse:\n"
          "    description: |\n"
          "      One\n"
          "      {\"Frost Bite.duration\"}\n");
    const gas_effect frost = EFFECT("Frost Bite");
    assert_says(NULL, "Chills, and lasts for 2 s", .effect = frost);
    assert_says(NULL, "One\n2\n", .effect = EFFECT("Verse"));
    assert_string_equal(gas_title_of(defs, frost.id), "");
    assert_string_equal(gas_display_data(defs, frost.id, "note"), "");
    assert_null(gas_display_data(defs, frost.id, "none"));
    assert_null(gas_display_of(defs, EFFECT("Quiet").id)->icon);
}

TEST(a_description_that_yaml_takes_for_a_map_gets_its_cure) {
    open_defs(NULL);
    static const char TEXT[] = "effects:\n  Burn:\n    description: {damage}\n";
    assert_true(gas_read_content(defs, TEXT, strlen(TEXT), "a.yaml", NULL, NULL) != GAS_OK);
    assert_contains(problems.text, "a.yaml:3:18: expected text, not a map; put it in quotes");
}

/* Plays a little, with these keys added to each kind of definition. */
static gas_blob save_with(const char *keys, uint64_t *fingerprint) {
    char content[1500];
    (void)snprintf(content, sizeof content,
                   "attribute_sets: {Stats: {Mana: {base: 50%s}}}\n"
                   "effects: {Buff: {duration: 5, numbers: {n: source.Mana}%s}}\n"
                   "templates: {Pool: {duration: 1%s}}\n"
                   "abilities: {Zap: {cost: {Mana: 5}, steps: [{apply: Buff}, {wait: 2}]%s}}\n",
                   keys, keys, keys, keys);
    start(content);
    activate(hero, "Zap", orc);
    *fingerprint = gas_defs_fingerprint(defs);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    clean_up_now();
    return save;
}

TEST(rewording_changes_neither_the_fingerprint_nor_a_byte_of_a_save) {
    uint64_t fingerprints[2];
    gas_blob bare = save_with("", &fingerprints[0]);
    gas_blob shown =
        save_with(", title: T, icon: i, data: {a: b}, description: '{Buff.n} {source.Mana}'",
                  &fingerprints[1]);
    assert_true(fingerprints[0] == fingerprints[1]);
    assert_int_equal(bare.size, shown.size);
    assert_memory_equal(bare.data, shown.data, bare.size);
    gas_blob_free(&bare);
    gas_blob_free(&shown);
}

TEST(a_client_shows_a_question_mark_for_what_it_is_not_sent) {
    start("attribute_sets: {Stats: {Mana: 50, Luck: {base: 7, audience: server}}}\n"
          "abilities: {Zap: {numbers: {odds: 2 * Luck}, description: '{odds} {Luck} {Mana}'}}\n");
    serve(NULL);
    const player *client = join(FAIR, hero);
    const gas_subject zap = {.ability = ABILITY("Zap"), .owner = hero};
    assert_string_equal(worded(world, zap, NULL), "14 7 50");
    assert_string_equal(worded(client->world, zap, NULL), "? ? 50");
}
