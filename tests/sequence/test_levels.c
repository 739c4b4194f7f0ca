/* Levels that load, reset and unload apart, and the nodes that start graphs and move actors. */
#include "level.h"

#define HEARS(name)                                                                                \
#name ": {nodes: {l: {kind: level_loaded, then: {loaded: a, reset: b, unloaded: c}}, "         \
          "a: {kind: say, word: " #name ".loaded}, b: {kind: say, word: " #name ".reset}, "        \
          "c: {kind: say, word: " #name ".unloaded}}}"

TEST(a_level_hears_only_its_own_events_and_other_graphs_hear_the_first_levels) {
    play("graphs: {" HEARS(G) ", " HEARS(Hall) ", " HEARS(Cellar) "}");
    const gas_graph_instance hall = gas_start_level(world, GRAPH("Hall"));
    assert_notes("G.loaded Hall.loaded");
    gas_start_level(world, GRAPH("Cellar"));
    assert_notes("Cellar.loaded");
    assert_true(gas_start_level(world, GRAPH("Hall")).serial == hall.serial);
    move_through_save();

    assert_ok(gas_reset_level(world, GRAPH("Cellar")));
    assert_notes("Cellar.reset");
    assert_ok(gas_raise_level_event(world, GAS_LEVEL_RESET));
    assert_notes("G.reset Hall.reset Cellar.reset");
    gas_restart_level(world, GRAPH("Hall"));
    assert_notes("G.unloaded Hall.unloaded G.loaded Hall.loaded");
    assert_ok(gas_unload_level(world, GRAPH("Cellar")));
    assert_notes("Cellar.unloaded");
    assert_true(gas_is_level_loaded(world, GRAPH("Hall")));
    assert_false(gas_is_level_loaded(world, GRAPH("Cellar")));
    assert_status(gas_unload_level(world, GRAPH("Cellar")), GAS_REFUSED);
    assert_status(gas_reset_level(world, GRAPH("G")), GAS_REFUSED);
    assert_rejected(gas_raise_level_event(world, GAS_LEVEL_UNLOADED), GAS_ERROR_INVALID,
                    "can be raised");
}

TEST(a_level_whose_graph_is_stopped_makes_way_for_the_next) {
    play("graphs: {" HEARS(G) ", " HEARS(Hall) ", " HEARS(Cellar) "}");
    assert_ok(gas_stop_graph(world, gas_start_level(world, GRAPH("Hall"))));
    assert_false(gas_is_level_loaded(world, GRAPH("Hall")));
    gas_start_level(world, GRAPH("Cellar"));
    assert_notes("G.loaded Hall.loaded G.loaded Cellar.loaded");
}

TEST(a_reset_rearms_the_levels_events_and_its_cut_scenes_and_no_others) {
    play(
        "timelines:\n"
        "  Intro: {groups: {Lens: }, tracks: {Cuts: {kind: camera, keys: {0: Lens}}, K: {kind: event, keys: {1: Roar}}}}\n"
        "graphs:\n"
        "  Keep:\n"
        "    nodes:\n"
        "      cross: {kind: remote_event, name: Go, max: 1, then: intro}\n"
        "      intro: {kind: timeline, timeline: Intro, then: {Roar: roar}}\n"
        "      roar: {kind: say, word: roar}\n"
        "  Yard: {nodes: {e: {kind: remote_event, name: Go, gap: 100, then: s}, s: {kind: say, word: yard}}}\n");
    gas_start_level(world, GRAPH("Keep"));
    gas_start_level(world, GRAPH("Yard"));
    const char *const expected[] = {"yard roar", "roar", "", "yard"};
    for (size_t round = 0; round < COUNT(expected); round++) {
        assert_ok(gas_fire_remote_event(world, LABEL("Go"), NOBODY, 0));
        advance(2);
        assert_notes(expected[round]);
        if (round == 0) assert_ok(gas_reset_level(world, GRAPH("Keep")));
        if (round == 2) assert_ok(gas_reset_level(world, GRAPH("Yard")));
    }
}

