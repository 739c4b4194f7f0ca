/* Chain lightning: 4 jumps of 6 m, no repeats, 20% less each. */
#include "in-c.h"

GAS_DECLARE_NEEDS(needs, (gas_tag, type), (gas_number_id, jumps), (gas_number_id, reach));

/* Says whether there is a next target. */
static bool strike(gas_activation *act, const needs *my) {
    if (!gas_remember(act, act->target)) return false;
    const double jump = (double)gas_remembered(act).count - 1;
    const gas_search next = {{GAS_SHAPE_SPHERE, .radius = (float)gas_number(act, my->reach)},
                             gas_placement_of(act->world, act->target),
                             .enemies_of = act->actor,
                             .limit = 1,
                             .needs_sight = true};
    gas_damage(act, act->target, 50 * gas_pow(0.8, jump), my->type);
    return jump < gas_number(act, my->jumps) && gas_retarget(act, &next);
}

static void chain(gas_activation *act) {
    GAS_BEGIN(act);
    if (!gas_commit_or_cancel(act)) return;
    while (strike(act, act->needs))
        GAS_AWAIT(jumped, gas_wait_delay(act, GAS_SECONDS(0.1), NULL));
    GAS_END_OF(chain, jumped);
}

const gas_body_desc CHAIN_LIGHTNING = {"Chain", .routine = GAS_ROUTINE(chain),
                                       .needs = GAS_NEEDS_OF(needs)};
