#include "bodies.h"

gas_status gas_define_stock_abilities(gas_defs *defs) {
    static const gas_body_desc *const BODIES[] = {
        &GASI_JUMP,       &GASI_SPRINT, &GASI_DASH,  &GASI_COMBO, &GASI_CHARGED_SHOT, &GASI_BEAM,
        &GASI_PROJECTILE, &GASI_FLIGHT, &GASI_BLAST, &GASI_AURA,  &GASI_THORNS};
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gas_status status = gas_define_task_kind(defs, &GASI_LANDING);
    for (size_t i = 0; i < sizeof BODIES / sizeof(void *) && status == GAS_OK; i++)
        status = gas_define_body(defs, BODIES[i]);
    if (status != GAS_OK) gas_defs_revert(defs, mark);
    return status;
}
