/* Actions of the registry as kinds of node. */
#include "level.h"

#define STACKED "effects: {Pile: {duration: 9, stacking: {by: target, limit: 9}}}\n"

static void play_with(const char *effects, const char *graph) {
    char whole[3000];
    open_level();
    (void)snprintf(whole, sizeof whole,
                   "tags: [Friend, Hit.Crit, Data.Amount, Data.More]\n"
                   "attribute_sets: {Stats: {Health: 100, Mana: 50}}\n%s%s",
                   effects, graph);
    start(whole);
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
}

static bool shout(gas_action *action) {
    const gas_variant tag = gas_action_read(action, 3);
    note("%s:%d:%g:%s", gas_action_read(action, 0).text,
         (int)gas_actor_key(action->world, action->actor), gas_action_read(action, 2).number,
         tag.given ? gas_tag_name(gas_defs_tags(defs), tag.tag) : "-");
    return gas_action_read(action, 2).number > 0;
}

static void define_shout(const char *name) {
    assert_ok(gas_define_action(
        defs, &(gas_action_desc){name,
                                 GAS_ACTION_OPTIONS({"words", GAS_TYPE_STRING},
                                                    {"at", GAS_TYPE_ACTORS, .fallback = "target"},
                                                    {"loud", GAS_TYPE_FLOAT, .fallback = "1"},
                                                    {"kind", GAS_TYPE_TAG, .fallback = ""}),
                                 shout}));
}

TEST(every_action_that_makes_sense_alone_is_a_kind_of_node) {
    static const char ONLY_IN_LISTS[] =
        " if random repeat let set go_on stop end stay wait_for block redirect mark spend forget ";
    open_defs(NULL);
    size_t place = 0;
    size_t nodes = 0;
    for (const gas_action_desc *action;
         (action = gas_next_descriptor(defs, GAS_KIND_ACTION, &place));) {
        char name[100];
        (void)snprintf(name, sizeof name, "action.%s", action->name);
        const bool is_node = gas_defs_has(defs, GAS_KIND_NODE, name);
        (void)snprintf(name, sizeof name, " %s ", action->name);
        if (is_node == (strstr(ONLY_IN_LISTS, name) != NULL)) fail_msg("%s", action->name);
        nodes += is_node;
    }
    assert_true(nodes > 50);
}

TEST(a_games_action_is_a_node_that_fires_done_or_failed) {
    open_level();
    define_shout("shout");
    load_level(G(IN(i, "s") SAY(yes) SAY(
        no) "s: {kind: shout, words: Hey, loud: $value * 2, then: {done: yes, failed: no}}"));
    enter_with("i", orc, 3);
    enter_with("i", hero, -1);
    enter_with("i", NOBODY, 1);
    assert_notes("Hey:2:6:- yes@2=3 Hey:1:-2:- no@1=-1 no=1");
    assert_int_equal(errors, 0);
}

TEST(an_actions_node_takes_lists_names_tags_and_text_from_the_graph) {
    open_level();
    define_shout("shout");
    load_level(G_WITH(
        "mob: {type: actors, value: '2, 1'}, cry: {type: string, value: Run}, what: tag",
        IN(i,
           "s") "s: {kind: shout, words: $cry, at: $mob, kind_value: $what, loud: target.Mana + instigator.Health}"));
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Mana"), 7));
    enter_with("i", orc, 0);
    assert_ok(gas_set_variable(world, level, "what", &(gas_variant){.tag = TAG("Ask")}));
    enter_with("i", orc, 0);
    assert_notes("Run:2:150:- Run:1:107:- Run:2:150:Ask Run:1:107:Ask");
}

TEST(a_games_action_hides_the_librarys_node_of_that_name) {
    open_level();
    define_shout("gate");
    load_level(G(IN(i, "[a, b]") SAY(
        passed) "a: {kind: gate, words: Mine}, b: {kind: gas.gate, then: passed}"));
    enter_with("i", hero, 0);
    assert_notes("Mine:1:1:- passed@1");
}

