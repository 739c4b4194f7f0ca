#include "world/actors.h"

#include "world/journal.h"
#include "world/loops.h"
#include "world/notices.h"
#include "world/selection.h"
#include "world/station.h"
#include "world/timers.h"

#include <inttypes.h>

GASI_LAYOUT(GASI_ACTOR, gasi_actor, GASI_PLAIN(gasi_actor, key, UINT),
            GASI_PLAIN(gasi_actor, identity, UINT),
            GASI_PLAIN(gasi_actor, serial, UINT, GASI_COUNTER, GASI_PRIVATE),
            GASI_PLAIN(gasi_actor, chains, UINT, GASI_PRIVATE),
            GASI_PLAIN(gasi_actor, random, UINT, .audience = GAS_FOR_SERVER),
            GASI_SPECIAL(gasi_actor, clock, CLOCK));

typedef struct clock_row {
    gasi_clock clock;
} clock_row;

GASI_LAYOUT(GASI_CLOCK_ROW, clock_row, GASI_SPECIAL(clock_row, clock, CLOCK));

static gasi_slot *slots_of(const gas_world *world) {
    return gasi_vec_items(&world->heap, &world->root.slots);
}

static gasi_ref *key_bucket(const gas_world *world, uint64_t key) {
    const gasi_vec *keys = &world->root.keys;
    return (gasi_ref *)gasi_vec_items(&world->heap, keys) + (gasi_mix(key) & (keys->count - 1));
}

void gasi_file_key(const gas_world *world, gasi_actor *actor) {
    if (!actor->key) return;
    gasi_mark_actor(world, actor);
    gasi_ref *bucket = key_bucket(world, actor->key);
    actor->next = *bucket;
    *bucket = actor->self;
}

static void take_from_bucket(const gas_world *world, const gasi_actor *actor) {
    gasi_ref *link = key_bucket(world, actor->key);
    while (*link != actor->self) {
        gasi_actor *before = gasi_at(&world->heap, *link);
        link = &before->next;
        if (*link == actor->self) gasi_mark_actor(world, before);
    }
    *link = actor->next;
}

static bool grow_keys(gas_world *world) {
    gasi_vec *keys = &world->root.keys;
    const uint32_t count = keys->count ? 2 * keys->count : 16;
    if (!gasi_vec_reserve(&world->heap, keys, count - keys->count, sizeof(gasi_ref))) return false;
    keys->count = count;
    memset(gasi_vec_items(&world->heap, keys), 0, count * sizeof(gasi_ref));
    for (uint32_t slot = 1; slot < world->root.slots.count; slot++)
        if (slots_of(world)[slot].generation & 1) gasi_file_key(world, gasi_actor_in(world, slot));
    return true;
}

bool gasi_prepare_actor(gas_world *world, size_t bytes) {
    const gasi_root *root = &world->root;
    bytes += world->defs->kinds[GAS_KIND_CLOCK].count * sizeof(gasi_clock);
    if (!root->free_slot && root->slots.count == root->slots.capacity)
        bytes += 2 * sizeof(gasi_slot) * root->slots.count;
    if (root->actor_count >= root->keys.count) bytes += 2 * sizeof(gasi_ref) * root->keys.count;
    if (!gasi_prepare(world, bytes + bytes / 4)) return false;
    if (world->depth || gasi_reserve_marks(world, root->slots.count + (size_t)1)) return true;
    gasi_no_memory(world);
    return false;
}

bool gasi_make_room_for_actor(gas_world *world) {
    gasi_root *root = &world->root;
    if (root->actor_count >= root->keys.count && !grow_keys(world)) return false;
    return root->free_slot || (gasi_reserve_marks(world, root->slots.count + (size_t)1) &&
                               gasi_vec_reserve(&world->heap, &root->slots, 1, sizeof(gasi_slot)));
}

bool gasi_seat_actor(gas_world *world, gasi_actor *actor, gas_actor handle) {
    gasi_vec *slots = &world->root.slots;
    const uint32_t slot = gasi_slot_of(handle);
    if (slot >= slots->count) {
        const uint32_t more = slot + 1 - slots->count;
        if (!gasi_reserve_marks(world, slot + (size_t)1) ||
            !gasi_vec_reserve(&world->heap, slots, more, sizeof(gasi_slot)))
            return false;
        memset(slots_of(world) + slots->count, 0, more * sizeof(gasi_slot));
        slots->count += more;
    }
    slots_of(world)[slot] = (gasi_slot){(uint32_t)(handle.id >> 32), actor->self};
    world->root.actor_count++;
    actor->handle = handle;
    gasi_mark_actor(world, actor);
    gasi_refresh_caches(world);
    return true;
}

