/* Abilities that are one function, which waits in line; and the continuations beneath them. */
#include "../support/stage.h"

#define GAME                                                                                       \
    "tags: [Event.Go, State.Stunned]\n"                                                            \
    "attribute_sets: {Stats: {Health: 100}}\n"
#define USING(body) "abilities: {A: {native: " body ", input: fire, cancelled_by: State.Stunned}}\n"

GAS_DECLARE_STATE(counter, (uint32_t, round), (uint32_t, step), (gas_task, task));

static void note_end(gas_activation *act, gas_end_reason reason) {
    (void)act;
    note("%s", gas_end_reason_name(reason));
}

static void open_with(gas_routine routine) {
    defs = NULL;
    open_defs(NULL);
    assert_ok(gas_define_body(defs, &(gas_body_desc){"Code", .end = note_end, .routine = routine,
                                                     .state = GAS_STATE_OF(counter)}));
}

static void cast(gas_routine routine) {
    open_with(routine);
    start(GAME USING("Code"));
    assert_int_equal(activate(hero, "A", orc), 0);
}

static size_t tasks(void) {
    size_t count = 0;
    for (gas_task task = {0}; (task = gas_next_task(world, hero, task)).serial;)
        count++;
    return count;
}

/* ---- Loops and branches ---- */

static void drill(gas_activation *act) {
    counter *state = act->state;
    GAS_BEGIN(act);
    for (state->round = 0; state->round < 2; state->round++) {
        for (state->step = 0; state->step < 3; state->step++) {
            switch (state->step) {
            case 0:
                GAS_AWAIT(rested, gas_wait_delay(act, GAS_SECOND, NULL));
                break;
            case 1:
                GAS_AWAIT(ordered, gas_with_timeout(act, gas_wait_press(act, NULL), GAS_SECOND));
                if (act->result->status == GAS_TASK_TIMED_OUT) continue;
                break;
            default:
                if (state->round) GAS_AWAIT(at_once, gas_wait_delay(act, 0, NULL));
            }
            note("%u.%u:%s", state->round, state->step, act->result->continuation_name);
        }
    }
    GAS_END_OF(drill, rested, ordered, at_once);
}

static void finish_the_drill(void) {
    advance(0.5);
    press(hero, "fire");
    advance(2);
    assert_notes("0.1:ordered 0.2:ordered 1.0:rested 1.2:at_once finished");
    assert_int_equal(running(hero, "A") + tasks() + errors, 0);
}

TEST(a_routine_waits_inside_loops_and_a_switch_and_ends_when_it_returns) {
    cast((gas_routine)GAS_ROUTINE(drill));
    advance(1);
    assert_notes("0.0:rested");
    finish_the_drill();
}

TEST(a_routine_rolls_back_and_is_saved_in_mid_wait) {
    cast((gas_routine)GAS_ROUTINE(drill));
    advance(1);
    take_notes();
    gas_blob save;
    gas_snapshot *snapshot = gas_snapshot_create(world);
    assert_ok(gas_save_world(world, &save));
    finish_the_drill();
    const uint64_t end = gas_world_hash(world);

    assert_ok(gas_restore(world, snapshot));
    finish_the_drill();
    assert_true(gas_world_hash(world) == end);
    world = another_world(NULL);
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    finish_the_drill();
    assert_true(gas_world_hash(world) == end);
    gas_blob_free(&save);
    gas_snapshot_destroy(snapshot);
}

TEST(a_cancelled_routine_is_not_called_again) {
    cast((gas_routine)GAS_ROUTINE(drill));
    gas_add_tag(world, hero, TAG("State.Stunned"));
    advance(5);
    assert_notes("cancelled");
    assert_int_equal(tasks(), 0);
}

static void instant(gas_activation *act) {
    note("%s", act->result ? "resumed" : "started");
}

TEST(a_routine_that_never_waits_needs_no_macro_and_echoes) {
    open_with((gas_routine){instant});
    start(GAME USING(
        "Code") "effects: {Twice: {duration: 9, triggers: {kind: activated, steps: echo}}}");
    activate(hero, "A", orc);
    assert_notes("started finished");
    apply(hero, "Twice");
    activate(hero, "A", orc);
    assert_notes("started started finished");
}

