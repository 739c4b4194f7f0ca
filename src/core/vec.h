/* A growing array in the heap. Zeroed, it is empty. Its items move when it grows. */
#ifndef GASI_VEC_H
#define GASI_VEC_H

#include "core/heap.h"

#include <string.h>

typedef struct gasi_vec {
    gasi_ref items;
    uint32_t count;
    uint32_t capacity;
} gasi_vec;

/* So few move faster one by one than through a call. */
enum { GASI_FEW_ITEMS = 4 };

bool gasi_vec_grow(gasi_heap *heap, gasi_vec *vec, size_t capacity, size_t item_size);
void gasi_vec_free(gasi_heap *heap, gasi_vec *vec, size_t item_size);

/* Never NULL, even when it is empty. */
static inline void *gasi_vec_items(const gasi_heap *heap, const gasi_vec *vec) {
    return gasi_at(heap, vec->items);
}

static inline bool gasi_vec_reserve(gasi_heap *heap, gasi_vec *vec, size_t more, size_t item_size) {
    return more <= vec->capacity - vec->count ||
           gasi_vec_grow(heap, vec, vec->count + more, item_size);
}

/* Returns the new item, not initialised, or NULL. */
GASI_ALWAYS_INLINE void *gasi_vec_insert(gasi_heap *heap, gasi_vec *vec, size_t index,
                                         size_t item_size) {
    if (!gasi_vec_reserve(heap, vec, 1, item_size)) return NULL;
    char *item = (char *)gasi_vec_items(heap, vec) + index * item_size;
    if (vec->count - index > GASI_FEW_ITEMS) {
        memmove(item + item_size, item, (vec->count - index) * item_size);
    } else {
        for (size_t after = vec->count - index; after; after--)
            memcpy(item + after * item_size, item + (after - 1) * item_size, item_size);
    }
    vec->count++;
    return item;
}

GASI_ALWAYS_INLINE void gasi_vec_remove(gasi_heap *heap, gasi_vec *vec, size_t index,
                                        size_t item_size) {
    if (index == --vec->count) return;
    char *item = (char *)gasi_vec_items(heap, vec) + index * item_size;
    if (vec->count - index > GASI_FEW_ITEMS) {
        memmove(item, item + item_size, (vec->count - index) * item_size);
        return;
    }
    for (size_t left = vec->count - index; left; left--, item += item_size)
        memcpy(item, item + item_size, item_size);
}

#endif
