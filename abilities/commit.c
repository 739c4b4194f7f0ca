/* Costs, and committing. */
#include "abilities/runs.h"
#include "effects/attributes.h"

GASI_ALWAYS_INLINE bool can_take(const gas_world *world, const gasi_actor *actor,
                                 const gasi_attribute_def *attribute, double change,
                                 gas_check *details) {
    const gasi_attribute_row *row = gasi_attribute_of(world, actor, attribute);
    const double min = gasi_bound_of(world, actor, attribute->min);
    const double available =
        row ? (row->base < row->current ? row->base : row->current) - (min < -DBL_MAX ? 0 : min)
            : 0;
    if (row && available + change >= -1e-9 && change <= DBL_MAX) return true;
    if (details) {
        details->short_of.id = attribute->def.handle;
        details->needed = -change;
        details->available = available;
    }
    return false;
}

/* Works out the cost in `app`, and says whether the actor can pay it. */
GASI_ALWAYS_INLINE bool price(gasi_application *app, gas_world *world, gasi_actor *actor,
                              const gasi_ability_def *def, double level, gas_check *details) {
    const gasi_effect_def *cost = def->cost;
    if (!gasi_start(app, world, cost, actor, actor)) return false;
    app->spec.level = level;
    app->spec.ability = def->def.id;
    if (!cost->constant) {
        gasi_capture(app, GAS_OF_SOURCE);
        gasi_capture(app, GAS_OF_TARGET);
    }
    double *changes = app->numbers + cost->needs.capture_count;
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        changes[i] = gasi_evaluate(app, cost->modifiers[i].magnitude);
        if (!can_take(world, actor, cost->modifiers[i].attribute, changes[i], details))
            return false;
    }
    return true;
}

GASI_NOINLINE static bool can_afford_slowly(gas_world *world, gasi_actor *actor,
                                            const gasi_ability_def *def, double level,
                                            gas_check *details) {
    gasi_application app;
    return price(&app, world, actor, def, level, details);
}

bool gasi_can_afford(gas_world *world, gasi_actor *actor, const gasi_ability_def *def, double level,
                     gas_check *details) {
    if (!def->cost->constant) return can_afford_slowly(world, actor, def, level, details);
    const gasi_modifier *modifiers = def->cost->modifiers;
    for (uint32_t i = 0; i < def->cost->modifier_count; i++)
        if (!can_take(world, actor, modifiers[i].attribute, modifiers[i].magnitude->value, details))
            return false;
    return true;
}

bool gasi_can_pay(gasi_activation *act) {
    if (!act->def->code.can_pay) return true;
    act->shown.world->rules++;
    const bool can = act->def->code.can_pay(&act->shown);
    act->shown.world->rules--;
    return can;
}

static gas_status commit(gas_activation *shown, bool cost, bool cooldown) {
    if (!shown) return GAS_ERROR_NULL;
    gasi_activation *act = ((gasi_activation *)shown)->ending ? gasi_use_owner(shown)
                                                              : gasi_use_run(shown, "a commit");
    if (!act || !gasi_begin(shown->world, act->actor)) return gasi_act_status(shown);
    gas_world *world = shown->world;
    const gasi_ability_def *def = act->def;
    const double level = act->run->level;
    gasi_application app;
    uint32_t refusals = 0;
    if (cooldown && (def->cooldown || def->cooldown_tags.count) &&
        gasi_is_cooling(world, act->actor, def))
        refusals |= GAS_REFUSED_COOLDOWN;
    const bool pays = cost && def->cost;
    if ((pays && !price(&app, world, act->actor, def, level, NULL)) ||
        (cost && def->code.can_pay && !gasi_can_pay(act)))
        refusals |= GAS_REFUSED_COST;
    if (refusals) {
        gasi_announce_ability(world, act->actor, GAS_NOTICE_ABILITY_REFUSED, def, act->run->spec,
                              level, refusals);
        const gas_status status = gasi_end(world, GAS_REFUSED);
        return status == GAS_REFUSED ? gasi_refuse_ability(world, &def->def, refusals) : status;
    }
    act->run->committed = true;
    gasi_announce_ability(world, act->actor, GAS_NOTICE_ABILITY_COMMITTED, def,
                          act->run->record.serial, level, 0);
    for (uint32_t i = 0; pays && i < def->cost->modifier_count; i++)
        gasi_execute_change(&app, def->cost->modifiers[i].attribute, GAS_ADD,
                            gasi_magnitudes(&app)[i]);
    if (cooldown && def->cooldown) gasi_start_cooldown(world, act->actor, def, level, 0);
    const gas_status status = gasi_end(world, GAS_OK);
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
