#include "bench.h"

void bench_patrols(void) {
}
