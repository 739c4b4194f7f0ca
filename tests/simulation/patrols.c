#include "game.h"

void define_patrols(gas_defs *defs, uint64_t seed, unsigned patch) {
    (void)defs, (void)seed, (void)patch;
}

void change_patrols(gas_world *world, gas_actor actor, uint64_t roll) {
    (void)world, (void)actor, (void)roll;
}

gas_task wait_for_patrol(gas_activation *act, gas_callback then, uint64_t roll) {
    return gas_wait_delay(act, DIE(9), then);
}
