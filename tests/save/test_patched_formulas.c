/* What a patch to a formula, a constant or a named formula does to a game under way. */
#include "patching.h"

#define E(keys) "effects: {E: {" keys "}}"
#define ADDS(formula) "modifiers: {attribute: Gold, add: '" formula "'}"
#define KNOB(values) "constants: {Knob: " values "}\n"
#define SHARE(formula) "formulas: {Share: '" formula "'}\n"
#define PRIZE "effects: {Pay: {modifiers: {attribute: Gold, add: 1}}}\n"

TEST(a_running_modifier_takes_its_new_formula_and_follows_the_new_inputs) {
    CHECK_PATCHES(
        {E("duration: 9, " ADDS("target.<Mana|Health> / 2")),
         "set Mana 10, apply E, patch, set Health 40, set Mana 20", AS_NEW},
        {KNOB("<2|3>") E("duration: 9, " ADDS("Knob * target.Mana")), "apply E, patch", AS_NEW},
        {KNOB("<2|3>") E("duration: 9, " ADDS("Knob")), "apply E, patch", AS_NEW},
        {SHARE("<1|count(target, Lit)>") E("duration: 9, " ADDS("5 * Share")),
         "apply E, tag Lit, patch, tag Lit", AS_NEW},
        {E("duration: 9, numbers: {edge: <1|target.Mana>}, " ADDS("edge + 1")),
         "apply E, patch, set Mana 3", AS_NEW},
        {E("duration: 9, stacking: {limit: 3}, " ADDS("<2|2 + stacks>")),
         "apply E, apply E, patch, apply E", AS_NEW},
        {E("duration: 9, period: 1, " ADDS("<1|target.Mana>")), "apply E, patch, wait 1", SHOWS,
         "Gold 101;"});
}

TEST(a_patch_starts_and_stops_the_reading_of_time_left) {
    CHECK_PATCHES(
        {E("duration: 3, " ADDS("<1|remaining(target, E)>")), "apply E, wait 1, patch", AS_NEW},
        {E("duration: 3, " ADDS("<remaining(target, E)|1>")), "apply E, wait 1, patch", AS_NEW},
        {E("duration: <3|6>, " ADDS("remaining(target, E)")), "apply E, wait 1, patch", AS_NEW},
        {E("duration: 3, " ADDS("remaining(target, E)")), "apply E, wait 1.05, patch", AS_OLD});
}

TEST(a_map_that_is_rewritten_as_the_same_formula_keeps_its_snapshots) {
    CHECK_PATCHES({E("duration: 9, modifiers: {attribute: Gold, add: <{attribute: Mana, snapshot: "
                     "true, scale: 2}|snapshot(source.Mana) * 2>}"),
                   "apply E, set Mana 10, patch", AS_OLD},
                  {E("duration: 9, " ADDS("snapshot(target.Mana) * <2|3>")),
                   "apply E, set Mana 10, patch", AS_NEW},
                  {E("duration: <{attribute: Mana, scale: 0.1}|source.Mana * 0.1>"),
                   "apply E, set Mana 10, wait 2, patch", AS_OLD});
}

TEST(a_duration_and_a_period_follow_their_constants_and_named_formulas) {
    CHECK_PATCHES(
        {KNOB("<10|5>") E("duration: Knob"), "apply E, wait 2, patch", AS_NEW},
        {KNOB("<10|20>") E("duration: source.Mana / Knob"), "apply E, wait 2, patch", AS_NEW},
        {SHARE("source.Mana / <10|20>") E("duration: Share"), "apply E, wait 2, patch", AS_NEW},
        {KNOB("<3|1>") E("duration: 9, period: Knob, " ADDS("1")), "apply E, patch", AS_NEW},
        {KNOB("<1|2>") E("duration: source.Mana / 10, " ADDS("0 * Knob")),
         "apply E, set Mana 10, wait 2, patch", AS_OLD});
}

TEST(a_cooldown_and_a_waiting_step_follow_theirs) {
    CHECK_PATCHES(
        {KNOB("<10|20>") "abilities: {A: {cooldown: Mana / Knob}}", "use A, wait 2, patch", AS_NEW},
        {SHARE("<8|Mana / 25>") "abilities: {A: {cooldown: Share}}", "use A, wait 2, patch",
         AS_NEW},
        {KNOB("<10|25>") PRIZE "abilities: {A: {steps: [{wait: Mana / Knob}, {apply: Pay}]}}",
         "use A, wait 2, patch", AS_NEW},
        {SHARE("<3|6>") PRIZE "abilities: {A: {steps: [{wait: Share}, {apply: Pay}]}}",
         "use A, wait 2, patch", AS_NEW});
}

TEST(a_granted_level_follows_its_new_formula) {
    CHECK_PATCHES({KNOB("<2|3>") "abilities: {A: {}}\n" E(
                       "duration: 9, grants_abilities: {ability: A, level: Knob * target.Mana}"),
                   "apply E, patch, set Mana 4", AS_NEW},
                  {"abilities: {A: {}}\n" E(
                       "duration: 9, grants_abilities: {ability: A, level: <2|target.Mana>}"),
                   "apply E, patch, set Mana 4", AS_NEW});
}

