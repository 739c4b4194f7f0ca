/* The STEP notices of a world that has `trace_steps`. */
#include "actions.h"

static const char CONTENT[] =
    "stock: rpg\n"
    "attribute_sets: {Stats: {Mana: 50, Zero: 0}}\n"
    "effects:\n"
    "  Guard:\n"
    "    duration: 9\n"
    "    on_incoming:\n"
    "      - {stage: avoid, if: event.amount > 99, steps: block}\n"
    "      - {stage: mitigate, steps: {set: event.amount, to: event.amount / 2}}\n"
    "    triggers: {kind: damaged, if: event.dealt > 1, max: 2, gap: 2, chance: 50%, steps: {say: ow}}\n"
    "    finally: {say: bye}\n"
    "abilities:\n"
    "  Hit: {steps: {damage: Mana / 10 * level}}\n"
    "  Odd: {steps: [{let: {n: Mana + 1}}, {roll: 10%}, {damage: 1}, {say: x, n: 1 / Zero}, {wait: 1}]}\n";

static char trace[4000];

static void end_world(void *subject) {
    gas_world_destroy(subject);
}

static void begin(bool traced) {
    clean_up_now();
    open_game();
    start(CONTENT);
    world = gas_world_create(defs, &(gas_world_desc){.trace_steps = traced}, NULL);
    after_test(end_world, world);
    hero = gas_actor_create(world, 1);
    orc = gas_actor_create(world, 2);
    gas_add_attributes(world, hero, SET("Stats"));
    gas_add_attributes(world, orc, SET("Combat"));
    trace[0] = '\0';
}

static void assert_traced(const char *words) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        char line[400];
        gas_notice_text(world, gas_notice_at(notices, i), line, sizeof line);
        const size_t length = strlen(trace);
        (void)snprintf(trace + length, sizeof trace - length, "%s\n", line);
    }
    if (!strstr(trace, words)) fail_msg("wants %s\nin %s", words, trace);
}

static void hit_with_roll(double roll) {
    trace[0] = '\0';
    assert_ok(gas_fix_roll(world, orc, &(gas_fixed_roll){roll, .effect = EFFECT("Guard")}));
    activate(hero, "Hit", orc);
}

TEST(each_step_is_told_with_its_values_and_how_it_went) {
    begin(true);
    assert_ok(gas_fix_roll(world, hero, &(gas_fixed_roll){0.25}));
    activate(hero, "Odd", (gas_actor){0});
    assert_traced("actor 1's Odd does let n: Mana 50 + 1 = 51\n"
                  "actor 1's Odd fails at roll: 0.1; it rolls 0.25\n"
                  "actor 1's Odd fails at damage: 1, to: target; there is nobody to act on\n"
                  "actor 1's Odd fails at say: x, n: 1 / Zero; a number has no finite answer\n"
                  "actor 1's Odd waits at wait: 1\n");
}

TEST(a_trigger_or_an_interceptor_says_what_has_held_it_back) {
    begin(true);
    apply(orc, "Guard");
    hit_with_roll(0.75);
    assert_traced("actor 1's Hit does damage: Mana 50 / 10 × level 1 = 5, to: actor 2");
    assert_traced("actor 2's Guard passes over it; if: event.amount 5 > 99");
    assert_traced("actor 2's Guard does set event.amount: event.amount 5 / 2 = 2.5");
    assert_traced("chance: 0.5; it rolls 0.75");
    hit_with_roll(0);
    assert_traced("actor 2's Guard fires trigger 1 (damaged), amount: 2.5, source: actor 1");
    advance(0.5);
    hit_with_roll(0);
    assert_traced("its gap has 1.5 s to go");
    advance(2);
    hit_with_roll(0);
    hit_with_roll(0);
    assert_traced("it has reached its max of 2");
    gas_set_base(world, hero, ATTRIBUTE("Mana"), 10);
    hit_with_roll(0);
    assert_traced("if: event.dealt 0.5 > 1");
    advance(9);
    assert_traced("actor 2's Guard fires finally");
}

TEST(a_trace_changes_no_play_and_is_not_made_unasked) {
    uint64_t hashes[2];
    for (int traced = 0; traced < 2; traced++) {
        begin(traced);
        apply(orc, "Guard");
        for (int i = 0; i < 9; i++) {
            activate(hero, "Hit", orc);
            advance(1);
        }
        hashes[traced] = gas_world_hash(world);
        assert_int_equal(gas_take_notices(world).count != 0, traced);
    }
    assert_int_equal(hashes[0], hashes[1]);
}
