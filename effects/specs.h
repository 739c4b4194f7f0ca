/* Specs from the game's descriptors. */
#ifndef GASI_EFFECTS_SPECS_H
#define GASI_EFFECTS_SPECS_H

#include "effects/application.h"

/* Checks a level, and gives the one that it stands for. */
bool gasi_use_level(gas_world *world, double level, bool zero_level, double *meant);
void gasi_release_spec(gas_world *world, gasi_actor *owner, gasi_instance *kept);

#endif
