/* Contagion: an effect jumps to the 2 nearest enemies of its source, with its stacks and time left.
 */
#include "in-c.h"

/* An action, which any effect's trigger can take as a step. */
static bool spread(gas_action *action) {
    gas_world *world = action->world;
    const gas_search near = {{GAS_SHAPE_SPHERE, .radius = (float)gas_action_read(action, 0).number},
                             gas_placement_of(world, action->self),
                             .enemies_of = action->source,
                             .limit = 2};
    gas_target next[2];
    const size_t count = gas_find_actors(world, &near, next, 2);
    for (size_t i = 0; i < count; i++)
        gas_copy_effect(world, action->effect, next[i].actor, NULL, NULL);
    gas_remove_effect(world, action->effect);
    return count > 0;
}

const gas_action_desc SPREAD = {"spread", GAS_ACTION_OPTIONS({"radius", .type = GAS_TYPE_FLOAT}),
                                .run = spread};
