/* One actor coming into a world with its items, by a load or a copy. The steps are:
 *
 * 1. gasi_plan_arrival gives each the handle that it will have, and changes nothing.
 * 2. gasi_begin_arrival begins the call, and gasi_make_way leaves an empty actor at each handle.
 * 3. The caller fills them, and calls gasi_take_identities.
 * 4. It indexes them all, and then calls gasi_arrive. */
#ifndef GASI_WORLD_ARRIVAL_H
#define GASI_WORLD_ARRIVAL_H

#include "world/items.h"

struct gasi_arrival {
    gas_world *world;
    uint64_t saved_key;
    uint64_t key; /* That it will have. */
    uint64_t identity;
    uint64_t serial; /* The last that it had given a record. */
    gas_actor handle;
    gasi_inventory inventory;
    uint64_t dice; /* What a new actor's luck is mixed with. */
    /* What the actor that it replaces had lent to others. Only that module can read it. */
    void *old_loans;
    size_t old_loan_count;
};

/* Only its key can say that it is the actor that was saved, and not another made from that one. */
static inline bool gasi_is_new_actor(const gasi_arrival *arrival) {
    return !arrival->key || arrival->key != arrival->saved_key;
}

/* The actor is at place 0, and its items follow. */
static inline size_t gasi_arriving_count(const gasi_arrival *arrival) {
    return 1 + arrival->inventory.items.count;
}

static inline gas_actor gasi_arriving_at(const gasi_arrival *arrival, size_t place) {
    return place ? gasi_items_in(&arrival->inventory)[place - 1].handle : arrival->handle;
}

/* It needs the keys, the identity, the serial and the inventory. False when out of memory; it tells
 * nobody. */
bool gasi_plan_arrival(gasi_arrival *arrival);
/* `bytes` is what they will need. False, with the world's error, if the call has not begun. */
bool gasi_begin_arrival(const gasi_arrival *arrival, size_t bytes);
/* `order` is the count of the world that they come from. */
void gasi_make_way(gasi_arrival *arrival, uint64_t order);
/* From then on. NULL past the last, or once the world has failed. */
gasi_actor *gasi_arrived_at(const gasi_arrival *arrival, size_t place);
void gasi_take_identities(const gasi_arrival *arrival);
void gasi_arrive(const gasi_arrival *arrival);

/* The actor with that key, or a handle for one that is gone. */
gas_actor gasi_find_or_miss(const gas_world *world, uint64_t key);

/* Before time passes: the modules undo whatever waits for an actor that has not arrived. */
void gasi_reconcile(gas_world *world);

#endif
