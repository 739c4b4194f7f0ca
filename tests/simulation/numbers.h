/* Seeds from FIRST_SEED_WITH_NUMBERS on also have modifiers of numbers, charges, and the steps that
 * change what a run pays. */
#ifndef SIMULATION_NUMBERS_H
#define SIMULATION_NUMBERS_H

#include "game.h"

enum { FIRST_SEED_WITH_NUMBERS = 5000001 };

/* Each may replace parts of a descriptor that has its formulas. */
void put_numbers_in_effect(gas_effect_desc *desc, gas_modifier_desc *modifiers, size_t count,
                           uint64_t roll);
void put_numbers_in_ability(gas_ability_desc *desc, gas_step_desc *steps, size_t count,
                            uint64_t roll);

#endif
