#include "../support/stage.h"

#define STATS                                                                                      \
    "tags: [Spell]\n"                                                                              \
    "attribute_sets: {Stats: {Health: 1000, Mana: 100, Points: 0}}\n"
#define HURT "  Hurt: {modifiers: {attribute: Health, add: -10}}\n"

static gas_run start_run(const char *ability) {
    gas_attempt attempt;
    grant(hero, ability);
    assert_ok(gas_activate(world, hero, ABILITY(ability), &(gas_activate_desc){orc}, &attempt));
    return attempt.run;
}

static void finish(gas_activation *act) {
    const gas_attribute points = ATTRIBUTE("Points");
    note("%g", gas_spent(act, points));
    if (!gas_commit_or_cancel(act)) return;
    note("%g %g", gas_spent(act, points), gas_spent(act, ATTRIBUTE("Health")));
    note("%s", gas_refund(act, 0.5) == GAS_OK ? "refunded" : "refused");
    note("%s", gas_refund(act, 1) == GAS_OK ? "refunded" : "refused");
    gas_end(act);
}

TEST(code_reads_what_its_commit_spent_and_can_have_it_back_once) {
    open_defs(NULL);
    gas_define_ability(
        defs, &(gas_ability_desc){"Finish",
                                  .cost = GAS_COSTS({"Points", GAS_FORMULA("min(Points, 4)")},
                                                    {"Mana", GAS_VALUE(10)}),
                                  .activate = finish});
    start(STATS);
    gas_set_base(world, hero, ATTRIBUTE("Points"), 5);
    activate(hero, "Finish", OWNER);
    assert_notes("0 4 0 refunded refused");
    assert_true(value(hero, "Points") == 3 && value(hero, "Mana") == 95);
}

#define BOLT                                                                                       \
    STATS                                                                                          \
    "effects:\n" HURT "abilities:\n"                                                               \
    "  Bolt:\n"                                                                                    \
    "    cost: {Mana: 30}\n"                                                                       \
    "    cooldown: 5\n"                                                                            \
    "    charges: {count: 3, recharge: 100}\n"                                                     \
    "    numbers: {paid: spent(Mana)}\n"                                                           \
    "    steps: [{wait: 1}, commit, {repeat: paid / 10, steps: {apply: Hurt}}, {wait: 0.5}]\n"

TEST(a_waiver_spares_the_cost_and_not_the_charge_or_the_cooldown) {
    start(BOLT);
    assert_ok(gas_waive_cost(world, start_run("Bolt")));
    advance(1);
    assert_true(value(hero, "Mana") == 100 && value(orc, "Health") == 1000);
    assert_int_equal(gas_charges_of(world, hero, ABILITY("Bolt")).left, 2);
    assert_true(gas_cooldown_of(world, hero, ABILITY("Bolt")).left == 5 * GAS_SECOND);
}

TEST(a_waiver_is_for_one_commit) {
    start(STATS "abilities: {Drain: {cost: {Mana: 10}, "
                "steps: [{wait: 1}, {repeat: 3, every: 1, steps: commit}]}}");
    assert_ok(gas_waive_cost(world, start_run("Drain")));
    advance(5);
    assert_near(value(hero, "Mana"), 80);
}

TEST(an_echo_repeats_what_follows_the_commit_with_the_same_amounts_spent) {
    start(BOLT);
    const gas_run run = start_run("Bolt");
    assert_ok(gas_echo(world, run, 2));
    advance(1);
    assert_near(value(orc, "Health"), 970);
    advance(0.5);
    assert_near(value(orc, "Health"), 940);
    assert_int_equal(gas_echo(world, run, 1), GAS_REFUSED);
    advance(1);
    assert_true(value(orc, "Health") == 910 && value(hero, "Mana") == 70);
    assert_int_equal(gas_charges_of(world, hero, ABILITY("Bolt")).left, 2);
    assert_string_equal(take_log(GAS_ON(ABILITY_ENDED)), "hero's Bolt ends: finished");
}

