/* Seeds from FIRST_SEED_WITH_SPACE on also find actors, keep sets and places, and use the stock
 * aura, beam and blast. Each has one of three hosts: with no physics, only overlaps, or all. */
#ifndef SIMULATION_SPACE_H
#define SIMULATION_SPACE_H

#include "game.h"

enum { FIRST_SEED_WITH_SPACE = 40000001 };

void define_space(gas_defs *defs, uint64_t seed);
/* Changes the usual host's physics, if the definitions say so. */
void choose_physics(const gas_defs *defs, gas_physics *physics);
/* It reads no name that its holder must have. */
gas_step_desc finding_step(bool of_run, bool may_wait, uint64_t roll);
/* May give it a stock body in place of its own. */
void put_space_in_ability(gas_ability_desc *desc, uint64_t roll);
/* Now and then, in a game that has all this, searches and acts on the answer. Says if it did. */
bool search_space(gas_world *world, uint64_t roll);

#endif
