/* The keys of paths and patrols as definitions. */
#ifndef GASI_MOTION_PATROLS_KEYS_H
#define GASI_MOTION_PATROLS_KEYS_H

#include "path/keys.h"

extern const gasi_keys GASI_PATH_KEYS, GASI_PATROL_KEYS;

#endif
