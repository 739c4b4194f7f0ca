/* Keeps an effect on the actors nearby that meet a condition, the owner too, until it is ended. */
#include "bodies.h"

enum { BLESSING, ALLIES };
enum { RADIUS, INTERVAL };

static void scan(gas_activation *act, const gas_task_result *result) {
    (void)result;
    const gas_targeting nearby = {
        GAS_SHAPE_SPHERE_AT_OWNER, .radius = (float)gas_number(act, RADIUS),
        .filter = gas_uses(act, ALLIES)->condition, .include_owner = true};
    gas_keep_applied(act, gas_uses(act, BLESSING)->effect, gas_find_targets(act, &nearby));
}

static void radiate(gas_activation *act) {
    if (!gas_commit_or_cancel(act)) return;
    scan(act, NULL);
    gas_wait_repeat(act, gas_number_as_time(act, INTERVAL), GAS_ENDLESS, scan);
}

const gas_body_desc GASI_AURA = {
    .name = "stock.Aura",
    .description =
        "Keeps an effect on the actors nearby that meet a condition, the owner too, until it is ended. It scans at each interval, in seconds.",
    .needs_uses = "effect, condition",
    .needs_numbers = "radius, interval",
    .activate = radiate,
    .callbacks = GAS_CALLBACKS(scan)};
