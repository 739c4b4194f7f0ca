/* A snapshot is the root and the heap's bytes. A world remembers when each of its latest snapshots
 * was the same as it, so taking or restoring one again copies only what has changed since. */
#include "world/snapshot.h"

#include "core/heap_images.h"
#include "world/blocks.h"
#include "world/notices.h"
#include "world/selection.h"
#include "world/shadows.h"
#include "world/station.h"
#include "world/timers.h"

enum {
    MOST_COPIES = 128,
    /* Copying all of a heap that is smaller than this is quicker than keeping its marks... */
    SMALLEST_TRACKED_UNITS = 512 * 1024 / GASI_UNIT,
    /* ...and likewise if more than one actor in so many has changed. */
    FEW_ACTORS = 6
};

struct gas_snapshot {
    const gas_defs *defs;
    const gas_world *world; /* Only compared, since it may have been destroyed. */
    size_t place;           /* Among that world's copies. */
    uint64_t calls;
    gasi_root root;
    gasi_memory memory;
    char *allocation;
    size_t capacity;
    size_t bytes;
};

/* When a snapshot was last the same as the world. It is kept here, so that a restore only reads its
 * snapshot, and neither of the two need outlive the other. */
typedef struct copy {
    const gas_snapshot *snapshot; /* Only compared. */
    uint64_t round;               /* 0 if the world has lost track of it. */
    uint64_t position;            /* In the heap's log. */
} copy;

typedef struct gasi_copies {
    uint64_t round;        /* Counts the times that the marks have been read. */
    gasi_array changed_in; /* By slot: the last round that it was marked in. */
    gas_snapshot *audit;
    size_t count;
    copy items[MOST_COPIES];
} gasi_copies;

/* ---- What the world knows of its snapshots ---- */

/* NULL if it knows nothing of this one. Each side names the other, so neither can be mistaken for
 * an earlier one at the same address. */
static copy *copy_of(const gas_world *world, const gas_snapshot *snapshot) {
    gasi_copies *copies = world->changes.copies;
    if (!copies || snapshot->world != world || snapshot->place >= copies->count) return NULL;
    copy *found = &copies->items[snapshot->place];
    return found->snapshot == snapshot ? found : NULL;
}

/* It takes the place of the one that has been unused for longest, if there is no other. */
static copy *add_copy(gasi_copies *copies, gas_snapshot *snapshot) {
    size_t place = 0;
    while (place < copies->count && copies->items[place].snapshot != snapshot)
        place++;
    if (place == MOST_COPIES) {
        place = 0;
        for (size_t i = 1; i < MOST_COPIES; i++)
            if (copies->items[i].round < copies->items[place].round) place = i;
    }
    copies->count += place == copies->count;
    snapshot->place = place;
    copies->items[place] = (copy){snapshot, 0, GASI_NO_POSITION};
    return &copies->items[place];
}

void gasi_forget_copies(gas_world *world) {
    gasi_copies *copies = world->changes.copies;
    for (size_t i = 0; copies && i < copies->count; i++)
        copies->items[i] = (copy){copies->items[i].snapshot, 0, GASI_NO_POSITION};
}

void gasi_free_copies(gas_world *world) {
    gasi_copies *copies = world->changes.copies;
    if (!copies) return;
    gas_snapshot_destroy(copies->audit);
    gasi_array_free(&world->memory, &copies->changed_in, sizeof(uint64_t));
    gasi_release(&world->memory, copies, sizeof *copies);
}

/* ---- From marked actors to marked lines ---- */

static void mark_block(gasi_ref block, size_t bytes, void *heap) {
    gasi_heap_mark(heap, block, bytes);
}

/* These are small beside the actors, and are written with no marks. */
static void mark_shared_blocks(gas_world *world) {
    const gasi_root *root = &world->root;
    gasi_heap_mark(&world->heap, root->slots.items, root->slots.capacity * sizeof(gasi_slot));
    gasi_heap_mark(&world->heap, root->keys.items, root->keys.capacity * sizeof(gasi_ref));
    gasi_mark_schedules(world);
    const gasi_actor *hidden = gasi_actor_in(world, 0);
    gasi_heap_mark(&world->heap, hidden->self, sizeof *hidden);
    if (hidden->far) gasi_heap_mark(&world->heap, hidden->far, GASI_FAR_BYTES);
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_kind *kind = world->defs->lists[list];
        const gasi_vec *index = gasi_list(world, hidden, list);
        if (kind->type > GASI_LIST_RECORDS)
            gasi_heap_mark(&world->heap, index->items, (size_t)index->capacity * kind->row->size);
    }
}

/* NULL if there is none. */
static const gasi_actor *actor_in(const gas_world *world, size_t slot) {
    if (slot >= world->root.slots.count || !gasi_is_slot_alive(world, slot)) return NULL;
    return gasi_actor_in(world, (uint32_t)slot);
}

