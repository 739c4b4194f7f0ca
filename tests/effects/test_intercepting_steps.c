/* Interceptors and rules that are steps, and triggers on hits. */
#include "../support/stage.h"

static void start_combat(const char *content) {
    if (!defs) open_defs(NULL);
    assert_ok(gas_define_stock_rpg(defs));
    start(content);
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
}

static gas_hit strike(gas_actor source, gas_actor target, double amount) {
    gas_hit hit;
    assert_ok(
        gas_deal_hit(world, target, &(gas_hit_desc){ATTRIBUTE("Damage"), amount, source}, &hit));
    assert_ok(gas_world_validate(world));
    return hit;
}

static bool say(gas_action *action) {
    note("%g:%g", gas_action_read(action, 0).number, value(orc, "Health"));
    return true;
}

TEST(a_step_that_is_put_off_has_the_numbers_of_its_moment_and_a_safe_turn) {
    open_defs(NULL);
    gas_define_action(
        defs, &(gas_action_desc){"say", GAS_ACTION_OPTIONS({"number", GAS_TYPE_FLOAT}), say});
    start_combat("effects:\n"
                 "  Guard: {duration: 9, on_incoming: {stage: avoid, steps: [{say: event.amount},\n"
                 "    {destroy: event.source}, {heal: 1}, {change: Shield, by: 4},\n"
                 "    {set: event.amount, to: 10}]}}\n");
    apply(orc, "Guard");
    assert_true(strike(hero, orc, 30).absorbed == 4);
    assert_notes("30:95");
    assert_false(gas_actor_exists(world, hero));
}

TEST(a_share_is_not_mitigated_twice_and_two_guardians_do_not_pass_it_back_and_forth) {
    start_combat(
        "effects:\n"
        "  Bond: {duration: 9, on_incoming: {stage: share, steps: [\n"
        "    {damage: 30% * event.amount, to: source, source: event.source, from: defer},\n"
        "    {set: event.amount, to: 70% * event.amount}]}}\n");
    gas_set_base(world, hero, ATTRIBUTE("Armour"), 100);
    gas_set_base(world, orc, ATTRIBUTE("Armour"), 100);
    apply_from(hero, orc, "Bond");
    apply_from(orc, hero, "Bond");
    strike(hero, orc, 100);
    assert_true(value(orc, "Health") == 65 && value(hero, "Health") == 85);
}

TEST(barriers_go_in_the_order_that_they_ask_for_and_c_reads_their_variables) {
    start_combat(
        "effects:\n"
        "  Barrier: {duration: level, variables: {left: 10}, on_incoming: {stage: absorb,\n"
        "    order: least_time, steps: [{let: {taken: 'min(left, event.amount)'}},\n"
        "    {set: left, to: left - taken}, {set: event.amount, to: event.amount - taken}]}}\n");
    gas_outcome barriers[20];
    for (size_t i = 0; i < COUNT(barriers); i++)
        gas_apply(world, orc, EFFECT("Barrier"), &(gas_apply_desc){.level = (double)(30 - i)},
                  &barriers[i]);
    strike(hero, orc, 13);
    assert_true(gas_effect_variable(world, barriers[19].active_effect, "left") == 0);
    assert_true(gas_effect_variable(world, barriers[18].active_effect, "left") == 7);
    assert_true(gas_effect_variable(world, barriers[0].active_effect, "left") == 10);
}

TEST(a_mark_makes_a_sure_critical_and_spends_a_stack) {
    start_combat("effects:\n"
                 "  Focus: {duration: 9, stacking: {limit: 2}, on_outgoing: [\n"
                 "    {stage: bonus, steps: [{mark: Event.Critical}, spend]},\n"
                 "    {stage: after, steps: {if: event.Critical, change: Power, by: 1}}]}\n");
    apply(hero, "Focus");
    apply(hero, "Focus");
    for (int i = 0; i < 3; i++)
        note("%g", strike(hero, orc, 10).dealt);
    assert_notes("20 20 10");
    assert_true(value(hero, "Power") == 11);
}

TEST(a_burn_is_as_likely_to_be_critical_as_its_source_was_and_a_bare_hit_never_is) {
    start_combat(
        "effects:\n"
        "  Burn: {duration: 1.5, period: 1, tick_on_apply: false, executions: stock.damage}\n"
        "  Sting: {modifiers: {attribute: Damage, add: 3}}\n");
    gas_set_base(world, hero, ATTRIBUTE("CritChance"), 1);
    apply_from(hero, orc, "Burn");
    gas_set_base(world, orc, ATTRIBUTE("Armour"), 100);
    apply_from(hero, orc, "Sting");
    gas_actor_destroy(world, hero);
    advance(1);
    assert_true(value(orc, "Health") == 87);
}

TEST(a_game_replaces_a_stock_rule_and_drops_another) {
    start_combat("effects: {Blow: {executions: stock.damage}}\n"
                 "rules:\n"
                 "  Flat: {replaces: stock.physical, stage: mitigate,\n"
                 "         steps: {set: event.amount, to: 'max(event.amount - Armour, 1)'}}\n"
                 "  NoCrits: {replaces: stock.critical_roll}\n");
    gas_set_base(world, hero, ATTRIBUTE("CritChance"), 1);
    gas_set_base(world, orc, ATTRIBUTE("Armour"), 4);
    apply_from(hero, orc, "Blow");
    assert_true(value(orc, "Health") == 94);
}

