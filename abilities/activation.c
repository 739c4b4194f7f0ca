/* What an ability's code can ask of its run, and do to it. */
#include "abilities/runs.h"
#include "abilities/specs.h"
#include "abilities/targeting.h"
#include "effects/apply.h"
#include "effects/secrets.h"
#include "world/contexts.h"
#include "world/station.h"
#include "world/tag_counts.h"

gasi_activation *gasi_use_owner_slowly(gas_activation *shown) {
    gasi_activation *act = (gasi_activation *)shown;
    if (!act || (GASI_UNLIKELY(shown->world->rules || shown->world->failed) &&
                 !gasi_prepare(shown->world, 0)))
        return NULL;
    if (!act->actor->dying) return act;
    gasi_decline(shown->world, "the run's actor has been destroyed");
    return NULL;
}

gasi_activation *gasi_use_run(gas_activation *shown, const char *call) {
    gasi_activation *act = gasi_use_owner(shown);
    if (!act || !act->run || gasi_is_live(&act->run->record)) return act;
    if (act->ending)
        gasi_fail(shown->world, GAS_ERROR_NOT_ALLOWED,
                  "%s is not allowed in the end callback of ability '%s': its run is over", call,
                  act->def->def.name);
    else
        gasi_decline(shown->world, "the run has ended");
    return NULL;
}

const gas_used *gas_uses(gas_activation *shown, size_t index) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (act && index < act->def->uses.count) return &act->def->uses.items[index];
    return act ? gasi_use_used(shown->world, &act->def->def, act->def->uses, index)
               : &GASI_NOTHING_USED;
}

void gasi_tell_of_term(const gas_activation *act, const gasi_term *term) {
    if (!act->world->station) return;
    const gasi_secret secret =
        gasi_secret_of_term(act->world->defs, term, (gasi_parties){act->actor, act->target});
    gasi_tell_learnt(act->world, secret.audience, secret.keeper);
}

gasi_scope gasi_scope_of_run(gasi_application *app, const gasi_activation *act,
                             const gasi_term *term) {
    if (term) gasi_tell_of_term(&act->shown, term);
    gasi_start(app, act->shown.world, act->def->numbers_effect, act->actor,
               gasi_actor_of(act->shown.world, act->shown.target));
    app->spec.level = act->shown.level;
    app->spec.ability.id = act->def->def.handle;
    gasi_show_run_to(app, act->run);
    app->spec.context = gasi_run_context(act, &app->view);
    return gasi_scope_of(app);
}

double gasi_evaluate_for(const gasi_activation *act, const gasi_term *term) {
    if (term->constant) return term->value;
    gasi_application app;
    const gasi_scope scope = gasi_scope_of_run(&app, act, term);
    const double answer = gasi_evaluate_in(&scope, term);
    if (isnan(answer)) gasi_report_no_answer(&scope, term, "ability", act->def->def.name);
    return answer;
}

double gas_number(gas_activation *shown, size_t index) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (!act) return 0;
    if (index < act->def->number_count) return gasi_evaluate_for(act, act->def->numbers[index]);
    gasi_fail(shown->world, GAS_ERROR_INVALID,
              "ability '%s' has no number %zu; add it to `numbers`", act->def->def.name, index);
    return 0;
}

gas_time gas_number_as_time(gas_activation *act, size_t index) {
    return gas_seconds_clamped(gas_number(act, index));
}

double gas_spec_number(gas_world *world, gas_ability_spec spec, size_t index) {
    gasi_ability_spec *found = gasi_use_spec(world, spec);
    if (!found || !gasi_may_run_rules(world)) return 0;
    const gas_activate_desc nothing = {.context = NULL};
    const gasi_attempt attempt = {gasi_ability_of(world, &found->record),
                                  gasi_owner_of(world, &found->record), found, &nothing, NULL};
    gasi_activation act;
    gasi_show_attempt(&act, world, &attempt);
    return gas_number(&act.shown, index);
}

gas_time gas_owner_now(const gas_activation *act) {
    return act ? gasi_clock_now(act->world, ((const gasi_activation *)act)->actor, 0) : 0;
}

bool gas_has_ended(const gas_activation *shown) {
    const gasi_activation *act = (const gasi_activation *)shown;
    return !act || shown->world->failed ||
           (act->run && (!gasi_is_live(&act->run->record) || act->run->echo_is_queued));
}