/* The end of a hold changes an actor's hash with no write, and a restore can undo that. So an actor
 * that is held counts as changed after each snapshot. */
static void mark_if_held(const gas_world *world, const gasi_actor *actor) {
    if (actor && actor->clock.since > world->now) gasi_mark_actor(world, actor);
}

static bool have_few_actors_changed(const gas_world *world) {
    const gasi_changes *changes = &world->changes;
    size_t left = world->root.slots.count / FEW_ACTORS;
    for (size_t slot = 0;
         (slot = gasi_next_marked(changes, slot, GASI_FOR_SNAPSHOTS)) < changes->capacity; slot++)
        if (!left--) return false;
    return true;
}

/* Reads the marks, and starts a new round. False if the world cannot, or need not, keep track. */
static bool close_round(gas_world *world) {
    gasi_changes *changes = &world->changes;
    const bool audits = world->desc.audit_changes;
    const bool is_large = audits || world->heap.state.top >= SMALLEST_TRACKED_UNITS;
    if (world->failed || !(is_large || changes->hashes.count)) return false;
    if (!changes->copies)
        changes->copies = gasi_allocate_zeroed(&world->memory, sizeof *changes->copies);
    gasi_copies *copies = changes->copies;
    if (!copies || !gasi_cover_slots(world, &copies->changed_in, sizeof(uint64_t))) return false;
    gasi_mark_hosts_writes(world);
    const bool by_lines =
        is_large && gasi_heap_track(&world->heap) && (audits || have_few_actors_changed(world));
    copies->round++;
    GASI_TAKE_MARKS(slot, changes, GASI_FOR_SNAPSHOTS) {
        ((uint64_t *)copies->changed_in.items)[slot] = copies->round;
        const gasi_actor *actor = actor_in(world, slot);
        if (actor && by_lines) gasi_visit_blocks(world, actor, mark_block, &world->heap);
        mark_if_held(world, actor);
    }
    if (by_lines) {
        mark_shared_blocks(world);
        gasi_heap_close_round(&world->heap);
    } else {
        gasi_heap_forget_log(&world->heap);
    }
    return true;
}

static void note_same(const gas_world *world, copy *known) {
    known->round = world->changes.copies->round;
    known->position = world->heap.log.position;
}

/* ---- Taking ---- */

static void *image_of(const gas_snapshot *snapshot) {
    return snapshot->allocation + (0 - (uintptr_t)snapshot->allocation) % GASI_LINE;
}

/* NULL when out of memory. */
static gas_snapshot *make_empty(const gas_world *world) {
    gasi_memory memory = {.allocator = world->memory.allocator};
    gas_snapshot *snapshot = gasi_allocate_zeroed(&memory, sizeof *snapshot);
    if (snapshot) snapshot->memory = memory;
    return snapshot;
}

/* False when out of memory. */
static bool make_room(const gas_world *world, gas_snapshot *snapshot) {
    const size_t bytes = gasi_heap_image_bytes(&world->heap);
    if (bytes + GASI_LINE > snapshot->capacity) {
        const size_t capacity = bytes + bytes / 8 + GASI_LINE;
        char *allocation = gasi_allocate(&snapshot->memory, capacity);
        if (!allocation) return false;
        gasi_release(&snapshot->memory, snapshot->allocation, snapshot->capacity);
        snapshot->allocation = allocation;
        snapshot->capacity = capacity;
        snapshot->world = NULL;
    }
    return true;
}

static void fill(gas_world *world, gas_snapshot *snapshot, uint64_t position) {
    gasi_heap_save(&world->heap, image_of(snapshot), position);
    snapshot->defs = world->defs;
    snapshot->calls = world->calls;
    snapshot->root = world->root;
    snapshot->bytes = gasi_heap_image_bytes(&world->heap);
}

/* False when out of memory. */
static bool take(gas_world *world, gas_snapshot *snapshot) {
    if (!make_room(world, snapshot)) return false;
    copy *known = NULL;
    if (close_round(world)) {
        known = copy_of(world, snapshot);
        if (!known) known = add_copy(world->changes.copies, snapshot);
    } else {
        gasi_forget_copies(world);
        snapshot->place = MOST_COPIES;
    }
    fill(world, snapshot, known ? known->position : GASI_NO_POSITION);
    if (known) note_same(world, known);
    snapshot->world = world;
    return true;
}

bool gasi_snapshot_aside(gas_world *world, gas_snapshot **snapshot) {
    if (!*snapshot) *snapshot = make_empty(world);
    if (!*snapshot || !make_room(world, *snapshot)) return false;
    fill(world, *snapshot, GASI_NO_POSITION);
    return true;
}

