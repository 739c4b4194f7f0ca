/* The form of a step. One key names its action, and that action's options stand beside it. */
#include "content/steps.h"

#include "content/schema.h"
#include "core/numbers.h"
#include "effects/keys.h"
#include "schema/rows.h"

static bool is_named(const gasi_yaml *node, const char *name) {
    return gasi_slice_is(gasi_slice_of(node->text), name);
}

/* The row of `then`, `else` or `steps`, or NULL. `each` is another word for the last. */
static const gasi_key *list_named(const gasi_yaml *name) {
    const gasi_key *key =
        gasi_find_key(&GASI_STEP_KEYS, is_named(name, "each") ? "steps" : name->text, &(size_t){0});
    return key && key->type == GASI_KEY_LIST ? key : NULL;
}

/* Whether the members of gas_step_desc can say all of it, with no options. Saves know a step by its
 * descriptor, so it must then be read that way. */
static bool needs_no_options(const gasi_yaml *map) {
    bool has_kind = false;
    for (size_t i = 0; i < map->count; i++) {
        const gasi_key *key =
            gasi_find_key(&GASI_STEP_KEYS, gasi_key_at(map, i)->text, &(size_t){0});
        const gasi_yaml *value = gasi_value_at(map, i);
        if (!key || (key->choices && !is_named(value, "self") && !is_named(value, "target")))
            return false;
        has_kind = has_kind || key->one_of;
    }
    return has_kind;
}

/* ---- Which key names the action ---- */

const gas_action_desc *gasi_action_named(const gas_defs *defs, const gasi_yaml *key) {
    if (!gas_defs_has(defs, GAS_KIND_ACTION, key->text)) return NULL;
    size_t cursor = 0;
    for (const gas_action_desc *action;
         (action = gas_next_descriptor(defs, GAS_KIND_ACTION, &cursor));)
        if (is_named(key, action->name)) return action;
    return NULL;
}

static bool is_of_any_step(const gasi_yaml *key) {
    return is_named(key, "if") || is_named(key, "remember") || list_named(key);
}

bool gasi_action_takes(const gas_action_desc *action, const gasi_yaml *key) {
    for (size_t i = 0; i < action->options.count; i++)
        if (is_named(key, action->options.items[i].name)) return true;
    return is_named(key, action->name) || is_of_any_step(key);
}

static size_t count_keys_taken(const gas_action_desc *action, const gasi_yaml *map) {
    size_t count = 0;
    for (size_t i = 0; i < map->count; i++)
        count += gasi_action_takes(action, gasi_key_at(map, i));
    return count;
}

/* Keys come in any order, and an option may have the name of an action. So it is the action that
 * takes the most of them. Failing that it is the first key that could name one, for the freeze to
 * find or refuse. So it is too if that may be an action of the game's that is not linked. */
const gasi_yaml *gasi_find_verb(gasi_reading *reading, const gasi_yaml *map) {
    const gas_defs *defs = gasi_origin_of(reading)->defs;
    const gasi_yaml *first = NULL;
    const gasi_yaml *guard = NULL;
    const gasi_yaml *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < map->count; i++) {
        const gasi_yaml *key = gasi_key_at(map, i);
        if (is_named(key, "if")) guard = key;
        if (is_of_any_step(key)) continue;
        if (!first) first = key;
        const gas_action_desc *action = gasi_action_named(defs, key);
        const size_t taken = action ? count_keys_taken(action, map) : 0;
        if (taken > most) best = key;
        if (taken > most) most = taken;
    }
    if (!best) return first ? first : guard;
    const bool may_be_games = gasi_origin_of(reading)->desc.allow_native &&
                              !gasi_action_named(defs, first) &&
                              !gasi_action_takes(gasi_action_named(defs, best), first);
    return may_be_games ? first : best;
}

/* ---- Lists and maps where they have no place ----
 *
 * A list is read as its items with commas between, and a map as its entries. So the freeze would
 * take a list of one thing for that thing, and would never see an empty map. */

bool gasi_takes_a_map(const gas_option_desc *option) {
    return option->type == GAS_TYPE_FLOAT && option->list;
}

static bool takes_a_list(const gas_option_desc *option) {
    if (option->type == GAS_TYPE_ACTORS || gasi_takes_a_map(option)) return false;
    return option->list || option->type == GAS_TYPE_VECTOR;
}

static const char *what_is_taken_by(const gas_option_desc *option) {
    if (gasi_takes_a_map(option)) return "a map";
    if (option->type == GAS_TYPE_ACTOR || option->type == GAS_TYPE_ACTORS) return "an actor";
    if (option->type == GAS_TYPE_BOOL) return "a condition";
    if (option->type == GAS_TYPE_VECTOR) return "a place";
    if (option->type == GAS_TYPE_STRING) return "text";
    return option->type <= GAS_TYPE_INT ? "a number or a formula" : "a name";
}

/* NULL if the action has no such option. */
static const gas_option_desc *option_named(const gas_action_desc *action, const gasi_yaml *key) {
    for (size_t i = 0; i < action->options.count; i++)
        if (is_named(key, action->options.items[i].name) || (!i && is_named(key, action->name)))
            return &action->options.items[i];
    return NULL;
}

/* Says so if it has not. `action` is NULL if it is not known. */
static bool has_right_shape(gasi_reading *reading, const gas_action_desc *action,
                            const gasi_yaml *key, const gasi_yaml *value) {
    const gas_option_desc *option = action ? option_named(action, key) : NULL;
    if (!option || is_named(key, "if")) return true;
    if (value->type == GASI_NULL) {
        if (is_named(key, action->name)) return true;
        gasi_complain(reading, value, GAS_ERROR_INVALID,
                      "`%s` has no value; give it one, or leave it out", option->name);
        return false;
    }
    const bool fits = value->type == GASI_LIST
                          ? takes_a_list(option)
                          : (value->type == GASI_MAP) == gasi_takes_a_map(option);
    const bool is_query = option->type == GAS_TYPE_STRING && is_named(key, "tags");
    if (!fits)
        gasi_complain(reading, value, GAS_ERROR_INVALID, "expected %s, not %s%s",
                      what_is_taken_by(option), gasi_describe(value).text,
                      is_query ? "; write a query, as A | B" : "");
    return fits;
}

