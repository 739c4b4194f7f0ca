/* Reading what callers pass: descriptors that may be NULL, and lists that have a stride. */
#ifndef GASI_DESCRIPTORS_H
#define GASI_DESCRIPTORS_H

#include <gaskit/base.h>

#include <string.h>

/* The caller's descriptor, or for NULL a zeroed one that lasts until the end of the block. */
#define GASI_OR_ZEROED(type, desc) ((desc) ? (desc) : &(const type){0})

/* Any GAS_LIST_OF, for code that does not know the type of its items. */
typedef struct gasi_items {
    const void *items;
    size_t count;
    size_t stride; /* 0 is the size of an item. */
} gasi_items;

#define GASI_ITEMS_OF(list)                                                                        \
    { (list).items, (list).count, (list).stride }

static inline const void *gasi_item_of(gasi_items list, size_t index, size_t item_size) {
    return (const char *)list.items + index * (list.stride ? list.stride : item_size);
}

/* Copies an item. Members that lie past a short stride are zero. */
static inline void gasi_copy_item(void *item, size_t item_size, gasi_items list, size_t index) {
    const bool is_short = list.stride && list.stride < item_size;
    if (is_short) memset(item, 0, item_size);
    memcpy(item, gasi_item_of(list, index, item_size), is_short ? list.stride : item_size);
}

#define GASI_COPY_ITEM(item, list, index)                                                          \
    gasi_copy_item(item, sizeof *(item), (gasi_items)GASI_ITEMS_OF(list), index)

#endif
