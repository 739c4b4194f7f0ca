/* A server's packets, in and out. */
#include "core/siphash.h"
#include "net/server/server.h"

#include <inttypes.h>

static bool spend_packet(gasi_peer *peer) {
    if (peer->packet_credit < 1) return false;
    peer->packet_credit--;
    return true;
}

static void refuse_mismatch(gas_server *server, gasi_peer *peer, const gasi_hello *hello) {
    char why[120];
    gasi_writer writer = gasi_writer_on(why, sizeof why);
    if (hello->protocol != GASI_PROTOCOL_VERSION)
        gasi_write(&writer, "the client has version %" PRIu64 " of the protocol, and this has %d",
                   hello->protocol, GASI_PROTOCOL_VERSION);
    else if (hello->fingerprint != server->side.world->defs->fingerprint)
        gasi_write(&writer, "the client has other content, and has been told what differs");
    if (writer.length) gasi_end_peer(server, peer, GAS_MISMATCH, why);
}

static gasi_notice_set sent_kinds_of(const gasi_notice_set *asked) {
    gasi_notice_set sent = {{0}};
    for (gas_notice_kind kind = 0; kind < GAS_NOTICE_KIND_COUNT; kind++)
        if (gasi_set_has(asked, kind) && gasi_is_ever_sent(kind)) gasi_add_to_set(&sent, kind);
    return sent;
}

static gas_drop take_hello(gas_server *server, gasi_peer *peer, const void *bytes, size_t size) {
    gasi_hello hello;
    if (!gasi_read_hello(gasi_unseal_packet(bytes, size, 0), &hello)) return GAS_DROP_MALFORMED;
    if (peer->had_joined) return GAS_DROP_REPLAYED;
    if (!spend_packet(peer)) return GAS_DROP_FLOODING;
    peer->nonce = hello.nonce;
    peer->notices = sent_kinds_of(&hello.notices);
    peer->channel.session = gasi_siphash(server->desc.seed, ~peer->handle.id, hello.nonce);
    peer->greeted = peer->owes_answer = true;
    refuse_mismatch(server, peer, &hello);
    return GASI_TAKEN;
}

/* A packet sealed with the session shows that the welcome reached its address. */
static gas_drop take_data(gas_server *server, gasi_peer *peer, gasi_in body) {
    if (body.bad) return GAS_DROP_MALFORMED;
    const bool ended = gasi_has_ended(&peer->standing);
    const gas_drop drop = ended ? GASI_TAKEN : gasi_check_packet(&peer->channel, body);
    if (drop != GASI_TAKEN) return drop;
    if (!spend_packet(peer)) return GAS_DROP_FLOODING;
    if (ended) {
        peer->owes_answer = true;
        return GASI_TAKEN;
    }
    gasi_take_packet(&peer->channel, body, server->side.clock);
    peer->standing.info.connection = GAS_JOINED;
    peer->had_joined = true;
    gasi_join_sets(&server->wanted, peer->notices);
    gasi_join_sets(&server->side.world->wanted, server->wanted);
    return GASI_TAKEN;
}

static gas_drop take(gas_server *server, gasi_peer *peer, const void *bytes, size_t size) {
    const gas_drop drop = gasi_check_size(size);
    if (drop != GASI_TAKEN) return drop;
    const unsigned type = gasi_type_of(bytes);
    if (type == GASI_HELLO) return take_hello(server, peer, bytes, size);
    if (!peer->greeted) return GAS_DROP_MALFORMED;
    const gasi_in body = gasi_unseal_packet(bytes, size, peer->channel.session);
    if (type == GASI_DATA) return take_data(server, peer, body);
    if (type != GASI_GOODBYE || body.bad) return GAS_DROP_MALFORMED;
    gasi_end_peer(server, peer, GAS_LEFT, "the client has left");
    return GASI_TAKEN;
}

gas_status gas_server_receive(gas_server *server, gas_peer peer, const void *bytes, size_t size) {
    gasi_side *side = (gasi_side *)server;
    gasi_peer *found =
        gasi_use_side(side, "gas_server_receive") ? gasi_use_peer(server, peer) : NULL;
    if (!found || (size && !gasi_use_pointer(side->world, bytes, "the packet")))
        return gasi_side_status(side);
    return gasi_count_received(side, &found->standing, size, take(server, found, bytes, size));
}

static void write_answer(const gas_server *server, const gasi_peer *peer, gas_packet *packet) {
    const gas_server_desc *desc = &server->desc;
    if (!gasi_has_ended(&peer->standing))
        gasi_write_welcome(packet, peer->nonce,
                           &(gasi_welcome){peer->channel.session, desc->tick, desc->window,
                                           desc->send_every, peer->first_command});
    else
        gasi_write_ending(packet, peer->had_joined ? GASI_GOODBYE : GASI_REFUSAL,
                          peer->had_joined ? peer->channel.session : peer->nonce, &peer->standing,
                          server->side.world->defs);
}

static bool write_packet(const gas_server *server, gasi_peer *peer, gas_packet *packet) {
    if (peer->owes_answer)
        write_answer(server, peer, packet);
    else if (!gasi_is_joined(peer) ||
             !gasi_write_packet(&peer->channel, server->side.clock, packet))
        return false;
    peer->owes_answer = false;
    packet->peer = peer->handle;
    packet->key = peer->key;
    return gasi_count_sent(&peer->standing, packet);
}

bool gas_server_next_packet(gas_server *server, gas_packet *packet) {
    if (!gasi_use_side((gasi_side *)server, "gas_server_next_packet") ||
        !gasi_use_pointer(server->side.world, packet, "the packet"))
        return false;
    for (size_t left = server->desc.max_peers; left; left--) {
        gasi_peer *peer = server->peers[server->next_sender];
        if (peer && write_packet(server, peer, packet)) return true;
        if (++server->next_sender == server->desc.max_peers) server->next_sender = 0;
    }
    return false;
}
