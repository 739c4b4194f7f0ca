/* libgaskit-enet: a server's and a client's packets over UDP and IPv4, through ENet. It has no
 * encryption and no accounts.
 *
 * Each frame: receive, advance the server or the client, play, and send. No call waits for the
 * network, but for looking up a name. The thread that uses the world uses these, and not inside a
 * callback. A packet that the socket cannot take counts as lost, and the `timeout` of the server or
 * the client says when silence ends a connection. Memory comes from malloc, as ENet's does. */
#ifndef GASKIT_ENET_H
#define GASKIT_ENET_H

#include "client.h"
#include "server.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An address here is one number: an IPv4 address times 65,536, plus a port. This writes it as
 * "127.0.0.1:7777". */
GAS_API size_t gas_enet_address_text(uint64_t address, char *buffer, size_t size);

/* ---- A server's socket ---- */

/* Carries one server's packets. */
typedef struct gas_enet_listener gas_enet_listener;

/* Of one server. */
#define GAS_ENET_MAX_CONNECTIONS 4095

/* Where a server listens, and for how many. */
typedef struct gas_enet_listener_desc {
    /* One of this machine's, in digits or as a name: "127.0.0.1". "0.0.0.0" is them all. */
    const char *address;
    uint16_t port; /* By default any that is free. */
    /* By default 192 more than the server's max_peers, and at least 256. A caller past max_peers is
     * told that the server is full, but one past these two gets no answer. */
    uint32_t max_connections;
    /* Players from one IPv4 address. By default, half of the server's max_peers or of
     * max_connections, whichever is less, and any number from loopback. Players behind one router
     * share an address. */
    uint32_t max_per_machine;
} gas_enet_listener_desc;

/* Each connection becomes a peer, whose key is its address. The listener takes all of the server's
 * packets, so the server can have no other peers. The server stays the caller's, and must outlive
 * the listener. `desc` may be NULL. NULL on failure: a port in use is GAS_ERROR_DUPLICATE. */
GAS_API gas_enet_listener *
gas_enet_listener_create(gas_server *server, const gas_enet_listener_desc *desc, gas_error *error);
/* Dismisses its peers, and tells each of them once. */
GAS_API void gas_enet_listener_destroy(gas_enet_listener *listener);

/* Where it is bound. */
GAS_API uint64_t gas_enet_listener_address(const gas_enet_listener *listener);
/* The port that it is bound to, which matters if it was left to choose. */
GAS_API uint16_t gas_enet_listener_port(const gas_enet_listener *listener);
/* How many it holds for peers. One that has ended is held for as long as its peer lasts. */
GAS_API size_t gas_enet_listener_connections(const gas_enet_listener *listener);

/* Adds peers, hands the server what has come, and dismisses a peer whose connection has closed.
 * Nothing that arrives is an error. One from the server is passed on, and is the world's. */
GAS_API gas_status gas_enet_listener_receive(gas_enet_listener *listener);
/* Sends all that the server has, and drops the connections of peers that have gone. */
GAS_API gas_status gas_enet_listener_send(gas_enet_listener *listener);

/* ---- A client's socket ---- */

/* Carries one client's packets. */
typedef struct gas_enet_dialer gas_enet_dialer;

/* Where the server is. */
typedef struct gas_enet_dialer_desc {
    const char *address; /* The server's, in digits or as a name: "127.0.0.1". */
    uint16_t port;       /* Required. */
} gas_enet_dialer_desc;

/* Starts connecting, for a client that is joining. The client stays the caller's, and must outlive
 * the dialer. It calls twice a second for the client's whole `timeout`. NULL on failure; a server
 * that never answers shows later, as GAS_TIMED_OUT. */
GAS_API gas_enet_dialer *gas_enet_dialer_create(gas_client *client,
                                                const gas_enet_dialer_desc *desc, gas_error *error);
/* Has the client leave, and tells the server. */
GAS_API void gas_enet_dialer_destroy(gas_enet_dialer *dialer);

/* In place of gas_client_rejoin. It leaves, if the client has not ended, and joins the same server
 * as a new peer, from a new socket. */
GAS_API gas_status gas_enet_dialer_rejoin(gas_enet_dialer *dialer, gas_error *error);

/* Hands the client what has come, and has it leave if the connection has closed. Errors are as the
 * listener's. */
GAS_API gas_status gas_enet_dialer_receive(gas_enet_dialer *dialer);
/* Sends all that the client has, and closes the connection once the client has ended. */
GAS_API gas_status gas_enet_dialer_send(gas_enet_dialer *dialer);

#ifdef __cplusplus
}
#endif
#endif
