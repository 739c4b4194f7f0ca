/* Between two roots of its derivative a polynomial only rises or only falls, so it has at most one
 * root there. Working up from the highest derivative therefore misses none. */
#include "path/roots.h"

#include <stdbool.h>
#include <string.h>

enum { HALVINGS = 48 };

static bool is_negative(const double *terms, size_t degree, double at) {
    double value = terms[degree];
    while (degree--)
        value = value * at + terms[degree];
    return value < 0;
}

static double bisect(const double *terms, size_t degree, double low, double high) {
    const bool starts_negative = is_negative(terms, degree, low);
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (is_negative(terms, degree, middle) == starts_negative)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}

size_t gasi_roots(const double *terms, size_t degree, double *roots) {
    double derivatives[GASI_MAX_DEGREE + 1][GASI_MAX_DEGREE + 1] = {{0}};
    memcpy(derivatives[degree], terms, (degree + 1) * sizeof *terms);
    for (size_t level = degree; level > 1; level--)
        for (size_t i = 1; i <= level; i++)
            derivatives[level - 1][i - 1] = derivatives[level][i] * (double)i;

    size_t count = 0;
    for (size_t level = 1; level <= degree; level++) {
        const double *current = derivatives[level];
        const size_t turns = count;
        double low = 0;
        count = 0;
        for (size_t i = 0; i <= turns; i++) {
            const double high = i < turns ? roots[i] : 1;
            if (is_negative(current, level, low) != is_negative(current, level, high))
                roots[count++] = bisect(current, level, low, high);
            low = high;
        }
    }
    return count;
}
