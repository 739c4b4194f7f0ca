/* Putting timers into buckets, taking them out, and keeping each bucket in order. */
#include "world/buckets.h"

GASI_ALWAYS_INLINE gasi_bucket *bucket_to_edit(const gas_world *world, gasi_ref ref) {
    if (GASI_UNLIKELY(world->heap.log.tracked)) {
        gasi_heap_mark_unit(&world->heap, ref);
        gasi_heap_mark_unit(&world->heap, ref + 1);
    }
    return gasi_at(&world->heap, ref);
}

_Static_assert(sizeof(gasi_bucket) <= 2 * (size_t)GASI_UNIT, "bucket_to_edit marks two units");

static bool is_empty(const gas_world *world, gasi_ref ref) {
    return gasi_links_at(world, ref)->next == ref;
}

/* As gasi_sift_down. */
GASI_ALWAYS_INLINE void sift_up(gasi_bucket_item *items, size_t place, gasi_bucket_item item) {
    for (size_t parent; place && items[parent = (place - 1) / 2].key > item.key; place = parent)
        items[place] = items[parent];
    items[place] = item;
}

static void drop_leading_empties(gas_world *world, gasi_schedule *schedule) {
    gasi_bucket_item *items = gasi_vec_items(&world->heap, &schedule->buckets);
    for (; schedule->empty && is_empty(world, items->bucket); schedule->empty--)
        gasi_drop_bucket(world, schedule, items, 0);
}

GASI_NOINLINE static void drop_all_empties(gas_world *world, gasi_schedule *schedule) {
    gasi_bucket_item *items = gasi_vec_items(&world->heap, &schedule->buckets);
    uint32_t kept = 0;
    for (size_t i = 0; i < schedule->buckets.count; i++) {
        if (is_empty(world, items[i].bucket))
            gasi_free_bucket(world, schedule, items[i]);
        else
            sift_up(items, kept++, items[i]);
    }
    schedule->buckets.count = kept;
    schedule->empty = 0;
}

/* The timer's reference. */
static gasi_ref ref_of(const gasi_timer *timer) {
    return gasi_record_of_timer(timer)->self + timer->back;
}

/* The heap has room. */
GASI_ALWAYS_INLINE void start_bucket(gas_world *world, uint32_t index, gasi_bucket_item item,
                                     gasi_timer *timer) {
    gasi_schedule *schedule = gasi_schedule_at(world, index);
    gasi_bucket *head = bucket_to_edit(world, item.bucket);
    head->links.next = head->links.previous = ref_of(timer);
    head->key = item.key;
    head->schedule = index;
    head->unsorted = false;
    timer->links = (gasi_links){item.bucket, item.bucket};
    *gasi_recent_bucket(schedule, item.key) = item.bucket;
    sift_up(gasi_vec_items(&world->heap, &schedule->buckets), schedule->buckets.count++, item);
}

GASI_NOINLINE static void allocate_bucket(gas_world *world, uint32_t index, uint64_t key,
                                          gasi_timer *timer) {
    gasi_vec *heap = &gasi_schedule_at(world, index)->buckets;
    const gasi_ref ref = gasi_vec_reserve(&world->heap, heap, 1, sizeof(gasi_bucket_item))
                             ? gasi_heap_take(&world->heap, sizeof(gasi_bucket))
                             : 0;
    if (ref)
        start_bucket(world, index, (gasi_bucket_item){key, ref}, timer);
    else
        gasi_no_memory(world);
}

GASI_ALWAYS_INLINE void join_bucket(const gas_world *world, gasi_schedule *schedule, gasi_ref ref,
                                    gasi_timer *timer) {
    gasi_bucket *head = bucket_to_edit(world, ref);
    gasi_links *last = gasi_links_to_edit(world, head->links.previous);
    if (last == &head->links)
        schedule->empty--;
    else if (((gasi_timer *)(void *)last)->order >= timer->order)
        head->unsorted = true;
    timer->links = (gasi_links){ref, head->links.previous};
    last->next = head->links.previous = ref_of(timer);
}

/* `recent` may be 0, or have another key. */
GASI_NOINLINE static void join_or_allocate(gas_world *world, uint32_t index, uint64_t key,
                                           gasi_timer *timer, gasi_ref recent) {
    if (recent && ((gasi_bucket *)gasi_at(&world->heap, recent))->key == key)
        join_bucket(world, gasi_schedule_at(world, index), recent, timer);
    else
        allocate_bucket(world, index, key, timer);
}

