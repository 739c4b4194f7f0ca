#include "world/arrival.h"

#include "world/actors.h"
#include "world/station.h"

#include <stdlib.h>

/* ---- The plan ---- */

/* The handles that new actors will get, in order. */
typedef struct forecast {
    const gas_world *world;
    uint32_t free_slot;
    uint32_t new_slot;
} forecast;

static gas_actor next_handle(forecast *handles) {
    const uint32_t slot = handles->free_slot;
    if (!slot) return (gas_actor){(uint64_t)1 << 32 | handles->new_slot++};
    const gasi_slot *unused = &handles->world->slots[slot];
    handles->free_slot = unused->actor;
    return (gas_actor){(uint64_t)(unused->generation + 1) << 32 | slot};
}

static int by_identity(const void *a, const void *b) {
    const uint64_t first = ((const gasi_item *)a)->identity;
    const uint64_t second = ((const gasi_item *)b)->identity;
    return (first > second) - (first < second);
}

static int by_identity_then_handle(const void *a, const void *b) {
    const uint64_t first = ((const gasi_item *)a)->original.id;
    const uint64_t second = ((const gasi_item *)b)->original.id;
    const int order = by_identity(a, b);
    return order ? order : (first > second) - (first < second);
}

/* Sorts them, and keeps one of each identity, so that a search has one answer on every platform. */
static void sort_by_identity(gasi_inventory *inventory) {
    gasi_item *items = gasi_items_in(inventory);
    qsort(items, inventory->items.count, sizeof *items, by_identity_then_handle);
    size_t kept = 1;
    for (size_t i = 1; i < inventory->items.count; i++)
        if (items[i].identity != items[kept - 1].identity) items[kept++] = items[i];
    inventory->items.count = kept;
}

static uint64_t mark_of(const gasi_item *item, bool must_be_alike) {
    return must_be_alike ? gasi_hash_add(item->identity, item->likeness) : item->identity;
}

/* Gives the handles of those `here` to the same items among the arriving, and frees `here`. */
static bool take_handles(const gasi_inventory *arriving, gasi_inventory here, bool must_be_alike) {
    for (size_t i = 0; i < here.items.count; i++)
        gasi_items_in(&here)[i].identity = mark_of(&gasi_items_in(&here)[i], must_be_alike);
    if (here.items.count) sort_by_identity(&here);
    for (size_t i = 0; here.items.count && i < arriving->items.count; i++) {
        gasi_item *item = &gasi_items_in(arriving)[i];
        if (item->handle.id) continue;
        const gasi_item sought = {.identity = mark_of(item, must_be_alike)};
        gasi_item *same =
            bsearch(&sought, here.items.items, here.items.count, sizeof *item, by_identity);
        if (!same) continue;
        item->handle = same->original;
        same->original.id = 0;
    }
    gasi_free_inventory(&here);
    return !here.out_of_memory;
}

static bool lacks_handles(const gasi_inventory *arriving) {
    for (size_t i = 0; i < arriving->items.count; i++)
        if (!gasi_items_in(arriving)[i].handle.id) return true;
    return false;
}

/* An item that is here already is replaced, and so keeps its handle. It is one that the replaced
 * actor has too, or one that it has put down since. An actor that only holds the key's place has
 * not lived that long, and has put nothing down. */
static bool match_items(const gasi_arrival *arrival, const gasi_actor *replaced) {
    const gasi_inventory *arriving = &arrival->inventory;
    if (!take_handles(arriving, gasi_take_inventory(arrival->world, replaced), false)) return false;
    const bool is_later_self =
        replaced->identity == arrival->identity && replaced->serial >= arrival->serial;
    if (!is_later_self || !lacks_handles(arriving)) return true;
    return take_handles(arriving, gasi_list_loose_items(arrival->world, arriving), true);
}

/* Notices go by identities, so those may not depend on the world's seed, which is a secret. */
static void make_new_identities(gasi_arrival *arrival) {
    const gas_world *world = arrival->world;
    const uint64_t calls = gasi_actor_in(world, 0)->chains;
    const uint64_t difference = arrival->key ? arrival->key : gasi_mix(~calls);
    arrival->identity = gasi_hash_add(arrival->identity, difference);
    for (size_t i = 0; i < arrival->inventory.items.count; i++) {
        gasi_item *item = &gasi_items_in(&arrival->inventory)[i];
        item->identity = gasi_hash_add(item->identity, difference);
    }
    arrival->dice = gasi_hash_add(gasi_hash_add(world->root.seed, arrival->identity), calls);
}

