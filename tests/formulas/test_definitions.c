/* Formulas in each place of an effect, an attribute and an ability. The hero is the source. */
#include "formulas.h"

static gas_outcome hit(const char *effect) {
    return apply_from(hero, orc, effect);
}

static void start_following(const char *formula) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   GAME "effects:\n  Bleed: {duration: 5, stacking: {limit: 9}}\n"
                        "  Link: {duration: infinite, modifiers: {attribute: Out, add: '%s'}}",
                   formula);
    start(text);
    assert_int_equal(hit("Link").refusal, GAS_EFFECT_ACCEPTED);
}

TEST(an_effect_from_c_reads_both_sides_its_level_callers_numbers_and_the_games_names) {
    open_defs(NULL);
    gas_define_constant(defs, "Crit", 2);
    gas_define_formula(defs, "Mitigation", "100 / (60 + target.Armour)");
    gas_define_effect(
        defs, &(gas_effect_desc){
                  "Hit", .apply_if = "Health > source.Power",
                  .modifiers = GAS_MODIFIERS(
                      GAS_MODIFIER("Health", GAS_ADD, GAS_FORMULA("-raw * Crit * Mitigation"))),
                  .named_numbers = GAS_NAMED_NUMBERS({"raw", GAS_FORMULA("level * given")},
                                                     {"given", GAS_CALLER("Data.Amount")})});
    start(GAME);
    assert_int_equal(hit("Hit").refusal, GAS_EFFECT_MISSING_CALLER);
    const gas_apply_desc desc = {hero, 3,
                                 .callers = GAS_LIST(gas_caller_value, {TAG("Data.Amount"), 10})};
    assert_ok(gas_apply(world, orc, EFFECT("Hit"), &desc, NULL));
    assert_near(value(orc, "Health"), 40);
    assert_status(gas_apply(world, orc, EFFECT("Hit"), &desc, NULL), GAS_REFUSED);
}

TEST(a_named_number_may_have_a_hyphen) {
    start(GAME
          "effects: {Hit: {numbers: {per-hit: 3}, modifiers: {attribute: Out, add: 2*per-hit}}}");
    hit("Hit");
    assert_near(value(orc, "Out"), 6);
}

TEST(a_duration_a_period_a_chance_and_a_granted_level_are_formulas) {
    start(GAME "abilities: {Zap: {cost: {Mana: level}, steps: commit}}\n"
               "effects:\n"
               "  Burn: {duration: source.Power / 10, period: target.Armour / 20,\n"
               "         chance: target.Zero + 1, modifiers: {attribute: Out, add: 1},\n"
               "         grants_abilities: {ability: Zap, level: 2 * level + 5}}");
    hit("Burn");
    assert_true(gas_time_left(world, orc, EFFECT("Burn")) == GAS_SECONDS(5));
    assert_int_equal(activate(orc, "Zap", OWNER), 0);
    assert_near(value(orc, "Mana"), 53);
    advance(5);
    assert_near(value(orc, "Out"), 3);
    set(orc, "Zero", -1);
    assert_int_equal(hit("Burn").refusal, GAS_EFFECT_CHANCE);
}

TEST(a_lasting_modifier_follows_attributes_tags_effects_and_places) {
    start_following("source.Power + base(target.Armour) + 1000 * count(source, State) + "
                    "if(has(target, Fire), 0.5, 0) + 100 * stacks(target, Bleed) + distance");
    assert_near(value(orc, "Out"), 90);
    set(hero, "Power", 1);
    set(orc, "Armour", 2);
    assert_near(value(orc, "Out"), 3);
    add_tag(hero, "State.Oiled");
    add_tag(hero, "State.Oiled");
    add_tag(orc, "Fire");
    assert_near(value(orc, "Out"), 2003.5);
    hit("Bleed");
    hit("Bleed");
    assert_near(value(orc, "Out"), 2203.5);
    place(hero, 0, 0);
    place(orc, 10, 0);
    assert_near(value(orc, "Out"), 2213.5);
    advance(5);
    assert_ok(gas_actor_destroy(world, hero));
    set(orc, "Armour", 3);
    assert_near(value(orc, "Out"), 2014.5);
}

