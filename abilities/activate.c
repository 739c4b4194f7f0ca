/* gas_activate and its kin. An attempt is checked, and then either starts a run (runs.c) or is
 * announced as refused. The checks that every attempt makes are inline. Nothing is paid until the
 * run commits (payment.c). */
#include "abilities/charges.h"
#include "abilities/interception.h"
#include "abilities/payment.h"
#include "abilities/policies.h"
#include "abilities/specs.h"
#include "abilities/starting.h"
#include "abilities/target_rules.h"
#include "effects/active.h"
#include "world/contexts.h"
#include "world/loops.h"
#include "world/queue.h"
#include "world/tag_counts.h"

/* ---- Whether an ability can be activated, and if not, why ---- */

GASI_NOINLINE bool gasi_is_blocked(const gas_world *world, const gasi_actor *actor,
                                   const gasi_ability_spec *spec, gas_check *details) {
    const gasi_entry *runs = gasi_rows(world, actor, GASI_RUNS);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_RUNS); i++) {
        const gasi_ability_def *running = gasi_def_at(world->defs, GAS_KIND_ABILITY, runs[i].def);
        if (!running->blocks.count || !gasi_ability_spec_has_any(world, spec, running->blocks))
            continue;
        if (details) details->blocking_ability.id = running->def.handle;
        return true;
    }
    if (!(actor->roles & GASI_GUARDS_ACTIVATIONS)) return false;
    const gasi_effect *effect =
        gasi_blocking_effect(world, actor, gasi_ability_of(world, &spec->record)->def.tags);
    if (!effect) effect = gasi_blocking_effect(world, actor, gasi_extra_tags(world, spec));
    if (effect && details)
        details->blocking_effect.id = gasi_effect_def_of(world, &effect->instance)->def.handle;
    return effect;
}

bool gasi_must_wait(const gas_world *world, const gasi_actor *actor,
                    const gasi_ability_spec *spec) {
    const gas_ability_desc *desc = &gasi_ability_of(world, &spec->record)->desc;
    if (desc->instancing != GAS_PER_ACTOR) return false;
    if (!desc->retrigger) return true;
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->spec == spec->record.serial) return run->declines;
    return false;
}

gasi_scope gasi_scope_of_requirement(gasi_application *app, gas_world *world,
                                     const gasi_attempt *attempt, const gas_query *condition) {
    gasi_activation act;
    gasi_show_attempt(&act, world, attempt);
    gasi_scope scope = gasi_scope_of_run(app, &act, condition->formula);
    scope.actors[GASI_OWNER_SIDE] = attempt->actor;
    if (condition == attempt->def->source_required)
        scope.actors[GASI_SOURCE_SIDE] = gasi_actor_of(world, attempt->desc->source);
    return scope;
}

/* What a client does about a requirement that it cannot test: it predicts what its player asks for,
 * and leaves to the server what a trigger would start. */
static bool is_presumed_met(const gas_world *world, const gasi_ability_def *def) {
    return !def->desc.trigger.kind || !world->depth || gasi_client_is_asking(world);
}

static bool meets(gas_world *world, const gasi_attempt *attempt, const gasi_actor *tested,
                  const gas_query *condition) {
    if (!gasi_is_formula(condition)) return gasi_passes(world, tested, condition);
    gasi_application app;
    const gasi_scope scope = gasi_scope_of_requirement(&app, world, attempt, condition);
    if (attempt->def->desc.execution != GAS_LOCAL_ONLY &&
        gasi_is_unknown(&scope, condition->formula))
        return is_presumed_met(world, attempt->def);
    return gasi_holds_in(&scope, tested, condition);
}

