/* Montages in a world, and play montage and wait. */
#include "rig.h"

static const char *wanted;
static gas_start_montage_desc options;

static void hear(gas_activation *act, const gas_task_result *result) {
    static const char *const WORDS[] = {
        [GAS_ANIMATION_NOTIFY] = "notify",     [GAS_ANIMATION_WINDOW_BEGIN] = "begin",
        [GAS_ANIMATION_WINDOW_END] = "end",    [GAS_MONTAGE_BLEND_OUT] = "blend_out",
        [GAS_MONTAGE_COMPLETED] = "completed", [GAS_MONTAGE_INTERRUPTED] = "interrupted",
        [GAS_MONTAGE_CANCELLED] = "cancelled"};
    note("%s%s@%g", WORDS[result->index], result->status == GAS_TASK_FAILED ? "!" : "",
         gas_to_seconds(result->elapsed));
    if (result->status != GAS_TASK_FIRED) gas_end(act);
}

static void perform(gas_activation *act) {
    gas_wait_montage(act, MONTAGE(wanted), &options, hear);
}

static void perform_and_end(gas_activation *act) {
    gas_wait_montage(act, MONTAGE(wanted), NULL, GAS_THEN_END);
}

static void start_performing(const char *ability, const char *montage, gas_start_montage_desc how) {
    open_defs(NULL);
    gas_define_ability(
        defs,
        &(gas_ability_desc){.name = "Act", .activate = perform, .callbacks = GAS_CALLBACKS(hear)});
    gas_define_ability(defs, &(gas_ability_desc){.name = "Brief", .activate = perform_and_end});
    start_rig();
    wanted = montage;
    options = how;
    activate(hero, ability, OWNER);
}

#define PERFORM(montage, ...)                                                                      \
    start_performing("Act", montage, (gas_start_montage_desc){__VA_ARGS__})

TEST(length_2_with_fades_of_a_quarter_blends_out_at_1_75_and_completes_at_2) {
    PERFORM("Plain", 0);
    advance(3);
    assert_notes("blend_out@1.75 completed@2");
    assert_montages(
        "0 plays Plain, 0 Plain enters section Default, 1.75 Plain blends out, 2 Plain completes");
    assert_int_equal(gas_next_montage(world, hero, (gas_active_montage){{0}, 0}).serial, 0);
}

TEST(replaced_at_1_by_one_that_fades_in_over_a_tenth_it_is_interrupted_at_1_and_gone_at_1_1) {
    PERFORM("Plain", 0);
    const gas_active_montage old = gas_playing_montage(world, hero, MONTAGE("Plain"));
    advance(1);
    gas_take_notices(world);
    play("Quick");
    assert_notes("interrupted!@1");
    assert_montages("1 Plain is interrupted, 1 plays Quick, 1 Quick enters section Default");
    advance(0.05);
    assert_near(info_of(old).weight, 0.5);
    assert_false(info_of(old).playing);
    advance(0.05);
    assert_true(root_x(world, hero) == 3);
    assert_status(gas_read_montage(world, old, &(gas_montage_info){.rate = 0}),
                  GAS_ERROR_STALE_HANDLE);
}

TEST(a_montage_in_another_slot_interrupts_nothing) {
    PERFORM("Plain", 0);
    play("Wink");
    advance(2);
    assert_notes("blend_out@1.75 completed@2");
}

TEST(cancelling_the_montage_fails_the_task_once) {
    PERFORM("Plain", 0);
    const gas_active_montage montage = gas_playing_montage(world, hero, MONTAGE("Plain"));
    advance(1.8);
    assert_status(gas_jump_to_section(world, montage, "Default"), GAS_REFUSED);
    assert_ok(gas_cancel_montage(world, montage, GAS_OWN_FADE));
    assert_status(gas_cancel_montage(world, montage, 0), GAS_ERROR_STALE_HANDLE);
    advance(1);
    assert_notes("blend_out@1.75 cancelled!@1.8");
}

