#include "level.h"

TEST(a_signal_keeps_its_instigator_across_a_delay) {
    play("volumes: {Pit: {centre: [9, 0, 0], radius: 1}}\n" G(
        "t: {kind: touch, volume: Pit, then: d}, d: {kind: delay, seconds: 2, then: h}, h: {kind: apply, effect: Hurt}"));
    place(hero, 9, 0);
    advance(1);
    place(orc, 9, 0);
    advance(0.999);
    assert_near(value(hero, "Health"), 100);
    advance(0.001);
    assert_near(value(hero, "Health"), 60);
    assert_near(value(orc, "Health"), 100);
    move_through_save();
    advance(1);
    assert_near(value(hero, "Health"), 60);
    assert_near(value(orc, "Health"), 60);
}

TEST(sibling_wires_go_as_declared_and_before_what_they_set_off) {
    play(G(IN(i, "[b, a, b]") "b: {kind: say, word: b, then: c}, " SAY(a) SAY(c)));
    enter("i");
    assert_notes("b a b c c");
}

TEST(signals_arrive_by_due_time_and_then_in_order_of_sending) {
    play(G(IN(i, "[{to: z, delay: 3}, {to: a, delay: 2}, {to: y, delay: 1}]") IN(
        j, "{to: b, delay: 1}") "a: {kind: say, word: a, then: c}, " SAY(b) SAY(c) SAY(y) SAY(z)));
    enter("i");
    advance(1);
    enter("j");
    move_through_save();
    advance(5);
    assert_notes("y a b c z");
}

TEST(a_loop_with_a_delay_runs_for_ever) {
    play(G("s: {kind: start, then: a}, a: {kind: say, word: a, then: {to: a, delay: 1}}"));
    advance(3.5);
    assert_notes("a a a a");
}

TEST(a_loop_with_no_delay_is_cut_and_reported_with_its_nodes) {
    play(G(IN(i, "ping") "ping: {kind: gate, then: pong}, pong: {kind: gate, then: ping}"));
    assert_status(gas_enter_graph(world, level, "i", (gas_signal){.value = 0}), GAS_ERROR_RUNAWAY);
    assert_contains(gas_world_error(world)->message, "node 'G.ping' -> node 'G.pong'");
    assert_ok(gas_world_validate(world));
}

#define DELAY(more)                                                                                \
    G(IN(s, "d") IN(x, "d.stop") IN(p, "d.pause") SAY(done) SAY(                                   \
        aborted) "d: {kind: delay, seconds: 2, then: {finished: done, aborted: aborted}" more "}")

static void start_twice(const char *content) {
    play(content);
    enter_with("s", hero, 0);
    advance(1);
    enter_with("s", orc, 0);
    advance(1);
    note("|");
    advance(1);
}

TEST(a_second_start_runs_beside_the_first) {
    start_twice(DELAY(""));
    assert_notes("done@1 | done@2");
}

TEST(a_second_start_can_restart) {
    start_twice(DELAY(", again: restart"));
    assert_notes("| done@2");
}

TEST(a_second_start_can_do_nothing) {
    start_twice(DELAY(", again: ignore"));
    assert_notes("done@1 |");
}

TEST(a_stopped_delay_aborts_each_signal_that_it_held) {
    play(DELAY(""));
    enter_with("s", hero, 1);
    enter_with("s", orc, 2);
    enter("xx");
    advance(9);
    assert_notes("aborted@1=1 aborted@2=2");
}

TEST(a_paused_delay_keeps_its_time_until_the_next_start) {
    play(DELAY(""));
    enter("s");
    advance(1.5);
    enter("p");
    advance(9);
    move_through_save();
    enter("s");
    advance(0.499);
    assert_notes("");
    advance(9);
    assert_notes("done");
}

