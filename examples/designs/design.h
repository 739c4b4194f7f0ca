/* Each design is a content file, and the few rules that need C. */
#ifndef DESIGN_H
#define DESIGN_H

#include "../example.h"

#include <gaskit/content.h>

static inline gas_world *start_design(gas_defs *defs, const char *path) {
    gas_error error;
    if (gas_load_content(defs, path, NULL, &error) != GAS_OK) expect(false, error.message);
    return start_world(defs);
}

static inline void give(gas_world *world, gas_actor actor, const char *effect) {
    gas_apply(world, actor, effect_named(world, effect), NULL, NULL);
}

/* Grants it if need be. */
static inline gas_status use(gas_world *world, gas_actor actor, const char *name,
                             gas_actor target) {
    const gas_ability ability = ability_named(world, name);
    if (!gas_granted(world, actor, ability)) gas_grant(world, actor, ability, NULL);
    return gas_activate(world, actor, ability, &(gas_activate_desc){.target = target}, NULL);
}

#endif