static void ends_itself(gas_activation *act) {
    GAS_BEGIN(act);
    gas_end_cancelled(act);
    GAS_AWAIT(never, gas_wait_delay(act, 0, NULL));
    note("went on");
    GAS_END_OF(ends_itself, never);
}

TEST(a_wait_after_the_run_has_ended_only_returns) {
    cast((gas_routine)GAS_ROUTINE(ends_itself));
    assert_notes("cancelled");
    assert_int_equal(errors, 0);
}

/* ---- Patches ---- */

static void patched_drill(gas_activation *act) {
    GAS_BEGIN(act);
    GAS_AWAIT(warmed_up, gas_wait_delay(act, GAS_SECOND, NULL));
    note("warmed up");
    GAS_AWAIT(ordered, gas_wait_press(act, NULL));
    note("new orders");
    GAS_AWAIT(rested_well, gas_wait_delay(act, GAS_SECOND, NULL));
    note("rested well");
    GAS_END_OF(patched_drill, ordered, rested_well, warmed_up);
}

static gas_status load_into_patch(double seconds, const char *content) {
    cast((gas_routine)GAS_ROUTINE(drill));
    advance(seconds);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    open_with((gas_routine)GAS_ROUTINE(patched_drill));
    start(content);
    const gas_status status = gas_load_world(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    return status;
}

TEST(a_wait_is_found_by_its_name_after_a_patch_has_moved_it) {
    assert_ok(load_into_patch(1.5, GAME USING("Code")));
    press(hero, "fire");
    assert_notes("new orders");
}

TEST(a_wait_that_a_patch_has_renamed_fails_the_load_unless_it_is_redirected) {
    assert_int_not_equal(load_into_patch(0.5, GAME USING("Code")), GAS_OK);
    assert_contains(gas_world_error(world)->message, "'rested'");
    assert_ok(load_into_patch(0.5, GAME USING("Code") "redirects: {rested: rested_well}"));
    advance(0.5);
    assert_notes("rested well finished");
}

/* ---- Tasks that fire and go on ---- */

static void each_frame(gas_activation *act) {
    GAS_BEGIN(act);
    for (;;) {
        GAS_AWAIT(frame, gas_wait_ticks(act, NULL));
        note("%g", gas_to_seconds(act->result->time));
    }
    GAS_END_OF(each_frame, frame);
}

TEST(a_task_that_has_only_fired_is_not_left_behind) {
    cast((gas_routine)GAS_ROUTINE(each_frame));
    for (int i = 1; i <= 3; i++)
        advance(i);
    assert_notes("1 2 3");
    assert_int_equal(tasks(), 1);
}

static void pulses(gas_activation *act) {
    counter *state = act->state;
    GAS_BEGIN(act);
    state->task = gas_wait_repeat(act, GAS_SECOND, 3, NULL);
    do {
        GAS_AWAIT(pulse, state->task);
        note("%zu", act->result->index);
    } while (act->result->status == GAS_TASK_FIRED);
    GAS_AWAIT(again, state->task);
    GAS_END_OF(pulses, pulse, again);
}

TEST(a_task_that_is_waited_for_again_goes_on_and_one_that_has_ended_is_an_error) {
    cast((gas_routine)GAS_ROUTINE(pulses));
    advance(10);
    assert_notes("0 1 2 failed");
    assert_contains(last_error.message, "ability 'A' waits at 'again' for a task that has ended");
}

static void race(gas_activation *act) {
    GAS_BEGIN(act);
    GAS_AWAIT(decided, gas_wait_first(act,
                                      GAS_TASKS(gas_wait_delay(act, GAS_SECOND, NULL),
                                                gas_wait_event(act, TAG("Event.Go"), NULL)),
                                      NULL));
    note("%zu", act->result->index);
    GAS_END_OF(race, decided);
}

TEST(a_routine_can_wait_for_the_first_of_several) {
    cast((gas_routine)GAS_ROUTINE(race));
    send(hero, "Event.Go", orc);
    assert_notes("1 finished");
}

static void heartbeat(gas_activation *act, const gas_task_result *result) {
    note("%s#%zu%s", result->continuation_name, result->continuation, act->result ? "!" : "");
}

static void with_background(gas_activation *act) {
    GAS_BEGIN(act);
    gas_wait_repeat(act, GAS_SECOND, GAS_ENDLESS, heartbeat);
    GAS_AWAIT(over, gas_wait_delay(act, GAS_SECONDS(2.5), NULL));
    GAS_END_OF(with_background, over);
}

TEST(callbacks_run_beside_a_routine_and_do_not_keep_its_run_going) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"A", .routine = GAS_ROUTINE(with_background),
                                                 .callbacks = GAS_CALLBACKS(heartbeat)});
    start(GAME);
    activate(hero, "A", orc);
    advance(10);
    assert_notes("heartbeat#1 heartbeat#1");
    assert_int_equal(running(hero, "A"), 0);
}

