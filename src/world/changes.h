/* Which actors have changed, for whatever keeps something up to date instead of starting afresh.
 *
 * Each slot has a mark for each such reader. Writing to anything that an actor owns sets them all,
 * through gasi_touch or gasi_mark_actor, anywhere in the same call. A reader clears its own, and
 * only between calls.
 *
 * The host also writes through pointers that it has kept, and no call tells of that. So a reader
 * first has those states compared with their shadows; see world/shadows.h. */
#ifndef GASI_WORLD_CHANGES_H
#define GASI_WORLD_CHANGES_H

#include "core/memory.h"

#include <gaskit/rollback.h>

typedef enum gasi_change_mark {
    GASI_FOR_HASH = 1,
    GASI_FOR_SNAPSHOTS = 2,
    GASI_FOR_SHADOWS = 4,
    GASI_FOR_RECORDER = 8,
    GASI_MARKED = 15,
    /* No reader's: the host has been given the state of one of its effects. */
    GASI_LENDS_EFFECTS = 16
} gasi_change_mark;

typedef struct gasi_shadows {
    gasi_array units;  /* Each shadow: a head, and then the bytes. */
    gasi_array firsts; /* For each slot, 1 more than where its shadows start, or 0. */
    size_t dead_units;
    bool of_effects; /* Some actor has GASI_LENDS_EFFECTS, or has had. */
} gasi_shadows;

typedef struct gasi_changes {
    /* By slot. They are not bytes, since a store through a char would make the compiler read
     * everything again. */
    uint16_t *marks;
    size_t capacity; /* Never less than any slot that a handle of this world has had. */
    gasi_shadows shadows;
    gasi_array hashes;          /* By slot; see hash.c. It is empty until the first hash. */
    uint64_t hash_sum;          /* Of those. */
    struct gasi_copies *copies; /* NULL until the first snapshot; see snapshot.c. */
} gasi_changes;

/* False when out of memory, which it leaves to the caller to report. */
bool gasi_reserve_marks(gas_world *world, size_t slots);
void gasi_mark_everything(gas_world *world);
/* The state is another one altogether. */
void gasi_forget_changes(gas_world *world);
void gasi_free_changes(gas_world *world);

/* The first slot from `slot` on that has the mark, or the capacity. */
size_t gasi_next_marked(const gasi_changes *changes, size_t slot, gasi_change_mark mark);

/* Goes through the slots that have the mark, and clears it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `slot` is a name. */
#define GASI_TAKE_MARKS(slot, changes, mark)                                                       \
    for (size_t slot = 0;                                                                          \
         ((slot) = gasi_next_marked(changes, slot, mark)) < (changes)->capacity &&                 \
         ((changes)->marks[slot] &= (uint16_t) ~(mark), true);                                     \
         (slot)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Lengthens a table that has an item for each slot, with zeroes. False when out of memory. */
bool gasi_cover_slots(gas_world *world, gasi_array *table, size_t item_size);

#endif
