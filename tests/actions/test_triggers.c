/* Triggers, `until`, `finally` and variables, on effects and on runs. */
#include "actions.h"

#define LASTING(keys) "effects: {E: {duration: 10, " keys "}}\n"

static void set(gas_actor actor, const char *attribute, double to) {
    assert_ok(gas_set_base(world, actor, ATTRIBUTE(attribute), to));
}

TEST(a_trigger_hears_its_actor_and_no_other_and_only_while_it_lasts) {
    play(LASTING(
        "triggers: [{kind: event, tags: Event.Hit, steps: {say: self, n: event.amount}},\n"
        "  {kind: event, on: source, steps: {say: source}}, {kind: sent, steps: {say: sent}}]"));
    apply_from(orc, hero, "E");
    hit(hero, orc, 3);
    send(hero, "Event.Other", orc);
    assert_notes("self=3");
    hit(orc, hero, 1);
    assert_notes("source sent");
    advance(10);
    hit(hero, hero, 1);
    hit(orc, orc, 1);
    assert_notes("");
}

TEST(if_max_and_gap_each_hold_it_back) {
    play(LASTING(
        "triggers: {kind: event, if: event.amount > 1, gap: 2, max: 2, steps: {say: got, n: event.amount}}"));
    apply(hero, "E");
    for (int second = 1; second <= 8; second++) {
        hit(hero, orc, second);
        advance(1);
    }
    assert_notes("got=2 got=4");
}

TEST(chance_is_the_share_that_fires) {
    play(
        "effects: {E: {duration: infinite, variables: {procs: 0}, modifiers: {attribute: Zero, add: procs},\n"
        "  triggers: {kind: event, chance: 25%, steps: {set: procs, to: procs + 1}}}}");
    apply(hero, "E");
    for (int i = 0; i < 2000; i++)
        hit(hero, orc, 0);
    assert_in_range(value(hero, "Zero"), 440, 560);
}

TEST(a_condition_fires_each_time_that_it_comes_true) {
    play(LASTING("triggers: {if: Health < source.Power, steps: {say: low, n: Health}}"));
    apply_from(orc, hero, "E");
    set(hero, "Health", 9);
    set(hero, "Health", 8);
    set(hero, "Health", 50);
    set(orc, "Power", 60);
    assert_notes("low=9 low=50");
    apply_from(orc, hero, "E");
    assert_notes("low=50");
}

TEST(an_attribute_trigger_has_the_change) {
    play(LASTING(
        "triggers: {kind: attribute, attribute: Health, steps: [{say: by, n: event.amount}, {say: from, n: event.old_value}]}"));
    apply(hero, "E");
    set(hero, "Mana", 1);
    set(hero, "Health", 70);
    assert_notes("by=-30 from=100");
}

TEST(nothing_sets_itself_off) {
    play(LASTING("triggers: {kind: event, steps: [{say: heard}, {send: Event.Hit}]}"));
    apply(hero, "E");
    hit(hero, orc, 0);
    assert_notes("heard");
}

TEST(two_triggers_that_set_each_other_off_are_cut_and_named) {
    play("effects:\n"
         "  Ping: {duration: 1, triggers: {kind: event, steps: {send: Event.Hit, to: source}}}\n");
    apply_from(orc, hero, "Ping");
    apply_from(hero, orc, "Ping");
    gas_send_event(world, hero, &(gas_event){TAG("Event.Hit")});
    assert_int_equal(errors, 1);
    assert_contains(last_error.message, "Ping");
}

TEST(a_finally_that_makes_another_is_cut_and_named) {
    play(
        "effects:\n"
        "  Phoenix: {duration: 1, on_apply: Ash, tags: State.Wet, finally: [{apply: Phoenix}, {apply: Phoenix}]}\n"
        "  Ash: {removes: State.Wet}\n");
    assert_int_equal(gas_apply(world, hero, EFFECT("Phoenix"), NULL, NULL), GAS_ERROR_RUNAWAY);
    assert_int_equal(errors, 1);
    assert_contains(last_error.message, "Phoenix");
    assert_int_equal(stacks(hero, "Phoenix"), 0);
    assert_ok(gas_world_validate(world));
}

