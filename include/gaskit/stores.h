/* Stores: the game's own state, kept in the world so that it rolls back and is saved with it. */
#ifndef GASKIT_STORES_H
#define GASKIT_STORES_H

#include "defs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A struct of the game's, of which each actor, or the world, has one. */
typedef struct gas_store_desc {
    const char *name;
    gas_state_desc state;
    bool per_world; /* One for the world, reached with a zero actor; otherwise one an actor. */
    gas_audience audience;
} gas_store_desc;

/* Copies the descriptor. */
GAS_API gas_status gas_define_store(gas_defs *defs, const gas_store_desc *desc);

/* The actor's store or, until its first edit, the initial value. The pointer lasts until the actor
 * is destroyed or replaced, or the world restored. NULL on failure. */
GAS_API const void *gas_store_read(gas_world *world, gas_actor actor, gas_store store);
/* As gas_store_read, to change. A store takes no memory until its first edit. Call this for each
 * change, since that is how a server or a recording learns of it. */
GAS_API void *gas_store_edit(gas_world *world, gas_actor actor, gas_store store);

#ifdef __cplusplus
}
#endif
#endif
