/* Stock combat: the attributes, and the standing rules that a game can replace one by one. */
#include "bodies.h"

#define SET_AMOUNT(formula) GAS_DO("set", "event.amount", {"to", formula})

static gas_status define_rules(gas_defs *defs, const gas_hit_rule_desc *rules, size_t count) {
    gas_status status = GAS_OK;
    for (size_t i = 0; i < count && status == GAS_OK; i++)
        status = gas_define_hit_rule(defs, &rules[i]);
    return status;
}

/* ---- combat ---- */

enum { AMOUNT, DAMAGE };
enum { POWER };

static void deal_damage(gas_rule *rule) {
    const double each = gas_rule_caller(rule, gas_rule_uses(rule, AMOUNT)->tag,
                                        gas_rule_input(rule, POWER) * rule->level);
    gas_emit_hit(
        rule, rule->target,
        &(gas_hit_desc){gas_rule_uses(rule, DAMAGE)->attribute, .amount = each * rule->stacks});
}

/* Its effect keeps the last three inputs for the rules, so that a burn or an arrow is as likely to
 * be critical as its source was when it was made. */
static const gas_function_desc DEAL = {
    .name = "stock.damage",
    .run = deal_damage,
    .uses = "Data.Damage, Combat.Damage",
    .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Combat.Power", .snapshot = true),
                         GAS_ATTRIBUTE("Combat.CritChance", .snapshot = true),
                         GAS_ATTRIBUTE("Combat.CritMultiplier", .snapshot = true),
                         GAS_ATTRIBUTE("Combat.Armour", .of = GAS_OF_TARGET))};

static const gas_attribute_set_desc COMBAT = {
    "Combat",
    GAS_ATTRIBUTES({"MaxHealth", 100, .min = GAS_VALUE(1)},
                   {"Health", 100, .min = GAS_VALUE(0), .max = GAS_ATTRIBUTE("MaxHealth"),
                    .heals = "Health", .on_empty = "Dead"},
                   {"Shield", .min = GAS_VALUE(0), .pool = true}, {"Armour", .min = GAS_VALUE(0)},
                   {"Power", .base = 10}, {"CritChance", .min = GAS_VALUE(0), .max = GAS_VALUE(1)},
                   {"CritMultiplier", .base = 2}, {"Damage", .meta = true, .damages = "Health"})};

#define ON_DAMAGE(at, rank)                                                                        \
    .attribute = "Combat.Damage", .stage = GAS_STAGE_##at, .priority = (rank)
#define ARMOURED "event.amount * 100 / (100 + captured(target.Combat.Armour))"

static const gas_hit_rule_desc COMBAT_RULES[] = {
    {"stock.critical_roll",
     .interceptor = {ON_DAMAGE(CRITICAL, 100), .condition = "!event.bare",
                     .steps = GAS_STEPS(
                         {GAS_STEP_ACTION, .name = "roll",
                          .options = GAS_OPTIONS({"roll", "captured(source.Combat.CritChance)"}),
                          .then = GAS_STEPS(GAS_DO("mark", "Event.Critical"))})}},
    {"stock.critical",
     .interceptor = {ON_DAMAGE(CRITICAL, -100), .condition = "!event.bare & Event.Critical",
                     .steps = GAS_STEPS(
                         SET_AMOUNT("event.amount * captured(source.Combat.CritMultiplier)"),
                         GAS_DO("send", "Event.Critical", {"amount", "event.amount"}))}},
    {"stock.armour", .interceptor = {ON_DAMAGE(MITIGATE, 0), .condition = "!event.bare",
                                     .steps = GAS_STEPS(SET_AMOUNT(ARMOURED))}},
    {"stock.shield",
     .interceptor = {ON_DAMAGE(ABSORB, 0), .condition = "spendable(target.Combat.Shield) > 0",
                     .steps = GAS_STEPS(
                         GAS_DO("change", "Combat.Shield",
                                {"by", "-min(event.amount, spendable(target.Combat.Shield))"}),
                         SET_AMOUNT("max(event.amount - spendable(target.Combat.Shield), 0)"))}},
    {"stock.events",
     .interceptor = {ON_DAMAGE(AFTER, 100),
                     .steps = GAS_STEPS(GAS_DO("send", "Event.Hit", {"amount", "event.landed"}),
                                        GAS_DO("send", "Event.Death", {"amount", "event.landed"},
                                               {"if", "event.killed"}))}}};

gas_status gasi_define_combat(gas_defs *defs) {
    gas_status status =
        gas_define_tags(defs, "Data.Damage, Event.Hit, Event.Critical, Event.Death, State.Dead");
    if (status == GAS_OK) status = gas_define_function(defs, &DEAL);
    if (status == GAS_OK) status = gas_define_attribute_set(defs, &COMBAT);
    if (status == GAS_OK)
        status = gas_define_effect(
            defs, &(gas_effect_desc){"Dead", GAS_INFINITE, .grants_tags = "State.Dead"});
    if (status != GAS_OK) return status;
    return define_rules(defs, COMBAT_RULES, sizeof COMBAT_RULES / sizeof *COMBAT_RULES);
}

/* ---- rpg ---- */

static const gas_attribute_set_desc RPG = {
    "Rpg", GAS_ATTRIBUTES({.name = "Resist"}, {"LifeSteal", .min = GAS_VALUE(0)})};

static const gas_hit_rule_desc RPG_RULES[] = {
    {"stock.physical",
     {ON_DAMAGE(MITIGATE, 0), .condition = "Damage.Physical | !event.bare & !Damage",
      .steps = GAS_STEPS(SET_AMOUNT(ARMOURED))},
     .replaces = "stock.armour"},
    {"stock.magic",
     .interceptor = {ON_DAMAGE(MITIGATE, 0), .condition = "Damage.Magic",
                     .steps = GAS_STEPS(
                         GAS_DO("set", "event.amount", {"if", "target.Rpg.Resist > 0"},
                                {"to", "event.amount * 100 / (100 + target.Rpg.Resist)"}),
                         GAS_DO("set", "event.amount", {"if", "target.Rpg.Resist < 0"},
                                {"to", "event.amount * (2 - 100 / (100 - target.Rpg.Resist))"}))}},
    {"stock.life_steal",
     .interceptor = {ON_DAMAGE(AFTER, 0),
                     .condition = "source.Rpg.LifeSteal > 0 & source != target & !event.secondary",
                     .steps =
                         GAS_STEPS(GAS_DO("heal", "event.dealt * source.Rpg.LifeSteal",
                                          {"to", "source"}, {"attribute", "Combat.Health"}))}}};

gas_status gas_define_stock_rpg(gas_defs *defs) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gas_status status = GAS_OK;
    if (!gas_defs_has(defs, GAS_KIND_FUNCTION, DEAL.name)) status = gas_define_stock_combat(defs);
    if (status == GAS_OK)
        status = gas_define_tags(defs, "Damage.Physical, Damage.Magic, Damage.True");
    if (status == GAS_OK) status = gas_define_attribute_set(defs, &RPG);
    if (status == GAS_OK)
        status = define_rules(defs, RPG_RULES, sizeof RPG_RULES / sizeof *RPG_RULES);
    if (status != GAS_OK) gas_defs_revert(defs, mark);
    return status;
}
