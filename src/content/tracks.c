/* The form of a timeline's track. Its keys are a map from time to value, and what a value is
 * depends on the track's `kind`, so they are read last. */
#include "content/schema.h"
#include "schema/rows.h"
#include "sequence/keys.h"

#define BOUNDED RANGE(-GASI_LARGEST_KEYED, GASI_LARGEST_KEYED)

/* A key's value, for each kind of track. A colour may have a fourth number. */
#define DESC gas_timeline_key
static const gasi_key VALUES[] = {
    [GAS_TRACK_FLOAT] = {KEY(0, value), NUMBER, BOUNDED},
    [GAS_TRACK_VECTOR] = {KEY(0, vector), VECTOR, BOUNDED},
    [GAS_TRACK_COLOUR] = {KEY(0, vector), VECTOR, BOUNDED},
    [GAS_TRACK_MOVEMENT] = {KEY(0, vector), VECTOR, BOUNDED},
    [GAS_TRACK_TOGGLE] = {KEY(0, value), BOOL},
    [GAS_TRACK_EVENT] = {KEY(0, name), NAME, DECLARES},
    [GAS_TRACK_CAMERA] = {KEY(0, name), NAME, .may_be_blank = true},
    [GAS_TRACK_RAIL] = {KEY(0, value), NUMBER, BOUNDED},
    [GAS_TRACK_LOOK_AT] = {KEY(0, name), NAME, .may_be_blank = true},
    [GAS_TRACK_ANIMATION] = {KEY(0, name), NAME, .may_be_blank = true}};
#undef DESC

/* The keys of a key that only some kinds of track take. */
#define OF(kind) (1U << GAS_TRACK_##kind)
static const struct {
    const char *name;
    unsigned kinds;
    const char *whose;
} SPECIAL[] = {{"facing", OF(MOVEMENT) | OF(RAIL), "a movement or a rail"},
               {"blend", OF(CAMERA) | OF(LOOK_AT), "a cut or a look-at"},
               {"field_of_view", OF(CAMERA), "a cut"},
               {"offset", OF(LOOK_AT), "a look-at"},
               {"section", OF(ANIMATION), "an animation"},
               {"rate", OF(ANIMATION), "an animation"}};

static bool takes_special(gas_track_kind kind, size_t special) {
    return SPECIAL[special].kinds >> kind & 1;
}

/* ---- Reading ---- */

/* Reads a key that has no member of its own, if the map has it. */
static void read_file_key(gasi_reading *reading, const gasi_keys *keys, const gasi_yaml *map,
                          const char *name, void *into) {
    const gasi_yaml *value = gasi_member(map, name);
    if (value) gasi_read_member(reading, gasi_find_key(keys, name, &(size_t){0}), value, into);
}

static void read_colour(gasi_reading *reading, const gasi_yaml *node, gas_timeline_key *key) {
    if (node->type != GASI_LIST || node->count < 3 || node->count > 4) {
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "expected [red, green, blue] or [red, green, blue, alpha], not %s",
                      gasi_describe(node).text);
        return;
    }
    gasi_yaml channels = *node;
    channels.count = 3;
    gasi_read_member(reading, &VALUES[GAS_TRACK_COLOUR], &channels, &key->vector);
    key->value = 1;
    if (node->count == 4)
        gasi_read_member(reading, &VALUES[GAS_TRACK_FLOAT], node->items[3], &key->value);
}

static void read_value(gasi_reading *reading, gas_track_kind kind, const gasi_yaml *node,
                       gas_timeline_key *key) {
    if (kind == GAS_TRACK_COLOUR) {
        read_colour(reading, node, key);
    } else if (kind == GAS_TRACK_TOGGLE) {
        bool on = false;
        gasi_read_member(reading, &VALUES[kind], node, &on);
        key->value = on;
    } else {
        gasi_read_member(reading, &VALUES[kind], node, (char *)key + VALUES[kind].offset);
    }
}

static void read_key(gasi_reading *reading, gas_track_kind kind, const gasi_yaml *node,
                     gas_timeline_key *key) {
    if (node->type != GASI_MAP) {
        read_value(reading, kind, node, key);
        return;
    }
    gasi_read_keys(reading, &GASI_TRACK_KEY_KEYS, node, key);
    read_file_key(reading, &GASI_TRACK_KEY_KEYS, node, "field_of_view", &key->value);
    read_file_key(reading, &GASI_TRACK_KEY_KEYS, node, "offset", &key->vector);
    read_file_key(reading, &GASI_TRACK_KEY_KEYS, node, "rate", &key->value);
    const gasi_yaml *value = gasi_member(node, "value");
    if (value)
        read_value(reading, kind, value, key);
    else if (!VALUES[kind].may_be_blank)
        gasi_complain(reading, node, GAS_ERROR_INVALID, "the key needs a `value`");
    for (size_t i = 0; i < GASI_COUNT(SPECIAL); i++)
        if (!takes_special(kind, i) && gasi_member(node, SPECIAL[i].name))
            gasi_complain(reading, node, GAS_ERROR_INVALID, "only %s has `%s`", SPECIAL[i].whose,
                          SPECIAL[i].name);
}

/* Several events may lie at one time. */
static bool is_several(gas_track_kind kind, const gasi_yaml *value) {
    return kind == GAS_TRACK_EVENT && value->type == GASI_LIST;
}

