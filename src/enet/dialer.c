/* A client's socket: one connection at a time. */
#include "addresses.h"
#include "arguments.h"
#include "socket.h"

#include <gaskit/enet.h>

enum { MILLISECONDS_BETWEEN_CALLS = 500 };

struct gas_enet_dialer {
    gas_client *client;
    ENetAddress address;
    enet_uint32 answers_from; /* The address that the server's datagrams bear. */
    ENetPeer *connection;     /* The only one of its host, open or not. */
};

/* Whether the datagram that has just come accepts this call, and so bears its random number. */
static bool answers_call(const ENetPeer *connection) {
    ENetProtocol command;
    return connection->state == ENET_PEER_STATE_CONNECTING &&
           gasi_enet_first_command(connection->host, &command) &&
           (command.header.command & ENET_PROTOCOL_COMMAND_MASK) ==
               ENET_PROTOCOL_COMMAND_VERIFY_CONNECT &&
           command.verifyConnect.connectID == connection->connectID;
}

/* A server with several addresses answers from whichever its routes choose, and ENet hears only the
 * one that was called. So the address that accepts the call stands for that one from then on. */
static int ENET_CALLBACK screen_datagram(ENetHost *host, ENetEvent *event) {
    (void)event;
    gas_enet_dialer *dialer = gasi_enet_owner(host);
    ENetAddress *sender = &host->receivedAddress;
    if (gasi_enet_would_wait(host)) return 1;
    if (answers_call(dialer->connection)) dialer->answers_from = sender->host;
    if (sender->host == dialer->answers_from) sender->host = dialer->address.host;
    return 0;
}

/* ENet waits twice as long before each repeat of a call, so after 16 s it would be silent for as
 * long again. A new call would leave the old one holding a place at a server that is slow to read,
 * so it is the one call that is kept from slowing down, and from running out. */
static void keep_calling(ENetPeer *connection) {
    if (connection->state != ENET_PEER_STATE_CONNECTING) return;
    if (enet_list_empty(&connection->sentReliableCommands)) return;
    ENetOutgoingCommand *call = enet_list_front(&connection->sentReliableCommands);
    call->roundTripTimeout = MILLISECONDS_BETWEEN_CALLS;
    connection->nextTimeout = call->sentTime + call->roundTripTimeout;
    connection->earliestTimeout = 0;
}

/* Each has its own socket, so that nothing meant for an earlier one reaches it. NULL on failure. */
static ENetPeer *dial(gas_enet_dialer *dialer, gas_error *error) {
    const ENetAddress address = dialer->address;
    ENetHost *host = gasi_enet_open(gasi_enet_address_facing(address), 1, error);
    if (!host) return NULL;
    ENetPeer *connection = enet_host_connect(host, &address, host->channelLimit, 0);
    if (!connection) {
        gasi_enet_close(host);
        gasi_enet_fail(error, GAS_ERROR_NO_MEMORY, "ENet ran out of memory; nothing changed");
        return NULL;
    }
    host->duplicatePeers = 0; /* It takes no calls. */
    gasi_enet_set_screen(host, screen_datagram, dialer);
    gasi_enet_lift_timeout(connection);
    return connection;
}

static bool find_server(ENetAddress *address, const gas_enet_dialer_desc *desc, gas_error *error) {
    const gas_enet_dialer_desc settings = desc ? *desc : (gas_enet_dialer_desc){0};
    address->port = settings.port;
    if (!settings.port)
        return gasi_enet_fail(error, GAS_ERROR_BAD_NUMBER,
                              "the port is 0; give the one that the server listens on");
    return gasi_enet_look_up_address(address, settings.address, error);
}

