/* Actors' clocks, and where a timer on one of them falls on its schedule. */
#include "world/journal.h"
#include "world/station.h"
#include "world/timers.h"

static const gasi_clock *clock_of(const gas_world *world, const gasi_actor *actor, uint32_t clock) {
    return clock ? (gasi_clock *)gasi_rows(world, actor, GASI_CLOCKS) + clock - 1 : &actor->clock;
}

static uint32_t schedule_of(const gas_world *world, const gasi_actor *actor, uint32_t clock) {
    const bool solo = actor == world->solo_actor && clock == world->solo_clock;
    return solo ? gasi_solo_schedule(world) : clock;
}

static gas_time scaled(gas_time elapsed, double rate) {
    if (rate == 1) return elapsed;
    const double product = (double)elapsed * rate;
    return product < (double)GASI_LAST_READING ? (gas_time)product : GASI_LAST_READING;
}

gas_time gasi_clock_now_slowly(const gas_world *world, const gasi_actor *actor, uint32_t clock) {
    const gasi_clock *state = clock_of(world, actor, clock);
    const gas_time now = actor->proxy && !clock && world->station
                             ? world->station->shown
                             : gasi_schedule_at(world, schedule_of(world, actor, clock))->now;
    const gas_time reading =
        state->at + scaled(now > state->since ? now - state->since : 0, state->rate);
    return reading < GASI_LAST_READING ? reading : GASI_LAST_READING;
}

/* The least time that scales to `needed` or more; past GAS_TIME_MAX if there is none. */
static gas_time unscaled(gas_time needed, double rate) {
    if (!((double)needed <= rate * (double)GASI_LAST_READING)) return GASI_LAST_READING;
    const gas_time guess = (gas_time)((double)needed / rate);
    const gas_time slack = 2 + (guess >> 48);
    gas_time low = guess > slack ? guess - slack : 0;
    for (gas_time high = guess + slack; low < high;) {
        const gas_time middle = low + (high - low) / 2;
        if (scaled(middle, rate) < needed)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void place(gas_world *world, const gasi_actor *actor, gasi_timer *timer) {
    if (GASI_UNLIKELY(actor->proxy)) return;
    if (GASI_UNLIKELY(timer->clock == GASI_STEP_CLOCK)) {
        const uint32_t steps = gasi_step_schedule(world);
        gasi_schedule_add(world, steps, gasi_schedule_at(world, steps)->now + 1, timer);
        return;
    }
    const gasi_clock *clock = clock_of(world, actor, timer->clock);
    const uint32_t schedule = schedule_of(world, actor, timer->clock);
    const gas_time now = gasi_schedule_at(world, schedule)->now;
    const gas_time ahead = timer->due - clock->at;
    const gas_time instant =
        ahead > 0 ? clock->since + (clock->rate == 1 ? ahead : unscaled(ahead, clock->rate)) : now;
    if (instant < GASI_LAST_READING && timer->due < GASI_LAST_READING)
        gasi_schedule_add(world, schedule, instant > now ? instant : now, timer);
}

void gasi_timer_place_slowly(gas_world *world, const gasi_actor *actor, gasi_timer *timer) {
    if (timer->links.next) gasi_schedule_remove(world, timer);
    place(world, actor, timer);
}

static void place_record_timers(gas_world *world, const gasi_actor *actor, unsigned list,
                                gasi_record *record, bool keep) {
    const gasi_record_layout *layout = gasi_layout_of(world, list, record->def);
    for (const gasi_field *field = layout->special.fields; field < layout->owning.fields; field++) {
        gasi_timer *timer = (void *)((char *)record + field->offset);
        /* A step's timer has no time to convert, and may be due in the step under way. */
        if (keep && timer->links.next && timer->clock == GASI_STEP_CLOCK) continue;
        if (timer->links.next) gasi_schedule_remove(world, timer);
        if (keep && timer->phase != GASI_STOPPED) place(world, actor, timer);
    }
}

void gasi_place_timers(gas_world *world, const gasi_actor *actor, bool keep) {
    for (unsigned list = 0; list < gasi_lists_of(actor); list++) {
        const size_t count = gasi_count(world, actor, list);
        if (!count || world->defs->lists[list]->type != GASI_LIST_RECORDS) continue;
        const gasi_entry *entries = gasi_rows(world, actor, list);
        for (size_t i = 0; i < count && !world->failed; i++)
            if (entries[i].record)
                place_record_timers(world, actor, list, gasi_at(&world->heap, entries[i].record),
                                    keep);
    }
}

static bool has_timer_due(const gas_world *world, const gasi_actor *actor, unsigned list,
                          const gasi_record *record, gasi_timer_test *is_ignored) {
    const gasi_layout *special = &gasi_layout_of(world, list, record->def)->special;
    for (size_t i = 0; i < special->count; i++) {
        if (special->fields[i].type != GASI_FIELD_TIMER) continue;
        const gasi_timer *timer = (const void *)((const char *)record + special->fields[i].offset);
        if (!timer->links.next || is_ignored(world, record, timer)) continue;
        if (timer->clock == GASI_STEP_CLOCK
                ? world->advanced_schedule == gasi_step_schedule(world)
                : timer->due <= gasi_clock_now(world, actor, timer->clock))
            return true;
    }
    return false;
}

bool gasi_has_timer_due(const gas_world *world, const gasi_actor *actor,
                        gasi_timer_test *is_ignored) {
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        if (world->defs->lists[list]->type != GASI_LIST_RECORDS) continue;
        GASI_EACH(gasi_record, record, world, actor, list)
            if (has_timer_due(world, actor, list, record, is_ignored)) return true;
    }
    return false;
}

gas_time gas_now(const gas_world *world) {
    return world ? world->now : 0;
}

gas_time gas_actor_now(gas_world *world, gas_actor actor, gas_clock clock) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_def_or_none(world, GAS_KIND_CLOCK, clock.id)) return 0;
    return gasi_clock_now(world, owner, gasi_id_of(clock.id));
}

double gas_rate_of(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? owner->clock.rate : 0;
}

/* It stays held until at least `from`. */
static void restart_clock(gas_world *world, gasi_actor *actor, gas_time from, double rate) {
    actor->clock = (gasi_clock){gasi_clock_now(world, actor, 0),
                                from > actor->clock.since ? from : actor->clock.since, rate};
    gasi_touch(world, actor);
    gasi_place_timers(world, actor, true);
}

gas_status gas_hold(gas_world *world, gas_actor actor, gas_time duration) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_duration(world, duration, "the hold") || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_HOLD, actor, .time = duration);
    if (duration) restart_clock(world, owner, world->now + duration, owner->clock.rate);
    return gasi_end(world, GAS_OK);
}

gas_time gas_hold_left(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && owner->clock.since > world->now ? owner->clock.since - world->now : 0;
}

gas_status gas_set_rate(gas_world *world, gas_actor actor, double rate) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_number(world, rate, "the rate")) return gasi_status(world);
    if (rate < 0 || rate > GAS_MAX_RATE)
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the rate %s is not between 0 and 1000",
                         GASI_NUMBER(rate));
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_RATE, actor, .value = rate);
    if (rate != owner->clock.rate) restart_clock(world, owner, world->now, rate + 0.0);
    return gasi_end(world, GAS_OK);
}
