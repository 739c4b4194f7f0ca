/* A player's side of a network game. Its world holds what the server has sent, and runs ahead of
 * it.
 *
 * The host reads that world, and takes its notices, as in any game. On an actor that the client
 * owns, these calls act at once and are sent: gas_press, gas_release, gas_set_inputs_down, the
 * activations but for gas_activate_once, the cancellations, gas_confirm_targets, gas_set_aim,
 * gas_submit and gas_ask_master_camera. Any other change lasts only until the next correction.
 * Every other actor that it does not predict is a proxy, and a call that would change it gives
 * GAS_REFUSED; but its stores, hitboxes and random numbers are the host's to change until the next
 * correction.
 *
 * Each frame: gas_client_receive for what has come, gas_client_advance in place of gas_advance, the
 * player's input, and gas_client_next_packet until there is none. */
#ifndef GASKIT_CLIENT_H
#define GASKIT_CLIENT_H

#include "packets.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One player's connection to a server. */
typedef struct gas_client gas_client;

/* For gas_client_create. A time in a comment is the default. */
typedef struct gas_client_desc {
    gas_network_step_callback *step;
    /* The world has gone back to the server's last word, and the ticks since are about to be
     * replayed. Physics that is kept outside the world goes back here. */
    void (*rewound)(gas_world *world, void *user);
    void *user;       /* For both. */
    gas_time timeout; /* 10 s. */
    gas_time margin;  /* Runs this much further ahead than the link needs. */
    uint64_t seed;    /* As a server's: by default, from the operating system. */
} gas_client_desc;

/* It starts joining at once. The world must have no actors, and cannot be saved, restored or
 * recorded from now on. It uses the world's allocator, outside its max_bytes. `desc` may be NULL.
 * NULL on failure. */
GAS_API gas_client *gas_client_create(gas_world *world, const gas_client_desc *desc);
/* Leaves the world empty. Destroying the world does this too. */
GAS_API gas_status gas_client_destroy(gas_client *client);
/* The world that it was made with. */
GAS_API gas_world *gas_client_world(const gas_client *client);

/* Its next packets say goodbye. The world stays as it is. */
GAS_API gas_status gas_client_leave(gas_client *client);
/* For a transport that has lost the connection, or been turned away. `how` is one of the endings,
 * and `why` may be NULL. The first ending stands. */
GAS_API gas_status gas_client_end(gas_client *client, gas_connection how, const char *why);
/* Starts again, over a new connection of the transport. The host then hears of what differs. */
GAS_API gas_status gas_client_rejoin(gas_client *client);

/* ---- The loop ---- */

/* GAS_REFUSED if it drops the packet, which then changes nothing but a count. */
GAS_API gas_status gas_client_receive(gas_client *client, const void *bytes, size_t size);
/* Corrects the world by what has come, and runs the ticks that this much real time makes. That is a
 * few more or fewer while it keeps pace with the server, and none past the server's `window`. */
GAS_API gas_status gas_client_advance(gas_client *client, gas_time elapsed);
/* False when there are no more. */
GAS_API bool gas_client_next_packet(gas_client *client, gas_packet *packet);

/* ---- Reading ---- */

/* Whether it is joining, has joined, or has ended and why. */
GAS_API gas_connection gas_client_connection(const gas_client *client);
/* Zeroes `info` on failure. */
GAS_API gas_status gas_client_read(gas_client *client, gas_connection_info *info);

/* What an actor is to a client. */
typedef enum gas_standing {
    GAS_ABSENT,
    GAS_OWNED,
    GAS_PROXY,
    /* A prediction has made it. When the server's comes, that one's ACTOR_CREATED has it as
     * `source`, and then it is destroyed. */
    GAS_LOCAL,
    /* The server's actor that has taken over from a local one. The client goes on predicting it,
     * but does not own it: it sends no commands for it, and learns none of its secrets. */
    GAS_PREDICTED
} gas_standing;

/* GAS_ABSENT for an actor that the client's world does not have. */
GAS_API gas_standing gas_client_standing_of(const gas_client *client, gas_actor actor);
/* Gives how many it owns, and writes as many as fit. */
GAS_API size_t gas_client_owned(const gas_client *client, gas_actor *actors, size_t capacity);

/* The server's time in its newest frame, which is what proxies' values and places are as of. */
GAS_API gas_time gas_client_confirmed_time(const gas_client *client);
/* How far it is toward its next tick, from 0 to 1, for drawing between ticks. */
GAS_API double gas_client_tick_fraction(const gas_client *client);
/* For a host that draws proxies this far behind the confirmed time, as to interpolate them.
 * Commands carry the time that the player saw. */
GAS_API gas_status gas_client_set_view_delay(gas_client *client, gas_time delay);

#ifdef __cplusplus
}
#endif
#endif
