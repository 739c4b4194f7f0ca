#include <gaskit/content.h>

GAS_PLUGIN gas_status gas_define_plugin(gas_defs *defs) {
    return gas_define_tags(defs, "Two..Dots");
}
