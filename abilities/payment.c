/* Pricing a cost, and committing: a commit checks the cost and the cooldown again, and then pays
 * the one and starts the other, or does neither. */
#include "abilities/payment.h"
#include "abilities/charges.h"
#include "abilities/receipts.h"
#include "abilities/runs.h"
#include "effects/active.h"
#include "effects/execute.h"
#include "effects/planned.h"
#include "effects/pools.h"
#include "effects/workings.h"
#include "world/tag_counts.h"
#include <math.h>

/* `run` may be NULL. */
GASI_ALWAYS_INLINE bool start_payment(gasi_application *app, gas_world *world, gasi_actor *actor,
                                      const gasi_ability_def *def, const gasi_effect_def *payment,
                                      double level, const gasi_run *run) {
    if (!gasi_start(app, world, payment, actor, actor)) return false;
    app->spec.level = level;
    app->spec.ability.id = def->def.handle;
    gasi_show_run_to(app, run);
    gasi_capture(app, GAS_OF_SOURCE);
    gasi_capture(app, GAS_OF_TARGET);
    return true;
}

bool gasi_start_payment(gasi_application *app, gas_world *world, gasi_actor *actor,
                        const gasi_ability_def *def, const gasi_effect_def *payment, double level) {
    return start_payment(app, world, actor, def, payment, level, NULL);
}

void gasi_report_unanswered_payment(gasi_application *app, const gasi_ability_def *def,
                                    const gasi_term *term) {
    const gasi_scope scope = gasi_scope_of(app);
    gasi_report_no_answer(&scope, term, "ability", def->def.name);
}

/* NaN, having reported it, if it has no answer. A client leaves a secret to the server. */
static double work_out_timer(gasi_application *app, const gasi_ability_def *def,
                             const gasi_term *term) {
    const double seconds = gasi_evaluate(app, term);
    if (!isnan(seconds)) return seconds;
    if (gasi_is_unknown_to(app, term)) return 0;
    gasi_report_unanswered_payment(app, def, term);
    return seconds;
}

static bool has_answer_by_line(const gas_world *world, const gasi_actor *actor,
                               const gasi_ability_def *def, double level, double *seconds) {
    if (def->plan.cooldown.input == GASI_NO_LINE || world->desc.explain_formulas) return false;
    *seconds = gasi_line_for(world, actor, &def->plan.cooldown, level);
    return isfinite(*seconds);
}

bool gasi_have_timers_answers(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                              double level, const gasi_run *run, double *cooldown) {
    gasi_application app;
    if (def->cooldown_is_formula && !has_answer_by_line(world, actor, def, level, cooldown)) {
        if (!start_payment(&app, world, actor, def, def->cooldown, level, run)) return false;
        *cooldown = work_out_timer(&app, def, def->cooldown->duration);
        if (isnan(*cooldown)) return false;
    }
    if (!def->charges.time || def->charges.time->constant) return true;
    return start_payment(&app, world, actor, def, def->recharge, level, NULL) &&
           !isnan(work_out_timer(&app, def, def->charges.time));
}

/* `details` may be NULL. */
static bool can_take(const gas_world *world, const gasi_actor *actor,
                     const gasi_attribute_def *attribute, double change, gas_check *details) {
    const gasi_attribute_row *row = gasi_attribute_of(world, actor, attribute);
    const double floor = gasi_floor_for(gasi_bound_of(world, actor, &attribute->min));
    double available = row ? gasi_available(row, floor) : 0;
    if (row && attribute->is_pool)
        available = fmin(gasi_pool_of(world, actor, row), row->current) - floor;
    if (row && gasi_covers(available, change) && change <= DBL_MAX) return true;
    if (details) {
        details->short_of.id = attribute->def.handle;
        details->needed = -change;
        details->available = available;
    }
    return false;
}

/* Whether this is a client that lacks the price, or the attribute that pays it. */
static bool is_for_server_to_check(gasi_application *app, const gasi_ability_def *def,
                                   const gasi_modifier *part) {
    if (!gasi_is_client(app->world) || def->desc.execution == GAS_LOCAL_ONLY) return false;
    return part->attribute->def.audience == GAS_FOR_SERVER ||
           gasi_is_unknown_to(app, part->magnitude);
}

