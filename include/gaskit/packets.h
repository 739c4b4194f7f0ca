/* What a server and a client share. Neither owns a socket: each takes packets and gives packets,
 * which may be lost, repeated, reordered or delayed on the way. One thread uses each, with its
 * world, and none of their calls is allowed inside a callback. Their errors are the world's. */
#ifndef GASKIT_PACKETS_H
#define GASKIT_PACKETS_H

#include "notices.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_PACKET_BYTES 1200 /* No packet is longer, so none needs to be split. */

/* A client, as its server knows it. Compare peers by `id`, which is 0 for none. */
typedef struct gas_peer {
    uint64_t id;
    /* Set when a call had no peer to give, as for the owner of an unowned actor. It keeps that
     * answer apart from (gas_peer){0}, which gas_server_set_relevant takes as everyone. */
    bool nobody;
} gas_peer;

/* Bytes for the host's transport to send, unreliably and in one piece. */
typedef struct gas_packet {
    gas_peer peer; /* Whom a server's is for... */
    uint64_t key;  /* ...and the host's key for that peer. */
    size_t size;
    unsigned char bytes[GAS_MAX_PACKET_BYTES];
} gas_packet;

/* One tick, for the host's physics. It lasts until the callback returns. */
typedef struct gas_network_step {
    gas_world *world; /* It has just advanced. */
    gas_time length;
    /* Those since the last step, of the kinds that the world reports, such as a jump's REQUEST. On
     * a client they come again each time the tick is replayed. */
    gas_notices notices;
    void *user;
} gas_network_step;

/* Give both sides the same one. It may change the world, and what it does is not sent as commands.
 */
typedef void gas_network_step_callback(const gas_network_step *step);

/* How a connection stands. */
typedef enum gas_connection {
    GAS_JOINING,
    GAS_JOINED,
    /* The rest say why it has ended. */
    GAS_LEFT,      /* The client said goodbye. */
    GAS_DISMISSED, /* The server's host ended it. */
    GAS_TIMED_OUT, /* The other side fell silent, or stopped acknowledging. */
    GAS_MISMATCH,  /* The two have another protocol, or other content. */
    GAS_BROKEN     /* It sent what cannot be read or is past a limit, or memory ran out. */
} gas_connection;

/* As "joined" or "timed_out". The text is static. */
GAS_API const char *gas_connection_name(gas_connection connection);

/* Why a packet or a command was dropped. */
#define GAS_DROP_LIST(X)                                                                           \
    X(MALFORMED, "malformed") /* Damaged, or of another connection. */                             \
    X(REPLAYED, "replayed")   /* Seen before, or too old to tell. */                               \
    X(OVERSIZED, "oversized")                                                                      \
    X(FLOODING, "flooding")                                                                        \
    X(FOREIGN, "foreign")     /* For an actor that the client does not own. */                     \
    X(FORBIDDEN, "forbidden") /* Not for clients to send, or against `client_may`. */              \
    X(UNTIMELY, "untimely")   /* Stamped too far from the server's time. */                        \
    X(STALE, "stale")         /* Its target or its run has gone. */                                \
    X(REJECTED, "rejected")   /* By the game's `validate`. */

#define GAS_DROP_ENUMERATOR(code, text) GAS_DROP_##code,
/* Why a packet or a command was dropped. */
typedef enum gas_drop { GAS_DROP_LIST(GAS_DROP_ENUMERATOR) GAS_DROP_COUNT } gas_drop;
#undef GAS_DROP_ENUMERATOR

/* As "malformed". The text is static. */
GAS_API const char *gas_drop_name(gas_drop drop);

/* One side's view of a connection. */
typedef struct gas_connection_info {
    gas_connection connection;
    const char *why;     /* In words, once it has ended; otherwise "". Lasts until the next call. */
    gas_time round_trip; /* It reads low by up to a frame of each host. */
    double loss;         /* Of the last 64 packets that this side sent, from 0 to 1. */
    uint64_t packets_sent, packets_received;
    uint64_t bytes_sent, bytes_received;
    uint64_t commands;    /* That the client has sent, or that the server has done. */
    uint64_t dropped[16]; /* By gas_drop. */
    size_t bytes_waiting; /* To be sent or acknowledged. */
} gas_connection_info;

#ifdef __cplusplus
}
#endif
#endif