gas_status gas_set_cancellable(gas_activation *shown, bool cancellable) {
    const gasi_activation *act = gasi_use_run(shown, "gas_set_cancellable");
    if (!act || !gasi_begin(shown->world, act->actor)) return gasi_act_status(shown);
    act->run->declines = !cancellable;
    /* A tag that it has held out against cancels it now. */
    if (cancellable) gasi_settle_runs(shown->world, act->actor, false);
    return gasi_end(shown->world, GAS_OK);
}

bool gas_is_held(const gas_activation *act) {
    return act && ((const gasi_activation *)act)->spec->held;
}

uint64_t gas_owner_avatar(gas_activation *shown) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (!act) return 0;
    if (act->run && !shown->world->rules) act->run->needs_avatar = true;
    const gasi_component *component = gasi_component_of(shown->world, act->actor);
    return component ? component->avatar : act->actor->key;
}

/* ---- What it was started with ---- */

static const gasi_run_extras *extras_of(const gasi_activation *act) {
    return act->run->extras ? gasi_at(&act->shown.world->heap, act->run->extras) : NULL;
}

void gasi_index_targets(const gas_world *world, gasi_run_extras *extras) {
    const gas_target *targets = gasi_vec_items(&world->heap, &extras->targets);
    extras->has_hits = false;
    for (size_t i = 0; i < extras->targets.count; i++)
        if (targets[i].kind == GAS_TARGET_HIT) extras->has_hits = true;
}

const gas_target *gasi_hit_on(const gasi_activation *act, gas_actor actor) {
    const gasi_run_extras *extras = extras_of(act);
    if (!extras || !extras->has_hits) return NULL;
    const gas_target *targets = gasi_vec_items(&act->shown.world->heap, &extras->targets);
    for (size_t i = 0; i < extras->targets.count; i++)
        if (targets[i].actor.id == actor.id && targets[i].kind == GAS_TARGET_HIT)
            return &targets[i];
    return NULL;
}

/* Its triggers follow the new target, and count moves from here. */
static void retarget_triggers(gas_world *world, gasi_run *run, gas_actor target) {
    if (!gasi_is_live(&run->record)) return;
    gasi_index_triggers(world, GASI_RUNS, &run->record, false);
    run->target = target;
    gasi_note_places(world, GASI_RUNS, &run->record, GASI_NEEDS_TARGET);
    gasi_index_triggers(world, GASI_RUNS, &run->record, true);
    gasi_test_trigger_conditions(world, GASI_RUNS, &run->record);
}

/* `extras` is NULL if making them has failed. */
GASI_ALWAYS_INLINE void store_targets(gas_world *world, gasi_run *run, gasi_run_extras *extras,
                                      gas_targets targets) {
    const gas_actor first = targets.count ? targets.items[0].actor : (gas_actor){0};
    if (first.id != run->target.id && gasi_is_live(&run->record) &&
        gasi_ability_of(world, &run->record)->script.trigger_count)
        retarget_triggers(world, run, first);
    run->target = first;
    if (!extras) return;
    if (targets.count == 1 && !extras->targets.items)
        gasi_store_first_row(world, &extras->targets, targets.items, sizeof(gas_target));
    else
        gasi_store_rows(world, &extras->targets, targets.items, targets.count, sizeof(gas_target));
    gasi_index_targets(world, extras);
}

void gasi_store_targets(gas_world *world, gasi_run *run, gas_targets targets) {
    store_targets(world, run, gasi_edit_extras(world, run), targets);
}

void gasi_store_attempt(gas_world *world, gasi_run *run, const gasi_attempt *attempt) {
    const gas_event *event = attempt->event;
    gasi_run_extras *extras = gasi_edit_extras(world, run);
    if (!extras) return;
    gas_targets targets = attempt->desc->targets;
    if (targets.count > 1 && gasi_client_is_asking(world))
        targets = gasi_each_target_once(world, targets);
    if (targets.count) store_targets(world, run, extras, targets);
    if (attempt->desc->context) extras->context = gasi_store_context(world, attempt->desc->context);
    if (!event) return;
    extras->event = event->tag.id;
    extras->instigator = event->instigator;
    extras->event_target = event->target;
    extras->magnitude = event->magnitude;
    extras->audience = (uint8_t)((const gasi_trigger_event *)event)->audience;
    gasi_store_tags(world, &extras->event_tags, event->tags);
    gasi_store_rows(world, &extras->event_targets, event->targets.items, event->targets.count,
                    sizeof(gas_target));
}

