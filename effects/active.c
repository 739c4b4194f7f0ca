#include "effects/active.h"

#include "effects/attributes.h"
#include "effects/periods.h"
#include "effects/planned.h"
#include "effects/pools.h"
#include "effects/scripts.h"
#include "effects/work.h"
#include "world/tag_counts.h"

static unsigned guard_in(uint64_t key) {
    static const uint8_t GUARDS[GASI_ROLE_TEAM + 1] = {
        [GASI_ROLE_OUTGOING] = GASI_GUARDS_OUTGOING,
        [GASI_ROLE_INCOMING] = GASI_GUARDS_INCOMING,
        [GASI_ROLE_IMMUNITY] = GASI_GUARDS_INCOMING,
        [GASI_ROLE_BLOCKER] = GASI_GUARDS_ACTIVATIONS,
        [GASI_ROLE_ACTIVATIONS] = GASI_GUARDS_ACTIVATIONS,
        [GASI_ROLE_OUTGOING_HITS] = GASI_GUARDS_HITS,
        [GASI_ROLE_INCOMING_HITS] = GASI_GUARDS_HITS};
    return GUARDS[key >> 32];
}

unsigned gasi_find_guards(const gas_world *world, const gasi_actor *actor) {
    unsigned guards = 0;
    for (gasi_index_row row = {0}; gasi_index_next(world, actor, GASI_ROLES, &row, UINT64_MAX);) {
        guards |= guard_in(row.key);
        row = gasi_first_role((gasi_role_kind)((row.key >> 32) + 1));
    }
    return guards;
}

void gasi_index_effect(gas_world *world, gasi_actor *actor, const gasi_effect *effect,
                       bool present) {
    const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
    const gasi_record *record = &effect->instance.record;
    unsigned guards = 0;
    for (uint32_t i = 0; i < def->role_count; i++) {
        guards |= guard_in(def->roles[i].key);
        gasi_set_indexed(world, actor, GASI_ROLES,
                         (gasi_index_row){def->roles[i].key, record->serial, i, record->self},
                         present);
        if (present && def->roles[i].key >> 32 == GASI_ROLE_CONDITIONAL)
            actor->listening |= GASI_LISTEN_SETTLE;
    }
    if (guards)
        actor->roles = (present ? actor->roles | guards : gasi_find_guards(world, actor)) & 0xF;
    if (def->needs.watches || def->script.trigger_count)
        gasi_index_captures(world, actor, GASI_EFFECTS, &effect->instance, present);
}

void gasi_set_abilities_and_cues(const gasi_application *app, gasi_effect *effect, bool on) {
    const gasi_effect_def *def = app->spec.def;
    if (GASI_UNLIKELY(def->team)) gasi_update_imposed_team(app->world, app->target);
    if (def->grant_abilities)
        def->grant_abilities(app->world, app->target, effect, on ? GASI_GRANT : GASI_TAKE_BACK);
    if (def->cues.count)
        gasi_announce_cues(app, on ? GAS_NOTICE_CUE_ADDED : GAS_NOTICE_CUE_REMOVED, effect,
                           gasi_cue_magnitude(def, effect));
}

void gasi_set_expiry(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time due) {
    if (due == GAS_FOREVER)
        gasi_timer_stop(world, &effect->expiry);
    else
        gasi_timer_set(world, actor, &effect->expiry, due, GASI_PHASE_EXPIRY, effect->expiry.order);
    /* See gasi_await_next_tick. */
    if (effect->tick.phase != GASI_STOPPED && !effect->tick.links.next)
        gasi_timer_place(world, actor, &effect->tick);
}

void gasi_remove_in_full(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                         gas_removal reason) {
    const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
    if (GASI_UNLIKELY(def->ending)) def->ending(world, actor, effect);
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    const gasi_ref self = effect->instance.record.self;
    gasi_share_context_of(world, &app.spec);
    if (def->indexed) gasi_index_effect(world, actor, effect, false);
    gasi_unmake_effect(world, actor, def, effect);
    gasi_announce_effect(&app, effect, GAS_NOTICE_EFFECT_REMOVED, reason, effect->instance.stacks);
    if (def->lasting_modifiers) gasi_remove_modifiers(world, actor, &app.spec, self);
    if (!effect->instance.inhibited) {
        gasi_grant_tags(world, actor, def->grants, -1);
        gasi_set_abilities_and_cues(&app, effect, false);
    }
    gasi_tell_of_effect(world, actor, def);
    if (def->script.trigger_count) gasi_raise_end(&app, effect, reason);
    if (reason != GAS_REMOVED_WITH_ACTOR)
        gasi_follow_with_all(&app, reason == GAS_EXPIRED ? def->on_expire : def->on_early_removal);
    gasi_settle(world, actor);
}

