#include "bench.h"

void bench_poses(void) {
}
