/* The operating system's randomness, for telling one run of the program from the last. None of it
 * reaches a world's state. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DEFAULT_SOURCE
#define _CRT_RAND_S
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "net/side.h"

#if defined(_WIN32)
#include <stdlib.h>

static bool ask_system(uint64_t *seed) {
    unsigned halves[2];
    if (rand_s(&halves[0]) || rand_s(&halves[1])) return false;
    *seed = (uint64_t)halves[0] << 32 | halves[1];
    return true;
}
#else
#if defined(__APPLE__)
#include <sys/random.h>
#endif
#include <unistd.h>

static bool ask_system(uint64_t *seed) {
    return getentropy(seed, sizeof *seed) == 0;
}
#endif

bool gasi_choose_seed(gas_world *world, uint64_t *seed) {
    if (*seed || ask_system(seed)) return true;
    gasi_fail(world, GAS_ERROR_INVALID,
              "the operating system gave no random seed; set `seed`, to another in each run");
    return false;
}