static uint32_t check_requirements(gas_world *world, const gasi_attempt *attempt) {
    const gasi_ability_def *def = attempt->def;
    const gasi_actor *source = gasi_actor_of(world, attempt->desc->source);
    const gasi_actor *target = gasi_actor_of(world, gasi_first_target(attempt->desc));
    uint32_t refusals = 0;
    if (!meets(world, attempt, attempt->actor, def->requirement))
        refusals |= GAS_REFUSED_MISSING_TAGS;
    if (source && !meets(world, attempt, source, def->source_required))
        refusals |= GAS_REFUSED_SOURCE_TAGS;
    if (target && !meets(world, attempt, target, def->target_required))
        refusals |= GAS_REFUSED_TARGET_TAGS;
    return refusals;
}

static uint32_t ask_game(gas_world *world, const gasi_attempt *attempt) {
    gasi_activation act;
    gasi_show_attempt(&act, world, attempt);
    const uint32_t refusals = gasi_can_pay(&act) ? 0 : GAS_REFUSED_COST;
    world->rules++;
    const bool can =
        !attempt->def->code.can_activate || attempt->def->code.can_activate(&act.shown);
    world->rules--;
    return can ? refusals : refusals | GAS_REFUSED_CUSTOM;
}

/* Gives further refusals. */
GASI_NOINLINE static uint32_t check_rarely(gas_world *world, const gasi_attempt *attempt,
                                           gas_check *details) {
    const gasi_ability_def *def = attempt->def;
    uint32_t refusals = check_requirements(world, attempt);
    if (gasi_has_target_rules(def)) refusals |= gasi_check_targets(world, attempt, details);
    if (def->recharge &&
        !gasi_has_charge(world, attempt->actor, def, attempt->spec->level, details))
        refusals |= GAS_REFUSED_COST;
    if (!gasi_have_timers_answers(world, attempt->actor, def, attempt->spec->level, NULL,
                                  &(double){0}))
        refusals |= GAS_REFUSED_COOLDOWN;
    if (def->has_policy && gasi_policy_forbids(world, attempt)) refusals |= GAS_REFUSED_NETWORK;
    const bool asks = (def->code.can_activate || def->code.can_pay) && !gasi_is_inert(world, def);
    return asks ? refusals | ask_game(world, attempt) : refusals;
}

GASI_ALWAYS_INLINE uint32_t check_own_tags(const gas_world *world, const gasi_actor *actor,
                                           const gasi_ability_def *def, gas_check *details) {
    uint32_t refusals = 0;
    if (GASI_UNLIKELY(!gasi_passes(world, actor, def->required)))
        refusals = GAS_REFUSED_MISSING_TAGS;
    const gas_tag *tag = def->blocked_by.items;
    for (size_t left = def->blocked_by.count; left; left--, tag++) {
        if (!gasi_has(world, actor, *tag)) continue;
        if (details) details->blocking_tag = *tag;
        return refusals | GAS_REFUSED_BLOCKED_BY_TAGS;
    }
    return refusals;
}

static bool may_be_blocked(const gasi_actor *actor) {
    return actor->roles & GASI_GUARDS_ACTIVATIONS || actor->listening & GASI_LISTEN_BLOCKERS;
}

/* Whether the attempt needs nothing that is behind `full &&`, here or in starting.h. */
GASI_ALWAYS_INLINE bool is_ordinary(const gas_world *world, const gasi_attempt attempt) {
    const gasi_actor *actor = attempt.actor;
    return !GASI_UNLIKELY(attempt.def->runs_in_full) && !GASI_UNLIKELY(attempt.spec->runs) &&
           !GASI_UNLIKELY(attempt.spec->lapsing) && !GASI_UNLIKELY(may_be_blocked(actor)) &&
           !GASI_UNLIKELY(world->chain.current && gasi_is_crowded(world, actor, GASI_RUNS));
}

