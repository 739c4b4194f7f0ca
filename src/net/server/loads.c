/* Following the world through saves, loads and restores. These rewind handles, so afterwards each
 * actor is matched with what the server knew by its key and its identity. */
#include "net/server/server.h"

static gasi_actor *living_in(const gas_world *world, uint32_t slot) {
    return gasi_is_slot_alive(world, slot) ? gasi_actor_in(world, slot) : NULL;
}

static void note_copy_of(gas_server *server, const gasi_actor *actor) {
    gasi_tracked *tracked = actor ? gasi_track(server, actor->handle) : NULL;
    if (tracked) tracked->may_return = true;
}

void gasi_server_copied(gas_world *world, const gasi_actor *actor) {
    gas_server *server = gasi_server_of(world);
    note_copy_of(server, actor);
    for (uint32_t slot = 1; !actor && slot <= world->slot_count; slot++)
        note_copy_of(server, living_in(world, slot));
}

/* Tracks the actor as the one of that name was, if that is remembered. Says whether it was. */
static bool recall(gas_server *server, const gasi_actor *actor, gasi_actor_name name) {
    gasi_memento *memento = gasi_take_memento(server, name);
    if (!memento) return false;
    gasi_tracked *tracked = gasi_track(server, actor->handle);
    if (tracked) gasi_share_as_before(server, tracked, memento);
    gasi_free_memento(server, memento);
    return true;
}

void gasi_server_arrived(gas_world *world, const gasi_actor *actor) {
    gas_server *server = gasi_server_of(world);
    /* A save with no key may be loaded many times over, and none of those is the original. */
    if (actor->key && !gasi_tracked_of(server, actor->handle))
        recall(server, actor, gasi_name_of_actor(actor));
    gasi_tracked *tracked = gasi_track(server, actor->handle);
    if (!tracked) return;
    tracked->name = gasi_name_of_actor(actor);
    tracked->may_return = true;
    if (tracked->inputs_call) gasi_doubt_inputs(server, tracked);
}

/* ---- The whole state ---- */

static void drop_undone_rumours(gas_server *server, uint64_t calls) {
    const gasi_rumour *rumours = server->rumours.items;
    while (server->rumours.count && rumours[server->rumours.count - 1].call > calls) {
        const gasi_rumour *undone = &rumours[--server->rumours.count];
        if (undone->kind == GAS_NOTICE_ACTOR_CREATED) undone->about->maker.id = 0;
    }
    /* Those that wait for a peer that is behind are mere bytes, so they stay or go together. */
    for (size_t i = 0; server->frame_call > calls && i < server->desc.max_peers; i++)
        if (server->peers[i]) gasi_out_clear(&server->peers[i]->rumours);
}

static bool is_still_there(const gas_world *world, const gasi_tracked *tracked) {
    const gasi_actor *actor = gasi_actor_of(world, tracked->handle);
    return actor && actor->key == tracked->name.key && actor->identity == tracked->name.identity;
}

static void lose_the_undone(gas_server *server, uint64_t calls) {
    for (uint32_t slot = 1; slot < server->tracked.count; slot++) {
        gasi_tracked *tracked = gasi_tracked_in(server, slot);
        if (!tracked) continue;
        if (!is_still_there(server->side.world, tracked)) {
            tracked->may_return = true;
            gasi_lose_tracked(server, slot);
        } else if (tracked->inputs_call > calls) {
            gasi_doubt_inputs(server, tracked);
        }
    }
}

/* An actor that has the key of one that is lost takes its place, unless the server knew it in its
 * own right. Even then, a player's earlier self goes to whoever was playing the later one. */
static void pass_on_by_key(gas_server *server, const gasi_tracked *lost) {
    const gas_world *world = server->side.world;
    const gasi_actor *heir = gasi_actor_of(world, gas_actor_find(world, lost->name.key));
    if (!heir) return;
    gasi_tracked *tracked = gasi_tracked_of(server, heir->handle);
    if (!tracked) {
        recall(server, heir, lost->name);
        return;
    }
    const gasi_peer *owner = gasi_peer_of(server, tracked->owner);
    const bool is_abandoned = !owner || gasi_has_ended(&owner->standing);
    if (tracked->inputs_in_doubt && is_abandoned && tracked->mode != GAS_REPLICATE_MINIMAL)
        gasi_hand_over(server, tracked, lost->owner);
}

/* It may be a hidden one that there was no room to remember. */
static void meet_stranger(gas_server *server, const gasi_actor *actor) {
    gasi_tracked *tracked = gasi_track(server, actor->handle);
    if (tracked && server->has_forgotten_hidden) gasi_share_with_all(server, tracked, false);
}

void gasi_server_replaced(gas_world *world, uint64_t calls) {
    gas_server *server = gasi_server_of(world);
    drop_undone_rumours(server, calls);
    gasi_ungather(&server->side, calls);
    if (world->failed) return;
    /* It may be a state that no server has had. */
    if (!gasi_serve_dice(world)) server->side.out_of_memory = true;

    const gasi_tracked *gone_before = server->gone;
    lose_the_undone(server, calls);
    for (uint32_t slot = 1; slot <= world->slot_count; slot++) {
        const gasi_actor *actor = living_in(world, slot);
        if (actor && !gasi_tracked_of(server, actor->handle))
            recall(server, actor, gasi_name_of_actor(actor));
    }
    for (const gasi_tracked *lost = server->gone; lost != gone_before; lost = lost->next)
        pass_on_by_key(server, lost);
    for (uint32_t slot = 1; slot <= world->slot_count; slot++) {
        const gasi_actor *actor = living_in(world, slot);
        if (actor && !gasi_tracked_of(server, actor->handle)) meet_stranger(server, actor);
        note_copy_of(server, actor);
    }
}
