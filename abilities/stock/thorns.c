/* For an event trigger: gives the instigator a share of the event's magnitude, as a caller value.
 * It passes over what the owner does to itself, and a hit that is itself an answer. */
#include "bodies.h"

GAS_DECLARE_NEEDS(thorns_needs, (gas_effect, hit), (gas_tag, amount), (gas_number_id, share));

static bool was_struck(gas_activation *act) {
    const gas_hit *hit = gas_causing_hit(act->world);
    return gas_trigger_event(act) && act->target.id != act->actor.id && !(hit && hit->secondary);
}

static void strike_back(gas_activation *act) {
    const thorns_needs *my = act->needs;
    const gas_event *blow = gas_trigger_event(act);
    const double amount = blow ? blow->magnitude * gas_number(act, my->share) : 0;
    if (gas_commit_or_cancel(act)) gas_apply_to_targets_with(act, my->hit, my->amount, amount);
}

const gas_body_desc GASI_THORNS = {
    .name = "stock.Thorns",
    .description =
        "For an event trigger: applies the effect to the event's instigator, with a share of the event's magnitude as the caller value of the tag.",
    .needs = GAS_NEEDS_OF(thorns_needs),
    .routine = {strike_back, NULL},
    .can_activate = was_struck};
