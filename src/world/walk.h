/* Visiting every field of the state in one fixed order: the basis of hashes, dumps and diffs. */
#ifndef GASI_WORLD_WALK_H
#define GASI_WORLD_WALK_H

#include "world/handles.h"

#include <gaskit/rollback.h>

/* Raise it in any release that gives a state another hash, as a new field or list does. Replays
 * hold it, and their hashes are checked only by a library that has the same. */
enum { GASI_HASH_VERSION = 2 };

typedef struct gasi_walk {
    size_t limit;             /* Fields past this many are left out; 0 is no limit. */
    gas_field_visitor *visit; /* May be NULL. */
    void *user;
    uint64_t hash;
    size_t fields; /* All of them, whatever the limit. */
} gasi_walk;

/* Walks one actor, as it would be seen in any world; or, for NULL, the world. */
void gasi_walk_state(const gas_world *world, const gasi_actor *actor, gasi_walk *walk);

#endif