void gasi_remove_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                        gas_removal reason) {
    const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
    if (def->plan.lives && gasi_follows_plans(world, def))
        gasi_end_by_plan(world, actor, def, effect, reason);
    else
        gasi_remove_in_full(world, actor, effect, reason);
}

void gasi_tick(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_outcome *outcome) {
    const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
    if (def->plan.lives && gasi_follows_plans(world, def))
        gasi_tick_by_plan(world, actor, def, effect, outcome);
    else
        gasi_tick_in_full(world, actor, effect, outcome);
}

void gasi_set_stacks(gas_world *world, gasi_actor *actor, gasi_effect *effect, uint32_t stacks) {
    const uint32_t old = effect->instance.stacks;
    const uint32_t limit = gasi_effect_def_of(world, &effect->instance)->stack_limit;
    if (stacks > old && stacks > limit) stacks = old > limit ? old : limit;
    if (stacks == old || !gasi_is_live(&effect->instance.record)) return;
    if (!stacks) {
        gasi_remove_effect(world, actor, effect, GAS_REMOVED_EARLY);
        return;
    }
    if (stacks < old) gasi_forget_spent(world, effect, old - stacks);
    effect->instance.stacks = stacks;
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    gasi_announce_effect(&app, effect, GAS_NOTICE_EFFECT_STACKS, 0, old);
    gasi_reevaluate(&app, effect);
    if (app.spec.def->needs.reads_stacks && app.spec.def->grant_abilities && gasi_is_active(effect))
        app.spec.def->grant_abilities(world, actor, effect, GASI_UPDATE_LEVELS);
    gasi_tell_of_effect(world, actor, app.spec.def);
    if (app.spec.def->script.trigger_count) gasi_raise_change(&app, effect, old);
}

void gasi_remove_stacks(gas_world *world, gasi_actor *actor, gasi_effect *effect, uint32_t stacks) {
    const uint32_t old = effect->instance.stacks;
    if (stacks) gasi_set_stacks(world, actor, effect, stacks < old ? old - stacks : 0);
}

void gasi_expire(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time now) {
    const gas_stack_expiry policy =
        gasi_effect_def_of(world, &effect->instance)->desc.stacking.expiry;
    if (policy == GAS_EXPIRY_CLEAR ||
        (policy == GAS_EXPIRY_DROP_ONE && effect->instance.stacks == 1)) {
        if (gasi_effect_def_of(world, &effect->instance)->desc.partial_tick)
            gasi_tick_in_part(world, actor, effect);
        if (gasi_is_live(&effect->instance.record))
            gasi_remove_effect(world, actor, effect, GAS_EXPIRED);
        return;
    }
    gas_time duration = effect->instance.duration;
    /* It restarts for ever, so it has a period's floor. */
    if (policy == GAS_EXPIRY_REFRESH && duration > 0 && duration < GAS_MILLISECOND)
        duration = GAS_MILLISECOND;
    gasi_set_expiry(world, actor, effect, duration == GAS_FOREVER ? GAS_FOREVER : now + duration);
    if (policy == GAS_EXPIRY_DROP_ONE)
        gasi_remove_stacks(world, actor, effect, 1);
    else
        gasi_tell_of_effect(world, actor, gasi_effect_def_of(world, &effect->instance));
}

void gasi_set_time_left(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time left) {
    const gas_time now = gasi_clock_now(world, actor, effect->expiry.clock);
    gasi_touch(world, actor);
    if (left)
        gasi_set_expiry(world, actor, effect, left == GAS_FOREVER ? left : now + left);
    else
        gasi_expire(world, actor, effect, now);
    gasi_tell_of_effect(world, actor, gasi_effect_def_of(world, &effect->instance));
}

GASI_NOINLINE static void fire_tick(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                                    gasi_effect *effect) {
    if (!effect->period) gasi_begin_drift(world, &effect->instance.record, &effect->tick);
    gasi_await_next_tick(world, actor, effect, effect->period ? effect->period : GASI_DRIFT_PERIOD);
    if (GASI_UNLIKELY(def->needs.drifts))
        gasi_refresh_effect(world, &effect->instance.record, GASI_TIME_TOPIC);
    if (effect->period && !effect->instance.inhibited)
        gasi_tick_in_full(world, actor, effect, NULL);
}

