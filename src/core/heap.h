/* The memory of a world's state. Blocks never move, and name one another by 32-bit references, so
 * copying the heap's bytes copies the state. */
#ifndef GASI_HEAP_H
#define GASI_HEAP_H

#include "core/compiler.h"
#include "core/memory.h"

/* In units of 16 bytes; 0 is none. */
typedef uint32_t gasi_ref;

enum {
    GASI_UNIT = 16,
    GASI_PAGE_SHIFT = 10,
    GASI_PAGE_UNITS = 1 << GASI_PAGE_SHIFT,
    GASI_EXACT_UNITS = 32, /* Up to here, each size has its own free list. */
    GASI_SIZE_CLASSES = GASI_EXACT_UNITS + 1 + 4 * 23
};

/* The part that a snapshot copies. */
typedef struct gasi_heap_state {
    gasi_ref top;
    gasi_ref end; /* Of the chunk that `top` is in. */
    uint32_t chunks_used;
    uint32_t skipped; /* Units below `top` that were never in a block... */
    gasi_ref rest;    /* ...and where those of the chunk before start, which are taken first. */
    uint32_t rest_units;
    gasi_ref free[GASI_SIZE_CLASSES];
} gasi_heap_state;

/* One allocation, of whole pages. */
typedef struct gasi_chunk {
    char *bytes;
    void *allocation;
    gasi_ref first;
    uint32_t units;
} gasi_chunk;

typedef struct gasi_heap {
    gasi_array pages; /* For each, the address that reference 0 would have in its chunk. */
    gasi_heap_state state;
    gasi_array chunks;
    gasi_memory *memory;
} gasi_heap;

static inline void *gasi_at(const gasi_heap *heap, gasi_ref ref) {
    void *block = (void *)(((uintptr_t *)heap->pages.items)[ref >> GASI_PAGE_SHIFT] +
                           (uintptr_t)ref * GASI_UNIT);
    GASI_ASSUME(block);
    return block;
}

static inline size_t gasi_units(size_t bytes) {
    return (bytes + GASI_UNIT - 1) / GASI_UNIT;
}

/* Makes sure that blocks of this many bytes in all can be had without allocating. */
bool gasi_heap_reserve(gasi_heap *heap, size_t bytes);
gasi_ref gasi_heap_take_slowly(gasi_heap *heap, size_t bytes);
void gasi_heap_give_slowly(gasi_heap *heap, gasi_ref ref, size_t bytes);
void gasi_heap_free(gasi_heap *heap);

/* `bytes` is above 0. The block is not initialised. 0 when out of memory. */
static inline gasi_ref gasi_heap_take(gasi_heap *heap, size_t bytes) {
    const size_t units = gasi_units(bytes);
    if (units > GASI_EXACT_UNITS || !heap->state.free[units])
        return gasi_heap_take_slowly(heap, bytes);
    const gasi_ref ref = heap->state.free[units];
    heap->state.free[units] = *(gasi_ref *)gasi_at(heap, ref);
    return ref;
}

static inline void gasi_heap_give(gasi_heap *heap, gasi_ref ref, size_t bytes) {
    const size_t units = gasi_units(bytes);
    if (units > GASI_EXACT_UNITS) {
        gasi_heap_give_slowly(heap, ref, bytes);
        return;
    }
    *(gasi_ref *)gasi_at(heap, ref) = heap->state.free[units];
    heap->state.free[units] = ref;
}

size_t gasi_heap_allocated_bytes(const gasi_heap *heap);
/* For checks: what a block of this size takes, and what all the blocks in use do. */
size_t gasi_heap_block_units(size_t bytes);
size_t gasi_heap_used_units(const gasi_heap *heap);

/* An image holds the heap's whole state. Loading one that fails changes nothing. */
size_t gasi_heap_image_bytes(const gasi_heap *heap);
void gasi_heap_save(const gasi_heap *heap, void *image);
bool gasi_heap_load(gasi_heap *heap, const void *image);

#endif