/* As gasi_check. */
GASI_ALWAYS_INLINE uint32_t check(gas_world *world, const gasi_attempt attempt, gas_check *details,
                                  bool full) {
    const gasi_ability_def *def = attempt.def;
    gasi_actor *actor = attempt.actor;
    uint32_t refusals = check_own_tags(world, actor, def, details);
    if (full && may_be_blocked(actor) && gasi_is_blocked(world, actor, attempt.spec, details))
        refusals |= GAS_REFUSED_BLOCKED_BY_ABILITY;
    if (def->cools && gasi_is_cooling(world, actor, def)) {
        refusals |= GAS_REFUSED_COOLDOWN;
        if (details) details->cooldown_left = gasi_cooldown_of(world, actor, def).left;
    }
    if (!gasi_can_afford(world, actor, def, attempt.spec->level, details))
        refusals |= GAS_REFUSED_COST;
    if (!full) return refusals;
    if (attempt.spec->runs && gasi_must_wait(world, actor, attempt.spec)) {
        refusals |= GAS_REFUSED_ALREADY_RUNNING;
    } else if (GASI_UNLIKELY(attempt.spec->lapsing)) {
        /* It is kept only for the runs that it has. */
        if (details) *details = (gas_check){.refusals = 0};
        return GAS_REFUSED_NOT_GRANTED;
    }
    if (!def->rare_checks) return refusals;
    const gasi_attempt shown = attempt;
    return refusals | check_rarely(world, &shown, details);
}

uint32_t gasi_check(gas_world *world, const gasi_attempt *attempt, gas_check *details) {
    return check(world, *attempt, details, true);
}

/* ---- Attempts ---- */

static const gas_activate_desc DEFAULTS;

GASI_ALWAYS_INLINE const gas_activate_desc *use_desc(gas_world *world,
                                                     const gas_activate_desc *desc) {
    if (!desc) return &DEFAULTS;
    if (desc->target.id && desc->targets.count) {
        gasi_fail(world, GAS_ERROR_INVALID, "an activation takes `target` or `targets`, not both");
        return NULL;
    }
    const bool usable = (!desc->target.id || gasi_use_actor(world, desc->target)) &&
                        (!desc->source.id || gasi_use_actor(world, desc->source)) &&
                        (!desc->targets.count || gasi_use_targets(world, desc->targets)) &&
                        (!desc->context || gasi_use_context(world, desc->context));
    return usable ? desc : NULL;
}

const gas_activate_desc *gasi_use_activate_desc(gas_world *world, const gas_activate_desc *desc) {
    return use_desc(world, desc);
}

GASI_ALWAYS_INLINE bool begin_attempt(gas_world *world, gasi_actor *actor,
                                      const gasi_ability_def *def) {
    return gasi_may_start(world) &&
           gasi_prepare_record(world, actor, GASI_RUNS, &def->def.layouts[GASI_RUN_LAYOUT]) &&
           gasi_begin(world, actor);
}

GASI_ALWAYS_INLINE gas_status end_attempt(gas_world *world, const gasi_ability_def *def,
                                          gas_attempt result, gas_attempt *out) {
    if (out) {
        out->refusals = result.refusals;
        out->run = result.run;
    }
    if (result.run.serial) return gasi_end_slowly(world, GAS_OK); /* Its body is in the queue. */
    const gas_status status = gasi_end(world, result.refusals ? GAS_REFUSED : GAS_OK);
    return status == GAS_REFUSED ? gasi_refuse_ability(world, &def->def, result.refusals) : status;
}

/* Cuts runs that breed. */
GASI_ALWAYS_INLINE uint32_t check_room(gas_world *world, gasi_actor *actor,
                                       const gasi_ability_def *def) {
    if (!world->chain.current || !gasi_is_crowded(world, actor, GASI_RUNS)) return 0;
    return gasi_holds_too_many(world, actor, GASI_RUNS, &def->def) ? GAS_REFUSED_ALREADY_RUNNING
                                                                   : 0;
}

