/* The authority of a network game: it does its clients' commands, and sends each what it may see.
 *
 * Each frame: gas_server_receive for what has come, gas_server_advance in place of gas_advance,
 * gas_server_next_news, and gas_server_next_packet until there is none. The host changes the world
 * as in any game. */
#ifndef GASKIT_SERVER_H
#define GASKIT_SERVER_H

#include "packets.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Serves one world to its clients. */
typedef struct gas_server gas_server;

#define GAS_MAX_PEERS 65535         /* Of one server. */
#define GAS_MAX_COMMAND_TARGETS 256 /* In one command from a client. */

/* What a client has asked for. */
typedef enum gas_asked_kind {
    GAS_ASKED_PRESS,
    GAS_ASKED_RELEASE,
    GAS_ASKED_ACTIVATE,
    GAS_ASKED_CANCEL,
    GAS_ASKED_CONFIRM,
    GAS_ASKED_AIM,
    GAS_ASKED_COMMAND, /* The game's own. */
    GAS_ASKED_CAMERA,
    GAS_ASKED_INPUTS_DOWN
} gas_asked_kind;

/* A client's command that has passed the library's checks. It lasts until the callback returns. */
typedef struct gas_asked {
    gas_asked_kind kind;
    gas_peer peer;
    gas_actor actor;
    gas_time lag;        /* How far in the past the client saw the others. */
    gas_targets targets; /* Its target, its targets or its aim. */
    const gas_context *context;
    gas_input input; /* Each of these is zero unless the kind has one. */
    gas_ability ability;
    gas_command command;
    const void *data;
    gas_camera_kind camera;
} gas_asked;

/* For gas_server_create. A number in a comment is the default. */
typedef struct gas_server_desc {
    gas_time tick;       /* The one length of step, on both sides: 1/60 s. From 1 ms to 1 s. */
    uint32_t send_every; /* Ticks between frames of state: 2. */
    uint32_t max_peers;  /* 64. */
    /* An actor is sent only to its owner, until gas_server_set_relevant says more. By default it is
     * sent to everyone, until that says less. */
    bool selective;
    gas_network_step_callback *step;
    /* A rule. False drops the command. It is for the game's own checks, such as line of sight; it
     * sees the targets as they were sent, before repeats and those out of range are left out. */
    bool (*validate)(gas_world *world, const gas_asked *asked, void *user);
    void *user; /* For both. */

    gas_time timeout;      /* 10 s. */
    gas_time window;       /* How early or late a command may be: 1 s. A release is never late. */
    gas_time max_lag;      /* More counts as this: 0.5 s. */
    uint32_t max_commands; /* A second, from one client: 8 a tick. */
    uint32_t max_packets;  /* Likewise: 4 a tick. */
    /* Tells this match's packets from an earlier one's. By default it comes from the operating
     * system. Set it only to get the same bytes again, as in a test; it never changes the game. */
    uint64_t seed;
    bool ignores_lag; /* Judges targets only by where they are now, as if `max_lag` were none. */
} gas_server_desc;

/* It uses the world's allocator, outside its max_bytes. `desc` may be NULL. NULL on failure. */
GAS_API gas_server *gas_server_create(gas_world *world, const gas_server_desc *desc);
/* Destroying the world does this too. It says no goodbyes: dismiss the peers first. */
GAS_API gas_status gas_server_destroy(gas_server *server);
/* The world that it was made with. */
GAS_API gas_world *gas_server_world(const gas_server *server);
/* Its descriptor, with the defaults filled in. It lasts as long as the server. */
GAS_API const gas_server_desc *gas_server_definition(const gas_server *server);

/* ---- The loop ---- */

/* GAS_REFUSED if it drops the packet, which then changes nothing but a count. */
GAS_API gas_status gas_server_receive(gas_server *server, gas_peer peer, const void *bytes,
                                      size_t size);
/* Runs the whole ticks that this much real time makes, up to a second of them, and keeps the rest.
 * Each is the commands that are due, an advance of the world, and `step`. */
GAS_API gas_status gas_server_advance(gas_server *server, gas_time elapsed);
/* Does the peer's next command now, and not as the next tick begins. It is for a host that must put
 * commands in order among its own calls. GAS_REFUSED if none is due, or it is dropped. */
