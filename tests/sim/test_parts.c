#include "fights.h"

/* Its figures are fractions, whose sums as doubles would depend on the order. */
static gas_scenario *load_duel(void) {
    open_defs(NULL);
    gas_scenario *scenario =
        gas_load_scenario(defs, SOURCE_ROOT "/examples/balance/duel.yaml", NULL, NULL);
    after_test(end_scenario, scenario);
    assert_ok(gas_defs_freeze(defs));
    return scenario;
}

static gas_sim_results *through_json(const gas_sim_results *results) {
    const char *json = text_of(results, GAS_SIM_JSON);
    gas_sim_results *read = gas_sim_from_json(json, strlen(json), "part.json", NULL, NULL);
    assert_non_null(read);
    after_test(end_results, read);
    return read;
}

TEST(results_do_not_depend_on_the_threads) {
    const gas_scenario *scenario = load_duel();
    const char *alone = text_of(simulate(scenario, (gas_sim_desc){16, .threads = 1}), GAS_SIM_JSON);
    const uint32_t threads[] = {0, 3, 100};
    for (size_t i = 0; i < COUNT(threads); i++)
        assert_string_equal(
            text_of(simulate(scenario, (gas_sim_desc){16, .threads = threads[i]}), GAS_SIM_JSON),
            alone);
}

TEST(parts_merge_in_any_order_into_exactly_the_whole) {
    const gas_scenario *scenario = load_duel();
    const uint64_t first = UINT64_MAX - 49;
    gas_sim_results *merged = through_json(simulate(scenario, (gas_sim_desc){20, first + 30}));
    assert_ok(gas_sim_merge(merged, simulate(scenario, (gas_sim_desc){1, first}), NULL));
    assert_contains(text_of(merged, GAS_SIM_TABLE),
                    "21 runs, of seeds 18446744073709551566, 18446744073709551596 to "
                    "18446744073709551615.");
    merged = through_json(merged);
    assert_ok(gas_sim_merge(merged, through_json(simulate(scenario, (gas_sim_desc){29, first + 1})),
                            NULL));
    assert_string_equal(text_of(merged, GAS_SIM_JSON),
                        text_of(simulate(scenario, (gas_sim_desc){50, first}), GAS_SIM_JSON));
}

static gas_sim_results *simulate_text(const char *text, uint64_t first_seed) {
    gas_defs *own = gas_defs_create(NULL, NULL);
    gas_scenario *scenario = gas_read_scenario(own, text, strlen(text), "f.yaml", NULL, NULL);
    assert_ok(gas_defs_freeze(own));
    gas_sim_results *results = simulate(scenario, (gas_sim_desc){5, first_seed});
    gas_scenario_destroy(scenario);
    gas_defs_destroy(own);
    return results;
}

#define PAIR "scenario: {actors: {a: &a {sets: Stats, abilities: Swing, priorities: Swing}, b: *a}"

TEST(parts_that_overlap_or_are_of_another_fight_are_refused_and_change_nothing) {
    gas_error error;
    gas_sim_results *results = simulate_text(ARMS SWING PAIR "}", 0);
    const char *before = text_of(results, GAS_SIM_JSON);
    assert_status(gas_sim_merge(results, simulate_text(ARMS SWING PAIR "}", 4), &error),
                  GAS_ERROR_DUPLICATE);
    assert_string_equal(error.message, "seed 4 would be counted twice");
    assert_status(gas_sim_merge(results, results, NULL), GAS_ERROR_DUPLICATE);
    assert_status(gas_sim_merge(results, simulate_text(ARMS SWING JAB PAIR "}", 5), NULL),
                  GAS_ERROR_MISMATCH);
    assert_status(
        gas_sim_merge(results, simulate_text(ARMS SWING PAIR ", fight: {time_limit: 9}}", 5), NULL),
        GAS_ERROR_MISMATCH);
    assert_string_equal(text_of(results, GAS_SIM_JSON), before);
    assert_ok(gas_sim_merge(results, simulate_text("# A note.\n" ARMS SWING PAIR " }", 5), NULL));
    assert_true(gas_sim_runs(results) == 10);
}

