#include "match.h"

static const char *const EXECUTIONS[] = {"local_predicted", "local_only", "server_initiated",
                                         "server_only"};
static const char *const SECURITIES[] = {"both", "start", "end", "neither"};

static size_t bodies[2]; /* How often code has run on the server, and on a client. */

static void pulse(gas_activation *act, const gas_task_result *result) {
    (void)result;
    bodies[act->world != world]++;
}

static void hum(gas_activation *act) {
    gas_wait_repeat(act, GAS_SECOND / 10, GAS_ENDLESS, pulse);
}

static player *begin(size_t execution, size_t security, const char *more) {
    char content[600];
    (void)snprintf(content, sizeof content,
                   "tags: [Humming]\n"
                   "abilities: {Hum: {native: Hum, input: go, owns_tags: Humming, execution: %s,"
                   " client_may: %s%s}}\n",
                   EXECUTIONS[execution], SECURITIES[security], more);
    open_defs(NULL);
    gas_define_body(defs,
                    &(gas_body_desc){"Hum", .activate = hum, .callbacks = GAS_CALLBACKS(pulse)});
    start(content);
    grant(hero, "Hum");
    serve(NULL);
    bodies[0] = bodies[1] = 0;
    return join(FAIR, hero);
}

static bool hums_on(gas_world *side) {
    assert_int_equal(gas_running(side, hero, ABILITY("Hum")),
                     gas_has_tag(side, hero, TAG("Humming")));
    return gas_running(side, hero, ABILITY("Hum"));
}

/* Notes "now" if the client has it at once; then who has the run, in capitals where its code runs.
 */
static void note_outcome(player *me) {
    const bool at_once = hums_on(me->world);
    play_for(0.4);
    bodies[0] = bodies[1] = 0;
    play_for(0.3);
    note("%s%s%s", at_once ? "now:" : "",
         !hums_on(world) ? "-"
         : bodies[0]     ? "S"
                         : "s",
         !hums_on(me->world) ? "-"
         : bodies[1]         ? "C"
                             : "c");
}

static void for_each_cell(void (*act)(player *me, size_t execution), const char *const *expected) {
    for (size_t execution = 0; execution < COUNT(EXECUTIONS); execution++) {
        char row[80] = "";
        for (size_t security = 0; security < COUNT(SECURITIES); security++) {
            player *me = begin(execution, security, "");
            act(me, execution);
            note_outcome(me);
            (void)snprintf(row + strlen(row), sizeof row - strlen(row), "%s%s", security ? " " : "",
                           take_notes());
            clean_up_now();
        }
        assert_string_equal(row, expected[execution]);
    }
}

static void client_activates(player *me, size_t execution) {
    (void)execution;
    const uint32_t refusals = ask(me, "Hum", OWNER);
    assert_true(!refusals || refusals == GAS_REFUSED_NETWORK);
}

static void client_presses(player *me, size_t execution) {
    (void)execution;
    assert_ok(gas_press(me->world, hero, INPUT("go"), NULL));
}

TEST(what_a_client_can_start_in_each_cell) {
    static const char *const EXPECTED[] = {"now:SC now:SC -- --", "now:-C now:-C now:-C now:-C",
                                           "SC SC -- --", "Sc Sc -- --"};
    for_each_cell(client_activates, EXPECTED);
    for_each_cell(client_presses, EXPECTED);
}

static void server_activates(player *me, size_t execution) {
    (void)me;
    assert_int_equal(activate(hero, "Hum", OWNER),
                     execution == GAS_LOCAL_ONLY ? GAS_REFUSED_NETWORK : 0);
}

TEST(what_the_server_can_start_in_each_cell) {
    for_each_cell(server_activates, (const char *const[]){"SC SC SC SC", "-- -- -- --",
                                                          "SC SC SC SC", "Sc Sc Sc Sc"});
}

static void set_going(player *me, size_t execution) {
    (execution == GAS_LOCAL_ONLY ? client_activates : server_activates)(me, execution);
    play_for(0.3);
}

static void client_cancels_all(player *me, size_t execution) {
    set_going(me, execution);
    gas_cancel_all(me->world, hero);
}

static void client_cancels_the_run(player *me, size_t execution) {
    set_going(me, execution);
    gas_cancel_run(me->world, gas_next_run(me->world, hero, ABILITY("Hum"), (gas_run){0}));
}

