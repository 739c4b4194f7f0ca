/* Holds an effect while the input is held, and pays the cost again at each interval. The cooldown
 * starts when it stops. */
#include "bodies.h"

GAS_DECLARE_NEEDS(sprint_needs, (gas_effect, effect), (gas_number_id, interval));

static void drain(gas_activation *act, const gas_task_result *result) {
    (void)result;
    if (gas_commit_cost(act) != GAS_OK) gas_end(act);
}

static void sprint(gas_activation *act) {
    const sprint_needs *my = act->needs;
    drain(act, NULL);
    gas_apply_for_run(act, act->actor, my->effect);
    gas_wait_repeat(act, gas_number_as_time(act, my->interval), GAS_ENDLESS, drain);
    gas_wait_release(act, GAS_THEN_END);
}

const gas_body_desc GASI_SPRINT = {
    .name = "stock.Sprint",
    .description =
        "Holds an effect while the input is held, and pays the cost again at each interval, in seconds. The cooldown starts when it stops.",
    .needs = GAS_NEEDS_OF(sprint_needs),
    .activate = sprint,
    .end = gas_cool_down_at_end,
    .callbacks = GAS_CALLBACKS(drain)};
