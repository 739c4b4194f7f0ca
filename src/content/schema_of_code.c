/* The part of the JSON Schema that comes from C code: the names of functions and bodies, and the
 * kinds of node with their options. The library's own come first, and then the game's. */
#include "content/schema.h"
#include "sequence/keys.h"

#define BUILT_IN "gas."
#define OF_ACTION "action."

const void *gasi_next_code(const gasi_schema *schema, gasi_code_cursor *cursor) {
    const void *desc =
        cursor->in_game ? NULL : gas_next_descriptor(schema->stock, cursor->kind, &cursor->place);
    if (desc) return desc;
    if (!cursor->in_game) *cursor = (gasi_code_cursor){cursor->kind, true, 0};
    do
        desc = gas_next_descriptor(schema->game, cursor->kind, &cursor->place);
    while (desc && gas_defs_has(schema->stock, cursor->kind, *(const char *const *)desc));
    return desc;
}

/* NULL if the name has another prefix. */
static const char *after(const char *prefix, const char *name) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static bool is_games_action(const gasi_schema *schema, const char *name) {
    return gas_defs_has(schema->game, GAS_KIND_ACTION, name) &&
           !gas_defs_has(schema->stock, GAS_KIND_ACTION, name);
}

static bool is_built_in(const gasi_schema *schema, const char *name) {
    char whole[GAS_MAX_NAME_BYTES + sizeof BUILT_IN];
    gasi_print(whole, sizeof whole, BUILT_IN "%s", name);
    return gas_defs_has(schema->stock, GAS_KIND_NODE, whole);
}

/* Files leave the prefix off a kind of node, unless another then comes first. The order is the
 * game's kinds, the game's actions, the library's kinds, and the library's actions. */
static const char *name_in_files(const gasi_schema *schema, gas_kind kind, const char *name) {
    const char *built_in = after(BUILT_IN, name);
    const char *bare = built_in ? built_in : after(OF_ACTION, name);
    if (kind != GAS_KIND_NODE || !bare || gas_defs_has(schema->game, kind, bare) ||
        gas_defs_has(schema->stock, kind, bare))
        return name;
    if (is_games_action(schema, bare)) return built_in ? name : bare;
    return built_in || !is_built_in(schema, bare) ? bare : name;
}

const char *gasi_code_definition(gas_kind kind) {
    if (kind == GAS_KIND_NODE) return "kind_of_node";
    return kind == GAS_KIND_BODY ? "body" : "function";
}

/* As "Its `uses`: hit (a gas_effect), charge (a gas_tag) (by default Data.Charge)." */
static void write_needs(gasi_writer *writer, const gas_needs_desc *needs, bool numbers) {
    size_t written = 0;
    for (size_t i = 0; i < needs->members.count; i++) {
        const gas_need *need = &needs->members.items[i];
        if (!need->name || !need->type || numbers != (strcmp(need->type, "gas_number_id") == 0))
            continue;
        if (!written++) gasi_write(writer, "\n\nIts `%s`:", numbers ? "numbers" : "uses");
        gasi_write(writer, "%s %s", written > 1 ? "," : "", need->name);
        if (!numbers) gasi_write(writer, " (a %s)", need->type);
        if (need->fallback) gasi_write(writer, " (by default %s)", need->fallback);
    }
    if (written) gasi_write(writer, ".");
}

static void describe_body(gasi_json_writer *json, const gas_body_desc *body) {
    char text[2048];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write(&writer, "%s", body->description ? body->description : "");
    write_needs(&writer, &body->needs, false);
    write_needs(&writer, &body->needs, true);
    if (body->needs_uses) gasi_write(&writer, "\n\nIts `uses`: %s.", body->needs_uses);
    if (body->needs_numbers) gasi_write(&writer, "\n\nIts `numbers`: %s.", body->needs_numbers);
    gasi_json_string(json, "description", text + strspn(text, "\n"));
}

/* Any name, but for those of the known kinds that a step cannot do. */
static void describe_unlinked_step(gasi_schema *schema) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, NULL);
    GASI_SCHEMA_TEXT(schema, "allOf", "[{\"$ref\": \"#/definitions/name\"}]");
    gasi_json_open_object(json, "not");
    gasi_json_set_lines(json, false);
    gasi_json_open_array(json, "enum");
    gasi_code_cursor cursor = {.kind = GAS_KIND_NODE};
    for (const gas_node_kind_desc *kind; (kind = gasi_next_code(schema, &cursor));)
        if (!gasi_can_be_step(kind))
            gasi_json_string(json, NULL, name_in_files(schema, GAS_KIND_NODE, kind->name));
    gasi_json_close_array(json);
    gasi_json_close_object(json);
    gasi_json_close_object(json);
}