/* Works out the cost in `app`, and says whether the actor can pay it. */
GASI_NOINLINE static bool price(gasi_application *app, gas_world *world, gasi_actor *actor,
                                const gasi_ability_def *def, double level, const gasi_run *run,
                                gas_check *details) {
    const gasi_effect_def *cost = def->cost;
    if (!start_payment(app, world, actor, def, cost, level, run)) return false;
    double *changes = app->numbers + cost->needs.capture_count;
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        changes[i] = gasi_evaluate(app, cost->modifiers[i].magnitude);
        if (is_for_server_to_check(app, def, &cost->modifiers[i])) {
            if (!isfinite(changes[i])) changes[i] = 0;
            continue;
        }
        if (can_take(world, actor, cost->modifiers[i].attribute, changes[i], details)) continue;
        if (!isfinite(changes[i]))
            gasi_report_unanswered_payment(app, def, cost->modifiers[i].magnitude);
        return false;
    }
    return true;
}

bool gasi_can_afford_slowly(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                            double level, gas_check *details) {
    const gasi_payment_plan *plan = &def->plan;
    bool is_covered = plan->is_priced && gasi_prices_hold(world, actor, plan);
    for (uint32_t i = 0; is_covered && i < plan->price_count; i++)
        is_covered = gasi_payer_of(world, actor, &plan->prices[i], level, &(double){0});
    gasi_application app;
    return is_covered || price(&app, world, actor, def, level, NULL, details);
}

bool gasi_can_pay(gasi_activation *act) {
    if (!act->def->code.can_pay) return true;
    act->shown.world->rules++;
    const bool can = act->def->code.can_pay(&act->shown);
    act->shown.world->rules--;
    return can;
}

static gas_status refuse(const gasi_activation *act, uint32_t refusals) {
    gas_world *world = act->shown.world;
    gasi_announce_refusal(world, act->actor, act->def, act->run->spec, act->run->level, refusals);
    const gas_status status = gasi_end(world, GAS_REFUSED);
    return status == GAS_REFUSED ? gasi_refuse_ability(world, &act->def->def, refusals) : status;
}

GASI_ALWAYS_INLINE void announce_commit(const gasi_activation *act) {
    act->run->committed = true;
    gasi_announce_ability(act->shown.world, act->actor, GAS_NOTICE_ABILITY_COMMITTED, act->def,
                          act->run->record.serial, act->run->level, 0);
}

GASI_NOINLINE static void pay(gasi_application *app) {
    const gasi_effect_def *cost = app->spec.def;
    const char **workings =
        GASI_UNLIKELY(app->world->desc.explain_formulas) ? gasi_write_workings(app) : NULL;
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        const size_t notice = gasi_next_notice(app->world);
        gasi_execute_change(app, cost->modifiers[i].attribute, GAS_ADD, gasi_magnitudes(app)[i]);
        if (workings) gasi_show_working(app, workings, i, notice);
    }
}

/* `changes` is NULL if it has taken nothing. */
GASI_ALWAYS_INLINE void write_receipt(const gasi_activation *act, const double *changes,
                                      uint32_t count) {
    gasi_run *run = act->run;
    for (uint32_t i = 0; i < count; i++)
        gasi_spent_by(run)[i] = changes ? 0 - changes[i] : 0;
    run->paid = true;
    run->refunded = false;
    run->waiver = GASI_PAYS;
    if (run->extras && act->def->number_uses) gasi_drop_taken_costs(act->shown.world, run);
}

/* How long a cooldown is to be. Zeroed, it is worked out as it starts. */
typedef struct cooldown_length {
    gas_time given;
    /* What its formula gave before the cost was paid, for when paying leaves it with no answer. */
    double seconds_before;
} cooldown_length;

static void start_cooldown(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                           double level, const gasi_run *run, cooldown_length wanted);

/* For one of a constant length. It passes by interceptors, so it need not ask about them. */
GASI_ALWAYS_INLINE bool start_cooldown_by_plan(const gasi_activation *act) {
    gas_world *world = act->shown.world;
    const gasi_ability_def *def = act->def;
    gasi_spec spec = {
        def->cooldown, act->actor->handle, act->run->level, {def->def.handle}, .stacks = 1};
    return def->plan.has_constant_cooldown && !world->desc.explain_formulas &&
           !gasi_work_of(world)->follow_ups.first &&
           gasi_start_by_plan(world, &spec, act->actor, act->actor, NULL);
}

