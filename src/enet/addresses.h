/* Addresses: as text, as ENet's struct, and as the one number of the public header. */
#ifndef GASI_ENET_ADDRESSES_H
#define GASI_ENET_ADDRESSES_H

#include <gaskit/enet.h>

#include <enet/enet.h>

/* Sets `host` alone, from digits or a name. NULL is loopback. */
bool gasi_enet_look_up_address(ENetAddress *address, const char *text, gas_error *error);

uint64_t gasi_enet_address_number(ENetAddress address);
/* What a socket that calls `remote` binds to: no more than loopback, if that will reach it. */
ENetAddress gasi_enet_address_facing(ENetAddress remote);
/* How many connections, and how many of the server's peers, the caller's machine may hold. */
uint32_t gasi_enet_places_for(ENetAddress caller, const gas_enet_listener_desc *settings,
                              uint32_t max_peers);

#endif
