#include "core/heap_images.h"

#include <string.h>

enum {
    LINE_UNITS = GASI_LINE / GASI_UNIT,
    WORD_UNITS = 64 * LINE_UNITS, /* That one word of marks stands for. They lie in one page. */
    /* Once the log has gone through the heap this many times, a whole copy is about as quick. */
    LOGGED_HEAPS = 8
};

/* ---- Marks ---- */

typedef struct log_entry {
    uint64_t lines;
    size_t word;
} log_entry;

static size_t words_of(const gasi_heap_log *log) {
    return log->tracked / WORD_UNITS;
}

static size_t log_capacity(const gasi_heap_log *log) {
    return LOGGED_HEAPS * words_of(log);
}

static log_entry *entries_of(const gasi_heap_log *log) {
    return (log_entry *)(log->marks + words_of(log));
}

static size_t log_bytes(size_t words) {
    return words * (sizeof(uint64_t) + LOGGED_HEAPS * sizeof(log_entry));
}

size_t gasi_heap_log_bytes(const gasi_heap *heap) {
    return log_bytes(words_of(&heap->log));
}

void gasi_heap_stop_tracking(gasi_heap *heap) {
    gasi_release(heap->memory, heap->log.marks, gasi_heap_log_bytes(heap));
    heap->log.marks = NULL;
    heap->log.tracked = 0;
    gasi_heap_forget_log(heap);
}

bool gasi_heap_track(gasi_heap *heap) {
    if (heap->log.tracked >= heap->state.end) return true;
    gasi_heap_stop_tracking(heap);
    const size_t words = heap->state.end / WORD_UNITS + heap->state.end / WORD_UNITS / 4;
    if (words > UINT32_MAX / WORD_UNITS) return false;
    heap->log.marks = gasi_allocate_zeroed(heap->memory, log_bytes(words));
    if (heap->log.marks) heap->log.tracked = (gasi_ref)(words * WORD_UNITS);
    return heap->log.marks;
}

void gasi_heap_mark_units(gasi_heap *heap, gasi_ref ref, size_t units) {
    /* A heap that has outgrown its marks is tracked afresh. */
    if (GASI_UNLIKELY(ref + units > heap->log.tracked || !units)) return;
    const size_t first = ref / LINE_UNITS;
    const size_t last = (ref + units - 1) / LINE_UNITS;
    uint64_t *word = &heap->log.marks[first / 64];
    uint64_t lines = UINT64_MAX << first % 64;
    for (size_t left = last / 64 - first / 64; GASI_UNLIKELY(left); left--) {
        *word++ |= lines;
        lines = UINT64_MAX;
    }
    *word |= lines & UINT64_MAX >> (63 - last % 64);
}

/* A free list gives up its newest block first, so those that are new to it are at its front. */
static void mark_freed_blocks(gasi_heap *heap) {
    for (size_t size_class = 1; size_class < GASI_SIZE_CLASSES; size_class++) {
        for (gasi_ref ref = heap->state.free[size_class]; ref;) {
            gasi_free_block *block = gasi_at(heap, ref);
            if (block->is_marked) break;
            block->is_marked = true;
            gasi_heap_mark_units(heap, ref, gasi_heap_class_units(size_class));
            ref = block->next;
        }
    }
}

static void move_marks_to_log(gasi_heap_log *log) {
    log_entry *entries = entries_of(log);
    uint64_t *marks = log->marks;
    const size_t words = words_of(log);
    const size_t capacity = log_capacity(log);
    size_t place = (size_t)(log->position % capacity);
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        if (!marks[word]) continue;
        entries[place] = (log_entry){marks[word], word};
        marks[word] = 0;
        count++;
        if (++place == capacity) place = 0;
    }
    log->position += count;
}

void gasi_heap_close_round(gasi_heap *heap) {
    mark_freed_blocks(heap);
    move_marks_to_log(&heap->log);
}

/* Marks all that has changed since then. False if the log does not go back so far. */
static bool mark_changes_since(gasi_heap_log *log, uint64_t position) {
    if (position == GASI_NO_POSITION || position < log->start || !log->tracked ||
        log->position - position > log_capacity(log))
        return false;
    const log_entry *entries = entries_of(log);
    uint64_t *marks = log->marks;
    const size_t capacity = log_capacity(log);
    size_t place = (size_t)(position % capacity);
    for (size_t left = (size_t)(log->position - position); left; left--) {
        marks[entries[place].word] |= entries[place].lines;
        if (++place == capacity) place = 0;
    }
    return true;
}

/* ---- Images: the state, the size of each chunk, then the lines up to `top` ---- */

typedef struct image_head {
    gasi_heap_state state;
    uint32_t units[];
} image_head;

static size_t whole_lines(size_t bytes) {
    return (bytes + GASI_LINE - 1) / GASI_LINE * GASI_LINE;
}

static size_t head_bytes(const gasi_heap_state *state) {
    return whole_lines(sizeof(image_head) + state->chunks_used * sizeof(uint32_t));
}

