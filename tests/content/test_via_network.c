/* Playing a scenario through a server and clients. */
#include "../support/stage.h"

static gas_play_result result;

static gas_status play_text(const char *text, gas_play_desc desc) {
    clean_up_now();
    open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, text, strlen(text), "s.yaml", NULL, NULL);
    assert_string_equal(problems.text, "");
    assert_ok(gas_defs_freeze(defs));
    desc.reporter = logging(&problems);
    desc.via_network = true;
    const gas_status status = gas_play_scenario(scenario, &desc, &result, NULL);
    gas_scenario_destroy(scenario);
    return status;
}

#define DUEL(keys, lines)                                                                          \
    "attribute_sets: {Stats: {Health: 100, Mana: 10}}\n"                                           \
    "effects: {Burn: {duration: 2, period: 0.5, modifiers: {attribute: Health, add: -1}}}\n"       \
    "abilities: {Ignite: {cost: {Mana: 6}, range: 5, steps: {apply: Burn}, " keys "}}\n"           \
    "scenario:\n"                                                                                  \
    "  actors: {mage: {sets: Stats, abilities: Ignite, at: [0, 0, 0]},\n"                          \
    "    orc: {sets: Stats, at: [5, 0, 0]}}\n"                                                     \
    "  script: [" lines "]\n"
#define IGNITE "{activate: Ignite, actor: mage, target: orc"
#define BURNS IGNITE "}, {advance: 3}, {expect: orc, value: {Health: 95}}"

TEST(clients_give_the_commands_and_the_server_their_verdicts_in_any_weather) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        const uint32_t players = 1 + seed % 2;
        assert_ok(
            play_text(DUEL("", "{move: [6, 0, 0], actor: orc}, " IGNITE ", refused: range}, "
                               "{move: [5, 0, 0], actor: orc}, {advance: 1}, " BURNS ", " IGNITE
                               ", refused: cost}, {confirm: mage, refused: true}"),
                      (gas_play_desc){seed, .players = players}));
        assert_string_equal(problems.text, "");
        /* Four verdicts, an expectation, the watcher and the players. */
        assert_true(result.checks == 7 && result.commands == 4 && result.frames > 100);
        assert_true(players == 1 ? result.forecasts > 60 : !result.forecasts);
    }
}

TEST(an_expectation_or_a_verdict_that_fails_is_told_as_with_no_network) {
    assert_int_equal(
        play_text(DUEL("", IGNITE ", refused: true}, {advance: 1}, " BURNS), (gas_play_desc){0}),
        GAS_ERROR_MISMATCH);
    assert_int_equal(result.failures, 2);
    assert_contains(problems.text, "but it was refused");
}

TEST(a_command_that_a_player_may_not_give_is_left_to_the_host) {
    assert_ok(play_text(DUEL("client_may: neither", BURNS), (gas_play_desc){0}));
    assert_int_equal(result.commands, 0);
}

TEST(a_lone_player_that_cannot_foresee_something_is_a_warning) {
    assert_ok(play_text(DUEL("execution: server_only", "{advance: 1}, " BURNS),
                        (gas_play_desc){.players = 1}));
    assert_true(result.wrong_forecasts && result.wrong_forecasts < 20);
    assert_contains(problems.text, "does not foresee the world at 1.05 s: for mage, Mana is 4 on "
                                   "the server, and 10 on the client");
}

/* The tick's frame has gone by now, so it lacks this. */
static void change_unsent(gas_world *served, const gas_notice *notice, const char *actor,
                          const char *source, uint32_t line, void *user) {
    (void)actor, (void)source, (void)line, (void)user;
    if (notice->kind == GAS_NOTICE_EXECUTED && notice->time)
        gas_set_base(served, notice->actor, ATTRIBUTE("Mana"), gas_to_seconds(notice->time));
}

TEST(a_frame_that_differs_from_the_servers_world_fails_the_play) {
    assert_int_equal(play_text(DUEL("", BURNS), (gas_play_desc){.on_notice = change_unsent}),
                     GAS_ERROR_MISMATCH);
    assert_int_equal(result.failures, 1);
    assert_contains(problems.text, "a client disagrees with the server at ");
    assert_contains(problems.text, "for orc, Mana is ");
}

TEST(a_player_that_ends_with_what_the_server_lacks_fails_the_play) {
    assert_int_equal(
        play_text("tags: [Event.Itch]\n"
                  "effects: {Glow: {duration: infinite}}\n"
                  "abilities: {Scratch: {execution: local_only, trigger: {event: Event.Itch},\n"
                  "  steps: {apply: Glow, to: self}}}\n"
                  "scenario: {actors: {mage: {abilities: Scratch}}, script: [{send: Event.Itch}]}",
                  (gas_play_desc){0}),
        GAS_ERROR_MISMATCH);
    assert_contains(problems.text, "for mage, the count of stacks of Glow is 0 on the server");
}

TEST(what_a_network_cannot_play_is_refused) {
    assert_int_equal(play_text(DUEL("", "{advance: 0.0005}"), (gas_play_desc){0}),
                     GAS_ERROR_INVALID);
    assert_contains(problems.text, "advance by whole milliseconds");
    assert_int_equal(play_text(DUEL("", "{advance: 60000}"), (gas_play_desc){0}), GAS_ERROR_LIMIT);
    assert_int_equal(play_text(DUEL("", ""), (gas_play_desc){.players = 17}), GAS_ERROR_LIMIT);
    assert_int_equal(play_text(DUEL("", ""), (gas_play_desc){.via_save = true}), GAS_ERROR_INVALID);
    assert_ok(play_text("scenario: {}", (gas_play_desc){0}));
}

TEST(running_out_of_memory_anywhere_is_an_error_and_leaks_nothing) {
    static counted_memory memory;
    static const char TEXT[] = DUEL("", IGNITE "}, {advance: 0.1}");
    open_defs(NULL);
    gas_scenario *scenario =
        gas_read_scenario(defs, TEXT, strlen(TEXT), "s.yaml",
                          &(gas_content_desc){.allocator = counting(&memory)}, NULL);
    assert_ok(gas_defs_freeze(defs));
    const size_t held = memory.bytes;
    size_t failures = 0;
    for (gas_status status = GAS_ERROR_NO_MEMORY; status != GAS_OK; failures++) {
        gas_error error = {GAS_OK, "memory"};
        memory.fail_from = memory.allocations + 1 + failures + failures * failures / 150;
        status = gas_play_scenario(scenario, &(gas_play_desc){.via_network = true, .players = 1},
                                   NULL, &error);
        assert_contains(error.message, "memory");
        assert_int_equal(memory.bytes, held);
    }
    assert_true(failures > 50);
    gas_scenario_destroy(scenario);
}
