#include "../support/stage.h"

static const char CONTENT[] =
    "tags: [Amount, Fire, Blessed, Wet]\n"
    "curves: {Rank: {keys: {1: 10, 3: 30}}}\n"
    "attribute_sets: {Stats: {Power: 10, A: 0, B: 0, C: 0}, Absent: {Luck: 5}}\n"
    "effects:\n"
    "  Might: {duration: infinite, modifiers: {attribute: Power, add: 5}}\n"
    "  Ember: {duration: infinite, "
    "modifiers: {attribute: Power, multiply: 2, if_spec: Fire}}\n"
    "  Reads: {duration: infinite, "
    "modifiers: [{attribute: A, add: {attribute: Power, read: base}}, "
    "{attribute: B, add: {attribute: Power, read: bonus, of: target}},\n"
    "          {attribute: C, add: {attribute: Luck, post: 1}}]}\n"
    "  Shot: {modifiers: [{attribute: A, add: {attribute: Power, snapshot: true}}, "
    "{attribute: B, add: {attribute: Power}},\n"
    "         {attribute: C, add: {attribute: Power, of: target, snapshot: true}, "
    "if_source: Blessed}]}\n"
    "  Given: {modifiers: {attribute: A, "
    "add: {caller: Amount, pre: {curve: Rank}, scale: {attribute: Power}, post: 1}}}\n"
    "  Soggy: {duration: infinite, grants_tags: Wet, "
    "modifiers: {attribute: A, add: 1, if_target: Wet}}\n"
    "  Loop: {duration: infinite, "
    "modifiers: {attribute: Power, add: {attribute: Power}}}\n"
    "  Ranked: {duration: 9, modifiers: {attribute: A, add: {curve: Rank}}}";

TEST(curves_are_linear_step_or_hermite_and_hold_their_ends) {
    start("curves:\n"
          "  L: {keys: &k {4: 40, 0: 0, 1: 20}}\n"
          "  S: {keys: *k, interpolation: step}\n"
          "  C: {keys: *k, interpolation: cubic}");
    /* The slope at key 1 is 10, and the others are 0. */
    const struct {
        const char *curve;
        double x, y;
    } cases[] = {{"L", -5, 0},   {"L", 2.5, 30},   {"L", 99, 40},     {"S", 0.99, 0}, {"S", 1, 20},
                 {"S", 3.9, 20}, {"C", 0.5, 8.75}, {"C", 2.5, 33.75}, {"C", 4, 40}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_near(
            gas_curve_value(defs, gas_find_curve(defs, cases[i].curve, NULL), cases[i].x, NULL),
            cases[i].y);
}

TEST(a_capture_reads_current_base_or_bonus_and_a_missing_attribute_is_zero) {
    start(CONTENT);
    apply_from(orc, hero, "Reads");
    apply(hero, "Might");
    apply(orc, "Might");
    gas_set_base(world, orc, ATTRIBUTE("Power"), 7);
    const double read[] = {value(hero, "A"), value(hero, "B"), value(hero, "C")};
    assert_memory_equal(read, ((double[]){7, 5, 1}), sizeof read);
}

TEST(scale_pre_and_post_are_magnitudes_and_a_missing_caller_value_refuses) {
    start(CONTENT);
    gas_apply(world, hero, EFFECT("Given"),
              &(gas_apply_desc){.level = 2, .callers = GAS_CALLERS({TAG("Amount"), 3})}, NULL);
    assert_near(value(hero, "A"), 231);
    assert_rejected(apply(hero, "Given"), GAS_REFUSED,
                    "effect 'Given' was refused: it needs a caller value for Amount");
    assert_int_equal(apply(hero, "Given").missing.id, TAG("Amount").id);
}

TEST(a_kept_spec_snapshots_its_source_when_made_and_its_target_when_applied) {
    start(CONTENT);
    gas_add_tag(world, orc, TAG("Blessed"));
    const gas_effect_spec spec =
        gas_make_effect_spec(world, OWNER, EFFECT("Shot"), &(gas_apply_desc){.source = orc});
    gas_remove_tag(world, orc, TAG("Blessed"));
    apply(orc, "Might");
    gas_actor_destroy(world, orc);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 3);
    assert_ok(gas_apply_effect_spec(world, hero, spec, NULL, NULL));
    const double read[] = {value(hero, "A"), value(hero, "B"), value(hero, "C")};
    assert_memory_equal(read, ((double[]){10, 15, 3}), sizeof read);

    const gas_actor third = spawn(world, 0);
    const gas_effect_spec clone = gas_clone_effect_spec(world, third, spec, hero);
    gas_apply_effect_spec(world, third, clone, NULL, NULL);
    gas_apply_effect_spec(world, third, spec, NULL, NULL);
    assert_near(value(third, "A"), 13);
    assert_near(value(third, "C"), 10);
    gas_actor_destroy(world, third);
    assert_false(gas_effect_spec_exists(world, clone));
    assert_ok(gas_release_effect_spec(world, spec));
    assert_false(gas_next_effect_spec(world, OWNER, (gas_effect_spec){0}).serial);
}

