/* An actor's items: the actors that go where it goes. An item has no key and no abilities, and the
 * actor, or another of its items, names it in a store or has it as the source of an effect spec or
 * of an endless effect. Nothing else could find such an actor again in another world. A store may
 * also name a foe, so it brings nothing that a module calls a creature. */
#ifndef GASI_WORLD_ITEMS_H
#define GASI_WORLD_ITEMS_H

#include "world/records.h"

typedef struct gasi_item {
    gas_actor original; /* Its handle in the world that it was found in. */
    uint64_t identity;
    uint64_t likeness; /* A hash of its make, as actors of two worlds may have the same identity. */
    gas_actor handle;  /* In the world that it is arriving in. */
} gasi_item;

struct gasi_inventory {
    gasi_memory memory;
    const gasi_actor *holder;
    gasi_array items; /* Of gasi_item. */
    bool out_of_memory;
};

/* In the order of their handles. Free it even if it is out of memory. */
gasi_inventory gasi_take_inventory(const gas_world *world, const gasi_actor *actor);
/* Every actor that could be an item, but for those that `placed` has been given the handles of. */
gasi_inventory gasi_list_loose_items(const gas_world *world, const gasi_inventory *placed);
void gasi_free_inventory(gasi_inventory *inventory);

/* For a module's `name_items`: adds the actor if it may be an item, and has not been added. */
void gasi_offer_item(gasi_inventory *inventory, const gas_world *world, gas_actor actor);
/* The world module's. */
void gasi_name_stored_items(gasi_inventory *inventory, const gas_world *world,
                            const gasi_actor *actor);

static inline gasi_item *gasi_items_in(const gasi_inventory *inventory) {
    return inventory->items.items;
}

/* NULL if that actor is not one of them. */
const gasi_item *gasi_find_item(const gasi_inventory *inventory, gas_actor original);

#endif