static gas_actor take_slot(gas_world *world, gasi_ref actor) {
    gasi_root *root = &world->root;
    gasi_slot *slots = slots_of(world);
    uint32_t slot = root->free_slot;
    if (slot) {
        root->free_slot = slots[slot].actor;
    } else {
        slot = root->slots.count++;
        slots[slot].generation = 0;
    }
    slots[slot] = (gasi_slot){slots[slot].generation + 1, actor};
    root->actor_count += slot != 0;
    gasi_refresh_caches(world);
    return (gas_actor){slot ? (uint64_t)slots[slot].generation << 32 | slot : 0};
}

bool gasi_start_named_clocks(gas_world *world, gasi_actor *actor) {
    const uint32_t count = world->defs->kinds[GAS_KIND_CLOCK].count;
    gasi_vec *rows = &actor->lists[GASI_CLOCKS];
    if (!gasi_vec_reserve(&world->heap, rows, count, sizeof(gasi_clock))) return false;
    gasi_clock *clocks = gasi_vec_items(&world->heap, rows);
    for (; rows->count < count; rows->count++)
        clocks[rows->count] = (gasi_clock){0, gasi_schedule_at(world, rows->count + 1)->now, 1};
    return true;
}

gasi_actor *gasi_allocate_actor(gas_world *world) {
    const gasi_ref ref = gasi_heap_take(&world->heap, sizeof(gasi_actor));
    if (!ref) return NULL;
    gasi_actor *actor = memset(gasi_at(&world->heap, ref), 0, sizeof(gasi_actor));
    actor->self = ref;
    if (gasi_start_named_clocks(world, actor)) return actor;
    gasi_free_actor(world, actor);
    return NULL;
}

void gasi_free_actor(gas_world *world, gasi_actor *actor) {
    for (unsigned list = 0; list < gasi_lists_of(actor); list++)
        gasi_free_list(world, actor, list);
    if (actor->far) gasi_heap_give(&world->heap, actor->far, GASI_FAR_BYTES);
    gasi_heap_give(&world->heap, actor->self, sizeof *actor);
}

/* A key that is used again makes a different actor, with different luck. One with no key goes by
 * the chain that made it, so a client that predicts it agrees with the server. */
static uint64_t new_identity(gas_world *world, uint64_t key) {
    return key ? gasi_hash_add(gasi_mix(key), world->root.destroyed)
               : gasi_hash_add(~world->chain.key, world->chain.actors++);
}

static bool give_handle(gas_world *world, gasi_actor *actor) {
    if (!gasi_is_client(world)) {
        actor->handle = take_slot(world, actor->self);
        return true;
    }
    const gas_actor handle = world->station->name_spawn(world, actor->identity, actor->key);
    return handle.id && gasi_seat_actor(world, actor, handle);
}

gasi_actor *gasi_make_actor(gas_world *world, uint64_t key) {
    gasi_actor *actor = gasi_make_room_for_actor(world) ? gasi_allocate_actor(world) : NULL;
    if (actor) {
        actor->key = key;
        actor->identity = new_identity(world, key);
    }
    if (!actor || !give_handle(world, actor)) {
        gasi_no_memory(world);
        return NULL;
    }
    actor->random = gasi_hash_add(world->root.seed, actor->identity);
    actor->clock = (gasi_clock){world->now, world->now, 1};
    gasi_touch(world, actor);
    gasi_file_key(world, actor);
    if (world->chain.current) gasi_note_birth(world, actor);
    if (world->columns) gasi_update_columns(world, actor, 0);
    for (size_t i = 0; key && i < GASI_MODULE_COUNT && !world->failed; i++)
        if (world->defs->modules[i]->named) world->defs->modules[i]->named(world, actor);
    return actor;
}

static void announce(gas_world *world, gasi_actor *actor, gas_notice_kind kind) {
    gas_notice *notice = gasi_notice(world, actor, kind);
    if (!notice) return;
    notice->host_key = actor->key;
    gasi_announce(world, actor, notice, NULL);
}

gas_actor gas_actor_create(gas_world *world, uint64_t key) {
    if (!gasi_use_world(world)) return (gas_actor){0};
    if (gas_actor_find(world, key).id) {
        gasi_fail(world, GAS_ERROR_DUPLICATE, "another actor has the key %" PRIu64, key);
        return (gas_actor){0};
    }
    if (!gasi_prepare_actor(world, 0) || !gasi_begin(world, NULL)) return (gas_actor){0};
    GASI_RECORD(world, GASI_DO_CREATE, .key = key);
    gasi_actor *actor = gasi_make_actor(world, key);
    const gas_actor handle = actor ? actor->handle : (gas_actor){0};
    if (actor) announce(world, actor, GAS_NOTICE_ACTOR_CREATED);
    gasi_end(world, GAS_OK);
    return world->failed ? (gas_actor){0} : handle;
}

