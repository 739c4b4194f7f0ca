/* Finding targets. */
#ifndef GASI_ABILITIES_TARGETING_H
#define GASI_ABILITIES_TARGETING_H

#include "abilities/state.h"

/* Gives the caller's, or `spare`; NULL, with the error set, if it will not do. */
const gas_targeting *gasi_use_targeting(gas_world *world, const gas_targeting *targeting);
/* In scratch memory. With `given`, filters and limits that list, keeping its order. */
gas_targets gasi_find_targets(gas_world *world, const gasi_actor *owner,
                              const gas_targeting *targeting, const gas_targets *given);

/* What the host's physics finds in the sphere, in any order and in scratch memory. */
gas_targets gasi_overlap(gas_world *world, gas_vec3 centre, float radius);

size_t gasi_hit_count(const gas_hits *hits);
const gas_target *gasi_hit_at(const gas_hits *hits, size_t index);

#endif
