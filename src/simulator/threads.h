/* The only threads in the libraries. C11's own are missing from MinGW and macOS, and its
 * atomics from MSVC. */
#ifndef GASI_SIM_THREADS_H
#define GASI_SIM_THREADS_H

#include <stddef.h>
#include <stdint.h>

/* A number that threads share. */
#if defined(_WIN32)
typedef volatile long long gasi_counter;
#else
typedef _Atomic uint64_t gasi_counter;
#endif

/* Gives what it was before. */
uint64_t gasi_add_to_counter(gasi_counter *counter, uint64_t amount);

static inline uint64_t gasi_read_counter(gasi_counter *counter) {
    return gasi_add_to_counter(counter, 0);
}

/* Those that this process may use: at least 1. */
size_t gasi_count_cores(void);

/* Calls `work` once on this thread with the first item, and on a new thread with each of the
 * others, and waits for them all. An item whose thread cannot be made is left out. */
void gasi_work_together(void (*work)(void *item), void *const *items, size_t count);

#endif
