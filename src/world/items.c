#include "world/items.h"

#include <stdlib.h>

static bool may_be_item(const gas_world *world, const gasi_actor *actor) {
    for (unsigned list = 0; list < world->defs->list_count; list++)
        if (world->defs->lists[list]->bars_items && gasi_count(world, actor, list)) return false;
    return !actor->key;
}

void gasi_offer_item(gasi_inventory *inventory, const gas_world *world, gas_actor actor) {
    gasi_actor *offered = gasi_actor_of(world, actor);
    if (!offered || offered->marked || !may_be_item(world, offered)) return;
    gasi_item *item = gasi_array_push(&inventory->memory, &inventory->items, sizeof *item);
    if (!item) {
        inventory->out_of_memory = true;
        return;
    }
    *item = (gasi_item){offered->handle, offered->identity, {0}};
    offered->marked = true;
}

static void offer_each(gasi_inventory *inventory, const gas_world *world, const gasi_field *field,
                       const char *record) {
    if (field->type != GAS_FIELD_ACTOR && field->type != GAS_FIELD_INSTANCE) return;
    for (size_t item = 0; !item || item < field->count; item++) {
        const char *at = record + field->offset + item * field->size;
        gasi_offer_item(inventory, world, (gas_actor){gasi_read_bits(at, sizeof(gas_actor))});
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
    for (size_t i = 0; i < world->defs->module_count; i++)
        if (world->defs->modules[i]->name_items)
            world->defs->modules[i]->name_items(inventory, world, actor);
}

static int by_original(const void *a, const void *b) {
    const uint32_t first = gasi_slot_of(((const gasi_item *)a)->original);
    const uint32_t second = gasi_slot_of(((const gasi_item *)b)->original);
    return (first > second) - (first < second);
}

gasi_inventory gasi_take_inventory(const gas_world *world, const gasi_actor *actor) {
    gasi_inventory inventory = {.memory.allocator = world->memory.allocator};
    gasi_actor *holder = gasi_actor_of(world, actor->handle);
    holder->marked = true;
    name_items(&inventory, world, holder);
    for (size_t i = 0; i < inventory.items.count; i++)
        name_items(&inventory, world, gasi_actor_of(world, gasi_items_in(&inventory)[i].original));
    holder->marked = false;
    for (size_t i = 0; i < inventory.items.count; i++)
        gasi_actor_of(world, gasi_items_in(&inventory)[i].original)->marked = false;
    if (inventory.items.count)
        qsort(inventory.items.items, inventory.items.count, sizeof(gasi_item), by_original);
    return inventory;
}

void gasi_free_inventory(gasi_inventory *inventory) {
    gasi_array_free(&inventory->memory, &inventory->items, sizeof(gasi_item));
}

const gasi_item *gasi_find_item(const gasi_inventory *inventory, gas_actor original) {
    if (!inventory->items.count) return NULL;
    return bsearch(&(gasi_item){.original = original}, inventory->items.items,
                   inventory->items.count, sizeof(gasi_item), by_original);
}