TEST(an_echo_goes_on_from_a_save) {
    start(BOLT);
    assert_ok(gas_echo(world, start_run("Bolt"), 2));
    advance(1.75);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    const gas_status status = gas_load_world(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    assert_ok(status);
    advance(1);
    assert_true(value(orc, "Health") == 910 && value(hero, "Mana") == 70);
}

TEST(a_run_that_is_cancelled_or_has_not_paid_does_not_echo) {
    start(BOLT "  Fizzle: {cost: {Mana: 1}, steps: [{wait: 1}, {if: Mana > 0, then: end}, commit, "
               "{apply: Hurt}]}\n");
    const gas_run run = start_run("Bolt");
    assert_ok(gas_echo(world, run, 1));
    assert_rejected(gas_echo(world, run, GAS_MAX_ECHOES), GAS_ERROR_LIMIT, "255 echoes");
    assert_ok(gas_echo(world, start_run("Fizzle"), 1));
    advance(1.25);
    assert_ok(gas_cancel_run(world, run));
    advance(5);
    assert_true(value(orc, "Health") == 970 && !gas_running(world, hero, (gas_ability){0}));
}

TEST(an_echo_starts_a_body_of_code_again_and_its_commit_pays_nothing) {
    start(STATS "effects: {Burst: {duration: infinite}}\n"
                "abilities: {Roll: {native: stock.Dash, uses: Burst, numbers: [1, 9, 0.25], "
                "cost: {Mana: 10}}}");
    assert_ok(gas_echo(world, start_run("Roll"), 1));
    advance(0.4);
    assert_true(running(hero, "Roll") == 1 && value(hero, "Mana") == 90);
    advance(0.1);
    assert_true(!running(hero, "Roll") && !stacks(hero, "Burst"));
}

#define NEXT_SPELL                                                                                 \
    STATS "effects:\n" HURT "  Surge:\n"                                                           \
          "    duration: 1\n"                                                                      \
          "    stacking: {by: target}\n"                                                           \
          "    spends_stacks: 1\n"                                                                 \
          "    modifiers: [{number: cost, if_spec: Spell, override: 0},\n"                         \
          "                {number: shots, if_spec: Spell, override: 3}]\n"                        \
          "abilities:\n"                                                                           \
          "  Kick: {cost: {Mana: 1}}\n"                                                            \
          "  Ray:\n"                                                                               \
          "    tags: Spell\n"                                                                      \
          "    instancing: per_execution\n"                                                        \
          "    cost: {Mana: 10}\n"                                                                 \
          "    numbers: {shots: 1}\n"                                                              \
          "    variables: {left: shots}\n"                                                         \
          "    steps: [{wait: 0.5}, commit, {wait: 1}, commit, "                                   \
          "{repeat: left, steps: {apply: Hurt}}]\n"

TEST(the_next_run_takes_the_modifiers_of_an_effect_that_spends_stacks) {
    start(NEXT_SPELL);
    gas_set_base(world, hero, ATTRIBUTE("Mana"), 1);
    apply(hero, "Surge");
    activate(hero, "Kick", OWNER);
    assert_true(stacks(hero, "Surge") == 1 && value(hero, "Mana") == 0);
    assert_int_equal(activate(hero, "Ray", orc), 0);
    assert_int_equal(stacks(hero, "Surge"), 0);
    assert_int_equal(activate(hero, "Ray", orc), GAS_REFUSED_COST);

    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    const gas_status status = gas_load_world(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    assert_ok(status);
    advance(1);
    gas_set_base(world, hero, ATTRIBUTE("Mana"), 10);
    advance(1);
    assert_true(value(hero, "Mana") == 0 && value(orc, "Health") == 970);
}

TEST(a_run_that_began_earlier_neither_gains_from_such_an_effect_nor_spends_it) {
    start(NEXT_SPELL);
    activate(hero, "Ray", orc);
    apply(hero, "Surge");
    advance(0.9);
    assert_true(value(hero, "Mana") == 90 && stacks(hero, "Surge") == 1);
}

TEST(such_an_effect_modifies_a_rate_while_it_lasts_and_is_not_spent_by_that) {
    start("effects: {Rush: {duration: 9, spends_stacks: 1, modifiers: "
          "{number: cooldown_rate, add: 1}}}\n"
          "abilities: {Blink: {cooldown: 4}}");
    apply(hero, "Rush");
    activate(hero, "Blink", OWNER);
    assert_true(gas_cooldown_of(world, hero, ABILITY("Blink")).left == 2 * GAS_SECOND);
    assert_int_equal(stacks(hero, "Rush"), 1);
}

TEST(steps_restore_charges_and_refund_a_cost) {
    start(STATS "abilities:\n"
                "  Hop:\n"
                "    cost: {Mana: 40}\n"
                "    charges: {count: 2, recharge: 9}\n"
                "    steps: [{refund: 25%}, {add_charges: Hop, count: 5}, "
                "{add_charges: Hop, else: {add_charges: Hop, count: -2}}]\n");
    activate(hero, "Hop", OWNER);
    assert_near(value(hero, "Mana"), 70);
    assert_int_equal(gas_charges_of(world, hero, ABILITY("Hop")).left, 0);
}

static void assert_problem(const char *content, const char *words) {
    clean_up_now();
    open_defs(NULL);
    assert_true(gas_read_content(defs, content, strlen(content), "test.yaml", NULL, NULL) !=
                GAS_OK);
    assert_contains(problems.text, words);
}

TEST(what_could_never_have_been_spent_is_refused_at_the_freeze) {
    assert_problem(STATS "abilities: {A: {cost: {Mana: 1}, numbers: {n: spent(Points)}}}",
                   "no part of the ability's `cost`");
    assert_problem(STATS "effects: {E: {duration: spent(source.Mana)}}",
                   "only an ability's steps and numbers");
    assert_problem("abilities: {A: {steps: {add_charges: A}}}", "has no charges");
}

TEST(a_replay_repeats_the_calls_that_change_charges_and_runs) {
    start(BOLT);
    assert_ok(gas_start_recording(world, NULL));
    assert_ok(gas_add_charges(world, hero, ABILITY("Bolt"), -1));
    assert_ok(gas_echo(world, start_run("Bolt"), 1));
    advance(7);
    assert_ok(gas_waive_cost(world, start_run("Bolt")));
    advance(2);
    gas_blob tape;
    assert_ok(gas_save_recording(world, &tape));
    gas_world *other = another_world(NULL);
    gas_replay *replay = gas_replay_open(other, tape.data, tape.size, NULL);
    gas_blob_free(&tape);
    while (replay && !gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    gas_replay_close(replay);
    assert_true(gas_world_hash(other) == gas_world_hash(world));
    assert_true(gas_value(other, orc, ATTRIBUTE("Health")) == 940 &&
                gas_value(other, hero, ATTRIBUTE("Mana")) == 70);
    assert_int_equal(gas_charges_of(other, hero, ABILITY("Bolt")).left, 0);
}
