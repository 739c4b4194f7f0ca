/* Fires on release, or by itself at full charge. The effect gets the charge, from 0 to 1, as a
 * caller value. */
#include "bodies.h"

enum { SHOT, CHARGE };
enum { FULL };

static void fire(gas_activation *act, const gas_task_result *held) {
    const gas_time full = gas_number_as_time(act, FULL);
    const double charge = held->elapsed < full ? (double)held->elapsed / (double)full : 1;
    if (!gas_commit_or_cancel(act)) return;
    gas_apply_to_targets_with(act, gas_uses(act, SHOT)->effect, gas_uses(act, CHARGE)->tag, charge);
    gas_end(act);
}

static void charge_up(gas_activation *act) {
    gas_with_timeout(act, gas_wait_release(act, fire), gas_number_as_time(act, FULL));
}

const gas_body_desc GASI_CHARGED_SHOT = {
    .name = "stock.ChargedShot",
    .description =
        "Fires on release, or by itself after `full` seconds. The effect gets the charge, from 0 to 1, as the caller value of the tag.",
    .needs_uses = "effect, tag",
    .needs_numbers = "full",
    .activate = charge_up,
    .callbacks = GAS_CALLBACKS(fire)};
