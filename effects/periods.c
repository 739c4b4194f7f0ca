/* The ticks of a periodic effect.
 *
 * With a live period or a partial tick, the time until the next tick, over the period, is always
 * the share of that tick that has yet to be earned. A new period therefore scales the time left. It
 * does so at the instant that an input changes, so the size of the host's steps has no say. */
#include "effects/periods.h"

#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/scripts.h"

#include <math.h>

/* Less of a tick than this is only what rounding the period has left over. */
static const double LEAST_SHARE = 1e-6;

gas_time gasi_scale_length(gas_time length, double by) {
    const double scaled = floor((double)length * by + 0.5);
    if (scaled >= (double)GAS_TIME_MAX) return GAS_TIME_MAX;
    return scaled > 0 ? (gas_time)scaled : 0;
}

/* Each period may be a unit out, so the last tick is owed if it is no later than that. */
gas_time gasi_with_last_tick(gas_time duration, gas_time period) {
    if (!period || duration == GAS_FOREVER) return duration;
    const gas_time periods = duration / period + 1;
    const gas_time lacking = periods * period - duration;
    const bool is_owed =
        lacking <= periods && lacking < period / 1000 && duration + lacking <= GAS_TIME_MAX;
    return is_owed ? duration + lacking : duration;
}

/* ---- The period ---- */

void gasi_tick_after(gas_world *world, gasi_actor *actor, gasi_effect *effect, gas_time delay) {
    const gas_time now = gasi_clock_now(world, actor, effect->tick.clock);
    gasi_timer_set(world, actor, &effect->tick, now + delay, GASI_PHASE_TICK, effect->expiry.order);
}

void gasi_change_period(const gasi_application *app, gasi_effect *effect, gas_time period) {
    const gas_effect_desc *desc = &app->spec.def->desc;
    const gas_time old = effect->period;
    effect->period = period;
    if (!(desc->live_period || desc->partial_tick) || !old || effect->tick.phase == GASI_STOPPED)
        return;
    const gas_time left = gasi_time_left(app->world, app->target, &effect->tick);
    gasi_tick_after(app->world, app->target, effect,
                    gasi_scale_length(period, (double)left / (double)old));
}

static double scale_of_period(const gasi_spec *spec) {
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_PERIOD_SCALE) return spec->extras[i].value;
    return 1;
}

void gasi_follow_period(gasi_application *app, gasi_effect *effect) {
    const gasi_effect_def *def = app->spec.def;
    if (!effect->period || gasi_is_unknown_to(app, def->period)) return;
    const double seconds = gasi_evaluate(app, def->period);
    const gas_time period =
        gasi_scale_length(gasi_nearest_time(seconds), scale_of_period(&app->spec));
    if (period < GAS_MILLISECOND)
        gasi_fail(app->world, GAS_ERROR_BAD_NUMBER,
                  "the period of effect '%s' %s, so it keeps its last value", def->def.name,
                  isnan(seconds) ? "has no finite answer" : "has fallen under 1 ms");
    else if (period != effect->period)
        gasi_change_period(app, effect, period);
}

void gasi_keep_edit_of_period(gasi_application *app) {
    const gas_time unedited = gasi_nearest_time(gasi_evaluate(app, app->spec.def->period));
    if (!unedited || unedited == app->period) return;
    gasi_extra *scale = gasi_add_extras(app->world, &app->spec, 1);
    if (scale)
        *scale =
            (gasi_extra){GASI_EXTRA_PERIOD_SCALE, .value = (double)app->period / (double)unedited};
}

/* ---- Ticks ---- */

double gasi_share_of_change(const gasi_application *app, unsigned op, double amount) {
    if (app->share == 0 || op == GAS_OVERRIDE) return amount;
    if (op == GAS_ADD || op == GAS_ADD_FINAL) return amount * app->share;
    return 1 + (amount - 1) * app->share;
}

/* `share` is 0 for a whole one. */
GASI_ALWAYS_INLINE void tick(gas_world *world, gasi_actor *actor, gasi_effect *effect, double share,
                             gas_outcome *outcome) {
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    const gasi_effect_def *def = app.spec.def;
    app.tick = true;
    app.share = share;
    app.outcome = outcome;
    gasi_share_context_of(world, &app.spec);
    if (def->needs.computed) gasi_reevaluate(&app, effect);
    /* Interceptors edit this tick alone, and live captures do not move in the middle of it. */
    app.numbers = gasi_room_for_numbers(&app);
    if (!app.numbers) return;
    for (uint32_t i = 0; i < def->number_count; i++)
        app.numbers[i] = gasi_numbers_of(effect)[i];
    for (uint32_t i = 0; share != 0 && i < def->modifier_count; i++)
        gasi_magnitudes(&app)[i] =
            gasi_share_of_change(&app, def->modifiers[i].op, gasi_magnitudes(&app)[i]);
    if (gasi_is_guarded(&app) && !gasi_pass_interceptors(&app, NULL)) return;
    gasi_execute(&app,
                 app.target == actor && gasi_is_active(effect) ? def->grants : (gasi_tags){0});
    if (def->script.trigger_count) gasi_raise_tick(&app, effect);
}

void gasi_tick_in_full(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                       gas_outcome *outcome) {
    tick(world, actor, effect, 0, outcome);
}

void gasi_tick_in_part(gas_world *world, gasi_actor *actor, gasi_effect *effect) {
    if (!effect->period || effect->tick.phase == GASI_STOPPED || !gasi_is_active(effect)) return;
    const gas_time earned = effect->period - gasi_time_left(world, actor, &effect->tick);
    const double share = (double)earned / (double)effect->period;
    if (share >= LEAST_SHARE) tick(world, actor, effect, share, NULL);
}
