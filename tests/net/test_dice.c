/* Rolls in a network game: those that a client predicts, and those that it must not be able to. */
#include "match.h"

static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Cue.Proc, Cue.Other, Event.Poke]\n"
    "effects:\n"
    "  Proc: {chance: 0.5, cues: Cue.Proc}\n"
    "  Jackpot: {duration: infinite, chance: 0.5}\n"
    "  Bleed: {duration: 0.35, period: 0.1, executions: stock.damage}\n"
    "  Nimble: {duration: infinite, on_incoming: Dodge}\n"
    "  Poke: {modifiers: {attribute: Armour, add: 1}}\n"
    "abilities:\n"
    "  Swing: {steps: [{apply: Bleed}, {apply: Proc, to: self}, {wait: 0.2}, {apply: Proc}]}\n"
    "  OpenChest: {execution: server_only, steps: [{wait: 0.05}, {apply: Jackpot, to: self}]}\n"
    "  Gamble: {execution: server_only, native: Roll}\n"
    "  Herald: {execution: server_initiated, native: Roll}\n"
    "  Sparkle: {execution: local_only, native: Roll}\n"
    "  Toss: {native: Roll}\n"
    "  Summon: {native: Summon}\n";

static double last_roll[2]; /* On the server, and on a client. */

static void roll(gas_activation *act) {
    last_roll[act->world != world] = gas_random(act->world, act->actor);
    gas_end(act);
}

static void summon(gas_activation *act) {
    last_roll[act->world != world] = gas_random(act->world, gas_actor_create(act->world, 0));
    gas_end(act);
}

static void dodge(gas_rule *rule) {
    if (rule->effect.id == EFFECT("Poke").id && gas_rule_random(rule) < 0.5) gas_rule_block(rule);
}

static void define_game(void) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){.name = "Roll", .activate = roll});
    gas_define_body(defs, &(gas_body_desc){.name = "Summon", .activate = summon});
    gas_define_function(defs, &(gas_function_desc){.name = "Dodge", .run = dodge});
    start(CONTENT);
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
    gas_set_base(world, hero, ATTRIBUTE("Power"), 0.01);
    gas_set_base(world, hero, ATTRIBUTE("CritChance"), 0.5);
    for (size_t i = 0; i < gas_defs_count(defs, GAS_KIND_ABILITY); i++)
        gas_grant(world, hero, (gas_ability){gas_defs_at(defs, GAS_KIND_ABILITY, i)}, NULL);
    apply(hero, "Nimble");
}

static player *begin(gas_network_step_callback *step) {
    define_game();
    serve(&(gas_server_desc){.step = step, .seed = 1});
    player *me = add_player(FAIR, hero, &(gas_client_desc){.step = step});
    play_for(3);
    told(me, 0);
    return me;
}

static size_t procs_heard(const player *me, gas_notice_kind kind, bool predicted) {
    size_t count = 0;
    for (const gas_notice *notice = me->heard; notice < me->heard + me->heard_count; notice++)
        count += notice->kind == kind && notice->tag.id == TAG("Cue.Proc").id &&
                 notice->predicted == predicted &&
                 (kind == GAS_NOTICE_CUE_EXECUTED || notice->about == GAS_NOTICE_CUE_EXECUTED);
    return count;
}

/* Each swing rolls as it starts and again from a timer, and leaves a bleed that rolls on the orc.
 */
static void expect_procs_predicted_despite(void (*disturb)(player *me)) {
    player *me = begin(NULL);
    for (int swing = 0; swing < 30; swing++) {
        disturb(me);
        ask(me, "Swing", orc);
        for (int i = 0; i < 20; i++) {
            frame();
            if (i % 4 == 0) disturb(me);
        }
    }
    play_for(1);
    assert_in_range(procs_heard(me, GAS_NOTICE_CUE_EXECUTED, true), 15, 45);
    assert_int_equal(procs_heard(me, GAS_NOTICE_CUE_EXECUTED, false), 0);
    assert_int_equal(procs_heard(me, GAS_NOTICE_CANCELLED, false), 0);
    clean_up_now();
}

