#include "core/text.h"

#include <stdio.h>
#include <string.h>

gasi_slice gasi_slice_of(const char *text) {
    return text ? (gasi_slice){text, strlen(text)} : (gasi_slice){"", 0};
}

static bool continues_character(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

int gasi_shown_length(gasi_slice slice) {
    size_t length = 120;
    if (slice.length <= length) return (int)slice.length;
    while (length && continues_character(slice.text[length]))
        length--;
    return (int)length;
}

gasi_slice gasi_trim(gasi_slice slice) {
    while (slice.length && gasi_is_space(slice.text[0]))
        slice = (gasi_slice){slice.text + 1, slice.length - 1};
    while (slice.length && gasi_is_space(slice.text[slice.length - 1]))
        slice.length--;
    return slice;
}

bool gasi_slice_is(gasi_slice slice, const char *word) {
    for (size_t i = 0; i < slice.length; i++)
        if (!word[i] || gasi_fold(slice.text[i]) != gasi_fold(word[i])) return false;
    return !word[slice.length];
}

bool gasi_ends_with(gasi_slice slice, const char *ending) {
    const size_t length = strlen(ending);
    return slice.length >= length &&
           gasi_slice_is((gasi_slice){slice.text + slice.length - length, length}, ending);
}

static int name_rank(char c) {
    return c == '.' ? 1 : (unsigned char)gasi_fold(c);
}

int gasi_compare_names(const char *a, const char *b) {
    while (*a && name_rank(*a) == name_rank(*b)) {
        a++;
        b++;
    }
    return name_rank(*a) - name_rank(*b);
}

gasi_slice gasi_list_of(const char *text) {
    const gasi_slice list = gasi_trim(gasi_slice_of(text));
    return list.length ? list : (gasi_slice){NULL, 0};
}

bool gasi_list_next(gasi_slice *list, gasi_slice *item) {
    if (!list->text) return false;
    const char *comma = memchr(list->text, ',', list->length);
    const size_t length = comma ? (size_t)(comma - list->text) : list->length;
    *item = gasi_trim((gasi_slice){list->text, length});
    *list = comma ? (gasi_slice){comma + 1, list->length - length - 1} : (gasi_slice){NULL, 0};
    return true;
}

size_t gasi_list_count(const char *text) {
    size_t count = 0;
    for (gasi_slice list = gasi_list_of(text), item; gasi_list_next(&list, &item);)
        count++;
    return count;
}

size_t gasi_utf8_length(gasi_slice slice) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!slice.length) return 0;
    const unsigned char lead = (unsigned char)slice.text[0];
    if (lead < 0x80) return 1;
    if (lead < 0xC0 || lead > 0xF4) return 0;
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (length > slice.length) return 0;
    uint32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues_character(slice.text[i])) return 0;
        code = code << 6 | ((unsigned char)slice.text[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < SMALLEST[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

uint32_t gasi_take_character(gasi_slice *text) {
    const unsigned char *bytes = (const unsigned char *)text->text;
    const size_t length = gasi_utf8_length(*text);
    const size_t taken = length ? length : 1;
    *text = (gasi_slice){text->text + taken, text->length - taken};
    if (length <= 1) return length ? bytes[0] : 0xFFFD;
    uint32_t character = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++)
        character = character << 6 | (bytes[i] & 0x3FU);
    return character;
}

size_t gasi_count_characters(gasi_slice slice) {
    size_t count = 0;
    for (size_t i = 0; i < slice.length; i++)
        count += !continues_character(slice.text[i]);
    return count;
}

gasi_writer gasi_writer_on(char *buffer, size_t size) {
    if (buffer && size) buffer[0] = '\0';
    return (gasi_writer){buffer, buffer ? size : 0, 0};
}

void gasi_write_list(gasi_writer *writer, const char *format, va_list arguments) {
    const size_t room = writer->length < writer->size ? writer->size - writer->length : 0;
    const int length =
        vsnprintf(room ? writer->buffer + writer->length : NULL, room, format, arguments);
    if (length > 0) writer->length += (size_t)length;
}

void gasi_write(gasi_writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gasi_write_list(writer, format, arguments);
    va_end(arguments);
}

size_t gasi_print_list(char *buffer, size_t size, const char *format, va_list arguments) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    gasi_write_list(&writer, format, arguments);
    return writer.length;
}

size_t gasi_print(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = gasi_print_list(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

gasi_number_text gasi_format_number(double number, int digits) {
    char local[sizeof(gasi_number_text)];
    (void)snprintf(local, sizeof local, "%.*g", digits, number);
    /* Whatever the locale put between the digits becomes one point. */
    gasi_number_text result = {{0}};
    size_t length = 0;
    for (const char *c = local; *c; c++) {
        if (strchr("0123456789+-einfa", *c))
            result.text[length++] = *c;
        else if (!length || result.text[length - 1] != '.')
            result.text[length++] = '.';
    }
    return result;
}

/* A report writes millions, and printf would take most of its time. */
gasi_number_text gasi_format_count(uint64_t count) {
    gasi_number_text result = {{0}};
    size_t length = 1;
    for (uint64_t rest = count / 10; rest; rest /= 10)
        length++;
    for (; length; count /= 10)
        result.text[--length] = (char)('0' + count % 10);
    return result;
}

void gasi_mark_if_cut(gasi_writer *writer) {
    if (writer->length < writer->size) return;
    writer->length = writer->size - sizeof " ...";
    while (writer->length && (writer->buffer[writer->length] & 0xC0) == 0x80)
        writer->length--;
    gasi_write(writer, " ...");
}
