/* A server's socket: a peer for each connection. */
#include "addresses.h"
#include "arguments.h"
#include "socket.h"

#include <gaskit/enet.h>

/* Spare connections are for callers that are half-way in, or are being told that there is no room.
 */
enum { FEWEST_BY_DEFAULT = 256, SPARE_CONNECTIONS = 192 };

typedef struct route {
    gas_peer peer;
    ENetPeer *connection;
} route;

struct gas_enet_listener {
    gas_server *server;
    ENetHost *host;
    gas_enet_listener_desc settings; /* Its `address` is the caller's, and does not last. */
    gas_peer *peers; /* One for each of the host's connections, or zero. They follow the routes. */
    route routes[];  /* Room for a send to sort them in. */
};

static uint32_t default_connections(const gas_server *server) {
    const uint32_t wanted = gas_server_definition(server)->max_peers + SPARE_CONNECTIONS;
    if (wanted < FEWEST_BY_DEFAULT) return FEWEST_BY_DEFAULT;
    return wanted < GAS_ENET_MAX_CONNECTIONS ? wanted : GAS_ENET_MAX_CONNECTIONS;
}

static bool read_settings(gas_enet_listener_desc *settings, const gas_server *server,
                          const gas_enet_listener_desc *desc, gas_error *error) {
    if (desc) *settings = *desc;
    if (!settings->max_connections) settings->max_connections = default_connections(server);
    return settings->max_connections <= GAS_ENET_MAX_CONNECTIONS ||
           gasi_enet_fail(error, GAS_ERROR_BAD_NUMBER,
                          "max_connections is past ENet's limit; give 4,095 or fewer");
}

static uint32_t places_for(const gas_enet_listener *listener, ENetAddress caller) {
    const uint32_t max_peers = gas_server_definition(listener->server)->max_peers;
    return gasi_enet_places_for(caller, &listener->settings, max_peers);
}

/* ENet counts an address's connections, half-open ones too, against one limit for all addresses. So
 * the limit is set for whoever has sent the datagram that it is about to read. */
static int ENET_CALLBACK screen_datagram(ENetHost *host, ENetEvent *event) {
    (void)event;
    host->duplicatePeers = places_for(gasi_enet_owner(host), host->receivedAddress);
    return gasi_enet_would_wait(host);
}

gas_enet_listener *gas_enet_listener_create(gas_server *server, const gas_enet_listener_desc *desc,
                                            gas_error *error) {
    if (!server) {
        gasi_enet_fail(error, GAS_ERROR_NULL, "the server is null; see gas_server_create");
        return NULL;
    }
    gas_enet_listener_desc settings = {0};
    if (!read_settings(&settings, server, desc, error)) return NULL;
    ENetAddress address = {.port = settings.port};
    if (!gasi_enet_look_up_address(&address, settings.address, error)) return NULL;
    const size_t count = settings.max_connections;
    gas_enet_listener *listener =
        gasi_enet_allocate(sizeof *listener + count * (sizeof(route) + sizeof(gas_peer)), error);
    ENetHost *host = listener ? gasi_enet_open(address, count, error) : NULL;
    if (!host) {
        free(listener);
        return NULL;
    }
    gasi_enet_set_screen(host, screen_datagram, listener);
    listener->settings = settings;
    listener->server = server;
    listener->host = host;
    listener->peers = (gas_peer *)(listener->routes + count);
    return listener;
}

void gas_enet_listener_destroy(gas_enet_listener *listener) {
    if (!listener) return;
    for (size_t i = 0; i < listener->host->peerCount; i++)
        if (gas_server_has_peer(listener->server, listener->peers[i]))
            gas_server_end_peer(listener->server, listener->peers[i], GAS_DISMISSED,
                                "the server has shut down");
    gas_enet_listener_send(listener);
    gasi_enet_close(listener->host);
    free(listener);
}

uint64_t gas_enet_listener_address(const gas_enet_listener *listener) {
    return listener ? gasi_enet_address_number(listener->host->address) : 0;
}

uint16_t gas_enet_listener_port(const gas_enet_listener *listener) {
    return listener ? listener->host->address.port : 0;
}

size_t gas_enet_listener_connections(const gas_enet_listener *listener) {
    size_t count = 0;
    for (size_t i = 0; listener && i < listener->host->peerCount; i++)
        count += listener->peers[i].id != 0;
    return count;
}

