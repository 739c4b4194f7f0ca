/* Taking a caller's descriptor, and saying what is wrong. */
#ifndef GASI_ENET_ARGUMENTS_H
#define GASI_ENET_ARGUMENTS_H

#include <gaskit/base.h>

/* `error` may be NULL. Returns false. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
bool gasi_enet_fail(gas_error *error, gas_status status, const char *format, ...);

/* Copies as much as the caller has over `ours`, which is zeroed. `given` may be NULL. */
bool gasi_enet_read_desc(void *ours, size_t our_size, const void *given, size_t given_size,
                         gas_error *error);

/* Zeroed, or NULL with the error set. */
void *gasi_enet_allocate(size_t size, gas_error *error);

#endif
