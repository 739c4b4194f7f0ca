/* Formulas as the options of nodes and of `do` steps. */
#include "level.h"

#define SAY_RESULT(options)                                                                        \
    IN(i, "m") "m: {kind: math, " options ", then: {out: r, failed: f}}, " SAY(r) SAY(f)

static double variable(const char *name) {
    return gas_variable(world, level, name).number;
}

static void set_number(const char *name, double number) {
    assert_ok(gas_set_variable(world, level, name, &(gas_variant){.number = number}));
}

static void set_base(gas_actor actor, const char *attribute, double number) {
    assert_ok(gas_set_base(world, actor, ATTRIBUTE(attribute), number));
}

static void signal_from(gas_actor originator, gas_actor instigator, double number) {
    assert_ok(gas_enter_graph(world, level, "i", (gas_signal){originator, instigator, number}));
}

/* ---- What they read ---- */

TEST(a_formula_reads_variables_the_signal_and_the_games_names) {
    play("constants: {Bonus: 1000}\nformulas: {Half: target.Health / 2}\n" G_WITH(
        "f: {type: float, value: 0.5}, hit-count: {type: int, value: 3}, on: {type: bool, value: true}",
        SAY_RESULT("a: 'if($on, $f + $hit-count * $value, 0) + Bonus + Half + level + $level'")));
    enter_with("i", hero, 2);
    set_number("on", 0);
    enter_with("i", hero, 2);
    assert_notes("r@1=1058.5 r@1=1052");
}

TEST(a_formula_reads_actors_in_variables_and_in_the_signal) {
    play(G_WITH(
        "boss: {type: actor, value: 2}",
        SAY_RESULT(
            "a: 'if(has($boss, State.Wet) & $boss == originator, $boss.Health, 0) + instigator.Mana + $originator.Mana'")));
    set_base(orc, "Health", 700);
    set_base(orc, "Mana", 3);
    signal_from(orc, hero, 0);
    apply(orc, "Wet");
    signal_from(orc, hero, 0);
    assert_ok(gas_actor_destroy(world, orc));
    signal_from(NOBODY, hero, 0);
    assert_notes("r@1=53 r@1=753 r@1=50");
}

TEST(outside_an_ability_the_source_is_the_originator_and_the_target_the_instigator) {
    play(G(SAY_RESULT("a: 'source.Mana * 1000 + target.Mana + distance / 10 + owner.Mana'")));
    set_base(orc, "Mana", 7);
    place(hero, 0, 0);
    place(orc, 3, 4);
    signal_from(orc, hero, 0);
    level = gas_start_graph(world, orc, GRAPH("G"), NULL);
    signal_from(orc, hero, 0);
    assert_notes("r@1=7050.5 r@1=7057.5");
}

TEST(in_an_abilitys_graph_the_source_is_the_owner_and_the_target_the_runs) {
    play("abilities: {A: {graph: Body}}\ngraphs: {Body: {nodes: {"
         "u: {kind: used, on: 1, filter: 'target.Mana == 7 & level == 3', then: m}, "
         "m: {kind: math, a: 'source.Mana * 100 + target.Mana * 10 + level', then: r}, " SAY(
             r) "}}}");
    set_base(orc, "Mana", 7);
    gas_grant(world, hero, ABILITY("A"), &(gas_grant_desc){.level = 3});
    assert_int_equal(activate(hero, "A", orc), 0);
    assert_ok(gas_actor_used(world, hero, spawn(world, 3)));
    assert_notes("r@3=5073");
}

TEST(an_event_in_an_abilitys_graph_reads_the_runs_level) {
    play("abilities: {A: {graph: Body}}\ngraphs: {Body: {nodes: {"
         "t: {kind: threshold, on: 1, attribute: Mana, limit: $level, then: {below: r}}, "
         "r: {kind: say, word: r}}}}");
    gas_grant(world, hero, ABILITY("A"), &(gas_grant_desc){.level = 30});
    assert_int_equal(activate(hero, "A", orc), 0);
    set_base(hero, "Mana", 29);
    assert_notes("r=29");
}

