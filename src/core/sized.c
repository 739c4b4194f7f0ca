#include "core/sized.h"

#include <string.h>

bool gasi_read_sized(void *ours, size_t our_size, const void *given, size_t given_size) {
    if (!given) given_size = 0;
    gasi_write_sized(ours, our_size, given, given_size);
    for (size_t i = our_size; i < given_size; i++)
        if (((const char *)given)[i]) return false;
    return true;
}

void gasi_write_sized(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    const size_t shared = their_size < our_size ? their_size : our_size;
    if (shared) memcpy(theirs, ours, shared);
    memset((char *)theirs + shared, 0, their_size - shared);
}