/* With `for_steps`, only the kinds of node that a step can do. */
static void describe_names(gasi_schema *schema, gas_kind kind, bool for_steps) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, for_steps ? "node_of_step" : gasi_code_definition(kind));
    gasi_json_open_array(json, "anyOf");
    if (schema->allow_native && for_steps)
        describe_unlinked_step(schema);
    else if (schema->allow_native)
        GASI_SCHEMA_TEXT(schema, NULL, "{\"$ref\": \"#/definitions/name\"}");
    gasi_code_cursor cursor = {.kind = kind};
    for (const void *desc; (desc = gasi_next_code(schema, &cursor));) {
        if (for_steps && !gasi_can_be_step(desc)) continue;
        const char *name = name_in_files(schema, kind, *(const char *const *)desc);
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_json_string(json, "const", name);
        gasi_json_string(json, "title", name);
        if (kind == GAS_KIND_BODY) describe_body(json, desc);
        if (kind == GAS_KIND_NODE && ((const gas_node_kind_desc *)desc)->description)
            gasi_json_string(json, "description", ((const gas_node_kind_desc *)desc)->description);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
    gasi_json_close_object(json);
}

/* ---- Options ---- */

/* For an editor of graphs, which picks a control by these. */
static void describe_type(gasi_json_writer *json, const gas_option_desc *option) {
    static const char *const TYPES[] = {"float",  "int",    "bool",    "vector",     "string",
                                        "tag",    "actor",  "actors",  "definition", "condition",
                                        "choice", "inputs", "outputs", "event",      "any"};
    _Static_assert(GASI_COUNT(TYPES) == GAS_TYPE_ANY + 1, "each gas_type has a name");
    if ((unsigned)option->type < GASI_COUNT(TYPES))
        gasi_json_string(json, "x-type", TYPES[option->type]);
    if (option->type == GAS_TYPE_DEFINITION)
        gasi_json_string(json, "x-of", gas_kind_name(option->kind));
    if (option->list) gasi_json_bool(json, "x-list", true);
    if (option->written) gasi_json_bool(json, "x-written", true);
}

/* An option may be a variable in place of a literal, and one that is written must be. A list or a
 * vector may be text with commas, and a number or a bool any text, as a formula. */
static void describe_option(gasi_schema *schema, const gas_option_desc *option, bool of_action) {
    const gasi_key key = gasi_key_of_option(option);
    gasi_json_open_object(&schema->json, key.name);
    gasi_describe_meaning(schema, &key);
    describe_type(&schema->json, option);
    gasi_begin_alternatives(schema);
    if (!option->written) {
        gasi_describe_value(schema, &key);
        gasi_next_alternative(schema);
    }
    gasi_json_string(&schema->json, "type", "string");
    const bool takes_formula = option->type <= GAS_TYPE_BOOL && !option->list && !option->written;
    const bool is_formula_to_action =
        of_action && (option->type == GAS_TYPE_VECTOR || option->type == GAS_TYPE_ACTOR ||
                      option->type == GAS_TYPE_ACTORS);
    if (!takes_formula && !is_formula_to_action)
        gasi_json_string(&schema->json, "pattern",
                         key.several || key.type == GASI_KEY_VECTOR ? "^\\$|," : "^\\$");
    gasi_end_alternatives(schema);
    gasi_json_close_object(&schema->json);
}

static bool has_option(const gas_node_kind_desc *kind, const char *name) {
    for (size_t i = 0; i < kind->options.count; i++)
        if (gasi_slice_is(gasi_slice_of(kind->options.items[i].name), name)) return true;
    return false;
}

/* For an editor of graphs: where a kind is listed, and what it has beside the pins of its own.
 * `wait_for_all` puts its own input last, so that a wire that names none does not reset it. */
static void describe_use(gasi_schema *schema, const gas_node_kind_desc *kind) {
    gasi_json_writer *json = &schema->json;
    gasi_json_string(json, "x-name", kind->name);
    if (kind->category) gasi_json_string(json, "x-category", kind->category);
    if (!gas_defs_has(schema->stock, GAS_KIND_NODE, kind->name))
        gasi_json_bool(json, "x-game", true);
    if (kind->resume) gasi_json_bool(json, "x-latent", true);
    if (strcmp(kind->name, BUILT_IN "wait_for_all") == 0)
        gasi_json_string(json, "x-last-inputs", "reset");
}

