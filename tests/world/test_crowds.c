/* Work that is wide is not cut, a loop is, and what many actors share stays in order. */
#include "../sequence/level.h"

enum { CROWD = 100000, FIRST_KEY = 10 };

static size_t heard;

static gas_actor member(size_t index) {
    return gas_actor_find(world, FIRST_KEY + index);
}

/* In a world that keeps no notices. `graph` may be NULL. */
static void gather(size_t count, const char *graph) {
    world = another_world(&(gas_world_desc){.seed = 1});
    hero = spawn(world, HERO);
    orc = spawn(world, ORC);
    heard = 0;
    for (size_t i = 0; i < count; i++) {
        const gas_actor actor = spawn(world, FIRST_KEY + i);
        if (graph) gas_start_graph(world, actor, GRAPH(graph), NULL);
    }
}

static void hit_the_crowd(gas_activation *act) {
    const gas_effect effect = gas_uses(act, 0)->effect;
    for (size_t i = 0; member(i).id; i++)
        gas_apply_to(act, member(i), effect, NULL, NULL);
    gas_end(act);
}

static void count_notice(gas_world *in, const gas_notice *notice, void *user) {
    (void)in, (void)notice, (void)user;
    heard++;
}

#define BOMB "  Kill: {modifiers: {attribute: Health, add: -100}}\n"
#define CROWD_GAME                                                                                 \
    "tags: [Dead, Ping]\nattribute_sets: {Stats: {Health: 100, Power: 1}}\neffects:\n" BOMB

static void open_with_bomb(void) {
    open_level();
    gas_define_ability(defs,
                       &(gas_ability_desc){"Bomb", .uses = "Kill", .activate = hit_the_crowd});
}

TEST(a_blast_sets_off_the_script_of_every_victim_and_its_killer_hears_of_each) {
    open_with_bomb();
    gas_define_listener(
        defs, &(gas_listener_desc){"Tally", GAS_ON(EXECUTED), count_notice, .as_source = true});
    start(CROWD_GAME "graphs: {Mob: {nodes: {dies: {kind: death, on: $owner, then: mark},\n"
                     "  mark: {kind: add_tag, tag: Dead, to: $owner, then: go},\n"
                     "  go: {kind: destroy, actors: $owner}}}}\n");
    gather(CROWD, "Mob");
    gas_listen(world, hero, LISTENER("Tally"));
    assert_int_equal(activate(hero, "Bomb", NOBODY), 0);
    assert_int_equal(gas_actor_count(world), 2);
    assert_int_equal(heard, CROWD);
}

TEST(a_level_can_wait_a_moment_for_each_victim) {
    open_with_bomb();
    start(CROWD_GAME "graphs: {Level: {nodes: {joined: {kind: player_spawned, then: watch},\n"
                     "  watch: {kind: attach, event: dies}, dies: {kind: death, then: linger},\n"
                     "  linger: {kind: delay, seconds: 1, then: go},\n"
                     "  go: {kind: destroy, actors: $originator}}}}\n");
    gather(CROWD, NULL);
    gas_start_level(world, GRAPH("Level"));
    for (size_t i = 0; i < CROWD; i++)
        gas_player_spawned(world, member(i), NOBODY);
    activate(hero, "Bomb", NOBODY);
    advance(1);
    assert_int_equal(gas_actor_count(world), 2);
    assert_int_equal(errors, 0);
}

static void wait_again(gas_activation *act, const gas_task_result *result) {
    (void)result;
    heard++;
    if (++*(int *)act->state < 4)
        gas_wait_delay(act, 0, wait_again);
    else
        gas_end(act);
}

static void start_waiting(gas_activation *act) {
    gas_wait_delay(act, 0, wait_again);
}

static void ping_the_crowd(gas_activation *act) {
    for (size_t i = 0; member(i).id; i++)
        gas_send_to(act, member(i), TAG("Ping"), 0);
    gas_end(act);
}

