/* A card battler: poison on each creature's own turns, a ward, relics in a set order, and undo. */
#include "design.h"

static void take_four_less(gas_rule *rule) {
    rule->changes->amount = rule->changes->amount < -4 ? rule->changes->amount + 4 : 0;
}

static void take_half(gas_rule *rule) {
    rule->changes->amount /= 2;
}

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_function(
        defs,
        &(gas_function_desc){.name = "TakeFourLess", .run = take_four_less, .each_change = true});
    gas_define_function(
        defs, &(gas_function_desc){.name = "TakeHalf", .run = take_half, .each_change = true});
    gas_world *world = start_design(defs, EXAMPLES_FOLDER "/designs/card_battler.yaml");
    const gas_clock turn = gas_find_clock(defs, "Turn", NULL);
    const gas_actor player = spawn(world, 1);
    const gas_actor slime = spawn(world, 2);

    use(world, player, "Envenom", slime);
    gas_advance_actor_clock(world, player, turn, GAS_SECOND);
    expect(value_of(world, slime, "Health") == 50, "poison waits for its victim's turn");
    gas_advance_actor_clock(world, slime, turn, 5 * GAS_SECOND);
    expect(value_of(world, slime, "Health") == 44, "it deals 3, then 2, then 1");

    give(world, slime, "Ward");
    use(world, player, "Curse", slime);
    expect(gas_stacks(world, slime, effect_named(world, "Weak")) == 0 &&
               gas_stacks(world, slime, effect_named(world, "Frail")) == 1,
           "a ward stops exactly one of two debuffs");

    give(world, player, "Paper Charm");
    give(world, player, "Iron Plate");
    gas_snapshot *undo = gas_snapshot_create(world);
    use(world, slime, "Attack", player);
    expect(value_of(world, player, "Health") == 45,
           "the plate acts before the charm: (14 - 4) / 2");

    gas_restore(world, undo);
    expect(value_of(world, player, "Health") == 50 && value_of(world, slime, "Energy") == 3,
           "undo takes the card back");
    gas_snapshot_destroy(undo);
    return finish(world, defs);
}
