/* An ENet host, set up to carry datagrams and no more: gaskit orders, repeats and paces them. */
#ifndef GASI_ENET_SOCKET_H
#define GASI_ENET_SOCKET_H

#include <gaskit/packets.h>

#include <enet/enet.h>

/* What a disconnection carries. ENet's own time-out has 0.
 *
 * ENet throws away what it has yet to deliver when a disconnection arrives. So a side that has sent
 * gaskit's goodbye, which has the reason, sends no disconnection after it. */
typedef enum gasi_enet_closure {
    GASI_ENET_CLOSED,
    GASI_ENET_FULL,
    GASI_ENET_NARROW, /* The connection's MTU would split a packet. */
    GASI_ENET_CROWDED /* The caller's machine has its share of the server's peers. */
} gasi_enet_closure;

/* NULL on failure. Its `address` is where it was bound. */
ENetHost *gasi_enet_open(ENetAddress address, size_t connections, gas_error *error);
/* Has `screen` see each datagram before ENet does. It gives 1 to drop one, and must drop those that
 * would wait. It finds `owner` through gasi_enet_owner. */
void gasi_enet_set_screen(ENetHost *host, ENetInterceptCallback screen, void *owner);
void *gasi_enet_owner(const ENetHost *host);
/* Whether the datagram that has just come is cut short, or holds what ENet would keep for later. */
bool gasi_enet_would_wait(const ENetHost *host);
/* Copies that datagram's first command, and says whether it has a whole one. */
bool gasi_enet_first_command(const ENetHost *host, ENetProtocol *command);
/* Tells nobody. */
void gasi_enet_close(ENetHost *host);

bool gasi_enet_carries_whole_packets(const ENetPeer *connection);
/* Both leave a decision to gaskit: when to give up, and how much to send. */
void gasi_enet_lift_timeout(ENetPeer *connection);
void gasi_enet_lift_throttle(ENetPeer *connection);

/* It goes with the next flush. */
void gasi_enet_post(ENetPeer *connection, const gas_packet *packet);
/* Sends the `posted` packets that wait. One that the socket refuses is lost, and the rest go. */
void gasi_enet_flush(ENetHost *host, size_t posted);

/* Hands over each event until the socket is empty, `take` gives an error, or a flood has had its
 * share of the frame. A refusal is no error. */
gas_status gasi_enet_receive(ENetHost *host, gas_status (*take)(const ENetEvent *event, void *user),
                             void *user);

#endif
