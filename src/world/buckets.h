/* Buckets of timers. Many timers share an instant, so most cost two links and no heap operation.
 *
 * A bucket does not know its place in the heap, so moving it there writes nothing else. One that
 * empties therefore stays until it is the first, or until most are empty and all those go at once.
 * What an advance needs for each timer is inline here, and timers.c has the rest. */
#ifndef GASI_WORLD_BUCKETS_H
#define GASI_WORLD_BUCKETS_H

#include "world/timers.h"

/* The head of a ring of timers. */
typedef struct gasi_bucket {
    gasi_links links;
    uint64_t key;
    uint32_t schedule;
    bool unsorted;
} gasi_bucket;

static inline gasi_links *gasi_links_at(const gas_world *world, gasi_ref ref) {
    return gasi_at(&world->heap, ref);
}

/* No actor owns a bucket, and a timer's neighbours are other actors'. So whatever is written here
 * is marked here, but for the schedules and their heaps, which each snapshot copies. */
GASI_ALWAYS_INLINE gasi_links *gasi_links_to_edit(const gas_world *world, gasi_ref ref) {
    gasi_heap_mark_unit(&world->heap, ref);
    return gasi_links_at(world, ref);
}

static inline gasi_ref *gasi_recent_bucket(gasi_schedule *schedule, uint64_t key) {
    return &schedule->recent[key * GASI_GOLDEN >> (64 - GASI_RECENT_BITS)];
}

/* Fills the hole at `place` with `item`, moving it as it needs. */
GASI_ALWAYS_INLINE void gasi_sift_down(gasi_bucket_item *items, size_t count, size_t place,
                                       gasi_bucket_item item) {
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        if (child + 1 < count && items[child + 1].key < items[child].key) child++;
        if (items[child].key >= item.key) break;
        items[place] = items[child];
    }
    items[place] = item;
}

GASI_ALWAYS_INLINE void gasi_free_bucket(gas_world *world, gasi_schedule *schedule,
                                         gasi_bucket_item item) {
    gasi_ref *recent = gasi_recent_bucket(schedule, item.key);
    if (*recent == item.bucket) *recent = 0;
    gasi_heap_give(&world->heap, item.bucket, sizeof(gasi_bucket));
}

/* For the first, or a child that has the same key. */
GASI_ALWAYS_INLINE void gasi_drop_bucket(gas_world *world, gasi_schedule *schedule,
                                         gasi_bucket_item *items, size_t place) {
    gasi_free_bucket(world, schedule, items[place]);
    const size_t count = --schedule->buckets.count;
    if (count) gasi_sift_down(items, count, place, items[count]);
}

/* Says whether that has emptied its bucket. */
GASI_ALWAYS_INLINE bool gasi_unlink_timer(const gas_world *world, gasi_timer *timer) {
    const gasi_links links = timer->links;
    timer->links.next = 0;
    if (links.next == links.previous) return true;
    gasi_links_to_edit(world, links.next)->previous = links.previous;
    gasi_links_to_edit(world, links.previous)->next = links.next;
    return false;
}

static inline bool gasi_is_twin_of_first(const gasi_schedule *schedule,
                                         const gasi_bucket_item *items, size_t child) {
    return child < schedule->buckets.count && items[child].key == items->key;
}

GASI_ALWAYS_INLINE bool gasi_is_gathered(const gas_world *world, const gasi_schedule *schedule,
                                         const gasi_bucket_item *items) {
    return !((gasi_bucket *)gasi_at(&world->heap, items->bucket))->unsorted &&
           !gasi_is_twin_of_first(schedule, items, 1) && !gasi_is_twin_of_first(schedule, items, 2);
}

/* They have been gathered. */
GASI_ALWAYS_INLINE gasi_timer *gasi_first_timer(const gas_world *world, gasi_schedule *schedule,
                                                const gasi_bucket_item *items) {
    schedule->now = (gas_time)(items->key >> GASI_PHASE_BITS);
    return gasi_at(&world->heap, gasi_links_at(world, items->bucket)->next);
}

static inline const gasi_actor *gasi_owner_of_timer(const gas_world *world, gasi_ref timer) {
    return gasi_owner_of(world, gasi_record_of_timer(gasi_at(&world->heap, timer)));
}

/* In a crowd, a timer's time goes on fetching its actor. So this asks ahead for the actor of the
 * one after next, and among effects for the next one's attributes. */
GASI_ALWAYS_INLINE void gasi_fetch_timers_ahead(const gas_world *world, const gasi_timer *timer) {
    enum { CACHE_LINE = 64 };
    const gasi_links first = timer->links;
    const gasi_ref end = first.previous;
    if (first.next == end) return;
    const gasi_ref third = gasi_links_at(world, first.next)->next;
    if (timer->list == GASI_EFFECTS) {
        const char *rows =
            gasi_rows(world, gasi_owner_of_timer(world, first.next), GASI_ATTRIBUTES);
        GASI_PREFETCH(rows);
        GASI_PREFETCH(rows + CACHE_LINE);
    }
    if (third == end) return;
    const char *actor = (const char *)gasi_owner_of_timer(world, third);
    for (size_t offset = 0; offset < sizeof(gasi_actor); offset += CACHE_LINE)
        GASI_PREFETCH(actor + offset);
}

GASI_ALWAYS_INLINE gasi_timer *gasi_take_first_timer(gas_world *world, gasi_schedule *schedule,
                                                     gasi_bucket_item *items) {
    gasi_timer *timer = gasi_first_timer(world, schedule, items);
    gasi_fetch_timers_ahead(world, timer);
    if (gasi_unlink_timer(world, timer)) gasi_drop_bucket(world, schedule, items, 0);
    return timer;
}

/* As gasi_take_first_timer, for any schedule that has a timer. */
gasi_timer *gasi_tidy_and_take(gas_world *world, gasi_schedule *schedule);

/* Takes off the next timer that is due by `limit`, and moves the schedule to its instant. */
GASI_ALWAYS_INLINE gasi_timer *gasi_schedule_next(gas_world *world, gasi_schedule *schedule,
                                                  gas_time limit) {
    if (!gasi_is_due_by(world, schedule, limit)) return NULL;
    gasi_bucket_item *items = gasi_vec_items(&world->heap, &schedule->buckets);
    if (GASI_UNLIKELY(schedule->empty || !gasi_is_gathered(world, schedule, items)))
        return gasi_tidy_and_take(world, schedule);
    return gasi_take_first_timer(world, schedule, items);
}

#endif
