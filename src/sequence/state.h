#ifndef GASI_SEQUENCE_STATE_H
#define GASI_SEQUENCE_STATE_H

#include "abilities/state.h"

enum { GASI_SEQUENCE_LISTS_END = GASI_ABILITIES_LISTS_END };

extern const gasi_module GASI_SEQUENCE_MODULE;

#endif
