/* The part of the JSON Schema that comes from actions: a step of each, with its options. */
#include "content/schema.h"
#include "content/steps.h"
#include "effects/keys.h"
#include "schema/rows.h"
#include "sequence/keys.h"

static const gasi_key *step_key(const char *name) {
    return gasi_find_key(&GASI_STEP_KEYS, name, &(size_t){0});
}

static const char *noun_of(const gas_option_desc *option) {
    if (gasi_takes_a_map(option)) return "a map, each a formula";
    if (option->type == GAS_TYPE_VECTOR) return "a place";
    if (option->type == GAS_TYPE_BOOL) return "a condition";
    if (option->type == GAS_TYPE_ACTOR || option->type == GAS_TYPE_ACTORS) return "an actor";
    return option->type <= GAS_TYPE_INT ? "a formula" : NULL;
}

/* Numbers, conditions and actors are formulas, and so may be any text. */
static void describe_value(gasi_schema *schema, const gas_option_desc *option,
                           const gasi_key *key) {
    if (gasi_takes_a_map(option))
        GASI_SCHEMA_TEXT(schema, "type", "\"object\"");
    else if (option->type <= GAS_TYPE_INT || (option->type == GAS_TYPE_STRING && !option->list))
        GASI_SCHEMA_TEXT(schema, "type", "[\"number\", \"string\"]");
    else if (option->type == GAS_TYPE_BOOL)
        GASI_SCHEMA_TEXT(schema, "type", "[\"boolean\", \"string\"]");
    else if (option->type == GAS_TYPE_VECTOR)
        GASI_SCHEMA_TEXT(schema, "type", "[\"array\", \"string\"]");
    else if (noun_of(option))
        GASI_SCHEMA_TEXT(schema, "type", "\"string\"");
    else
        gasi_describe_value(schema, key);
}

static void describe_option(gasi_schema *schema, const char *name, const gas_option_desc *option,
                            bool may_be_blank) {
    gasi_key key = gasi_key_of_option(option);
    if (noun_of(option)) key.noun = noun_of(option);
    if (gasi_takes_a_map(option)) key.several = false;
    gasi_json_open_object(&schema->json, name);
    gasi_describe_meaning(schema, &key);
    gasi_begin_alternatives(schema);
    describe_value(schema, option, &key);
    if (may_be_blank) {
        gasi_next_alternative(schema);
        GASI_SCHEMA_TEXT(schema, "type", "\"null\"");
    }
    gasi_end_alternatives(schema);
    gasi_json_close_object(&schema->json);
}

static bool acts_on_actors(const gas_action_desc *action) {
    for (size_t i = 0; i < action->options.count; i++)
        if (action->options.items[i].type == GAS_TYPE_ACTORS) return true;
    return strcmp(action->name, "find") == 0;
}

/* ---- The steps inside a step ---- */

typedef void key_describer(gasi_schema *schema, const gasi_key *key);

static void describe_only_meaning(gasi_schema *schema, const gasi_key *key) {
    gasi_json_open_object(&schema->json, key->name);
    gasi_describe_meaning(schema, key);
    gasi_json_close_object(&schema->json);
}

static void describe_branches(gasi_schema *schema, key_describer *describe) {
    describe(schema, step_key("then"));
    describe(schema, step_key("else"));
    describe(schema, step_key("steps"));
}

static void describe_each(gasi_schema *schema, key_describer *describe) {
    gasi_key each = *step_key("steps");
    each.name = "each";
    each.about = "The steps to take for each. In them it is `found`.";
    describe(schema, &each);
}

/* A validator tries every action on a step. If each of those checked the steps inside, each level
 * of nesting would multiply its work by the number of actions. So they are checked once, here. */
static void describe_inner_steps(gasi_schema *schema) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, "properties");
    describe_branches(schema, gasi_describe_key);
    gasi_json_close_object(json);
    GASI_SCHEMA_TEXT(schema, "if", "{\"required\": [\"find\"]}");
    gasi_json_open_object(json, "then");
    gasi_json_open_object(json, "properties");
    describe_each(schema, gasi_describe_key);
    gasi_json_close_object(json);
    gasi_json_close_object(json);
}

/* ---- Actions ---- */

