#ifndef GASI_MOTION_PATROLS_STATE_H
#define GASI_MOTION_PATROLS_STATE_H

#include "sequence/state.h"

enum { GASI_PATROLS_LISTS_END = GASI_SEQUENCE_LISTS_END };

extern const gasi_module GASI_PATROLS_MODULE;

#endif
