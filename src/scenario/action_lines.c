/* The line's map is split in two. The scenario's keys fill the line. The others are respelled as a
 * step would have them, read by the form of steps, and compiled with gas_step_create. */
#include "scenario/action_lines.h"

#include "content/schema.h"
#include "content/steps.h"
#include "scenario/keys.h"

/* ---- Where a line reads differently from a step ---- */

typedef struct verb_habit {
    const char *verb;
    const char *action; /* If the verb is another word for it. */
    gas_option fallback;
    /* The line may say `word` for `option`, or have it as that option's value to leave it out. */
    const char *option;
    const char *word;
    bool word_is_value;
    bool has_verdict;     /* Even without `refused`. */
    bool needs_no_source; /* By default it has none, and it may name one that has gone. */
} verb_habit;

static const verb_habit HABITS[] = {
    {"apply", .has_verdict = true},
    {"remove", .option = "stacks", .word = "all", .word_is_value = true},
    {"shift", .action = "change_time"},
    {"revoke", .fallback = {"all", "true"}},
    {"send", .option = "amount", .word = "magnitude", .needs_no_source = true}};

static const verb_habit *habit_of(const char *verb) {
    static const verb_habit NONE;
    for (const verb_habit *each = HABITS; each < HABITS + GASI_COUNT(HABITS); each++)
        if (strcmp(each->verb, verb) == 0) return each;
    return &NONE;
}

/* ---- Maps that are made from the line's ---- */

typedef struct new_map {
    gasi_yaml node;
    const gasi_yaml **items;
} new_map;

/* It has room for all the pairs of the line, and one more. */
static new_map begin_map(gasi_reading *reading, const gasi_yaml *line) {
    new_map map = {*line, gasi_take(reading, 2 * ((size_t)line->count + 1), sizeof(void *))};
    map.node.count = 0;
    map.node.items = map.items;
    return map;
}

static void add_pair(new_map *map, const gasi_yaml *key, const gasi_yaml *value) {
    if (!map->items) return;
    map->items[2 * (size_t)map->node.count] = key;
    map->items[2 * (size_t)map->node.count++ + 1] = value;
}

/* A scalar that has other words, and the same place in the file. */
static const gasi_yaml *respelled(gasi_reading *reading, const gasi_yaml *node, const char *text) {
    gasi_yaml *other = gasi_take(reading, 1, sizeof *other);
    if (!other) return node;
    *other = (gasi_yaml){GASI_SCALAR,
                         .line = node->line,
                         .column = node->column,
                         .count = (uint32_t)strlen(text),
                         .file = node->file,
                         .text = text};
    return other;
}

/* ---- Which action ---- */

static bool is_of_the_line(const gasi_yaml *key) {
    return gasi_find_key(&GASI_ACTION_LINE_KEYS, key->text, &(size_t){0});
}

/* NULL if no key could be one. */
static const gasi_yaml *find_verb(gasi_reading *reading, const gasi_yaml *node) {
    new_map others = begin_map(reading, node);
    for (size_t i = 0; i < node->count; i++) {
        const gasi_yaml *key = gasi_key_at(node, i);
        if (habit_of(key->text)->action) return key;
        if (!is_of_the_line(key)) add_pair(&others, key, gasi_value_at(node, i));
    }
    return gasi_find_verb(reading, &others.node);
}

static gasi_hint hint_for(const gas_defs *defs, const char *word, const char *other_verbs) {
    const gasi_hint hint = gasi_nearest_choice(word, other_verbs);
    if (*hint.text) return hint;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(word));
    size_t cursor = 0;
    for (const gas_action_desc *action;
         (action = gas_next_descriptor(defs, GAS_KIND_ACTION, &cursor));)
        gasi_nearest_offer(&nearest, action->name);
    for (const verb_habit *each = HABITS; each < HABITS + GASI_COUNT(HABITS); each++)
        gasi_nearest_offer(&nearest, each->verb);
    return gasi_nearest_hint(&nearest);
}

/* ---- Actors ---- */

static bool is_actor(const gas_option_desc *option) {
    return option && (option->type == GAS_TYPE_ACTOR || option->type == GAS_TYPE_ACTORS);
}

