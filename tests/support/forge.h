/* Packets made by hand, as a cheat would make them: sealed rightly, whatever they hold. It needs
 * only standard C. */
#ifndef TEST_FORGE_H
#define TEST_FORGE_H

#include <gaskit/packets.h>

#include <string.h>

enum { HELLO, WELCOME, REFUSAL, DATA, GOODBYE };
enum { CHECKSUM_BYTES = 4, PACKET_HEADER_BYTES = 5, LONGEST_CHUNK = 1000 };

/* One side of a connection, which writes and never listens. */
typedef struct forger {
    uint64_t session;
    uint64_t sequence;
    uint64_t chunks;
} forger;

static inline uint64_t little_endian(const unsigned char *bytes, size_t size) {
    uint64_t bits = 0;
    while (size--)
        bits = bits << 8 | bytes[size];
    return bits;
}

static inline uint64_t stir(uint64_t hash, uint64_t value) {
    hash += 0x9E3779B97F4A7C15U * (value + 1);
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EBU;
    return hash ^ hash >> 31;
}

static inline void seal(gas_packet *packet, uint64_t seed) {
    uint64_t hash = stir(seed, packet->size);
    for (size_t at = CHECKSUM_BYTES; at < packet->size; at += 8)
        hash = stir(
            hash, little_endian(packet->bytes + at, packet->size - at < 8 ? packet->size - at : 8));
    for (size_t i = 0; i < CHECKSUM_BYTES; i++)
        packet->bytes[i] = (unsigned char)(hash >> 8 * i);
}

/* Gives its length. */
static inline size_t write_number(unsigned char *at, uint64_t number) {
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        at[size++] = (unsigned char)(number | 0x80);
    at[size] = (unsigned char)number;
    return size + 1;
}

static inline uint64_t read_number(const unsigned char **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        number |= (uint64_t)(**at & 0x7F) << shift;
        if (*(*at)++ < 0x80) return number;
    }
}

static inline uint64_t session_of(const gas_packet *welcome) {
    return little_endian(welcome->bytes + PACKET_HEADER_BYTES, 8);
}

static inline uint64_t nonce_of(const gas_packet *hello) {
    return little_endian(hello->bytes + PACKET_HEADER_BYTES + 8, 8);
}

/* With the next bytes of its stream, if there are any: up to LONGEST_CHUNK. It acknowledges
 * nothing. */
static inline gas_packet forge_data(forger *cheat, const void *bytes, size_t size) {
    gas_packet packet = {.size = PACKET_HEADER_BYTES};
    const uint64_t numbers[] = {++cheat->sequence, 0, 0, 0, 0, 0, 0, cheat->chunks, size};
    packet.bytes[CHECKSUM_BYTES] = DATA;
    for (size_t i = 0; i < (size ? 9U : 7U); i++)
        packet.size += write_number(packet.bytes + packet.size, numbers[i]);
    if (size) memcpy(packet.bytes + packet.size, bytes, size);
    packet.size += size;
    cheat->chunks += size > 0;
    seal(&packet, cheat->session);
    return packet;
}

#endif
