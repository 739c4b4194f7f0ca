/* Announcing what happened, to the host and to whatever in the world listens. */
#ifndef GASI_WORLD_NOTICES_H
#define GASI_WORLD_NOTICES_H

#include "world/contexts.h"

#define GASI_TAG_NOTICES (GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED) | GAS_ON(TAG_COUNT))

static inline gas_notice_kind gasi_tag_notice_kind(int64_t before, int64_t after) {
    return !before ? GAS_NOTICE_TAG_ADDED : after ? GAS_NOTICE_TAG_COUNT : GAS_NOTICE_TAG_REMOVED;
}

/* Makes room for this many more. False when out of memory, which only the second reports. */
bool gasi_reserve_notices(gas_world *world, size_t more);
GASI_COLD bool gasi_grow_outbox(gas_world *world);
/* For each of the host's advances, before it starts. Drops notices that have waited too long. */
void gasi_age_notices(gas_world *world);

/* A notice to fill in and announce, or NULL if nobody wants it. Run nothing in between. It has no
 * `key` until then. */
GASI_ALWAYS_INLINE gas_notice *gasi_notice_from(gas_world *world, const gasi_actor *actor,
                                                gas_notice_kind kind, gas_actor source) {
    if (GASI_UNLIKELY(!gasi_set_has(&world->wanted, kind)) &&
        !gasi_mask_has(world->root.heard_elsewhere | actor->listening | world->watched, kind))
        return NULL;
    const gasi_array *notices = &world->outbox.notices;
    if (GASI_UNLIKELY(notices->count == notices->capacity) && !gasi_grow_outbox(world)) return NULL;
    gas_notice *notice = (void *)((char *)notices->items + notices->count * world->notice_bytes);
    GASI_ASSUME(notice);
    /* Member by member, so that the compiler drops each zero that the caller writes over. */
    notice->kind = kind;
    notice->reason = 0;
    notice->time = world->now;
    notice->actor = actor->handle;
    notice->source = source;
    notice->tag = (gas_tag){0};
    notice->effect.id = notice->ability.id = notice->attribute.id = 0;
    notice->context = NULL;
    notice->run.actor.id = notice->run.serial = 0;
    notice->old_value = notice->value = notice->amount = notice->level = 0;
    memset(&notice->predicted, 0, sizeof *notice - offsetof(gas_notice, predicted));
    return notice;
}

GASI_ALWAYS_INLINE gas_notice *gasi_notice(gas_world *world, const gasi_actor *actor,
                                           gas_notice_kind kind) {
    return gasi_notice_from(world, actor, kind, (gas_actor){0});
}

/* What happened to whom. A refusal changes nothing, not even the count of calls, so only its time
 * tells it from the next. */
GASI_ALWAYS_INLINE uint64_t gasi_happening_of(const gasi_actor *actor, const gas_notice *notice,
                                              const gasi_def *subject) {
    const uint64_t refusals = GAS_ON(EFFECT_REFUSED) | GAS_ON(ABILITY_REFUSED);
    uint64_t what = notice->kind * GASI_GOLDEN ^ (uint64_t)notice->tag.id << 32 ^
                    (uint32_t)notice->attribute.id;
    if (subject) what ^= subject->name_hash;
    if (gasi_mask_has(refusals, notice->kind)) what += (uint64_t)notice->time * GASI_GOLDEN;
    what = (what + actor->identity) * 0xD1342543DE82EF95U;
    return what << 24 | what >> 40; /* Tables look at the low bits, and a product's are poor. */
}

/* Whether anything but the host may want it, or it points to something that must be copied. */
GASI_ALWAYS_INLINE bool gasi_is_more_than_news(const gas_world *world, const gasi_actor *actor,
                                               const gas_notice *notice) {
    const uint64_t heard = actor->listening | world->tapped;
    return GASI_UNLIKELY(gasi_mask_has(heard, notice->kind)) ||
           (GASI_UNLIKELY(notice->context) && notice->context != world->outbox.shared);
}

/* The first happening in a chain that has this low byte takes a slot of `firsts`, as its sum with
 * the chain's number. So the slot's low byte says whether it is taken. An old one may seem to be,
 * which costs only time. False if it is, and so this may be a repeat. */
GASI_ALWAYS_INLINE bool gasi_note_first(gas_world *world, uint64_t happening) {
    uint64_t *slot = &world->firsts[(uint8_t)happening];
    const uint64_t entry = happening + world->chain.number;
    if (GASI_UNLIKELY((uint8_t)*slot == (uint8_t)entry)) return false;
    *slot = entry;
    return true;
}

void gasi_announce_slowly(gas_world *world, gasi_actor *actor, gas_notice *notice,
                          const gasi_def *subject);

/* `subject` is the effect or ability that it is about, or NULL. What the notice points to need last
 * only until this returns. Most notices are only for the host, and are no repeat in their chain. */