TEST(a_reset_stops_a_cut_scene_that_is_under_way_and_it_can_be_played_again) {
    play(
        "timelines:\n"
        "  Intro: {groups: {Lens: }, tracks: {Cuts: {kind: camera, keys: {0: Lens}}, K: {kind: event, keys: {0.5: Roar, 2: Leap}}}}\n"
        "graphs:\n"
        "  Keep:\n"
        "    nodes:\n"
        "      cross: {kind: remote_event, name: Go, max: 1, then: intro}\n"
        "      intro: {kind: timeline, timeline: Intro, then: {Roar: roar, Leap: leap}}\n"
        "      roar: {kind: say, word: roar}\n"
        "      leap: {kind: say, word: leap}\n");
    gas_start_level(world, GRAPH("Keep"));
    assert_ok(gas_fire_remote_event(world, LABEL("Go"), NOBODY, 0));
    advance(1);
    assert_ok(gas_reset_level(world, GRAPH("Keep")));
    advance(5);
    assert_notes("roar");
    assert_ok(gas_fire_remote_event(world, LABEL("Go"), NOBODY, 0));
    advance(3);
    assert_notes("roar leap");
}

TEST(unloading_lets_go_of_the_camera_unless_another_has_asked_for_it_since) {
    play("cameras: {Near: {settings: {distance: 3}}, Far: {settings: {distance: 9}}}\n"
         "graphs:\n"
         "  Ring:\n"
         "    nodes:\n"
         "      l: {kind: level_loaded, then: [master, freeze.off]}\n"
         "      master: {kind: master_camera, camera: Far, subject: 2}\n"
         "      freeze: automatic_camera\n");
    gas_start_level(world, GRAPH("Ring"));
    assert_true(gas_master_camera_of(world).camera.id && !gas_is_camera_automatic(world));
    move_through_save();
    assert_ok(gas_unload_level(world, GRAPH("Ring")));
    assert_true(!gas_master_camera_of(world).camera.id && gas_is_camera_automatic(world));

    gas_start_level(world, GRAPH("Ring"));
    const gas_camera_kind near = {handle_of(GAS_KIND_CAMERA, "Near")};
    assert_ok(gas_set_master_camera(world, (gas_master_camera){near, hero, 0}));
    assert_ok(gas_unload_level(world, GRAPH("Ring")));
    assert_true(gas_master_camera_of(world).camera.id == near.id);
}

TEST(an_events_own_reset_gives_its_count_back) {
    play(G(IN(r, "e.reset") SAY(a) "e: {kind: used, on: 2, max: 1, then: a}"));
    for (int i = 0; i < 4; i++) {
        assert_ok(gas_actor_used(world, orc, hero));
        if (i == 1) enter("r");
    }
    assert_notes("a@1 a@1");
}

