/* A game's C as a plugin of the gaskit command, so that designers can check, play and simulate
 * content that uses it. docs/tool.md has the commands. */
#include <gaskit/content.h>
#include <gaskit/gaskit.h>

/* Trades an attribute between the one who takes the step and its target. */
static bool swap(gas_action *action) {
    gas_world *world = action->world;
    const gas_attribute attribute = {gas_action_read(action, 0).id};
    const double mine = gas_base(world, action->self, attribute);
    const double theirs = gas_base(world, action->target, attribute);
    return gas_set_base(world, action->self, attribute, theirs) == GAS_OK &&
           gas_set_base(world, action->target, attribute, mine) == GAS_OK;
}

GAS_PLUGIN gas_status gas_define_plugin(gas_defs *defs) {
    const gas_action_desc desc = {
        .name = "swap",
        .options = GAS_ACTION_OPTIONS(
            {.name = "attribute", .type = GAS_TYPE_DEFINITION, .kind = GAS_KIND_ATTRIBUTE}),
        .run = swap,
        .description = "Trades an attribute with the target."};
    return gas_define_action(defs, &desc);
}
