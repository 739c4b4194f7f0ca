#include "content/schema.h"
#include "abilities/keys.h"

#include <float.h>

/* YAML would read some names as numbers or bools. The reader takes their text. */
#define SCALAR "[\"string\", \"number\", \"boolean\"]"

void gasi_begin_alternatives(gasi_schema *schema) {
    gasi_json_open_array(&schema->json, "anyOf");
    gasi_json_open_object(&schema->json, NULL);
}

void gasi_next_alternative(gasi_schema *schema) {
    gasi_json_close_object(&schema->json);
    gasi_json_open_object(&schema->json, NULL);
}

void gasi_end_alternatives(gasi_schema *schema) {
    gasi_json_close_object(&schema->json);
    gasi_json_close_array(&schema->json);
}

void gasi_describe_if(gasi_schema *schema, const char *key, gasi_slice value) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, "if");
    gasi_json_open_object(json, "properties");
    gasi_json_open_object(json, key);
    gasi_json_slice(json, "const", value);
    gasi_json_close_object(json);
    gasi_json_close_object(json);
    gasi_json_open_array(json, "required");
    gasi_json_string(json, NULL, key);
    gasi_json_close_array(json);
    gasi_json_close_object(json);
}

/* ---- Definitions ---- */

typedef struct identifier {
    char text[80];
} identifier;

static identifier identifier_of(const gasi_keys *keys) {
    const char *words = keys->what;
    if (strncmp(words, "a ", 2) == 0 || strncmp(words, "an ", 3) == 0)
        words = strchr(words, ' ') + 1;
    identifier name = {""};
    size_t length = 0;
    for (; *words && length + 1 < sizeof name.text; words++)
        if (*words != '\'') name.text[length++] = (char)(*words == ' ' ? '_' : *words);
    return name;
}

static void refer_by_name(gasi_schema *schema, const char *name) {
    char reference[120];
    gasi_writer writer = gasi_writer_on(reference, sizeof reference);
    gasi_write(&writer, "#/definitions/%s", name);
    gasi_json_string(&schema->json, "$ref", reference);
}

void gasi_refer_to(gasi_schema *schema, const gasi_keys *keys) {
    size_t place = 0;
    while (place < schema->table_count && schema->tables[place] != keys)
        place++;
    if (place == schema->table_count && place < GASI_MOST_SCHEMA_TABLES)
        schema->tables[schema->table_count++] = keys;
    refer_by_name(schema, identifier_of(keys).text);
}

/* ---- Values ---- */

static void describe_number(gasi_schema *schema, const gasi_key *key) {
    gasi_json_writer *json = &schema->json;
    gasi_json_string(json, "type", key->type == GASI_KEY_INTEGER ? "integer" : "number");
    if (key->least == 0 && key->most == 0) return;
    if (key->or_zero) {
        gasi_begin_alternatives(schema);
        GASI_SCHEMA_TEXT(schema, "enum", "[0]");
        gasi_next_alternative(schema);
    }
    gasi_json_rounded(json, key->above_least ? "exclusiveMinimum" : "minimum", key->least);
    if (key->most != DBL_MAX) gasi_json_rounded(json, "maximum", key->most);
    if (key->or_zero) gasi_end_alternatives(schema);
}

static void describe_numbers(gasi_schema *schema, const gasi_key *key, size_t count) {
    gasi_json_writer *json = &schema->json;
    gasi_json_string(json, "type", "array");
    gasi_json_count(json, "minItems", count);
    gasi_json_count(json, "maxItems", count);
    gasi_json_open_object(json, "items");
    describe_number(schema, key);
    gasi_json_close_object(json);
}

static void write_words(gasi_json_writer *json, const char *name, const char *words) {
    gasi_json_open_array(json, name);
    gasi_json_set_lines(json, false);
    for (gasi_slice list = gasi_list_of(words), word; gasi_list_next(&list, &word);)
        if (word.length) gasi_json_slice(json, NULL, word);
    gasi_json_close_array(json);
}