TEST(cancelling_the_ability_stops_the_montage_and_ends_its_windows) {
    PERFORM("Swing", 0);
    advance(0.3);
    gas_take_notices(world);
    gas_cancel(world, hero, ABILITY("Act"));
    advance(3);
    assert_montages("0.3 Swing reaches Trail.End, 0.3 Swing is cancelled");
    assert_notes("");
}

TEST(a_montage_can_outlive_its_task) {
    PERFORM("Plain", .outlives_task = true);
    gas_cancel(world, hero, ABILITY("Act"));
    advance(2);
    assert_contains(timed_log(GAS_ON(MONTAGE)), "2 Plain completes");
}

TEST(then_end_waits_for_the_outcome_and_not_for_the_blend_out) {
    start_performing("Brief", "Plain", (gas_start_montage_desc){0});
    advance(3);
    assert_string_equal(timed_log(GAS_ON(ABILITY_ENDED)), "2 Brief ends: finished");
}

TEST(notifies_arrive_as_gameplay_events_at_their_own_instants_on_the_actors_clock) {
    PERFORM("Swing", .hear_notifies = true);
    gas_set_rate(world, hero, 0.5);
    gas_hold(world, hero, GAS_SECOND);
    advance(10);
    assert_events("1.5 Trail.Begin, 2 Hit, 3.5 Trail.End");
    assert_notes("begin@0.25 notify@0.5 end@1.25 blend_out@1.75 completed@2");
}

TEST(a_window_ends_when_its_actor_loses_its_animator_or_is_destroyed) {
    PERFORM("Swing", 0);
    advance(0.3);
    assert_ok(gas_set_animator(world, hero, (gas_animator_kind){0}));
    assert_notes("cancelled!@0.3");
    gas_set_animator(world, hero, ANIMATOR("Biped"));
    play("Swing");
    advance(0.3);
    gas_actor_destroy(world, hero);
    assert_events("0.25 Trail.Begin, 0.3 Trail.End, 0.55 Trail.Begin, 0.6 Trail.End");
    assert_ok(gas_world_validate(world));
}

TEST(a_section_loops_until_it_is_given_another_successor) {
    start_rig();
    const gas_active_montage reload = play("Reload");
    advance(1.2);
    assert_ok(gas_set_next_section(world, reload, "Shell", "Close"));
    assert_ok(gas_set_montage_rate(world, reload, 0));
    advance(1);
    assert_ok(gas_set_montage_rate(world, reload, 1));
    advance(5);
    assert_montages(
        "0 plays Reload, 0 Reload enters section Open, 0.5 Reload enters section Shell, 1 Reload enters section Shell, 2.5 Reload enters section Close, 3.5 Reload reaches Last, 3.5 Reload blends out, 3.5 Reload completes");
}

static void go_again(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    if (notice->reason == GAS_ANIMATION_NOTIFY)
        gas_jump_to_section(in, notice->active_montage, "Open");
}

static void replay_at_once(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    if (notice->reason == GAS_MONTAGE_STARTED)
        gas_start_montage(in, notice->actor, notice->montage, NULL);
}

static void play_ten(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    for (int i = 0; i < 10; i++)
        assert_true(gas_start_montage(in, notice->actor, MONTAGE("Plain"), NULL).serial);
}

static void start_listening(uint64_t kinds,
                            void (*listener)(gas_world *, const gas_notice *, void *)) {
    open_defs(NULL);
    gas_define_listener(defs, &(gas_listener_desc){"Ear", kinds, listener, .every_actor = true});
    start_rig();
}

TEST(a_reaction_to_a_notify_steers_what_follows_at_the_same_instant) {
    start_listening(GAS_ON(MONTAGE), go_again);
    const gas_active_montage reload = gas_start_montage(
        world, hero, MONTAGE("Reload"), &(gas_start_montage_desc){.section = "Close"});
    advance(1);
    assert_string_equal(info_of(reload).section, "Open");
}

