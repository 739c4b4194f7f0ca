/* Compiling an ability's plan; see effects/plans.h. */
#include "abilities/payment.h"

/* Says whether it is a line. A cost that effects can modify is the negation of that number. */
static bool add_price(gasi_payment_plan *plan, const gasi_modifier *part) {
    const gasi_term *change = part->magnitude;
    gasi_line line = part->line;
    if (change->op == GASI_OP_NEGATE && gasi_number_read_by(change->operands)) {
        plan->is_modifiable = true;
        line = gasi_negated_line(gasi_line_of(change->operands->operands));
    }
    plan->prices[plan->price_count++] =
        (gasi_price){part->attribute, line, gasi_floor_for(part->attribute->min.value)};
    return line.input != GASI_NO_LINE;
}

static bool list_prices(gasi_payment_plan *plan, const gasi_effect_def *cost) {
    if (!cost) return true;
    if (cost->modifier_count > GASI_MOST_PRICES) return false;
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        const gasi_modifier *part = &cost->modifiers[i];
        if (!part->attribute->plain || part->attribute->min.reads ||
            part->attribute->def.audience == GAS_FOR_SERVER || !add_price(plan, part))
            return false;
    }
    return true;
}

void gasi_plan_ability(gasi_linker *linker, void *def) {
    (void)linker;
    gasi_ability_def *ability = def;
    gasi_payment_plan *plan = &ability->plan;
    *plan = (gasi_payment_plan){0};
    plan->is_priced = list_prices(plan, ability->cost);
    if (!plan->is_priced) plan->price_count = 0;
    plan->cooldown = gasi_line_of(ability->cooldown ? ability->cooldown->duration : NULL);
    const gasi_effect_plan *cooldown = ability->cooldown ? &ability->cooldown->plan : NULL;
    plan->has_constant_cooldown =
        cooldown && cooldown->applies && cooldown->numbers && cooldown->has_times;
    /* These list what payment.c, activate.c and starting.h have behind `full &&`. */
    plan->commits_in_full = !plan->is_priced || ability->recharge || ability->code.can_pay ||
                            ability->code.pay || ability->cooldown_is_formula;
    ability->runs_in_full = ability->rare_checks || ability->has_policy || ability->has_script ||
                            ability->number_uses || ability->blocks.count || ability->cancels.count;
}
