/* Rules for whether an ability can start, and for its cost and cooldown. */
#include "abilities/payment.h"
#include "review/review.h"

static gasi_demands demands_to_start(const gasi_ability_def *ability) {
    return (gasi_demands){.met = {ability->required},
                          .absent = {ability->blocked_by, ability->cooldown_tags}};
}

/* Says whether any owner's tags let it start. */
static bool review_requirements(const gasi_review *review, const gasi_ability_def *ability) {
    gasi_review_filter(review, GASI_AT(ability->desc.source_required), ability->source_required);
    gasi_review_filter(review, GASI_AT(ability->desc.target_required), ability->target_required);
    return gasi_review_filter(review, GASI_AT(ability->desc.required), ability->required) &&
           !gasi_futile_if(review, !gasi_can_meet(demands_to_start(ability)),
                           GASI_AT(ability->desc.required),
                           "it holds only with a tag of blocked_by, cancelled_by or the cooldown, "
                           "so the ability can never start; take that tag out of one of them");
}

static void review_trigger(const gasi_review *review, const gasi_ability_def *ability) {
    const gas_trigger_kind kind = ability->desc.trigger.kind;
    if (kind != GAS_TRIGGER_TAG_ADDED && kind != GAS_TRIGGER_TAG_PRESENT) return;
    gasi_demands demands = demands_to_start(ability);
    demands.present = ability->trigger.tag;
    gasi_futile_if(review, !gasi_can_meet(demands), GASI_AT(ability->desc.trigger),
                   "it is always refused, as the ability cannot start while its owner has %s; see "
                   "its requires, blocked_by, cancelled_by and cooldown tags",
                   gasi_reviewed_tag_name(review, ability->trigger.tag));
}

static void review_retrigger(const gasi_review *review, const gasi_ability_def *ability) {
    const gasi_site *site = GASI_AT(ability->desc.retrigger);
    if (!ability->desc.retrigger ||
        gasi_futile_if(review, ability->desc.instancing != GAS_PER_ACTOR, site,
                       "it is ignored, because only a per-actor ability runs one at a time; leave "
                       "it out"))
        return;
    gasi_demands while_running = demands_to_start(ability);
    while_running.held = ability->owns;
    const gasi_demands not_blocked = {.held = ability->def.tags, .absent = {ability->blocks}};
    gasi_futile_if(review, !gasi_can_meet(while_running) || !gasi_can_meet(not_blocked), site,
                   "it never happens, because a run blocks the next by its own `owns_tags` or "
                   "`blocks`; take out the tag that does so");
}

static bool reads_target(const gasi_effect_def *payment) {
    for (const gasi_term_list *each = payment->needs.captures; each; each = each->next)
        if (gasi_attribute_read_by(each->term) && each->term->side == GASI_TARGET_SIDE) return true;
    return false;
}

/* A function's inputs are shared with its other uses, where they may well read a target. */
static void review_side(const gasi_review *review, const gasi_site *site, const char *what,
                        const gasi_effect_def *payment) {
    gasi_futile_if(review, !payment->needs.computed && reads_target(payment), site,
                   "`of: target` is ignored, because a %s reads only the owner; leave it out",
                   what);
}

static void review_cost(const gasi_review *review, const gasi_ability_def *ability) {
    const gasi_effect_def *cost = ability->cost;
    review_side(review, GASI_AT(ability->desc.cost), "cost", cost);
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        const gasi_attribute_def *attribute = cost->modifiers[i].attribute;
        const gasi_range range = gasi_range_of_attribute(attribute);
        const double most_held = attribute->desc.meta ? 0 : range.high;
        const double available =
            attribute->min.reads ? HUGE_VAL : most_held - gasi_floor_for(range.low);
        const double least_change = gasi_range_of_term(cost->modifiers[i].magnitude).high;
        gasi_futile_if(
            review, !gasi_covers(available, least_change), GASI_AT(ability->desc.cost),
            "it can never be paid, as '%s' never has that much to spend; lower it, or %s",
            attribute->def.name,
            attribute->desc.meta ? "name an attribute that is not meta"
                                 : "raise the attribute's max");
    }
}

static void review_cooldown(const gasi_review *review, const gasi_ability_def *ability) {
    if (ability->cooldown) review_side(review, GASI_AT_COOLDOWN, "cooldown", ability->cooldown);
    gasi_futile_if(review, ability->desc.cooldown_clock && !ability->cooldown,
                   GASI_AT(ability->desc.cooldown_clock),
                   "it is ignored, because the cooldown has no `duration`; give it one");
}

static void review_charges(const gasi_review *review, const gasi_ability_def *ability) {
    const gas_charges_desc *desc = &ability->desc.charges;
    gasi_futile_if(review, gasi_range_of_term(ability->charges.count).high < 1,
                   GASI_AT(desc->count),
                   "it never has a charge, so it can never start; give it 1 or more");
    const gasi_term *time = ability->charges.time;
    gasi_futile_if(review, time && gasi_range_of_term(time).high <= 0, GASI_AT(desc->recharge),
                   "a charge comes back at once, so they are ignored; give a time above zero");
}

void gasi_review_ability(const gasi_review *review, const void *def) {
    const gasi_ability_def *ability = def;
    if (review_requirements(review, ability)) {
        review_trigger(review, ability);
        review_retrigger(review, ability);
    }
    const gas_security client_may = ability->desc.client_may;
    const bool restrains_client = client_may && client_may != GAS_CLIENT_MAY_BOTH;
    gasi_futile_if(review, ability->desc.execution == GAS_LOCAL_ONLY && restrains_client,
                   GASI_AT(ability->desc.client_may),
                   "it is ignored, because nothing of a local_only ability reaches the server; "
                   "leave it out");
    if (ability->cost) review_cost(review, ability);
    review_cooldown(review, ability);
    if (ability->desc.charges.count.kind) review_charges(review, ability);
    gasi_review_steps(review, ability);
    gasi_review_body(review, ability);
}
