/* Rules for an ability's steps. */
#include "review/nodes.h"

/* Its trigger gives it no target, and it has no input or step that could. */
static bool never_has_target(const gasi_ability_def *ability) {
    for (size_t i = 0; i < ability->body.count; i++)
        if (ability->body.items[i].retargets) return false;
    return ability->desc.trigger.kind > GAS_TRIGGER_EVENT && !ability->input;
}

static void review_recipient(const gasi_review *review, const gasi_site *site,
                             const gasi_ability_def *ability, const gasi_step *step) {
    const bool is_for_target =
        step->recipients != GASI_NO_RECIPIENTS && !step->arguments[step->recipients].term;
    gasi_doubt_if(review, is_for_target && never_has_target(ability), site,
                  "the step is for the target, and the ability's trigger gives it none; write "
                  "`to: self`");
}

static void review_apply(const gasi_review *review, const gasi_site *site,
                         const gasi_ability_def *ability, const gasi_step *step) {
    const gasi_effect_def *effect = gasi_reviewed_effect(review, step->effect.id);
    gasi_demands demands = {.met = {effect->apply_if}, .unmet = effect->remove_if};
    if (!step->to_self || !gasi_can_meet(demands)) return;
    demands.held = ability->owns;
    gasi_futile_if(review, !gasi_can_meet(demands), site,
                   "effect '%s' is always refused, as its apply_if or remove_if rules out a tag of "
                   "this ability's `owns_tags`; change one of them",
                   effect->def.name);
}

static void review_do(const gasi_review *review, const gasi_site *site, const gas_step_desc *desc,
                      const gasi_graph_node *node) {
    static const char *const ONLY_ANSWER[] = {
        "gas.compare", "gas.compare_bool", "gas.compare_actor",  "gas.has_tags",
        "gas.in_list", "gas.sequence",     "gas.for_each",       "gas.math",
        "gas.random",  "gas.vector_math",  "gas.read_attribute", "gas.read_list"};
    for (size_t i = 0; i < GASI_COUNT(ONLY_ANSWER); i++)
        gasi_futile_if(review, gasi_is_kind(node, ONLY_ANSWER[i]), GASI_AT(desc->name),
                       "this kind of node only fires its outputs, and a step has no wires; give "
                       "the ability a `graph`");
    gasi_review_options(
        &(gasi_node_review){review, site, node, desc->options.items, desc->options.count});
}

/* A commit checks the cooldown that the one before it has started. */
static void review_commits(const gasi_review *review, const gasi_ability_def *ability) {
    if (!ability->cooldown) return;
    const double cooldown = gasi_range_of_term(ability->cooldown->duration).low;
    double left = 0;
    for (size_t i = 0; i < ability->desc.steps.count; i++) {
        const gas_step_desc *desc = &ability->desc.steps.items[i];
        /* While it waits, or through an effect, anything may shorten the cooldown. */
        if (desc->kind != GAS_STEP_COMMIT && desc->kind != GAS_STEP_SEND &&
            desc->kind != GAS_STEP_CUE)
            left = 0;
        if (desc->kind != GAS_STEP_COMMIT) continue;
        gasi_futile_if(review, left > 0, GASI_AT(*desc),
                       "this commit always fails and cancels the run, as the one before it has "
                       "just started the cooldown; leave one out");
        left = cooldown;
    }
}

void gasi_review_steps(const gasi_review *review, const gasi_ability_def *ability) {
    for (size_t i = 0; i < ability->body.count; i++) {
        const gasi_step *step = &ability->body.items[i];
        if (!step->desc) continue;
        const gasi_site *site = GASI_AT(*step->desc);
        if (step->kind == GAS_STEP_APPLY || step->kind == GAS_STEP_SEND ||
            step->kind == GAS_STEP_CUE)
            review_recipient(review, site, ability, step);
        if (step->kind == GAS_STEP_APPLY)
            review_apply(review, GASI_AT(step->desc->name), ability, step);
        if (step->kind == GAS_STEP_DO) review_do(review, site, step->desc, step->node);
    }
    gasi_review_actions(review, &ability->body);
    gasi_review_script(review, &ability->script, NULL);
    review_commits(review, ability);
}
