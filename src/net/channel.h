/* A stream of messages in each direction, whole and in order, over packets that are neither.
 *
 * The stream is cut into numbered chunks. Every packet says which of the other side's have come. A
 * chunk goes again when its acknowledgement is overdue; and on a link that loses packets it rides
 * in the spare room of the next few as well, so that a loss seldom costs a round trip. */
#ifndef GASI_NET_CHANNEL_H
#define GASI_NET_CHANNEL_H

#include "net/wire.h"

#include <gaskit/packets.h>

/* Every version of the protocol starts a packet with the checksum and then the type. */
typedef enum gasi_packet_type {
    GASI_HELLO,   /* Sealed with 0. */
    GASI_WELCOME, /* These two, with the client's nonce. */
    GASI_REFUSAL,
    GASI_DATA, /* These two, with the session. */
    GASI_GOODBYE
} gasi_packet_type;

enum { GASI_PACKET_HEADER_BYTES = 5, GASI_WINDOW = 64 };

/* No drop. */
#define GASI_TAKEN GAS_DROP_COUNT

/* A writer into the packet, after its header. It fails if more is written than fits. */
gasi_out gasi_open_packet(gas_packet *packet, gasi_packet_type type);
/* The checksum catches damage and strays. It is no defence against forgery. */
void gasi_seal_packet(gas_packet *packet, const gasi_out *out, uint64_t seed);
/* These take a packet of at least a header's length. */
static inline unsigned gasi_type_of(const void *bytes) {
    return ((const unsigned char *)bytes)[GASI_PACKET_HEADER_BYTES - 1];
}
/* Gives its body, which is bad unless the seed is right. */
gasi_in gasi_unseal_packet(const void *bytes, size_t size, uint64_t seed);

typedef struct gasi_chunk_slot {
    gasi_out bytes;
    gas_time sent_at;
    uint32_t round; /* In which it was last sent. */
    uint32_t sends;
} gasi_chunk_slot;

/* A mean, and the mean distance from it. */
typedef struct gasi_estimate {
    gas_time mean;
    gas_time spread;
    bool known;
} gasi_estimate;

typedef struct gasi_channel {
    uint64_t session;
    size_t longest_message; /* That it will take. */
    gas_time ack_delay;     /* The most that the other side leaves between its packets. */
    bool always_repeats;
    bool out_of_memory;

    gasi_out unsent;
    size_t cut;            /* How much of that is in chunks. */
    uint64_t oldest, next; /* The chunks that the other side has yet to read... */
    uint64_t acknowledged; /* ...and, as bits from the oldest, those that have reached it. */
    uint64_t sequence;
    uint32_t round;
    uint32_t round_packets; /* How many more it may have. */
    bool round_is_new;
    uint32_t lost; /* Of our last 64 packets, as the other side says. */
    gas_time progress_at;

    gasi_out unread;
    size_t read;
    uint64_t wanted;  /* The next chunk of the stream... */
    uint64_t arrived; /* ...and, as bits from there, those that wait their turn. */
    uint64_t newest;  /* Of the sequence numbers that have come... */
    uint64_t missing; /* ...and, as bits back from it, those that have not. */
    gas_time echo;    /* The other side's clock in its newest packet. */
    gas_time newest_at;
    gas_time heard_at;

    gasi_estimate round_trip;
    gasi_estimate offset; /* The other side's clock as our packet comes, less ours as it goes. */
    gasi_chunk_slot sending[GASI_WINDOW];
    gasi_out receiving[GASI_WINDOW];
} gasi_channel;

void gasi_open_channel(gasi_channel *channel, gasi_memory *memory, uint64_t session, gas_time now);
/* It may be zeroed, and is left so. */
void gasi_free_channel(gasi_channel *channel);

void gasi_post(gasi_channel *channel, gasi_in message);
/* Allows one packet, and up to `most` if there is a backlog. */
void gasi_start_round(gasi_channel *channel, uint32_t most);
/* False once the round is over. */
bool gasi_write_packet(gasi_channel *channel, gas_time now, gas_packet *packet);
/* In how many more packets a chunk should go, given the loss: 0 to 3. At 3 it goes in all of them.
 */
uint32_t gasi_repeats(const gasi_channel *channel);
size_t gasi_bytes_waiting(const gasi_channel *channel);

/* Why a data packet should be dropped, or GASI_TAKEN. Changes nothing. */
gas_drop gasi_check_packet(const gasi_channel *channel, gasi_in body);
/* For one that has passed. */
void gasi_take_packet(gasi_channel *channel, gasi_in body, gas_time now);
/* Says whether the next message has come. It is bad if it is too long. It lasts until the next call
 * on the channel, other than a post. */
bool gasi_peek_message(gasi_channel *channel, gasi_in *message);
void gasi_pop_message(gasi_channel *channel, gasi_in message);

#endif
