/* Starting a run. It is inline for gas_activate, and runs.c has the copy that all else calls. */
#ifndef GASI_ABILITIES_STARTING_H
#define GASI_ABILITIES_STARTING_H

#include "abilities/input_triggers.h"
#include "abilities/policies.h"
#include "abilities/receipts.h"
#include "abilities/scripts.h"
#include "abilities/specs.h"
#include "effects/numbers.h"
#include "world/tag_counts.h"

extern const gasi_reaction_kind GASI_BODY; /* Calls an ability's `activate`. */

/* Cancels the actor's runs that have one of these tags, but for `spared`. */
void gasi_cancel_others(gas_world *world, gasi_actor *actor, const gasi_run *spared,
                        gasi_tags tags);

/* As gasi_start_run. With `full` false, the compiler drops what only an ability that `runs_in_full`
 * has, and the attempt must have just passed its check, with a spec that has no run. */
GASI_ALWAYS_INLINE uint64_t gasi_start_run_inline(gas_world *world, const gasi_attempt *attempt,
                                                  bool full) {
    const gasi_ability_def *def = attempt->def;
    gasi_actor *actor = attempt->actor;
    gasi_ability_spec *spec = attempt->spec;
    const gasi_ref spec_record = spec->record.self;
    if (full && def->has_policy && !gasi_claim_start(world, actor, def)) return 0;
    /* Counting the new run first keeps the spec if ending the old one makes it lapse. */
    if (spec->runs++ && full && def->desc.instancing == GAS_PER_ACTOR)
        gasi_end_runs_of(world, actor, spec, GAS_END_RETRIGGERED);
    /* Ending the old one can remove the effect that granted it. */
    gasi_run *run = !full || gasi_is_live(&spec->record)
                        ? gasi_record_create_inline(world, actor, GASI_RUNS, &def->def,
                                                    &def->def.layouts[GASI_RUN_LAYOUT], sizeof *run)
                        : NULL;
    if (!run) return 0;
    if (def->receipt.count == 1)
        *gasi_spent_by(run) = 0;
    else
        memset(gasi_spent_by(run), 0, def->receipt.count * sizeof(double));
    run->spec = spec->record.serial;
    run->spec_record = spec_record;
    run->level = spec->level;
    run->started = gasi_clock_now(world, actor, 0);
    run->target = gasi_first_target(attempt->desc);
    spec->buffered_until = 0;
    if (GASI_UNLIKELY(attempt->desc->targets.count || attempt->desc->context || attempt->event))
        gasi_store_attempt(world, run,
                           &(gasi_attempt){def, actor, spec, attempt->desc, attempt->event});
    if (def->cancelled_by.count || (full && def->desc.trigger.kind == GAS_TRIGGER_TAG_PRESENT)) {
        actor->listening |= GASI_LISTEN_SETTLE;
        /* The tags that it owns unsettle the actor themselves, if they matter. */
        if (full || actor->listening & GASI_LISTEN_EVERY_TAG) actor->unsettled = true;
    }
    if (full && def->blocks.count) actor->listening |= GASI_LISTEN_BLOCKERS;
    const bool may_take = full && def->number_uses && gasi_has_modified_numbers(world, actor);
    const gasi_giver *givers = may_take ? gasi_take_numbers(world, actor, run) : NULL;
    if (full && def->has_script) gasi_start_script(world, actor, run);
    gasi_announce_ability(world, actor, GAS_NOTICE_ABILITY_ACTIVATED, def, run->record.serial,
                          run->level, 0);
    gasi_grant_tags(world, actor, def->owns, 1);
    if (GASI_UNLIKELY(givers)) gasi_spend_givers(world, actor, givers);
    if (full && def->cancels.count) gasi_cancel_others(world, actor, run, def->cancels);
    gasi_settle(world, actor);
    gasi_queue(world, &GASI_BODY, &def->def, actor, run, NULL);
    if (full && def->has_script && !spec->held) gasi_raise_early_release(world, actor, run);
    return run->record.serial;
}

#endif