TEST(a_montage_that_restarts_itself_for_ever_is_cut_and_the_world_goes_on) {
    start_listening(GAS_ON(MONTAGE), replay_at_once);
    gas_start_montage(world, hero, MONTAGE("Plain"), NULL);
    assert_status(gas_world_error(world)->status, GAS_ERROR_RUNAWAY);
    advance(3);
    assert_ok(gas_world_validate(world));
}

TEST(any_number_of_montages_may_start_in_one_callback_and_each_has_one_outcome) {
    start_listening(GAS_ON(EVENT), play_ten);
    send(hero, "Hit", OWNER);
    advance(3);
    size_t counts[GAS_ANIMATION_LINKED + 1] = {0};
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        if (gas_notice_at(notices, i)->kind == GAS_NOTICE_MONTAGE)
            counts[gas_notice_at(notices, i)->reason]++;
    assert_int_equal(counts[GAS_MONTAGE_STARTED], 10);
    assert_int_equal(counts[GAS_MONTAGE_INTERRUPTED], 9);
    assert_int_equal(counts[GAS_MONTAGE_COMPLETED], 1);
}

TEST(a_late_joiner_reads_a_montage_and_plays_it_from_there) {
    PERFORM("Swing", .rate = 2);
    advance(0.5);
    gas_take_notices(world);
    const gas_montage_info seen =
        info_of(gas_next_montage(world, hero, (gas_active_montage){{0}, 0}));
    assert_string_equal(seen.slot, "Body");
    assert_true(seen.playing && !seen.next_section && gas_task_exists(world, seen.task));
    gas_set_animator(world, orc, gas_animator_of(world, hero));
    gas_start_montage(world, orc, seen.montage,
                      &(gas_start_montage_desc){seen.rate, seen.section, seen.position});
    advance(1);
    assert_events("0.5 Trail.Begin, 0.625 Trail.End, 0.625 Trail.End");
}

TEST(a_late_joiner_does_the_same_in_reverse_and_a_named_first_section_plays_alone) {
    start(RIG_WITH("Reload: {", "Reload: {reverse: true, "));
    gas_set_animator(world, hero, ANIMATOR("Biped"));
    gas_set_animator(world, orc, ANIMATOR("Biped"));
    const gas_active_montage reload = play("Reload");
    assert_string_equal(info_of(reload).next_section, "Shell");
    gas_set_next_section(world, reload, "Shell", NULL);
    advance(0.625);
    const gas_montage_info seen = info_of(reload);
    assert_true(seen.rate == 1 && seen.position == GAS_SECONDS(0.375) && !seen.next_section);
    assert_string_equal(seen.section, "Open");
    gas_take_notices(world);
    gas_start_montage(world, orc, seen.montage,
                      &(gas_start_montage_desc){seen.rate, seen.section, seen.position});
    advance(1);
    assert_montages("0.625 plays Reload, 0.625 Reload enters section Open, 1 Reload blends out, "
                    "1 Reload blends out, 1 Reload completes, 1 Reload completes");
}

TEST(content_alone_plays_a_montage_whose_notify_deals_damage) {
    start_rig();
    activate(hero, "Slash", orc);
    advance(3);
    assert_string_equal(
        timed_log(GAS_ON(EXECUTED) | GAS_ON(ABILITY_ENDED)),
        "0 takes -1 Mana by Slash (cost), 0.5 takes -30 Health by Cut from hero, 2 Slash ends: finished");
}

TEST(with_a_reach_the_stock_body_finds_its_targets_at_the_notify) {
    start_rig();
    place(hero, 0, 0);
    place(orc, 9, 0);
    activate(hero, "Whirl", OWNER);
    advance(0.6);
    place(orc, 2, 0);
    advance(0.025);
    assert_near(value(orc, "Health"), 70);
    assert_near(value(hero, "Health"), 100);
}

TEST(an_ability_whose_owner_cannot_play_its_montage_fails_and_pays_nothing) {
    start_rig();
    activate(orc, "Slash", hero);
    assert_int_equal(running(orc, "Slash"), 0);
    assert_near(value(orc, "Mana"), 10);
    assert_contains(last_error.message, "no animator");
}
