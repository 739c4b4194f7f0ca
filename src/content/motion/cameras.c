/* Cameras in content files. Angles are in degrees. */
#include "content/animation/parts.h"

static void read_degrees(gasi_reading *reading, const gasi_yaml *node, void *field) {
    float degrees = 0;
    gasi_read_float(reading, node, &degrees);
    const bool fits = degrees >= 0 && degrees <= 179;
    *(float *)field = fits ? GAS_DEGREES(degrees) : 0;
    if (!fits)
        gasi_complain(reading, node, GAS_ERROR_BAD_NUMBER, "expected degrees from 0 to 179, not %s",
                      gasi_describe(node).text);
}

static GASI_CONTENT_MAP(BOUNDS, "bounds", GASI_KEY_OF(gas_camera_bounds, low, gasi_read_vector),
                        GASI_KEY_OF(gas_camera_bounds, high, gasi_read_vector));

static void read_bounds(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_map(reading, node, &BOUNDS, field);
}

#define SETTING(member, reader) GASI_KEY_OF(gas_camera_settings, member, reader)
#define NUMBER(member) SETTING(member, gasi_read_float)
static GASI_CONTENT_MAP(SETTINGS, "a camera's settings",
                        GASI_CHOICE(gas_camera_settings, mode, "default, follow, group"),
                        SETTING(direction, gasi_read_vector), SETTING(field_of_view, read_degrees),
                        NUMBER(distance), NUMBER(size), NUMBER(height),
                        SETTING(lead, gasi_read_span), NUMBER(max_lead), NUMBER(padding),
                        NUMBER(margin), NUMBER(clearance), SETTING(fade, gasi_read_span),
                        SETTING(refit_interval, gasi_read_span),
                        SETTING(follows_one, gasi_read_bool), SETTING(never_lags, gasi_read_bool),
                        NUMBER(min_distance), NUMBER(max_distance), NUMBER(min_size),
                        NUMBER(max_size), SETTING(bounds, read_bounds), NUMBER(smoothing),
                        NUMBER(zoom_smoothing));

static void read_settings(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_camera_settings *settings = gasi_take(reading, 1, sizeof *settings);
    if (settings) gasi_read_map(reading, node, &SETTINGS, settings);
    *(const gas_camera_settings **)field = settings;
}

/* The names of the settings that a sound map gives as zero, found by reading each alone. */
static const char *zeroes_in(gasi_reading *reading, const gasi_yaml *map) {
    enum { ROOM = 512 };
    static const unsigned char NOTHING[sizeof(gas_camera_settings)] = {0};
    char *names = gasi_take(reading, ROOM, 1);
    if (!names) return NULL;
    gasi_writer writer = gasi_writer_on(names, ROOM);
    for (size_t i = 0; i < map->count; i++) {
        gasi_yaml pair = *map;
        gas_camera_settings alone;
        pair.items += 2 * i;
        pair.count = 1;
        memset(&alone, 0, sizeof alone);
        gasi_read_map(reading, &pair, &SETTINGS, &alone);
        if (!memcmp((const unsigned char *)&alone, NOTHING, sizeof NOTHING))
            gasi_write(&writer, "%s%s", *names ? ", " : "", gasi_key_at(map, i)->text);
    }
    return *names ? names : NULL;
}

#define RULE(member, reader) GASI_KEY_OF(gas_camera_override, member, reader)
static GASI_CONTENT_MAP(OVERRIDE, "a camera's volume", RULE(volume, gasi_read_name),
                        RULE(settings, read_settings), RULE(blend, gasi_read_span),
                        RULE(priority, gasi_read_integer), RULE(stays, gasi_read_bool),
                        RULE(added_by_game, gasi_read_bool));

static void read_override(gasi_reading *reading, const gasi_yaml *node, void *field) {
    const size_t before = reading->problems.count;
    const gasi_yaml *settings = gasi_member(node, "settings");
    gasi_read_map(reading, node, &OVERRIDE, field);
    if (reading->problems.count == before && settings && settings->type == GASI_MAP)
        ((gas_camera_override *)field)->zeroes = zeroes_in(reading, settings);
}

static void read_overrides(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_camera_override), read_override, field);
}

#define NOISE(member, reader) GASI_KEY_OF(gas_cue_shake, member, reader)
GASI_LIST_READER(read_shakes, gas_cue_shake, "a shake", NOISE(cue, gasi_read_name),
                 NOISE(intensity, gasi_read_float), NOISE(duration, gasi_read_span),
                 GASI_CHOICE(gas_cue_shake, falloff, "linear, quadratic, steady"),
                 NOISE(angle, read_degrees), NOISE(frequency, gasi_read_float),
                 NOISE(reach, gasi_read_float), NOISE(own, gasi_read_bool))

#define KEY(member, reader) GASI_KEY_OF(gas_camera_desc, member, reader)
static GASI_CONTENT_MAP(CAMERA, "a camera", KEY(settings, read_settings),
                        KEY(targets, gasi_read_condition), KEY(dead_if, gasi_read_condition),
                        KEY(volumes, read_overrides), KEY(shakes, read_shakes),
                        KEY(on_request, gasi_read_bool), KEY(orthographic, gasi_read_bool),
                        KEY(horizontal_field, gasi_read_bool), KEY(own_forward, gasi_read_vector),
                        KEY(own_up, gasi_read_vector), KEY(up, gasi_read_vector));

void gasi_read_camera(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_camera_desc camera = {.name = name};
    const size_t before = loader->reading.problems.count;
    gasi_read_map(&loader->reading, value, &CAMERA, &camera);
    /* The check would find the same faults again. */
    if (loader->reading.problems.count > before) camera = (gas_camera_desc){.name = name};
    gasi_note_place(loader, GAS_KIND_CAMERA, name, key, value, false);
    gas_define_camera(loader->defs, &camera);
}
