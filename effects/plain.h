/* The short way for an instant effect that nothing can refuse or alter, which most hits are. */
#ifndef GASI_EFFECTS_PLAIN_H
#define GASI_EFFECTS_PLAIN_H

#include "effects/execute.h"
#include "effects/work.h"

GASI_ALWAYS_INLINE bool gasi_lands_plainly(const gas_world *world, const gasi_effect_def *def,
                                           const gasi_actor *sender, const gasi_actor *target) {
    return def->plain && !target->proxy && !gasi_count(world, target, GASI_ROLES) &&
           !gasi_count(world, sender, GASI_ROLES);
}

/* Does what gasi_apply would. `outcome` may be NULL. */
GASI_ALWAYS_INLINE void gasi_apply_plain(gas_world *world, gasi_actor *target,
                                         const gasi_spec *spec, gas_outcome *outcome) {
    GASI_ASSUME(spec->def);
    if (outcome) outcome->target = target->handle;
    gas_notice *notice = gasi_spec_notice(world, target, GAS_NOTICE_EFFECT_APPLIED, spec);
    if (notice) gasi_announce_spec(world, target, notice, spec);
    const gasi_modifier *modifier = spec->def->modifiers;
    for (uint32_t left = spec->def->modifier_count; left && !world->failed; left--, modifier++) {
        gasi_attribute_row *row = gasi_attribute_of(world, target, modifier->attribute);
        if (row)
            gasi_execute_plain(world, target, modifier->attribute, row, spec, modifier->op,
                               modifier->magnitude->value, outcome);
    }
}

#endif
