#ifndef GASI_ROUNDING_H
#define GASI_ROUNDING_H

#include <math.h>

/* To the nearest whole number, and a half away from zero, as `round` should. MinGW's takes the
 * number just below a half up to 1. */
static inline double gasi_nearest_whole(double number) {
    const double size = fabs(number);
    const double below = floor(size);
    return copysign(size - below >= 0.5 ? below + 1 : below, number);
}

#endif
