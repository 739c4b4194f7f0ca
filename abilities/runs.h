/* Checking, starting and ending runs, and calling their code. */
#ifndef GASI_ABILITIES_RUNS_H
#define GASI_ABILITIES_RUNS_H

#include "abilities/state.h"
#include "effects/application.h"
#include "world/journal.h"
#include "world/queue.h"

typedef struct gasi_trigger_event {
    gas_event event;
    gas_audience
        audience; /* Of its magnitude, where the owner is that of the actor that it came to. */
} gasi_trigger_event;

typedef struct gasi_attempt {
    const gasi_ability_def *def;
    gasi_actor *actor;
    gasi_ability_spec *spec;
    const gas_activate_desc *desc;
    const gas_event *event; /* NULL, or the start of a gasi_trigger_event. */
} gasi_attempt;

/* It has a run or, while it is only being checked, an attempt. One with neither stands in for a
 * run while a node starts a task, and has only its world and its actor. */
typedef struct gasi_activation {
    gas_activation shown;
    const gasi_ability_def *def;
    gasi_actor *actor;
    gasi_ability_spec *spec;
    gasi_run *run;
    const gasi_attempt *attempt;
    const struct gasi_task *continued; /* In a routine: the last task that it has waited for. */
    bool ending;                       /* This is its end callback. */
} gasi_activation;

/* The reaction names the run's actor and ability. */
void gasi_show_run(gasi_activation *act, gas_world *world, const gasi_reaction *reaction,
                   gasi_run *run);
void gasi_show_attempt(gasi_activation *act, gas_world *world, const gasi_attempt *attempt);
/* For a call that needs the run to go on. NULL, with the cause in the world's error, if not. */
gasi_activation *gasi_use_run(gas_activation *act, const char *call);
gasi_activation *gasi_use_owner_slowly(gas_activation *act);

/* For one that needs only its actor to be alive. */
static inline gasi_activation *gasi_use_owner(gas_activation *shown) {
    gasi_activation *act = (gasi_activation *)shown;
    if (GASI_UNLIKELY(!act || shown->world->rules || shown->world->failed || act->actor->dying))
        return gasi_use_owner_slowly(shown);
    return act;
}

/* Whether gasi_use_run would pass it. Only a rule sees an activation with no run. */
static inline bool gasi_is_going(const gasi_activation *act) {
    const gas_world *world = act->shown.world;
    return !GASI_UNLIKELY(world->rules || world->failed || act->actor->dying ||
                          !gasi_is_live(&act->run->record));
}

static inline gas_status gasi_act_status(const gas_activation *act) {
    return gasi_status(act ? act->world : NULL);
}

static inline gas_actor gasi_first_target(const gas_activate_desc *desc) {
    return desc->targets.count ? desc->targets.items[0].actor : desc->target;
}

/* The members of a command that come from a gas_activate_desc. */
#define GASI_ATTEMPT_OF(desc)                                                                      \
    .target = (desc)->target, .source = (desc)->source, .targets = (desc)->targets,                \
    .context = (desc)->context

/* Gives the defaults for NULL. NULL, with the error set, if it will not do. */
const gas_activate_desc *gasi_use_activate_desc(gas_world *world, const gas_activate_desc *desc);

/* Gives the reasons to refuse it. `details` may be NULL. */
uint32_t gasi_check(gas_world *world, const gasi_attempt *attempt, gas_check *details);
/* By a run or an effect. `details` may be NULL. */
bool gasi_is_blocked(const gas_world *world, const gasi_actor *actor, const gasi_ability_spec *spec,
                     gas_check *details);
/* Whether a run of the spec is in the way of another. */
bool gasi_must_wait(const gas_world *world, const gasi_actor *actor, const gasi_ability_spec *spec);
/* Whether a client leaves the start of this ability to the server, or has already made it. */
bool gasi_starts_elsewhere(const gas_world *world, const gasi_ability_def *def);
/* For one that has passed the check. Gives the run's serial, or 0 if it starts elsewhere or ending
 * the old run revoked it. */
uint64_t gasi_start_run(gas_world *world, const gasi_attempt *attempt);
/* Whether it is the call of an ability's `activate`. */
bool gasi_is_start_of_run(const gasi_reaction *reaction);

void gasi_end_run(gas_world *world, gasi_actor *actor, gasi_run *run, gas_end_reason reason);
/* Says whether it ended the run. */
bool gasi_cancel_run(gas_world *world, gasi_actor *actor, gasi_run *run);
bool gasi_settle_runs(gas_world *world, gasi_actor *actor, bool again);

/* Whether one of the spec's tags, its own or extra, is in one of the ranges. */
static inline bool gasi_ability_spec_has_any(const gas_world *world, const gasi_ability_spec *spec,
                                             gasi_tags ranges) {
    return gasi_tags_has_any(gasi_ability_of(world, &spec->record)->def.tags, ranges) ||
           gasi_tags_has_any(gasi_extra_tags(world, spec), ranges);
}

