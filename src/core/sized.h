/* Structs that callers may have compiled at an older or a newer size. */
#ifndef GASI_SIZED_H
#define GASI_SIZED_H

#include <gaskit/base.h>

#define GASI_NEWER_HEADERS                                                                         \
    "a struct sets a field that this version of gaskit does not have; link the version whose "     \
    "headers the program was compiled with"

/* Copies what the caller has, and zeroes the rest; `given` may be NULL. False if the caller set
 * something past what we have. */
bool gasi_read_sized(void *ours, size_t our_size, const void *given, size_t given_size);
/* Fills the caller's struct as far as both go, and zeroes the rest of it. */
void gasi_write_sized(void *theirs, size_t their_size, const void *ours, size_t our_size);

#endif
