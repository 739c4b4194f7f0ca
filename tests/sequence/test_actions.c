#include "level.h"

TEST(gameplay_nodes_act_on_the_instigator) {
    play("abilities: {Nap: {steps: {wait: 9}}}\n" G(IN(i, "[a, r, g, go, again, c, rv, t, u, s, q]") SAY(
        refused) "a: {kind: apply, effect: Wet, source: 2}, r: {kind: remove, effect: Wet}, g: {kind: grant, ability: Nap}, "
                 "go: {kind: activate, ability: Nap}, again: {kind: activate, ability: Nap, then: {refused: refused}}, c: {kind: cancel, ability: Nap}, rv: {kind: revoke, ability: Nap}, "
                 "t: {kind: add_tag, tag: Friend}, u: {kind: remove_tag, tag: Friend}, s: {kind: send, tag: Hit, source: 2}, q: {kind: cue, tag: Hit}"));
    take_log(0);
    enter_with("i", hero, 0);
    assert_string_equal(
        take_log(GAS_NOTICES_ALL),
        "hero gets Wet from orc; hero gains tag State.Wet; hero's Wet is removed; hero loses tag State.Wet; hero is granted Nap; hero activates Nap; "
        "hero cannot use Nap: already_running; hero's Nap ends: cancelled; hero loses Nap; hero gains tag Friend; hero loses tag Friend; hero gets event Hit from orc; hero plays cue Hit");
    assert_notes("refused@1");
}

TEST(a_destroyed_instigator_is_passed_over_with_no_error) {
    play(G(IN(i, "{to: a, delay: 1}") "a: {kind: apply, effect: Hurt, then: b}, " SAY(b)));
    enter_with("i", orc, 0);
    assert_ok(gas_actor_destroy(world, orc));
    advance(1);
    assert_notes("b");
    assert_int_equal(errors, 0);
}

TEST(spawned_actors_are_equipped_placed_and_listed) {
    play(G_WITH(
        "mob: actors",
        IN(i, "s") IN(x, "k") SAY(
            done) "k: {kind: destroy, actors: $mob}, "
                  "s: {kind: spawn, what: Rat, count: 3, near: 2, at: [1, 0, 0], sets: Stats, tags: [Friend, Ask], effects: Hurt, into: $mob, then: {done: done}}"));
    place(orc, 5, 5);
    enter("ii");
    assert_notes("done done");
    const gas_variant mob = gas_variable(world, level, "mob");
    assert_int_equal(mob.count, 6);
    const gas_actor last = mob.actors[5];
    assert_true(has(last, "Friend") && has(last, "Ask") && gas_actor_key(world, last));
    assert_near(value(last, "Health"), 60);
    assert_near(gas_placement_of(world, last).position.x, 6);
    enter("x");
    assert_int_equal(gas_actor_count(world), 2);
}

TEST(a_named_actor_is_spawned_only_while_there_is_none) {
    play(G(IN(i, "s") SAY(failed) "s: {kind: spawn, name: Boss, then: {failed: failed}}"));
    enter("ii");
    assert_notes("failed");
    assert_true(gas_actor_find(world, gas_key_named("BOSS")).id);
}

TEST(a_teleport_tells_the_host_and_touches_volumes) {
    play("volumes: {Pit: {centre: [9, 0, 0], radius: 1}}\n" G(
        IN(i, "t") "t: {kind: teleport, at: [9, 0, 0]}, p: {kind: touch, volume: Pit}"));
    enter_with("i", hero, 0);
    assert_string_equal(take_log(GAS_ON(TELEPORTED) | GAS_ON(TOUCHED)),
                        "hero is teleported to (9, 0, 0); hero touches Pit");
}

TEST(textures_are_held_for_their_time_without_blocking_and_can_be_read_after_a_load) {
    play(G(IN(i, "[a, b]") IN(x, "b.stop") SAY(
        on) "a: {kind: stream_textures, at: [1, 2, 3], radius: 4, seconds: 2, then: on}, "
            "b: {kind: stream_textures, actors: 2, materials: Moss, seconds: 9}"));
    gas_take_notices(world);
    enter("i");
    assert_notes("on");
    const gas_textures told = gas_textures_of(gas_notice_at(gas_take_notices(world), 0));
    assert_true(told.has_place && told.place.z == 3 && told.radius == 4 &&
                told.left == 2 * GAS_SECOND);
    enter("i");
    advance(2);
    move_through_save();
    gas_textures held[3];
    assert_int_equal(gas_held_textures(world, held, 3), 2);
    assert_true(held[0].actor.id == orc.id && held[1].material.id == LABEL("Moss").id &&
                held[1].left == 7 * GAS_SECOND);
    enter("x");
    assert_int_equal(gas_held_textures(world, NULL, 0), 0);
}