GASI_ALWAYS_INLINE void gasi_announce(gas_world *world, gasi_actor *actor, gas_notice *notice,
                                      const gasi_def *subject) {
    const uint64_t happening = gasi_happening_of(actor, notice, subject);
    if (gasi_is_more_than_news(world, actor, notice) || !gasi_note_first(world, happening)) {
        gasi_announce_slowly(world, actor, notice, subject);
        return;
    }
    notice->key = world->chain.key + happening;
    world->outbox.notices.count++;
}

/* For a context that several notices are about to point to. Gives one that is equal, and lasts to
 * the end of the call. That is usually a copy in the outbox, which those notices then share. If no
 * notice has come since the last copy it makes none, so the arena grows only with them. */
GASI_ALWAYS_INLINE const gas_context *gasi_share_context(gas_world *world,
                                                         const gas_context *context) {
    gasi_outbox *outbox = &world->outbox;
    if (context == outbox->shared || outbox->shared_at == outbox->notices.count + 1) return context;
    const gas_context *copy = gasi_context_in(world, &outbox->arena, context);
    if (!copy) return context;
    outbox->shared_at = outbox->notices.count + 1;
    return outbox->shared = copy;
}

/* The same for one that is in a box. `view` holds it if there is no copy. */
GASI_ALWAYS_INLINE const gas_context *gasi_share_stored_context(gas_world *world, gasi_ref box,
                                                                gas_context *view) {
    gasi_outbox *outbox = &world->outbox;
    const gasi_stored_context *stored = gasi_at(&world->heap, box);
    const bool is_bare = !stored->has_data && outbox->shared_at != outbox->notices.count + 1;
    gasi_whole_context *copy = is_bare ? gasi_arena_take(&outbox->arena, sizeof *copy) : NULL;
    if (GASI_UNLIKELY(!copy))
        return gasi_share_context(world, gasi_unpack_context(world, stored, view));
    *copy = (gasi_whole_context){
        {stored->instigator, stored->causer, stored->has_hit ? &copy->hit : NULL, NULL},
        stored->hit};
    outbox->shared_at = outbox->notices.count + 1;
    return outbox->shared = &copy->context;
}

/* Both steps in one, for a notice that is rare enough to be built before anyone is known to want
 * it. This gives it its time and its actor. */
void gasi_publish(gas_world *world, gasi_actor *actor, const gas_notice *notice);

/* A station and a sync test must see `every_kind`. Otherwise a kind is announced the slow way
 * only if it points to something that must be copied, or may be heard by other than its actor. */
void gasi_tap_notices(gas_world *world, bool every_kind);

/* Makes the notice point to copies in the arena. False when out of memory, which it has reported.
 */
bool gasi_keep_notice(gas_world *world, gasi_arena *arena, gas_notice *notice);
void gasi_clear_outbox(gasi_outbox *outbox);
bool gasi_grow_occurrences(gas_world *world);
void gasi_free_outbox(gasi_outbox *outbox);
void gasi_free_notices(gas_world *world);

/* What a listener or a task wants to hear. A zero field passes everything. */
typedef struct gasi_filter {
    gasi_notice_set kinds;
    gas_tag tag;
    uint32_t attribute;
    uint32_t effect;
    uint32_t ability;
    bool as_source;
} gasi_filter;

/* The filter's tag in brief. A list of filters keeps it at hand, to pass over most of them. */
static inline uint32_t gasi_topic_of(const gasi_filter *filter) {
    return filter->tag.id ? (uint32_t)filter->tag.span << 16 | filter->tag.id : UINT32_MAX << 16;
}

/* False only if the filter would not pass the notice. */
static inline bool gasi_is_on_topic(const gas_notice *notice, uint32_t topic) {
    return !notice->tag.id || (uint16_t)(notice->tag.id - topic) < topic >> 16;
}

/* The bits that it needs in an actor's `listening`. */
static inline uint64_t gasi_filter_bits(const gasi_filter *filter) {
    const uint64_t kinds = gasi_mask_of_set(&filter->kinds);
    return kinds | (kinds & GASI_TAG_NOTICES ? GASI_TAG_NOTICES : 0) |
           (filter->as_source ? GASI_LISTEN_SOURCE : 0);
}

static inline void gasi_listen_for(gas_world *world, gasi_actor *actor, const gasi_filter *filter) {
    actor->listening |= gasi_filter_bits(filter);
    if (!filter->as_source) return;
    world->root.heard_elsewhere |= gasi_mask_of_set(&filter->kinds);
    world->tapped |= world->root.heard_elsewhere;
}

/* If it passes, `heard` is the notice as this filter sees it. */
bool gasi_filter_passes(const gas_world *world, const gasi_filter *filter, const gas_notice *notice,
                        const gasi_def *subject, gas_notice *heard);

#endif
