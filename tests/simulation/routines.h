/* For seeds from FIRST_SEED_WITH_ROUTINES on, the abilities in C wait in line. */
#ifndef SIMULATION_ROUTINES_H
#define SIMULATION_ROUTINES_H

#include "game.h"

enum { FIRST_SEED_WITH_ROUTINES = 50000001 };

extern const gas_routine WANDER;

/* In code.c. */
bool is_closing(gas_world *world);
void use_run(gas_activation *act, uint64_t roll);
gas_task wait_for_anything(gas_activation *act, uint64_t roll);

#endif