GAS_API gas_status gas_server_obey_next(gas_server *server, gas_peer peer);
/* False when there are no more. */
GAS_API bool gas_server_next_packet(gas_server *server, gas_packet *packet);

/* ---- Peers ---- */

/* For each connection that the transport accepts. `key` is the host's own name for it. Zero if
 * there are max_peers already. */
GAS_API gas_peer gas_server_add_peer(gas_server *server, uint64_t key);
/* Takes no more of its commands, sends it one last frame, and ends the connection when it has that,
 * or after `window`. `why` may be NULL. The client is told its first 200 bytes. */
GAS_API gas_status gas_server_dismiss(gas_server *server, gas_peer peer, const char *why);
/* Ends it at once, as when the transport has lost it. `how` is one of the endings. */
GAS_API gas_status gas_server_end_peer(gas_server *server, gas_peer peer, gas_connection how,
                                       const char *why);
/* It never gives an error. A peer that has ended lasts until its news has been taken and a second
 * has passed. Then its actors have no owner. If the news is not taken for a second, a new peer that
 * finds no other place takes this one's, and `on_error` hears of it. */
GAS_API bool gas_server_has_peer(const gas_server *server, gas_peer peer);
/* Lists the peers: start from zero, and stop at zero. It never gives an error. */
GAS_API gas_peer gas_server_next_peer(const gas_server *server, gas_peer after);
/* The key that gas_server_add_peer was given. It never gives an error. */
GAS_API uint64_t gas_server_peer_key(const gas_server *server, gas_peer peer);

/* A peer has joined, or its connection has ended. */
typedef struct gas_peer_news {
    gas_peer peer;
    uint64_t key;
    gas_connection connection; /* GAS_JOINED, or why it has ended. */
    bool had_joined;
} gas_peer_news;

/* Tells of each join and each end once. False when there is no more. */
GAS_API bool gas_server_next_news(gas_server *server, gas_peer_news *news);

/* Zeroes `info` on failure. */
GAS_API gas_status gas_server_read_peer(gas_server *server, gas_peer peer,
                                        gas_connection_info *info);
/* All that it has from the allocator. */
GAS_API size_t gas_server_bytes(const gas_server *server);

/* ---- Who gets what. These may be called from `step` and from reactions.
 *
 * None of this is state, so a load or a restore does not turn it back. Each actor keeps what was
 * last said of it, even one that had been destroyed or that comes back under another handle. An
 * actor that the server has never seen takes the place of the one that had its key until then. ----
 */

/* The owner predicts the actor, and may send commands for it. A zero peer is nobody. The actor's
 * inputs are released when its owner changes, leaves, times out or is dismissed. If a client's
 * prediction made the actor, that client predicts it until this is called. */
GAS_API gas_status gas_server_set_owner(gas_server *server, gas_actor actor, gas_peer owner);
/* The peer that owns the actor. If there is none, its `id` is 0 and `nobody` is set. */
GAS_API gas_peer gas_server_owner_of(gas_server *server, gas_actor actor);
/* Gives how many the peer owns, and writes as many as fit. */
GAS_API size_t gas_server_owned_by(gas_server *server, gas_peer peer, gas_actor *actors,
                                   size_t capacity);

/* (gas_peer){0} is everyone, later joiners too, and replaces what was said of each. The owner of an
 * unowned actor is nobody, and changes nothing. An actor is always relevant to its owner. */
GAS_API gas_status gas_server_set_relevant(gas_server *server, gas_actor actor, gas_peer peer,
                                           bool relevant);
/* Whether the actor is sent to that peer. */
GAS_API bool gas_server_is_relevant(gas_server *server, gas_actor actor, gas_peer peer);

/* Who is sent an actor's active effects. Attributes, tags and cues are sent in all three. */
typedef enum gas_replication {
    GAS_REPLICATE_MIXED,  /* Its owner. */
    GAS_REPLICATE_FULL,   /* Everyone. */
    GAS_REPLICATE_MINIMAL /* Nobody, so it cannot have an owner. */
} gas_replication;

/* Says who is sent the actor's active effects. The default is GAS_REPLICATE_MIXED. */
GAS_API gas_status gas_server_set_replication(gas_server *server, gas_actor actor,
                                              gas_replication mode);
/* Who is sent the actor's active effects. */
GAS_API gas_replication gas_server_replication_of(gas_server *server, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
