/* Holds an effect for a moment, at the price of a charge. Charges come back one at a time. */
#include "bodies.h"

enum { BURST };
enum { CHARGES, RECHARGE, LENGTH };

/* One time stands for all the charges, so recharging needs no timer. */
typedef struct charges {
    gas_time full_at;
} charges;

static size_t charges_at(const charges *state, gas_time now, double most, double recharge) {
    const gas_time each = gas_seconds_clamped(recharge);
    const gas_time missing =
        each > 0 && state->full_at > now ? (state->full_at - now + each - 1) / each : 0;
    const double left = most - (double)missing;
    return left >= 1 ? (size_t)(left < UINT32_MAX ? left : UINT32_MAX) : 0;
}

static bool has_charge(gas_activation *act) {
    return charges_at(act->state, gas_owner_now(act), gas_number(act, CHARGES),
                      gas_number(act, RECHARGE));
}

static void spend_charge(gas_activation *act) {
    charges *state = act->state;
    const gas_time each = gas_number_as_time(act, RECHARGE);
    if (state->full_at < gas_owner_now(act)) state->full_at = gas_owner_now(act);
    if (each > 0 && state->full_at < 4 * GAS_TIME_MAX) state->full_at += each;
}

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
    .can_pay = has_charge,
    .pay = spend_charge,
    .state =
        GAS_STATE_WITH(charges, GAS_FIELD_WITHIN(charges, full_at, TIME, 0, 5 * GAS_TIME_MAX))};

size_t gas_dash_charges(gas_world *world, gas_ability_spec dash) {
    gas_spec_info info;
    if (gas_read_spec(world, dash, &info) != GAS_OK || !info.state) return 0;
    return charges_at(info.state, gas_actor_now(world, dash.actor, (gas_clock){0}),
                      gas_spec_number(world, dash, CHARGES),
                      gas_spec_number(world, dash, RECHARGE));
}
