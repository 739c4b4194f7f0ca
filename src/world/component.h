/* What the host says about an actor: its avatar, its place, its aim, its lag and its inputs. Saves
 * and hashes have them as one row, so it is here, below all the modules that use a part of it. */
#ifndef GASI_WORLD_COMPONENT_H
#define GASI_WORLD_COMPONENT_H

#include "world/records.h"
#include <gaskit/space.h>

/* An input that has been pressed and not released, whether or not any spec has it. */
typedef struct gasi_input_down {
    uint32_t input;
} gasi_input_down;

/* The one row of GASI_COMPONENT, which is made when first needed. */
typedef struct gasi_component {
    uint64_t avatar;
    gas_time lag;
    uint32_t confirm;
    uint32_t cancel;
    gas_placement placement;
    gasi_ref aim;
    gasi_vec down;  /* gasi_input_down, in the order pressed. */
    uint32_t filed; /* An index: its entry in the grid, or 0. */
    bool placed;
    bool bodiless;       /* An index: it is a projectile or the like, which nothing finds. */
    bool aim_is_claimed; /* A client gave it. */
} gasi_component;

extern const gasi_layout GASI_COMPONENT_ROW;

/* NULL until it is first edited. */
static inline const gasi_component *gasi_component_of(const gas_world *world,
                                                      const gasi_actor *actor) {
    return gasi_count(world, actor, GASI_COMPONENT) ? gasi_rows(world, actor, GASI_COMPONENT)
                                                    : NULL;
}

/* The same by handle, with an error if that is bad. */
const gasi_component *gasi_use_component(gas_world *world, gas_actor actor);
/* NULL when out of memory. */
gasi_component *gasi_edit_component(gas_world *world, gasi_actor *actor);

/* Zero for an actor that has none. */
static inline gas_placement gasi_placement_of(const gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    return component ? component->placement : (gas_placement){.radius = 0};
}

#endif
