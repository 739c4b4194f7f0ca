/* Rules for attributes, and for the modifiers that act on them. */
#include "effects/numbers.h"
#include "review/review.h"

void gasi_review_attribute(const gasi_review *review, const void *def) {
    const gasi_attribute_def *attribute = def;
    const gas_attribute_desc *desc = &attribute->desc;
    gasi_futile_if(review, desc->follows_max && !attribute->max.reads, GASI_AT(desc->follows_max),
                   "it is ignored, because max is not an attribute; name one as the max");
    gasi_futile_if(review, attribute->min.value > attribute->max.value, GASI_AT(desc->max),
                   "it is ignored, because min is above it; swap them");
}

static void review_executed(const gasi_review *review, const gas_modifier_desc *desc) {
    GASI_EACH_KEY(key, &GASI_MODIFIER_KEYS)
        gasi_futile_if(review, key->lasting && gasi_has_key(key, desc),
                       GASI_BELOW(GASI_AT(*desc), key->name),
                       "it is ignored, because this modifier is executed; only an effect with a "
                       "duration and no period has modifiers that last");
}

static void review_lasting(const gasi_review *review, const gas_modifier_desc *desc,
                           const gasi_modifier *modifier) {
    const bool overrides = desc->op == GAS_OVERRIDE;
    gasi_futile_if(review, modifier->number && !modifier->number->is_found, GASI_AT(desc->number),
                   "no ability or effect has a number named '%s'; give one that name in `numbers`",
                   modifier->attribute->def.name);
    gasi_futile_if(review, modifier->attribute->desc.meta, GASI_AT(desc->attribute),
                   "'%s' is a meta attribute, which hears only of executed modifiers, and this one "
                   "lasts; give the effect a `period`, or no duration",
                   modifier->attribute->def.name);
    gasi_futile_if(review, overrides && desc->group, GASI_AT(desc->group),
                   "an override's group is ignored; overrides go by priority");
    gasi_futile_if(review, !overrides && desc->priority, GASI_AT(desc->priority),
                   "it is ignored, because only overrides have a priority; to order the others, "
                   "use `channel`");
}

static bool reads_meta(const gasi_term *term, void *user) {
    (void)user;
    return gasi_attribute_read_by(term) && gasi_attribute_read_by(term)->desc.meta;
}

static void review_magnitude(const gasi_review *review, const gas_modifier_desc *desc,
                             const gasi_effect_def *effect, const gasi_modifier *modifier) {
    const gasi_term *term = modifier->magnitude;
    const gasi_site *at = GASI_AT(desc->magnitude);
    const bool cannot_divide = modifier->op == GAS_DIVIDE && gasi_range_of_term(term).high <= 0;
    gasi_futile_if(review, cannot_divide && !effect->lasting_modifiers, at,
                   "a divisor of zero or less is ignored; give one above zero");
    gasi_doubt_if(review, cannot_divide && effect->lasting_modifiers, at,
                  "by itself, a divisor of zero or less counts as 1; give one above zero");
    gasi_doubt_if(review, !effect->needs.computed && gasi_find_term(term, reads_meta, NULL),
                  GASI_AT(desc->magnitude.name),
                  "a meta attribute is zero outside its own hooks; pass the amount as a caller "
                  "value");
}

static void review_conditions(const gasi_review *review, const gas_modifier_desc *desc,
                              const gasi_effect_def *effect, const gasi_modifier *modifier) {
    if (modifier->if_source)
        gasi_review_filter(review, GASI_AT(desc->if_source), modifier->if_source->details);
    gasi_review_query(review, GASI_AT(desc->if_spec), modifier->if_spec);
    const gasi_site *at = GASI_AT(desc->if_target);
    if (!modifier->if_target || !gasi_review_filter(review, at, modifier->if_target)) return;

    const gas_query *gate = effect->lasting ? effect->active_if : effect->apply_if;
    gasi_demands demands = {.met = {gate}, .unmet = effect->remove_if};
    if (!gasi_can_meet(demands)) return;
    demands.met[1] = modifier->if_target;
    gasi_futile_if(review, !gasi_can_meet(demands), at,
                   "it holds only when the effect's %s or remove_if keeps the effect off, so the "
                   "modifier never counts; change one of them",
                   effect->lasting ? "active_if" : "apply_if");
}

static bool always_overrides(const gas_modifier_desc *desc) {
    if (desc->number && (desc->of || desc->attribute)) return false;
    return desc->op == GAS_OVERRIDE && !desc->if_source && !desc->if_target && !desc->if_spec;
}

/* Among overrides the highest priority wins, and then the last. */
static bool hides(const gasi_effect_def *effect, uint32_t winner, uint32_t loser) {
    const gas_modifier_desc *first = &effect->desc.modifiers.items[winner];
    const gas_modifier_desc *second = &effect->desc.modifiers.items[loser];
    if (effect->modifiers[winner].attribute != effect->modifiers[loser].attribute ||
        first->channel != second->channel || !always_overrides(first))
        return false;
    if (second->op != GAS_OVERRIDE || first->priority > second->priority) return true;
    return first->priority == second->priority && winner > loser;
}

static void review_overridden(const gasi_review *review, const gasi_site *site,
                              const gasi_effect_def *effect, uint32_t index) {
    for (uint32_t other = 0; other < effect->modifier_count; other++)
        if (gasi_futile_if(review, hides(effect, other, index), site,
                           "it never counts, because modifiers[%u] overrides its channel; give it "
                           "a higher `channel`",
                           (unsigned)other))
            return;
}

void gasi_review_modifiers(const gasi_review *review, const gasi_effect_def *effect) {
    bool overrides = false;
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        overrides = overrides || always_overrides(&effect->desc.modifiers.items[i]);

    for (uint32_t i = 0; i < effect->modifier_count; i++) {
        const gas_modifier_desc *desc = &effect->desc.modifiers.items[i];
        if (effect->lasting_modifiers) {
            review_lasting(review, desc, &effect->modifiers[i]);
            if (overrides) review_overridden(review, GASI_AT(*desc), effect, i);
        } else {
            review_executed(review, desc);
        }
        review_magnitude(review, desc, effect, &effect->modifiers[i]);
        review_conditions(review, desc, effect, &effect->modifiers[i]);
    }
}
