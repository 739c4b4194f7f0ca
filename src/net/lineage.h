/* Which ability a record is the work of. */
#ifndef GASI_NET_LINEAGE_H
#define GASI_NET_LINEAGE_H

#include "world/records.h"

#include <gaskit/abilities.h>

/* Whether it is a spec or a run of an ability with this policy, or something that such a run is
 * waiting for: a task, its graph, timeline or montage, or what that graph waits for. */
bool gasi_runs_as(const gas_world *world, const gasi_actor *actor, unsigned list,
                  const gasi_record *record, gas_execution execution);

#endif
