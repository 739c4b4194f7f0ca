/* A server and its predicting clients, over the node's own MultiplayerAPI.
 *
 * The library makes packets that may be lost or reordered, and owns no socket. Each travels as an
 * unreliable RPC on the world node, so it shares the game's MultiplayerPeer, whatever that is. */
#include "nodes.h"

#include <inttypes.h>

enum { SERVER_ID = 1 };

/** signal GasWorld.peer_joined(peer_id: int)
 * On a server, a client has joined. Give it an actor, with [member GasActor.peer_id]. */
/** signal GasWorld.peer_left(peer_id: int, why: String)
 * On a server, a client that had joined has gone. Its actors' inputs have been released. */
/** signal GasWorld.connected()
 * A client has joined its server. Actors then come, each with [signal GasActor.appeared]. */
/** signal GasWorld.disconnected(why: String)
 * A client's connection has ended, or has been refused, as for content that differs. */

static value api_of(const gd_world *world) {
    return CALL(get_multiplayer, of_instance(world));
}

/* The ids of those that Godot has a connection to now. */
static value linked_peers(const gd_world *world) {
    const value api = api_of(world);
    const value peer = CALL(get_multiplayer_peer, api);
    const bool is_open = as_int(CALL(get_connection_status, peer)) == GODOT_CONNECTION_CONNECTED;
    return is_open ? CALL(get_peers, api) : empty(TYPE(ARRAY));
}

static bool is_among(value peers, uint64_t id) {
    return as_bool(CALL(has, peers, of_int((int64_t)id)));
}

static void send(const gd_world *world, value peers, uint64_t id, const gas_packet *packet) {
    const scope opened = open_scope();
    if (is_among(peers, id))
        CALL(rpc_id, of_instance(world), of_int((int64_t)id), of_name(NAME(_receive_packet)),
             of_bytes(packet->bytes, packet->size));
    close_scope(opened);
}

void world_init(gd_world *self) {
    const value config = empty(TYPE(DICTIONARY));
    put(config, of_text("rpc_mode"), of_int(GODOT_RPC_MODE_ANY_PEER));
    put(config, of_text("transfer_mode"), of_int(GODOT_TRANSFER_MODE_UNRELIABLE));
    CALL(rpc_config, of_instance(self), of_name(NAME(_receive_packet)), config);
}

static void on_step(const gas_network_step *step) {
    const scope opened = open_scope();
    emit_tick(step->user, step->length);
    close_scope(opened);
}

gas_status advance_online(gd_world *world, gas_time elapsed) {
    return world->server ? gas_server_advance(world->server, elapsed)
                         : gas_client_advance(world->client, elapsed);
}

static bool can_go_online(gd_world *world) {
    if (!use_world(world)) return false;
    if (world->callbacks) return fail(world, "a GasWorld cannot go online inside an ability");
    if (!world->parent) return fail(world, "a GasWorld must be in the tree to go online");
    return true;
}

/* ---- The server ---- */

static gas_peer peer_of(const gd_world *world, int64_t id) {
    gas_peer peer = {0};
    do
        peer = gas_server_next_peer(world->server, peer);
    while (peer.id && gas_server_peer_key(world->server, peer) != (uint64_t)id);
    return peer;
}

static gas_connection_info info_of(const gd_world *world, gas_peer peer) {
    gas_connection_info info = {.connection = GAS_LEFT, .why = ""};
    if (world->client) gas_client_read(world->client, &info);
    if (world->server && peer.id) gas_server_read_peer(world->server, peer, &info);
    return info;
}

void assign_player(gd_actor *actor) {
    gd_world *world = actor->world;
    if (!world->server || !gas_actor_exists(world->state, actor->handle)) return;
    gas_peer peer = peer_of(world, actor->settings.peer_id);
    if (info_of(world, peer).connection != GAS_JOINED) peer = (gas_peer){0};
    if (peer.id != gas_server_owner_of(world->server, actor->handle).id)
        gas_server_set_owner(world->server, actor->handle, peer);
}

/** func GasWorld.serve(max_peers: int = 64) -> Error
 * Makes it the authority of a network game, over [member Node.multiplayer], whose peer must be the
 * server. Clients need the same content and scripts, and a [GasWorld] at the same path. Its tick is
 * that of physics. */
