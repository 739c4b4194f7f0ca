/* Bots in space: closing to range, walls, aiming and confirming. */
#include "fights.h"

#include <gaskit/searches.h>

static gas_play_result play(const char *text) {
    gas_play_result result;
    clean_up_now();
    open_defs(NULL);
    const gas_play_desc desc = {.reporter = logging(&problems), .on_notice = note_use};
    assert_ok(gas_play_scenario(load_fight(text), &desc, &result, NULL));
    assert_string_equal(problems.text, "");
    return result;
}

#define STAB "  Stab: {range: 2, targets: enemies, cooldown: 1, steps: {apply: Hit}}\n"
/* A stride is then half a unit. */
#define FIGHT(seconds, script)                                                                     \
    "scenario:\n  fight: {step: 0.1, time_limit: " #seconds "}\n  script: [" script "]\n"          \
    "  actors:\n"
#define DUMMY_AT(x) "    dummy: {sets: Stats, team: b, at: [" #x ", 0, 0]}\n"
#define BOT(abilities, keys)                                                                       \
    "    a: {sets: Stats, at: [0, 0, 0], abilities: [" abilities "], priorities: [" abilities      \
    "], " keys "}\n"

TEST(a_bot_walks_into_range_at_its_speed_on_its_own_clock) {
    play(ARMS STAB FIGHT(3.5, "") DUMMY_AT(12) BOT("Stab", ""));
    assert_notes("2:a:Stab 3:a:Stab");
    play(ARMS STAB FIGHT(1.5, "") DUMMY_AT(12) BOT("Stab", "speed: Max"));
    assert_notes("1:a:Stab");
    play(ARMS STAB FIGHT(4.5, "{rate: 0.5, actor: a}") DUMMY_AT(12) BOT("Stab", ""));
    assert_notes("4:a:Stab");
    assert_true(play(ARMS STAB FIGHT(9, "") DUMMY_AT(12) BOT("Stab", "speed: 0")).timed_out);
    assert_notes("");
}

TEST(two_bots_close_on_each_other_and_the_longer_range_strikes_first) {
    play(ARMS STAB "  Shoot: {range: 8, cooldown: 9, steps: {apply: Hit}}\n" FIGHT(2, "")
             BOT("Stab", "") "    b: {sets: Stats, at: [12, 0, 0], abilities: Shoot, "
                             "priorities: Shoot}\n");
    assert_notes("0.4:b:Shoot 1.6:a:Stab");
}

TEST(it_closes_in_while_it_cools_down_but_not_while_it_is_stunned_or_casting) {
    play(ARMS STAB FIGHT(2.5, "{change_cooldown: Stab, actor: a, to: 1.9}") DUMMY_AT(12)
             BOT("Stab", ""));
    assert_notes("2:a:Stab");
    play(ARMS "  Stab: {range: 2, blocked_by: Stunned, cooldown: 9, steps: {apply: Hit}}\n"
              "  Reel: {steps: [{wait: 1}, {add_tag: Stunned, to: self}, {wait: 3},\n"
              "    {remove_tag: Stunned, from: self}]}\n" FIGHT(6, "{grant: Reel, actor: a}, "
                                                                   "{activate: Reel, actor: a}")
                  DUMMY_AT(11.75) BOT("Stab", ""));
    assert_notes("0:a:Reel 5:a:Stab");
    play(ARMS STAB "  Drain: {range: 20, cooldown: 9, until: moved, steps: {wait: 1}}\n" FIGHT(
        3.5, "") DUMMY_AT(12) BOT("Stab, Drain", ""));
    assert_notes("0:a:Drain 3:a:Stab");
}

TEST(it_takes_no_stride_while_it_is_knocked_back_and_then_closes_in_again) {
    play(
        ARMS
        "  Shove: {range: 2, cooldown: 1, steps: {propel: self, away_from: target, distance: 4.9, time: 0.5}}\n" FIGHT(
            2, "") DUMMY_AT(2) BOT("Shove", ""));
    assert_notes("0:a:Shove 1.5:a:Shove");
}