TEST(remaining_is_read_again_every_tenth_of_a_second_whatever_the_step) {
    for (int steps = 1; steps <= 25; steps *= 5) {
        clean_up_now();
        start_following("remaining(target, Bleed)");
        hit("Bleed");
        assert_near(value(orc, "Out"), 5);
        for (int step = 0; step < steps; step++)
            advance(1.25 / steps);
        assert_near(value(orc, "Out"), 3.8);
        advance(4);
        assert_near(value(orc, "Out"), 0);
    }
}

TEST(a_snapshot_reads_the_source_when_the_spec_is_made_and_the_target_when_it_lands) {
    start(GAME "formulas: {Both: source.Power * 1000 + target.Armour}\n"
               "effects: {Link: {duration: infinite, modifiers: [\n"
               "  {attribute: Out, add: snapshot(Both)}, {attribute: Zero, add: Both}]}}");
    const gas_effect_spec spec = gas_make_effect_spec(world, hero, EFFECT("Link"), NULL);
    set(hero, "Power", 1);
    set(orc, "Armour", 2);
    assert_ok(gas_apply_effect_spec(world, orc, spec, NULL, NULL));
    set(hero, "Power", 3);
    set(orc, "Armour", 4);
    assert_near(value(orc, "Out"), 50002);
    assert_near(value(orc, "Zero"), 3004);
}

TEST(a_modifier_that_reads_stacks_is_not_multiplied_by_them_again) {
    start(GAME "effects:\n"
               "  Rage: {duration: stacks, stacking: {limit: 9}, apply_if: stacks == 1,\n"
               "         numbers: {square: stacks * stacks}, modifiers: [\n"
               "           {attribute: Out, add: square}, {attribute: Zero, add: level * 2}]}\n"
               "  Rot: {duration: 9, period: 1, tick_on_apply: false, stacking: {limit: 9},\n"
               "        modifiers: {attribute: Health, add: -1 - stacks}}");
    for (int i = 0; i < 3; i++) {
        hit("Rage");
        hit("Rot");
    }
    assert_near(value(orc, "Out"), 9);
    assert_near(value(orc, "Zero"), 6);
    assert_true(gas_time_left(world, orc, EFFECT("Rage")) == GAS_SECONDS(3));
    advance(1);
    assert_near(value(orc, "Health"), 96);
}

TEST(no_finite_answer_refuses_an_application_or_leaves_the_last_value_and_is_reported) {
    start_following("100 / source.Power");
    set(hero, "Power", 0);
    assert_near(value(orc, "Out"), 2);
    assert_contains(last_error.message,
                    "'Link' is no longer finite, so it keeps its last value: 100 / Power 0");
    assert_int_equal(hit("Link").refusal, GAS_EFFECT_BAD_MAGNITUDE);
    assert_contains(gas_world_error(world)->message, "Link");
    set(hero, "Power", 10);
    assert_near(value(orc, "Out"), 10);
}

TEST(the_reasons_for_a_value_show_each_formula) {
    start_following("2 * source.Power");
    char text[300];
    gas_explain_text(world, orc, ATTRIBUTE("Out"), NULL, text, sizeof text);
    assert_contains(text, "2 × Power 50");
}

static double hour;

static double read_hour(gas_rule *rule) {
    (void)rule;
    return hour;
}

TEST(a_function_that_varies_is_followed_when_the_game_says_that_it_has_changed) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"Hour", read_hour, .varies = true});
    hour = 1;
    start_following("Hour() + 100 * snapshot(Hour())");
    hour = 2;
    const gas_function function = {handle_of(GAS_KIND_FUNCTION, "Hour")};
    assert_ok(gas_function_changed(world, function, (gas_actor){0}));
    assert_near(value(orc, "Out"), 102);
}

/* ---- Conditions of effects ---- */

