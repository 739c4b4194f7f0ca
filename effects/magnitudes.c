/* Evaluating magnitudes, and keeping the live ones up to date. For that, an actor has an index of
 * the effects and specs that follow its attributes. */
#include "effects/attributes.h"
#include "effects/rules.h"
#include "effects/work.h"
#include "world/tag_counts.h"

/* What an `if_spec` is tested on. */
static bool reader_has(const void *holder, gas_tag range) {
    const gasi_application *app = holder;
    return gasi_tags_has(app->spec.def->own_tags, range) ||
           gasi_find_extra(&app->spec, GASI_EXTRA_TAG, range) || gasi_ability_has(app, range);
}

double gasi_read_capture(const gasi_application *app, const gasi_term *term) {
    const gasi_actor *actor = term->of == GAS_OF_SOURCE ? app->sender : app->target;
    if (!actor) return 0;
    if (term->kind == GASI_SOURCE_MATCHES) return gasi_matches(app->world, actor, term->query);
    gasi_attribute_row *row = gasi_attribute_of(app->world, actor, term->attribute);
    if (!row) return 0;
    if (term->read == GAS_READ_BASE) return row->base;
    const gasi_reader reader = {reader_has, app};
    const double value = term->attribute->has_if_spec
                             ? gasi_aggregate(app->world, actor, term->attribute, row, &reader)
                             : row->current;
    return term->read == GAS_READ_BONUS ? value - row->base : value;
}

static double x_of(gasi_application *app, const gasi_term *term) {
    switch (term->kind) {
    case GAS_MAGNITUDE_CURVE:
        return gasi_curve_at(term->curve, app->spec.level);
    case GAS_MAGNITUDE_ATTRIBUTE:
        return term->capture == GASI_NOT_CAPTURED ? gasi_read_capture(app, term)
                                                  : app->numbers[term->capture];
    case GAS_MAGNITUDE_CALLER:
        return gasi_caller_value(&app->spec, term->tag, 0);
    case GAS_MAGNITUDE_FUNCTION:
        return gasi_compute(app, &term->call);
    default:
        return term->value;
    }
}

double gasi_evaluate_slowly(gasi_application *app, const gasi_term *term) {
    double value = x_of(app, term);
    if (term->pre) value += gasi_evaluate(app, term->pre);
    if (term->scale) value *= gasi_evaluate(app, term->scale);
    if (term->post) value += gasi_evaluate(app, term->post);
    return value;
}

static bool is_pinned(const gasi_spec *spec, uint32_t modifier) {
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_PINNED && spec->extras[i].modifier == modifier)
            return true;
    return false;
}

bool gasi_evaluate_modifiers(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    double *magnitudes = gasi_magnitudes(app);
    bool finite = true;
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        if (is_pinned(&app->spec, i)) continue;
        const double value = gasi_evaluate(app, def->modifiers[i].magnitude);
        if (isfinite(value))
            magnitudes[i] = value;
        else
            finite = false;
    }
    return finite;
}

double gasi_stacked_slowly(unsigned op, double magnitude, uint32_t stacks) {
    if (op == GAS_OVERRIDE) return magnitude;
    if (op == GAS_ADD || op == GAS_ADD_FINAL) return stacks * magnitude;
    if (op != GAS_COMPOUND) return 1 + stacks * (magnitude - 1);
    double power = 1;
    for (; stacks; stacks /= 2) {
        if (stacks % 2) power *= magnitude;
        magnitude *= magnitude;
    }
    return power;
}

/* ---- Live captures ---- */

enum { MOST_ROUNDS = 32, MOST_REFRESH_DEPTH = 256, REFRESHES_EACH = 100 };

static bool follows(const gasi_term *term, unsigned list) {
    return !term->snapshot && (term->of == GAS_OF_SOURCE || list == GASI_EFFECTS);
}

void gasi_index_captures(gas_world *world, gasi_actor *owner, unsigned list,
                         const gasi_instance *instance, bool present) {
    gasi_actor *source = gasi_actor_of(world, instance->source);
    const uint32_t slot = gasi_slot_of(owner->handle);
    for (const gasi_term *term = gasi_effect_def_of(world, instance)->needs.captures; term;
         term = term->next) {
        gasi_actor *read = term->of == GAS_OF_SOURCE ? source : owner;
        if (!read || !follows(term, list)) continue;
        const uint64_t key = (uint64_t)term->attribute->def.id << 32 | slot;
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
    gasi_application app;
    gasi_view_kept(&app, world, instance);
    if (recapture(&app, GASI_EFFECT_SPECS, true))
        gasi_touch_record(world, owner, &instance->record);
}

/* One capture may feed another, so only coming back more often than it has captures is a cycle. */
static bool is_cycling(const gasi_effect_def *def, const gasi_instance *instance) {
    return instance->refreshing > def->needs.capture_count || instance->refreshing > MOST_ROUNDS;
}

static void follow(gasi_application *app, gasi_effect *effect) {
    gasi_work *work = gasi_work_of(app->world);
    gasi_instance *instance = &effect->instance;
    const size_t bytes = app->spec.def->number_count * sizeof(double);
    double *before = instance->refreshing ? NULL : gasi_room_for_numbers(app);
    if (before) memcpy(before, app->numbers, bytes);
    recapture(app, GASI_EFFECTS, true);
    work->refresh_depth++;
    instance->refreshing++;
    gasi_reevaluate(app, effect);
    /* Going back to the numbers that it had keeps a cycle from creeping with each change. */
    if (before && instance->cut) {
        memcpy(app->numbers, before, bytes);
        gasi_update_modifiers(app, effect);
        instance->cut = false;
    }
    instance->refreshing--;
    work->refresh_depth--;
    if (app->spec.def->grant_abilities && gasi_is_active(effect))
        app->spec.def->grant_abilities(app->world, app->target, effect, GASI_UPDATE_LEVELS);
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
    if (instance->cut || !recapture(&app, list, false)) return;
    instance->cut = is_cycling(app.spec.def, instance);
    if (instance->cut || work->refresh_depth == MOST_REFRESH_DEPTH ||
        ++work->refreshed / REFRESHES_EACH >
            (size_t)world->desc.max_chain_count + world->root.actor_count)
        gasi_runaway(
            world,
            "a live capture of effect '%s' %s, and was cut; make it a snapshot, or read the base",
            app.spec.def->def.name, instance->cut ? "depends on itself" : "is in too long a chain");
    else
        follow(&app, (gasi_effect *)instance);
}

void gasi_refresh_dependents(gas_world *world, const gasi_actor *actor, uint32_t attribute) {
    const uint64_t end = (attribute + (uint64_t)1) << 32;
    if (gasi_work_of(world)->captures_held) return;
    for (gasi_index_row row = {.key = (uint64_t)attribute << 32};
         gasi_index_next(world, actor, GASI_DEPENDENTS, &row, end);)
        gasi_refresh_instance(world, row.detail, gasi_at(&world->heap, row.record));
}
