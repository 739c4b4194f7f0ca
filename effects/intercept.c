/* What active effects do to effects that their owner sends or receives. */
#include "effects/active.h"
#include "effects/hit_actions.h"
#include "effects/hits.h"
#include "effects/interceptions.h"
#include "effects/secrets.h"
#include "world/tag_counts.h"

#include <math.h>

/* Shows the modifiers that take effect now. False when out of memory. */
static bool show_modifiers(gasi_application *app, gas_rule *shown) {
    const gasi_effect_def *def = app->spec.def;
    const size_t count = def->period && !app->tick ? 0 : def->modifier_count;
    shown->changes = gasi_scratch(app->world, count * sizeof(gas_change));
    if (!shown->changes) return false;
    shown->change_count = count;
    for (size_t i = 0; i < count; i++)
        shown->changes[i] = (gas_change){{def->modifiers[i].attribute->def.handle},
                                         def->modifiers[i].op,
                                         .amount = gasi_magnitudes(app)[i]};
    shown->duration = app->duration;
    shown->period = app->period;
    return true;
}

static bool use_edit(const gasi_rule *rule, double amount) {
    if (isfinite(amount)) return true;
    gasi_fail(rule->app->world, GAS_ERROR_BAD_NUMBER,
              "function '%s' gave an amount that is not finite, so its edit was dropped",
              rule->call->function->def.name);
    return false;
}

static void take_edits(gasi_application *app, const gasi_rule *rule, const gas_change *changes,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (changes[i].amount == gasi_magnitudes(app)[i] || !use_edit(rule, changes[i].amount))
            continue;
        gasi_magnitudes(app)[i] = changes[i].amount;
        gasi_extra *pin = gasi_add_extras(app->world, &app->spec, 1);
        if (!pin) continue;
        *pin = (gasi_extra){GASI_EXTRA_PINNED, .modifier = (uint16_t)i};
        if (app->spec.def->lasting_modifiers)
            pin->audience = (uint8_t)gasi_audience_on(gasi_secret_of_rule(app->world, rule),
                                                      app->target->handle);
    }
    if (app->tick || !app->spec.def->lasting) return;
    if (rule->shown.duration != app->duration && app->duration != GAS_FOREVER)
        app->spec.duration = app->duration = rule->shown.duration;
    if (app->spec.def->period) app->period = rule->shown.period;
}

typedef struct gasi_redirector {
    const gasi_effect *effect;
    const gasi_role *role;
} gasi_redirector;

static void note_redirector(gasi_application *app, gasi_redirector redirector) {
    if (!app->redirectors)
        app->redirectors = gasi_scratch(app->world, GAS_MAX_FOLLOW_UP_DEPTH * sizeof redirector);
    if (app->redirectors) app->redirectors[app->redirects - 1] = redirector;
}

/* So two mirrors each reflect once. A function that has no stage is asked every time. */
static bool has_redirected(const gasi_application *app, const gasi_effect *effect,
                           const gasi_role *role) {
    if (!app->redirectors || (role->call.function && !role->stage)) return false;
    for (size_t i = 0; i < app->redirects; i++)
        if (app->redirectors[i].effect == effect && app->redirectors[i].role == role) return true;
    return false;
}

/* `judge` is the function, or the holder of the steps. */
static gasi_fate fate_of(gasi_application *app, const gasi_def *judge, bool blocked,
                         gasi_actor *redirect) {
    if (app->hit && app->hit->stage == GAS_STAGE_AFTER) return GASI_PASSED;
    if (blocked) return GASI_BLOCKED;
    if (!redirect || redirect == app->target) return GASI_PASSED;
    if (app->redirects == GAS_MAX_FOLLOW_UP_DEPTH) {
        gasi_runaway(app->world,
                     "effect '%s' was redirected %d times, last by %s '%s', and was dropped",
                     app->spec.def->def.name, GAS_MAX_FOLLOW_UP_DEPTH, gas_kind_name(judge->kind),
                     judge->name);
        return GASI_BLOCKED;
    }
    app->redirects++;
    app->target = redirect;
    return GASI_REDIRECTED;
}

static double seconds_of(gas_time time) {
    return time == GAS_FOREVER ? HUGE_VAL : gas_to_seconds(time);
}

