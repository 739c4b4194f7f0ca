/* Volumes. */
#include "content/sections.h"

typedef struct turn {
    gas_vec3 axis;
    float degrees;
} turn;

static GASI_CONTENT_MAP(TURN, "a rotation", GASI_KEY_OF(turn, axis, gasi_read_vector),
                        GASI_KEY_OF(turn, degrees, gasi_read_float));

static void read_rotation(gasi_reading *reading, const gasi_yaml *node, void *field) {
    turn given = {{0, 0, 0}, 0};
    if (gasi_read_map(reading, node, &TURN, &given) && gas_vec3_length(given.axis) == 0)
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a rotation is {axis: [x, y, z], degrees: n}");
    else
        *(gas_quat *)field = gas_quat_from_axis_angle(gas_vec3_normalize(given.axis),
                                                      given.degrees * (GAS_PIF / 180));
}

static GASI_CONTENT_MAP(VOLUME, "a volume", GASI_KEY_OF(gas_volume_desc, centre, gasi_read_vector),
                        GASI_KEY_OF(gas_volume_desc, radius, gasi_read_float),
                        GASI_KEY_OF(gas_volume_desc, size, gasi_read_vector),
                        GASI_KEY_OF(gas_volume_desc, rotation, read_rotation));

void gasi_read_volume(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_volume_desc volume = {.name = name};
    const size_t before = loader->reading.problems.count;
    gasi_read_map(&loader->reading, value, &VOLUME, &volume);
    if (loader->reading.problems.count > before) volume = (gas_volume_desc){name, .radius = 1};
    gasi_note_place(loader, GAS_KIND_VOLUME, name, key, value, false);
    gas_define_volume(loader->defs, &volume);
}
