/* One direction of a connection, in memory. It takes 50 ms, and loses one packet in twenty. */
#ifndef SHOOTER_LINK_H
#define SHOOTER_LINK_H

#include <gaskit/gaskit.h>

enum { LINK_CAPACITY = 64 };

typedef struct one_way {
    uint32_t random; /* Set it to a seed, and the rest to zero. */
    size_t sent, received;
    gas_packet packets[LINK_CAPACITY];
    gas_time arrivals[LINK_CAPACITY];
} one_way;

void link_send(one_way *link, gas_time now, const gas_packet *packet);
/* NULL when no more have arrived. The packet lasts until the next send. */
const gas_packet *link_receive(one_way *link, gas_time now);

#endif
