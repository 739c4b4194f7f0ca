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
 * | native            | uses                      | numbers                                     |
 * |-------------------|---------------------------|---------------------------------------------|
 * | stock.Jump        | request tag, airborne tag | speed                                       |
 * | stock.Sprint      | effect                    | seconds between payments                    |
 * | stock.Dash        | effect                    | charges, seconds to regain one, its seconds |
 * | stock.Combo       | three effects             | seconds a swing, seconds of window          |
 * | stock.ChargedShot | effect, caller tag        | seconds to full charge                      |
 * | stock.Beam        | effect, condition         | seconds between pulses, range               |
 * | stock.Projectile  | effect, a stock.Flight    |                                             |
 * | stock.Flight      | request tag               | speed, seconds it lives                     |
 * | stock.Blast       | effect, condition         | range, radius                               |
 * | stock.Aura        | effect, condition         | radius, seconds between scans               |
 * | stock.Thorns      | effect, caller tag        | share of the event's magnitude              |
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
