#ifndef ARENA_FAILURE_H
#define ARENA_FAILURE_H

#include <gaskit/base.h>

#include <stdio.h>

/* Writes a gas_error as printf would, and is false. */
#define FAIL(error, ...)                                                                           \
    ((error)->status = GAS_ERROR_INVALID,                                                          \
     (void)snprintf((error)->message, sizeof((error)->message), __VA_ARGS__), false)

#endif
