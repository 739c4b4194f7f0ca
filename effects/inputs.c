#include "effects/inputs.h"

#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/pools.h"
#include "effects/rules.h"
#include "world/station.h"

/* What an effect or a run makes of a secret is worked out from its definition instead, unless that
 * is in one of its steps. */
static bool tells_what_it_reads(const gasi_scope *scope) {
    return !scope->application || scope->host;
}

/* ---- Attributes ---- */

/* What an `if_spec` is tested on. */
static bool reader_has(const void *holder, gas_tag range) {
    const gasi_application *app = holder;
    return gasi_tags_has(app->spec.def->own_tags, range) ||
           gasi_find_extra(&app->spec, GASI_EXTRA_TAG, range) || gasi_ability_has(app, range);
}

static double read_attribute(const gasi_scope *scope, const gasi_term *term) {
    const gasi_attribute_def *def = term->subject;
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    gasi_attribute_row *row = actor ? gasi_attribute_of(scope->world, actor, def) : NULL;
    if (!row) return gasi_missing(term);
    if (def->def.audience && tells_what_it_reads(scope))
        gasi_tell_read(scope->world, &def->def, actor->handle);
    if (term->input == &GASI_BASE_INPUT) return row->base;
    const gasi_reader reader = {reader_has, scope->application};
    const double value = def->def.has_if_spec && scope->application
                             ? gasi_aggregate(scope->world, actor, def, row, &reader)
                             : row->current;
    return term->input == &GASI_BONUS_INPUT ? value - row->base : value;
}

double gasi_read_for_bound(const gasi_scope *scope, const gasi_term *term) {
    const gasi_earlier_value *earlier = scope->host;
    if (earlier && earlier->attribute == term->subject)
        return isinf(earlier->value) ? NAN : earlier->value;
    const gasi_attribute_row *row =
        gasi_attribute_of(scope->world, scope->actors[0], term->subject);
    return row ? row->current : NAN;
}

const gasi_input GASI_CURRENT_INPUT = {"current",
                                       "attribute",
                                       GASI_NUMBER_TERM,
                                       read_attribute,
                                       GASI_CHANGES_WITH_ATTRIBUTE,
                                       .notices = GAS_ON(ATTRIBUTE_CHANGED),
                                       .spelling = GASI_AS_ATTRIBUTE};
const gasi_input GASI_BASE_INPUT = {"base",
                                    "attribute",
                                    GASI_NUMBER_TERM,
                                    read_attribute,
                                    GASI_CHANGES_WITH_ATTRIBUTE,
                                    .needs = GASI_NEEDS_STATE};
const gasi_input GASI_BONUS_INPUT = {"bonus",
                                     "attribute",
                                     GASI_NUMBER_TERM,
                                     read_attribute,
                                     GASI_CHANGES_WITH_ATTRIBUTE,
                                     .needs = GASI_NEEDS_STATE};

/* In a standing rule, it is what the passing effect has captured of the attribute, if anything. */
static double read_captured(const gasi_scope *scope, const gasi_term *term) {
    const gasi_application *app = scope->application;
    const bool is_rule = app && scope->host && !((const gasi_frame *)scope->host)->record;
    if (!is_rule || app->is_direct || (term->side == GASI_TARGET_SIDE && app->redirects))
        return read_attribute(scope, term);
    for (const gasi_term_list *each = app->spec.def->needs.captures; each; each = each->next) {
        const gasi_term *kept = each->term;
        if (kept->input != &GASI_CURRENT_INPUT || kept->subject != term->subject ||
            kept->side != term->side)
            continue;
        const gasi_def *attribute = term->subject;
        const gas_actor keeper =
            term->side == GASI_SOURCE_SIDE ? app->spec.source : app->target->handle;
        if (attribute->audience) gasi_tell_read(scope->world, attribute, keeper);
        if (isfinite(app->numbers[kept->capture])) return app->numbers[kept->capture];
    }
    return read_attribute(scope, term);
}

static double read_spendable(const gasi_scope *scope, const gasi_term *term) {
    const gasi_attribute_def *def = term->subject;
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    const gasi_attribute_row *row = actor ? gasi_attribute_of(scope->world, actor, def) : NULL;
    if (!row) return gasi_missing(term);
    if (def->def.audience && tells_what_it_reads(scope))
        gasi_tell_read(scope->world, &def->def, actor->handle);
    return def->is_pool && row->modified ? gasi_pool_of(scope->world, actor, row) : row->base;
}

static const gasi_input CAPTURED = {"captured",
                                    "attribute",
                                    GASI_NUMBER_TERM,
                                    read_captured,
                                    GASI_CHANGES_WITH_ATTRIBUTE,
                                    .needs = GASI_NEEDS_STATE};