/* ---- Reading ---- */

static const char *read_value(gasi_reading *reading, const gasi_yaml *node) {
    static const gasi_key VALUE = {FILE_KEY("option"), LITERAL};
    const char *text = NULL;
    if (node->type != GASI_NULL) gasi_read_plain_value(reading, &VALUE, node, (void *)&text);
    return text;
}

/* Each entry of an option that is a map is an option of its own, as `let.taken`. Gives how many. */
static size_t read_option(gasi_reading *reading, const gas_action_desc *action,
                          const gasi_yaml *key, const gasi_yaml *value, gas_option *into) {
    const char *name = key->text;
    if (value->type != GASI_MAP) {
        *into = (gas_option){name, read_value(reading, value)};
        return 1;
    }
    if (strcmp(name, "if") == 0) {
        *into = (gas_option){name, gasi_read_condition(reading, value)};
        return 1;
    }
    /* It has no entries by which the freeze could refuse it. */
    if (!value->count && action && !option_named(action, key)) {
        *into = (gas_option){name, "{}"};
        return 1;
    }
    for (size_t i = 0; i < value->count; i++) {
        const size_t size = strlen(name) + strlen(gasi_key_at(value, i)->text) + sizeof ".";
        gasi_writer writer = gasi_writer_on(gasi_take(reading, size, 1), size);
        gasi_write(&writer, "%s.%s", name, gasi_key_at(value, i)->text);
        into[i] = (gas_option){writer.buffer, read_value(reading, gasi_value_at(value, i))};
    }
    return value->count;
}

void gasi_read_action(gasi_reading *reading, const gasi_yaml *map, gas_step_desc *step) {
    const gasi_yaml *verb = gasi_find_verb(reading, map);
    if (!verb) {
        gasi_complain(reading, map, GAS_ERROR_INVALID,
                      "a step needs an action, such as {apply: Burn}");
        return;
    }
    const gas_action_desc *action = gasi_action_named(gasi_origin_of(reading)->defs, verb);
    size_t most = 0;
    for (size_t i = 0; i < map->count; i++) {
        const gasi_yaml *value = gasi_value_at(map, i);
        if (!has_right_shape(reading, action, gasi_key_at(map, i), value)) return;
        most += value->type == GASI_MAP ? value->count + 1 : 1;
    }
    gas_option *options = gasi_take(reading, most, sizeof *options);
    if (!options) return;
    *step = (gas_step_desc){GAS_STEP_ACTION, .name = verb->text,
                            .options = {options, 0, sizeof *options}};
    for (size_t i = 0; i < map->count; i++) {
        const gasi_key *list = list_named(gasi_key_at(map, i));
        if (is_named(gasi_key_at(map, i), "each") && gasi_member(map, "steps"))
            gasi_complain(reading, gasi_key_at(map, i), GAS_ERROR_INVALID,
                          "`each` is another word for `steps`; give only one of them");
        else if (list)
            gasi_read_member(reading, list, gasi_value_at(map, i), (char *)step + list->offset);
        else
            step->options.count +=
                read_option(reading, action, gasi_key_at(map, i), gasi_value_at(map, i),
                            options + step->options.count);
    }
    /* With no `else` at all, a failed wait or commit would cancel the run. */
    static const gas_step_desc GO_ON[] = {{GAS_STEP_ACTION, .name = "go_on"}};
    if (gasi_member(map, "else") && !step->otherwise.count) {
        step->otherwise.items = GO_ON;
        step->otherwise.count = GASI_COUNT(GO_ON);
        step->otherwise.stride = sizeof *GO_ON;
    }
}

static void read_word(gasi_reading *reading, const gasi_yaml *word, gas_step_desc *step) {
    if (is_named(word, "wait_release")) step->kind = GAS_STEP_WAIT_RELEASE;
    if (is_named(word, "wait_release") || is_named(word, "commit")) return;
    const bool is_value =
        gasi_is_number(word) || gasi_parse_bool(gasi_slice_of(word->text), &(bool){false});
    if (word->type == GASI_SCALAR && !is_value && !strchr(word->text, ':'))
        step->name = gasi_read_name(reading, word);
    else
        gasi_complain(reading, word, GAS_ERROR_INVALID,
                      "expected a step, such as commit or {apply: Burn}, not %s",
                      gasi_describe(word).text);
    if (step->name) step->kind = GAS_STEP_ACTION;
}

static void read_step(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *into) {
    if (node->type != GASI_MAP)
        read_word(reading, node, into);
    else if (gasi_member(node, "do"))
        gasi_read_node_step(reading, node, into);
    else if (needs_no_options(node))
        gasi_read_struct(reading, key, node, into);
    else
        gasi_read_action(reading, node, into);
}

static void describe_step(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_json_writer *json = &schema->json;
    GASI_SCHEMA_TEXT(schema, "if", "{\"type\": \"object\", \"required\": [\"do\"]}");
    gasi_json_open_object(json, "then");
    gasi_describe_node_step(schema);
    gasi_json_close_object(json);
    gasi_json_open_object(json, "else");
    gasi_describe_any_action(schema);
    gasi_json_close_object(json);
}

const gasi_form GASI_STEP_FORM = {&GASI_STEP_KEYS, false, read_step, describe_step};
