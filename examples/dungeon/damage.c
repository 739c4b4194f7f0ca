/* Weapon damage: a share of physical becomes fire, and each part then meets its resistance. */
#include "dungeon.h"

/* In the order of the inputs below. */
enum { PHYSICAL, PHYSICAL_TO_FIRE, PHYSICAL_RESISTANCE, FIRE_RESISTANCE };

static void weapon_damage(gas_rule *rule) {
    const double fire = gas_rule_input(rule, PHYSICAL) * gas_rule_input(rule, PHYSICAL_TO_FIRE);
    const double physical = gas_rule_input(rule, PHYSICAL) - fire;
    const double taken = physical * (1 - gas_rule_input(rule, PHYSICAL_RESISTANCE)) +
                         fire * (1 - gas_rule_input(rule, FIRE_RESISTANCE));
    gas_emit(rule, rule->target, gas_rule_uses(rule, 0)->attribute, GAS_ADD, -taken);
}

gas_status define_damage(gas_defs *defs) {
    const gas_function_desc desc = {
        .name = "weapon_damage",
        .run = weapon_damage,
        .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Physical"), GAS_ATTRIBUTE("PhysicalToFire"),
                             GAS_ATTRIBUTE("PhysicalResistance", .of = GAS_OF_TARGET),
                             GAS_ATTRIBUTE("FireResistance", .of = GAS_OF_TARGET)),
        .uses = "Health",
    };
    return gas_define_function(defs, &desc);
}