GASI_ALWAYS_INLINE void add(gas_world *world, uint32_t index, gas_time instant, gasi_timer *timer) {
    gasi_schedule *schedule = gasi_schedule_at(world, index);
    const uint64_t key = (uint64_t)instant << GASI_PHASE_BITS | timer->phase;
    const gasi_ref recent = *gasi_recent_bucket(schedule, key);
    if (recent || schedule->buckets.count == schedule->buckets.capacity ||
        world->heap.log.tracked || !gasi_heap_has_free(&world->heap, sizeof(gasi_bucket)))
        join_or_allocate(world, index, key, timer, recent);
    else
        start_bucket(world, index,
                     (gasi_bucket_item){key, gasi_heap_take(&world->heap, sizeof(gasi_bucket))},
                     timer);
}

void gasi_schedule_add(gas_world *world, uint32_t schedule, gas_time instant, gasi_timer *timer) {
    add(world, schedule, instant, timer);
}

GASI_NOINLINE void gasi_timer_place_at(gas_world *world, gasi_timer *timer, gas_time instant) {
    add(world, 0, instant, timer);
}

void gasi_timer_place(gas_world *world, const gasi_actor *actor, gasi_timer *timer) {
    const gasi_clock *clock = &actor->clock;
    const gas_time instant = clock->since + (timer->due - clock->at);
    /* Fast path for one that is due later, on a clock that keeps the world's pace. */
    if (GASI_UNLIKELY(timer->links.next) ||
        GASI_UNLIKELY(!gasi_is_in_step(world, actor, timer->clock)) ||
        GASI_UNLIKELY(instant < gasi_schedule_at(world, 0)->now) ||
        GASI_UNLIKELY((uint64_t)(timer->due | instant) >= GASI_LAST_READING))
        gasi_timer_place_slowly(world, actor, timer);
    else
        gasi_timer_place_at(world, timer, instant);
}

GASI_ALWAYS_INLINE void drop_first(gas_world *world, gasi_schedule *schedule,
                                   gasi_bucket_item *items) {
    gasi_drop_bucket(world, schedule, items, 0);
    if (GASI_UNLIKELY(schedule->empty)) drop_leading_empties(world, schedule);
}

void gasi_schedule_remove(gas_world *world, gasi_timer *timer) {
    const gasi_ref ref = timer->links.next;
    if (!gasi_unlink_timer(world, timer)) return;
    gasi_bucket *head = gasi_at(&world->heap, ref);
    gasi_schedule *schedule = gasi_schedule_at(world, head->schedule);
    gasi_bucket_item *items = gasi_vec_items(&world->heap, &schedule->buckets);
    if (items->bucket == ref) {
        drop_first(world, schedule, items);
        return;
    }
    bucket_to_edit(world, ref)->links = (gasi_links){ref, ref};
    head->unsorted = false;
    if (++schedule->empty > schedule->buckets.count / 2) drop_all_empties(world, schedule);
}

/* Orders are equal only between an actor that was copied in and the others. */
static bool goes_before(const gas_world *world, gasi_ref a, gasi_ref b) {
    const gasi_timer *first = gasi_at(&world->heap, a);
    const gasi_timer *second = gasi_at(&world->heap, b);
    if (first->order != second->order) return first->order < second->order;
    return gasi_slot_of(gasi_owner_of(world, gasi_record_of_timer(first))->handle) <
           gasi_slot_of(gasi_owner_of(world, gasi_record_of_timer(second))->handle);
}

/* Takes those that are in order off the front of `*rest`, a list that ends at 0. */
static gasi_ref take_run(const gas_world *world, gasi_ref *rest) {
    const gasi_ref first = *rest;
    gasi_ref last = first;
    while ((*rest = gasi_links_at(world, last)->next) && !goes_before(world, *rest, last))
        last = *rest;
    gasi_links_at(world, last)->next = 0;
    return first;
}

/* Takes up to 2^depth runs off the front of `*rest`, and returns them as a sorted list. */
static gasi_ref merge_sort(const gas_world *world, gasi_ref *rest, unsigned depth) {
    gasi_ref sorted = take_run(world, rest);
    for (unsigned merged = 0; merged < depth && *rest; merged++) {
        gasi_ref left = sorted;
        gasi_ref right = merge_sort(world, rest, merged);
        gasi_ref *tail = &sorted;
        while (left && right) {
            gasi_ref *lower = goes_before(world, right, left) ? &right : &left;
            *tail = *lower;
            tail = &gasi_links_at(world, *lower)->next;
            *lower = *tail;
        }
        *tail = left ? left : right;
    }
    return sorted;
}

