/* The life of a run: starting it, ending it and cancelling it. */
#include "abilities/runs.h"

#include "abilities/policies.h"
#include "abilities/receipts.h"
#include "abilities/scripts.h"
#include "abilities/specs.h"
#include "abilities/starting.h"
#include "abilities/tasks/tasks.h"
#include "world/queue.h"
#include "world/tag_counts.h"

GASI_ALWAYS_INLINE void show(gasi_activation *act, gas_world *world, gasi_actor *actor,
                             const gasi_ability_def *def, gasi_ability_spec *spec) {
    act->shown.world = world;
    act->shown.actor = actor->handle;
    act->shown.state = gasi_state_of(&def->def.layouts[GASI_ABILITY_SPEC_LAYOUT], &spec->record);
    act->shown.user = def->code.user;
    act->shown.ability.id = def->def.handle;
    act->shown.spec = (gas_ability_spec){actor->handle, spec->record.serial};
    act->shown.needs = def->needs;
    act->shown.result = NULL;
    act->def = def;
    act->actor = actor;
    act->spec = spec;
    act->ending = false;
}

GASI_ALWAYS_INLINE void show_run(gasi_activation *act, gas_world *world,
                                 const gasi_reaction *reaction, gasi_run *run) {
    gasi_actor *actor = reaction->actor;
    show(act, world, actor, (const gasi_ability_def *)reaction->def, gasi_spec_of_run(world, run));
    if (!act->shown.state)
        act->shown.state = gasi_state_of(&act->def->def.layouts[GASI_RUN_LAYOUT], &run->record);
    act->shown.target = run->target;
    act->shown.level = run->level;
    act->shown.run = (gas_run){actor->handle, run->record.serial};
    act->run = run;
    act->attempt = NULL;
}

void gasi_show_run(gasi_activation *act, gas_world *world, const gasi_reaction *reaction,
                   gasi_run *run) {
    show_run(act, world, reaction, run);
    gasi_touch(world, reaction->actor);
}

void gasi_show_attempt(gasi_activation *act, gas_world *world, const gasi_attempt *attempt) {
    show(act, world, attempt->actor, attempt->def, attempt->spec);
    if (!act->shown.state) act->shown.state = (void *)attempt->def->fresh_state;
    act->shown.target = gasi_first_target(attempt->desc);
    act->shown.level = attempt->spec->level;
    act->shown.run = (gas_run){{0}, 0};
    act->run = NULL;
    act->attempt = attempt;
}

/* The start of the run has touched its actor, in this same call. */
static void run_body(gas_world *world, const gasi_reaction *reaction) {
    if (!gasi_is_live(reaction->subject)) return;
    gasi_activation act;
    show_run(&act, world, reaction, reaction->subject);
    act.def->code.activate(&act.shown);
}

static void drop_body(gas_world *world, const gasi_reaction *reaction) {
    gasi_end_run(world, reaction->actor, reaction->subject, GAS_END_FAILED);
}

static void run_end(gas_world *world, const gasi_reaction *reaction) {
    gasi_activation act;
    gasi_show_run(&act, world, reaction, reaction->subject);
    act.ending = true;
    act.def->code.end(&act.shown, (gas_end_reason)act.run->reason);
}

void gasi_cancel_others(gas_world *world, gasi_actor *actor, const gasi_run *spared,
                        gasi_tags tags) {
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run != spared && gasi_ability_spec_has_any(world, gasi_spec_of_run(world, run), tags))
            gasi_cancel_run(world, actor, run);
}

const gasi_reaction_kind GASI_BODY = {.run = run_body, .drop = drop_body};

bool gasi_is_start_of_run(const gasi_reaction *reaction) {
    return reaction->kind == &GASI_BODY;
}

uint64_t gasi_start_run(gas_world *world, const gasi_attempt *attempt) {
    return gasi_start_run_inline(world, attempt, true);
}

