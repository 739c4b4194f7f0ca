#include "world/index.h"

const gasi_layout GASI_INDEX_ROW = {sizeof(gasi_index_row), 0, NULL};

static int compare(const gasi_index_row *a, const gasi_index_row *b) {
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    if (a->serial != b->serial) return a->serial < b->serial ? -1 : 1;
    return (a->detail > b->detail) - (a->detail < b->detail);
}

size_t gasi_index_place_after(const gasi_index_row *rows, size_t count, const gasi_index_row *row) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (compare(&rows[middle], row) <= 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void gasi_set_indexed(gas_world *world, gasi_actor *actor, unsigned list, gasi_index_row row,
                      bool present) {
    const gasi_index_row *rows = gasi_rows(world, actor, list);
    const size_t place = gasi_index_place_after(rows, gasi_count(world, actor, list), &row);
    if (present == (place && !compare(&rows[place - 1], &row))) return;
    if (present) {
        gasi_index_row *added =
            gasi_insert(world, gasi_open_list(world, actor, list), place, sizeof row);
        if (added) *added = row;
    } else {
        gasi_vec_remove(&world->heap, gasi_used_list(world, actor, list), place - 1, sizeof row);
    }
}

bool gasi_index_next_slowly(const gas_world *world, const gasi_actor *actor, unsigned list,
                            gasi_index_row *row, uint64_t end) {
    const gasi_index_row *rows = gasi_rows(world, actor, list);
    const size_t place = gasi_index_place_after(rows, gasi_count(world, actor, list), row);
    if (place == gasi_count(world, actor, list) || rows[place].key >= end || world->failed)
        return false;
    *row = rows[place];
    return true;
}
