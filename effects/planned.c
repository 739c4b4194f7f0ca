#include "effects/planned.h"

#include "effects/active.h"
#include "effects/execute.h"
#include "effects/periods.h"
#include "world/tag_counts.h"

/* ---- Numbers ---- */

/* What an application comes to, before it has changed anything. */
typedef struct reckoning {
    gas_time duration;
    gas_time period;
    double numbers[GASI_PLANNED_NUMBERS];
} reckoning;

GASI_ALWAYS_INLINE bool capture_side(const gas_world *world, const gasi_effect_plan *plan,
                                     gas_side side, const gasi_actor *actor, double *numbers) {
    for (uint32_t i = 0; i < plan->capture_counts[side]; i++) {
        const gasi_term *term = plan->captures[side][i];
        const gasi_attribute_row *row =
            actor ? gasi_attribute_of(world, actor, term->subject) : NULL;
        if (GASI_UNLIKELY(!row)) return false;
        numbers[term->capture] = row->current;
    }
    return true;
}

GASI_ALWAYS_INLINE bool reckon_by_lines(const gas_world *world, const gasi_spec *spec,
                                        const gasi_actor *sender, const gasi_actor *target,
                                        double *numbers) {
    const gasi_effect_def *def = spec->def;
    if (!capture_side(world, &def->plan, GAS_OF_SOURCE, sender, numbers) ||
        !capture_side(world, &def->plan, GAS_OF_TARGET, target, numbers))
        return false;
    double *magnitude = numbers + def->needs.capture_count;
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        const gasi_line *line = &def->modifiers[i].line;
        magnitude[i] = line->value;
        if (line->input == GASI_LINE_CONSTANT) continue;
        magnitude[i] = gasi_line_at(line, line->attribute ? numbers[line->capture] : spec->level);
        if (GASI_UNLIKELY(!isfinite(magnitude[i]))) return false;
    }
    return true;
}

/* No formula of a plan's calls the game, so working one out twice does no harm. */
GASI_NOINLINE static bool reckon_by_formulas(gas_world *world, const gasi_spec *spec,
                                             gasi_actor *sender, gasi_actor *target,
                                             reckoning *made) {
    gasi_application app;
    app.spec = *spec;
    gasi_clear_application(&app, world, sender, target);
    app.numbers = made->numbers;
    gasi_capture(&app, GAS_OF_SOURCE);
    if (gasi_check_target(&app)) return false;
    made->duration = gasi_with_last_tick(app.duration, app.period);
    made->period = app.period;
    return true;
}

/* Gives the numbers, or NULL if the general way must refuse it. */
GASI_ALWAYS_INLINE const double *reckon(gas_world *world, const gasi_spec *spec, gasi_actor *sender,
                                        gasi_actor *target, bool has_times, reckoning *made) {
    const gasi_effect_plan *plan = &spec->def->plan;
    if (has_times && plan->numbers) return plan->numbers;
    if (has_times && plan->has_lines && reckon_by_lines(world, spec, sender, target, made->numbers))
        return made->numbers;
    return reckon_by_formulas(world, spec, sender, target, made) ? made->numbers : NULL;
}

GASI_ALWAYS_INLINE void view_spec(gas_world *world, const gasi_effect_def *def,
                                  const gasi_effect *effect, gasi_spec *spec, gas_context *view) {
    gasi_view_bare_spec(world, def, &effect->instance, spec);
    if (GASI_UNLIKELY(effect->instance.extras))
        gasi_view_and_share_extras(world, &effect->instance, spec, view);
}

/* ---- Instant effects and ticks ---- */

/* Its modifiers, and then its cues, which carry the amount of the first. Most effects have one
 * modifier, and given that as a constant the compiler drops the loop. */
