#include "world/changes.h"

#include "world/shadows.h"
#include "world/snapshot.h"

/* Marks are searched so many at a time. */
enum { STRIDE = 16 };

bool gasi_reserve_marks(gas_world *world, size_t slots) {
    gasi_changes *changes = &world->changes;
    if (slots <= changes->capacity) return true;
    const size_t capacity = (slots + slots / 4 + (size_t)4 * STRIDE) / STRIDE * STRIDE;
    uint16_t *marks = gasi_allocate_zeroed(&world->memory, capacity * sizeof *marks);
    if (!marks) return false;
    if (changes->marks) memcpy(marks, changes->marks, changes->capacity * sizeof *marks);
    gasi_release(&world->memory, changes->marks, changes->capacity * sizeof *marks);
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
    gasi_release(&world->memory, changes->marks, changes->capacity * sizeof *changes->marks);
}

static bool has_any(const uint16_t *marks, uint64_t in_each) {
    uint64_t words[STRIDE / 4];
    memcpy(words, marks, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) & in_each;
}

size_t gasi_next_marked(const gasi_changes *changes, size_t slot, gasi_change_mark mark) {
    const uint16_t *marks = changes->marks;
    const size_t capacity = changes->capacity;
    const uint64_t in_each = mark * (uint64_t)0x0001000100010001;
    if (slot == capacity || marks[slot] & mark) return slot;
    /* The stride that it starts in may have the mark only before `slot`. */
    for (size_t stride = slot / STRIDE * STRIDE; stride < capacity; stride += STRIDE) {
        if (!has_any(marks + stride, in_each)) continue;
        for (size_t at = stride > slot ? stride : slot; at < stride + STRIDE; at++)
            if (marks[at] & mark) return at;
    }
    return capacity;
}

bool gasi_cover_slots(gas_world *world, gasi_array *table, size_t item_size) {
    const size_t count = world->changes.capacity;
    if (table->count == count) return true;
    if (!gasi_array_reserve(&world->memory, table, count, item_size)) return false;
    memset((char *)table->items + table->count * item_size, 0, (count - table->count) * item_size);
    table->count = count;
    return true;
}
