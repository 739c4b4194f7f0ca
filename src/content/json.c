/* Jansson judges whether it is JSON. It keeps no places, so libyaml then builds the tree. */
#include "content/document.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long code_at(const char *digits) {
    const char copy[] = {digits[0], digits[1], digits[2], digits[3], '\0'};
    return strtoul(copy, NULL, 16);
}

/* Rewrites, in place and keeping lines and columns, what libyaml does not take: tabs, surrogate
 * pairs, and a line break between a key and its colon. */
static void make_yaml(char *text, size_t length) {
    char *out = text;
    bool in_string = false;
    for (char *in = text; in < text + length;) {
        if (in_string && in[0] == '\\' && in[1] == 'u' && code_at(in + 2) >> 10 == 0x36) {
            char escape[24];
            (void)snprintf(escape, sizeof escape, "\\U%08lX",
                           0x10000 + ((code_at(in + 2) & 0x3FF) << 10) + (code_at(in + 8) & 0x3FF));
            memcpy(out, escape, 10);
            out += 10;
            in += 12;
            continue;
        }
        const char c = *in++;
        *out++ = (char)(c == '\t' ? ' ' : c);
        if (c == '\\') *out++ = *in++;
        if (c == '"') in_string = !in_string;
        const size_t gap = c == '"' && !in_string ? strspn(in, " \t\n") : 0;
        if (gap && in[gap] == ':') {
            memmove(in + 1, in, gap);
            *in = ':';
        }
        while (!in_string && out < in)
            *out++ = ' ';
    }
}

const gasi_node *gasi_parse_json(gasi_arena *arena, gasi_slice text, const char *file,
                                 gasi_problems *problems) {
    json_error_t error;
    json_t *parsed = json_loadb(text.text, text.length, JSON_DECODE_INT_AS_REAL, &error);
    if (parsed) {
        json_decref(parsed);
        make_yaml((char *)text.text, text.length);
        return gasi_parse_yaml(arena, text, file, problems);
    }
    const bool deep = json_error_code(&error) == json_error_stack_overflow;
    const gas_problem place = {.status = deep ? GAS_ERROR_LIMIT : GAS_ERROR_SYNTAX,
                               .file = file,
                               .line = error.line > 0 ? (uint32_t)error.line : 1,
                               .column = error.column > 0 ? (uint32_t)error.column : 1};
    gasi_report(problems, place, "%s%s",
                deep ? "the file is past the limit of 64 levels of nesting" : "it is not JSON: ",
                deep ? "" : error.text);
    return NULL;
}
