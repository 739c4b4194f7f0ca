/* Landing an effect that has been admitted. */
#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/copying.h"
#include "effects/hits.h"
#include "effects/periods.h"
#include "effects/planned.h"
#include "effects/pools.h"
#include "effects/scripts.h"
#include "effects/work.h"
#include "effects/workings.h"
#include "world/tag_counts.h"

/* The application then views the record, since what it pointed to may have been replaced. */
static void take_spec(gasi_application *app, gasi_effect *effect, uint64_t stacks) {
    const gasi_effect_def *def = app->spec.def;
    const gas_context *context = app->spec.context;
    if (GASI_UNLIKELY(def->may_hit)) gasi_remember_occasion(app->world, &app->spec);
    app->spec.stacks = stacks < def->stack_limit ? (uint32_t)stacks : def->stack_limit;
    gasi_fill_effect(app->world, effect, &app->spec, app->numbers, app->duration);
    effect->instance.duration_given = app->spec.duration && !app->usual_duration;
    gasi_view_spec_as(app->world, def, &effect->instance, &app->spec, &app->view);
    if (context && context == app->world->outbox.shared) app->spec.context = context;
    app->numbers = gasi_numbers_of(effect);
    app->joined = 0;
}

/* An interceptor has run since the effect was tested and captured, and may have spent itself. */
static void catch_up(const gasi_application *app, gasi_effect *effect) {
    if (app->spec.def->needs.watches)
        gasi_refresh_effect(app->world, &effect->instance.record, GASI_ANY_TOPIC);
    if (app->spec.def->remove_if) app->target->unsettled = true;
}

/* Landing changes what its own formulas read, and what others' do. */
static void tell_formulas(gasi_application *app, gasi_effect *effect, uint32_t old_stacks) {
    const gasi_effect_def *def = app->spec.def;
    if (def->needs.drifts) gasi_keep_time(app, effect);
    if (def->settles_late) gasi_settle_later(app->world, effect);
    gasi_tell_of_effect(app->world, app->target, def);
    if (def->script.trigger_count) gasi_raise_landing(app, effect, old_stacks);
}

static gasi_effect *create(gasi_application *app) {
    gas_world *world = app->world;
    gasi_actor *actor = app->target;
    const gasi_effect_def *def = app->spec.def;
    gasi_effect *effect = gasi_make_effect(world, actor, def);
    if (!effect) return NULL;
    take_spec(app, effect, app->spec.stacks);
    effect->instance.inhibited =
        def->active_if && !gasi_target_meets(app, def->active_if, (gasi_tags){0});
    gasi_start_timers(world, actor, def, effect, app->period);
    if (def->script.trigger_count) gasi_clear_cells(app, effect);
    if (GASI_UNLIKELY(app->copy)) gasi_begin_as_copy(app, effect);
    if (def->indexed) gasi_index_effect(world, actor, effect, true);

    gasi_announce_effect(app, effect, GAS_NOTICE_EFFECT_APPLIED, 0, 0);
    if (effect->instance.inhibited)
        gasi_announce_effect(app, effect, GAS_NOTICE_EFFECT_INHIBITED, 0, effect->instance.stacks);
    gasi_grant_tags(world, actor, gasi_own_tags(def, effect), 1);
    if (def->lasting_modifiers) gasi_add_modifiers(world, actor, &app->spec, effect);
    if (!effect->instance.inhibited) gasi_set_abilities_and_cues(app, effect, true);
    if (app->culprit) catch_up(app, effect);
    tell_formulas(app, effect, 0);
    gasi_settle(world, actor);
    if (app->period && !def->desc.skip_first_tick && gasi_is_active(effect) &&
        !gasi_keeps_time(app))
        gasi_tick(world, actor, effect, app->outcome);
    return effect;
}

static gas_time add_times(gas_time first, gas_time second) {
    if (first == GAS_FOREVER || second == GAS_FOREVER) return GAS_FOREVER;
    return first + second < GAS_TIME_MAX ? first + second : GAS_TIME_MAX;
}

/* The part of the time left that a refresh keeps. */
static gas_time carried_over(gasi_application *app, gas_time left) {
    const gasi_term *share = app->spec.def->carry_over;
    if (!share || app->duration == GAS_FOREVER) return 0;
    const gas_time most = gasi_scale_length(app->duration, gasi_evaluate(app, share));
    return gasi_longer(left, most) == left ? most : left;
}

static gas_time time_after_restack(gasi_application *app, gas_time left, bool is_stronger) {
    const gas_stack_duration policy = app->spec.def->desc.stacking.duration;
    if (policy == GAS_DURATION_EXTEND) return add_times(left, app->duration);
    const gas_time renewed = add_times(app->duration, carried_over(app, left));
    return policy == GAS_DURATION_REPLACE && !is_stronger ? renewed : gasi_longer(left, renewed);
}

