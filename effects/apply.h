/* Applying an effect from the game's descriptor, at once or through a kept spec. */
#ifndef GASI_EFFECTS_APPLY_H
#define GASI_EFFECTS_APPLY_H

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
/* Within a call: a spec of `def` for `owner` to keep, with the source, the level, the caller values
 * and the tags of `model`. */
void gasi_make_spec_like(const gasi_application *model, const gasi_effect_def *def,
                         gasi_actor *owner);
void gasi_release_spec(gas_world *world, gasi_actor *owner, gasi_instance *kept);

/* ---- What apply.c and specs.c share ---- */

extern const gas_apply_desc GASI_APPLY_DEFAULTS;

/* Gives the source, which is `fallback` if the descriptor has none, and the level that is meant.
 * NULL, with the error set, if it will not do. */
gasi_actor *gasi_use_apply_desc(gas_world *world, const gasi_effect_def *def,
                                const gas_apply_desc *desc, gasi_actor *fallback, double *level);
/* The same, where there need be no source. */
bool gasi_use_all_but_source(gas_world *world, const gasi_effect_def *def,
                             const gas_apply_desc *desc, double *level);
/* Adds only its caller values to the spec. False when out of memory. */
bool gasi_take_callers(gasi_application *app, const gas_apply_desc *desc);
/* Fills in the application's spec, and captures from its source. False when out of memory. */
bool gasi_take_apply_desc(gasi_application *app, const gas_apply_desc *desc, double level,
                          const gas_tag_container *ability_tags);

/* A gas_apply_desc as members of a command. */
#define GASI_APPLICATION_OF(desc)                                                                  \
    .source = (desc)->source, .level = (desc)->level, .flag = (desc)->zero_level,                  \
    .count = (desc)->stacks, .callers = GASI_ITEMS_OF((desc)->callers), .tags = (desc)->tags,      \
    .time = (desc)->duration, .other = (desc)->ability.id, .context = (desc)->context

static inline void gasi_clear_outcome(gas_outcome *outcome) {
    if (outcome) memset(outcome, 0, offsetof(gas_outcome, attributes));
}

GASI_ALWAYS_INLINE bool gasi_begin_application(gas_world *world, const gasi_effect_def *def,
                                               gasi_actor *sender, gasi_actor *target) {
    return (!def->lasting || gasi_prepare_record(world, target, GASI_EFFECTS, def->def.layouts)) &&
           gasi_begin_even_on_proxy(world, sender ? sender : target);
}

#endif
