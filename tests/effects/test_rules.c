#include "../support/stage.h"

static void define_rule(const char *name, void (*run)(gas_rule *), bool each_change) {
    if (!defs) open_defs(NULL);
    assert_ok(
        gas_define_function(defs, &(gas_function_desc){name, .run = run, .each_change = each_change,
                                                       .user = (void *)name}));
}

static void veto_or_halve(gas_rule *rule) {
    note("execute %g", rule->changes->amount);
    if (rule->changes->amount < -50) gas_rule_block(rule);
    rule->changes->amount /= 2;
}

static void round_down(gas_rule *rule) {
    note("change %g", rule->changes->value);
    rule->changes->value = floor(rule->changes->value);
}

static void repay(gas_rule *rule) {
    note("after %g>%g", rule->changes->old_value, rule->changes->value);
    gas_emit(rule, rule->source, ATTRIBUTE("Rage"), GAS_ADD, 1);
    gas_emit_event(rule, rule->target, &(gas_event){TAG("Ouch"), rule->source});
}

TEST(hooks_run_for_each_executed_modifier_and_edit_veto_and_emit) {
    define_rule("Before", veto_or_halve, false);
    define_rule("Change", round_down, false);
    define_rule("After", repay, false);
    start("tags: Ouch\n"
          "attribute_sets: {Stats: {Rage: 0, "
          "Health: {base: 100, before_execute: Before, before_change: Change, "
          "after_execute: After}}}\n"
          "effects: {Hit: {modifiers: [{attribute: Health, add: -5}, "
          "{attribute: Health, add: -99}]}}");
    apply_from(orc, hero, "Hit");
    assert_notes("execute -5 change 97.5 after 100>97 execute -99");
    assert_string_equal(take_log(GAS_ON(ATTRIBUTE_CHANGED) | GAS_ON(EVENT)),
                        "hero's Health goes from 100 to 97; orc's Rage goes from 0 to 1; hero gets "
                        "event Ouch from orc");
}

static void bounce(gas_rule *rule) {
    gas_emit(rule, rule->target, rule->changes->attribute, GAS_ADD, 1);
    gas_emit(rule, rule->target, rule->changes->attribute, GAS_ADD, 1);
}

TEST(hooks_that_keep_emitting_are_cut_and_a_meta_attribute_still_returns_to_zero) {
    define_rule("Bounce", bounce, false);
    start("attribute_sets: {Stats: {Damage: {meta: true, after_execute: Bounce}}}\n"
          "effects: {Hit: {modifiers: {attribute: Damage, add: 1}}}");
    assert_status(gas_apply(world, hero, EFFECT("Hit"), NULL, NULL), GAS_ERROR_RUNAWAY);
    assert_contains(last_error.message, "function 'Bounce' in effect 'Hit'");
    assert_true(value(hero, "Damage") == 0 && base(hero, "Damage") == 0);
}

static void siphon(gas_rule *rule) {
    note("%d:%d:%d", rule->tick, (int)rule->stacks, *(const int *)rule->context->data);
    gas_emit(rule, rule->target, ATTRIBUTE("Health"), GAS_ADD, -gas_rule_input(rule, 0));
    gas_emit(rule, rule->source, ATTRIBUTE("Health"), GAS_ADD, gas_rule_input(rule, 0));
    assert_status(gas_rule_block(rule), GAS_ERROR_NOT_ALLOWED);
}

TEST(an_execution_reads_captures_and_context_and_emits_for_any_attribute_on_each_tick) {
    open_defs(&(gas_defs_desc){.context = GAS_STATE(int)});
    gas_define_function(defs, &(gas_function_desc){"Siphon", .run = siphon,
                                                   .inputs = GAS_INPUTS(GAS_ATTRIBUTE(
                                                       "Health", .of = GAS_OF_TARGET,
                                                       .scale = GAS_TERM(GAS_VALUE(0.5))))});
    start("attribute_sets: {Stats: {Health: 80}}\n"
          "effects: {Drain: {duration: 2, period: 1, stacking: {}, executions: Siphon}}");
    gas_apply(world, hero, EFFECT("Drain"),
              &(gas_apply_desc){orc, .stacks = 2, .context = &(gas_context){.data = &(int){7}}},
              NULL);
    advance(1);
    assert_near(value(orc, "Health"), 140);
    gas_actor_destroy(world, orc);
    advance(1);
    assert_near(value(hero, "Health"), 10);
    assert_notes("1:2:7 1:2:7 1:2:7");
}

