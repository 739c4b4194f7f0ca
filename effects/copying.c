#include "effects/copying.h"

#include "effects/active.h"
#include "effects/apply.h"
#include "effects/attributes.h"
#include "effects/periods.h"
#include "effects/secrets.h"
#include "world/contexts.h"
#include "world/journal.h"

enum { ALL_FRESH = 2 * GAS_FRESH_VARIABLES - 1 };

/* ---- Landing ---- */

void gasi_limit_time_of_copy(gasi_application *app) {
    if (gasi_keeps_time(app))
        app->duration = gasi_retimed(app->duration, GAS_RETIME_AT_MOST, app->copy->left);
}

void gasi_take_whole_duration(const gasi_application *app, gasi_effect *effect) {
    if (!gasi_keeps_time(app) || app->copy->original == effect) return;
    effect->instance.duration = app->copy->original->instance.duration;
    effect->instance.duration_given = app->copy->original->instance.duration_given;
}

void gasi_begin_as_copy(const gasi_application *app, gasi_effect *effect) {
    const gasi_copy *copy = app->copy;
    gasi_take_whole_duration(app, effect);
    if (gasi_keeps_time(app) && effect->period)
        gasi_tick_after(app->world, app->target, effect,
                        gasi_scale_length(effect->period, copy->tick_to_earn));
    if (copy->fresh & GAS_FRESH_VARIABLES) return;
    const gasi_record_layout *layout = app->spec.def->def.layouts;
    if (layout->state_size)
        memcpy(gasi_state_of(layout, &effect->instance.record),
               gasi_state_of(layout, &copy->original->instance.record), layout->state_size);
}

/* ---- Setting out ---- */

/* The timers of one that has ended are stopped, but still say when they were due. */
static gas_time time_until(const gas_world *world, const gasi_effect *effect,
                           const gasi_timer *timer) {
    const gasi_record *record = &effect->instance.record;
    const gasi_actor *holder = gasi_owner_of(world, record);
    if (gasi_is_live(record)) return gasi_time_left(world, holder, timer);
    const gas_time left = timer->due - gasi_clock_now(world, holder, timer->clock);
    return left > 0 ? left : 0;
}

gas_time gasi_time_left_of(const gas_world *world, const gasi_effect *effect) {
    const bool was_endless = effect->instance.duration == GAS_FOREVER && !effect->expiry.due;
    if (!gasi_is_live(&effect->instance.record) && was_endless) return GAS_FOREVER;
    return time_until(world, effect, &effect->expiry);
}

/* What interceptors did to the original is dropped, since the copy passes them again. */
static bool is_kept(const gasi_extra *extra, uint32_t fresh) {
    if (extra->kind == GASI_EXTRA_CALLER) return !(fresh & GAS_FRESH_CALLERS);
    if (extra->kind == GASI_EXTRA_SPENT) return !(fresh & GAS_FRESH_VARIABLES);
    return extra->kind == GASI_EXTRA_TAG || extra->kind == GASI_EXTRA_ABILITY_TAG ||
           extra->kind == GASI_EXTRA_SECONDARY;
}

/* False when out of memory. */
static bool keep_extras(gasi_application *app, const gasi_application *original) {
    const gasi_spec *spec = &original->spec;
    gasi_extra *extras = gasi_add_extras(app->world, &app->spec, spec->extra_count);
    app->spec.extra_count = 0;
    for (size_t i = 0; extras && i < spec->extra_count; i++) {
        if (!is_kept(&spec->extras[i], app->copy->fresh)) continue;
        gasi_extra *kept = &extras[app->spec.extra_count++];
        *kept = spec->extras[i];
        const gasi_secret secret = {(gas_audience)kept->audience, original->target->handle};
        kept->audience = (uint8_t)gasi_audience_on(secret, app->target->handle);
    }
    return extras;
}

/* Those of the target are always taken anew, as it is admitted. */
static void keep_captures(gasi_application *app, const gasi_application *original) {
    const bool is_fresh = app->copy->fresh & GAS_FRESH_CAPTURES || app->sender != original->sender;
    memcpy(app->numbers, original->numbers, app->spec.def->needs.capture_count * sizeof(double));
    if (is_fresh && app->sender) {
        gasi_capture(app, GAS_OF_SOURCE);
        return;
    }
    app->guesses = original->guesses;
    if (app->spec.def->needs.captures_drift) gasi_recapture(app, GASI_TIME_TOPIC, true);
}

static void keep_time(gasi_application *app, gasi_copy *copy) {
    const gasi_effect *original = copy->original;
    if (copy->fresh & GAS_FRESH_TIME) {
        if (original->instance.duration_given) app->spec.duration = original->instance.duration;
        return;
    }
    app->spec.duration = copy->left;
    if (original->period)
        copy->tick_to_earn =
            (double)time_until(app->world, original, &original->tick) / (double)original->period;
}