TEST(unloading_takes_back_what_the_level_has_made_and_tells_it_of_no_death) {
    play(
        "templates: {Bat: {body: 1}}\n"
        "timelines:\n"
        "  Open:\n"
        "    groups: {Door: }\n"
        "    tracks:\n"
        "      Lift: {kind: movement, group: Door, relative: true, keys: {0: [0, 0, 0], 2: [0, 4, 0]}}\n"
        "      Glow: {kind: float, material: Rune, keys: {0: 0.5, 2: 1}}\n"
        "graphs:\n"
        "  Brain: {nodes: {e: {kind: remote_event, name: Ping, then: s}, s: {kind: say, word: brain}}}\n"
        "  Other: {nodes: {l: {kind: level_loaded, then: s}, s: {kind: spawn, name: Stranger}}}\n"
        "  Wing:\n"
        "    nodes:\n"
        "      l: {kind: level_loaded, then: [boss, loot, bat, brain, sound, textures]}\n"
        "      boss: {kind: spawn, name: Boss}\n"
        "      loot: {kind: spawn, name: Loot, then: keep}\n"
        "      keep: outlast_level\n"
        "      bat: {kind: action.spawn, template: Bat, name: Bat, at: [0, 0, 0]}\n"
        "      brain: {kind: start_graph, graph: Brain, on: 2}\n"
        "      sound: {kind: sound_mode, mode: Cave}\n"
        "      textures: {kind: stream_textures, groups: Rock}\n"
        "      slain: {kind: death, on: Boss, then: won}\n"
        "      won: {kind: say, word: won}\n"
        "      use: {kind: used, on: [A, B, C], then: open}\n"
        "      open: {kind: timeline, timeline: Open, rewind: true, with: {Door: $originator}}\n");
    const gas_actor doors[] = {make_named("A", (gas_vec3){1, 0, 0}),
                               make_named("B", (gas_vec3){2, 0, 0}),
                               make_named("C", (gas_vec3){3, 0, 0})};
    gas_start_level(world, GRAPH("Other"));
    gas_start_level(world, GRAPH("Wing"));
    for (size_t i = 0; i < COUNT(doors); i++) {
        assert_ok(gas_actor_used(world, doors[i], hero));
        advance(i < 2 ? 3 : 1);
    }
    assert_ok(gas_set_position(world, doors[1], (gas_vec3){9, 9, 9}));
    assert_ok(gas_fire_remote_event(world, LABEL("Ping"), NOBODY, 0));
    assert_notes("brain");
    move_through_save();
    assert_true(gas_level_of(world, named("Bat")).id == GRAPH("Wing").id);
    assert_int_equal(gas_held_textures(world, NULL, 0), 1);

    assert_ok(gas_unload_level(world, GRAPH("Wing")));
    assert_ok(gas_fire_remote_event(world, LABEL("Ping"), NOBODY, 0));
    assert_notes("");
    assert_true(!named("Boss").id && !named("Bat").id && named("Loot").id && named("Stranger").id);
    assert_at(doors[0], 1, 0, 0);
    assert_at(doors[1], 9, 9, 9);
    assert_at(doors[2], 3, 0, 0);
    gas_material_value rune;
    assert_int_equal(gas_material_values(world, NOBODY, &rune, 1), 1);
    assert_near(rune.value, 0.5);
    assert_true(!gas_sound_mode(world).id && !gas_held_textures(world, NULL, 0));
    assert_ok(gas_world_validate(world));
}

TEST(a_level_can_restart_itself_or_give_way_to_another) {
    play("graphs:\n"
         "  Next: {nodes: {l: {kind: level_loaded, then: s}, s: {kind: say, word: next}}}\n"
         "  Hall:\n"
         "    nodes:\n"
         "      l: {kind: level_loaded, then: guard}\n"
         "      guard: {kind: spawn, name: Guard}\n"
         "      died: {kind: remote_event, name: Died, then: again}\n"
         "      again: {kind: restart_level, level: Hall}\n"
         "      won: {kind: remote_event, name: Won, then: leave}\n"
         "      leave: {kind: unload_level, level: Hall, then: enter}\n"
         "      enter: {kind: start_level, level: Next}\n");
    gas_start_level(world, GRAPH("Hall"));
    const gas_actor first = named("Guard");
    assert_ok(gas_fire_remote_event(world, LABEL("Died"), NOBODY, 0));
    assert_true(named("Guard").id && named("Guard").id != first.id);
    assert_ok(gas_fire_remote_event(world, LABEL("Won"), NOBODY, 0));
    assert_notes("next");
    assert_true(!named("Guard").id && gas_is_level_loaded(world, GRAPH("Next")));
}

TEST(a_level_that_restarts_itself_for_ever_is_cut) {
    play(
        "graphs: {L: {nodes: {l: {kind: level_loaded, then: r}, r: {kind: restart_level, level: L}}}}");
    gas_start_level(world, GRAPH("L"));
    assert_status(last_error.status, GAS_ERROR_RUNAWAY);
    assert_ok(gas_world_validate(world));
}

