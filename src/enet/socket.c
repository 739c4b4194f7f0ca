#include "socket.h"

#include "addresses.h"
#include "arguments.h"

#include <gaskit/enet.h>

#include <string.h>

enum {
    CHANNELS = 1,
    /* ENet reads up to this many datagrams before it delivers any. */
    BATCH = 256,
    DATAGRAMS_A_FRAME = 4096,
    DATAGRAMS_A_CONNECTION = 8,
    AN_HOUR_IN_MILLISECONDS = 3600 * 1000
};

/* ---- What may come in ---- */

/* With its data. 0 for a command that neither side sends, or that is cut short. */
static size_t length_of_command(const enet_uint8 *bytes, size_t left) {
    static const size_t LENGTHS[ENET_PROTOCOL_COMMAND_MASK + 1] = {
        [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
        [ENET_PROTOCOL_COMMAND_CONNECT] = sizeof(ENetProtocolConnect),
        [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
        [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
        [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
        [ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED] = sizeof(ENetProtocolSendUnsequenced),
        [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
        [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure)};
    const unsigned kind = bytes[0] & ENET_PROTOCOL_COMMAND_MASK;
    size_t length = LENGTHS[kind];
    if (kind == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED && length <= left) {
        ENetProtocolSendUnsequenced command;
        memcpy(&command, bytes, sizeof command);
        length += ENET_NET_TO_HOST_16(command.dataLength);
    }
    return length <= left ? length : 0;
}

/* Where the commands start in the datagram that has just come. It may be shorter than that. */
static size_t length_of_header(const ENetHost *host) {
    enet_uint16 flags = 0;
    if (host->receivedDataLength >= sizeof flags) memcpy(&flags, host->receivedData, sizeof flags);
    const bool has_time = ENET_NET_TO_HOST_16(flags) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    return has_time ? sizeof(ENetProtocolHeader) : sizeof flags;
}

/* ENet keeps ordered packets and fragments until their turn comes, and maximumWaitingData counts
 * only their data, so empty ones could pile up far past it. */
bool gasi_enet_would_wait(const ENetHost *host) {
    const size_t size = host->receivedDataLength;
    size_t at = length_of_header(host);
    while (at < size) {
        const size_t length = length_of_command(host->receivedData + at, size - at);
        if (!length) return true;
        at += length;
    }
    return at > size;
}

bool gasi_enet_first_command(const ENetHost *host, ENetProtocol *command) {
    const size_t at = length_of_header(host);
    if (at >= host->receivedDataLength) return false;
    const size_t length = length_of_command(host->receivedData + at, host->receivedDataLength - at);
    memcpy(command, host->receivedData + at, length < sizeof *command ? length : sizeof *command);
    return length > 0;
}

/* A host has no room for a pointer of ours, but its connections do, and a reset leaves it alone. */
void gasi_enet_set_screen(ENetHost *host, ENetInterceptCallback screen, void *owner) {
    host->intercept = screen;
    host->peers[0].data = owner;
}

void *gasi_enet_owner(const ENetHost *host) {
    return host->peers[0].data;
}

/* ---- Opening ---- */

/* ENet does not say why a bind failed. Whether another port will do tells the two causes apart. */
static bool bind_host(ENetHost *host, ENetAddress address, gas_error *error) {
    if (enet_socket_bind(host->socket, &address) == 0 &&
        enet_socket_get_address(host->socket, &host->address) == 0)
        return true;
    char text[32];
    gas_enet_address_text(gasi_enet_address_number(address), text, sizeof text);
    if (address.port && enet_socket_bind(host->socket, &(ENetAddress){address.host, 0}) == 0)
        return gasi_enet_fail(error, GAS_ERROR_DUPLICATE,
                              "the port of %s is in use, or needs privileges; stop what has it, "
                              "or give another, or 0 for any that is free",
                              text);
    return gasi_enet_fail(error, GAS_ERROR_INVALID,
                          "%s cannot be bound; give an address that this machine has", text);
}

ENetHost *gasi_enet_open(ENetAddress address, size_t connections, gas_error *error) {
    /* These calls nest, so the program may use ENet too. */
    const bool started = enet_initialize() == 0;
    ENetHost *host = started ? enet_host_create(NULL, connections, CHANNELS, 0, 0) : NULL;
    if (!host) {
        if (started) enet_deinitialize();
        gasi_enet_fail(error, GAS_ERROR_NO_MEMORY,
                       "the system gave no UDP socket, or no memory for one; check the limit on "
                       "open files");
        return NULL;
    }
    host->maximumPacketSize = GAS_MAX_PACKET_BYTES;
    host->maximumWaitingData = (size_t)BATCH * GAS_MAX_PACKET_BYTES;
    if (bind_host(host, address, error)) return host;
    gasi_enet_close(host);
    return NULL;
}

void gasi_enet_close(ENetHost *host) {
    enet_host_destroy(host);
    enet_deinitialize();
}

/* ---- Connections ---- */

/* The caller chooses the MTU, and ENet would send the parts of a longer packet reliably. */
bool gasi_enet_carries_whole_packets(const ENetPeer *connection) {
    return connection->mtu >=
           GAS_MAX_PACKET_BYTES + sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment);
}

void gasi_enet_lift_timeout(ENetPeer *connection) {
    enet_peer_timeout(connection, 0, AN_HOUR_IN_MILLISECONDS, AN_HOUR_IN_MILLISECONDS);
}

/* The throttle starts fully open, and with no deceleration it stays so. */
void gasi_enet_lift_throttle(ENetPeer *connection) {
    enet_peer_throttle_configure(connection, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

void gasi_enet_post(ENetPeer *connection, const gas_packet *packet) {
    ENetPacket *copy =
        enet_packet_create(packet->bytes, packet->size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (copy && enet_peer_send(connection, 0, copy) != 0) enet_packet_destroy(copy);
}

static bool has_unsent(const ENetPeer *connection) {
    return connection->state == ENET_PEER_STATE_CONNECTED &&
           !enet_list_empty(&connection->outgoingCommands);
}

/* ENet gives up a flush at the first datagram that the socket refuses, as for an address with no
 * route, and does not say so. That datagram is spent, so the next flush gets further. Besides the
 * packets, each connection may have one of ENet's own to fail on. */
void gasi_enet_flush(ENetHost *host, size_t posted) {
    enet_host_flush(host);
    size_t attempts_left = posted + host->peerCount;
    for (size_t i = 0; i < host->peerCount; i++)
        for (; attempts_left && has_unsent(&host->peers[i]); attempts_left--)
            enet_host_flush(host);
}

/* ---- Reading ---- */

static bool is_readable(const ENetHost *host) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(host->socket, &condition, 0) == 0 &&
           condition & ENET_SOCKET_WAIT_RECEIVE;
}

/* ENet takes an empty datagram for an empty socket, and an overlong one for a failure. Anyone can
 * send those, so the socket itself is asked whether there is more. */
static bool next_event(ENetHost *host, size_t *datagrams, ENetEvent *event) {
    const size_t most = DATAGRAMS_A_FRAME + DATAGRAMS_A_CONNECTION * host->peerCount;
    while (enet_host_check_events(host, event) <= 0) {
        if (*datagrams >= most || (*datagrams && !is_readable(host))) return false;
        host->totalReceivedPackets = 0;
        const int events = enet_host_service(host, event, 0);
        *datagrams += host->totalReceivedPackets + 1;
        if (events > 0) break;
    }
    return true;
}

gas_status gasi_enet_receive(ENetHost *host, gas_status (*take)(const ENetEvent *event, void *user),
                             void *user) {
    size_t datagrams = 0;
    for (ENetEvent event; next_event(host, &datagrams, &event);) {
        const gas_status status = take(&event, user);
        if (event.packet) enet_packet_destroy(event.packet);
        if (status != GAS_OK && status != GAS_REFUSED) return status;
    }
    return GAS_OK;
}
