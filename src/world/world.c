/* Making and ending a world. */
#include "world/actors.h"
#include "world/journal.h"
#include "world/notices.h"
#include "world/queue.h"
#include "world/selection.h"
#include "world/station.h"
#include "world/timers.h"

void gasi_refresh_caches(gas_world *world) {
    world->slots = gasi_vec_items(&world->heap, &world->root.slots);
    world->slot_count = world->failed ? 0 : world->root.slots.count - 1;
    world->body_count = 0;
    world->schedules = gasi_vec_items(&world->heap, &world->root.schedules);
    world->tapped |= world->root.heard_elsewhere;
    world->now = gasi_schedule_at(world, 0)->now;
}

/* An ordinary call then needs nothing from the allocator once it has begun. */
static bool allocate_buffers(gas_world *world) {
    gasi_memory *memory = &world->memory;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const size_t bytes = world->defs->modules[i]->scratch_bytes;
        world->module_scratch[i] = bytes ? gasi_allocate_zeroed(memory, bytes) : NULL;
        if (bytes && !world->module_scratch[i]) return false;
    }
    const bool allocated = gasi_arena_take(&world->scratch, 8192) && gasi_grow_queue(world) &&
                           (!gasi_mask_of_set(&world->wanted) || gasi_grow_occurrences(world));
    gasi_arena_reset(&world->scratch);
    return allocated;
}

bool gasi_start_state(gas_world *world) {
    const uint32_t count = world->defs->kinds[GAS_KIND_CLOCK].count + 3;
    gasi_vec *schedules = &world->root.schedules;
    if (!gasi_heap_reserve(&world->heap,
                           world->desc.reserve_bytes ? world->desc.reserve_bytes : 1) ||
        !gasi_vec_reserve(&world->heap, schedules, count, sizeof(gasi_schedule)))
        return false;
    schedules->count = count;
    world->schedules = gasi_vec_items(&world->heap, schedules);
    memset(gasi_schedule_at(world, 0), 0, count * sizeof(gasi_schedule));
    world->root.seed = world->desc.seed;
    world->root.heard_elsewhere = world->defs->global_listening;
    world->tapped |= world->root.heard_elsewhere;
    return true;
}

static gas_world *allocate_world(const gas_defs *defs, gas_world_desc desc, gasi_notice_set wanted,
                                 gasi_memory memory) {
    gas_world *world = gasi_allocate_zeroed(&memory, sizeof *world);
    if (!world) return NULL;
    world->defs = defs;
    world->desc = desc;
    world->wanted = wanted;
    gasi_tap_notices(world, false);
    world->memory = memory;
    world->tag_stamp = defs->tags->stamp;
    world->epoch = 1;
    world->notice_bytes = sizeof(gas_notice);
    world->chain.number = 1;
    world->asked_chain = UINT64_MAX;
    world->heap.memory = world->scratch.memory = world->brief.memory = world->queues.memory =
        &world->memory;
    world->outbox.arena.memory = world->taken.arena.memory = &world->memory;
    world->reporting = true; /* The host has no world yet to hear errors from. */
    const bool started =
        allocate_buffers(world) && gasi_start_state(world) && gasi_make_actor(world, 0);
    world->reporting = false;
    if (started) return world;
    gas_world_destroy(world);
    return NULL;
}

gas_world *gas_world_create(const gas_defs *defs, const gas_world_desc *desc, gas_error *error) {
    gas_world_desc settings = *GASI_OR_ZEROED(gas_world_desc, desc);
    gasi_memory memory;
    if (!gasi_defs_frozen(defs, error) || !gasi_memory_init(&memory, settings.allocator, error))
        return NULL;
    gasi_notice_set wanted = gasi_set_of_mask(settings.notices);
    const char *fault = gasi_add_list_to_set(&wanted, &settings.more_notices);
    if (fault) {
        gasi_set_error(error, GAS_ERROR_INVALID, "more_notices: %s", fault);
        return NULL;
    }
    memory.budget = settings.max_bytes;
    if (!settings.max_chain_depth) settings.max_chain_depth = 256;
    if (!settings.max_chain_count) settings.max_chain_count = 10000;
    if (!settings.max_notices) settings.max_notices = 4096;
    gas_world *world = allocate_world(defs, settings, wanted, memory);
    if (world) return world;
    gasi_set_error(error, GAS_ERROR_NO_MEMORY, "out of memory%s",
                   settings.max_bytes ? ", or past the world's max_bytes" : "");
    return NULL;
}

gas_status gas_world_destroy(gas_world *world) {
    if (!world) return GAS_OK;
    if (!gasi_use_idle(world, "gas_world_destroy")) return gasi_status(world);
    if (world->station && world->station->stepping)
        return gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                         "gas_world_destroy is not allowed inside a callback");
    if (world->journal && world->journal->close) world->journal->close(world);
    if (world->station) world->station->close(world);
    if (world->watcher) world->watcher->close(world);
    gasi_memory *memory = &world->memory;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        gasi_release(memory, world->module_scratch[i], world->defs->modules[i]->scratch_bytes);
    gasi_free_changes(world);
    gasi_heap_free(&world->heap);
    gasi_arena_free(&world->scratch);
    gasi_arena_free(&world->brief);
    gasi_arena_free(&world->queues);
    gasi_free_notices(world);
    gasi_free_columns(world);
    gasi_release(memory, world, sizeof *world);
    return GAS_OK;
}

bool gas_world_has_failed(const gas_world *world) {
    return world && world->failed;
}

const gas_defs *gas_world_defs(const gas_world *world) {
    return world ? world->defs : NULL;
}

void *gas_world_user(const gas_world *world) {
    return world ? world->desc.user : NULL;
}

gas_role gas_world_role(const gas_world *world) {
    return world ? world->role : GAS_AUTHORITY;
}

gas_status gas_set_role(gas_world *world, gas_role role) {
    if (!gasi_use_whole_world(world, "gas_set_role")) return gasi_status(world);
    if ((unsigned)role > GAS_REPLAYING)
        return gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_role", (int)role);
    world->role = role;
    return GAS_OK;
}

size_t gas_world_bytes(const gas_world *world) {
    return world ? world->memory.used : 0;
}