static void restack_timers(gasi_application *app, gasi_effect *effect, bool is_stronger) {
    const gas_stacking_desc *stacking = &app->spec.def->desc.stacking;
    if (stacking->duration != GAS_DURATION_KEEP) {
        const gas_time had = gasi_time_left(app->world, app->target, &effect->expiry);
        const gas_time left = time_after_restack(app, had, is_stronger);
        const gas_time now = gasi_clock_now(app->world, app->target, effect->expiry.clock);
        gasi_set_expiry(app->world, app->target, effect, left == GAS_FOREVER ? left : now + left);
    }
    if (app->period != effect->period) gasi_change_period(app, effect, app->period);
    if (app->period && stacking->period == GAS_PERIOD_RESET)
        gasi_restart_period(app->world, app->target, effect);
}

static void restack(gasi_application *app, gasi_effect *effect, bool is_stronger) {
    gas_world *world = app->world;
    const gasi_effect_def *def = app->spec.def;
    const uint32_t old = effect->instance.stacks;
    gasi_index_captures(world, app->target, GASI_EFFECTS, &effect->instance, false);
    effect->surplus += old == def->stack_limit && effect->surplus < UINT32_MAX;
    const bool was_given = effect->instance.duration_given;
    const gas_time old_expiry = effect->expiry.due;
    if (def->fills_pools) gasi_carry_spent(app, effect);
    const bool has_new_source = effect->instance.source.id != app->spec.source.id;
    take_spec(app, effect, (uint64_t)old + app->spec.stacks);
    if (def->script.trigger_count && has_new_source)
        gasi_note_places(world, GASI_EFFECTS, &effect->instance.record, GASI_NEEDS_SOURCE);
    gasi_index_captures(world, app->target, GASI_EFFECTS, &effect->instance, true);
    restack_timers(app, effect, is_stronger);
    if (GASI_UNLIKELY(app->copy)) gasi_take_whole_duration(app, effect);
    /* The time left is still what that caller gave. */
    if (was_given && effect->expiry.due == old_expiry) effect->instance.duration_given = true;
    gasi_announce_effect(app, effect, GAS_NOTICE_EFFECT_APPLIED, 0, old);
    if (effect->instance.stacks != old)
        gasi_announce_effect(app, effect, GAS_NOTICE_EFFECT_STACKS, 0, old);
    gasi_touch(world, app->target);
    if (def->settles_late) gasi_judge_modifiers(app, effect, false);
    if (def->needs.computed)
        gasi_reevaluate(app, effect);
    else
        gasi_update_modifiers(app, effect);
    if (def->team) gasi_update_imposed_team(world, app->target);
    if (def->grant_abilities && gasi_is_active(effect))
        def->grant_abilities(world, app->target, effect, GASI_UPDATE_LEVELS);
    if (app->culprit) catch_up(app, effect);
    tell_formulas(app, effect, old);
    gasi_settle(world, app->target);
}

gasi_effect *gasi_stack_for(const gas_world *world, const gasi_actor *target,
                            const gasi_spec *spec) {
    const gasi_entry *entries = gasi_rows(world, target, GASI_EFFECTS);
    for (size_t i = 0; i < gasi_count(world, target, GASI_EFFECTS); i++) {
        if (entries[i].def != spec->def->def.id) continue;
        gasi_effect *effect = gasi_at(&world->heap, entries[i].record);
        if (spec->def->desc.stacking.by == GAS_STACK_BY_TARGET ||
            effect->instance.source.id == spec->source.id)
            return effect;
    }
    return NULL;
}

/* Sets `is_stronger`. Both are worked out as they are now, and with the same stacks. A client that
 * cannot know takes them to be equal. */
GASI_NOINLINE static gas_effect_refusal compare_strengths(gasi_application *app,
                                                          gasi_effect *effect, bool *is_stronger) {
    const gasi_term *strength = app->spec.def->strength;
    gasi_application running;
    gasi_view_effect(&running, app->world, app->target, effect);
    if (gasi_is_unknown_to(app, strength) || gasi_is_unknown_to(&running, strength))
        return GAS_EFFECT_ACCEPTED;
    gasi_scope scope = gasi_scope_of(app);
    scope.stacks = effect->instance.stacks;
    const double coming = gasi_evaluate_in(&scope, strength);
    if (isnan(coming)) {
        app->unanswered = strength;
        return GAS_EFFECT_BAD_MAGNITUDE;
    }
    const double present = gasi_evaluate(&running, strength);
    *is_stronger = coming > present;
    return coming < present ? GAS_EFFECT_WEAKER : GAS_EFFECT_ACCEPTED;
}

/* Says whether the application may go on. */
static bool overflow(const gasi_application *app, gasi_effect *effect) {
    const gasi_effect_def *def = app->spec.def;
    const gas_stack_overflow policy = def->desc.stacking.overflow;
    if (def->on_overflow.count || policy == GAS_OVERFLOW_CLEAR) gasi_count_chain(app->world);
    gasi_follow_with_all(app, def->on_overflow);
    if (policy == GAS_OVERFLOW_CLEAR)
        gasi_remove_effect(app->world, app->target, effect, GAS_REMOVED_EARLY);
    return policy == GAS_OVERFLOW_ALLOW;
}

