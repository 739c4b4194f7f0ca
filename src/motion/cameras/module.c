#include "motion/cameras/state.h"

const gasi_module GASI_CAMERAS_MODULE = {0};
