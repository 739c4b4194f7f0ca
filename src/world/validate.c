/* Checking everything that the library takes for granted between calls. */
#include "world/actors.h"
#include "world/blocks.h"
#include "world/hash.h"
#include "world/snapshot.h"
#include "world/tag_counts.h"
#include "world/timers.h"

#include <gaskit/rollback.h>

typedef struct census {
    gas_world *world;
    gasi_recount recount;
    size_t units; /* Of the blocks that can be reached. */
    size_t timers;
} census;

static void count_block(gasi_ref block, size_t bytes, void *user) {
    if (block) ((census *)user)->units += gasi_heap_block_units(bytes);
}

static void count_vec(census *c, const gasi_vec *vec, size_t item_size) {
    count_block(vec->items, vec->capacity * item_size, c);
}

static const char *check_timers(census *c, const gasi_actor *actor, const gasi_layout *special,
                                const gasi_record *record) {
    for (size_t i = 0; i < special->count; i++) {
        if (special->fields[i].type != GASI_FIELD_TIMER) continue;
        const gasi_timer *timer = (const void *)((const char *)record + special->fields[i].offset);
        c->timers += timer->links.next != 0;
        if (timer->links.next && timer->phase == GASI_STOPPED) return "a stopped timer is waiting";
        if (timer->phase == GASI_STOPPED || timer->clock == GASI_STEP_CLOCK || actor->proxy)
            continue;
        if (timer->due < gasi_clock_now(c->world, actor, timer->clock)) return "a timer is overdue";
        if (!timer->links.next && timer->due <= GAS_TIME_MAX && actor->clock.rate >= 1 &&
            c->world->now < GAS_TIME_MAX / 2 && actor->clock.since < GAS_TIME_MAX / 2)
            return "a running timer is on no schedule";
    }
    return NULL;
}

static const char *check_records(census *c, const gasi_actor *actor, unsigned list) {
    const gasi_entry *entries = gasi_rows(c->world, actor, list);
    for (size_t i = 0; i < gasi_count(c->world, actor, list); i++) {
        if (!entries[i].record) continue;
        const gasi_record *record = gasi_at(&c->world->heap, entries[i].record);
        if (record->self != entries[i].record || record->actor != actor->self ||
            record->serial != entries[i].serial || record->def != entries[i].def)
            return "a record and its entry differ";
        if (record->serial > actor->serial || (i && entries[i - 1].serial >= record->serial))
            return "its records are out of order";
        const gasi_layout *special = &gasi_layout_of(c->world, list, record->def)->special;
        const char *fault = check_timers(c, actor, special, record);
        if (fault) return fault;
    }
    return NULL;
}

static const char *check_actor(census *c, gasi_actor *actor) {
    gas_world *world = c->world;
    const char *fault = NULL;
    if (actor->dying || actor->unsettled || actor->tags_moved || actor->settling || actor->marked)
        return "it was left in mid-change";
    if (actor->key && gas_actor_find(world, actor->key).id != actor->handle.id)
        return "its key does not lead to it";
    for (unsigned list = 0; list < GASI_LIST_COUNT && !fault; list++)
        if (world->defs->lists[list]->type == GASI_LIST_RECORDS)
            fault = check_records(c, actor, list);
    if (!fault) gasi_visit_blocks(world, actor, count_block, c);
    if (!fault && !actor->proxy && !gasi_tags_add_up(world, actor, &c->recount))
        fault = "its granted tags are not those of its effects and runs";
    for (size_t i = 0; i < GASI_MODULE_COUNT && !fault; i++)
        if (world->defs->modules[i]->validate)
            fault = world->defs->modules[i]->validate(world, actor);
    return fault;
}

/* Those that the host has now count too, as it may take them before it calls this. */
static gas_status check_notices(gas_world *world, const gasi_outbox *outbox) {
    const gas_notice *notices = outbox->notices.items;
    for (size_t i = 0; i < outbox->notices.count; i++)
        if (!gasi_fits_row(&notices[i]))
            return gasi_fail(world, GAS_ERROR_MISMATCH,
                             "a notice of kind '%s' sets a member that its row does not list",
                             gas_notice_kind_name(notices[i].kind));
    return GAS_OK;
}