TEST(a_bound_follows_its_new_formula) {
    CHECK_PATCHES(
        {KNOB(
             "<2|0.5>") "attribute_sets: {Stats: {Mana: 100, Health: {base: 90, max: Mana * Knob}}}",
         "set Health 80, patch, set Mana 20", AS_NEW},
        {"attribute_sets: {Stats: {Mana: 100, Health: {base: 90, max: <100|Mana - 30>}}}",
         "patch, set Mana 50", AS_NEW});
}

TEST(lasting_conditions_are_tested_again) {
    CHECK_PATCHES(
        {KNOB("<100|50>") E("duration: 9, grants_tags: Prize, active_if: Mana == Knob"),
         "apply E, patch, set Mana 50", AS_NEW},
        {E("duration: 9, grants_tags: Prize, active_if: <Lit|Mana == 100>"),
         "apply E, patch, set Mana 50", AS_NEW},
        {E("duration: 9, grants_tags: Prize, active_if: <Mana == 100|Lit>"),
         "apply E, patch, tag Lit", AS_NEW},
        {E("duration: 9, remove_if: Mana == <5|100>"), "apply E, patch", AS_NEW},
        {E("duration: 9, modifiers: {attribute: Gold, add: 1, if_target: Mana == <5|100>}"),
         "apply E, patch, set Mana 5", AS_NEW});
}

/* ---- A patch that leaves a formula with no answer ---- */

static void patch_to(const char *form) {
    const gas_blob *save = save_of(world);
    start_version(form, true);
    assert_ok(load(world, save));
    assert_ok(gas_world_validate(world));
}

TEST(an_effect_keeps_its_time_if_its_new_duration_has_no_answer) {
    static const char FORM[] = E("duration: <10|10 / target.Gold>");
    start_version(FORM, false);
    apply(hero, "E");
    advance(2);
    patch_to(FORM);
    assert_true(gas_time_left(world, hero, EFFECT("E")) == 8 * GAS_SECOND);
    assert_contains(last_error.message, "effect 'E' has no finite answer: 10 / Gold 0");
}

TEST(an_effect_keeps_its_period_if_the_new_one_has_no_answer) {
    static const char FORM[] =
        E("duration: 10, period: <1|1 / target.Gold>, modifiers: {attribute: Mana, add: 1}");
    start_version(FORM, false);
    apply(hero, "E");
    patch_to(FORM);
    assert_contains(last_error.message, "effect 'E' has no finite answer: 1 / Gold 0");
    advance(2);
    assert_near(value(hero, "Mana"), 103);
}

TEST(an_effect_that_one_patch_could_not_give_a_period_gets_none_from_a_patch_of_something_else) {
    static const char FORM[] = E("duration: 10, <|period: target.Gold, >modifiers: "
                                 "{attribute: Mana, add: 1}");
    static const char LATER[] = E("duration: 10, period: target.Gold, cues: Go, modifiers: "
                                  "{attribute: Mana, add: 1}");
    start_version(FORM, false);
    apply(hero, "E");
    patch_to(FORM);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Gold"), 1));
    patch_to(LATER);
    advance(3);
    assert_near(base(hero, "Mana"), 100);
}

TEST(a_step_keeps_waiting_if_its_new_length_has_no_answer) {
    static const char FORM[] =
        PRIZE "abilities: {A: {steps: [{wait: <3|3 / Gold>}, {apply: Pay}]}}";
    start_version(FORM, false);
    activate(hero, "A", hero);
    patch_to(FORM);
    assert_contains(last_error.message, "ability 'A' has no finite answer");
    advance(2.9);
    assert_near(value(hero, "Gold"), 0);
    advance(0.1);
    assert_near(value(hero, "Gold"), 1);
}

/* ---- Saves of 1.0.0 ---- */

static void rewrite(char *content, size_t size, const char *old, const char *now) {
    char *at = strstr(content, old);
    assert_non_null(at);
    assert_true(strlen(content) + strlen(now) < size);
    memmove(at + strlen(now), at + strlen(old), strlen(at + strlen(old)) + 1);
    for (; *now; now++)
        *at++ = *now;
}

