#include "core/heap.h"

#include <string.h>

enum { SMALLEST_CHUNK = 2 * GASI_PAGE_UNITS, LARGEST_BLOCK = 1 << 27 };
/* A new chunk adds one part in so many, which is the most that lies unused. */
enum { GROWTH = 32 };

/* Above the exact sizes there are four classes to each doubling. Rounds `units` up to its class. */
static size_t size_class(size_t *units) {
    if (*units <= GASI_EXACT_UNITS) return *units;
    size_t index = GASI_EXACT_UNITS;
    size_t step = GASI_EXACT_UNITS / 4;
    for (; *units > step * 8; step *= 2)
        index += 4;
    const size_t steps = (*units + step - 1) / step;
    *units = steps * step;
    return index + steps - 4;
}

size_t gasi_heap_class_units(size_t index) {
    if (index <= GASI_EXACT_UNITS) return index;
    const size_t above = index - GASI_EXACT_UNITS - 1;
    return (5 + above % 4) * (GASI_EXACT_UNITS / 4) << above / 4;
}

/* With room to align it, and for a word to be read at its last byte. */
static size_t allocation_bytes(uint32_t units) {
    return (size_t)units * GASI_UNIT + GASI_LINE + sizeof(uint64_t);
}

static bool allocate_chunk(gasi_heap *heap, gasi_chunk *chunk, gasi_ref first, uint32_t units) {
    char *allocation = gasi_allocate(heap->memory, allocation_bytes(units));
    if (!allocation) return false;
    const size_t padding = (GASI_LINE - (uintptr_t)allocation % GASI_LINE) % GASI_LINE;
    *chunk = (gasi_chunk){allocation + padding, allocation, first, units};
    return true;
}

static void release_chunks(gasi_heap *heap, size_t from, size_t to) {
    const gasi_chunk *chunks = heap->chunks.items;
    for (size_t i = from; i < to; i++)
        gasi_release(heap->memory, chunks[i].allocation, allocation_bytes(chunks[i].units));
}

static bool reserve_tables(gasi_heap *heap, size_t chunks, size_t units) {
    return gasi_array_reserve(heap->memory, &heap->chunks, chunks, sizeof(gasi_chunk)) &&
           gasi_array_reserve(heap->memory, &heap->pages, units >> GASI_PAGE_SHIFT, sizeof(char *));
}

static void place_chunk(gasi_heap *heap, size_t index, gasi_chunk chunk) {
    ((gasi_chunk *)heap->chunks.items)[index] = chunk;
    heap->chunks.count = index + 1;
    heap->pages.count = chunk.first >> GASI_PAGE_SHIFT;
    for (size_t unit = 0; unit < chunk.units; unit += GASI_PAGE_UNITS)
        ((uintptr_t *)heap->pages.items)[heap->pages.count++] =
            (uintptr_t)chunk.bytes - (uintptr_t)chunk.first * GASI_UNIT;
}

/* A restore can leave later chunks behind; they are reused if they are big enough. */
static bool have_next_chunk(gasi_heap *heap, size_t needed) {
    const size_t index = heap->state.chunks_used;
    if (index < heap->chunks.count && ((gasi_chunk *)heap->chunks.items)[index].units >= needed)
        return true;
    const gasi_ref first = heap->state.end;
    size_t units = first / GROWTH > needed ? first / GROWTH : needed;
    if (units < SMALLEST_CHUNK) units = SMALLEST_CHUNK;
    units = (units + GASI_PAGE_UNITS - 1) / GASI_PAGE_UNITS * GASI_PAGE_UNITS;
    gasi_chunk chunk;
    if (units > UINT32_MAX - first || !reserve_tables(heap, index + 1, first + units) ||
        !allocate_chunk(heap, &chunk, first, (uint32_t)units))
        return false;
    if (index < heap->chunks.count) gasi_heap_forget_log(heap);
    release_chunks(heap, index, heap->chunks.count);
    place_chunk(heap, index, chunk);
    return true;
}