static void describe_by_type(gasi_schema *schema, const gasi_key *key) {
    if (key->keys) {
        gasi_refer_to(schema, key->keys);
    } else if (key->type == GASI_KEY_CHOICE) {
        write_words(&schema->json, "enum", key->choices);
    } else if (key->type == GASI_KEY_BOOL) {
        refer_by_name(schema, "bool");
    } else if (key->type == GASI_KEY_VECTOR) {
        describe_numbers(schema, key, 3);
    } else if (key->type == GASI_KEY_ROTATION) {
        gasi_begin_alternatives(schema);
        describe_numbers(schema, key, 4);
        gasi_next_alternative(schema);
        gasi_refer_to(schema, &GASI_TURN_KEYS);
        gasi_end_alternatives(schema);
    } else if (key->type == GASI_KEY_CONDITION) {
        gasi_refer_to(schema, &GASI_QUERY_KEYS);
    } else if (key->type == GASI_KEY_LITERAL) {
        refer_by_name(schema, "literal");
    } else if (key->type == GASI_KEY_DEFINITION && gasi_is_code(key->kind)) {
        refer_by_name(schema, gasi_code_definition(key->kind));
    } else if (gasi_key_is_string(key)) {
        refer_by_name(schema, key->type == GASI_KEY_TEXT || key->type == GASI_KEY_FORMULA ? "text"
                                                                                          : "name");
    } else {
        describe_number(schema, key);
    }
}

/* What the key has one of: its whole value, or an item of its list. */
static void describe_one(gasi_schema *schema, const gasi_key *key) {
    const bool may_be_blank = key->may_be_blank && !key->shorthand;
    if (!key->words && !may_be_blank) {
        describe_by_type(schema, key);
        return;
    }
    gasi_begin_alternatives(schema);
    describe_by_type(schema, key);
    if (may_be_blank) {
        gasi_next_alternative(schema);
        gasi_json_string(&schema->json, "type", "null");
    }
    for (const gasi_word *word = key->words; word && word->name; word++) {
        gasi_next_alternative(schema);
        gasi_json_string(&schema->json, "const", word->name);
        gasi_json_string(&schema->json, "description", word->about);
    }
    gasi_end_alternatives(schema);
}

static void write_takes(gasi_writer *writer, const gasi_key *key) {
    if (key->type == GASI_KEY_LIST)
        gasi_write(writer, gasi_map_key_of(key->keys) ? "a map, each " : "a list, each ");
    if (key->several && (key->type == GASI_KEY_NUMBER || key->type == GASI_KEY_INTEGER))
        gasi_write(writer, "a list, each ");
    if (key->type == GASI_KEY_DEFINITION)
        gasi_write(writer, "%s name%s", gas_kind_name(key->kind), key->several ? "s" : "");
    else
        gasi_write_expected(writer, key);
}

static void describe_entries(gasi_schema *schema, const gasi_key *key) {
    GASI_SCHEMA_TEXT(schema, "type", "[\"object\", \"null\"]");
    const gasi_key *map_key = gasi_map_key_of(key->keys);
    if (map_key->type == GASI_KEY_CHOICE) {
        gasi_json_open_object(&schema->json, "propertyNames");
        describe_by_type(schema, map_key);
        gasi_json_close_object(&schema->json);
    } else if (!gasi_key_is_string(map_key)) {
        GASI_SCHEMA_TEXT(schema, "propertyNames",
                         "{\"pattern\": \"^ *[-+]?[0-9.]+([eE][-+]?[0-9]+)? *$\"}");
    } else if (map_key->type == GASI_KEY_TAG || map_key->type == GASI_KEY_DEFINITION) {
        char text[80];
        gasi_writer writer = gasi_writer_on(text, sizeof text);
        write_takes(&writer, map_key);
        gasi_json_string(&schema->json, "x-key-title", text);
    }
    gasi_json_open_object(&schema->json, "additionalProperties");
    describe_one(schema, key);
    gasi_json_close_object(&schema->json);
}

/* One item may stand alone. It comes first, since an editor explains a mistake by the first. */
static void describe_items(gasi_schema *schema, const gasi_key *key) {
    gasi_begin_alternatives(schema);
    describe_one(schema, key);
    gasi_next_alternative(schema);
    GASI_SCHEMA_TEXT(schema, "type", "[\"array\", \"null\"]");
    if (key->type == GASI_KEY_LIST && key->most != 0)
        gasi_json_rounded(&schema->json, "maxItems", key->most);
    gasi_json_open_object(&schema->json, "items");
    describe_one(schema, key);
    gasi_json_close_object(&schema->json);
    gasi_end_alternatives(schema);
}

static void describe_items_or_map(gasi_schema *schema, const gasi_key *key) {
    gasi_begin_alternatives(schema);
    describe_items(schema, key);
    gasi_next_alternative(schema);
    describe_entries(schema, key + 1);
    gasi_end_alternatives(schema);
}

