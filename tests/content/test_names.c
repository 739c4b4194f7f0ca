/* Punctuation in names: what belongs there loads, and what has strayed there is refused or queried.
 */
#include "../save/saving.h"
#include "loading.h"

/* Each place where a file declares a name, which stands for the @. */
static const char *const PLACES[][2] = {
    {"a.yaml", "tags:\n- @"},
    {"a.yaml", "inputs:\n- @"},
    {"a.yaml", "clocks:\n- @"},
    {"a.yaml", "effects:\n  @: {}"},
    {"a.yaml", "curves:\n  @: {keys: {1: 1}}"},
    {"a.yaml", "attribute_sets:\n  @: {A: 1}"},
    {"a.yaml", "attribute_sets:\n  S:\n    @: 1"},
    {"a.yaml", "abilities:\n  A:\n    input: @"},
    {"a.yaml",
     "abilities: {A: {}}\nability_sets:\n S:\n  abilities:\n  - ability: A\n    input: @"},
    {"a.yaml", "attribute_sets: {S: {A: 1}}\neffects:\n E:\n  duration: 1\n  modifiers:\n"
               "  - attribute: A\n    add: 1\n    group: @"},
    {"a.yaml", "scenario:\n  actors:\n    @: {}"},
    {"a.yaml", "attribute_sets: {S: {Health: 1}}\nscenario:\n  fight: {time_limit: 1}\n  actors:\n"
               "    b: {sets: S, team: b}\n    a:\n      sets: S\n      team: @"},
    {"a.yaml", "graphs:\n  G:\n    nodes:\n      @: start"},
    {"a.yaml", "graphs:\n  G:\n    nodes: {a: start}\n    variables:\n      @: int"},
    {"a.yaml", "graphs:\n G:\n  nodes:\n   a: {kind: start, then: b}\n   b:\n    kind: destroy\n"
               "    actors: @"},
    {"a.yaml", "graphs:\n G:\n  nodes:\n   a: {kind: start, then: b}\n   b:\n    kind: spawn\n"
               "    near: Door\n    name: @"},
    {"a.yaml", "graphs:\n G:\n  nodes:\n   a:\n    kind: remote_event\n    name: @"},
    {"a.yaml",
     "timelines:\n T:\n  tracks: {F: {kind: float, group: G, keys: {1: 0}}}\n  groups:\n   G: @"},
    {"a.yaml", "timelines:\n T:\n  tracks:\n   E:\n    kind: event\n    keys:\n     1: @"},
    {"a.yaml", "skeletons:\n  S:\n    joints:\n    - @"},
    {"a.json", "{\"tags\": [\"@\"]}"},
    {"a.json", "{\"effects\": {\"@\": {}}}"},
    {"t.json", "[{\"Tag\": \"@\"}]"},
    {"t.json", "[{\"Name\": \"@\", \"1\": 2}]"},
    {"t.csv", "Tag,DevComment\n\"@\",x"},
    {"t.csv", "Name,1\n\"@\",2"},
    {"t.csv", "Stat,Value\n\"@\",2"},
    {"t.csv", "Name,BaseValue\n\"S.@\",2"},
    {"t.ini", "[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag=\"@\")"}};

static gas_status load_at(size_t place, const char *name) {
    char text[512];
    const char *at = strchr(PLACES[place][1], '@');
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - PLACES[place][1]), PLACES[place][1],
                   name, at + 1);
    return LOAD(PLACES[place][0], text);
}

static bool declares_a_tag(size_t place) {
    return strstr(PLACES[place][1], "tags") || strstr(PLACES[place][1], "Tag");
}