bool gasi_plan_arrival(gasi_arrival *arrival) {
    gas_world *world = arrival->world;
    gasi_inventory *inventory = &arrival->inventory;
    /* An actor that is being read has its handle before it has its slot. */
    if (inventory->out_of_memory ||
        !gasi_reserve_marks(world, world->root.slots.count + gasi_arriving_count(arrival)))
        return false;
    if (gasi_is_new_actor(arrival)) make_new_identities(arrival);
    const gasi_actor *replaced = gasi_actor_of(world, gas_actor_find(world, arrival->key));
    if (replaced && inventory->items.count && !match_items(arrival, replaced)) return false;
    forecast handles = {world, world->root.free_slot, world->root.slots.count};
    arrival->handle = replaced ? replaced->handle : next_handle(&handles);
    for (size_t i = 0; i < inventory->items.count; i++) {
        gasi_item *item = &gasi_items_in(inventory)[i];
        if (!item->handle.id) item->handle = next_handle(&handles);
    }
    return true;
}

/* ---- The change ---- */

gasi_actor *gasi_arrived_at(const gasi_arrival *arrival, size_t place) {
    if (place == gasi_arriving_count(arrival)) return NULL;
    return gasi_actor_of(arrival->world, gasi_arriving_at(arrival, place));
}

gas_actor gasi_find_or_miss(const gas_world *world, uint64_t key) {
    const gas_actor found = gas_actor_find(world, key);
    return found.id ? found : gasi_gone_actor(gasi_hash_add(0, key));
}

bool gasi_begin_arrival(const gasi_arrival *arrival, size_t bytes) {
    const size_t of_items = arrival->inventory.items.count * 2 * sizeof(gasi_actor);
    return gasi_prepare_actor(arrival->world, bytes + of_items) && gasi_begin(arrival->world, NULL);
}

void gasi_make_way(gasi_arrival *arrival, uint64_t order) {
    gas_world *world = arrival->world;
    gasi_actor *replaced = gasi_arrived_at(arrival, 0);
    for (size_t i = 0; replaced && i < GASI_MODULE_COUNT; i++)
        if (world->defs->modules[i]->leave) world->defs->modules[i]->leave(arrival, replaced);
    for (size_t place = 0; place < gasi_arriving_count(arrival) && !world->failed; place++) {
        gasi_actor *actor = gasi_arrived_at(arrival, place);
        if (!actor) actor = gasi_make_actor(world, place ? 0 : arrival->key);
        if (actor) gasi_empty_actor(world, actor);
    }
    world->root.unreconciled = true;
    /* What they make from now on must be newer than what they brought. */
    if (world->root.order < order) world->root.order = order;
}

static void mix_dice(const gasi_layout *layout, void *data, uint64_t dice) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (!(field->flags & GASI_DICE)) continue;
        char *at = (char *)data + field->offset;
        gasi_write_bits(at, field->size, gasi_hash_add(gasi_read_bits(at, field->size), dice));
    }
}

/* A record's seed names the chains that its timers begin, and so the actors that they make. */
static void make_distinct(const gasi_arrival *arrival, gasi_actor *actor) {
    const gas_world *world = arrival->world;
    actor->random = gasi_hash_add(actor->random, arrival->dice);
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        if (world->defs->lists[list]->type != GASI_LIST_RECORDS) continue;
        GASI_EACH(gasi_record, record, world, actor, list) {
            record->seed = gasi_hash_add(record->seed, actor->identity);
            mix_dice(&gasi_layout_of(world, list, record->def)->all, record, arrival->dice);
        }
    }
}

void gasi_take_identities(const gasi_arrival *arrival) {
    gasi_actor *actor;
    for (size_t place = 0; (actor = gasi_arrived_at(arrival, place)); place++) {
        actor->identity =
            place ? gasi_items_in(&arrival->inventory)[place - 1].identity : arrival->identity;
        if (gasi_is_new_actor(arrival)) make_distinct(arrival, actor);
        gasi_tell_arrived(arrival->world, actor);
    }
}

void gasi_arrive(const gasi_arrival *arrival) {
    gas_world *world = arrival->world;
    const gas_defs *defs = world->defs;
    gasi_actor *actor;
    for (size_t place = 0; (actor = gasi_arrived_at(arrival, place)); place++)
        for (size_t i = 0; i < GASI_MODULE_COUNT && !world->failed; i++)
            if (defs->modules[i]->adopt) defs->modules[i]->adopt(world, actor);
    for (size_t place = 0; (actor = gasi_arrived_at(arrival, place)); place++)
        for (size_t i = 0; i < GASI_MODULE_COUNT && !world->failed; i++)
            if (defs->modules[i]->arrive) defs->modules[i]->arrive(arrival, actor);
}

void gasi_reconcile(gas_world *world) {
    world->root.unreconciled = false;
    for (size_t i = 0; i < GASI_MODULE_COUNT && !world->failed; i++)
        if (world->defs->modules[i]->reconcile) world->defs->modules[i]->reconcile(world);
    gasi_flush(world);
}
