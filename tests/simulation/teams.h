/* Seeds from FIRST_SEED_WITH_TEAMS on also have teams, owners, ranges and rules for targets. */
#ifndef SIMULATION_TEAMS_H
#define SIMULATION_TEAMS_H

#include "game.h"

enum { FIRST_SEED_WITH_TEAMS = 20000001 };

void define_teams(gas_defs *defs, uint64_t roll);
/* Each may replace parts of a descriptor that has its formulas. */
void put_teams_in_effect(gas_effect_desc *desc, gas_modifier_desc *modifier, uint64_t roll);
void put_teams_in_ability(gas_ability_desc *desc, gas_step_desc *step, uint64_t roll);
/* Now and then, in a world that has teams, changes one, an owner or a relation. Says if it did. */
bool change_teams(gas_world *world, uint64_t roll);
/* The first law of teams and owners that the world breaks, or NULL. */
const char *check_teams(gas_world *world);

#endif
