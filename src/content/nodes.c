/* The forms of nodes, their wires, and `do` steps. A node's options stand beside its own keys. */
#include "content/schema.h"
#include "content/steps.h"
#include "schema/rows.h"
#include "sequence/keys.h"

static const gasi_key *row_of(const gasi_keys *keys, const char *name) {
    return gasi_find_key(keys, name, &(size_t){0});
}

/* ---- Options ---- */

static const gasi_key WITH = {
    FILE_KEY("with"), LITERAL, .noun = "a map, each a value",
    .about =
        "For a sub-graph or a timeline: a value for each of its external variables, or an actor for each of its groups. For an action: the entries of its map, such as caller values."};

static const char *with_name(gasi_reading *reading, const gasi_yaml *key) {
    const size_t size = strlen(key->text) + sizeof "with.";
    gasi_writer writer = gasi_writer_on(gasi_take(reading, size, 1), size);
    gasi_write(&writer, "with.%s", key->text);
    return writer.buffer;
}

static gas_option read_option(gasi_reading *reading, const char *name, const gasi_yaml *value) {
    gas_option option = {name, NULL};
    gasi_read_plain_value(reading, &WITH, value, (void *)&option.value);
    return option;
}

/* An action may have a plain option of that name. */
static bool binds(gasi_reading *reading, const gasi_yaml *with, const gasi_yaml *kind) {
    if (!with) return false;
    if (with->type != GASI_SCALAR || !kind || kind->type != GASI_SCALAR) return true;
    const char *dot = strrchr(kind->text, '.');
    return !gas_defs_has(gasi_loader_of(reading)->defs, GAS_KIND_ACTION,
                         dot ? dot + 1 : kind->text);
}

/* Fills a list of gas_option from all the map's keys but one or two. Those under `with` come last.
 */
static void read_options(gasi_reading *reading, const gasi_yaml *map, const char *own,
                         const char *other, void *list) {
    const gasi_yaml *with = gasi_member(map, WITH.name);
    const bool is_map = binds(reading, with, gasi_member(map, own));
    const size_t bound = is_map && gasi_expect_map(reading, with, "`with`") ? with->count : 0;
    gas_option *options = gasi_take(reading, map->count + bound, sizeof *options);
    if (!options) return;
    size_t count = 0;
    for (size_t i = 0; i < map->count; i++) {
        const char *name = gasi_key_at(map, i)->text;
        if (!(is_map && strcmp(name, WITH.name) == 0) && strcmp(name, own) != 0 &&
            strcmp(name, other) != 0)
            options[count++] = read_option(reading, name, gasi_value_at(map, i));
    }
    for (size_t i = 0; i < bound; i++)
        options[count++] =
            read_option(reading, with_name(reading, gasi_key_at(with, i)), gasi_value_at(with, i));
    memcpy(list, &(gasi_items){options, count, sizeof *options}, sizeof(gasi_items));
}

/* A map that has `kind` and the options of that kind of node. A step has no `then`. */
static void describe_with_options(gasi_schema *schema, const gasi_key *kind, const gasi_key *then) {
    gasi_json_writer *json = &schema->json;
    gasi_json_string(json, "type", "object");
    gasi_json_open_object(json, "properties");
    if (!then) {
        gasi_json_open_object(json, kind->name);
        gasi_describe_meaning(schema, kind);
        GASI_SCHEMA_TEXT(schema, "allOf", "[{\"$ref\": \"#/definitions/node_of_step\"}]");
        gasi_json_close_object(json);
    } else {
        gasi_describe_key(schema, kind);
        gasi_describe_key(schema, then);
        gasi_json_open_object(json, WITH.name);
        gasi_describe_meaning(schema, &WITH);
        gasi_json_close_object(json);
    }
    gasi_json_close_object(json);
    gasi_json_open_array(json, "required");
    gasi_json_string(json, NULL, kind->name);
    gasi_json_close_array(json);
    gasi_describe_options_by(schema, kind->name);
}

/* ---- Steps that `do` a node ---- */

void gasi_read_node_step(gasi_reading *reading, const gasi_yaml *map, gas_step_desc *step) {
    step->kind = GAS_STEP_DO;
    gasi_read_member(reading, row_of(&GASI_STEP_KEYS, "do"), gasi_member(map, "do"),
                     (void *)&step->name);
    if (step->name) read_options(reading, map, "do", "", &step->options);
}

