/* One direction of a network in memory, which loses, delays, repeats and so reorders packets by the
 * roll of seeded dice. It needs only standard C. */
#ifndef TEST_LINK_H
#define TEST_LINK_H

#include <gaskit/packets.h>

typedef struct weather {
    gas_time delay;  /* One way. */
    gas_time jitter; /* Up to this much more. */
    unsigned loss;   /* These two are in a hundred. */
    unsigned repeats;
} weather;

typedef struct in_flight {
    gas_time due;
    gas_packet packet;
} in_flight;

typedef struct lossy_link {
    weather weather;
    uint64_t dice;
    in_flight *packets;
    size_t count;
    size_t capacity;
    size_t largest; /* Of all that it has been given. */
} lossy_link;

void link_send(lossy_link *way, const gas_packet *packet, gas_time now);
/* The one that is due first, if any is. */
bool link_receive(lossy_link *way, gas_packet *packet, gas_time now);
void link_close(lossy_link *way);

#endif
