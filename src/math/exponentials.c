/* exp and log: a power of two, which is exact, and a series for the rest. */
#include "math/series.h"

#include <gaskit/scalars.h>

#include <float.h>

/* log 2 in two parts. The first times any exponent is exact. */
static const double LOG_TWO_HIGH = 0x1.62e42fee00000p-1;
static const double LOG_TWO_LOW = 0x1.a39ef35793c76p-33;

static double power_of_two(int32_t exponent) {
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

double gas_exp(double x) {
    static const double TERMS[] = {1 / 2.0,        1 / 6.0,         1 / 24.0,
                                   1 / 120.0,      1 / 720.0,       1 / 5040.0,
                                   1 / 40320.0,    1 / 362880.0,    1 / 3628800.0,
                                   1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0};
    x = gasi_bounded(x, -750, 710);
    const int32_t doublings = gasi_nearest_whole(x * 1.4426950408889634);
    const double rest = x - doublings * LOG_TWO_HIGH - doublings * LOG_TWO_LOW;
    const double near_one = 1 + (rest + rest * rest * GASI_SERIES(TERMS, rest));
    /* In two steps, as the whole power may be past what a double holds. */
    const double result =
        near_one * power_of_two(doublings / 2) * power_of_two(doublings - doublings / 2);
    return result < DBL_MAX ? result : DBL_MAX;
}

double gas_log(double x) {
    static const double TERMS[] = {2 / 3.0,  2 / 5.0,  2 / 7.0,  2 / 9.0,  2 / 11.0,
                                   2 / 13.0, 2 / 15.0, 2 / 17.0, 2 / 19.0, 2 / 21.0};
    int doublings;
    double near_one = frexp(gasi_bounded(x, 0x1p-1074, DBL_MAX), &doublings);
    if (near_one < 0.7071067811865476) {
        near_one *= 2;
        doublings--;
    }
    /* log(1 + f) is 2 atanh(s) for s = f / (2 + f), and 2 s is f - s f, which rounds less. */
    const double excess = near_one - 1;
    const double s = excess / (2 + excess);
    const double rest = excess - s * (excess - s * s * GASI_SERIES(TERMS, s * s));
    return doublings * LOG_TWO_HIGH + (rest + doublings * LOG_TWO_LOW);
}

float gas_expf(float x) {
    const double result = gas_exp(x);
    return result < FLT_MAX ? (float)result : FLT_MAX;
}

float gas_logf(float x) {
    return (float)gas_log(gasi_bounded(x, 0x1p-149, FLT_MAX));
}
