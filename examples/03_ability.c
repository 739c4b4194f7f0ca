/* An ability in C: a wind-up, a cost, a cooldown, and an effect on its target. */
#include "example.h"

GAS_DECLARE_NEEDS(fireball_needs, (gas_effect, hit, "Scorch"));

static void fireball(gas_activation *act) {
    const fireball_needs *my = act->needs;
    GAS_BEGIN(act);
    GAS_AWAIT(wound_up, gas_wait_delay(act, GAS_SECONDS(0.5), NULL));
    if (gas_commit(act) == GAS_OK) gas_apply_to_targets(act, my->hit);
    GAS_END_OF(fireball, wound_up);
}

static const gas_ability_desc FIREBALL = {
    .name = "Fireball",
    .cancelled_by = "State.Stunned",
    .cost = GAS_COSTS({"Mana", GAS_VALUE(30)}),
    .cooldown = GAS_VALUE(3),
    .needs = GAS_NEEDS_OF(fireball_needs),
    .routine = GAS_ROUTINE(fireball),
};

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_tags(defs, "State.Stunned");
    gas_define_attribute_set(defs, &(gas_attribute_set_desc){
                                       .name = "Stats",
                                       .attributes = GAS_ATTRIBUTES({.name = "Health", .base = 100},
                                                                    {.name = "Mana", .base = 50})});
    gas_define_effect(defs, &(gas_effect_desc){.name = "Scorch",
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Health", GAS_ADD, GAS_VALUE(-25)))});
    gas_define_ability(defs, &FIREBALL);
    gas_world *world = start_world(defs);
    const gas_actor mage = spawn(world, 1);
    const gas_actor orc = spawn(world, 2);
    const gas_ability_spec spec = gas_grant(world, mage, ability_named(world, "Fireball"), NULL);

    gas_activate_spec(world, spec, &(gas_activate_desc){.target = orc}, NULL);
    expect(value_of(world, orc, "Health") == 100, "nothing happens during the wind-up");
    gas_advance(world, GAS_SECONDS(0.5));
    expect(value_of(world, orc, "Health") == 75, "then it hits");
    const gas_status again = gas_activate_spec(world, spec, NULL, NULL);
    expect(again == GAS_REFUSED, gas_world_error(world)->message);
    return finish(world, defs);
}
