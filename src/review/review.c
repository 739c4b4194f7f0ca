/* Gives each definition to the rules of its kind, once. */
#include "review/review.h"

static gasi_reviewer *const REVIEWERS[GAS_KIND_COUNT] = {
    [GAS_KIND_CONDITION] = gasi_review_condition,     [GAS_KIND_ATTRIBUTE] = gasi_review_attribute,
    [GAS_KIND_EFFECT] = gasi_review_effect,           [GAS_KIND_ABILITY] = gasi_review_ability,
    [GAS_KIND_ABILITY_SET] = gasi_review_ability_set, [GAS_KIND_GRAPH] = gasi_review_graph,
    [GAS_KIND_VOLUME] = gasi_review_volume,           [GAS_KIND_TIMELINE] = gasi_review_timeline,
    [GAS_KIND_TEMPLATE] = gasi_review_template,       [GAS_KIND_HIT_RULE] = gasi_review_hit_rule};

bool gasi_futile_if(const gasi_review *review, bool found, const gasi_site *site,
                    const char *format, ...) {
    if (!found) return false;
    va_list arguments;
    va_start(arguments, format);
    gasi_link_report(review->linker, site,
                     (gas_problem){.status = GAS_ERROR_INVALID, .futile = true}, format, arguments);
    va_end(arguments);
    return true;
}

bool gasi_doubt_if(const gasi_review *review, bool found, const gasi_site *site, const char *format,
                   ...) {
    if (!found) return false;
    va_list arguments;
    va_start(arguments, format);
    gasi_link_report(review->linker, site,
                     (gas_problem){.status = GAS_ERROR_INVALID, .warning = true}, format,
                     arguments);
    va_end(arguments);
    return true;
}

static void review_def(const gasi_review *review, const gasi_def *def) {
    const gas_defs *defs = review->linker->defs;
    if (REVIEWERS[def->kind]) REVIEWERS[def->kind](review, def);
    gasi_review_actor_names(review, def);
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (defs->modules[i]->review) defs->modules[i]->review(review, def);
}

void gasi_review_definitions(gasi_linker *linker) {
    const gas_defs *defs = linker->defs;
    const gasi_problems *problems = &defs->tags->problems;
    const bool heeded = problems->strict || problems->reporter.report;
    gasi_review review = {.linker = linker, .names_compared = &(size_t){0}};
    linker->def = NULL;
    if (!heeded || !gasi_survey_follow_ups(&review) || !gasi_survey_graphs(&review) ||
        !gasi_survey_changes(&review))
        return;

    gasi_def **all = defs->all.items;
    for (size_t i = defs->built_in; i < defs->all.count; i++) {
        gasi_def *def = all[i];
        if (def->reviewed || gasi_is_linked_by_another(def)) continue;
        const size_t errors = problems->count;
        linker->def = def;
        review_def(&review, def);
        /* One that is refused must be refused by the next check too. */
        def->reviewed = problems->count == errors;
    }
    linker->def = NULL;
}