/* What each part of a cost comes to, by the ability's plan. */
typedef struct bill {
    uint32_t count;
    double changes[GASI_MOST_PRICES];
    gasi_attribute_row *payers[GASI_MOST_PRICES];
} bill;

static bool has_taken_numbers(const gasi_activation *act) {
    const gasi_ref extras = act->run->extras;
    return extras && ((gasi_run_extras *)gasi_at(&act->shown.world->heap, extras))->taken.count;
}

/* False if the cost has to be priced by its formulas, as it does to be refused. */
GASI_ALWAYS_INLINE bool draw_up(bill *owed, const gasi_activation *act, uint32_t count) {
    const gas_world *world = act->shown.world;
    const gasi_payment_plan *plan = &act->def->plan;
    if (!gasi_prices_hold(world, act->actor, plan) ||
        (GASI_UNLIKELY(plan->is_modifiable) && has_taken_numbers(act)))
        return false;
    owed->count = count;
    for (uint32_t i = 0; i < count; i++) {
        owed->payers[i] =
            gasi_payer_of(world, act->actor, &plan->prices[i], act->run->level, &owed->changes[i]);
        const bool has_working =
            plan->prices[i].line.input != GASI_LINE_CONSTANT && world->desc.explain_formulas;
        if (GASI_UNLIKELY(!owed->payers[i] || has_working)) return false;
    }
    return true;
}

GASI_ALWAYS_INLINE void settle_bill(gas_world *world, gasi_actor *actor,
                                    const gasi_ability_def *def, double level, const bill *owed) {
    const gasi_spec cause = {def->cost, actor->handle, level, {def->def.handle}, .stacks = 1};
    for (uint32_t i = 0; i < owed->count; i++)
        gasi_execute_plain(world, actor, def->plan.prices[i].attribute, owed->payers[i], &cause,
                           GAS_ADD, owed->changes[i], NULL);
}

/* Within a call, which it ends. `owed` is NULL if the cost has yet to be priced. With `full`
 * false, the compiler drops what only an ability that `commits_in_full` has. */
GASI_ALWAYS_INLINE gas_status commit(gasi_activation *act, bool cost, bool cooldown,
                                     const bill *owed, bool full) {
    gas_world *world = act->shown.world;
    const gasi_ability_def *def = act->def;
    gasi_actor *actor = act->actor;
    const double level = act->run->level;
    if (full && act->run->waiver == GASI_ECHOING && !act->ending) return gasi_end(world, GAS_OK);
    const bool pays = !full || (cost && def->cost && act->run->waiver != GASI_NEXT_COST_WAIVED);
    gasi_application app;
    uint32_t refusals = cooldown && def->cools && gasi_is_cooling(world, act->actor, def)
                            ? GAS_REFUSED_COOLDOWN
                            : 0;
    if (full && ((pays && !owed && !price(&app, world, act->actor, def, level, act->run, NULL)) ||
                 (cost && !gasi_can_pay(act))))
        refusals |= GAS_REFUSED_COST;
    const bool charges = full && cooldown && def->recharge;
    if (charges && !gasi_has_charge(world, act->actor, def, level, NULL))
        refusals |= GAS_REFUSED_COST;
    cooldown_length length = {0};
    if (full && cooldown && def->rare_checks &&
        !gasi_have_timers_answers(world, act->actor, def, level, act->run, &length.seconds_before))
        refusals |= GAS_REFUSED_COOLDOWN;
    if (GASI_UNLIKELY(refusals)) return refuse(act, refusals);

    announce_commit(act);
    if (cost)
        write_receipt(act,
                      !pays  ? NULL
                      : owed ? owed->changes
                             : gasi_magnitudes(&app),
                      full ? def->receipt.count : owed->count);
    if (pays && owed) settle_bill(world, actor, def, level, owed);
    if (pays && !owed) pay(&app);
    if (cooldown && def->cooldown && !start_cooldown_by_plan(act))
        start_cooldown(world, act->actor, def, level, act->run, length);
    if (charges) gasi_spend_charges(world, act->actor, def, level, 1);
    const gas_status status = gasi_end_inside(world);
    if (full && cost && def->code.pay && status == GAS_OK) def->code.pay(&act->shown);
    return status;
}