static size_t count_keys(gas_track_kind kind, const gasi_yaml *value) {
    return is_several(kind, value) ? value->count : 1;
}

static void read_keys(gasi_reading *reading, const gasi_yaml *map, gas_interpolation interpolation,
                      gas_timeline_track *track) {
    if (!gasi_expect_map(reading, map, "`keys`, such as {0: 1, 2.5: 0}")) return;
    const gas_track_kind kind = track->kind;
    size_t most = 0;
    for (size_t i = 0; i < map->count; i++)
        most += count_keys(kind, gasi_value_at(map, i));
    gas_timeline_key *keys = gasi_take(reading, most, sizeof *keys);
    track->keys.items = keys;

    for (size_t i = 0; keys && i < map->count && !reading->stopped; i++) {
        const gasi_yaml *value = gasi_value_at(map, i);
        double time;
        if (!gasi_read_entry_key(reading, gasi_map_key_of(&GASI_TRACK_KEY_KEYS),
                                 gasi_key_at(map, i), &time))
            continue;
        for (size_t item = 0; item < count_keys(kind, value); item++) {
            gas_timeline_key *key = &keys[track->keys.count++];
            *key = (gas_timeline_key){time, .interpolation = interpolation};
            read_key(reading, kind, is_several(kind, value) ? value->items[item] : value, key);
        }
    }
}

/* The keys of a track whose kind may be misread would all be blamed, so they are left. */
static void read_track(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                       void *into) {
    if (!gasi_read_keys(reading, key->keys, node, into)) return;
    gas_interpolation interpolation = GAS_LINEAR;
    read_file_key(reading, key->keys, node, "interpolation", &interpolation);
    read_keys(reading, gasi_member(node, "keys"), interpolation, into);
}

/* ---- The schema ---- */

static void describe_value(gasi_schema *schema, gas_track_kind kind) {
    if (kind != GAS_TRACK_COLOUR) {
        gasi_describe_value(schema, &VALUES[kind]);
        return;
    }
    gasi_json_string(&schema->json, "type", "array");
    gasi_json_count(&schema->json, "minItems", 3);
    gasi_json_count(&schema->json, "maxItems", 4);
    gasi_json_open_object(&schema->json, "items");
    gasi_describe_value(schema, &VALUES[GAS_TRACK_FLOAT]);
    gasi_json_close_object(&schema->json);
}

/* Two alternatives: the value, and a map that has it. */
static void describe_key(gasi_schema *schema, gas_track_kind kind) {
    gasi_json_writer *json = &schema->json;
    describe_value(schema, kind);
    gasi_next_alternative(schema);
    gasi_json_string(json, "type", "object");
    if (!VALUES[kind].may_be_blank) GASI_SCHEMA_TEXT(schema, "required", "[\"value\"]");
    gasi_json_open_object(json, "properties");
    gasi_json_open_object(json, "value");
    describe_value(schema, kind);
    gasi_json_close_object(json);
    for (size_t i = 0; i < GASI_COUNT(SPECIAL); i++)
        if (!takes_special(kind, i)) gasi_json_bool(json, SPECIAL[i].name, false);
    gasi_json_close_object(json);
}

static void describe_keys(gasi_schema *schema, gas_track_kind kind) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, "properties");
    gasi_json_open_object(json, "keys");
    gasi_json_open_object(json, "additionalProperties");
    gasi_begin_alternatives(schema);
    describe_key(schema, kind);
    if (kind == GAS_TRACK_EVENT) {
        gasi_next_alternative(schema);
        gasi_json_string(json, "type", "array");
        gasi_json_open_object(json, "items");
        gasi_begin_alternatives(schema);
        describe_key(schema, kind);
        gasi_end_alternatives(schema);
        gasi_json_close_object(json);
    }
    gasi_end_alternatives(schema);
    gasi_json_close_object(json);
    gasi_json_close_object(json);
    gasi_json_close_object(json);
}

static void describe_track(gasi_schema *schema, const gasi_keys *keys) {
    gasi_json_writer *json = &schema->json;
    gasi_describe_map(schema, keys);
    gasi_json_open_array(json, "allOf");
    gasi_slice names = gasi_list_of(gasi_find_key(keys, "kind", &(size_t){0})->choices);
    gas_track_kind kind = GAS_TRACK_FLOAT;
    for (gasi_slice name; gasi_list_next(&names, &name); kind++) {
        gasi_json_open_object(json, NULL);
        gasi_json_set_lines(json, false);
        gasi_describe_if(schema, "kind", name);
        gasi_json_open_object(json, "then");
        describe_keys(schema, kind);
        gasi_json_close_object(json);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
}

const gasi_form GASI_TRACK_FORM = {&GASI_TRACK_KEYS, false, read_track, describe_track};

/* What any kind of track may have as a key. Its track narrows that. */
static void describe_any_key(gasi_schema *schema, const gasi_keys *keys) {
    gasi_begin_alternatives(schema);
    gasi_describe_map(schema, keys);
    gasi_next_alternative(schema);
    GASI_SCHEMA_TEXT(schema, "not", "{\"type\": \"object\"}");
    gasi_json_open_object(&schema->json, "items");
    gasi_refer_to(schema, keys);
    gasi_json_close_object(&schema->json);
    gasi_end_alternatives(schema);
}

const gasi_form GASI_TRACK_KEY_FORM = {&GASI_TRACK_KEY_KEYS, false, NULL, describe_any_key};
