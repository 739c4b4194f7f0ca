/* What an inspector does not do: to a game that is only watched, or is recording, replaying,
 * rolling back or networked. */
#include "../net/match.h"
#include "asking.h"

static void act_at_random(gas_world *in, uint64_t *seed) {
    const gas_actor actor = gas_actor_find(in, 1 + pick(seed, 2));
    const uint32_t choice = pick(seed, 8);
    if (choice == 0) gas_apply(in, actor, EFFECT("Burn"), NULL, NULL);
    if (choice == 1)
        gas_activate_once(in, actor, ABILITY("Fireball"), 1, &(gas_activate_desc){actor}, NULL);
    if (choice == 2) gas_spawn(in, (gas_template){handle_of(GAS_KIND_TEMPLATE, "Wisp")}, NULL);
    if (choice == 3)
        gas_fire_remote_event(in, (gas_label){handle_of(GAS_KIND_LABEL, "Pull")}, actor, 0);
    gas_advance(in, TICK);
}

static gas_world *recorded_world(uint64_t notices) {
    gas_world *made = another_world(&(gas_world_desc){.notices = notices, .audit_changes = true});
    spawn(made, HERO);
    spawn(made, ORC);
    gas_start_graph(made, OWNER, (gas_graph){handle_of(GAS_KIND_GRAPH, "Gate")}, NULL);
    assert_ok(gas_start_recording(made, NULL));
    return made;
}

static void assert_same_notices(gas_notices first, gas_notices second) {
    assert_int_equal(first.count, second.count);
    for (size_t i = 0; i < first.count; i++) {
        assert_int_equal(gas_notice_at(first, i)->kind, gas_notice_at(second, i)->kind);
        assert_true(gas_notice_at(first, i)->key == gas_notice_at(second, i)->key);
    }
}

static void assert_same_recordings(gas_world *first, gas_world *second) {
    gas_blob replays[2];
    assert_ok(gas_save_recording(first, &replays[0]));
    assert_ok(gas_save_recording(second, &replays[1]));
    assert_int_equal(replays[0].size, replays[1].size);
    assert_memory_equal(replays[0].data, replays[1].data, replays[0].size);
    gas_blob_free(&replays[0]);
    gas_blob_free(&replays[1]);
}

TEST(a_watched_game_has_the_same_notices_hashes_and_recording_as_any_other) {
    static const uint64_t MASKS[] = {0, GAS_NOTICES_ALL, GAS_ON(EXECUTED), UINT64_MAX};
    for (uint64_t round = 0; round < 2 * COUNT(MASKS); round++) {
        start(GAME);
        gas_world *plain = recorded_world(MASKS[round % COUNT(MASKS)]);
        gas_world *watched = recorded_world(MASKS[round % COUNT(MASKS)]);
        inspect(watched, &(gas_inspector_desc){.history_frames = 20});
        uint64_t seeds[] = {round, round, round};
        for (unsigned frame = 0; frame < 150; frame++) {
            if (frame % 50 == 40) request("detach");
            if (frame % 50 < 40) {
                request("history");
                request("break\ngraph=Gate\nnode=creak");
                request("view" ACTOR "\nafter=0\ncount=9", pick(&seeds[2], 2) ? hero.id : 0);
                refusal_of("view" ACTOR "\nframe=%u", orc.id, pick(&seeds[2], 120));
            }
            assert_true(gas_inspector_frame(inspector));
            act_at_random(plain, &seeds[0]);
            act_at_random(watched, &seeds[1]);
            assert_same_notices(gas_take_notices(plain), gas_take_notices(watched));
            assert_ok(gas_world_validate(watched));
        }
        assert_ok(gas_world_compare(plain, watched));
        assert_same_recordings(plain, watched);
        clean_up_now();
    }
}

TEST(by_default_requests_only_look) {
    start_inspecting(&(gas_inspector_desc){0});
    assert_string_equal(refusal_of("pause"), "cannot pause: the game has not set allow_control");
    assert_contains(refusal_of("step"), "allow_control");
    assert_contains(refusal_of("reload"), "allow_control");
    assert_contains(refusal_of("apply" ACTOR "\nname=Burn", hero.id), "allow_control");
    request("break\nability=Fireball");
    activate(hero, "Fireball", orc);
    assert_int_equal(run_frames(2), 2);
    request("view");
    assert_answer("game.stop.text", "hero activates Fireball");
    assert_contains(answer("game.cannot.change"), "allow_control");
}

