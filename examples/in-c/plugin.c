#include "in-c.h"

#include <gaskit/content.h>

GAS_PLUGIN gas_status gas_define_plugin(gas_defs *defs) {
    const gas_body_desc *const bodies[] = {&CHAIN_LIGHTNING, &MULTISHOT, &CAST, &INTERRUPT};
    gas_status status = gas_define_function(defs, &BURST_IF_BROKEN);
    if (status == GAS_OK) status = gas_define_action(defs, &SPREAD);
    for (size_t i = 0; i < sizeof bodies / sizeof(void *) && status == GAS_OK; i++)
        status = gas_define_body(defs, bodies[i]);
    return status;
}
