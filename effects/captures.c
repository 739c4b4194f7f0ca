/* Keeping an effect's live formulas up to date.
 *
 * An active effect or a kept spec follows what it has captured, and works out its magnitudes again
 * as soon as one changes. Conditions that are formulas wait until the whole change is done, so that
 * they never see a new maximum beside a base that has yet to follow it. */
#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/numbers.h"
#include "effects/periods.h"
#include "effects/work.h"
#include "world/journal.h"
#include "world/tag_counts.h"

enum { MOST_ROUNDS = 32, MOST_REFRESH_DEPTH = 256, REFRESHES_EACH = 100 };

void gasi_index_captures(gas_world *world, gasi_actor *owner, unsigned list,
                         const gasi_instance *instance, bool present) {
    const gasi_effect_def *def = gasi_effect_def_of(world, instance);
    if (!def->indexed) return;
    gasi_actor *const actors[GASI_SIDES] = {gasi_actor_of(world, instance->source),
                                            list == GASI_EFFECTS ? owner : NULL};
    gasi_set_following(world, def->needs.watches, actors, list, &instance->record, present);
    if (def->script.trigger_count && list == GASI_EFFECTS)
        gasi_index_triggers(world, list, &instance->record, present);
}

bool gasi_are_captures_indexed(const gas_world *world, gasi_actor *owner, unsigned list,
                               const gasi_instance *instance) {
    gasi_actor *const actors[GASI_SIDES] = {gasi_actor_of(world, instance->source),
                                            list == GASI_EFFECTS ? owner : NULL};
    return gasi_is_following(world, gasi_effect_def_of(world, instance)->needs.watches, actors,
                             &instance->record);
}

/* ---- Captures ---- */

static bool drifts(const gasi_term *term) {
    return term->input->needs & GASI_NEEDS_TIME;
}

/* What drifts is read only at stated times, or its value would depend on what else had happened. */
static bool is_to_be_read(const gasi_application *app, const gasi_term *term, uint32_t topic) {
    if (term->snapshot || (term->side == GASI_TARGET_SIDE && !app->target)) return false;
    if (!app->sender && gasi_input_reads_source(term)) return false;
    /* A cooldown, which has its ability as `details`, may be any effect's that grants its tag. */
    if (drifts(term) && term->details && !gasi_is_topic_of(topic, GASI_CHANGES_WITH_ATTRIBUTE))
        return true;
    return !drifts(term) || topic == GASI_TIME_TOPIC || topic == GASI_ANY_TOPIC ||
           topic == gasi_input_topic(term->input->changes, ((const gasi_def *)term->subject)->id);
}

/* An arrival or a patch leaves it for its next turn if it has only run down since it was read. On a
 * client, what has arrived is the server's own reading. */
static bool can_wait_its_turn(const gasi_scope *scope, const gasi_term *term) {
    if (gasi_is_client(scope->world)) return true;
    const double left = term->input->read(scope, term);
    const double kept = term->read(scope, term);
    return left > 0 && left <= kept && isfinite(kept);
}

bool gasi_recapture(gasi_application *app, uint32_t topic, bool write) {
    const gasi_scope scope = gasi_scope_of(app);
    bool changed = false;
    for (const gasi_term_list *each = app->spec.def->needs.captures; each; each = each->next) {
        const gasi_term *term = each->term;
        if (!is_to_be_read(app, term, topic)) continue;
        if (topic == GASI_ANY_TOPIC && drifts(term) && can_wait_its_turn(&scope, term)) continue;
        const double value = gasi_read_for_capture(&scope, term);
        changed = changed || value != app->numbers[term->capture];
        if (write) app->numbers[term->capture] = value;
    }
    return changed;
}

static bool is_time_running(gasi_application *app) {
    const gasi_scope scope = gasi_scope_of(app);
    for (const gasi_term_list *each = app->spec.def->needs.captures; each; each = each->next) {
        const gasi_term *term = each->term;
        if (is_to_be_read(app, term, GASI_TIME_TOPIC) && gasi_is_drifting(&scope, term))
            return true;
    }
    return false;
}

