/* The stock bodies, one to a file. */
#ifndef GASI_STOCK_BODIES_H
#define GASI_STOCK_BODIES_H

#include <gaskit/gaskit.h>

extern const gas_task_kind_desc GASI_LANDING;
extern const gas_body_desc GASI_JUMP, GASI_SPRINT, GASI_DASH, GASI_COMBO, GASI_CHARGED_SHOT,
    GASI_BEAM, GASI_PROJECTILE, GASI_FLIGHT, GASI_BLAST, GASI_AURA, GASI_THORNS;

#endif