GASI_ALWAYS_INLINE void end_run(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                                gasi_ability_spec *spec, gasi_run *run, gas_end_reason reason) {
    static const gasi_reaction_kind END = {.run = run_end, .drop = run_end};
    if (!gasi_is_live(&run->record)) return;
    if (GASI_UNLIKELY(run->echoes) && reason == GAS_END_FINISHED &&
        gasi_begin_echo(world, actor, run))
        return;
    gasi_record_end_as(world, actor, GASI_RUNS, &def->def.layouts[GASI_RUN_LAYOUT], &run->record);
    run->reason = (uint8_t)reason;
    spec->runs--;
    if (GASI_UNLIKELY(run->tasks)) gasi_cancel_tasks_of(world, actor, run);
    /* Ahead of whatever its ending sets off, which may be its own next run. */
    if (def->code.end && !gasi_is_inert(world, def))
        gasi_queue(world, &END, &def->def, actor, run, NULL);
    if (GASI_UNLIKELY(def->has_script)) gasi_end_script(world, actor, run);
    gasi_announce_ability(world, actor, GAS_NOTICE_ABILITY_ENDED, def, run->record.serial,
                          run->level, reason);
    gasi_grant_tags(world, actor, def->owns, -1);
    if (GASI_UNLIKELY(run->extras))
        gasi_take_all_back(world, &((gasi_run_extras *)gasi_at(&world->heap, run->extras))->lent);
    if (GASI_UNLIKELY(spec->lapsing) && !spec->runs)
        gasi_revoke(world, actor, spec, GAS_END_REVOKED);
    gasi_settle(world, actor);
}

void gasi_end_run(gas_world *world, gasi_actor *actor, gasi_run *run, gas_end_reason reason) {
    end_run(world, actor, gasi_ability_of(world, &run->record), gasi_spec_of_run(world, run), run,
            reason);
}

static gas_status end_from_code(gas_activation *shown, gas_end_reason reason) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (!act) return GAS_ERROR_NULL;
    gas_world *world = shown->world;
    if (GASI_UNLIKELY(world->rules || world->failed) && !gasi_prepare(world, 0))
        return gasi_status(world);
    gasi_begin_inside(world);
    end_run(world, act->actor, act->def, act->spec, act->run, reason);
    return gasi_end_inside(world);
}

gas_status gas_end(gas_activation *act) {
    return end_from_code(act, GAS_END_FINISHED);
}

gas_status gas_end_cancelled(gas_activation *act) {
    return end_from_code(act, GAS_END_CANCELLED);
}

bool gasi_cancel_run(gas_world *world, gasi_actor *actor, gasi_run *run) {
    if (run->declines) return false;
    gasi_end_run(world, actor, run, GAS_END_CANCELLED);
    return true;
}

static bool is_interrupted(gas_world *world, gasi_actor *actor, gasi_run *run,
                           const gasi_ability_def *def) {
    for (size_t i = 0; i < def->cancelled_by.count; i++)
        if (gasi_has_without(world, actor, def->cancelled_by.items[i], def->owns)) return true;
    if (def->desc.trigger.kind != GAS_TRIGGER_TAG_PRESENT) return false;
    if (!gasi_has_without(world, actor, def->trigger.tag, def->owns)) return run->needs_trigger_tag;
    if (!run->needs_trigger_tag) gasi_touch(world, actor);
    run->needs_trigger_tag = true;
    return false;
}

bool gasi_settle_runs(gas_world *world, gasi_actor *actor, bool again) {
    (void)again;
    bool any = false;
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        const gasi_ability_def *def = gasi_ability_of(world, &run->record);
        any = any || def->cancelled_by.count || def->desc.trigger.kind == GAS_TRIGGER_TAG_PRESENT;
        if (is_interrupted(world, actor, run, def)) gasi_cancel_run(world, actor, run);
    }
    return any;
}