GASI_ALWAYS_INLINE gas_attempt check_and_start(gas_world *world, const gasi_attempt attempt,
                                               bool full) {
    uint32_t refusals = check(world, attempt, NULL, full);
    if (full && !refusals) refusals = check_room(world, attempt.actor, attempt.def);
    gasi_attempt passed = attempt;
    if (full && !refusals && attempt.actor->roles & GASI_GUARDS_ACTIVATIONS)
        refusals = gasi_intercept_activation(world, &passed);
    if (!refusals) {
        const uint64_t serial =
            full ? gasi_start_run(world, &passed) : gasi_start_run_inline(world, &passed, false);
        if (serial) return (gas_attempt){0, {attempt.actor->handle, serial}};
        if (gasi_starts_elsewhere(world, attempt.def)) return (gas_attempt){0};
        refusals = GAS_REFUSED_NOT_GRANTED;
    }
    gasi_announce_refusal(world, attempt.actor, attempt.def, attempt.spec->record.serial,
                          attempt.spec->level, refusals);
    return (gas_attempt){.refusals = refusals};
}

GASI_NOINLINE gas_attempt gasi_try(gas_world *world, const gasi_attempt *attempt) {
    gasi_attempt directed = *attempt;
    gasi_direction room;
    if (attempt->def->rare_checks && gasi_has_target_rules(attempt->def))
        gasi_direct_attempt(world, &directed, &room);
    return check_and_start(world, directed, true);
}

GASI_ALWAYS_INLINE gas_attempt try_to_start(gas_world *world, const gasi_attempt attempt) {
    if (is_ordinary(world, attempt)) return check_and_start(world, attempt, false);
    const gasi_attempt shown = attempt;
    return gasi_try(world, &shown);
}

GASI_COLD static gas_status refuse_ungranted(gas_world *world, gasi_actor *actor,
                                             const gasi_ability_def *def, gas_attempt *out) {
    gasi_announce_refusal(world, actor, def, 0, 0, GAS_REFUSED_NOT_GRANTED);
    return end_attempt(world, def, (gas_attempt){.refusals = GAS_REFUSED_NOT_GRANTED}, out);
}

/* `spec` is NULL if it is not granted. */
GASI_ALWAYS_INLINE gas_status activate(gas_world *world, gasi_actor *actor,
                                       const gasi_ability_def *def, gasi_ability_spec *spec,
                                       const gas_activate_desc *desc, gas_attempt *out) {
    desc = use_desc(world, desc);
    if (!desc || !begin_attempt(world, actor, def)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ACTIVATE, actor->handle, def->def.handle,
                spec ? spec->record.serial : 0, GASI_ATTEMPT_OF(desc));
    if (GASI_UNLIKELY(!spec)) return refuse_ungranted(world, actor, def, out);
    return end_attempt(world, def,
                       try_to_start(world, (gasi_attempt){def, actor, spec, desc, NULL}), out);
}

gas_status gas_activate(gas_world *world, gas_actor actor, gas_ability ability,
                        const gas_activate_desc *desc, gas_attempt *attempt) {
    if (attempt) *attempt = (gas_attempt){.refusals = 0};
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_def *def = owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
    if (!def) return gasi_status(world);
    return activate(world, owner, def, gasi_spec_for(world, owner, def->def.id), desc, attempt);
}

gas_status gas_activate_spec(gas_world *world, gas_ability_spec spec, const gas_activate_desc *desc,
                             gas_attempt *attempt) {
    if (attempt) *attempt = (gas_attempt){.refusals = 0};
    gasi_ability_spec *found = gasi_use_spec(world, spec);
    if (!found) return gasi_status(world);
    return activate(world, gasi_owner_of(world, &found->record),
                    gasi_ability_of(world, &found->record), found, desc, attempt);
}

