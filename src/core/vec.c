#include "core/vec.h"

bool gasi_vec_grow(gasi_heap *heap, gasi_vec *vec, size_t capacity, size_t item_size) {
    /* Most lists stay this short. */
    if (capacity > GASI_FEW_ITEMS && capacity < (size_t)vec->capacity * 2)
        capacity = (size_t)vec->capacity * 2;
    if (capacity > INT32_MAX / item_size) return false;
    capacity = gasi_units(capacity * item_size) * GASI_UNIT / item_size;
    const gasi_ref items = gasi_heap_take(heap, capacity * item_size);
    if (!items) return false;
    const uint32_t count = vec->count;
    if (vec->items) {
        memcpy(gasi_at(heap, items), gasi_vec_items(heap, vec), count * item_size);
        gasi_vec_free(heap, vec, item_size);
    }
    *vec = (gasi_vec){items, count, (uint32_t)capacity};
    return true;
}

void gasi_vec_free(gasi_heap *heap, gasi_vec *vec, size_t item_size) {
    if (vec->items) gasi_heap_give(heap, vec->items, vec->capacity * item_size);
    *vec = (gasi_vec){0};
}
