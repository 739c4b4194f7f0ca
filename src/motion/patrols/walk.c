/* Keeping a patrol in step with its actor's clock, condition and place. */
#include "motion/patrols/state.h"
#include "space/velocities.h"
#include "world/coasting.h"
#include "world/queue.h"
#include "world/tag_counts.h"

#include <gaskit/targeting.h>

enum { USUAL_EVENTS = 8 };

gas_vec3 gasi_position_for_patrol(const gas_world *world, const gasi_actor *actor) {
    return gasi_bounded_point(gasi_placement_of(world, actor).position);
}

bool gasi_patrol_should_pause(const gas_world *world, const gasi_patrolling *patrol) {
    const gas_query *condition = gasi_patrol_def_of(world, patrol)->paused_if;
    return patrol->paused ||
           (condition && gasi_passes(world, gasi_owner_of(world, &patrol->record), condition));
}

void gasi_follow_pause(gas_world *world, const gasi_patrolling *patrol, bool present) {
    const gasi_patrol_def *def = gasi_patrol_def_of(world, patrol);
    gasi_actor *actor = gasi_owner_of(world, &patrol->record);
    if (present) actor->listening |= GASI_LISTEN_PUSHES;
    if (present && def->paused_if) actor->listening |= GASI_LISTEN_SETTLE;
    if (present && actor->proxy) return;
    gasi_actor *const actors[GASI_SIDES] = {actor, actor, actor};
    gasi_set_following(world, def->watches, actors, GASI_PATROLS, &patrol->record, present);
}

void gasi_retest_pause(gas_world *world, gasi_patrolling *patrol) {
    if (gasi_patrol_should_pause(world, patrol) != patrol->walk.paused)
        gasi_queue_patrol(world, patrol);
}

gas_time gasi_patrol_due(const gas_world *world, const gasi_patrolling *patrol) {
    const gas_time next =
        gas_patrol_next_event(&patrol->walk, gasi_patrol_def_of(world, patrol)->route);
    return next == GAS_FOREVER ? next : patrol->since + next;
}

bool gasi_patrol_moves_actor(const gas_world *world, const gasi_patrolling *patrol) {
    const gas_patrol *walk = &patrol->walk;
    return walk->phase == GAS_PATROL_MOVING && !walk->paused && walk->duration != GAS_FOREVER &&
           !gasi_patrol_def_of(world, patrol)->request.id;
}

void gasi_end_patrol(gas_world *world, gasi_patrolling *patrol, gas_patrol_event_kind why) {
    gasi_actor *actor = gasi_owner_of(world, &patrol->record);
    gasi_report_patrol_change(world, actor, patrol, why);
    gasi_timer_stop(world, &patrol->event);
    gasi_timer_stop(world, &patrol->step);
    gasi_follow_pause(world, patrol, false);
    gasi_record_end(world, actor, GASI_PATROLS, &patrol->record);
    gasi_tell_of_velocity(world, actor, NULL);
}

/* No further than its next event. Repeated points can put any number of others at that instant. */
static void take_step(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol, gas_time step) {
    const gas_route *route = gasi_patrol_def_of(world, patrol)->route;
    const gas_patrol before = patrol->walk;
    gas_patrol_event events[USUAL_EVENTS];
    gas_patrol_log log = {.events = events, .capacity = USUAL_EVENTS};
    gas_patrol_advance(&patrol->walk, route, step, &log, NULL);
    if (log.dropped) {
        const size_t count = log.count + (size_t)log.dropped;
        log = (gas_patrol_log){.events = gasi_scratch(world, count * sizeof *events),
                               .capacity = count};
        if (!log.events) return;
        patrol->walk = before;
        gas_patrol_advance(&patrol->walk, route, step, &log, NULL);
    }
    patrol->since += step;
    for (size_t i = 0; i < log.count; i++)
        if (log.events[i].kind != GAS_PATROL_FINISHED)
            gasi_report_patrol(world, actor, patrol, &log.events[i]);
}

static void catch_up(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol, gas_time now) {
    gas_patrol *walk = &patrol->walk;
    while (!world->failed && walk->phase != GAS_PATROL_DONE) {
        /* Otherwise a lap of next to no length would take millions of timers a second. */
        if (walk->duration > 0 && walk->duration < GAS_MILLISECOND)
            walk->duration = GAS_MILLISECOND;
        const gas_time due = gasi_patrol_due(world, patrol);
        const bool is_due = due != GAS_FOREVER && due <= now;
        const gas_time step = (is_due ? due : now) - patrol->since;
        if (!is_due && !step) return;
        take_step(world, actor, patrol, step < GAS_TIME_MAX ? step : GAS_TIME_MAX);
    }
}

/* Something else has moved the actor: the host as it was asked to, a chase or a teleport. */
static void follow_actor(gas_world *world, const gasi_actor *actor, gasi_patrolling *patrol,
                         gas_time now) {
    const gasi_patrol_def *def = gasi_patrol_def_of(world, patrol);
    const gas_vec3 position = gasi_position_for_patrol(world, actor);
    const float radius = def->desc.arrival_radius;
    gas_patrol *walk = &patrol->walk;
    if (def->request.id && !walk->paused) {
        walk->position = position;
        if (patrol->move.check && radius > 0)
            gas_patrol_answer(walk, def->route, walk->ticket, GAS_MOVE_UNDER_WAY, position, NULL);
        if (walk->phase == GAS_PATROL_REACHING) patrol->since = now;
    } else if (gas_vec3_distance(position, gasi_bounded_point(walk->position)) > radius) {
        gas_patrol_rejoin(walk, def->route, position, NULL);
        patrol->since = now;
    }
}

