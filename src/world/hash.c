/* A hash is of values in the order of their field tables, so it depends on no platform's layout.
 * A world's is a sum over its slots. It keeps each slot's, and hashes again only those that are
 * marked. So an actor's hash must not change as time passes, and has no clock's reading. */
#include "world/hash.h"

#include "world/hash_plans.h"
#include "world/shadows.h"
#include "world/timers.h"

/* ---- Words ---- */

/* Both halves of a 128-bit product, folded together. */
GASI_ALWAYS_INLINE uint64_t fold(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__)
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    const uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    const uint64_t cross = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    const uint64_t other = (a & UINT32_MAX) * (b >> 32) + (cross & UINT32_MAX);
    return a * b ^ ((a >> 32) * (b >> 32) + (cross >> 32) + (other >> 32));
#endif
}

/* A factor of zero would lose all that came before, so this is no number that a game would hold,
 * and a hash never starts at zero. */
#define SECRET 0xD6E8FEB86659FD93U
#define START 0xA3B195354A39B70DU

GASI_ALWAYS_INLINE uint64_t add_pair(uint64_t hash, uint64_t first, uint64_t second) {
    return fold(first ^ SECRET, second ^ hash);
}

/* Eight bytes of items of this size, with the first item lowest. */
GASI_ALWAYS_INLINE uint64_t word_at(const char *at, size_t size) {
    if (GASI_LITTLE_ENDIAN) return gasi_read_bits(at, sizeof(uint64_t));
    uint64_t word = 0;
    for (size_t done = 0; done < sizeof word; done += size)
        word |= gasi_read_bits(at + done, size) << 8 * done;
    return word;
}

GASI_ALWAYS_INLINE uint64_t read_word(const char *data, const gasi_hashed_word *word) {
    return word_at(data + word->offset, word->size) & word->mask;
}

/* ---- Parts ---- */

typedef struct hasher {
    const gas_world *world;
    const gasi_actor *alone; /* If set, the hash must be the same in any world. */
    bool is_held;            /* A clock is, so the hash will change when that ends. */
} hasher;

static uint64_t add_array(uint64_t hash, const char *at, size_t bytes, size_t item_size) {
    const size_t WORD = sizeof(uint64_t);
    for (; bytes >= 2 * WORD; bytes -= 2 * WORD, at += 2 * WORD)
        hash = add_pair(hash, word_at(at, item_size), word_at(at + WORD, item_size));
    if (!bytes) return hash;
    char rest[2 * sizeof(uint64_t)] = {0};
    memcpy(rest, at, bytes);
    return add_pair(hash, word_at(rest, item_size), word_at(rest + WORD, item_size));
}

static uint64_t name_of(const hasher *h, gas_actor handle) {
    enum { NOBODY, ITSELF, GONE };
    if (!handle.id) return NOBODY;
    const gasi_actor *actor = gasi_actor_of(h->world, handle);
    if (actor == h->alone) return ITSELF;
    return actor && actor->key ? gasi_hash_add(0, actor->key) : GONE;
}

GASI_NOINLINE static uint64_t add_items(const hasher *h, uint64_t hash, const gasi_field *field,
                                        const char *at) {
    const size_t bytes = (size_t)field->size * (field->count ? field->count : 1);
    const bool is_instance = field->type == GAS_FIELD_INSTANCE;
    if (h->alone && (is_instance || field->type == GAS_FIELD_ACTOR)) {
        for (const char *item = at; item < at + bytes; item += field->size)
            hash = add_pair(hash, name_of(h, (gas_actor){gasi_read_bits(item, 8)}),
                            is_instance ? gasi_read_bits(item + 8, 8) : 0);
        return hash;
    }
    if (field->type == GAS_FIELD_TAG) {
        for (const char *item = at; item < at + bytes; item += field->size)
            hash = add_pair(hash, gasi_read_bits(item, sizeof(uint16_t)), 0);
        return hash;
    }
    const size_t item_size = field->type == GAS_FIELD_BYTES ? 1 : is_instance ? 8 : field->size;
    return add_array(hash, at, bytes, item_size);
}

