/* The blocks of the heap that an actor owns: itself, its lists, and all that those hold. */
#ifndef GASI_WORLD_BLOCKS_H
#define GASI_WORLD_BLOCKS_H

#include "world/records.h"

typedef void gasi_block_visitor(gasi_ref block, size_t bytes, void *user);

/* gas_world_validate proves that this misses none, since it adds them up to the heap's size. */
void gasi_visit_blocks(const gas_world *world, const gasi_actor *actor, gasi_block_visitor *visit,
                       void *user);

#endif
