#include "addresses.h"

#include "arguments.h"

#include <gaskit/enet.h>

#include <stdio.h>
#include <string.h>

enum { LOOPBACK = 0x7F000001, LOOPBACK_NETWORK = 127 };

static bool could_be_a_name(const char *text) {
    const char *const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    return !text[strspn(text, letters)] && text[strspn(text, "0123456789.")];
}

bool gasi_enet_look_up_address(ENetAddress *address, const char *text, gas_error *error) {
    address->host = ENET_HOST_TO_NET_32(LOOPBACK);
    if (!text || enet_address_set_host_ip(address, text) == 0) return true;
    if (!could_be_a_name(text))
        return gasi_enet_fail(error, GAS_ERROR_BAD_NAME,
                              "'%.100s' is neither an IPv4 address nor a machine's name; give one "
                              "such as 127.0.0.1, with no port",
                              text);
    /* On Windows a look-up needs the sockets to have been started. */
    const bool started = enet_initialize() == 0;
    const bool found = started && enet_address_set_host(address, text) == 0;
    if (started) enet_deinitialize();
    return found || gasi_enet_fail(error, GAS_ERROR_UNKNOWN_NAME,
                                   "no IPv4 address was found for '%.100s'; check its spelling and "
                                   "the network, or give the address in digits",
                                   text);
}

uint64_t gasi_enet_address_number(ENetAddress address) {
    return (uint64_t)ENET_NET_TO_HOST_32(address.host) << 16 | address.port;
}

static bool is_loopback(ENetAddress address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24 == LOOPBACK_NETWORK;
}

ENetAddress gasi_enet_address_facing(ENetAddress remote) {
    const enet_uint32 own = is_loopback(remote) ? ENET_HOST_TO_NET_32(LOOPBACK) : ENET_HOST_ANY;
    return (ENetAddress){own, ENET_PORT_ANY};
}

uint32_t gasi_enet_places_for(ENetAddress caller, const gas_enet_listener_desc *settings,
                              uint32_t max_peers) {
    if (settings->max_per_machine) return settings->max_per_machine;
    if (is_loopback(caller)) return UINT32_MAX;
    const uint32_t places =
        max_peers < settings->max_connections ? max_peers : settings->max_connections;
    return places > 1 ? places / 2 : 1;
}

size_t gas_enet_address_text(uint64_t address, char *buffer, size_t size) {
    const unsigned host = (uint32_t)(address >> 16);
    return (size_t)snprintf(buffer, buffer ? size : 0, "%u.%u.%u.%u:%u", host >> 24,
                            host >> 16 & 255, host >> 8 & 255, host & 255,
                            (unsigned)(address & 0xFFFF));
}
