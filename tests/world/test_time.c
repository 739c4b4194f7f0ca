#include "../support/stage.h"

#define TIMED (GAS_ON(EXECUTED) | GAS_ON(EFFECT_REMOVED) | GAS_ON(ABILITY_ENDED))

static const char CONTENT[] =
    "clocks: Turn\n"
    "attribute_sets: {Stats: {N: 0}}\n"
    "effects:\n"
    "  A: {duration: 2, period: 1, tick_on_apply: false, "
    "modifiers: {attribute: N, add: 1}}\n"
    "  B: {duration: 1, period: 0.5, tick_on_apply: false, "
    "modifiers: {attribute: N, add: 1}}\n"
    "  Fast: {duration: infinite, period: 0.007, tick_on_apply: false, "
    "modifiers: {attribute: N, add: 1}}\n"
    "  Poison: {clock: Turn, duration: 3, period: 1, tick_on_apply: false, "
    "modifiers: {attribute: N, add: 1}}\n"
    "abilities: {Wait: {steps: [{wait: 2}]}, "
    "Rest: {cooldown: {duration: 2, clock: Turn}}}";

TEST(frames_and_milliseconds_are_exact_and_seconds_round_to_the_nearest_unit) {
    const int rates[] = {24, 30, 60, 120, 144, 1000};
    for (size_t i = 0; i < COUNT(rates); i++)
        assert_true(gas_seconds(1.0 / rates[i]) * rates[i] == GAS_SECOND);
    assert_true(gas_seconds(0.6 / (double)GAS_SECOND) == 1 &&
                gas_seconds(0.4 / (double)GAS_SECOND) == 0);
}

TEST(at_one_instant_ticks_come_first_then_expiries_oldest_first_then_tasks) {
    start(CONTENT);
    activate(hero, "Wait", OWNER);
    apply(orc, "A");
    advance(1);
    apply(hero, "B");
    advance(0.75);
    gas_take_notices(world);
    advance(1);
    assert_string_equal(take_log(TIMED), "orc takes +1 N by A; hero takes +1 N by B; orc's A "
                                         "expires; hero's B expires; hero's Wait ends: finished");
}

TEST(many_timers_at_one_instant_run_oldest_first_however_they_were_set) {
    enum { CROWD = 300 };
    start("effects: {Long: {duration: 1000}}");
    gas_active_effect effects[CROWD];
    for (size_t i = 0; i < CROWD; i++)
        effects[i] = apply(spawn(world, 0), "Long").active_effect;
    uint64_t seed = 5;
    for (size_t i = 0; i < (size_t)10 * CROWD; i++)
        gas_set_time_left(world, effects[pick(&seed, CROWD)], GAS_SECOND * (1 + pick(&seed, 100)));
    gas_take_notices(world);
    advance(1000);
    const gas_notices notices = gas_take_notices(world);
    assert_int_equal(notices.count, CROWD);
    for (size_t i = 1; i < notices.count; i++) {
        const gas_notice *before = gas_notice_at(notices, i - 1);
        const gas_notice *after = gas_notice_at(notices, i);
        assert_true(before->time < after->time ||
                    (before->time == after->time && before->actor.id < after->actor.id));
    }
}

TEST(slicing_a_step_changes_nothing_at_any_rate) {
    const double rates[] = {1, 0.1, 1.0 / 3, 2.7, 1000};
    start(CONTENT);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    uint64_t seed = 11;
    for (size_t i = 0; i < COUNT(rates); i++) {
        gas_restore(world, snapshot);
        apply(hero, "Fast");
        advance(0.0031);
        gas_set_rate(world, hero, rates[i]);
        gas_snapshot *before = gas_snapshot_create(world);
        const gas_time length = GAS_SECONDS(0.21);
        gas_advance(world, length);
        const uint64_t whole = gas_world_hash(world);
        const gas_time reading = GAS_SECONDS(0.0031) + (gas_time)floor((double)length * rates[i]);
        const gas_time ticks = reading / GAS_SECONDS(0.007);
        assert_true(gas_actor_now(world, hero, (gas_clock){0}) == reading);
        assert_near(value(hero, "N"), (double)ticks);
        gas_restore(world, before);
        for (gas_time left = length, step; left; left -= step) {
            step = left < 1000 ? left : pick(&seed, (size_t)left / 3 + 1);
            gas_advance(world, step);
        }
        assert_true(gas_world_hash(world) == whole);
        gas_snapshot_destroy(before);
    }
    gas_snapshot_destroy(snapshot);
}

