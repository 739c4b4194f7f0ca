/* Text that grows, and the JSON that goes in it. */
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
/* With a point, whatever the locale. One that is not finite is written as null. */
void gasi_append_number(gasi_buffer *buffer, double number, int digits);
void gasi_append_count(gasi_buffer *buffer, uint64_t count);
/* A JSON string that is safe inside HTML too. A byte that is not UTF-8 becomes U+FFFD. */
void gasi_append_string(gasi_buffer *buffer, const char *text);
/* Frees the buffer. False, with the blob left alone, if memory has run out. */
bool gasi_buffer_to_blob(gasi_buffer *buffer, gas_blob *blob);
void gasi_buffer_free(gasi_buffer *buffer);

#endif
