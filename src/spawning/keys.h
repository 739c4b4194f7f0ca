/* The keys of templates. */
#ifndef GASI_SPAWNING_KEYS_H
#define GASI_SPAWNING_KEYS_H

#include "effects/keys.h"

extern const gasi_keys GASI_TEMPLATE_KEYS;

#endif
