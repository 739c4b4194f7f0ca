/* A condition, written as text or as a map of all, any and none, becomes the text of a query. */
#include "content/values.h"

typedef struct parts {
    const gasi_yaml *all;
    const gasi_yaml *any;
    const gasi_yaml *none;
} parts;

static GASI_CONTENT_MAP(PARTS, "a condition", GASI_KEY_OF(parts, all, gasi_read_yaml),
                        GASI_KEY_OF(parts, any, gasi_read_yaml),
                        GASI_KEY_OF(parts, none, gasi_read_yaml));

/* An operand with a stray bracket or quote would reach into its neighbours. */
static bool is_balanced(const char *text) {
    size_t depth = 0;
    bool quoted = false;
    for (; *text; text++) {
        quoted = quoted != (*text == '"');
        if (!quoted && *text == '(') depth++;
        if (!quoted && *text == ')' && !depth--) return false;
    }
    return !depth && !quoted;
}

static bool check(gasi_reading *reading, const gasi_yaml *node, bool nested) {
    if (node->broken) return false;
    if (node->type == GASI_LIST)
        return gasi_complain(reading, node, GAS_ERROR_INVALID,
                             "a bare list is no condition; write {all: [...]} or {any: [...]}");
    if (node->type == GASI_MAP
            ? !node->count
            : node->type == GASI_NULL || !gasi_trim(gasi_slice_of(node->text)).length)
        return gasi_complain(
            reading, node, GAS_ERROR_INVALID,
            "the condition is empty; if it starts with ! or &, quote it, as \"!Stunned\"");
    if (node->type == GASI_SCALAR)
        return !nested || is_balanced(node->text) ||
               gasi_complain(reading, node, GAS_ERROR_SYNTAX,
                             "its brackets or quotes are not in pairs");
    const size_t before = reading->problems.count;
    gasi_read_map(reading, node, &PARTS, &(parts){0});
    bool fine = reading->problems.count == before;
    for (size_t i = 0; i < node->count; i++) {
        const gasi_yaml *operands = gasi_value_at(node, i);
        if (operands->type == GASI_NULL) fine = check(reading, operands, true);
        for (size_t j = 0; j < gasi_item_count(operands); j++)
            fine = check(reading, gasi_item_at(operands, j), true) && fine;
    }
    return fine;
}

static void write_condition(gasi_writer *writer, const gasi_yaml *node) {
    gasi_write(writer, "%s", node->text);
    for (size_t i = 0; node->type == GASI_MAP && i < node->count; i++) {
        const char *key = gasi_key_at(node, i)->text;
        const gasi_yaml *operands = gasi_value_at(node, i);
        const size_t count = gasi_item_count(operands);
        const bool all = strcmp(key, "all") == 0;
        gasi_write(writer, "%s%s(", i ? " & " : "",
                   strcmp(key, "none") == 0 || (all && !count) ? "!" : "");
        for (size_t j = 0; j < count; j++) {
            gasi_write(writer, "%s(", !j ? "" : all ? " & " : " | ");
            write_condition(writer, gasi_item_at(operands, j));
            gasi_write(writer, ")");
        }
        gasi_write(writer, ")");
    }
}

void gasi_read_condition(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (!check(reading, node, false)) return;
    gasi_writer writer = gasi_writer_on(NULL, 0);
    write_condition(&writer, node);
    writer = gasi_writer_on(gasi_take(reading, writer.length + 1, 1), writer.length + 1);
    write_condition(&writer, node);
    *(const char **)field = writer.buffer;
}
