/* Rules for an effect's times, conditions and stacking. */
#include "review/review.h"

static void review_instant(const gasi_review *review, const gasi_effect_def *effect) {
    static const char WORDS[] = "it is ignored, because the effect has no duration; give it one";
    gasi_futile_if(review, effect->desc.clock, GASI_AT(effect->desc.clock), WORDS);
    gasi_futile_if(review, effect->on_expire.count, GASI_AT(effect->desc.on_expire), WORDS);
    gasi_futile_if(review, effect->on_early_removal.count, GASI_AT(effect->desc.on_early_removal),
                   WORDS);
}

static bool has_gap(const gasi_script *script) {
    for (uint32_t i = 0; i < script->trigger_count; i++)
        if (script->triggers[i].gap) return true;
    return false;
}

/* C code can give any lasting effect a duration of its own, so these are only doubts. */
static void review_infinite(const gasi_review *review, const gasi_effect_def *effect) {
    static const char WORDS[] =
        "it does nothing, because the duration is infinite; give one, which C code can replace";
    const gas_stacking_desc *stacking = &effect->desc.stacking;
    gasi_doubt_if(review, effect->on_expire.count, GASI_AT(effect->desc.on_expire), WORDS);
    gasi_doubt_if(review, effect->desc.clock && !effect->period && !has_gap(&effect->script),
                  GASI_AT(effect->desc.clock), WORDS);
    gasi_doubt_if(review, stacking->duration, GASI_AT(effect->desc.stacking.duration), WORDS);
    gasi_doubt_if(review, effect->carry_over, GASI_AT(stacking->carry_over), WORDS);
    gasi_doubt_if(review, effect->desc.partial_tick && effect->period,
                  GASI_AT(effect->desc.partial_tick), WORDS);
    gasi_doubt_if(review, stacking->expiry, GASI_AT(effect->desc.stacking.expiry), WORDS);
}

static void review_timed(const gasi_review *review, const gasi_effect_def *effect) {
    const double longest = gasi_range_of_term(effect->duration).high;
    if (gasi_doubt_if(review, longest <= 0, GASI_AT(effect->desc.duration),
                      "a duration of zero or less refuses every application that brings none of "
                      "its own; write `infinite`, or leave it out for an instant effect"))
        return;
    const bool ends_first = effect->period && gasi_range_of_term(effect->period).low > longest;
    const bool ticks_anyway = !effect->desc.skip_first_tick || effect->desc.partial_tick;
    gasi_doubt_if(review, ends_first && !ticks_anyway && !effect->desc.stacking.by,
                  GASI_AT(effect->desc.period),
                  "the effect ends before its first tick; shorten the period, or tick on apply");
}

static void review_period(const gasi_review *review, const gasi_effect_def *effect) {
    static const char WORDS[] = "it is ignored, because the effect has no period; give it one";
    const gas_effect_desc *desc = &effect->desc;
    if (!effect->period) {
        gasi_futile_if(review, desc->skip_first_tick, GASI_AT(effect->desc.skip_first_tick), WORDS);
        gasi_futile_if(review, desc->resume, GASI_AT(effect->desc.resume), WORDS);
        gasi_futile_if(review, desc->stacking.period, GASI_AT(effect->desc.stacking.period), WORDS);
        gasi_futile_if(review, desc->live_period, GASI_AT(desc->live_period), WORDS);
        gasi_futile_if(review, desc->partial_tick, GASI_AT(desc->partial_tick), WORDS);
        return;
    }
    gasi_futile_if(review, gasi_range_of_term(effect->period).high < 0.001,
                   GASI_AT(effect->desc.period),
                   "a period under 1 ms refuses every application; times are in seconds");
    gasi_futile_if(review, desc->resume && !effect->active_if, GASI_AT(effect->desc.resume),
                   "it is ignored, because nothing inhibits the effect; give it an `active_if`");
    /* Interceptors do see them. */
    gasi_doubt_if(
        review,
        !effect->modifier_count && !effect->execution_count && !effect->cues.count &&
            !gasi_has_trigger(&effect->script, GASI_BY_TICK),
        GASI_AT(effect->desc.period),
        "its ticks do nothing, as only modifiers, executions, cues and `tick` triggers are repeated; "
        "give it one of those");
}

