#ifndef TEST_RESEAL_H
#define TEST_RESEAL_H

#include <stddef.h>
#include <stdint.h>

/* Gives a save that has been changed a checksum to match. It is the plain way to work one out. */
static inline void reseal(unsigned char *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (size - 4); bit++)
        crc = crc >> 1 ^ ((crc ^ bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320U : 0);
    for (size_t i = 0; i < 4; i++)
        bytes[size - 4 + i] = (unsigned char)(~crc >> 8 * i);
}

#endif
