#include "link.h"

void link_send(one_way *link, gas_time now, const gas_packet *packet) {
    link->random = link->random * 1664525U + 1013904223U;
    if (link->random < UINT32_MAX / 20 || link->sent - link->received == LINK_CAPACITY) return;
    const size_t slot = link->sent++ % LINK_CAPACITY;
    link->packets[slot] = *packet;
    link->arrivals[slot] = now + 50 * GAS_MILLISECOND;
}

const gas_packet *link_receive(one_way *link, gas_time now) {
    const size_t slot = link->received % LINK_CAPACITY;
    if (link->received == link->sent || link->arrivals[slot] > now) return NULL;
    link->received++;
    return &link->packets[slot];
}
