/* Patrols as tasks and as nodes. */
#include "walks.h"

/* ---- As a task ---- */

static void on_round(gas_activation *act, const gas_task_result *result) {
    if (result->status == GAS_TASK_FIRED) {
        note("%s", point_text(result->notice->position));
        return;
    }
    note(result->status == GAS_TASK_COMPLETED ? "completed" : "failed");
    gas_end(act);
}

static void walk_round(gas_activation *act) {
    gas_wait_patrol(act, PATROL("Round"), on_round);
}

static void start_walking(const char *path, const char *patrol) {
    open_defs(NULL);
    assert_ok(gas_define_body(defs, &(gas_body_desc){.name = "walk",
                                                     .activate = walk_round,
                                                     .callbacks = GAS_CALLBACKS(on_round)}));
    start(yard(path, patrol, DUTY "  Watch: {native: walk}"));
    activate(hero, "Watch", OWNER);
}

TEST(the_task_fires_at_each_arrival_and_completes_with_its_patrol_even_at_once) {
    start_walking("{points: [[0, 0, 0], [10, 0, 0]]}", ROUND ", order: once");
    advance(5);
    assert_notes("0 0 0 10 0 0 completed");
    clean_up_now();
    start_walking("{points: [0, 0, 0]}", ROUND);
    assert_notes("0 0 0 completed");
    assert_sound();
}

TEST(the_task_fails_if_its_patrol_is_stopped_replaced_or_taken_over) {
    for (int way = 0; way < 3; way++) {
        start_walking(SQUARE, ROUND);
        if (way == 0) gas_stop_patrol(world, hero);
        if (way == 1) gas_start_patrol(world, hero, PATROL("Other"));
        if (way == 2) activate(hero, "Duty", OWNER);
        assert_notes("0 0 0 failed");
        assert_int_equal(patrol_of(hero).moving, way > 0);
        clean_up_now();
    }
}

TEST(a_stun_cancels_the_ability_and_its_next_run_carries_on_from_there) {
    start(yard(SQUARE, ROUND,
               "effects: {Stun: {duration: 2, grants_tags: Stunned}}\n"
               "abilities: {Duty: {native: stock.Patrol, uses: Round, cancelled_by: Stunned}}"));
    activate(hero, "Duty", OWNER);
    skip_ahead(1.5);
    apply(hero, "Stun");
    advance(2);
    assert_int_equal(running(hero, "Duty"), 0);
    assert_at(hero, "10 5 0");
    activate(hero, "Duty", OWNER);
    advance(1);
    assert_story("paused@1.5 resumed@3.5 2@4");
}

TEST(after_a_chase_the_ability_rejoins_at_the_nearest_place_and_keeps_its_direction) {
    start(yard(SQUARE, ROUND, DUTY "  Chase: {cancels: Idle, steps: {wait: 1}}"));
    activate(hero, "Duty", OWNER);
    skip_ahead(0.5);
    activate(hero, "Chase", orc);
    place(hero, 5, 20);
    advance(1);
    assert_at(hero, "5 20 0");
    activate(hero, "Duty", OWNER);
    advance(1);
    assert_at(hero, "5 10 0");
    advance(1.5);
    assert_story("paused@0.5 resumed@1.5 3@3 0@4");
}

static void linger(gas_activation *act) {
    (void)act;
}

static void go_back_to_duty(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    note("%s", gas_status_name(gas_start_patrol(act->world, hero, PATROL("Round"))));
}

TEST(an_ability_that_ends_with_its_actor_cannot_leave_a_patrol_behind) {
    open_defs(NULL);
    gas_define_body(defs,
                    &(gas_body_desc){.name = "chase", .activate = linger, .end = go_back_to_duty});
    start(yard(SQUARE, ROUND, "abilities: {Chase: {native: chase}}"));
    activate(hero, "Chase", orc);
    gas_actor_destroy(world, hero);
    advance(2);
    assert_story("GAS_ERROR_STALE_HANDLE");
}

/* ---- As a node ---- */

