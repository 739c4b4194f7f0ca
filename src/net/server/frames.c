/* Each peer's frame: what has changed since its last one. */
#include "net/server/server.h"

enum { PACKETS_A_FRAME = 16, MOST_WAITING_BYTES = 1024 * 1024 };

static bool put_actor(gas_server *server, const gasi_peer *peer, gasi_tracked *tracked,
                      gasi_watch *watch) {
    gasi_out *out = &server->frame;
    const uint32_t slot = gasi_slot_of(tracked->handle);
    const gas_standing standing = gasi_standing_for(tracked, peer->handle);
    watch->listed = false;
    if (standing == GAS_ABSENT) {
        if (watch->sent) gasi_out_entry(out, slot, GASI_HIDDEN);
        gasi_drop_watch(server, tracked, watch);
        return true;
    }
    /* The image was written for others, who may have an actor that this new reader lacks. */
    if (!watch->sent &&
        gasi_may_tell_of_others(server->side.world, gasi_actor_in(server->side.world, slot)))
        tracked->fresh[0] = false;
    gasi_image *image = gasi_image_of(server, tracked, standing != GAS_PROXY);
    if (!image || image == watch->sent) return image;
    const bool enters = !watch->sent || watch->sent_as != standing;
    const gasi_out *delta = gasi_delta_between(enters ? NULL : watch->sent, image);
    gasi_out_entry(out, slot, enters ? GASI_ENTERED : GASI_CHANGED);
    if (enters) {
        gasi_out_number(out, tracked->handle.id >> 32);
        gasi_out_number(out, standing);
    }
    gasi_out_rest(out, gasi_in_from(delta));
    gasi_hold_image(server, &watch->sent, image);
    watch->sent_as = (uint8_t)standing;
    return !delta->failed;
}

static bool put_actors(gas_server *server, gasi_peer *peer) {
    const uint32_t *changed = peer->changed.items;
    const size_t count = peer->has_frame ? peer->changed.count : server->tracked.count;
    bool whole = true;
    for (size_t i = 0; i < count && whole; i++) {
        gasi_tracked *tracked =
            ((gasi_tracked **)server->tracked.items)[peer->has_frame ? changed[i] : i];
        gasi_watch *watch =
            tracked ? gasi_watch_of(tracked, gasi_place_of_peer(peer->handle)) : NULL;
        if (watch) whole = put_actor(server, peer, tracked, watch);
    }
    peer->changed.count = 0;
    return whole;
}

static void post_frame(gas_server *server, gasi_peer *peer) {
    const gas_world *world = server->side.world;
    const uint64_t ticks = server->tick - peer->frame_tick;
    gasi_out *out = &server->frame;
    gasi_out_clear(out);
    gasi_out_number(out, ticks);
    gasi_out_time(out, world->now - peer->frame_time - (gas_time)ticks * server->desc.tick);
    gasi_out_number(out, peer->commands_read - peer->frame_commands);
    gasi_out_rest(out, gasi_in_from(&peer->departures));
    const bool whole = put_actors(server, peer);
    gasi_out_number(out, 0);
    gasi_out_rest(out, gasi_in_from(&peer->rumours));
    if (!whole || out->failed || peer->departures.failed || peer->rumours.failed) {
        gasi_end_peer(server, peer, GAS_BROKEN, "the server ran out of memory");
        return;
    }
    gasi_post(&peer->channel, gasi_in_from(out));
    gasi_out_clear(&peer->departures);
    gasi_out_clear(&peer->rumours);
    peer->has_frame = true;
    if (peer->dismissal) peer->dismissal = GASI_SENT_LAST_FRAME;
    peer->frame_tick = server->tick;
    peer->frame_time = world->now;
    peer->frame_commands = peer->commands_read;
}

/* A peer that is behind gets no frame. Its changes merge meanwhile, and only its notices pile up.
 */
static void serve(gas_server *server, gasi_peer *peer) {
    const gasi_channel *channel = &peer->channel;
    const size_t waiting = peer->departures.bytes.count + peer->rumours.bytes.count +
                           peer->changed.count * sizeof(uint32_t);
    if (peer->dismissal != GASI_SENT_LAST_FRAME && channel->cut == channel->unsent.bytes.count &&
        channel->next - channel->oldest < GASI_WINDOW)
        post_frame(server, peer);
    else if (waiting > MOST_WAITING_BYTES + server->tracked.count * sizeof(uint32_t))
        gasi_end_peer(server, peer, GAS_BROKEN, "the client fell more than 1 MB of notices behind");
    gasi_start_round(&peer->channel, PACKETS_A_FRAME);
}

void gasi_send_frames(gas_server *server) {
    server->frame_tick = server->tick;
    gasi_scan_world(server);
    gasi_spread_rumours(server);
    gasi_bury_tracked(server);
    for (size_t i = 0; i < server->desc.max_peers && !server->side.out_of_memory; i++)
        if (gasi_is_joined(server->peers[i])) serve(server, server->peers[i]);
}
