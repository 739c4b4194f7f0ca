/* A patrol's fields, and fitting a loaded one to the content as it is now. */
#include "world/loading.h"

#include "motion/patrols/state.h"
#include "world/outlines.h"

#define OWN(member, ...) GASI_PLAIN(gasi_patrolling, member, __VA_ARGS__)
#define WALK(member, ...) GASI_PLAIN(gasi_patrolling, walk.member, __VA_ARGS__)
/* A placement multiplies coordinates that are each within the limit. */
#define FAR 1e30
#define AXIS(member) OWN(member, FLOAT, GASI_WITHIN(-FAR, FAR))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is the name of a member. */
#define VECTOR(member) AXIS(member.x), AXIS(member.y), AXIS(member.z)

GASI_LAYOUT(GASI_PATROLLING, gasi_patrolling, VECTOR(walk.position), VECTOR(walk.facing),
            WALK(point, UINT), WALK(ticket, UINT), WALK(rate, FLOAT, GASI_WITHIN(0, GAS_MAX_RATE)),
            WALK(phase, UINT), WALK(paused, BOOL), WALK(backward, BOOL), WALK(leg, UINT),
            WALK(elapsed, TIME, GASI_WITHIN(0, 2 * GAS_TIME_MAX)),
            WALK(duration, TIME, GASI_WITHIN(GAS_FOREVER, 2 * GAS_TIME_MAX)), WALK(route, UINT),
            WALK(seed, UINT, .flags = GASI_DICE), WALK(from_distance, FLOAT, GASI_WITHIN(0, FAR)),
            WALK(to_distance, FLOAT, GASI_WITHIN(0, FAR)), VECTOR(walk.from), VECTOR(walk.to),
            VECTOR(walk.home), WALK(segment, UINT), WALK(stops, UINT), WALK(failures, UINT),
            WALK(piece, UINT), OWN(since, TIME, GASI_WITHIN(0, 2 * GAS_TIME_MAX)),
            GASI_SPECIAL(gasi_patrolling, order, LOCAL), OWN(driver.task, UINT),
            OWN(driver.node.task, INSTANCE),
            GASI_SPECIAL(gasi_patrolling, driver.node.check, LOCAL), OWN(driver.fires, BOOL),
            GASI_SPECIAL(gasi_patrolling, move.check, LOCAL), VECTOR(move.goal),
            GASI_SPECIAL(gasi_patrolling, move.tag, TAG_ID, .flags = GASI_DERIVED),
            OWN(speed, FLOAT, GASI_WITHIN(0, GAS_MAX_COORDINATE)), OWN(paused, BOOL),
            GASI_SPECIAL(gasi_patrolling, event, TIMER),
            GASI_SPECIAL(gasi_patrolling, step, TIMER, .flags = GASI_EACH_STEP));

static bool is_sound(const gas_patrol *walk) {
    return walk->phase > GAS_PATROL_UNSTARTED && walk->phase < GAS_PATROL_DONE &&
           (walk->duration == GAS_FOREVER || walk->elapsed <= walk->duration);
}

/* Time that a save claims to have gone unnoticed is not made up. A changed path is due at once. */
static void mend_timers(const gas_world *world, const gasi_actor *actor, gasi_patrolling *patrol) {
    const gas_time now = gasi_clock_now(world, actor, 0);
    gas_time due = gasi_patrol_due(world, patrol);
    if (patrol->since > now || (due != GAS_FOREVER && due < now)) patrol->since = now;
    due = gasi_patrol_due(world, patrol);
    patrol->event.clock = 0;
    patrol->event.phase = due == GAS_FOREVER ? GASI_STOPPED : GASI_PHASE_TASK;
    if (due != GAS_FOREVER) patrol->event.due = due;
    patrol->step.phase = gasi_patrol_moves_actor(world, patrol) ? GASI_PHASE_TASK : GASI_STOPPED;
    patrol->event.order = patrol->step.order = patrol->order;
}

void gasi_mend_patrol(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    GASI_EACH(gasi_patrolling, patrol, world, actor, GASI_PATROLS) {
        if (patrol != gasi_patrol_of(world, actor))
            gasi_drop_record(loading, actor, GASI_PATROLS, &patrol->record,
                             "is its actor's second");
        else if (!is_sound(&patrol->walk))
            gasi_drop_record(loading, actor, GASI_PATROLS, &patrol->record, "is damaged");
        else
            mend_timers(world, actor, patrol);
    }
}

void gasi_outline_patrol(gasi_writer *writer, const gas_defs *defs, const gasi_def *def) {
    if (def->kind != GAS_KIND_PATROL) return;
    const gasi_slice name = gasi_slice_of(((const gasi_patrol_def *)def)->desc.path);
    const gasi_def *path =
        name.length ? gasi_defs_find(defs, GAS_KIND_PATH, name, false, NULL) : NULL;
    gasi_write_fact(writer, "route", def->fingerprint, path ? path->fingerprint : 0, NULL);
}

/* A change of rate times the rest of the leg afresh. */
static void take_speed(gasi_patrolling *patrol, const gas_route *route) {
    const float rate = patrol->walk.rate;
    if (patrol->speed == gas_route_definition(route)->speed) return;
    patrol->speed = gas_route_definition(route)->speed;
    gas_patrol_set_rate(&patrol->walk, route, 0, NULL);
    gas_patrol_set_rate(&patrol->walk, route, rate, NULL);
}

void gasi_refresh_patrol(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (!patrol) return;
    const gasi_patrol_def *def = gasi_patrol_def_of(world, patrol);
    const gasi_outline *was = gasi_saved_outline(loading, &def->def);
    const bool changed = !was || !was->same;
    if (changed) take_speed(patrol, def->route);
    /* A task that the load has left out had no clean-up. A node's graph may be yet to arrive. */
    if (patrol->driver.task && !gasi_task_of_patrol(world, actor, patrol))
        gasi_abandon_patrol(world, patrol);
    else if (changed)
        gasi_update_patrol(world, patrol);
    else /* Its condition may use a constant or a named formula that has changed. */
        gasi_retest_pause(world, patrol);
}

void gasi_orphan_patrol(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record) {
    if (list == GASI_PATROLS)
        gasi_report_patrol_change(world, actor, (gasi_patrolling *)record, GAS_PATROL_STOPPED);
}