static void sign_in(gas_rule *rule) {
    note("%s%s", (const char *)rule->user, rule->tick ? "(tick)" : "");
}

TEST(interceptors_go_outgoing_then_incoming_by_priority_then_age_before_immunity_and_on_ticks) {
    const char *names[] = {"a", "b", "c", "d", "e"};
    for (size_t i = 0; i < COUNT(names); i++)
        define_rule(names[i], sign_in, false);
    start("tags: [Fire, Ice]\n"
          "effects:\n"
          "  First: {duration: 9, on_incoming: [c, {function: e, if: Ice}]}\n"
          "  Second: {duration: 9, on_incoming: [d, {function: b, priority: 5}]}\n"
          "  Sender: {duration: 9, on_outgoing: {function: a, priority: -9}}\n"
          "  Burn: {tags: Fire, duration: 1, period: 1, tick_on_apply: false}\n"
          "  Ward: {duration: 9, immune_to: Fire}");
    apply(hero, "First");
    apply(hero, "Second");
    apply(orc, "Sender");
    take_notes();
    apply_from(orc, hero, "Burn");
    advance(1);
    assert_notes("a b c d a(tick) b(tick) c(tick) d(tick)");
    apply(hero, "Ward");
    take_notes();
    assert_int_equal(apply_from(orc, hero, "Burn").refusal, GAS_EFFECT_IMMUNE);
    assert_notes("a b c d");
}

static void weaken(gas_rule *rule) {
    rule->duration -= 2 * GAS_SECOND;
    for (size_t i = 0; i < rule->change_count; i++)
        rule->changes[i].amount /= 2;
}

TEST(an_interceptor_edits_magnitudes_once_and_the_duration_which_is_tested_again) {
    define_rule("Weaken", weaken, false);
    start("tags: Bad\n"
          "attribute_sets: {Stats: {A: 0, B: 0, Power: 8}}\n"
          "effects:\n"
          "  Tenacity: {duration: infinite, on_incoming: {function: Weaken, if: Bad}}\n"
          "  Short: {tags: Bad, duration: 2}\n"
          "  Long: {tags: Bad, duration: 5, "
          "modifiers: {attribute: A, add: {attribute: Power}}}\n"
          "  Dot: {tags: Bad, duration: 3, period: 1, modifiers: {attribute: B, add: 8}}");
    apply(hero, "Tenacity");
    assert_int_equal(apply(hero, "Short").refusal, GAS_EFFECT_BAD_DURATION);
    apply_from(orc, hero, "Long");
    apply(hero, "Dot");
    gas_set_base(world, orc, ATTRIBUTE("Power"), 100);
    advance(2);
    assert_true(value(hero, "A") == 4 && value(hero, "B") == 8 &&
                gas_time_left(world, hero, EFFECT("Long")) == GAS_SECOND);
}

static void deflect(gas_rule *rule) {
    gas_rule_redirect(rule, rule->target.id == hero.id ? orc : hero);
    gas_rule_spend(rule, 1);
}

