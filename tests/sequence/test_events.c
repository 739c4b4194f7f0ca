#include "level.h"

#define PIT "volumes: {Pit: {centre: [9, 0, 0], radius: 1}}\n"
#define TOUCH(more)                                                                                \
    PIT G(IN(e, "t.enable") IN(d, "t.disable") SAY(in) SAY(                                        \
        out) "t: {kind: touch, volume: Pit, then: {touched: in, untouched: out}" more "}")

static void walk_through(gas_actor actor) {
    place(actor, 9, 0);
    place(actor, 0, 0);
}

TEST(a_refused_attempt_uses_up_neither_the_count_nor_the_gap) {
    play(TOUCH(", enabled: false, filter: Friend, max: 2, gap: 5"));
    assert_ok(gas_add_tag(world, hero, TAG("Friend")));
    walk_through(hero);
    enter("e");
    walk_through(orc);
    assert_notes("");
    walk_through(hero);
    advance(4);
    walk_through(hero);
    assert_notes("in@1 out@1");
    advance(1);
    walk_through(hero);
    advance(9);
    walk_through(hero);
    assert_notes("in@1 out@1");
}

TEST(an_accepted_touch_always_gets_its_untouch) {
    play(TOUCH(", max: 2"));
    place(hero, 9, 0);
    place(orc, 9, 0);
    enter("d");
    move_through_save();
    place(hero, 0, 0);
    assert_ok(gas_actor_destroy(world, orc));
    assert_notes("in@1 in@2 out@1 out");
}

TEST(an_actor_that_is_inside_already_touches_when_the_graph_starts) {
    play(TOUCH(""));
    place(orc, 9, 0);
    gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    assert_notes("in@2 in@2");
}

TEST(an_actor_that_is_replaced_by_one_elsewhere_untouches) {
    play(TOUCH(""));
    gas_blob save;
    assert_ok(gas_save_actor(world, hero, &save));
    place(hero, 9, 0);
    assert_true(gas_load_actor(world, save.data, save.size, NULL).id);
    gas_blob_free(&save);
    assert_notes("in@1 out@1");
}

TEST(the_hosts_own_physics_can_report_touches) {
    play(G(SAY(in) SAY(out) "t: {kind: touch, on: 2, then: {touched: in, untouched: out}}"));
    assert_ok(gas_set_touching(world, hero, orc, true));
    assert_ok(gas_set_touching(world, hero, orc, true));
    assert_ok(gas_actor_destroy(world, orc));
    assert_notes("in@1 out@1");
    assert_int_equal(gas_touches_of(world, hero, NULL, 0), 0);
}

TEST(a_volume_is_in_the_world_only_while_it_is_wanted) {
    play(TOUCH(""));
    assert_true(gas_has_volume(world, NOBODY, VOLUME("Pit")));
    place(hero, 9, 0);
    assert_ok(gas_stop_graph(world, level));
    assert_false(gas_has_volume(world, NOBODY, VOLUME("Pit")));
    assert_ok(gas_add_volume(world, NOBODY, VOLUME("Pit")));
    assert_ok(gas_remove_volume(world, NOBODY, VOLUME("Pit")));
    assert_string_equal(take_log(GAS_ON(TOUCHED) | GAS_ON(UNTOUCHED)),
                        "hero touches Pit; hero leaves Pit; hero touches Pit; hero leaves Pit");
}

TEST(a_turned_box_is_tested_in_its_own_axes) {
    play("volumes: {Beam: {size: [10, 1, 1], rotation: {axis: [0, 0, 1], degrees: 45}}}");
    assert_ok(gas_add_volume(world, NOBODY, VOLUME("Beam")));
    assert_ok(gas_set_position(world, hero, (gas_vec3){3, 3, 0}));
    assert_ok(gas_set_position(world, orc, (gas_vec3){3, 0, 0}));
    assert_int_equal(gas_touches_of(world, hero, NULL, 0), 1);
    assert_int_equal(gas_touches_of(world, orc, NULL, 0), 0);
}

enum { ACTORS = 24, VOLUMES = 6 };
static const float SIZES[VOLUMES] = {0.5F, 2, 3, 9, 40, 1000};

