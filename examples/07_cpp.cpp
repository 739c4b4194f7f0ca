// An ability in C++17: descriptors are filled member by member.
#include "example.h"

namespace {

struct Volley {
    int shots;
};

void shoot(gas_activation *act, const gas_task_result *beat) {
    static_cast<Volley *>(act->state)->shots++;
    gas_apply_to_targets(act, gas_uses(act, 0)->effect);
    if (beat->status == GAS_TASK_COMPLETED) gas_end(act);
}

void define(gas_defs *defs) {
    // A list of anything but constants is an array.
    gas_attribute_desc attributes[1] = {};
    attributes[0].name = "Health";
    attributes[0].base = 100;
    const gas_attribute_set_desc stats = {"Stats", GAS_ARRAY(attributes)};
    gas_define_attribute_set(defs, &stats);

    gas_modifier_desc modifiers[1] = {};
    modifiers[0].attribute = "Health";
    modifiers[0].magnitude = GAS_VALUE(-10);
    gas_effect_desc arrow{};
    arrow.name = "Arrow";
    arrow.modifiers = GAS_ARRAY(modifiers);
    gas_define_effect(defs, &arrow);

    gas_ability_desc volley{};
    volley.name = "Volley";
    volley.cooldown = GAS_VALUE(5);
    volley.uses = "Arrow";
    volley.state = GAS_STATE_WITH(Volley, GAS_FIELD(Volley, shots, INT));
    volley.callbacks = GAS_CALLBACKS(shoot);
    volley.activate = [](gas_activation *act) {
        if (gas_commit_or_cancel(act)) gas_wait_repeat(act, GAS_SECONDS(0.2), 3, shoot);
    };
    gas_define_ability(defs, &volley);
}

} // namespace

int main() {
    gas_defs *defs = gas_defs_create(nullptr, nullptr);
    define(defs);
    gas_world *world = start_world(defs);
    gas_activate_desc aim{};
    aim.target = spawn(world, 2);
    gas_activate_spec(world,
                      gas_grant(world, spawn(world, 1), ability_named(world, "Volley"), nullptr),
                      &aim, nullptr);
    gas_advance(world, GAS_SECOND);
    expect(value_of(world, aim.target, "Health") == 70, "three arrows hit");
    return finish(world, defs);
}
