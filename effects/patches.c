/* Bringing active effects and attributes up to date with a patch. */
#include "core/random.h"
#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/loading.h"
#include "effects/numbers.h"
#include "effects/work.h"
#include "world/actors.h"
#include "world/outlines.h"

/* ---- The outline ---- */

static uint64_t digest_of_input(const gas_defs *defs, const gasi_term *term) {
    const gasi_def *subject = term->subject;
    uint64_t digest = gasi_hash_text(term->side, term->input->name);
    if (term->tag.id) digest = gasi_hash_text(digest, gasi_table_name(defs->tags, term->tag.id));
    if (!subject) return digest;
    const bool by_content = subject->kind == GAS_KIND_CURVE || subject->kind == GAS_KIND_FUNCTION;
    return gasi_hash_add(digest, by_content ? subject->fingerprint : subject->name_hash);
}

uint64_t gasi_digest_term(const gas_defs *defs, const gasi_term *term) {
    if (!term) return 0;
    if (term->constant) return gasi_hash_add(0, gasi_read_bits(&term->value, sizeof term->value));
    /* A patch that adds a talent has not changed the number that it would modify. */
    if (term->op == GASI_OP_SAME || gasi_number_read_by(term))
        return gasi_digest_term(defs, term->operands);
    uint64_t digest = gasi_hash_add(1, term->op);
    if (term->op == GASI_OP_INPUT) digest = gasi_hash_add(digest, digest_of_input(defs, term));
    GASI_EACH_OPERAND(operand, term)
    digest = gasi_hash_add(digest, gasi_digest_term(defs, operand));
    return digest;
}

void gasi_outline_effect(gasi_writer *writer, const gas_defs *defs, const gasi_def *def) {
    const gasi_effect_def *effect = (const gasi_effect_def *)def;
    if (def->kind != GAS_KIND_EFFECT || !effect->lasting) return;
    gasi_write_fact(writer, "times", gasi_digest_term(defs, effect->duration),
                    gasi_digest_term(defs, effect->period), NULL);
    if (effect->desc.stacking.by)
        gasi_write_fact(writer, "stacking", effect->desc.stacking.by, 0, NULL);
}

/* ---- Periods and magnitudes ---- */

static bool has_new_period(const gasi_loading *loading, const gasi_effect_def *def) {
    const gasi_outline *was = gasi_saved_outline(loading, &def->def);
    if (!was) return true;
    return !was->same &&
           gasi_fact_of(was, "times").second != gasi_digest_term(loading->world->defs, def->period);
}

/* NaN, having reported it, if the patched formula has no answer. */
static double patched_seconds(gasi_application *app, const gasi_term *term) {
    const double seconds = gasi_evaluate(app, term);
    const gasi_scope scope = gasi_scope_of(app);
    if (isnan(seconds)) gasi_report_no_answer(&scope, term, "effect", app->spec.def->def.name);
    return seconds;
}

/* The next tick comes when it would have, or after the new period if that is sooner. */
static void refresh_period(gasi_application *app, gasi_effect *effect) {
    const gas_time period = gasi_nearest_time(patched_seconds(app, app->spec.def->period));
    if (period < GAS_MILLISECOND) return;
    effect->period = period;
    if (gasi_longer(gasi_time_left(app->world, app->target, &effect->tick), period) != period)
        gasi_restart_period(app->world, app->target, effect);
}

void gasi_refresh_effects(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_work_of(world)->retuning = true;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        gasi_refresh_effect(world, &effect->instance.record, GASI_ANY_TOPIC);
        gasi_application app;
        gasi_view_effect(&app, world, actor, effect);
        gasi_reevaluate(&app, effect);
        if (app.spec.def->period && has_new_period(loading, app.spec.def))
            refresh_period(&app, effect);
    }
    GASI_EACH(gasi_instance, kept, world, actor, GASI_EFFECT_SPECS)
        gasi_refresh_spec(world, &kept->record, GASI_ANY_TOPIC);
    gasi_update_imposed_team(world, actor);
    gasi_recompute_attributes(world, actor);
    /* One that has lost its condition is no longer among those that a settling looks at. */
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
        if (effect->instance.inhibited && !gasi_effect_def_of(world, &effect->instance)->active_if)
            gasi_settle_effect(world, actor, effect);
}

/* ---- Durations ---- */