size_t gasi_heap_image_bytes(const gasi_heap *heap) {
    return head_bytes(&heap->state) + whole_lines((size_t)heap->state.top * GASI_UNIT);
}

typedef enum direction { TO_IMAGE, TO_HEAP } direction;

GASI_ALWAYS_INLINE void copy(char *in_heap, char *in_image, size_t bytes, direction way) {
    if (way == TO_IMAGE)
        memcpy(in_image, in_heap, bytes);
    else
        memcpy(in_heap, in_image, bytes);
}

static void copy_everything(const gasi_heap *heap, char *lines, direction way) {
    for (size_t i = 0; i < heap->state.chunks_used; i++) {
        const gasi_chunk *chunk = (gasi_chunk *)heap->chunks.items + i;
        const size_t below_top = heap->state.top - chunk->first;
        const size_t units = below_top < chunk->units ? below_top : chunk->units;
        copy(chunk->bytes, lines + (size_t)chunk->first * GASI_UNIT, whole_lines(units * GASI_UNIT),
             way);
    }
}

/* Each run of marked lines is one copy. */
GASI_ALWAYS_INLINE void copy_marked_in_word(char *in_heap, char *in_image, uint64_t marked,
                                            direction way) {
    while (marked) {
        const uint64_t past_run = marked + (marked & (0 - marked));
        const size_t first = gasi_lowest_bit(marked);
        const size_t end = past_run ? gasi_lowest_bit(past_run) : 64;
        copy(in_heap + first * GASI_LINE, in_image + first * GASI_LINE, (end - first) * GASI_LINE,
             way);
        marked &= past_run;
    }
}

/* As far as the heap's `top`. */
GASI_ALWAYS_INLINE void copy_marked(const gasi_heap *heap, char *lines, direction way) {
    const uint64_t *marks = heap->log.marks;
    const size_t last_line = (heap->state.top - 1) / LINE_UNITS;
    for (size_t word = 0; word <= last_line / 64; word++) {
        uint64_t marked = marks[word];
        if (!marked) continue;
        if (word == last_line / 64) marked &= UINT64_MAX >> (63 - last_line % 64);
        copy_marked_in_word(gasi_at(heap, (gasi_ref)(word * WORD_UNITS)),
                            lines + word * WORD_UNITS * GASI_UNIT, marked, way);
    }
}

/* Neither side keeps what lies above its `top`. */
static void mark_growth(gasi_heap *heap, gasi_ref old_top, gasi_ref new_top) {
    if (new_top > old_top) gasi_heap_mark_units(heap, old_top, new_top - old_top);
}

void gasi_heap_save(gasi_heap *heap, void *image, uint64_t position) {
    image_head *head = image;
    char *lines = (char *)image + head_bytes(&heap->state);
    if (position != GASI_NO_POSITION && head_bytes(&head->state) == head_bytes(&heap->state) &&
        mark_changes_since(&heap->log, position)) {
        mark_growth(heap, head->state.top, heap->state.top);
        copy_marked(heap, lines, TO_IMAGE);
        memset(heap->log.marks, 0, words_of(&heap->log) * sizeof(uint64_t));
    } else {
        copy_everything(heap, lines, TO_IMAGE);
    }
    head->state = heap->state;
    for (size_t i = 0; i < heap->state.chunks_used; i++)
        head->units[i] = ((gasi_chunk *)heap->chunks.items)[i].units;
}

bool gasi_heap_load(gasi_heap *heap, const void *image, uint64_t position) {
    const image_head *head = image;
    char *lines = (char *)image + head_bytes(&head->state);
    if (!gasi_heap_match_chunks(heap, &head->state, head->units)) return false;
    const gasi_ref old_top = heap->state.top;
    heap->state = head->state;
    if (heap->state.end <= heap->log.tracked && mark_changes_since(&heap->log, position)) {
        mark_growth(heap, old_top, heap->state.top);
        copy_marked(heap, lines, TO_HEAP);
        move_marks_to_log(&heap->log);
    } else {
        copy_everything(heap, lines, TO_HEAP);
        gasi_heap_forget_log(heap);
    }
    return true;
}

gasi_ref gasi_heap_first_difference(const gasi_heap *heap, const void *image) {
    const char *lines = (const char *)image + head_bytes(&heap->state);
    for (gasi_ref page = 0; page < heap->state.top; page += GASI_PAGE_UNITS) {
        const gasi_ref left = heap->state.top - page;
        const gasi_ref end = page + (left < GASI_PAGE_UNITS ? left : GASI_PAGE_UNITS);
        if (!memcmp(gasi_at(heap, page), lines + (size_t)page * GASI_UNIT,
                    (size_t)(end - page) * GASI_UNIT))
            continue;
        for (gasi_ref ref = page ? page : 1; ref < end; ref++)
            if (memcmp(gasi_at(heap, ref), lines + (size_t)ref * GASI_UNIT, GASI_UNIT) != 0)
                return ref;
    }
    return 0;
}