static void remove_others(gasi_application *app, const gasi_effect *itself) {
    gasi_work *work = gasi_work_of(app->world);
    const gas_actor outer = work->remover;
    work->remover = app->spec.source;
    GASI_EACH(gasi_effect, other, app->world, app->target, GASI_EFFECTS) {
        gasi_spec spec;
        gas_context view;
        gasi_view_spec(app->world, &other->instance, &spec, &view);
        /* A cooldown with no tags cannot be asked for, so "!Buff" does not mean it. */
        const bool hidden = spec.def->bypass && !spec.def->grants.count;
        if (other != itself && !hidden &&
            gasi_holder_meets(app, app->spec.def->removes, gasi_spec_has, &spec))
            gasi_remove_effect(app->world, app->target, other, GAS_REMOVED_EARLY);
    }
    work->remover = outer;
}

/* An instant one is executed for its cues' amounts and its rolls. It changes no attribute there. */
GASI_NOINLINE static gas_effect_refusal land_on_proxy(gasi_application *app) {
    if (app->spec.def->lasting)
        gasi_guess_cues(app);
    else
        gasi_execute(app, (gasi_tags){0});
    gasi_follow_with_all(app, app->spec.def->on_apply);
    return GAS_EFFECT_ACCEPTED;
}

static gas_effect_refusal land(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    if (GASI_UNLIKELY(app->target->proxy)) return land_on_proxy(app);
    if (GASI_UNLIKELY(app->copy)) gasi_limit_time_of_copy(app);
    gasi_effect *effect = def->desc.stacking.by ? gasi_find_stack(app) : NULL;
    bool is_stronger = false;
    if (effect && def->strength) {
        const gas_effect_refusal refusal = compare_strengths(app, effect, &is_stronger);
        if (refusal) return refusal;
    }
    if (effect && effect->instance.stacks == def->stack_limit && !overflow(app, effect))
        return GAS_EFFECT_OVERFLOW;
    gasi_share_context_of(app->world, &app->spec);
    if (effect) {
        restack(app, effect, is_stronger);
    } else if (def->lasting) {
        effect = create(app);
    } else {
        gasi_announce_effect(app, NULL, GAS_NOTICE_EFFECT_APPLIED, 0, 0);
        gasi_execute(app, (gasi_tags){0});
    }
    /* A hit may have spent some of it already, which moves its extras. */
    if (GASI_UNLIKELY(def->fills_pools) && effect)
        gasi_view_spec(app->world, &effect->instance, &app->spec, &app->view);
    if (effect && app->outcome)
        app->outcome->active_effect = gasi_handle_of_effect(app->target, effect);
    if (def->removes) remove_others(app, effect);
    gasi_follow_with_all(app, def->on_apply);
    return GAS_EFFECT_ACCEPTED;
}

static void refuse(gasi_application *app, gas_effect_refusal refusal) {
    if (refusal != GAS_EFFECT_INTERCEPTED && refusal != GAS_EFFECT_IMMUNE) app->culprit = NULL;
    const size_t notice = gasi_next_notice(app->world);
    if (!app->target->proxy) gasi_announce_effect(app, NULL, GAS_NOTICE_EFFECT_REFUSED, refusal, 0);
    if (app->world->desc.explain_formulas) gasi_show_refusal(app, refusal, notice);
    if (!app->outcome) return;
    app->outcome->refusal = refusal;
    app->outcome->stopped_by.id = app->culprit ? app->culprit->handle : 0;
    if (app->missing) app->outcome->missing = gasi_tag_at(app->world, app->missing);
}

gas_effect_refusal gasi_apply(gasi_application *app) {
    gasi_work *work = gasi_work_of(app->world);
    const gasi_follow_ups outer = work->follow_ups;
    work->follow_ups.first = NULL;
    if (app->spec.stacks > app->spec.def->stack_limit)
        app->spec.stacks = app->spec.def->stack_limit;
    if (app->outcome) app->outcome->target = app->target->handle;
    gas_effect_refusal refusal = gasi_admit(app);
    if (app->outcome && app->redirects)
        *app->outcome = (gas_outcome){.target = app->target->handle};
    if (!refusal && !app->world->failed) refusal = land(app);
    if (refusal) refuse(app, refusal);
    gasi_finish_work(app->world);
    work->follow_ups = outer;
    return refusal;
}

gas_status gasi_apply_in_full(gas_world *world, const gasi_spec *spec, gasi_actor *sender,
                              gasi_actor *target, gas_outcome *outcome) {
    gasi_application app;
    if (!gasi_start(&app, world, spec->def, sender, target)) return gasi_end(world, GAS_OK);
    app.spec = *spec;
    app.outcome = outcome;
    gasi_capture(&app, GAS_OF_SOURCE);
    return gasi_end_application(&app, gasi_apply(&app));
}