GASI_ALWAYS_INLINE void execute(gas_world *world, gasi_actor *actor, const gasi_spec *spec,
                                const double *numbers, uint32_t count, uint32_t stacks,
                                gas_outcome *outcome) {
    const gasi_effect_def *def = spec->def;
    const double *magnitude = numbers + def->needs.capture_count;
    const gasi_modifier *each = def->modifiers;
    const gasi_modifier *first = each;
    double carried = 0;
    for (; count && !world->failed; count--, each++) {
        const double amount = gasi_stacked(each, *magnitude++, stacks);
        gasi_attribute_row *row = gasi_attribute_of(world, actor, each->attribute);
        if (GASI_UNLIKELY(!row)) {
            if (each == first) first++;
            continue;
        }
        if (each == first) carried = amount;
        gasi_execute_plain(world, actor, each->attribute, row, spec, each->op, amount, outcome);
    }
    if (def->cues.count)
        gasi_announce_cues_of(world, actor, spec, GAS_NOTICE_CUE_EXECUTED, NULL, carried);
}

GASI_NOINLINE static void execute_any(gas_world *world, gasi_actor *actor, const gasi_spec *spec,
                                      const double *numbers, gas_outcome *outcome) {
    execute(world, actor, spec, numbers, spec->def->modifier_count, spec->stacks, outcome);
}

bool gasi_execute_by_plan(gas_world *world, gasi_spec *spec, gasi_actor *sender, gasi_actor *target,
                          gas_outcome *outcome) {
    reckoning made;
    spec->stacks = 1;
    const double *numbers = reckon(world, spec, sender, target, true, &made);
    if (GASI_UNLIKELY(!numbers)) return false;
    if (outcome) outcome->target = target->handle;
    gasi_share_context_of(world, spec);
    gas_notice *notice =
        gasi_effect_notice(world, target, spec, NULL, GAS_NOTICE_EFFECT_APPLIED, 0, 0);
    if (notice) gasi_announce_spec(world, target, notice, spec);
    if (spec->def->modifier_count == 1 && !outcome)
        execute(world, target, spec, numbers, 1, 1, NULL);
    else
        execute_any(world, target, spec, numbers, outcome);
    if (GASI_UNLIKELY(world->unfinished)) gasi_finish_work(world);
    return true;
}

/* One modifier may move a live capture, which the next must not see. */
GASI_ALWAYS_INLINE bool can_tick(const gas_world *world, const gasi_actor *actor,
                                 const gasi_effect_def *def, const gasi_effect *effect) {
    const gasi_actor *sender = GASI_UNLIKELY(def->plan.may_be_intercepted)
                                   ? gasi_actor_of(world, effect->instance.source)
                                   : NULL;
    return !GASI_UNLIKELY((def->modifier_count > 1 && def->indexed) || actor->proxy ||
                          gasi_are_guarded(sender, actor));
}

GASI_NOINLINE void gasi_tick_by_plan(gas_world *world, gasi_actor *actor,
                                     const gasi_effect_def *def, gasi_effect *effect,
                                     gas_outcome *outcome) {
    if (!can_tick(world, actor, def, effect)) {
        gasi_tick_in_full(world, actor, effect, outcome);
        return;
    }
    gasi_spec spec;
    gas_context view;
    view_spec(world, def, effect, &spec, &view);
    if (def->modifier_count == 1 && !outcome)
        execute(world, actor, &spec, effect->numbers, 1, spec.stacks, NULL);
    else
        execute_any(world, actor, &spec, effect->numbers, outcome);
}

/* With one modifier the spec is passed to no call, and need never be in memory. */
GASI_ALWAYS_INLINE void tick_once(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                                  const gasi_effect *effect, const gas_context *context) {
    gasi_spec spec;
    gasi_view_bare_spec(world, def, &effect->instance, &spec);
    spec.context = context;
    execute(world, actor, &spec, effect->numbers, 1, spec.stacks, NULL);
}

GASI_NOINLINE static void tick_with_extras(gas_world *world, gasi_actor *actor,
                                           const gasi_effect_def *def, gasi_effect *effect) {
    const gasi_extras *extras = gasi_at(&world->heap, effect->instance.extras);
    if (extras->items.count || !extras->context) {
        gasi_tick_by_plan(world, actor, def, effect, NULL);
        return;
    }
    gas_context view;
    tick_once(world, actor, def, effect, gasi_share_stored_context(world, extras->context, &view));
}

