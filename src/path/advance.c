/* A patrol's time: ending each phase at its own instant, and skipping laps that nobody watches. */
#include "math/limits.h"
#include "path/route.h"

typedef struct stepper {
    gas_patrol *patrol;
    const gas_route *route;
    gas_patrol_log *log;
    gas_time now; /* From the start of the step. */
} stepper;

static void report(stepper *run, gas_patrol_event_kind kind, gas_vec3 position) {
    gas_patrol_log *log = run->log;
    if (log->count < log->capacity)
        log->events[log->count++] =
            (gas_patrol_event){run->now, kind, run->patrol->point, run->patrol->ticket, position};
    else
        log->dropped++;
}

static void depart(stepper *run) {
    gas_patrol *patrol = run->patrol;
    gasi_leg_begin(patrol, run->route);
    patrol->ticket += run->route->desc.host_moves;
    report(run, run->route->desc.host_moves ? GAS_PATROL_MOVE : GAS_PATROL_DEPARTED, patrol->to);
}

static void go_on(stepper *run, gas_time wait) {
    gas_patrol *patrol = run->patrol;
    if (gasi_plan_next(patrol, run->route)) {
        gasi_patrol_enter(patrol, GAS_PATROL_WAITING, wait);
        return;
    }
    gasi_patrol_enter(patrol, GAS_PATROL_DONE, GAS_FOREVER);
    report(run, GAS_PATROL_FINISHED, patrol->position);
}

/* A lap must take time, even if the arrival radius or rounding has left it no length. Every lap
 * passes point 0, so a patrol that gets there, and has nowhere to move next, waits one unit. */
static void keep_time_moving(stepper *run, uint32_t reached) {
    gas_patrol *patrol = run->patrol;
    if (reached == 0 && patrol->phase == GAS_PATROL_WAITING && !patrol->duration &&
        !run->route->desc.host_moves && gasi_leg_length(patrol) == 0)
        patrol->duration = 1;
}

static void reach(stepper *run) {
    gas_patrol *patrol = run->patrol;
    const uint32_t point = patrol->point;
    patrol->failures = 0;
    if (!gasi_leg_end(patrol, run->route)) {
        depart(run);
        return;
    }
    report(run, GAS_PATROL_ARRIVED, patrol->position);
    go_on(run, gasi_plan_wait(patrol, run->route));
    keep_time_moving(run, point);
}

static void fail(stepper *run) {
    const gas_route_desc *desc = &run->route->desc;
    report(run, GAS_PATROL_FAILED, run->patrol->position);
    if (run->patrol->failures++ < desc->retries)
        gasi_patrol_enter(run->patrol, GAS_PATROL_WAITING, desc->retry_delay);
    else
        go_on(run, desc->retry_delay);
}

static void end_phase(stepper *run) {
    const uint8_t phase = run->patrol->phase;
    if (phase == GAS_PATROL_WAITING)
        depart(run);
    else if (phase == GAS_PATROL_FAILING ||
             (phase == GAS_PATROL_MOVING && run->route->desc.host_moves))
        fail(run);
    else
        reach(run);
}

/* Brent's cycle finder: the state is compared with a mark that moves up at each power of two. */
typedef struct lap_finder {
    gas_patrol mark;
    gas_time marked_at;
    uint64_t dropped;
    uint64_t phases;
} lap_finder;

static void skip_laps(stepper *run, lap_finder *finder, gas_time step) {
    gas_patrol *patrol = run->patrol;
    const uint32_t tickets = patrol->ticket - finder->mark.ticket;
    gas_patrol likeness = finder->mark;
    likeness.ticket = patrol->ticket;
    /* The same bits are meant, and a patrol has no padding. */
    if (finder->phases && run->now > finder->marked_at &&
        !memcmp((const char *)&likeness, (const char *)patrol, sizeof likeness)) {
        const gas_time lap = run->now - finder->marked_at;
        const gas_time laps = (step - run->now) / lap;
        const uint64_t events = run->log->dropped - finder->dropped;
        const uint64_t room = (UINT64_MAX / 2 - run->log->dropped % (UINT64_MAX / 2)) / events;
        run->now += laps * lap;
        run->log->dropped += events * ((uint64_t)laps < room ? (uint64_t)laps : room);
        patrol->ticket += (uint32_t)laps * tickets;
        finder->phases = 0;
    }
    finder->phases++;
    if (!(finder->phases & (finder->phases - 1)))
        *finder = (lap_finder){*patrol, run->now, run->log->dropped, finder->phases};
}

static bool ends_within(const gas_patrol *patrol, gas_time time) {
    return patrol->duration != GAS_FOREVER && patrol->duration - patrol->elapsed <= time;
}

/* Returns the time that is left over. */
static GASI_NOINLINE gas_time end_phases(gas_patrol *patrol, const gas_route *route, gas_time step,
                                         gas_patrol_log *log) {
    gas_patrol_log unwatched = {0};
    stepper run = {patrol, route, log ? log : &unwatched, 0};
    lap_finder finder = {0};
    while (ends_within(patrol, step - run.now)) {
        run.now += patrol->duration - patrol->elapsed;
        patrol->elapsed = patrol->duration;
        end_phase(&run);
        if (run.log->count >= run.log->capacity) skip_laps(&run, &finder, step);
    }
    return step - run.now;
}

static GASI_COLD gas_status refuse_step(gas_time step, gas_error *error) {
    if (!gasi_accept_span("the step", step, error)) return GAS_ERROR_BAD_NUMBER;
    return gasi_set_error(error, GAS_ERROR_NULL, "the log has a capacity but no events");
}

gas_status gas_patrol_advance(gas_patrol *patrol, const gas_route *route, gas_time step,
                              gas_patrol_log *log, gas_error *error) {
    if (!gasi_patrol_is_started(patrol) || !route) return gasi_patrol_refuse(patrol, error);
    if (step < 0 || step > GAS_TIME_MAX || (log && log->capacity && !log->events))
        return refuse_step(step, error);
    if (patrol->paused || patrol->phase == GAS_PATROL_DONE) return GAS_OK;
    if (GASI_UNLIKELY(!gasi_patrol_fits(patrol, route))) gasi_patrol_rejoin(patrol, route);
    if (GASI_UNLIKELY(ends_within(patrol, step))) step = end_phases(patrol, route, step, log);
    if (patrol->duration != GAS_FOREVER) patrol->elapsed += step;
    if (patrol->phase == GAS_PATROL_MOVING && !route->desc.host_moves)
        gasi_leg_follow(patrol, route);
    return GAS_OK;
}

gas_time gas_patrol_next_event(const gas_patrol *patrol, const gas_route *route) {
    if (!gasi_patrol_is_started(patrol) || !route || patrol->paused ||
        patrol->phase == GAS_PATROL_DONE)
        return GAS_FOREVER;
    if (!gasi_patrol_fits(patrol, route)) return 0;
    return patrol->duration == GAS_FOREVER ? GAS_FOREVER : patrol->duration - patrol->elapsed;
}
