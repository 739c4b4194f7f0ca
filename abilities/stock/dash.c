/* Holds an effect for a moment, at the price of a charge. Charges come back one at a time. */
#include "bodies.h"

enum { BURST };
enum { CHARGES, RECHARGE, LENGTH };

/* Saves of 1.0.0 hold its charges here. A load takes them over, and leaves it zero. */
typedef struct saved {
    gas_time full_at;
} saved;

static void dash(gas_activation *act) {
    if (!gas_commit_or_cancel(act)) return;
    gas_apply_for_run(act, act->actor, gas_uses(act, BURST)->effect);
    gas_wait_delay(act, gas_number_as_time(act, LENGTH), GAS_THEN_END);
}

const gas_body_desc GASI_DASH = {
    .name = "stock.Dash",
    .description =
        "Spends a charge to hold an effect for `length` seconds. Charges come back one at a time, each after `recharge` seconds.",
    .needs_uses = "effect",
    .needs_numbers = "charges, recharge, length",
    .activate = dash,
    .state = GAS_STATE_WITH(saved, GAS_FIELD_WITHIN(saved, full_at, TIME, 0, 5 * GAS_TIME_MAX)),
    .has_charges = true};

size_t gas_dash_charges(gas_world *world, gas_ability_spec dash) {
    gas_spec_info info;
    if (gas_read_spec(world, dash, &info) != GAS_OK) return 0;
    return gas_charges_of(world, dash.actor, info.ability).left;
}