gas_targets gas_targets_of(gas_activation *shown) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (!act) return (gas_targets){0};
    gas_world *world = shown->world;
    const gasi_run_extras *extras = act->run ? extras_of(act) : NULL;
    const gas_target only = {.actor = act->run ? act->run->target : shown->target};
    gas_targets targets = {&only, only.actor.id != 0};
    if (act->attempt && act->attempt->desc->targets.count) return act->attempt->desc->targets;
    if (extras && extras->targets.count)
        targets =
            (gas_targets){gasi_vec_items(&world->heap, &extras->targets), extras->targets.count};
    /* A copy, so that gas_set_targets cannot pull it away. */
    gas_target *copy = gasi_brief_scratch(world, targets.count * sizeof *copy);
    if (!copy) return (gas_targets){0};
    memcpy(copy, targets.items, targets.count * sizeof *copy);
    return (gas_targets){copy, targets.count};
}

gas_status gas_set_targets(gas_activation *shown, gas_targets targets) {
    const gasi_activation *act = gasi_use_owner(shown);
    if (!act || !gasi_use_targets(shown->world, targets)) return gasi_act_status(shown);
    gasi_store_targets(shown->world, act->run, targets);
    shown->target = act->run->target;
    return gasi_world_status(shown->world);
}

const gas_context *gasi_run_context(const gasi_activation *act, gas_context *view) {
    if (act->attempt) return act->attempt->desc->context;
    const gasi_run_extras *extras = extras_of(act);
    return extras ? gasi_view_context(act->shown.world, extras->context, view) : NULL;
}

const gas_context *gas_context_of(gas_activation *act) {
    gas_context view;
    const gas_context *context = act ? gasi_run_context((gasi_activation *)act, &view) : NULL;
    return context ? gasi_scratch_copy(act->world, context, sizeof *context) : NULL;
}

const gas_event *gas_trigger_event(gas_activation *shown) {
    const gasi_activation *act = (gasi_activation *)shown;
    if (act && act->attempt) return act->attempt->event;
    const gasi_run_extras *extras = act ? extras_of(act) : NULL;
    if (!extras || !extras->event) return NULL;
    gas_world *world = shown->world;
    gasi_tell_learnt(world, (gas_audience)extras->audience, shown->actor);
    const gas_event event = {.tag = gasi_tag_at(world, extras->event),
                             .instigator = extras->instigator,
                             .target = extras->event_target,
                             .magnitude = extras->magnitude,
                             .tags = gasi_view_tags(world, &extras->event_tags),
                             .targets = {gasi_vec_items(&world->heap, &extras->event_targets),
                                         extras->event_targets.count},
                             .context = gas_context_of(shown)};
    return gasi_scratch_copy(world, &event, sizeof event);
}

/* ---- Whom it remembers ---- */

static gas_actors remembered_by(const gasi_activation *act) {
    const gasi_run_extras *extras = act->run ? extras_of(act) : NULL;
    if (!extras) return (gas_actors){0};
    return (gas_actors){gasi_vec_items(&act->shown.world->heap, &extras->remembered),
                        extras->remembered.count};
}

bool gas_remember(gas_activation *shown, gas_actor actor) {
    const gasi_activation *act = gasi_use_owner(shown);
    const gasi_actor *found = act ? gasi_actor_of(shown->world, actor) : NULL;
    if (!found) return false;
    const gas_actors known = remembered_by(act);
    for (size_t i = 0; i < known.count; i++)
        if (known.items[i].id == found->handle.id) return false;
    gasi_run_extras *extras = gasi_edit_extras(shown->world, act->run);
    gas_actor *row =
        extras ? gasi_insert(shown->world, &extras->remembered, known.count, sizeof *row) : NULL;
    if (row) *row = found->handle;
    return row;
}

gas_actors gas_remembered(gas_activation *shown) {
    const gas_actors known = shown ? remembered_by((gasi_activation *)shown) : (gas_actors){0};
    if (!known.count) return known;
    /* A copy, so that gas_remember cannot pull it away. */
    gas_actor *copy = gasi_brief_scratch(shown->world, known.count * sizeof *copy);
    if (!copy) return (gas_actors){0};
    memcpy(copy, known.items, known.count * sizeof *copy);
    return (gas_actors){copy, known.count};
}

gas_status gas_forget(gas_activation *shown) {
    const gasi_activation *act = gasi_use_owner(shown);
    if (!act) return gasi_act_status(shown);
    gasi_run_extras *extras =
        remembered_by(act).count ? gasi_edit_extras(shown->world, act->run) : NULL;
    if (extras) gasi_store_rows(shown->world, &extras->remembered, NULL, 0, sizeof(gas_actor));
    return gasi_world_status(shown->world);
}
