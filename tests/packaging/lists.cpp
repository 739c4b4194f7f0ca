// The list macros in C++, and an exception that leaves a callback.
#include <gaskit/gaskit.h>

#include <stdexcept>

namespace {

double price = 30;

// Its lists outlive the function, and nest.
gas_ability_desc describe_bolt() {
    gas_ability_desc bolt{};
    bolt.name = "Bolt";
#ifdef NOT_CONSTANT
    bolt.cost = GAS_COSTS({"Mana", GAS_VALUE(price)});
#else
    bolt.cost = GAS_COSTS({"Mana", GAS_VALUE(30)}, {"Rage", GAS_VALUE(5)});
#endif
    bolt.steps = GAS_STEPS({GAS_STEP_ACTION,
                            GAS_TO_DEFAULT,
                            "change",
                            {},
                            GAS_OPTIONS({"change", "Rage"}, {"by", "2"}, {"of", "self"})});
    return bolt;
}

void define(gas_defs *defs) {
    const gas_attribute_set_desc stats = {"Stats", GAS_ATTRIBUTES({"Mana", 100}, {"Rage", 10})};
    gas_define_attribute_set(defs, &stats);
    const gas_ability_desc bolt = describe_bolt();
    gas_define_ability(defs, &bolt);
    gas_ability_desc broken{};
    broken.name = "Broken";
    broken.activate = [](gas_activation *) { throw std::runtime_error("broken"); };
    gas_define_ability(defs, &broken);
}

gas_status cast(gas_world *world, gas_actor hero, const char *name) {
    const gas_ability ability = gas_find_ability(gas_world_defs(world), name, nullptr);
    return gas_activate_spec(world, gas_grant(world, hero, ability, nullptr), nullptr, nullptr);
}

} // namespace

int main() {
    gas_defs *defs = gas_defs_create(nullptr, nullptr);
    define(defs);
    if (gas_defs_freeze(defs) != GAS_OK) return 1;
    gas_world *world = gas_world_create(defs, nullptr, nullptr);
    const gas_actor hero = gas_actor_create(world, 1);
    gas_add_attributes(world, hero, gas_find_attribute_set(defs, "Stats", nullptr));
    gas_snapshot *before = gas_snapshot_create(world);
    try {
        cast(world, hero, "Broken");
        return 2;
    } catch (const std::runtime_error &) {
        gas_world_abandon_call(world);
    }
    const bool right =
        gas_restore(world, before) == GAS_OK && cast(world, hero, "Bolt") == GAS_OK &&
        gas_value(world, hero, gas_find_attribute(defs, "Mana", nullptr)) == 100 - price &&
        gas_value(world, hero, gas_find_attribute(defs, "Rage", nullptr)) == 7;
    gas_snapshot_destroy(before);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
    return right ? 0 : 3;
}
