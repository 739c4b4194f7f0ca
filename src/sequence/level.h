/* The level's own state: the one row of the hidden actor's GASI_LEVEL, made when first needed. */
#ifndef GASI_SEQUENCE_LEVEL_H
#define GASI_SEQUENCE_LEVEL_H

#include "sequence/state.h"

/* Each replaces any wish for the same textures. A `left` of 0 only takes that away. It sorts them.
 */
void gasi_hold_textures(gas_world *world, gas_textures *wishes, size_t count);
void gasi_set_sound_mode(gas_world *world, uint32_t label);

#endif
