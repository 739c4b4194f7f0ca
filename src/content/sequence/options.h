/* A node's options, which the library takes as text. */
#ifndef GASI_CONTENT_SEQUENCE_OPTIONS_H
#define GASI_CONTENT_SEQUENCE_OPTIONS_H

#include "content/sections.h"

/* Fills a list from a map, with `read` for each pair. An item starts with its name. */
void gasi_read_named(gasi_reading *reading, const gasi_yaml *map, const char *what,
                     size_t item_size, gasi_value_reader *read, void *list);

#endif
