#ifndef SIMULATION_KEEPING_H
#define SIMULATION_KEEPING_H

#include "game.h"

/* A store whose field has a range. */
void define_gauge(gas_defs *defs);
/* Makes one check, and leaves the world as it was. Gives what is wrong, or NULL. */
const char *check_keeping(gas_world *original, uint64_t roll);

#endif
