#include "formula/operators.h"

#include <gaskit/scalars.h>

#include <float.h>

unsigned gasi_rank_of(gasi_operator op) {
    if (op == GASI_OP_OR) return 1;
    if (op == GASI_OP_AND) return 2;
    if (op <= GASI_OP_NOT_EQUAL) return 3;
    if (op <= GASI_OP_SUBTRACT) return 4;
    return op <= GASI_OP_DIVIDE ? 5 : 0;
}

/* By squaring. `times` is whole, and not negative. */
static double multiplied(double base, double times) {
    double product = 1;
    while (times > 0) {
        const double half = floor(times / 2);
        if (times != 2 * half) product *= base;
        base *= base;
        times = half;
    }
    return product;
}

double gasi_power_of(double base, double exponent) {
    if (isnan(base) || !isfinite(exponent)) return NAN;
    const double whole = floor(fabs(exponent));
    const double fraction = fabs(exponent) - whole;
    if (fraction != 0 && base < 0) return NAN;

    double power = multiplied(base, whole);
    if (fraction == 0.5 || (fraction != 0 && (base == 0 || isinf(base))))
        power *= sqrt(base);
    else if (fraction != 0)
        power *= gas_exp(fraction * gas_log(base));
    return exponent < 0 ? 1 / power : power;
}

static double made_finite(double number) {
    return isnan(number) ? 0 : fmax(-DBL_MAX, fmin(number, DBL_MAX));
}

double gas_pow(double base, double exponent) {
    return made_finite(gasi_power_of(made_finite(base), made_finite(exponent)));
}
