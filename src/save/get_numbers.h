/* Reading a number into a field that may be of another type now. */
#ifndef GASI_SAVE_GET_NUMBERS_H
#define GASI_SAVE_GET_NUMBERS_H

#include "save/decoder.h"

/* Whether a value of that code can go into such a field, if it fits. */
bool gasi_numbers_convert(gasi_code saved, gasi_code now);
/* As gasi_get_value. */
bool gasi_get_numeric(gasi_decoder *decoder, gasi_code code, const gasi_field *field, char *at);
double gasi_get_double(gasi_decoder *decoder);

#endif
