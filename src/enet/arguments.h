/* Saying what is wrong. */
#ifndef GASI_ENET_ARGUMENTS_H
#define GASI_ENET_ARGUMENTS_H

#include <gaskit/base.h>

/* `error` may be NULL. Returns false. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
bool gasi_enet_fail(gas_error *error, gas_status status, const char *format, ...);

/* Zeroed, or NULL with the error set. */
void *gasi_enet_allocate(size_t size, gas_error *error);

#endif
