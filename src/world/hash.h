/* The hash of a world, and of one actor. */
#ifndef GASI_WORLD_HASH_H
#define GASI_WORLD_HASH_H

#include "world/world.h"

/* Raise it in any release that gives a state another hash, as a new field does. Replays hold it,
 * and their hashes are checked only by a library that has the same. */
enum { GASI_HASH_VERSION = 2 };

/* For checks: a slot whose kept hash is not that of its state, or SIZE_MAX. */
size_t gasi_find_stale_hash(gas_world *world);

#endif
