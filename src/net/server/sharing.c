/* The host's word on who owns an actor, who sees it, and how much of it. */
#include "net/server/server.h"

static gasi_tracked *use_tracked(gas_server *server, gas_actor actor) {
    gas_world *world = gas_server_world(server);
    if (!gasi_use_actor(world, actor)) return NULL;
    gasi_tracked *tracked = gasi_track(server, actor);
    if (!tracked && gasi_slot_of(actor) >= GASI_MAX_SHARED_SLOTS)
        gasi_fail(world, GAS_ERROR_LIMIT, "the actor's index is past a server's limit of 2^22");
    else if (!tracked)
        gasi_no_memory(world);
    return tracked;
}

/* For an actor, and a peer that may be zero. */
static gasi_tracked *use_both(gas_server *server, gas_actor actor, gas_peer peer) {
    return !peer.id || gasi_use_peer(server, peer) ? use_tracked(server, actor) : NULL;
}

/* NULL if the peer has ended, or has no watch and is not to get one. */
static gasi_watch *review(gas_server *server, gasi_tracked *tracked, const gasi_peer *peer,
                          bool adds) {
    if (!peer || gasi_has_ended(&peer->standing)) return NULL;
    const uint16_t place = gasi_place_of_peer(peer->handle);
    gasi_watch *watch =
        adds ? gasi_add_watch(server, tracked, place) : gasi_watch_of(tracked, place);
    if (watch) gasi_list_watch(server, tracked, watch);
    return watch;
}

static gas_status status_of(gas_server *server) {
    if (!server->side.out_of_memory) return GAS_OK;
    return gasi_fail(server->side.world, GAS_ERROR_NO_MEMORY,
                     "the server has run out of memory, and will end every connection");
}

void gasi_hand_over(gas_server *server, gasi_tracked *tracked, gas_peer owner) {
    review(server, tracked, gasi_peer_of(server, tracked->owner), false);
    tracked->owner = owner;
    tracked->maker.id = 0;
    gasi_note_change(server, tracked);
    review(server, tracked, gasi_peer_of(server, owner), true);
}

gas_status gas_server_set_owner(gas_server *server, gas_actor actor, gas_peer owner) {
    gasi_tracked *tracked = use_both(server, actor, owner);
    if (!tracked) return gasi_side_status((gasi_side *)server);
    if (owner.id && tracked->mode == GAS_REPLICATE_MINIMAL)
        return gasi_fail(
            server->side.world, GAS_ERROR_INVALID,
            "an owner needs its actor's effects; set the replication to GAS_REPLICATE_MIXED");
    if (owner.id == tracked->owner.id && !tracked->maker.id) return status_of(server);
    gasi_hand_over(server, tracked, owner);
    gasi_release_inputs(server, tracked);
    return server->side.world->failed ? gasi_no_memory(server->side.world) : status_of(server);
}

gas_peer gas_server_owner_of(gas_server *server, gas_actor actor) {
    const gasi_tracked *tracked = use_tracked(server, actor);
    return tracked && tracked->owner.id ? tracked->owner : GASI_NO_PEER;
}

size_t gas_server_owned_by(gas_server *server, gas_peer peer, gas_actor *actors, size_t capacity) {
    const gasi_peer *found = gasi_use_peer(server, peer);
    if (!found || (capacity && !gasi_use_pointer(server->side.world, actors, "the array")))
        return 0;
    size_t count = 0;
    for (size_t slot = 0; slot < server->tracked.count; slot++) {
        const gasi_tracked *tracked = ((gasi_tracked **)server->tracked.items)[slot];
        if (!gasi_owns(tracked, found) || !gasi_actor_of(server->side.world, tracked->handle))
            continue;
        if (count < capacity) actors[count] = tracked->handle;
        count++;
    }
    return count;
}

void gasi_share_with(gas_server *server, gasi_tracked *tracked, const gasi_peer *peer,
                     bool relevant) {
    const gasi_watch *known =
        peer ? gasi_watch_of(tracked, gasi_place_of_peer(peer->handle)) : NULL;
    if ((known && known->relevant) == relevant) return;
    gasi_watch *watch = review(server, tracked, peer, relevant);
    if (watch) watch->relevant = relevant;
}

void gasi_share_with_all(gas_server *server, gasi_tracked *tracked, bool relevant) {
    tracked->for_everyone = relevant;
    for (size_t i = 0; i < server->desc.max_peers; i++)
        gasi_share_with(server, tracked, server->peers[i], relevant);
}

gas_status gas_server_set_relevant(gas_server *server, gas_actor actor, gas_peer peer,
                                   bool relevant) {
    gasi_tracked *tracked = use_both(server, actor, peer);
    if (!tracked) return gasi_side_status((gasi_side *)server);
    if (peer.id)
        gasi_share_with(server, tracked, gasi_peer_of(server, peer), relevant);
    else if (!peer.nobody)
        gasi_share_with_all(server, tracked, relevant);
    return status_of(server);
}

bool gas_server_is_relevant(gas_server *server, gas_actor actor, gas_peer peer) {
    const gasi_tracked *tracked = use_both(server, actor, peer);
    if (!tracked) return false;
    if (!peer.id) return !peer.nobody && tracked->for_everyone;
    const gasi_watch *watch = gasi_watch_of(tracked, gasi_place_of_peer(peer));
    return watch && (watch->relevant || tracked->owner.id == peer.id);
}

gas_status gas_server_set_replication(gas_server *server, gas_actor actor, gas_replication mode) {
    gasi_tracked *tracked = use_tracked(server, actor);
    if (!tracked) return gasi_side_status((gasi_side *)server);
    gas_world *world = server->side.world;
    if ((unsigned)mode > GAS_REPLICATE_MINIMAL)
        return gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_replication", (int)mode);
    if (mode == GAS_REPLICATE_MINIMAL && tracked->owner.id)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "the actor has an owner, who needs its effects; use GAS_REPLICATE_MIXED");
    if (mode != tracked->mode) gasi_note_change(server, tracked);
    tracked->mode = mode;
    if (mode == GAS_REPLICATE_MINIMAL) tracked->maker.id = 0;
    return status_of(server);
}

gas_replication gas_server_replication_of(gas_server *server, gas_actor actor) {
    const gasi_tracked *tracked = use_tracked(server, actor);
    return tracked ? tracked->mode : GAS_REPLICATE_MIXED;
}