void gasi_keep_time(gasi_application *app, gasi_effect *effect) {
    if (!gasi_ticks_to_follow_time(app->spec.def)) return;
    gas_world *world = app->world;
    if (!is_time_running(app))
        gasi_timer_stop(world, &effect->tick);
    else if (effect->tick.phase == GASI_STOPPED)
        gasi_timer_set(world, app->target, &effect->tick,
                       gasi_clock_now(world, app->target, effect->tick.clock) + GASI_DRIFT_PERIOD,
                       GASI_PHASE_TICK, effect->expiry.order);
}

/* ---- Magnitudes ---- */

/* A lasting modifier that a client cannot work out keeps the number that the server has sent. */
static void predict_magnitudes(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    for (uint32_t i = 0; i < def->modifier_count; i++)
        if (!def->lasting_modifiers || !gasi_is_unknown_to(app, def->modifiers[i].magnitude))
            gasi_evaluate_modifier(app, i);
}

void gasi_reevaluate(gasi_application *app, gasi_effect *effect) {
    const gasi_effect_def *def = app->spec.def;
    gasi_touch(app->world, app->target);
    if (GASI_UNLIKELY(gasi_is_client(app->world))) {
        predict_magnitudes(app);
    } else if (!gasi_evaluate_modifiers(app)) {
        char text[300];
        gasi_writer writer = gasi_writer_on(text, sizeof text);
        const gasi_scope scope = gasi_scope_of(app);
        gasi_write_term(&writer, app->unanswered, &scope, scope.captured);
        gasi_fail(app->world, GAS_ERROR_BAD_NUMBER,
                  "a magnitude of effect '%s' is no longer finite, so it keeps its last value: %s",
                  def->def.name, text);
    }
    if (def->desc.live_period) gasi_follow_period(app, effect);
    gasi_update_modifiers(app, effect);
    if (def->team) gasi_update_imposed_team(app->world, app->target);
    if (def->stretch) gasi_restretch(app, effect);
    if (def->settles_late) gasi_settle_later(app->world, effect);
}

/* One capture may feed another, so only coming back more often than it has captures is a cycle. */
static bool is_cycling(const gasi_effect_def *def, const gasi_instance *instance) {
    return instance->refreshing > def->needs.capture_count || instance->refreshing > MOST_ROUNDS;
}

struct gasi_held_instance {
    gasi_held_instance *next;
    gasi_instance *instance;
};

/* It stays `cut` for the rest of the change. Its going back is a change too, and would otherwise
 * send the cycle round again and again. */
static void hold_until_finished(gas_world *world, gasi_instance *instance) {
    gasi_work *work = gasi_work_of(world);
    gasi_held_instance *added = gasi_scratch(world, sizeof *added);
    if (!added) return;
    *added = (gasi_held_instance){work->held_instances, instance};
    work->held_instances = added;
    world->unfinished = true;
}

void gasi_release_held_instances(gasi_work *work) {
    for (; work->held_instances; work->held_instances = work->held_instances->next)
        work->held_instances->instance->cut = false;
}

static void follow(gasi_application *app, gasi_effect *effect, uint32_t topic) {
    gasi_work *work = gasi_work_of(app->world);
    gasi_instance *instance = &effect->instance;
    const size_t bytes = app->spec.def->number_count * sizeof(double);
    double *before = instance->refreshing ? NULL : gasi_room_for_numbers(app);
    if (before) memcpy(before, app->numbers, bytes);
    gasi_recapture(app, topic, true);
    work->refresh_depth++;
    instance->refreshing++;
    gasi_reevaluate(app, effect);
    /* Going back to the numbers that it had keeps a cycle from creeping with each change. */
    if (before && instance->cut) {
        memcpy(app->numbers, before, bytes);
        gasi_update_modifiers(app, effect);
        hold_until_finished(app->world, instance);
    }
    instance->refreshing--;
    work->refresh_depth--;
    if (app->spec.def->grant_abilities && gasi_is_active(effect))
        app->spec.def->grant_abilities(app->world, app->target, effect, GASI_UPDATE_LEVELS);
}