void gasi_fire_effect(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    gasi_effect *effect = (gasi_effect *)record;
    const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
    const bool has_plan = def->plan.lives && gasi_follows_plans(world, def);
    if (offset == offsetof(gasi_effect, expiry)) {
        if (has_plan && def->desc.stacking.expiry == GAS_EXPIRY_CLEAR)
            gasi_end_by_plan(world, actor, def, effect, GAS_EXPIRED);
        else
            gasi_expire(world, actor, effect, effect->expiry.due);
    } else if (has_plan && effect->period && !effect->instance.inhibited) {
        gasi_fire_tick_by_plan(world, actor, def, effect);
    } else {
        fire_tick(world, actor, def, effect);
    }
}

const gasi_effect *gasi_blocking_effect(const gas_world *world, const gasi_actor *actor,
                                        gasi_tags tags) {
    gasi_index_row row = gasi_first_role(GASI_ROLE_BLOCKER);
    for (const gasi_effect *effect; (effect = gasi_next_role(world, actor, &row));)
        if (gasi_is_active(effect) &&
            gasi_tags_has_any(tags, gasi_effect_def_of(world, &effect->instance)->blocks))
            return effect;
    return NULL;
}

/* ---- Catching up with the owner: remove_if, active_if and if_target ---- */

enum { MOST_FLIPS = 8 };

static void set_inhibited(const gasi_application *app, gasi_effect *effect, bool inhibited) {
    gas_world *world = app->world;
    const gasi_effect_def *def = app->spec.def;
    effect->instance.inhibited = inhibited;
    if (def->script.trigger_count && !inhibited)
        gasi_note_places(world, GASI_EFFECTS, &effect->instance.record, GASI_BOTH_SIDES);
    gasi_touch(world, app->target);
    gasi_announce_effect(app, effect,
                         inhibited ? GAS_NOTICE_EFFECT_INHIBITED : GAS_NOTICE_EFFECT_RESUMED, 0,
                         effect->instance.stacks);
    gasi_grant_tags(world, app->target, def->grants, inhibited ? -1 : 1);
    gasi_update_modifiers(app, effect);
    gasi_set_abilities_and_cues(app, effect, !inhibited);
    if (def->script.trigger_count) gasi_raise_change(app, effect, effect->instance.stacks);
    if (inhibited || !effect->period || def->desc.resume == GAS_RESUME_KEEP) return;
    gasi_restart_period(world, app->target, effect);
    if (def->desc.resume == GAS_RESUME_TICK) gasi_tick(world, app->target, effect, NULL);
}

/* Counts a change, and says whether that is one too many. */
static bool flips_too_often(const gasi_application *app, gasi_effect *effect, const char *fate) {
    if (++effect->instance.flips <= MOST_FLIPS) return false;
    gasi_runaway(app->world,
                 "effect '%s' kept switching on and off; %s until the next change of %s",
                 app->spec.def->def.name, fate,
                 app->spec.def->settles_late ? "what its conditions read" : "tags");
    if (!app->spec.def->settles_late) app->target->listening |= GASI_LISTEN_EVERY_TAG;
    return true;
}

void gasi_settle_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect) {
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    const gasi_effect_def *def = app.spec.def;
    const gasi_tags own = gasi_own_tags(def, effect);
    if (def->remove_if && gasi_target_meets_or(&app, def->remove_if, own, false)) {
        gasi_remove_effect(world, actor, effect, GAS_REMOVED_EARLY);
        return;
    }
    const bool held = effect->instance.flips > MOST_FLIPS;
    if (def->settles_late && gasi_judge_modifiers(&app, effect, held) && !held &&
        flips_too_often(&app, effect, "its modifiers that have if_target stay off"))
        gasi_judge_modifiers(&app, effect, true);

    bool inhibited = def->active_if && (held || !gasi_target_meets_or(&app, def->active_if, own,
                                                                      !effect->instance.inhibited));
    if (inhibited != effect->instance.inhibited &&
        flips_too_often(&app, effect, "it stays inhibited"))
        inhibited = true;
    if (inhibited != effect->instance.inhibited)
        set_inhibited(&app, effect, inhibited);
    else if (def->follows_target)
        gasi_update_modifiers(&app, effect);
}

bool gasi_settle_effects(gas_world *world, gasi_actor *actor, bool again) {
    bool any = false;
    gasi_index_row row = gasi_first_role(GASI_ROLE_CONDITIONAL);
    for (gasi_effect *effect; !again && (effect = gasi_next_role(world, actor, &row));)
        effect->instance.flips = 0;
    row = gasi_first_role(GASI_ROLE_CONDITIONAL);
    for (gasi_effect *effect; (effect = gasi_next_role(world, actor, &row)); any = true) {
        gasi_settle_effect(world, actor, effect);
        /* The oldest has first say in every change. */
        if (actor->unsettled) row = gasi_first_role(GASI_ROLE_CONDITIONAL);
        actor->unsettled = false;
    }
    return any;
}