int64_t world_serve(gd_world *self, int64_t max_peers) {
    if (!can_go_online(self)) return GODOT_ERR_UNCONFIGURED;
    if (self->server || self->client) {
        fail(self, "the GasWorld is online already; call go_offline first");
        return GODOT_ERR_ALREADY_IN_USE;
    }
    if (max_peers < 1 || max_peers > GAS_MAX_PEERS) {
        fail(self, format("max_peers must be from 1 to %d", GAS_MAX_PEERS));
        return GODOT_ERR_INVALID_PARAMETER;
    }
    const double rate = as_real(GET(physics_ticks_per_second, SINGLETON(Engine)));
    self->server =
        gas_server_create(self->state, &(gas_server_desc){.tick = gas_seconds(1 / rate),
                                                          .max_peers = (uint32_t)max_peers,
                                                          .step = on_step,
                                                          .user = self});
    return self->server ? GODOT_OK : GODOT_FAILED;
}

static void welcome(gd_world *world, int64_t id) {
    for (size_t i = 0; i < world->actor_count; i++)
        if (world->actors[i]->settings.peer_id == id) assign_player(world->actors[i]);
    EMIT(peer_joined, world->base.object, of_int(id));
}

static void tend_server(gd_world *world) {
    const value peers = linked_peers(world);
    for (gas_peer peer = {0}; (peer = gas_server_next_peer(world->server, peer)).id;)
        if (!is_among(peers, gas_server_peer_key(world->server, peer)) &&
            info_of(world, peer).connection <= GAS_JOINED)
            gas_server_end_peer(world->server, peer, GAS_LEFT, "the connection was lost");
    for (gas_packet packet; gas_server_next_packet(world->server, &packet);)
        send(world, peers, packet.key, &packet);

    gas_peer_news news;
    while (world->server && world->base.object && gas_server_next_news(world->server, &news)) {
        const gas_peer peer =
            gas_server_has_peer(world->server, news.peer) ? news.peer : (gas_peer){0};
        const value why = of_text(info_of(world, peer).why);
        if (news.connection == GAS_JOINED)
            welcome(world, (int64_t)news.key);
        else if (news.had_joined)
            EMIT(peer_left, world->base.object, of_int((int64_t)news.key), why);
        else if (news.connection == GAS_MISMATCH)
            log_problem(format("peer %" PRIu64 " cannot join: %s", news.key, as_text(why)), NULL, 0,
                        true);
    }
}

/* ---- A client ---- */

static void on_rewound(gas_world *state, void *world) {
    (void)state;
    ((gd_world *)world)->epoch++;
}

/** func GasWorld.connect_to_server() -> Error
 * Makes it a client of the world that has called [method serve]. Its own actors are dropped, and
 * each [GasActor] waits for the server's of the same [member GasActor.id]. On one that it plays,
 * presses, activations, cancels, [member GasActor.aim] and [method GasActor.submit] act at once and
 * are sent. Any other change lasts only until the next correction, and parents only follow their
 * actors. Call it again to rejoin after [signal disconnected]. */
int64_t world_connect_to_server(gd_world *self) {
    if (!can_go_online(self)) return GODOT_ERR_UNCONFIGURED;
    if (self->server) {
        fail(self, "the GasWorld is a server; call go_offline first");
        return GODOT_ERR_ALREADY_IN_USE;
    }
    self->connection = GAS_JOINING;
    self->was_linked = false;
    if (self->client) return settle_as_error(self, gas_client_rejoin(self->client));
    const value told = before_jump(self);
    if (!told || !renew_state(self)) return GODOT_FAILED;
    self->client = gas_client_create(
        self->state, &(gas_client_desc){.step = on_step, .rewound = on_rewound, .user = self});
    retire_absent(self, true);
    after_jump(self, told, GAS_OK, false);
    return self->client ? GODOT_OK : GODOT_FAILED;
}

static void tend_client(gd_world *world) {
    const value peers = linked_peers(world);
    const bool is_linked = is_among(peers, SERVER_ID);
    if (world->was_linked && !is_linked && gas_client_connection(world->client) <= GAS_JOINED)
        gas_client_end(world->client, GAS_TIMED_OUT, "the connection was lost");
    world->was_linked = is_linked;
    for (gas_packet packet; gas_client_next_packet(world->client, &packet);)
        send(world, peers, SERVER_ID, &packet);

    const gas_connection_info info = info_of(world, (gas_peer){0});
    if (info.connection != world->connection) {
        world->connection = info.connection;
        if (info.connection == GAS_JOINED) EMIT(connected, world->base.object, NULL);
        if (info.connection > GAS_JOINED) EMIT(disconnected, world->base.object, of_text(info.why));
    }
    if (!world->is_signalling) retire_absent(world, false);
}

/* ---- Both ---- */

void tend_connections(gd_world *world) {
    if (world->server) tend_server(world);
    if (world->client) tend_client(world);
}

