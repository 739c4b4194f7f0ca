#include "../support/stage.h"

#define APPLIED (GAS_ON(EFFECT_APPLIED) | GAS_ON(EFFECT_REMOVED))

static bool never(gas_rule *rule) {
    (void)rule;
    return false;
}

TEST(a_refusal_says_why_in_the_stated_order_and_changes_nothing) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"Never", .test = never});
    start("tags: [A, B, Seconds]\n"
          "effects:\n"
          "  Picky: {apply_if: A, remove_if: '!B', duration: {caller: Seconds}, "
          "period: {caller: Seconds, scale: 0.0001}, requirement: Never}\n"
          "  Bad: {tags: A}\n"
          "  Ward: {duration: 1, immune_to: A}");
    gas_caller_value seconds = {TAG("Seconds"), 0};
    const gas_apply_desc desc = {.callers = {&seconds, 1}};
    assert_rejected(apply(hero, "Picky"), GAS_REFUSED, "does not meet its apply_if, A");
    gas_add_tag(world, hero, TAG("A"));
    assert_rejected(apply(hero, "Picky"), GAS_REFUSED, "already meets its remove_if, !B");
    gas_add_tag(world, hero, TAG("B"));
    assert_rejected(apply(hero, "Picky"), GAS_REFUSED, "caller value for Seconds");
    assert_rejected(gas_apply(world, hero, EFFECT("Picky"), &desc, NULL), GAS_REFUSED,
                    "duration is zero or less");
    seconds.value = 9;
    assert_rejected(gas_apply(world, hero, EFFECT("Picky"), &desc, NULL), GAS_REFUSED,
                    "period is under 1 ms");
    seconds.value = 10;
    assert_rejected(gas_apply(world, hero, EFFECT("Picky"), &desc, NULL), GAS_REFUSED,
                    "requirement 'Never' is not met");
    apply(hero, "Ward");
    assert_rejected(apply(hero, "Bad"), GAS_REFUSED, "effect 'Ward' makes the target immune");
    assert_true(apply(hero, "Bad").stopped_by.id == EFFECT("Ward").id && errors == 0);
}

TEST(what_only_a_lasting_effect_can_have_is_an_error_on_an_instant_one) {
    open_defs(NULL);
    gas_define_tags(defs, "A");
    gas_define_ability(defs, &(gas_ability_desc){"Zap"});
    gas_define_effect(defs, &(gas_effect_desc){"Now", .period = GAS_VALUE(1),
                                               .stacking = {GAS_STACK_BY_TARGET}, .active_if = "A",
                                               .grants_tags = "A",
                                               .grants_abilities = GAS_GRANTED({"Zap"})});
    assert_status(gas_defs_freeze(defs), GAS_ERROR_INVALID);
    assert_int_equal(problems.errors, 5);
}

TEST(chance_rolls_on_the_sources_stream) {
    start("attribute_sets: {Stats: {N: 0}}\n"
          "effects: {Maybe: {chance: 0.25, modifiers: {attribute: N, add: 1}}}");
    gas_world *twin = another_world(NULL);
    const gas_actor roller = spawn(twin, ORC);
    for (int i = 0; i < 2000; i++)
        assert_int_equal(apply_from(orc, hero, "Maybe").refusal,
                         gas_random(twin, roller) < 0.25 ? GAS_EFFECT_ACCEPTED : GAS_EFFECT_CHANCE);
    assert_in_range((int)value(hero, "N"), 440, 560);
}

static void hear_tick(gas_world *in, const gas_notice *notice, void *user) {
    (void)in, (void)user;
    note("%g/%g/%u", notice->amount, notice->value - notice->old_value, notice->reason);
}

