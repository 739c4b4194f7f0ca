/* Where a polynomial changes sign between 0 and 1. */
#ifndef GASI_ROOTS_H
#define GASI_ROOTS_H

#include <stddef.h>

enum { GASI_MAX_DEGREE = 5 };

/* `terms` starts with the constant. Writes at most `degree` roots, in rising order, and returns how
 * many. */
size_t gasi_roots(const double *terms, size_t degree, double *roots);

#endif
