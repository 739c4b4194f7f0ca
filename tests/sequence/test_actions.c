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
    assert_ok(gas_define_node_kind(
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

TEST(dot_shows_nodes_and_wires_and_keeps_text_as_text) {
    play(G(
        "s: {kind: start, then: {to: g.close, delay: 2}}, g: gate, l: {kind: log, text: 'a\"]; evil \\N &lt;'}"));
    char dot[1000];
    const size_t length = gas_graph_dot(defs, GRAPH("G"), dot, sizeof dot);
    assert_int_equal(length, strlen(dot));
    assert_contains(dot, "n0 -> n1 [label=\"  after 2 s > close\", style=dashed];");
    assert_contains(dot, "text: a\\\"]; evil \\\\N &amp;lt;\\l\"];");
}
