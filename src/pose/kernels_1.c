/* The kernels in plain C. */
#define GASI_LANES 1
#define GASI_KERNELS gasi_kernels_1
#include "pose/kernel_bodies.h"
