#include "core/buffer.h"

void gasi_append(gasi_buffer *buffer, const char *bytes, size_t length) {
    gasi_array *array = &buffer->bytes;
    if (buffer->failed || !length) return;
    buffer->failed = length > array->capacity - array->count &&
                     !gasi_array_reserve(buffer->memory, array, array->count + length, 1);
    if (buffer->failed) return;
    memcpy((char *)array->items + array->count, bytes, length);
    array->count += length;
}

void gasi_append_text(gasi_buffer *buffer, const char *text) {
    gasi_append(buffer, text, strlen(text));
}

void gasi_append_count(gasi_buffer *buffer, uint64_t count) {
    gasi_append_text(buffer, gasi_format_count(count).text);
}

gasi_slice gasi_buffer_text(const gasi_buffer *buffer) {
    return (gasi_slice){buffer->bytes.items, buffer->bytes.count};
}

/* A blob is released by its size, so it cannot keep the buffer's spare room. */
bool gasi_buffer_to_blob(gasi_buffer *buffer, gas_blob *blob) {
    gasi_memory memory = {.allocator = buffer->memory->allocator};
    const size_t size = buffer->bytes.count;
    void *data = buffer->failed ? NULL : gasi_allocate(&memory, size);
    if (data && size) memcpy(data, buffer->bytes.items, size);
    if (data) *blob = (gas_blob){data, size, memory.allocator};
    gasi_buffer_free(buffer);
    return data;
}

void gasi_buffer_free(gasi_buffer *buffer) {
    gasi_array_free(buffer->memory, &buffer->bytes, 1);
}
