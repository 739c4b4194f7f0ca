/* Snapshots, for the sync test and for checks. */
#ifndef GASI_WORLD_SNAPSHOT_H
#define GASI_WORLD_SNAPSHOT_H

#include "world/handles.h"

#include <gaskit/rollback.h>

/* A world that failed in mid-change has work left over that must never be done. */
void gasi_forget_work(gas_world *world);
/* Names the first field that differs, and where each value is. It leaves the error alone if none
 * does. */
void gasi_find_difference(const gas_world *first, const gas_world *second, const char *in_first,
                          const char *in_second, gas_error *error);
/* gas_restore, which keeps the first `notices` of those that have not been taken. */
gas_status gasi_restore(gas_world *world, const gas_snapshot *snapshot, size_t notices);
/* Takes a snapshot that the world, and its server or client, know nothing of, so it is always a
 * whole copy. It reuses `*snapshot`, or makes one if that is NULL. False when out of memory. */
bool gasi_snapshot_aside(gas_world *world, gas_snapshot **snapshot);
/* What gas_snapshot_bytes would give of one that was taken now. */
size_t gasi_snapshot_bytes_of(const gas_world *world);

/* The world no longer knows how its snapshots differ from it. */
void gasi_forget_copies(gas_world *world);
void gasi_free_copies(gas_world *world);
/* Brings a snapshot of its own up to date, and gives a unit of the heap that this has missed, or 0.
 * It finds nothing the first time, or when memory is short. */
gasi_ref gasi_find_unmarked_change(gas_world *world);

#endif
