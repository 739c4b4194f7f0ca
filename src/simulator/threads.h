/* The only threads in the libraries. C11's own are missing from MinGW and macOS. */
#ifndef GASI_SIM_THREADS_H
#define GASI_SIM_THREADS_H

#include <stddef.h>

/* Those that this process may use: at least 1. */
size_t gasi_count_cores(void);

/* Calls `work` once on this thread with the first item, and on a new thread with each of the
 * others, and waits for them all. An item whose thread cannot be made is left out. */
void gasi_work_together(void (*work)(void *item), void *const *items, size_t count);

#endif
