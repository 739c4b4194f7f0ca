#include "level.h"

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
    assert_refused(G("a: {kind: gate, open: ajar}"), "ajar", "expected true or false");
    assert_refused(G("a: {kind: read_list, list: 1, pick: best}"), "best",
                   "expected one of first, last, random");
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
    assert_refused("volumes: {V: {radius: -2}}", "-2", "expected a number from 0 to");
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

TEST(numbers_that_can_only_be_mistakes_are_refused) {
    assert_refused(G("a: {kind: delay, seconds: -2}"), "-2", "expected seconds from 0 up");
    assert_refused(G("a: {kind: throttle, seconds: -2}"), "-2", "expected seconds from 0 up");
    assert_refused(G("a: {kind: used, on: 1, max: -3}"), "-3", "expected a whole number from 0 up");
    assert_refused(G("a: {kind: apply, effect: Hurt, stacks: 0}"), "0}",
                   "expected a whole number from 1 to 2147483647");
    assert_refused(G("a: {kind: do_n, times: 1e17}"), "1e17", "within 2^53");
    assert_refused(G("a: {kind: spawn, name: Boss, count: 2}"), "2}", "only one actor");
    assert_refused(G("r: {kind: random, from: 3, to: 2}"), "r: {", "`from` is above");
    assert_refused(G("a: {kind: apply, effect: Hurt, amount: 7}"), "7", "needs a `caller`");
    assert_refused(G("a: {kind: timeline, timeline: T, start: 3}") "timelines: {T: {length: 2}}",
                   "3}", "past the end");
}

TEST(a_wire_that_could_never_do_what_was_meant_is_refused) {
    assert_refused(G("a: {kind: exit, then: b}, b: gate"), "b}", "has no output");
    assert_refused(G("a: {kind: counter, to: 3, then: b}, b: gate"), "b}", "names its output");
    assert_refused(G("a: {kind: switch, outputs: [to, fro]}"), "outputs", "cannot be named `to`");
}

TEST(common_slips_are_named_for_what_they_are) {
    assert_refused(G("a: {kind: log, text: {x: 1}}"), "{x", "not this map");
    assert_refused(G("a: {kind: used, on: 1, filter: [Friend, Ask]}"), "filter", "a bare list");
    assert_refused(G("a: {kind: log, text: $500 reward}"), "$500", "write $$");
    assert_refused(G_WITH("one: actor", "a: {kind: change_list, list: $one}"), "$one",
                   "holds one actor");
}

static void assert_warned(const char *content, const char *words) {
    play(content);
    assert_contains(problems.text, words);
    clean_up_now();
}

TEST(what_would_do_nothing_in_silence_gets_a_warning) {
    assert_warned(G("a: {kind: destroy, actors: instigator}"), "did you mean $instigator?");
    assert_warned(G_WITH("boss: actor", "a: {kind: destroy, actors: boss}"), "did you mean $boss?");
    assert_warned(G("a: used"), "never fires");
    assert_warned(G("a: {kind: used, on: []}"), "never fires");
    play(G_WITH("boss: {type: actor, value: boss}", "a: {kind: used, on: boss}"));
    assert_string_equal(problems.text, "");
}

TEST(wires_that_subgraphs_multiply_are_refused_before_they_are_laid_out) {
    static char content[200000];
    int at = snprintf(content, sizeof content, "graphs: {L0: {nodes: {g: {kind: gate, then: [g");
    for (int i = 0; i < 20000; i++)
        at += snprintf(content + at, 10, ", g");
    at += snprintf(content + at, 10, "]}}}");
    for (int i = 1; i <= 12; i++)
        at += snprintf(
            content + at, 200,
            ", L%d: {nodes: {a: {kind: subgraph, graph: L%d}, b: {kind: subgraph, graph: L%d}}}", i,
            i - 1, i - 1);
    content[at++] = '}';
    open_level();
    assert_int_not_equal(gas_read_content(defs, content, (size_t)at, "x.yaml", NULL, NULL), GAS_OK);
    assert_contains(problems.text, "64 MB of options and wires");
}

