/* Finding targets. */
#ifndef GASI_ABILITIES_TARGETING_H
#define GASI_ABILITIES_TARGETING_H

#include "abilities/state.h"
#include "space/sweeps.h"

/* Gives the caller's, or `spare`; NULL, with the error set, if it will not do. */
const gas_targeting *gasi_use_targeting(gas_world *world, const gas_targeting *targeting);
/* In scratch memory. With `given`, filters and limits that list, keeping its order. `target` is
 * the run's. */
gas_targets gasi_find_targets(gas_world *world, const gasi_ability_def *ability, gasi_actor *owner,
                              gas_actor target, const gas_targeting *targeting,
                              const gas_targets *given);

/* ---- Claims ---- */

/* What a client says of its targets, cut down to what could be true. Both sides do this, so that a
 * prediction agrees with the server. */

/* A point at the very end of a range may have been rounded to just past it. */
#define GASI_ROUNDING 1.0001F

/* Where a target is, by the server's word. */
typedef struct gasi_body {
    gas_vec3 position;
    float radius;
    bool placed;
} gasi_body;

/* As clients were shown it that long ago or, for 0, as it is. */
gasi_body gasi_body_of(gas_world *world, const gasi_actor *actor, gas_time ago);

/* These two give lists in scratch memory, in the order given. */

/* Leaves out each mention of an actor, or of a point, after the first. */
gas_targets gasi_each_target_once(gas_world *world, gas_targets claimed);
/* Leaves out repeats, and those that the shape could not have found, either now or in the picture
 * that the owner's player had. */
gas_targets gasi_targets_within_reach(gas_world *world, const gasi_actor *owner,
                                      const gas_targeting *targeting, gas_targets claimed);

#endif
