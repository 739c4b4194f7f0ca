/* The keys of actions and their options. Those of steps hold magnitudes, so are in effects/keys.h.
 */
#ifndef GASI_ACTIONS_KEYS_H
#define GASI_ACTIONS_KEYS_H

#include "schema/keys.h"

extern const gasi_keys GASI_OPTION_KEYS, GASI_OPTION_DESC_KEYS, GASI_ACTION_KEYS;

#endif