static void assert_unread(const char *json, const char *old, const char *new, const char *words) {
    char *damaged = memcpy(malloc(strlen(json) + 1), json, strlen(json) + 1);
    after_test(free, damaged);
    assert_non_null(strstr(damaged, old));
    memcpy(strstr(damaged, old), new, strlen(old));
    gas_error error;
    assert_null(gas_sim_from_json(damaged, strlen(damaged), "part.json", NULL, &error));
    assert_contains(error.message, words);
}

TEST(a_damaged_part_is_refused_with_its_place) {
    const char *json = text_of(simulate_text(ARMS SWING PAIR "}", 1), GAS_SIM_JSON);
    assert_unread(json, "sim 1", "sim 2", "part.json:1:12: these are not results");
    assert_unread(json, "\"last\": \"5\"", "\"last\": \"0\"", "the seeds must rise");
    assert_unread(json, "\"last\": \"5\"", "\"last\": \"x\"", "expected a whole number");
    assert_unread(json, "\"last\": \"5\"", "\"last\": \"2\"", "part.json:2:3: no runs could give");
    assert_unread(json, "\"sum\": \"0", "\"sum\": \"7", "no runs could give");
    assert_unread(json, "\"sum\": \"0", "\"sum\": \"g", "hexadecimal");
    assert_unread(json, "\"tally\"", "\"tolly\"", "expected a map with `tally`");
    assert_unread(json, "\"duration\"", "\"durition\"", "did you mean 'duration'");
    assert_unread(json, "\"owner\": \"b\"", "\"owner\": \"a\"", "repeated, or out of order");
    assert_unread(json, "\n]}", "\n  ", "it is not JSON");
    assert_null(gas_sim_from_json(NULL, 0, NULL, NULL, NULL));
}

typedef struct watcher {
    uint64_t done;
    uint64_t stop_at;
} watcher;

static bool watch(uint64_t done, uint64_t runs, void *user) {
    watcher *w = user;
    assert_true(done > w->done && done <= runs);
    w->done = done;
    return done < w->stop_at;
}

TEST(progress_rises_to_the_total_and_can_stop_the_simulation) {
    const gas_scenario *scenario = load_fight(ARMS SWING PAIR "}");
    watcher w = {0, UINT64_MAX};
    simulate(scenario, (gas_sim_desc){300, .threads = 3, .on_progress = watch, .user = &w});
    assert_true(w.done == 300);
    gas_error error;
    w = (watcher){0, 10};
    assert_null(gas_simulate(
        scenario, &(gas_sim_desc){GAS_MAX_SIM_RUNS, .threads = 3, .on_progress = watch, .user = &w},
        &error));
    assert_status(error.status, GAS_REFUSED);
}

static void smite(gas_activation *act) {
    const int *blows = gas_world_user(act->world);
    for (int i = 0; i < *blows; i++)
        gas_apply_to_targets(act, gas_uses(act, 0)->effect);
    gas_wait_delay(act, GAS_SECOND, GAS_THEN_END);
}

static void start_late(gas_world *in, void *user) {
    (void)user;
    gas_advance(in, GAS_SECONDS(100));
}

TEST(a_game_simulates_with_its_own_c_abilities) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Smite", .uses = "Hit", .activate = smite});
    const gas_sim_results *results = simulate(
        load_fight(ARMS
                   "scenario: {actors: {a: {sets: Stats, abilities: Smite, priorities: Smite}, "
                   "b: {sets: Stats, team: b}}}"),
        (gas_sim_desc){40, .threads = 4, .prepare = start_late, .user = &(int){4}});
    assert_near(MEAN(results, TEAM, "a", "", TIME_TO_KILL), 2);
    assert_near(MEAN(results, ABILITY, "a", "Smite", DAMAGE), 10);
}