static gasi_passing event_of(gasi_application *app, const gas_change *change) {
    gasi_passing event = {app->spec.source, app->target->handle, .level = app->spec.level,
                          .tags = gasi_tags_of_spec(app->world, &app->spec),
                          .ability = app->spec.ability};
    if (app->hit) gasi_tell_event_of_hit(&event, &app->hit->shown);
    if (!change) {
        event.amount = app->spec.stacks;
        event.duration = seconds_of(app->duration);
        event.period = seconds_of(app->period);
    } else if (!app->hit || app->hit->stage != GAS_STAGE_AFTER) {
        event.amount = change->amount;
    }
    return event;
}

/* An endless effect stays so. A time that is left alone is not rounded. */
static void take_times(gasi_application *app, const gasi_passing *event) {
    if (!app->spec.def->lasting) return;
    if (app->duration != GAS_FOREVER && event->duration != seconds_of(app->duration))
        app->spec.duration = app->duration = gasi_nearest_time(event->duration);
    if (app->spec.def->period && event->period != seconds_of(app->period))
        app->period = gasi_nearest_time(event->period);
}

GASI_NOINLINE static gasi_fate run_steps(gasi_application *app, gasi_effect *effect,
                                         const gasi_role *role, gas_change *change) {
    gasi_interception passing = {event_of(app, change), .app = app};
    if (!gasi_run_intercepting_steps(app->world, effect, role, &passing)) return GASI_PASSED;
    if (change)
        change->amount = passing.event.amount;
    else
        take_times(app, &passing.event);
    return fate_of(app, role->holder, passing.blocked, passing.redirect);
}

static gasi_fate run_standing_rule(gasi_application *app, const gasi_role *role,
                                   gas_change *change) {
    gasi_rule_frame *shared = app->hit->rule_frame;
    gasi_passing *event = &shared->passing.event;
    if (shared->frame.self != app->target || shared->extra_count != app->spec.extra_count) {
        *event = event_of(app, change);
        gasi_open_rule_frame(shared, app);
    } else {
        gasi_tell_event_of_hit(event, &app->hit->shown);
        if (app->hit->stage != GAS_STAGE_AFTER) event->amount = change->amount;
    }
    if (!gasi_run_standing_rule(shared, role)) return GASI_PASSED;
    change->amount = event->amount;
    return fate_of(app, role->holder, shared->passing.blocked, shared->passing.redirect);
}

GASI_NOINLINE static gasi_fate run_function(gasi_application *app, gasi_effect *effect,
                                            const gasi_call *call, gas_change *change) {
    gas_world *world = app->world;
    gasi_actor *owner = effect ? gasi_owner_of(world, &effect->instance.record) : NULL;
    gasi_application own;
    gasi_rule rule;
    gasi_prepare_rule(&rule, app, call, GASI_MAY_INTERCEPT);
    if (effect) {
        gasi_view_effect(&own, world, owner, effect);
        rule.own = &own;
        rule.shown.interceptor = gasi_handle_of_effect(owner, effect);
        rule.shown.state = gasi_state_of(own.spec.def->def.layouts, &effect->instance.record);
    }
    gas_change edited = change ? *change : (gas_change){.amount = 0};
    rule.shown.changes = &edited;
    rule.shown.change_count = 1;
    if (!change && !show_modifiers(app, &rule.shown)) return GASI_BLOCKED;
    const gas_rule before = rule.shown;
    gasi_run_rule(&rule);
    gasi_count_chain(world);
    if (!change)
        take_edits(app, &rule, before.changes, before.change_count);
    else if (use_edit(&rule, edited.amount))
        change->amount = edited.amount;
    if (effect) {
        gasi_touch(world, owner);
        gasi_remove_stacks(world, owner, effect, rule.spent);
    }
    const bool executed = app->executed;
    gasi_apply_emissions(&rule, false);
    app->executed = executed;
    return fate_of(app, &call->function->def, rule.blocked, rule.redirect);
}

/* For a condition of `effect` on the tags of the one that is passing, or of its source. */
static bool passing_meets(gasi_application *app, gasi_effect *effect, const gas_query *condition,
                          gasi_has_fn *has, const void *holder) {
    if (!condition) return true;
    if (!condition->formula) return gasi_query_test(condition, has, holder);
    if (!effect) return gasi_holder_meets(app, condition, has, holder);
    gasi_application own;
    gasi_view_effect(&own, app->world, gasi_owner_of(app->world, &effect->instance.record), effect);
    return gasi_holder_meets(&own, condition, has, holder);
}