TEST(the_outcome_gives_asked_made_and_the_minimum_and_the_source_hears_the_same_of_ticks) {
    open_defs(NULL);
    gas_define_listener(defs, &(gas_listener_desc){"Leech", GAS_ON(EXECUTED), hear_tick,
                                                   .effect = "Bleed", .as_source = true});
    start("attribute_sets: {Stats: {Health: {base: 50, min: 0}}}\n"
          "effects: {Hit: {modifiers: [{attribute: Health, add: -30}, "
          "{attribute: Health, add: -30}]}, "
          "Bleed: {duration: 2, period: 1, modifiers: {attribute: Health, add: -30}}}");
    const gas_outcome outcome = apply(hero, "Hit");
    const gas_attribute_outcome health = gas_outcome_for(&outcome, ATTRIBUTE("Health"));
    assert_true(health.asked == -60 && health.made == -50 && health.reached_minimum);
    gas_listen(world, hero, LISTENER("Leech"));
    apply_from(orc, hero, "Bleed");
    assert_near(apply_from(hero, orc, "Bleed").attributes[0].made, -30);
    advance(2);
    assert_notes("-30/-30/0 -30/-20/1 -30/0/0");
}

TEST(follow_ups_inherit_and_follow_restacks_and_inhibited_landings_and_never_a_destroyed_actor) {
    start("tags: [Amount, Never, Debuff]\n"
          "attribute_sets: {Stats: {N: 0}}\n"
          "curves: {Level: {keys: {0: 0, 9: 9}}}\n"
          "effects:\n"
          "  Mark: {tags: Debuff, duration: 1, active_if: Never, stacking: {}, removes: Debuff, "
          "on_apply: Add, on_expire: Add, on_early_removal: Tell}\n"
          "  Add: {modifiers: {attribute: N, add: {caller: Amount, scale: {curve: Level}}}}\n"
          "  Old: {tags: Debuff, duration: 9}\n"
          "  Tell: {}");
    const gas_apply_desc desc = {orc, 2, .callers = GAS_CALLERS({TAG("Amount"), 5})};
    gas_apply(world, hero, EFFECT("Mark"), &desc, NULL);
    apply(hero, "Old");
    gas_take_notices(world);
    gas_apply(world, hero, EFFECT("Mark"), &desc, NULL);
    assert_string_equal(take_log(APPLIED),
                        "hero gets Mark from orc; hero's Old is removed; hero gets Add from orc");
    advance(1);
    assert_near(value(hero, "N"), 30);
    gas_apply(world, hero, EFFECT("Mark"), &desc, NULL);
    gas_take_notices(world);
    gas_actor_destroy(world, hero);
    assert_string_equal(take_log(APPLIED), "hero's Mark is removed");
}

TEST(follow_ups_nest_32_deep_and_are_then_cut_even_when_they_branch) {
    start("attribute_sets: {Stats: {N: 0}}\n"
          "effects: {Line: {modifiers: {attribute: N, add: 1}, on_apply: Line}, "
          "Tree: {on_apply: [Tree, Tree]}}");
    assert_status(gas_apply(world, hero, EFFECT("Line"), NULL, NULL), GAS_ERROR_RUNAWAY);
    assert_contains(last_error.message, "effect 'Line' -> effect 'Line'");
    assert_near(value(hero, "N"), 33);
    assert_status(gas_apply(world, hero, EFFECT("Tree"), NULL, NULL), GAS_ERROR_RUNAWAY);
}

static const char CONDITIONS[] =
    "tags: [Stasis, Dead, Up, Down, Cue, Spell, Debuff]\n"
    "attribute_sets: {Stats: {N: 0}}\n"
    "abilities: {Lent: {steps: {wait: 99}}, Cast: {tags: Spell}}\n"
    "effects:\n"
    "  All: {duration: 5, active_if: '!Stasis', remove_if: Dead, grants_tags: Up, "
    "cues: Cue, immune_to: Debuff, blocks_abilities: Spell,\n"
    "        grants_abilities: Lent, modifiers: {attribute: N, add: 1}, "
    "on_early_removal: Count}\n"
    "  Count: {modifiers: {attribute: N, add: 100}}\n"
    "  Curse: {tags: Debuff}\n"
    "  Alone: {duration: infinite, active_if: '!Up', grants_tags: Up}\n"
    "  Ping: {duration: infinite, active_if: '!Down', grants_tags: Up}\n"
    "  Pong: {duration: infinite, active_if: Up, grants_tags: Down}\n"
    "  Keeps: {duration: 5, active_if: '!Stasis', "
    "grants_abilities: {ability: Lent, on_removal: keep}}";

