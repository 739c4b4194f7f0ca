/* An echo: a run that finishes goes back, and does again what followed its commit.
 *
 * It is the same run, so it is checked, announced and ended once, and keeps its targets, variables
 * and what it spent. While it echoes, its commits pass and do nothing. */
#include "abilities/loading.h"
#include "abilities/receipts.h"
#include "abilities/scripts.h"
#include "abilities/tasks/tasks.h"
#include "actions/sets.h"

static bool is_among_steps(const gas_ability_desc *desc, const gas_step_desc *step) {
    for (size_t i = 0; i < desc->steps.count; i++)
        if (step == &desc->steps.items[i]) return true;
    return false;
}

/* The step after the first commit that is written, and is inside no other step. Otherwise 0. */
static uint32_t place_after_commit(const gasi_ability_def *def) {
    for (uint32_t i = 0; gasi_has_steps(def) && i < def->body.count; i++) {
        const gasi_step *step = &def->body.items[i];
        if (step->kind == GAS_STEP_COMMIT && is_among_steps(&def->desc, step->desc))
            return step->next;
    }
    return 0;
}

/* One that has stopped short of paying has earned nothing to repeat. */
static bool has_committed(const gasi_ability_def *def, const gasi_run *run) {
    if (def->cost || def->code.pay) return run->paid;
    return run->committed || !place_after_commit(def);
}

static void run_echo(gas_world *world, const gasi_reaction *reaction) {
    gasi_run *run = reaction->subject;
    if (!gasi_is_live(&run->record)) return;
    run->echo_is_queued = false;
    run->echoes--;
    run->waiver = GASI_ECHOING;
    /* The callback that finished it may have gone on to start more. */
    if (run->tasks) gasi_cancel_tasks_of(world, reaction->actor, run);
    gasi_activation act;
    gasi_show_run(&act, world, reaction, run);
    gas_forget(&act.shown);
    gasi_empty_sets(world, &act.def->script.cells, &run->record);
    if (gasi_has_steps(act.def))
        gasi_run_steps_from(&act, place_after_commit(act.def));
    else
        act.def->code.activate(&act.shown);
}

static void drop_echo(gas_world *world, const gasi_reaction *reaction) {
    gasi_end_run(world, reaction->actor, reaction->subject, GAS_END_FAILED);
}

bool gasi_begin_echo(gas_world *world, gasi_actor *actor, gasi_run *run) {
    static const gasi_reaction_kind ECHO = {.run = run_echo, .drop = drop_echo};
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    if (run->echo_is_queued) return true;
    if (!has_committed(def, run)) return false;
    run->echo_is_queued = true;
    if (run->tasks) gasi_cancel_tasks_of(world, actor, run);
    gasi_queue(world, &ECHO, &def->def, actor, run, NULL);
    return true;
}

gas_status gas_echo(gas_world *world, gas_run run, uint32_t times) {
    gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    if (!found) return gasi_status(world);
    if (times > GAS_MAX_ECHOES - (uint32_t)found->echoes)
        return gasi_fail(world, GAS_ERROR_LIMIT, "a run is past the limit of %d echoes",
                         GAS_MAX_ECHOES);
    if (found->waiver == GASI_ECHOING) return gasi_decline(world, "an echo is not echoed");
    if (!gasi_begin_on(world, &found->record)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ECHO, run.actor, .serial = run.serial, .count = times);
    found->echoes = (uint8_t)(found->echoes + times);
    return gasi_end(world, GAS_OK);
}
