/* Copying, hashing and comparing state. Calls that copy are not allowed inside a callback. */
#ifndef GASKIT_ROLLBACK_H
#define GASKIT_ROLLBACK_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A world's whole state, in this process's memory. It may outlive the world. */
typedef struct gas_snapshot gas_snapshot;

/* Makes a snapshot of the world, with the world's allocator. NULL on failure. */
GAS_API gas_snapshot *gas_snapshot_create(gas_world *world);
/* Takes it again, reusing its memory. If that fails it keeps what it held. */
GAS_API gas_status gas_snapshot_take(gas_world *world, gas_snapshot *snapshot);
/* Into any world of the same definitions. Runs no callbacks. */
GAS_API gas_status gas_restore(gas_world *world, const gas_snapshot *snapshot);
/* The memory that it takes. */
GAS_API size_t gas_snapshot_bytes(const gas_snapshot *snapshot);
/* Takes NULL too. */
GAS_API void gas_snapshot_destroy(gas_snapshot *snapshot);

/* Of the state alone: the same for the same calls, whatever the capacity or the host's notices. */
GAS_API uint64_t gas_world_hash(gas_world *world);
/* Of one actor, comparable between worlds: it names other actors by their keys. */
GAS_API uint64_t gas_actor_hash(gas_world *world, gas_actor actor);

/* Visits every field of the state, as "actors[1].effects[0 Burn].stacks" and "2". */
typedef void gas_field_visitor(const char *path, const char *value, void *user);
/* Visits every field of the world's state, for a dump or a diff. */
GAS_API gas_status gas_world_walk(gas_world *world, gas_field_visitor *visit, void *user);
/* As gas_world_walk, for one actor. */
GAS_API gas_status gas_actor_walk(gas_world *world, gas_actor actor, gas_field_visitor *visit,
                                  void *user);

/* Gives GAS_ERROR_MISMATCH, with the first field that differs in `world`'s error. */
GAS_API gas_status gas_world_compare(gas_world *world, gas_world *other);

/* For debugging: checks the state, its indexes and its memory against one another. A fault gives
 * GAS_ERROR_MISMATCH. It means that something has written past its own state, or a bug of ours. */
GAS_API gas_status gas_world_validate(gas_world *world);

/* Runs `step`, rolls back, and runs it again. If the two states or their notices differ, some game
 * state lives outside the world, and the error names the first field. The world keeps the second
 * run's state and notices. */
GAS_API gas_status gas_sync_test(gas_world *world, void (*step)(gas_world *world, void *user),
                                 void *user);

/* Copies an actor of `from`, in mid-cast, into another world of the same definitions, with the
 * items that gas_save_actor would take. An actor there with the same key is replaced and keeps its
 * handle, and one with no key is a new actor, with dice of its own. Other actors that the copy
 * refers to are found by their keys; one that is not found counts as destroyed.
 *
 * A lent effect whose run is not there is taken back, at the latest when the next advance begins.
 * But for that, the copy and the replaced actor get no callbacks or notices. */
GAS_API gas_actor gas_actor_copy(gas_world *world, gas_world *from, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
