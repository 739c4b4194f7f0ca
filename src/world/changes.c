#include "world/changes.h"

#include "world/shadows.h"
#include "world/snapshot.h"

/* Marks are searched so many at a time, so that many more follow the last, and are never set. */
enum { STRIDE = 16 };

static size_t bytes_of_marks(size_t capacity) {
    return (capacity + STRIDE) * sizeof(uint16_t);
}

bool gasi_reserve_marks(gas_world *world, size_t slots) {
    gasi_changes *changes = &world->changes;
    if (slots <= changes->capacity) return true;
    const size_t capacity = slots + slots / 4 + (size_t)3 * STRIDE;
    uint16_t *marks = gasi_allocate_zeroed(&world->memory, bytes_of_marks(capacity));
    if (!marks) return false;
    if (changes->marks) memcpy(marks, changes->marks, changes->capacity * sizeof *marks);
    gasi_release(&world->memory, changes->marks, bytes_of_marks(changes->capacity));
    changes->marks = marks;
    changes->capacity = capacity;
    return true;
}

void gasi_mark_everything(gas_world *world) {
    uint16_t *marks = world->changes.marks;
    for (size_t slot = 0; slot < world->changes.capacity; slot++)
        marks[slot] |= GASI_MARKED;
}

void gasi_forget_changes(gas_world *world) {
    gasi_mark_everything(world);
    gasi_forget_copies(world);
}

void gasi_free_changes(gas_world *world) {
    gasi_changes *changes = &world->changes;
    gasi_free_copies(world);
    gasi_free_shadows(world);
    gasi_array_free(&world->memory, &changes->hashes, sizeof(uint64_t));
    gasi_release(&world->memory, changes->marks, bytes_of_marks(changes->capacity));
}

enum { MARKS_IN_WORD = sizeof(uint64_t) / sizeof(uint16_t) };

static uint64_t word_at(const uint16_t *marks) {
    return gasi_read_bits(marks, sizeof(uint64_t));
}

size_t gasi_next_marked(const gasi_changes *changes, size_t slot, gasi_change_mark mark) {
    const uint16_t *at = changes->marks + slot;
    const uint16_t *const end = changes->marks + changes->capacity;
    const uint64_t in_each = mark * (uint64_t)0x0001000100010001;
    if (at == end || *at & mark) return slot;
    while (at < end &&
           !((word_at(at) | word_at(at + 4) | word_at(at + 8) | word_at(at + 12)) & in_each))
        at += STRIDE;
    if (at >= end) return changes->capacity;
    while (!(word_at(at) & in_each))
        at += MARKS_IN_WORD;
    while (!(*at & mark))
        at++;
    return (size_t)(at - changes->marks);
}

bool gasi_cover_slots(gas_world *world, gasi_array *table, size_t item_size) {
    const size_t count = world->changes.capacity;
    if (table->count == count) return true;
    if (!gasi_array_reserve(&world->memory, table, count, item_size)) return false;
    memset((char *)table->items + table->count * item_size, 0, (count - table->count) * item_size);
    table->count = count;
    return true;
}
