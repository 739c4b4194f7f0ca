/* Addresses: as text, as ENet's struct, and as the one number of the public header. */
#ifndef GASI_ENET_ADDRESSES_H
#define GASI_ENET_ADDRESSES_H

#include <gaskit/base.h>

#include <enet/enet.h>

/* These set `host` alone. NULL is loopback. The first takes digits, and the second names too. */
bool gasi_enet_parse_address(ENetAddress *address, const char *text, gas_error *error);
bool gasi_enet_look_up_address(ENetAddress *address, const char *text, gas_error *error);

uint64_t gasi_enet_address_number(ENetAddress address);
/* What a socket that calls `remote` binds to: no more than loopback, if that will reach it. */
ENetAddress gasi_enet_address_facing(ENetAddress remote);

#endif