TEST(reverting_an_action_takes_its_kind_of_node_too) {
    open_defs(NULL);
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    define_shout("shout");
    assert_true(gas_defs_has(defs, GAS_KIND_NODE, "action.shout"));
    assert_ok(gas_defs_revert(defs, mark));
    assert_false(gas_defs_has(defs, GAS_KIND_NODE, "action.shout"));
}

TEST(damage_as_a_node_sends_what_it_has_dealt_in_all_and_keeps_it_in_a_variable) {
    open_level();
    start("stock: combat\n" G_WITH(
        "dealt: float",
        IN(i, "d") SAY(
            hit) "d: {kind: damage, amount: 10 + $value, to: '1, 2', into: $dealt, then: hit}"));
    assert_ok(gas_add_attributes(world, hero, SET("Combat")));
    assert_ok(gas_add_attributes(world, orc, SET("Combat")));
    const double full = value(orc, "Health");
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    enter_with("i", NOBODY, 5);
    assert_near(value(orc, "Health"), full - 15);
    assert_near(gas_variable(world, level, "dealt").number, 30);
    assert_notes("hit=30");
}

TEST(a_formula_with_no_answer_fails_the_node_and_names_the_graph) {
    play(G(IN(i, "c")
               SAY(no) "c: {kind: change, attribute: Mana, by: 1 / $value, then: {failed: no}}"));
    enter_with("i", hero, 0);
    assert_notes("no@1");
    assert_contains(last_error.message, "graph 'G'");
    assert_near(value(hero, "Mana"), 50);
}

TEST(an_action_that_has_steps_fires_each_for_them) {
    play(G(IN(i, "p") SAY(one) SAY(all) SAY(
        none) "p: {kind: pick, effect: Wet, then: {each: one, done: all, failed: none}}"));
    enter_with("i", orc, 0);
    apply(orc, "Wet");
    apply(orc, "Wet");
    enter_with("i", orc, 0);
    assert_notes("none@2 one@2 one@2=1 all@2=2");
}

TEST(a_vector_variable_serves_as_a_place) {
    play(G_WITH(
        "spot: vector",
        IN(a, "keep") IN(
            b,
            "back") "keep: {kind: note_place, name: $spot, of: $instigator}, back: {kind: action.teleport, place: $spot, actors: 1}"));
    place(orc, 4, 5);
    enter_with("a", orc, 0);
    move_through_save();
    enter("b");
    assert_near(gas_variable(world, level, "spot").vector.y, 5);
    assert_near(gas_placement_of(world, hero).position.x, 4);
}

TEST(find_fires_each_with_the_actor_and_takes_places_and_lists_from_the_graph) {
    play(G_WITH(
        "seen: actors, first: actor, n: int, spot: {type: vector, value: [9, 0, 0]}",
        IN(i, "f") SAY(one) SAY(all) SAY(
            none) "f: {kind: find, radius: $value, at: $spot, except: $seen, into: $first, count: $n, "
                  "then: {each: [one, keep], done: all, failed: none}}, "
                  "keep: {kind: change_list, list: $seen}"));
    place(hero, 0, 0);
    place(orc, 7, 0);
    enter_with("i", NOBODY, 1);
    assert_notes("none");
    enter_with("i", NOBODY, 3);
    assert_notes("one@2 all=1");
    assert_true(gas_variable(world, level, "first").actor.id == orc.id);
    enter_with("i", NOBODY, 20);
    assert_notes("one@1 all=1");
    assert_near(gas_variable(world, level, "n").number, 1);
}

