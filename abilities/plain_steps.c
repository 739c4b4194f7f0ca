#include "abilities/plain_steps.h"

#include "abilities/deeds.h"
#include "abilities/scripts.h"

static bool does(const gasi_step *step, const char *action) {
    return step->action && step->arguments && strcmp(step->action->desc.name, action) == 0;
}

static bool is_side(const gasi_term *term, unsigned side) {
    return term && term->input == &GASI_SIDE_INPUT && term->side == side;
}

bool gasi_only_applies(const gasi_step *step) {
    if (!does(step, "apply") || step->remembers || step->into ||
        step->argument_count > step->action->desc.options.count)
        return false;
    for (size_t i = 1; i < step->argument_count; i++) {
        const gasi_argument *argument = &step->arguments[i];
        const char *name = step->action->desc.options.items[i].name;
        const bool is_one =
            argument->term && argument->term->constant && argument->term->value == 1;
        if (argument->given && i != step->recipients && !(strcmp(name, "stacks") == 0 && is_one) &&
            !(strcmp(name, "source") == 0 && is_side(argument->term, GASI_SOURCE_SIDE)))
            return false;
    }
    return step->arguments->def;
}

static gasi_plain_step plain_form_of(const gasi_step *step) {
    if (does(step, "commit")) {
        const gasi_term *part = step->arguments->term;
        return !part || (part->constant && part->value == 0) ? GASI_COMMITS_ALL : GASI_NOT_PLAIN;
    }
    if (step->kind == GAS_STEP_WAIT && does(step, "wait"))
        return step->seconds && step->seconds->constant && isfinite(step->seconds->value)
                   ? GASI_WAITS_SECONDS
                   : GASI_NOT_PLAIN;
    if (!gasi_only_applies(step)) return GASI_NOT_PLAIN;
    const gasi_term *whom = step->arguments[step->recipients].term;
    if (!whom) return GASI_APPLIES_TO_TARGETS;
    if (is_side(whom, GASI_TARGET_SIDE)) return GASI_APPLIES_TO_TARGET;
    return is_side(whom, GASI_SOURCE_SIDE) ? GASI_APPLIES_TO_SELF : GASI_NOT_PLAIN;
}

void gasi_find_plain_steps(gasi_steps *steps) {
    for (uint32_t i = 0; i < steps->count; i++)
        steps->items[i].plain = (uint8_t)plain_form_of(&steps->items[i]);
}

static bool take(gasi_activation *act, const gasi_step *step) {
    if (step->plain == GASI_COMMITS_ALL) {
        if (gas_commit(&act->shown) == GAS_OK) return true;
        if (!step->has_else) gas_end_cancelled(&act->shown);
        return false;
    }
    const gasi_effect_def *effect = (const gasi_effect_def *)step->arguments->def;
    if (step->plain == GASI_APPLIES_TO_TARGETS) return gasi_apply_plainly_to_targets(act, effect);
    const gas_actor whom =
        step->plain == GASI_APPLIES_TO_SELF ? act->shown.actor : act->run->target;
    return gasi_apply_plainly(act, gasi_actor_of(act->shown.world, whom), effect, NULL);
}

bool gasi_take_plain_steps(gasi_activation *act, uint32_t *place) {
    const gasi_steps *body = &act->def->body;
    if (!gasi_may_be_plain(act->shown.world) || !gasi_has_only_defaults(act)) return true;
    while (*place < body->count && body->items[*place].plain && gasi_is_going(act)) {
        const gasi_step *step = &body->items[*place];
        act->run->step = *place + 1;
        if (step->plain == GASI_WAITS_SECONDS) {
            gas_wait_delay(&act->shown, gasi_nearest_time(step->seconds->value), gasi_resume_steps);
            return false;
        }
        *place = take(act, step) ? step->next : step->otherwise;
    }
    return true;
}
