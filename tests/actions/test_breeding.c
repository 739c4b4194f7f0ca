/* Content that makes more of itself without end is cut at a stated number, and named. */
#include "../support/stage.h"

/* An actor may have LIMIT effects, and 10 more for each actor in the world. */
enum { LIMIT = 100, MOST_HELD = LIMIT + 10 };

/* The hero is alone, in a world that has little memory to spare. */
static void begin(const char *content) {
    start(content);
    world = another_world(&(gas_world_desc){.max_bytes = 8 << 20, .max_chain_count = LIMIT});
    hero = spawn(world, HERO);
    place(hero, 0, 0);
    last_error = (gas_error){0};
}

static void assert_is_cut_in_time(const char *words) {
    for (int second = 0; second < 40; second++)
        gas_advance(world, GAS_SECOND);
    assert_status(last_error.status, GAS_ERROR_RUNAWAY);
    assert_contains(last_error.message, words);
    assert_ok(gas_world_validate(world));
}

TEST(an_effect_that_doubles_over_time_is_cut) {
    static const char *const WEEDS[] = {
        "effects: {Weed: {duration: 1, finally: [{apply: Weed}, {apply: Weed}]}}",
        "effects: {Weed: {duration: 1, on_expire: [Weed, Weed]}}",
        "effects: {Weed: {duration: infinite, period: 1, tick_on_apply: false, triggers: {kind: tick, steps: {copy: any, from: self, to: self}}}}"};
    for (size_t i = 0; i < COUNT(WEEDS); i++) {
        begin(WEEDS[i]);
        apply(hero, "Weed");
        assert_is_cut_in_time("effect 'Weed' was cut: its actor has 110 effects");
        assert_in_range(stacks(hero, "Weed"), 1, MOST_HELD);
        clean_up_now();
    }
}

TEST(copies_that_each_hear_of_every_other_are_cut) {
    begin("effects: {Weed: {duration: infinite,\n"
          "  triggers: {kind: effect_received, steps: {copy: any, from: self, to: self}}}}");
    for (int i = 0; i < 5; i++)
        gas_apply(world, hero, EFFECT("Weed"), NULL, NULL);
    assert_is_cut_in_time("Weed");
    assert_in_range(stacks(hero, "Weed"), MOST_HELD, MOST_HELD + 5);
}

TEST(triggers_that_would_fill_the_queue_are_cut_and_finally_is_not) {
    begin("effects: {Weed: {duration: infinite, finally: {change: Zero, by: 1},\n"
          "  triggers: {kind: effect_removed, steps: stop}}}\n"
          "attribute_sets: {Stats: {Zero: 0}}");
    for (int i = 0; i < 2000; i++)
        apply(hero, "Weed");
    assert_status(gas_remove_effects(world, hero, NULL), GAS_ERROR_RUNAWAY);
    assert_contains(last_error.message, "a trigger of effect 'Weed' was cut");
    assert_true(value(hero, "Zero") == 2000);
}

TEST(a_run_that_doubles_over_time_is_cut) {
    begin("abilities: {Hydra: {instancing: per_execution,\n"
          "  steps: [{wait: 1}, {activate: Hydra}, {activate: Hydra}]}}");
    activate(hero, "Hydra", hero);
    assert_is_cut_in_time("ability 'Hydra' was cut: its actor has 1010 runs");
    assert_in_range(running(hero, "Hydra"), 1, 10 * LIMIT + 10);
}

TEST(a_template_that_doubles_over_time_is_cut) {
    begin("templates: {Slime: {duration: 1, finally: [{spawn: Slime}, {spawn: Slime}]}}\n"
          "abilities: {Ooze: {steps: {spawn: Slime}}}");
    activate(hero, "Ooze", hero);
    assert_is_cut_in_time("template 'Slime' by a spawned actor was cut");
    assert_in_range(gas_actor_count(world), 2, 10 * LIMIT);
}

TEST(the_hosts_own_calls_and_effects_that_stack_are_not_cut) {
    begin("effects: {Mark: {duration: 9, on_apply: Count}, Count: {duration: 9, stacking: {}}}");
    for (int i = 0; i < 2 * MOST_HELD; i++)
        apply(hero, "Mark");
    assert_int_equal(stacks(hero, "Mark"), 2 * MOST_HELD);
    assert_int_equal(errors, 0);
}