static void review_stacking(const gasi_review *review, const gasi_effect_def *effect) {
    const gas_stacking_desc *stacking = &effect->desc.stacking;
    const gasi_site *site = GASI_AT(effect->desc.stacking);
    gasi_futile_if(review, !stacking->limit && (stacking->overflow || effect->on_overflow.count),
                   site, "with no limit it never overflows; give it a `limit`");

    static const char NEVER_AGAIN[] = "it is ignored, because every second application overflows "
                                      "and is denied; raise the limit, or allow the overflow";
    const bool never_restacks = stacking->limit == 1 && stacking->overflow != GAS_OVERFLOW_ALLOW;
    gasi_futile_if(review, never_restacks && stacking->duration == GAS_DURATION_EXTEND,
                   GASI_AT(stacking->duration), NEVER_AGAIN);
    gasi_futile_if(review, never_restacks && stacking->period && effect->period,
                   GASI_AT(stacking->period), NEVER_AGAIN);
    gasi_futile_if(review, stacking->expiry == GAS_EXPIRY_REFRESH && effect->on_expire.count,
                   GASI_AT(effect->desc.on_expire),
                   "with `expiry: refresh` the effect never expires; use on_early_removal, or "
                   "another expiry");
}

static void review_own_conditions(const gasi_review *review, const gasi_effect_def *effect) {
    const bool can_apply =
        gasi_review_filter(review, GASI_AT(effect->desc.apply_if), effect->apply_if);
    const bool can_be_active =
        gasi_review_filter(review, GASI_AT(effect->desc.active_if), effect->active_if);
    const gasi_site *site = GASI_AT(effect->desc.remove_if);
    if (!gasi_review_query(review, site, effect->remove_if) || !can_apply || !can_be_active) return;

    const gasi_demands to_land = {.met = {effect->apply_if}, .unmet = effect->remove_if};
    if (gasi_futile_if(review, !gasi_can_meet(to_land), site,
                       "it holds %s, so the effect can never land; narrow it",
                       effect->apply_if ? "whenever apply_if does" : "for every set of tags"))
        return;
    const gasi_demands to_work = {.met = {effect->active_if}, .unmet = effect->remove_if};
    gasi_futile_if(review, !gasi_can_meet(to_work), site,
                   "it holds whenever active_if does, so the effect is removed as soon as it would "
                   "become active; narrow it");
}

static bool has_what_spends_stacks(const gasi_effect_def *effect) {
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        if (effect->modifiers[i].number) return true;
    return effect->immune_to || effect->immune_to_source;
}

static void review_conditions_on_others(const gasi_review *review, const gasi_effect_def *effect) {
    gasi_review_query(review, GASI_AT(effect->desc.removes), effect->removes);
    gasi_review_query(review, GASI_AT(effect->desc.immune_to), effect->immune_to);
    gasi_review_query(review, GASI_AT(effect->desc.immune_to_source), effect->immune_to_source);
    gasi_futile_if(review, effect->desc.spends_stacks && !has_what_spends_stacks(effect),
                   GASI_AT(effect->desc.spends_stacks),
                   "it is ignored, because the effect gives no immunity and modifies no number; "
                   "give it `immune_to`");
}

/* Its first roles are its interceptors, in this order. */
static void review_interceptors(const gasi_review *review, const gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    const gas_interceptor_desc *const lists[] = {desc->on_outgoing.items, desc->on_incoming.items,
                                                 desc->on_activation.items};
    const size_t counts[] = {desc->on_outgoing.count, desc->on_incoming.count,
                             desc->on_activation.count};
    const gasi_role *role = effect->roles;
    for (size_t list = 0; list < GASI_COUNT(lists); list++) {
        for (size_t i = 0; i < counts[list]; i++, role++) {
            const gas_interceptor_desc *each = &lists[list][i];
            if (gasi_review_query(review, GASI_AT(each->condition), role->condition))
                gasi_review_sight(review, each, role);
            gasi_review_interceptor(review, role);
        }
    }
}

void gasi_review_effect(const gasi_review *review, const void *def) {
    const gasi_effect_def *effect = def;
    if (!effect->lasting)
        review_instant(review, effect);
    else if (effect->duration)
        review_timed(review, effect);
    else
        review_infinite(review, effect);
    gasi_futile_if(review, effect->chance && gasi_range_of_term(effect->chance).high <= 0,
                   GASI_AT(effect->desc.chance),
                   "with no chance the effect can never land; a chance is from 0 to 1");
    review_period(review, effect);
    review_stacking(review, effect);
    review_own_conditions(review, effect);
    review_conditions_on_others(review, effect);
    gasi_review_modifiers(review, effect);
    gasi_review_follow_ups(review, effect);
    gasi_review_script(review, &effect->script, effect);
    review_interceptors(review, effect);
}