TEST(inhibition_turns_everything_off_while_time_runs_and_remove_if_still_works) {
    start(CONDITIONS);
    apply(hero, "All");
    activate(hero, "Lent", OWNER);
    assert_true(apply(hero, "Curse").refusal &&
                activate(hero, "Cast", OWNER) == GAS_REFUSED_BLOCKED_BY_ABILITY);
    gas_add_tag(world, hero, TAG("Stasis"));
    advance(2);
    assert_false(has(hero, "Up") || value(hero, "N") != 0 ||
                 gas_granted(world, hero, ABILITY("Lent")) ||
                 gas_active_cues(world, hero, NULL, 0));
    assert_false(apply(hero, "Curse").refusal || activate(hero, "Cast", OWNER));
    gas_remove_tag(world, hero, TAG("Stasis"));
    assert_true(has(hero, "Up") && gas_granted(world, hero, ABILITY("Lent")) &&
                gas_time_left(world, hero, EFFECT("All")) == 3 * GAS_SECOND);
    gas_add_tag(world, hero, TAG("Stasis"));
    gas_add_tag(world, hero, TAG("Dead"));
    assert_near(value(hero, "N"), 100);
    assert_string_equal(
        take_log(GAS_NOTICES_CUES),
        "hero starts cue Cue; hero stops cue Cue; hero starts cue Cue; hero stops cue Cue");
}

TEST(an_instances_own_tags_do_not_count_and_the_oldest_settles_first) {
    start(CONDITIONS);
    gas_add_tag(world, hero, TAG("Up"));
    const gas_active_effect first = apply(hero, "Alone").active_effect;
    apply(hero, "Alone");
    gas_remove_tag(world, hero, TAG("Up"));
    gas_effect_info info;
    gas_read_effect(world, first, &info);
    assert_true(!info.inhibited && gas_tag_count(world, hero, TAG("Up")) == 1 && errors == 0);
}

TEST(effects_that_keep_flipping_stay_inhibited_and_are_reported) {
    start(CONDITIONS);
    apply(hero, "Ping");
    assert_status(gas_apply(world, hero, EFFECT("Pong"), NULL, NULL), GAS_ERROR_RUNAWAY);
    assert_contains(last_error.message, "kept switching on and off");
    assert_false(has(hero, "Up") || has(hero, "Down"));
    assert_ok(gas_remove_effects(world, hero, &(gas_effect_filter){EFFECT("Pong")}));
    gas_add_tag(world, hero, TAG("Cue"));
    assert_true(has(hero, "Up"));
}

TEST(resuming_reuses_a_spec_that_survived_and_it_has_the_effects_level) {
    start(CONDITIONS);
    gas_outcome outcome;
    gas_apply(world, hero, EFFECT("Keeps"), &(gas_apply_desc){.level = 4}, &outcome);
    gas_add_tag(world, hero, TAG("Stasis"));
    gas_remove_tag(world, hero, TAG("Stasis"));
    advance(5);
    gas_spec_info info;
    gas_read_spec(world, gas_find_spec(world, hero, ABILITY("Lent")), &info);
    assert_true(gas_granted(world, hero, ABILITY("Lent")) == 1 && info.level == 4);
}

