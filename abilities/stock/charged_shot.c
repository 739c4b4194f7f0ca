/* Fires on release, or by itself at full charge. The effect gets the charge, from 0 to 1, as a
 * caller value. */
#include "bodies.h"

GAS_DECLARE_NEEDS(shot_needs, (gas_effect, hit), (gas_tag, charge), (gas_number_id, full));

static void charge_up(gas_activation *act) {
    const shot_needs *my = act->needs;
    const gas_time full = gas_number_as_time(act, my->full);
    GAS_BEGIN(act);
    GAS_AWAIT(fire, gas_with_timeout(act, gas_wait_release(act, NULL), full));
    const gas_time held = act->result->elapsed;
    const double charge = held < full ? (double)held / (double)full : 1;
    if (gas_commit_or_cancel(act)) gas_apply_to_targets_with(act, my->hit, my->charge, charge);
    GAS_END_OF(charge_up, fire);
}

const gas_body_desc GASI_CHARGED_SHOT = {
    .name = "stock.ChargedShot",
    .description =
        "Fires on release, or by itself after `full` seconds. The effect gets the charge, from 0 to 1, as the caller value of the tag.",
    .needs = GAS_NEEDS_OF(shot_needs),
    .routine = GAS_ROUTINE(charge_up)};
