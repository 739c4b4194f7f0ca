/* A snapshot is the root and the heap's bytes. */
#include "world/snapshot.h"

#include "world/notices.h"
#include "world/selection.h"
#include "world/station.h"

enum { CACHE_LINE = 64 };

struct gas_snapshot {
    const gas_defs *defs;
    const gas_world *world; /* Only compared, since it may have been destroyed. */
    uint64_t calls;
    gasi_root root;
    gasi_memory memory;
    char *allocation;
    size_t capacity;
    size_t bytes;
};

static void *image_of(const gas_snapshot *snapshot) {
    return snapshot->allocation + (0 - (uintptr_t)snapshot->allocation) % CACHE_LINE;
}

gas_snapshot *gas_snapshot_create(gas_world *world) {
    if (!gasi_use_idle(world, "gas_snapshot_create")) return NULL;
    gasi_memory memory = {.allocator = world->memory.allocator};
    gas_snapshot *snapshot = gasi_allocate_zeroed(&memory, sizeof *snapshot);
    if (!snapshot) {
        gasi_no_memory(world);
        return NULL;
    }
    snapshot->memory = memory;
    if (gas_snapshot_take(world, snapshot) == GAS_OK) return snapshot;
    gas_snapshot_destroy(snapshot);
    return NULL;
}

gas_status gas_snapshot_take(gas_world *world, gas_snapshot *snapshot) {
    if (!gasi_use_whole_world(world, "gas_snapshot_take") || !gasi_use_world(world) ||
        !gasi_use_pointer(world, snapshot, "the snapshot"))
        return gasi_status(world);
    const size_t bytes = gasi_heap_image_bytes(&world->heap);
    if (bytes + CACHE_LINE > snapshot->capacity) {
        const size_t capacity = bytes + bytes / 8 + CACHE_LINE;
        char *allocation = gasi_allocate(&snapshot->memory, capacity);
        if (!allocation) return gasi_no_memory(world);
        gasi_release(&snapshot->memory, snapshot->allocation, snapshot->capacity);
        snapshot->allocation = allocation;
        snapshot->capacity = capacity;
    }
    snapshot->defs = world->defs;
    snapshot->world = world;
    snapshot->calls = world->calls;
    snapshot->root = world->root;
    snapshot->bytes = bytes;
    gasi_heap_save(&world->heap, image_of(snapshot));
    gasi_tell_copied(world, NULL);
    return GAS_OK;
}

void gasi_forget_work(gas_world *world) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->module_scratch[i])
            memset(world->module_scratch[i], 0, world->defs->modules[i]->scratch_bytes);
    memset(world->dead, 0, sizeof world->dead);
    world->dead_actors = 0;
    world->dead_lists = 0;
    world->abandoned = false;
    world->failed = world->unfinished = world->has_dead = world->runaway = false;
}

gas_status gasi_restore(gas_world *world, const gas_snapshot *snapshot, size_t notices) {
    if (!gasi_use_whole_world(world, "gas_restore") ||
        !gasi_use_pointer(world, snapshot, "the snapshot"))
        return gasi_status(world);
    if (snapshot->defs != world->defs)
        return gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE, "the snapshot is of other definitions");
    if (!gasi_heap_load(&world->heap, image_of(snapshot))) return gasi_no_memory(world);
    if (world->failed) gasi_forget_work(world);
    gasi_count_call(world);
    world->root = snapshot->root;
    world->restored_epoch = world->epoch;
    gasi_refresh_caches(world);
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

void gas_snapshot_destroy(gas_snapshot *snapshot) {
    if (!snapshot) return;
    gasi_release(&snapshot->memory, snapshot->allocation, snapshot->capacity);
    gasi_release(&snapshot->memory, snapshot, sizeof *snapshot);
}
