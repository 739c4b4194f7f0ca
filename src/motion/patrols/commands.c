/* Starting, steering and reading an actor's patrol. */
#include "motion/patrols/state.h"
#include "world/journal.h"
#include "world/random.h"

static gasi_patrolling *make_patrol(gas_world *world, gasi_actor *actor,
                                    const gasi_patrol_def *def) {
    gasi_patrolling *patrol =
        gasi_record_create(world, actor, GASI_PATROLS, &def->def, def->def.layouts);
    if (!patrol) return NULL;
    gasi_timer_init(&patrol->event, GASI_PATROLS, &patrol->record, 0);
    gasi_timer_init(&patrol->step, GASI_PATROLS, &patrol->record, GASI_STEP_CLOCK);
    const uint64_t seed = gasi_roll_bits(world, &(gasi_roll){actor, &def->def, actor, false});
    gas_patrol_start(&patrol->walk, def->route, gasi_position_for_patrol(world, actor), seed, NULL);
    patrol->since = gasi_clock_now(world, actor, 0);
    patrol->order = ++world->root.order;
    patrol->speed = gas_route_definition(def->route)->speed;
    gasi_follow_pause(world, patrol, true);
    gasi_report_patrol_change(world, actor, patrol, GAS_PATROL_STARTED);
    return patrol;
}

static void stop(gas_world *world, gasi_patrolling *patrol) {
    if (gasi_update_patrol(world, patrol)) gasi_end_patrol(world, patrol, GAS_PATROL_STOPPED);
}

void gasi_start_patrol(gas_world *world, gasi_actor *actor, const gasi_patrol_def *def,
                       const gasi_patrol_driver *driver) {
    gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (patrol && patrol->record.def != def->def.id) {
        stop(world, patrol);
        patrol = NULL;
    }
    if (!patrol && !world->failed) patrol = make_patrol(world, actor, def);
    if (!patrol) return;
    if (driver) {
        gasi_tell_driver(world, actor, patrol, &(gas_task_result){.status = GAS_TASK_FAILED});
        patrol->driver = *driver;
    }
    patrol->paused = false;
    gasi_update_patrol(world, patrol);
}

void gasi_abandon_patrol(gas_world *world, gasi_patrolling *patrol) {
    patrol->driver = (gasi_patrol_driver){0};
    patrol->paused = true;
    gasi_update_patrol(world, patrol);
}

gas_status gas_start_patrol(gas_world *world, gas_actor actor, gas_patrol_kind patrol) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_patrol_def *def = owner ? gasi_use_def(world, GAS_KIND_PATROL, patrol.id) : NULL;
    if (!def || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_START_PATROL, actor, .what = patrol.id);
    gasi_start_patrol(world, owner, def, NULL);
    return gasi_end(world, GAS_OK);
}

/* NULL, with the error set, if the call has not begun. */
static gasi_patrolling *begin_on_patrol(gas_world *world, gas_actor actor) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    gasi_patrolling *patrol = gasi_patrol_of(world, owner);
    if (owner && !patrol) gasi_decline(world, "the actor has no patrol");
    return patrol && gasi_begin(world, owner) ? patrol : NULL;
}

gas_status gas_stop_patrol(gas_world *world, gas_actor actor) {
    gasi_patrolling *patrol = begin_on_patrol(world, actor);
    if (!patrol) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_STOP_PATROL, .actor = actor);
    stop(world, patrol);
    return gasi_end(world, GAS_OK);
}

gas_status gas_pause_patrol(gas_world *world, gas_actor actor, bool paused) {
    gasi_patrolling *patrol = begin_on_patrol(world, actor);
    if (!patrol) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_PAUSE_PATROL, actor, .flag = paused);
    patrol->paused = paused;
    gasi_update_patrol(world, patrol);
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_patrol_rate(gas_world *world, gas_actor actor, double rate) {
    if (!gasi_use_actor(world, actor)) return gasi_status(world);
    if (!(rate >= 0 && rate <= GAS_MAX_RATE))
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "a patrol's rate must be from 0 to 1000");
    gasi_patrolling *patrol = begin_on_patrol(world, actor);
    if (!patrol) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_PATROL_RATE, actor, .value = rate);
    if (gasi_update_patrol(world, patrol)) {
        gas_patrol_set_rate(&patrol->walk, gasi_patrol_def_of(world, patrol)->route,
                            (float)rate + 0.0F, NULL);
        gasi_update_patrol(world, patrol);
    }
    return gasi_end(world, GAS_OK);
}

bool gasi_answer_patrol(gas_world *world, const gas_ticket *ticket, const gas_answer *answer,
                        gas_status *status) {
    const gas_task asker = ticket->task;
    gasi_patrolling *patrol = gasi_record_of(world, GASI_PATROLS, asker.actor, asker.serial);
    if (!patrol || !ticket->check || patrol->move.check != ticket->check) return false;
    const gasi_actor *actor = gasi_begin_on(world, &patrol->record);
    if (!actor) {
        *status = gasi_status(world);
        return true;
    }
    GASI_RECORD(world, GASI_DO_ANSWER, asker.actor, .serial = asker.serial, .check = ticket->check,
                .flag = answer->failed);
    patrol->move = (gasi_open_move){0};
    patrol->since = gasi_clock_now(world, actor, 0);
    gas_patrol_answer(&patrol->walk, gasi_patrol_def_of(world, patrol)->route, patrol->walk.ticket,
                      answer->failed ? GAS_MOVE_FAILED : GAS_MOVE_ARRIVED,
                      gasi_position_for_patrol(world, actor), NULL);
    gasi_update_patrol(world, patrol);
    *status = gasi_end(world, GAS_OK);
    return true;
}

gas_status gas_read_patrol(gas_world *world, gas_actor actor, gas_patrol_info *info) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!gasi_use_output(world, owner, info, sizeof *info)) return gasi_status(world);
    const gasi_patrolling *patrol = gasi_patrol_of(world, owner);
    gas_patrol_info ours = {.point = 0};
    if (patrol) {
        const gas_patrol *walk = &patrol->walk;
        ours = (gas_patrol_info){.patrol = {gasi_patrol_def_of(world, patrol)->def.handle},
                                 .point = walk->point,
                                 .moving = walk->phase == GAS_PATROL_MOVING && !walk->paused,
                                 .paused = walk->paused,
                                 .rate = walk->rate};
        if (ours.moving) ours.goal = walk->to;
        if (patrol->move.check)
            ours.ticket = (gas_ticket){{actor, patrol->record.serial}, patrol->move.check};
    }
    *info = ours;
    return GAS_OK;
}
