#include "core/buffer.h"

#include <math.h>

void gasi_append(gasi_buffer *buffer, const char *bytes, size_t length) {
    gasi_array *array = &buffer->bytes;
    if (buffer->failed || !length) return;
    buffer->failed = !gasi_array_reserve(buffer->memory, array, array->count + length, 1);
    if (buffer->failed) return;
    memcpy((char *)array->items + array->count, bytes, length);
    array->count += length;
}

void gasi_append_text(gasi_buffer *buffer, const char *text) {
    gasi_append(buffer, text, strlen(text));
}

void gasi_append_count(gasi_buffer *buffer, uint64_t count) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + count % 10);
        count /= 10;
    } while (count);
    gasi_append(buffer, digits + first, sizeof digits - first);
}

void gasi_append_number(gasi_buffer *buffer, double number, int digits) {
    if (number >= 0 && number < 1e6 && number == (uint32_t)number)
        gasi_append_count(buffer, (uint32_t)number);
    else
        gasi_append_text(buffer,
                         isfinite(number) ? gasi_format_number(number, digits).text : "null");
}

/* The code of a character that must be escaped, or 0. With no < in it, text cannot end a script or
 * start a comment; the two separators end a line in older JavaScript. */
static unsigned code_to_escape(const unsigned char *character, size_t length) {
    if (!length) return 0xFFFD;
    if (length == 3 && character[0] == 0xE2 && character[1] == 0x80 && character[2] >> 1 == 0x54)
        return 0x2000U + (character[2] & 0x3FU);
    const unsigned char c = character[0];
    return c < ' ' || c == 0x7F || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' ? c
                                                                                             : 0;
}

void gasi_append_string(gasi_buffer *buffer, const char *text) {
    const char *plain = text;
    const char *end = text + strlen(text);
    gasi_append_text(buffer, "\"");
    while (text < end) {
        const size_t length = gasi_utf8_length((gasi_slice){text, (size_t)(end - text)});
        const unsigned code = code_to_escape((const unsigned char *)text, length);
        const char *next = text + (length ? length : 1);
        if (code) {
            char escape[8];
            gasi_writer writer = gasi_writer_on(escape, sizeof escape);
            gasi_write(&writer, "\\u%04x", code);
            gasi_append(buffer, plain, (size_t)(text - plain));
            gasi_append_text(buffer, escape);
            plain = next;
        }
        text = next;
    }
    gasi_append(buffer, plain, (size_t)(end - plain));
    gasi_append_text(buffer, "\"");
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