gas_snapshot *gas_snapshot_create(gas_world *world) {
    if (!gasi_use_idle(world, "gas_snapshot_create")) return NULL;
    gas_snapshot *snapshot = make_empty(world);
    if (!snapshot) {
        gasi_no_memory(world);
        return NULL;
    }
    if (gas_snapshot_take(world, snapshot) == GAS_OK) return snapshot;
    gas_snapshot_destroy(snapshot);
    return NULL;
}

gas_status gas_snapshot_take(gas_world *world, gas_snapshot *snapshot) {
    if (!gasi_use_whole_world(world, "gas_snapshot_take") || !gasi_use_world(world) ||
        !gasi_use_pointer(world, snapshot, "the snapshot"))
        return gasi_status(world);
    if (!take(world, snapshot)) return gasi_no_memory(world);
    gasi_tell_copied(world, NULL);
    return GAS_OK;
}

gasi_ref gasi_find_unmarked_change(gas_world *world) {
    if (!world->changes.copies && !close_round(world)) return 0;
    gasi_copies *copies = world->changes.copies;
    if (!copies->audit) copies->audit = make_empty(world);
    if (!copies->audit || !take(world, copies->audit)) return 0;
    const gasi_ref unit = gasi_heap_first_difference(&world->heap, image_of(copies->audit));
    if (unit) gasi_forget_changes(world);
    return unit;
}

/* ---- Restoring ---- */

/* Whatever had changed since the snapshot has now changed back. */
static void mark_restored_slots(gas_world *world, const copy *known) {
    gasi_copies *copies = world->changes.copies;
    uint64_t *changed_in = copies->changed_in.items;
    uint16_t *marks = world->changes.marks;
    const uint64_t first_after = known->round ? known->round + 1 : 0;
    const uint64_t round = ++copies->round;
    for (size_t slot = 0, count = copies->changed_in.count; slot < count; slot++) {
        if (!GASI_UNLIKELY(changed_in[slot] >= first_after)) continue;
        changed_in[slot] = round;
        marks[slot] |= GASI_MARKED & ~GASI_FOR_SNAPSHOTS;
        mark_if_held(world, actor_in(world, slot));
    }
}

/* False, having changed nothing, when out of memory. */
static bool load_state(gas_world *world, const gas_snapshot *snapshot) {
    if (!gasi_reserve_marks(world, snapshot->root.slots.count)) return false;
    copy *known = copy_of(world, snapshot);
    if (known && !close_round(world)) known = NULL;
    if (!gasi_heap_load(&world->heap, image_of(snapshot),
                        known ? known->position : GASI_NO_POSITION))
        return false;
    if (world->failed) gasi_forget_work(world);
    world->root = snapshot->root;
    gasi_refresh_caches(world);
    if (known) {
        mark_restored_slots(world, known);
        gasi_retake_marked_shadows(world);
        note_same(world, known);
    } else {
        gasi_forget_changes(world);
    }
    return true;
}

void gasi_forget_work(gas_world *world) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->module_scratch[i])
            memset(world->module_scratch[i], 0, world->defs->modules[i]->scratch_bytes);
    world->dead_actors = 0;
    world->dead_records = 0;
    world->abandoned = false;
    world->failed = world->unfinished = world->has_dead = world->runaway = false;
}

gas_status gasi_restore(gas_world *world, const gas_snapshot *snapshot, size_t notices) {
    if (!gasi_use_whole_world(world, "gas_restore") ||
        !gasi_use_pointer(world, snapshot, "the snapshot"))
        return gasi_status(world);
    if (snapshot->defs != world->defs)
        return gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE, "the snapshot is of other definitions");
    if (!load_state(world, snapshot)) return gasi_no_memory(world);
    gasi_count_call(world);
    world->restored_epoch = world->epoch;
    gasi_forget_columns(world);
    if (!notices) gasi_clear_outbox(&world->outbox);
    if (notices < world->outbox.notices.count) world->outbox.notices.count = notices;
    gasi_tell_replaced(world, snapshot->world == world ? snapshot->calls : 0);
    return GAS_OK;
}

gas_status gas_restore(gas_world *world, const gas_snapshot *snapshot) {
    return gasi_restore(world, snapshot, 0);
}

size_t gas_snapshot_bytes(const gas_snapshot *snapshot) {
    return snapshot ? snapshot->bytes + sizeof snapshot->root : 0;
}

size_t gasi_snapshot_bytes_of(const gas_world *world) {
    return gasi_heap_image_bytes(&world->heap) + sizeof world->root;
}

void gas_snapshot_destroy(gas_snapshot *snapshot) {
    if (!snapshot) return;
    gasi_release(&snapshot->memory, snapshot->allocation, snapshot->capacity);
    gasi_release(&snapshot->memory, snapshot, sizeof *snapshot);
}
