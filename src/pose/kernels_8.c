/* The kernels for AVX2. This file alone is compiled for it. */
#include "pose/kernels.h"

#ifdef GASI_EIGHT_LANES
#define GASI_LANES 8
#define GASI_KERNELS gasi_kernels_8
#include "pose/kernel_bodies.h"
#endif