const char *gas_end_reason_name(gas_end_reason reason) {
    static const char *const NAMES[] = {"finished", "cancelled",       "retriggered",
                                        "revoked",  "actor_destroyed", "failed"};
    return (unsigned)reason < GASI_COUNT(NAMES) ? NAMES[reason] : "(not a reason)";
}

/* ---- The game's calls that cancel ---- */

gas_status gas_cancel_run(gas_world *world, gas_run run) {
    gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    if (!found) return gasi_status(world);
    if (found->declines) return gasi_decline(world, "the run declines to be cancelled");
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)found);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_CANCEL, run.actor,
                gasi_ability_of(world, &found->record)->def.handle, .serial = run.serial);
    const bool allowed = gasi_may_end(world, found);
    if (allowed) gasi_cancel_run(world, owner, found);
    const gas_status status = gasi_end(world, GAS_OK);
    return allowed || status ? status : gasi_decline(world, "a client may not end this ability");
}

static size_t cancel_all(gas_world *world, gasi_actor *owner, uint32_t ability,
                         const gas_query *tags) {
    if (!gasi_begin(world, owner)) return 0;
    if (tags) GASI_RECORD(world, GASI_DO_CANCEL_TAGGED, owner->handle, .query = tags);
    if (!tags)
        GASI_RECORD(world, GASI_DO_CANCEL, owner->handle,
                    .what = gasi_handle_at(world->defs, GAS_KIND_ABILITY, ability));
    size_t ended = 0;
    GASI_EACH(gasi_run, run, world, owner, GASI_RUNS)
        if ((!ability || run->record.def == ability) && gasi_may_end(world, run) &&
            (!tags || gasi_ability_spec_matches(world, gasi_spec_of_run(world, run), tags)))
            ended += gasi_cancel_run(world, owner, run);
    gasi_end(world, GAS_OK);
    return ended;
}

size_t gas_cancel(gas_world *world, gas_actor actor, gas_ability ability) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && gasi_use_def(world, GAS_KIND_ABILITY, ability.id)
               ? cancel_all(world, owner, gasi_id_of(ability.id), NULL)
               : 0;
}

size_t gas_cancel_all(gas_world *world, gas_actor actor) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? cancel_all(world, owner, 0, NULL) : 0;
}

static size_t ask_to_cancel_tagged(gas_world *world, gas_actor actor, const gas_query *tags) {
    const uint64_t newest = gasi_actor_of(world, actor)->serial;
    size_t ended = 0;
    uint64_t serial = 0;
    for (const gasi_actor *owner; (owner = gasi_actor_of(world, actor));) {
        const gasi_run *run = gasi_record_after(world, owner, GASI_RUNS, serial);
        if (!run || run->record.serial > newest) break;
        serial = run->record.serial;
        if (gasi_ability_spec_matches(world, gasi_spec_of_run(world, run), tags))
            ended += gas_cancel_run(world, (gas_run){actor, serial}) == GAS_OK;
    }
    return ended;
}

size_t gas_cancel_tagged(gas_world *world, gas_actor actor, const gas_query *tags) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_query(world, tags)) return 0;
    return gasi_is_clients_own_call(world) ? ask_to_cancel_tagged(world, actor, tags)
                                           : cancel_all(world, owner, 0, tags);
}

/* ---- The avatar. A change cancels the runs that asked for it. ---- */

gas_status gas_set_avatar(gas_world *world, gas_actor actor, uint64_t avatar) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_AVATAR, actor, .key = avatar);
    gasi_component *component = gasi_edit_component(world, owner);
    if (!component) return gasi_end(world, GAS_OK);
    const bool changed = component->avatar != avatar;
    component->avatar = avatar;
    GASI_EACH(gasi_run, run, world, owner, GASI_RUNS)
        if (changed && run->needs_avatar) gasi_cancel_run(world, owner, run);
    return gasi_end(world, GAS_OK);
}

uint64_t gas_avatar_of(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_component *component = owner ? gasi_component_of(world, owner) : NULL;
    return component ? component->avatar : owner ? owner->key : 0;
}
