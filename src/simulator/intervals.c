/* Means and their 95% intervals, by arithmetic and sqrt alone, which every machine rounds alike. */
#include "simulator/tally.h"

#include "core/compiler.h"

#include <math.h>

/* The 97.5th percentile of the normal distribution. */
#define Z 1.959963984540054

/* That of Student's t. Past the table, Fisher's expansion is within 1e-5. */
static double student(uint64_t freedom) {
    static const double FIRST[] = {12.706205, 4.302653, 3.182446, 2.776445, 2.570582,
                                   2.446912,  2.364624, 2.306004, 2.262157, 2.228139};
    if (freedom <= GASI_COUNT(FIRST)) return FIRST[freedom - 1];
    const double s = Z * Z;
    const double n = (double)freedom;
    const double terms[] = {(s + 1) / 4, ((5 * s + 16) * s + 3) / 96,
                            (((3 * s + 19) * s + 17) * s - 15) / 384,
                            ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160};
    return Z * (1 + (terms[0] + (terms[1] + (terms[2] + terms[3] / n) / n) / n) / n);
}

/* Wilson's interval, which keeps a width when every run went one way. */
static void bound_rate(gas_statistic *statistic) {
    const double n = (double)statistic->count;
    const double rate = statistic->mean;
    const double centre = rate + Z * Z / (2 * n);
    const double reach = Z * sqrt(rate * (1 - rate) / n + Z * Z / (4 * n * n));
    statistic->low = rate > 0 ? (centre - reach) / (1 + Z * Z / n) : 0;
    statistic->high = rate < 1 ? (centre + reach) / (1 + Z * Z / n) : 1;
}

static void bound_mean(gas_statistic *statistic) {
    const double reach =
        student(statistic->count - 1) * statistic->deviation / sqrt((double)statistic->count);
    statistic->low = statistic->mean > reach ? statistic->mean - reach : 0;
    statistic->high = statistic->mean + reach;
    if (statistic->measure == GAS_SIM_UPTIME && statistic->high > 1) statistic->high = 1;
}

void gasi_estimate(const gasi_tally *tally, uint64_t runs, gas_statistic *statistic) {
    const bool is_time = gasi_is_time(statistic->measure);
    statistic->count = is_time ? tally->count : runs;
    statistic->mean = statistic->low = statistic->high = statistic->deviation = NAN;
    statistic->least = statistic->most = NAN;
    if (!statistic->count) return;
    statistic->least = tally->count < statistic->count ? 0 : tally->least;
    statistic->most = tally->most;
    statistic->least_seed = is_time ? tally->least_seed : 0;
    statistic->most_seed = is_time ? tally->most_seed : 0;
    /* Rounding would give a constant a spread. */
    const bool constant = statistic->least == statistic->most;
    const double n = (double)statistic->count;
    const double sum = gasi_sum_value(&tally->sum);
    const double spread = gasi_sum_value(&tally->squares) - sum * (sum / n);
    statistic->mean = constant ? statistic->most : sum / n;
    if (statistic->count > 1)
        statistic->deviation = constant || spread < 0 ? 0 : sqrt(spread / (n - 1));
    if (gasi_is_rate(statistic->measure))
        bound_rate(statistic);
    else if (statistic->count > 1)
        bound_mean(statistic);
}
