/* Timelines. A track's keys are a map from time to value. */
#include "content/sequence/options.h"
#include "core/numbers.h"

typedef struct key_parts {
    gas_timeline_key key;
    const gasi_yaml *value;
} key_parts;

#define PART(name, member, reader) GASI_KEY_AS(name, key_parts, key.member, reader)
static GASI_CONTENT_MAP(KEY, "a key", GASI_KEY_OF(key_parts, value, gasi_read_yaml),
                        PART("facing", facing, gasi_read_vector),
                        {"interpolation", offsetof(key_parts, key.interpolation), NULL,
                         GASI_INTERPOLATIONS},
                        PART("blend", blend, gasi_read_number),
                        PART("field_of_view", value, gasi_read_number));

static void read_colour(gasi_reading *reading, const gasi_yaml *node, gas_timeline_key *key) {
    if (node->type != GASI_LIST || node->count < 3 || node->count > 4) {
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "expected [red, green, blue] or [red, green, blue, alpha], not %s",
                      gasi_describe(node).text);
        return;
    }
    gasi_yaml channels = *node;
    channels.count = 3;
    gasi_read_vector(reading, &channels, &key->vector);
    key->value = 1;
    if (node->count == 4) gasi_read_number(reading, node->items[3], &key->value);
}

static void read_value(gasi_reading *reading, const gasi_yaml *node, gas_track_kind kind,
                       gas_timeline_key *key) {
    bool on = false;
    if (kind == GAS_TRACK_FLOAT) gasi_read_number(reading, node, &key->value);
    if (kind == GAS_TRACK_VECTOR || kind == GAS_TRACK_MOVEMENT)
        gasi_read_vector(reading, node, &key->vector);
    if (kind == GAS_TRACK_COLOUR) read_colour(reading, node, key);
    if (kind == GAS_TRACK_TOGGLE) gasi_read_bool(reading, node, &on);
    if (on) key->value = 1;
    if (kind == GAS_TRACK_EVENT) gasi_read_new_name(reading, node, (void *)&key->name);
    if (kind == GAS_TRACK_CAMERA && node->type != GASI_NULL)
        gasi_read_name(reading, node, (void *)&key->name);
}

static void read_key(gasi_reading *reading, const gasi_yaml *node, gas_track_kind kind,
                     gas_timeline_key *key) {
    key_parts parts = {*key, node->type == GASI_MAP ? NULL : node};
    if (!parts.value) gasi_read_map(reading, node, &KEY, &parts);
    if (parts.value)
        read_value(reading, parts.value, kind, &parts.key);
    else if (kind != GAS_TRACK_CAMERA)
        gasi_complain(reading, node, GAS_ERROR_INVALID, "the key needs a `value`");
    if ((gasi_member(node, "facing") && kind != GAS_TRACK_MOVEMENT) ||
        ((gasi_member(node, "blend") || gasi_member(node, "field_of_view")) &&
         kind != GAS_TRACK_CAMERA))
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "only a movement has `facing`, and only a cut `blend` and `field_of_view`");
    *key = parts.key;
}

typedef struct track_parts {
    gas_timeline_track track;
    gas_interpolation interpolation;
    const gasi_yaml *keys;
} track_parts;

/* Several events may lie at one time. */
static size_t keys_in(const gasi_yaml *value, gas_track_kind kind) {
    return kind == GAS_TRACK_EVENT && value->type == GASI_LIST ? value->count : 1;
}

static void read_keys(gasi_reading *reading, track_parts *parts) {
    const gasi_yaml *map = parts->keys;
    const gas_track_kind kind = parts->track.kind;
    if (!gasi_expect_map(reading, map, "keys, such as {0: 1, 2.5: 0}")) return;
    size_t count = 0;
    for (size_t i = 0; i < map->count; i++)
        count += keys_in(gasi_value_at(map, i), kind);
    gas_timeline_key *keys = gasi_take(reading, count, sizeof *keys);
    parts->track.keys.items = keys;
    for (size_t i = 0; keys && i < map->count; i++) {
        const gasi_yaml *value = gasi_value_at(map, i);
        const gasi_yaml *at = gasi_key_at(map, i);
        double time;
        if (!gasi_parse_number(gasi_trim(gasi_slice_of(at->text)), &time)) {
            gasi_complain(reading, at, GAS_ERROR_INVALID,
                          "a key's time is a number of seconds, not %s%s", gasi_describe(at).text,
                          strchr(at->text, ':') ? "; put a space after the colon" : "");
            continue;
        }
        for (size_t item = 0; item < keys_in(value, kind); item++) {
            gas_timeline_key *key = &keys[parts->track.keys.count];
            *key = (gas_timeline_key){time, .interpolation = parts->interpolation};
            read_key(reading,
                     kind == GAS_TRACK_EVENT && value->type == GASI_LIST ? value->items[item]
                                                                         : value,
                     kind, key);
            parts->track.keys.count += kind != GAS_TRACK_EVENT || key->name;
        }
    }
}

#define KINDS "float, vector, colour, movement, toggle, event, camera"
#define OF_TRACK(member, reader) GASI_KEY_AS(#member, track_parts, track.member, reader)
static GASI_CONTENT_MAP(TRACK, "a track", {"kind", offsetof(track_parts, track.kind), NULL, KINDS},
                        OF_TRACK(group, gasi_read_name), OF_TRACK(relative, gasi_read_bool),
                        OF_TRACK(fires_on_seek, gasi_read_bool),
                        GASI_CHOICE(track_parts, interpolation, GASI_INTERPOLATIONS),
                        GASI_KEY_OF(track_parts, keys, gasi_read_yaml));

static void read_track(gasi_reading *reading, const gasi_yaml *node, void *field) {
    static const gas_timeline_key HARMLESS[] = {{.time = 1}};
    gas_timeline_track *track = field;
    track_parts parts = {.track = *track};
    const size_t before = reading->problems.count;
    if (gasi_read_map(reading, node, &TRACK, &parts) && !gasi_member(node, "kind"))
        gasi_complain(reading, node, GAS_ERROR_INVALID, "the track needs a `kind`: " KINDS);
    if (reading->problems.count > before)
        parts.track = (gas_timeline_track){track->name, .keys = GAS_ARRAY(HARMLESS)};
    else if (parts.keys)
        read_keys(reading, &parts);
    *track = parts.track;
}

static void read_tracks(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_named(reading, node, "tracks", sizeof(gas_timeline_track), read_track, field);
}

static void read_group(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type != GASI_NULL)
        gasi_read_new_name(reading, node, (void *)&((gas_timeline_group *)field)->actor);
}

static void read_groups(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_named(reading, node, "groups, such as {Door: ExitDoor, Lens: }",
                    sizeof(gas_timeline_group), read_group, field);
}

static GASI_CONTENT_MAP(TIMELINE, "a timeline",
                        GASI_KEY_OF(gas_timeline_desc, length, gasi_read_number),
                        GASI_KEY_OF(gas_timeline_desc, groups, read_groups),
                        GASI_KEY_OF(gas_timeline_desc, tracks, read_tracks));

void gasi_read_timeline(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_timeline_desc timeline = {.name = name};
    gasi_read_map(&loader->reading, value, &TIMELINE, &timeline);
    gasi_note_place(loader, GAS_KIND_TIMELINE, name, key, value, false);
    gas_define_timeline(loader->defs, &timeline);
}
