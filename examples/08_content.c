/* Definitions from a file. A simple ability needs no C. */
#include "example.h"

#include <gaskit/content.h>

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_error error;
    if (gas_load_content(defs, EXAMPLES_FOLDER "/08_content.yaml", NULL, &error) != GAS_OK)
        expect(false, error.message);
    gas_world *world = start_world(defs);
    const gas_actor orc = spawn(world, 2);
    const gas_ability_spec ignite = gas_grant(
        world, spawn(world, 1), ability_named(world, "Ignite"), &(gas_grant_desc){.level = 3});

    gas_activate_spec(world, ignite, &(gas_activate_desc){.target = orc}, NULL);
    gas_advance(world, GAS_SECONDS(4));
    expect(value_of(world, orc, "Health") == 68, "at level 3 it burns four times for 8");
    return finish(world, defs);
}
