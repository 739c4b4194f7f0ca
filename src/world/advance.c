/* Moving time: each timer runs at its own instant, with its reactions, as a chain of its own. */
#include "world/arrival.h"
#include "world/buckets.h"
#include "world/journal.h"
#include "world/notices.h"
#include "world/station.h"

GASI_NOINLINE static void fire_timers(gas_world *world, uint32_t index, gas_time limit) {
    gasi_schedule *schedule = gasi_schedule_at(world, index);
    world->advancing = true;
    world->advanced_schedule = index;
    for (gasi_timer *timer;
         !world->failed && (timer = gasi_schedule_next(world, schedule, limit));) {
        if (!index) world->now = schedule->now;
        gasi_record *record = gasi_record_of_timer(timer);
        gasi_actor *actor = gasi_owner_of(world, record);
        timer->phase = GASI_STOPPED;
        gasi_open_chain(world, gasi_random_next(&record->seed));
        gasi_touch(world, actor);
        if (GASI_UNLIKELY(world->station)) world->station->begin_timer(world, timer->list, record);
        world->defs->lists[timer->list]->fire(world, actor, record,
                                              (size_t)timer->back * GASI_UNIT);
        gasi_flush(world);
    }
    world->advancing = false;
}

GASI_ALWAYS_INLINE void run_until(gas_world *world, uint32_t index, gas_time limit) {
    if (GASI_UNLIKELY(world->root.unreconciled)) gasi_reconcile(world);
    gasi_schedule *schedule = gasi_schedule_at(world, index);
    if (!world->failed && gasi_is_due_by(world, schedule, limit)) fire_timers(world, index, limit);
    if (world->failed) return;
    schedule->now = limit;
    if (!index) world->now = limit;
}

bool gasi_instant_goes_on(const gas_world *world) {
    return world->advancing && gasi_schedule_first(world, world->advanced_schedule) ==
                                   gasi_schedule_at(world, world->advanced_schedule)->now;
}

/* An advance is not counted as a call, or slicing a step would change the keys of notices. */
GASI_ALWAYS_INLINE bool begin_advance(gas_world *world, gas_time now, gas_time step) {
    if ((step < 0 || step > GAS_TIME_MAX) && !gasi_use_duration(world, step, "the step"))
        return false;
    if (now > GAS_TIME_MAX - step) {
        gasi_fail(world, GAS_ERROR_LIMIT, "the step would take the clock past GAS_TIME_MAX");
        return false;
    }
    /* A server or a client counts its host's advances, not its own ticks. */
    if (world->outbox.notices.count > world->desc.max_notices &&
        !(world->station && world->station->stepping))
        gasi_age_notices(world);
    if (!gasi_begin(world, NULL)) return false;
    world->chain.origin = NULL;
    return true;
}

GASI_ALWAYS_INLINE gas_status end_advance(gas_world *world) {
    const gas_status status = gasi_end(world, GAS_OK);
    if (world->journal && world->journal->end_frame && !world->failed)
        world->journal->end_frame(world);
    return status;
}

GASI_ALWAYS_INLINE bool begin_step(gas_world *world, gas_time step, const char *call) {
    if (!gasi_is_idle(world) && !gasi_use_idle(world, call)) return false;
    if (!gasi_is_clients_own_call(world)) return begin_advance(world, world->now, step);
    gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
              "a client's world keeps the server's time; call gas_client_advance");
    return false;
}

gas_status gas_advance(gas_world *world, gas_time step) {
    if (!begin_step(world, step, "gas_advance")) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ADVANCE, .time = step);
    run_until(world, 0, world->now + step);
    const uint32_t steps = gasi_step_schedule(world);
    if (step) run_until(world, steps, gasi_schedule_at(world, steps)->now + 1);
    return end_advance(world);
}

gas_status gas_advance_timers(gas_world *world, gas_time part) {
    if (!begin_step(world, part, "gas_advance_timers")) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ADVANCE_TIMERS, .time = part);
    run_until(world, 0, world->now + part);
    return gasi_end(world, GAS_OK);
}

gas_time gas_next_timer(const gas_world *world) {
    return world && !world->failed ? gasi_schedule_first(world, 0) : GAS_FOREVER;
}

bool gas_is_ticking(const gas_world *world) {
    return world && !world->failed &&
           gasi_schedule_first(world, gasi_step_schedule(world)) != GAS_FOREVER;
}

gas_status gas_advance_clock(gas_world *world, gas_clock clock, gas_time step) {
    if (!gasi_use_idle(world, "gas_advance_clock") || !gasi_use_world(world) ||
        !gasi_use_def(world, GAS_KIND_CLOCK, clock.id))
        return gasi_status(world);
    const uint32_t id = gasi_id_of(clock.id);
    const gas_time now = gasi_schedule_at(world, id)->now;
    if (!begin_advance(world, now, step)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ADVANCE, .what = clock.id, .time = step);
    run_until(world, id, now + step);
    return end_advance(world);
}

gas_status gas_advance_actor_clock(gas_world *world, gas_actor actor, gas_clock clock,
                                   gas_time step) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_idle(world, "gas_advance_actor_clock") ||
        !gasi_use_def(world, GAS_KIND_CLOCK, clock.id))
        return gasi_status(world);
    const uint32_t id = gasi_id_of(clock.id);
    const gas_time reading = gasi_clock_now(world, owner, id);
    if (!begin_advance(world, reading, step)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ADVANCE, actor, clock.id, .time = step);
    const gas_time now = gasi_schedule_at(world, id)->now;
    gasi_schedule_at(world, gasi_solo_schedule(world))->now = now;
    world->solo_actor = owner;
    world->solo_clock = id;
    gasi_place_timers(world, owner, true);
    run_until(world, gasi_solo_schedule(world), now + step);
    const bool survived = world->solo_actor && !world->failed;
    world->solo_actor = NULL;
    if (survived) {
        gasi_clock *clocks = gasi_rows(world, owner, GASI_CLOCKS);
        clocks[id - 1] = (gasi_clock){reading + step, now, 1};
        gasi_touch(world, owner);
        gasi_place_timers(world, owner, true);
    }
    return end_advance(world);
}
