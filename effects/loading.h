/* The effects module's part in a load, and its checks of itself. */
#ifndef GASI_EFFECTS_LOADING_H
#define GASI_EFFECTS_LOADING_H

#include "effects/state.h"
#include "world/loading.h"

/* A modifier, by the name of the field that holds its magnitude. */
extern const gasi_symbols GASI_MODIFIER_SYMBOLS;

/* Names an effect's numbers, so that each is found again when others are added or removed. */
gasi_layout gasi_link_numbers(gasi_linker *linker, gasi_effect_def *effect);

void gasi_mend_effects(gasi_loading *loading, gasi_actor *actor);
/* Works out the numbers that the save lacked. */
void gasi_fill_numbers(gas_world *world, gasi_actor *actor, unsigned list, gasi_instance *instance);
void gasi_recompute_attributes(gas_world *world, gasi_actor *actor);
void gasi_orphan_effect(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);
/* These give what is wrong, or NULL. */
const char *gasi_check_attributes(gas_world *world, const gasi_actor *actor);
const char *gasi_validate_effects(gas_world *world, gasi_actor *actor);

/* ---- patches.c ---- */

/* For outlines: it changes when a patch changes what the term would give. `term` may be NULL. */
uint64_t gasi_digest_term(const gas_defs *defs, const gasi_term *term);
void gasi_outline_effect(gasi_writer *writer, const gas_defs *defs, const gasi_def *def);
void gasi_refresh_effects(gasi_loading *loading, gasi_actor *actor);
/* Part of `conclude`. One that is a loss and has a `finally` is not dropped, so that it runs. */
void gasi_remove_lost_effects(gasi_loading *loading, gasi_actor *actor);
void gasi_conclude_effects(gasi_loading *loading, gasi_actor *actor);

/* ---- patched_stacks.c ---- */

/* Part of `mend`: stacks that are past its limit join its surplus, unless it is to be split. */
void gasi_fit_stacks(gasi_loading *loading, gasi_effect *effect);
/* Part of `mend`: makes one stack of instances that a patch has made stack. */
void gasi_join_stacks(gasi_loading *loading, gasi_actor *actor);
/* Makes an instance of each stack of an effect that no longer stacks. */
void gasi_split_stacks(gasi_loading *loading, gasi_actor *actor);

#endif
