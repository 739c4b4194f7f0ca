/* A sorted list on an actor that leads to records.
 *
 * One actor's index can have a row for every other actor, as a boss's has for the effects that
 * follow its Power. So the rows are kept in pages, and a change moves at most one page's worth. */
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

/* What the list holds. So gasi_count says only whether an index is empty. */
extern const gasi_layout GASI_INDEX_PAGE;

/* Adding a row that is there, or removing one that is not, does nothing. Says whether the index has
 * changed. */
bool gasi_set_indexed(gas_world *world, gasi_actor *actor, unsigned list, gasi_index_row row,
                      bool present);

bool gasi_index_next_slowly(const gas_world *world, const gasi_actor *actor, unsigned list,
                            gasi_index_row *row, uint64_t end);

/* Moves `row` on to the next one whose key is below `end`, so the list may change between calls.
 * Start from a row with only a key. */
static inline bool gasi_index_next(const gas_world *world, const gasi_actor *actor, unsigned list,
                                   gasi_index_row *row, uint64_t end) {
    return gasi_count(world, actor, list) && gasi_index_next_slowly(world, actor, list, row, end);
}

/* The same for an index whose details are topics, to the next row that may want the notice. */
bool gasi_index_next_on_topic(const gas_world *world, const gasi_actor *actor, unsigned list,
                              gasi_index_row *row, const gas_notice *notice);

#endif