TEST(a_change_is_recorded_as_a_command_and_a_replay_takes_none) {
    start_inspecting(NULL);
    gas_start_recording(world, NULL);
    run_frames(2);
    request("pause");
    request("apply" ACTOR "\nname=Burn", hero.id);
    request("grant" ACTOR "\nname=Fireball", hero.id);
    request("activate" ACTOR "\nname=Fireball\ntarget=%" PRIu64, hero.id, orc.id);
    request("tag" ACTOR "\nname=State.Stunned", orc.id);
    request("set" ACTOR "\nname=Mana\nvalue=3", orc.id);
    request("resume");
    run_frames(20);
    assert_int_equal(gas_recording_of(world).saves, 1);
    gas_blob bytes;
    assert_ok(gas_save_recording(world, &bytes));
    gas_world *viewer = another_world(NULL);
    gas_replay *replay = gas_replay_open(viewer, bytes.data, bytes.size, NULL);
    gas_blob_free(&bytes);
    inspect(viewer, NULL);
    while (!gas_replay_has_ended(replay)) {
        assert_contains(refusal_of("apply" ACTOR "\nname=Burn", hero.id), "playing a replay");
        request("step");
        assert_true(gas_inspector_frame(inspector));
        assert_ok(gas_replay_step(replay));
    }
    gas_replay_close(replay);
    assert_ok(gas_world_compare(world, viewer));
    gas_advance(viewer, TICK);
    request("apply" ACTOR "\nname=Burn", hero.id);
}

TEST(a_game_that_rolls_back_is_not_paused_or_changed_and_hits_a_breakpoint_once) {
    start_inspecting(NULL);
    grant(hero, "Fireball");
    request("view");
    gas_snapshot *confirmed = gas_snapshot_create(world);
    run_frames(3);
    for (int frame = 0; frame < 4; frame++) {
        if (frame == 1) request("break\nability=Fireball");
        assert_true(gas_inspector_frame(inspector));
        gas_restore(world, confirmed);
        activate(hero, "Fireball", orc);
        gas_advance(world, (4 + frame) * TICK);
    }
    gas_snapshot_destroy(confirmed);
    assert_true(gas_inspector_frame(inspector));
    assert_contains(refusal_of("apply" ACTOR "\nname=Burn", hero.id), "rolling back");
    assert_contains(refusal_of("pause"), "rolling back");
    request("view" ACTOR "\nafter=0", hero.id);
    assert_answer("game.breakpoints.0.hits", "1");
    assert_null(strstr(strstr(answer("log.lines.*.text"), "activates") + 1, "activates"));
    run_frames(600);
    request("pause");
}

static void take_step(gas_world *in, void *user) {
    (void)user;
    gas_advance(in, TICK);
}

TEST(a_rewind_or_a_sync_test_is_no_rollback) {
    start_inspecting(NULL);
    request("view");
    gas_snapshot *start_of_game = gas_snapshot_create(world);
    run_frames(9);
    gas_restore(world, start_of_game);
    gas_snapshot_destroy(start_of_game);
    run_frames(2);
    apply(hero, "Burn");
    for (int frame = 0; frame < 10; frame++) {
        assert_true(gas_inspector_frame(inspector));
        assert_ok(gas_sync_test(world, take_step, NULL));
    }
    request("view" ACTOR "\nafter=0", hero.id);
    assert_answer("game.cannot", "{'reload': 'the game has given no reload function'}");
    assert_answer("log.lines.*.kind", "effect_applied, tag_added, executed, executed");
}