static const gasi_input SPENDABLE = {"spendable",
                                     "attribute",
                                     GASI_NUMBER_TERM,
                                     read_spendable,
                                     GASI_CHANGES_WITH_ATTRIBUTE,
                                     .needs = GASI_NEEDS_STATE};

/* ---- Effects ---- */

/* An actor's effects are its owner's to know. */
static const gasi_actor *holder_of_effects(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    if (actor && tells_what_it_reads(scope))
        gasi_tell_learnt(scope->world, GAS_FOR_OWNER, actor->handle);
    return actor;
}

static double read_stacks(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = holder_of_effects(scope, term);
    return actor ? (double)gasi_stacks_of(scope->world, actor, term->subject) : 0;
}

static double read_remaining(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = holder_of_effects(scope, term);
    const gas_time left = actor ? gasi_longest_left(scope->world, actor, term->subject) : 0;
    return left == GAS_FOREVER ? HUGE_VAL : gas_to_seconds(left);
}

static double read_source_of(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = holder_of_effects(scope, term);
    const gasi_actor *source = NULL;
    if (!actor) return gasi_actor_as_number(NULL);
    GASI_EACH(gasi_effect, effect, scope->world, actor, GASI_EFFECTS) {
        if (effect->instance.record.def != ((const gasi_def *)term->subject)->id) continue;
        const gasi_actor *each = gasi_actor_of(scope->world, effect->instance.source);
        if (each && gasi_is_active(effect)) source = each;
    }
    return gasi_actor_as_number(source);
}

#define EFFECT_NOTICES (GAS_ON(EFFECT_APPLIED) | GAS_ON(EFFECT_STACKS) | GAS_ON(EFFECT_REMOVED))
static const gasi_input STACKS = {"stacks",
                                  "actor, effect",
                                  GASI_NUMBER_TERM,
                                  read_stacks,
                                  GASI_CHANGES_WITH_EFFECT,
                                  GASI_NEEDS_STATE,
                                  .notices = EFFECT_NOTICES};
static const gasi_input REMAINING = {"remaining",
                                     "actor, effect",
                                     GASI_NUMBER_TERM,
                                     read_remaining,
                                     GASI_CHANGES_WITH_EFFECT,
                                     GASI_NEEDS_STATE | GASI_NEEDS_TIME,
                                     .notices = EFFECT_NOTICES};

static const gasi_input SOURCE_OF = {"source_of",
                                     "actor, effect",
                                     GASI_ACTOR_TERM,
                                     read_source_of,
                                     GASI_CHANGES_WITH_EFFECT,
                                     GASI_NEEDS_STATE,
                                     .notices = EFFECT_NOTICES,
                                     .bind = gasi_bind_found_actor};

static double read_caller(const gasi_scope *scope, const gasi_term *term) {
    return gasi_caller_value(&scope->application->spec, term->tag, 0);
}

const gasi_input GASI_CALLER_INPUT = {"caller", .type = GASI_NUMBER_TERM, .read = read_caller,
                                      .needs = GASI_NEEDS_CALLERS, .spelling = GASI_AS_CALLER};

static double read_verdict(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = scope->actors[term->side];
    return actor && gasi_holds_in(scope, actor, term->details);
}

const gasi_input GASI_VERDICT_INPUT = {"verdict", .type = GASI_CONDITION_TERM,
                                       .read = read_verdict};

/* ---- Curves and functions ---- */

static double read_curve(const gasi_scope *scope, const gasi_term *term) {
    const double x = gasi_evaluate_in(scope, term->operands);
    return isnan(x) ? x : gasi_curve_at(term->subject, x);
}

const gasi_input GASI_CURVE_INPUT = {"curve", "curve, x", GASI_NUMBER_TERM, .read = read_curve};

static double read_function(const gasi_scope *scope, const gasi_term *term) {
    return gasi_call_from_formula(scope, term->details, term->type == GASI_CONDITION_TERM);
}

const gasi_input GASI_FUNCTION_INPUT = {"function",
                                        .read = read_function,
                                        .changes = GASI_CHANGES_WITH_FUNCTION,
                                        .needs = GASI_NEEDS_STATE,
                                        .spelling = GASI_AS_FUNCTION,
                                        .bind = gasi_bind_function};

static const gasi_input *const INPUTS[] = {&GASI_CURRENT_INPUT, &GASI_BASE_INPUT,
                                           &GASI_BONUS_INPUT,   &CAPTURED,
                                           &SPENDABLE,          &STACKS,
                                           &REMAINING,          &GASI_CALLER_INPUT,
                                           &GASI_CURVE_INPUT,   &GASI_FUNCTION_INPUT,
                                           &SOURCE_OF};
const gasi_inputs GASI_EFFECTS_INPUTS = {INPUTS, GASI_COUNT(INPUTS)};
