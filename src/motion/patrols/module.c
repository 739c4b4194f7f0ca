#include "motion/patrols/state.h"

const gasi_module GASI_PATROLS_MODULE = {0};
