/* Which ability a record is the work of. */
#ifndef GASI_NET_LINEAGE_H
#define GASI_NET_LINEAGE_H

#include "world/records.h"

#include <gaskit/abilities.h>

/* The spec or the run of an ability with this policy that the record is, or that is waiting for it:
 * as a task, a task's graph, timeline or montage, or what that graph waits for. Otherwise NULL. */
const gasi_record *gasi_root_under(const gas_world *world, const gasi_actor *actor, unsigned list,
                                   const gasi_record *record, gas_execution execution);

/* `id` may be 0. */
bool gasi_is_local_ability(const gas_world *world, uint32_t id);
/* On a client: whether the record is a local-only ability's spec, or something that it has made. */
bool gasi_is_local(const gas_world *world, const gasi_actor *actor, unsigned list,
                   const gasi_record *record);

#endif
