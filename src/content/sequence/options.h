/* A node's options, which the library takes as text. */
#ifndef GASI_CONTENT_SEQUENCE_OPTIONS_H
#define GASI_CONTENT_SEQUENCE_OPTIONS_H

#include "content/values.h"

/* Fills a list of gas_option from a map's keys, but for those in `skipped`, which has commas. */
void gasi_read_options(gasi_reading *reading, const gasi_yaml *map, const char *skipped,
                       void *list);
/* A scalar, a list of them, or a condition. */
gasi_value_reader gasi_read_option_text; /* const char * */

/* Fills a list from a map, with `read` for each pair. An item starts with its name. */
void gasi_read_named(gasi_reading *reading, const gasi_yaml *map, const char *what,
                     size_t item_size, gasi_value_reader *read, void *list);

#endif
