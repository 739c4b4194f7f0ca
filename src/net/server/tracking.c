/* The server's own record of each actor, and of the peers that have it or should. */
#include "net/server/server.h"

static gasi_tracked **slots_of(const gas_server *server) {
    return server->tracked.items;
}

gasi_tracked *gasi_tracked_of(const gas_server *server, gas_actor actor) {
    const uint32_t slot = gasi_slot_of(actor);
    gasi_tracked *tracked = slot < server->tracked.count ? slots_of(server)[slot] : NULL;
    return tracked && tracked->handle.id == actor.id ? tracked : NULL;
}

static size_t place_of(const gasi_tracked *tracked, uint16_t peer) {
    const gasi_watch *watches = tracked->watches.items;
    size_t low = 0;
    for (size_t high = tracked->watches.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (watches[middle].peer < peer)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gasi_watch *gasi_watch_of(const gasi_tracked *tracked, uint16_t peer) {
    gasi_watch *watches = tracked->watches.items;
    const size_t place = place_of(tracked, peer);
    return place < tracked->watches.count && watches[place].peer == peer ? &watches[place] : NULL;
}

gas_standing gasi_standing_for(const gasi_tracked *tracked, gas_peer peer) {
    if (!tracked) return GAS_ABSENT;
    if (tracked->owner.id == peer.id) return GAS_OWNED;
    const gasi_watch *watch = gasi_watch_of(tracked, gasi_place_of_peer(peer));
    if (!watch || !watch->relevant) return GAS_ABSENT;
    return gasi_predictor_of(tracked).id == peer.id ? GAS_PREDICTED : GAS_PROXY;
}

gasi_watch *gasi_add_watch(gas_server *server, gasi_tracked *tracked, uint16_t peer) {
    gasi_watch *watch = gasi_watch_of(tracked, peer);
    if (watch) return watch;
    const size_t place = place_of(tracked, peer);
    if (!gasi_side_push(&server->side, &tracked->watches, sizeof *watch)) return NULL;
    watch = (gasi_watch *)tracked->watches.items + place;
    memmove(watch + 1, watch, (tracked->watches.count - 1 - place) * sizeof *watch);
    *watch = (gasi_watch){.peer = peer};
    return watch;
}

void gasi_drop_watch(gas_server *server, gasi_tracked *tracked, gasi_watch *watch) {
    const gasi_watch *last = (gasi_watch *)tracked->watches.items + --tracked->watches.count;
    gasi_hold_image(server, &watch->sent, NULL);
    memmove(watch, watch + 1, (size_t)(last - watch) * sizeof *watch);
}

/* A peer's first frame looks at every actor. */
void gasi_list_watch(gas_server *server, const gasi_tracked *tracked, gasi_watch *watch) {
    gasi_peer *peer = server->peers[watch->peer];
    if (watch->listed || !peer->has_frame) return;
    uint32_t *slot = gasi_side_push(&server->side, &peer->changed, sizeof *slot);
    if (slot) *slot = gasi_slot_of(tracked->handle);
    watch->listed = true;
}

void gasi_note_change(gas_server *server, gasi_tracked *tracked) {
    tracked->fresh[0] = tracked->fresh[1] = false;
    for (size_t i = 0; i < tracked->watches.count; i++)
        gasi_list_watch(server, tracked, (gasi_watch *)tracked->watches.items + i);
}

static void show(gas_server *server, gasi_tracked *tracked, const gasi_peer *peer) {
    if (!tracked || !tracked->for_everyone || !peer || gasi_has_ended(&peer->standing)) return;
    gasi_watch *watch = gasi_add_watch(server, tracked, gasi_place_of_peer(peer->handle));
    if (!watch) return;
    watch->relevant = true;
    gasi_list_watch(server, tracked, watch);
}

void gasi_lose_tracked(gas_server *server, uint32_t slot) {
    gasi_tracked *tracked = slots_of(server)[slot];
    if (!tracked) return;
    if (tracked->may_return) gasi_remember(server, tracked);
    tracked->next = server->gone;
    server->gone = tracked;
    slots_of(server)[slot] = NULL;
}

gasi_tracked *gasi_track(gas_server *server, gas_actor actor) {
    gasi_tracked *tracked = gasi_tracked_of(server, actor);
    const uint32_t slot = gasi_slot_of(actor);
    if (tracked || slot >= GASI_MAX_SHARED_SLOTS) return tracked;
    while (server->tracked.count <= slot) {
        gasi_tracked **added = gasi_side_push(&server->side, &server->tracked, sizeof(void *));
        if (!added) return NULL;
        *added = NULL;
    }
    tracked = server->spare_tracked ? server->spare_tracked
                                    : gasi_allocate_zeroed(&server->side.memory, sizeof *tracked);
    server->side.out_of_memory |= !tracked;
    if (!tracked) return NULL;
    server->spare_tracked = tracked->next;
    gasi_lose_tracked(server, slot);
    *tracked = (gasi_tracked){actor, tracked->watches,
                              .for_everyone = !actor.id || !server->desc.selective,
                              .trail = tracked->trail, .inputs_down = tracked->inputs_down};
    tracked->trail.count = tracked->inputs_down.count = 0;
    const gasi_actor *living = gasi_actor_of(server->side.world, actor);
    if (living) tracked->name = gasi_name_of_actor(living);
    /* After a restore, a new actor can have the very name of one that was undone. */
    gasi_free_memento(server, gasi_take_memento(server, tracked->name));
    slots_of(server)[slot] = tracked;
    for (size_t i = 0; tracked->for_everyone && i < server->desc.max_peers; i++)
        show(server, tracked, server->peers[i]);
    return tracked;
}

void gasi_scan_world(gas_server *server) {
    gas_world *world = server->side.world;
    const bool restored = world->restored_epoch > server->stamp;
    for (uint32_t slot = 0; slot <= world->slot_count || slot < server->tracked.count; slot++) {
        if (slot > world->slot_count || !gasi_is_slot_alive(world, slot)) {
            if (slot < server->tracked.count) gasi_lose_tracked(server, slot);
            continue;
        }
        const gasi_actor *actor = gasi_actor_in(world, slot);
        /* Advancing a named clock touches nothing, and the world's own image has its reading. */
        if (actor->stamp <= server->stamp && !restored && slot && !server->rescans) continue;
        gasi_tracked *tracked = gasi_track(server, actor->handle);
        if (!tracked) continue;
        gasi_note_change(server, tracked);
        gasi_extend_trail(server, tracked, actor);
    }
    server->rescans = server->side.out_of_memory;
    server->stamp = gas_world_stamp(world);
}

void gasi_bury_tracked(gas_server *server) {
    while (server->gone) {
        gasi_tracked *tracked = server->gone;
        server->gone = tracked->next;
        for (gasi_watch *watch; tracked->watches.count; gasi_drop_watch(server, tracked, watch)) {
            watch = (gasi_watch *)tracked->watches.items + tracked->watches.count - 1;
            if (watch->sent)
                gasi_out_entry(&server->peers[watch->peer]->departures,
                               gasi_slot_of(tracked->handle), GASI_DESTROYED);
        }
        gasi_hold_image(server, &tracked->images[0], NULL);
        gasi_hold_image(server, &tracked->images[1], NULL);
        tracked->next = server->spare_tracked;
        server->spare_tracked = tracked;
    }
}

void gasi_show_world_to(gas_server *server, const gasi_peer *peer) {
    for (size_t slot = 0; slot < server->tracked.count; slot++)
        show(server, slots_of(server)[slot], peer);
}

static void hide(gas_server *server, gasi_tracked *tracked, const gasi_peer *peer, bool disown) {
    gasi_watch *watch = gasi_watch_of(tracked, gasi_place_of_peer(peer->handle));
    if (watch) gasi_drop_watch(server, tracked, watch);
    if (disown && gasi_owns(tracked, peer)) tracked->owner.id = 0;
}

void gasi_hide_world_from(gas_server *server, const gasi_peer *peer, bool disown) {
    for (size_t slot = 0; slot < server->tracked.count; slot++)
        if (slots_of(server)[slot]) hide(server, slots_of(server)[slot], peer, disown);
    for (gasi_tracked *tracked = server->gone; tracked; tracked = tracked->next)
        hide(server, tracked, peer, disown);
}

void gasi_free_tracking(gas_server *server) {
    gasi_memory *memory = &server->side.memory;
    for (uint32_t slot = 0; slot < server->tracked.count; slot++) {
        if (slots_of(server)[slot]) slots_of(server)[slot]->may_return = false;
        gasi_lose_tracked(server, slot);
    }
    gasi_free_mementos(server);
    gasi_bury_tracked(server);
    gasi_array_free(memory, &server->tracked, sizeof(void *));
    while (server->spare_tracked) {
        gasi_tracked *tracked = server->spare_tracked;
        server->spare_tracked = tracked->next;
        gasi_array_free(memory, &tracked->watches, sizeof(gasi_watch));
        gasi_array_free(memory, &tracked->trail, sizeof(gasi_footprint));
        gasi_array_free(memory, &tracked->inputs_down, sizeof(gas_input));
        gasi_release(memory, tracked, sizeof *tracked);
    }
}
