/* Names: what makes one well formed, a map from them, and the nearest one to a mistake. */
#ifndef GASI_NAMES_H
#define GASI_NAMES_H

#include "core/arena.h"
#include "core/text.h"

#include <gaskit/tags.h>

/* A dotted name with the spaces around its segments dropped. */
typedef struct gasi_name {
    size_t length;
    size_t depth;
    char text[GAS_MAX_NAME_BYTES + 1];
} gasi_name;

/* `what` names its kind in the error, as "tag". */
gas_status gasi_name_read(gasi_name *name, gasi_slice text, const char *what, gas_error *error);

static inline gasi_slice gasi_name_slice(const gasi_name *name) {
    return (gasi_slice){name->text, name->length};
}

/* Ignores ASCII case. Entries come from the arena; keys are borrowed. */
typedef struct gasi_name_entry gasi_name_entry;
typedef struct gasi_name_map {
    gasi_name_entry *entries;
} gasi_name_map;

void *gasi_name_map_find(const gasi_name_map *map, gasi_slice key);
bool gasi_name_map_add(gasi_name_map *map, gasi_arena *arena, gasi_slice key, void *value);
void gasi_name_map_remove(gasi_name_map *map, gasi_memory *memory, gasi_slice key);
void gasi_name_map_free(gasi_name_map *map, gasi_memory *memory);

/* Offer it every valid name, then ask for the hint. */
typedef struct gasi_nearest {
    gasi_slice wanted;
    const char *best;
    size_t distance;
} gasi_nearest;

gasi_nearest gasi_nearest_to(gasi_slice wanted);
void gasi_nearest_offer(gasi_nearest *nearest, const char *name);
void gasi_nearest_offer_map(gasi_nearest *nearest, const gasi_name_map *map);

/* "; did you mean 'X'?". If nothing is near, what is wrong with its punctuation, or "". */
typedef struct gasi_hint {
    char text[160];
} gasi_hint;
gasi_hint gasi_nearest_hint(const gasi_nearest *nearest);

/* A hint costs a pass over every name, so a call with many errors gives hints for this many. */
enum { GASI_MAX_HINTS = 100 };

#endif
