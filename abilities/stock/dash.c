/* Holds an effect for a moment, at the price of a charge. Charges come back one at a time. */
#include "bodies.h"

GAS_DECLARE_NEEDS(dash_needs, (gas_effect, effect), (gas_number_id, charges),
                  (gas_number_id, recharge), (gas_number_id, length));

/* Saves of 1.0.0 hold its charges here. A load takes them over, and leaves it zero. */
GAS_DECLARE_STATE(saved, GAS_MEMBER_WITHIN(gas_time, full_at, 0, 5 * GAS_TIME_MAX));

static void dash(gas_activation *act) {
    const dash_needs *my = act->needs;
    if (!gas_commit_or_cancel(act)) return;
    gas_apply_for_run(act, act->actor, my->effect);
    gas_wait_delay(act, gas_number_as_time(act, my->length), GAS_THEN_END);
}

const gas_body_desc GASI_DASH = {
    .name = "stock.Dash",
    .description =
        "Spends a charge to hold an effect for `length` seconds. Charges come back one at a time, each after `recharge` seconds.",
    .needs = GAS_NEEDS_OF(dash_needs),
    .activate = dash,
    .state = GAS_STATE_OF(saved),
    .has_charges = true};

size_t gas_dash_charges(gas_world *world, gas_ability_spec dash) {
    gas_spec_info info;
    if (gas_read_spec(world, dash, &info) != GAS_OK) return 0;
    return gas_charges_of(world, dash.actor, info.ability).left;
}