TEST(a_bare_name_in_an_effects_conditions_is_the_targets) {
    start(GAME "effects:\n"
               "  Fury: {duration: infinite, active_if: Health < 30% of MaxHealth & !Fire,\n"
               "         remove_if: Health <= 0 | source.Mana == 0, apply_if: Mana > 0,\n"
               "         modifiers: {attribute: Out, add: 1}}");
    set(hero, "Health", 0);
    hit("Fury");
    assert_near(value(orc, "Out"), 0);
    set(orc, "Health", 59);
    assert_near(value(orc, "Out"), 1);
    add_tag(orc, "Fire");
    assert_near(value(orc, "Out"), 0);
    assert_int_equal(stacks(orc, "Fury"), 1);
    set(hero, "Mana", 0);
    assert_int_equal(stacks(orc, "Fury"), 0);
    assert_int_equal(hit("Fury").refusal, GAS_EFFECT_REMOVE_IF);
    set(orc, "Mana", 0);
    assert_int_equal(hit("Fury").refusal, GAS_EFFECT_APPLY_IF);
}

TEST(if_source_is_tested_once_and_if_target_is_followed) {
    start(GAME "effects: {Mark: {duration: infinite, modifiers: [\n"
               "  {attribute: Out, add: 1, if_source: Power > 60},\n"
               "  {attribute: Out, add: 10, if_target: Power > 60}]}}");
    set(hero, "Power", 70);
    hit("Mark");
    assert_near(value(orc, "Out"), 1);
    set(hero, "Power", 0);
    set(orc, "Power", 70);
    assert_near(value(orc, "Out"), 11);
}

TEST(an_effects_own_tags_do_not_count_in_its_conditions_but_its_modifiers_do) {
    start(GAME "effects:\n"
               "  Burn: {duration: infinite, grants_tags: Fire, active_if: count(Fire) == 0}\n"
               "  Flicker: {duration: infinite, active_if: Out < 1,\n"
               "            modifiers: {attribute: Out, add: 1}}");
    hit("Burn");
    assert_true(has(orc, "Fire"));
    assert_int_equal(errors, 0);
    assert_status(gas_apply(world, orc, EFFECT("Flicker"), NULL, NULL), GAS_ERROR_RUNAWAY);
    assert_near(value(orc, "Out"), 0);
    assert_contains(last_error.message, "Flicker");
}

static void block(gas_rule *rule) {
    rule->changes[0].amount = 0;
}

TEST(in_a_test_of_another_effect_a_bare_tag_is_that_effects) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"Block", .run = block});
    start(GAME "effects:\n"
               "  Burn: {duration: 9, tags: Fire}\n"
               "  Singe: {tags: Fire, modifiers: {attribute: Health, add: -1}}\n"
               "  Ward: {duration: infinite, immune_to: Fire & target.Mana > 70}\n"
               "  Guard: {duration: infinite,\n"
               "          on_incoming: {function: Block, if: Fire & target.Armour > 50}}\n"
               "  Douse: {removes: Fire & source.Power > 60}");
    hit("Ward");
    hit("Guard");
    hit("Burn");
    hit("Douse");
    assert_int_equal(stacks(orc, "Burn"), 1);
    set(hero, "Power", 61);
    hit("Douse");
    assert_int_equal(stacks(orc, "Burn"), 0);
    assert_int_equal(stacks(orc, "Ward"), 1);

    hit("Singe");
    set(orc, "Armour", 51);
    hit("Singe");
    assert_near(value(orc, "Health"), 99);
    set(orc, "Mana", 71);
    assert_int_equal(hit("Burn").refusal, GAS_EFFECT_IMMUNE);
}

/* ---- Bounds ---- */

TEST(a_bound_follows_its_formula_and_is_lifted_when_that_has_no_answer) {
    start("constants: {Each: 10}\n"
          "attribute_sets:\n  Rare: {Rage: 1}\n"
          "  Stats: {Grit: 10, Share: 1, Free: {base: 5, max: Rage + 1},\n"
          "          Health: {base: 100, min: -Grit, max: Each * Grit / Share}}");
    set(orc, "Grit", 4);
    assert_near(base(orc, "Health"), 40);
    set(orc, "Health", -50);
    assert_near(value(orc, "Health"), -4);
    set(orc, "Share", 0);
    set(orc, "Health", 1e6);
    assert_near(value(orc, "Health"), 1e6);
    assert_near(value(orc, "Free"), 5);
}

