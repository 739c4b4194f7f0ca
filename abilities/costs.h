/* Whether an actor can pay an ability's cost. */
#ifndef GASI_ABILITIES_COSTS_H
#define GASI_ABILITIES_COSTS_H

#include "abilities/runs.h"
#include "effects/attributes.h"

/* `details` may be NULL, here and below. */
GASI_ALWAYS_INLINE bool gasi_can_take(const gas_world *world, const gasi_actor *actor,
                                      const gasi_attribute_def *attribute, double change,
                                      gas_check *details) {
    const gasi_attribute_row *row = gasi_attribute_of(world, actor, attribute);
    const double min = gasi_bound_of(world, actor, attribute->min);
    const double available =
        row ? (row->base < row->current ? row->base : row->current) - (min < -DBL_MAX ? 0 : min)
            : 0;
    if (row && available + change >= -1e-9 && change <= DBL_MAX) return true;
    if (details) {
        details->short_of.id = attribute->def.handle;
        details->needed = -change;
        details->available = available;
    }
    return false;
}

/* For a cost that is constant. */
GASI_ALWAYS_INLINE bool gasi_can_take_all(const gas_world *world, const gasi_actor *actor,
                                          const gasi_effect_def *cost, gas_check *details) {
    const gasi_modifier *item = cost->modifiers;
    for (uint32_t left = cost->modifier_count; left; left--, item++)
        if (!gasi_can_take(world, actor, item->attribute, item->magnitude->value, details))
            return false;
    return true;
}

bool gasi_can_afford_slowly(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                            double level, gas_check *details);

GASI_ALWAYS_INLINE bool gasi_can_afford(gas_world *world, gasi_actor *actor,
                                        const gasi_ability_def *def, double level,
                                        gas_check *details) {
    return def->plain_cost
               ? gasi_can_take_all(world, actor, def->cost, details)
               : !def->cost || gasi_can_afford_slowly(world, actor, def, level, details);
}

#endif
