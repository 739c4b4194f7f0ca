/* Where in its file a character of a scalar's text is.
 *
 * Quotes, escapes, indents and folded lines all make the text differ from what is written. But
 * folding only adds and drops blanks, and an escape stands for one character. So the nth character
 * of the text that is no blank is the nth such character, or escape, in the file. */
#include "content/document.h"

#include <stdlib.h>

static bool is_blank(unsigned long character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* YAML also ends a line at U+0085, U+2028 and U+2029. */
static bool is_line_break(const char *at) {
    return *at == '\n' || strncmp(at, "\xC2\x85", 2) == 0 || strncmp(at, "\xE2\x80\xA8", 3) == 0 ||
           strncmp(at, "\xE2\x80\xA9", 3) == 0;
}

void gasi_step_cursor(gasi_cursor *cursor) {
    if (!*cursor->at) return;
    const bool ends_line = cursor->in_json ? *cursor->at == '\n' : is_line_break(cursor->at);
    cursor->line += ends_line;
    cursor->column = ends_line ? 1 : cursor->column + 1;
    do
        cursor->at++;
    while (continues_character(*cursor->at));
}

static void step_over(gasi_cursor *cursor, size_t bytes) {
    for (const char *end = cursor->at + bytes; cursor->at < end && *cursor->at;)
        gasi_step_cursor(cursor);
}

/* Steps over an anchor, a type tag and comments, and then the quote or the heading of a block.
 * Gives the quote, or 0. */
static char enter_scalar(gasi_cursor *cursor) {
    while (*cursor->at && strchr("&!#", *cursor->at)) {
        step_over(cursor, strcspn(cursor->at, *cursor->at == '#' ? "\n" : " \t\n"));
        step_over(cursor, strspn(cursor->at, " \t\n"));
    }
    const char first = *cursor->at;
    if (first == '|' || first == '>') step_over(cursor, strcspn(cursor->at, "\n"));
    if (first != '"' && first != '\'') return 0;
    gasi_step_cursor(cursor);
    return first;
}

/* One character of the text, as it is written. */
typedef struct spelling {
    size_t bytes;
    bool is_blank;
} spelling;

/* The parser has found it well formed. */
static spelling escape_at(const char *at) {
    size_t digits = 0;
    if (at[1] == 'x') digits = 2;
    if (at[1] == 'u') digits = 4;
    if (at[1] == 'U') digits = 8;
    if (!digits) return (spelling){2, strchr("tnr \t\n", at[1]) != NULL};

    char hexadecimal[9] = {0};
    memcpy(hexadecimal, at + 2, digits);
    const unsigned long character = strtoul(hexadecimal, NULL, 16);
    const bool starts_pair = character >= 0xD800 && character < 0xDC00;
    return (spelling){(2 + digits) * (starts_pair ? 2 : 1), is_blank(character)};
}

static spelling spelling_at(const char *at, char quote) {
    if (quote == '"' && *at == '\\') return escape_at(at);
    if (quote == '\'' && *at == '\'') return (spelling){2, false};
    return (spelling){1, is_blank((unsigned char)*at)};
}

/* Of those that are no blanks, how many come before `character`. SIZE_MAX if none comes after. */
static size_t count_before(const char *text, uint32_t character) {
    size_t count = 0;
    for (uint32_t place = 0; *text; text++) {
        if (continues_character(*text)) continue;
        place++;
        if (is_blank((unsigned char)*text)) continue;
        if (place >= character) return count;
        count++;
    }
    return SIZE_MAX;
}

gas_problem gasi_place_in_scalar(const gasi_yaml *scalar, uint32_t character, gas_status status) {
    gas_problem place = gasi_place_of(scalar, status);
    size_t before = scalar->written ? count_before(scalar->text, character) : SIZE_MAX;
    if (before == SIZE_MAX) return place;

    gasi_cursor cursor = {scalar->written, scalar->line, scalar->column, scalar->from_json};
    const char quote = enter_scalar(&cursor);
    while (*cursor.at) {
        const spelling next = spelling_at(cursor.at, quote);
        if (!next.is_blank && before-- == 0) break;
        step_over(&cursor, next.bytes);
    }
    place.line = cursor.line;
    place.column = cursor.column;
    return place;
}
