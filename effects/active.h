/* The life of a lasting effect. */
#ifndef GASI_EFFECTS_ACTIVE_H
#define GASI_EFFECTS_ACTIVE_H

#include "effects/application.h"

/* ---- Its record. None of these tells anyone. ---- */

/* NULL when out of memory. */
GASI_ALWAYS_INLINE gasi_effect *gasi_make_effect(gas_world *world, gasi_actor *actor,
                                                 const gasi_effect_def *def) {
    gasi_effect *effect = gasi_record_create_inline(
        world, actor, GASI_EFFECTS, &def->def, def->def.layouts, offsetof(gasi_effect, numbers));
    if (effect) effect->expiry.order = ++world->root.order;
    return effect;
}

GASI_ALWAYS_INLINE void gasi_fill_effect(gas_world *world, gasi_effect *effect,
                                         const gasi_spec *spec, const double *numbers,
                                         gas_time duration) {
    gasi_store_spec(world, &effect->instance, spec);
    effect->instance.stacks = spec->stacks;
    effect->instance.duration = duration;
    for (uint32_t i = 0; i < spec->def->number_count; i++)
        memcpy(&effect->numbers[i], &numbers[i], sizeof *numbers);
}

/* For a new one that has its duration. `period` may be 0. */
GASI_ALWAYS_INLINE void gasi_start_timers(gas_world *world, const gasi_actor *actor,
                                          const gasi_effect_def *def, gasi_effect *effect,
                                          gas_time period) {
    const gas_time duration = effect->instance.duration;
    const uint64_t order = effect->expiry.order;
    effect->period = period;
    gasi_timer_init(&effect->expiry, GASI_EFFECTS, &effect->instance.record, def->clock);
    gasi_timer_init(&effect->tick, GASI_EFFECTS, &effect->instance.record, def->clock);
    if (duration != GAS_FOREVER)
        gasi_timer_start(world, actor, &effect->expiry, duration, GASI_PHASE_EXPIRY, order);
    if (period) gasi_timer_start(world, actor, &effect->tick, period, GASI_PHASE_TICK, order);
}

/* Its tick has just fired. Most effects expire at the instant of their last. The one after that
 * goes on a schedule only if gasi_set_expiry puts the end off. */
GASI_ALWAYS_INLINE void gasi_await_next_tick(gas_world *world, const gasi_actor *actor,
                                             gasi_effect *effect, gas_time period) {
    gasi_timer *timer = &effect->tick;
    const bool is_last = effect->expiry.due == timer->due && effect->expiry.links.next;
    timer->due += period;
    timer->phase = GASI_PHASE_TICK;
    timer->order = effect->expiry.order;
    if (!is_last) gasi_timer_place(world, actor, timer);
}

GASI_ALWAYS_INLINE void gasi_unmake_effect(gas_world *world, gasi_actor *actor,
                                           const gasi_effect_def *def, gasi_effect *effect) {
    gasi_timer_stop(world, &effect->expiry);
    gasi_timer_stop(world, &effect->tick);
    gasi_record_end_as(world, actor, GASI_EFFECTS, def->def.layouts, &effect->instance.record);
}

/* ---- Its life ---- */

/* Walks the actor's effects that have a role. Start from gasi_first_role. NULL after the last. */
static inline gasi_index_row gasi_first_role(gasi_role_kind kind) {
    return (gasi_index_row){.key = (uint64_t)kind << 32};
}

static inline gasi_effect *gasi_next_role(const gas_world *world, const gasi_actor *actor,
                                          gasi_index_row *row) {
    const uint64_t end = ((row->key >> 32) + 1) << 32;
    return gasi_index_next(world, actor, GASI_ROLES, row, end) ? gasi_at(&world->heap, row->record)
                                                               : NULL;
}

/* What the actor's `roles` must have. */
unsigned gasi_find_guards(const gas_world *world, const gasi_actor *actor);
/* Puts its roles and live captures in the indexes, or takes them out. */
void gasi_index_effect(gas_world *world, gasi_actor *actor, const gasi_effect *effect,
                       bool present);

