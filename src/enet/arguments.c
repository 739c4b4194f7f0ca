#include "arguments.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool gasi_enet_fail(gas_error *error, gas_status status, const char *format, ...) {
    if (!error) return false;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

void *gasi_enet_allocate(size_t size, gas_error *error) {
    void *block = calloc(1, size);
    if (!block) gasi_enet_fail(error, GAS_ERROR_NO_MEMORY, "out of memory; nothing changed");
    return block;
}
