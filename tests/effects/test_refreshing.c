#include "../support/stage.h"

#define STATS "attribute_sets: {Stats: {Taken: 0, Power: 10, Haste: 1}}\n"

static double left(const char *effect) {
    return gas_to_seconds(gas_time_left(world, orc, EFFECT(effect)));
}

static gas_effect_refusal apply_for(double seconds, double level, const char *effect) {
    gas_outcome outcome;
    const gas_apply_desc desc = {hero, level, .duration = gas_seconds(seconds)};
    gas_apply(world, orc, EFFECT(effect), &desc, &outcome);
    return outcome.refusal;
}

TEST(a_refresh_carries_over_the_time_left_up_to_its_share) {
    start("effects:\n"
          "  Dot: {duration: 10, stacking: {limit: 1, carry_over: 30%}}\n"
          "  Cut: {duration: 10, stacking: {duration: replace, carry_over: level / 10}}");
    apply(orc, "Dot");
    advance(8);
    apply(orc, "Dot");
    assert_near(left("Dot"), 12);
    apply(orc, "Dot");
    assert_near(left("Dot"), 13);
    apply_for(2, 1, "Dot");
    assert_near(left("Dot"), 13);

    apply(orc, "Cut");
    apply_for(2, 5, "Cut");
    assert_near(left("Cut"), 3);
    gas_apply(world, orc, EFFECT("Cut"), &(gas_apply_desc){.duration = GAS_FOREVER}, NULL);
    assert_true(gas_time_left(world, orc, EFFECT("Cut")) == GAS_FOREVER);
}

TEST(carrying_over_is_refused_where_there_is_no_refresh_or_it_is_negative) {
    open_defs(NULL);
    gas_define_effect(defs,
                      &(gas_effect_desc){"A", GAS_VALUE(1),
                                         .stacking = {GAS_STACK_BY_TARGET, 1, GAS_DURATION_EXTEND,
                                                      .carry_over = GAS_VALUE(-1)}});
    assert_status(gas_defs_freeze(defs), GAS_ERROR_INVALID);
    assert_contains(problems.text, "stacking.carry_over: it is negative");
    assert_contains(problems.text, "carry time over");
}

TEST(a_stronger_application_never_cuts_the_time_and_a_weaker_one_changes_nothing) {
    start(STATS "effects:\n"
                "  Slow: {duration: 10, modifiers: {attribute: Power, add: -level},\n"
                "         stacking: {limit: 1, duration: replace, strength: level}}");
    apply_for(10, 2, "Slow");
    assert_rejected(apply_for(30, 1, "Slow"), GAS_REFUSED, "a stronger one is running");
    assert_int_equal(apply_for(30, 1, "Slow"), GAS_EFFECT_WEAKER);
    apply_for(3, 5, "Slow");
    assert_true(left("Slow") == 10 && value(orc, "Power") == 5);
    apply_for(4, 5, "Slow");
    assert_near(left("Slow"), 4);
    advance(4);
    assert_int_equal(apply_for(1, 1, "Slow"), GAS_EFFECT_ACCEPTED);
}

TEST(the_running_strength_keeps_its_snapshots_and_follows_the_rest) {
    start(STATS "effects:\n"
                "  Kept: {duration: 9, stacking: {strength: stacks * snapshot(source.Power)}}\n"
                "  Live: {duration: 9, stacking: {strength: source.Power}}\n"
                "  Odd: {duration: 9, stacking: {strength: 1 / (source.Power - 4)}}");
    apply_from(hero, orc, "Kept");
    apply_from(hero, orc, "Kept");
    assert_int_equal(stacks(orc, "Kept"), 2);
    apply_from(hero, orc, "Live");
    apply_from(hero, orc, "Odd");
    gas_set_base(world, hero, ATTRIBUTE("Power"), 9);
    assert_int_equal(apply_from(hero, orc, "Kept").refusal, GAS_EFFECT_WEAKER);
    assert_int_equal(apply_from(hero, orc, "Live").refusal, GAS_EFFECT_ACCEPTED);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 4);
    gas_outcome outcome;
    gas_apply(world, orc, EFFECT("Odd"), &(gas_apply_desc){hero}, &outcome);
    assert_int_equal(outcome.refusal, GAS_EFFECT_BAD_MAGNITUDE);
}

static void double_period(gas_rule *rule) {
    if (!rule->tick) rule->period *= 2;
}

static void emit_ten(gas_rule *rule) {
    gas_emit(rule, rule->target, ATTRIBUTE("Power"), GAS_ADD, 10);
}

