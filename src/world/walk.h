/* Visiting every field of the state in one fixed order: the basis of dumps and diffs. */
#ifndef GASI_WORLD_WALK_H
#define GASI_WORLD_WALK_H

#include "world/handles.h"

#include <gaskit/rollback.h>

typedef struct gasi_walk {
    size_t limit;             /* Fields past this many are left out; 0 is no limit. */
    gas_field_visitor *visit; /* May be NULL. */
    void *user;
    uint64_t hash; /* Of the fields so far. It is not the state's own; see hash.h. */
    size_t fields; /* All of them, whatever the limit. */
} gasi_walk;

/* Walks one actor, as it would be seen in any world; or, for NULL, the world. */
void gasi_walk_state(const gas_world *world, const gasi_actor *actor, gasi_walk *walk);

#endif
