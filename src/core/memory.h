/* The user's allocator with a byte count and a budget, and a growing array on top of it. */
#ifndef GASI_MEMORY_H
#define GASI_MEMORY_H

#include <gaskit/base.h>

typedef struct gasi_memory {
    gas_allocator allocator;
    size_t used;
    size_t budget; /* 0 is no limit. */
} gasi_memory;

/* False if only one of the allocator's functions is given. */
bool gasi_memory_init(gasi_memory *memory, gas_allocator allocator, gas_error *error);
void *gasi_allocate(gasi_memory *memory, size_t size);
void *gasi_allocate_zeroed(gasi_memory *memory, size_t size);
/* `memory` may lie inside the block. */
void gasi_release(gasi_memory *memory, void *block, size_t size);

typedef struct gasi_array {
    void *items;
    size_t count;
    size_t capacity;
} gasi_array;

bool gasi_array_reserve(gasi_memory *memory, gasi_array *array, size_t capacity, size_t item_size);
void gasi_array_free(gasi_memory *memory, gasi_array *array, size_t item_size);

/* Returns the new last item, not initialised, or NULL. Earlier items may move. */
static inline void *gasi_array_push(gasi_memory *memory, gasi_array *array, size_t item_size) {
    if (array->count == array->capacity &&
        !gasi_array_reserve(memory, array, array->count + 1, item_size))
        return NULL;
    return (char *)array->items + array->count++ * item_size;
}

#endif
