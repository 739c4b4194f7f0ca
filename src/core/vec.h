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
    return !GASI_UNLIKELY(more > vec->capacity - vec->count) ||
           gasi_vec_grow(heap, vec, vec->count + more, item_size);
}

/* Moves the items from `item` to `end` up by one. */
GASI_ALWAYS_INLINE void gasi_open_gap(void *item, void *end, size_t item_size) {
    const size_t bytes = (size_t)((char *)end - (char *)item);
    if (bytes > GASI_FEW_ITEMS * item_size) {
        memmove((char *)item + item_size, item, bytes);
        return;
    }
    for (char *to = end; to != item; to -= item_size)
        memcpy(to, to - item_size, item_size);
}

/* Moves those after `item` down over it. */
GASI_ALWAYS_INLINE void gasi_close_gap(void *item, void *end, size_t item_size) {
    char *from = (char *)item + item_size;
    if ((size_t)((char *)end - from) > GASI_FEW_ITEMS * item_size) {
        memmove(item, from, (size_t)((char *)end - from));
        return;
    }
    for (; from != end; from += item_size)
        memcpy(from - item_size, from, item_size);
}

/* Returns the new item, not initialised, or NULL. */
GASI_ALWAYS_INLINE void *gasi_vec_insert(gasi_heap *heap, gasi_vec *vec, size_t index,
                                         size_t item_size) {
    if (!gasi_vec_reserve(heap, vec, 1, item_size)) return NULL;
    char *items = gasi_vec_items(heap, vec);
    gasi_open_gap(items + index * item_size, items + vec->count++ * item_size, item_size);
    return items + index * item_size;
}

GASI_ALWAYS_INLINE void gasi_vec_remove(gasi_heap *heap, gasi_vec *vec, size_t index,
                                        size_t item_size) {
    char *items = gasi_vec_items(heap, vec);
    gasi_close_gap(items + index * item_size, items + vec->count-- * item_size, item_size);
}

#endif