static void face_onward(gas_placement *placement, const gasi_patrolling *patrol) {
    if (gas_vec3_dot(patrol->walk.facing, patrol->walk.facing) > 0)
        placement->facing = patrol->walk.facing;
}

static void place_actor(gas_world *world, gasi_actor *actor, const gasi_patrolling *patrol) {
    if (gasi_patrol_def_of(world, patrol)->request.id || world->failed) return;
    gas_placement placement = gasi_placement_of(world, actor);
    placement.position = patrol->walk.position;
    face_onward(&placement, patrol);
    gasi_place_actor(world, actor, placement);
}

static void set_timers(gas_world *world, const gasi_actor *actor, gasi_patrolling *patrol) {
    const gas_time due = gasi_patrol_due(world, patrol);
    if (due == GAS_FOREVER)
        gasi_timer_stop(world, &patrol->event);
    else if (patrol->event.phase == GASI_STOPPED || patrol->event.due != due)
        gasi_timer_set(world, actor, &patrol->event, due, GASI_PHASE_TASK, patrol->order);
    if (!gasi_patrol_moves_actor(world, patrol))
        gasi_timer_stop(world, &patrol->step);
    else if (patrol->step.phase == GASI_STOPPED)
        gasi_timer_set(world, actor, &patrol->step, 0, GASI_PHASE_TASK, patrol->order);
}

bool gasi_update_patrol(gas_world *world, gasi_patrolling *patrol) {
    gasi_actor *actor = gasi_owner_of(world, &patrol->record);
    const gas_time now = gasi_clock_now(world, actor, 0);
    const bool pauses = gasi_patrol_should_pause(world, patrol);
    gas_patrol *walk = &patrol->walk;
    gasi_touch(world, actor);
    if (pauses && walk->paused) return true;
    const bool resumes = walk->paused;
    follow_actor(world, actor, patrol, now);
    if (resumes) {
        gas_patrol_resume(walk, NULL);
        patrol->since = now;
        gasi_report_patrol_change(world, actor, patrol, GAS_PATROL_RESUMED);
    }
    /* One that is about to pause does not first set out. */
    if (!pauses || walk->phase != GAS_PATROL_WAITING || patrol->since != now)
        catch_up(world, actor, patrol, now);
    place_actor(world, actor, patrol);
    if (walk->phase == GAS_PATROL_DONE) {
        gasi_end_patrol(world, patrol, GAS_PATROL_FINISHED);
        return false;
    }
    if (pauses) {
        gas_patrol_pause(walk, NULL);
        gasi_report_patrol_change(world, actor, patrol, GAS_PATROL_PAUSED);
    }
    set_timers(world, actor, patrol);
    gasi_tell_of_velocity(world, actor, NULL);
    return !world->failed;
}

static void update_in_turn(gas_world *world, const gasi_reaction *reaction) {
    gasi_patrolling *patrol = reaction->subject;
    patrol->queued = false;
    if (gasi_is_live(&patrol->record)) gasi_update_patrol(world, patrol);
}

void gasi_queue_patrol(gas_world *world, gasi_patrolling *patrol) {
    static const gasi_reaction_kind UPDATE = {.run = update_in_turn, .drop = update_in_turn};
    if (patrol->queued) return;
    patrol->queued = true;
    gasi_queue(world, &UPDATE, &gasi_patrol_def_of(world, patrol)->def, NULL, patrol, NULL);
}

/* The end of a step in mid-leg. Pushes and tags were dealt with as they came, so all that is left
 * is to move. False if there is more to do than that. */
static inline bool walk_on(const gas_world *world, gasi_patrolling *patrol, gas_time now) {
    if (patrol->event.due <= now ||
        gas_patrol_advance(&patrol->walk, gasi_patrol_def_of(world, patrol)->route,
                           now - patrol->since, NULL, NULL) != GAS_OK)
        return false;
    patrol->since = now;
    return true;
}

/* The same for an actor whose moves nothing else waits for. */
static inline bool coast(gas_world *world, gasi_actor *actor, gasi_timer *timer) {
    gasi_patrolling *patrol = (gasi_patrolling *)gasi_record_of_timer(timer);
    gasi_component *component = (gasi_component *)gasi_component_of(world, actor);
    if (actor->listening & GASI_LISTEN_MOVES || !component || !component->placed ||
        gasi_may_meet_volumes(world, component) ||
        !walk_on(world, patrol, gasi_clock_now(world, actor, 0)))
        return false;
    face_onward(&component->placement, patrol);
    gasi_shift_actor(world, component, patrol->walk.position);
    return true;
}

void gasi_fire_patrol(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    gasi_patrolling *patrol = (gasi_patrolling *)record;
    if (offset != offsetof(gasi_patrolling, step)) {
        gasi_update_patrol(world, patrol);
        return;
    }
    const gas_time now = gasi_clock_now(world, actor, 0);
    /* Gives back the number that this timer drew, so that slicing a step changes no key. */
    record->seed -= GASI_GOLDEN;
    gasi_open_chain(world, gasi_hash_add(record->seed, (uint64_t)now));
    if (!walk_on(world, patrol, now)) {
        gasi_update_patrol(world, patrol);
        return;
    }
    place_actor(world, actor, patrol);
    gasi_timer_set(world, actor, &patrol->step, 0, GASI_PHASE_TASK, patrol->order);
    if (!(actor->listening & GASI_LISTEN_MOVES) && !gasi_has_volumes(world))
        gasi_coast_on(world, GASI_PATROLS, 1, coast);
}
