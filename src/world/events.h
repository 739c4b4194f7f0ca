/* Gameplay events. */
#ifndef GASI_WORLD_EVENTS_H
#define GASI_WORLD_EVENTS_H

#include "world/contexts.h"

/* False, having set the error, if it will not do. */
bool gasi_use_event(gas_world *world, const gas_event *event);
/* A deep copy. NULL when out of memory, which it has reported. */
const gas_event *gasi_copy_event(gas_world *world, gasi_arena *arena, const gas_event *event);
/* Within a call. A proxy hears nothing. */
void gasi_send_event(gas_world *world, gasi_actor *actor, const gas_event *event);

#endif