TEST(a_node_starts_and_stops_another_graph) {
    play(
        "graphs:\n"
        "  Brain: {nodes: {go: {kind: start, then: {to: s, delay: 1}}, s: {kind: say, word: brain}}}\n"
        "  G:\n"
        "    nodes:\n"
        "      a: {kind: entry, then: start}\n"
        "      b: {kind: entry, then: twin}\n"
        "      x: {kind: entry, then: stop}\n"
        "      start: {kind: start_graph, graph: Brain, on: 2, value: $value + 1, then: {failed: no}}\n"
        "      twin: {kind: start_graph, graph: Brain, on: 2, beside: true}\n"
        "      stop: {kind: stop_graph, graph: Brain, on: 2, then: {failed: no}}\n"
        "      no: {kind: say, word: no}\n");
    enter_with("a", hero, 4);
    enter("ab");
    advance(1);
    assert_notes("no brain@1=5 brain");
    enter("xxax");
    advance(1);
    assert_notes("no");
    assert_false(gas_next_graph(world, orc, GRAPH("Brain"), (gas_graph_instance){{0}, 0}).serial);
}

TEST(streaming_holds_groups_of_textures_apart_from_materials_of_the_same_name) {
    play(G(IN(a, "t") IN(
        b, "u") "t: {kind: stream_textures, materials: Rock, groups: [Rock], seconds: 5}, "
                "u: {kind: stream_textures, groups: Rock, seconds: 0}"));
    (void)gas_take_notices(world);
    enter("a");
    const gas_notices notices = gas_take_notices(world);
    const gas_textures told = gas_textures_of(gas_notice_at(notices, notices.count - 1));
    assert_true(told.group.id == LABEL("Rock").id && !told.material.id && !told.has_place &&
                told.left == 5 * GAS_SECOND);
    move_through_save();
    gas_textures held[2];
    assert_int_equal(gas_held_textures(world, held, 2), 2);
    assert_true(held[0].material.id == LABEL("Rock").id && held[1].group.id == LABEL("Rock").id);
    enter("b");
    assert_int_equal(gas_held_textures(world, held, 2), 1);
    assert_false(held[0].group.id);
}

/* ---- move_to ---- */

#define WALK(more)                                                                                          \
    G(IN(g, "m") IN(x, "m.stop") SAY(done) SAY(                                                             \
        failed) "m: {kind: move_to, actor: 2, to: Altar, speed: 2, then: {done: done, failed: failed}" more \
                "}")

TEST(move_to_turns_an_actor_walks_it_to_a_named_one_and_waits) {
    play(WALK(", gap: 1"));
    assert_ok(gas_set_position(world, orc, (gas_vec3){0, 0, 0}));
    make_named("Altar", (gas_vec3){0, 0, 7});
    enter("g");
    advance(1);
    assert_at(orc, 0, 0, 2);
    assert_facing(orc, 0, 0, 1);
    move_through_save();
    advance(1.99);
    assert_notes("");
    advance(0.02);
    assert_notes("done");
    assert_at(orc, 0, 0, 6);
}

TEST(move_to_fails_with_no_goal_or_at_a_wall_and_a_stop_halts_it) {
    play(WALK(""));
    assert_ok(gas_set_position(world, orc, (gas_vec3){0, 0, 0}));
    enter("g");
    assert_notes("failed");
    make_named("Altar", (gas_vec3){10, 0, 0});
    enter("g");
    advance(1);
    enter("x");
    advance(1);
    assert_at(orc, 2, 0, 0);
    assert_ok(gas_add_wall(world, NOBODY, &(gas_wall){{5, 0, -5}, {5, 0, 5}}));
    enter("g");
    advance(10);
    assert_notes("failed");
    assert_at(orc, 5, 0, 0);
}

