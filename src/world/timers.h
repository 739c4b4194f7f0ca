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
    return (gasi_schedule *)gasi_vec_items(&world->heap, &world->root.schedules) + index;
}

static inline gasi_record *gasi_record_of_timer(const gasi_timer *timer) {
    return (gasi_record *)(void *)((char *)timer - (size_t)timer->back * GASI_UNIT);
}

void gasi_schedule_add(gas_world *world, uint32_t schedule, gas_time instant, gasi_timer *timer);
void gasi_schedule_remove(gas_world *world, gasi_timer *timer);
/* Takes off the next timer that is due by `limit`, and moves the schedule to its instant. */
gasi_timer *gasi_schedule_next(gas_world *world, uint32_t schedule, gas_time limit);
/* The instant of its first timer, or GAS_FOREVER. */
gas_time gasi_schedule_first(const gas_world *world, uint32_t schedule);
/* The next that is due at the schedule's present instant, or NULL. It stays where it is. */
gasi_timer *gasi_timer_due_now(gas_world *world, uint32_t schedule);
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

void gasi_timer_set(gas_world *world, const gasi_actor *actor, gasi_timer *timer, gas_time due,
                    gasi_phase phase, uint64_t order);

static inline void gasi_timer_stop(gas_world *world, gasi_timer *timer) {
    if (timer->links.next) gasi_schedule_remove(world, timer);
    timer->phase = GASI_STOPPED;
}

/* Puts the actor's running timers where they now belong, or takes them off their schedules. */
void gasi_place_timers(gas_world *world, const gasi_actor *actor, bool keep);

gas_time gasi_clock_now_slowly(const gas_world *world, const gasi_actor *actor, uint32_t clock);

static inline gas_time gasi_clock_now(const gas_world *world, const gasi_actor *actor,
                                      uint32_t clock) {
    if (GASI_UNLIKELY(clock || actor->proxy || actor->clock.rate != 1 ||
                      actor->clock.since > world->now))
        return gasi_clock_now_slowly(world, actor, clock);
    return actor->clock.at + (world->now - actor->clock.since);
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
