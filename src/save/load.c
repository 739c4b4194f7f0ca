/* A load as one change: it happens whole, or not at all. */
#include "save/load.h"

#include "save/decoder.h"
#include "save/encoder.h"
#include "world/actors.h"
#include "world/arrival.h"
#include "world/journal.h"
#include "world/notices.h"
#include "world/selection.h"
#include "world/snapshot.h"
#include "world/station.h"
#include "world/tag_counts.h"

/* The actor after `slot`, among all of them or only those that are arriving. Start from UINT32_MAX.
 */
static gasi_actor *next_actor(const gas_world *world, const gasi_arrival *arrival, uint32_t *slot) {
    if (arrival) return gasi_arrived_at(arrival, ++*slot);
    while (++*slot < world->root.slots.count && !world->failed)
        if (gasi_is_slot_alive(world, *slot)) return gasi_actor_in(world, *slot);
    return NULL;
}

static void tell_of_orphans(gasi_loading *loading) {
    gas_world *world = loading->world;
    for (size_t i = 0; i < loading->orphans.count; i++) {
        const gasi_orphan *orphan = (gasi_orphan *)loading->orphans.items + i;
        for (size_t place = 0; place < GASI_MODULE_COUNT && !world->failed; place++) {
            const gasi_module *module = world->defs->modules[place];
            if (module->orphaned)
                module->orphaned(world, orphan->actor, orphan->list,
                                 gasi_at(&world->heap, orphan->record));
        }
    }
    if (!world->failed) gasi_free_orphans(loading);
}

static void divide(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    for (size_t i = 0; i < GASI_MODULE_COUNT && !world->failed; i++)
        if (world->defs->modules[i]->divide) world->defs->modules[i]->divide(loading, actor);
}

static void refresh(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    for (size_t i = 0; i < GASI_MODULE_COUNT && !world->failed; i++)
        if (world->defs->modules[i]->refresh) world->defs->modules[i]->refresh(loading, actor);
    actor->unsettled = true;
}

static void conclude(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    for (size_t i = 0; i < GASI_MODULE_COUNT && !world->failed; i++)
        if (world->defs->modules[i]->conclude) world->defs->modules[i]->conclude(loading, actor);
    gasi_settle(world, actor);
}

/* Steps 2 to 4 of loading.h, and the end of the call that they are in. */
static gas_status bring_to_life(gasi_loading *loading, const gasi_arrival *arrival,
                                gasi_recount *recount) {
    gas_world *world = loading->world;
    gasi_actor *actor;
    for (uint32_t slot = UINT32_MAX; (actor = next_actor(world, arrival, &slot));)
        gasi_index_actor(world, actor);
    for (uint32_t slot = UINT32_MAX; (actor = next_actor(world, arrival, &slot));)
        gasi_recount_tags(world, actor, recount);
    tell_of_orphans(loading);
    for (uint32_t slot = UINT32_MAX;
         loading->other_content && (actor = next_actor(world, arrival, &slot));)
        divide(loading, actor);
    for (uint32_t slot = UINT32_MAX;
         loading->changed && (actor = next_actor(world, arrival, &slot));)
        refresh(loading, actor);
    if (arrival) gasi_arrive(arrival);
    for (uint32_t slot = UINT32_MAX; (actor = next_actor(world, arrival, &slot));)
        gasi_settle(world, actor);
    for (uint32_t slot = UINT32_MAX; (actor = next_actor(world, arrival, &slot));)
        conclude(loading, actor);
    return gasi_end(world, GAS_OK);
}

/* Reports the losses, and then gets what bring_to_life needs. */
static bool accept(gasi_decoder *decoder, const gas_load_desc *desc, gasi_recount *recount) {
    gas_world *world = decoder->loading.world;
    world->rules++;
    gasi_judge_losses(decoder, desc, "add a redirect if it was renamed, or else set drop_unknown");
    world->rules--;
    if (gasi_is_decoding(decoder) && !gasi_start_recount(world, &decoder->loading.arena, recount))
        gasi_decoder_no_memory(decoder);
    return gasi_is_decoding(decoder);
}

/* ---- A world: the old state waits to one side until the new one is complete ---- */

typedef struct old_state {
    const gas_defs *defs;
    gasi_heap heap;
    gasi_root root;
    size_t budget;
    size_t notices;
    bool failed;
} old_state;