TEST(stopping_a_sound_mode_returns_to_the_default) {
    play(G(IN(a, "cave") IN(b, "boss") IN(
        x,
        "boss.stop") "cave: {kind: sound_mode, mode: Cave}, boss: {kind: sound_mode, mode: Boss}"));
    enter("abbxb");
    assert_string_equal(
        take_log(GAS_ON(SOUND_MODE)),
        "the sound mode is Cave; the sound mode is Boss; the sound mode is the default; the sound mode is Boss");
    move_through_save();
    assert_true(gas_sound_mode(world).id == LABEL("Boss").id);
}

TEST(a_request_waits_for_the_hosts_answer_even_across_a_save) {
    play(G(IN(i, "r") SAY(done) SAY(
        failed) "r: {kind: request, tag: Ask, timeout: 5, then: {done: done, failed: failed}}"));
    enter_with("i", hero, 7);
    enter_with("i", orc, 8);
    move_through_save();
    const gas_node_request_info first =
        gas_next_node_request(world, NOBODY, (gas_ticket){.check = 0});
    assert_true(first.what.id == TAG("Ask").id && first.amount == 7 &&
                first.target.actor.id == hero.id);
    assert_ok(gas_answer_request(world, first.ticket, &(gas_answer){.value = 3}));
    assert_status(gas_answer_request(world, first.ticket, NULL), GAS_REFUSED);
    advance(5);
    assert_notes("done@1=3 failed@2");
}

typedef struct fuse {
    int32_t lit;
} fuse;

static void light(gas_node *node) {
    node->signal.value = ++((fuse *)node->state)->lit;
    gas_node_wait(node, GAS_SECOND);
}

static void burn_out(gas_node *node, const gas_task_result *result) {
    if (result->status == GAS_TASK_CANCELLED) note("doused");
    gas_node_fire(node, 0);
}

TEST(a_games_latent_node_has_state_and_hears_of_every_waits_end) {
    open_level();
    assert_ok(gas_define_node(
        defs,
        &(gas_node_kind_desc){"gate", .state = GAS_STATE_WITH(fuse, GAS_FIELD(fuse, lit, INT)),
                              light, burn_out}));
    load_level(G(IN(i, "f") SAY(bang) "f: {kind: gate, then: bang}"));
    enter("i");
    move_through_save();
    enter("i");
    advance(1);
    enter("i");
    assert_ok(gas_stop_graph(world, level));
    assert_notes("bang=1 bang=2 doused");
}

#define BOLT(nodes)                                                                                \
    "abilities: {Bolt: {cost: {Mana: 30}, graph: B}}\ngraphs: {B: {nodes: {" nodes "}}}"

TEST(an_abilitys_graph_commits_first_and_ends_the_run_when_it_has_nothing_left_to_do) {
    play(BOLT(
        "s: {kind: start, then: {to: h, delay: 1}}, h: {kind: apply, effect: Hurt, to: $targets}"));
    assert_int_equal(activate(hero, "Bolt", orc), 0);
    assert_near(value(hero, "Mana"), 20);
    assert_int_equal(running(hero, "Bolt"), 1);
    advance(1);
    assert_string_equal(
        take_log(GAS_ON(EXECUTED) | GAS_ON(ABILITY_ENDED)),
        "hero takes -30 Mana by Bolt (cost); orc takes -40 Health by Hurt from hero; hero's Bolt ends: finished");
}

TEST(cancelling_the_run_stops_its_graph) {
    play(BOLT("s: {kind: start, then: {to: c, delay: 1}}, c: commit"));
    activate(hero, "Bolt", orc);
    gas_cancel(world, hero, ABILITY("Bolt"));
    advance(2);
    assert_near(value(hero, "Mana"), 50);
    assert_ok(gas_world_validate(world));
}

TEST(an_event_keeps_an_abilitys_graph_going_until_its_exit) {
    play("inputs: Fire\n" BOLT(
        "r: {kind: input, on: $owner, input: Fire, then: {released: x}}, x: {kind: exit, failed: true}"));
    activate(hero, "Bolt", orc);
    press(hero, "Fire");
    advance(9);
    assert_int_equal(running(hero, "Bolt"), 1);
    release(hero, "Fire");
    assert_string_equal(take_log(GAS_ON(ABILITY_ENDED)), "hero's Bolt ends: cancelled");
}

