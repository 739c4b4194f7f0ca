/* Applying an effect with nothing but a run's defaults, which need no checking. */
#ifndef GASI_ABILITIES_DEEDS_H
#define GASI_ABILITIES_DEEDS_H

#include "abilities/runs.h"

/* A spec's extra tags go with each effect, and a level that the game has changed must be checked.
 */
static inline bool gasi_has_only_defaults(const gasi_activation *act) {
    return act->run && !act->spec->tags.count && act->shown.level == act->run->level;
}

/* These need that, and an owner that lives. They say whether anyone has accepted the effect.
 * `target` and `hit` may be NULL. */
bool gasi_apply_plainly(const gasi_activation *act, gasi_actor *target, const gasi_effect_def *def,
                        const gas_target *hit);
bool gasi_apply_plainly_to_targets(const gasi_activation *act, const gasi_effect_def *def);

#endif
