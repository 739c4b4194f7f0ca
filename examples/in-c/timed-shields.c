/* Timed shields: a barrier bursts on whoever breaks it. Pools spend the soonest to expire first. */
#include "in-c.h"

GAS_DECLARE_NEEDS(needs, (gas_tag, type, "Damage.True"));

/* An interceptor, which sees each hit once it has landed. */
static void burst_if_broken(gas_rule *rule) {
    const needs *my = rule->needs;
    if (gas_unspent(rule->world, rule->interceptor) > 0) return;
    gas_emit_hit(rule, rule->source, &(gas_hit_desc){.amount = 25, .type = my->type});
    gas_rule_spend(rule, 1);
}

const gas_function_desc BURST_IF_BROKEN = {"BurstIfBroken", .run = burst_if_broken,
                                           .needs = GAS_NEEDS_OF(needs)};