TEST(a_step_can_do_any_instant_node) {
    play(
        "abilities: {Blink: {steps: [{do: teleport, actors: $owner, near: $instigator}, {wait: 1}, {do: say, word: here}, {do: sound_mode, mode: Warp}]}}");
    place(orc, 7, 0);
    activate(hero, "Blink", orc);
    assert_near(gas_placement_of(world, hero).position.x, 7);
    advance(1);
    assert_notes("here@2");
    assert_true(gas_sound_mode(world).id == LABEL("Warp").id);
}

static void destroy_defs(void *subject) {
    gas_defs_destroy(subject);
}

TEST(a_patch_keeps_variables_and_delays_and_attaches_new_events) {
    gas_defs *patched = gas_defs_create(NULL, NULL);
    after_test(destroy_defs, patched);
    play(G_WITH(
        "n: int",
        IN(i,
           "[c, g.close, {to: h, delay: 2}]") "c: {kind: counter, to: 9, variable: $n}, g: gate, h: {kind: apply, effect: Hurt}"));
    enter_with("i", hero, 0);
    const char content[] = GAME "redirects: {n: total, h: hit}\n" G_WITH(
        "added: {type: float, value: 4}, total: int",
        "u: {kind: used, on: 2, then: hit}, hit: {kind: apply, effect: Hurt}");
    assert_ok(gas_read_content(patched, content, strlen(content), "patch.yaml", NULL, NULL));
    assert_ok(gas_defs_freeze(patched));
    assert_ok(gas_reload(world, patched, NULL));
    assert_near(gas_variable(world, level, "total").number, 1);
    assert_near(gas_variable(world, level, "added").number, 4);
    assert_ok(gas_use(world, orc, hero));
    advance(2);
    assert_near(gas_value(world, hero, gas_find_attribute(patched, "Health", NULL)), 20);
}

TEST(a_touch_that_a_patch_makes_another_event_forgets_its_touchers) {
    gas_defs *patched = gas_defs_create(NULL, NULL);
    after_test(destroy_defs, patched);
    play(G("e: {kind: touch, on: 2}"));
    assert_ok(gas_set_touching(world, hero, orc, true));
    const char content[] =
        GAME G("e: {kind: death, on: 2, then: h}, h: {kind: apply, effect: Hurt, to: 1}");
    assert_ok(gas_read_content(patched, content, strlen(content), "patch.yaml", NULL, NULL));
    assert_ok(gas_defs_freeze(patched));
    assert_ok(gas_reload(world, patched, NULL));
    assert_ok(gas_actor_destroy(world, orc));
    assert_near(gas_value(world, hero, gas_find_attribute(patched, "Health", NULL)), 60);
}

TEST(dot_shows_nodes_and_wires_and_keeps_text_as_text) {
    play(G(
        "s: {kind: start, then: {to: g.close, delay: 2}}, g: gate, l: {kind: log, text: 'a\"]; evil \\N &lt;'}"));
    char dot[1000];
    assert_int_equal(gas_graph_dot(defs, GRAPH("G"), dot, sizeof dot), strlen(dot));
    assert_contains(dot, "n0 -> n1 [label=\"  after 2 s > close\", style=dashed];");
    assert_contains(dot, "text: a\\\"]; evil \\\\N &amp;lt;\\l\"];");
}

/* The file's line 4 is this, and it has one error. */
static void assert_refused(const char *content, const char *place, const char *words) {
    char whole[2000];
    open_level();
    (void)snprintf(whole, sizeof whole, GAME "%s", content);
    assert_int_not_equal(gas_read_content(defs, whole, strlen(whole), "x.yaml", NULL, NULL),
                         GAS_OK);
    const char *found = strstr(content, place);
    assert_non_null(found);
    (void)snprintf(whole, sizeof whole, "x.yaml:4:%d:", (int)(found - content) + 1);
    assert_contains(problems.text, whole);
    assert_contains(problems.text, words);
    assert_int_equal(problems.errors, 1);
    clean_up_now();
}

TEST(unknown_kinds_options_nodes_and_pins_are_refused_with_their_place) {
    assert_refused(G("a: {kind: gaet, then: a.open}"), "gaet", "did you mean 'gate'");
    assert_refused(G("a: {kind: delay, secnods: 7}"), "7", "did you mean 'seconds'");
    assert_refused(G("a: {kind: delay}"), "a: {", "delay needs the option `seconds`");
    assert_refused(G("a: {kind: gate, then: [a, nobody]}"), "nobody",
                   "the graph has no node 'nobody'");
    assert_refused(G("a: {kind: gate, then: {out: a.opne}}"), "a.opne",
                   "node 'a' has no input 'opne'; did you mean 'open'");
    assert_refused(G("a: {kind: delay, seconds: 1, then: {over: a.stop}}"), "a.stop",
                   "has no output 'over'; it has finished, aborted");
    assert_refused(G("e: used, a: {kind: gate, then: e}"), "e}", "is an event");
    assert_refused(G("l: game_ended, a: {kind: attach, event: l}"), "l}", "cannot be attached");
    assert_refused("abilities: {A: {steps: {do: gate}}}", "gate", "give the ability a `graph`");
}