void gasi_fire_tick_by_plan(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                            gasi_effect *effect) {
    gasi_await_next_tick(world, actor, effect, effect->period);
    if (def->modifier_count != 1 || !can_tick(world, actor, def, effect))
        gasi_tick_by_plan(world, actor, def, effect, NULL);
    else if (effect->instance.extras)
        tick_with_extras(world, actor, def, effect);
    else
        tick_once(world, actor, def, effect, NULL);
}

/* ---- Lasting effects ---- */

bool gasi_start_by_plan(gas_world *world, gasi_spec *spec, gasi_actor *sender, gasi_actor *target,
                        gas_outcome *outcome) {
    const gasi_effect_def *def = spec->def;
    if (GASI_UNLIKELY(gasi_is_crowded(world, target, GASI_EFFECTS))) return false;
    if (def->desc.stacking.by && gasi_stack_for(world, target, spec)) return false;
    if (GASI_UNLIKELY(spec->stacks > def->stack_limit)) spec->stacks = def->stack_limit;
    reckoning made;
    made.duration = def->plan.duration;
    made.period = def->plan.period;
    const bool has_times = !spec->duration && def->plan.has_times;
    const double *numbers = reckon(world, spec, sender, target, has_times, &made);
    if (GASI_UNLIKELY(!numbers)) return false;

    if (outcome) outcome->target = target->handle;
    gasi_share_context_of(world, spec);
    gasi_effect *effect = gasi_make_effect(world, target, def);
    if (GASI_UNLIKELY(!effect)) return true;
    gasi_fill_effect(world, effect, spec, numbers, made.duration);
    effect->instance.duration_given = spec->duration;
    gasi_start_timers(world, target, def, effect, made.period);
    if (GASI_UNLIKELY(def->indexed)) gasi_index_effect(world, target, effect, true);

    gas_notice *notice =
        gasi_effect_notice(world, target, spec, effect, GAS_NOTICE_EFFECT_APPLIED, 0, 0);
    if (notice) gasi_announce_spec(world, target, notice, spec);
    gasi_grant_tags(world, target, def->grants, 1);
    if (def->modifier_count && def->lasting_modifiers)
        gasi_add_modifiers(world, target, spec, effect);
    if (def->cues.count)
        gasi_announce_cues_of(world, target, spec, GAS_NOTICE_CUE_ADDED, effect,
                              gasi_cue_magnitude(def, effect));
    gasi_settle(world, target);
    if (made.period && !def->desc.skip_first_tick && gasi_is_active(effect))
        gasi_tick_by_plan(world, target, def, effect, outcome);
    if (outcome) outcome->active_effect = gasi_handle_of_effect(target, effect);
    if (GASI_UNLIKELY(world->unfinished)) gasi_finish_work(world);
    return true;
}

void gasi_end_by_plan(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                      gasi_effect *effect, gas_removal reason) {
    gasi_spec spec;
    gas_context view;
    view_spec(world, def, effect, &spec, &view);
    if (GASI_UNLIKELY(effect->instance.inhibited || gasi_has_extra_tags(&spec))) {
        gasi_remove_in_full(world, actor, effect, reason);
        return;
    }
    const gasi_ref self = effect->instance.record.self;
    if (GASI_UNLIKELY(def->indexed)) gasi_index_effect(world, actor, effect, false);
    gasi_unmake_effect(world, actor, def, effect);
    gas_notice *notice = gasi_effect_notice(world, actor, &spec, effect, GAS_NOTICE_EFFECT_REMOVED,
                                            reason, spec.stacks);
    if (notice) gasi_announce_spec(world, actor, notice, &spec);
    if (def->modifier_count && def->lasting_modifiers)
        gasi_remove_modifiers(world, actor, &spec, self);
    gasi_grant_tags(world, actor, def->grants, -1);
    if (def->cues.count)
        gasi_announce_cues_of(world, actor, &spec, GAS_NOTICE_CUE_REMOVED, effect,
                              gasi_cue_magnitude(def, effect));
    gasi_settle(world, actor);
}
