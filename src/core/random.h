/* Bit mixing, hashing and random numbers, all from SplitMix64 (Steele, Lea and Flood, 2014).
 * Hashes and random streams are part of what a replay reproduces: do not change them. */
#ifndef GASI_RANDOM_H
#define GASI_RANDOM_H

#include <stdint.h>

#define GASI_GOLDEN 0x9E3779B97F4A7C15U

/* A bijection. */
static inline uint64_t gasi_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint64_t gasi_hash_add(uint64_t hash, uint64_t value) {
    return gasi_mix(hash + GASI_GOLDEN * (value + 1));
}

static inline uint64_t gasi_hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) {
        const unsigned char c = (unsigned char)*text;
        hash = (hash ^ (c >= 'A' && c <= 'Z' ? c + 32U : c)) * 0x100000001B3U;
    }
    return gasi_hash_add(hash, 0);
}

static inline uint64_t gasi_random_next(uint64_t *stream) {
    return gasi_mix(*stream += GASI_GOLDEN);
}

/* From 0 up to, but not including, 1. */
static inline double gasi_random_unit(uint64_t *stream) {
    return (double)(gasi_random_next(stream) >> 11) * 0x1p-53;
}

#endif
