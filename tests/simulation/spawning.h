/* Some of the seeds that have formulas also have templates, moves, walls and teams. */
#ifndef SIMULATION_SPAWNING_H
#define SIMULATION_SPAWNING_H

#include "game.h"

static inline bool has_templates(uint64_t seed) {
    return (seed > 3000000 && seed <= 4000000) || seed > 9000000;
}

void define_templates(gas_defs *defs, uint64_t seed, unsigned patch);
/* A step that spawns, propels or halts. */
gas_step_desc spawning_step(uint64_t roll, bool of_run);
/* Makes the move one of root motion, and mostly starts a montage for it. */
void follow_root_motion(gas_world *world, gas_actor actor, gas_move_desc move, uint64_t roll);
/* Now and then, in a world that has templates, makes one such call. Says if it did. */
bool change_spawning(gas_world *world, uint64_t roll);

#endif
