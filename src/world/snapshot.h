/* Snapshots, for the sync test. */
#ifndef GASI_WORLD_SNAPSHOT_H
#define GASI_WORLD_SNAPSHOT_H

#include "world/world.h"

#include <gaskit/rollback.h>

/* gas_restore, which keeps the first `notices` of those that have not been taken. */
gas_status gasi_restore(gas_world *world, const gas_snapshot *snapshot, size_t notices);

#endif