/** func GasWorld._receive_packet(packet: Variant) */
void world_receive_packet(gd_world *self, value packet) {
    size_t size;
    const void *bytes = as_bytes(packet, &size);
    const int64_t sender = as_int(CALL(get_remote_sender_id, api_of(self)));
    if (self->callbacks || !size || sender < SERVER_ID) return;
    if (self->client && sender == SERVER_ID) gas_client_receive(self->client, bytes, size);
    if (!self->server) return;
    gas_peer peer = peer_of(self, sender);
    size_t count = 0;
    for (gas_peer next = {0}; !peer.id && (next = gas_server_next_peer(self->server, next)).id;)
        count++;
    /* One that finds it full is not answered, and times out. */
    if (!peer.id && count < gas_server_definition(self->server)->max_peers)
        peer = gas_server_add_peer(self->server, (uint64_t)sender);
    if (peer.id) gas_server_receive(self->server, peer, bytes, size);
}

/** func GasWorld.go_offline()
 * Says goodbye, and stops being a server or a client. A server keeps its actors, and a client is
 * left with none; see [method GasActor.join]. Godot's own connection stays open. */
void world_go_offline(gd_world *self) {
    if (self->callbacks) {
        fail(self, "a GasWorld cannot go offline inside an ability");
        return;
    }
    const value peers = linked_peers(self);
    gas_packet packet;
    if (self->server) {
        for (gas_peer peer = {0}; (peer = gas_server_next_peer(self->server, peer)).id;)
            if (info_of(self, peer).connection <= GAS_JOINED)
                gas_server_end_peer(self->server, peer, GAS_DISMISSED, "the server has closed");
        while (gas_server_next_packet(self->server, &packet))
            send(self, peers, packet.key, &packet);
        gas_server_destroy(self->server);
        self->server = NULL;
    }
    const value told = self->client ? before_jump(self) : NULL;
    if (!told || !self->client) return;
    if (gas_client_connection(self->client) <= GAS_JOINED) gas_client_leave(self->client);
    while (gas_client_next_packet(self->client, &packet))
        send(self, peers, SERVER_ID, &packet);
    gas_client_destroy(self->client);
    self->client = NULL;
    after_jump(self, told, GAS_OK, false);
}

/** func GasWorld.is_client() -> bool
 * Whether [method connect_to_server] has made it one. Otherwise it is the authority. */
bool world_is_client(gd_world *self) {
    return self->client;
}

/** func GasWorld.is_replaying() -> bool
 * Whether a client is playing ticks again after a correction. Only abilities, commands and
 * [signal ticked] run then. */
bool world_is_replaying(gd_world *self) {
    return self->state && gas_world_role(self->state) == GAS_REPLAYING;
}

/** func GasWorld.get_round_trip(peer_id: int = 1) -> float
 * In seconds, to the server or to that client. It is 0 if there is no such connection. */
double world_get_round_trip(gd_world *self, int64_t peer_id) {
    const gas_peer peer = self->server ? peer_of(self, peer_id) : (gas_peer){0};
    return gas_to_seconds(info_of(self, peer).round_trip);
}

bool is_played_here(const gd_actor *actor) {
    const gd_world *world = actor->world;
    if (world->client) return gas_client_standing_of(world->client, actor->handle) == GAS_OWNED;
    return !world->server || actor->settings.peer_id <= SERVER_ID;
}

/** func GasActor.is_local() -> bool
 * Whether this machine plays it: a client plays those that the server has given it, and the server
 * plays the rest. With no network that is every actor. */
bool actor_is_local(gd_actor *self) {
    return actor_exists(self) && is_played_here(self);
}

/** func GasActor.is_simulated() -> bool
 * Whether this machine runs it, and so may move it in [signal GasWorld.ticked]. On a client that is
 * so only of what it plays or predicts. */
bool actor_is_simulated(gd_actor *self) {
    return actor_exists(self) &&
           (!self->world->client ||
            gas_client_standing_of(self->world->client, self->handle) != GAS_PROXY);
}

/** func GasActor.set_relevant(relevant: bool, peer_id: int = 0) -> bool
 * On a server, whether that client is sent this actor. 0 is all of them, later ones too. By default
 * each is, and its own player always is. */
bool actor_set_relevant(gd_actor *self, bool relevant, int64_t peer_id) {
    if (!use_actor(self)) return false;
    gd_world *world = self->world;
    if (!world->server) return fail(world, "set_relevant is only for a server");
    const gas_peer peer = peer_id ? peer_of(world, peer_id) : (gas_peer){0};
    if (peer_id && !peer.id) return fail(world, format("peer %" PRId64 " has not joined", peer_id));
    return gas_server_set_relevant(world->server, self->handle, peer, relevant) == GAS_OK;
}