TEST(immunity_can_test_the_source_too_and_only_the_oldest_spends_stacks) {
    start("tags: [Debuff, Boss]\n"
          "effects:\n"
          "  Curse: {tags: Debuff}\n"
          "  Gift: {}\n"
          "  Old: {duration: 9, stacking: {}, immune_to: Debuff, immune_to_source: Boss, "
          "spends_stacks: 2, on_early_removal: Broken}\n"
          "  New: {duration: 9, stacking: {}, immune_to: Debuff, immune_to_source: Boss, "
          "spends_stacks: 1}\n"
          "  Broken: {duration: 9}");
    gas_apply(world, hero, EFFECT("Old"), &(gas_apply_desc){.stacks = 3}, NULL);
    apply(hero, "New");
    assert_false(apply_from(orc, hero, "Curse").refusal);
    gas_add_tag(world, orc, TAG("Boss"));
    assert_false(apply_from(orc, hero, "Gift").refusal);
    const gas_effect_spec spec = gas_make_effect_spec(world, orc, EFFECT("Curse"), NULL);
    assert_int_equal(apply_from(orc, hero, "Curse").refusal, GAS_EFFECT_IMMUNE);
    gas_remove_tag(world, orc, TAG("Boss"));
    assert_status(gas_apply_effect_spec(world, hero, spec, NULL, NULL), GAS_REFUSED);
    assert_true(stacks(hero, "Old") == 0 && stacks(hero, "Broken") == 1 &&
                stacks(hero, "New") == 1);
}

TEST(the_newest_spec_rules_all_stacks_and_its_times_count_from_the_next_setting) {
    start("curves: {L: {keys: {0: 0, 9: 9}}}\n"
          "attribute_sets: {Stats: {N: 0}}\n"
          "effects:\n"
          "  Dot: {duration: {curve: L, scale: 4}, period: {curve: L}, tick_on_apply: false, "
          "stacking: {duration: keep, expiry: drop_one}, "
          "modifiers: {attribute: N, add: {curve: L}}}\n"
          "  Single: {duration: 1}");
    apply(hero, "Dot");
    advance(0.5);
    gas_apply(world, hero, EFFECT("Dot"), &(gas_apply_desc){.level = 2}, NULL);
    advance(3.5);
    assert_near(value(hero, "N"), 8);
    assert_true(gas_time_left(world, hero, EFFECT("Dot")) == 8 * GAS_SECOND);
    gas_apply(world, hero, EFFECT("Single"),
              &(gas_apply_desc){.stacks = 5, .duration = GAS_FOREVER}, NULL);
    assert_true(stacks(hero, "Single") == 1 &&
                gas_time_left(world, hero, EFFECT("Single")) == GAS_FOREVER);
}

TEST(effects_are_listed_and_removed_by_definition_tags_and_source) {
    start("tags: [Debuff.Slow, Buff]\n"
          "effects: {Slow: {duration: 9, grants_tags: Debuff.Slow}, "
          "Haste: {duration: 9, tags: Buff}}");
    apply(hero, "Slow");
    apply_from(orc, hero, "Haste");
    const gas_active_effect theirs = apply_from(orc, hero, "Slow").active_effect;
    const gas_effect_filter filter = {.tags = QUERY("Debuff"), .source = orc};
    assert_true(gas_next_effect(world, hero, &filter, (gas_active_effect){0}).serial ==
                theirs.serial);
    assert_false(gas_next_effect(world, hero, &filter, theirs).serial);
    gas_remove_effects(world, hero, &filter);
    assert_true(stacks(hero, "Slow") == 1 && stacks(hero, "Haste") == 1 &&
                !gas_effect_exists(world, theirs));
}

TEST(the_oldest_effect_has_first_say_after_each_flip) {
    start("tags: [Go, Mid, Lock, Old]\n"
          "effects:\n"
          "  A: {duration: 9, active_if: Mid & !Lock, grants_tags: [Lock, Old]}\n"
          "  B: {duration: 9, active_if: Go, grants_tags: Mid}\n"
          "  C: {duration: 9, active_if: Mid & !Lock, grants_tags: Lock}");
    apply(hero, "A");
    apply(hero, "B");
    apply(hero, "C");
    gas_add_tag(world, hero, TAG("Go"));
    assert_true(has(hero, "Old") && gas_tag_count(world, hero, TAG("Lock")) == 1);
}