static void follow_within_limits(gasi_application *app, gasi_effect *effect, uint32_t topic) {
    gas_world *world = app->world;
    gasi_work *work = gasi_work_of(world);
    gasi_instance *instance = &effect->instance;
    instance->cut = is_cycling(app->spec.def, instance);
    if (instance->cut || work->refresh_depth == MOST_REFRESH_DEPTH ||
        ++work->refreshed / REFRESHES_EACH >
            (size_t)world->desc.max_chain_count + world->root.actor_count)
        gasi_runaway(
            world,
            "a live capture of effect '%s' %s, and was cut; make it a snapshot, or read the base",
            app->spec.def->def.name,
            instance->cut ? "depends on itself" : "is in too long a chain");
    else
        follow(app, effect, topic);
}

/* A function's result is not captured, so there is nothing to compare it with. */
static bool may_have_new_result(const gasi_effect_def *def, uint32_t topic) {
    if (topic == GASI_ANY_TOPIC) return gasi_follows_a_function(def->needs.watches);
    return gasi_is_topic_of(topic, GASI_CHANGES_WITH_FUNCTION);
}

void gasi_refresh_effect(gas_world *world, gasi_record *record, uint32_t topic) {
    gasi_work *work = gasi_work_of(world);
    gasi_effect *effect = (gasi_effect *)record;
    if (work->captures_held) return;
    gasi_application app;
    gasi_view_effect(&app, world, gasi_owner_of(world, record), effect);
    if (app.spec.def->settles_late) gasi_settle_later(world, effect);
    if (!work->refresh_depth) work->refreshed = 0;
    if (!effect->instance.cut &&
        (may_have_new_result(app.spec.def, topic) || gasi_recapture(&app, topic, false)))
        follow_within_limits(&app, effect, topic);
    if (app.spec.def->needs.drifts) gasi_keep_time(&app, effect);
}

void gasi_refresh_spec(gas_world *world, gasi_record *record, uint32_t topic) {
    if (gasi_work_of(world)->captures_held) return;
    gasi_application app;
    gasi_view_kept(&app, world, (gasi_instance *)record);
    if (gasi_recapture(&app, topic, true)) gasi_touch(world, gasi_owner_of(world, record));
}

gas_status gas_function_changed(gas_world *world, gas_function function, gas_actor actor) {
    gasi_actor *about = gasi_use_actor_or_world(world, actor);
    const gasi_def *def = about ? gasi_use_def(world, GAS_KIND_FUNCTION, function.id) : NULL;
    if (!def) return gasi_status(world);
    if (!def->followed)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "nothing follows function '%s'; set `varies` in its descriptor",
                         def->name);
    if (!(actor.id ? gasi_begin_even_on_proxy(world, about) : gasi_begin(world, NULL)))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_FUNCTION_CHANGED, actor, .what = function.id);
    gasi_tell_followers(world, about, gasi_input_topic(GASI_CHANGES_WITH_FUNCTION, def->id));
    return gasi_end(world, GAS_OK);
}

/* ---- Conditions ---- */

struct gasi_unsettled_effect {
    gasi_unsettled_effect *next;
    gasi_effect *effect;
};

void gasi_settle_later(gas_world *world, gasi_effect *effect) {
    gasi_unsettled_effect *added =
        effect->instance.unsettled ? NULL : gasi_scratch(world, sizeof *added);
    if (!added) return;
    gasi_work *work = gasi_work_of(world);
    *added = (gasi_unsettled_effect){NULL, effect};
    *(work->first_unsettled ? &work->last_unsettled->next : &work->first_unsettled) = added;
    work->last_unsettled = added;
    effect->instance.unsettled = true;
    world->unfinished = true;
}

/* An effect's flips are counted over the whole list, which grows as they set one another off. */
void gasi_settle_conditions(gas_world *world) {
    gasi_work *work = gasi_work_of(world);
    if (work->settling_conditions) return;
    work->settling_conditions = true;
    for (const gasi_unsettled_effect *next = work->first_unsettled; next && !world->failed;
         next = next->next) {
        gasi_effect *effect = next->effect;
        effect->instance.unsettled = false;
        if (!gasi_is_live(&effect->instance.record)) continue;
        gasi_actor *actor = gasi_owner_of(world, &effect->instance.record);
        gasi_settle_effect(world, actor, effect);
        gasi_settle(world, actor);
        gasi_settle_bounds(world);
    }
    for (; work->first_unsettled; work->first_unsettled = work->first_unsettled->next)
        work->first_unsettled->effect->instance.flips = 0;
    work->settling_conditions = false;
}
