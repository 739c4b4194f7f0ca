/* The tests that an effect must pass to land, in order, and the words for each refusal. */
#include "effects/periods.h"
#include "effects/rules.h"
#include "effects/work.h"
#include "world/loops.h"
#include "world/random.h"
#include "world/tag_counts.h"

#include <math.h>

/* The tags of the instance that it would join do not count, as they do not for that one. */
static bool would_be_removed(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    const gasi_effect *stack = def->desc.stacking.by ? gasi_find_stack(app) : NULL;
    return gasi_target_meets_or(app, def->remove_if,
                                stack ? gasi_own_tags(def, stack) : (gasi_tags){0}, false);
}

static bool lacks_callers(gasi_application *app) {
    for (const gasi_term_list *each = app->spec.def->needs.callers; each; each = each->next)
        if (isnan(gasi_caller_value(&app->spec, each->term->tag, NAN)))
            app->missing = each->term->tag.id;
    return app->missing;
}

static gas_effect_refusal check_needs(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    if (gasi_is_formula(def->apply_if) || gasi_is_formula(def->remove_if)) {
        if (lacks_callers(app)) return GAS_EFFECT_MISSING_CALLER;
        gasi_capture(app, GAS_OF_TARGET);
    }
    if (def->apply_if && !gasi_target_meets_or(app, def->apply_if, (gasi_tags){0}, false))
        return GAS_EFFECT_APPLY_IF;
    if (def->remove_if && would_be_removed(app)) return GAS_EFFECT_REMOVE_IF;
    return lacks_callers(app) ? GAS_EFFECT_MISSING_CALLER : GAS_EFFECT_ACCEPTED;
}

/* Its formulas then read the stacks that there will be. */
static void count_joined_stacks(gasi_application *app) {
    const gasi_effect *stack = app->spec.def->desc.stacking.by ? gasi_find_stack(app) : NULL;
    const uint32_t room = app->spec.def->stack_limit - app->spec.stacks;
    if (stack) app->joined = stack->instance.stacks < room ? stack->instance.stacks : room;
}

static gas_effect_refusal check_times(const gasi_application *app) {
    if (app->duration != GAS_FOREVER && (app->duration <= 0 || app->duration > GAS_TIME_MAX))
        return GAS_EFFECT_BAD_DURATION;
    if (app->spec.def->period && (app->period < GAS_MILLISECOND || app->period > GAS_TIME_MAX))
        return GAS_EFFECT_BAD_PERIOD;
    return GAS_EFFECT_ACCEPTED;
}

/* A negative time must not be taken for GAS_FOREVER. */
static gas_time time_of(gasi_application *app, const gasi_term *term) {
    const double seconds = gasi_evaluate(app, term);
    if (isnan(seconds)) app->unanswered = term;
    return gasi_nearest_time(seconds);
}

gas_effect_refusal gasi_check_target(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    app->joined = 0;
    const bool has_needs = def->apply_if || def->remove_if || def->needs.callers;
    gas_effect_refusal refusal = has_needs ? check_needs(app) : GAS_EFFECT_ACCEPTED;
    if (refusal) return refusal;
    if (def->needs.reads_stacks) count_joined_stacks(app);
    gasi_capture(app, GAS_OF_TARGET);
    if (def->plan.magnitudes && !app->redirects) {
        for (uint32_t i = 0; i < def->modifier_count; i++)
            gasi_magnitudes(app)[i] = def->plan.magnitudes[i];
    } else if (!gasi_evaluate_modifiers(app)) {
        return GAS_EFFECT_BAD_MAGNITUDE;
    }
    if (def->lasting) {
        app->duration = app->spec.duration;
        if (!app->duration)
            app->duration = def->duration ? time_of(app, def->duration) : GAS_FOREVER;
        if (def->period && !app->period) app->period = time_of(app, def->period);
        refusal = check_times(app);
    }
    if (refusal || !def->requirement.function) return refusal;
    return gasi_test(app, &def->requirement) ? GAS_EFFECT_ACCEPTED : GAS_EFFECT_REQUIREMENT;
}

static gas_effect_refusal roll(gasi_application *app) {
    const double chance = gasi_evaluate(app, app->spec.def->chance);
    if (isnan(chance)) {
        app->unanswered = app->spec.def->chance;
        return GAS_EFFECT_BAD_MAGNITUDE;
    }
    gasi_actor *roller = app->sender ? app->sender : app->target;
    const gasi_roll dice = {roller, &app->spec.def->def, app->target, .on_proxies = true};
    gasi_count_chain(app->world);
    return gasi_roll_unit(app->world, &dice) < chance ? GAS_EFFECT_ACCEPTED : GAS_EFFECT_CHANCE;
}

/* A new target has its own say in everything but the roll. */
GASI_NOINLINE static gas_effect_refusal run_gauntlet(gasi_application *app) {
    gasi_fate fate = gasi_intercept(app, GASI_ROLE_OUTGOING, NULL);
    do {
        if (fate == GASI_BLOCKED) return GAS_EFFECT_INTERCEPTED;
        const gas_effect_refusal refusal =
            fate == GASI_REDIRECTED ? gasi_check_target(app) : GAS_EFFECT_ACCEPTED;
        if (refusal) return refusal;
        fate = gasi_intercept(app, GASI_ROLE_INCOMING, NULL);
    } while (fate != GASI_PASSED);
    const gas_effect_refusal refusal =
        app->spec.def->lasting ? check_times(app) : GAS_EFFECT_ACCEPTED;
    if (refusal) return refusal;
    if (app->period && app->spec.def->desc.live_period) gasi_keep_edit_of_period(app);
    return app->target->roles & GASI_GUARDS_INCOMING && gasi_is_immune(app) ? GAS_EFFECT_IMMUNE
                                                                            : GAS_EFFECT_ACCEPTED;
}

