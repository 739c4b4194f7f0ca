/* Loading a world, for the library's own use. */
#ifndef GASI_SAVE_LOAD_H
#define GASI_SAVE_LOAD_H

#include "world/handles.h"

#include <gaskit/saves.h>

typedef struct gasi_load {
    gasi_slice save;
    const gas_defs *defs; /* To move to, or NULL. */
    gas_load_desc desc;
    bool keep_notices;
} gasi_load;

/* Says whether it has loaded, and tells nobody. If so, the error's status may be GAS_ERROR_RUNAWAY.
 */
bool gasi_load_world(gas_world *world, const gasi_load *load, gas_error *error);

#endif