TEST(real_names_load_everywhere_with_no_word_said) {
    static const char *const NAMES[] = {"Fireball (cooldown)",
                                        "화염 구",
                                        "ファイア・ボール",
                                        "火球（冷却）",
                                        "Épée d’été",
                                        "Sword & Board",
                                        "+5 Armour",
                                        "Anti-Magic",
                                        "Get Down!",
                                        "Crit 50%",
                                        "炎\xE3\x80\x80氷",
                                        "¡Olé!",
                                        "C#",
                                        "می\xE2\x80\x8Cرود"};
    for (size_t place = 0; place < COUNT(PLACES); place++)
        for (size_t i = 0; i < COUNT(NAMES); i++)
            if (load_at(place, NAMES[i]) != GAS_OK || *problems.text)
                fail_msg("%s in %s: %s", NAMES[i], PLACES[place][1], problems.text);
}

TEST(an_apostrophe_is_fine_in_any_name_but_a_tag) {
    for (size_t place = 0; place < COUNT(PLACES); place++) {
        load_at(place, "Hunter's Mark");
        if (declares_a_tag(place))
            assert_contains(problems.text, "may have an apostrophe, but not a tag");
        else
            assert_string_equal(problems.text, "");
    }
}

TEST(what_no_name_has_is_refused_everywhere) {
    static const char *const NAMES[] = {"Fire;",  "Fire；",           "Fire，",        "火、",
                                        "Fire：", "Fire\xE2\x80\x8B", "火\xE3\x80\x80"};
    for (size_t place = 0; place < COUNT(PLACES); place++)
        for (size_t i = 0; i < COUNT(NAMES); i++)
            if (load_at(place, NAMES[i]) != GAS_ERROR_BAD_NAME)
                fail_msg("%s in %s: %s", NAMES[i], PLACES[place][1], problems.text);
}

TEST(what_is_probably_a_slip_is_never_passed_in_silence) {
    static const char *const NAMES[] = {
        "Fire，Ice", "Fire;Ice",  "State．Stun", "상태。기절",       "Fire]",     "火］",
        "Fire (hot", "Fire}",     "Fire”",       "Health:100",       "体力：100", "Health=100",
        "Fire |",    "Fire＆Ice", "Fire // hot", "Fi\xE2\x80\x8Bre", "Fire\\",    "火＝"};
    for (size_t place = 0; place < COUNT(PLACES); place++)
        for (size_t i = 0; i < COUNT(NAMES); i++) {
            load_at(place, NAMES[i]);
            if (!*problems.text) fail_msg("%s in %s", NAMES[i], PLACES[place][1]);
        }
}

