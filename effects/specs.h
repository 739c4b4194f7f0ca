/* Specs from the game's descriptors. */
#ifndef GASI_EFFECTS_SPECS_H
#define GASI_EFFECTS_SPECS_H

#include "effects/application.h"

/* Checks a level, and gives the one that it stands for. */
bool gasi_use_level(gas_world *world, double level, bool zero_level, double *meant);
/* As gas_apply and gas_make_effect_spec, with the extra tags that the ability was granted with.
 * Those may be NULL. */
gas_status gasi_apply_for_ability(gas_world *world, gas_actor target, gas_effect effect,
                                  const gas_apply_desc *desc, const gas_tag_container *ability_tags,
                                  gas_outcome *outcome);
gas_effect_spec gasi_make_spec_for_ability(gas_world *world, gas_actor owner, gas_effect effect,
                                           const gas_apply_desc *desc,
                                           const gas_tag_container *ability_tags);
void gasi_release_spec(gas_world *world, gasi_actor *owner, gasi_instance *kept);

#endif
