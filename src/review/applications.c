/* Rules for content that applies an effect. Unlike C code, it gives no duration and at most one
 * caller value, which the effect's follow-ups inherit. */
#include "review/review.h"

typedef struct caller_need {
    gas_tag tag;
    const gasi_effect_def *effect; /* The one whose magnitude reads it. */
} caller_need;

/* What an effect and its follow-ups need. It is worked out when it is first asked for. */
typedef struct gasi_follow_up_survey {
    caller_need needs[2]; /* Any two, which is more than content can give. */
    bool calls_functions; /* Those may read any caller value. */
    bool surveyed;
} survey;

bool gasi_survey_follow_ups(gasi_review *review) {
    const size_t count = review->linker->defs->kinds[GAS_KIND_EFFECT].count;
    review->follow_ups = gasi_link_take(review->linker, count + 1, sizeof(survey));
    return review->follow_ups;
}

typedef struct follow_up_list {
    gasi_def_list effects;
    const char *const *names;
} follow_up_list;

enum { FOLLOW_UP_LISTS = 4 };

static follow_up_list follow_ups_of(const gasi_effect_def *effect, size_t which) {
    const follow_up_list lists[FOLLOW_UP_LISTS] = {
        {effect->on_apply, &effect->desc.on_apply},
        {effect->on_expire, &effect->desc.on_expire},
        {effect->on_early_removal, &effect->desc.on_early_removal},
        {effect->on_overflow, &effect->desc.stacking.on_overflow}};
    return lists[which];
}

static void add_need(survey *found, caller_need need) {
    if (!found->needs[0].tag.id)
        found->needs[0] = need;
    else if (!found->needs[1].tag.id && need.tag.id != found->needs[0].tag.id)
        found->needs[1] = need;
}

static const survey *survey_of(const gasi_review *review, const gasi_effect_def *effect,
                               unsigned depth) {
    static const survey TOO_DEEP = {.calls_functions = true};
    survey *found = &review->follow_ups[effect->def.id];
    if (found->surveyed) return found;
    if (depth > GAS_MAX_FOLLOW_UP_DEPTH) return &TOO_DEEP;
    found->surveyed = true;
    found->calls_functions = effect->needs.computed || effect->execution_count ||
                             effect->requirement.function || effect->desc.on_incoming.count ||
                             effect->desc.on_outgoing.count;
    for (const gasi_term_list *each = effect->needs.callers; each; each = each->next)
        add_need(found, (caller_need){each->term->tag, effect});

    for (size_t which = 0; which < FOLLOW_UP_LISTS; which++) {
        const gasi_def_list list = follow_ups_of(effect, which).effects;
        for (size_t i = 0; i < list.count; i++) {
            const survey *next = survey_of(review, (const void *)list.items[i], depth + 1);
            add_need(found, next->needs[0]);
            add_need(found, next->needs[1]);
            found->calls_functions = found->calls_functions || next->calls_functions;
        }
    }
    return found;
}

static void review_duration(const gasi_review *review, const gasi_site *site,
                            const gasi_effect_def *effect) {
    gasi_futile_if(review, effect->duration && gasi_range_of_term(effect->duration).high <= 0, site,
                   "effect '%s' is always refused, as its duration is zero or less; give it one "
                   "above zero",
                   effect->def.name);
}

void gasi_review_application(const gasi_review *review, const gasi_site *site,
                             const gasi_effect_def *effect, gas_tag given) {
    review_duration(review, site, effect);
    const survey *found = survey_of(review, effect, 0);
    const caller_need lacking = found->needs[found->needs[0].tag.id == given.id ? 1 : 0];
    if (lacking.tag.id) {
        gasi_futile_if(review, true, site,
                       "%s '%s' is always refused, as it needs a caller value for %s that is not "
                       "given here; give the effect another magnitude, or apply it with a step or "
                       "a node that gives that `caller`",
                       lacking.effect == effect ? "effect" : "its follow-up",
                       lacking.effect->def.name, gasi_reviewed_tag_name(review, lacking.tag));
        return;
    }
    /* Another effect's interceptor may still read it. */
    gasi_doubt_if(review, given.id && !found->needs[0].tag.id && !found->calls_functions, site,
                  "effect '%s' is given a caller value that it never reads; give it a magnitude "
                  "{caller: %s}",
                  effect->def.name, gasi_reviewed_tag_name(review, given));
}

void gasi_review_follow_ups(const gasi_review *review, const gasi_effect_def *effect) {
    for (size_t which = 0; which < FOLLOW_UP_LISTS; which++) {
        const follow_up_list list = follow_ups_of(effect, which);
        for (size_t i = 0; i < list.effects.count; i++)
            review_duration(review, GASI_ITEM(GASI_AT(*list.names), i),
                            (const void *)list.effects.items[i]);
    }
}

void gasi_review_ability_set(const gasi_review *review, const void *def) {
    const gasi_ability_set_def *set = def;
    for (size_t i = 0; i < set->effects.count; i++)
        gasi_review_application(review, GASI_ITEM(GASI_AT(set->desc.effects), i),
                                (const void *)set->effects.items[i], (gas_tag){0});
}
