/* Seeds from FIRST_SEED_WITH_SPAWNING on also have templates, moves, walls and teams. */
#ifndef SIMULATION_SPAWNING_H
#define SIMULATION_SPAWNING_H

#include "game.h"

enum { FIRST_SEED_WITH_SPAWNING = 9000001 };

void define_templates(gas_defs *defs, uint64_t seed, unsigned patch);
/* A step that spawns, propels or halts. */
gas_step_desc spawning_step(uint64_t roll);
/* Now and then, in a world that has templates, makes one such call. Says if it did. */
bool change_spawning(gas_world *world, uint64_t roll);

#endif
