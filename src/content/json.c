/* Builds the tree from Jansson's values.
 *
 * Jansson keeps no places, but it does keep the file's order. So a cursor steps from token to token
 * beside the values, and gives each its line and column. It judges nothing and decodes nothing. */
#include "content/document.h"

#include <jansson.h>

typedef struct builder {
    gasi_arena *arena;
    gasi_problems *problems;
    const char *file;
    const char *at;
    uint32_t line;
    uint32_t column;
} builder;

static void *stop(const builder *b, gas_status status, const char *why) {
    const gas_problem place = {
        .status = status, .file = b->file, .line = b->line, .column = b->column};
    gasi_report(b->problems, place, "%s", why);
    return NULL;
}

static void *no_memory(const builder *b) {
    return stop(b, GAS_ERROR_NO_MEMORY, "out of memory");
}

static size_t length_of_token(const char *token) {
    if (*token == '{' || *token == '[') return 1;
    if (*token != '"') return strcspn(token, ",]} \t\n");
    size_t length = 1;
    while (token[length] != '"')
        length += token[length] == '\\' ? 2 : 1;
    return length + 1;
}

/* Makes a node at the next key, scalar or opening bracket, and gives that as it is written. */
static gasi_yaml *next_node(builder *b, gasi_slice *token) {
    for (const char *end = b->at + strspn(b->at, ",:]} \t\n"); b->at < end; b->at++) {
        b->line += *b->at == '\n';
        b->column = *b->at == '\n' ? 1 : b->column + 1;
    }
    const gasi_yaml made = {.line = b->line, .column = b->column, .file = b->file, .text = ""};
    *token = (gasi_slice){b->at, length_of_token(b->at)};
    b->at += token->length;
    b->column += (uint32_t)gasi_count_characters(*token);
    gasi_yaml *node = gasi_arena_copy(b->arena, &made, sizeof made);
    return node ? node : no_memory(b);
}

/* `string` is NULL for a number or a word. That is kept as it is written, since 1.10 can be a name,
 * and a seed has more digits than a double. */
static gasi_yaml *read_scalar(builder *b, const char *string) {
    gasi_slice text;
    gasi_yaml *node = next_node(b, &text);
    if (!node) return NULL;
    node->written = text.text;
    if (string) text = gasi_slice_of(string);
    node->quoted = string != NULL;
    node->from_json = true;
    node->text = gasi_arena_text(b->arena, text.text, text.length);
    if (!node->text) return no_memory(b);
    if (!string && strcmp(node->text, "null") == 0) return node;
    node->type = GASI_SCALAR;
    node->count = (uint32_t)text.length;
    return node;
}

static const gasi_yaml *read_value(builder *b, json_t *value, unsigned depth);

static bool read_pairs(builder *b, json_t *object, const gasi_yaml **items, unsigned depth) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        items[0] = read_scalar(b, key);
        items[1] = items[0] ? read_value(b, value, depth) : NULL;
        if (!items[1]) return false;
        items += 2;
    }
    return true;
}

static bool read_items(builder *b, const json_t *array, const gasi_yaml **items, unsigned depth) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        items[i] = read_value(b, json_array_get(array, i), depth);
        if (!items[i]) return false;
    }
    return true;
}

static const gasi_yaml *read_value(builder *b, json_t *value, unsigned depth) {
    const bool is_map = json_is_object(value);
    if (!is_map && !json_is_array(value)) return read_scalar(b, json_string_value(value));
    gasi_slice bracket;
    gasi_yaml *node = next_node(b, &bracket);
    if (!node) return NULL;
    if (depth == GAS_MAX_NESTING) return stop(b, GAS_ERROR_LIMIT, GASI_TOO_DEEP);

    size_t count = is_map ? json_object_size(value) : json_array_size(value);
    const gasi_yaml **items =
        gasi_arena_zeroed(b->arena, is_map ? 2 * count : count, sizeof(void *));
    if (!items) return no_memory(b);
    const bool read =
        is_map ? read_pairs(b, value, items, depth + 1) : read_items(b, value, items, depth + 1);
    if (!read) return NULL;
    if (is_map && !gasi_drop_repeated_keys(b->arena, b->problems, items, &count, count))
        return no_memory(b);
    node->type = is_map ? GASI_MAP : GASI_LIST;
    node->items = items;
    node->count = (uint32_t)count;
    return node;
}

static void report_error(builder *b, const json_error_t *error) {
    b->line = error->line > 0 ? (uint32_t)error->line : 1;
    b->column = error->column > 0 ? (uint32_t)error->column : 1;
    gas_status status = GAS_ERROR_SYNTAX;
    char message[JSON_ERROR_TEXT_LENGTH + 64];
    gasi_writer writer = gasi_writer_on(message, sizeof message);
    switch (json_error_code(error)) {
    case json_error_stack_overflow:
        status = GAS_ERROR_LIMIT;
        gasi_write(&writer, GASI_TOO_DEEP);
        break;
    case json_error_duplicate_key:
        status = GAS_ERROR_DUPLICATE;
        gasi_write(&writer, "a key is repeated: %s", error->text);
        break;
    case json_error_null_character:
    case json_error_null_byte_in_key:
        gasi_write(&writer, "the text holds a zero character");
        break;
    case json_error_invalid_utf8:
        gasi_write(&writer, "%s; save the file as UTF-8", error->text);
        break;
    default:
        gasi_write(&writer, "it is not JSON: %s", error->text);
    }
    stop(b, status, message);
}

const gasi_yaml *gasi_parse_json(gasi_arena *arena, gasi_slice text, const char *file,
                                 gasi_problems *problems) {
    builder b = {arena, problems, file, text.text, .line = 1, .column = 1};
    json_error_t error;
    json_t *root = json_loadb(text.text, text.length,
                              JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        report_error(&b, &error);
        return NULL;
    }
    const gasi_yaml *tree = read_value(&b, root, 0);
    json_decref(root);
    return tree;
}