/* Most that are not in order are nearly so, which costs little more than one pass. */
static void sort_bucket(const gas_world *world, gasi_ref ref) {
    gasi_bucket *head = bucket_to_edit(world, ref);
    gasi_ref rest = head->links.next;
    gasi_links_at(world, head->links.previous)->next = 0;
    head->links.next = merge_sort(world, &rest, 32);
    gasi_ref previous = ref;
    for (gasi_ref at = head->links.next; at; previous = at, at = gasi_links_at(world, at)->next)
        gasi_links_to_edit(world, at)->previous = previous;
    gasi_links_at(world, previous)->next = ref;
    head->links.previous = previous;
    head->unsorted = false;
}

/* The child's timers join those of the first bucket, which has the same key. */
static void merge_child(gas_world *world, gasi_schedule *schedule, gasi_bucket_item *items,
                        size_t child) {
    gasi_bucket *head = bucket_to_edit(world, items->bucket);
    const gasi_links ring = *gasi_links_at(world, items[child].bucket);
    if (is_empty(world, items[child].bucket)) {
        schedule->empty--;
    } else {
        gasi_links_to_edit(world, head->links.previous)->next = ring.next;
        gasi_links_to_edit(world, ring.next)->previous = head->links.previous;
        gasi_links_to_edit(world, ring.previous)->next = items->bucket;
        head->links.previous = ring.previous;
        head->unsorted = true;
    }
    gasi_drop_bucket(world, schedule, items, child);
}

void gasi_mark_schedules(gas_world *world) {
    const gasi_vec *schedules = &world->root.schedules;
    gasi_heap_mark(&world->heap, schedules->items, schedules->capacity * sizeof(gasi_schedule));
    for (uint32_t index = 0; index < schedules->count; index++) {
        const gasi_vec *heap = &gasi_schedule_at(world, index)->buckets;
        gasi_heap_mark(&world->heap, heap->items, heap->capacity * sizeof(gasi_bucket_item));
    }
}

size_t gasi_count_schedules(const gas_world *world, size_t *timers) {
    size_t units = 0;
    for (uint32_t index = 0; index < world->root.schedules.count; index++) {
        const gasi_vec *heap = &gasi_schedule_at(world, index)->buckets;
        const gasi_bucket_item *items = gasi_vec_items(&world->heap, heap);
        units += gasi_heap_block_units(heap->capacity * sizeof *items) +
                 heap->count * gasi_units(sizeof(gasi_bucket));
        for (size_t i = 0; i < heap->count; i++)
            for (gasi_ref at = items[i].bucket;
                 (at = gasi_links_at(world, at)->next) != items[i].bucket;)
                ++*timers;
    }
    return units;
}

/* Puts all the timers that have the first key into one bucket, in order. */
static void gather_first(gas_world *world, gasi_schedule *schedule) {
    gasi_bucket_item *items = gasi_vec_items(&world->heap, &schedule->buckets);
    for (size_t child = 1; child <= 2; child++)
        while (gasi_is_twin_of_first(schedule, items, child))
            merge_child(world, schedule, items, child);
    const gasi_bucket *head = gasi_at(&world->heap, items->bucket);
    if (head->unsorted) sort_bucket(world, items->bucket);
}

gasi_timer *gasi_tidy_and_take(gas_world *world, gasi_schedule *schedule) {
    gather_first(world, schedule);
    gasi_timer *timer =
        gasi_take_first_timer(world, schedule, gasi_vec_items(&world->heap, &schedule->buckets));
    drop_leading_empties(world, schedule);
    return timer;
}

gas_time gasi_schedule_first(const gas_world *world, uint32_t schedule) {
    const gasi_vec *heap = &gasi_schedule_at(world, schedule)->buckets;
    const gasi_bucket_item *items = gasi_vec_items(&world->heap, heap);
    return heap->count ? (gas_time)(items->key >> GASI_PHASE_BITS) : GAS_FOREVER;
}

gasi_timer *gasi_timer_due_now(gas_world *world, uint32_t index) {
    gasi_schedule *schedule = gasi_schedule_at(world, index);
    if (!gasi_is_due_by(world, schedule, schedule->now)) return NULL;
    gather_first(world, schedule);
    return gasi_first_timer(world, schedule, gasi_vec_items(&world->heap, &schedule->buckets));
}

/* The first is moved as any timer is, and the rest are then hung behind it. */
void gasi_put_off_timers(gas_world *world, uint32_t schedule, gasi_timer *first, gasi_timer *last,
                         gas_time by) {
    const gasi_ref second = first->links.next;
    first->links.next = last->links.next;
    gasi_schedule_remove(world, first);
    gasi_schedule_add(world, schedule, gasi_schedule_at(world, schedule)->now + by, first);
    if (first == last || !first->links.next) return;
    last->links.next = first->links.next;
    gasi_links_at(world, last->links.next)->previous = ref_of(last);
    first->links.next = second;
}
