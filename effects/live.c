/* Live captures. An actor has an index of the effects and specs that follow its attributes. */
#include "effects/attributes.h"
#include "effects/work.h"

enum { MOST_REFRESH_DEPTH = 256, REFRESHES_PER_REACTION = 100 };

static bool follows(const gasi_term *term, unsigned list) {
    return !term->snapshot && (term->of == GAS_OF_SOURCE || list == GASI_EFFECTS);
}

void gasi_index_captures(gas_world *world, gasi_actor *owner, unsigned list,
                         const gasi_instance *instance, bool present) {
    gasi_actor *source = gasi_actor_of(world, instance->source);
    for (const gasi_term *term = gasi_effect_def_of(world, instance)->needs.captures; term;
         term = term->next) {
        gasi_actor *read = term->of == GAS_OF_SOURCE ? source : owner;
        if (!read || !follows(term, list)) continue;
        const uint64_t key = (uint64_t)term->attribute->def.id << 32 | gasi_slot_of(owner->handle);
        gasi_set_indexed(
            world, read, GASI_DEPENDENTS,
            (gasi_index_row){key, instance->record.serial, list, instance->record.self}, present);
    }
}

void gasi_reevaluate(gasi_application *app, gasi_effect *effect) {
    const gasi_effect_def *def = app->spec.def;
    gasi_touch_record(app->world, app->target, &effect->instance.record);
    if (!gasi_evaluate_modifiers(app))
        gasi_fail(app->world, GAS_ERROR_BAD_NUMBER,
                  "a magnitude of effect '%s' is no longer finite, so it keeps its last value",
                  def->def.name);
    gasi_update_modifiers(app, effect);
}

/* Says whether any capture is out of date, and brings them up to date if `write`. */
static bool recapture(const gasi_application *app, unsigned list, bool write) {
    bool changed = false;
    for (const gasi_term *term = app->spec.def->needs.captures; term; term = term->next) {
        if (!follows(term, list) || (term->of == GAS_OF_SOURCE && !app->sender)) continue;
        const double value = gasi_read_capture(app, term);
        changed = changed || value != app->numbers[term->capture];
        if (write) app->numbers[term->capture] = value;
    }
    return changed;
}

static void refresh_spec(gas_world *world, gasi_actor *owner, gasi_instance *instance) {
    gasi_application app = {.world = world,
                            .sender = gasi_actor_of(world, instance->source),
                            .numbers = (double *)(instance + 1)};
    gasi_view_spec(world, instance, &app.spec, &app.view);
    if (recapture(&app, GASI_EFFECT_SPECS, true))
        gasi_touch_record(world, owner, &instance->record);
}

void gasi_refresh_instance(gas_world *world, unsigned list, gasi_instance *instance) {
    gasi_actor *owner = gasi_owner_of(world, &instance->record);
    if (list == GASI_EFFECT_SPECS) {
        refresh_spec(world, owner, instance);
        return;
    }
    gasi_work *work = gasi_work_of(world);
    gasi_application app;
    gasi_view_effect(&app, world, owner, (gasi_effect *)instance);
    if (!work->refresh_depth) work->refreshed = 0;
    const bool cut = instance->refreshing || work->refresh_depth == MOST_REFRESH_DEPTH ||
                     ++work->refreshed / REFRESHES_PER_REACTION > world->desc.max_chain_count;
    if (!recapture(&app, list, !cut)) return;
    if (cut) {
        gasi_runaway(
            world,
            "a live capture of effect '%s' %s, and was cut; make it a snapshot, or read the base",
            app.spec.def->def.name,
            instance->refreshing ? "depends on itself" : "is in too long a chain");
        return;
    }
    work->refresh_depth++;
    gasi_reevaluate(&app, (gasi_effect *)instance);
    work->refresh_depth--;
}

void gasi_refresh_dependents(gas_world *world, const gasi_actor *actor, uint32_t attribute) {
    const uint64_t end = (attribute + (uint64_t)1) << 32;
    for (gasi_index_row row = {.key = (uint64_t)attribute << 32};
         gasi_index_next(world, actor, GASI_DEPENDENTS, &row, end);)
        gasi_refresh_instance(world, row.detail, gasi_at(&world->heap, row.record));
}
