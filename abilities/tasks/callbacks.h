/* Callbacks as the numbers that state holds. 0 is none. */
#ifndef GASI_ABILITIES_CALLBACKS_H
#define GASI_ABILITIES_CALLBACKS_H

#include "abilities/runs.h"

/* False, with the error set, for one that the ability has not listed. */
bool gasi_use_callback(gas_world *world, const gasi_ability_def *def, gas_callback callback,
                       uint32_t *place);
gas_callback gasi_callback_at(const gasi_ability_def *def, uint32_t place);

#endif
