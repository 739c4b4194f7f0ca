/* What a client is told in place of a secret. test_twins.c shows that it is told nothing more. */
#include "match.h"

static const char CONTENT[] =
    "tags: [Cue.Any, Data.Gold, Event.Taunt]\n"
    "attribute_sets:\n"
    "  Stats:\n"
    "    Health: {base: 90, max: 100}\n"
    "    Speed: {base: 5, max: 20}\n"
    "    Gold: {base: 1, audience: owner}\n"
    "    Rage: {base: 2, audience: server}\n"
    "graphs:\n"
    "  Echo: {nodes: {go: {kind: start, then: {out: {to: show, delay: 0.2}}},\n"
    "                 show: {kind: cue, tag: Cue.Any, on: $owner}}}\n"
    "effects:\n"
    "  Coins: {cues: Cue.Any, modifiers: {attribute: Gold, add: 777}}\n"
    "  Wage: {duration: 60, period: 30, cues: Cue.Any,\n"
    "         modifiers: {attribute: Gold, add: {caller: Data.Gold}}}\n"
    "  Heal: {cues: Cue.Any, modifiers: {attribute: Health, add: {attribute: Rage}}}\n"
    "  Haste: {duration: 60, cues: Cue.Any, modifiers: {attribute: Speed, add: {attribute: Rage}}}\n"
    "  Limp: {duration: 60, modifiers: {attribute: Speed, add: -1}}\n"
    "  Drain: {duration: 2.1, period: 0.5, tick_on_apply: false,\n"
    "          modifiers: {attribute: Health, add: {attribute: Gold, scale: -1}}}\n"
    "  Boast: {executions: Boast}\n"
    "abilities:\n"
    "  Stumble: {steps: {apply: Limp, to: self}}\n"
    "  Echo: {trigger: {event: Event.Taunt}, graph: Echo}\n"
    "  Flaunt: {steps: {do: cue, tag: Cue.Any, on: $owner, magnitude: 7 * Gold}}\n"
    "  Pose: {steps: {do: cue, tag: Cue.Any, on: $owner, magnitude: 2 * Health}}\n"
    "  Report: {native: Report}\n";

static player *owner, *other;

static void boast(gas_rule *rule) {
    gas_emit_event(rule, rule->target,
                   &(gas_event){TAG("Event.Taunt"), .magnitude = gas_rule_input(rule, 0)});
}

/* Sends its target the Health or, at level 2, the Gold of its own actor. */
static void report(gas_activation *act) {
    const gas_attribute attribute = ATTRIBUTE(act->level == 2 ? "Gold" : "Health");
    gas_send_to(act, act->target, TAG("Event.Taunt"), gas_value(act->world, act->actor, attribute));
    gas_end(act);
}

static void begin(void) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"Boast", .run = boast,
                                                   .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Gold"))});
    gas_define_body(defs, &(gas_body_desc){.name = "Report", .activate = report});
    start(CONTENT);
    grant(hero, "Stumble");
    serve(NULL);
    owner = join(FAIR, hero);
    other = join(FAIR, orc);
    play_for(2);
}

/* Of the last one of that kind. */
static double amount_heard(const player *who, gas_notice_kind kind) {
    for (size_t i = who->heard_count; i--;)
        if (who->heard[i].kind == kind) return who->heard[i].amount;
    return NAN;
}

TEST(a_nodes_formula_is_as_secret_as_what_it_reads) {
    begin();
    activate(hero, "Flaunt", OWNER);
    play_for(0.3);
    assert_near(amount_heard(owner, GAS_NOTICE_CUE_EXECUTED), 7);
    assert_near(amount_heard(other, GAS_NOTICE_CUE_EXECUTED), 0);
    activate(hero, "Pose", OWNER);
    play_for(0.3);
    assert_near(amount_heard(other, GAS_NOTICE_CUE_EXECUTED), 180);
}

TEST(a_cue_plays_for_everyone_and_has_its_amount_for_those_who_know_the_attribute) {
    begin();
    apply(hero, "Coins");
    gas_apply(world, hero, EFFECT("Wage"),
              &(gas_apply_desc){.callers = GAS_CALLERS({TAG("Data.Gold"), 777})}, NULL);
    play_for(0.3);
    assert_near(amount_heard(owner, GAS_NOTICE_CUE_EXECUTED), 777);
    assert_near(amount_heard(owner, GAS_NOTICE_CUE_ADDED), 777);
    assert_near(amount_heard(other, GAS_NOTICE_CUE_EXECUTED), 0);
    assert_near(amount_heard(other, GAS_NOTICE_CUE_ADDED), 0);
}