static void use_defs(gas_world *world, const gas_defs *defs) {
    world->defs = defs;
    world->tag_stamp = defs->tags->stamp;
    gasi_free_columns(world);
}

/* The old state does not count against the budget, or no world over half of it could be loaded. */
static old_state set_aside(gas_world *world, const gas_defs *defs) {
    const old_state old = {
        world->defs,  world->heap, world->root, world->memory.budget, world->outbox.notices.count,
        world->failed};
    const size_t bytes = gasi_heap_allocated_bytes(&world->heap);
    if (old.budget)
        world->memory.budget = old.budget < SIZE_MAX - bytes ? old.budget + bytes : SIZE_MAX;
    gasi_forget_work(world);
    use_defs(world, defs);
    world->heap = (gasi_heap){.memory = &world->memory};
    world->root = (gasi_root){0};
    world->slot_count = 0;
    return old;
}

static void put_back(gas_world *world, const old_state *old) {
    gasi_heap_free(&world->heap);
    gasi_forget_work(world);
    use_defs(world, old->defs);
    world->heap = old->heap;
    world->root = old->root;
    world->failed = old->failed;
    world->outbox.notices.count = old->notices;
    gasi_refresh_caches(world);
}

static void let_go(gas_world *world, old_state *old, bool keep_notices) {
    gasi_heap_free(&old->heap);
    world->restored_epoch = world->epoch;
    gasi_array *notices = &world->outbox.notices;
    if (keep_notices || !old->notices) return;
    notices->count -= old->notices;
    memmove(notices->items, (gas_notice *)notices->items + old->notices,
            notices->count * sizeof(gas_notice));
    if (!notices->count) gasi_clear_outbox(&world->outbox);
}

/* The host hears nothing of a failure until the world is whole again. */
static gas_status fill_world(gasi_decoder *decoder, const gas_load_desc *desc) {
    gas_world *world = decoder->loading.world;
    gasi_recount recount;
    decoder->same_structs = desc->same_structs;
    if (gasi_is_decoding(decoder)) gasi_get_world(decoder);
    /* The reporter may look at the world, which has no indexes yet. */
    world->failed = true;
    world->slot_count = 0;
    const bool accepted = accept(decoder, desc, &recount);
    world->failed = false;
    if (!accepted) return decoder->error.status;
    gasi_refresh_caches(world);
    gasi_tell_replaced(world, 0);
    world->reporting = true;
    const bool begun = gasi_begin(world, NULL);
    world->reporting = false;
    world->chain.origin = NULL;
    const gas_status status = begun ? bring_to_life(&decoder->loading, NULL, &recount) : GAS_OK;
    if (!begun || world->failed) gasi_decoder_no_memory(decoder);
    return status;
}

bool gasi_load_world(gas_world *world, const gasi_load *load, gas_error *error) {
    const uint64_t calls = world->calls;
    old_state old = set_aside(world, load->defs ? load->defs : world->defs);
    gasi_decoder decoder;
    gasi_start_decoding(&decoder, world, load->save.text, load->save.length, GASI_WORLD_SAVE);
    /* The C code may be new, even if the fingerprint is not. */
    if (load->defs) decoder.loading.changed = true;
    const gas_status status = fill_world(&decoder, &load->desc);
    gasi_free_decoder(&decoder);
    if (gasi_is_decoding(&decoder)) {
        let_go(world, &old, load->keep_notices);
    } else {
        put_back(world, &old);
        gasi_tell_replaced(world, calls);
    }
    gasi_forget_changes(world);
    world->memory.budget = old.budget;
    *error = decoder.error;
    if (gasi_is_decoding(&decoder)) error->status = status;
    return gasi_is_decoding(&decoder);
}

static gas_status load_world(gas_world *world, const gasi_load *load) {
    gas_error error;
    return gasi_load_world(world, load, &error) ? error.status : gasi_fail_with(world, &error);
}

gas_status gas_load_world(gas_world *world, const void *save, size_t save_size,
                          const gas_load_desc *desc) {
    if (!gasi_use_whole_world(world, "a load")) return gasi_status(world);
    return load_world(
        world, &(gasi_load){{save, save_size}, .desc = *GASI_OR_ZEROED(gas_load_desc, desc)});
}