void gasi_describe_value(gasi_schema *schema, const gasi_key *key) {
    const bool is_list = key->type == GASI_KEY_LIST;
    const gasi_form *form = is_list ? gasi_form_for(key->keys, schema->own_forms) : NULL;
    if (form && form->whole_list)
        gasi_refer_to(schema, key->keys);
    else if (key->or_map)
        describe_items_or_map(schema, key);
    else if (is_list && gasi_map_key_of(key->keys))
        describe_entries(schema, key);
    else if (is_list || key->several)
        describe_items(schema, key);
    else
        describe_one(schema, key);
}

/* ---- Meanings ---- */

/* Empty if leaving it out gives nothing, or is not allowed. */
static gasi_slice default_of(const gasi_key *key) {
    if (key->fallback) return gasi_slice_of(key->fallback);
    if (key->required || key->one_of || key->several) return gasi_slice_of(NULL);
    gasi_slice choices = gasi_list_of(key->choices);
    gasi_slice first;
    if (gasi_list_next(&choices, &first)) return first;
    if (key->type == GASI_KEY_BOOL) return gasi_slice_of(key->opposite ? "true" : "false");
    if (key->type == GASI_KEY_VECTOR) return gasi_slice_of("[0, 0, 0]");
    return gasi_slice_of(key->type >= GASI_KEY_INTEGER && key->type <= GASI_KEY_ANGLE ? "0" : NULL);
}

void gasi_describe_meaning(gasi_schema *schema, const gasi_key *key) {
    gasi_json_writer *json = &schema->json;
    const gasi_slice fallback = default_of(key);
    char text[2048];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write(&writer, "%s", key->about ? key->about : "");
    if (key->unit) gasi_write(&writer, "\n\nUnit: %s.", key->unit);
    if (fallback.length) gasi_write(&writer, "\n\nDefault: %.*s.", GASI_SHOW(fallback));
    gasi_json_string(json, "description", text + strspn(text, "\n"));

    writer = gasi_writer_on(text, sizeof text);
    write_takes(&writer, key);
    gasi_json_string(json, "title", text);
    if (key->unit) gasi_json_string(json, "x-unit", key->unit);
    if (fallback.length) gasi_json_slice(json, "x-default", fallback);
}

void gasi_describe_key(gasi_schema *schema, const gasi_key *key) {
    gasi_json_open_object(&schema->json, key->name);
    gasi_describe_meaning(schema, key);
    gasi_describe_value(schema, key);
    gasi_json_close_object(&schema->json);
}

/* ---- Maps ---- */

/* Only an ability's own steps can `do` a node. */
static void describe_steps_without_nodes(gasi_schema *schema, const gasi_key *key) {
    gasi_json_open_object(&schema->json, key->name);
    gasi_describe_meaning(schema, key);
    gasi_describe_value(schema, key);
    GASI_SCHEMA_TEXT(schema, "allOf", "[" GASI_WITHOUT_DO "]");
    gasi_json_close_object(&schema->json);
}

static void describe_keys(gasi_schema *schema, const gasi_keys *keys) {
    GASI_EACH_KEY(key, keys) {
        if (key->inlined) describe_keys(schema, key->keys);
        if (!gasi_is_spelled(key)) continue;
        if (key->keys == &GASI_STEP_KEYS && keys != &GASI_ABILITY_KEYS)
            describe_steps_without_nodes(schema, key);
        else
            gasi_describe_key(schema, key);
    }
}

/* Writes {"required": [name]} for each of the names. */
static void require_each(gasi_json_writer *json, const char *list, const char *names) {
    char message[700];
    gasi_writer writer = gasi_writer_on(message, sizeof message);
    gasi_write(&writer, "It needs one of %s.", names);
    gasi_json_open_array(json, list);
    for (gasi_slice rest = gasi_list_of(names), name; gasi_list_next(&rest, &name);) {
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_json_open_array(json, "required");
        gasi_json_slice(json, NULL, name);
        gasi_json_close_array(json);
        gasi_json_string(json, "errorMessage", message);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
}

void gasi_describe_one_of(gasi_schema *schema, const char *names, bool is_required) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, "if");
    gasi_json_string(json, "type", "object");
    if (!is_required) require_each(json, "anyOf", names);
    gasi_json_close_object(json);
    gasi_json_open_object(json, "then");
    require_each(json, "oneOf", names);
    gasi_json_close_object(json);
}

/* Where other things may stand for the map, "expected an object" would mislead. */
static void describe_with_example(gasi_json_writer *json, const gasi_keys *keys) {
    char message[300];
    gasi_writer writer = gasi_writer_on(message, sizeof message);
    gasi_write(&writer, "Expected %s, such as %s.", keys->what, keys->example);
    gasi_json_open_array(json, "allOf");
    gasi_json_open_object(json, NULL);
    write_words(json, "type", "object");
    gasi_json_string(json, "errorMessage", message);
    gasi_json_close_object(json);
    gasi_json_close_array(json);
}