/* Even volumes are spheres, and odd ones cubes. Place 0 is the world's. */
static bool model_touches(const gas_placement *places, size_t holder, size_t volume,
                          size_t toucher) {
    const gas_vec3 gap = gas_vec3_sub(places[toucher].position, places[holder].position);
    const double half = volume % 2 ? SIZES[volume] / 2 : 0;
    const double x = fmax(fabs(gap.x - 1.0) - half, 0), y = fmax(fabsf(gap.y) - half, 0),
                 z = fmax(fabsf(gap.z) - half, 0);
    return holder != toucher &&
           sqrt(x * x + y * y + z * z) <= places[toucher].radius + (volume % 2 ? 0 : SIZES[volume]);
}

TEST(touches_are_always_those_that_the_places_give) {
    open_level();
    for (size_t i = 0; i < VOLUMES; i++) {
        const float size = i % 2 ? SIZES[i] : 0;
        assert_ok(gas_define_volume(defs, &(gas_volume_desc){(const char[]){(char)('a' + i), '\0'},
                                                             {1, 0, 0},
                                                             i % 2 ? 0 : SIZES[i],
                                                             {size, size, size}}));
    }
    load_level("");
    uint64_t seed = 1;
    size_t seen = 0;
    gas_actor actors[ACTORS] = {{0}};
    gas_placement places[ACTORS] = {{.radius = 0}};
    bool held[ACTORS][VOLUMES] = {{false}};
    for (size_t i = 1; i < ACTORS; i++)
        assert_ok(gas_set_placement(world, actors[i] = gas_actor_create(world, 0), places[i]));
    for (int step = 0; step < 1500; step++) {
        const size_t who = pick(&seed, ACTORS);
        const size_t volume = pick(&seed, VOLUMES);
        const float spread = SIZES[pick(&seed, VOLUMES)] / 2;
        if (who && pick(&seed, 3)) {
            places[who].position.x = spread * ((float)pick(&seed, 9) - 4);
            places[who].position.y = spread * ((float)pick(&seed, 5) - 2);
            places[who].radius = pick(&seed, 8) ? (float)pick(&seed, 2) : 64;
            assert_ok(gas_set_placement(world, actors[who], places[who]));
        } else {
            held[who][volume] = !pick(&seed, 3);
            assert_ok((held[who][volume] ? gas_add_volume : gas_remove_volume)(
                world, actors[who], (gas_volume){gas_defs_at(defs, GAS_KIND_VOLUME, volume)}));
        }
        gas_take_notices(world);
        for (size_t toucher = 1; toucher < ACTORS; toucher++) {
            size_t expected = 0;
            for (size_t i = 0; i < (size_t)ACTORS * VOLUMES; i++)
                expected += held[i / VOLUMES][i % VOLUMES] &&
                            model_touches(places, i / VOLUMES, i % VOLUMES, toucher);
            assert_int_equal(gas_touches_of(world, actors[toucher], NULL, 0), expected);
            seen += expected;
        }
    }
    assert_true(seen > 10000);
    assert_ok(gas_world_validate(world));
}

#define ATTACHED                                                                                   \
    G(IN(a, "at") IN(d, "at.detach")                                                               \
          SAY(used) "at: {kind: attach, event: u}, u: {kind: used, max: 1, then: used}")

TEST(an_actor_event_that_is_not_attached_never_fires) {
    play(ATTACHED);
    assert_ok(gas_actor_used(world, hero, orc));
    enter_with("a", hero, 0);
    enter_with("d", hero, 0);
    assert_ok(gas_actor_used(world, hero, orc));
    assert_notes("");
}

TEST(each_attached_actor_has_its_own_count_and_attaching_twice_does_nothing) {
    play(ATTACHED);
    for (int round = 0; round < 2; round++) {
        enter_with("a", hero, 0);
        enter_with("a", orc, 0);
        enter_with("a", orc, 0);
        assert_ok(gas_actor_used(world, hero, orc));
        assert_ok(gas_actor_used(world, orc, hero));
    }
    assert_notes("used@2 used@1");
}

TEST(destroying_an_actor_detaches_it) {
    play(ATTACHED);
    enter_with("a", orc, 0);
    assert_ok(gas_actor_destroy(world, orc));
    assert_ok(gas_actor_used(world, spawn(world, ORC), hero));
    assert_notes("");
    assert_ok(gas_world_validate(world));
}

