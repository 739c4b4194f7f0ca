/* Timers live inside records. The world has a schedule for each of its clocks, where they wait in
 * buckets, one for each instant and phase. */
#ifndef GASI_WORLD_TIMERS_H
#define GASI_WORLD_TIMERS_H

#include "world/records.h"

/* The order of timers that are due at one instant. */
typedef enum gasi_phase {
    GASI_STOPPED,
    GASI_PHASE_TICK,
    GASI_PHASE_EXPIRY,
    GASI_PHASE_TASK
} gasi_phase;

/* Clock 0 is the actor's own, and named clocks follow. This one is due at the end of each step. */
enum { GASI_STEP_CLOCK = GAS_MAX_CLOCKS + 1 };

typedef struct gasi_links {
    gasi_ref next; /* 0 while it is on no schedule: stopped, or never due at its clock's rate. */
    gasi_ref previous;
} gasi_links;

typedef struct gasi_timer {
    _Alignas(GASI_UNIT) gasi_links links;
    gas_time due;   /* On its clock. */
    uint64_t order; /* Within a phase, the lowest goes first. */
    uint16_t clock;
    uint8_t phase;
    uint8_t list; /* Of its record... */
    uint8_t back; /* ...which starts this many units before it. */
} gasi_timer;

enum { GASI_RECENT_BITS = 6 };

typedef struct gasi_schedule {
    gas_time now;
    gasi_vec buckets; /* A binary heap. */
    uint32_t empty;   /* How many of them are. The first never is. */
    /* An instant that is not found here gets a second bucket, and the two merge when it is due. */
    gasi_ref recent[1 << GASI_RECENT_BITS];
} gasi_schedule;

/* Schedules are numbered as clocks are, with these two after the named ones. */
static inline uint32_t gasi_step_schedule(const gas_world *world) {
    return world->root.schedules.count - 2;
}

static inline uint32_t gasi_solo_schedule(const gas_world *world) {
    return world->root.schedules.count - 1;
}

static inline gasi_schedule *gasi_schedule_at(const gas_world *world, uint32_t index) {
    return world->schedules + index;
}

static inline gasi_record *gasi_record_of_timer(const gasi_timer *timer) {
    return (gasi_record *)(void *)((char *)timer - (size_t)timer->back * GASI_UNIT);
}

/* An item of a schedule's heap. */
enum { GASI_PHASE_BITS = 2 };
typedef struct gasi_bucket_item {
    uint64_t key; /* The instant, then the phase. */
    gasi_ref bucket;
} gasi_bucket_item;

/* Whether its first timer is due by `limit`. */
GASI_ALWAYS_INLINE bool gasi_is_due_by(const gas_world *world, const gasi_schedule *schedule,
                                       gas_time limit) {
    if (!schedule->buckets.count) return false;
    const gasi_bucket_item *first = gasi_vec_items(&world->heap, &schedule->buckets);
    return (gas_time)(first->key >> GASI_PHASE_BITS) <= limit;
}

void gasi_schedule_add(gas_world *world, uint32_t schedule, gas_time instant, gasi_timer *timer);
void gasi_schedule_remove(gas_world *world, gasi_timer *timer);
/* The instant of its first timer, or GAS_FOREVER. */
gas_time gasi_schedule_first(const gas_world *world, uint32_t schedule);
/* The next that is due at the schedule's present instant, or NULL. It stays where it is. */
gasi_timer *gasi_timer_due_now(gas_world *world, uint32_t index);
/* From that one to `last`, which is in the same bucket. */
void gasi_put_off_timers(gas_world *world, uint32_t schedule, gasi_timer *first, gasi_timer *last,
                         gas_time by);

/* For a snapshot: marks them and their heaps as changed. */
void gasi_mark_schedules(gas_world *world);
/* For checks. Gives the units of memory that the schedules own, and counts their timers. */
size_t gasi_count_schedules(const gas_world *world, size_t *timers);

/* Once, when its record is made. */
static inline void gasi_timer_init(gasi_timer *timer, unsigned list, const gasi_record *record,
                                   uint32_t clock) {
    timer->clock = (uint16_t)clock;
    timer->list = (uint8_t)list;
    timer->back = (uint8_t)(((const char *)timer - (const char *)record) / GASI_UNIT);
}

