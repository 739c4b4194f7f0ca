#include "../support/stage.h"

TEST(lasting_multipliers_sum_and_compound_ones_multiply_and_both_have_floors) {
    start("attribute_sets: {Stats: {A: 100, B: 100, C: 100, D: 100}}\n"
          "effects:\n"
          "  Up: {duration: infinite, "
          "modifiers: [{attribute: A, multiply: 1.5}, {attribute: B, compound: 1.5}]}\n"
          "  Down: {duration: infinite, "
          "modifiers: [{attribute: C, multiply: 0.3}, {attribute: D, divide: 0.5}]}\n");
    for (int i = 0; i < 2; i++) {
        apply(hero, "Up");
        apply(hero, "Down");
    }
    assert_near(value(hero, "A"), 200);
    assert_near(value(hero, "B"), 225);
    assert_near(value(hero, "C"), 0);
    assert_near(value(hero, "D"), 100);
}

TEST(executed_modifiers_are_clamped_one_by_one_and_have_the_same_floors) {
    start("attribute_sets: {Stats: {A: {base: 90, max: 100}, B: 100, C: 100, D: 1e308}}\n"
          "effects: {Go: {modifiers: [{attribute: A, add: 30}, {attribute: A, add: -15}, "
          "{attribute: B, multiply: -2}, {attribute: C, divide: 0}, "
          "{attribute: D, multiply: 10}]}}");
    apply(hero, "Go");
    assert_near(value(hero, "A"), 85);
    assert_near(value(hero, "B"), 0);
    assert_near(value(hero, "C"), 100);
    assert_true(isfinite(value(hero, "D")));
}

TEST(a_group_counts_only_its_strongest_in_each_channel_and_operation_and_the_oldest_on_a_tie) {
    start("attribute_sets: {Stats: {A: 100}}\n"
          "effects:\n"
          "  Slow: {duration: infinite, modifiers: [{attribute: A, multiply: 0.5, group: g}]}\n"
          "  Fast: {duration: infinite, modifiers: [{attribute: A, multiply: 1.5, group: G}]}\n"
          "  Apart: {duration: infinite, "
          "modifiers: [{attribute: A, add: 20, group: g}, "
          "{attribute: A, multiply: 0.9, group: g, channel: 1}]}\n");
    apply(hero, "Slow");
    apply(hero, "Slow");
    apply(hero, "Fast");
    assert_near(value(hero, "A"), 50);
    apply(hero, "Apart");
    assert_near(value(hero, "A"), 54);
}

TEST(removing_a_modifier_gives_back_the_very_same_bits) {
    start("attribute_sets: {Stats: {A: 0.1}}\n"
          "effects:\n"
          "  One: {duration: infinite, modifiers: [{attribute: A, add: 0.7}]}\n"
          "  Huge: {duration: infinite, "
          "modifiers: [{attribute: A, add: 1e17}, {attribute: A, divide: 3}]}\n");
    apply(hero, "One");
    const double before = value(hero, "A");
    gas_remove_effect(world, apply(hero, "Huge").active_effect);
    assert_true(value(hero, "A") == before);
}

static const char BOUNDS[] =
    "attribute_sets:\n"
    "  Stats: {Max: 100, Clamp: {base: 80, max: Max}, "
    "Ratio: {base: 80, max: Max, follows_max: ratio},\n"
    "          Gap: {base: 80, max: Max, follows_max: distance}, "
    "Crossed: {base: 80, min: 70, max: Max}, Seen: 0}\n"
    "effects:\n"
    "  Halve: {duration: infinite, modifiers: [{attribute: Max, multiply: 0.5}]}\n"
    "  Zero: {duration: infinite, modifiers: [{attribute: Max, override: 0}]}\n"
    "  Dip: {modifiers: [{attribute: Max, add: -90}, {attribute: Max, add: 90}]}\n"
    "  Fall: {modifiers: {attribute: Max, add: -90}, on_apply: Look}\n"
    "  Grow: {modifiers: [{attribute: Max, add: 100}, {attribute: Ratio, add: 10}]}\n"
    "  Look: {modifiers: {attribute: Seen, add: {attribute: Clamp, read: base}}}";

TEST(a_base_falls_with_its_max_or_keeps_its_ratio_or_its_distance_and_min_wins) {
    start(BOUNDS);
    const gas_active_effect halved = apply(hero, "Halve").active_effect;
    const double fallen[] = {base(hero, "Clamp"), base(hero, "Ratio"), base(hero, "Gap"),
                             value(hero, "Crossed")};
    assert_memory_equal(fallen, ((double[]){50, 40, 30, 70}), sizeof fallen);
    gas_remove_effect(world, halved);
    const double risen[] = {value(hero, "Clamp"), value(hero, "Ratio"), value(hero, "Gap")};
    assert_memory_equal(risen, ((double[]){50, 80, 80}), sizeof risen);
    gas_remove_effect(world, apply(hero, "Zero").active_effect);
    assert_near(value(hero, "Ratio"), 0);
}

TEST(bounds_settle_once_the_application_is_done_and_before_its_follow_ups) {
    start(BOUNDS);
    apply(hero, "Dip");
    assert_near(base(hero, "Clamp"), 80);
    apply(hero, "Fall");
    assert_near(value(hero, "Seen"), 10);
    apply(orc, "Grow");
    assert_near(value(orc, "Ratio"), 170);
}