static void do_nothing(player *me) {
    (void)me;
}

static void roll_on_both_hosts(player *me) {
    gas_random(world, hero);
    gas_random_below(me->world, hero, 6);
    gas_random(me->world, hero);
}

static void strike_the_hero(player *me) {
    (void)me;
    apply_from(orc, hero, "Poke");
}

static void start_a_bleed_on_the_hero(player *me) {
    (void)me;
    apply(hero, "Bleed");
}

static void use_one_sided_abilities(player *me) {
    ask(me, "OpenChest", OWNER);
    ask(me, "Herald", OWNER);
    ask(me, "Sparkle", OWNER);
}

TEST(a_predicted_roll_is_not_upset_by_the_ticks_of_a_bleed_on_a_proxy) {
    expect_procs_predicted_despite(do_nothing);
}

TEST(a_predicted_roll_is_not_upset_by_what_either_host_rolls) {
    expect_procs_predicted_despite(roll_on_both_hosts);
}

TEST(a_predicted_roll_is_not_upset_by_what_is_done_to_its_actor) {
    expect_procs_predicted_despite(strike_the_hero);
    expect_procs_predicted_despite(start_a_bleed_on_the_hero);
}

TEST(a_predicted_roll_is_not_upset_by_abilities_that_one_side_starts_alone) {
    expect_procs_predicted_despite(use_one_sided_abilities);
}

/* Whether the client's first guess at the ability's roll is what the server then rolls. */
static bool is_foreseen(player *me, const char *ability) {
    ask(me, ability, OWNER);
    const double guess = last_roll[1];
    play_for(0.3);
    return guess == last_roll[0];
}

TEST(a_predicted_roll_is_not_upset_when_the_server_runs_the_same_ability) {
    player *me = begin(NULL);
    for (int i = 0; i < 5; i++) {
        activate(hero, "Toss", OWNER);
        assert_true(is_foreseen(me, "Toss"));
    }
}

TEST(a_roll_for_an_actor_that_a_prediction_has_made_is_predicted) {
    player *me = begin(NULL);
    assert_true(is_foreseen(me, "Summon"));
    const double first = last_roll[0];
    assert_true(is_foreseen(me, "Summon") && last_roll[0] != first);
}

static double rolled_in_step[2][1024];

static void roll_each_step(const gas_network_step *step) {
    double *kept = &rolled_in_step[step->world != world][gas_now(step->world) / FRAME];
    const double number = gas_random(step->world, hero);
    if (*kept == 0) *kept = number;
}

TEST(a_roll_that_step_makes_on_both_sides_is_predicted) {
    begin(roll_each_step);
    for (int i = 0; i < 60; i++) {
        gas_random(world, hero);
        frame();
    }
    assert_true(rolled_in_step[0][200] != rolled_in_step[0][201]);
    assert_memory_equal(rolled_in_step[0] + 180, rolled_in_step[1] + 180, 60 * sizeof(double));
}

TEST(a_client_cannot_skip_a_roll_by_sending_other_commands) {
    double rolls[2];
    for (int other_commands = 0; other_commands < 2; other_commands++) {
        player *me = begin(NULL);
        if (other_commands) {
            gas_set_aim(me->world, hero, &(gas_target){orc});
            ask(me, "Swing", orc);
            play_for(0.3);
        }
        assert_true(is_foreseen(me, "Toss"));
        rolls[other_commands] = last_roll[0];
        clean_up_now();
    }
    assert_true(rolls[0] == rolls[1]);
}

TEST(a_client_cannot_read_a_server_only_roll_from_its_own_dice) {
    player *me = begin(NULL);
    int right = 0;
    for (int i = 0; i < 100; i++) {
        const bool guess = gas_random(me->world, hero) < 0.5;
        ask(me, "Gamble", OWNER);
        play_for(0.25);
        right += guess == (last_roll[0] < 0.5);
    }
    assert_in_range(right, 35, 65);
}