/* NULL if the action has none of that name, or is not known. */
static const gas_option_desc *option_named(const gas_action_desc *action, const char *name) {
    for (size_t i = 0; action && i < action->options.count; i++)
        if (strcmp(action->options.items[i].name, name) == 0 ||
            (i == 0 && strcmp(action->name, name) == 0))
            return &action->options.items[i];
    return NULL;
}

static bool is_about_actors(const gas_action_desc *action) {
    for (size_t i = 0; action && i < action->options.count; i++)
        if (is_actor(&action->options.items[i])) return true;
    return false;
}

/* An option's value that is the whole name of one of the cast needs no quotes of its own, whatever
 * signs it has. If it says whom the action acts on, it also stands for a missing `actor`. */
static const gasi_yaml *name_actor(const gasi_script_reader *reader, gasi_line *line,
                                   const gas_option_desc *option, const gasi_yaml *value) {
    gasi_reading *reading = reader->reading;
    const gasi_cast_member *member =
        gasi_name_map_find(&reader->cast_by_name, gasi_slice_of(value->text));
    if (!member) return value;
    if (option->type == GAS_TYPE_ACTORS && !gasi_member(line->node, "actor")) {
        line->actor = member;
        return respelled(reading, value, "self");
    }
    if (is_of_the_line(value) && strcmp(value->text, "actor") != 0 &&
        !gasi_member(line->node, value->text))
        gasi_complain(reading, value, GAS_ERROR_INVALID,
                      "here `%s` means the line's own; for the actor of that name, add `%s: %s`",
                      value->text, value->text, value->text);
    const size_t size = strlen(value->text) + sizeof "\"\"";
    char *quoted = gasi_take(reading, size, 1);
    if (!quoted) return value;
    gasi_print(quoted, size, "\"%s\"", value->text);
    return respelled(reading, value, quoted);
}

/* ---- Reading ---- */

typedef struct action_line {
    const gasi_script_reader *reader;
    gasi_line *line;
    const gas_action_desc *action; /* NULL for one of the game's that is not linked. */
    const verb_habit *habit;
    new_map own;
    new_map step;
} action_line;

static void sort_pair(action_line *in, const gasi_yaml *key, const gasi_yaml *value) {
    gasi_reading *reading = in->reader->reading;
    const verb_habit *habit = in->habit;
    if (habit->action && strcmp(key->text, habit->verb) == 0)
        key = respelled(reading, key, habit->action);
    if (habit->word && !habit->word_is_value && strcmp(key->text, habit->word) == 0)
        key = respelled(reading, key, habit->option);
    if (habit->word_is_value && strcmp(key->text, habit->option) == 0 &&
        gasi_slice_is(gasi_slice_of(value->text), habit->word))
        return;

    const gas_option_desc *option = option_named(in->action, key->text);
    if (!is_of_the_line(key) || (option && !is_actor(option))) {
        add_pair(&in->step, key,
                 is_actor(option) ? name_actor(in->reader, in->line, option, value) : value);
        return;
    }
    add_pair(&in->own, key, value);
    const bool is_self = strcmp(key->text, "actor") == 0;
    if (option) add_pair(&in->step, key, respelled(reading, value, is_self ? "self" : key->text));
}

typedef struct mistakes {
    gasi_reading *reading;
    const gasi_yaml *node;
    bool any;
} mistakes;

static void place_mistake(const gas_problem *problem, void *user) {
    mistakes *found = user;
    gasi_reading *reading = found->reading;
    found->any = true;
    if (problem->status == GAS_ERROR_NO_MEMORY) gasi_out_of_memory(reading);
    if (reading->stopped) return;
    gas_problem place = gasi_place_of_problem(reading, problem, found->node);
    place.status = problem->status;
    place.warning = problem->warning;
    gasi_report(&reading->problems, place, "%s", problem->message);
}

static void compile(const action_line *in) {
    gasi_reading *reading = in->reader->reading;
    mistakes found = {reading, &in->step.node, false};
    gas_host_step_desc desc = {.actors = in->reader->cast_names,
                               .reporter = {place_mistake, &found},
                               .allocator = gasi_arena_allocator(&reading->arena)};
    const size_t problems = reading->problems.count;
    gasi_read_action(reading, &in->step.node, &desc.step);
    if (reading->problems.count != problems || reading->stopped) return;
    gas_error error;
    in->line->step = gas_step_create(in->reader->defs, &desc, &error);
    if (!in->line->step && !found.any)
        place_mistake(&(gas_problem){error.status, .key = "", .message = error.message}, &found);
}

