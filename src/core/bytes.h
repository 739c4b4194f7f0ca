/* Numbers as the bytes of saves, replays and packets. */
#ifndef GASI_BYTES_H
#define GASI_BYTES_H

#include "core/compiler.h"

static inline uint64_t gasi_zigzag(int64_t number) {
    return (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
}

static inline int64_t gasi_unzigzag(uint64_t number) {
    return (int64_t)(number >> 1 ^ (0 - (number & 1)));
}

/* Numbers of a fixed width are little-endian. */
GASI_ALWAYS_INLINE void gasi_put_fixed(unsigned char *at, size_t size, uint64_t value) {
    if (GASI_LITTLE_ENDIAN)
        memcpy(at, &value, size);
    else
        for (size_t i = 0; i < size; i++)
            at[i] = (unsigned char)(value >> 8 * i);
}

GASI_ALWAYS_INLINE uint64_t gasi_get_fixed(const unsigned char *at, size_t size) {
    uint64_t value = 0;
    if (GASI_LITTLE_ENDIAN) return *(uint64_t *)memcpy(&value, at, size);
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)at[i] << 8 * i;
    return value;
}

/* In LEB128. */
enum { GASI_LONGEST_NUMBER = 10 };
#define GASI_TOP_BITS 0x8080808080808080U

/* The place of the highest that is not 0. */
static inline unsigned gasi_highest_byte(uint64_t bits) {
#if defined(__GNUC__)
    return (unsigned)(63 ^ __builtin_clzll(bits)) / 8;
#else
    unsigned place = 0;
    while (bits >>= 8)
        place++;
    return place;
#endif
}

/* These two need GASI_LONGEST_NUMBER bytes at `at`, and give where the number ends. A long one has
 * its first eight bytes worked out together. */
GASI_ALWAYS_INLINE unsigned char *gasi_write_leb128(unsigned char *at, uint64_t number) {
    if (number < 0x80) {
        *at = (unsigned char)number;
        return at + 1;
    }
    if (number < 0x4000) {
        gasi_put_fixed(at, 2, number + (number & 0x3F80) + 0x80);
        return at + 2;
    }
    uint64_t spread = (number & 0xFFFFFFF) | (number & 0xFFFFFFF0000000) << 4;
    spread += 3 * (spread & 0x0FFFC0000FFFC000);
    spread += spread & 0x3F803F803F803F80;
    if (number >> 56) {
        gasi_put_fixed(at, 8, spread | GASI_TOP_BITS);
        gasi_put_fixed(at + 8, 2, number >> 56 | 0x100);
        return at + 9 + (number >> 63);
    }
    const unsigned last = gasi_highest_byte(spread);
    gasi_put_fixed(at, 8, spread | GASI_TOP_BITS >> (64 - 8 * last));
    return at + last + 1;
}

/* NULL if it is too long. */
GASI_ALWAYS_INLINE const unsigned char *gasi_read_leb128(const unsigned char *at,
                                                         uint64_t *number) {
    *number = *at;
    if (*number < 0x80) return at + 1;
    const uint64_t word = gasi_get_fixed(at, 8);
    const uint64_t ends = ~word & GASI_TOP_BITS;
    uint64_t packed = word & (ends - 1) & ~GASI_TOP_BITS;
    packed -= packed >> 1 & 0x3F803F803F803F80;
    packed -= 3 * (packed >> 2 & 0x0FFFC0000FFFC000);
    *number = (packed & 0xFFFFFFF) | (packed >> 4 & 0xFFFFFFF0000000);
    if (ends) return at + gasi_lowest_bit(ends) / 8 + 1;
    *number |= (uint64_t)(at[8] & 0x7F) << 56;
    if (at[8] < 0x80) return at + 9;
    *number |= (uint64_t)at[9] << 63;
    return at[9] <= 1 ? at + 10 : NULL;
}

#endif
