/* Abilities that are ready to use. Each is a body: define an ability with its name as `native`, and
 * give it the `uses` and `numbers` listed here, with any tags, cost, cooldown and input. Their
 * source, in abilities/stock, uses only the public headers. */
#ifndef GASKIT_STOCK_H
#define GASKIT_STOCK_H

#include "component.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Each gives them as maps with these names, or as lists in this order. Times are in seconds.
 *
 * | native            | uses                              | numbers                   |
 * |-------------------|-----------------------------------|---------------------------|
 * | stock.Jump        | request, airborne: tags           | speed                     |
 * | stock.Sprint      | effect                            | interval                  |
 * | stock.Dash        | effect                            | charges, recharge, length |
 * | stock.Combo       | first, second, third: effects     | swing, window             |
 * | stock.ChargedShot | hit: an effect; charge: a tag     | full                      |
 * | stock.Beam        | hit: an effect; whom: a condition | interval, range           |
 * | stock.Projectile  | hit: an effect; flight: an ability |                          |
 * | stock.Flight      | request: a tag, or none           | speed, lifetime           |
 * | stock.Blast       | hit: an effect; whom: a condition | range, radius             |
 * | stock.Aura        | effect; whom: a condition         | radius, interval          |
 * | stock.Thorns      | hit: an effect; amount: a tag     | share                     |
 */
GAS_API gas_status gas_define_stock_abilities(gas_defs *defs);

/* The `left` of gas_charges_of, for the actor and the ability of a spec. */
GAS_API size_t gas_dash_charges(gas_world *world, gas_ability_spec dash);

/* Damage with critical hits, armour, shields, healing and death; see docs/combat.md. It defines:
 * - the set Combat: MaxHealth, Health, Shield, Armour, Power, CritChance, CritMultiplier, Damage.
 *   Health and Shield are pools. A change of Damage is a hit, and an addition to Health heals;
 * - the execution stock.damage, which deals the caller value Data.Damage or else Power * level,
 *   times its stacks;
 * - the effect Dead, which a kill applies, and which grants State.Dead;
 * - the rules stock.critical_roll, stock.critical (which sends Event.Critical), stock.armour,
 *   stock.shield, and stock.events (which sends Event.Hit and Event.Death). */
GAS_API gas_status gas_define_stock_combat(gas_defs *defs);
/* Adds types of damage and life steal to that, which it defines if need be: the tags
 * Damage.Physical, Damage.Magic and Damage.True, the set Rpg (Resist, LifeSteal), and the rules
 * stock.physical, which replaces stock.armour, stock.magic and stock.life_steal. */
GAS_API gas_status gas_define_stock_rpg(gas_defs *defs);

#ifdef __cplusplus
}
#endif
#endif
