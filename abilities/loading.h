/* The abilities module's part in a load, and its checks of itself. */
#ifndef GASI_ABILITIES_LOADING_H
#define GASI_ABILITIES_LOADING_H

#include "abilities/state.h"
#include "world/loading.h"

/* A name in quotes is the library's own, since no other name can hold one. */
extern const gasi_symbols GASI_INPUT_SYMBOLS, GASI_STEP_SYMBOLS, GASI_CALLBACK_SYMBOLS;

void gasi_mend_abilities(gasi_loading *loading, gasi_actor *actor);
void gasi_refresh_abilities(gasi_loading *loading, gasi_actor *actor);
void gasi_orphan_ability(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);
void gasi_arrive_with_abilities(gasi_loading *loading, gasi_actor *actor);
const char *gasi_validate_abilities(gas_world *world, gasi_actor *actor);

#endif
