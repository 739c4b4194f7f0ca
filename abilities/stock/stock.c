#include "bodies.h"

gas_status gasi_define_bodies(gas_defs *defs) {
    static const gas_body_desc *const BODIES[] = {
        &GASI_JUMP,       &GASI_SPRINT, &GASI_DASH,  &GASI_COMBO, &GASI_CHARGED_SHOT, &GASI_BEAM,
        &GASI_PROJECTILE, &GASI_FLIGHT, &GASI_BLAST, &GASI_AURA,  &GASI_THORNS};
    gas_status status = gas_define_task_kind(defs, &GASI_LANDING);
    for (size_t i = 0; i < sizeof BODIES / sizeof(void *) && status == GAS_OK; i++)
        status = gas_define_body(defs, BODIES[i]);
    return status;
}