TEST(what_a_summon_or_a_projectile_does_counts_for_its_owner) {
    const gas_sim_results *results = simulate(
        load_fight(
            ARMS
            "  Call: {cooldown: 99, steps: {spawn: Wolf}}\n"
            "  Bite: {trigger: granted, steps: {repeat: 3, every: 1, steps:\n"
            "    {find: sphere, radius: 20, enemies_of: self, each: {apply: Hit, to: found}}}}\n"
            "  Shoot: {range: 8, cooldown: 99, steps: {spawn: Arrow, toward: aim, speed: 20, distance: 9}}\n"
            "templates:\n  Wolf: {grants_abilities: Bite}\n"
            "  Arrow: {touch: {radius: 0.2, whom: enemies, max: 1},\n"
            "    triggers: {kind: touch, steps: {apply: Hit, to: event.target}}}\n" FIGHT(9, "")
                DUMMY_AT(12) BOT("Call, Shoot", "")),
        (gas_sim_desc){2});
    assert_near(MEAN(results, ACTOR, "a", NULL, DAMAGE), 4);
}

#define WALL "{wall: [6, 0, -8], to: [6, 0, 8], actor: dummy}"

TEST(it_goes_round_a_wall_by_the_shortest_way) {
    /* Just over 10 to the corner, and just over 8 from there: 21 strides, and 17. */
    play(ARMS STAB FIGHT(4.5, WALL) DUMMY_AT(12) BOT("Stab", ""));
    assert_notes("3.8:a:Stab");
    /* Range alone is no matter of walls. */
    play(ARMS STAB FIGHT(1.5, WALL) DUMMY_AT(7) BOT("Stab", ""));
    assert_notes("1:a:Stab");
    play(ARMS "  Shoot: {range: 30, needs_sight: true, cooldown: 9, steps: {apply: Hit}}\n" FIGHT(
        4, WALL) DUMMY_AT(12) BOT("Shoot", ""));
    assert_notes("2.1:a:Shoot");
}

TEST(a_target_that_is_walled_in_is_never_reached) {
    assert_true(play(ARMS STAB FIGHT(9, "{wall: [9, 0, -3], to: [9, 0, 3], actor: dummy}, "
                                        "{wall: [15, 0, -3], to: [15, 0, 3], actor: dummy}, "
                                        "{wall: [9, 0, 3], to: [15, 0, 3], actor: dummy}, "
                                        "{wall: [9, 0, -3], to: [15, 0, -3], actor: dummy}")
                         DUMMY_AT(12) BOT("Stab", "radius: 0.5"))
                    .timed_out);
    assert_notes("");
}

static gas_vec3 last_place;
static size_t strides;

static bool check_stride(gas_action *action) {
    const gas_actor bot = gas_action_read(action, 0).actor;
    const gas_vec3 place = gas_placement_of(action->world, bot).position;
    assert_true(gas_vec3_distance(last_place, place) <= 0.501F && place.y == 0);
    assert_true(gas_can_see(action->world, last_place, place));
    last_place = place;
    strides++;
    return true;
}

/* Walls that each stand alone, in rows that are further apart than a bot is wide, leave a way. */
TEST(among_random_walls_it_always_arrives_and_no_stride_is_too_long_or_passes_one) {
    for (uint32_t seed = 1; seed <= 25; seed++) {
        char text[4000];
        size_t length = (size_t)snprintf(
            text, sizeof text,
            ARMS
            "  Stab: {range: 1, needs_sight: true, steps: {change: Health, by: -10}}\n"
            "  Watch: {trigger: granted, triggers: {kind: moved, steps: {stride: self}}}\n"
            "scenario:\n  fight: {step: 0.1, time_limit: 99}\n  actors:\n" DUMMY_AT(
                30) "    a: {sets: Stats, at: [0, 0, 0], radius: %g, abilities: [Stab, Watch],\n"
                    "      priorities: Stab}\n  script:\n",
            0.2 * (seed % 3));
        uint32_t dice = seed * 2654435761U;
        for (int row = 3; row < 30; row += 4) {
            dice = dice * 1664525 + 1013904223;
            length += (size_t)snprintf(
                text + length, sizeof text - length,
                "  - {wall: [%d, 0, %d], to: [%d, 0, %d], thickness: %g, actor: dummy}\n", row,
                -(int)(dice >> 8 & 15), row + (int)(dice >> 12 & 1), (int)(dice >> 16 & 15),
                0.25 * (dice >> 20 & 3));
        }
        clean_up_now();
        open_defs(NULL);
        gas_define_action(
            defs,
            &(gas_action_desc){"stride", GAS_ACTION_OPTIONS({"of", GAS_TYPE_ACTOR}), check_stride});
        last_place = (gas_vec3){0, 0, 0};
        strides = 0;
        gas_play_result result;
        assert_ok(gas_play_scenario(load_fight(text), NULL, &result, NULL));
        assert_true(!result.timed_out && strides >= 58);
    }
}