TEST(a_step_reads_the_abilitys_numbers_and_a_bare_attribute_is_the_owners) {
    play("abilities: {A: {numbers: {Flat: 4, Share: 10% of target.Health}, steps: "
         "{do: send, tag: Ask, to: $owner, magnitude: 'Flat + Share + Mana * $level'}}}\n" G(
             "e: {kind: gameplay_event, on: 1, tag: Ask, then: r}, " SAY(r)));
    set_base(orc, "Health", 300);
    set_base(orc, "Mana", 1);
    assert_int_equal(activate(hero, "A", orc), 0);
    assert_notes("r@1=84");
}

TEST(set_takes_a_formula_of_its_variables_type) {
    play(G_WITH("f: float, n: int, b: bool",
                IN(i, "[f, n, b]") "f: {kind: set, variable: $f, to: $f + $value}, "
                                   "n: {kind: set, variable: $n, to: -$f}, "
                                   "b: {kind: set, variable: $b, to: '!$b & $f > 2'}"));
    enter_with("i", NOBODY, 1.25);
    assert_near(variable("b"), 0);
    enter_with("i", NOBODY, 1.5);
    assert_near(variable("f"), 2.75);
    assert_near(variable("n"), -2);
    assert_near(variable("b"), 1);
}

TEST(a_nodes_formulas_are_worked_out_once_before_it_acts) {
    open_level();
    start(
        "tags: [Ask]\nattribute_sets: {Stats: {Mana: 50}}\n"
        "effects: {Drain: {modifiers: {attribute: Mana, add: -caller.Ask}}}\n" G(IN(
            i,
            "a") "a: {kind: apply, effect: Drain, to: [1, 2], caller: Ask, amount: target.Mana / 5}"));
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    enter_with("i", hero, 0);
    assert_near(value(hero, "Mana"), 40);
    assert_near(value(orc, "Mana"), 40);
}

/* ---- Conditions ---- */

TEST(a_filter_tests_the_instigator_and_reads_the_graph) {
    play(G_WITH(
        "price: {type: int, value: 60}",
        "u: {kind: used, on: 2, filter: '!State.Wet & Mana >= min($price, 99)', then: r}, " SAY(
            r)));
    assert_ok(gas_actor_used(world, orc, hero));
    assert_notes("");
    set_number("price", 50);
    assert_ok(gas_actor_used(world, orc, hero));
    assert_notes("r@1");
    apply(hero, "Wet");
    assert_ok(gas_actor_used(world, orc, hero));
    assert_notes("");
}

TEST(a_filter_needs_an_instigator_only_if_it_tests_one) {
    play(G("a: {kind: remote_event, name: Go, filter: $value > 1, then: x}, "
           "b: {kind: remote_event, name: Go, filter: '$value > 1 & !Friend', then: y}, "
           "x: {kind: say, word: x}, y: {kind: say, word: y}"));
    assert_ok(gas_fire_remote_event(world, LABEL("Go"), NOBODY, 1));
    assert_ok(gas_fire_remote_event(world, LABEL("Go"), NOBODY, 2));
    assert_ok(gas_fire_remote_event(world, LABEL("Go"), hero, 3));
    assert_notes("x=2 x@1=3 y@1=3");
}

TEST(has_tags_tests_the_actor_that_it_is_given) {
    play(G(
        IN(i, "h") "h: {kind: has_tags, of: 2, query: {all: [Mana < target.Mana, $value > 0]}, then: {yes: y, no: n}}, " SAY(
            y) SAY(n)));
    enter_with("i", hero, 1);
    set_base(orc, "Mana", 1);
    enter_with("i", hero, 1);
    enter_with("i", hero, 0);
    assert_notes("n@1=1 y@1=1 n@1");
}

TEST(compare_bool_branches_on_a_condition_that_is_about_no_actor) {
    play(G(IN(
        i,
        "c") "c: {kind: compare_bool, a: '$value > 2 | target.Health < 1', then: {yes: y, no: n}}, " SAY(y)
               SAY(n)));
    enter_with("i", NOBODY, 3);
    enter_with("i", NOBODY, 2);
    assert_notes("y=3 n=2");
}

