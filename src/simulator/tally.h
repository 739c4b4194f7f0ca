/* Sums of one measure over runs, which come out the same in any order. */
#ifndef GASI_SIM_TALLY_H
#define GASI_SIM_TALLY_H

#include <gaskit/simulator.h>

/* So that 2^64 squares still fit a sum. */
#define GASI_LARGEST_FIGURE 1e45

enum { GASI_SUM_WORDS = 8, GASI_FRACTION_BITS = 128 };

/* A fixed-point number, lowest word first. Adding whole words is exact, as adding doubles is not.
 */
typedef struct gasi_sum {
    uint64_t words[GASI_SUM_WORDS];
} gasi_sum;

typedef struct gasi_tally {
    uint64_t count;
    gasi_sum sum;
    gasi_sum squares;
    double least;
    double most;
    uint64_t least_seed;
    uint64_t most_seed;
} gasi_tally;

/* `value` is from 0 to GASI_LARGEST_FIGURE. */
void gasi_tally_add(gasi_tally *tally, double value, uint64_t seed);
void gasi_tally_merge(gasi_tally *tally, const gasi_tally *other);
double gasi_sum_value(const gasi_sum *sum);

/* A time is tallied in the runs that have it. Any other measure is of every run, and is tallied
 * only where it is not 0. */
static inline bool gasi_is_time(gas_sim_measure measure) {
    return measure == GAS_SIM_DURATION || measure == GAS_SIM_TIME_TO_KILL ||
           measure == GAS_SIM_TIME_TO_DEFEAT;
}

static inline bool gasi_is_rate(gas_sim_measure measure) {
    return measure == GAS_SIM_DRAW_RATE || measure == GAS_SIM_TIMEOUT_RATE ||
           measure == GAS_SIM_WIN_RATE || measure == GAS_SIM_SURVIVAL_RATE;
}

/* Fills in the numbers of a statistic that has its measure. */
void gasi_estimate(const gasi_tally *tally, uint64_t runs, gas_statistic *statistic);

#endif
