#include "core/json_writer.h"

#include "core/numbers.h"

#include <math.h>

enum { ROUNDED_DIGITS = 15, EXACT_DIGITS = 17, REPLACEMENT_CHARACTER = 0xFFFD };

static void put(gasi_json_writer *json, const char *bytes, size_t length) {
    if (json->buffer)
        gasi_append(json->buffer, bytes, length);
    else if (length)
        gasi_write(json->writer, "%.*s", (int)length, bytes);
}

static void put_text(gasi_json_writer *json, const char *text) {
    put(json, text, strlen(text));
}

/* ---- Strings ---- */

static bool needs_escape(const gasi_json_writer *json, uint32_t character) {
    if (character < ' ' || character == 0x7F || character == '"' || character == '\\') return true;
    /* The first may stand for a stray byte. The others end a line in older JavaScript. */
    if (character == REPLACEMENT_CHARACTER || character == 0x2028 || character == 0x2029)
        return true;
    return json->in_html && (character == '<' || character == '>' || character == '&');
}

static void put_escape(gasi_json_writer *json, uint32_t character) {
    char escape[8];
    gasi_writer writer = gasi_writer_on(escape, sizeof escape);
    if (!json->in_html && (character == '"' || character == '\\'))
        gasi_write(&writer, "\\%c", (char)character);
    else
        gasi_write(&writer, "\\u%04x", (unsigned)character);
    put_text(json, escape);
}

static void put_quoted(gasi_json_writer *json, gasi_slice text) {
    const char *unwritten = text.text;
    put_text(json, "\"");
    for (gasi_slice rest = text; rest.length;) {
        const char *start = rest.text;
        uint32_t character = (unsigned char)*start;
        if (character < 0x80)
            rest = (gasi_slice){start + 1, rest.length - 1};
        else
            character = gasi_take_character(&rest);
        if (needs_escape(json, character)) {
            put(json, unwritten, (size_t)(start - unwritten));
            put_escape(json, character);
            unwritten = rest.text;
        } else if (!rest.length) {
            put(json, unwritten, (size_t)(rest.text - unwritten));
        }
    }
    put_text(json, "\"");
}

/* ---- What comes between values ---- */

static void start_line(gasi_json_writer *json) {
    put_text(json, "\n");
    if (json->style == GASI_JSON_COMPACT) return;
    for (uint64_t lines = json->lines; lines; lines >>= 1)
        if (lines & 1) put_text(json, "  ");
}

static void start_value(gasi_json_writer *json, const char *key) {
    const bool has_spaces = json->style != GASI_JSON_COMPACT;
    if (json->has_items) put_text(json, ",");
    if (json->lines & 1)
        start_line(json);
    else if (json->has_items && has_spaces)
        put_text(json, " ");
    json->has_items = true;
    if (!key) return;
    put_quoted(json, gasi_slice_of(key));
    put_text(json, has_spaces ? ": " : ":");
}

static void open_with(gasi_json_writer *json, const char *key, const char *bracket) {
    start_value(json, key);
    put_text(json, bracket);
    json->has_items = false;
    json->lines = json->lines << 1 | (json->style == GASI_JSON_INDENTED);
}

static void close_with(gasi_json_writer *json, const char *bracket) {
    const bool had_lines = json->lines & 1 && json->has_items;
    json->lines >>= 1;
    if (had_lines) start_line(json);
    put_text(json, bracket);
    json->has_items = true;
}

void gasi_json_open_object(gasi_json_writer *json, const char *key) {
    open_with(json, key, "{");
}

void gasi_json_close_object(gasi_json_writer *json) {
    close_with(json, "}");
}

void gasi_json_open_array(gasi_json_writer *json, const char *key) {
    open_with(json, key, "[");
}

void gasi_json_close_array(gasi_json_writer *json) {
    close_with(json, "]");
}

void gasi_json_set_lines(gasi_json_writer *json, bool line_for_each) {
    json->lines = (json->lines & ~(uint64_t)1) | line_for_each;
}

/* ---- Values ---- */

void gasi_json_raw(gasi_json_writer *json, const char *key, gasi_slice value) {
    start_value(json, key);
    put(json, value.text, value.length);
}

void gasi_json_splice(gasi_json_writer *json, gasi_slice items) {
    put(json, items.text, items.length);
}

void gasi_json_slice(gasi_json_writer *json, const char *key, gasi_slice text) {
    start_value(json, key);
    put_quoted(json, text);
}

void gasi_json_string(gasi_json_writer *json, const char *key, const char *text) {
    if (text)
        gasi_json_slice(json, key, gasi_slice_of(text));
    else
        gasi_json_null(json, key);
}

void gasi_json_bool(gasi_json_writer *json, const char *key, bool value) {
    gasi_json_raw(json, key, gasi_slice_of(value ? "true" : "false"));
}

void gasi_json_null(gasi_json_writer *json, const char *key) {
    gasi_json_raw(json, key, gasi_slice_of("null"));
}

void gasi_json_count(gasi_json_writer *json, const char *key, uint64_t count) {
    gasi_json_raw(json, key, gasi_slice_of(gasi_format_count(count).text));
}

static void write_number(gasi_json_writer *json, const char *key, double number, int digits) {
    if (!isfinite(number))
        gasi_json_null(json, key);
    else if (number >= 0 && number < 1e6 && number == (uint32_t)number)
        gasi_json_count(json, key, (uint32_t)number); /* The usual case, with no printf. */
    else
        gasi_json_raw(json, key, gasi_slice_of(gasi_format_number(number, digits).text));
}

void gasi_json_number(gasi_json_writer *json, const char *key, double number) {
    double read = 0;
    gasi_parse_number(gasi_slice_of(gasi_format_number(number, ROUNDED_DIGITS).text), &read);
    write_number(json, key, number, read == number ? ROUNDED_DIGITS : EXACT_DIGITS);
}

void gasi_json_rounded(gasi_json_writer *json, const char *key, double number) {
    write_number(json, key, number, ROUNDED_DIGITS);
}

void gasi_json_real(gasi_json_writer *json, const char *key, double number) {
    if (!isfinite(number)) {
        gasi_json_null(json, key);
        return;
    }
    const gasi_number_text digits = gasi_format_number(number, ROUNDED_DIGITS);
    gasi_json_raw(json, key, gasi_slice_of(digits.text));
    if (!strpbrk(digits.text, ".e")) put_text(json, ".0");
}
