/* Bringing active effects and attributes up to date with a patch. */
#include "core/random.h"
#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/loading.h"
#include "effects/work.h"
#include "world/actors.h"
#include "world/outlines.h"

/* ---- The outline ---- */

static uint64_t digest_of_source(const gasi_term *term) {
    switch (term->kind) {
    case GAS_MAGNITUDE_VALUE:
        return gasi_read_bits(&term->value, sizeof term->value);
    case GAS_MAGNITUDE_CURVE:
        return term->curve->def.fingerprint;
    case GAS_MAGNITUDE_ATTRIBUTE:
        return term->attribute->def.name_hash;
    case GAS_MAGNITUDE_FUNCTION:
        return term->call.function->def.fingerprint;
    default:
        return 0;
    }
}

uint64_t gasi_digest_term(const gas_defs *defs, const gasi_term *term) {
    if (!term) return 0;
    if (term->constant) return gasi_hash_add(0, gasi_read_bits(&term->value, sizeof term->value));
    const uint64_t parts[] = {term->kind,
                              term->of,
                              term->read,
                              digest_of_source(term),
                              gasi_digest_term(defs, term->pre),
                              gasi_digest_term(defs, term->scale),
                              gasi_digest_term(defs, term->post)};
    uint64_t digest = 1;
    for (size_t i = 0; i < GASI_COUNT(parts); i++)
        digest = gasi_hash_add(digest, parts[i]);
    if (term->kind == GAS_MAGNITUDE_CALLER)
        return gasi_hash_text(digest, gasi_table_name(defs->tags, term->tag.id));
    if (term->kind != GAS_MAGNITUDE_FUNCTION) return digest;
    for (size_t i = 0; i < term->call.function->desc.inputs.count; i++)
        digest = gasi_hash_add(digest, gasi_digest_term(defs, term->call.inputs[i]));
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

/* ---- Stacks ---- */

void gasi_limit_stacks(const gasi_effect_def *def, gasi_effect *effect, uint64_t stacks,
                       uint64_t surplus) {
    effect->instance.stacks = stacks < def->stack_limit ? (uint32_t)stacks : def->stack_limit;
    surplus += stacks - effect->instance.stacks;
    effect->surplus = surplus < UINT32_MAX ? (uint32_t)surplus : UINT32_MAX;
}

/* The oldest effect that `effect` would have joined, had it been applied under this content. */
static gasi_effect *stack_for(const gas_world *world, const gasi_actor *actor,
                              const gasi_effect *effect) {
    const gasi_instance *instance = &effect->instance;
    const bool by_source =
        gasi_effect_def_of(world, instance)->desc.stacking.by == GAS_STACK_BY_SOURCE;
    /* Sources that stayed behind all look alike. */
    if (by_source && instance->source.id == GASI_GONE_ACTOR.id) return NULL;
    GASI_EACH(gasi_effect, older, world, actor, GASI_EFFECTS) {
        if (older == effect) break;
        if (older->instance.record.def == instance->record.def &&
            (!by_source || older->instance.source.id == instance->source.id))
            return older;
    }
    return NULL;
}

static void join(gasi_loading *loading, gasi_actor *actor, gasi_effect *stack, gasi_effect *other) {
    const gas_world *world = loading->world;
    gasi_limit_stacks(gasi_effect_def_of(world, &stack->instance), stack,
                      (uint64_t)stack->instance.stacks + other->instance.stacks,
                      (uint64_t)stack->surplus + other->surplus);
    stack->loans += other->loans;
    const gas_time left = gasi_time_left(world, actor, &stack->expiry);
    if (gasi_longer(left, gasi_time_left(world, actor, &other->expiry)) != left) {
        stack->expiry.due = other->expiry.due;
        stack->expiry.phase = other->expiry.phase;
        stack->instance.duration = other->instance.duration;
        stack->instance.duration_given = other->instance.duration_given;
    }
    gasi_drop_record(loading, actor, GASI_EFFECTS, &other->instance.record, NULL);
    gasi_name_heir(loading, gasi_handle_of_effect(actor, other), stack->instance.record.serial);
}

void gasi_join_stacks(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
        const gas_stack_by by = def->desc.stacking.by;
        const gasi_outline *was = gasi_saved_outline(loading, &def->def);
        if (!by || (was && (was->same || gasi_fact_of(was, "stacking").first == by))) continue;
        gasi_effect *stack = stack_for(world, actor, effect);
        if (stack) join(loading, actor, stack, effect);
        if (loading->out_of_memory) return;
    }
}

/* ---- Periods and magnitudes ---- */

static bool has_new_period(const gasi_loading *loading, const gasi_effect_def *def,
                           const gasi_effect *effect) {
    const gasi_outline *was = gasi_saved_outline(loading, &def->def);
    if (!was || effect->tick.phase == GASI_STOPPED) return true;
    return !was->same &&
           gasi_fact_of(was, "times").second != gasi_digest_term(loading->world->defs, def->period);
}

/* The next tick comes when it would have, or after the new period if that is sooner. */
static void refresh_period(gasi_application *app, gasi_effect *effect) {
    const gas_time period = gas_seconds_clamped(gasi_evaluate(app, app->spec.def->period));
    if (period < GAS_MILLISECOND) return;
    effect->period = period;
    if (gasi_longer(gasi_time_left(app->world, app->target, &effect->tick), period) != period)
        gasi_restart_period(app->world, app->target, effect);
}

void gasi_refresh_effects(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_work_of(world)->retuning = true;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        gasi_refresh_instance(world, GASI_EFFECTS, &effect->instance);
        gasi_application app;
        gasi_view_effect(&app, world, actor, effect);
        gasi_reevaluate(&app, effect);
        if (app.spec.def->period && has_new_period(loading, app.spec.def, effect))
            refresh_period(&app, effect);
    }
    GASI_EACH(gasi_instance, kept, world, actor, GASI_EFFECT_SPECS)
        gasi_refresh_instance(world, GASI_EFFECT_SPECS, kept);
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
 * endless effect has no age, so its new duration starts now. */
static gas_time time_left_under(const gasi_effect_def *def, const gasi_effect *effect,
                                gas_time left, gas_time duration) {
    const gas_time old_duration = effect->instance.duration;
    if ((left == GAS_FOREVER) != (old_duration == GAS_FOREVER)) return left;
    if (left == GAS_FOREVER || duration == GAS_FOREVER) return duration;
    const int64_t applications = def->desc.stacking.duration == GAS_DURATION_EXTEND
                                     ? (int64_t)effect->instance.stacks + effect->surplus
                                     : 1;
    const gas_time change = duration - old_duration;
    if (change < -(left / applications)) return 0;
    if (change > (GAS_TIME_MAX - left) / applications) return GAS_TIME_MAX;
    return left + change * applications;
}

static void retime(gas_world *world, gasi_actor *actor, gasi_effect *effect) {
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    const gasi_effect_def *def = app.spec.def;
    const gas_time duration =
        def->duration ? gasi_nearest_time(gasi_evaluate(&app, def->duration)) : GAS_FOREVER;
    const gas_time left =
        time_left_under(def, effect, gasi_time_left(world, actor, &effect->expiry), duration);
    const gas_time now = gasi_clock_now(world, actor, effect->expiry.clock);
    gasi_touch_record(world, actor, &effect->instance.record);
    if (!duration) {
        gasi_remove_effect(world, actor, effect, GAS_EXPIRED);
        return;
    }
    effect->instance.duration = duration;
    if (left)
        gasi_set_expiry(world, actor, effect, left == GAS_FOREVER ? left : now + left);
    else
        gasi_expire(world, actor, effect, now);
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