TEST(an_effect_hears_of_its_own_life_in_order) {
    play(
        "effects: {E: {duration: 2, period: 1, tick_on_apply: false, stacking: {limit: 2},\n"
        "  modifiers: {attribute: Health, add: -3},\n"
        "  triggers: [{kind: applied, steps: {say: applied}}, {kind: stacks, steps: {say: stacks, n: event.value}},\n"
        "    {kind: tick, steps: {say: tick, n: event.amount}}, {kind: expired, steps: {say: expired}},\n"
        "    {kind: removed, steps: {say: removed}}], finally: {say: finally, n: stacks}}}");
    for (int i = 0; i < 3; i++)
        apply(hero, "E");
    assert_notes("applied stacks=1 applied stacks=2 applied");
    advance(2);
    assert_notes("tick=-6 tick=-6 expired finally=2");
    assert_ok(gas_remove_effect(world, apply(hero, "E").active_effect));
    assert_notes("applied stacks=1 removed finally=1");
}

TEST(an_inhibited_effect_hears_nothing) {
    play(LASTING("active_if: '!State.Calm', triggers: {kind: event, steps: {say: heard}}"));
    apply(hero, "E");
    assert_ok(gas_add_tag(world, hero, TAG("State.Calm")));
    hit(hero, orc, 0);
    assert_notes("");
    assert_ok(gas_remove_tag(world, hero, TAG("State.Calm")));
    hit(hero, orc, 0);
    assert_notes("heard");
}

TEST(a_new_source_of_a_stack_is_the_one_that_is_listened_to) {
    play(LASTING(
        "stacking: {limit: 5}, triggers: {kind: event, on: source, steps: {say: heard, n: event.amount}}"));
    apply_from(orc, hero, "E");
    apply_from(hero, hero, "E");
    hit(orc, orc, 1);
    hit(hero, orc, 2);
    assert_notes("heard=2");
}

TEST(steps_know_the_power_of_a_source_that_is_gone_and_it_keeps_the_credit) {
    play("effects:\n"
         "  Burst: {duration: 1}\n"
         "  E: {duration: 1, finally: [{say: power, n: source.Power}, {apply: Burst}]}");
    apply_from(orc, hero, "E");
    set(orc, "Power", 33);
    assert_ok(gas_actor_destroy(world, orc));
    advance(1);
    assert_notes("power=33");
    assert_int_not_equal(gas_next_effect(world, hero,
                                         &(gas_effect_filter){EFFECT("Burst"), .source = orc},
                                         (gas_active_effect){{0}, 0})
                             .serial,
                         0);
}

/* ---- Variables ---- */

TEST(modifiers_and_conditions_follow_a_variable) {
    play(LASTING("variables: {left: 3 * source.Power, half: left / 2}, remove_if: left <= 0,\n"
                 "  modifiers: {attribute: Zero, add: left + half},\n"
                 "  triggers: {kind: event, steps: {set: left, to: left - event.amount}}"));
    apply_from(orc, hero, "E");
    set(orc, "Power", 1);
    assert_near(value(hero, "Zero"), 45);
    hit(hero, orc, 20);
    assert_near(value(hero, "Zero"), 25);
    hit(hero, orc, 10);
    assert_int_equal(stacks(hero, "E"), 0);
}

TEST(a_new_stack_starts_a_variable_again_from_what_it_holds) {
    play(LASTING(
        "stacking: {limit: 1}, variables: {pool: pool + 5, fresh: 1},\n"
        "  triggers: {kind: event, steps: [{set: fresh, to: fresh + 1}, {say: both, n: 100 * fresh + pool}]}"));
    for (int i = 0; i < 2; i++) {
        apply(hero, "E");
        hit(hero, orc, 0);
    }
    assert_notes("both=205 both=210");
}

TEST(a_trigger_of_a_run_can_wait_for_a_variable) {
    play(
        "abilities: {A: {variables: {blows: 0}, triggers: {kind: event, steps: {set: blows, to: blows + 1}},\n"
        "  until: blows >= 2, finally: {say: blows, n: blows}}}");
    activate(hero, "A", orc);
    hit(hero, orc, 0);
    assert_int_equal(running(hero, "A"), 1);
    hit(hero, orc, 0);
    assert_notes("blows=2");
}

