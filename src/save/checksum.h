#ifndef GASI_SAVE_CHECKSUM_H
#define GASI_SAVE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* CRC-32, as zlib and PNG have it. */
uint32_t gasi_checksum(const unsigned char *bytes, size_t size);

#endif
