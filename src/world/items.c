#include "world/items.h"

#include "core/random.h"

#include <stdlib.h>

static bool may_be_item(const gas_world *world, const gasi_actor *actor) {
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++)
        if (world->defs->lists[list]->bars_items && gasi_count(world, actor, list)) return false;
    return !actor->key;
}

static uint64_t likeness_of(const gas_world *world, const gasi_actor *actor) {
    uint64_t likeness = actor->random;
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_kind *kind = world->defs->lists[list];
        if (!kind->tells_items_apart || !gasi_count(world, actor, list)) continue;
        likeness = gasi_hash_text(likeness, kind->name);
        if (kind->type != GASI_LIST_RECORDS) continue;
        GASI_EACH(gasi_record, record, world, actor, list)
            likeness = gasi_hash_text(likeness, gasi_name_at(world->defs, kind->kind, record->def));
    }
    return likeness;
}

void gasi_offer_item(gasi_inventory *inventory, const gas_world *world, gas_actor actor) {
    gasi_actor *offered = gasi_actor_of(world, actor);
    if (!offered || offered->marked || !may_be_item(world, offered)) return;
    gasi_item *item = gasi_array_push(&inventory->memory, &inventory->items, sizeof *item);
    if (!item) {
        inventory->out_of_memory = true;
        return;
    }
    *item = (gasi_item){offered->handle, offered->identity, likeness_of(world, offered), {0}};
    offered->marked = true;
}

static bool is_creature(const gas_world *world, const gasi_actor *actor, const gasi_actor *holder) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = world->defs->modules[i];
        if (module->is_creature && module->is_creature(world, actor, holder)) return true;
    }
    return false;
}

static void offer_each(gasi_inventory *inventory, const gas_world *world, const gasi_field *field,
                       const char *record) {
    if (field->type != GAS_FIELD_ACTOR && field->type != GAS_FIELD_INSTANCE) return;
    for (size_t item = 0; !item || item < field->count; item++) {
        const char *at = record + field->offset + item * field->size;
        const gasi_actor *named =
            gasi_actor_of(world, (gas_actor){gasi_read_bits(at, sizeof(gas_actor))});
        if (named && !is_creature(world, named, inventory->holder))
            gasi_offer_item(inventory, world, named->handle);
    }
}

void gasi_name_stored_items(gasi_inventory *inventory, const gas_world *world,
                            const gasi_actor *actor) {
    GASI_EACH(gasi_record, store, world, actor, GASI_STORES) {
        const gasi_layout *layout = &gasi_layout_of(world, GASI_STORES, store->def)->all;
        for (size_t i = 0; i < layout->count; i++)
            offer_each(inventory, world, &layout->fields[i], (const char *)store);
    }
}

static void name_items(gasi_inventory *inventory, const gas_world *world, const gasi_actor *actor) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->defs->modules[i]->name_items)
            world->defs->modules[i]->name_items(inventory, world, actor);
}

static int by_original(const void *a, const void *b) {
    const uint32_t first = gasi_slot_of(((const gasi_item *)a)->original);
    const uint32_t second = gasi_slot_of(((const gasi_item *)b)->original);
    return (first > second) - (first < second);
}

static void unmark(const gas_world *world, const gasi_inventory *inventory) {
    for (size_t i = 0; i < inventory->items.count; i++)
        gasi_actor_of(world, gasi_items_in(inventory)[i].original)->marked = false;
}

gasi_inventory gasi_take_inventory(const gas_world *world, const gasi_actor *actor) {
    gasi_inventory inventory = {.memory.allocator = world->memory.allocator, .holder = actor};
    gasi_actor *holder = gasi_actor_of(world, actor->handle);
    holder->marked = true;
    name_items(&inventory, world, holder);
    for (size_t i = 0; i < inventory.items.count; i++)
        name_items(&inventory, world, gasi_actor_of(world, gasi_items_in(&inventory)[i].original));
    holder->marked = false;
    unmark(world, &inventory);
    if (inventory.items.count)
        qsort(inventory.items.items, inventory.items.count, sizeof(gasi_item), by_original);
    return inventory;
}

static void mark_placed(const gas_world *world, const gasi_inventory *placed, bool marked) {
    for (size_t i = 0; i < placed->items.count; i++) {
        gasi_actor *actor = gasi_actor_of(world, gasi_items_in(placed)[i].handle);
        if (actor) actor->marked = marked;
    }
}

gasi_inventory gasi_list_loose_items(const gas_world *world, const gasi_inventory *placed) {
    gasi_inventory loose = {.memory.allocator = world->memory.allocator};
    mark_placed(world, placed, true);
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        gasi_offer_item(&loose, world, actor);
    mark_placed(world, placed, false);
    unmark(world, &loose);
    return loose;
}

void gasi_free_inventory(gasi_inventory *inventory) {
    gasi_array_free(&inventory->memory, &inventory->items, sizeof(gasi_item));
}

const gasi_item *gasi_find_item(const gasi_inventory *inventory, gas_actor original) {
    if (!inventory->items.count) return NULL;
    return bsearch(&(gasi_item){.original = original}, inventory->items.items,
                   inventory->items.count, sizeof(gasi_item), by_original);
}
