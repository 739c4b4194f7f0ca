/* Costs, and committing. */
#include "abilities/costs.h"
#include "effects/execute.h"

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
        if (!gasi_can_take(world, actor, cost->modifiers[i].attribute, changes[i], details))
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

GASI_NOINLINE static gas_status refuse(const gasi_activation *act, uint32_t refusals) {
    gas_world *world = act->shown.world;
    gasi_announce_ability(world, act->actor, GAS_NOTICE_ABILITY_REFUSED, act->def, act->run->spec,
                          act->run->level, refusals);
    const gas_status status = gasi_end(world, GAS_REFUSED);
    return status == GAS_REFUSED ? gasi_refuse_ability(world, &act->def->def, refusals) : status;
}

/* `app` has a cost that is not plain. */
GASI_NOINLINE static void pay_priced(gasi_application *app) {
    const gasi_effect_def *cost = app->spec.def;
    for (uint32_t i = 0; i < cost->modifier_count; i++)
        gasi_execute_change(app, cost->modifiers[i].attribute, GAS_ADD, gasi_magnitudes(app)[i]);
}

GASI_ALWAYS_INLINE void pay_plain(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                                  double level) {
    const gasi_spec cause = {def->cost, actor->handle, level, {def->def.handle}, .stacks = 1};
    const gasi_modifier *item = def->cost->modifiers;
    for (uint32_t left = def->cost->modifier_count; left; left--, item++)
        gasi_execute_plain(world, actor, item->attribute,
                           gasi_attribute_of(world, actor, item->attribute), &cause, GAS_ADD,
                           item->magnitude->value, NULL);
}

GASI_ALWAYS_INLINE gas_status commit(gas_activation *shown, bool cost, bool cooldown) {
    gasi_activation *act = (gasi_activation *)shown;
    if (!act) return GAS_ERROR_NULL;
    if (!gasi_is_going(act) &&
        !(act->ending ? gasi_use_owner(shown) : gasi_use_run(shown, "a commit")))
        return gasi_act_status(shown);
    gas_world *world = shown->world;
    gasi_actor *actor = act->actor;
    const gasi_ability_def *def = act->def;
    const double level = act->run->level;
    gasi_application app;
    gasi_begin_inside(world);
    const bool priced = cost && !def->plain_cost && def->cost;
    uint32_t refusals =
        cooldown && def->cools && gasi_is_cooling(world, actor, def) ? GAS_REFUSED_COOLDOWN : 0;
    if (priced ? !price(&app, world, actor, def, level, NULL)
               : cost && def->plain_cost && !gasi_can_take_all(world, actor, def->cost, NULL))
        return refuse(act, refusals | GAS_REFUSED_COST);
    if (cost && def->code.can_pay && !gasi_can_pay(act)) refusals |= GAS_REFUSED_COST;
    if (refusals) return refuse(act, refusals);
    act->run->committed = true;
    gasi_announce_ability(world, actor, GAS_NOTICE_ABILITY_COMMITTED, def, act->run->record.serial,
                          level, 0);
    if (priced) pay_priced(&app);
    if (cost && def->plain_cost) pay_plain(world, actor, def, level);
    if (cooldown && def->cooldown) gasi_start_cooldown(world, actor, def, level, 0);
    const gas_status status = gasi_end_inside(world);
    if (cost && def->code.pay && status == GAS_OK) def->code.pay(shown);
    return status;
}

gas_status gas_commit(gas_activation *act) {
    return commit(act, true, true);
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