TEST(a_threshold_reads_its_limit_at_each_change) {
    play(G(
        "t: {kind: threshold, on: 2, attribute: Health, limit: originator.Mana + 20, then: {below: b, reached: r}}, " SAY(
            b) SAY(r)));
    apply(orc, "Hurt");
    set_base(orc, "Mana", 10);
    apply(orc, "Hurt");
    set_base(orc, "Health", 30);
    assert_notes("b@2=60 b@2=20 r=30");
}

static void probe(gas_node *node) {
    enum { AMOUNT, TIMES, LOUD, WHO };
    const gas_query *who = gas_node_read(node, WHO).query;
    gas_actor found[2];
    note("%g,%g,%g,%d%d,%zu", gas_node_read(node, AMOUNT).number, gas_node_read(node, TIMES).number,
         gas_node_read(node, LOUD).number, gas_matches(node->world, hero, who),
         gas_matches(node->world, orc, who), gas_select(node->world, who, found, COUNT(found)));
}

static void play_with_probe(const char *content) {
    open_level();
    assert_ok(gas_define_node_kind(
        defs, &(gas_node_kind_desc){
                  "probe", .outputs = "out, failed",
                  .options = GAS_NODE_OPTIONS({"amount", GAS_TYPE_FLOAT}, {"times", GAS_TYPE_INT},
                                              {"loud", GAS_TYPE_BOOL}, {"who", GAS_TYPE_CONDITION}),
                  .run = probe}));
    load_level(content);
}

TEST(the_games_own_kind_takes_formulas_and_is_not_run_without_an_answer) {
    play_with_probe(G_WITH(
        "least: {type: float, value: 20}",
        IN(i, "p") "p: {kind: probe, amount: 7 / $value, times: 7 / $value, loud: $value > 1, "
                   "who: Mana > $least * $value, then: {failed: f}}, " SAY(f)));
    set_base(orc, "Mana", 30);
    enter_with("i", NOBODY, 2);
    enter_with("i", NOBODY, 1);
    enter("i");
    assert_notes("3.5,3,1,10,1 7,7,0,11,2 f");
    assert_int_equal(errors, 1);
}

/* ---- With no answer, or an odd one ---- */

TEST(with_no_finite_answer_a_node_fires_failed_and_is_reported) {
    play(
        G_WITH("n: int, kept: {type: float, value: 5}", SAY_RESULT("a: $value / $n, into: $kept")));
    gas_enter_graph(world, level, "i", (gas_signal){.value = 3});
    assert_notes("f=3");
    assert_near(variable("kept"), 5);
    assert_int_equal(errors, 1);
    assert_status(last_error.status, GAS_ERROR_BAD_NUMBER);
    assert_string_equal(
        last_error.message,
        "a formula of `a` in node 'm' of graph 'G' has no finite answer: $value 3 / $n 0");
}

TEST(with_no_finite_answer_nothing_enters_a_variable_a_signal_or_a_timer) {
    static const char *const NODES[] = {
        "kind: set, variable: $f, to: sqrt($f - 1), then: r",
        "kind: delay, seconds: 1 / $f, then: r",
        "kind: fire_remote_event, name: Go, value: $f / $f, then: r",
        "kind: counter, to: 1, add: 1 / $f, then: {less: r, at_least: r}",
        "kind: timeline, timeline: T, rate: 1 / $f, then: r",
        "kind: apply, effect: Hurt, to: 1, level: 'pow(10, 400 + $f)', then: r"};
    for (size_t i = 0; i < COUNT(NODES); i++) {
        char content[600];
        (void)snprintf(
            content, sizeof content,
            "timelines: {T: {length: 1}}\n" G_WITH(
                "f: float",
                IN(i, "x") "x: {%s}, e: {kind: remote_event, name: Go, then: r}, " SAY(r)),
            NODES[i]);
        play(content);
        enter("i");
        advance(5);
        assert_notes("");
        assert_int_equal(errors, 1);
        assert_contains(last_error.message, "in node 'x' of graph 'G' has no finite answer");
        assert_near(variable("f"), 0);
        assert_near(value(hero, "Health"), 100);
        move_through_save();
        clean_up_now();
    }
}

