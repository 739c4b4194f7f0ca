/* A peer's life. */
#include "net/server/server.h"

#include <inttypes.h>
#include <math.h>

#define LINGERING GAS_SECOND

gasi_peer *gasi_peer_of(const gas_server *server, gas_peer peer) {
    const uint16_t place = gasi_place_of_peer(peer);
    gasi_peer *found = server && place < server->desc.max_peers ? server->peers[place] : NULL;
    return found && found->handle.id == peer.id ? found : NULL;
}

gasi_peer *gasi_use_peer(gas_server *server, gas_peer peer) {
    gasi_peer *found = gasi_peer_of(server, peer);
    if (server && !found)
        gasi_fail(server->side.world, peer.id ? GAS_ERROR_STALE_HANDLE : GAS_ERROR_ZERO_HANDLE,
                  peer.id ? "the peer has gone" : "the peer handle is zero");
    return found;
}

static unsigned news_of(const gasi_peer *peer) {
    return (unsigned)peer->had_joined + gasi_has_ended(&peer->standing);
}

static bool has_lingered(const gas_server *server, const gasi_peer *peer) {
    return gasi_has_ended(&peer->standing) && server->side.clock - peer->ended_at >= LINGERING;
}

/* A free place, or else that of the peer that has waited longest for the host to hear of its end.
 * max_peers if there is neither. */
static size_t make_room(gas_server *server) {
    gasi_peer *oldest = NULL;
    for (size_t place = 0; place < server->desc.max_peers; place++) {
        gasi_peer *peer = server->peers[place];
        if (!peer) return place;
        if (has_lingered(server, peer) && (!oldest || peer->ended_at < oldest->ended_at))
            oldest = peer;
    }
    if (!oldest) return server->desc.max_peers;
    const size_t place = gasi_place_of_peer(oldest->handle);
    gasi_fail(server->side.world, GAS_ERROR_LIMIT,
              "the news of peer %" PRIu64 " was never taken, and a new peer needs its place; call "
              "gas_server_next_news each frame",
              oldest->key);
    gasi_free_peer(server, oldest);
    return place;
}

gas_peer gas_server_add_peer(gas_server *server, uint64_t key) {
    if (!gasi_use_side((gasi_side *)server, "gas_server_add_peer")) return GASI_NO_PEER;
    gasi_memory *memory = &server->side.memory;
    const size_t place = make_room(server);
    if (place == server->desc.max_peers) {
        gasi_decline(server->side.world, "the server has max_peers already");
        return GASI_NO_PEER;
    }
    gasi_peer *peer = server->peers[place] = gasi_allocate_zeroed(memory, sizeof *peer);
    if (!peer) {
        gasi_no_memory(server->side.world);
        return GASI_NO_PEER;
    }
    peer->handle.id = ++server->peers_added << 16 | place;
    peer->key = key;
    peer->first_command = gasi_hash_add(peer->handle.id, (uint64_t)server->side.world->now);
    peer->packet_credit = server->desc.max_packets;
    peer->command_credit = server->desc.max_commands;
    peer->departures.memory = peer->rumours.memory = memory;
    gasi_open_channel(&peer->channel, memory, 0, server->side.clock);
    peer->channel.longest_message = GASI_MAX_COMMAND_BYTES;
    peer->channel.ack_delay = server->desc.tick * server->desc.send_every;
    gasi_show_world_to(server, peer);
    return peer->handle;
}

static void free_buffers(gas_server *server, gasi_peer *peer) {
    const uint64_t session = peer->channel.session;
    gasi_free_channel(&peer->channel);
    peer->channel.session = session;
    gasi_array_free(&server->side.memory, &peer->changed, sizeof(uint32_t));
    gasi_out_free(&peer->departures);
    gasi_out_free(&peer->rumours);
}

void gasi_end_peer(gas_server *server, gasi_peer *peer, gas_connection how, const char *why) {
    if (gasi_has_ended(&peer->standing)) return;
    gasi_end_connection(&peer->standing, how, "%s", why);
    peer->ended_at = server->side.clock;
    peer->owes_answer = peer->greeted && how != GAS_LEFT;
    gasi_abandon_inputs(server, peer);
    gasi_hide_world_from(server, peer, false);
    free_buffers(server, peer);
}

void gasi_free_peer(gas_server *server, gasi_peer *peer) {
    gasi_hide_world_from(server, peer, true);
    free_buffers(server, peer);
    server->peers[gasi_place_of_peer(peer->handle)] = NULL;
    gasi_release(&server->side.memory, peer, sizeof *peer);
}

static const char *reason_or_default(const char *why) {
    return why ? why : "the server has ended the connection";
}

gas_status gas_server_end_peer(gas_server *server, gas_peer peer, gas_connection how,
                               const char *why) {
    gasi_side *side = (gasi_side *)server;
    gasi_peer *found =
        gasi_use_side(side, "gas_server_end_peer") ? gasi_use_peer(server, peer) : NULL;
    if (!found || !gasi_use_ending(side->world, how)) return gasi_side_status(side);
    gasi_end_peer(server, found, how, reason_or_default(why));
    gasi_settle_inputs(server);
    return GAS_OK;
}