/* The orc owns the graph, and its patrol is the hero's. */
static gas_graph_instance direct(const char *patrol) {
    start(yard(SQUARE, patrol,
               "graphs:\n"
               "  Post:\n"
               "    variables: {who: actor}\n"
               "    nodes:\n"
               "      go: {kind: entry, then: pick}\n"
               "      halt: {kind: entry, then: walk.pause}\n"
               "      choose: {kind: entry, then: swap}\n"
               "      pick: {kind: set, variable: $who, to: $instigator, then: walk}\n"
               "      swap: {kind: set, variable: $who, to: $instigator}\n"
               "      walk: {kind: patrol, patrol: Round, actor: $who,\n"
               "             then: {out: out, arrived: at, finished: end, interrupted: cut}}\n"
               "      out: {kind: log, text: out}\n"
               "      at: {kind: log, text: at}\n"
               "      end: {kind: log, text: end}\n"
               "      cut: {kind: log, text: cut}\n"));
    const gas_graph_instance post = gas_start_graph(world, orc, GRAPH("Post"), NULL);
    assert_ok(gas_enter_graph(world, post, "go", (gas_signal){.instigator = hero}));
    return post;
}

TEST(the_node_fires_at_once_at_each_point_and_at_the_end_even_through_a_save) {
    direct(ROUND ", order: once");
    advance(1.5);
    assert_story("0@0 out:0 at:0 1@1 at:1");
    assert_ok(load(world, save_of(world)));
    advance(2);
    assert_story("2@2 at:2 3@3 finished@3 at:3 end:3");
}

static gas_blob *save_actor(gas_actor actor) {
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(world, actor, save));
    return save;
}

static gas_actor load_actor(const gas_blob *save, uint64_t key) {
    const gas_actor loaded =
        gas_load_actor(world, save->data, save->size, &(gas_load_desc){.key = key});
    assert_true(loaded.id);
    return loaded;
}

TEST(a_patrol_pauses_when_its_graphs_owner_is_replaced_by_one_without_it) {
    direct(ROUND);
    skip_ahead(0.5);
    load_actor(save_actor(spawn(world, 9)), gas_actor_key(world, orc));
    advance(2);
    assert_story("paused@0.5");
}

TEST(the_node_is_interrupted_when_its_walker_is_replaced_by_one_at_rest) {
    direct(ROUND);
    skip_ahead(0.5);
    load_actor(save_actor(spawn(world, 9)), gas_actor_key(world, hero));
    advance(2);
    assert_story("cut:0");
}

TEST(the_node_and_its_patrol_go_on_if_both_actors_come_back_in_either_order) {
    for (size_t first = 0; first < 2; first++) {
        const gas_graph_instance post = direct(ROUND);
        skip_ahead(0.5);
        const gas_blob *saves[] = {save_actor(hero), save_actor(orc)};
        assert_ok(gas_stop_graph(world, post));
        gas_take_notices(world);
        load_actor(saves[first], 0);
        load_actor(saves[1 - first], 0);
        advance(1);
        assert_story("1@1 at:1");
        clean_up_now();
    }
}

TEST(a_twin_of_the_walker_does_not_answer_the_node) {
    direct(ROUND);
    skip_ahead(0.5);
    const gas_actor twin = load_actor(save_actor(hero), 9);
    advance(1);
    assert_story("paused@0.5 1@1 at:1");
    assert_at(twin, "5 0 0");
}

TEST(the_node_pauses_the_actor_that_it_started_and_a_start_resumes) {
    const gas_graph_instance post = direct(ROUND);
    skip_ahead(0.5);
    gas_enter_graph(world, post, "choose", (gas_signal){.instigator = orc});
    gas_enter_graph(world, post, "halt", (gas_signal){.value = 0});
    advance(1);
    gas_enter_graph(world, post, "go", (gas_signal){.instigator = hero});
    advance(0.5);
    assert_story("paused@0.5 resumed@1.5 out:0 1@2 at:1");
}

TEST(the_node_is_interrupted_when_its_patrol_stops_or_its_actor_is_gone) {
    const gas_graph_instance post = direct(ROUND);
    skip_ahead(0.5);
    gas_actor_destroy(world, hero);
    assert_story("stopped@0.5 cut:1");
    gas_enter_graph(world, post, "go", (gas_signal){.value = 0});
    assert_story("cut:0");
}

TEST(the_end_of_its_graph_pauses_the_patrol) {
    direct(ROUND);
    skip_ahead(0.5);
    gas_actor_destroy(world, orc);
    advance(1);
    assert_story("paused@0.5");
}
