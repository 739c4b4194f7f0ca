/* What the elementary functions share. */
#ifndef GASI_SERIES_H
#define GASI_SERIES_H

#include "core/compiler.h"

#include <math.h>

/* terms[0] + terms[1] x + terms[2] x^2 ... */
static inline double gasi_series(const double *terms, size_t count, double x) {
    double sum = terms[count - 1];
    for (size_t i = count - 1; i-- > 0;)
        sum = sum * x + terms[i];
    return sum;
}

#define GASI_SERIES(terms, x) gasi_series(terms, GASI_COUNT(terms), x)

/* NaN counts as 0. */
static inline double gasi_bounded(double x, double low, double high) {
    if (isnan(x)) x = 0;
    return x < low ? low : x > high ? high : x;
}

static inline int32_t gasi_nearest_whole(double x) {
    return (int32_t)(x < 0 ? x - 0.5 : x + 0.5);
}

#endif
