/* Rules for triggers, and for the steps that name an action. */
#include "review/review.h"

#include "effects/hits.h"

static bool is_action(const gasi_step *step, const char *name) {
    return step->desc && step->action && strcmp(step->action->desc.name, name) == 0;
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

/* Whether no step but the one before it leads to the step at `place`. */
static bool only_follows(const gasi_steps *steps, uint32_t place) {
    for (uint32_t i = 0; i < steps->count; i++)
        if (i + 1 != place && (steps->items[i].next == place || steps->items[i].otherwise == place))
            return false;
    return true;
}

static void review_last_step(const gasi_review *review, const gasi_steps *steps, uint32_t place) {
    const gasi_step *step = &steps->items[place];
    const bool has_sibling = place + 1 < steps->count && step[1].desc == step->desc + 1;
    if (has_sibling)
        gasi_futile_if(review, only_follows(steps, place + 1), GASI_AT(*step[1].desc),
                       "this step is never taken, as it follows `%s`; move it up, or to `finally`",
                       step->action->desc.name);
}

void gasi_review_actions(const gasi_review *review, const gasi_steps *steps) {
    for (uint32_t i = 0; i < steps->count; i++) {
        const gasi_step *step = &steps->items[i];
        if (is_action(step, "apply"))
            gasi_review_apply_step(review, GASI_BELOW(GASI_AT(*step->desc), "apply"), step);
        if (is_action(step, "end") || is_action(step, "stop") || is_action(step, "stay"))
            review_last_step(review, steps, i);
    }
}

/* ---- The holder's actors and tags, where those of the event were probably meant ---- */

static bool is_held_or_unused(const gas_defs *defs, gas_tag tag) {
    bool describes = false;
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_EFFECT].count; id++) {
        const gasi_effect_def *effect = gasi_def_at(defs, GAS_KIND_EFFECT, id);
        if (gasi_tags_has(effect->grants, tag)) return true;
        describes = describes || gasi_tags_has(effect->own_tags, tag);
    }
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_ABILITY].count; id++) {
        const gasi_ability_def *ability = gasi_def_at(defs, GAS_KIND_ABILITY, id);
        if (gasi_tags_has(ability->owns, tag)) return true;
        describes = describes || gasi_tags_has(ability->def.tags, tag);
    }
    const gas_tag damage = gasi_table_find(defs->tags, gasi_slice_of("Damage"), false, NULL);
    return !describes && !(damage.id && gas_tag_matches(tag, damage));
}

typedef struct mix_up {
    const gasi_review *review;
    const gasi_site *site;
    bool is_outgoing; /* The event is what the actor that has the effect does to another. */
} mix_up;

static bool is_written_as(const gasi_term *term, const char *start) {
    return term->text.length >= strlen(start) && !strncmp(term->text.text, start, strlen(start));
}

static bool doubt_term(const gasi_term *term, void *user) {
    const mix_up *in = user;
    if (term->op != GASI_OP_INPUT) return false;
    if (term->input == &GASI_HAS_INPUT && !is_written_as(term, "has(") &&
        !is_held_or_unused(in->review->linker->defs, term->tag)) {
        const char *tag = gasi_reviewed_tag_name(in->review, term->tag);
        return gasi_doubt_if(
            in->review, true, in->site,
            "here %s is asked of the actor, and nothing grants it; write event.%s, "
            "or if that is meant, has(self, %s)",
            tag, tag, tag);
    }
    return gasi_doubt_if(in->review,
                         in->is_outgoing &&
                             (is_written_as(term, "target.") || is_written_as(term, "has(target")),
                         in->site,
                         "here `target` is the actor that has the effect; write event.target for "
                         "the other, or else self");
}

static bool names_option(const gasi_step *step, const char *name) {
    for (size_t i = 0; i < step->desc->options.count; i++)
        if (gasi_slice_is(gasi_slice_of(step->desc->options.items[i].name), name)) return true;
    return false;
}

static void review_mix_ups(mix_up in, const gasi_term *condition, const gasi_steps *steps) {
    gasi_find_term(condition, doubt_term, &in);
    for (const gasi_step *step = steps->items; step && step < steps->items + steps->count; step++) {
        const gasi_site *site = GASI_AT(*step->desc);
        mix_up here = {in.review, site, in.is_outgoing};
        for (size_t i = 0; i < step->argument_count; i++)
            gasi_find_term(step->arguments[i].term, doubt_term, &here);
        gasi_doubt_if(in.review,
                      in.is_outgoing && is_action(step, "damage") && !names_option(step, "to") &&
                          !step->arguments[step->recipients].term,
                      site,
                      "this hits the actor that has the effect; write `to: event.target`, or if "
                      "that is meant, `to: self`");
    }
}

void gasi_review_interceptor(const gasi_review *review, const gasi_role *role) {
    if (!role->steps.count) return;
    const uint64_t kind = role->key >> 32;
    const gasi_site *site = GASI_AT(*role->steps.items->desc);
    gasi_review_actions(review, &role->steps);
    review_mix_ups((mix_up){review, site,
                            kind == GASI_ROLE_OUTGOING || kind == GASI_ROLE_OUTGOING_HITS ||
                                kind == GASI_ROLE_ACTIVATIONS},
                   role->guard, &role->steps);
}

void gasi_review_hit_rule(const gasi_review *review, const void *def) {
    const gasi_hit_rule_def *rule = def;
    gasi_review_interceptor(review, &rule->role);
    /* A game takes the stock rules whole, and need not use every one. */
    if (strncmp(rule->def.name, "stock.", 6) != 0)
        gasi_review_sight(review, &rule->desc.interceptor, &rule->role);
}

/* ---- Triggers ---- */

static void review_attribute_of_hits(const gasi_review *review, const gasi_trigger *trigger) {
    if (trigger->kind->notice != GAS_NOTICE_HIT || !trigger->filter.attribute) return;
    const gasi_attribute_def *attribute =
        gasi_def_at(review->linker->defs, GAS_KIND_ATTRIBUTE, trigger->filter.attribute);
    const bool heals = strncmp(trigger->kind->name, "heal", strlen("heal")) == 0;
    gasi_futile_if(review, heals ? !attribute->desc.heals : !attribute->desc.damages,
                   GASI_AT(trigger->desc->attribute),
                   "no such hit is of this attribute; name one that `%s` a pool, or none",
                   heals ? "heals" : "damages");
}

static void review_event(const gasi_review *review, const gasi_trigger *trigger, bool of_effect) {
    const gasi_site *site = GASI_AT(*trigger->desc);
    const bool is_outgoing =
        of_effect && trigger->kind->as_source && trigger->on == GASI_TARGET_SIDE;
    review_attribute_of_hits(review, trigger);
    review_mix_ups((mix_up){review, site, is_outgoing}, trigger->condition, &trigger->steps);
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
        if (trigger->kind->cause == GASI_BY_NOTICE) review_event(review, trigger, effect);
        gasi_review_query(review, GASI_AT(trigger->desc->tags), trigger->tags);
        gasi_futile_if(review, trigger->chance && gasi_range_of_term(trigger->chance).high <= 0,
                       GASI_AT(trigger->desc->chance), "with no chance the trigger can never fire");
    }
}