/* A clock at the world's pace is only how far it is ahead, however it came to be so. */
static uint64_t add_clock(hasher *h, uint64_t hash, const gasi_clock *clock, uint32_t schedule) {
    const gas_time now = gasi_schedule_at(h->world, schedule)->now;
    const uint64_t since = (uint64_t)(h->alone ? clock->since - now : clock->since);
    const uint64_t rate = gasi_read_bits(&clock->rate, sizeof clock->rate);
    if (clock->rate == 1 && clock->since <= now)
        return add_pair(hash, rate, (uint64_t)clock->at - since);
    if (clock->rate == 1) h->is_held = true;
    return add_pair(add_pair(hash, rate, (uint64_t)clock->at), since, 0);
}

GASI_ALWAYS_INLINE uint64_t add_timer(uint64_t hash, const gasi_timer *timer, bool alone) {
    if (timer->phase == GASI_STOPPED) return hash;
    const uint64_t kind = (uint64_t)timer->clock << 8 | timer->phase;
    return add_pair(add_pair(hash, kind, 0), (uint64_t)timer->due, alone ? 0 : timer->order);
}

static uint64_t add_rows(hasher *h, uint64_t hash, const gasi_hash_plan *plan, gasi_ref first,
                         size_t count);

/* `row` counts from 1 in a list of rows, which makes it a clock's schedule. */
GASI_ALWAYS_INLINE uint64_t add_struct(hasher *h, uint64_t hash, const gasi_hash_plan *plan,
                                       const char *data, uint32_t row, bool alone) {
    const gasi_hashed_pair *pairs_end = alone ? plan->local_pairs : plan->pairs_end;
    for (const gasi_hashed_pair *pair = plan->pairs; pair < pairs_end; pair++)
        hash = add_pair(hash, read_word(data, &pair->first), read_word(data, &pair->second));
    const gasi_hashed_part *parts_end = alone ? plan->parts_end : plan->handles;
    for (const gasi_hashed_part *part = plan->parts; part < parts_end; part++) {
        const void *at = data + part->offset;
        /* Most parts are empty and add nothing else, so this tells which one is not. */
        hash += START;
        if (part->type == GASI_FIELD_TIMER) {
            hash = add_timer(hash, at, alone);
        } else if (part->type == GASI_FIELD_BOX) {
            const gasi_ref box = *(const gasi_ref *)at;
            if (box) hash = add_rows(h, hash, part->nested, box, 1);
        } else if (part->type == GASI_FIELD_ROWS) {
            const gasi_vec *rows = at;
            if (rows->count) hash = add_rows(h, hash, part->nested, rows->items, rows->count);
        } else if (part->type == GASI_FIELD_CLOCK) {
            hash = add_clock(h, hash, at, row);
        } else {
            hash = add_items(h, hash, part->field, at);
        }
    }
    return hash;
}

static uint64_t add_rows(hasher *h, uint64_t hash, const gasi_hash_plan *plan, gasi_ref first,
                         size_t count) {
    const char *data = gasi_at(&h->world->heap, first);
    hash = add_pair(hash, count, 0);
    if (plan->parts != plan->parts_end || plan->local_pairs != plan->pairs_end ||
        plan->pairs == plan->pairs_end) {
        for (uint32_t row = 1; row <= count; row++, data += plan->size)
            hash = add_struct(h, hash, plan, data, row, h->alone);
        return hash;
    }
    /* Fast path for rows of plain numbers: a column at a time. */
    const char *end = data + count * plan->size;
    for (const gasi_hashed_pair *pair = plan->pairs; pair < plan->pairs_end; pair++)
        for (const char *row = data; row < end; row += plan->size)
            hash = add_pair(hash, read_word(row, &pair->first), read_word(row, &pair->second));
    return hash;
}

/* ---- Actors ---- */

GASI_ALWAYS_INLINE uint64_t add_records_as(hasher *h, uint64_t hash, unsigned list,
                                           const gasi_vec *entries, bool alone) {
    const gas_world *world = h->world;
    const gasi_list_kind *kind = world->defs->lists[list];
    gasi_def *const *defs = world->defs->kinds[kind->kind].by_id;
    const gasi_entry *entry = gasi_vec_items(&world->heap, entries);
    for (const gasi_entry *end = entry + entries->count; entry < end; entry++)
        if (entry->record)
            hash = add_struct(h, hash, defs[entry->def]->layouts[kind->layout].hash_plan,
                              gasi_at(&world->heap, entry->record), 0, alone);
    return hash;
}

