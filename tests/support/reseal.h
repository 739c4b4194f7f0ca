#ifndef TEST_RESEAL_H
#define TEST_RESEAL_H

#include <stddef.h>
#include <stdint.h>

static uint32_t crc_of_byte[256];

/* Before main, so that threads can share the table. */
__attribute__((constructor)) static void fill_crc_table(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
        crc_of_byte[byte] = crc;
    }
}

/* Gives a save that has been changed a checksum to match. It is the plain way to work one out. */
static inline void reseal(unsigned char *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size - 4; i++)
        crc = crc >> 8 ^ crc_of_byte[(crc ^ bytes[i]) & 0xFF];
    for (size_t i = 0; i < 4; i++)
        bytes[size - 4 + i] = (unsigned char)(~crc >> 8 * i);
}

#endif
