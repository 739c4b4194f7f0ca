/* Writing a world or an actor. */
#include "save/encoder.h"

#include "world/actors.h"
#include "world/items.h"
#include "world/station.h"
#include "world/timers.h"

static void put_records(gasi_encoder *encoder, const gasi_actor *actor, unsigned list) {
    const gas_world *world = encoder->place.world;
    gasi_put_number(encoder, gasi_count_records(world, actor, list));
    GASI_EACH(gasi_record, record, world, actor, list) {
        const gasi_layout *layout = &gasi_layout_of(world, list, record->def)->all;
        encoder->subject = gasi_def_at(world->defs, world->defs->lists[list]->kind, record->def);
        gasi_put_def(encoder, encoder->subject);
        gasi_put_number(encoder, record->serial);
        gasi_put_number(encoder, record->seed);
        gasi_put_shape(encoder, layout);
        encoder->place.record = record;
        gasi_put_fields(encoder, layout, record);
    }
    encoder->subject = NULL;
}

/* `actor` is NULL for the world's. */
static void put_named_clocks(gasi_encoder *encoder, const gasi_actor *actor) {
    const gas_world *world = encoder->place.world;
    for (uint32_t id = 1; id <= world->defs->kinds[GAS_KIND_CLOCK].count; id++) {
        const gas_time now =
            actor ? gasi_clock_now(world, actor, id) : gasi_schedule_at(world, id)->now;
        if (!now) continue;
        gasi_put_def(encoder, gasi_def_at(world->defs, GAS_KIND_CLOCK, id));
        gasi_check_saved_time(encoder, "named clock", now, GASI_LATEST_READING);
        gasi_put_signed(encoder, now);
    }
    gasi_put_def(encoder, NULL);
}

static void put_actor(gasi_encoder *encoder, const gasi_actor *actor) {
    const gas_world *world = encoder->place.world;
    encoder->place.actor = actor;
    gasi_put_shape(encoder, &GASI_ACTOR);
    gasi_put_fields(encoder, &GASI_ACTOR, actor);
    put_named_clocks(encoder, actor);
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_kind *kind = world->defs->lists[list];
        if (kind->type > GASI_LIST_RECORDS || list == GASI_CLOCKS ||
            !gasi_count(world, actor, list))
            continue;
        gasi_put_name(encoder, gasi_slice_of(kind->name));
        gasi_put_number(encoder, kind->type == GASI_LIST_ROWS ? GASI_CODE_ROWS : GASI_CODE_RECORDS);
        encoder->place.record = NULL;
        if (kind->type == GASI_LIST_RECORDS) {
            put_records(encoder, actor, list);
            continue;
        }
        gasi_put_shape(encoder, kind->row);
        gasi_put_rows(encoder, kind->row, gasi_rows(world, actor, list),
                      gasi_count(world, actor, list));
    }
    gasi_put_name(encoder, (gasi_slice){0});
}

static void put_actor_and_items(gasi_encoder *encoder) {
    const gas_world *world = encoder->place.world;
    gasi_inventory inventory = gasi_take_inventory(world, encoder->alone);
    const gasi_item *items = gasi_items_in(&inventory);
    const size_t count = inventory.items.count;
    if (inventory.out_of_memory) encoder->status = GAS_ERROR_NO_MEMORY;
    encoder->inventory = &inventory;
    if (count) {
        gasi_put_number(encoder, GASI_ITEMS_FOLLOW);
        gasi_put_number(encoder, count);
    }
    for (size_t i = 0; i < count; i++) {
        gasi_put_number(encoder, items[i].identity);
        gasi_put_number(encoder, items[i].likeness);
    }
    put_actor(encoder, encoder->alone);
    for (size_t i = 0; i < count; i++)
        put_actor(encoder, gasi_actor_of(world, items[i].original));
    encoder->inventory = NULL;
    gasi_free_inventory(&inventory);
}

static void put_world(gasi_encoder *encoder) {
    const gas_world *world = encoder->place.world;
    const gasi_root *root = &world->root;
    gasi_put_number(encoder, root->seed);
    gasi_put_number(encoder, root->destroyed);
    gasi_put_signed(encoder, world->now);
    put_named_clocks(encoder, NULL);
    gasi_put_number(encoder, root->slots.count);
    for (uint32_t slot = 0; slot < root->slots.count && !encoder->status; slot++) {
        gasi_put_number(encoder, world->slots[slot].generation);
        if (gasi_is_slot_alive(world, slot)) put_actor(encoder, gasi_actor_in(world, slot));
    }
    for (uint32_t slot = root->free_slot; slot; slot = world->slots[slot].actor)
        gasi_put_number(encoder, slot);
    gasi_put_number(encoder, 0);
}

static gas_status encode(const gas_world *world, const gasi_actor *alone, bool unchecked,
                         gas_blob *save, gas_error *error) {
    gasi_encoder encoder = gasi_start_encoding(world);
    encoder.unchecked = unchecked;
    encoder.alone = alone;
    gasi_put_number(&encoder, world->root.order);
    if (alone)
        put_actor_and_items(&encoder);
    else
        put_world(&encoder);
    const gas_status status =
        gasi_finish_encoding(&encoder, alone ? GASI_ACTOR_SAVE : GASI_WORLD_SAVE, save, error);
    gasi_free_encoder(&encoder);
    return status;
}

gas_status gasi_encode_world(const gas_world *world, gas_blob *save, gas_error *error) {
    return encode(world, NULL, true, save, error);
}

gas_status gasi_encode_loadable_world(const gas_world *world, gas_blob *save, gas_error *error) {
    return encode(world, NULL, false, save, error);
}

gas_status gasi_encode_actor(const gas_world *world, const gasi_actor *actor, gas_blob *save,
                             gas_error *error) {
    return encode(world, actor, false, save, error);
}

static bool use_blob(gas_world *world, gas_blob *save) {
    if (save) *save = (gas_blob){0};
    return gasi_use_whole_world(world, "a save") && gasi_use_world(world) &&
           gasi_use_pointer(world, save, "the blob to fill in");
}

static gas_status save_state(gas_world *world, const gasi_actor *alone, gas_blob *save) {
    gas_error error;
    return encode(world, alone, false, save, &error) == GAS_OK ? GAS_OK
                                                               : gasi_fail_with(world, &error);
}

gas_status gas_save_world(gas_world *world, gas_blob *save) {
    if (!use_blob(world, save)) return gasi_status(world);
    gasi_tell_copied(world, NULL);
    return save_state(world, NULL, save);
}

gas_status gas_save_actor(gas_world *world, gas_actor actor, gas_blob *save) {
    const gasi_actor *owner = use_blob(world, save) ? gasi_use_actor(world, actor) : NULL;
    if (!owner) return gasi_status(world);
    gasi_tell_copied(world, owner);
    return save_state(world, owner, save);
}
