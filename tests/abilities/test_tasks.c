#include "../support/stage.h"

static void (*script)(gas_activation *act);
static gas_task kept;

static void told(gas_activation *act, const gas_task_result *result) {
    static const char *const WORDS[] = {"done", "fired", "failed", "late"};
    note("%s@%g#%zu=%g", WORDS[result->status], gas_to_seconds(gas_now(act->world)), result->index,
         result->value + gas_to_seconds(result->time));
}

static void cancel_kept(gas_activation *act, const gas_task_result *result) {
    (void)result;
    gas_cancel_task(act, kept);
}

static void again(gas_activation *act, const gas_task_result *result) {
    (void)result;
    gas_wait_delay(act, 0, again);
}

static void run_script(gas_activation *act) {
    script(act);
}

static void note_end(gas_activation *act, gas_end_reason reason) {
    (void)act;
    note("%s", gas_end_reason_name(reason));
}

/* A fuse: it sleeps, hears events that shorten it, and counts its ticks. */
static gas_status light(gas_task_call *task, const void *seconds) {
    const gas_status status =
        gas_task_sleep(task, (gas_clock){0}, gas_seconds(*(const double *)seconds));
    return status == GAS_OK ? gas_task_watch(task, &(gas_watch){GAS_ON(EVENT)}) : status;
}

static void shorten(gas_task_call *task, const gas_notice *notice) {
    (void)notice;
    gas_task_sleep(task, (gas_clock){0}, GAS_SECOND);
}

static void count_tick(gas_task_call *task, gas_time step) {
    (void)step;
    ++*(int *)task->state;
}

static void blow(gas_task_call *task) {
    gas_task_report(task, &(gas_task_result){.value = *(int *)task->state});
}

static void sweep_up(gas_task_call *task, gas_task_status status) {
    note("swept:%d:%d", status, *(int *)task->state);
}

static void start_script(void (*body)(gas_activation *)) {
    script = body;
    open_defs(NULL);
    gas_define_task_kind(defs, &(gas_task_kind_desc){"Fuse", GAS_STATE(int), light, shorten, blow,
                                                     count_tick, sweep_up});
    gas_define_ability(defs,
                       &(gas_ability_desc){"Script", .owns_tags = "Busy", .uses = "Fuse",
                                           .activate = run_script, .end = note_end,
                                           .callbacks = GAS_CALLBACKS(told, cancel_kept, again)});
    start("tags: [Busy, A.X, B, Move, Debuff, Spell]\n"
          "clocks: Turn\n"
          "conditions: {Calm: A & !B}\n"
          "attribute_sets: {Stats: {Max: 100, "
          "Health: {base: 100, max: Max, follows_max: ratio}}}\n"
          "effects:\n"
          "  Hit: {modifiers: {attribute: Health, add: -30}}\n"
          "  Both: {duration: 1, grants_tags: [A.X, B]}\n"
          "  Grow: {duration: 9, modifiers: {attribute: Max, multiply: 4}}\n"
          "  Curse: {tags: Debuff, duration: 2, stacking: {expiry: drop_one}}\n"
          "  Ward: {duration: 9, immune_to: Debuff}\n"
          "abilities: {Zap: {tags: Spell, cooldown: 1, steps: {wait: 1}}}");
}