void gasi_describe_node_step(gasi_schema *schema) {
    describe_with_options(schema, row_of(&GASI_STEP_KEYS, "do"), NULL);
}

/* ---- Nodes ---- */

static void read_node(gasi_reading *reading, const gasi_key *key, const gasi_yaml *value,
                      void *into) {
    gas_node_desc *node = into;
    const gasi_yaml *kind = value->type == GASI_MAP ? gasi_member(value, "kind") : value;
    const gasi_yaml *then = gasi_member(value, "then");
    if (kind && kind->type != GASI_NULL)
        gasi_read_member(reading, row_of(key->keys, "kind"), kind, (void *)&node->kind);
    if (then) gasi_read_member(reading, row_of(key->keys, "then"), then, &node->then);
    if (value->type == GASI_MAP) read_options(reading, value, "kind", "then", &node->options);
}

static void describe_node(gasi_schema *schema, const gasi_keys *keys) {
    gasi_begin_alternatives(schema);
    describe_with_options(schema, row_of(keys, "kind"), row_of(keys, "then"));
    gasi_next_alternative(schema);
    gasi_describe_value(schema, row_of(keys, "kind"));
    gasi_end_alternatives(schema);
}

const gasi_form GASI_NODE_FORM = {&GASI_NODE_KEYS, false, read_node, describe_node};

/* ---- Wires ---- */

static size_t read_output(gasi_reading *reading, const gasi_key *key, const gasi_yaml *targets,
                          const char *from, gas_wire_desc *wires) {
    size_t count = 0;
    for (size_t i = 0; i < gasi_item_count(targets); i++) {
        wires[count] = (gas_wire_desc){.from = from};
        gasi_read_struct(reading, key, gasi_item_at(targets, i), &wires[count]);
        count += wires[count].to != NULL;
    }
    return count;
}

/* Those of the first output, or a map from outputs to theirs. No output is named `to`. */
static void read_wires(gasi_reading *reading, const gasi_key *key, const gasi_yaml *then,
                       void *into) {
    const bool by_output = then->type == GASI_MAP && !gasi_member(then, "to");
    size_t most = by_output ? 0 : gasi_item_count(then);
    for (size_t i = 0; by_output && i < then->count; i++)
        most += gasi_item_count(gasi_value_at(then, i));
    gas_wire_desc *wires = gasi_take(reading, most, sizeof *wires);
    if (!wires) return;
    size_t count = by_output ? 0 : read_output(reading, key, then, NULL, wires);
    for (size_t i = 0; by_output && i < then->count; i++)
        count += read_output(reading, key, gasi_value_at(then, i), gasi_key_at(then, i)->text,
                             wires + count);
    memcpy(into, &(gasi_items){wires, count, sizeof *wires}, sizeof(gasi_items));
}

#define OUTPUT "{\"$ref\": \"#/definitions/wire/definitions/output\"}"
#define ONE_WIRE "{\"$ref\": \"#/definitions/wire/definitions/one\"}"

static void describe_wires(gasi_schema *schema, const gasi_keys *keys) {
    GASI_SCHEMA_TEXT(schema, "if", "{\"type\": \"object\", \"not\": {\"required\": [\"to\"]}}");
    GASI_SCHEMA_TEXT(schema, "then", "{\"additionalProperties\": " OUTPUT "}");
    GASI_SCHEMA_TEXT(schema, "else", OUTPUT);
    gasi_json_open_object(&schema->json, "definitions");
    gasi_json_open_object(&schema->json, "output");
    GASI_SCHEMA_TEXT(schema, "if", "{\"type\": [\"array\", \"null\"]}");
    GASI_SCHEMA_TEXT(schema, "then", "{\"items\": " ONE_WIRE "}");
    GASI_SCHEMA_TEXT(schema, "else", ONE_WIRE);
    gasi_json_close_object(&schema->json);
    gasi_json_open_object(&schema->json, "one");
    gasi_describe_struct(schema, keys);
    gasi_json_close_object(&schema->json);
    gasi_json_close_object(&schema->json);
}

const gasi_form GASI_WIRES_FORM = {&GASI_WIRE_KEYS, true, read_wires, describe_wires};
