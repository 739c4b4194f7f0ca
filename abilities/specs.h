/* Granting and revoking abilities, and what starts them other than a call. */
#ifndef GASI_ABILITIES_SPECS_H
#define GASI_ABILITIES_SPECS_H

#include "abilities/state.h"

/* With the ability's input. Call gasi_finish_grant once its fields are set. NULL when out of
 * memory. */
gasi_ability_spec *gasi_begin_grant(gas_world *world, gasi_actor *actor,
                                    const gasi_ability_def *def, double level);
void gasi_finish_grant(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec);
void gasi_end_runs_of(gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec,
                      gas_end_reason reason);
void gasi_revoke(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec,
                 gas_end_reason reason);
/* By its tags, its own and extra. */
bool gasi_ability_spec_matches(const gas_world *world, const gasi_ability_spec *spec,
                               const gas_query *tags);
gasi_ability_spec *gasi_use_spec(gas_world *world, gas_ability_spec spec);
/* NULL, with the error set, if it will not do. */
const gas_grant_desc *gasi_use_grant_desc(gas_world *world, const gas_grant_desc *desc,
                                          double *level);

void gasi_grant_for_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                           gasi_granting what);

/* Sets the bits of `listening` that the spec needs. */
void gasi_index_spec(const gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec);
void gasi_trigger_on_grant(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec);
bool gasi_is_buffered(const gas_world *world, const gasi_actor *actor,
                      const gasi_ability_spec *spec);
void gasi_tell_specs(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                     gasi_hearer_test *hears);
/* Releases the input for this spec alone. */
void gasi_let_go(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec);

/* A gas_grant_desc as members of a command. */
#define GASI_GRANTING_OF(desc)                                                                     \
    .level = (desc)->level, .flag = (desc)->zero_level, .other = (desc)->input.id,                 \
    .key = (desc)->source_key, .tags = (desc)->tags

#endif