#define SCRIPT(name, calls)                                                                        \
    static void name##_script(gas_activation *act) {                                               \
        calls;                                                                                     \
    }                                                                                              \
    static void name##_checks(void);                                                               \
    TEST(name) {                                                                                   \
        start_script(name##_script);                                                               \
        grant(hero, "Script");                                                                     \
        gas_activate(world, hero, ABILITY("Script"), &(gas_activate_desc){orc}, NULL);             \
        name##_checks();                                                                           \
    }                                                                                              \
    static void name##_checks(void)

SCRIPT(delays_and_repeats_run_at_their_own_instants_in_the_order_set,
       (gas_wait_repeat(act, GAS_SECOND, 2, told), gas_wait_delay(act, GAS_SECOND, told),
        gas_wait_delay(act, 0, told), gas_wait_clock(act, CLOCK("Turn"), GAS_SECOND, told),
        note("body"))) {
    advance(5);
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    assert_notes("body done@0#0=0 fired@1#0=0 done@1#0=0 done@2#1=0 done@5#0=0");
}

SCRIPT(a_ticking_task_gets_each_step_on_its_owners_clock, gas_wait_ticks(act, told)) {
    advance(0.5);
    gas_set_rate(world, hero, 0);
    advance(1);
    gas_set_rate(world, hero, 2);
    advance(0.25);
    assert_notes("fired@0.5#0=0.5 fired@1.75#0=0.5");
}

SCRIPT(any_wait_can_time_out_and_one_that_is_in_time_does_not,
       (gas_with_timeout(act, gas_wait_event(act, TAG("B"), told), GAS_SECOND),
        gas_with_timeout(act, gas_wait_event(act, TAG("A"), told), 3 * GAS_SECOND))) {
    advance(2);
    gas_send_event(world, hero, &(gas_event){TAG("A.X"), .magnitude = 7});
    send(hero, "B", orc);
    advance(5);
    assert_notes("late@1#0=0 done@2#0=7");
}

SCRIPT(tag_waits_count_descendants_and_a_condition_does_not_see_the_middle_of_a_change,
       (gas_wait_tag_removed(act, OWNER, TAG("A"), told),
        gas_wait_tag_added(act, orc, TAG("A"), told), gas_wait_tag_count(act, orc, TAG("A"), told),
        gas_wait_condition(act, orc, CONDITION("Calm"), told))) {
    assert_notes("done@0#0=0");
    apply(orc, "Both");
    assert_notes("done@0#0=0 fired@0#0=1");
    gas_add_tag(world, orc, TAG("A"));
    advance(1);
    assert_notes("fired@0#0=2 fired@1#0=1 done@1#0=0");
}

SCRIPT(attribute_waits_hear_changes_thresholds_and_ratios,
       (gas_wait_threshold(act, orc, ATTRIBUTE("Health"), GAS_AT_MOST, 40, told),
        gas_wait_ratio(act, OWNER, ATTRIBUTE("Health"), ATTRIBUTE("Max"), GAS_BELOW, 0.95, told),
        gas_wait_attribute_change(act, orc, ATTRIBUTE("Health"), told))) {
    apply(orc, "Hit");
    apply(orc, "Hit");
    apply(hero, "Grow");
    assert_notes("fired@0#0=70 done@0#0=40 fired@0#0=40");
    apply(hero, "Hit");
    assert_notes("done@0#0=0.925");
}

static void watch_effects(gas_activation *act) {
    const gas_active_effect curse = apply(orc, "Curse").active_effect;
    gas_wait_effect_received(act, TAG("Debuff"), told);
    gas_wait_effect_dealt(act, TAG("Debuff"), told);
    gas_wait_immunity(act, TAG("Debuff"), told);
    gas_wait_stack_change(act, curse, told);
    gas_wait_effect_removed(act, curse, told);
}

SCRIPT(effect_waits_hear_what_is_received_dealt_stopped_restacked_and_removed, watch_effects(act)) {
    apply(hero, "Hit");
    apply_from(hero, orc, "Curse");
    assert_notes("done@0#0=2 fired@0#0=2");
    apply_from(orc, hero, "Curse");
    apply(hero, "Ward");
    advance(1);
    apply_from(orc, hero, "Curse");
    advance(3);
    assert_notes("done@0#0=1 done@1#0=0 fired@2#0=1 done@4#0=0 done@4#0=0");
}

SCRIPT(ability_waits_hear_other_runs_and_not_their_own,
       (gas_wait_ability_activated(act, TAG("Spell"), told),
        gas_wait_ability_committed(act, (gas_tag){0}, told),
        gas_wait_ability_ended(act, TAG("Spell"), told), gas_commit(act))) {
    advance(1);
    activate(hero, "Zap", OWNER);
    advance(1);
    assert_notes("done@1#0=0 done@1#0=0 done@2#0=0");
}

static void race(gas_activation *act) {
    const gas_task slow = gas_wait_delay(act, 2 * GAS_SECOND, told);
    const gas_task first = gas_wait_event(act, TAG("B"), NULL);
    const gas_task tied = gas_wait_event(act, TAG("B"), told);
    const gas_task either = gas_wait_first(act, GAS_TASKS(slow, first, tied), told);
    const gas_task long_wait = gas_wait_delay(act, 3 * GAS_SECOND, NULL);
    gas_wait_all(act, GAS_TASKS(long_wait, either), told);
}

SCRIPT(first_of_cancels_the_rest_and_all_of_waits_for_each, race(act)) {
    advance(1);
    send(hero, "B", orc);
    advance(5);
    assert_notes("done@1#1=0 done@3#0=0");
    assert_false(gas_next_task(world, hero, (gas_task){0}).serial);
}

static void doomed_group(gas_activation *act) {
    const gas_task watching = gas_wait_tag_removed(act, act->target, TAG("Busy"), NULL);
    const gas_task released = gas_wait_release(act, told);
    gas_wait_first(act, GAS_TASKS(watching, released), told);
    apply(orc, "Both");
    const gas_task lost = gas_wait_tag_removed(act, act->target, TAG("B"), NULL);
    const gas_task ticking = gas_wait_ticks(act, told);
    gas_wait_all(act, GAS_TASKS(ticking, lost), told);
}

SCRIPT(a_group_settles_at_once_on_members_that_are_satisfied_and_fails_with_a_destroyed_target,
       doomed_group(act)) {
    assert_notes("done@0#0=0");
    gas_actor_destroy(world, orc);
    advance(1);
    assert_notes("failed@0#1=0");
}

SCRIPT(cancelling_a_task_silences_it_even_when_its_callback_is_already_queued,
       (gas_wait_event(act, TAG("B"), cancel_kept), kept = gas_wait_event(act, TAG("B"), told))) {
    send(hero, "B", orc);
    assert_notes("");
    assert_false(gas_task_exists(world, kept));
}

static void unlisted(gas_activation *act, const gas_task_result *result) {
    (void)act, (void)result;
    note("ran");
}

SCRIPT(an_unlisted_callback_is_an_error_that_says_what_to_add_and_ends_the_run,
       gas_wait_delay(act, 0, unlisted)) {
    assert_status(last_error.status, GAS_ERROR_UNLISTED_CALLBACK);
    assert_contains(last_error.message, "GAS_CALLBACKS(told, cancel_kept, again, ...)");
    assert_notes("failed");
    assert_false(has(hero, "Busy"));
}

SCRIPT(a_task_that_cannot_start_ends_its_run_and_is_cleaned_up,
       gas_start_task(act, gas_uses(act, 0)->task, &(double){NAN}, told)) {
    assert_status(last_error.status, GAS_ERROR_BAD_NUMBER);
    assert_notes("swept:4:0 failed");
}

SCRIPT(satisfied_waits_count_toward_the_chain_limit_and_the_cut_ends_the_run_with_its_clean_ups,
       (gas_start_task(act, gas_uses(act, 0)->task, &(double){9}, told), again(act, NULL))) {
    assert_status(last_error.status, GAS_ERROR_RUNAWAY);
    assert_notes("swept:4:0 failed");
    assert_false(has(hero, "Busy") || gas_next_task(world, hero, (gas_task){0}).serial);
}

SCRIPT(
    a_games_own_kind_sleeps_hears_ticks_and_cleans_up_once_without_its_callback_when_the_run_ends,
    (gas_start_task(act, gas_uses(act, 0)->task, &(double){0.75}, told),
     gas_start_task(act, gas_uses(act, 0)->task, &(double){9}, told))) {
    advance(0.5);
    advance(0.5);
    assert_notes("swept:0:1 done@0.75#0=1");
    send(hero, "B", orc);
    gas_task_info info;
    gas_read_task(world, gas_next_task(world, hero, (gas_task){0}), &info);
    assert_true(info.wakes_in == GAS_SECOND && info.elapsed == GAS_SECOND);
    gas_cancel(world, hero, ABILITY("Script"));
    advance(9);
    assert_notes("swept:4:2 cancelled");
}

static gas_ticket take_ticket(void) {
    const gas_notices notices = gas_take_notices(world);
    const gas_notice *last = gas_notice_at(notices, notices.count - 1);
    assert_int_equal(last->kind, GAS_NOTICE_REQUEST);
    assert_true(last->context->hit->actor.id == orc.id && last->context->causer == HERO);
    return gas_ticket_of(last);
}

static double asked = 1;

SCRIPT(late_duplicate_and_rolled_back_answers_do_no_harm,
       gas_wait_request(act, TAG("Move"), asked, &(gas_target){orc}, told)) {
    const gas_ticket first = take_ticket();
    assert_ok(gas_answer_request(world, first, &(gas_answer){.value = 5}));
    assert_rejected(gas_answer_request(world, first, NULL), GAS_REFUSED, "late or repeated");
    gas_cancel(world, hero, ABILITY("Script"));
    gas_snapshot *snapshot = gas_snapshot_create(world);
    activate(hero, "Script", orc);
    const gas_ticket abandoned = take_ticket();
    gas_restore(world, snapshot);
    asked = 2;
    activate(hero, "Script", orc);
    assert_true(take_ticket().task.serial == abandoned.task.serial);
    assert_rejected(gas_answer_request(world, abandoned, NULL), GAS_REFUSED, "rolled back");
    gas_set_avatar(world, hero, 5);
    assert_string_equal(take_log(GAS_ON(REQUEST_DROPPED)),
                        "hero's Script no longer waits for Move");
    gas_restore(world, snapshot);
    asked = 1;
    activate(hero, "Script", orc);
    assert_ok(gas_answer_request(world, abandoned, &(gas_answer){.failed = true}));
    assert_notes("done@0#0=5 cancelled cancelled failed@0#0=0");
    gas_snapshot_destroy(snapshot);
}

SCRIPT(a_repeat_of_no_times_is_an_error, gas_wait_repeat(act, GAS_SECOND, 0, told)) {
    assert_contains(last_error.message, "GAS_ENDLESS");
    assert_notes("failed");
}

SCRIPT(a_threshold_can_be_one_value,
       (gas_wait_threshold(act, orc, ATTRIBUTE("Health"), GAS_EQUAL, 40, told),
        gas_wait_threshold(act, orc, ATTRIBUTE("Health"), GAS_NOT_EQUAL, 100, told))) {
    apply(orc, "Hit");
    apply(orc, "Hit");
    assert_notes("done@0#0=70 done@0#0=40");
}

SCRIPT(a_name_that_was_not_found_cancels_and_removes_nothing, gas_wait_delay(act, 1, told)) {
    apply(hero, "Grow");
    assert_rejected(gas_cancel(world, hero, gas_find_ability(defs, "Typo", NULL)),
                    GAS_ERROR_UNKNOWN_NAME, "ability");
    gas_error error;
    assert_rejected(gas_remove_effects(world, hero,
                                       &(gas_effect_filter){gas_find_effect(defs, "Typo", &error)}),
                    GAS_ERROR_ZERO_HANDLE, "give NULL");
    assert_int_equal(gas_cancel_all(world, hero), 1);
    assert_ok(gas_remove_effects(world, hero, NULL));
    assert_int_equal(stacks(hero, "Grow"), 0);
}
