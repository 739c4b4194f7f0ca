/* A condition, written as text or as a map of all, any and none, becomes the text of a query. */
#include "content/schema.h"
#include "schema/rows.h"

#define OPERANDS(spelling) FILE_KEY(spelling), CONDITION, .several = true
static const gasi_key QUERY_ROWS[] = {
    {OPERANDS("all"), .about = "Each of these must hold."},
    {OPERANDS("any"), .about = "At least one of these must hold."},
    {OPERANDS("none"), .about = "None of these may hold."}};
const gasi_keys GASI_QUERY_KEYS = {"a condition", .rows = QUERY_ROWS,
                                   .count = GASI_COUNT(QUERY_ROWS)};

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
    bool fine = gasi_read_keys(reading, &GASI_QUERY_KEYS, node, &(char){0});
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

const char *gasi_read_condition(gasi_reading *reading, const gasi_yaml *node) {
    if (!check(reading, node, false)) return NULL;
    gasi_writer writer = gasi_writer_on(NULL, 0);
    write_condition(&writer, node);
    writer = gasi_writer_on(gasi_take(reading, writer.length + 1, 1), writer.length + 1);
    write_condition(&writer, node);
    return writer.buffer;
}

static void describe(gasi_schema *schema, const gasi_keys *keys) {
    gasi_begin_alternatives(schema);
    gasi_describe_map(schema, keys);
    gasi_json_count(&schema->json, "minProperties", 1);
    GASI_SCHEMA_TEXT(schema, "not", "{\"type\": \"null\"}");
    gasi_next_alternative(schema);
    gasi_json_string(&schema->json, "$ref", "#/definitions/text");
    gasi_end_alternatives(schema);
}

/* Rows have a type for conditions, so nothing reads through this. */
const gasi_form GASI_QUERY_FORM = {.keys = &GASI_QUERY_KEYS, .describe = describe};
