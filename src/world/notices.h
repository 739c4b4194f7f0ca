/* Announcing what happened, to the host and to whatever in the world listens. */
#ifndef GASI_WORLD_NOTICES_H
#define GASI_WORLD_NOTICES_H

#include "world/records.h"

#define GASI_TAG_NOTICES (GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED) | GAS_ON(TAG_COUNT))

static inline gas_notice_kind gasi_tag_notice_kind(int64_t before, int64_t after) {
    return !before ? GAS_NOTICE_TAG_ADDED : after ? GAS_NOTICE_TAG_COUNT : GAS_NOTICE_TAG_REMOVED;
}

bool gasi_grow_outbox(gas_world *world);

/* A notice to fill in and announce, or NULL if nobody wants it. Run nothing in between. */
GASI_ALWAYS_INLINE gas_notice *gasi_notice_from(gas_world *world, const gasi_actor *actor,
                                                gas_notice_kind kind, gas_actor source) {
    if (!((world->wanted | actor->listening) >> kind & 1)) {
        const gasi_actor *sender = gasi_actor_of(world, source);
        if (!sender || !(sender->listening >> kind & 1)) return NULL;
    }
    const gasi_array *notices = &world->outbox->notices;
    if (GASI_UNLIKELY(notices->count == notices->capacity) && !gasi_grow_outbox(world)) return NULL;
    gas_notice *notice = (gas_notice *)notices->items + notices->count;
    gasi_zero(notice, sizeof *notice);
    notice->kind = kind;
    notice->time = world->now;
    notice->actor = actor->handle;
    notice->source = source;
    return notice;
}

GASI_ALWAYS_INLINE gas_notice *gasi_notice(gas_world *world, const gasi_actor *actor,
                                           gas_notice_kind kind) {
    return gasi_notice_from(world, actor, kind, (gas_actor){0});
}

/* `subject` is the effect or ability that it is about, or NULL. What the notice points to need last
 * only until this returns. */
void gasi_announce(gas_world *world, gasi_actor *actor, gas_notice *notice,
                   const gasi_def *subject);
/* Makes the notice point to copies in the arena. False when out of memory, which it has reported.
 */
bool gasi_keep_notice(gas_world *world, gasi_arena *arena, gas_notice *notice);
void gasi_clear_outbox(gasi_outbox *outbox);
bool gasi_grow_occurrences(gas_world *world);
void gasi_free_outboxes(gas_world *world);

/* What a listener or a task wants to hear. A zero field passes everything. */
typedef struct gasi_filter {
    uint64_t kinds;
    gas_tag tag;
    uint32_t attribute;
    uint32_t effect;
    uint32_t ability;
    bool as_source;
} gasi_filter;

/* The bits that it needs in an actor's `listening`. */
static inline uint64_t gasi_filter_bits(const gasi_filter *filter) {
    return (filter->kinds & GASI_NOTICE_BITS) |
           (filter->kinds & GASI_TAG_NOTICES ? GASI_TAG_NOTICES : 0) |
           (filter->as_source ? GASI_LISTEN_SOURCE : 0);
}

/* If it passes, `heard` is the notice as this filter sees it. */
bool gasi_filter_passes(const gas_world *world, const gasi_filter *filter, const gas_notice *notice,
                        const gasi_def *subject, gas_notice *heard);

#endif
