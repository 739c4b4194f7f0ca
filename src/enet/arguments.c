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

bool gasi_enet_read_desc(void *ours, size_t our_size, const void *given, size_t given_size,
                         gas_error *error) {
    const unsigned char *bytes = given;
    for (size_t i = 0; bytes && i < given_size; i++) {
        if (i < our_size)
            ((unsigned char *)ours)[i] = bytes[i];
        else if (bytes[i])
            return gasi_enet_fail(error, GAS_ERROR_INVALID,
                                  "the descriptor sets a field that this version of gaskit-enet "
                                  "does not have; link the version that matches the headers");
    }
    return true;
}

void *gasi_enet_allocate(size_t size, gas_error *error) {
    void *block = calloc(1, size);
    if (!block) gasi_enet_fail(error, GAS_ERROR_NO_MEMORY, "out of memory; nothing changed");
    return block;
}