TEST(a_mistake_in_a_formula_is_shown_at_its_place_in_the_option) {
    assert_refused(G_WITH("count: int", "a: {kind: delay, seconds: 2 * $cuont}"), "$cuont",
                   "no variable is named 'cuont'; did you mean 'count'");
    assert_refused(G_WITH("hits: int", "a: {kind: delay, seconds: 2 * hits + 1}"), "hits +",
                   "did you mean '$hits'");
    assert_refused(G_WITH("hits: int", "a: {kind: delay, seconds: hits}"), "hits}",
                   "did you mean '$hits'");
    assert_refused(G("a: {kind: delay, seconds: '1 + $bos.Health'}"), "$bos",
                   "no variable is named 'bos'");
    assert_refused(G_WITH("boss: actor", "a: {kind: delay, seconds: 1 + $boss.Helth}"), "Helth",
                   "did you mean");
    assert_refused(G_WITH("n: int", "a: {kind: delay, seconds: 1 + $n.Health}"), "$n.",
                   "only one actor has attributes");
    assert_refused(G("a: {kind: delay, seconds: 1 + $targets}"), "$targets", "is a list of actors");
    assert_refused(G("a: {kind: delay, seconds: 1 + Health}"), "Health",
                   "write source.Health or target.Health");
    assert_refused(G("a: {kind: delay, seconds: 1 + stacks}"), "stacks", "a node cannot read");
    assert_refused(G("a: {kind: gate, open: '!(1 + $value)'}"), "1 + $",
                   "where a condition belongs");
    assert_refused(G("a: {kind: used, on: 1, filter: Friend & Mana > * 2}"), "* 2",
                   "expected a number or a name");
    assert_refused(
        "abilities: {A: {numbers: {Reach: 2}, steps: [commit, {do: cue, tag: Ask, magnitude: 2 * Raech}]}}",
        "Raech", "did you mean 'Reach'");
    assert_refused(
        "graphs: {S: {nodes: {d: {kind: delay, seconds: 1 + $gone}}}, G: {nodes: {a: {kind: subgraph, graph: S}, b: {kind: subgraph, graph: S}}}}",
        "$gone", "no variable is named 'gone'");
}

TEST(a_constant_formula_is_checked_as_a_literal_is) {
    assert_refused(G("a: {kind: delay, seconds: 1 - 3}"), "1 - 3",
                   "expected seconds from 0 up, not '1 - 3 = -2'");
    assert_refused(G("a: {kind: do_n, times: 5 / 2}"), "5 / 2", "expected a whole number");
    assert_refused(G("a: {kind: spawn, name: Boss, count: 1 + 1}"), "1 + 1", "only one actor");
    assert_refused(G("a: {kind: math, a: 2, op: multiply}"), "a: {", "needs the option `b`");
}

TEST(a_starting_value_reads_only_constants) {
    assert_refused(G_WITH("n: {type: float, value: 2 * owner.Mana}", ""), "2 *",
                   "can read only constants");
    assert_refused(
        "graphs: {S: {variables: {n: {type: int, external: true}}}, G: {variables: {k: int}, nodes: {s: {kind: subgraph, graph: S, with: {n: $k + 1}}}}}",
        "$k +", "can read only constants");
}

TEST(mistakes_in_an_actions_node_are_refused_with_their_place) {
    assert_refused(G("a: {kind: chnge}"), "chnge", "did you mean 'change'");
    assert_refused(G("a: {kind: repeat}"), "repeat", "only for a list of steps");
    assert_refused(G("a: {kind: change, attribute: Mana}"), "a: {", "exactly one of `by` and `to`");
    assert_refused(G("a: {kind: change, attribute: Mnaa, by: 1}"), "Mnaa", "did you mean");
    assert_refused(G("a: {kind: change, attribute: Mana, by: 1 + Mnaa}"), "Mnaa", "Mnaa");
    assert_refused(G("a: {kind: change, attribute: Mana, by: $lots + 1}"), "$lots",
                   "no variable is named 'lots'");
    assert_refused(G_WITH("t: tag", "a: {kind: change, attribute: Mana, by: $t + 1}"), "$t",
                   "$t is a tag");
    assert_refused(G("a: {kind: action.remove, effect: any, into: total}"), "total",
                   "expected a variable");
    assert_refused(G("a: {kind: action.remove, effect: any, into: $value}"), "$value",
                   "expected a variable");
    assert_refused(G("a: {kind: action.remove, effect: this}"), "this", "only an effect's steps");
    assert_refused(G("a: {kind: roll, chance: 1, with: {x: 7}}"), "7", "takes no `with`");
    assert_refused(G("a: {kind: apply, effect: Hurt, duration: 7}"), "7", "the effect is instant");
    assert_refused("abilities: {A: {steps: {do: roll, chance: 1}}}", "roll",
                   "write `roll` in place of `do`");
}

TEST(wait_for_takes_only_plain_waits) {
#define FOR(steps) "abilities: {A: {steps: {wait_for: first, steps: " steps "}}}"
    assert_refused(FOR("[{wait: 1}, {apply: Hurt}]"), "{apply", "one wait that can end");
    assert_refused(FOR("[stay]"), "stay", "one wait that can end");
    assert_refused(FOR("[{wait: 1, then: stop}]"), "{wait: 1", "one wait that can end");
    assert_refused(FOR("[]"), "{wait_for", "it needs `steps`");
    assert_refused("abilities: {A: {steps: {wait_ticks: 1, steps: [{wait: 1}]}}}", "{wait: 1",
                   "cannot `wait`");
    assert_refused("abilities: {A: {steps: {wait_notice: tag_aded}}}", "{wait_notice",
                   "did you mean 'tag_added'");
}
