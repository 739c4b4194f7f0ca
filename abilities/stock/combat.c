/* Damage: an execution works it out, and a hook on a meta attribute routes it. */
#include <gaskit/gaskit.h>

enum { AMOUNT, DAMAGE, CRITICAL };
enum { POWER, CRIT_CHANCE, CRIT_MULTIPLIER, ARMOUR };

static void deal_damage(gas_rule *rule) {
    double damage = gas_rule_caller(rule, gas_rule_uses(rule, AMOUNT)->tag,
                                    gas_rule_input(rule, POWER) * rule->level) *
                    rule->stacks;
    if (gas_rule_random(rule) < gas_rule_input(rule, CRIT_CHANCE)) {
        damage *= gas_rule_input(rule, CRIT_MULTIPLIER);
        gas_emit_event(rule, rule->target,
                       &(gas_event){gas_rule_uses(rule, CRITICAL)->tag, rule->source,
                                    .magnitude = damage, .context = rule->context});
    }
    gas_emit(rule, rule->target, gas_rule_uses(rule, DAMAGE)->attribute, GAS_ADD,
             damage * 100 / (100 + gas_rule_input(rule, ARMOUR)));
}

enum { SHIELD, HEALTH, HIT, DEATH, DEAD };

static void take_damage(gas_rule *rule) {
    const double damage = rule->changes->value;
    const double shield = gas_rule_input(rule, SHIELD);
    const double health = gas_rule_input(rule, HEALTH);
    if (health <= 0 || damage <= 0) return;
    const double absorbed = damage < shield ? damage : shield;
    if (absorbed > 0)
        gas_emit(rule, rule->target, gas_rule_uses(rule, SHIELD)->attribute, GAS_ADD, -absorbed);
    if (damage > absorbed)
        gas_emit(rule, rule->target, gas_rule_uses(rule, HEALTH)->attribute, GAS_ADD,
                 absorbed - damage);
    gas_event event = {gas_rule_uses(rule, HIT)->tag, rule->source, .magnitude = damage,
                       .context = rule->context};
    gas_emit_event(rule, rule->target, &event);
    if (damage - absorbed < health) return;
    event.tag = gas_rule_uses(rule, DEATH)->tag;
    gas_emit_effect(rule, rule->target, gas_rule_uses(rule, DEAD)->effect);
    gas_emit_event(rule, rule->target, &event);
}

static const gas_function_desc DEAL = {
    .name = "stock.damage",
    .run = deal_damage,
    .uses = "Data.Damage, Combat.Damage, Event.Critical",
    .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Combat.Power", .snapshot = true),
                         GAS_ATTRIBUTE("Combat.CritChance", .snapshot = true),
                         GAS_ATTRIBUTE("Combat.CritMultiplier", .snapshot = true),
                         GAS_ATTRIBUTE("Combat.Armour", .of = GAS_OF_TARGET))};

static const gas_function_desc TAKE = {
    .name = "stock.take_damage",
    .run = take_damage,
    .uses = "Combat.Shield, Combat.Health, Event.Hit, Event.Death, Dead",
    .inputs =
        GAS_INPUTS(GAS_ATTRIBUTE("Combat.Shield", .of = GAS_OF_TARGET, .read = GAS_READ_BASE),
                   GAS_ATTRIBUTE("Combat.Health", .of = GAS_OF_TARGET, .read = GAS_READ_BASE))};

static const gas_attribute_set_desc COMBAT = {
    "Combat",
    GAS_ATTRIBUTES({"MaxHealth", 100, .min = GAS_VALUE(1)},
                   {"Health", 100, .min = GAS_VALUE(0), .max = GAS_ATTRIBUTE("MaxHealth")},
                   {"Shield", .min = GAS_VALUE(0)}, {"Armour", .min = GAS_VALUE(0)},
                   {"Power", .base = 10}, {"CritChance", .min = GAS_VALUE(0), .max = GAS_VALUE(1)},
                   {"CritMultiplier", .base = 2},
                   {"Damage", .meta = true, .after_execute = "stock.take_damage"})};

gas_status gas_define_stock_combat(gas_defs *defs) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gas_status status =
        gas_define_tags(defs, "Data.Damage, Event.Hit, Event.Critical, Event.Death, State.Dead");
    if (status == GAS_OK) status = gas_define_function(defs, &DEAL);
    if (status == GAS_OK) status = gas_define_function(defs, &TAKE);
    if (status == GAS_OK) status = gas_define_attribute_set(defs, &COMBAT);
    if (status == GAS_OK)
        status = gas_define_effect(
            defs, &(gas_effect_desc){"Dead", GAS_INFINITE, .grants_tags = "State.Dead"});
    if (status != GAS_OK) gas_defs_revert(defs, mark);
    return status;
}
