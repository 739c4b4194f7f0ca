/* Reading a decimal number, whatever the locale. */
#ifndef GASI_NUMBERS_H
#define GASI_NUMBERS_H

#include "core/text.h"

/* The whole text must be a finite number, as -1, .5 or 2e3. */
bool gasi_parse_number(gasi_slice text, double *number);

#endif