static void describe_dependencies(gasi_json_writer *json, const gasi_keys *keys) {
    bool is_open = false;
    GASI_EACH_KEY(key, keys) {
        if (!key->only_with) continue;
        if (!is_open) gasi_json_open_object(json, "dependencies");
        is_open = true;
        gasi_json_open_object(json, key->name);
        require_each(json, "anyOf", key->only_with);
        gasi_json_close_object(json);
    }
    if (is_open) gasi_json_close_object(json);
}

void gasi_describe_map(gasi_schema *schema, const gasi_keys *keys) {
    gasi_json_writer *json = &schema->json;
    const gasi_key *selector = gasi_selector_of(keys);
    const gasi_key *shorthand = gasi_shorthand_of(keys);
    char required[600];
    gasi_writer writer = gasi_writer_on(required, sizeof required);
    GASI_EACH_KEY(key, keys)
        if (key->required && gasi_is_spelled(key)) gasi_write(&writer, "%s, ", key->name);
    const bool may_be_blank =
        !*required && !(selector && selector->required) && (!shorthand || shorthand->may_be_blank);

    if (keys->example && !may_be_blank && !gasi_map_key_of(keys))
        describe_with_example(json, keys);
    else
        write_words(json, "type", may_be_blank ? "object, null" : "object");
    gasi_json_open_object(json, "properties");
    describe_keys(schema, keys);
    gasi_json_close_object(json);
    gasi_json_bool(json, "additionalProperties", false);
    if (*required) write_words(json, "required", required);
    if (selector)
        gasi_describe_one_of(schema, gasi_names_of_keys(keys, true).text, selector->required);
    /* No row can say this, as a modifier may have both. */
    if (keys == &GASI_MODIFIER_KEYS) require_each(json, "anyOf", "attribute, number");
    describe_dependencies(json, keys);
}

void gasi_describe_struct(gasi_schema *schema, const gasi_keys *keys) {
    const gasi_key *shorthand = gasi_shorthand_of(keys);
    if (!shorthand) {
        gasi_describe_map(schema, keys);
    } else if (!gasi_has_spelled_keys(keys) && !shorthand->may_be_blank) {
        gasi_describe_value(schema, shorthand);
    } else {
        gasi_begin_alternatives(schema);
        gasi_describe_map(schema, keys);
        gasi_next_alternative(schema);
        gasi_describe_value(schema, shorthand);
        gasi_end_alternatives(schema);
    }
}

/* ---- The document ---- */

static void describe_basics(gasi_schema *schema) {
    GASI_SCHEMA_TEXT(schema, "text", "{\"type\": " SCALAR "}");
    GASI_SCHEMA_TEXT(schema, "name", "{\"type\": " SCALAR ", \"pattern\": \"^[^,\\\"]+$\"}");
    GASI_SCHEMA_TEXT(
        schema, "bool",
        "{\"type\": [\"boolean\", \"string\"], \"pattern\": \"^([Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$\", "
        "\"patternErrorMessage\": \"Expected true or false.\"}");
    GASI_SCHEMA_TEXT(schema, "literal",
                     "{\"anyOf\": [{\"type\": " SCALAR
                     "}, {\"type\": [\"array\", \"null\"], \"items\": {\"type\": " SCALAR
                     "}}, {\"$ref\": \"#/definitions/condition\"}]}");
}

void gasi_write_schema(gasi_schema *schema, const gasi_keys *file) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, NULL);
    gasi_json_string(json, "$schema", "http://json-schema.org/draft-07/schema#");
    gasi_json_string(json, "title", "gaskit content");
    gasi_describe_map(schema, file);
    gasi_json_open_object(json, "definitions");
    describe_basics(schema);
    gasi_describe_code(schema);
    /* Describing one table may refer to more. */
    for (size_t i = 0; i < schema->table_count; i++) {
        const gasi_keys *keys = schema->tables[i];
        const gasi_form *form = gasi_form_for(keys, schema->own_forms);
        gasi_json_open_object(json, identifier_of(keys).text);
        gasi_json_string(json, "title", keys->what);
        if (form)
            form->describe(schema, keys);
        else
            gasi_describe_struct(schema, keys);
        gasi_json_close_object(json);
    }
    gasi_json_close_object(json);
    gasi_json_close_object(json);
}