/* ---- Endings ---- */

#define CHANNEL                                                                                             \
    "effects: {Grip: {duration: infinite, grants_tags: State.Wet}}\n"                                       \
    "abilities: {A: {owns_tags: State.Calm, until: [moved, {kind: destroyed, on: target}, distance > 5],\n" \
    "  steps: [{apply: Grip, for_run: true}, {repeat: 4, every: 1, steps: {cue: Event.Other}}], finally: {say: over}}}"

static void end_in_way(int way) {
    switch (way) {
    case 0:
        gas_cancel_all(world, hero);
        break;
    case 1:
        place(hero, 0.5F, 0);
        break;
    case 2:
        place(orc, 6, 0);
        break;
    case 3:
        assert_ok(gas_actor_destroy(world, orc));
        break;
    case 4:
        assert_ok(gas_actor_destroy(world, hero));
        break;
    default:
        assert_ok(gas_revoke(world, gas_find_spec(world, hero, ABILITY("A"))));
    }
}

TEST(however_and_whenever_a_run_ends_finally_runs_once_and_nothing_is_left) {
    for (int trial = 0; trial < 6 * 5; trial++) {
        clean_up_now();
        play(CHANNEL);
        place(hero, 0, 0);
        place(orc, 1, 0);
        activate(hero, "A", orc);
        advance(trial % 5);
        end_in_way(trial / 5);
        assert_notes("over");
        advance(10);
        assert_notes("");
        assert_false(gas_actor_exists(world, hero) && has(hero, "State.Calm"));
        assert_false(gas_actor_exists(world, orc) && has(orc, "State.Wet"));
        assert_ok(gas_world_validate(world));
    }
}

TEST(an_until_that_holds_at_the_start_costs_nothing) {
    play("abilities: {A: {cost: {Mana: 5}, until: Health > 0, steps: {say: never}}}");
    activate(hero, "A", orc);
    assert_notes("");
    assert_near(value(hero, "Mana"), 50);
}

TEST(placing_an_actor_where_it_is_is_no_move) {
    play(LASTING("triggers: {kind: moved, steps: {say: by, n: event.amount}}"));
    place(hero, 1, 1);
    apply(hero, "E");
    place(hero, 1, 1);
    place(hero, 4, 5);
    assert_notes("by=5");
}

TEST(neither_a_new_source_nor_a_move_while_it_was_inhibited_is_a_move) {
    play(LASTING("stacking: {}, active_if: '!State.Wet',\n"
                 "triggers: {kind: moved, on: source, steps: {say: by, n: event.amount}}"));
    place(hero, 0, 0);
    place(orc, 9, 0);
    apply_from(hero, hero, "E");
    apply_from(orc, hero, "E");
    place(orc, 10, 0);
    assert_notes("by=1");
    assert_ok(gas_add_tag(world, hero, TAG("State.Wet")));
    place(orc, 20, 0);
    assert_ok(gas_remove_tag(world, hero, TAG("State.Wet")));
    place(orc, 22, 0);
    assert_notes("by=2");
}

TEST(an_effects_finally_runs_when_its_actor_is_destroyed) {
    play(
        "effects:\n"
        "  Heal: {modifiers: {attribute: Health, add: 5}}\n"
        "  E: {duration: 5, triggers: {kind: removed, steps: {say: removed}}, finally: {apply: Heal, to: source}}");
    apply_from(hero, orc, "E");
    assert_ok(gas_actor_destroy(world, orc));
    assert_notes("");
    assert_near(value(hero, "Health"), 105);
}

TEST(a_condition_is_tested_again_when_an_actor_that_it_reads_is_destroyed) {
    play(LASTING(
        "until: '!has(source, State.Calm)'") "abilities: {A: {until: '!has(target, State.Calm)'}}");
    assert_ok(gas_add_tag(world, orc, TAG("State.Calm")));
    apply_from(orc, hero, "E");
    activate(hero, "A", orc);
    assert_true(stacks(hero, "E") == 1 && running(hero, "A") == 1);
    assert_ok(gas_actor_destroy(world, orc));
    assert_true(stacks(hero, "E") == 0 && running(hero, "A") == 0);
}