/* ---- Abilities ---- */

TEST(a_cost_a_cooldown_and_a_wait_read_the_owner_and_the_abilitys_numbers) {
    start(GAME "abilities:\n"
               "  Zap: {numbers: {rank: level + 1}, cost: {Mana: 10% of Health * rank},\n"
               "        cooldown: owner.Power / 10 + rank,\n"
               "        steps: [commit, {wait: source.Armour / 20}]}");
    assert_int_equal(activate(hero, "Zap", orc), 0);
    assert_near(value(hero, "Mana"), 40);
    advance(1.9);
    assert_int_equal(running(hero, "Zap"), 1);
    advance(0.1);
    assert_int_equal(running(hero, "Zap"), 0);
    advance(4.9);
    assert_int_equal(activate(hero, "Zap", orc), GAS_REFUSED_COOLDOWN);
    advance(0.1);
    set(hero, "Health", 201);
    assert_int_equal(activate(hero, "Zap", orc), GAS_REFUSED_COST);
}

static void end_at_once(gas_activation *act) {
    gas_end(act);
}

static uint32_t refusals_from(gas_actor source) {
    gas_attempt attempt;
    gas_activate(world, hero, ABILITY("Zap"), &(gas_activate_desc){.target = orc, .source = source},
                 &attempt);
    return attempt.refusals;
}

TEST(each_requirement_tests_its_own_actor) {
    open_defs(NULL);
    gas_define_ability(defs,
                       &(gas_ability_desc){"Zap", .activate = end_at_once, .required = "Out == 1",
                                           .target_required = "Out == owner.Out + 1",
                                           .source_required = "Out == owner.Out + 2"});
    start(GAME);
    const gas_actor totem = spawn(world, 3);
    grant(hero, "Zap");
    assert_int_equal(refusals_from(totem),
                     GAS_REFUSED_MISSING_TAGS | GAS_REFUSED_SOURCE_TAGS | GAS_REFUSED_TARGET_TAGS);
    set(hero, "Out", 1);
    set(orc, "Out", 2);
    assert_int_equal(refusals_from(totem), GAS_REFUSED_SOURCE_TAGS);
    set(totem, "Out", 3);
    assert_int_equal(refusals_from(totem), 0);
}

static void on_weak(gas_activation *act, const gas_task_result *result) {
    (void)result;
    const gas_targeting around = {GAS_SHAPE_SPHERE_AT_OWNER, .radius = 9,
                                  .filter = CONDITION("Weaker")};
    note("%zu found, %g", gas_find_targets(act, &around).count, gas_number(act, 0));
}

static void watch(gas_activation *act) {
    gas_wait_condition(act, orc, CONDITION("Weaker"), on_weak);
}

TEST(a_named_condition_serves_waits_targeting_and_matching) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Watch", .activate = watch,
                                                 .callbacks = GAS_CALLBACKS(on_weak),
                                                 .numbers = GAS_NUMBERS(GAS_FORMULA("2 * Power"))});
    start(GAME "conditions: {Weaker: Power < owner.Power, Hurt: Health < 100}");
    place(hero, 0, 0);
    place(orc, 1, 0);
    place(spawn(world, 3), 2, 0);
    activate(hero, "Watch", orc);
    set(hero, "Power", 45);
    assert_notes("");
    set(orc, "Power", 44);
    assert_notes("1 found, 90");

    set(orc, "Health", 99);
    const gas_query *hurt = gas_condition_query(defs, CONDITION("Hurt"));
    assert_true(gas_matches(world, orc, hurt));
    assert_false(gas_matches(world, hero, hurt));
    assert_int_equal(gas_select(world, hurt, NULL, 0), 1);
}
