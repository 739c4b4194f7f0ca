/* Steps that branch, loop, wait and keep numbers. */
#include "actions.h"

TEST(a_branch_takes_one_side_and_the_list_goes_on) {
    play("abilities: {A: {steps: [\n"
         "  {if: Mana > 40, then: {say: rich}, else: {say: poor}},\n"
         "  {if: State.Wet, say: wet, then: {say: so}, else: {say: dry}},\n"
         "  {say: last}]}}");
    activate(hero, "A", orc);
    assert_notes("rich dry last");
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Mana"), 5));
    assert_ok(gas_add_tag(world, hero, TAG("State.Wet")));
    activate(hero, "A", orc);
    assert_notes("poor wet so last");
}

TEST(a_refused_effect_takes_the_else) {
    play("effects: {Soak: {apply_if: State.Wet}}\n"
         "abilities: {A: {steps: {apply: Soak, then: {say: landed}, else: {say: refused}}}}");
    activate(hero, "A", orc);
    assert_ok(gas_add_tag(world, orc, TAG("State.Wet")));
    activate(hero, "A", orc);
    assert_notes("refused landed");
}

TEST(an_empty_else_lets_the_run_go_on_after_a_failure) {
    play("abilities:\n"
         "  A: {steps: [{wait_tag_added: State.Wet, timeout: 1, else: []}, {say: on}]}\n"
         "  B: {steps: [{wait_tag_added: State.Wet, timeout: 1}, {say: never}]}");
    activate(hero, "A", orc);
    activate(hero, "B", orc);
    advance(1);
    assert_notes("on");
}

TEST(loops_nest_and_each_has_its_own_index) {
    play(
        "abilities: {A: {steps: {repeat: 2.9, steps: [{let: {outer: index}},\n"
        "  {repeat: outer + 1, steps: {say: at, n: 10 * outer + index}}, {say: after, n: index}]}}}");
    activate(hero, "A", orc);
    assert_notes("at=0 after=0 at=10 at=11 after=1");
}

TEST(a_loop_of_no_rounds_does_nothing_and_while_is_tested_before_each) {
    play("abilities: {A: {steps: [{repeat: Zero - 3, steps: {say: never}},\n"
         "  {repeat: 9, while: index * index < 5, steps: {say: i, n: index}}]}}");
    activate(hero, "A", orc);
    assert_notes("i=0 i=1 i=2");
}

TEST(every_waits_between_rounds_and_not_after_the_last) {
    play(
        "abilities: {A: {steps: [{repeat: 3, every: 1 + index, steps: {say: i, n: index}}, {say: done}]}}");
    activate(hero, "A", orc);
    assert_notes("i=0");
    advance(2);
    assert_notes("i=1");
    advance(2.9);
    assert_notes("");
    advance(0.1);
    assert_notes("i=2 done");
    assert_int_equal(running(hero, "A"), 0);
}

TEST(two_runs_keep_their_own_locals_across_waits) {
    play(
        "abilities: {A: {instancing: per_execution, steps: [{let: {had: Mana, whom: target}}, {wait: had / 50},\n"
        "  {say: had, n: had + whom.Power}]}}");
    activate(hero, "A", orc);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Mana"), 25));
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Power"), 1));
    activate(hero, "A", hero);
    advance(1);
    assert_notes("had=26 had=60");
}

TEST(stop_finishes_and_end_may_cancel) {
    play(
        "abilities:\n"
        "  Stops: {steps: [stop, {say: never}], finally: {say: cancelled, n: 'if(event.cancelled, 1, 0)'}}\n"
        "  Ends: {steps: [{end: cancelled}, {say: never}], finally: {say: cancelled, n: 'if(event.cancelled, 1, 0)'}}");
    activate(hero, "Stops", orc);
    activate(hero, "Ends", orc);
    assert_notes("cancelled=0 cancelled=1");
}

TEST(a_loop_that_will_not_end_is_cut_and_named) {
    play(
        "abilities: {Spin: {owns_tags: State.Calm, steps: {repeat: 1e9, steps: {let: {x: index}}}, finally: {say: over}}}");
    grant(hero, "Spin");
    gas_activate(world, hero, ABILITY("Spin"), NULL, NULL);
    assert_int_equal(errors, 1);
    assert_contains(last_error.message, "a `repeat` of ability 'Spin' went round 10000 times");
    assert_notes("over");
    assert_false(has(hero, "State.Calm"));
}

TEST(a_step_with_no_answer_fails_and_says_so) {
    play("abilities: {A: {steps: {say: x, n: 1 / Zero, else: {say: failed}}}}");
    grant(hero, "A");
    gas_activate(world, hero, ABILITY("A"), NULL, NULL);
    assert_notes("failed");
    assert_contains(last_error.message, "ability 'A'");
}

/* ---- Payment ---- */

TEST(what_no_step_commits_is_committed_first) {
    play("abilities: {A: {cost: {Mana: 20}, cooldown: 5, steps: [{wait: 1}, {commit: cooldown}]}}");
    activate(hero, "A", orc);
    assert_near(value(hero, "Mana"), 30);
    assert_int_equal(gas_cooldown_of(world, hero, ABILITY("A")).left, 0);
    advance(1);
    assert_int_equal(gas_cooldown_of(world, hero, ABILITY("A")).left, 5 * GAS_SECOND);
}

