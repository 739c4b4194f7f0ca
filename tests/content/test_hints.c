#include "loading.h"

static const char TAGS[] = "tags: [State.Stunned, State.Frozen, Skill.Magic.Fire, Mana, X, "
                           "Invulnerability, 화염, 불타는화살, Effect_0001]";

static const char *message_for(const char *name) {
    static gas_error error;
    assert_false(gas_find_tag(defs, name, &error).id);
    return error.message;
}

TEST(a_slip_of_the_fingers_gets_the_name_that_was_meant) {
    static const char *const CASES[][2] = {
        {"State.Stuned", "'State.Stunned'?"},    {"Stat.Stunned", "'State.Stunned'?"},
        {"State.Stun", "'State.Stunned'?"},      {"Frozen", "'State.Frozen'?"},
        {"Forzen", "'State.Frozen'?"},           {"Mna", "'Mana'?"},
        {"Invunerabilty", "'Invulnerability'?"}, {"불타는화설", "'불타는화살'?"}};
    assert_ok(LOAD("a.yaml", TAGS));
    for (size_t i = 0; i < COUNT(CASES); i++)
        assert_contains(message_for(CASES[i][0]), CASES[i][1]);
}

TEST(another_word_gets_no_guess) {
    static const char *const OTHERS[] = {
        "State.Burning", "State.Rooted", "Skill.Magic.Ice", "Rage", "Y", "Hp",
        "Invisibility",  "화살",         "Missing_0001"};
    assert_ok(LOAD("a.yaml", TAGS));
    for (size_t i = 0; i < COUNT(OTHERS); i++)
        assert_null(strstr(message_for(OTHERS[i]), "did you mean"));
}