/* With no outline, a duration that differs from the definition's may be its caller's own. Hardly
 * any caller makes a timed effect endless, or gives a cooldown's length. */
static bool seems_retimed(const gasi_loading *loading, const gasi_effect_def *def,
                          gas_time duration) {
    if (duration == GAS_FOREVER) return def->duration;
    if (def->bypass) return def->duration->constant;
    gas_effect_desc guess = def->desc;
    guess.duration = (gas_magnitude)GAS_VALUE(gas_to_seconds(duration));
    return gasi_was_described_as(loading, &def->def, &guess);
}

static bool has_new_duration(const gasi_loading *loading, const gasi_effect_def *def,
                             const gasi_instance *instance) {
    if (instance->duration_given) return false;
    const gasi_outline *was = gasi_saved_outline(loading, &def->def);
    if (!was) return seems_retimed(loading, def, instance->duration);
    return !was->same && gasi_fact_of(was, "times").first !=
                             gasi_digest_term(loading->world->defs, def->duration);
}

/* The time that has passed still counts, and so does any that play has added or taken away. An
 * endless effect has no age, so its new duration starts now. It is negative if overdue. */
static gas_time time_left_under(const gasi_effect_def *def, const gasi_effect *effect,
                                gas_time left, gas_time duration) {
    const gas_time old_duration = effect->instance.duration;
    if ((left == GAS_FOREVER) != (old_duration == GAS_FOREVER)) return left;
    if (left == GAS_FOREVER || duration == GAS_FOREVER) return duration;
    const int64_t applications = def->desc.stacking.duration == GAS_DURATION_EXTEND
                                     ? (int64_t)effect->instance.stacks + effect->surplus
                                     : 1;
    const gas_time change = duration - old_duration;
    if (applications > 1 && change < -(left / applications)) return 0;
    if (change > (GAS_TIME_MAX - left) / applications) return GAS_TIME_MAX;
    return left + change * applications;
}

/* One that restarts may have run out several times over. */
static void expire_late(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time now,
                        gas_time overdue) {
    const gas_time duration = effect->instance.duration;
    const gas_time laps = overdue / duration;
    if (gasi_effect_def_of(world, &effect->instance)->desc.stacking.expiry == GAS_EXPIRY_DROP_ONE) {
        const uint32_t spare = effect->instance.stacks - 1;
        gasi_remove_stacks(world, actor, effect, laps < spare ? (uint32_t)laps : spare);
    }
    if (gasi_is_live(&effect->instance.record))
        gasi_expire(world, actor, effect, now - overdue % duration);
}

static void retime(gas_world *world, gasi_actor *actor, gasi_effect *effect) {
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    const gasi_effect_def *def = app.spec.def;
    const double seconds = def->duration ? patched_seconds(&app, def->duration) : 0;
    if (isnan(seconds)) return;
    const gas_time duration =
        def->duration ? gasi_nearest_time(seconds * gasi_stretch_of(&app)) : GAS_FOREVER;
    const gas_time left =
        time_left_under(def, effect, gasi_time_left(world, actor, &effect->expiry), duration);
    const gas_time now = gasi_clock_now(world, actor, effect->expiry.clock);
    gasi_touch(world, actor);
    if (!duration) {
        gasi_remove_effect(world, actor, effect, GAS_EXPIRED);
        return;
    }
    effect->instance.duration = duration;
    if (left > 0 || left == GAS_FOREVER)
        gasi_set_expiry(world, actor, effect, left == GAS_FOREVER ? left : now + left);
    else
        expire_late(world, actor, effect, now, -left);
    gasi_tell_of_effect(world, actor, def);
}

/* A save of 1.0.0 does not say so, but a later patch must know. */
static void note_given_duration(const gasi_effect_def *def, gasi_instance *instance) {
    if (def->bypass || (def->duration && !def->duration->constant)) return;
    if (instance->duration !=
        (def->duration ? gas_seconds_clamped(def->duration->value) : GAS_FOREVER))
        instance->duration_given = true;
}

void gasi_conclude_effects(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_remove_lost_effects(loading, actor);
    gasi_settle_bounds(world);
    gasi_work_of(world)->retuning = false;
    /* Only a save that has been altered fails this. */
    if (gasi_check_attributes(world, actor)) gasi_recompute_attributes(world, actor);
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
        if (has_new_duration(loading, def, &effect->instance))
            retime(world, actor, effect);
        else
            note_given_duration(def, &effect->instance);
    }
}