GASI_NOINLINE static uint64_t add_list(hasher *h, uint64_t hash, unsigned list,
                                       const gasi_vec *rows) {
    const gas_defs *defs = h->world->defs;
    if (!(defs->state_lists >> list & 1)) return hash;
    hash = add_pair(hash, list, 0);
    if (defs->row_plans[list])
        return add_rows(h, hash, defs->row_plans[list], rows->items, rows->count);
    if (h->alone) return add_records_as(h, hash, list, rows, true);
    return add_records_as(h, hash, list, rows, false);
}

/* An empty list adds nothing, so a new kind of list changes no hash. */
static uint64_t hash_of_actor(hasher *h, const gasi_actor *actor) {
    const gas_world *world = h->world;
    uint64_t hash = add_struct(h, START, world->defs->actor_plan, (const char *)actor, 0, h->alone);
    for (unsigned list = 0; list < GASI_NEAR_LISTS; list++)
        if (actor->lists[list].count) hash = add_list(h, hash, list, &actor->lists[list]);
    if (!actor->far) return hash;
    const gasi_vec *far = gasi_at(&world->heap, actor->far);
    for (unsigned list = GASI_NEAR_LISTS; list < GASI_LIST_COUNT; list++, far++)
        if (far->count) hash = add_list(h, hash, list, far);
    return hash;
}

uint64_t gas_actor_hash(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? gasi_mix(hash_of_actor(&(hasher){world, owner, false}, owner)) : 0;
}

/* ---- Worlds ---- */

/* 0 for one that has never been used. */
static uint64_t hash_of_slot(hasher *h, size_t slot) {
    const gas_world *world = h->world;
    if (slot >= world->root.slots.count || !world->slots[slot].generation) return 0;
    const uint64_t content = gasi_is_slot_alive(world, slot)
                                 ? hash_of_actor(h, gasi_actor_in(world, (uint32_t)slot))
                                 : world->slots[slot].actor;
    return gasi_hash_add(gasi_mix((uint64_t)world->slots[slot].generation << 32 | slot), content);
}

static uint64_t sum_afresh(const gas_world *world) {
    hasher h = {world, NULL, false};
    uint64_t sum = 0;
    for (size_t slot = 0; slot < world->root.slots.count; slot++)
        sum += hash_of_slot(&h, slot);
    return sum;
}

static uint64_t sum_of_slots(gas_world *world) {
    gasi_changes *changes = &world->changes;
    /* Inside a call, an actor that is marked may have more changes to come. */
    if (world->depth || world->rules ||
        !gasi_cover_slots(world, &changes->hashes, sizeof(uint64_t)))
        return sum_afresh(world);
    gasi_mark_hosts_writes(world);
    uint64_t *hashes = changes->hashes.items;
    GASI_TAKE_MARKS(slot, changes, GASI_FOR_HASH) {
        hasher h = {world, NULL, false};
        const uint64_t hash = hash_of_slot(&h, slot);
        changes->hash_sum += hash - hashes[slot];
        hashes[slot] = hash;
        if (h.is_held) changes->marks[slot] |= GASI_FOR_HASH;
    }
    return changes->hash_sum;
}

uint64_t gas_world_hash(gas_world *world) {
    if (!gasi_use_world(world)) return 0;
    const gasi_root *root = &world->root;
    uint64_t hash = add_pair(START, sum_of_slots(world), root->slots.count);
    hash = add_pair(hash, root->seed, root->order);
    hash = add_pair(hash, root->destroyed, root->free_slot);
    for (uint32_t clock = 0; clock < gasi_step_schedule(world); clock++)
        hash = add_pair(hash, (uint64_t)gasi_schedule_at(world, clock)->now, 0);
    return gasi_mix(hash);
}

size_t gasi_find_stale_hash(gas_world *world) {
    const gasi_changes *changes = &world->changes;
    if (changes->hashes.count) gasi_mark_hosts_writes(world);
    hasher h = {world, NULL, false};
    for (size_t slot = 0; slot < changes->hashes.count; slot++)
        if (!(changes->marks[slot] & GASI_FOR_HASH) &&
            ((const uint64_t *)changes->hashes.items)[slot] != hash_of_slot(&h, slot))
            return slot;
    return SIZE_MAX;
}
