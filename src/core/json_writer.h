/* Writing JSON. The writer keeps no tree: each call adds its text at once, with the commas, quotes
 * and white space that it needs. Every call that writes a value takes a `key`, which is the value's
 * name inside an object, and NULL anywhere else.
 *
 *     gasi_json_writer json = {.buffer = &buffer, .style = GASI_JSON_INDENTED};
 *     gasi_json_open_object(&json, NULL);
 *     gasi_json_string(&json, "type", "number");
 *     gasi_json_close_object(&json);
 *
 * No call fails. The buffer says if memory ran out, and the gasi_writer if the text did not fit. */
#ifndef GASI_JSON_WRITER_H
#define GASI_JSON_WRITER_H

#include "core/buffer.h"

typedef enum gasi_json_style {
    GASI_JSON_COMPACT, /* No spaces. */
    GASI_JSON_SPACED,  /* A space after each comma and colon. */
    GASI_JSON_INDENTED /* The same, and a line for each item, two spaces further in. */
} gasi_json_style;

typedef struct gasi_json_writer {
    /* Where the text goes. Give one of the two. */
    gasi_buffer *buffer;
    gasi_writer *writer;
    gasi_json_style style;
    /* Escapes <, > and & too, so that no string can end a script or start a comment. */
    bool in_html;

    /* Whether the innermost object or array has an item, so that the next needs a comma. */
    bool has_items;
    /* A bit for each that is open, the innermost lowest: whether its items have a line each. */
    uint64_t lines;
} gasi_json_writer;

void gasi_json_open_object(gasi_json_writer *json, const char *key);
void gasi_json_close_object(gasi_json_writer *json);
void gasi_json_open_array(gasi_json_writer *json, const char *key);
void gasi_json_close_array(gasi_json_writer *json);
/* Overrides the style for the innermost object or array: a line for each item, or one for all. */
void gasi_json_set_lines(gasi_json_writer *json, bool line_for_each);

/* NULL is written as null. A byte that is not UTF-8 becomes U+FFFD, in a key too. */
void gasi_json_string(gasi_json_writer *json, const char *key, const char *text);
void gasi_json_slice(gasi_json_writer *json, const char *key, gasi_slice text);
void gasi_json_bool(gasi_json_writer *json, const char *key, bool value);
void gasi_json_null(gasi_json_writer *json, const char *key);
void gasi_json_count(gasi_json_writer *json, const char *key, uint64_t count);

/* These three write null for a number that is not finite. The first reads back as the same number.
 */
void gasi_json_number(gasi_json_writer *json, const char *key, double number);
/* To 15 digits, which hides the noise in a sum such as 0.1 + 0.2. */
void gasi_json_rounded(gasi_json_writer *json, const char *key, double number);
/* The same, but 2 is "2.0", for readers that give whole numbers a type of their own. */
void gasi_json_real(gasi_json_writer *json, const char *key, double number);

/* Adds text that is JSON already: a value, or items that each start with their comma. */
void gasi_json_raw(gasi_json_writer *json, const char *key, gasi_slice value);
void gasi_json_splice(gasi_json_writer *json, gasi_slice items);

#endif
