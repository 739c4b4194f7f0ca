#include "core/arena.h"

#include <string.h>

enum { HEADER = 16, SMALLEST_BLOCK = 2048, LARGEST_DOUBLING = 1 << 20 };

struct gasi_arena_block {
    gasi_arena_block *next;
    size_t size;
};

void *gasi_arena_grow(gasi_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    gasi_arena_block **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link || (*link)->size < size) {
        size_t wanted = arena->current ? arena->current->size * 2 : SMALLEST_BLOCK;
        if (wanted > LARGEST_DOUBLING) wanted = LARGEST_DOUBLING;
        if (wanted < size) wanted = size;
        gasi_arena_block *block = gasi_allocate(arena->memory, HEADER + wanted);
        if (!block) return NULL;
        *block = (gasi_arena_block){*link, wanted};
        *link = block;
    }
    arena->current = *link;
    char *start = (char *)arena->current + HEADER;
    arena->next = start + size;
    arena->room = arena->current->size - size;
    return start;
}

void *gasi_arena_zeroed(gasi_arena *arena, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size) return NULL;
    void *items = gasi_arena_take(arena, count * item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void *gasi_arena_copy(gasi_arena *arena, const void *bytes, size_t size) {
    void *copy = gasi_arena_take(arena, size);
    if (copy && size) memcpy(copy, bytes, size);
    return copy;
}

char *gasi_arena_text(gasi_arena *arena, const char *text, size_t length) {
    char *copy = gasi_arena_take(arena, length + 1);
    if (!copy) return NULL;
    if (length) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void gasi_arena_free(gasi_arena *arena) {
    while (arena->first) {
        gasi_arena_block *block = arena->first;
        arena->first = block->next;
        gasi_release(arena->memory, block, HEADER + block->size);
    }
    gasi_arena_reset(arena);
}

static void *take(size_t size, void *arena) {
    return gasi_arena_take(arena, size);
}

static void leave(void *block, size_t size, void *arena) {
    (void)block, (void)size, (void)arena;
}

gas_allocator gasi_arena_allocator(gasi_arena *arena) {
    return (gas_allocator){take, leave, arena};
}
