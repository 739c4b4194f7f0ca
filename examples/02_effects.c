/* A lasting effect shapes an attribute's current value, and the value can explain itself. */
#include "example.h"

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){
                  .name = "Stats", .attributes = GAS_ATTRIBUTES({.name = "Speed", .base = 600})});
    gas_define_effect(
        defs, &(gas_effect_desc){.name = "Chill",
                                 .duration = GAS_VALUE(2),
                                 .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                     "Speed", GAS_MULTIPLY, GAS_VALUE(0.5), .group = "slow"))});
    gas_world *world = start_world(defs);
    const gas_actor runner = spawn(world, 1);

    gas_apply(world, runner, effect_named(world, "Chill"), NULL, NULL);
    gas_apply(world, runner, effect_named(world, "Chill"), NULL, NULL);
    expect(value_of(world, runner, "Speed") == 300, "two slows in one group leave half the speed");
    char why[512];
    gas_explain_text(world, runner, gas_find_attribute(defs, "Speed", NULL), NULL, why, sizeof why);
    printf("%s", why);

    gas_advance(world, GAS_SECONDS(2));
    expect(value_of(world, runner, "Speed") == 600, "they wear off");
    return finish(world, defs);
}
