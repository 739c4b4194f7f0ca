#ifndef GASI_MOTION_CAMERAS_STATE_H
#define GASI_MOTION_CAMERAS_STATE_H

#include "motion/patrols/state.h"

enum { GASI_CAMERAS_LISTS_END = GASI_PATROLS_LISTS_END };

extern const gasi_module GASI_CAMERAS_MODULE;

#endif