TEST(a_server_is_changed_and_scrubbed_but_never_paused) {
    start_inspecting(NULL);
    request("pause");
    serve(NULL);
    assert_true(gas_inspector_frame(inspector));
    const player *who = join(FAIR, hero);
    assert_contains(refusal_of("pause"), "clients would time out");
    request("history");
    request("apply" ACTOR "\nname=Haste", hero.id);
    for (int i = 0; i < 30; i++) {
        assert_true(gas_inspector_frame(inspector));
        frame();
    }
    request("view" ACTOR "\nframe=3", hero.id);
    assert_answer("actor.attributes.2.value", "15");
    assert_near(seen(who, hero, "Speed"), 15);
    assert_agrees(who);
}

TEST(a_client_is_only_watched_and_logs_each_happening_once) {
    start(GAME);
    grant(hero, "Fireball");
    serve(NULL);
    player *who = join(FAIR, hero);
    inspect(who->world, NULL);
    assert_contains(refusal_of("pause"), "is a client");
    assert_contains(refusal_of("activate" ACTOR "\nname=Fireball", hero.id), "is a client");
    request("history");
    assert_int_equal(ask(who, "Fireball", orc), 0);
    apply(hero, "Haste");
    for (int i = 0; i < 60; i++) {
        assert_true(gas_inspector_frame(inspector));
        frame();
    }
    request("view" ACTOR "\nafter=0", hero.id);
    assert_contains(answer("log.lines.*.text"), "hero gets Haste");
    assert_null(strstr(strstr(answer("log.lines.*.text"), "activates") + 1, "activates"));
    request("view" ACTOR "\nframe=50", orc.id);
    assert_answer("actor.tags.*.name", "State.Burning");
    assert_agrees(who);
}

static void ask_in_callback(gas_world *in, const gas_notice *notice, void *user) {
    (void)in, (void)notice, (void)user;
    note("%s", gas_inspector_ask(inspector, "pause", 5));
}

TEST(a_request_is_refused_inside_a_callback) {
    open_defs(NULL);
    gas_define_listener(defs, &(gas_listener_desc){"Asker", GAS_ON(EFFECT_APPLIED), ask_in_callback,
                                                   .every_actor = true});
    start_inspecting(NULL);
    request("apply" ACTOR "\nname=Haste", hero.id);
    assert_contains(take_notes(), "not allowed inside a callback");
    assert_answer("game.paused", "false");
}

TEST(a_world_has_one_inspector_which_may_outlive_it) {
    start(GAME);
    gas_error error;
    gas_world *brief = gas_world_create(defs, NULL, NULL);
    inspect(brief, NULL);
    assert_null(gas_inspector_create(brief, NULL, &error));
    assert_status(error.status, GAS_ERROR_DUPLICATE);
    assert_null(gas_inspector_create(NULL, NULL, &error));
    assert_status(error.status, GAS_ERROR_NULL);
    request("pause");
    gas_world_destroy(brief);
    assert_true(gas_inspector_frame(inspector));
    assert_string_equal(refusal_of("view"), "the world has been destroyed");
}

TEST(running_out_of_memory_refuses_a_request_and_loses_nothing) {
    static const char *const REQUESTS[] = {"history", "break\ngraph=Gate\nnode=creak", "names",
                                           "view\nframe=0\nactor=0\ncount=5\nafter=0"};
    start(GAME);
    bool was_refused = true;
    for (size_t spare = 1; was_refused; spare++) {
        counted_memory memory = {0};
        gas_world *poor =
            gas_world_create(defs, &(gas_world_desc){.allocator = counting(&memory)}, NULL);
        gas_advance(poor, TICK);
        const uint64_t hash = gas_world_hash(poor);
        memory.fail_from = memory.allocations + spare;
        gas_inspector *made = gas_inspector_create(poor, NULL, NULL);
        was_refused = false;
        for (size_t i = 0; i < COUNT(REQUESTS); i++) {
            const char *reply = gas_inspector_ask(made, REQUESTS[i], strlen(REQUESTS[i]));
            was_refused |= strncmp(reply, "{\"error\"", 8) == 0;
            assert_true(gas_inspector_frame(made));
        }
        memory.fail_from = 0;
        assert_true(gas_world_hash(poor) == hash);
        gas_inspector_destroy(made);
        gas_world_destroy(poor);
        assert_int_equal(memory.bytes, 0);
    }
}