/* A fast clock stops here, which leaves room to add any duration to its reading. */
#define GASI_LAST_READING (2 * GAS_TIME_MAX)

/* Whether its own clock runs at the world's rate, and it has timers. */
static inline bool gasi_keeps_pace(const gasi_actor *actor) {
    return actor->clock.rate == 1 && !actor->proxy;
}

/* These put a running timer where it now belongs. */
void gasi_timer_place(gas_world *world, const gasi_actor *actor, gasi_timer *timer);
void gasi_timer_place_slowly(gas_world *world, const gasi_actor *actor, gasi_timer *timer);

static inline void gasi_timer_set(gas_world *world, const gasi_actor *actor, gasi_timer *timer,
                                  gas_time due, gasi_phase phase, uint64_t order) {
    timer->due = due;
    timer->phase = (uint8_t)phase;
    timer->order = order;
    gasi_timer_place(world, actor, timer);
}

static inline void gasi_timer_stop(gas_world *world, gasi_timer *timer) {
    if (timer->links.next) gasi_schedule_remove(world, timer);
    timer->phase = GASI_STOPPED;
}

/* Puts the actor's running timers where they now belong, or takes them off their schedules. */
void gasi_place_timers(gas_world *world, const gasi_actor *actor, bool keep);

gas_time gasi_clock_now_slowly(const gas_world *world, const gasi_actor *actor, uint32_t clock);

/* Whether that clock of the actor's moves as the world's does. */
static inline bool gasi_is_in_step(const gas_world *world, const gasi_actor *actor,
                                   uint32_t clock) {
    return !clock && gasi_keeps_pace(actor) && actor->clock.since <= world->now;
}

static inline gas_time gasi_clock_now(const gas_world *world, const gasi_actor *actor,
                                      uint32_t clock) {
    if (GASI_UNLIKELY(!gasi_is_in_step(world, actor, clock)))
        return gasi_clock_now_slowly(world, actor, clock);
    return actor->clock.at + (world->now - actor->clock.since);
}

/* On the world's own schedule, at an instant that is not past. */
void gasi_timer_place_at(gas_world *world, gasi_timer *timer, gas_time instant);

/* gasi_timer_set for one that is stopped, with a delay above 0 from its clock's reading. */
GASI_ALWAYS_INLINE void gasi_timer_start(gas_world *world, const gasi_actor *actor,
                                         gasi_timer *timer, gas_time delay, gasi_phase phase,
                                         uint64_t order) {
    timer->phase = (uint8_t)phase;
    timer->order = order;
    if (GASI_UNLIKELY(!gasi_is_in_step(world, actor, timer->clock))) {
        timer->due = gasi_clock_now_slowly(world, actor, timer->clock) + delay;
        gasi_timer_place_slowly(world, actor, timer);
        return;
    }
    const gas_time instant = world->now + delay;
    timer->due = actor->clock.at + (instant - actor->clock.since);
    if ((uint64_t)(timer->due | instant) < GASI_LAST_READING)
        gasi_timer_place_at(world, timer, instant);
}

/* Seconds as a time from 0 to GAS_TIME_MAX. NaN is 0. */
static inline gas_time gasi_nearest_time(double seconds) {
    return seconds > 0 ? gas_seconds_clamped(seconds) : 0;
}

/* Either may be GAS_FOREVER. */
static inline gas_time gasi_longer(gas_time a, gas_time b) {
    return (uint64_t)a > (uint64_t)b ? a : b;
}

/* GAS_FOREVER for a stopped one. */
static inline gas_time gasi_time_left(const gas_world *world, const gasi_actor *actor,
                                      const gasi_timer *timer) {
    if (timer->phase == GASI_STOPPED) return GAS_FOREVER;
    const gas_time left = timer->due - gasi_clock_now(world, actor, timer->clock);
    return left > 0 ? left : 0;
}

/* Whether an advance is under way, and has more timers to fire at this same instant. */
bool gasi_instant_goes_on(const gas_world *world);
typedef bool gasi_timer_test(const gas_world *world, const gasi_record *record,
                             const gasi_timer *timer);
/* Whether one of those may be the actor's, and not be ignored. */
bool gasi_has_timer_due(const gas_world *world, const gasi_actor *actor,
                        gasi_timer_test *is_ignored);

#endif
