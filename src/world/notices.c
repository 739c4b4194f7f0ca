#include "world/notices.h"

#include "world/events.h"
#include "world/listeners.h"
#include "world/station.h"
#include "world/tag_counts.h"

#include <gaskit/hits.h>

#include <inttypes.h>

/* How many advances more than max_notices may wait through, and how many times max_notices it
 * takes for every call to count as one. */
enum { PATIENCE = 600, OVERFULL = 256 };

/* How often one thing has happened in the chain under way. Entries of earlier chains count as free.
 */
typedef struct occurrence {
    uint64_t key;
    uint64_t chain;
    uint64_t count;
} occurrence;

bool gasi_reserve_notices(gas_world *world, size_t more) {
    gasi_array *notices = &world->outbox.notices;
    if ((notices->count + more) / OVERFULL >= world->desc.max_notices) world->overfull = true;
    return gasi_array_reserve(&world->memory, notices, notices->count + more, sizeof(gas_notice));
}

bool gasi_grow_outbox(gas_world *world) {
    if (gasi_reserve_notices(world, 1)) return true;
    gasi_no_memory(world);
    return false;
}

void gasi_age_notices(gas_world *world) {
    const size_t waiting = world->outbox.notices.count;
    if (waiting <= world->desc.max_notices) {
        world->notices_age = 0;
        return;
    }
    /* A sync test or a load is under way, and may put the outbox back as it was. */
    if (world->digesting || world->reporting) return;
    if (++world->notices_age <= PATIENCE) return;
    gasi_clear_outbox(&world->outbox);
    world->notices_age = 0;
    world->dropped_notices += waiting;
    if (world->station && world->station->has_step && !world->takes) return;
    gasi_fail(world, GAS_ERROR_LIMIT,
              "%zu notices were never taken, and have been dropped; call gas_take_notices each "
              "frame, ask for none, or raise max_notices (%" PRIu32 ")",
              waiting, world->desc.max_notices);
}

static occurrence *find_occurrence(const gasi_array *table, uint64_t chain, uint64_t key) {
    occurrence *entries = table->items;
    size_t place = (size_t)key & (table->count - 1);
    while (entries[place].chain == chain && entries[place].key != key)
        place = (place + 1) & (table->count - 1);
    return &entries[place];
}

bool gasi_grow_occurrences(gas_world *world) {
    gasi_array *old = &world->occurrences;
    const size_t count = old->count ? 4 * old->count : 128;
    const gasi_array grown = {gasi_allocate_zeroed(&world->memory, count * sizeof(occurrence)),
                              count, count};
    if (!grown.items) return false;
    const occurrence *entries = old->items;
    for (size_t i = 0; i < old->count; i++)
        if (entries[i].chain == world->chain.number)
            *find_occurrence(&grown, entries[i].chain, entries[i].key) = entries[i];
    gasi_array_free(&world->memory, old, sizeof(occurrence));
    *old = grown;
    return true;
}

/* How often this has happened before in the chain. What is among the firsts is not in the table. */
static uint64_t count_occurrence(gas_world *world, uint64_t happening) {
    gasi_chain *chain = &world->chain;
    if (gasi_note_first(world, happening)) return 0;
    if (chain->noticed >= world->occurrences.count / 2 && !gasi_grow_occurrences(world)) {
        gasi_no_memory(world);
        return 0;
    }
    occurrence *seen = find_occurrence(&world->occurrences, chain->number, happening);
    const bool was_first = world->firsts[(uint8_t)happening] == happening + chain->number;
    const uint64_t count = seen->chain == chain->number ? seen->count : was_first;
    *seen = (occurrence){happening, chain->number, count + 1};
    chain->noticed++;
    return count;
}

void gasi_tap_notices(gas_world *world, bool every_kind) {
    world->tapped = every_kind
                        ? UINT64_MAX
                        : gasi_mask_holding(GASI_HOLDS_EVENT | GASI_HOLDS_HIT | GASI_HOLDS_TEXT);
    world->tapped |= world->root.heard_elsewhere | world->watched;
}