/* A notice about an ability, or NULL if nobody wants it. `serial` is the spec's or the run's. */
GASI_ALWAYS_INLINE gas_notice *gasi_ability_notice(gas_world *world, const gasi_actor *actor,
                                                   gas_notice_kind kind,
                                                   const gasi_ability_def *def, uint64_t serial,
                                                   double level, uint32_t reason) {
    gas_notice *notice = gasi_notice(world, actor, kind);
    if (!notice) return NULL;
    notice->ability.id = def->def.handle;
    notice->run = (gas_run){actor->handle, serial};
    notice->level = level;
    notice->reason = reason;
    return notice;
}

GASI_ALWAYS_INLINE void gasi_announce_ability(gas_world *world, gasi_actor *actor,
                                              gas_notice_kind kind, const gasi_ability_def *def,
                                              uint64_t serial, double level, uint32_t reason) {
    gas_notice *notice = gasi_ability_notice(world, actor, kind, def, serial, level, reason);
    if (notice) gasi_announce(world, actor, notice, &def->def);
}

/* As gasi_announce_ability, with the time that is left. */
void gasi_announce_cooling(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                           uint64_t spec, double level, uint32_t refusals);

/* `spec` is its serial, or 0. */
GASI_ALWAYS_INLINE void gasi_announce_refusal(gas_world *world, gasi_actor *actor,
                                              const gasi_ability_def *def, uint64_t spec,
                                              double level, uint32_t refusals) {
    if (refusals & GAS_REFUSED_COOLDOWN)
        gasi_announce_cooling(world, actor, def, spec, level, refusals);
    else
        gasi_announce_ability(world, actor, GAS_NOTICE_ABILITY_REFUSED, def, spec, level, refusals);
}

/* Checks it and starts it, or announces the refusal. */
gas_attempt gasi_try(gas_world *world, const gasi_attempt *attempt);

/* ---- What a run was started with ---- */

/* Lets the application's formulas read what the run has spent and taken. `run` may be NULL. */
static inline void gasi_show_run_to(gasi_application *app, const gasi_run *run) {
    app->run = run;
    if (run && run->extras)
        app->taken = &((gasi_run_extras *)gasi_at(&app->world->heap, run->extras))->taken;
}

void gasi_store_attempt(gas_world *world, gasi_run *run, const gasi_attempt *attempt);
void gasi_store_targets(gas_world *world, gasi_run *run, gas_targets targets);
void gasi_index_targets(const gas_world *world, gasi_run_extras *extras);
/* The first of the run's targets that is a hit on the actor, or NULL. */
const gas_target *gasi_hit_on(const gasi_activation *act, gas_actor actor);
const gas_context *gasi_run_context(const gasi_activation *act, gas_context *view);
/* For working out `term`, which is one of the ability's, or NULL for its steps. The scope points
 * into `app`. */
gasi_scope gasi_scope_of_run(gasi_application *app, const gasi_activation *act,
                             const gasi_term *term);
/* In a network game, tells the station of the secrets that the term can read. */
void gasi_tell_of_term(const gas_activation *act, const gasi_term *term);
/* As gasi_scope_of_run, for one of its three requirements, which is a formula. */
gasi_scope gasi_scope_of_requirement(gasi_application *app, gas_world *world,
                                     const gasi_attempt *attempt, const gas_query *condition);
/* NaN, having reported it, if it has no finite answer. */
double gasi_evaluate_for(const gasi_activation *act, const gasi_term *term);

/* ---- Refusals ---- */

void gasi_write_ability_refusal(gasi_writer *writer, const gas_defs *defs,
                                const gasi_refusal *refusal);

/* A line for each reason. The attempt is used for refusals that a formula may give. */
void gasi_explain_refusals(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                           const gas_check *details);
/* What gas_check_activation does. With a zero spec, or on failure, the attempt has no `def`. */
bool gasi_check_spec(gas_world *world, gas_ability_spec handle, const gas_activate_desc *desc,
                     gas_check *details, gasi_attempt *attempt);

static inline gas_status gasi_refuse_ability(gas_world *world, const gasi_def *def,
                                             uint32_t refusals) {
    return gasi_turn_down(world,
                          (gasi_refusal){gasi_write_ability_refusal, def, .reason = refusals});
}

/* ---- Effects that last no longer than their lender ---- */

void gasi_lend(gas_world *world, gasi_vec *lent, gas_active_effect applied, gas_effect effect);
void gasi_lend_for_run(const gasi_activation *act, gas_active_effect applied, gas_effect effect);
void gasi_take_back(gas_world *world, gasi_lent lent);
void gasi_take_all_back(gas_world *world, const gasi_vec *lent);

/* ---- Routines ---- */

void gasi_start_routine(gas_activation *act);
void gasi_resume_routine(gas_activation *act, const gas_task_result *result);

/* ---- Steps ---- */

void gasi_run_steps(gas_activation *act);
void gasi_run_steps_from(gasi_activation *act, uint32_t place);
void gasi_resume_steps(gas_activation *act, const gas_task_result *result);

#endif
