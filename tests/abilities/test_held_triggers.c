/* A trigger is not lost to a run that ends at the same instant. */
#include "../support/stage.h"

#define GAME                                                                                       \
    "tags: [Ping, Busy, Attack, Amount]\nclocks: Turn\nattribute_sets: {Stats: {Heard: 0}}\n"      \
    "effects:\n  Note: {modifiers: {attribute: Heard, add: 1}}\n"                                  \
    "  Sum: {modifiers: {attribute: Heard, add: {caller: Amount}}}\n"                              \
    "  Volley: {executions: Pings}\n"                                                              \
    "  Poison: {duration: 3, period: 1, tick_on_apply: false, executions: Pings}\n"                \
    "  Curse: {clock: Turn, duration: 3, period: 1, tick_on_apply: false, executions: Pings}\n"    \
    "graphs: {Add: {nodes: {go: {kind: start, then: pass}, pass: {kind: gate, then: add},\n"       \
    "  add: {kind: apply, effect: Sum, to: $owner, caller: Amount, amount: $value}}}}\n"           \
    "abilities:\n"
#define NOTE "{apply: Note, to: self}"

/* As many as the level, each with its number as its magnitude. */
static void send_pings(gas_rule *rule) {
    for (int i = 1; i <= (int)rule->level; i++)
        gas_emit_event(rule, rule->target, &(gas_event){TAG("Ping"), .magnitude = i});
}

static void take_a_turn(gas_activation *act) {
    gas_apply_to_self(act, EFFECT("Note"));
    gas_wait_clock(act, CLOCK("Turn"), GAS_SECOND, GAS_THEN_END);
}

static void start_with(const char *abilities) {
    char content[2000];
    clean_up_now();
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"Pings", .run = send_pings});
    gas_define_body(defs, &(gas_body_desc){"TakeTurn", .activate = take_a_turn});
    (void)snprintf(content, sizeof content, "%s%s", GAME, abilities);
    start(content);
    grant(orc, "React");
    gas_take_notices(world);
}

static void hit(const char *effect, double pings) {
    assert_ok(gas_apply(world, orc, EFFECT(effect), &(gas_apply_desc){.level = pings}, NULL));
}

TEST(each_of_several_hits_at_once_has_its_run) {
    const char *ways[] = {
        "  React: {trigger: {event: Ping}, steps: " NOTE "}",
        "  React: {trigger: {event: Ping}, steps: [{wait: 0}, " NOTE "]}",
        "  React: {trigger: {event: Ping}, retrigger: true, steps: [" NOTE ", {wait: 1}]}",
        "  React: {trigger: {event: Ping}, instancing: per_execution, owns_tags: Busy, blocked_by: Busy, steps: " NOTE
        "}",
        "  React: {trigger: {event: Ping}, instancing: none, owns_tags: Busy, requires: '!Busy', steps: " NOTE
        "}",
        "  React: {trigger: {event: Ping}, instancing: none, tags: Attack, blocks: Attack, steps: " NOTE
        "}"};
    for (size_t i = 0; i < COUNT(ways); i++) {
        start_with(ways[i]);
        hit("Volley", 3);
        assert_near(value(orc, "Heard"), 3);
        assert_string_equal(take_log(GAS_ON(ABILITY_REFUSED)), "");
        assert_ok(gas_world_validate(world));
    }
}

TEST(a_graph_or_a_step_starts_with_the_magnitude_of_its_own_event) {
    start_with("  React: {trigger: {event: Ping}, graph: Add}");
    hit("Volley", 4);
    assert_near(value(orc, "Heard"), 1 + 2 + 3 + 4);
    start_with("  React: {trigger: {event: Ping},\n"
               "    steps: {do: apply, effect: Sum, to: $owner, caller: Amount, amount: $value}}");
    hit("Volley", 4);
    assert_near(value(orc, "Heard"), 1 + 2 + 3 + 4);
}

TEST(a_great_many_at_once_are_no_loop) {
    start_with("  React: {trigger: {event: Ping}, steps: " NOTE "}");
    hit("Volley", 30000);
    assert_near(value(orc, "Heard"), 30000);
}

TEST(a_run_that_lasts_longer_refuses_the_rest_once_each) {
    start_with("  React: {trigger: {event: Ping}, steps: [" NOTE ", {wait: 1}]}");
    hit("Volley", 3);
    assert_string_equal(take_log(GAS_ON(ABILITY_REFUSED)), "orc cannot use React: already_running; "
                                                           "orc cannot use React: already_running");
    advance(5);
    assert_near(value(orc, "Heard"), 1);
}

TEST(a_tick_is_heard_though_the_last_run_ends_by_a_later_timer_of_that_instant) {
    start_with("  React: {trigger: {event: Ping}, steps: [" NOTE ", {wait: 1}]}");
    hit("Poison", 1);
    advance(10);
    assert_near(value(orc, "Heard"), 3);
    start_with("  React: {trigger: {event: Ping}, native: TakeTurn}");
    hit("Curse", 1);
    assert_ok(gas_advance_actor_clock(world, orc, CLOCK("Turn"), 2 * GAS_SECOND));
    assert_ok(gas_advance_clock(world, CLOCK("Turn"), 8 * GAS_SECOND));
    assert_near(value(orc, "Heard"), 3);
}

TEST(so_it_is_when_the_run_is_of_another_ability) {
    start_with("  React: {trigger: {event: Ping}, blocked_by: Busy, steps: " NOTE "}\n"
               "  Swing: {owns_tags: Busy, steps: {wait: 2}}");
    hit("Poison", 1);
    activate(orc, "Swing", OWNER);
    advance(10);
    assert_near(value(orc, "Heard"), 2);
    assert_string_equal(take_log(GAS_ON(ABILITY_REFUSED)), "orc cannot use React: blocked_by_tags");
}

TEST(a_held_trigger_ends_with_its_actor) {
    start_with("  React: {trigger: {event: Ping}, steps: [" NOTE
               ", {wait: 1}, {do: destroy, actors: $owner}]}");
    hit("Poison", 2);
    advance(10);
    assert_false(gas_actor_exists(world, orc));
    assert_ok(gas_world_validate(world));
    assert_int_equal(errors, 0);
}

TEST(one_that_sets_itself_off_is_a_loop) {
    start_with("  React: {trigger: {event: Ping}, steps: [{send: Ping, to: self}, {wait: 0}]}");
    assert_status(gas_send_event(world, orc, &(gas_event){TAG("Ping")}), GAS_ERROR_RUNAWAY);
    assert_ok(gas_world_validate(world));
}
