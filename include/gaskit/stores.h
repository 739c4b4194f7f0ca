/* Stores: the game's own state, kept in the world so that it rolls back and is saved with it. */
#ifndef GASKIT_STORES_H
#define GASKIT_STORES_H

#include "defs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gas_store_desc {
    const char *name;
    gas_state_desc state;
    bool per_world; /* One for the world, reached with a zero actor; otherwise one an actor. */
    gas_audience audience;
} gas_store_desc;

GAS_API gas_status gas_define_store(gas_defs *defs, const gas_store_desc *desc);

/* The pointers last until the actor is destroyed or replaced, or the world restored. A store takes
 * no memory until its first edit; until then, reading gives its initial value. Call
 * gas_store_edit for each change, since that is how a server or a recording learns of it. */
GAS_API const void *gas_store_read(gas_world *world, gas_actor actor, gas_store store);
GAS_API void *gas_store_edit(gas_world *world, gas_actor actor, gas_store store);

#ifdef __cplusplus
}
#endif
#endif