static void read_line(action_line *in) {
    gasi_reading *reading = in->reader->reading;
    gasi_line *line = in->line;
    const gasi_yaml *node = line->node;
    for (size_t i = 0; i < node->count; i++)
        sort_pair(in, gasi_key_at(node, i), gasi_value_at(node, i));
    const gas_option fallback = in->habit->fallback;
    if (fallback.name && !gasi_member(node, fallback.name))
        add_pair(&in->step, respelled(reading, node, fallback.name),
                 respelled(reading, node, fallback.value));

    gasi_read_keys(reading, &GASI_ACTION_LINE_KEYS, &in->own.node, line);
    const bool has_actor = line->actor || gasi_member(node, "actor");
    if (!has_actor && (is_about_actors(in->action) || in->reader->script->cast_count == 1))
        gasi_take_only_actor(in->reader, line);
    const bool has_branches = gasi_member(node, "if") || gasi_member(node, "else");
    line->has_verdict = gasi_member(node, "refused") || (in->habit->has_verdict && !has_branches);
    line->needs_no_source = in->habit->needs_no_source;
    compile(in);
}

bool gasi_read_action_line(const gasi_script_reader *reader, gasi_line *line,
                           const char *other_verbs) {
    gasi_reading *reading = reader->reading;
    const gasi_yaml *node = line->node;
    const gasi_yaml *verb = node->type == GASI_MAP ? find_verb(reading, node) : NULL;
    if (!verb) return false;
    const verb_habit *habit = habit_of(verb->text);
    const gas_action_desc *action = gasi_action_named(
        reader->defs, habit->action ? respelled(reading, verb, habit->action) : verb);
    if (!action) {
        const gasi_hint hint = hint_for(reader->defs, verb->text, other_verbs);
        if (*hint.text)
            gasi_complain(reading, node, GAS_ERROR_UNKNOWN_NAME, "'%s' is no verb%s", verb->text,
                          hint.text);
        if (*hint.text || !gasi_origin_of(reading)->desc.allow_native) return *hint.text;
    }

    line->verb = GASI_ACTION_LINE;
    const gasi_yaml *value = gasi_member(node, verb->text);
    const bool names_something = action && action->options.count &&
                                 action->options.items->type == GAS_TYPE_DEFINITION && *value->text;
    line->subject.node = names_something ? value : verb;
    read_line(&(action_line){reader, line, action, habit, begin_map(reading, node),
                             begin_map(reading, node)});
    return true;
}

/* ---- The schema ---- */

static void describe_line(gasi_schema *schema, const gas_action_desc *action,
                          const verb_habit *habit) {
    gasi_json_writer *json = &schema->json;
    gas_action_desc spelled = *action;
    if (habit->action) spelled.name = habit->verb;
    gasi_json_open_object(json, NULL);
    gasi_json_open_object(json, "properties");
    gasi_describe_options_of(schema, &spelled);
    GASI_EACH_KEY(key, &GASI_ACTION_LINE_KEYS)
        if (!option_named(action, key->name)) gasi_describe_key(schema, key);
    if (habit->word && !habit->word_is_value)
        GASI_SCHEMA_TEXT(schema, habit->word, "{\"type\": [\"number\", \"string\"]}");
    gasi_json_close_object(json);
    gasi_require_options_of(schema, &spelled);
    gasi_json_close_object(json);
}

void gasi_describe_action_lines(gasi_schema *schema) {
    /* The manual's table of the line's own keys is made from this. */
    gasi_json_open_object(&schema->json, "x-keys");
    gasi_refer_to(schema, &GASI_ACTION_LINE_KEYS);
    gasi_json_close_object(&schema->json);
    gasi_json_open_array(&schema->json, "anyOf");
    gasi_code_cursor cursor = {.kind = GAS_KIND_ACTION};
    for (const gas_action_desc *action; (action = gasi_next_code(schema, &cursor));) {
        describe_line(schema, action, habit_of(action->name));
        for (const verb_habit *each = HABITS; each < HABITS + GASI_COUNT(HABITS); each++)
            if (each->action && strcmp(each->action, action->name) == 0)
                describe_line(schema, action, each);
    }
    if (schema->allow_native) gasi_describe_unlinked_action(schema);
    gasi_json_close_array(&schema->json);
}
