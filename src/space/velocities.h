/* How fast actors go, for their animators. A velocity here is the actor's own: its x is ahead, its
 * y to the right and its z up, in a second of the actor's clock.
 *
 * A module that moves actors gives the velocity that it means them to have, which no slicing of a
 * step can change. Only the host's placements have to be measured. */
#ifndef GASI_SPACE_VELOCITIES_H
#define GASI_SPACE_VELOCITIES_H

#include "world/component.h"

/* False if no module is moving it. The first in the modules' order has the say. */
bool gasi_velocity_by_modules(const gas_world *world, const gasi_actor *actor, gas_vec3 *velocity);
/* From the world's axes to the actor's, which stand upright however its facing is pitched. */
gas_vec3 gasi_to_own_axes(const gas_world *world, const gasi_actor *actor, gas_vec3 vector);

/* What a module's `velocity` gives may have changed; or the host has placed the actor, so far from
 * where it was. `hosts_move` is NULL for the first. This only queues. */
static inline void gasi_tell_of_velocity(gas_world *world, gasi_actor *actor,
                                         const gas_vec3 *hosts_move) {
    const gasi_module *animation = world->defs->modules[GASI_MODULE_ANIMATION];
    if (animation->velocity_changed) animation->velocity_changed(world, actor, hosts_move);
}

#endif