/* The first option stands after the action's name, or under its own if it may be left out. */
static void describe_options(gasi_schema *schema, const gas_action_desc *action,
                             key_describer *describe_steps) {
    static const gasi_key IF = {FILE_KEY("if"), CONDITION,
                                .about = "The step is taken only if this holds."};
    static const gasi_key REMEMBER = {FILE_KEY("remember"), TEXT,
                                      .about = "A set, which gets the actors that it acts on."};
    const gas_option_desc *first = action->options.items;
    const bool has_first = action->options.count > 0;
    const bool is_if = strcmp(action->name, IF.name) == 0;
    if (strcmp(action->name, "wait") == 0)
        gasi_describe_key(schema, step_key("wait"));
    else if (has_first && !is_if)
        describe_option(schema, action->name, first, first->fallback);
    else if (!is_if)
        GASI_SCHEMA_TEXT(schema, action->name, "{\"type\": \"null\"}");
    for (size_t i = has_first && first->fallback ? 0 : 1; i < action->options.count; i++)
        describe_option(schema, action->options.items[i].name, &action->options.items[i], false);
    gasi_describe_key(schema, &IF);
    describe_branches(schema, describe_steps);
    if (strcmp(action->name, "find") == 0) describe_each(schema, describe_steps);
    if (acts_on_actors(action)) gasi_describe_key(schema, &REMEMBER);
}

void gasi_describe_options_of(gasi_schema *schema, const gas_action_desc *action) {
    describe_options(schema, action, gasi_describe_key);
}

void gasi_require_options_of(gasi_schema *schema, const gas_action_desc *action) {
    gasi_json_writer *json = &schema->json;
    gasi_json_bool(json, "additionalProperties", false);
    gasi_json_open_array(json, "required");
    gasi_json_string(json, NULL, action->name);
    for (size_t i = 1; i < action->options.count; i++)
        if (!action->options.items[i].fallback)
            gasi_json_string(json, NULL, action->options.items[i].name);
    gasi_json_close_array(json);
}

/* A game's name for an action could hold anything, so references go by place. */
typedef struct action_name {
    char text[60];
} action_name;

static action_name name_of_action(const char *prefix, size_t place) {
    action_name name;
    gasi_print(name.text, sizeof name.text, "%saction_%zu", prefix, place);
    return name;
}

void gasi_describe_actions(gasi_schema *schema) {
    gasi_json_writer *json = &schema->json;
    gasi_code_cursor cursor = {.kind = GAS_KIND_ACTION};
    size_t place = 0;
    for (const gas_action_desc *action; (action = gasi_next_code(schema, &cursor));) {
        gasi_json_open_object(json, name_of_action("", place++).text);
        gasi_json_string(json, "title", action->name);
        if (action->description) gasi_json_string(json, "description", action->description);
        gasi_json_string(json, "type", "object");
        gasi_json_open_object(json, "properties");
        describe_options(schema, action, describe_only_meaning);
        gasi_json_close_object(json);
        gasi_require_options_of(schema, action);
        gasi_json_close_object(json);
    }
}

static bool needs_an_option(const gas_action_desc *action) {
    for (size_t i = 0; i < action->options.count; i++)
        if (!action->options.items[i].fallback) return true;
    return false;
}

void gasi_describe_unlinked_action(gasi_schema *schema) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, NULL);
    gasi_json_string(json, "description", "An action of the game's own.");
    GASI_SCHEMA_TEXT(schema, "type", "[\"object\", \"string\"]");
    gasi_json_count(json, "minProperties", 1);
    gasi_json_open_object(json, "not");
    gasi_json_open_array(json, "anyOf");
    gasi_code_cursor cursor = {.kind = GAS_KIND_ACTION};
    for (const gas_action_desc *action; (action = gasi_next_code(schema, &cursor));) {
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_json_string(json, "const", action->name);
        gasi_json_close_object(json);
        if (strcmp(action->name, "if") == 0) continue;
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_json_string(json, "type", "object");
        gasi_json_open_array(json, "required");
        gasi_json_string(json, NULL, action->name);
        gasi_json_close_array(json);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
    gasi_json_close_object(json);
    gasi_json_close_object(json);
}

void gasi_describe_any_action(gasi_schema *schema) {
    gasi_json_writer *json = &schema->json;
    describe_inner_steps(schema);
    gasi_json_open_array(json, "anyOf");
    gasi_code_cursor cursor = {.kind = GAS_KIND_ACTION};
    size_t place = 0;
    for (const gas_action_desc *action; (action = gasi_next_code(schema, &cursor));) {
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_json_string(json, "$ref", name_of_action("#/definitions/", place++).text);
        gasi_json_close_object(json);
        if (needs_an_option(action)) continue;
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_json_string(json, "const", action->name);
        if (action->description) gasi_json_string(json, "description", action->description);
        gasi_json_close_object(json);
    }
    if (schema->allow_native) gasi_describe_unlinked_action(schema);
    gasi_json_close_array(json);
}
