/* Walls, for a game with no physics of its own. They stop rays and sweeps, and block sight. They
 * are part of the state, and count beside the host's physics if there is one. */
#ifndef GASKIT_WALLS_H
#define GASKIT_WALLS_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An upright slab along the ground between two points. It reaches half of its thickness past each,
 * so corners close, and two points that are the same make a square pillar. */
typedef struct gas_wall {
    gas_vec3 from;
    gas_vec3 to;
    float thickness; /* In world units. 0 is a sheet. */
    float height;    /* Above the lower of the two points. 0 is endless, both up and down. */
} gas_wall;

/* The wall lasts as long as its holder, but never moves. A zero holder is the world. It is a
 * GAS_ERROR_BAD_NUMBER if a size is negative, a number is not finite, or one point is straight
 * above the other. */
GAS_API gas_status gas_add_wall(gas_world *world, gas_actor holder, const gas_wall *wall);
/* Removes all of the holder's. To open one door, let an actor of its own hold it. */
GAS_API gas_status gas_remove_walls(gas_world *world, gas_actor holder);
/* The holder's, oldest first. Gives how many there are, and writes as many as fit. */
GAS_API size_t gas_walls_of(gas_world *world, gas_actor holder, gas_wall *walls, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
