/* The actions module, as the world sees it. */
#include "actions/triggers.h"

static gas_status define(gas_defs *defs) {
    const gas_status status = gasi_define_actions(defs, &GASI_FLOW_ACTIONS);
    return status == GAS_OK ? gasi_define_actions(defs, &GASI_BASIC_ACTIONS) : status;
}

const gasi_module GASI_ACTIONS_MODULE = {.place = GASI_MODULE_ACTIONS,
                                         .trigger_kinds = &GASI_BASIC_TRIGGER_KINDS,
                                         .scratch_bytes = sizeof(gasi_firing),
                                         .define = define,
                                         .link = gasi_link_actions,
                                         .hear = gasi_tell_triggers,
                                         .index = gasi_listen_for_triggers};