TEST(it_chases_whom_it_would_pick_or_its_taunter_and_not_one_that_is_hidden) {
#define TWO                                                                                        \
    "    far: {sets: Stats, team: b, at: [12, 0, 0]}\n    near: {sets: Stats, team: b, at: [-7, 0, 0]}\n"
    play(ARMS STAB FIGHT(2.5, "") TWO BOT("Stab", ""));
    assert_notes("2:a:Stab");
    play(ARMS STAB FIGHT(1.5, "") TWO BOT("Stab", "pick: nearest"));
    assert_notes("1:a:Stab");
    play(ARMS STAB "target_rules: {Mist: '!Wet'}\n" FIGHT(1.5, "{add_tag: Wet, actor: far}")
             TWO BOT("Stab", ""));
    assert_notes("1:a:Stab");
    play(ARMS STAB "target_rules: {Taunt: {redirect: 'source_of(source, Mark)'}}\n" FIGHT(
        1.5, "{apply: Mark, actor: a, source: near}") TWO BOT("Stab", ""));
    assert_notes("1:a:Stab");
    assert_false(play(ARMS STAB FIGHT(60, "") TWO BOT("Stab", "pick: random")).timed_out);
    take_notes();
}

TEST(within_is_a_range_that_only_the_bot_keeps_to) {
    play(ARMS JAB FIGHT(2.5, "") DUMMY_AT(12) "    a: {sets: Stats, at: [0, 0, 0], abilities: Jab, "
                                              "priorities: {use: Jab, within: 2}}\n");
    assert_notes("2:a:Jab");
}

#define BLAST                                                                                      \
    "  Boom: {native: stock.Blast, uses: [Hit, Any], numbers: [7, 1], cooldown: 1}\n"              \
    "conditions: {Any: '!Wet'}\n"

TEST(a_bot_walks_into_the_range_of_a_blast_and_aims_and_confirms_it) {
    const gas_play_result result = play(ARMS BLAST FIGHT(60, "") DUMMY_AT(
        12) "    other: {sets: Stats, team: b, at: [12, 0, 0.5]}\n" BOT("Boom", ""));
    assert_true(!result.timed_out && result.fight_time == GAS_SECONDS(10));
    assert_contains(take_notes(), "1:a:Boom 2:a:Boom");
}

TEST(a_bot_walks_into_the_range_at_which_its_steps_wait_for_targets) {
    play(
        ARMS
        "  Boom: {cooldown: 1, steps: [{wait_targets: sphere_at_aim, range: 7, radius: 1}, commit,\n"
        "                              {apply: Hit}]}\n" FIGHT(3, "") DUMMY_AT(12) BOT("Boom", ""));
    assert_contains(take_notes(), "1:a:Boom 2:a:Boom");
}

static void strike(gas_activation *act, const gas_task_result *result) {
    (void)result;
    gas_apply_to_targets(act, EFFECT("Hit"));
    gas_end(act);
}

static void ask(gas_activation *act, const gas_task_result *result) {
    (void)result;
    if (gas_now(act->world) < 5 * GAS_SECOND)
        gas_wait_confirm(act, strike);
    else
        gas_wait_targets(act, &(gas_targeting){GAS_SHAPE_AIM}, GAS_CONFIRM_BY_GAME, strike);
}