void gasi_unfile_key(const gas_world *world, gasi_actor *actor) {
    if (actor->key) take_from_bucket(world, actor);
    actor->key = 0;
    gasi_mark_actor(world, actor);
}

void gasi_retire_actor(gas_world *world, gasi_actor *actor) {
    gasi_root *root = &world->root;
    if (actor->key) take_from_bucket(world, actor);
    gasi_slot *slot = &slots_of(world)[gasi_slot_of(actor->handle)];
    /* A slot whose generations have run out is never used again. A client chooses its own. */
    if (++slot->generation < GASI_LOCAL_GENERATION && slot->generation && !gasi_is_client(world)) {
        slot->actor = root->free_slot;
        root->free_slot = gasi_slot_of(actor->handle);
    }
    world->changes.marks[gasi_slot_of(actor->handle)] = GASI_MARKED;
    if (world->columns) gasi_update_columns(world, actor, 0);
    root->actor_count--;
    root->destroyed++;
    actor->next = world->dead_actors;
    world->dead_actors = actor->self;
    world->has_dead = true;
    if (world->solo_actor == actor) world->solo_actor = NULL;
}

gas_status gas_actor_destroy(gas_world *world, gas_actor actor) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_DESTROY, .actor = actor);
    owner->dying = true;
    for (size_t i = GASI_MODULE_COUNT; i-- && !world->failed;)
        if (world->defs->modules[i]->destroy) world->defs->modules[i]->destroy(world, owner);
    announce(world, owner, GAS_NOTICE_ACTOR_DESTROYED);
    gasi_retire_actor(world, owner);
    return gasi_end(world, GAS_OK);
}

bool gas_actor_exists(const gas_world *world, gas_actor actor) {
    return world && gasi_actor_of(world, actor);
}

uint64_t gas_key_named(const char *name) {
    const size_t length = gasi_slice_of(name).length;
    if (length && (length > 19 || strspn(name, "0123456789") < length))
        return gasi_hash_text(0, name) | 1;
    uint64_t key = 0;
    for (size_t i = 0; i < length; i++)
        key = key * 10 + (uint64_t)(name[i] - '0');
    return key;
}

gas_actor gas_actor_find(const gas_world *world, uint64_t key) {
    if (!world || !key || world->failed) return (gas_actor){0};
    for (gasi_ref ref = *key_bucket(world, key); ref;) {
        const gasi_actor *actor = gasi_at(&world->heap, ref);
        if (actor->key == key) return actor->handle;
        ref = actor->next;
    }
    return (gas_actor){0};
}

gas_actor gas_actor_next(const gas_world *world, gas_actor after) {
    for (uint64_t slot = gasi_slot_of(after) + (uint64_t)1; world && slot <= world->slot_count;
         slot++)
        if (gasi_is_slot_alive(world, (size_t)slot))
            return gasi_actor_in(world, (uint32_t)slot)->handle;
    return (gas_actor){0};
}

size_t gas_actor_count(const gas_world *world) {
    return world && !world->failed ? world->root.actor_count : 0;
}

uint64_t gas_actor_key(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? owner->key : 0;
}

const char *gasi_hosts_name_for(gas_world *world, gas_actor actor) {
    if (!actor.id || !world->desc.name_actor) return NULL;
    world->rules++;
    const char *name = world->desc.name_actor(world, actor, world->desc.callback_user);
    world->rules--;
    return name;
}

void gasi_write_actor(gasi_writer *writer, gas_world *world, gas_actor actor) {
    const gasi_actor *named = gasi_actor_of(world, actor);
    const char *name = gasi_hosts_name_for(world, actor);
    if (name)
        gasi_write(writer, "%s", name);
    else if (named && named->key)
        gasi_write(writer, "actor %" PRIu64, named->key);
    else if (named)
        gasi_write(writer, "actor #%u", (unsigned)gasi_slot_of(actor));
    else
        gasi_write(writer, "%s", actor.id ? "a destroyed actor" : "nobody");
}

uint32_t gas_world_stamp(gas_world *world) {
    return world ? world->epoch++ : 0;
}

bool gas_actor_changed_since(gas_world *world, gas_actor actor, uint32_t stamp) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && (owner->stamp > stamp || world->restored_epoch > stamp);
}