TEST(a_commit_that_fails_takes_its_else_or_cancels) {
    play(
        "abilities:\n"
        "  A: {cost: {Mana: 30}, steps: [commit, {commit: cost, else: {say: short}}, {say: on}, commit, {say: never}]}");
    activate(hero, "A", orc);
    assert_notes("short on");
    assert_near(value(hero, "Mana"), 20);
}

/* ---- Waits ---- */

TEST(a_wait_that_times_out_takes_its_else_or_cancels) {
    play(
        "abilities: {A: {steps: [\n"
        "  {wait_event: Event.Hit, timeout: 1, then: {say: hit, n: event.amount}, else: {say: late}},\n"
        "  {wait_event: Event.Hit, timeout: 1}, {say: never}], finally: {say: over}}}");
    activate(hero, "A", orc);
    advance(2);
    assert_notes("late over");
    activate(hero, "A", orc);
    hit(hero, orc, 7);
    advance(1);
    assert_notes("hit=7 over");
}

TEST(a_release_tells_how_long_it_was_held) {
    play(
        "abilities: {A: {input: Fire, steps: [wait_release, {say: held, n: event.amount}, wait_press, {say: again, n: event.amount}]}}");
    grant(hero, "A");
    press(hero, "Fire");
    advance(0.75);
    release(hero, "Fire");
    advance(2);
    press(hero, "Fire");
    assert_notes("held=0.75 again=2");
}

TEST(the_event_that_started_a_run_outlasts_a_wait) {
    play(
        "abilities: {A: {trigger: {event: Event.Hit}, steps: [{wait: 1}, {say: was, n: event.amount + event.source.Power}]}}");
    grant(hero, "A");
    hit(hero, orc, 7);
    advance(1);
    assert_notes("was=17");
}

/* ---- Actions ---- */

TEST(apply_gives_stacks_level_duration_callers_and_a_source) {
    play(
        "effects: {Curse: {duration: 1, stacking: {limit: 9},\n"
        "  modifiers: {attribute: Health, add: -caller.Data.Amount * level * source.Power}}}\n"
        "abilities: {A: {steps: {apply: Curse, to: self, source: target, stacks: 1 + 1, level: 3, duration: 4,\n"
        "  caller: {Data.Amount: Mana / 100}}}}");
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Power"), 20));
    activate(hero, "A", orc);
    advance(3.9);
    assert_near(value(hero, "Health"), 40);
    advance(0.1);
    assert_near(value(hero, "Health"), 100);
}

TEST(what_is_applied_for_the_run_goes_with_it) {
    play("effects: {Ward: {duration: infinite, grants_tags: State.Calm}}\n"
         "abilities: {A: {steps: [{apply: Ward, for_run: true}, {wait: 1}]}}");
    activate(hero, "A", orc);
    assert_true(has(orc, "State.Calm"));
    gas_cancel_all(world, hero);
    assert_false(has(orc, "State.Calm"));
}

TEST(each_of_several_targets_is_target_in_its_turn) {
    play("effects: {Cut: {modifiers: {attribute: Health, add: -level}}}\n"
         "abilities: {A: {steps: {apply: Cut, level: target.Power}}}");
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Power"), 30));
    grant(hero, "A");
    const gas_target targets[] = {{.actor = hero}, {.actor = orc}};
    assert_ok(gas_activate(world, hero, ABILITY("A"), &(gas_activate_desc){.targets = {targets, 2}},
                           NULL));
    assert_near(value(hero, "Health"), 90);
    assert_near(value(orc, "Health"), 70);
}

TEST(abilities_are_granted_started_cancelled_and_revoked) {
    play(
        "abilities:\n"
        "  Cast: {tags: Spell.Fire, steps: stay, finally: {say: cut, n: level}}\n"
        "  A: {steps: [{grant: Cast, level: 4}, {activate: Cast, by: target},\n"
        "    {cancel: any, tags: Spell, then: {say: cancelled}}, {cancel: Cast, else: {say: none}}, {revoke: Cast}]}");
    activate(hero, "A", orc);
    assert_notes("cancelled none cut=4");
    assert_int_equal(gas_granted(world, orc, ABILITY("Cast")), 0);
}

TEST(steps_in_c_are_the_same_as_in_a_file) {
    open_game();
    assert_ok(gas_define_ability(
        defs, &(gas_ability_desc){
                  "A", .script.variables = GAS_LIST(gas_named_number, {"sum", GAS_VALUE(1)}),
                  .steps = GAS_STEPS({GAS_STEP_ACTION, .name = "repeat",
                                      .options = GAS_OPTIONS({"count", "3"}),
                                      .steps = GAS_STEPS(GAS_DO("set", "sum", {"to", "sum * 2"}))},
                                     GAS_DO("say", "sum", {"n", "sum"}))}));
    start(GAME);
    activate(hero, "A", orc);
    assert_notes("sum=8");
}