static void wind_up(gas_activation *act) {
    gas_wait_delay(act, GAS_SECOND, ask);
}

TEST(it_confirms_a_wait_that_begins_later_by_the_input_or_as_the_game) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Ask", .activate = wind_up,
                                                 .callbacks = GAS_CALLBACKS(ask, strike)});
    gas_play_result result;
    assert_ok(gas_play_scenario(load_fight(ARMS FIGHT(60, "") DUMMY_AT(2) BOT("Ask", "")), NULL,
                                &result, NULL));
    assert_true(!result.timed_out && result.fight_time == GAS_SECONDS(10));
}

#define RAY(keys)                                                                                  \
    ARMS                                                                                           \
        "  Ray: {native: stock.Beam, uses: [Hit, Any], numbers: [0.25, 7], cooldown: 1, " keys     \
        "}\n"                                                                                      \
        "conditions: {Any: '!Wet'}\n" FIGHT(                                                       \
            60,                                                                                    \
            "") "    dummy: {sets: Stats, team: b, at: [12, 0, 0], radius: 0.5}\n"                 \
                "    a: {sets: Stats, at: [0, 0, 0], abilities: Ray, priorities: {use: Ray, hold: 1.1}}\n"

TEST(it_holds_a_beam_for_as_long_as_its_priority_says) {
    /* Five pulses each time. */
    assert_true(play(RAY("input: Fire")).fight_time == GAS_SECONDS(4.1));
    assert_notes("1:a:Ray 3.1:a:Ray");
    clean_up_now();
    gas_error error;
    assert_int_equal(gas_play_scenario(load_fight(RAY("")), NULL, NULL, &error), GAS_ERROR_MISSING);
    assert_contains(error.message, "Ray has no input for 'a' to hold");
}

TEST(a_bot_faces_its_target) {
    const gas_play_result result = play(
        ARMS "  Cleave: {cooldown: 1, steps: {find: cone, radius: 3, angle: 30, enemies_of: self,\n"
             "    each: {apply: Hit}}}\n" FIGHT(60, "") DUMMY_AT(-2)
                 BOT("Cleave", "facing: [1, 0, 0]"));
    assert_true(!result.timed_out && result.fight_time == GAS_SECONDS(9));
    take_notes();
}

TEST(a_charmed_bot_fights_for_its_new_side) {
    const gas_play_result result =
        play(ARMS JAB "teams: {b: {}}\n" FIGHT(60, "{set_team: b, actor: a}") DUMMY_AT(1)
                 BOT("Jab", "team: c") "    chief: {sets: Stats, team: c, vital: true}\n");
    assert_string_equal(result.winner, "b");
    take_notes();
}

TEST(a_speed_or_a_within_that_cannot_matter_is_reported) {
    try_fight(ARMS JAB FIGHT(1, "")
                  DUMMY_AT(1) "    a: {sets: Stats, speed: 3, abilities: Jab,\n"
                              "      priorities: {use: Jab, target: self, within: 1}}\n",
              NULL);
    assert_contains(problems.text, "'a' never needs to walk");
    assert_contains(problems.text, "`within` is ignored");
}

TEST(running_out_of_memory_on_the_way_is_an_error_and_leaks_nothing) {
    static counted_memory memory;
    const gas_scenario *scenario = try_fight(ARMS STAB FIGHT(1, WALL) DUMMY_AT(12) BOT("Stab", ""),
                                             &(gas_content_desc){.allocator = counting(&memory)});
    const size_t held = memory.bytes;
    size_t failures = 0;
    for (gas_status status = GAS_ERROR_NO_MEMORY; status != GAS_OK; failures++) {
        gas_error error = {GAS_OK, "memory"};
        memory.fail_from = memory.allocations + 1 + failures;
        status = gas_play_scenario(scenario, NULL, NULL, &error);
        assert_contains(error.message, "memory");
        assert_int_equal(memory.bytes, held);
    }
    assert_true(failures > 5);
}