bool gasi_heap_reserve(gasi_heap *heap, size_t bytes) {
    gasi_heap_state *state = &heap->state;
    if (bytes / GASI_UNIT > UINT32_MAX / 2) return false;
    const size_t units = gasi_units(bytes);
    if (units <= state->end - state->top) return true;
    if (!have_next_chunk(heap, units + 1)) return false;
    const gasi_chunk *chunk = (gasi_chunk *)heap->chunks.items + state->chunks_used++;
    state->rest = state->top;
    state->rest_units = state->end - state->top;
    state->skipped += chunk->first ? state->rest_units : 1;
    state->top = chunk->first ? chunk->first : 1;
    state->end = chunk->first + chunk->units;
    return true;
}

gasi_ref gasi_heap_take_slowly(gasi_heap *heap, size_t bytes) {
    if (bytes / GASI_UNIT >= LARGEST_BLOCK) return 0;
    size_t units = gasi_units(bytes);
    gasi_ref *list = &heap->state.free[size_class(&units)];
    gasi_ref ref = *list;
    if (ref) {
        *list = ((gasi_free_block *)gasi_at(heap, ref))->next;
        return ref;
    }
    if (units <= heap->state.rest_units) {
        heap->state.skipped -= (uint32_t)units;
        heap->state.rest_units -= (uint32_t)units;
        return heap->state.rest + heap->state.rest_units;
    }
    if (units > heap->state.end - heap->state.top && !gasi_heap_reserve(heap, units * GASI_UNIT))
        return 0;
    ref = heap->state.top;
    heap->state.top += (gasi_ref)units;
    return ref;
}

void gasi_heap_give_slowly(gasi_heap *heap, gasi_ref ref, size_t bytes) {
    size_t units = gasi_units(bytes);
    gasi_ref *list = &heap->state.free[size_class(&units)];
    *(gasi_free_block *)gasi_at(heap, ref) = (gasi_free_block){*list, false};
    *list = ref;
}

void gasi_heap_free(gasi_heap *heap) {
    gasi_heap_stop_tracking(heap);
    release_chunks(heap, 0, heap->chunks.count);
    gasi_array_free(heap->memory, &heap->chunks, sizeof(gasi_chunk));
    gasi_array_free(heap->memory, &heap->pages, sizeof(char *));
}

size_t gasi_heap_allocated_bytes(const gasi_heap *heap) {
    size_t bytes =
        heap->chunks.capacity * sizeof(gasi_chunk) + heap->pages.capacity * sizeof(char *);
    for (size_t i = 0; i < heap->chunks.count; i++)
        bytes += allocation_bytes(((gasi_chunk *)heap->chunks.items)[i].units);
    return bytes + gasi_heap_log_bytes(heap);
}

size_t gasi_heap_block_units(size_t bytes) {
    size_t units = gasi_units(bytes);
    size_class(&units);
    return units;
}

size_t gasi_heap_used_units(const gasi_heap *heap) {
    size_t used = heap->state.top - heap->state.skipped;
    for (size_t units = 1; units <= LARGEST_BLOCK; units++) {
        const size_t index = size_class(&units);
        /* A block that was freed twice makes a loop, which ends here as a wrong count. */
        for (gasi_ref ref = heap->state.free[index]; ref && used <= heap->state.top;
             ref = ((gasi_free_block *)gasi_at(heap, ref))->next)
            used -= units;
    }
    return used;
}

bool gasi_heap_match_chunks(gasi_heap *heap, const gasi_heap_state *state, const uint32_t *units) {
    const size_t old_count = heap->chunks.count;
    size_t same = 0;
    gasi_ref first = 0;
    while (same < state->chunks_used && same < old_count &&
           ((gasi_chunk *)heap->chunks.items)[same].units == units[same])
        first += units[same++];
    const size_t wanted = state->chunks_used - same;
    if (!wanted) return true;
    if (!reserve_tables(heap, old_count + wanted, state->end)) return false;
    /* The new ones wait past the end of the table until all of them are allocated. */
    gasi_chunk *made = (gasi_chunk *)heap->chunks.items + old_count;
    for (size_t i = 0; i < wanted; i++) {
        if (!allocate_chunk(heap, &made[i], first, units[same + i])) {
            release_chunks(heap, old_count, old_count + i);
            return false;
        }
        first += made[i].units;
    }
    release_chunks(heap, same, old_count);
    for (size_t i = 0; i < wanted; i++)
        place_chunk(heap, same + i, made[i]);
    gasi_heap_forget_log(heap);
    return true;
}
