/* While the input is held, each pulse pays the cost and hits the first thing along the aim. */
#include "bodies.h"

enum { PULSE, VICTIMS };
enum { INTERVAL, RANGE };

static void pulse(gas_activation *act, const gas_task_result *result) {
    (void)result;
    if (gas_commit_cost(act) != GAS_OK) {
        gas_end(act);
        return;
    }
    const gas_targeting ray = {GAS_SHAPE_RAY, (float)gas_number(act, RANGE),
                               .filter = gas_uses(act, VICTIMS)->condition, .limit = 1};
    gas_set_targets(act, gas_find_targets(act, &ray));
    gas_apply_to_targets(act, gas_uses(act, PULSE)->effect);
}

static void channel(gas_activation *act) {
    pulse(act, NULL);
    gas_wait_repeat(act, gas_number_as_time(act, INTERVAL), GAS_ENDLESS, pulse);
    gas_wait_release(act, GAS_THEN_END);
}

const gas_body_desc GASI_BEAM = {
    .name = "stock.Beam",
    .description =
        "While the input is held, each pulse pays the cost and applies the effect to the first actor along the aim that meets the condition. The interval is in seconds.",
    .needs_uses = "effect, condition",
    .needs_numbers = "interval, range",
    .activate = channel,
    .end = gas_cool_down_at_end,
    .callbacks = GAS_CALLBACKS(pulse)};
