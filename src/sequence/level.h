/* The level's own state: the one row of the hidden actor's GASI_LEVEL, made when first needed. */
#ifndef GASI_SEQUENCE_LEVEL_H
#define GASI_SEQUENCE_LEVEL_H

#include "sequence/state.h"

/* Replaces any wish for the same textures. A `left` of 0 only takes that away. */
void gasi_hold_textures(gas_world *world, const gas_textures *textures);
void gasi_set_sound_mode(gas_world *world, uint32_t label);

#endif