TEST(triggers_that_ask_for_secondary_hits_still_do_not_set_themselves_off) {
    start_combat("effects:\n"
                 "  Spite: {duration: 9, triggers: {kind: damaged, secondary: true,\n"
                 "          steps: {damage: 1, to: event.source, source: self}}}\n");
    apply(hero, "Spite");
    apply(orc, "Spite");
    strike(hero, orc, 10);
    assert_true(value(orc, "Health") == 89 && value(hero, "Health") == 99);
}

TEST(a_death_by_a_secondary_hit_is_heard_and_credited_and_can_be_undone) {
    start_combat(
        "effects:\n"
        "  Spines: {duration: 9, triggers: [{kind: killed, steps: {change: Power, by: 1}},\n"
        "    {kind: damaged, steps: {damage: 500, to: event.source, source: self}}]}\n"
        "  Ankh: {duration: 9, remove_if: State.Dead,\n"
        "         triggers: {kind: death, steps: {revive: self, with: event.excess / 10}}}\n");
    apply(orc, "Spines");
    apply(hero, "Ankh");
    strike(hero, orc, 1);
    assert_true(value(orc, "Power") == 11 && value(hero, "Health") == 40 &&
                !has(hero, "State.Dead"));
}

TEST(an_interceptor_of_activations_redirects_or_blocks_them) {
    start_combat(
        "tags: [Attack, Spell]\n"
        "effects:\n"
        "  Taunt: {duration: 9, on_activation: {if: Attack, steps: {redirect: source}}}\n"
        "  Hex: {duration: 9, on_activation: {if: Spell, steps: [block, {damage: 5}, end]}}\n"
        "abilities:\n"
        "  Jab: {tags: Attack, steps: {damage: 10}}\n"
        "  Mend: {tags: Spell, cooldown: 9, steps: {heal: 2, to: self}}\n");
    apply_from(orc, hero, "Taunt");
    apply_from(orc, hero, "Hex");
    assert_int_equal(activate(hero, "Jab", hero), 0);
    assert_true(value(orc, "Health") == 90 && value(hero, "Health") == 100);
    assert_int_equal(activate(hero, "Mend", hero), GAS_REFUSED_CUSTOM);
    assert_int_equal(activate(hero, "Mend", hero), 0);
    assert_true(value(hero, "Health") == 97);
}

TEST(a_step_learns_what_its_hit_has_dealt) {
    start_combat(
        "abilities: {Leech: {steps: [{damage: 500, into: taken}, {change: Power, by: taken, of: self}]}}");
    activate(hero, "Leech", orc);
    assert_true(value(hero, "Power") == 110);
}

static void stun_back(gas_rule *rule) {
    const double seconds = gas_effect_caller(rule->world, rule->interceptor, TAG("Data.Damage"), 0);
    assert_ok(gas_emit_effect_with(rule, rule->source, EFFECT("Stun"),
                                   &(gas_apply_desc){.duration = gas_seconds_clamped(seconds)}));
}

TEST(an_effect_that_an_interceptor_emits_is_from_its_owner) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"StunBack", .run = stun_back});
    start_combat(
        "effects: {Stun: {duration: 1}, Parry: {duration: 9, on_incoming: {function: StunBack, stage: avoid}}}");
    gas_apply(world, orc, EFFECT("Parry"),
              &(gas_apply_desc){.callers = GAS_CALLERS({TAG("Data.Damage"), 3})}, NULL);
    strike(hero, orc, 1);
    gas_effect_info info;
    assert_ok(gas_read_effect(
        world, gas_next_effect(world, hero, NULL, (gas_active_effect){{0}, 0}), &info));
    assert_true(info.source.id == orc.id && info.time_left == 3 * GAS_SECOND);
}

TEST(rules_that_keep_dealing_hits_do_not_loop) {
    start_combat("rules: {Again: {stage: after, steps: {damage: 1}},\n"
                 "        More: {stage: after, steps: {change: Damage, by: 1}}}");
    strike(hero, orc, 10);
    assert_true(value(orc, "Health") == 86);
}

static void assert_refused(const char *keys, const char *words) {
    char content[512];
    (void)snprintf(content, sizeof content, "stock: combat\neffects: {E: {duration: 1, %s}}", keys);
    clean_up_now();
    open_defs(NULL);
    assert_int_not_equal(gas_read_content(defs, content, strlen(content), "bad.yaml", NULL, NULL),
                         GAS_OK);
    assert_contains(problems.text, "bad.yaml:2:");
    assert_contains(problems.text, words);
}

TEST(the_freeze_refuses_what_is_not_safe_or_means_nothing_in_its_place) {
    assert_refused("on_incoming: {steps: {wait: 1}}", "an interceptor cannot `wait`");
    assert_refused("on_incoming: {steps: commit}", "an interceptor cannot `commit`");
    assert_refused("on_incoming: {steps: {apply: Dead, then: block}}", "done only afterwards");
    assert_refused("on_incoming: {stage: after, steps: block}", "the hit has landed");
    assert_refused("on_incoming: {stage: after, steps: {set: event.amount, to: 1}}",
                   "cannot be set");
    assert_refused("on_incoming: {steps: {set: event.amount, to: 1}}",
                   "give the interceptor a `stage`");
    assert_refused("on_incoming: {stage: bonus, attribute: Power, steps: block}",
                   "only hits have stages");
    assert_refused("on_incoming: {priority: 1}", "either `steps` or a `function`");
    assert_refused("on_activation: {steps: {mark: State.Dead}}", "takes no marks");
    assert_refused("finally: block", "nothing is passing");
    assert_refused("finally: {damage: 1, attribute: Power}", "is no attribute that `damages`");
    assert_refused("triggers: {kind: moved, secondary: true, steps: end}",
                   "only a hit is secondary");
}