static gas_effect_refusal check_original(const gasi_copy *copy) {
    if (copy->original->loans && copy->original->instance.duration == GAS_FOREVER)
        return GAS_EFFECT_LENT;
    const bool has_time = copy->left || copy->fresh & GAS_FRESH_TIME;
    return has_time ? GAS_EFFECT_ACCEPTED : GAS_EFFECT_BAD_DURATION;
}

gas_effect_refusal gasi_copy_effect(gasi_application *app, gas_world *world, gasi_copy *copy,
                                    gasi_actor *source, gasi_actor *target,
                                    const gas_apply_desc *given, gas_outcome *outcome) {
    gasi_effect *effect = copy->original;
    gasi_actor *holder = gasi_owner_of(world, &effect->instance.record);
    gasi_application original;
    gasi_view_effect(&original, world, holder, effect);
    if (!gasi_start(app, world, original.spec.def, source ? source : original.sender, target))
        return GAS_EFFECT_ACCEPTED;
    *outcome = (gas_outcome){.target = target->handle};
    if (copy->moves && target == holder) {
        outcome->active_effect = gasi_handle_of_effect(holder, effect);
        return GAS_EFFECT_ACCEPTED;
    }
    copy->left = gasi_time_left_of(world, effect);
    outcome->refusal = check_original(copy);
    if (outcome->refusal) return outcome->refusal;

    app->copy = copy;
    app->outcome = outcome;
    if (!source) app->spec.source = original.spec.source;
    if (!(copy->fresh & GAS_FRESH_STACKS)) app->spec.stacks = original.spec.stacks;
    if (!(copy->fresh & GAS_FRESH_LEVEL)) app->spec.level = original.spec.level;
    app->spec.ability = original.spec.ability;
    app->spec.context = gasi_copy_context(world, &world->scratch, original.spec.context);
    keep_time(app, copy);
    if (!keep_extras(app, &original) || !gasi_take_callers(app, given)) return GAS_EFFECT_ACCEPTED;
    keep_captures(app, &original);

    const gas_effect_refusal refusal = gasi_apply(app);
    /* A redirect may have brought it back to join the original. */
    const bool came_back =
        app->target == holder && outcome->active_effect.serial == effect->instance.record.serial;
    if (copy->moves && !refusal && !came_back && gasi_is_live(&effect->instance.record))
        gasi_remove_effect(world, holder, effect, GAS_REMOVED_EARLY);
    return refusal;
}

/* ---- The game's calls ---- */

static bool use_fresh(gas_world *world, uint32_t fresh) {
    if (fresh <= ALL_FRESH) return true;
    gasi_fail(world, GAS_ERROR_INVALID, "`fresh` has a bit that is not a gas_fresh");
    return false;
}

static gas_status copy_or_move(gas_world *world, gas_active_effect effect, gas_actor target,
                               const gas_copy_desc *desc, gas_outcome *outcome, bool moves) {
    gasi_clear_outcome(outcome);
    desc = GASI_OR_ZEROED(gas_copy_desc, desc);
    gasi_effect *original =
        gasi_use_record(world, GASI_EFFECTS, effect.actor, effect.serial, "active effect");
    gasi_actor *receiver = original ? gasi_use_actor(world, target) : NULL;
    if (!receiver || !use_fresh(world, desc->fresh)) return gasi_status(world);
    const gasi_effect_def *def = gasi_effect_def_of(world, &original->instance);
    const gas_apply_desc given = {desc->source, .callers = GASI_ITEMS_OF(desc->callers)};
    gasi_actor *source = gasi_use_apply_desc(world, def, &given, receiver, &(double){0});
    if (!source || !gasi_prepare_record(world, receiver, GASI_EFFECTS, def->def.layouts) ||
        !gasi_begin_on(world, &original->instance.record))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_COPY_EFFECT, effect.actor, .serial = effect.serial, .target = target,
                .source = desc->source, .count = desc->fresh, .flag = moves,
                .callers = GASI_ITEMS_OF(desc->callers));
    gasi_application app;
    gas_outcome unwanted;
    gasi_copy copy = {original, desc->fresh, moves, 0, 0};
    const gas_effect_refusal refusal =
        gasi_copy_effect(&app, world, &copy, desc->source.id ? source : NULL, receiver, &given,
                         outcome ? outcome : &unwanted);
    return gasi_end_application(&app, refusal);
}

gas_status gas_copy_effect(gas_world *world, gas_active_effect effect, gas_actor target,
                           const gas_copy_desc *desc, gas_outcome *outcome) {
    return copy_or_move(world, effect, target, desc, outcome, false);
}

gas_status gas_move_effect(gas_world *world, gas_active_effect effect, gas_actor target,
                           const gas_copy_desc *desc, gas_outcome *outcome) {
    return copy_or_move(world, effect, target, desc, outcome, true);
}
