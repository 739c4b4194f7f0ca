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

/* ---- Its text ---- */

/* Writes the text, and finds the operand that one character of it comes from. */
typedef struct joiner {
    gasi_writer writer;
    size_t characters;
    size_t wanted;
    const gasi_yaml *operand; /* The first that ends at or after `wanted`, or else the last. */
    size_t before_operand;
    size_t end_of_operand;
} joiner;

static void add_text(joiner *joined, const char *text) {
    gasi_write(&joined->writer, "%s", text);
    joined->characters += gasi_count_characters(gasi_slice_of(text));
}

static void add_scalar(joiner *joined, const gasi_yaml *scalar) {
    /* The bracket that closes an operand counts as part of it. */
    if (joined->end_of_operand + 1 < joined->wanted || !joined->operand) {
        joined->operand = scalar;
        joined->before_operand = joined->characters;
        joined->end_of_operand =
            joined->characters + gasi_count_characters(gasi_slice_of(scalar->text));
    }
    add_text(joined, scalar->text);
}

static void add_condition(joiner *joined, const gasi_yaml *node);

static void add_operands(joiner *joined, const char *key, const gasi_yaml *operands) {
    const size_t count = gasi_item_count(operands);
    const bool all = strcmp(key, "all") == 0;
    add_text(joined, strcmp(key, "none") == 0 || (all && !count) ? "!(" : "(");
    for (size_t i = 0; i < count; i++) {
        if (i) add_text(joined, all ? " & " : " | ");
        add_text(joined, "(");
        add_condition(joined, gasi_item_at(operands, i));
        add_text(joined, ")");
    }
    add_text(joined, ")");
}

static void add_condition(joiner *joined, const gasi_yaml *node) {
    if (node->type != GASI_MAP) {
        add_scalar(joined, node);
        return;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (i) add_text(joined, " & ");
        add_operands(joined, gasi_key_at(node, i)->text, gasi_value_at(node, i));
    }
}

const char *gasi_read_condition(gasi_reading *reading, const gasi_yaml *node) {
    if (!check(reading, node, false)) return NULL;
    joiner measured = {.writer = gasi_writer_on(NULL, 0)};
    add_condition(&measured, node);
    const size_t size = measured.writer.length + 1;
    joiner joined = {.writer = gasi_writer_on(gasi_take(reading, size, 1), size)};
    add_condition(&joined, node);
    return joined.writer.buffer;
}

gas_problem gasi_place_in_formula(const gasi_yaml *node, uint32_t character, gas_status status) {
    const bool is_formula = node->type == GASI_SCALAR || gasi_member(node, "all") ||
                            gasi_member(node, "any") || gasi_member(node, "none");
    joiner joined = {.writer = gasi_writer_on(NULL, 0), .wanted = character};
    if (character && is_formula) add_condition(&joined, node);
    if (!joined.operand) return gasi_place_of(node, status);
    const size_t within = character > joined.before_operand ? character - joined.before_operand : 1;
    return gasi_place_in_scalar(joined.operand, (uint32_t)within, status);
}

/* ---- The schema ---- */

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
