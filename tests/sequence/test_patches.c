#include "level.h"

static void destroy_defs(void *subject) {
    gas_defs_destroy(subject);
}

static gas_defs *patched;

/* The patched definitions must outlast the world. */
static void play_before_patch(const char *content) {
    patched = gas_defs_create(NULL, NULL);
    after_test(destroy_defs, patched);
    define_say(patched);
    play(content);
}

static gas_status patch(const char *content) {
    char whole[2000];
    (void)snprintf(whole, sizeof whole, GAME "%s", content);
    assert_ok(gas_read_content(patched, whole, strlen(whole), "patch.yaml", NULL, NULL));
    assert_ok(gas_defs_freeze(patched));
    const gas_status status = gas_reload(world, patched, NULL);
    if (status == GAS_OK) assert_ok(gas_world_validate(world));
    return status;
}

TEST(a_patch_keeps_variables_and_delays_and_attaches_new_events) {
    play_before_patch(G_WITH(
        "n: int",
        IN(i, "[c, g.close, {to: a, delay: 2}]") "c: {kind: counter, to: 9, variable: $n}, g: gate, " SAY(
            a)));
    enter_with("i", hero, 0);
    assert_ok(patch("redirects: {n: total, a: b}\n" G_WITH(
        "added: {type: float, value: 4}, total: int", "u: {kind: used, on: 2, then: b}, " SAY(b))));
    assert_near(gas_variable(world, level, "total").number, 1);
    assert_near(gas_variable(world, level, "added").number, 4);
    assert_ok(gas_actor_used(world, hero, orc));
    assert_ok(gas_actor_used(world, orc, orc));
    advance(2);
    assert_notes("b@2 b@1");
}

#define TWO_SENDERS(name, outputs, output)                                                         \
    G(IN(i, "[" name ", b]") name ": {kind: sequence, outputs: " outputs ", then: {" output        \
                                  ": {to: z, delay: 2}}}, "                                        \
                                  "b: {kind: say, word: b, then: {to: z, delay: 2}}, " SAY(z))

/* Two signals are then on their way to one input, in a world that has loaded them and traces. */
static void send_twice_and_load(void) {
    play_before_patch(TWO_SENDERS("a", "[left, right]", "left"));
    enter("i");
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    world = another_world(&(gas_world_desc){.notices = GAS_ON(SIGNAL)});
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    gas_blob_free(&save);
}

TEST(a_delayed_signal_names_its_sender_after_a_load) {
    send_twice_and_load();
    advance(2);
    assert_string_equal(take_log(GAS_ON(SIGNAL)), "G: a.left -> z.in; G: b.out -> z.in");
}

TEST(a_delayed_signal_follows_a_sender_that_is_renamed_and_an_output_that_is_moved) {
    send_twice_and_load();
    assert_ok(patch("redirects: {a: c}\n" TWO_SENDERS("c", "[right, left]", "left")));
    advance(2);
    assert_string_equal(take_log(GAS_ON(SIGNAL)), "G: c.left -> z.in; G: b.out -> z.in");
}

TEST(a_delayed_signal_whose_output_is_gone_names_no_other) {
    send_twice_and_load();
    assert_ok(patch(TWO_SENDERS("a", "[up, down]", "up")));
    advance(2);
    assert_string_equal(take_log(GAS_ON(SIGNAL)), "G: a -> z.in; G: b.out -> z.in");
}

TEST(a_delayed_signal_whose_sender_is_gone_still_arrives_and_is_no_loss) {
    send_twice_and_load();
    assert_ok(patch(TWO_SENDERS("c", "[left, right]", "left")));
    advance(2);
    assert_string_equal(take_log(GAS_ON(SIGNAL)), "G: ... -> z.in; G: b.out -> z.in");
}

TEST(a_touch_that_a_patch_makes_another_event_forgets_its_touchers) {
    play_before_patch(G("e: {kind: touch, on: 2}"));
    assert_ok(gas_set_touching(world, hero, orc, true));
    assert_ok(patch(G("e: {kind: death, on: 2, then: a}, " SAY(a))));
    assert_ok(gas_actor_destroy(world, orc));
    assert_notes("a");
}

TEST(an_event_follows_its_new_on_and_keeps_the_counts_of_those_who_stay) {
    play_before_patch(
        G(IN(i, "at") "at: {kind: attach, event: e}, e: {kind: used, on: [1, 2], max: 1}"));
    const gas_actor actors[] = {hero, orc, spawn(world, 3), spawn(world, 4)};
    enter_with("i", actors[3], 0);
    assert_ok(gas_actor_used(world, orc, orc));
    assert_ok(patch(G("e: {kind: used, on: [2, 3], max: 1, then: a}, " SAY(a))));
    for (size_t i = 0; i < COUNT(actors); i++)
        assert_ok(gas_actor_used(world, actors[i], actors[i]));
    assert_notes("a@3 a@4");
}

#define TWO_ACTORS "first: {type: actor, value: 1}, second: {type: actor, value: 2}"

