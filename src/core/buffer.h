/* Text that grows. */
#ifndef GASI_BUFFER_H
#define GASI_BUFFER_H

#include "core/memory.h"
#include "core/text.h"

#include <gaskit/base.h>

/* It is not terminated. Once memory has run out, writing does nothing until `failed` is cleared. */
typedef struct gasi_buffer {
    gasi_memory *memory;
    gasi_array bytes;
    bool failed;
} gasi_buffer;

void gasi_append(gasi_buffer *buffer, const char *bytes, size_t length);
void gasi_append_text(gasi_buffer *buffer, const char *text);
void gasi_append_count(gasi_buffer *buffer, uint64_t count);
/* What it holds, until it next grows. */
gasi_slice gasi_buffer_text(const gasi_buffer *buffer);
/* Frees the buffer. False, with the blob left alone, if memory has run out. */
bool gasi_buffer_to_blob(gasi_buffer *buffer, gas_blob *blob);
void gasi_buffer_free(gasi_buffer *buffer);

#endif
