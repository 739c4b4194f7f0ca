/* The kernels for SSE2, NEON and WebAssembly. */
#include "pose/kernels.h"

#ifdef GASI_FOUR_LANES
#define GASI_LANES 4
#define GASI_KERNELS gasi_kernels_4
#include "pose/kernel_bodies.h"
#endif