static void describe_options(gasi_schema *schema, const gas_node_kind_desc *kind) {
    static const char *const NOT_OPTIONS[] = {"kind", "then", "do"};
    gasi_json_writer *json = &schema->json;
    gasi_json_string(json, "title", name_in_files(schema, GAS_KIND_NODE, kind->name));
    if (kind->description) gasi_json_string(json, "description", kind->description);
    gasi_json_string(json, "x-inputs", kind->inputs ? kind->inputs : "in");
    gasi_json_string(json, "x-outputs", kind->outputs ? kind->outputs : "out");
    describe_use(schema, kind);
    const char *action = after(OF_ACTION, kind->name);
    if (action) gasi_json_string(json, "x-action", action);
    gasi_json_open_object(json, "properties");
    for (size_t i = 0; i < kind->options.count; i++)
        if (kind->options.items[i].name) describe_option(schema, &kind->options.items[i], action);
    if (kind->resume) describe_option(schema, &GASI_AGAIN_OPTION, false);
    for (size_t i = 0; i < GASI_COUNT(NOT_OPTIONS); i++)
        if (!has_option(kind, NOT_OPTIONS[i])) gasi_json_bool(json, NOT_OPTIONS[i], true);
    if (!has_option(kind, "with"))
        GASI_SCHEMA_TEXT(schema, "with", "{\"type\": [\"object\", \"null\"]}");
    gasi_json_close_object(json);
    gasi_json_bool(json, "additionalProperties", kind->stand_in);
    gasi_json_open_array(json, "required");
    for (size_t i = 0; i < kind->options.count; i++)
        if (kind->options.items[i].name && !kind->options.items[i].fallback)
            gasi_json_string(json, NULL, kind->options.items[i].name);
    gasi_json_close_array(json);
}

/* A game's name for a kind could hold anything, so references go by place. */
typedef struct options_name {
    char text[60];
} options_name;

static options_name name_of_options(const char *prefix, size_t place) {
    options_name name;
    gasi_writer writer = gasi_writer_on(name.text, sizeof name.text);
    gasi_write(&writer, "%soptions_%zu", prefix, place);
    return name;
}

void gasi_describe_code(gasi_schema *schema) {
    describe_names(schema, GAS_KIND_FUNCTION, false);
    describe_names(schema, GAS_KIND_BODY, false);
    describe_names(schema, GAS_KIND_NODE, false);
    describe_names(schema, GAS_KIND_NODE, true);
    GASI_SCHEMA_TEXT(schema, "without_do",
                     "{\"items\": " GASI_WITHOUT_DO ", \"properties\": {\"do\": false}, "
                     "\"patternProperties\": {\"^(then|else|steps)$\": " GASI_WITHOUT_DO "}}");
    gasi_describe_actions(schema);
    gasi_code_cursor cursor = {.kind = GAS_KIND_NODE};
    size_t place = 0;
    for (const gas_node_kind_desc *kind; (kind = gasi_next_code(schema, &cursor));) {
        gasi_json_open_object(&schema->json, name_of_options("", place++).text);
        describe_options(schema, kind);
        gasi_json_close_object(&schema->json);
    }
}

/* A step has no wires, no variables to write, and no events to name. */
static void refuse_keys_of_graphs(gasi_json_writer *json, const gas_node_kind_desc *kind) {
    gasi_json_open_object(json, "properties");
    if (!has_option(kind, "kind")) gasi_json_bool(json, "kind", kind->stand_in);
    if (!has_option(kind, "then")) gasi_json_bool(json, "then", kind->stand_in);
    for (size_t i = 0; i < kind->options.count; i++) {
        const gas_option_desc *option = &kind->options.items[i];
        if (option->name && (option->written || option->type == GAS_TYPE_EVENT))
            gasi_json_bool(json, option->name, false);
    }
    gasi_json_close_object(json);
}

void gasi_describe_options_by(gasi_schema *schema, const char *kind_key) {
    const bool for_steps = strcmp(kind_key, "do") == 0;
    gasi_json_writer *json = &schema->json;
    gasi_json_open_array(json, "allOf");
    gasi_code_cursor cursor = {.kind = GAS_KIND_NODE};
    size_t place = 0;
    for (const gas_node_kind_desc *kind; (kind = gasi_next_code(schema, &cursor)); place++) {
        if (for_steps && !gasi_can_be_step(kind)) continue;
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_describe_if(schema, kind_key,
                         gasi_slice_of(name_in_files(schema, GAS_KIND_NODE, kind->name)));
        gasi_json_open_object(json, "then");
        gasi_json_open_array(json, "allOf");
        gasi_json_open_object(json, NULL);
        gasi_json_string(json, "$ref", name_of_options("#/definitions/", place).text);
        gasi_json_close_object(json);
        gasi_json_close_array(json);
        if (for_steps) refuse_keys_of_graphs(json, kind);
        gasi_json_close_object(json);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
}