/* With the same calls and the same seed, a world with no server is a cheat's best model of one. */
static double first_roll(uint64_t world_seed, const gas_server_desc *desc) {
    gas_world *game = another_world(&(gas_world_desc){.seed = world_seed});
    const gas_actor actor = spawn(game, HERO);
    if (desc) assert_non_null(gas_server_create(game, desc));
    return gas_random(game, actor);
}

TEST(a_server_whose_world_has_no_seed_rolls_differently_each_time) {
    define_game();
    const gas_server_desc defaults = {0};
    assert_true(first_roll(0, &defaults) != first_roll(0, &defaults));
    assert_true(first_roll(0, NULL) == first_roll(0, NULL));
    assert_true(first_roll(7, &defaults) == first_roll(7, &defaults));
    assert_true(first_roll(7, &defaults) != first_roll(8, &defaults));
    const gas_server_desc seeded = {.seed = 7};
    assert_true(first_roll(0, &seeded) == first_roll(0, &seeded));
}

static uint64_t undo_shift(uint64_t bits, unsigned shift) {
    return bits ^ bits >> shift ^ bits >> 2 * shift;
}

static uint64_t split_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* SplitMix64 can be run backwards, and a roll lacks only 11 bits of its output. */
static bool tells_the_next_roll(gas_world *game) {
    const gas_actor actor = gas_actor_find(game, ORC);
    const uint64_t shown = (uint64_t)(gas_random(game, actor) * 0x1p53) << 11;
    const uint64_t next = (uint64_t)(gas_random(game, actor) * 0x1p53);
    for (uint64_t lost = 0; lost < 2048; lost++) {
        uint64_t state = undo_shift(shown | lost, 31) * 0x319642B2D24D8EC3U;
        state = undo_shift(undo_shift(state, 27) * 0x96DE1B173F119089U, 30);
        if (split_mix(state + 0x9E3779B97F4A7C15U) >> 11 == next) return true;
    }
    return false;
}

TEST(one_of_a_servers_rolls_does_not_tell_the_next) {
    define_game();
    assert_true(tells_the_next_roll(world));
    serve(NULL);
    assert_false(tells_the_next_roll(world));
}

TEST(a_servers_rolls_stay_secret_after_it_goes_back_to_before_it_was_one) {
    define_game();
    gas_snapshot *before = gas_snapshot_create(world);
    serve(NULL);
    assert_ok(gas_restore(world, before));
    gas_snapshot_destroy(before);
    assert_false(tells_the_next_roll(world));
}

TEST(a_servers_recording_plays_the_same_rolls_in_a_world_with_no_server) {
    player *me = begin(roll_each_step);
    assert_ok(gas_start_recording(world, NULL));
    static const char *const ABILITIES[] = {"Swing", "OpenChest", "Summon", "Herald", "Toss"};
    for (size_t i = 0; i < 20; i++) {
        ask(me, ABILITIES[i % COUNT(ABILITIES)], orc);
        play_for(0.1);
    }
    gas_blob bytes;
    assert_ok(gas_save_recording(world, &bytes));
    gas_world *viewer = another_world(NULL);
    gas_replay *replay = gas_replay_open(viewer, bytes.data, bytes.size, NULL);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    assert_ok(gas_world_compare(viewer, world));
    gas_replay_close(replay);
    gas_blob_free(&bytes);
}

TEST(two_copies_of_one_save_have_different_predicted_rolls) {
    player *me = begin(NULL);
    gas_blob save;
    assert_ok(gas_save_actor(world, hero, &save));
    assert_ok(gas_server_set_owner(server, hero, (gas_peer){0}));
    double rolls[2];
    for (size_t i = 0; i < COUNT(rolls); i++) {
        const gas_actor copy =
            gas_load_actor(world, save.data, save.size, &(gas_load_desc){.key = 10 + i});
        assert_ok(gas_server_set_owner(server, copy, me->peer));
        play_for(0.5);
        assert_true(is_foreseen(me, "Toss"));
        rolls[i] = last_roll[0];
        gas_actor_destroy(world, copy);
    }
    gas_blob_free(&save);
    assert_true(rolls[0] != rolls[1]);
}
