/* Reading the values that have no table, by their rows: numbers, choices, names and text. */
#include "content/reader.h"
#include "core/numbers.h"
#include "schema/rows.h"

void gasi_refuse_value(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node) {
    char expected[600];
    gasi_writer writer = gasi_writer_on(expected, sizeof expected);
    gasi_write_expected(&writer, key);
    char words[600];
    writer = gasi_writer_on(words, sizeof words);
    gasi_write(&writer, "%s", key->choices ? key->choices : "");
    for (const gasi_word *word = key->words; word && word->name; word++)
        gasi_write(&writer, ", %s", word->name);

    gas_status status = GAS_ERROR_INVALID;
    if (key->type == GASI_KEY_CHOICE) status = GAS_ERROR_UNKNOWN_NAME;
    if (key->type >= GASI_KEY_NUMBER && key->type <= GASI_KEY_ANGLE && gasi_is_number(node))
        status = GAS_ERROR_BAD_NUMBER;
    gasi_hint cure = {""};
    if (*words) cure = gasi_nearest_choice(node->text, words);
    if (!*cure.text && key->keys && key->keys->example)
        gasi_print(cure.text, sizeof cure.text, "; %s is written as %s", key->keys->what,
                   key->keys->example);
    gasi_complain(reading, node, status, "expected %s, not %s%s", expected,
                  gasi_describe(node).text, cure.text);
}

/* ---- Numbers ---- */

static bool fits(const gasi_key *key, double number) {
    if (!gasi_is_in_range(key, number)) return false;
    if (key->type == GASI_KEY_INTEGER) return number == (double)(int64_t)number;
    return key->size == sizeof(double) || (number >= -FLT_MAX && number <= FLT_MAX);
}

static void store_number(const gasi_key *key, double number, void *member) {
    if (key->type == GASI_KEY_INTEGER && key->size == sizeof(uint64_t))
        *(uint64_t *)member = (uint64_t)number;
    else if (key->type == GASI_KEY_INTEGER)
        *(uint32_t *)member = (uint32_t)(int64_t)number;
    else if (key->type == GASI_KEY_TIME)
        *(gas_time *)member = gas_seconds(number);
    else if (key->type == GASI_KEY_ANGLE)
        *(float *)member = GAS_DEGREES((float)number);
    else if (key->size == sizeof(double))
        *(double *)member = number;
    else
        *(float *)member = (float)number;
}

/* Of a float, the range holds what it is rounded to, as 1.00000001 is to 1. */
static bool parse_in_range(const gasi_key *key, const gasi_yaml *node, double *number) {
    if (!gasi_parse_scalar(node, number)) return false;
    if (gasi_is_in_range(key, *number)) return true;
    const bool is_float = key->type == GASI_KEY_NUMBER && key->size == sizeof(float);
    if (!is_float || *number < -FLT_MAX || *number > FLT_MAX) return false;
    *number = (float)*number;
    return gasi_is_in_range(key, *number);
}

static void read_number(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                        void *member) {
    double number;
    if (!parse_in_range(key, node, &number) ||
        (key->type == GASI_KEY_INTEGER && !fits(key, number)))
        gasi_refuse_value(reading, key, node);
    else if (key->type == GASI_KEY_TIME && gas_seconds(number) == INT64_MIN)
        gasi_complain(reading, node, GAS_ERROR_BAD_NUMBER,
                      "the time is past the limit of 51 years");
    else if (!fits(key, number))
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "expected a number that fits a float, not %s", gasi_describe(node).text);
    else
        store_number(key, number, member);
}

double gasi_read_number(gasi_reading *reading, const gasi_yaml *node) {
    double number = 0;
    read_number(reading, &(gasi_key){.type = GASI_KEY_NUMBER, .size = sizeof number}, node,
                &number);
    return number;
}

/* A vector, or a quaternion's four numbers. */
static void read_floats(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                        float *floats) {
    const gasi_key each = {
        .type = GASI_KEY_NUMBER, .size = sizeof(float), RANGE(key->least, key->most)};
    if (node->type != GASI_LIST || node->count != key->size / sizeof(float)) {
        gasi_refuse_value(reading, key, node);
        return;
    }
    for (size_t i = 0; i < node->count; i++)
        read_number(reading, &each, node->items[i], &floats[i]);
}

#define DESC gasi_turn
static const gasi_key TURN_ROWS[] = {
    {KEY(0, axis), VECTOR, REQUIRED, .about = "What it turns about."},
    {KEY(0, degrees), NUMBER, .unit = "degrees", .about = "How far it turns."}};
const gasi_keys GASI_TURN_KEYS = {TABLE("a turn", TURN_ROWS)};
#undef DESC

static void read_rotation(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                          gas_quat *rotation) {
    gasi_turn turn = {{0, 0, 0}, 0};
    if (node->type != GASI_MAP) {
        read_floats(reading, key, node, (float *)(void *)rotation);
        return;
    }
    if (!gasi_read_keys(reading, &GASI_TURN_KEYS, node, &turn)) return;
    if (key->unit_axis && gas_vec3_length(turn.axis) == 0) {
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "its `axis` has no length; give a direction, such as [0, 1, 0]");
        return;
    }
    const gas_vec3 axis = key->unit_axis ? gas_vec3_normalize(turn.axis) : turn.axis;
    *rotation = gas_quat_from_axis_angle(axis, turn.degrees * (GAS_PIF / 180));
}

static void read_choice(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                        void *member) {
    unsigned place;
    if (gasi_find_choice(key, node->text, &place))
        memcpy(member, &place, sizeof place);
    else
        gasi_refuse_value(reading, key, node);
}