/* Over the actor's instances of one effect: the sum, and the longest. */
uint64_t gasi_stacks_of(const gas_world *world, const gasi_actor *actor, const gasi_def *effect);
gas_time gasi_longest_left(const gas_world *world, const gasi_actor *actor, const gasi_def *effect);

/* An instance has come or gone, or its stacks or time left have changed. */
static inline void gasi_tell_of_effect(gas_world *world, const gasi_actor *actor,
                                       const gasi_effect_def *def) {
    if (GASI_UNLIKELY(def->def.followed) && !actor->dying)
        gasi_tell_followers(world, actor, gasi_input_topic(GASI_CHANGES_WITH_EFFECT, def->def.id));
}

/* So that triggers see the tags that the application has added. */
void gasi_announce_with_extras(const gasi_application *app, gas_notice *notice);

/* A notice about an effect, or NULL if nobody wants it. `effect` is NULL if it has no instance. */
GASI_ALWAYS_INLINE gas_notice *gasi_effect_notice(gas_world *world, const gasi_actor *actor,
                                                  const gasi_spec *spec, const gasi_effect *effect,
                                                  gas_notice_kind kind, uint32_t reason,
                                                  uint32_t old_stacks) {
    GASI_ASSUME(spec->def);
    gas_notice *notice = gasi_spec_notice(world, actor, kind, spec);
    if (!notice) return NULL;
    notice->reason = reason;
    notice->old_value = old_stacks;
    if (effect) notice->active_effect = gasi_handle_of_effect(actor, effect);
    if (effect && kind != GAS_NOTICE_EFFECT_REMOVED) notice->value = effect->instance.stacks;
    return notice;
}

/* These take an application that views the effect, and leave settling the actor to the caller. */
GASI_ALWAYS_INLINE void gasi_announce_effect(const gasi_application *app, const gasi_effect *effect,
                                             gas_notice_kind kind, uint32_t reason,
                                             uint32_t old_stacks) {
    gas_notice *notice =
        gasi_effect_notice(app->world, app->target, &app->spec, effect, kind, reason, old_stacks);
    if (!notice) return;
    if (GASI_UNLIKELY(app->spec.extra_count))
        gasi_announce_with_extras(app, notice);
    else
        gasi_announce_spec(app->world, app->target, notice, &app->spec);
}

void gasi_set_abilities_and_cues(const gasi_application *app, gasi_effect *effect, bool on);

/* Puts the actor on the team of its newest active effect that has one, or takes it off. */
void gasi_update_imposed_team(gas_world *world, gasi_actor *actor);

void gasi_set_expiry(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time due);
/* Sets the time until its next tick. */
void gasi_tick_after(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time delay);

static inline void gasi_restart_period(gas_world *world, gasi_actor *actor, gasi_effect *effect) {
    gasi_tick_after(world, actor, effect, effect->period);
}

/* `outcome` may be NULL. */
void gasi_tick(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_outcome *outcome);
/* These two go the general way, whatever the effect's plan. */
void gasi_tick_in_full(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                       gas_outcome *outcome);
void gasi_remove_in_full(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                         gas_removal reason);

/* These settle the actor. */
void gasi_remove_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                        gas_removal reason);
void gasi_remove_stacks(gas_world *world, gasi_actor *actor, gasi_effect *effect, uint32_t stacks);
/* No more than its limit. */
void gasi_set_stacks(gas_world *world, gasi_actor *actor, gasi_effect *effect, uint32_t stacks);
/* 0 is one expiry. */
void gasi_set_time_left(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time left);
/* `now` is the reading of its clock that a new duration counts from. */
void gasi_expire(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time now);

void gasi_fire_effect(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset);
void gasi_settle_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect);
bool gasi_settle_effects(gas_world *world, gasi_actor *actor, bool again);
/* The oldest active effect that blocks an ability with these tags, or NULL. */
const gasi_effect *gasi_blocking_effect(const gas_world *world, const gasi_actor *actor,
                                        gasi_tags tags);

#endif