/* What becomes of the hero's attributes, under the release's content or its twin in formulas. */
static void play_released_save(const char *path, bool with_formulas, sight *seen) {
    static const char *const REWRITES[][2] = {
        {"{attribute: Stamina, scale: 0.01}, if_target: \"!Stunned\"",
         "source.Stamina * 0.01, if_target: 'count(Stunned) < 1'"},
        {"{curve: Growth, pre: 1, post: -1}", "'curve(Growth, level) + 1 - 1'"},
        {"active_if: \"!Stunned\"", "active_if: '!Stunned & Gold >= 0'"},
        {"max: MaxStamina", "max: MaxStamina * 1"},
        {"duration: 4\n", "duration: 3 + level\n"},
        {"{apply: Light}, {wait: 0.5}", "{apply: Light}, {wait: level / 2}"},
        {"{duration: 4, tags", "{duration: 4 * level, tags"}};
    static char content[1 << 14];
    gas_blob *file = new_blob();
    assert_ok(gas_read_file(SOURCE_ROOT "/tests/save/released/1.0.0/game.yaml", NULL, file, NULL));
    (void)snprintf(content, sizeof content, "%.*s", (int)file->size, (const char *)file->data);
    for (size_t i = 0; with_formulas && i < COUNT(REWRITES); i++)
        rewrite(content, sizeof content, REWRITES[i][0], REWRITES[i][1]);
    open_defs(NULL);
    assert_ok(gas_read_content(defs, content, strlen(content),
                               SOURCE_ROOT "/tests/save/released/1.0.0/game.yaml", NULL, NULL));
    start("");
    if (gas_load_from_path(world, path, NULL) != GAS_OK) fail_msg("%s", last_error.message);
    *seen = (sight){""};
    for (int i = 0; i < 30; i++) {
        add_to(seen, "%g %g %g %g %g\n", value(hero, "Speed"), value(hero, "Stamina"),
               value(hero, "Health"), value(orc, "Health"),
               gas_to_seconds(gas_cooldown_of(world, hero, ABILITY("Bolt")).left));
        assert_ok(gas_set_base(world, hero, ATTRIBUTE("Stamina"), 100 + i));
        advance(0.25);
    }
    assert_int_equal(errors, 0);
}

TEST(a_save_of_1_0_0_plays_on_under_content_that_now_uses_formulas) {
    static const char *const SAVES[] = {
        SOURCE_ROOT "/tests/save/released/1.0.0/effects.world.gsave",
        SOURCE_ROOT "/tests/save/released/1.0.0/steps-wait.world.gsave"};
    static sight expected;
    static sight seen;
    for (size_t i = 0; i < COUNT(SAVES); i++) {
        play_released_save(SAVES[i], false, &expected);
        play_released_save(SAVES[i], true, &seen);
        assert_string_equal(seen.text, expected.text);
    }
}

/* ---- Conditions that are being waited for ---- */

static void await_ready(gas_activation *act) {
    gas_wait_condition(act, act->target, CONDITION("Ready"), GAS_THEN_END);
}

static void start_with_condition(const char *condition) {
    char content[300];
    (void)snprintf(content, sizeof content,
                   "tags: [Lit]\nattribute_sets: {Stats: {Mana: 100}}\n"
                   "effects: {Fuse: {duration: 2}}\n"
                   "abilities: {Watch: {native: Watching}}\nconditions: {Ready: '%s'}",
                   condition);
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Watching", .activate = await_ready});
    start(content);
}

static void wait_across_a_patch(const char *before, const char *after) {
    start_with_condition(before);
    apply(orc, "Fuse");
    activate(hero, "Watch", orc);
    assert_int_equal(running(hero, "Watch"), 1);
    const gas_blob *save = save_of(world);
    start_with_condition(after);
    assert_ok(load(world, save));
    assert_ok(gas_world_validate(world));
}

TEST(a_wait_ends_if_a_patch_has_made_its_condition_true) {
    wait_across_a_patch("Mana < 50", "Mana < 500");
    assert_int_equal(running(hero, "Watch"), 0);
}

TEST(a_wait_for_tags_follows_the_formula_that_a_patch_has_made_of_them) {
    wait_across_a_patch("Lit", "Mana < source.Mana");
    assert_int_equal(running(hero, "Watch"), 1);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Mana"), 101));
    assert_int_equal(running(hero, "Watch"), 0);

    wait_across_a_patch("Lit", "remaining(Fuse) < 1");
    advance(1);
    assert_int_equal(running(hero, "Watch"), 1);
    advance(0.1);
    assert_int_equal(running(hero, "Watch"), 0);
}

TEST(a_wait_for_a_formula_follows_the_tags_that_a_patch_has_made_of_it) {
    wait_across_a_patch("Mana < 50", "Lit");
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Mana"), 1));
    assert_int_equal(running(hero, "Watch"), 1);
    assert_ok(gas_add_tag(world, orc, TAG("Lit")));
    assert_int_equal(running(hero, "Watch"), 0);
}

static const gas_blob *save_of_actor(gas_actor actor) {
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(world, actor, save));
    return save;
}

TEST(a_wait_hears_that_the_actor_it_follows_has_been_replaced) {
    start_with_condition("Mana > 50");
    const gas_blob *rested = save_of_actor(orc);
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Mana"), 1));
    activate(hero, "Watch", orc);
    assert_true(gas_load_actor(world, rested->data, rested->size, NULL).id);
    assert_int_equal(running(hero, "Watch"), 0);
}

TEST(a_wait_that_arrives_is_tested_on_the_world_as_it_is_now) {
    start_with_condition("Mana < 50");
    activate(hero, "Watch", orc);
    const gas_blob *waiting = save_of_actor(hero);
    assert_true(gas_load_actor(world, waiting->data, waiting->size, NULL).id);
    assert_int_equal(running(hero, "Watch"), 1);
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Mana"), 1));
    assert_int_equal(running(hero, "Watch"), 0);
    assert_true(gas_load_actor(world, waiting->data, waiting->size, NULL).id);
    assert_int_equal(running(hero, "Watch"), 0);
}