/* ---- Names and text ---- */

/* Modelling programs write names such as mixamorig:Hips and Armature|Hand. */
/* Text that may be blank is no name, so it may also run over several lines. */
static const char *read_free_text(gasi_reading *reading, const gasi_yaml *node) {
    if (node->type == GASI_SCALAR) return node->text;
    gasi_complain(reading, node, GAS_ERROR_INVALID,
                  "expected text, not %s; put it in quotes if it starts with a brace or a bracket",
                  gasi_describe(node).text);
    return NULL;
}

static const char *read_text(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node) {
    const char *text = node->text;
    if (node->type != GASI_SCALAR || !node->count || node->folded)
        text = gasi_read_name(reading, node);
    const bool is_deliberate = node->quoted || strpbrk(node->text, ":|");
    if (key->declares)
        gasi_check_punctuation(reading, node, is_deliberate ? GASI_QUOTED_ITEM : GASI_BARE_ITEM);
    return text;
}

static const char *read_name(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node) {
    if (key->type == GASI_KEY_DEFINITION && gasi_is_code(key->kind))
        return gasi_read_code_name(reading, key->kind, node);
    return key->declares ? gasi_read_new_name(reading, node) : gasi_read_name(reading, node);
}

static const char *read_names(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node) {
    size_t size = 1;
    for (size_t i = 0; i < gasi_item_count(node); i++)
        size += strlen(gasi_item_at(node, i)->text) + 1;
    gasi_writer writer = gasi_writer_on(gasi_take(reading, size, 1), size);
    for (size_t i = 0; i < gasi_item_count(node); i++) {
        const char *name = read_name(reading, key, gasi_item_at(node, i));
        if (name) gasi_write(&writer, "%s%s", writer.length ? "," : "", name);
    }
    return writer.length ? writer.buffer : NULL;
}

static const char *join_items(gasi_reading *reading, const gasi_yaml *list) {
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]->text) + 2;
    gasi_writer writer = gasi_writer_on(gasi_take(reading, size, 1), size);
    for (size_t i = 0; i < list->count; i++) {
        const gasi_yaml *item = list->items[i];
        if (item->type == GASI_SCALAR && !strchr(item->text, ','))
            gasi_write(&writer, "%s%s", writer.length ? ", " : "", item->text);
        else
            gasi_complain(reading, item, GAS_ERROR_INVALID, "expected a name or a number, not %s",
                          gasi_describe(item).text);
    }
    return writer.buffer ? writer.buffer : "";
}

/* The library takes an option as text, and knows its type only when it links the node. */
static const char *read_literal(gasi_reading *reading, const gasi_yaml *node) {
    const char *text = node->text;
    if (node->type == GASI_LIST) return join_items(reading, node);
    if (gasi_member(node, "all") || gasi_member(node, "any") || gasi_member(node, "none"))
        text = gasi_read_condition(reading, node);
    else if (node->type == GASI_MAP)
        gasi_complain(
            reading, node, GAS_ERROR_INVALID,
            "expected a value, a list such as [1, 2, 3] or a condition of all, any and none, not this map");
    return text;
}

static const char *read_string(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node) {
    switch (key->type) {
    case GASI_KEY_TEXT:
        return key->may_be_blank ? read_free_text(reading, node) : read_text(reading, key, node);
    case GASI_KEY_LITERAL:
        return read_literal(reading, node);
    case GASI_KEY_FORMULA:
        if (node->type != GASI_SCALAR) gasi_refuse_value(reading, key, node);
        return node->type == GASI_SCALAR ? node->text : NULL;
    case GASI_KEY_CONDITION:
        return gasi_read_condition(reading, node);
    default:
        return key->several ? read_names(reading, key, node) : read_name(reading, key, node);
    }
}

void gasi_read_plain_value(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                           void *member) {
    bool value = key->opposite;
    switch (key->type) {
    case GASI_KEY_BOOL:
        gasi_read_bool(reading, node, &value);
        *(bool *)member = value != key->opposite;
        break;
    case GASI_KEY_CHOICE:
        read_choice(reading, key, node, member);
        break;
    case GASI_KEY_VECTOR:
        read_floats(reading, key, node, member);
        break;
    case GASI_KEY_ROTATION:
        read_rotation(reading, key, node, member);
        break;
    default:
        if (gasi_key_is_string(key))
            *(const char **)member = read_string(reading, key, node);
        else
            read_number(reading, key, node, member);
    }
}

/* JSON quotes every key, so here a number may be in quotes. */
static bool read_number_as_key(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                               void *member) {
    double number;
    if (gasi_parse_number(gasi_trim(gasi_slice_of(node->text)), &number) && fits(key, number)) {
        store_number(key, number, member);
        return true;
    }
    char expected[200];
    gasi_writer writer = gasi_writer_on(expected, sizeof expected);
    gasi_write_expected(&writer, key);
    return gasi_complain(reading, node, GAS_ERROR_INVALID, "each key here is %s, not %s%s",
                         expected, gasi_describe(node).text,
                         strchr(node->text, ':') ? "; put a space after the colon" : "");
}

bool gasi_read_entry_key(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                         void *member) {
    if (key->keys || key->type == GASI_KEY_CHOICE) {
        gasi_read_member(reading, key, node, member);
        return true;
    }
    if (!gasi_key_is_string(key)) return read_number_as_key(reading, key, node, member);
    if (key->declares)
        *(const char **)member = gasi_read_new_key(reading, node);
    else
        gasi_read_plain_value(reading, key, node, member);
    return *(const char **)member != NULL;
}
