/* Finding what the host has written through a pointer that it kept. Each store, and each effect of
 * an actor that has lent the host one, has a *shadow*: its state as it was at the last look. */
#ifndef GASI_WORLD_SHADOWS_H
#define GASI_WORLD_SHADOWS_H

#include "world/world.h"

/* Marks each actor that has such a write. Call it between calls, before reading any marks. With no
 * memory for the shadows, it marks every actor. */
void gasi_mark_hosts_writes(gas_world *world);
/* The first half of that, for after a restore. */
void gasi_retake_marked_shadows(gas_world *world);
void gasi_free_shadows(gas_world *world);

#endif
