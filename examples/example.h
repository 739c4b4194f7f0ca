/* What the examples share: each checks its own story, and stops if it does not come true. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <gaskit/gaskit.h>

#include <stdio.h>
#include <stdlib.h>

static inline void expect(bool holds, const char *claim) {
    printf("%s %s\n", holds ? "yes:" : "NO: ", claim);
    if (!holds) exit(1);
}

/* Freezes the definitions and makes a world that reports every notice. */
static inline gas_world *start_world(gas_defs *defs) {
    static gas_world_desc desc;
    desc.notices = GAS_NOTICES_ALL;
    gas_world *world = gas_defs_freeze(defs) == GAS_OK ? gas_world_create(defs, &desc, NULL) : NULL;
    if (!world) expect(false, gas_defs_error(defs)->message);
    return world;
}

/* An actor with the set Stats. */
static inline gas_actor spawn(gas_world *world, uint64_t key) {
    const gas_actor actor = gas_actor_create(world, key);
    gas_add_attributes(world, actor, gas_find_attribute_set(gas_world_defs(world), "Stats", NULL));
    return actor;
}

/* These look the name up each time. A game would find its handles once; see `gaskit header`. */
static inline double value_of(gas_world *world, gas_actor actor, const char *attribute) {
    return gas_value(world, actor, gas_find_attribute(gas_world_defs(world), attribute, NULL));
}

static inline gas_effect effect_named(const gas_world *world, const char *name) {
    return gas_find_effect(gas_world_defs(world), name, NULL);
}

static inline gas_ability ability_named(const gas_world *world, const char *name) {
    return gas_find_ability(gas_world_defs(world), name, NULL);
}

static inline int finish(gas_world *world, gas_defs *defs) {
    gas_world_destroy(world);
    gas_defs_destroy(defs);
    return 0;
}

#endif