/* ---- Receiving ---- */

/* A peer outlasts its connection, so a machine that called and hung up over and over could fill the
 * server while holding one connection. */
static bool has_its_share(const gas_enet_listener *listener, ENetAddress caller) {
    const gas_server *server = listener->server;
    const uint64_t machine = gasi_enet_address_number(caller) >> 16;
    uint32_t held = 0;
    for (gas_peer peer = gas_server_next_peer(server, (gas_peer){0}); peer.id;
         peer = gas_server_next_peer(server, peer))
        held += gas_server_peer_key(server, peer) >> 16 == machine;
    return held >= places_for(listener, caller);
}

static gas_status admit(const gas_enet_listener *listener, ENetPeer *connection, gas_peer *peer) {
    gas_server *server = listener->server;
    if (has_its_share(listener, connection->address)) {
        enet_peer_disconnect(connection, GASI_ENET_CROWDED);
        return GAS_REFUSED;
    }
    if (!gasi_enet_carries_whole_packets(connection)) {
        enet_peer_disconnect(connection, GASI_ENET_NARROW);
        return GAS_REFUSED;
    }
    *peer = gas_server_add_peer(server, gasi_enet_address_number(connection->address));
    if (!peer->id) {
        const gas_status status = gas_world_error(gas_server_world(server))->status;
        enet_peer_disconnect(connection, status == GAS_REFUSED ? GASI_ENET_FULL : GASI_ENET_CLOSED);
        return status;
    }
    gasi_enet_lift_timeout(connection);
    gasi_enet_lift_throttle(connection);
    return GAS_OK;
}

static gas_status take_event(const ENetEvent *event, void *user) {
    gas_enet_listener *listener = user;
    gas_server *server = listener->server;
    gas_peer *slot = &listener->peers[event->peer - listener->host->peers];
    const gas_peer peer = *slot;
    if (event->type == ENET_EVENT_TYPE_CONNECT) return admit(listener, event->peer, slot);
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) slot->id = 0;
    if (!gas_server_has_peer(server, peer)) return GAS_OK;
    if (event->type == ENET_EVENT_TYPE_DISCONNECT)
        return gas_server_end_peer(server, peer, GAS_LEFT, "the client's connection has closed");
    return gas_server_receive(server, peer, event->packet->data, event->packet->dataLength);
}

gas_status gas_enet_listener_receive(gas_enet_listener *listener) {
    if (!listener) return GAS_ERROR_NULL;
    return gasi_enet_receive(listener->host, take_event, listener);
}

/* ---- Sending ---- */

static int compare_routes(const void *first, const void *second) {
    const uint64_t a = ((const route *)first)->peer.id, b = ((const route *)second)->peer.id;
    return (a > b) - (a < b);
}

/* A peer that has gone spent its last second answering with the reason, so nothing more is said. */
static void drop_those_gone(gas_enet_listener *listener) {
    for (size_t i = 0; i < listener->host->peerCount; i++) {
        gas_peer *peer = &listener->peers[i];
        if (!peer->id || gas_server_has_peer(listener->server, *peer)) continue;
        enet_peer_reset(&listener->host->peers[i]);
        peer->id = 0;
    }
}

/* Gives how many there are. */
static size_t sort_routes(gas_enet_listener *listener) {
    size_t count = 0;
    for (size_t i = 0; i < listener->host->peerCount; i++)
        if (listener->peers[i].id)
            listener->routes[count++] = (route){listener->peers[i], &listener->host->peers[i]};
    qsort(listener->routes, count, sizeof(route), compare_routes);
    return count;
}

gas_status gas_enet_listener_send(gas_enet_listener *listener) {
    if (!listener) return GAS_ERROR_NULL;
    drop_those_gone(listener);
    const size_t count = sort_routes(listener);
    size_t posted = 0;
    for (gas_packet packet; gas_server_next_packet(listener->server, &packet); posted++) {
        const route *found = bsearch(&(route){packet.peer, NULL}, listener->routes, count,
                                     sizeof(route), compare_routes);
        if (found) gasi_enet_post(found->connection, &packet);
    }
    gasi_enet_flush(listener->host, posted);
    return GAS_OK;
}
