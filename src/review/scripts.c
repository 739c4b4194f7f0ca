/* Rules for triggers, and for the steps that name an action. */
#include "review/review.h"

static bool is_apply(const gasi_step *step) {
    return step->desc && step->action && strcmp(step->action->desc.name, "apply") == 0;
}

static bool gives_option(const gasi_step *step, const char *name) {
    const gas_action_desc *action = &step->action->desc;
    for (size_t i = 0; i < action->options.count; i++)
        if (strcmp(action->options.items[i].name, name) == 0) return step->arguments[i].given;
    return false;
}

/* What is known of an effect's needs is enough to judge only one caller value. */
void gasi_review_apply_step(const gasi_review *review, const gasi_site *site,
                            const gasi_step *step) {
    const size_t options = step->action->desc.options.count;
    if (step->argument_count > options + 1 || gives_option(step, "duration")) return;
    const gas_tag caller =
        step->argument_count > options ? step->arguments[options].tag : (gas_tag){0};
    gasi_review_application(review, site, (const gasi_effect_def *)step->arguments->def, caller);
}

void gasi_review_actions(const gasi_review *review, const gasi_steps *steps) {
    for (uint32_t i = 0; i < steps->count; i++) {
        const gasi_step *step = &steps->items[i];
        if (is_apply(step))
            gasi_review_apply_step(review, GASI_BELOW(GASI_AT(*step->desc), "apply"), step);
    }
}

static void review_own_cause(const gasi_review *review, const gasi_trigger *trigger,
                             const gasi_effect_def *effect) {
    const gasi_trigger_cause cause = trigger->kind->cause;
    const gasi_site *site = GASI_AT(*trigger->desc);
    gasi_futile_if(review, cause == GASI_BY_TICK && !effect->period, site,
                   "the effect never ticks, as it has no `period`");
    gasi_doubt_if(
        review, cause == GASI_BY_EXPIRY && !effect->duration, site,
        "the effect is infinite, so it expires only if it is given a duration; perhaps use `finally`");
}

void gasi_review_script(const gasi_review *review, const gasi_script *script,
                        const gasi_effect_def *effect) {
    for (uint32_t i = 0; i < script->trigger_count; i++) {
        const gasi_trigger *trigger = &script->triggers[i];
        gasi_review_actions(review, &trigger->steps);
        if (!trigger->desc) continue;
        if (effect) review_own_cause(review, trigger, effect);
        gasi_review_query(review, GASI_AT(trigger->desc->tags), trigger->tags);
        gasi_futile_if(review, trigger->chance && gasi_range_of_term(trigger->chance).high <= 0,
                       GASI_AT(trigger->desc->chance), "with no chance the trigger can never fire");
    }
}
