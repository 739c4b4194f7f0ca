/* Fights whose answers can be worked out on paper. Seeds are fixed, so no test is left to luck. */
#include "fights.h"

/* A swing takes 1 s and lands half the time, and ten kill. The time to kill is negative binomial:
 * its mean is 10 / 0.5 = 20 s, and its variance 10 * 0.5 / 0.25 = 20. */
#define DUMMY_FIGHT                                                                                \
    ARMS SWING "scenario: {actors: {a: {sets: Stats, abilities: Swing, priorities: Swing}, "       \
               "dummy: {sets: Stats, team: b}}}"

/* Both swing together, and one blow kills. A round ends it with a chance of 3/4, and then a win, a
 * loss and a draw are as likely as one another. It lasts 4/3 s. */
#define SUDDEN_DEATH                                                                               \
    ARMS SWING "scenario: {actors: {a: &a {sets: Stats, base: {Health: 1}, abilities: Swing, "     \
               "priorities: Swing}, b: *a}}"

static bool covers(gas_statistic statistic, double truth) {
    return statistic.low <= truth && truth <= statistic.high;
}

/* Within four standard errors, which are about twice the interval's reach. */
static void assert_estimates(gas_statistic statistic, double truth) {
    if (!(fabs(statistic.mean - truth) <= statistic.high - statistic.low))
        fail_msg("%s is %g, not %g", gas_sim_measure_name(statistic.measure), statistic.mean,
                 truth);
}

TEST(the_time_to_kill_a_dummy_has_the_mean_and_spread_worked_out_on_paper) {
    const gas_sim_results *results = simulate(load_fight(DUMMY_FIGHT), (gas_sim_desc){1501});
    const gas_statistic kill = STATISTIC(results, TEAM, "a", "", TIME_TO_KILL);
    assert_estimates(kill, 20);
    assert_true(fabs(kill.deviation - sqrt(20)) < 0.35 && kill.count == 1501 && kill.least >= 10);
    assert_true(fabs((kill.high - kill.mean) / (kill.deviation / sqrt(1501)) - 1.96155) < 1e-5);
    assert_near(MEAN(results, ABILITY, "a", "Swing", USES), kill.mean);
    assert_near(MEAN(results, ABILITY, "a", "Swing", DAMAGE), 10);
    assert_near(MEAN(results, ACTOR, "dummy", "", TIME_TO_DEFEAT), kill.mean);
}

TEST(wins_and_draws_come_as_often_as_worked_out_on_paper) {
    const gas_sim_results *results = simulate(load_fight(SUDDEN_DEATH), (gas_sim_desc){2000});
    assert_estimates(STATISTIC(results, TEAM, "a", "", WIN_RATE), 1.0 / 3);
    assert_estimates(STATISTIC(results, TEAM, "b", "", WIN_RATE), 1.0 / 3);
    assert_estimates(STATISTIC(results, FIGHT, "", "", DRAW_RATE), 1.0 / 3);
    assert_estimates(STATISTIC(results, FIGHT, "", "", DURATION), 4.0 / 3);
}

TEST(the_order_of_the_file_gives_no_edge) {
    const gas_sim_results *results =
        simulate(load_fight(ARMS JAB "scenario: {actors: {a: &a {sets: Stats, base: {Health: 2}, "
                                     "abilities: Jab, priorities: Jab}, b: *a}}"),
                 (gas_sim_desc){1000});
    assert_estimates(STATISTIC(results, TEAM, "a", "", WIN_RATE), 0.5);
    assert_near(MEAN(results, FIGHT, "", "", DRAW_RATE), 0);
}

/* Ten reactions of 0.2 s on average, and nine cooldowns. Each has a variance of 0.2^2 / 12. */
TEST(reactions_are_spread_evenly_over_their_range) {
    const gas_sim_results *results = simulate(
        load_fight(ARMS JAB "scenario: {actors: {dummy: {sets: Stats, team: b}, a: {sets: Stats, "
                            "abilities: Jab, priorities: Jab, reaction: {min: 0.1, max: 0.3}}}}"),
        (gas_sim_desc){600});
    const gas_statistic duration = STATISTIC(results, FIGHT, "", "", DURATION);
    assert_estimates(duration, 11);
    assert_true(fabs(duration.deviation - sqrt(10 * 0.04 / 12)) < 0.02);
}

/* The share that is covered must be within three standard errors of 94% to 96%. */
static void assert_coverage(const char *text, uint64_t runs, gas_sim_measure measure,
                            double truth) {
    const gas_scenario *scenario = load_fight(text);
    const uint64_t trials = setting("GASKIT_ROUNDS", 400);
    uint64_t covered = 0;
    for (uint64_t i = 0; i < trials; i++) {
        gas_sim_results *results =
            gas_simulate(scenario, &(gas_sim_desc){runs, i * runs, .threads = 1}, NULL);
        covered += covers(statistic_of(results, GAS_SIM_TEAM, "a", "", measure), truth);
        gas_sim_results_destroy(results);
    }
    print_message("# %s: %d of %d\n", gas_sim_measure_name(measure), (int)covered, (int)trials);
    const double error = sqrt(0.95 * 0.05 / (double)trials);
    assert_true(fabs((double)covered / (double)trials - 0.95) < 0.01 + 3 * error);
}

/* An interval from the normal distribution would cover 88%. */
TEST(the_interval_of_a_mean_holds_the_truth_95_times_in_100_even_for_five_runs) {
    assert_coverage(DUMMY_FIGHT, 5, GAS_SIM_TIME_TO_KILL, 20);
}

TEST(the_interval_of_a_rate_holds_the_truth_95_times_in_100) {
    assert_coverage(SUDDEN_DEATH, 25, GAS_SIM_WIN_RATE, 1.0 / 3);
}

TEST(intervals_use_the_published_percentiles) {
    const gas_scenario *scenario = load_fight(DUMMY_FIGHT);
    const double table[][2] = {{5, 2.776}, {11, 2.228}, {12, 2.201}, {31, 2.042}, {121, 1.980}};
    for (size_t i = 0; i < COUNT(table); i++) {
        const gas_statistic s = STATISTIC(simulate(scenario, (gas_sim_desc){(uint64_t)table[i][0]}),
                                          FIGHT, "", "", DURATION);
        assert_true(fabs((s.high - s.mean) * sqrt(table[i][0]) / s.deviation - table[i][1]) < 5e-4);
    }
    /* Wilson's lower bound for n of n is n / (n + z^2). */
    const gas_statistic wins =
        STATISTIC(simulate(scenario, (gas_sim_desc){10}), TEAM, "a", "", WIN_RATE);
    assert_true(fabs(wins.low - 10 / 13.84146) < 1e-6 && wins.high == 1);
}

TEST(the_seed_of_an_extreme_plays_that_fight_again) {
    const gas_scenario *scenario = load_fight(DUMMY_FIGHT);
    const gas_statistic duration =
        STATISTIC(simulate(scenario, (gas_sim_desc){200, 50}), FIGHT, "", "", DURATION);
    gas_play_result result;
    assert_ok(gas_play_scenario(scenario, &(gas_play_desc){duration.most_seed}, &result, NULL));
    assert_near(gas_to_seconds(result.fight_time), duration.most);
    assert_ok(gas_play_scenario(scenario, &(gas_play_desc){duration.least_seed}, &result, NULL));
    assert_near(gas_to_seconds(result.fight_time), duration.least);
    assert_true(duration.least < 15 && duration.most > 25);
}