TEST(what_a_client_can_end_in_each_cell) {
    static const char *const EXPECTED[] = {"-- now:SC -- now:SC", "-- -- -- --",
                                           "-- now:SC -- now:SC", "-- now:Sc -- now:Sc"};
    for_each_cell(client_cancels_all, EXPECTED);
    for_each_cell(client_cancels_the_run, EXPECTED);
}

TEST(a_client_that_may_not_end_a_run_cannot_retrigger_it) {
    player *me = begin(GAS_LOCAL_PREDICTED, GAS_CLIENT_MAY_START, ", retrigger: true");
    assert_int_equal(ask(me, "Hum", OWNER), 0);
    assert_int_equal(ask(me, "Hum", OWNER), GAS_REFUSED_NETWORK);
    play_for(0.5);
    assert_int_equal(times_served(GAS_NOTICE_ABILITY_ACTIVATED), 1);
}

TEST(a_forbidden_press_is_not_buffered) {
    player *me = begin(GAS_LOCAL_PREDICTED, GAS_CLIENT_MAY_NEITHER, ", input_buffer: 5");
    gas_press(me->world, hero, INPUT("go"), NULL);
    play_for(0.3);
    gas_add_tag(world, hero, TAG("Humming"));
    assert_int_equal(running(hero, "Hum"), 0);
}

TEST(the_server_runs_a_local_only_ability_of_an_actor_that_nobody_owns) {
    begin(GAS_LOCAL_ONLY, GAS_CLIENT_MAY_DEFAULT, "");
    assert_int_equal(activate(orc, "Hum", OWNER), 0);
}

TEST(tagged_calls_are_sent) {
    start("tags: [Spell]\nabilities: {A: &a {tags: Spell, steps: {wait: 9}}, B: *a, C: {}}");
    grant(hero, "A"), grant(hero, "B"), grant(hero, "C");
    serve(NULL);
    player *me = join(FAIR, hero);
    assert_int_equal(gas_activate_tagged(me->world, hero, QUERY("Spell"), NULL), 2);
    play_for(0.3);
    assert_int_equal(gas_running(world, hero, (gas_ability){0}), 2);
    assert_int_equal(gas_cancel_tagged(me->world, hero, QUERY("Spell")), 2);
    play_for(0.3);
    assert_int_equal(gas_running(world, hero, (gas_ability){0}), 0);
}

static const char LOCAL[] =
    "tags: [Stunned, Waving, Resting, Hurt, Cue.Wave, Cue.Flinch, Cue.Hello]\n"
    "attribute_sets: {Stats: {Zoom: 1}}\n"
    "effects:\n"
    "  Zoom: {duration: 0.6, modifiers: {attribute: Zoom, add: 1}}\n"
    "  Stun: {duration: 0.2, grants_tags: Stunned}\n"
    "abilities:\n"
    "  Wave: {execution: local_only, owns_tags: Waving, cancelled_by: Stunned,\n"
    "         cooldown: {duration: 2, tags: Resting},\n"
    "         steps: [{apply: Zoom, to: self}, {wait: 1}, {cue: Cue.Wave}]}\n"
    "  Flinch: {execution: local_only, trigger: {event: Hurt}, steps: {cue: Cue.Flinch}}\n"
    "  Greet: {execution: local_only, trigger: granted, steps: {cue: Cue.Hello}}\n";

static player *begin_local(weather sky) {
    start(LOCAL);
    grant(hero, "Wave"), grant(hero, "Flinch");
    serve(NULL);
    return join(sky, hero);
}

IN_ALL_WEATHERS(a_local_only_run_and_its_effects_outlast_corrections) {
    player *me = begin_local(sky);
    const gas_time began = gas_now(me->world);
    ask(me, "Wave", OWNER);
    for (gas_time age = 0; age < 2500 * GAS_MILLISECOND; age = gas_now(me->world) - began) {
        assert_near(seen(me, hero, "Zoom"), age < GAS_SECONDS(0.6) ? 2 : 1);
        assert_int_equal(sees_tag(me, hero, "Waving"), age < GAS_SECOND);
        assert_int_equal(sees_tag(me, hero, "Resting"), age < 2 * GAS_SECOND);
        frame();
    }
    assert_string_equal(told(me, GAS_NOTICES_CUES | GAS_ON(TAG_ADDED) | VERDICTS),
                        "hero gains tag Waving; hero gains tag Resting; hero plays cue Cue.Wave");
    assert_int_equal(client_view(me).commands + times_served(GAS_NOTICE_ABILITY_ACTIVATED), 0);
}