TEST(a_set_comes_and_goes_at_run_time_and_its_modifiers_and_captures_follow) {
    start("attribute_sets: {Stats: {Echo: 0}, Magic: {Mana: {base: 50, max: Pool}, Pool: 60}}\n"
          "effects:\n"
          "  Boost: {duration: infinite, "
          "modifiers: [{attribute: Pool, add: 40}, "
          "{attribute: Echo, add: {attribute: Mana}}]}\n"
          "  Drain: {modifiers: {attribute: Mana, add: -1}}");
    apply(hero, "Boost");
    assert_int_equal(apply(hero, "Drain").attribute_count, 0);
    assert_ok(gas_add_attributes_with(world, hero, SET("Magic"),
                                      &(gas_attribute_value){ATTRIBUTE("Mana"), 500}, 1));
    assert_near(base(hero, "Mana"), 100);
    assert_near(value(hero, "Echo"), 100);
    assert_rejected(gas_add_attributes(world, hero, SET("Magic")), GAS_ERROR_DUPLICATE,
                    "already has");
    assert_ok(gas_remove_attributes(world, hero, SET("Magic")));
    assert_near(value(hero, "Echo"), 0);
    assert_true(gas_attribute_at(world, hero, 0).id == ATTRIBUTE("Echo").id &&
                !gas_attribute_at(world, hero, 1).id);
}

static void hear_change(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    note("%g>%g %s %d %d", notice->old_value, notice->value,
         gas_name(gas_world_defs(in), notice->effect.id), notice->source.id == orc.id,
         (int)notice->context->causer);
}

TEST(listeners_get_old_and_new_value_cause_and_context) {
    open_defs(NULL);
    gas_define_listener(defs, &(gas_listener_desc){"Bar", GAS_ON(ATTRIBUTE_CHANGED), hear_change,
                                                   .attribute = "Clamp", .every_actor = true});
    start(BOUNDS);
    gas_apply(world, hero, EFFECT("Halve"),
              &(gas_apply_desc){orc, .context = &(gas_context){.causer = 9}}, NULL);
    assert_notes("80>50 Halve 1 9");
}

TEST(an_explanation_gives_each_modifier_and_clamp_and_why_it_counts) {
    start("tags: [Wet, Fire]\n"
          "attribute_sets: {Stats: {Speed: {base: 100, min: 0, max: Cap}, Cap: 60}}\n"
          "effects:\n"
          "  Tar: {duration: infinite, "
          "modifiers: [{attribute: Speed, multiply: 0.5, group: slow}]}\n"
          "  Chill: {duration: infinite, "
          "modifiers: [{attribute: Speed, multiply: 0.8, group: slow}]}\n"
          "  Odd: {duration: infinite, "
          "modifiers: [{attribute: Speed, add: 1, if_source: Wet}, "
          "{attribute: Speed, add: 2, if_target: Wet}, "
          "{attribute: Speed, add: 3, if_spec: Fire},{attribute: Speed, add: 4, channel: 1}, "
          "{attribute: Speed, override: 70, channel: 1, priority: 2}]}\n"
          "  Swim: {duration: 1, active_if: Wet, stacking: {}, "
          "modifiers: {attribute: Speed, add: 5}}");
    const char *effects[] = {"Tar", "Chill", "Odd", "Swim", "Swim"};
    for (size_t i = 0; i < COUNT(effects); i++)
        apply_from(orc, hero, effects[i]);
    char text[1024];
    gas_explain_text(world, hero, ATTRIBUTE("Speed"), NULL, text, sizeof text);
    assert_string_equal(text,
                        "Speed has base 60\n"
                        "  add 1 from Odd, by orc (does not count: its if_source is not met)\n"
                        "  add 2 from Odd, by orc (does not count: its if_target is not met)\n"
                        "  add 3 from Odd, by orc (does not count: its if_spec is not met)\n"
                        "  add 10 from Swim x2, by orc (does not count: its effect is inhibited)\n"
                        "  multiply 0.5 from Tar, by orc, group slow\n"
                        "  multiply 0.8 from Chill, by orc, "
                        "group slow (does not count: a stronger one is in its group)\n"
                        "  channel 0 gives 30\n"
                        "  add 4 from Odd, by orc (does not count: an override wins)\n"
                        "  override 70 from Odd, by orc, priority 2\n"
                        "  channel 1 gives 70\n"
                        "  max 60 (Cap) clamps it\n"
                        "  min 0 does not clamp it\n"
                        "Speed is 60\n");
}

TEST(an_attribute_that_moves_its_own_bound_is_cut_short_and_still_ends_within_it) {
    start("attribute_sets: {Stats: {Max: 100, Health: {base: 100, max: Max}}}\n"
          "effects: {Sink: {duration: infinite, "
          "modifiers: {attribute: Max, override: {attribute: Health, scale: 0.999}}}}");
    assert_status(gas_apply(world, hero, EFFECT("Sink"), NULL, NULL), GAS_ERROR_RUNAWAY);
    assert_contains(gas_world_error(world)->message, "moves its own bound");
    assert_true(base(hero, "Health") == value(hero, "Max") &&
                value(hero, "Health") == value(hero, "Max"));
}