TEST(a_slip_in_yaml_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {
        {"attribute_sets: {S: {Health: 1,500}}", "1:30: the comma in 1,500 ends the number"},
        {"attribute_sets: {S: {Speed: -2,5, Mana: 3}}", "the comma in -2,5 ends the number"},
        {"attribute_sets: {S: {Health: {base: 1,500}}}", "the comma in 1,500"},
        {"attribute_sets: {S: {Crit: 2,5%}}", "the comma in 2,5%"},
        {"attribute_sets: {S: {Health: 1, 500}}", "the number 500 stands where"},
        {"timelines: {T: {tracks: {C: {kind: camera, keys: {1,5: }}}}}", "the comma in 1,5"},
        {"attribute_sets: {S: {Health:100}}", "1:22: 'Health:100' is read as one key with no "
                                              "value; put a plain space after the colon"},
        {"attribute_sets: {S: { Mana: 1, Health:Max }}", "space after the colon"},
        {"attribute_sets: {S: {Health:\xC2\xA0"
         "100}}",
         "plain space after the colon"},
        {"attribute_sets: {S: {体力：100}}", "in place of the full-width colon"},
        {"attribute_sets: {S: {Health = 100}}", "in place of the ="},
        {"attribute_sets:\n  S:\n    Health:100", "space after the colon"},
        {"scenario: {actors: {hero:{}}}", "a.yaml:1:"},
        {"tags: [炎、氷]", "1:8: the name '炎、氷' holds a full-width comma"},
        {"tags: ［Fire］", "is in brackets that are read as part of it"},
        {"tags: Fire]", "holds a bracket or a quote that has no partner"},
        {"tags:\n  －\xE3\x80\x80"
         "Fire",
         "starts with the dash or bullet of a list"},
        {"inputs: [＇Jump＇]", "is in quotes that are read as part of it"},
        {"tags: [Fire, Ice]\neffects: {E: {tags: [Fire，Ice]}}", "; it holds a full-width comma"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_int_not_equal(LOAD("a.yaml", CASES[i][0]), GAS_OK);
        assert_contains(problems.text, CASES[i][1]);
    }
}

TEST(what_could_be_meant_loads_with_a_warning_that_quotes_put_an_end_to) {
    static const char *const CASES[][2] = {
        {"effects: {真言術：盾: {}}", "effects: {'真言術：盾': {}}"},
        {"effects: {炎、そして氷: {}}", "effects: {'炎、そして氷': {}}"},
        {"effects: {Rockin': {}}", "effects: {\"Rockin'\": {}}"},
        {"tags: [Weapon:Sword]", "tags: ['Weapon:Sword']"},
        {"attribute_sets: {S: {Slot 1}}", "attribute_sets: {S: {'Slot 1'}}"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_ok(LOAD("a.yaml", CASES[i][0]));
        assert_contains(problems.text, "name in quotes");
        assert_int_equal(problems.warnings, 1);
        assert_ok(LOAD("a.yaml", CASES[i][1]));
        assert_string_equal(problems.text, "");
    }
}

TEST(terse_yaml_that_means_what_it_says_loads_with_no_word_said) {
    assert_ok(LOAD("a.yaml", "attribute_sets: {S: {Damage,Healing, Mana: 5,Rage: , 2H: 1}}\n"
                             "curves: {C: {keys: {1: 10,2: 20}}}\n"
                             "effects: {'Power Word: Shield': {}, Thieves' Cant: {}}\n"
                             "skeletons: {S: {joints: [mixamorig:Hips]}}\n"
                             "scenario: {actors: {1,2}}"));
    assert_string_equal(problems.text, "");
    assert_near(curve_at("C", 2), 20);
}

TEST(a_name_whose_accents_are_separate_characters_is_queried) {
    assert_ok(LOAD("t.csv", "Name,1\nE\xCC\x81lan,2\n\xE1\x84\x87\xE1\x85\xAE\xE1\x86\xAF,3"));
    assert_contains(problems.text,
                    "t.csv:2:1: warning: the name 'E\xCC\x81lan' is not in Unicode's");
    assert_int_equal(problems.warnings, 2);
}

static void note_word(const gas_problem *problem, void *word) {
    (void)snprintf(word, 64, "%s", problem->word);
}

TEST(a_save_names_what_it_has_lost_apostrophes_and_all) {
    static const char *const NAMES[] = {"Hunter's Mark", "Rock 'n' Roll", "Thieves' Cant",
                                        "'Tis Done",     "Get 'Em",       "Rockin'"};
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        char content[128], word[64] = "";
        (void)snprintf(content, sizeof content, "effects: {\"%s\": {duration: 9}}", NAMES[i]);
        clean_up_now();
        start(content);
        assert_ok(gas_apply(world, hero, EFFECT(NAMES[i]), NULL, NULL));
        const gas_blob *save = save_of(world);
        open_defs(NULL);
        start("effects: {Other: {}}");
        const gas_load_desc desc = {.drop_unknown = true, .reporter = {note_word, word}};
        assert_ok(gas_load_world(world, save->data, save->size, &desc));
        assert_string_equal(word, NAMES[i]);
    }
}

TEST(a_redirect_takes_a_name_with_a_slip_to_its_correction) {
    assert_ok(LOAD("a.yaml", "tags: [Fire]\nredirects: {'Fire;': Fire}"));
    assert_string_equal(problems.text, "");
    assert_int_equal(TAG("Fire;").id, TAG("Fire").id);
}

TEST(an_unknown_joint_with_an_apostrophe_is_found_in_its_line) {
    assert_int_not_equal(LOAD("a.yaml", "skeletons:\n  S: {joints: [King, Hips],\n"
                                        "      sockets: {name: King, joint: King's Hand}}"),
                         GAS_OK);
    assert_contains(problems.text, "a.yaml:3:36: ");
}