TEST(level_events_fire_in_order_and_a_late_joiner_can_ask_about_them) {
    play("graphs: {L: {nodes: {" SAY(up) SAY(loaded) SAY(begun) SAY(reset) SAY(
        over) "e: {kind: game_ended, then: over}, "
              "l: {kind: level_loaded, then: {loaded: loaded, beginning: begun, reset: reset}}, s: {kind: level_startup, then: up}}}}");
    assert_false(gas_level_event_has_happened(world, GAS_LEVEL_LOADED));
    gas_start_level(world, GRAPH("L"));
    assert_ok(gas_raise_level_event(world, GAS_GAME_ENDED));
    move_through_save();
    assert_true(gas_level_event_has_happened(world, GAS_LEVEL_BEGINNING) &&
                gas_level_event_has_happened(world, GAS_GAME_ENDED));
    assert_ok(gas_raise_level_event(world, GAS_LEVEL_RESET));
    assert_false(gas_level_event_has_happened(world, GAS_GAME_ENDED));
    assert_notes("up loaded begun over reset");
}

TEST(a_spawned_player_comes_with_its_spawn_point) {
    play(G(
        "p: {kind: player_spawned, then: [a, h]}, h: {kind: apply, effect: Hurt, to: $originator}, " SAY(
            a)));
    place(orc, 4, 5);
    assert_ok(gas_player_spawned(world, hero, orc));
    assert_notes("a@1");
    assert_near(value(orc, "Health"), 60);
    assert_near(gas_placement_of(world, hero).position.y, 5);
}

TEST(a_remote_event_reaches_every_instance) {
    play(G(
        IN(i, "f") "f: {kind: fire_remote_event, name: Alarm}, r: {kind: remote_event, name: alarm, then: a}, " SAY(
            a)));
    gas_start_graph(world, orc, GRAPH("G"), NULL);
    enter_with("i", hero, 3);
    assert_notes("a@1=3 a@1=3");
}

TEST(damage_thresholds_and_death_name_who_did_it) {
    play(G(
        "d: {kind: damaged, on: 2, then: hurt}, t: {kind: threshold, on: 2, attribute: Health, limit: 50, then: {below: low, reached: well}}, "
        "k: {kind: death, on: 2, then: dead}, " SAY(hurt) SAY(low) SAY(well) SAY(dead)));
    const char *const expected[] = {"hurt@1=40", "hurt@1=40 low@1=20", "hurt@1=20 dead@1", ""};
    for (size_t i = 0; i < COUNT(expected); i++) {
        apply_from(hero, orc, "Hurt");
        assert_notes(expected[i]);
    }
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Health"), 50));
    assert_ok(gas_actor_destroy(world, orc));
    assert_notes("well=50 dead");
}

TEST(an_actor_dies_once_however_many_ways) {
    play(G("k: {kind: death, on: 2, attribute: Health, tag: State.Dead, then: dead}, " SAY(dead)));
    assert_ok(gas_add_tag(world, orc, TAG("State.Dead")));
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Health"), 0));
    assert_ok(gas_actor_destroy(world, orc));
    assert_notes("dead");
}

TEST(events_and_tags_are_heard_with_their_descendants) {
    play(G(
        "e: {kind: gameplay_event, on: 1, tag: Hit, then: hit}, t: {kind: tag_changed, on: 1, tag: State.Wet, then: {added: wet, removed: dry}}, " SAY(
            hit) SAY(wet) SAY(dry)));
    send(hero, "Hit.Crit", orc);
    send(hero, "Ask", orc);
    assert_ok(gas_add_tag(world, hero, TAG("State.Wet.Soaked")));
    apply(hero, "Wet");
    assert_ok(gas_remove_tag(world, hero, TAG("State.Wet.Soaked")));
    assert_ok(gas_remove_effects(world, hero, NULL));
    assert_notes("hit@2 wet@1 dry@1");
}

