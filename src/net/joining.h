/* The packets that start and end a connection. */
#ifndef GASI_NET_JOINING_H
#define GASI_NET_JOINING_H

#include "net/channel.h"
#include "world/defs.h"
#include "world/notice_kinds.h"

/* Raise it with any change to a packet, a message, a field table, or what the rules do. */
enum { GASI_PROTOCOL_VERSION = 2 };
enum { GASI_MAX_WHY_BYTES = 200, GASI_MOST_TICKS_A_FRAME = 1000 };
#define GASI_LONGEST_WINDOW (10 * GAS_SECOND)

typedef struct gasi_hello {
    uint64_t protocol; /* This and the nonce are in every version. */
    uint64_t nonce;
    uint64_t fingerprint;
    gasi_notice_set notices;
} gasi_hello;

typedef struct gasi_welcome {
    uint64_t session;
    gas_time tick;
    gas_time window;
    uint32_t send_every;
    /* Where the numbers of its commands start. They reach the world's state, so unlike the session
     * they owe nothing to either side's seed. */
    uint64_t first_command;
} gasi_welcome;

/* How a connection stands, on either side. */
typedef struct gasi_standing {
    gas_connection_info info;
    char why[400];
} gasi_standing;

static inline bool gasi_has_ended(const gasi_standing *standing) {
    return standing->info.connection > GAS_JOINED;
}

/* False, with the error set, unless it is an ending. */
bool gasi_use_ending(gas_world *world, gas_connection how);
/* The first end is the one that counts. */
void gasi_end_connection(gasi_standing *standing, gas_connection how, const char *format, ...)
    GASI_PRINTF(3, 4);
gas_connection_info gasi_describe_connection(const gasi_standing *standing,
                                             const gasi_channel *channel);

/* A hello is as long as any answer to it, so a forged address gains an attacker nothing. */
void gasi_write_hello(gas_packet *packet, const gasi_hello *hello);
bool gasi_read_hello(gasi_in body, gasi_hello *hello);
void gasi_write_welcome(gas_packet *packet, uint64_t nonce, const gasi_welcome *welcome);
bool gasi_read_welcome(gasi_in body, gasi_welcome *welcome);

/* A refusal or a goodbye. A mismatch carries what the other side needs to say what differs. */
void gasi_write_ending(gas_packet *packet, gasi_packet_type type, uint64_t seed,
                       const gasi_standing *standing, const gas_defs *defs);
/* Says whether it was well formed, and so has ended the connection. */
bool gasi_read_ending(gasi_in body, gasi_standing *standing, const gas_defs *defs);

#endif