TEST(a_formula_with_no_answer_neither_restarts_a_wait_nor_keeps_it_from_being_stopped) {
    play(G(IN(i, "d") IN(
        s,
        "d.stop") "d: {kind: delay, seconds: 2 / $value, again: restart, then: {finished: f, aborted: a}}, " SAY(f)
               SAY(a)));
    enter_with("i", NOBODY, 1);
    enter("i");
    advance(2);
    assert_notes("f=1");
    enter_with("i", NOBODY, 1);
    enter("s");
    assert_notes("a=1");
    assert_int_equal(errors, 1);
}

TEST(an_event_with_no_answer_does_not_fire_and_uses_nothing_up) {
    play(G_WITH("n: int", "u: {kind: used, on: 2, max: 1 / $n, then: r}, " SAY(r)));
    gas_actor_used(world, orc, hero);
    assert_notes("");
    assert_contains(last_error.message, "`max` in node 'u' of graph 'G'");
    set_number("n", 1);
    assert_ok(gas_actor_used(world, orc, hero));
    assert_ok(gas_actor_used(world, orc, hero));
    assert_notes("r@1");
}

TEST(a_step_with_no_answer_is_reported_and_passed_over) {
    play(
        "abilities: {A: {steps: [{do: apply, effect: Hurt, level: 1 / $value}, {do: say, word: on}]}}");
    activate(hero, "A", orc);
    assert_near(value(orc, "Health"), 100);
    assert_notes("on@2");
    assert_contains(last_error.message, "`level` in the step `do: apply` of ability 'A'");
}

TEST(an_answer_out_of_range_is_treated_as_a_variable_that_holds_it) {
    static const struct {
        const char *node;
        const char *notes;
    } CASES[] = {{"kind: delay, then: r, seconds", "r"},
                 {"kind: do_n, then: {spent: r}, times", "r"},
                 {"kind: spawn, then: {failed: r}, count", "r"},
                 {"kind: read_list, list: [1, 2], then: {failed: r}, index", "r=2"},
                 {"kind: apply, effect: Hurt, to: 1, then: r, stacks", "r"}};
    for (size_t i = 0; i < 2 * COUNT(CASES); i++) {
        char content[400];
        (void)snprintf(content, sizeof content,
                       G_WITH("n: {type: int, value: -1}", IN(i, "x") "x: {%s: %s}, " SAY(r)),
                       CASES[i / 2].node, i % 2 ? "$n" : "$n * 1");
        play(content);
        enter("i");
        assert_notes(CASES[i / 2].notes);
        assert_near(value(hero, "Health"), 100);
        assert_int_equal(errors, 0);
        clean_up_now();
    }
}

TEST(an_int_drops_its_fraction_and_stops_at_its_limit) {
    play_with_probe(
        G(IN(i, "p") "p: {kind: probe, amount: 0, times: $value * 1, loud: false, who: Friend}"));
    enter_with("i", NOBODY, 2.9);
    enter_with("i", NOBODY, -0.9);
    enter_with("i", NOBODY, -1e300);
    assert_notes("0,2,0,00,0 0,0,0,00,0 0,-9.0072e+15,0,00,0");
}

/* ---- Sub-graphs, saves and patches ---- */

TEST(a_subgraphs_formulas_read_its_own_variables_and_those_around_it) {
    play("constants: {Size: 4}\ngraphs: {S: {variables: {n: {type: int, external: true}}, nodes: {" IN(i, "m") "m: {kind: math, a: $n * $scale + $boss.Mana, then: r}, " SAY(
        r) "}}, "
           "G: {variables: {scale: {type: float, value: Size / 8}, k: {type: int, value: 6}, boss: {type: actor, value: 2}}, nodes: {" IN(
               i,
               "[a, b]") "a: {kind: subgraph, graph: S, with: {n: Size * 5}}, b: {kind: subgraph, graph: S, with: {n: $k}}}}}");
    enter("i");
    move_through_save();
    enter("i");
    assert_notes("r=60 r=53 r=60 r=53");
    assert_rejected(gas_start_graph(world, NOBODY, GRAPH("S"), NULL), GAS_ERROR_INVALID,
                    "only as a sub-graph");
}