TEST(a_redirect_meets_the_new_targets_conditions_and_a_rally_is_cut) {
    define_rule("Deflect", deflect, false);
    start("tags: [Shot, Ghost]\n"
          "attribute_sets: {Stats: {Health: 9}}\n"
          "effects:\n"
          "  Mirror: {duration: 9, stacking: {}, on_incoming: {function: Deflect, if: Shot}}\n"
          "  Arrow: {tags: Shot, apply_if: '!Ghost', modifiers: {attribute: Health, add: -1}}");
    gas_apply(world, hero, EFFECT("Mirror"), &(gas_apply_desc){.stacks = 100}, NULL);
    const gas_outcome outcome = apply_from(orc, hero, "Arrow");
    assert_true(outcome.target.id == orc.id && outcome.attribute_count == 1 &&
                value(orc, "Health") == 8 && stacks(hero, "Mirror") == 99);
    gas_add_tag(world, orc, TAG("Ghost"));
    assert_int_equal(apply_from(orc, hero, "Arrow").refusal, GAS_EFFECT_APPLY_IF);
    gas_remove_tag(world, orc, TAG("Ghost"));
    gas_apply(world, orc, EFFECT("Mirror"), &(gas_apply_desc){.stacks = 100}, NULL);
    assert_status(gas_apply(world, hero, EFFECT("Arrow"), NULL, NULL), GAS_ERROR_RUNAWAY);
    assert_true(value(hero, "Health") == 9 && value(orc, "Health") == 8);
}

static void absorb(gas_rule *rule) {
    double *pool = rule->state;
    const double taken = fmin(*pool, -rule->changes->amount);
    *pool -= taken;
    rule->changes->amount += taken;
    if (*pool == 0) gas_rule_spend(rule, 1);
}

static void strike(gas_rule *rule) {
    gas_emit(rule, rule->target, ATTRIBUTE("Health"), GAS_ADD, -10);
}

TEST(a_shield_with_its_own_pool_sees_each_change_but_never_a_cost) {
    define_rule("Absorb", absorb, true);
    define_rule("Strike", strike, false);
    gas_define_effect(defs, &(gas_effect_desc){
                                "Shield", GAS_INFINITE, .on_incoming = GAS_INTERCEPTORS({"Absorb"}),
                                .state = {sizeof(double), .initial = &(double){25}}});
    start("attribute_sets: {Stats: {Health: 100}}\n"
          "effects: {Hit: {executions: Strike, modifiers: {attribute: Health, add: -10}}}\n"
          "abilities: {Pact: {cost: {Health: 1}}}");
    const gas_active_effect shield = apply(hero, "Shield").active_effect;
    activate(hero, "Pact", OWNER);
    apply(hero, "Hit");
    assert_near(*(double *)gas_effect_state(world, shield), 5);
    apply(hero, "Hit");
    assert_true(value(hero, "Health") == 84 && !gas_effect_exists(world, shield));
}

static void spend_and_prick(gas_rule *rule) {
    note("%u", rule->stacks);
    rule->duration /= 2;
    gas_emit(rule, rule->source, ATTRIBUTE("Seen"), GAS_ADD, -3);
    gas_rule_spend(rule, 1);
}

TEST(an_effect_that_passes_a_spent_interceptor_lands_on_the_target_as_it_is_then) {
    define_rule("Spend", spend_and_prick, false);
    start("tags: [Warded, Cue]\n"
          "attribute_sets: {Stats: {Armour: 10, Seen: 0}}\n"
          "effects:\n"
          "  Ward: {duration: 9, grants_tags: Warded, on_incoming: Spend, "
          "modifiers: {attribute: Armour, add: 90}}\n"
          "  Look: {duration: infinite, stacking: {limit: 3}, "
          "modifiers: {attribute: Seen, add: {attribute: Armour, of: target}}}\n"
          "  Cling: {duration: 9, remove_if: '!Warded'}\n"
          "  Hit: {cues: Cue, modifiers: {attribute: Armour, add: -4}}");
    apply(hero, "Ward");
    assert_ok(gas_apply(world, hero, EFFECT("Look"), &(gas_apply_desc){orc, .stacks = 10}, NULL));
    assert_near(value(hero, "Seen"), 30);
    apply(hero, "Ward");
    apply_from(orc, hero, "Cling");
    assert_int_equal(stacks(hero, "Cling"), 0);
    apply(hero, "Ward");
    apply_from(orc, hero, "Hit");
    const gas_notices notices = gas_take_notices(world);
    assert_near(gas_notice_at(notices, notices.count - 1)->amount, -4);
    assert_notes("3 1 1");
}
