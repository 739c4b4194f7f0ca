/* Moves that follow a montage's root motion. */
#ifndef GASI_MOTION_ANIMATION_ROOT_MOVES_H
#define GASI_MOTION_ANIMATION_ROOT_MOVES_H

#include "motion/animation/packing.h"
#include "spawning/movers.h"

extern const gasi_leader GASI_ROOT_MOTION;

/* For a montage that has just started: starts its move, if it `moves`, and halts that of any
 * montage which it has interrupted. */
void gasi_start_root_move(gas_world *world, gasi_actor *actor, const gasi_playing *playing);
/* Halts the actor's move if that follows a montage which is over. */
void gasi_check_root_move(gas_world *world, gasi_actor *actor);

#endif
