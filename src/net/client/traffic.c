/* A client's packets, in and out. */
#include "net/client/client.h"

enum { PACKETS_A_ROUND = 2 };
#define BETWEEN_HELLOS (GAS_SECOND / 5)

/* Until data has come, a welcome may be an old one, so a later one replaces it. */
static gas_drop take_answer(gas_client *client, unsigned type, gasi_in body) {
    gasi_welcome welcome;
    if (body.bad) return GAS_DROP_MALFORMED;
    if (client->channel.newest) return GAS_DROP_REPLAYED;
    if (type == GASI_REFUSAL)
        return gasi_read_ending(body, &client->standing, client->side.world->defs)
                   ? GASI_TAKEN
                   : GAS_DROP_MALFORMED;
    if (!gasi_read_welcome(body, &welcome)) return GAS_DROP_MALFORMED;
    client->welcome = welcome;
    client->channel.session = welcome.session;
    client->channel.longest_message = GASI_MAX_FRAME_BYTES;
    client->channel.ack_delay = welcome.tick * welcome.send_every;
    client->channel.always_repeats = client->has_news = true;
    return GASI_TAKEN;
}

static gas_drop take(gas_client *client, const void *bytes, size_t size) {
    gas_drop drop = gasi_check_size(size);
    if (drop != GASI_TAKEN) return drop;
    const unsigned type = gasi_type_of(bytes);
    if (type == GASI_WELCOME || type == GASI_REFUSAL)
        return take_answer(client, type, gasi_unseal_packet(bytes, size, client->nonce));
    const gasi_in body = gasi_unseal_packet(bytes, size, client->welcome.session);
    if (!client->welcome.tick || body.bad) return GAS_DROP_MALFORMED;
    if (type == GASI_GOODBYE && gasi_read_ending(body, &client->standing, client->side.world->defs))
        return GASI_TAKEN;
    drop = type == GASI_DATA ? gasi_check_packet(&client->channel, body) : GAS_DROP_MALFORMED;
    if (drop != GASI_TAKEN || gasi_has_ended(&client->standing)) return drop;
    gasi_take_packet(&client->channel, body, client->side.clock);
    return GASI_TAKEN;
}

gas_status gas_client_receive(gas_client *client, const void *bytes, size_t size) {
    gasi_side *side = (gasi_side *)client;
    if (!gasi_use_side(side, "gas_client_receive") ||
        (size && !gasi_use_pointer(side->world, bytes, "the packet")))
        return gasi_side_status(side);
    return gasi_count_received(side, &client->standing, size, take(client, bytes, size));
}

/* One a tick while a command waits, and otherwise as often as the server's. However fast the host's
 * frames are, that is within the default max_packets. */
static bool is_round_due(const gas_client *client) {
    const gasi_channel *channel = &client->channel;
    const gas_time since = client->side.clock - client->packet_at;
    const gas_time tick = client->welcome.tick;
    if (client->has_news) return since >= tick / 2;
    return since + tick / 4 >= (gasi_bytes_waiting(channel) ? tick : channel->ack_delay);
}

/* A local-only ability may be waiting for an event that the host has no use for. */
static gasi_notice_set notices_needed(const gas_client *client) {
    gasi_notice_set needed = client->side.station.wanted;
    if (client->has_local_only) gasi_add_to_set(&needed, GAS_NOTICE_EVENT);
    return needed;
}

static bool write_packet(gas_client *client, gas_packet *packet) {
    gasi_channel *channel = &client->channel;
    const gas_time now = client->side.clock;
    if (client->goodbyes) {
        client->goodbyes--;
        gasi_write_ending(packet, GASI_GOODBYE, channel->session, &client->standing,
                          client->side.world->defs);
        return true;
    }
    if (gasi_has_ended(&client->standing)) return false;
    if (!channel->newest && now - client->hello_at >= BETWEEN_HELLOS) {
        client->hello_at = now;
        gasi_write_hello(packet, &(gasi_hello){GASI_PROTOCOL_VERSION, client->nonce,
                                               client->side.world->defs->fingerprint,
                                               notices_needed(client)});
        return true;
    }
    if (!client->welcome.tick) return false;
    if (is_round_due(client)) {
        gasi_start_round(channel, PACKETS_A_ROUND);
        client->packet_at = now;
        client->has_news = false;
    }
    return gasi_write_packet(channel, now, packet);
}

bool gas_client_next_packet(gas_client *client, gas_packet *packet) {
    if (!gasi_use_side((gasi_side *)client, "gas_client_next_packet") ||
        !gasi_use_pointer(client->side.world, packet, "the packet") ||
        !write_packet(client, packet))
        return false;
    packet->peer = (gas_peer){.nobody = true};
    packet->key = 0;
    return gasi_count_sent(&client->standing, packet);
}
