/* Reading a decimal number or a bool, whatever the locale. */
#ifndef GASI_NUMBERS_H
#define GASI_NUMBERS_H

#include "core/text.h"

/* The whole text must be a finite number, as -1, .5 or 2e3. */
bool gasi_parse_number(gasi_slice text, double *number);
/* Nothing but digits, up to 2^64 - 1. */
bool gasi_parse_whole(const char *text, uint64_t *whole);
/* true, yes or on, or their opposites, in any case. */
bool gasi_parse_bool(gasi_slice text, bool *value);

#endif