void gasi_watch_notices(gas_world *world, uint64_t kinds) {
    world->watched = kinds;
    gasi_tap_notices(world, world->station || world->digesting);
}

static const gas_hit *copy_hit(gas_world *world, gasi_arena *arena, const gas_hit *hit) {
    gas_hit *made = gasi_copy_in(world, arena, hit, sizeof *hit);
    if (!made) return NULL;
    made->tags = gasi_tags_copy_in(arena, hit->tags);
    if (!made->tags) gasi_no_memory(world);
    return made;
}

bool gasi_keep_notice(gas_world *world, gasi_arena *arena, gas_notice *notice) {
    if (gasi_holds(notice, GASI_HOLDS_HIT)) notice->hit = copy_hit(world, arena, notice->hit);
    if (gasi_holds(notice, GASI_HOLDS_EVENT)) {
        notice->event = gasi_copy_event(world, arena, notice->event);
        notice->context = notice->event ? notice->event->context : NULL;
    } else if (gasi_holds(notice, GASI_HOLDS_TEXT) && notice->reason) {
        notice->text = gasi_arena_text(arena, notice->text, strlen(notice->text));
        if (!notice->text) gasi_no_memory(world);
    } else if (notice->context &&
               !(arena == &world->outbox.arena && notice->context == world->outbox.shared)) {
        notice->context = gasi_copy_context(world, arena, notice->context);
    }
    return !world->failed;
}

static void tell_modules(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                         const gasi_def *subject, bool as_source) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = world->defs->modules[i];
        if (module->hear) module->hear(world, actor, notice, subject, as_source);
    }
}

GASI_NOINLINE static void tell_world(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                                     const gasi_def *subject) {
    if (gasi_mask_has(world->defs->global_listening, notice->kind))
        gasi_tell_global_listeners(world, actor, notice, subject);
    if (gasi_mask_has(actor->listening, notice->kind))
        tell_modules(world, actor, notice, subject, false);
    gasi_actor *source = gasi_actor_of(world, notice->source);
    if (source && source->listening & GASI_LISTEN_SOURCE &&
        gasi_mask_has(source->listening, notice->kind))
        tell_modules(world, source, notice, subject, true);
}

GASI_NOINLINE static void digest(gas_world *world, const gas_notice *notice) {
    const double numbers[] = {notice->old_value, notice->value, notice->amount, notice->level};
    uint64_t bits[GASI_COUNT(numbers)];
    memcpy(bits, numbers, sizeof bits);
    world->digest = gasi_hash_add(world->digest, notice->key + notice->reason);
    for (size_t i = 0; i < GASI_COUNT(bits); i++)
        world->digest = gasi_hash_add(world->digest, bits[i]);
}

/* A client makes some notices many times over, so it passes on those that are news itself. */
GASI_NOINLINE static void tell_watcher(gas_world *world, const gas_notice *notice) {
    if (gasi_is_client(world) &&
        (world->role == GAS_REPLAYING || gasi_set_has(&world->wanted, notice->kind)))
        return;
    world->watcher->hear(world, notice);
}

void gasi_announce_slowly(gas_world *world, gasi_actor *actor, gas_notice *notice,
                          const gasi_def *subject) {
    const gas_notice_kind kind = notice->kind;
    notice->key = 0;
    if (GASI_UNLIKELY(gasi_mask_has(world->watched, kind))) tell_watcher(world, notice);
    if (gasi_mask_has(actor->listening | world->root.heard_elsewhere, kind) && !actor->proxy)
        tell_world(world, actor, notice, subject);
    if (!gasi_set_has(&world->wanted, kind) || world->failed) return;
    const uint64_t happening = gasi_happening_of(actor, notice, subject);
    notice->key = world->chain.key + happening + count_occurrence(world, happening) * GASI_GOLDEN;
    if (world->station && !world->station->hear(world, notice)) return;
    if (world->failed) return;
    const bool needs_copy = (notice->context && notice->context != world->outbox.shared) ||
                            gasi_holds(notice, GASI_HOLDS_EVENT | GASI_HOLDS_HIT | GASI_HOLDS_TEXT);
    if (needs_copy && !gasi_keep_notice(world, &world->outbox.arena, notice)) return;
    world->outbox.notices.count++;
    if (world->digesting) digest(world, notice);
}