GASI_NOINLINE static gas_status commit_in_full(gas_activation *shown, bool cost, bool cooldown) {
    gasi_activation *act = (gasi_activation *)shown;
    if (!act) return GAS_ERROR_NULL;
    if (!(act->ending ? gasi_use_owner(shown) : gasi_use_run(shown, "a commit")) ||
        !gasi_begin(shown->world, act->actor))
        return gasi_act_status(shown);
    GASI_ASSUME(act->actor);
    bill owed;
    const bool is_billed = cost && act->def->plan.is_priced && !act->def->code.can_pay &&
                           draw_up(&owed, act, act->def->plan.price_count);
    return commit(act, cost, cooldown, is_billed ? &owed : NULL, true);
}

GASI_ALWAYS_INLINE gas_status commit_by_plan(gasi_activation *act, uint32_t prices) {
    bill owed;
    if (GASI_UNLIKELY(!draw_up(&owed, act, prices))) return commit_in_full(&act->shown, true, true);
    gasi_begin_inside(act->shown.world);
    return commit(act, true, true, &owed, false);
}

GASI_NOINLINE static gas_status commit_several(gasi_activation *act) {
    return commit_by_plan(act, act->def->plan.price_count);
}

gas_status gas_commit(gas_activation *act) {
    gasi_activation *ours = (gasi_activation *)act;
    if (GASI_UNLIKELY(!ours || ours->def->plan.commits_in_full || !gasi_is_going(ours) ||
                      ours->run->waiver))
        return commit_in_full(act, true, true);
    return ours->def->plan.price_count == 1 ? commit_by_plan(ours, 1) : commit_several(ours);
}

gas_status gas_commit_cost(gas_activation *act) {
    return commit_in_full(act, true, false);
}

gas_status gas_commit_cooldown(gas_activation *act) {
    return commit_in_full(act, false, true);
}

void gas_cool_down_at_end(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    const gasi_ability_def *def = act ? ((gasi_activation *)act)->def : NULL;
    if (def && (def->cooldown || def->recharge)) gas_commit_cooldown(act);
}

bool gas_commit_or_cancel(gas_activation *act) {
    if (gas_commit(act) == GAS_OK) return !gas_has_ended(act);
    gas_end_cancelled(act);
    return false;
}

/* ---- Starting and reading cooldowns ---- */

bool gasi_cools(const gas_world *world, const gasi_effect *effect, const gasi_ability_def *def) {
    const gasi_effect_def *its = gasi_effect_def_of(world, &effect->instance);
    return its == def->cooldown ||
           gasi_tags_has_any(gasi_own_tags(its, effect), def->cooldown_tags);
}

gas_cooldown gasi_cooldown_of(const gas_world *world, const gasi_actor *actor,
                              const gasi_ability_def *def) {
    gas_cooldown longest = {0, 0};
    uint64_t unexplained = 0; /* Counts of its tags that no effect grants. */
    for (size_t i = 0; i < def->cooldown_tags.count; i++)
        unexplained += gasi_tag_count(world, actor, def->cooldown_tags.items[i]);
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        if (!gasi_cools(world, effect, def)) continue;
        const gasi_tags own = gasi_own_tags(gasi_effect_def_of(world, &effect->instance), effect);
        for (size_t i = 0; i < own.count * def->cooldown_tags.count; i++)
            unexplained -=
                gas_tag_matches(own.items[i % own.count], def->cooldown_tags.items[i / own.count]);
        const gas_time left = gasi_time_left(world, actor, &effect->expiry);
        if (gasi_longer(left, longest.left) == left)
            longest = (gas_cooldown){left, effect->instance.duration};
    }
    return unexplained ? (gas_cooldown){GAS_FOREVER, GAS_FOREVER} : longest;
}

static void start_cooldown(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                           double level, const gasi_run *run, cooldown_length wanted) {
    gasi_application app;
    if (!start_payment(&app, world, actor, def, def->cooldown, level, run)) return;
    gas_time length = wanted.given;
    app.usual_duration = !length;
    if (!length) {
        const double seconds = work_out_timer(&app, def, def->cooldown->duration);
        length = gasi_nearest_time((isnan(seconds) ? wanted.seconds_before : seconds) *
                                   gasi_stretch_of(&app));
    }
    app.spec.duration = length;
    /* What the cooldown goes on following is its owner's, and not the run's. */
    app.run = NULL;
    app.taken = NULL;
    if (length > 0) gasi_apply(&app);
}

void gasi_start_cooldown(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                         double level, gas_time length) {
    start_cooldown(world, actor, def, level, NULL, (cooldown_length){.given = length});
}
