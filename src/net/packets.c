/* The header that every packet has. */
#include "core/random.h"
#include "net/channel.h"
#include "save/format.h"

enum { CHECKSUM_BYTES = GASI_PACKET_HEADER_BYTES - 1 };

const char *gas_connection_name(gas_connection connection) {
    static const char *const NAMES[] = {"joining",   "joined",   "left",  "dismissed",
                                        "timed_out", "mismatch", "broken"};
    return (unsigned)connection < GASI_COUNT(NAMES) ? NAMES[connection] : "(not a connection)";
}

const char *gas_drop_name(gas_drop drop) {
#define AS_TEXT(code, text) text,
    static const char *const NAMES[] = {GAS_DROP_LIST(AS_TEXT)};
    return (unsigned)drop < GAS_DROP_COUNT ? NAMES[drop] : "(not a drop)";
}

static uint32_t checksum(const unsigned char *bytes, size_t size, uint64_t seed) {
    uint64_t hash = gasi_hash_add(seed, size);
    for (size_t at = CHECKSUM_BYTES; at < size; at += 8)
        hash = gasi_hash_add(hash, gasi_get_fixed(bytes + at, size - at < 8 ? size - at : 8));
    return (uint32_t)hash;
}

gasi_out gasi_open_packet(gas_packet *packet, gasi_packet_type type) {
    packet->bytes[CHECKSUM_BYTES] = (unsigned char)type;
    return (gasi_out){{packet->bytes, GASI_PACKET_HEADER_BYTES, sizeof packet->bytes}, NULL, false};
}

void gasi_seal_packet(gas_packet *packet, const gasi_out *out, uint64_t seed) {
    packet->size = out->bytes.count;
    gasi_put_fixed(packet->bytes, CHECKSUM_BYTES, checksum(packet->bytes, packet->size, seed));
}

gasi_in gasi_unseal_packet(const void *bytes, size_t size, uint64_t seed) {
    gasi_in in = gasi_in_of(bytes, size);
    const uint64_t claimed = gasi_in_fixed(&in, CHECKSUM_BYTES);
    gasi_in_bytes(&in, 1);
    gasi_in_require(&in, claimed == checksum(bytes, size, seed));
    return in;
}