TEST(each_of_a_crowd_may_go_round_a_few_times) {
    open_level();
    gas_define_ability(defs, &(gas_ability_desc){"Call", .activate = ping_the_crowd});
    gas_define_ability(defs, &(gas_ability_desc){"Fidget", .trigger = {GAS_TRIGGER_EVENT, "Ping"},
                                                 .state = GAS_STATE(int), .activate = start_waiting,
                                                 .callbacks = GAS_CALLBACKS(wait_again)});
    start(CROWD_GAME);
    gather(20000, NULL);
    for (size_t i = 0; member(i).id; i++)
        grant(member(i), "Fidget");
    activate(hero, "Call", NOBODY);
    assert_int_equal(heard, 4 * 20000);
}

/* The next is the first again if `user` is set. */
static void pass_it_on(gas_world *in, const gas_notice *notice, void *user) {
    gas_actor next = gas_actor_find(in, gas_actor_key(in, notice->actor) + 1);
    if (!next.id && user) next = member(0);
    heard++;
    if (next.id) gas_send_event(in, next, &(gas_event){notice->tag});
}

static gas_status ping_with(void (*hear)(gas_world *, const gas_notice *, void *), void *user,
                            size_t count) {
    clean_up_now();
    open_level();
    gas_define_listener(
        defs, &(gas_listener_desc){"Ear", GAS_ON(EVENT), hear, user, .every_actor = true});
    start(CROWD_GAME);
    gather(count, NULL);
    return gas_send_event(world, member(0), &(gas_event){TAG("Ping")});
}

TEST(a_row_of_barrels_burns_to_its_end_but_a_ring_of_them_is_cut) {
    assert_ok(ping_with(pass_it_on, NULL, 20000));
    assert_int_equal(heard, 20000);
    assert_status(ping_with(pass_it_on, &heard, 20000), GAS_ERROR_RUNAWAY);
    assert_int_equal(heard, 20000 + 255);
}

static void tell_everyone(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    heard++;
    for (size_t i = 0; member(i).id; i++)
        gas_send_event(in, member(i), &(gas_event){notice->tag});
}

static void echo_twice(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    heard++;
    for (int i = 0; i < 2; i++)
        gas_send_event(in, notice->actor, &(gas_event){notice->tag});
}

static void breed(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    heard++;
    for (int i = 0; i < 2; i++)
        gas_send_event(in, gas_actor_create(in, 0), &(gas_event){notice->tag});
}

TEST(a_loop_that_multiplies_is_cut_as_soon_in_a_crowd) {
    assert_status(ping_with(echo_twice, NULL, CROWD), GAS_ERROR_RUNAWAY);
    assert_in_range(heard, 5000, 10010);
    assert_status(ping_with(tell_everyone, NULL, 300), GAS_ERROR_RUNAWAY);
    assert_in_range(heard, 300, 400);
    assert_status(ping_with(breed, NULL, 1), GAS_ERROR_RUNAWAY);
    assert_in_range(heard, 5000, 10010);
    assert_contains(gas_world_error(world)->message, "listener 'Ear' -> listener 'Ear'");
    assert_ok(gas_world_validate(world));
}

/* The hero's damage is shared with the crowd. Each one's own goes to Health, and marks it. */
static void route_damage(gas_rule *rule) {
    for (size_t i = 0; rule->target.id == hero.id && member(i).id; i++)
        gas_emit(rule, member(i), ATTRIBUTE("Damage"), GAS_ADD, rule->changes->value);
    gas_emit(rule, rule->target, ATTRIBUTE("Health"), GAS_ADD, -rule->changes->value);
    gas_emit_effect(rule, rule->target, EFFECT("Marked"));
}

TEST(what_rules_emit_and_what_follows_it_reach_a_whole_crowd) {
    open_level();
    gas_define_function(defs, &(gas_function_desc){"Route", .run = route_damage});
    start(
        "attribute_sets: {Stats: {Health: 100, Marks: 0, Damage: {meta: true, after_execute: Route}}}\n"
        "effects:\n  Curse: {on_apply: Blow}\n  Blow: {modifiers: {attribute: Damage, add: 7}}\n"
        "  Marked: {on_apply: Counted}\n  Counted: {modifiers: {attribute: Marks, add: 1}}\n");
    gather(20000, NULL);
    apply(hero, "Curse");
    assert_true(value(member(19999), "Health") == 93 && value(member(19999), "Marks") == 1);
}