TEST(an_event_follows_its_on_from_one_variable_to_another) {
    play_before_patch(G_WITH(TWO_ACTORS, "e: {kind: used, on: $first}"));
    assert_ok(patch(G_WITH(TWO_ACTORS, "e: {kind: used, on: $second, then: a}, " SAY(a))));
    assert_ok(gas_actor_used(world, hero, hero));
    assert_ok(gas_actor_used(world, orc, orc));
    assert_notes("a@2");
}

TEST(a_level_event_that_becomes_an_actors_is_attached_to_that_actor) {
    play_before_patch(G("e: game_ended"));
    assert_ok(patch(G("e: {kind: used, on: 2, then: a}, " SAY(a))));
    assert_ok(gas_actor_used(world, orc, hero));
    assert_notes("a@1");
}

TEST(a_new_variable_finds_its_actor_and_an_old_one_is_left_alone) {
    play_before_patch(G_WITH("cleared: {type: actor, value: 1}, set: actor", ""));
    assert_ok(gas_set_variable(world, level, "cleared", &(gas_variant){.actor = NOBODY}));
    assert_ok(gas_set_variable(world, level, "set", &(gas_variant){.actor = hero}));
    assert_ok(patch(G_WITH(
        "cleared: {type: actor, value: 1}, set: {type: actor, value: 2}, added: {type: actors, value: [1, 2]}",
        "")));
    assert_int_equal(gas_variable(world, level, "cleared").actor.id, 0);
    assert_int_equal(gas_variable(world, level, "set").actor.id, hero.id);
    assert_int_equal(gas_variable(world, level, "added").count, 2);
}

#define PINS(inputs, outputs)                                                                      \
    G(IN(r, "w.red") IN(b, "w.blue") IN(s, "x") SAY(all) SAY(one)                                  \
          SAY(two) "w: {kind: wait_for_all, inputs: " inputs                                       \
                   ", then: all}, x: {kind: switch, outputs: " outputs                             \
                   ", then: {one: one, two: two}}")

TEST(pins_are_remembered_by_name) {
    play_before_patch(PINS("[red, blue]", "[one, two]"));
    enter("rs");
    assert_ok(patch(PINS("[blue, red]", "[two, one]")));
    enter("rsb");
    assert_notes("one two all");
}

TEST(a_wait_whose_node_has_changed_its_kind_is_a_loss) {
    play_before_patch(G(IN(i, "n") "n: {kind: request, tag: Ask}"));
    enter_with("i", hero, 0);
    assert_int_not_equal(patch(G("n: {kind: delay, seconds: 1}")), GAS_OK);
    assert_contains(gas_world_error(world)->message, "another kind");
}

TEST(a_playing_timeline_whose_node_is_gone_is_a_loss) {
    play_before_patch(
        "timelines: {T: {length: 2}}\n" G(IN(i, "n") "n: {kind: timeline, timeline: T}"));
    enter("i");
    assert_int_not_equal(patch("timelines: {T: {length: 2}}\n" G("g: gate")), GAS_OK);
    assert_contains(gas_world_error(world)->message, "playing timeline 'T' is gone");
}

#define WAVES(size)                                                                                \
    "graphs:\n"                                                                                    \
    "  G: {nodes: {w: {kind: subgraph, graph: W, with: {size: " #size ", left: " #size "}}}}\n"    \
    "  W:\n"                                                                                       \
    "    variables: {size: {type: int, external: true}, left: {type: int, external: true}}\n"      \
    "    nodes: {c: {kind: counter, to: $size, variable: $left}}\n"

TEST(a_patch_reaches_a_sub_graphs_argument_unless_a_node_writes_it) {
    play_before_patch(WAVES(2));
    assert_ok(patch(WAVES(4)));
    assert_near(gas_variable(world, level, "w/size").number, 4);
    assert_near(gas_variable(world, level, "w/left").number, 2);
}

#define DELAY(seconds)                                                                             \
    G_WITH("n: {type: int, value: 2}",                                                             \
           IN(i, "d") "d: {kind: delay, seconds: " seconds ", then: a}, " SAY(a))

TEST(a_patched_formula_serves_the_next_signal_and_leaves_a_wait_its_time) {
    play_before_patch(DELAY("$n * 2"));
    enter_with("i", hero, 0);
    advance(1);
    assert_ok(patch(DELAY("$n / 2")));
    enter_with("i", orc, 0);
    advance(2.9);
    assert_notes("a@2");
    advance(0.1);
    assert_notes("a@1");
}

TEST(a_patched_constant_retimes_a_delay_as_a_patched_literal_does) {
    play_before_patch("constants: {Fuse: 5}\n" DELAY("Fuse * 2"));
    enter("i");
    advance(1);
    assert_ok(patch("constants: {Fuse: 1}\n" DELAY("Fuse * 2")));
    advance(0.9);
    assert_notes("");
    advance(0.1);
    assert_notes("a");
}

#define STOCK G_WITH("n: {type: int, value: Stock + 1}", IN(i, "[]"))

TEST(a_patched_constant_changes_the_starting_values_that_are_made_of_it) {
    play_before_patch("constants: {Stock: 5}\n" STOCK);
    assert_ok(patch("constants: {Stock: 8}\n" STOCK));
    assert_near(gas_variable(world, level, "n").number, 9);
}
