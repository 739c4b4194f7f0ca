/* Writing a world or an actor. */
#include "save/encoder.h"

#include "world/actors.h"
#include "world/items.h"
#include "world/station.h"
#include "world/timers.h"

static void put_record(gasi_encoder *encoder, const gasi_list_kind *kind,
                       const gasi_record *record) {
    const gasi_def *def = gasi_def_at(encoder->place.world->defs, kind->kind, record->def);
    unsigned char *out = gasi_open_data(encoder, (size_t)4 * GASI_LONGEST_NUMBER);
    if (!out) return;
    out = gasi_write_leb128(out, gasi_number_of_def(encoder, def));
    out = gasi_write_leb128(gasi_write_leb128(out, record->serial), record->seed);
    const gasi_shape *shape = gasi_shape_of(encoder, &def->layouts[kind->layout].all);
    gasi_close_data(encoder, gasi_write_leb128(out, shape->number));
    encoder->subject = def;
    encoder->place.record = record;
    gasi_put_structs(encoder, shape, record, 1);
}

static void put_list(gasi_encoder *encoder, const gasi_actor *actor, unsigned list) {
    const gas_world *world = encoder->place.world;
    const gasi_list_kind *kind = world->defs->lists[list];
    const size_t count = gasi_count(world, actor, list);
    unsigned char *out = gasi_open_data(encoder, (size_t)4 * GASI_LONGEST_NUMBER);
    if (!out) return;
    out = gasi_write_leb128(out, gasi_number_of_name(encoder, kind->name));
    encoder->place.record = NULL;
    if (kind->type == GASI_LIST_ROWS) {
        const gasi_shape *shape = gasi_shape_of(encoder, kind->row);
        *out++ = GASI_CODE_ROWS;
        gasi_close_data(encoder, gasi_write_leb128(gasi_write_leb128(out, shape->number), count));
        gasi_put_structs(encoder, shape, gasi_rows(world, actor, list), count);
        return;
    }
    *out++ = GASI_CODE_RECORDS;
    gasi_close_data(encoder, gasi_write_leb128(out, gasi_count_records(world, actor, list)));
    const gasi_entry *entries = gasi_rows(world, actor, list);
    for (size_t i = 0; i < count; i++)
        if (entries[i].record) put_record(encoder, kind, gasi_at(&world->heap, entries[i].record));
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
    gasi_put_structs(encoder, gasi_put_shape(encoder, &GASI_ACTOR), actor, 1);
    put_named_clocks(encoder, actor);
    uint64_t lists = world->defs->state_lists & ~((uint64_t)1 << GASI_CLOCKS);
    if (!actor->far) lists &= ((uint64_t)1 << GASI_NEAR_LISTS) - 1;
    for (; lists; lists &= lists - 1)
        if (gasi_count(world, actor, gasi_lowest_bit(lists)))
            put_list(encoder, actor, gasi_lowest_bit(lists));
    gasi_put_number(encoder, 0);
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
    /* A save is usually smaller than this, and so is never moved as it grows. */
    const size_t likely_size = (size_t)world->heap.state.top * GASI_UNIT / 3;
    if (likely_size < GAS_MAX_FILE_BYTES)
        gasi_array_reserve(&encoder->memory, &encoder->data, likely_size, 1);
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