TEST(an_actions_formulas_have_the_names_of_a_graph) {
    play(G_WITH(
        "boss: {type: actor, value: 2}, on: {type: bool, value: true}",
        IN(i,
           "c") "c: {kind: change, attribute: Mana, of: $owner, "
                "by: 'owner.Health + $boss.Mana + $level + originator.Mana + if($on, $value, 0)'}"));
    level = gas_start_graph(world, hero, GRAPH("G"), NULL);
    enter_with("i", orc, 4);
    assert_near(value(hero, "Mana"), 50 + 100 + 50 + 1 + 4);
    assert_int_equal(errors, 0);
}

TEST(what_a_node_spawns_is_the_instigator_and_may_fly) {
    play_with(
        "templates: {Dart: {touch: {radius: 0.1, whom: anyone, max: 1}, "
        "triggers: {kind: touch, steps: {change: Mana, by: -caller.Data.Amount, of: event.target}}}}\n",
        G_WITH(
            "dart: actor",
            IN(i,
               "s") "s: {kind: action.spawn, template: Dart, at: [0, 0, 0], toward: $instigator, speed: 10, "
                    "with: {Data.Amount: $value}, then: k}, k: {kind: set, variable: $dart, to: $instigator}"));
    place(orc, 5, 0);
    enter_with("i", orc, 8);
    const gas_actor dart = gas_variable(world, level, "dart").actor;
    assert_true(gas_motion_of(world, dart, NULL));
    move_through_save();
    advance(1);
    assert_near(value(orc, "Mana"), 42);
    assert_false(gas_actor_exists(world, dart));
}

TEST(a_node_propels_an_actor_and_another_waits_for_it_to_stop) {
    play(G(IN(i, "p") SAY(
        there) "p: {kind: propel, actors: $instigator, to: [4, 0, 0], time: 1, with: Wet, then: w}, "
               "w: {kind: wait_effect_removed, effect: Wet, of: $instigator, then: there}"));
    place(orc, 0, 0);
    enter_with("i", orc, 0);
    advance(0.9);
    assert_notes("");
    advance(0.2);
    assert_notes("there@2");
    assert_near(gas_placement_of(world, orc).position.x, 4);
}

TEST(a_levels_wall_is_the_worlds) {
    play(G(IN(a, "up") IN(
        b, "down") "up: {kind: wall, from: [1, 0, -1], to: [1, 0, 1]}, down: remove_walls"));
    enter("a");
    assert_int_equal(gas_walls_of(world, NOBODY, NULL, 0), 1);
    enter("b");
    assert_int_equal(gas_walls_of(world, NOBODY, NULL, 0), 0);
}

TEST(caller_values_go_under_with) {
    play_with(
        "effects: {Cut: {modifiers: {attribute: Health, add: -caller.Data.Amount - caller.Data.More}}}\n",
        G(IN(a, "new") IN(
            b,
            "old") "new: {kind: action.apply, effect: Cut, with: {Data.Amount: $value, Data.More: 1}}, "
                   "old: {kind: apply, effect: Cut, caller: Data.Amount, with: {Data.More: 2}}"));
    enter_with("a", hero, 10);
    enter_with("b", orc, 20);
    assert_near(value(hero, "Health"), 89);
    assert_near(value(orc, "Health"), 78);
}

TEST(the_strict_check_counts_caller_values_under_with) {
    open_defs(&(gas_defs_desc){.strict = true});
    start("attribute_sets: {Stats: {Health: 9}}\ntags: Data.Amount\n"
          "effects: {Cut: {modifiers: {attribute: Health, add: -caller.Data.Amount}}}\n" G(
              IN(i, "a") "a: {kind: apply, effect: Cut, with: {Data.Amount: 2}}"));
}

TEST(a_front_has_the_other_options_of_its_action) {
    play_with(
        STACKED,
        G(IN(a, "on") IN(b, "off") SAY(
            took) "on: {kind: apply, effect: Pile, stacks: 5, duration: $value}, off: {kind: remove, effect: Pile, stacks: 2, then: took}"));
    enter_with("a", orc, 2);
    enter_with("b", orc, 7);
    assert_int_equal(stacks(orc, "Pile"), 3);
    assert_true(gas_time_left(world, orc, EFFECT("Pile")) == 2 * GAS_SECOND);
    assert_notes("took@2=7");
}