TEST(wrong_types_are_refused_with_their_place) {
    assert_refused(G_WITH("who: actor", "a: {kind: delay, seconds: $who}"), "$who",
                   "$who is an actor, where a float is needed");
    assert_refused(G_WITH("f: float", "a: {kind: do_n, times: $f}"), "$f",
                   "where an int is needed");
    assert_refused(G_WITH("n: int", "a: {kind: set, variable: $n, to: soon}"), "soon",
                   "expected a whole number");
    assert_refused(G_WITH("count: int", "a: {kind: set, variable: $cuont, to: 1}"), "$cuont",
                   "did you mean 'count'");
    assert_refused(G("a: {kind: math, b: 1, into: 33}"), "33", "expected a variable");
    assert_refused(G_WITH("v: {type: vector, value: 12}", ""), "12", "three numbers");
    assert_refused(
        "graphs: {S: {variables: {n: {type: int, external: true}}}, G: {variables: {b: bool}, nodes: {s: {kind: subgraph, graph: S, with: {n: $b}}}}}",
        "$b", "$b is a bool, where an int is needed");
}

TEST(an_error_in_a_subgraph_is_reported_once_where_it_is) {
    assert_refused(
        "graphs: {S: {nodes: {d: {kind: delay, seconds: $gone}}}, G: {nodes: {a: {kind: subgraph, graph: S}, b: {kind: subgraph, graph: S}}}}",
        "$gone", "no variable is named 'gone'");
}

TEST(a_recursive_subgraph_is_refused_with_its_cycle) {
    assert_refused(
        "graphs: {A: {nodes: {s: {kind: subgraph, graph: B}}}, B: {nodes: {s: {kind: subgraph, graph: A}}}}",
        "A}", "cannot hold itself: A -> B -> A");
}

TEST(subgraphs_that_multiply_are_refused_before_they_are_laid_out) {
    open_level();
    for (int i = 0; i < 30; i++) {
        const char name[] = {'g', (char)('a' + i / 10), (char)('a' + i % 10), '\0'};
        const char inner[] = {'g', (char)('a' + (i + 1) / 10), (char)('a' + (i + 1) % 10), '\0'};
        const gas_node_desc nodes[] = {{"a", "subgraph", GAS_OPTIONS({"graph", inner})},
                                       {"b", "subgraph", GAS_OPTIONS({"graph", inner})}};
        assert_ok(gas_define_graph(defs, &(gas_graph_desc){name, {nodes, i < 29 ? 2 : 0, 0}}));
    }
    assert_status(gas_defs_freeze(defs), GAS_ERROR_LIMIT);
    assert_contains(problems.text, "past the limit of 65535 nodes");
}

TEST(bad_volumes_and_timelines_are_refused_with_their_place) {
    assert_refused("volumes: {V: {radius: -2}}", "-2", "must be above 0");
    assert_refused("volumes: {V: {centre: [1, 2, 3]}}", "V:", "a `radius` or a `size`");
    assert_refused("timelines: {T: {tracks: {F: {kind: float, keys: {2: 0, 1: 77}}}}}", "77",
                   "not later than");
    assert_refused("timelines: {T: {length: 1, tracks: {F: {kind: float, keys: {2: 77}}}}}", "77",
                   "past the timeline's length");
    assert_refused("timelines: {T: {tracks: {C: {kind: camera, keys: {1: Lens}}}}}", "Lens",
                   "has no group 'Lens'");
    assert_refused("timelines: {T: {}}", "T:", "from 1 ms");
}

TEST(a_tool_can_stand_in_for_the_games_nodes) {
    open_defs(NULL);
    const char content[] = G("a: {kind: shake, force: 3, then: {over: a.again}}");
    assert_int_not_equal(gas_read_content(defs, content, strlen(content), "x.yaml", NULL, NULL),
                         GAS_OK);
    assert_ok(gas_read_content(defs, content, strlen(content), "x.yaml",
                               &(gas_content_desc){.allow_native = true}, NULL));
}
