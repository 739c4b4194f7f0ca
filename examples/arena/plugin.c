/* The skeleton and clips that the content names, for `gaskit edit --plugin` and `gaskit check`. */
#include "game/game.h"

#include <gaskit/content.h>

GAS_PLUGIN gas_status gas_define_plugin(gas_defs *defs);
GAS_PLUGIN gas_status gas_define_plugin(gas_defs *defs) {
    return define_clips(defs);
}
