/* What a patrol tells the host, its task and its node. */
#include "abilities/tasks/tasks.h"
#include "motion/patrols/state.h"
#include "sequence/signals.h"

static void announce_move(gas_world *world, gasi_actor *actor, const gasi_patrolling *patrol,
                          gas_notice_kind kind) {
    const gasi_open_move *move = &patrol->move;
    gasi_announce_move(world, actor, kind,
                       &(gasi_move_request){patrol->record.serial, move->check,
                                            (double)patrol->speed * patrol->walk.rate, move->goal,
                                            move->tag});
}

static void withdraw_move(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol) {
    if (patrol->move.check && patrol->move.tag)
        announce_move(world, actor, patrol, GAS_NOTICE_REQUEST_DROPPED);
    patrol->move = (gasi_open_move){0};
}

static void ask_for_move(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol,
                         const gas_patrol_event *event) {
    const gas_tag what = gasi_patrol_def_of(world, patrol)->request;
    const uint64_t check = gasi_ticket_check(world, &patrol->record, what, event->ticket,
                                             &(gas_target){.point = event->position});
    patrol->move = (gasi_open_move){check | 1, event->position, what.id};
    announce_move(world, actor, patrol, GAS_NOTICE_REQUEST);
}

void gasi_tell_driver(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol,
                      const gas_task_result *result) {
    gasi_task *task = gasi_task_of_patrol(world, actor, patrol);
    gasi_wait *wait = gasi_wait_of_patrol(world, patrol);
    if (task) gasi_report_task(world, actor, task, result);
    if (wait) gasi_resume_wait(world, wait, result);
}

/* Whatever happens to a patrol, the move that it had asked for is over. */
void gasi_report_patrol(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol,
                        const gas_patrol_event *event) {
    const gas_notice notice = {
        .kind = GAS_NOTICE_PATROL,
        .reason = event->kind,
        .time = world->now,
        .actor = actor->handle,
        .patrol = {gasi_handle_at(world->defs, GAS_KIND_PATROL, patrol->record.def)},
        .position = event->position,
        .value = event->point};
    withdraw_move(world, actor, patrol);
    gasi_publish(world, actor, &notice);
    if (event->kind == GAS_PATROL_MOVE) ask_for_move(world, actor, patrol, event);

    gas_task_result result = {.value = event->point, .index = event->point};
    if (event->kind == GAS_PATROL_ARRIVED && patrol->driver.fires)
        result.status = GAS_TASK_FIRED;
    else if (event->kind == GAS_PATROL_STOPPED)
        result.status = GAS_TASK_FAILED;
    else if (event->kind != GAS_PATROL_FINISHED)
        return;
    /* A node's result is kept without its notice being copied. */
    if (!patrol->driver.node.task.serial) result.notice = &notice;
    gasi_tell_driver(world, actor, patrol, &result);
}

void gasi_report_patrol_change(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol,
                               gas_patrol_event_kind change) {
    const gas_patrol *walk = &patrol->walk;
    gasi_report_patrol(
        world, actor, patrol,
        &(gas_patrol_event){.kind = change, .point = walk->point, .position = walk->position});
}