gas_status gas_reload(gas_world *world, const gas_defs *defs, const gas_load_desc *desc) {
    gas_error error;
    gas_blob save;
    desc = GASI_OR_ZEROED(gas_load_desc, desc);
    if (!gasi_use_whole_world(world, "a load") || !gasi_use_world(world)) return gasi_status(world);
    if (world->journal || world->station)
        return gasi_fail(
            world, GAS_ERROR_NOT_ALLOWED,
            "a world cannot be reloaded while it is being recorded, replayed or served");
    if (!gasi_defs_frozen(defs, &error) || gasi_encode_world(world, &save, &error) != GAS_OK)
        return gasi_fail_with(world, &error);
    const gas_status status =
        load_world(world, &(gasi_load){{save.data, save.size}, defs, .desc = *desc});
    gas_blob_free(&save);
    return status;
}

/* ---- An actor and its items: they are read in full before they take their places ---- */

static void move_in(gas_world *world, gasi_actor *actor, gasi_actor *loaded) {
    gasi_take_actor_fields(actor, loaded);
    if (!actor->far) {
        actor->far = loaded->far;
        loaded->far = 0;
    }
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_type type = world->defs->lists[list]->type;
        if (type == GASI_LIST_INBOUND) continue;
        if (gasi_list(world, loaded, list)->items) {
            *gasi_used_list(world, actor, list) = *gasi_list(world, loaded, list);
            *gasi_used_list(world, loaded, list) = (gasi_vec){0};
        }
        if (type != GASI_LIST_RECORDS) continue;
        GASI_EACH(gasi_record, record, world, actor, list)
            record->actor = actor->self;
    }
}

static size_t bytes_of_actors(const gas_world *world, gasi_actor *const *actors) {
    size_t bytes = 0;
    for (; *actors; actors++)
        bytes += gasi_bytes_of_actor(world, *actors);
    return bytes;
}

/* Ends the call. */
static void place_actors(gasi_loading *loading, const gasi_arrival *arrival, gasi_actor **loaded,
                         gasi_recount *recount) {
    gas_world *world = loading->world;
    gasi_actor *actor;
    for (size_t place = 0; (actor = gasi_arrived_at(arrival, place)); place++)
        move_in(world, actor, loaded[place]);
    gasi_orphan *orphans = loading->orphans.items;
    for (size_t i = 0; i < loading->orphans.count; i++)
        orphans[i].actor = gasi_actor_of(world, orphans[i].actor->handle);
    gasi_take_identities(arrival);
    bring_to_life(loading, arrival, recount);
}

gas_actor gas_load_actor(gas_world *world, const void *save, size_t save_size,
                         const gas_load_desc *desc) {
    desc = GASI_OR_ZEROED(gas_load_desc, desc);
    if (!gasi_use_whole_world(world, "a load") || !gasi_use_world(world)) return (gas_actor){0};
    gasi_decoder decoder;
    gasi_recount recount;
    gasi_arrival arrival = {world, .key = desc->key,
                            .inventory.memory.allocator = world->memory.allocator};
    uint64_t order = 0;
    gasi_start_decoding(&decoder, world, save, save_size, GASI_ACTOR_SAVE);
    decoder.same_structs = desc->same_structs;
    gasi_actor **loaded =
        gasi_is_decoding(&decoder) ? gasi_get_arriving_actors(&decoder, &arrival, &order) : NULL;
    const bool begun = accept(&decoder, desc, &recount) && loaded &&
                       gasi_begin_arrival(&arrival, bytes_of_actors(world, loaded));
    if (begun) {
        GASI_RECORD(world, GASI_DO_LOAD_ACTOR, .save = {save, save_size}, .key = desc->key,
                    .flag = desc->drop_unknown, .count = desc->same_structs);
        gasi_make_way(&arrival, order);
        place_actors(&decoder.loading, &arrival, loaded, &recount);
    }
    if (loaded && !world->failed) gasi_free_orphans(&decoder.loading);
    for (; loaded && *loaded && !world->failed; loaded++)
        gasi_free_actor(world, *loaded);
    gasi_free_inventory(&arrival.inventory);
    gasi_free_decoder(&decoder);
    if (!gasi_is_decoding(&decoder)) gasi_fail_with(world, &decoder.error);
    return begun && !world->failed ? arrival.handle : (gas_actor){0};
}