static void start_poisons(void) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"DoublePeriod", .run = double_period});
    gas_define_function(defs, &(gas_function_desc){"EmitTen", .run = emit_ten});
    start(STATS "tags: [Clean, Dead]\n"
                "effects:\n"
                "  Poison: {duration: 6, period: 2 / source.Haste, live_period: true,\n"
                "    partial_tick: true, tick_on_apply: false, active_if: '!Clean',\n"
                "    stacking: {limit: 1},\n"
                "    remove_if: target.Taken >= 1000, on_expire: Mark,\n"
                "    modifiers: {attribute: Taken, add: 10}}\n"
                "  Mark: {duration: infinite}\n"
                "  Rush: {duration: 2.5, modifiers: {attribute: Haste, multiply: 1.5}}\n"
                "  Drag: {duration: infinite, on_incoming: DoublePeriod}\n"
                "  Mixed: {duration: 1, period: 4, partial_tick: true, tick_on_apply: false,\n"
                "    executions: EmitTen, modifiers: {attribute: Haste, multiply: 3}}");
}

TEST(a_live_period_keeps_its_progress_and_the_last_part_is_dealt_at_any_step_size) {
    static const double STEPS[] = {0.5, 0.1, 0.25, 1.0 / 60};
    for (size_t i = 0; i < COUNT(STEPS); i++) {
        clean_up_now();
        start_poisons();
        apply_from(hero, orc, "Poison");
        advance(1);
        apply(hero, "Rush");
        gas_effect_info info;
        gas_read_effect(world, gas_next_effect(world, orc, NULL, (gas_active_effect){0}), &info);
        assert_true(info.period == GAS_SECOND * 4 / 3 && info.next_tick == GAS_SECOND * 2 / 3);
        for (gas_time passed = 0; passed < 6 * GAS_SECOND; passed += gas_seconds(STEPS[i]))
            gas_advance(world, gas_seconds(STEPS[i]));
        /* 3.5 s at 5 a second, and 2.5 s at 7.5. */
        assert_near(value(orc, "Taken"), 36.25);
        assert_true(stacks(orc, "Mark") == 1 && errors == 0);
    }
}

TEST(a_whole_number_of_periods_has_no_part_tick_and_nor_has_an_early_or_inhibited_end) {
    start_poisons();
    gas_set_base(world, hero, ATTRIBUTE("Haste"), 11.0 / 3);
    apply_from(hero, orc, "Poison");
    take_log(0);
    advance(7);
    size_t ticks = 0;
    for (const char *log = take_log(GAS_ON(EXECUTED)); (log = strstr(log, "Poison")); log++)
        ticks++;
    assert_int_equal(ticks, 11);

    gas_active_effect poison = apply(hero, "Poison").active_effect;
    advance(0.1);
    gas_remove_effect(world, poison);
    poison = apply(hero, "Poison").active_effect;
    advance(0.1);
    gas_add_tag(world, hero, TAG("Clean"));
    gas_set_time_left(world, poison, 0);
    assert_near(value(hero, "Taken"), 0);
}

TEST(a_part_tick_scales_multipliers_and_executions) {
    start_poisons();
    apply(orc, "Mixed");
    advance(1);
    assert_true(value(orc, "Haste") == 1.5 && value(orc, "Power") == 12.5);
}

TEST(a_new_source_changes_the_pace_of_the_tick_under_way) {
    start_poisons();
    gas_set_base(world, orc, ATTRIBUTE("Haste"), 2);
    apply_from(hero, orc, "Poison");
    advance(1);
    apply_from(orc, orc, "Poison");
    advance(0.5);
    assert_near(value(orc, "Taken"), 10);
    advance(6);
    assert_near(value(orc, "Taken"), 65);
}

TEST(a_live_period_stays_scaled_by_an_interceptor_and_keeps_its_last_good_value) {
    start_poisons();
    apply(orc, "Drag");
    const gas_active_effect poison = apply_from(hero, orc, "Poison").active_effect;
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    gas_blob_free(&save);
    gas_set_base(world, hero, ATTRIBUTE("Haste"), 4);
    gas_set_base(world, hero, ATTRIBUTE("Haste"), 0);
    assert_contains(last_error.message, "period of effect 'Poison' has no finite answer");
    gas_set_base(world, hero, ATTRIBUTE("Haste"), -1);
    assert_contains(last_error.message, "has fallen under 1 ms");
    gas_effect_info info;
    gas_read_effect(world, poison, &info);
    assert_true(info.period == GAS_SECOND);
    errors = 0;
}