gas_status gas_server_dismiss(gas_server *server, gas_peer peer, const char *why) {
    gasi_side *side = (gasi_side *)server;
    gasi_peer *found =
        gasi_use_side(side, "gas_server_dismiss") ? gasi_use_peer(server, peer) : NULL;
    if (!found) return gasi_side_status(side);
    if (!gasi_is_joined(found)) {
        gasi_end_peer(server, found, GAS_DISMISSED, reason_or_default(why));
    } else if (!found->dismissal) {
        gasi_print(found->farewell, sizeof found->farewell, "%s", reason_or_default(why));
        found->dismissal = GASI_OWED_LAST_FRAME;
        found->ended_at = side->clock;
        gasi_abandon_inputs(server, found);
    }
    gasi_settle_inputs(server);
    return GAS_OK;
}

static bool is_seen_off(const gas_server *server, const gasi_peer *peer) {
    return (peer->dismissal == GASI_SENT_LAST_FRAME && !gasi_bytes_waiting(&peer->channel)) ||
           (peer->dismissal && server->side.clock - peer->ended_at >= server->desc.window);
}

static void tend(gas_server *server, gasi_peer *peer, double seconds) {
    const gas_server_desc *desc = &server->desc;
    const gasi_channel *channel = &peer->channel;
    const gas_time now = server->side.clock;
    peer->packet_credit =
        fmin(peer->packet_credit + seconds * desc->max_packets, desc->max_packets);
    peer->command_credit =
        fmin(peer->command_credit + seconds * desc->max_commands, desc->max_commands);
    if (gasi_has_ended(&peer->standing)) {
        if (peer->news == news_of(peer) && has_lingered(server, peer)) gasi_free_peer(server, peer);
    } else if (is_seen_off(server, peer)) {
        gasi_end_peer(server, peer, GAS_DISMISSED, peer->farewell);
    } else if (channel->out_of_memory) {
        gasi_end_peer(server, peer, GAS_BROKEN, "the server ran out of memory");
    } else if (now - channel->heard_at > desc->timeout) {
        gasi_end_peer(server, peer, GAS_TIMED_OUT, "the server heard nothing from the client");
    } else if (channel->oldest != channel->next && now - channel->progress_at > desc->timeout) {
        gasi_end_peer(server, peer, GAS_TIMED_OUT, "the client stopped acknowledging");
    }
}

void gasi_tend_peers(gas_server *server, gas_time elapsed) {
    for (size_t i = 0; i < server->desc.max_peers; i++)
        if (server->peers[i]) tend(server, server->peers[i], gas_to_seconds(elapsed));
}

bool gas_server_next_news(gas_server *server, gas_peer_news *news) {
    if (!gasi_use_side((gasi_side *)server, "gas_server_next_news") ||
        !gasi_use_pointer(server->side.world, news, "the news"))
        return false;
    for (size_t i = 0; i < server->desc.max_peers; i++) {
        gasi_peer *peer = server->peers[i];
        if (!peer || peer->news == news_of(peer)) continue;
        const bool joins = !peer->news++ && peer->had_joined;
        const gas_peer_news ours = {peer->handle, peer->key,
                                    joins ? GAS_JOINED : peer->standing.info.connection,
                                    peer->had_joined};
        *news = ours;
        /* Its actors are still listed when the host gets to this, however late that is. */
        if (!joins) peer->ended_at = server->side.clock;
        return true;
    }
    return false;
}

const gas_server_desc *gas_server_definition(const gas_server *server) {
    return server ? &server->desc : NULL;
}

bool gas_server_has_peer(const gas_server *server, gas_peer peer) {
    return gasi_peer_of(server, peer);
}

gas_peer gas_server_next_peer(const gas_server *server, gas_peer after) {
    for (size_t i = after.id ? gasi_place_of_peer(after) + 1U : 0;
         server && i < server->desc.max_peers; i++)
        if (server->peers[i]) return server->peers[i]->handle;
    return GASI_NO_PEER;
}

uint64_t gas_server_peer_key(const gas_server *server, gas_peer peer) {
    const gasi_peer *found = gasi_peer_of(server, peer);
    return found ? found->key : 0;
}

gas_status gas_server_read_peer(gas_server *server, gas_peer peer, gas_connection_info *info) {
    const gasi_peer *found = gasi_use_peer(server, peer);
    gas_world *world = gas_server_world(server);
    if (!gasi_use_output(world, found, info, sizeof *info)) return gasi_status(world);
    gas_connection_info ours = gasi_describe_connection(&found->standing, &found->channel);
    ours.bytes_waiting += found->departures.bytes.count + found->rumours.bytes.count;
    *info = ours;
    return GAS_OK;
}