gas_enet_dialer *gas_enet_dialer_create(gas_client *client, const gas_enet_dialer_desc *desc,
                                        gas_error *error) {
    if (!client) {
        gasi_enet_fail(error, GAS_ERROR_NULL, "the client is null; see gas_client_create");
        return NULL;
    }
    if (gas_client_connection(client) != GAS_JOINING) {
        gasi_enet_fail(error, GAS_ERROR_INVALID,
                       "the client has had a connection; call gas_client_rejoin first");
        return NULL;
    }
    ENetAddress address = {0};
    if (!find_server(&address, desc, error)) return NULL;
    gas_enet_dialer *dialer = gasi_enet_allocate(sizeof *dialer, error);
    if (!dialer) return NULL;
    *dialer = (gas_enet_dialer){.client = client, .address = address, .answers_from = address.host};
    dialer->connection = dial(dialer, error);
    if (dialer->connection) return dialer;
    free(dialer);
    return NULL;
}

void gas_enet_dialer_destroy(gas_enet_dialer *dialer) {
    if (!dialer) return;
    gas_client_leave(dialer->client);
    gas_enet_dialer_send(dialer);
    gasi_enet_close(dialer->connection->host);
    free(dialer);
}

gas_status gas_enet_dialer_rejoin(gas_enet_dialer *dialer, gas_error *error) {
    gas_error unread;
    if (!error) error = &unread;
    if (!dialer) gasi_enet_fail(error, GAS_ERROR_NULL, "the dialer is null");
    ENetPeer *fresh = dialer ? dial(dialer, error) : NULL;
    if (!fresh) return error->status;
    if (gas_client_leave(dialer->client) == GAS_OK) gas_enet_dialer_send(dialer);
    if (gas_client_rejoin(dialer->client) != GAS_OK) {
        gasi_enet_close(fresh->host);
        *error = *gas_world_error(gas_client_world(dialer->client));
        return error->status;
    }
    gasi_enet_close(dialer->connection->host);
    dialer->connection = fresh;
    return GAS_OK;
}

static bool has_ended(const gas_client *client) {
    const gas_connection connection = gas_client_connection(client);
    return connection != GAS_JOINING && connection != GAS_JOINED;
}

static gas_status end_client(gas_enet_dialer *dialer, enet_uint32 closure) {
    const char *why = "the server has closed the connection";
    if (closure == GASI_ENET_FULL) why = "the server is full";
    if (closure == GASI_ENET_CROWDED) why = "the server has too many players from this address";
    if (closure == GASI_ENET_NARROW) why = "the connection's MTU is too small for a whole packet";
    return gas_client_end(dialer->client, GAS_DISMISSED, why);
}

static gas_status take_event(const ENetEvent *event, void *user) {
    gas_enet_dialer *dialer = user;
    /* The first ending stands. */
    if (has_ended(dialer->client)) return GAS_OK;
    if (event->type == ENET_EVENT_TYPE_RECEIVE)
        return gas_client_receive(dialer->client, event->packet->data, event->packet->dataLength);
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) return end_client(dialer, event->data);
    if (!gasi_enet_carries_whole_packets(event->peer)) return end_client(dialer, GASI_ENET_NARROW);
    gasi_enet_lift_throttle(event->peer);
    return GAS_OK;
}

gas_status gas_enet_dialer_receive(gas_enet_dialer *dialer) {
    if (!dialer) return GAS_ERROR_NULL;
    keep_calling(dialer->connection);
    return gasi_enet_receive(dialer->connection->host, take_event, dialer);
}

gas_status gas_enet_dialer_send(gas_enet_dialer *dialer) {
    if (!dialer) return GAS_ERROR_NULL;
    ENetPeer *connection = dialer->connection;
    size_t posted = 0;
    /* A hello that was taken any sooner would be lost, and the next is not due at once. */
    if (connection->state == ENET_PEER_STATE_CONNECTED)
        for (gas_packet packet; gas_client_next_packet(dialer->client, &packet); posted++)
            gasi_enet_post(connection, &packet);
    gasi_enet_flush(connection->host, posted);
    if (!has_ended(dialer->client)) return GAS_OK;
    if (posted)
        enet_peer_reset(connection);
    else
        enet_peer_disconnect_now(connection, GASI_ENET_CLOSED);
    return GAS_OK;
}