/* Any order of coming and going must leave the source's index with just those that are left. */
TEST(effects_that_share_a_source_follow_it_whatever_order_they_come_and_go_in) {
    enum { COUNT = 2000 };
    static gas_active_effect held[COUNT];
    start(
        "attribute_sets: {Stats: {Health: 100, Power: 1, Reach: 0}}\n"
        "effects: {Bond: {duration: infinite, modifiers: [{attribute: Health, add: {attribute: Power}},\n"
        "  {attribute: Health, add: {attribute: Reach}}]}}\n");
    gather(COUNT, NULL);
    uint64_t seed = 7;
    for (int round = 0; round < 24; round++) {
        const uint32_t percent_held = round % 6 == 5 ? 0 : pick(&seed, 101);
        for (size_t turn = 0; turn < COUNT; turn++) {
            const size_t orders[] = {turn, COUNT - 1 - turn, turn * 769 % COUNT};
            const size_t i = orders[round % 5 % 3];
            const bool wanted = pick(&seed, 100) < percent_held;
            if (wanted == gas_effect_exists(world, held[i])) continue;
            if (wanted)
                held[i] = apply_from(hero, member(i), "Bond").active_effect;
            else
                assert_ok(gas_remove_effect(world, held[i]));
        }
        gas_set_base(world, hero, ATTRIBUTE("Power"), round);
        gas_set_base(world, hero, ATTRIBUTE("Reach"), 1000 * round);
        for (size_t i = 0; i < COUNT; i++)
            assert_near(value(member(i), "Health"),
                        gas_effect_exists(world, held[i]) ? 100 + 1001 * round : 100);
        assert_ok(gas_world_validate(world));
    }
}

TEST(a_level_that_watches_a_crowd_is_saved_copied_and_listed_whole_as_they_go) {
    enum { COUNT = 1000 };
    open_level();
    start(
        CROWD_GAME
        "graphs: {Level: {variables: {fallen: int}, nodes: {\n"
        "  joined: {kind: player_spawned, then: watch}, watch: {kind: attach, event: dies},\n"
        "  dies: {kind: death, then: count}, count: {kind: counter, to: 1, variable: $fallen}}}}\n");
    gather(COUNT, NULL);
    level = gas_start_graph(world, hero, GRAPH("Level"), NULL);
    for (size_t i = 0; i < COUNT; i++)
        gas_player_spawned(world, member(i), NOBODY);
    for (size_t turn = 0; turn < COUNT; turn++) {
        assert_ok(gas_actor_destroy(world, member(turn * 769 % COUNT)));
        if (turn % 97 != 50) continue;
        assert_ok(gas_world_validate(world));
        gas_world *other = another_world(NULL);
        for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
            spawn(other, gas_actor_key(world, actor));
        assert_true(gas_actor_hash(other, gas_actor_copy(other, world, hero)) ==
                    gas_actor_hash(world, hero));
        assert_ok(gas_world_validate(other));
        move_through_save();
    }
    assert_near(gas_variable(world, level, "fallen").number, COUNT);
}

TEST(a_graph_that_reads_its_targets_for_each_of_them_needs_little_memory) {
    enum { COUNT = 2000 };
    static gas_target targets[COUNT];
    open_level();
    start(
        CROWD_GAME
        "abilities: {Sweep: {graph: Sweep}}\n"
        "graphs: {Sweep: {variables: {slain: actors}, nodes: {go: {kind: start, then: each},\n"
        "  each: {kind: for_each, list: $targets, then: sure}, sure: {kind: in_list, list: $targets, then: {yes: hit}},\n"
        "  hit: {kind: apply, effect: Kill, then: keep}, keep: {kind: change_list, list: $slain}}}}\n");
    gather(COUNT, NULL);
    for (size_t i = 0; i < COUNT; i++)
        targets[i].actor = member(i);
    const size_t before = gas_world_bytes(world);
    assert_ok(gas_activate_once(world, hero, ABILITY("Sweep"), 1,
                                &(gas_activate_desc){.targets = {targets, COUNT}}, NULL));
    assert_near(value(member(COUNT - 1), "Health"), 0);
    assert_in_range(gas_world_bytes(world) - before, 0, COUNT * 2000);
}