IN_ALL_WEATHERS(local_only_abilities_hear_what_the_server_does) {
    player *me = begin_local(sky);
    ask(me, "Wave", OWNER);
    gas_add_tag(world, hero, TAG("Stunned"));
    send(hero, "Hurt", orc);
    grant(hero, "Greet");
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_ABILITY_REFUSED), 0);
    assert_string_equal(told(me, GAS_NOTICES_CUES | GAS_ON(ABILITY_ENDED)),
                        "hero's Wave ends: cancelled; "
                        "hero plays cue Cue.Hello; hero's Greet ends: finished; "
                        "hero plays cue Cue.Flinch; hero's Flinch ends: finished");
}

static const char SCOPE[] =
    "tags: [Aiming]\n"
    "attribute_sets: {Stats: {Zoom: 1}}\n"
    "timelines: {Sway: {tracks: {X: {kind: float, keys: {0: 0, 9: 1}}}}}\n"
    "graphs: {Sway: {nodes: {go: {kind: start, then: act}, act: {kind: timeline, timeline: Sway}}}}\n"
    "effects:\n"
    "  Zoom: {duration: infinite, modifiers: {attribute: Zoom, add: 1}}\n"
    "  Rifle: {duration: 1, grants_abilities: Aim}\n"
    "abilities:\n"
    "  Aim: {execution: local_only, owns_tags: Aiming, native: Aim}\n"
    "  Sway: {execution: local_only, graph: Sway}\n"
    "  Borrow: {execution: local_only, steps: {apply: Rifle, to: self}}\n"
    "  Equip: {steps: {apply: Rifle, to: self}}\n"
    "  Other: {}\n";

static void raise_scope(gas_activation *act) {
    gas_apply_for_run(act, act->actor, EFFECT("Zoom"));
}

static void lower_scope(gas_activation *act, gas_end_reason reason) {
    (void)act;
    note("%s", reason == GAS_END_REVOKED ? "revoked" : "ended");
}

static player *begin_scope(weather sky) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Aim", .activate = raise_scope, .end = lower_scope});
    start(SCOPE);
    grant(hero, "Borrow");
    serve(NULL);
    return join(sky, hero);
}

static void assert_scope_is_down(player *me) {
    assert_string_equal(take_notes(), "revoked");
    assert_near(seen(me, hero, "Zoom"), 1);
    assert_false(sees_tag(me, hero, "Aiming"));
    assert_int_equal(gas_running(me->world, hero, (gas_ability){0}), 0);
    assert_ok(gas_world_validate(me->world));
}

IN_ALL_WEATHERS(a_local_only_run_ends_when_the_server_revokes_its_ability) {
    player *me = begin_scope(sky);
    const gas_ability_spec specs[] = {grant(hero, "Aim"), grant(hero, "Sway")};
    play_for(1);
    assert_int_equal(ask(me, "Aim", OWNER) | ask(me, "Sway", OWNER), 0);
    play_for(0.3);
    assert_near(seen(me, hero, "Zoom"), 2);
    gas_revoke(world, specs[0]), gas_revoke(world, specs[1]);
    play_for(2);
    assert_scope_is_down(me);
    assert_int_equal(gas_next_playback(me->world, hero, (gas_playback){0}).serial, 0);
    assert_int_equal(times_heard(me, GAS_NOTICE_ABILITY_REVOKED), 2);
    assert_string_equal(told(me, GAS_ON(ABILITY_ENDED) | VERDICTS),
                        "hero's Aim ends: revoked; hero's Sway ends: revoked");
}

IN_ALL_WEATHERS(what_a_local_only_effect_grants_lasts_as_long_as_it_does) {
    player *me = begin_scope(sky);
    ask(me, "Borrow", OWNER);
    play_for(0.4);
    assert_int_equal(ask(me, "Aim", OWNER), 0);
    play_for(0.4);
    assert_near(seen(me, hero, "Zoom"), 2);
    play_for(0.4);
    assert_scope_is_down(me);
}

TEST(a_local_only_run_ends_when_its_grant_was_mispredicted) {
    player *me = begin_scope(FAIR);
    const gas_ability_spec spec = grant(hero, "Equip");
    play_for(0.5);
    gas_revoke(world, spec);
    grant(hero, "Other"), grant(hero, "Other"), grant(hero, "Other");
    assert_int_equal(ask(me, "Equip", OWNER), 0);
    assert_int_equal(ask(me, "Aim", OWNER), 0);
    play_for(0.5);
    assert_scope_is_down(me);
    assert_agrees(me);
}