typedef struct search {
    gasi_ref unit;
    size_t offset; /* Of the unit in the block that has it... */
    size_t bytes;  /* ...and that block's size, or 0. */
} search;

static void look_in_block(gasi_ref block, size_t bytes, void *user) {
    search *sought = user;
    if (sought->unit < block || sought->unit - block >= gasi_units(bytes)) return;
    sought->offset = (size_t)(sought->unit - block) * GASI_UNIT;
    sought->bytes = bytes;
}

static gas_status report_unmarked(gas_world *world, gasi_ref unit) {
    search sought = {unit, 0, 0};
    for (uint32_t slot = 0; slot < world->root.slots.count; slot++) {
        if (!gasi_is_slot_alive(world, slot)) continue;
        gasi_visit_blocks(world, gasi_actor_in(world, slot), look_in_block, &sought);
        if (sought.bytes)
            return gasi_fail(world, GAS_ERROR_MISMATCH,
                             "actors[%u]: a snapshot would miss a change near byte %zu of a block "
                             "of %zu",
                             (unsigned)slot, sought.offset, sought.bytes);
    }
    return gasi_fail(world, GAS_ERROR_MISMATCH,
                     "a snapshot would miss a change to memory that no actor has");
}

/* Holds what is kept up to date against the state itself. */
static gas_status check_marks(gas_world *world) {
    const size_t stale = gasi_find_stale_hash(world);
    if (stale != SIZE_MAX)
        return gasi_fail(world, GAS_ERROR_MISMATCH,
                         "actors[%zu]: it has changed, and the world's hash has missed that; a "
                         "pointer to a state may have been kept for too long",
                         stale);
    const gasi_ref unmarked = world->desc.audit_changes ? gasi_find_unmarked_change(world) : 0;
    return unmarked ? report_unmarked(world, unmarked) : GAS_OK;
}

static gas_status check_world(census *c) {
    gas_world *world = c->world;
    const gasi_root *root = &world->root;
    size_t actors = 0;
    for (uint32_t slot = 0; slot < root->slots.count; slot++) {
        if (!gasi_is_slot_alive(world, slot)) continue;
        const char *fault = check_actor(c, gasi_actor_in(world, slot));
        if (fault)
            return gasi_fail(world, GAS_ERROR_MISMATCH, "actors[%u]: %s", (unsigned)slot, fault);
        actors += slot != 0;
    }
    count_vec(c, &root->slots, sizeof(gasi_slot));
    count_vec(c, &root->keys, sizeof(gasi_ref));
    count_vec(c, &root->schedules, sizeof(gasi_schedule));
    size_t waiting = 0;
    c->units += gasi_count_schedules(world, &waiting);
    const char *fault = NULL;
    if (actors != root->actor_count) fault = "the count of actors is wrong";
    if (waiting != c->timers) fault = "the schedules hold other timers than the records do";
    if (c->units != gasi_heap_used_units(&world->heap))
        fault = "some of the state's memory has leaked, or has two owners";
    if (fault) return gasi_fail(world, GAS_ERROR_MISMATCH, "%s", fault);
    gas_status status = check_marks(world);
    if (status == GAS_OK) status = check_notices(world, &world->taken);
    return status == GAS_OK ? check_notices(world, &world->outbox) : status;
}

gas_status gas_world_validate(gas_world *world) {
    if (!gasi_use_idle(world, "gas_world_validate") || !gasi_use_world(world))
        return gasi_status(world);
    gasi_memory memory = {.allocator = world->memory.allocator};
    gasi_arena arena = {.memory = &memory};
    census c = {.world = world};
    const gas_status status =
        gasi_start_recount(world, &arena, &c.recount) ? check_world(&c) : gasi_no_memory(world);
    gasi_arena_free(&arena);
    return status;
}
