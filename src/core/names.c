#include "core/names.h"

#include "core/problems.h"

#include <string.h>

static const char *segment_fault(gasi_slice segment) {
    if (!segment.length) return "has an empty segment";
    for (size_t i = 0; i < segment.length;) {
        const unsigned char c = (unsigned char)segment.text[i];
        const size_t length = gasi_utf8_length((gasi_slice){segment.text + i, segment.length - i});
        if (!length) return "is not valid UTF-8; save the file as UTF-8";
        if (c == '"') return "holds a quote";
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