TEST(if_spec_counts_for_extra_tags_and_on_request_but_not_in_the_current_value) {
    start(CONTENT);
    apply(hero, "Ember");
    gas_tag_container fire = {0};
    gas_tags_add(gas_defs_tags(defs), &fire, TAG("Fire"));
    assert_near(value(hero, "Power"), 10);
    assert_near(gas_value_for(world, hero, ATTRIBUTE("Power"), &fire), 20);
    gas_apply(world, orc, EFFECT("Shot"), &(gas_apply_desc){hero, .tags = &fire}, NULL);
    assert_near(value(orc, "A"), 20);
}

TEST(if_target_follows_the_targets_tags_without_the_instances_own) {
    start(CONTENT);
    apply(hero, "Soggy");
    assert_near(value(hero, "A"), 0);
    const gas_active_effect second = apply(hero, "Soggy").active_effect;
    assert_near(value(hero, "A"), 2);
    gas_remove_effect(world, second);
    assert_near(value(hero, "A"), 0);
}

TEST(a_live_cycle_is_cut_and_reported) {
    start(CONTENT);
    gas_outcome outcome;
    assert_status(gas_apply(world, hero, EFFECT("Loop"), NULL, &outcome), GAS_ERROR_RUNAWAY);
    assert_contains(last_error.message, "'Loop' depends on itself");
    assert_near(value(hero, "Power"), 20);
    assert_ok(gas_remove_effect(world, outcome.active_effect));
    assert_near(value(hero, "Power"), 10);
}

TEST(changing_the_level_recomputes_and_keeps_the_time) {
    start(CONTENT);
    const gas_active_effect effect = apply(hero, "Ranked").active_effect;
    advance(4);
    gas_set_effect_level(world, effect, 2.5);
    gas_effect_info info;
    assert_ok(gas_read_effect(world, effect, &info));
    assert_near(value(hero, "A"), 25);
    assert_true(info.level == 2.5 && info.time_left == 5 * GAS_SECOND &&
                info.duration == 9 * GAS_SECOND && info.period == GAS_FOREVER);
}

static double quotient(gas_rule *rule) {
    return gas_rule_input(rule, 0) / gas_rule_input(rule, 1);
}

TEST(a_function_follows_its_inputs_and_a_result_that_is_not_finite_never_enters) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){
                                  "Quotient", quotient,
                                  .inputs = GAS_INPUTS(GAS_CURVE("Rank"), GAS_ATTRIBUTE("Power"))});
    gas_define_effect(defs, &(gas_effect_desc){"Divided", GAS_INFINITE,
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "A", GAS_ADD, GAS_FUNCTION("Quotient")))});
    start(CONTENT);
    apply(hero, "Divided");
    gas_set_base(world, hero, ATTRIBUTE("Power"), 2);
    assert_near(value(hero, "A"), 5);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 0);
    assert_near(value(hero, "A"), 5);
    assert_contains(last_error.message, "no longer finite");
    assert_int_equal(apply(hero, "Divided").refusal, GAS_EFFECT_BAD_MAGNITUDE);
}

TEST(one_capture_may_feed_another_in_the_same_effect_and_that_is_no_cycle) {
    start("attribute_sets: {Stats: {Strength: 10, Attack: 0, Crit: 0}}\n"
          "effects:\n"
          "  Train: {duration: infinite, "
          "modifiers: [{attribute: Crit, add: {attribute: Attack}}, "
          "{attribute: Strength, add: {attribute: Strength, read: base}},\n"
          "          {attribute: Attack, add: {attribute: Strength, scale: 2}}]}");
    apply(hero, "Train");
    assert_near(value(hero, "Crit"), 40);
    gas_set_base(world, hero, ATTRIBUTE("Strength"), 1);
    assert_near(value(hero, "Crit"), 4);
    assert_int_equal(errors, 0);
}

TEST(a_load_does_not_change_the_order_in_which_live_captures_follow) {
    start(
        "tags: [Fire]\n"
        "attribute_sets: {Stats: {Mana: 0, Power: 0, Max: 0}}\n"
        "effects:\n"
        "  Ember: {duration: infinite, modifiers: {attribute: Power, add: 1, if_spec: Fire}}\n"
        "  Both: {duration: infinite, modifiers: [{attribute: Mana, add: 1}, {attribute: Power, add: 2}]}\n"
        "  Sum: {duration: infinite, modifiers: {attribute: Max, add: "
        "{attribute: Mana, of: target, post: {attribute: Power, of: target}}}}\n");
    apply(hero, "Sum");
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    for (int round = 0; round < 2; round++) {
        gas_take_notices(world);
        apply(hero, "Both");
        assert_string_equal(
            take_log(GAS_ON(ATTRIBUTE_CHANGED)),
            "hero's Mana goes from 0 to 1; hero's Max goes from 0 to 3; hero's Power goes from 0 to 2");
        assert_ok(gas_load_world(world, save.data, save.size, NULL));
    }
    gas_blob_free(&save);
}
