/* What requests show of a game, now and in its recent frames. */
#include "asking.h"

TEST(an_actor_is_shown_with_all_that_it_has) {
    start_inspecting(NULL);
    apply_from(orc, hero, "Haste");
    apply(hero, "Burn");
    activate(hero, "Fireball", orc);
    advance(0.25);
    request("view" ACTOR "\nattribute=speed", hero.id);
    assert_answer("actor.name", "hero");
    assert_answer("actor.attributes.*.name", "Health, Mana, Speed");
    assert_answer("actor.attributes.*.value", "95, 40, 15");
    assert_answer("actor.explained", "Speed");
    assert_answer("actor.why.*.kind", "base, modifier, channel, result");
    assert_answer("actor.why.1.effect", "Haste");
    assert_answer("actor.why.1.source", "orc");
    assert_answer("actor.why.1.value", "1.5");
    assert_answer("actor.tags", "[{'name': 'State.Burning', 'count': 1, 'loose': 0}]");
    assert_answer("actor.effects.*.left", "none, 2.75, 1.75");
    assert_answer("actor.runs.0.target", "orc");
    assert_contains(answer("actor.runs.0.text"), "at wait");
    assert_contains(answer("actor.abilities.0.refused"), "1.75");
    assert_answer("time", "0.25");
}

TEST(an_actor_that_has_gone_is_said_not_to_exist) {
    start_inspecting(NULL);
    gas_actor_destroy(world, orc);
    request("view" ACTOR, orc.id);
    assert_answer("actor.exists", "false");
    assert_answer("actor.attributes", "none");
}

TEST(a_graph_is_shown_with_its_variables_waits_and_signals) {
    start_inspecting(NULL);
    request("view");
    pull_lever();
    run_frames(4);
    request("view\nactor=0");
    assert_answer("actor.graphs.0.name", "Gate");
    assert_answer("actor.graphs.0.variables", "[{'name': 'pulls', 'value': '1'}]");
    assert_answer("actor.graphs.0.waiting", "[{'node': 'creak', 'state': 'waiting', 'left': 0.6}]");
    assert_answer("actor.signals.*.to", "creak, count");
    assert_answer("actor.signals.*.from", "lever, lever");
    assert_answer("actor.signals.0.age", "0.4");
    run_frames(40);
    request("view\nactor=0");
    assert_answer("actor.signals", "[]");
    assert_answer("actor.graphs.0.waiting", "[]");
}

TEST(an_actor_that_the_host_does_not_name_goes_by_content_template_or_number) {
    start_inspecting(NULL);
    request("view");
    pull_lever();
    run_frames(11);
    gas_spawn(world, (gas_template){handle_of(GAS_KIND_TEMPLATE, "Wisp")}, NULL);
    spawn(world, 77);
    spawn(world, 0);
    request("view\ncount=10");
    assert_answer("actors.rows.*.name", "hero, orc, Sentry, Wisp #4, actor 77, actor #6");
    const gas_actor sentry = gas_actor_find(world, gas_key_named("Sentry"));
    gas_actor_destroy(world, sentry);
    request("view" ACTOR "\nafter=0", sentry.id);
    assert_contains(answer("log.lines.*.text"), "Sentry is destroyed");
    run_frames(10);
    request("view\nafter=0");
    assert_contains(answer("log.lines.*.text"), "Wisp #4 is destroyed");
}

TEST(a_run_between_the_rounds_of_a_loop_is_at_no_step) {
    start("tags: [Tick]\n"
          "abilities: {Pulse: {steps: {repeat: forever, every: 1, steps: {cue: Tick}}}}");
    inspect(world, NULL);
    activate(hero, "Pulse", orc);
    request("view" ACTOR, hero.id);
    assert_answer("actor.runs.0.text", "Pulse");
}

TEST(the_list_is_a_window_on_those_that_match_by_name_or_tag) {
    start_inspecting(NULL);
    for (uint64_t key = 100; key < 10100; key++) {
        const gas_actor actor = spawn(world, key);
        if (key % 1000 == 7) gas_add_tag(world, actor, TAG("State.Stunned"));
    }
    request("view\nfrom=10000\ncount=30");
    assert_answer("actors.total", "10002");
    assert_answer("actors.rows.*.name", "actor 10098, actor 10099");
    request("view\nfind=state\nfrom=1\ncount=2");
    assert_answer("actors.total", "10");
    assert_answer("actors.rows.*.name", "actor 2007, actor 3007");
    request("view\nfind=  900   State.Stunned ACT\ncount=5");
    assert_answer("actors.rows.*.name", "actor 9007");
}

TEST(the_log_has_what_an_actor_has_done_and_suffered_since_the_last_line) {
    start_inspecting(NULL);
    request("view");
    apply(orc, "Haste");
    apply_from(hero, orc, "Burn");
    request("view" ACTOR "\nafter=0", hero.id);
    assert_answer("log.lines.*.text",
                  "orc gets Burn from hero, orc takes -5 Health by Burn from hero");
    const unsigned long last = strtoul(answer("log.last"), NULL, 10);
    run_frames(10);
    request("view" ACTOR "\nafter=%lu", hero.id, last);
    assert_answer("log.lines.*.frame", "10");
    assert_int_equal(strtoul(answer("log.standing"), NULL, 10), last);
}

