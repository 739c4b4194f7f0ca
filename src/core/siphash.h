/* SipHash-2-4 (Aumasson and Bernstein, 2012). Unlike the mixing of random.h it cannot be undone, so
 * its results tell nothing of the key, or of one another. Replays depend on it: do not change it.
 */
#ifndef GASI_CORE_SIPHASH_H
#define GASI_CORE_SIPHASH_H

#include <stdint.h>

static inline uint64_t gasi_sip_rotate(uint64_t bits, unsigned by) {
    return bits << by | bits >> (64 - by);
}

static inline void gasi_sip_stir(uint64_t state[4], int rounds) {
    while (rounds--) {
        state[0] += state[1];
        state[2] += state[3];
        state[1] = gasi_sip_rotate(state[1], 13) ^ state[0];
        state[3] = gasi_sip_rotate(state[3], 16) ^ state[2];
        state[0] = gasi_sip_rotate(state[0], 32);
        state[2] += state[1];
        state[0] += state[3];
        state[1] = gasi_sip_rotate(state[1], 17) ^ state[2];
        state[3] = gasi_sip_rotate(state[3], 21) ^ state[0];
        state[2] = gasi_sip_rotate(state[2], 32);
    }
}

static inline void gasi_sip_absorb(uint64_t state[4], uint64_t word) {
    state[3] ^= word;
    gasi_sip_stir(state, 2);
    state[0] ^= word;
}

/* The 128-bit key is `key` and then `purpose`, which keeps apart the uses of one key. The message
 * is the eight bytes of `word`. All are little-endian. */
static inline uint64_t gasi_siphash(uint64_t key, uint64_t purpose, uint64_t word) {
    uint64_t state[4] = {key ^ 0x736F6D6570736575U, purpose ^ 0x646F72616E646F6DU,
                         key ^ 0x6C7967656E657261U, purpose ^ 0x7465646279746573U};
    gasi_sip_absorb(state, word);
    /* A message ends with its length, in the top byte. */
    gasi_sip_absorb(state, (uint64_t)sizeof word << 56);
    state[2] ^= 0xFF;
    gasi_sip_stir(state, 4);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}

#endif