TEST(at_rate_zero_effects_and_tasks_hold_and_named_clocks_do_not) {
    start(CONTENT);
    apply(hero, "A");
    apply(hero, "Poison");
    activate(hero, "Wait", OWNER);
    gas_set_rate(world, hero, 0);
    advance(100);
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    assert_near(value(hero, "N"), 1);
    gas_set_rate(world, hero, 2);
    advance(0.999);
    assert_int_equal(running(hero, "Wait"), 1);
    advance(0.001);
    assert_int_equal(running(hero, "Wait") + stacks(hero, "A"), 0);
}

TEST(each_actor_reads_a_named_clock_for_itself_from_zero) {
    start(CONTENT);
    activate(hero, "Rest", OWNER);
    activate(orc, "Rest", OWNER);
    gas_advance_actor_clock(world, hero, CLOCK("Turn"), GAS_SECOND);
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    assert_int_equal(activate(hero, "Rest", OWNER), 0);
    assert_int_equal(activate(orc, "Rest", OWNER), GAS_REFUSED_COOLDOWN);
    assert_true(gas_actor_now(world, hero, CLOCK("Turn")) == 2 * GAS_SECOND);
    assert_true(gas_actor_now(world, spawn(world, 0), CLOCK("Turn")) == 0);
}

static void die(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    gas_actor_destroy(in, notice->actor);
    apply(spawn(in, 9), "Poison");
}

TEST(an_actor_can_die_in_the_middle_of_its_own_turn) {
    open_defs(NULL);
    gas_define_listener(defs, &(gas_listener_desc){"Die", GAS_ON(EXECUTED), die});
    start(CONTENT);
    gas_listen(world, hero, LISTENER("Die"));
    apply(hero, "Poison");
    assert_ok(gas_advance_actor_clock(world, hero, CLOCK("Turn"), 5 * GAS_SECOND));
    assert_false(gas_actor_exists(world, hero));
    assert_true(gas_time_left(world, gas_actor_find(world, 9), EFFECT("Poison")) == 3 * GAS_SECOND);
}

TEST(a_hold_stops_a_clock_for_a_while_and_overlaps_others_and_a_change_of_rate) {
    start(CONTENT);
    activate(hero, "Wait", OWNER);
    advance(1);
    gas_hold(world, hero, GAS_SECOND);
    advance(0.5);
    gas_hold(world, hero, GAS_SECONDS(0.1));
    gas_set_rate(world, hero, 2);
    gas_world *other = another_world(NULL);
    const gas_actor copy = gas_actor_copy(other, world, hero);
    assert_true(gas_hold_left(other, copy) == GAS_SECONDS(0.5) &&
                gas_actor_now(world, hero, (gas_clock){0}) == GAS_SECOND);
    advance(0.999);
    assert_int_equal(running(hero, "Wait"), 1);
    advance(0.001);
    assert_int_equal(running(hero, "Wait"), 0);
}

static void note_tick(gas_activation *act, const gas_task_result *tick) {
    (void)act;
    note("%g", gas_to_seconds(tick->time));
}

static void start_ticking(gas_activation *act) {
    gas_wait_ticks(act, note_tick);
}

TEST(the_next_timer_follows_rates_and_leaves_out_named_clocks) {
    start(CONTENT);
    apply(hero, "Poison");
    assert_true(gas_next_timer(world) == GAS_FOREVER && gas_next_timer(NULL) == GAS_FOREVER);
    advance(1);
    apply(hero, "A");
    assert_true(gas_next_timer(world) == GAS_SECONDS(2));
    gas_set_rate(world, hero, 4);
    assert_true(gas_next_timer(world) == GAS_SECONDS(1.25));
}

TEST(a_step_made_in_parts_ticks_once_for_its_whole_length) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Tick", .activate = start_ticking,
                                                 .callbacks = GAS_CALLBACKS(note_tick)});
    start(CONTENT);
    assert_false(gas_is_ticking(world));
    activate(hero, "Tick", OWNER);
    apply(hero, "A");
    assert_true(gas_is_ticking(world));
    gas_snapshot *before = gas_snapshot_create(world);
    advance(1.5);
    assert_notes("1.5");
    const uint64_t whole = gas_world_hash(world);
    gas_restore(world, before);
    gas_snapshot_destroy(before);
    assert_ok(gas_advance_timers(world, GAS_SECOND));
    assert_near(value(hero, "N"), 1);
    assert_notes("");
    advance(0.5);
    assert_notes("1.5");
    assert_true(gas_world_hash(world) == whole);
    assert_rejected(gas_advance_timers(world, -1), GAS_ERROR_BAD_NUMBER, "the step");
}
