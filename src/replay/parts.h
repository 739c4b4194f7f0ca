/* Taking a replay's parts one after another, from memory or from a file. */
#ifndef GASI_REPLAY_PARTS_H
#define GASI_REPLAY_PARTS_H

#include "core/memory.h"
#include "core/text.h"

#include <stdio.h>

/* Set either `rest` or `file`. */
typedef struct gasi_parts {
    gasi_slice rest;
    FILE *file;
    gasi_array buffer; /* Has the file's latest part. */
} gasi_parts;

typedef struct gasi_replay_part {
    gasi_slice bytes; /* Not checked. They last until the next part is taken. */
    bool torn;        /* The replay ends before the part does, as it may after a kill. */
} gasi_replay_part;

gas_status gasi_take_part(gasi_parts *parts, gasi_memory *memory, gasi_replay_part *part,
                          gas_error *error);
/* Closes the file. */
void gasi_free_parts(gasi_parts *parts, gasi_memory *memory);

#endif
