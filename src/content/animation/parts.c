#include "content/animation/parts.h"

typedef GAS_LIST_OF(char) any_list;

void gasi_read_span(gasi_reading *reading, const gasi_yaml *node, void *field) {
    double seconds;
    gasi_read_number(reading, node, &seconds);
    const bool fits = seconds >= 0 && seconds <= GAS_MAX_CLIP_SECONDS;
    *(gas_time *)field = fits ? gas_seconds(seconds) : 0;
    if (!fits)
        gasi_complain(reading, node, GAS_ERROR_BAD_NUMBER, "expected seconds from 0 to %d, not %s",
                      GAS_MAX_CLIP_SECONDS, gasi_describe(node).text);
}

void gasi_read_rig_name(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type == GASI_SCALAR && node->count && !node->folded)
        *(const char **)field = node->text;
    else
        gasi_read_name(reading, node, field);
}

typedef struct axis_angle {
    gas_vec3 axis;
    float degrees;
} axis_angle;

static GASI_CONTENT_MAP(AXIS_ANGLE, "a rotation", GASI_KEY_OF(axis_angle, axis, gasi_read_vector),
                        GASI_KEY_OF(axis_angle, degrees, gasi_read_float));

void gasi_read_turn(gasi_reading *reading, const gasi_yaml *node, void *field) {
    float parts[4] = {0, 0, 0, 1};
    if (node->type == GASI_LIST && node->count == 4) {
        for (size_t i = 0; i < 4; i++)
            gasi_read_float(reading, node->items[i], &parts[i]);
    } else if (gasi_member(node, "axis")) {
        axis_angle turn = {{0, 0, 0}, 0};
        gasi_read_map(reading, node, &AXIS_ANGLE, &turn);
        const gas_quat rotation =
            gas_quat_from_axis_angle(turn.axis, turn.degrees * (GAS_PIF / 180));
        memcpy(parts, &rotation, sizeof parts);
    } else {
        gasi_complain(
            reading, node, GAS_ERROR_INVALID,
            "expected a rotation, as [x, y, z, w] or {axis: [x, y, z], degrees: 90}, not %s",
            gasi_describe(node).text);
    }
    memcpy(field, parts, sizeof parts);
}

void gasi_read_named_map(gasi_reading *reading, const gasi_yaml *node, const gasi_content_map *map,
                         void *into) {
    if (node->type == GASI_SCALAR)
        map->keys->read(reading, node, (char *)into + map->keys->offset);
    else
        gasi_read_map(reading, node, map, into);
}

GASI_LIST_READER(read_notifies, gas_notify_desc, "a notify",
                 GASI_KEY_OF(gas_notify_desc, name, gasi_read_name),
                 GASI_KEY_OF(gas_notify_desc, time, gasi_read_span),
                 GASI_KEY_OF(gas_notify_desc, duration, gasi_read_span))

void gasi_read_notifies(gasi_reading *reading, const gasi_yaml *node, void *field) {
    read_notifies(reading, node, field);
}

void gasi_read_pairs(gasi_reading *reading, const gasi_yaml *node, const gasi_content_map *pair,
                     size_t item_size, void *list) {
    char *items = gasi_expect_map(reading, node, pair->what)
                      ? gasi_take(reading, node->count, item_size)
                      : NULL;
    if (!items) return;
    for (size_t i = 0; i < 2 * (size_t)node->count; i++)
        pair->keys[i % 2].read(reading, node->items[i],
                               items + i / 2 * item_size + pair->keys[i % 2].offset);
    memcpy(list, &(any_list){items, node->count, item_size}, sizeof(any_list));
}

bool gasi_read_rig_map(gasi_loader *loader, const gasi_yaml *node, const gasi_content_map *map,
                       void *into) {
    const size_t before = loader->reading.problems.count;
    gasi_read_map(&loader->reading, node, map, into);
    const bool sound = loader->reading.problems.count == before && !loader->reading.stopped;
    if (!sound) loader->incomplete = true;
    return sound;
}
