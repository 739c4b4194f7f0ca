/* What the readers of animation's definitions share. */
#ifndef GASI_CONTENT_ANIMATION_PARTS_H
#define GASI_CONTENT_ANIMATION_PARTS_H

#include "content/sections.h"

#include <gaskit/gltf.h>

gasi_value_reader gasi_read_span;     /* gas_time, from seconds that are not below 0 */
gasi_value_reader gasi_read_rig_name; /* const char *: any text, as a glTF file may have it */
gasi_value_reader gasi_read_turn;     /* gas_quat, from [x, y, z, w] or {axis, degrees} */
gasi_value_reader gasi_read_notifies;

/* A map or, standing for one with nothing but its first key, a name. */
void gasi_read_named_map(gasi_reading *reading, const gasi_yaml *node, const gasi_content_map *map,
                         void *into);

/* Defines `name`, which reads a list of such maps into a descriptor's list of `type`. */
#define GASI_LIST_READER(name, type, what, ...)                                                    \
    static GASI_CONTENT_MAP(name##_KEYS, what, __VA_ARGS__);                                       \
    static void name##_item(gasi_reading *reading, const gasi_yaml *node, void *field) {           \
        gasi_read_named_map(reading, node, &name##_KEYS, field);                                   \
    }                                                                                              \
    static void name(gasi_reading *reading, const gasi_yaml *node, void *field) {                  \
        gasi_read_list(reading, node, sizeof(type), name##_item, field);                           \
    }

/* Fills a descriptor's list from a map: `pair` gives the offset and the reader of each key, and
 * then of each value. */
void gasi_read_pairs(gasi_reading *reading, const gasi_yaml *node, const gasi_content_map *pair,
                     size_t item_size, void *list);

/* Reads a definition's map. If anything in it is wrong, the check at the end of the load is left
 * out, as it would find the same faults again. Says whether all was well. */
bool gasi_read_rig_map(gasi_loader *loader, const gasi_yaml *node, const gasi_content_map *map,
                       void *into);

/* The glTF file at the path in this node, which lasts as long as the load. NULL on failure. */
const gas_gltf *gasi_read_model(gasi_loader *loader, const gasi_yaml *path);

#endif
