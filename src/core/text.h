/* Slices of text, and writing into a caller's buffer. Nothing here depends on the locale. */
#ifndef GASI_TEXT_H
#define GASI_TEXT_H

#include "core/compiler.h"

#include <gaskit/base.h>

#include <stdarg.h>

typedef struct gasi_slice {
    const char *text;
    size_t length;
} gasi_slice;

/* For "%.*s". Long text is cut, so that the rest of a message still fits. */
#define GASI_SHOW(slice) gasi_shown_length(slice), (slice).text

static inline char gasi_fold(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool gasi_is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

/* NULL gives the empty slice. */
gasi_slice gasi_slice_of(const char *text);
int gasi_shown_length(gasi_slice slice);
gasi_slice gasi_trim(gasi_slice slice);
static inline bool gasi_slices_equal(gasi_slice a, gasi_slice b) {
    return a.length == b.length && (!a.length || memcmp(a.text, b.text, a.length) == 0);
}

/* These ignore ASCII case. */
bool gasi_slice_is(gasi_slice slice, const char *word);
bool gasi_ends_with(gasi_slice slice, const char *ending);
/* Orders dotted names segment by segment, so that a parent's descendants follow it directly. */
int gasi_compare_names(const char *a, const char *b);

/* Takes the next trimmed item off a comma-separated list, and returns false after the last.
 * Start with gasi_list_of, which makes NULL or blank text a list of nothing. */
gasi_slice gasi_list_of(const char *text);
bool gasi_list_next(gasi_slice *list, gasi_slice *item);
size_t gasi_list_count(const char *text);

/* The length of the well-formed UTF-8 character at the start, or 0. */
size_t gasi_utf8_length(gasi_slice slice);
/* Takes the first character off text that is not empty. A byte that is not UTF-8 gives U+FFFD. */
uint32_t gasi_take_character(gasi_slice *text);
size_t gasi_count_characters(gasi_slice slice);

typedef struct gasi_writer {
    char *buffer;
    size_t size;
    size_t length; /* Of everything written, whether it fitted or not. */
} gasi_writer;

gasi_writer gasi_writer_on(char *buffer, size_t size);
void gasi_write(gasi_writer *writer, const char *format, ...) GASI_PRINTF(2, 3);
void gasi_write_list(gasi_writer *writer, const char *format, va_list arguments) GASI_PRINTF(2, 0);
/* If not all has fitted, ends it with " ..." after a whole character. It has room for that. */
void gasi_mark_if_cut(gasi_writer *writer);

/* For text that is written all at once, and cut short to fit. These give its whole length. */
size_t gasi_print(char *buffer, size_t size, const char *format, ...) GASI_PRINTF(3, 4);
size_t gasi_print_list(char *buffer, size_t size, const char *format, va_list arguments)
    GASI_PRINTF(3, 0);

/* A number as text with a decimal point, to `digits` significant digits. */
typedef struct gasi_number_text {
    char text[32];
} gasi_number_text;
gasi_number_text gasi_format_number(double number, int digits);
gasi_number_text gasi_format_count(uint64_t count);
#define GASI_NUMBER(number) gasi_format_number(number, 12).text

#endif
