/* The client's record of each slot, the actors that it predicts into being, and proxies' cues. */
#include "net/client/client.h"

/* Spawns start this far above the server's actors, so that those seldom displace them. */
enum { SPAWN_GAP = 256 };

static gasi_known *make_known(gas_client *client) {
    gasi_known **spares = client->spare_known.items;
    if (client->spare_known.count) return spares[--client->spare_known.count];
    gasi_memory *memory = &client->side.memory;
    /* With room to keep it as a spare. */
    gasi_known *known =
        gasi_array_reserve(memory, &client->spare_known, client->known.count + 1, sizeof(void *))
            ? gasi_allocate_zeroed(memory, sizeof *known)
            : NULL;
    if (known) known->image.memory = memory;
    return known;
}

gasi_known *gasi_know(gas_client *client, uint32_t slot) {
    gasi_memory *memory = &client->side.memory;
    gasi_known *known = gasi_known_in(client, slot);
    if (known) return known;
    if (gasi_array_reserve(memory, &client->by_slot, slot + 1, sizeof(void *)) &&
        gasi_array_reserve(memory, &client->known, client->known.count + 1, sizeof(void *)))
        known = make_known(client);
    client->side.out_of_memory |= !known;
    if (!known) return NULL;
    gasi_known **slots = client->by_slot.items;
    while (client->by_slot.count <= slot)
        slots[client->by_slot.count++] = NULL;
    *known = (gasi_known){slot, .image = known->image, .cues = known->cues, .facts = known->facts};
    known->image.bytes.count = known->cues.count = known->facts.count = 0;
    return slots[slot] = ((gasi_known **)client->known.items)[client->known.count++] = known;
}

gas_standing gasi_standing_of(const gas_client *client, gas_actor actor) {
    if (gasi_is_spawn(actor)) return GAS_LOCAL;
    const gasi_known *known = gasi_known_in(client, gasi_slot_of(actor));
    return known && known->handle.id == actor.id ? known->standing : GAS_ABSENT;
}

void gasi_forget_known(gas_client *client) {
    size_t kept = 0;
    for (size_t i = 0; i < client->known.count; i++) {
        gasi_known *known = gasi_known_at(client, i);
        known->reviewed = false;
        if (known->present || known->told.id || gasi_seated(client->side.world, known)) {
            ((gasi_known **)client->known.items)[kept++] = known;
            continue;
        }
        ((gasi_known **)client->by_slot.items)[known->slot] = NULL;
        ((gasi_known **)client->spare_known.items)[client->spare_known.count++] = known;
    }
    client->known.count = kept;
}

void gasi_free_known(gas_client *client) {
    gasi_memory *memory = &client->side.memory;
    gasi_array *lists[] = {&client->known, &client->spare_known};
    for (size_t list = 0; list < GASI_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            gasi_known *known = ((gasi_known **)lists[list]->items)[i];
            gasi_out_free(&known->image);
            gasi_array_free(memory, &known->cues, sizeof(gasi_shown_cue));
            gasi_array_free(memory, &known->facts, sizeof(gasi_fact));
            gasi_release(memory, known, sizeof *known);
        }
        gasi_array_free(memory, lists[list], sizeof(void *));
    }
    gasi_array_free(memory, &client->by_slot, sizeof(void *));
}

/* ---- Spawns ---- */

static bool is_same(const gasi_spawn *spawn, uint64_t identity, uint64_t key) {
    return key ? spawn->key == key : spawn->identity == identity;
}

static bool is_vacant(const gas_client *client, uint32_t slot) {
    const gasi_known *known = gasi_known_in(client, slot);
    return !known || (!known->present && !gasi_seated(client->side.world, known));
}

/* One that the host still believes in is kept for its own return. */
static uint32_t slot_for_spawn(const gas_client *client) {
    uint32_t slot = (client->highest_slot / SPAWN_GAP + 2) * SPAWN_GAP;
    const gasi_known *known;
    while (!is_vacant(client, slot) || ((known = gasi_known_in(client, slot)) && known->told.id))
        slot++;
    return slot;
}