TEST(a_gate_opens_closes_toggles_and_closes_by_itself) {
    play(G(IN(i, "g") IN(o, "g.open") IN(c, "g.close") IN(t, "g.toggle")
               SAY(a) "g: {kind: gate, open: false, closes_after: 2, then: a}"));
    const char *const cases[][2] = {{"i", ""}, {"oiii", "a a"}, {"oci", ""}, {"titi", "a"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        enter(cases[i][0]);
        assert_notes(cases[i][1]);
    }
}

#define SWITCH(more)                                                                               \
    G(IN(i, "s") IN(r, "s.reset") SAY(a) SAY(b)                                                    \
          SAY(c) "s: {kind: switch, outputs: [a, b, c], then: {a: a, b: b, c: c}" more "}")

TEST(a_switch_takes_its_outputs_in_turn) {
    play(SWITCH(""));
    enter("iiiiri");
    assert_notes("a b c a a");
}

TEST(a_switch_that_does_not_loop_stops_after_the_last) {
    play(SWITCH(", loop: false"));
    enter("iiiii");
    assert_notes("a b c");
}

TEST(a_random_switch_can_use_each_output_once_a_round) {
    play(SWITCH(", mode: random, repeats: false"));
    size_t firsts[3] = {0};
    for (int round = 0; round < 90; round++) {
        enter("iii");
        const char *notes = take_notes();
        assert_true(strchr(notes, 'a') && strchr(notes, 'b') && strchr(notes, 'c'));
        firsts[notes[0] - 'a']++;
    }
    assert_true(firsts[0] > 15 && firsts[1] > 15 && firsts[2] > 15);
}

TEST(a_ranged_switch_goes_by_the_value) {
    play(SWITCH(", mode: ranged, limits: [1, 5]"));
    const double values[] = {-3, 1, 4.5, 5};
    for (size_t i = 0; i < COUNT(values); i++)
        enter_with("i", NOBODY, values[i]);
    assert_notes("a=-3 b=1 b=4.5 c=5");
}

TEST(do_n_passes_so_many_until_it_is_reset) {
    play(G(IN(i, "n") IN(r, "n.reset") SAY(a)
               SAY(spent) "n: {kind: do_n, times: 2, then: {out: a, spent: spent}}"));
    enter("iiiri");
    assert_notes("a a spent a");
}

TEST(a_throttle_passes_one_signal_in_each_period) {
    play(G(IN(i, "t") SAY(a)
               SAY(no) "t: {kind: throttle, seconds: 1, then: {out: a, blocked: no}}"));
    for (int i = 0; i < 4; i++) {
        enter("i");
        advance(0.5);
    }
    assert_notes("a no a no");
}

TEST(wait_for_all_fires_once_every_input_has_come) {
    play(G(IN(a, "w.1") IN(b, "w.2") IN(r, "w.reset")
               SAY(all) "w: {kind: wait_for_all, inputs: 2, then: all}"));
    enter("aarb");
    assert_notes("");
    enter("aba");
    assert_notes("all all");
}

TEST(a_sequence_fires_its_outputs_in_order) {
    play(G(IN(i, "s") SAY(a) SAY(b) "s: {kind: sequence, outputs: 2, then: {2: a, 1: b}}"));
    enter("i");
    assert_notes("b a");
}

TEST(for_each_sends_each_actor_as_the_instigator) {
    play(G(IN(i, "f") SAY(a)
               SAY(done) "f: {kind: for_each, list: [2, 99, 1], then: {each: a, done: done}}"));
    enter("i");
    assert_notes("a@2 a@1=1 done");
}

#define KEEP_AND_SAY                                                                               \
    "k: {kind: set, variable: $who, to: $instigator, then: r}, "                                   \
    "r: {kind: read_list, list: $who, then: a}, " SAY(a) SAY(done)

TEST(each_actor_of_a_for_each_has_the_variables_to_itself) {
    play(G_WITH("who: actor", IN(i, "f") IN(t, "[f, f]") KEEP_AND_SAY
                "f: {kind: for_each, list: [2, 1], then: {each: k, done: done}}"));
    enter("i");
    assert_notes("a@2=1 a@1=1 done");
    enter("t");
    assert_notes("a@2=1 a@1=1 done a@2=1 a@1=1 done");
}

TEST(an_inner_for_each_finishes_before_the_outer_goes_on) {
    play(G(IN(i, "f") SAY(a) SAY(b) SAY(inner)
               SAY(done) "f: {kind: for_each, list: [1, 2], then: {each: [a, g], done: done}}, "
                         "g: {kind: for_each, list: [2, 1], then: {each: b, done: inner}}"));
    enter("i");
    assert_notes("a@1 b@2 b@1=1 inner@1 a@2=1 b@2 b@1=1 inner@2=1 done");
}

TEST(a_long_list_is_no_deep_chain_and_a_loop_through_for_each_is_cut) {
    play(G_WITH(
        "n: int",
        IN(i, "s") IN(
            l,
            "f") "f: {kind: for_each, list: [1, 2], then: f}, "
                 "s: {kind: spawn, count: 3000, then: c}, c: {kind: set, variable: $n, to: $n + 1}"));
    enter("i");
    assert_true(gas_variable(world, level, "n").number == 3000);
    assert_int_equal(gas_enter_graph(world, level, "l", (gas_signal){.value = 0}),
                     GAS_ERROR_RUNAWAY);
    assert_ok(gas_world_validate(world));
}

TEST(a_toggle_switches_a_variable_and_an_event) {
    play(G_WITH("lit: bool",
                IN(t, "x") IN(n, "x.on") SAY(on) SAY(off) SAY(
                    heard) "x: {kind: toggle, variable: $lit, event: e, then: {on: on, off: off}}, "
                           "e: {kind: used, on: 1, enabled: false, then: heard}"));
    assert_ok(gas_actor_used(world, hero, orc));
    enter("tn");
    assert_near(gas_variable(world, level, "lit").number, 1);
    assert_ok(gas_actor_used(world, hero, orc));
    enter("t");
    assert_ok(gas_actor_used(world, hero, orc));
    assert_notes("on on heard@2 off");
}

#define COMPARISONS SAY(lt) SAY(le) SAY(eq) SAY(ge) SAY(gt)
#define TO_COMPARISONS "then: {less: lt, at_most: le, equal: eq, at_least: ge, greater: gt}"

TEST(a_counter_adds_and_then_fires_every_true_comparison) {
    play(
        G(IN(i, "c") IN(r, "c.reset") COMPARISONS "c: {kind: counter, to: 2, " TO_COMPARISONS "}"));
    enter("iiiri");
    assert_notes("lt=1 le=1 eq=2 le=2 ge=2 gt=3 ge=3 lt=1 le=1");
}

TEST(numbers_bools_actors_tags_and_lists_can_be_tested) {
    play(G_WITH(
        "n: {type: int, value: 2}, b: bool, l: {type: actors, value: [2]}",
        IN(i, "[n, b, a, t, l]") COMPARISONS SAY(yes) SAY(
            no) "n: {kind: compare, a: $n, b: 2.5, " TO_COMPARISONS
                "}, b: {kind: compare_bool, a: $b, then: {yes: yes, no: no}}, "
                "a: {kind: compare_actor, b: 1, then: {same: yes, different: no}}, t: {kind: has_tags, query: {none: Friend}, then: {yes: yes, no: no}}, "
                "l: {kind: in_list, list: $l, then: {yes: yes, no: no}}"));
    enter_with("i", hero, 0);
    assert_notes("lt@1 le@1 no@1 yes@1 yes@1 no@1");
}

TEST(variables_of_every_type_are_set_logged_and_saved) {
    play(G_WITH(
        "b: bool, n: int, f: float, v: vector, s: string, t: tag, a: actor, l: actors",
        IN(i, "[b, n, f, v, s, t, a, l]") IN(
            p,
            "log") "b: {kind: set, variable: $b, to: yes}, n: {kind: set, variable: $n, to: $value}, f: {kind: set, variable: $f, to: $value}, "
                   "v: {kind: set, variable: $v, to: [1, 2.5, 3]}, s: {kind: set, variable: $s, to: $$5 each}, t: {kind: set, variable: $t, to: Hit.Crit}, "
                   "a: {kind: set, variable: $a, to: $instigator}, l: {kind: set, variable: $l, to: [2, 1, 2]}, "
                   "log: {kind: log, text: '{b} {n} {f} {v} {s} {t} {a} {{{l}}'}"));
    enter_with("i", orc, -2.5);
    enter("p");
    assert_string_equal(take_log(GAS_ON(LOGGED)),
                        "G: true -2 -2.5 (1, 2.5, 3) $5 each Hit.Crit orc {orc, hero}");
    move_through_save();
    assert_string_equal(gas_variable(world, level, "S").text, "$5 each");
    assert_ok(gas_actor_destroy(world, orc));
    assert_int_equal(gas_variable(world, level, "l").count, 1);
}

TEST(arithmetic_sends_its_result_and_fails_on_what_is_not_finite) {
    play(G_WITH(
        "n: int",
        IN(i, "[m, d]") SAY(a) SAY(
            failed) "m: {kind: math, op: multiply, b: 1.5, into: $n, then: a}, "
                    "d: {kind: math, op: divide, b: 0, into: $n, then: {out: a, failed: failed}}"));
    enter_with("i", NOBODY, 5);
    assert_notes("a=7 failed=5");
    assert_near(gas_variable(world, level, "n").number, 7);
}

TEST(a_random_int_covers_both_ends_and_nothing_else) {
    play(G_WITH("n: int", IN(i, "r") "r: {kind: random, from: 3, to: 5, into: $n}"));
    unsigned seen = 0;
    for (int i = 0; i < 100; i++) {
        enter("i");
        seen |= 1U << (unsigned)gas_variable(world, level, "n").number;
    }
    assert_int_equal(seen, 0x38);
}

TEST(attributes_and_positions_can_be_read) {
    play(G_WITH(
        "p: vector",
        IN(i, "[r, w]") SAY(a) SAY(
            failed) "r: {kind: read_attribute, attribute: Mana, then: {out: a, failed: failed}}, "
                    "w: {kind: read_position, into: $p, then: {out: v, failed: failed}}, v: {kind: vector_math, a: $p, b: [0, 2, 0], scale: 2, then: a}"));
    place(hero, 3, 0);
    enter_with("i", hero, 0);
    enter("i");
    assert_notes("a@1=50 a@1=5 failed failed");
}

TEST(a_list_is_changed_and_read) {
    play(G_WITH(
        "l: actors",
        IN(a, "c") IN(r, "c.remove") IN(x, "c.clear") IN(p, "get") SAY(got) SAY(
            empty) "c: {kind: change_list, list: $l}, "
                   "get: {kind: read_list, list: $l, pick: last, then: {out: got, failed: empty}}"));
    enter_with("a", hero, 0);
    enter_with("a", orc, 0);
    enter_with("a", hero, 0);
    enter("p");
    enter_with("r", orc, 0);
    enter("pxp");
    assert_notes("got@2=2 got@1=1 empty");
}

#define ADDER                                                                                                                 \
    "Add: {variables: {into: {type: int, external: true}, by: {type: int, value: 1, external: true}, own: int}, nodes: {" IN( \
        go,                                                                                                                   \
        "[m, c]") "m: {kind: math, a: $into, b: $by, into: $into, then: done}, c: {kind: counter, to: 9, variable: $calls}, done: exit}}"

TEST(a_subgraph_sees_named_variables_and_its_externals_entries_and_exits_are_pins) {
    play("graphs: {" ADDER ", G: {variables: {x: int, y: int, calls: int}, nodes: {" IN(i, "one.go") SAY(
        end) "one: {kind: subgraph, graph: Add, with: {into: $x}, then: {done: ten}}, ten: {kind: subgraph, graph: Add, with: {into: $y, by: 10}, then: end}}}}");
    enter("ii");
    assert_notes("end=10 end=20");
    assert_near(gas_variable(world, level, "x").number, 2);
    assert_near(gas_variable(world, level, "calls").number, 4);
    assert_near(gas_variable(world, level, "ten/by").number, 10);
    assert_rejected(gas_start_graph(world, NOBODY, GRAPH("Add"), NULL), GAS_ERROR_INVALID,
                    "only as a sub-graph: it has no variable 'calls'");
}

TEST(each_instance_has_its_own_state_owner_and_clock) {
    play(
        "graphs: {Door: {variables: {wait: {type: float, value: 1}}, nodes: {s: {kind: start, then: d}, d: {kind: delay, seconds: $wait, then: h}, "
        "h: {kind: apply, effect: Hurt, to: $owner, then: x}, x: exit}}}");
    const gas_graph_instance slow =
        gas_start_graph(world, hero, GRAPH("Door"),
                        &(gas_start_graph_desc){
                            .variables = GAS_LIST(gas_variable_value, {"wait", {.number = 3}})});
    gas_start_graph(world, orc, GRAPH("Door"), NULL);
    assert_ok(gas_set_rate(world, orc, 0.5));
    advance(1.9);
    assert_near(value(orc, "Health"), 100);
    advance(0.1);
    assert_near(value(orc, "Health"), 60);
    assert_int_equal(
        gas_next_graph(world, orc, (gas_graph){0}, (gas_graph_instance){{0}, 0}).serial, 0);
    assert_ok(gas_stop_graph(world, slow));
    advance(9);
    assert_near(value(hero, "Health"), 100);
    assert_rejected(gas_stop_graph(world, slow), GAS_ERROR_STALE_HANDLE, "no longer exists");
}

TEST(a_restore_brings_back_a_graph_in_mid_delay) {
    play(DELAY(""));
    enter("s");
    gas_snapshot *snapshot = gas_snapshot_create(world);
    advance(2);
    assert_ok(gas_stop_graph(world, level));
    assert_ok(gas_restore(world, snapshot));
    advance(2);
    assert_notes("done done");
    gas_snapshot_destroy(snapshot);
}

TEST(the_hosts_mistakes_are_named_and_change_nothing) {
    play(G_WITH("count: int, words: string", IN(i, "a") SAY(a)));
    char long_text[200] = {0};
    memset(long_text, 'x', 128);
    assert_rejected(gas_variable(world, level, "cuont"), GAS_ERROR_UNKNOWN_NAME,
                    "did you mean 'count'");
    assert_rejected(gas_set_variable(world, level, "count", &(gas_variant){.number = NAN}),
                    GAS_ERROR_BAD_NUMBER, "the value");
    assert_rejected(gas_set_variable(world, level, "words", &(gas_variant){.text = long_text}),
                    GAS_ERROR_LIMIT, "127 bytes");
    assert_rejected(gas_enter_graph(world, level, "a", (gas_signal){.value = 0}),
                    GAS_ERROR_UNKNOWN_NAME, "has no entry 'a'");
    assert_rejected(gas_raise_level_event(world, (gas_level_event)9), GAS_ERROR_INVALID,
                    "not a gas_level_event");
    assert_rejected(gas_set_touching(world, hero, hero, true), GAS_ERROR_INVALID, "itself");
}

TEST(a_delayed_signal_does_not_overtake_a_delay_node_that_began_before_it) {
    play(G(IN(i, "{to: a, delay: 1}") IN(j, "d") "d: {kind: delay, seconds: 1, then: b}, " SAY(a)
               SAY(b)));
    enter("iji");
    advance(1);
    assert_notes("a b a");
}

TEST(a_crowd_of_signals_that_fall_due_together_is_no_runaway) {
    play(G_WITH("n: int", IN(i, "{to: c, delay: 1}") "c: {kind: counter, to: 0, variable: $n}"));
    for (int i = 0; i < 12000; i++)
        enter("i");
    advance(1);
    assert_near(gas_variable(world, level, "n").number, 12000);
}

TEST(a_delayed_loop_that_multiplies_its_signals_is_held_at_the_limit) {
    play(G(IN(i, "[{to: i, delay: 1}, {to: i, delay: 1}]")));
    world = another_world(&(gas_world_desc){.max_chain_count = 100});
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    enter("i");
    advance(8);
    assert_status(gas_advance(world, GAS_SECONDS(60)), GAS_ERROR_RUNAWAY);
    assert_contains(gas_world_error(world)->message, "node 'G.i' was dropped");
    assert_ok(gas_world_validate(world));
}

/* A world that explains its formulas gives no graph a head start. */
static void play_both_ways(const char *content, void (*check)(void)) {
    start(content);
    for (int explains = 0; explains <= 1; explains++) {
        world = another_world(&(gas_world_desc){.explain_formulas = explains});
        check();
    }
}

static void poke_a_long_row(void) {
    enum { VICTIMS = 600 };
    const gas_actor caster = spawn(world, 1);
    grant(caster, "Ping");
    gas_actor victim = spawn(world, 2);
    const gas_actor first = victim;
    for (uint64_t key = 3; key <= VICTIMS + 1; key++) {
        const gas_actor next = spawn(world, key);
        apply_from(next, victim, "Link");
        victim = next;
    }
    assert_ok(
        gas_activate(world, caster, ABILITY("Ping"), &(gas_activate_desc){.target = first}, NULL));
    assert_near(value(victim, "Health"), 99);
}

TEST(a_short_graph_that_is_retriggered_on_new_victims_is_no_loop) {
    play_both_ways(
        "tags: Poke\n"
        "attribute_sets: {Stats: {Health: 100}}\n"
        "effects:\n"
        "  Hurt: {modifiers: {attribute: Health, add: -1}}\n"
        "  Link: {duration: infinite, on_incoming: {steps: {send: Poke, to: event.source, source: source}}}\n"
        "graphs: {Ping: {nodes: {s: {kind: start, then: a}, a: {kind: apply, effect: Hurt}}}}\n"
        "abilities: {Ping: {graph: Ping, trigger: {event: Poke}}}",
        poke_a_long_row);
}

static void trade_pokes(void) {
    const gas_actor one = spawn(world, 1);
    const gas_actor other = spawn(world, 2);
    grant(one, "Ping");
    grant(other, "Ping");
    assert_status(
        gas_activate(world, one, ABILITY("Ping"), &(gas_activate_desc){.target = other}, NULL),
        GAS_ERROR_RUNAWAY);
    assert_near(value(one, "Health"), 48);
    assert_near(value(other, "Health"), 46);
}

TEST(a_loop_of_short_graphs_is_cut_at_one_place_whatever_is_explained) {
    play_both_ways(
        "tags: Poke\n"
        "attribute_sets: {Stats: {Health: 100}}\n"
        "effects: {Hurt: {modifiers: {attribute: Health, add: -1}}}\n"
        "graphs: {Ping: {nodes: {s: {kind: start, then: a}, a: {kind: apply, effect: Hurt, then: b},\n"
        "  b: {kind: apply, effect: Hurt, then: c}, c: {kind: send, tag: Poke}}}}\n"
        "abilities: {Ping: {graph: Ping, trigger: {event: Poke}}}",
        trade_pokes);
}
