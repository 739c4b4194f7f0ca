// An ability in C++17: descriptors are filled member by member.
#include "example.h"

namespace {

GAS_DECLARE_NEEDS(Needs, (gas_effect, arrow, "Arrow"));
GAS_DECLARE_STATE(State, (int, shots));

void shoot(gas_activation *act) {
    const auto &my = *static_cast<const Needs *>(act->needs);
    auto &state = *static_cast<State *>(act->state);
    GAS_BEGIN(act);
    if (!gas_commit_or_cancel(act)) return;
    for (state.shots = 0; state.shots < 3; state.shots++) {
        GAS_AWAIT(drawn, gas_wait_delay(act, GAS_SECONDS(0.2), nullptr));
        gas_apply_to_targets(act, my.arrow);
    }
    GAS_END_OF(shoot, drawn);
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
    volley.needs = GAS_NEEDS_OF(Needs);
    volley.state = GAS_STATE_OF(State);
    volley.routine = GAS_ROUTINE(shoot);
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
