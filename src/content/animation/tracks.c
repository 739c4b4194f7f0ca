/* A joint's track. Files give its keys as a map from times to values, and C as two arrays of
 * floats.
 */
#include "content/schema.h"
#include "pose/keys.h"

/* A cubic key is a list of three values. */
static void read_values(gasi_reading *reading, const gasi_key *value, const gasi_yaml *node,
                        bool is_cubic, float *numbers) {
    if (!is_cubic) {
        gasi_read_plain_value(reading, value, node, numbers);
    } else if (node->type == GASI_LIST && node->count == 3) {
        for (size_t i = 0; i < 3; i++)
            gasi_read_plain_value(reading, value, node->items[i],
                                  numbers + i * value->size / sizeof(float));
    } else {
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a cubic key is [arriving tangent, value, leaving tangent]");
    }
}

/* `part` is the row of its translation, rotation or scale. */
static void read_keys(gasi_reading *reading, const gasi_key *part, const gasi_yaml *map,
                      gas_joint_track_desc *track) {
    const gasi_key *time = gasi_map_key_of(part->keys);
    const gasi_key *value = gasi_shorthand_of(part->keys);
    const bool is_cubic = track->interpolation == GAS_CUBIC;
    const size_t width = value->size / sizeof(float) * (is_cubic ? 3 : 1);
    if (!gasi_expect_map(reading, map, "a track's keys, as {seconds: value}")) return;
    float *times = gasi_take(reading, map->count, (1 + width) * sizeof(float));
    if (!times) return;

    float *values = times + map->count;
    for (size_t i = 0; i < map->count; i++) {
        gasi_read_entry_key(reading, time, gasi_key_at(map, i), &times[i]);
        read_values(reading, value, gasi_value_at(map, i), is_cubic, values + i * width);
    }
    track->count = map->count;
    track->times = times;
    track->values = values;
}

static void read_track(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                       void *track) {
    if (!gasi_read_keys(reading, key->keys, node, track)) return;
    GASI_EACH_KEY(part, key->keys) {
        const gasi_yaml *map = part->one_of ? gasi_member(node, part->name) : NULL;
        if (map) read_keys(reading, part, map, track);
    }
}

const gasi_form GASI_JOINT_TRACK_FORM = {&GASI_JOINT_TRACK_KEYS, false, read_track,
                                         gasi_describe_map};
