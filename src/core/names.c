#include "core/names.h"

#include "core/problems.h"

#include <string.h>

static const char *segment_fault(gasi_slice segment) {
    if (!segment.length) return "has an empty segment";
    for (size_t i = 0; i < segment.length;) {
        const unsigned char c = (unsigned char)segment.text[i];
        const size_t length = gasi_utf8_length((gasi_slice){segment.text + i, segment.length - i});
        if (!length) return "is not valid UTF-8; save the file as UTF-8";
        if (c == '"' || c == '\'') return "holds a quote";
        if (c == ',') return "holds a comma";
        const bool high_control = c == 0xC2 && (unsigned char)segment.text[i + 1] < 0xA0;
        if (c < 0x20 || c == 0x7F || high_control) return "holds a control character";
        i += length;
    }
    return NULL;
}

static gasi_slice without_spaces(gasi_slice slice) {
    while (slice.length && slice.text[0] == ' ')
        slice = (gasi_slice){slice.text + 1, slice.length - 1};
    while (slice.length && slice.text[slice.length - 1] == ' ')
        slice.length--;
    return slice;
}

gas_status gasi_name_read(gasi_name *name, gasi_slice text, const char *what, gas_error *error) {
    name->length = name->depth = 0;
    name->text[0] = '\0';
    if (!gasi_trim(text).length)
        return gasi_set_error(error, GAS_ERROR_BAD_NAME, "the %s name is empty", what);
    for (size_t start = 0; start <= text.length;) {
        const char *dot = memchr(text.text + start, '.', text.length - start);
        const size_t end = dot ? (size_t)(dot - text.text) : text.length;
        const gasi_slice segment = without_spaces((gasi_slice){text.text + start, end - start});
        if (name->length + (name->depth > 0) + segment.length > GAS_MAX_NAME_BYTES)
            return gasi_set_error(error, GAS_ERROR_LIMIT,
                                  "%s '%.*s...' is past the limit of %d bytes a name", what,
                                  GASI_SHOW(text), GAS_MAX_NAME_BYTES);
        const char *fault = segment_fault(segment);
        if (fault)
            return gasi_set_error(error, GAS_ERROR_BAD_NAME, "%s '%.*s' %s", what, GASI_SHOW(text),
                                  fault);
        if (name->depth == GAS_MAX_TAG_DEPTH)
            return gasi_set_error(error, GAS_ERROR_LIMIT,
                                  "%s '%.*s' is past the limit of %d levels", what, GASI_SHOW(text),
                                  GAS_MAX_TAG_DEPTH);
        if (name->depth++) name->text[name->length++] = '.';
        memcpy(name->text + name->length, segment.text, segment.length);
        name->length += segment.length;
        start = end + 1;
    }
    name->text[name->length] = '\0';
    return GAS_OK;
}

enum { LONGEST_COMPARED = 127 };

/* Edits, with a swap of neighbours counting as one. Anything past `limit` gives limit + 1. */
static size_t edit_distance(gasi_slice a, gasi_slice b, size_t limit) {
    const size_t gap = a.length > b.length ? a.length - b.length : b.length - a.length;
    if (gap > limit || a.length > LONGEST_COMPARED || b.length > LONGEST_COMPARED) return limit + 1;
    uint8_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a.length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        const char letter = gasi_fold(a.text[i - 1]);
        size_t least = row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b.length; j++) {
            size_t cost = (size_t)above[j - 1] + (letter != gasi_fold(b.text[j - 1]));
            if (above[j] + 1U < cost) cost = above[j] + 1U;
            if (row[j - 1] + 1U < cost) cost = row[j - 1] + 1U;
            const bool swapped = i > 1 && j > 1 && letter == gasi_fold(b.text[j - 2]) &&
                                 gasi_fold(a.text[i - 2]) == gasi_fold(b.text[j - 1]);
            if (swapped && rows[(i + 1) % 3][j - 2] + 1U < cost)
                cost = rows[(i + 1) % 3][j - 2] + 1U;
            row[j] = (uint8_t)cost;
            if (cost < least) least = cost;
        }
        if (least > limit) return limit + 1;
    }
    return rows[a.length % 3][b.length];
}

gasi_nearest gasi_nearest_to(gasi_slice wanted) {
    return (gasi_nearest){wanted, NULL, wanted.length / 2 + 2};
}

void gasi_nearest_offer(gasi_nearest *nearest, const char *name) {
    if (!nearest->distance) return;
    size_t distance = edit_distance(nearest->wanted, gasi_slice_of(name), nearest->distance - 1);
    /* People often leave the parents out, so the last segment alone counts as one more edit. */
    const char *dot = strrchr(name, '.');
    if (dot && distance > 1) {
        const size_t tail = edit_distance(nearest->wanted, gasi_slice_of(dot + 1), distance - 2);
        if (tail + 1 < distance) distance = tail + 1;
    }
    if (distance >= nearest->distance) return;
    nearest->best = name;
    nearest->distance = distance;
}

gasi_hint gasi_nearest_hint(const gasi_nearest *nearest) {
    gasi_hint hint;
    gasi_writer writer = gasi_writer_on(hint.text, sizeof hint.text);
    if (nearest->best)
        gasi_write(&writer, "; did you mean '%.*s'?", GASI_SHOW(gasi_slice_of(nearest->best)));
    return hint;
}