/* Checks a spec that is not in the world, so that a refusal changes nothing. */
static gas_attempt try_once(gas_world *world, gasi_attempt *attempt, double level) {
    const gasi_record_layout *layout = attempt->def->def.layouts;
    gasi_ability_spec *trial = gasi_scratch(world, layout->all.size);
    if (!trial) return (gas_attempt){.refusals = 0};
    memset(trial, 0, layout->all.size);
    gasi_start_record_state(layout, trial);
    trial->record.def = attempt->def->def.id;
    trial->level = level;
    attempt->spec = trial;
    uint32_t refusals = gasi_check(world, attempt, NULL);
    if (!refusals) refusals = check_room(world, attempt->actor, attempt->def);
    if (!refusals) refusals = gasi_intercept_activation(world, attempt);
    if (refusals) gasi_announce_refusal(world, attempt->actor, attempt->def, 0, level, refusals);
    const bool starts = !refusals && !gasi_starts_elsewhere(world, attempt->def);
    attempt->spec = !starts ? NULL : gasi_begin_grant(world, attempt->actor, attempt->def, level);
    if (!attempt->spec) return (gas_attempt){.refusals = refusals};
    attempt->spec->lapsing = true;
    gasi_finish_grant(world, attempt->actor, attempt->spec);
    return (gas_attempt){0, {attempt->actor->handle, gasi_start_run(world, attempt)}};
}

gas_status gas_activate_once(gas_world *world, gas_actor actor, gas_ability ability, double level,
                             const gas_activate_desc *desc, gas_attempt *attempt) {
    if (attempt) *attempt = (gas_attempt){.refusals = 0};
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_def *def = owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
    desc = def && gasi_use_number(world, level, "the level") ? gasi_use_activate_desc(world, desc)
                                                             : NULL;
    if (!desc || !gasi_prepare_record(world, owner, GASI_SPECS, def->def.layouts) ||
        !begin_attempt(world, owner, def))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ACTIVATE_ONCE, actor, ability.id, .level = level,
                GASI_ATTEMPT_OF(desc));
    gasi_direction room;
    gasi_attempt once = {def, owner, NULL, desc, NULL};
    gasi_direct_attempt(world, &once, &room);
    return end_attempt(world, def, try_once(world, &once, level), attempt);
}

/* A query cannot be sent, so a client makes a command of each spec. The reactions in between may
 * end any of them, and the actor. */
static size_t ask_for_tagged(gas_world *world, gas_actor actor, const gas_query *tags,
                             const gas_activate_desc *desc) {
    const uint64_t newest = gasi_actor_of(world, actor)->serial;
    size_t started = 0;
    uint64_t serial = 0;
    for (const gasi_actor *owner; (owner = gasi_actor_of(world, actor));) {
        const gasi_ability_spec *spec = gasi_record_after(world, owner, GASI_SPECS, serial);
        if (!spec || spec->record.serial > newest) break;
        serial = spec->record.serial;
        if (gasi_ability_spec_matches(world, spec, tags))
            started +=
                gas_activate_spec(world, (gas_ability_spec){actor, serial}, desc, NULL) == GAS_OK;
    }
    return started;
}

size_t gas_activate_tagged(gas_world *world, gas_actor actor, const gas_query *tags,
                           const gas_activate_desc *desc) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    desc = owner && gasi_use_query(world, tags) ? gasi_use_activate_desc(world, desc) : NULL;
    if (desc && gasi_is_clients_own_call(world)) return ask_for_tagged(world, actor, tags, desc);
    if (!desc || !gasi_may_start(world) || !gasi_begin(world, owner)) return 0;
    GASI_RECORD(world, GASI_DO_ACTIVATE_TAGGED, actor, .query = tags, GASI_ATTEMPT_OF(desc));
    size_t started = 0;
    GASI_EACH(gasi_ability_spec, spec, world, owner, GASI_SPECS)
        if (gasi_ability_spec_matches(world, spec, tags))
            started += !gasi_try(world, &(gasi_attempt){gasi_ability_of(world, &spec->record),
                                                        owner, spec, desc, NULL})
                            .refusals;
    gasi_end(world, started ? GAS_OK : GAS_REFUSED);
    return started;
}
