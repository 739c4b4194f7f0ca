/* Pricing a cost, and committing: a commit checks the cost and the cooldown again, and then pays
 * the one and starts the other, or does neither. */
#include "abilities/payment.h"
#include "abilities/runs.h"
#include "effects/active.h"
#include "effects/execute.h"
#include "effects/workings.h"
#include "world/tag_counts.h"
#include <math.h>

/* `details` may be NULL. */
static bool can_take(const gas_world *world, const gasi_actor *actor,
                     const gasi_attribute_def *attribute, double change, gas_check *details) {
    const gasi_attribute_row *row = gasi_attribute_of(world, actor, attribute);
    const double available =
        row ? gasi_available(row, gasi_floor_for(gasi_bound_of(world, actor, &attribute->min))) : 0;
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
static bool price(gasi_application *app, gas_world *world, gasi_actor *actor,
                  const gasi_ability_def *def, double level, gas_check *details) {
    const gasi_effect_def *cost = def->cost;
    if (!gasi_start(app, world, cost, actor, actor)) return false;
    app->spec.level = level;
    app->spec.ability.id = def->def.handle;
    if (!cost->constant) {
        gasi_capture(app, GAS_OF_SOURCE);
        gasi_capture(app, GAS_OF_TARGET);
    }
    double *changes = app->numbers + cost->needs.capture_count;
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        changes[i] = gasi_evaluate(app, cost->modifiers[i].magnitude);
        if (is_for_server_to_check(app, def, &cost->modifiers[i])) {
            if (!isfinite(changes[i])) changes[i] = 0;
            continue;
        }
        if (!can_take(world, actor, cost->modifiers[i].attribute, changes[i], details))
            return false;
    }
    return true;
}

bool gasi_can_afford_slowly(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                            double level, gas_check *details) {
    gasi_application app;
    return price(&app, world, actor, def, level, details);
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

static void pay(gasi_application *app) {
    const gasi_effect_def *cost = app->spec.def;
    const char **workings =
        GASI_UNLIKELY(app->world->desc.explain_formulas) ? gasi_write_workings(app) : NULL;
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        const size_t notice = gasi_next_notice(app->world);
        gasi_execute_change(app, cost->modifiers[i].attribute, GAS_ADD, gasi_magnitudes(app)[i]);
        if (workings) gasi_show_working(app, workings, i, notice);
    }
}

GASI_NOINLINE static gas_status commit(gas_activation *shown, bool cost, bool cooldown) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (!act) return GAS_ERROR_NULL;
    if (!(act->ending ? gasi_use_owner(shown) : gasi_use_run(shown, "a commit")) ||
        !gasi_begin(shown->world, act->actor))
        return gasi_act_status(shown);
    GASI_ASSUME(act->actor);
    gas_world *world = shown->world;
    const gasi_ability_def *def = act->def;
    const double level = act->run->level;
    const bool pays = cost && def->cost;
    gasi_application app;
    uint32_t refusals = cooldown && def->cools && gasi_is_cooling(world, act->actor, def)
                            ? GAS_REFUSED_COOLDOWN
                            : 0;
    if ((pays && !price(&app, world, act->actor, def, level, NULL)) ||
        (cost && !gasi_can_pay((gasi_activation *)shown)))
        refusals |= GAS_REFUSED_COST;
    if (refusals) return refuse(act, refusals);
    announce_commit(act);
    if (pays) pay(&app);
    if (cooldown && def->cooldown) gasi_start_cooldown(world, act->actor, def, level, 0);
    const gas_status status = gasi_end(world, GAS_OK);
    if (cost && def->code.pay && status == GAS_OK) def->code.pay(shown);
    return status;
}

/* Fast path for a constant cost of one attribute. Any other cost goes through `commit`. */
gas_status gas_commit(gas_activation *act) {
    const gasi_activation *ours = (gasi_activation *)act;
    if (!ours || !ours->def->toll.attribute || !gasi_is_going(ours)) return commit(act, true, true);
    gas_world *world = act->world;
    gasi_actor *actor = ours->actor;
    const gasi_ability_def *def = ours->def;
    gasi_attribute_row *row = gasi_toll_payer(world, actor, def->toll);
    if (!row || (def->cools && gasi_is_cooling(world, actor, def))) return commit(act, true, true);
    gasi_begin_inside(world);
    announce_commit(ours);
    const gasi_spec cause = {
        def->cost, actor->handle, ours->run->level, {def->def.handle}, .stacks = 1};
    gasi_execute_plain(world, actor, def->toll.attribute, row, &cause, GAS_ADD, def->toll.change,
                       NULL);
    if (def->cooldown) gasi_start_cooldown(world, actor, def, cause.level, 0);
    return gasi_end_inside(world);
}

gas_status gas_commit_cost(gas_activation *act) {
    return commit(act, true, false);
}

gas_status gas_commit_cooldown(gas_activation *act) {
    return commit(act, false, true);
}

void gas_cool_down_at_end(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    if (act && ((gasi_activation *)act)->def->cooldown) gas_commit_cooldown(act);
}

bool gas_commit_or_cancel(gas_activation *act) {
    if (gas_commit(act) == GAS_OK) return !gas_has_ended(act);
    gas_end_cancelled(act);
    return false;
}

/* ---- Starting and reading cooldowns ---- */

bool gasi_is_cooling(const gas_world *world, const gasi_actor *actor, const gasi_ability_def *def) {
    if (def->cooldown_tags.count) return gasi_has_any(world, actor, def->cooldown_tags);
    return def->cooldown && gasi_find_of(world, actor, GASI_EFFECTS, def->cooldown->def.id);
}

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

void gasi_start_cooldown(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                         double level, gas_time length) {
    gasi_application app;
    if (!gasi_start(&app, world, def->cooldown, actor, actor)) return;
    app.spec.level = level;
    app.spec.ability.id = def->def.handle;
    gasi_capture(&app, GAS_OF_SOURCE);
    gasi_capture(&app, GAS_OF_TARGET);
    app.usual_duration = !length;
    if (!length) {
        const double seconds = gasi_evaluate(&app, def->cooldown->duration);
        if (isnan(seconds) && !gasi_is_unknown_to(&app, def->cooldown->duration))
            gasi_fail(world, GAS_ERROR_BAD_NUMBER,
                      "the cooldown of ability '%s' is NaN, so it was skipped", def->def.name);
        length = gasi_nearest_time(seconds);
    }
    app.spec.duration = length;
    if (length > 0) gasi_apply(&app);
}
