/* Charges. Those that an actor is missing are the stacks of an effect, "Name (recharge)", which
 * loses one each time that it runs out. So they show, roll back, save and are predicted as effects
 * are, and like a cooldown they belong to the actor and outlast any spec. */
#ifndef GASI_ABILITIES_CHARGES_H
#define GASI_ABILITIES_CHARGES_H

#include "abilities/runs.h"
#include "world/loading.h"

extern const gasi_input GASI_CHARGES_INPUT;

/* ---- link_charges.c ---- */

/* The module's `declare`. A body that has charges may be defined after its abilities. */
bool gasi_declare_recharges(gas_defs *defs);
bool gasi_has_charges(const gas_defs *defs, const gas_ability_desc *desc);
void gasi_link_charges(gasi_linker *linker, gasi_ability_def *ability);
/* The `bind` of GASI_CHARGES_INPUT. */
void gasi_bind_charges(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                       gasi_term_type wanted);

/* ---- charges.c. These are for an ability that has a `recharge`. ---- */

/* `details` may be NULL. */
bool gasi_has_charge(gas_world *world, gasi_actor *actor, const gasi_ability_def *def, double level,
                     gas_check *details);
void gasi_spend_charges(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                        double level, uint32_t count);

/* The level that it has charges at may have changed. It takes any ability. */
void gasi_tell_of_charges(gas_world *world, const gasi_actor *actor, const gasi_ability_def *def);

/* A save of 1.0.0 holds a stock.Dash's charges in its spec, as the time when they will be full. The
 * first is part of `mend`, and the second of `conclude`. */
void gasi_look_for_saved_charges(gasi_loading *loading, gasi_actor *actor);
void gasi_adopt_saved_charges(gas_world *world, gasi_actor *actor);

#endif
