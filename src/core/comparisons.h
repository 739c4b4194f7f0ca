/* What a gas_comparison means. */
#ifndef GASI_COMPARISONS_H
#define GASI_COMPARISONS_H

#include <gaskit/base.h>

static inline bool gasi_compare(double value, gas_comparison is, double limit) {
    const bool results[] = {[GAS_ABOVE] = value > limit,  [GAS_AT_LEAST] = value >= limit,
                            [GAS_BELOW] = value < limit,  [GAS_AT_MOST] = value <= limit,
                            [GAS_EQUAL] = value == limit, [GAS_NOT_EQUAL] = value != limit};
    return results[is];
}

#endif