TEST(a_log_keeps_words_that_were_put_together_in_play) {
    start_inspecting(NULL);
    request("view");
    pull_lever();
    run_frames(11);
    gas_take_notices(world);
    gas_take_notices(world);
    request("view\nafter=0");
    assert_contains(answer("log.lines.*.text"), "</b> wakes");
}

TEST(a_restore_takes_back_the_lines_that_it_undoes) {
    start_inspecting(NULL);
    request("view");
    apply(hero, "Haste");
    gas_snapshot *before = gas_snapshot_create(world);
    apply(orc, "Haste");
    request("view\nafter=0");
    assert_answer("log.lines.*.number", "1, 2");
    gas_restore(world, before);
    gas_snapshot_destroy(before);
    apply(hero, "Haste");
    request("view\nafter=2");
    assert_answer("log.standing", "1");
    assert_answer("log.lines.*.number", "3");
}

TEST(a_log_that_has_overflowed_says_so) {
    start_inspecting(NULL);
    request("view");
    pull_lever();
    run_frames(11);
    for (int i = 0; i < 10000; i++) {
        gas_add_tag(world, orc, TAG("State.Stunned"));
        gas_remove_tag(world, orc, TAG("State.Stunned"));
    }
    request("view" ACTOR "\nafter=5", hero.id);
    assert_answer("log.standing", "5");
    assert_answer("log.gap", "true");
    assert_answer("log.lines", "[]");
    request("view\nafter=%lu", strtoul(answer("log.last"), NULL, 10) - 10);
    assert_answer("log.gap", "false");
}

TEST(a_past_frame_is_shown_as_it_was_and_the_game_is_left_alone) {
    start_inspecting(NULL);
    assert_contains(refusal_of("view\nframe=x"), "whole number");
    request("history");
    apply(hero, "Burn");
    run_frames(15);
    pull_lever();
    run_frames(25);
    const uint64_t hash = gas_world_hash(world);
    request("view" ACTOR "\nframe=12\ncount=9", hero.id);
    assert_answer("time", "1.2");
    assert_answer("actor.attributes.0.value", "90");
    assert_answer("actor.effects.0.left", "1.8");
    assert_answer("actors.rows.*.name", "hero, orc");
    assert_answer("game.frame", "40");
    request("view\nactor=0\nframe=14");
    assert_answer("actor.signals", "[]");
    request("view\nactor=0\nframe=16");
    assert_answer("actor.signals.*.to", "creak, count");
    assert_true(gas_world_hash(world) == hash);
    request("view" ACTOR "\ncount=9", hero.id);
    assert_answer("actor.effects", "[]");
    assert_answer("actors.rows.*.name", "hero, orc, Sentry");
}

TEST(only_the_latest_frames_are_kept_but_for_one_that_is_being_looked_at) {
    start_inspecting(&(gas_inspector_desc){.history_frames = 10});
    request("view");
    run_frames(1);
    assert_contains(refusal_of("view\nframe=0"), "no earlier frame");
    request("history");
    run_frames(29);
    request("view\nframe=3");
    assert_answer("frame", "20");
    run_frames(100);
    request("view\nframe=20");
    assert_answer("time", "2");
    run_frames(400);
    request("view");
    assert_answer("game.history.first", "520");
    request("history\non=false");
    assert_answer("game.history", "none");
}

TEST(kept_frames_stay_within_their_bytes) {
    start_inspecting(&(gas_inspector_desc){.history_bytes = 100000});
    request("history");
    run_frames(500);
    request("view");
    assert_in_range(strtoul(answer("game.history.bytes"), NULL, 10), 50000, 100000);
    assert_answer("game.history.last", "499");
    for (uint64_t key = 100; key < 1100; key++)
        spawn(world, key);
    run_frames(1);
    request("view");
    assert_answer("game.history", "{'count': 0, 'bytes': 0}");
}

TEST(a_game_that_has_paused_itself_keeps_its_frames) {
    start_inspecting(&(gas_inspector_desc){.history_frames = 10});
    request("history");
    run_frames(5);
    for (int i = 0; i < 50; i++)
        assert_true(gas_inspector_frame(inspector));
    request("view\nframe=0");
    assert_answer("time", "0");
}

TEST(the_definitions_are_listed_by_name) {
    start_inspecting(NULL);
    request("names");
    assert_answer("abilities", "['Fireball']");
    assert_answer("graphs", "['Gate', 'Guard']");
    assert_contains(answer("effects.*"), "Burn");
    assert_contains(answer("tags.*"), "State.Stunned");
}

TEST(a_bad_request_says_what_is_wrong_with_it) {
    start_inspecting(NULL);
    assert_string_equal(refusal_of("veiw"), "no request is named 'veiw'; did you mean 'view'?");
    assert_string_equal(refusal_of("step\nframe=1"), "step has no key 'frame'; it has frames");
    assert_string_equal(refusal_of("view\nactor"), "'actor' is not key=value");
    assert_string_equal(refusal_of("view\nactor=1\nactor=2"), "actor is given twice");
    assert_contains(refusal_of("view\ncount=501"), "from 0 to 500, not '501'");
    assert_contains(refusal_of("view\ncount=1\nfind=a b c d e f g h i"), "at most 8 words");
    assert_contains(refusal_of("view\nfind=%9000s", ""), "over 8192 bytes");
    assert_contains(refusal_of("view%c", 0), "not text");
    assert_contains(refusal_of("\xFF\"<"), "no request is named");
    assert_contains(gas_inspector_ask(inspector, NULL, 0), "not text");
    request("view\r\n\r\nactor=0\r\n");
}