TEST(the_end_of_a_restarted_move_to_does_not_halt_the_new_move) {
    play(WALK(", again: restart"));
    assert_ok(gas_set_position(world, orc, (gas_vec3){0, 0, 0}));
    make_named("Altar", (gas_vec3){4, 0, 0});
    enter("gg");
    advance(3);
    assert_notes("done");
    assert_at(orc, 4, 0, 0);
}

TEST(move_to_is_a_step_too) {
    play(
        "abilities: {Go: {steps: [{move_to: self, to: [3, 0, 0], time: 1}, {apply: Hurt, to: self}]}}");
    place(hero, 0, 0);
    activate(hero, "Go", NOBODY);
    advance(0.9);
    assert_near(value(hero, "Health"), 100);
    advance(0.2);
    assert_near(value(hero, "Health"), 60);
}

/* ---- Pauses and answers ---- */

TEST(a_patrols_pause_is_for_the_actor_that_it_names_or_else_for_all) {
    play("paths: {Wall: {kind: linear, points: [[0, 0, 0], [10, 0, 0]]}}\n"
         "patrols: {Round: {path: Wall, order: once}}\n" G(
             IN(g, "w") IN(p, "w.pause") "w: {kind: patrol, patrol: Round, actor: $instigator}"));
    enter_with("g", hero, 0);
    enter_with("g", orc, 0);
    advance(2);
    enter_with("p", hero, 0);
    advance(1);
    enter_with("p", hero, 0);
    advance(1);
    enter("p");
    advance(1);
    assert_at(hero, 2, 0, 0);
    assert_at(orc, 4, 0, 0);
}

static gas_ticket jump(void) {
    (void)gas_take_notices(world);
    activate(hero, "Jump", NOBODY);
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        if (gas_notice_at(notices, i)->kind == GAS_NOTICE_REQUEST)
            return gas_ticket_of(gas_notice_at(notices, i));
    return (gas_ticket){.check = 0};
}

TEST(a_jump_that_the_host_has_launched_lasts_until_it_lands) {
    play("abilities: {Jump: {native: stock.Jump, uses: [Ask, Friend], numbers: 5}}");
    const gas_ticket ticket = jump();
    assert_ok(gas_answer_request(world, ticket, NULL));
    assert_ok(gas_add_tag(world, hero, TAG("Friend")));
    assert_status(gas_answer_request(world, ticket, NULL), GAS_REFUSED);
    move_through_save();
    assert_int_equal(running(hero, "Jump"), 1);
    assert_ok(gas_remove_tag(world, hero, TAG("Friend")));
    assert_int_equal(running(hero, "Jump"), 0);
    assert_ok(gas_answer_request(world, jump(), &(gas_answer){.failed = true}));
    assert_int_equal(running(hero, "Jump"), 0);
}

/* ---- Names ---- */

TEST(play_tells_of_a_name_that_nobody_has_and_no_graph_spawns) {
    play("timelines: {T: {groups: {L: Lift}, tracks: {A: {kind: float, group: L, keys: {1: 1}}}}}\n"
         "graphs:\n"
         "  Keep:\n"
         "    nodes:\n"
         "      use: {kind: used, on: [Lever, 2], then: boss}\n"
         "      boss: {kind: spawn, name: Boss}\n"
         "      go: {kind: level_loaded, then: [kill, lift]}\n"
         "      kill: {kind: destroy, actors: [Boss, Statue]}\n"
         "      lift: {kind: timeline, timeline: T}\n");
    gas_start_level(world, GRAPH("Keep"));
    assert_string_equal(
        take_log(GAS_ON(MISSING_ACTOR)),
        "Keep finds no actor named Lever; Keep finds no actor named Statue; T finds no actor named Lift");
    gas_expected_actor expected[2];
    assert_int_equal(gas_expected_actors(defs, expected, 2), 4);
    assert_string_equal(expected[0].key,
                        expected[0].kind == GAS_KIND_GRAPH ? "nodes.use.on" : "groups.L");
}
