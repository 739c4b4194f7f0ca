/* What grants a list of abilities: an active effect, or a granted set. */
#ifndef GASI_ABILITIES_GRANTS_H
#define GASI_ABILITIES_GRANTS_H

#include "abilities/state.h"
#include "effects/application.h"

typedef struct gasi_granter {
    gasi_application *app; /* Gives the levels, and the actor as its target. */
    uint64_t serial;
    uint64_t source;
    const gasi_granted *list;
    size_t count;
    bool keeps_levels;
} gasi_granter;

/* These fill in `app`. */
gasi_granter gasi_effect_as_granter(gasi_application *app, gas_world *world, gasi_actor *actor,
                                    gasi_effect *effect);
gasi_granter gasi_set_as_granter(gasi_application *app, gas_world *world, gasi_actor *actor,
                                 const gasi_granted_set *granted);

/* The spec that the granter with this serial has granted for an item of its list, or NULL. */
gasi_ability_spec *gasi_find_granted(const gas_world *world, const gasi_actor *actor,
                                     uint64_t granter, size_t index);
void gasi_give_granted_level(const gasi_granter *g, size_t index, gasi_ability_spec *spec);
void gasi_grant_item(const gasi_granter *g, size_t index);
/* If the effect lasts, the set will take it back. */
void gasi_apply_for_set(gas_world *world, gasi_actor *actor, gasi_granted_set *granted,
                        const gasi_def *effect);

#endif
