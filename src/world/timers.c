/* Buckets of timers. Many timers share an instant, so most cost two links and no heap operation. */
#include "world/timers.h"

/* The head of a ring of timers. It is freed when it is empty. */
typedef struct bucket {
    gasi_links links;
    uint64_t key; /* The instant, then the phase. */
    uint32_t place;
    uint32_t schedule;
    bool unsorted;
} bucket;

typedef struct heap_item {
    uint64_t key;
    gasi_ref bucket;
} heap_item;

enum { PHASE_BITS = 2 };

static gasi_links *links_at(const gas_world *world, gasi_ref ref) {
    return gasi_at(&world->heap, ref);
}

/* No actor owns a bucket, and a timer's neighbours are other actors'. So whatever is written here
 * is marked here, but for the schedules and their heaps, which each snapshot copies. */
static gasi_links *links_to_edit(const gas_world *world, gasi_ref ref) {
    gasi_heap_mark_unit(&world->heap, ref);
    return links_at(world, ref);
}

static bucket *bucket_to_edit(const gas_world *world, gasi_ref ref) {
    if (GASI_UNLIKELY(world->heap.log.tracked)) {
        gasi_heap_mark_unit(&world->heap, ref);
        gasi_heap_mark_unit(&world->heap, ref + 1);
    }
    return gasi_at(&world->heap, ref);
}

_Static_assert(sizeof(bucket) <= 2 * (size_t)GASI_UNIT, "bucket_to_edit marks two units");

static gasi_ref *recent_for(gasi_schedule *schedule, uint64_t key) {
    return &schedule->recent[key * GASI_GOLDEN >> (64 - GASI_RECENT_BITS)];
}

static void put(const gas_world *world, heap_item *items, size_t place, heap_item item) {
    items[place] = item;
    bucket_to_edit(world, item.bucket)->place = (uint32_t)place;
}

/* Fills the hole at `place` with `item`, moving it up or down as it needs. */
static void sift(const gas_world *world, const gasi_vec *heap, size_t place, heap_item item) {
    heap_item *items = gasi_vec_items(&world->heap, heap);
    for (; place && items[(place - 1) / 2].key > item.key; place = (place - 1) / 2)
        put(world, items, place, items[(place - 1) / 2]);
    for (size_t child; (child = 2 * place + 1) < heap->count; place = child) {
        child += child + 1 < heap->count && items[child + 1].key < items[child].key;
        if (items[child].key >= item.key) break;
        put(world, items, place, items[child]);
    }
    put(world, items, place, item);
}

static gasi_ref make_bucket(gas_world *world, uint32_t index, uint64_t key) {
    gasi_vec *heap = &gasi_schedule_at(world, index)->buckets;
    const gasi_ref ref = gasi_vec_reserve(&world->heap, heap, 1, sizeof(heap_item))
                             ? gasi_heap_take(&world->heap, sizeof(bucket))
                             : 0;
    if (!ref) {
        gasi_no_memory(world);
        return 0;
    }
    *(bucket *)gasi_at(&world->heap, ref) = (bucket){{ref, ref}, key, .schedule = index};
    sift(world, heap, heap->count++, (heap_item){key, ref});
    return ref;
}

static void free_bucket(gas_world *world, gasi_ref ref) {
    const bucket *freed = gasi_at(&world->heap, ref);
    gasi_schedule *schedule = gasi_schedule_at(world, freed->schedule);
    gasi_ref *recent = recent_for(schedule, freed->key);
    if (*recent == ref) *recent = 0;
    gasi_vec *heap = &schedule->buckets;
    const heap_item last = ((heap_item *)gasi_vec_items(&world->heap, heap))[--heap->count];
    if (last.bucket != ref) sift(world, heap, freed->place, last);
    gasi_heap_give(&world->heap, ref, sizeof *freed);
}

void gasi_schedule_add(gas_world *world, uint32_t schedule, gas_time instant, gasi_timer *timer) {
    const uint64_t key = (uint64_t)instant << PHASE_BITS | timer->phase;
    gasi_ref *recent = recent_for(gasi_schedule_at(world, schedule), key);
    if (!*recent || ((bucket *)gasi_at(&world->heap, *recent))->key != key)
        *recent = make_bucket(world, schedule, key);
    if (!*recent) return;
    bucket *head = bucket_to_edit(world, *recent);
    gasi_links *last = links_to_edit(world, head->links.previous);
    if (last != &head->links && ((gasi_timer *)(void *)last)->order >= timer->order)
        head->unsorted = true;
    timer->links = (gasi_links){*recent, head->links.previous};
    last->next = head->links.previous = gasi_record_of_timer(timer)->self + timer->back;
}

void gasi_schedule_remove(gas_world *world, gasi_timer *timer) {
    const gasi_links links = timer->links;
    timer->links.next = 0;
    if (links.next == links.previous) {
        free_bucket(world, links.next);
        return;
    }
    links_to_edit(world, links.next)->previous = links.previous;
    links_to_edit(world, links.previous)->next = links.next;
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
    while ((*rest = links_at(world, last)->next) && !goes_before(world, *rest, last))
        last = *rest;
    links_at(world, last)->next = 0;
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
            tail = &links_at(world, *lower)->next;
            *lower = *tail;
        }
        *tail = left ? left : right;
    }
    return sorted;
}