TEST(a_front_still_loads_with_what_a_step_would_be_refused_for) {
    play(G(IN(i, "[a, r]") SAY(no) SAY(
        on) "a: {kind: apply, effect: Hurt, stacks: $value, then: {refused: no}}, r: {kind: remove, effect: Hurt, then: on}"));
    enter_with("i", orc, 0);
    assert_near(value(orc, "Health"), 100);
    enter_with("i", orc, 3);
    assert_near(value(orc, "Health"), 60);
    assert_notes("on@2 on@2=3");
}

TEST(a_front_takes_a_word_of_its_action_for_a_name) {
    play_with("effects: {any: {duration: 9}, other: {duration: 9}}\n",
              G(IN(i, "r") "r: {kind: remove, effect: any}"));
    apply(orc, "any");
    apply(orc, "other");
    enter_with("i", orc, 0);
    assert_int_equal(stacks(orc, "any"), 0);
    assert_int_equal(stacks(orc, "other"), 1);
}

TEST(a_trace_gives_a_nodes_action_with_its_values) {
    play(G_WITH(
        "what: {type: tag, value: Ask}",
        IN(i, "[s, r]") "s: {kind: send, tag: $what}, r: {kind: action.remove, effect: Wet}"));
    world = another_world(&(gas_world_desc){.trace_steps = true});
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    enter_with("i", spawn(world, HERO), 3);
    const char *trace = take_log(GAS_ON(STEP));
    assert_contains(trace, "send: Ask, to: hero, amount: node.amount 3");
    assert_contains(trace, "remove: Wet, from: hero");
    assert_null(strchr(trace, '$'));
}

TEST(a_tag_variable_that_holds_nothing_is_an_error_and_no_crash) {
    play(G_WITH("what: tag", IN(i, "s") "s: {kind: send, tag: $what}"));
    take_log(0);
    enter_with("i", orc, 0);
    assert_int_equal(errors, 1);
    assert_string_equal(take_log(GAS_ON(EVENT)), "");
}

TEST(the_cancel_node_ends_its_own_run_where_the_action_spares_it) {
    play(
        "abilities: {Old: {steps: [{do: cancel, ability: Old, on: $owner}, stay]}, New: {graph: N}}\n"
        "graphs: {N: {nodes: {s: {kind: start, then: [c, w]}, c: {kind: action.cancel, ability: any, of: self}, w: {kind: delay, seconds: 1}}}}");
    activate(hero, "Old", orc);
    activate(hero, "New", orc);
    assert_int_equal(running(hero, "Old"), 0);
    assert_int_equal(running(hero, "New"), 1);
}

TEST(an_action_that_needs_a_run_has_its_abilitys_and_fails_elsewhere) {
    play("abilities: {Bolt: {cost: {Mana: 30}, graph: G}}\n" G(
        "s: {kind: start, then: r}, " SAY(no) "r: {kind: refund, share: 0.5, then: {failed: no}}"));
    assert_notes("no");
    activate(hero, "Bolt", orc);
    assert_notes("");
    assert_near(value(hero, "Mana"), 35);
}

TEST(do_apply_hits_the_first_target_and_apply_hits_them_all) {
    play("abilities: {One: {steps: {do: apply, effect: Hurt}}, All: {steps: {apply: Hurt}}}");
    const gas_target both[] = {{.actor = orc}, {.actor = hero}};
    const gas_activate_desc desc = {.targets = {both, 2}};
    grant(hero, "One");
    grant(hero, "All");
    assert_ok(gas_activate(world, hero, ABILITY("One"), &desc, NULL));
    assert_ok(gas_activate(world, hero, ABILITY("All"), &desc, NULL));
    assert_near(value(orc, "Health"), 20);
    assert_near(value(hero, "Health"), 60);
}