void gasi_publish(gas_world *world, gasi_actor *actor, const gas_notice *notice) {
    gas_notice *room = gasi_notice(world, actor, notice->kind);
    if (!room) return;
    *room = *notice;
    room->time = world->now;
    room->actor = actor->handle;
    gasi_announce(world, actor, room, NULL);
}

void gasi_clear_outbox(gasi_outbox *outbox) {
    outbox->notices.count = 0;
    outbox->shared = NULL;
    outbox->shared_at = 0;
    gasi_arena_reset(&outbox->arena);
}

void gasi_free_outbox(gasi_outbox *outbox) {
    gasi_array_free(outbox->arena.memory, &outbox->notices, sizeof(gas_notice));
    gasi_arena_free(&outbox->arena);
}

void gasi_free_notices(gas_world *world) {
    gasi_free_outbox(&world->outbox);
    gasi_free_outbox(&world->taken);
    gasi_array_free(&world->memory, &world->occurrences, sizeof(occurrence));
}

gas_notices gas_take_notices(gas_world *world) {
    if (!gasi_is_idle(world) && !gasi_use_idle(world, "gas_take_notices")) return (gas_notices){0};
    const gasi_outbox taken = world->outbox;
    world->outbox = world->taken;
    world->taken = taken;
    world->takes++;
    gasi_clear_outbox(&world->outbox);
    world->notices_age = 0;
    world->overfull = false;
    const uint64_t dropped = world->dropped_notices;
    world->dropped_notices = 0;
    return (gas_notices){taken.notices.items, taken.notices.count, sizeof(gas_notice), dropped};
}

/* Rewrites a change of one tag as a change of the filter's, which counts its descendants. */
static bool tag_change_passes(const gas_world *world, const gasi_filter *filter,
                              gas_notice *heard) {
    const gasi_actor *actor = gasi_actor_of(world, heard->actor);
    if (filter->tag.id) {
        if (!actor || !gas_tag_matches(heard->tag, filter->tag)) return false;
        const int64_t after = (int64_t)gasi_tag_count(world, actor, filter->tag);
        const int64_t before = after - (int64_t)(heard->value - heard->old_value);
        heard->kind = gasi_tag_notice_kind(before, after);
        heard->tag = filter->tag;
        heard->old_value = (double)before;
        heard->value = (double)after;
    }
    return gasi_set_has(&filter->kinds, GAS_NOTICE_TAG_COUNT) ||
           gasi_set_has(&filter->kinds, heard->kind);
}

bool gasi_filter_passes(const gas_world *world, const gasi_filter *filter, const gas_notice *notice,
                        const gasi_def *subject, gas_notice *heard) {
    const gas_defs *defs = world->defs;
    const bool is_of_tag = gasi_mask_has(GASI_TAG_NOTICES, notice->kind);
    /* A change of any kind in one tag may be of another kind in its parent. */
    const bool has_kind = is_of_tag ? gasi_mask_of_set(&filter->kinds) & GASI_TAG_NOTICES
                                    : gasi_set_has(&filter->kinds, notice->kind);
    if (!has_kind ||
        (filter->attribute &&
         notice->attribute.id != gasi_handle_at(defs, GAS_KIND_ATTRIBUTE, filter->attribute)) ||
        (filter->effect && gasi_id_of(notice->effect.id) != filter->effect) ||
        (filter->ability && gasi_id_of(notice->ability.id) != filter->ability))
        return false;
    *heard = *notice;
    if (is_of_tag) return tag_change_passes(world, filter, heard);
    if (!filter->tag.id) return true;
    if (notice->tag.id) return gas_tag_matches(notice->tag, filter->tag);
    return subject && gasi_tags_has(subject->tags, filter->tag);
}
