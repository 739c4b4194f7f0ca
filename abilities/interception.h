/* What an actor's effects do to its activations. */
#ifndef GASI_ABILITIES_INTERCEPTION_H
#define GASI_ABILITIES_INTERCEPTION_H

#include "abilities/runs.h"
#include "abilities/specs.h"

/* Gives a refusal, or 0. It may change the attempt's targets. */
uint32_t gasi_intercept_activation(gas_world *world, gasi_attempt *attempt);

#endif