TEST(a_recording_replays_a_level_from_its_commands) {
    play(G(
        "t: {kind: touch, on: 2, then: h}, u: {kind: used, on: 2, then: h}, p: {kind: player_spawned, then: h}, r: {kind: remote_event, name: R, then: h}, "
        "g: {kind: game_ended, then: o}, h: {kind: apply, effect: Wet}, o: {kind: apply, effect: Hurt, to: 2}"));
    assert_ok(gas_start_recording(world, NULL));
    assert_ok(gas_set_touching(world, hero, orc, true));
    assert_ok(gas_actor_used(world, orc, hero));
    assert_ok(gas_player_spawned(world, hero, NOBODY));
    assert_ok(gas_fire_remote_event(world, LABEL("R"), hero, 0));
    assert_ok(gas_raise_level_event(world, GAS_GAME_ENDED));
    advance(1);
    gas_blob bytes;
    assert_ok(gas_save_recording(world, &bytes));
    world = another_world(NULL);
    gas_replay *replay = gas_replay_open(world, bytes.data, bytes.size, NULL);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    gas_replay_close(replay);
    gas_blob_free(&bytes);
    assert_int_equal(stacks(hero, "Wet"), 4);
    assert_near(value(orc, "Health"), 60);
}

#define OWNED(nodes) "graphs: {Own: {nodes: {" nodes "}}}\n"

TEST(a_graph_that_ends_still_untouches_but_can_wait_no_more) {
    play(OWNED(
        "t: {kind: touch, on: 2, then: {touched: in, untouched: [out, d, {to: late, delay: 1}]}}, "
        "d: {kind: delay, seconds: 1, then: late}, out: {kind: say, word: out, then: on}, " SAY(in)
            SAY(on) SAY(late)));
    const gas_graph_instance own = gas_start_graph(world, orc, GRAPH("Own"), NULL);
    assert_ok(gas_set_touching(world, hero, orc, true));
    assert_ok(gas_stop_graph(world, own));
    advance(2);
    assert_notes("in@1 out@1 on@1");
    assert_ok(gas_world_validate(world));
}

TEST(a_graph_hears_its_own_owner_being_destroyed) {
    play(OWNED("k: {kind: death, on: $owner, then: dead}, " SAY(dead)));
    gas_start_graph(world, orc, GRAPH("Own"), NULL);
    assert_ok(gas_actor_destroy(world, orc));
    assert_notes("dead");
}

TEST(signals_under_way_go_on_when_the_owner_is_destroyed_but_not_after_an_exit) {
    play(OWNED(
        "u: {kind: used, on: $owner, then: [d, a]}, d: {kind: destroy, actors: $owner, then: b}, "
        "t: {kind: touch, on: $owner, then: [x, a]}, x: exit, " SAY(a) SAY(b)));
    gas_start_graph(world, orc, GRAPH("Own"), NULL);
    gas_start_graph(world, hero, GRAPH("Own"), NULL);
    assert_ok(gas_set_touching(world, orc, hero, true));
    assert_notes("");
    assert_ok(gas_actor_used(world, orc, hero));
    assert_notes("a@1 b@1");
}

TEST(a_volume_for_attaching_does_not_also_stand_in_the_world) {
    play("volumes: {Aura: {radius: 2}}\n" G(IN(
        i, "at") "at: {kind: attach, event: t}, t: {kind: touch, volume: Aura, then: a}, " SAY(a)));
    place(orc, 10, 0);
    place(hero, 0, 0);
    enter_with("i", orc, 0);
    assert_notes("");
    place(hero, 9, 0);
    assert_notes("a@1");
}

TEST(an_event_can_be_on_whoever_started_the_graph) {
    play(OWNED("u: {kind: used, on: $instigator, then: a}, " SAY(a)));
    gas_start_graph(world, NOBODY, GRAPH("Own"), &(gas_start_graph_desc){.instigator = orc});
    assert_ok(gas_actor_used(world, orc, hero));
    assert_notes("a@1");
}

TEST(an_event_on_a_name_follows_each_actor_that_takes_it) {
    play(G(IN(s, "sp")
               IN(k, "de") "sp: {kind: spawn, name: Boss}, de: {kind: destroy, actors: Boss}, "
                           "e: {kind: death, on: Boss, then: dead}, " SAY(dead)));
    enter("sk");
    move_through_save();
    enter("sk");
    assert_notes("dead dead");
    assert_ok(gas_stop_graph(world, level));
    assert_ok(gas_actor_destroy(world, spawn(world, gas_key_named("Boss"))));
    assert_notes("");
}