/* Most that are not in order are nearly so, which costs little more than one pass. */
static void sort_bucket(const gas_world *world, gasi_ref ref) {
    bucket *head = bucket_to_edit(world, ref);
    gasi_ref rest = head->links.next;
    links_at(world, head->links.previous)->next = 0;
    head->links.next = merge_sort(world, &rest, 32);
    gasi_ref previous = ref;
    for (gasi_ref at = head->links.next; at; previous = at, at = links_at(world, at)->next)
        links_to_edit(world, at)->previous = previous;
    links_at(world, previous)->next = ref;
    head->links.previous = previous;
    head->unsorted = false;
}

static void merge_buckets(gas_world *world, gasi_ref into, gasi_ref from) {
    bucket *head = bucket_to_edit(world, into);
    const gasi_links ring = *links_at(world, from);
    links_to_edit(world, head->links.previous)->next = ring.next;
    links_to_edit(world, ring.next)->previous = head->links.previous;
    links_to_edit(world, ring.previous)->next = into;
    head->links.previous = ring.previous;
    head->unsorted = true;
    free_bucket(world, from);
}

void gasi_mark_schedules(gas_world *world) {
    const gasi_vec *schedules = &world->root.schedules;
    gasi_heap_mark(&world->heap, schedules->items, schedules->capacity * sizeof(gasi_schedule));
    for (uint32_t index = 0; index < schedules->count; index++) {
        const gasi_vec *heap = &gasi_schedule_at(world, index)->buckets;
        gasi_heap_mark(&world->heap, heap->items, heap->capacity * sizeof(heap_item));
    }
}

size_t gasi_count_schedules(const gas_world *world, size_t *timers) {
    size_t units = 0;
    for (uint32_t index = 0; index < world->root.schedules.count; index++) {
        const gasi_vec *heap = &gasi_schedule_at(world, index)->buckets;
        const heap_item *items = gasi_vec_items(&world->heap, heap);
        units += gasi_heap_block_units(heap->capacity * sizeof *items) +
                 heap->count * gasi_units(sizeof(bucket));
        for (size_t i = 0; i < heap->count; i++)
            for (gasi_ref at = items[i].bucket;
                 (at = links_at(world, at)->next) != items[i].bucket;)
                ++*timers;
    }
    return units;
}

GASI_ALWAYS_INLINE gasi_timer *first_due(gas_world *world, uint32_t schedule, gas_time limit) {
    gasi_schedule *line = gasi_schedule_at(world, schedule);
    const heap_item *items = gasi_vec_items(&world->heap, &line->buckets);
    if (!line->buckets.count || (gas_time)(items->key >> PHASE_BITS) > limit) return NULL;
    for (size_t child = 1; child <= 2; child++)
        while (child < line->buckets.count && items[child].key == items->key)
            merge_buckets(world, items->bucket, items[child].bucket);
    const bucket *head = gasi_at(&world->heap, items->bucket);
    if (head->unsorted) sort_bucket(world, items->bucket);
    line->now = (gas_time)(items->key >> PHASE_BITS);
    return gasi_at(&world->heap, head->links.next);
}

static const gasi_actor *owner_at(const gas_world *world, gasi_ref timer) {
    return gasi_owner_of(world, gasi_record_of_timer(gasi_at(&world->heap, timer)));
}

/* In a crowd, a timer's time goes on fetching its actor. So this asks ahead for the actor of the
 * one after next, and among effects for the next one's attributes. */
GASI_ALWAYS_INLINE void fetch_ahead(const gas_world *world, const gasi_timer *timer) {
    enum { CACHE_LINE = 64 };
    const gasi_links first = timer->links;
    const gasi_ref end = first.previous;
    if (first.next == end) return;
    const gasi_ref third = links_at(world, first.next)->next;
    if (timer->list == GASI_EFFECTS) {
        const char *rows = gasi_rows(world, owner_at(world, first.next), GASI_ATTRIBUTES);
        GASI_PREFETCH(rows);
        GASI_PREFETCH(rows + CACHE_LINE);
    }
    if (third == end) return;
    const char *actor = (const char *)owner_at(world, third);
    for (size_t offset = 0; offset < sizeof(gasi_actor); offset += CACHE_LINE)
        GASI_PREFETCH(actor + offset);
}

gasi_timer *gasi_schedule_next(gas_world *world, uint32_t schedule, gas_time limit) {
    gasi_timer *timer = first_due(world, schedule, limit);
    if (!timer) return NULL;
    fetch_ahead(world, timer);
    gasi_schedule_remove(world, timer);
    return timer;
}

gas_time gasi_schedule_first(const gas_world *world, uint32_t schedule) {
    const gasi_vec *heap = &gasi_schedule_at(world, schedule)->buckets;
    const heap_item *items = gasi_vec_items(&world->heap, heap);
    return heap->count ? (gas_time)(items->key >> PHASE_BITS) : GAS_FOREVER;
}

gasi_timer *gasi_timer_due_now(gas_world *world, uint32_t schedule) {
    return first_due(world, schedule, gasi_schedule_at(world, schedule)->now);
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
    links_at(world, last->links.next)->previous = gasi_record_of_timer(last)->self + last->back;
    first->links.next = second;
}
