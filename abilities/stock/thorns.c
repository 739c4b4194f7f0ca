/* For an event trigger: gives the instigator a share of the event's magnitude, as a caller value.
 * It passes over what the owner does to itself, and a hit that is itself an answer. */
#include "bodies.h"

enum { PRICK, AMOUNT };
enum { SHARE };

static bool was_struck(gas_activation *act) {
    const gas_hit *hit = gas_causing_hit(act->world);
    return gas_trigger_event(act) && act->target.id != act->actor.id && !(hit && hit->secondary);
}

static void strike_back(gas_activation *act) {
    const gas_event *hit = gas_trigger_event(act);
    const double amount = hit ? hit->magnitude * gas_number(act, SHARE) : 0;
    if (gas_commit_or_cancel(act))
        gas_apply_to_targets_with(act, gas_uses(act, PRICK)->effect, gas_uses(act, AMOUNT)->tag,
                                  amount);
    gas_end(act);
}

const gas_body_desc GASI_THORNS = {
    .name = "stock.Thorns",
    .description =
        "For an event trigger: applies the effect to the event's instigator, with a share of the event's magnitude as the caller value of the tag.",
    .needs_uses = "effect, tag",
    .needs_numbers = "share",
    .activate = strike_back,
    .can_activate = was_struck};