/* `finally` runs even past the limits of a chain, so there it may not make another. */
static gas_effect_refusal check_chain(const gasi_application *app) {
    if (!gasi_has_trigger(&app->spec.def->script, GASI_BY_ANY_END)) return GAS_EFFECT_ACCEPTED;
    gasi_runaway(app->world, "a chain of reactions passed its limits, and was cut at effect '%s'",
                 app->spec.def->def.name);
    return GAS_EFFECT_RUNAWAY;
}

/* One that stacks cannot breed, and nor can a cooldown. */
GASI_COLD static gas_effect_refusal check_room(const gasi_application *app) {
    gas_world *world = app->world;
    const gasi_effect_def *def = app->spec.def;
    gasi_work *work = gasi_work_of(world);
    const bool is_by_content =
        world->chain.current || work->following.innermost || work->emitting.innermost;
    if (!is_by_content || !def->lasting || def->desc.stacking.by || def->bypass || def->ending ||
        !gasi_holds_too_many(world, app->target, GASI_EFFECTS, &def->def))
        return GAS_EFFECT_ACCEPTED;
    work->lacked_room = true;
    return GAS_EFFECT_RUNAWAY;
}

gas_effect_refusal gasi_admit(gasi_application *app) {
    gas_effect_refusal refusal = gasi_check_target(app);
    if (!refusal && app->spec.def->chance && !app->copy) refusal = roll(app);
    if (!refusal && gasi_is_guarded(app) && !app->spec.def->bypass && !app->spec.def->ending)
        refusal = run_gauntlet(app);
    if (!refusal && GASI_UNLIKELY(app->world->chain.over)) refusal = check_chain(app);
    if (!refusal && GASI_UNLIKELY(gasi_is_crowded(app->world, app->target, GASI_EFFECTS)))
        refusal = check_room(app);
    if (!refusal && app->period) app->duration = gasi_with_last_tick(app->duration, app->period);
    return refusal;
}

const char *gas_effect_refusal_name(gas_effect_refusal refusal) {
#define AS_TEXT(code, text) text,
    static const char *const NAMES[] = {GAS_EFFECT_REFUSAL_LIST(AS_TEXT)};
    return (unsigned)refusal < GASI_COUNT(NAMES) ? NAMES[refusal] : "(not a refusal)";
}

static void write_refusal(gasi_writer *writer, const gas_defs *defs, const gasi_refusal *refusal) {
    static const char *const WORDS[][2] = {
        [GAS_EFFECT_APPLY_IF] = {"the target does not meet its apply_if, ", ""},
        [GAS_EFFECT_REMOVE_IF] = {"the target already meets its remove_if, ", ""},
        [GAS_EFFECT_MISSING_CALLER] = {"it needs a caller value for ", ""},
        [GAS_EFFECT_BAD_MAGNITUDE] = {"one of its magnitudes is not finite", ""},
        [GAS_EFFECT_BAD_DURATION] = {"its duration is zero or less, or over 51 years", ""},
        [GAS_EFFECT_BAD_PERIOD] = {"its period is under 1 ms, or over 51 years", ""},
        [GAS_EFFECT_REQUIREMENT] = {"its requirement '", "' is not met"},
        [GAS_EFFECT_CHANCE] = {"its roll of chance failed", ""},
        [GAS_EFFECT_INTERCEPTED] = {"effect '", "' intercepted it"},
        [GAS_EFFECT_IMMUNE] = {"effect '", "' makes the target immune"},
        [GAS_EFFECT_OVERFLOW] = {"its stacks are at their limit", ""},
        [GAS_EFFECT_WEAKER] = {"a stronger one is running", ""},
        [GAS_EFFECT_LENT] = {"it is endless and on loan, so nothing would take a copy back", ""},
        [GAS_EFFECT_RUNAWAY] = {"it is part of a loop that has been cut", ""}};
    const gasi_effect_def *def = (const gasi_effect_def *)refusal->def;
    const uint32_t reason = refusal->reason;
    gasi_write(writer, "effect '%s' was refused: %s", def->def.name, WORDS[reason][0]);
    if (reason == GAS_EFFECT_APPLY_IF || reason == GAS_EFFECT_REMOVE_IF)
        gasi_query_write(writer, defs->tags,
                         reason == GAS_EFFECT_APPLY_IF ? def->apply_if : def->remove_if);
    const gasi_def *named =
        reason == GAS_EFFECT_REQUIREMENT ? &def->requirement.function->def : refusal->culprit;
    gasi_write(writer, "%s%s%s", gasi_table_name(defs->tags, refusal->tag),
               named ? named->name : "", WORDS[reason][1]);
    if (!refusal->formula) return;
    gasi_write(writer, ": ");
    gasi_write_term(writer, refusal->formula, NULL, NULL);
    gasi_write(writer, " has no finite answer");
}

gas_status gasi_end_refused_application(const gasi_application *app, gas_effect_refusal refusal) {
    const gas_status status = gasi_end(app->world, GAS_REFUSED);
    if (status != GAS_REFUSED) return status;
    return gasi_turn_down(app->world,
                          (gasi_refusal){write_refusal, &app->spec.def->def, app->culprit, refusal,
                                         app->missing, app->unanswered});
}
