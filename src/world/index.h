/* A sorted list on an actor that leads to records. */
#ifndef GASI_WORLD_INDEX_H
#define GASI_WORLD_INDEX_H

#include "world/records.h"

/* Sorted by the first three, in this order. */
typedef struct gasi_index_row {
    uint64_t key;
    uint64_t serial;
    uint32_t detail;
    gasi_ref record;
} gasi_index_row;

extern const gasi_layout GASI_INDEX_ROW;

/* The place of the first row that comes after `row`. */
size_t gasi_index_place_after(const gasi_index_row *rows, size_t count, const gasi_index_row *row);

/* Adding a row that is there, or removing one that is not, does nothing. */
void gasi_set_indexed(gas_world *world, gasi_actor *actor, unsigned list, gasi_index_row row,
                      bool present);

/* Moves `row` on to the next one whose key is below `end`, so the list may change between calls.
 * Start from a row with only a key. */
bool gasi_index_next_slowly(const gas_world *world, const gasi_actor *actor, unsigned list,
                            gasi_index_row *row, uint64_t end);

static inline bool gasi_index_next(const gas_world *world, const gasi_actor *actor, unsigned list,
                                   gasi_index_row *row, uint64_t end) {
    return gasi_count(world, actor, list) && gasi_index_next_slowly(world, actor, list, row, end);
}

#endif
