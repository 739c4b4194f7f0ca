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
    GASI_LINE = 64, /* Of the processor's cache; and what one mark stands for. */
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

/* The start of a block that is in a free list. */
typedef struct gasi_free_block {
    gasi_ref next;
    uint32_t is_marked; /* As changed, since it was freed. */
} gasi_free_block;

/* Which lines have changed; see heap_images.h. */
typedef struct gasi_heap_log {
    gasi_ref tracked;  /* Where the marks end. It is 0 while there are none. */
    uint64_t *marks;   /* A bit for each line, and then the ring of the log's entries. */
    uint64_t position; /* Counts up with each entry. */
    uint64_t start;    /* Nothing is known of any position before this. */
} gasi_heap_log;

typedef struct gasi_heap {
    gasi_array pages; /* For each, the address that reference 0 would have in its chunk. */
    gasi_heap_state state;
    gasi_array chunks;
    gasi_memory *memory;
    gasi_heap_log log;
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

/* Whether gasi_heap_take has a small block of this size at hand. */
static inline bool gasi_heap_has_free(const gasi_heap *heap, size_t bytes) {
    return heap->state.free[gasi_units(bytes)];
}

/* `bytes` is above 0. The block is not initialised. 0 when out of memory. */
static inline gasi_ref gasi_heap_take(gasi_heap *heap, size_t bytes) {
    const size_t units = gasi_units(bytes);
    if (units > GASI_EXACT_UNITS || !heap->state.free[units])
        return gasi_heap_take_slowly(heap, bytes);
    const gasi_ref ref = heap->state.free[units];
    heap->state.free[units] = ((gasi_free_block *)gasi_at(heap, ref))->next;
    return ref;
}

static inline void gasi_heap_give(gasi_heap *heap, gasi_ref ref, size_t bytes) {
    const size_t units = gasi_units(bytes);
    if (units > GASI_EXACT_UNITS) {
        gasi_heap_give_slowly(heap, ref, bytes);
        return;
    }
    *(gasi_free_block *)gasi_at(heap, ref) = (gasi_free_block){heap->state.free[units], false};
    heap->state.free[units] = ref;
}

size_t gasi_heap_allocated_bytes(const gasi_heap *heap);
/* For checks: what a block of this size takes, and what all the blocks in use do. */
size_t gasi_heap_block_units(size_t bytes);
size_t gasi_heap_used_units(const gasi_heap *heap);

/* The size of the blocks in one free list. */
size_t gasi_heap_class_units(size_t index);
/* Gives the heap chunks of these sizes, as `state` needs. If that fails it changes nothing. */
bool gasi_heap_match_chunks(gasi_heap *heap, const gasi_heap_state *state, const uint32_t *units);

void gasi_heap_mark_units(gasi_heap *heap, gasi_ref ref, size_t units);

/* Says that this block has changed, or is about to. One that is freed needs no mark. */
static inline void gasi_heap_mark(gasi_heap *heap, gasi_ref ref, size_t bytes) {
    if (ref >= heap->log.tracked) return;
    /* A large block has slack, which something else may have had since the last snapshot. */
    const size_t units = gasi_units(bytes);
    gasi_heap_mark_units(heap, ref,
                         units > GASI_EXACT_UNITS ? gasi_heap_block_units(bytes) : units);
}

/* The same for the one unit at `ref`. */
static inline void gasi_heap_mark_unit(const gasi_heap *heap, gasi_ref ref) {
    const gasi_ref line = ref / (GASI_LINE / GASI_UNIT);
    if (GASI_UNLIKELY(ref < heap->log.tracked))
        heap->log.marks[line / 64] |= (uint64_t)1 << line % 64;
}

/* Anything may have changed. */
static inline void gasi_heap_forget_log(gasi_heap *heap) {
    heap->log.start = ++heap->log.position;
}

void gasi_heap_stop_tracking(gasi_heap *heap);
size_t gasi_heap_log_bytes(const gasi_heap *heap);

#endif
