/* x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC's polynomial, and so is its eighth
 * power. So a byte can be taken away, and added to those that lie 145, 183, 211 and 300 further on,
 * without changing the CRC. That leaves only the last 300 for a table. The method is Sam Russell's
 * "Chorba". */
#include "save/checksum.h"

#include "core/compiler.h"

enum { NEAREST = 145, SECOND = 183, THIRD = 211, FURTHEST = 300, STEP = 16, BLOCK = 128 * STEP };

/* A CRC is linear, so each entry is the sum of those of its bits. */
#define ENTRIES_1(sum) (sum), (sum) ^ 0x77073096U
#define ENTRIES_2(sum) ENTRIES_1(sum), ENTRIES_1((sum) ^ 0xEE0E612CU)
#define ENTRIES_3(sum) ENTRIES_2(sum), ENTRIES_2((sum) ^ 0x076DC419U)
#define ENTRIES_4(sum) ENTRIES_3(sum), ENTRIES_3((sum) ^ 0x0EDB8832U)
#define ENTRIES_5(sum) ENTRIES_4(sum), ENTRIES_4((sum) ^ 0x1DB71064U)
#define ENTRIES_6(sum) ENTRIES_5(sum), ENTRIES_5((sum) ^ 0x3B6E20C8U)
#define ENTRIES_7(sum) ENTRIES_6(sum), ENTRIES_6((sum) ^ 0x76DC4190U)
static const uint32_t TABLE[256] = {ENTRIES_7(0U), ENTRIES_7(0xEDB88320U)};

static uint32_t add_bytes(uint32_t crc, const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ TABLE[(crc ^ bytes[i]) & 0xFF];
    return crc;
}

/* Each byte of `sums` becomes that of `bytes`, plus the sums that are moved onto it. */
GASI_NOINLINE static void carry_forward(unsigned char *restrict sums,
                                        const unsigned char *restrict bytes, size_t size) {
    for (const unsigned char *end = bytes + size; bytes < end; bytes += STEP, sums += STEP) {
        unsigned char step[STEP];
        for (int i = 0; i < STEP; i++)
            step[i] = bytes[i] ^ sums[i - NEAREST] ^ sums[i - SECOND] ^ sums[i - THIRD] ^
                      sums[i - FURTHEST];
        memcpy(sums, step, STEP);
    }
}

uint32_t gasi_checksum(const unsigned char *bytes, size_t size) {
    if (size < FURTHEST + 4 * STEP) return ~add_bytes(UINT32_MAX, bytes, size);
    /* The block, after as many sums as reach into it. A CRC starts by inverting four bytes, so
     * that is done by sums that lie where only FURTHEST reaches. */
    unsigned char window[FURTHEST + BLOCK];
    unsigned char *const sums = window + FURTHEST;
    memset(window, 0, FURTHEST);
    memset(window, 0xFF, sizeof(uint32_t));
    for (size_t left = (size - FURTHEST) / STEP * STEP, part; left; left -= part) {
        part = left < BLOCK ? left : BLOCK;
        carry_forward(sums, bytes, part);
        memmove(window, window + part, FURTHEST);
        bytes += part;
        size -= part;
    }
    /* The rest take what is moved onto them, and pass nothing on. */
    static const size_t DISTANCES[] = {NEAREST, SECOND, THIRD, FURTHEST};
    memcpy(sums, bytes, size);
    for (size_t which = 0; which < sizeof DISTANCES / sizeof *DISTANCES; which++)
        for (size_t i = 0; i < DISTANCES[which]; i++)
            sums[i] ^= window[FURTHEST - DISTANCES[which] + i];
    return ~add_bytes(0, sums, size);
}