TEST(an_amount_that_was_made_from_a_secret_is_told_as_the_change_that_it_made) {
    begin();
    gas_set_base(world, orc, ATTRIBUTE("Rage"), 4242);
    apply_from(orc, hero, "Heal");
    play_for(0.3);
    assert_near(amount_heard(owner, GAS_NOTICE_EXECUTED), 10);
    assert_near(amount_heard(other, GAS_NOTICE_EXECUTED), 10);
    assert_near(amount_heard(other, GAS_NOTICE_CUE_EXECUTED), 10);
}

TEST(an_events_magnitude_is_as_secret_as_the_inputs_of_the_rule_that_emitted_it) {
    begin();
    gas_set_base(world, hero, ATTRIBUTE("Gold"), 777);
    apply_from(hero, hero, "Boast");
    apply_from(hero, orc, "Boast");
    play_for(0.3);
    assert_near(amount_heard(owner, GAS_NOTICE_EVENT), 777);
    assert_near(amount_heard(other, GAS_NOTICE_EVENT), 0);
}

static double report_heard(const player *who, gas_actor target, double level) {
    assert_ok(gas_activate_once(world, hero, ABILITY("Report"), level, &(gas_activate_desc){target},
                                NULL));
    play_for(0.3);
    return amount_heard(who, GAS_NOTICE_EVENT);
}

TEST(an_events_magnitude_is_as_secret_as_what_the_ability_that_sent_it_has_read) {
    begin();
    gas_set_base(world, hero, ATTRIBUTE("Gold"), 777);
    assert_near(report_heard(owner, hero, 2), 777);
    assert_near(report_heard(other, orc, 2), 0);
    assert_near(report_heard(other, orc, 1), 90);
}

static double echo_heard(const player *who, double level) {
    report_heard(who, hero, level);
    play_for(0.3);
    return amount_heard(who, GAS_NOTICE_CUE_EXECUTED);
}

TEST(a_cue_of_a_graphs_value_has_its_amount_for_those_who_may_know_where_it_came_from) {
    begin();
    grant(hero, "Echo");
    gas_set_base(world, hero, ATTRIBUTE("Gold"), 777);
    assert_near(echo_heard(owner, 2), 777);
    assert_near(echo_heard(other, 2), 0);
    assert_near(echo_heard(other, 1), 90);
}

TEST(an_attribute_that_shows_a_secret_modifier_is_predicted_with_it) {
    begin();
    gas_set_base(world, orc, ATTRIBUTE("Rage"), 7);
    apply_from(orc, hero, "Haste");
    play_for(0.3);
    assert_near(amount_heard(other, GAS_NOTICE_CUE_ADDED), 7);
    ask(owner, "Stumble", OWNER);
    assert_near(seen(owner, hero, "Speed"), 11);
}

TEST(an_attribute_that_hides_a_secret_modifier_keeps_the_servers_value) {
    begin();
    gas_set_base(world, orc, ATTRIBUTE("Rage"), 4242);
    apply_from(orc, hero, "Haste");
    play_for(0.3);
    ask(owner, "Stumble", OWNER);
    for (int i = 0; i < 20; i++) {
        assert_near(seen(owner, hero, "Speed"), 20);
        frame();
    }
    gas_set_base(world, orc, ATTRIBUTE("Rage"), 7);
    play_for(0.3);
    assert_near(seen(owner, hero, "Speed"), 11);
}

TEST(an_effect_that_has_captured_the_owners_own_secret_is_predicted) {
    begin();
    gas_set_base(world, hero, ATTRIBUTE("Gold"), 10);
    apply(hero, "Drain");
    while (!times_heard(owner, GAS_NOTICE_EXECUTED))
        frame();
    assert_true(seen(owner, hero, "Health") == 80 && value(hero, "Health") == 90);
}

TEST(an_effect_that_has_captured_anothers_secret_is_put_right_by_the_server) {
    begin();
    gas_set_base(world, orc, ATTRIBUTE("Gold"), 10);
    apply_from(orc, hero, "Drain");
    play_for(3);
    assert_near(seen(owner, hero, "Health"), 50);
    assert_int_equal(times_heard(owner, GAS_NOTICE_EXECUTED), 4);
}
