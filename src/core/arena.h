/* Many small allocations that never move and end together. */
#ifndef GASI_ARENA_H
#define GASI_ARENA_H

#include "core/memory.h"

typedef struct gasi_arena_block gasi_arena_block;

typedef struct gasi_arena {
    char *next;
    size_t room;
    gasi_arena_block *current; /* NULL until something is taken. */
    gasi_arena_block *first;
    gasi_memory *memory;
} gasi_arena;

void *gasi_arena_grow(gasi_arena *arena, size_t size);

/* Aligned to 16 bytes from the block's start, and not initialised. NULL when out of memory. */
static inline void *gasi_arena_take(gasi_arena *arena, size_t size) {
    size = (size + 15) & ~(size_t)15;
    if (size >= arena->room) return gasi_arena_grow(arena, size);
    void *taken = arena->next;
    arena->next += size;
    arena->room -= size;
    return taken;
}

/* Forgets what was taken and keeps the memory. */
static inline void gasi_arena_reset(gasi_arena *arena) {
    arena->current = NULL;
    arena->room = 0;
}

void *gasi_arena_zeroed(gasi_arena *arena, size_t count, size_t item_size);
void *gasi_arena_copy(gasi_arena *arena, const void *bytes, size_t size);
/* Adds a terminator. */
char *gasi_arena_text(gasi_arena *arena, const char *text, size_t length);
void gasi_arena_free(gasi_arena *arena);
/* For an object that is to last as long as the arena. It frees nothing. */
gas_allocator gasi_arena_allocator(gasi_arena *arena);

#endif