gas_actor gasi_name_spawn(gas_world *world, uint64_t identity, uint64_t key) {
    gas_client *client = gasi_client_of(world);
    gasi_spawn *spawn = NULL;
    for (size_t i = 0; i < client->spawns.count && !spawn; i++) {
        gasi_spawn *old = (gasi_spawn *)client->spawns.items + i;
        if (!old->made && is_same(old, identity, key) &&
            is_vacant(client, gasi_slot_of(old->handle)))
            spawn = old;
    }
    if (!spawn && (spawn = gasi_side_push(&client->side, &client->spawns, sizeof *spawn))) {
        const uint64_t generation = GASI_LOCAL_GENERATION | client->spawns_made++ << 1 | 1;
        *spawn = (gasi_spawn){{generation << 32 | slot_for_spawn(client)}, identity, key, false};
    }
    gasi_known *known = spawn ? gasi_know(client, gasi_slot_of(spawn->handle)) : NULL;
    if (!known) return (gas_actor){0};
    spawn->made = known->reviewed = true;
    known->hidden = false;
    return spawn->handle;
}

gas_actor gasi_stand_in_for(const gas_client *client, const gasi_actor *actor) {
    for (size_t i = 0; i < client->spawns.count; i++) {
        const gasi_spawn *spawn = (gasi_spawn *)client->spawns.items + i;
        if (!spawn->made && is_same(spawn, actor->identity, actor->key)) return spawn->handle;
    }
    return (gas_actor){0};
}

void gasi_forget_spawns(gas_client *client) {
    gasi_spawn *spawns = client->spawns.items;
    size_t kept = 0;
    for (size_t i = 0; i < client->spawns.count; i++)
        if (spawns[i].made) spawns[kept++] = spawns[i];
    client->spawns.count = kept;
}

/* ---- Cues ---- */

static const gasi_array *cues_of(const gas_world *world, gas_actor proxy) {
    static const gasi_array NONE;
    const gasi_known *known = gasi_known_in(gasi_client_of(world), gasi_slot_of(proxy));
    return known ? &known->cues : &NONE;
}

size_t gasi_list_proxy_cues(const gas_world *world, const gasi_actor *proxy, gas_cue *cues,
                            size_t capacity) {
    const gasi_array *shown = cues_of(world, proxy->handle);
    for (size_t i = 0; i < shown->count && i < capacity; i++) {
        const gasi_shown_cue *cue = (gasi_shown_cue *)shown->items + i;
        cues[i] = (gas_cue){gasi_tag_at(world, cue->tag),
                            cue->source,
                            cue->level,
                            cue->magnitude,
                            {proxy->handle, cue->serial}};
    }
    return shown->count;
}

/* It may be a second instance, but is more likely the same one, kept up. */
bool gasi_proxy_lacks_cue(const gas_world *world, const gas_notice *added, bool any_source) {
    const gasi_array *shown = cues_of(world, added->actor);
    for (size_t i = 0; i < shown->count; i++) {
        const gasi_shown_cue *cue = (gasi_shown_cue *)shown->items + i;
        if (cue->tag == added->tag.id && cue->effect == gasi_id_of(added->effect.id) &&
            (any_source || cue->source.id == added->source.id))
            return false;
    }
    return true;
}

void gasi_guess_cue(gas_client *client, gas_notice *added) {
    gasi_known *known = gasi_known_in(client, gasi_slot_of(added->actor));
    gasi_shown_cue *cue = known ? gasi_side_push(&client->side, &known->cues, sizeof *cue) : NULL;
    if (!cue) return;
    added->active_effect = (gas_active_effect){added->actor, GASI_LOCAL_SERIALS | added->key >> 3};
    *cue = (gasi_shown_cue){added->source, added->active_effect.serial,  added->level,
                            added->amount, gasi_id_of(added->effect.id), added->tag.id};
    known->reviewed = true;
}
