/* Definitions that extend others.
 *
 * A base may be defined later than its heir, or be taken back. So each check starts again from what
 * the heir was defined with, and makes the merged descriptor its own. Nothing after that need know
 * that it extends anything. */
#ifndef GASI_WORLD_INHERITANCE_H
#define GASI_WORLD_INHERITANCE_H

#include "world/link.h"

/* The first step of a check. It reports only that memory has run out, and then gives false. */
bool gasi_merge_heirs(gas_defs *defs);
/* Reports why any could not be merged as it asked. */
void gasi_link_heirs(gasi_linker *linker);

#endif