/* Nothing sets itself off, even by way of others. */
static bool has_caused(const gasi_effect *effect, const gasi_role *role, const gasi_hit *hit) {
    for (; hit; hit = hit->occasion.hit)
        if (hit->occasion.role == role && hit->occasion.effect == effect) return true;
    return false;
}

gasi_fate gasi_run_interceptor(gasi_application *app, gasi_effect *effect, const gasi_role *role,
                               gas_change *change) {
    if ((effect && !gasi_is_active(effect)) || has_caused(effect, role, app->hit) ||
        has_redirected(app, effect, role) ||
        !passing_meets(app, effect, role->condition, gasi_spec_has, &app->spec))
        return GASI_PASSED;
    gasi_occasion *occasion = &gasi_work_of(app->world)->occasion;
    const gasi_occasion outer = *occasion;
    if (app->hit) *occasion = (gasi_occasion){app->hit, role, effect};
    gasi_fate fate;
    if (role->call.function)
        fate = run_function(app, effect, &role->call, change);
    else if (effect)
        fate = run_steps(app, effect, role, change);
    else
        fate = run_standing_rule(app, role, change);
    *occasion = outer;
    if (fate == GASI_REDIRECTED) note_redirector(app, (gasi_redirector){effect, role});
    if (effect) app->culprit = role->holder;
    return fate;
}

/* Steps see an effect once, as it is applied. A function sees each of its ticks too. */
static bool sees(const gasi_application *app, const gasi_role *role, const gas_change *change) {
    if (!change) return !role->each_change && (role->call.function || !app->tick);
    return role->each_change &&
           (!role->attribute || role->attribute->def.handle == change->attribute.id);
}

gasi_fate gasi_intercept_slowly(gasi_application *app, gasi_role_kind side, gas_change *change) {
    gasi_actor *owner = side == GASI_ROLE_OUTGOING ? app->sender : app->target;
    gasi_fate fate = GASI_PASSED;
    gasi_index_row row = gasi_first_role(side);
    for (gasi_effect *effect;
         fate == GASI_PASSED && (effect = gasi_next_role(app->world, owner, &row));) {
        const gasi_role *role =
            &gasi_effect_def_of(app->world, &effect->instance)->roles[row.detail];
        if (sees(app, role, change)) fate = gasi_run_interceptor(app, effect, role, change);
        if (change && app->hit) app->hit->shown.amount = change->amount;
    }
    return fate;
}

bool gasi_pass_interceptors(gasi_application *app, gas_change *change) {
    if (app->spec.def->bypass) return true;
    gasi_fate fate = gasi_intercept(app, GASI_ROLE_OUTGOING, change);
    while (fate != GASI_BLOCKED) {
        fate = gasi_intercept(app, GASI_ROLE_INCOMING, change);
        if (fate == GASI_PASSED) return true;
    }
    return false;
}

static bool source_has(const void *holder, gas_tag range) {
    const gasi_application *app = holder;
    if (gasi_ability_has(app, range)) return true;
    if (app->kept) return gasi_find_extra(&app->spec, GASI_EXTRA_SOURCE_TAG, range);
    return app->sender && gasi_has(app->world, app->sender, range);
}

bool gasi_is_immune(gasi_application *app) {
    gasi_index_row row = gasi_first_role(GASI_ROLE_IMMUNITY);
    for (gasi_effect *effect; (effect = gasi_next_role(app->world, app->target, &row));) {
        const gasi_effect_def *def = gasi_effect_def_of(app->world, &effect->instance);
        if (!gasi_is_active(effect) ||
            !passing_meets(app, effect, def->immune_to, gasi_spec_has, &app->spec) ||
            !passing_meets(app, effect, def->immune_to_source, source_has, app))
            continue;
        app->culprit = &def->def;
        if (def->desc.spends_stacks) gasi_count_chain(app->world);
        gasi_remove_stacks(app->world, app->target, effect, def->desc.spends_stacks);
        return true;
    }
    return false;
}
