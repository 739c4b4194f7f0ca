#include "core/memory.h"

#include "core/problems.h"

#include <stdlib.h>
#include <string.h>

static void *default_allocate(size_t size, void *user) {
    (void)user;
    return malloc(size);
}

static void default_release(void *block, size_t size, void *user) {
    (void)size;
    (void)user;
    free(block);
}

bool gasi_memory_init(gasi_memory *memory, gas_allocator allocator, gas_error *error) {
    if (!allocator.allocate != !allocator.release) {
        gasi_set_error(error, GAS_ERROR_NULL, "an allocator needs both allocate and release");
        return false;
    }
    if (!allocator.allocate) allocator = (gas_allocator){default_allocate, default_release, NULL};
    *memory = (gasi_memory){.allocator = allocator};
    return true;
}

void *gasi_allocate(gasi_memory *memory, size_t size) {
    if (memory->budget && (size > memory->budget || memory->used > memory->budget - size))
        return NULL;
    void *block = memory->allocator.allocate(size ? size : 1, memory->allocator.user);
    if (block) memory->used += size;
    return block;
}

void *gasi_allocate_zeroed(gasi_memory *memory, size_t size) {
    void *block = gasi_allocate(memory, size);
    return block ? memset(block, 0, size) : NULL;
}

void gasi_release(gasi_memory *memory, void *block, size_t size) {
    if (!block) return;
    memory->used -= size;
    memory->allocator.release(block, size ? size : 1, memory->allocator.user);
}

bool gasi_array_reserve(gasi_memory *memory, gasi_array *array, size_t capacity, size_t item_size) {
    if (capacity <= array->capacity) return true;
    if (capacity > SIZE_MAX / 2 / item_size) return false;
    if (capacity < array->capacity * 2) capacity = array->capacity * 2;
    if (capacity < 8) capacity = 8;
    void *items = gasi_allocate(memory, capacity * item_size);
    if (!items) return false;
    if (array->count) memcpy(items, array->items, array->count * item_size);
    gasi_release(memory, array->items, array->capacity * item_size);
    array->items = items;
    array->capacity = capacity;
    return true;
}

void gasi_array_free(gasi_memory *memory, gasi_array *array, size_t item_size) {
    gasi_release(memory, array->items, array->capacity * item_size);
    *array = (gasi_array){0};
}