/* ---- Continuations, as a binding uses them ---- */

static const char *wanted;

static void script(gas_activation *act) {
    gas_continue_at(act, gas_wait_delay(act, GAS_SECOND, NULL), 1);
    gas_continue_named(act, gas_wait_delay(act, 2 * GAS_SECOND, NULL), wanted);
}

static void cast_script(const char *name) {
    static const gas_callback TRAMPOLINES[] = {heartbeat, heartbeat, heartbeat};
    wanted = name;
    defs = NULL;
    open_defs(NULL);
    gas_define_ability(
        defs, &(gas_ability_desc){"A", .activate = script, .end = note_end,
                                  .callbacks = {"on_a, on_b, on_last", GAS_ARRAY(TRAMPOLINES)}});
    start(GAME);
    activate(hero, "A", orc);
}

TEST(one_function_serves_many_continuations_by_place_or_by_name) {
    cast_script("on_last");
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    gas_blob_free(&save);
    advance(2);
    assert_notes("on_b#1 on_last#2");
}

TEST(an_unknown_continuation_ends_the_run_and_is_named) {
    cast_script("on_lest");
    assert_notes("failed");
    assert_contains(last_error.message,
                    "lists no wait or callback named 'on_lest'; did you mean 'on_last'?");
}

static void two_at_once(gas_activation *act) {
    if (act->result) {
        note("%s", act->result->continuation_name);
        return;
    }
    gas_continue_named(act, gas_wait_delay(act, 2 * GAS_SECOND, NULL), "late");
    gas_continue_named(act, gas_wait_delay(act, GAS_SECOND, NULL), "soon");
}

TEST(a_routine_goes_on_while_any_of_its_waits_is_open) {
    cast((gas_routine){two_at_once, "soon, late"});
    advance(5);
    assert_notes("soon late finished");
}

/* ---- Mistakes ---- */

static void assert_refused(gas_ability_desc desc, const char *words) {
    defs = NULL;
    open_defs(NULL);
    desc.name = "A";
    assert_ok(gas_define_ability(defs, &desc));
    assert_int_not_equal(gas_defs_freeze(defs), GAS_OK);
    assert_contains(problems.text, "ability 'A'");
    assert_contains(problems.text, words);
}

TEST(a_routine_that_cannot_work_is_refused_at_the_freeze) {
    assert_refused((gas_ability_desc){.routine = {instant}, .activate = instant}, "not both");
    assert_refused((gas_ability_desc){.routine = {instant}, .steps = GAS_STEPS({GAS_STEP_COMMIT})},
                   "steps or C code");
    assert_refused((gas_ability_desc){.routine = {NULL, "a"}}, "use GAS_ROUTINE");
    assert_refused((gas_ability_desc){.routine = {instant, "a, b, a"}}, "is named 'a' too");
    assert_refused((gas_ability_desc){.routine = {instant, "heartbeat"},
                                      .callbacks = GAS_CALLBACKS(heartbeat)},
                   "is named 'heartbeat' too");
}

TEST(a_routine_that_is_given_without_its_waits_says_how_to_give_it) {
    cast((gas_routine){drill});
    assert_notes("failed");
    assert_contains(last_error.message, ".routine = GAS_ROUTINE(function)");
}
