/* Applying an effect from a descriptor, or from a spec that was kept. */
#include "effects/specs.h"

#include "effects/plain.h"
#include "world/contexts.h"
#include "world/journal.h"
#include "world/station.h"
#include "world/tag_counts.h"

#define APPLICATION_OF(desc)                                                                       \
    .source = (desc)->source, .level = (desc)->level, .flag = (desc)->zero_level,                  \
    .count = (desc)->stacks, .callers = GASI_ITEMS_OF((desc)->callers), .tags = (desc)->tags,      \
    .time = (desc)->duration, .other = (desc)->ability.id, .context = (desc)->context

static const gas_apply_desc DEFAULTS;

bool gasi_use_level(gas_world *world, double level, bool zero_level, double *meant) {
    *meant = level != 0 ? level : zero_level ? 0 : 1;
    return isfinite(level) || gasi_use_number(world, level, "the level");
}

static bool use_callers(gas_world *world, const gas_apply_desc *desc) {
    if (!gasi_use_pointer(world, desc->callers.items, "the list of caller values")) return false;
    for (size_t i = 0; i < desc->callers.count; i++) {
        gas_caller_value caller;
        GASI_COPY_ITEM(&caller, desc->callers, i);
        if (!gasi_use_tag(world, caller.tag) ||
            !gasi_use_number(world, caller.value, "a caller value"))
            return false;
    }
    return true;
}

static bool use_duration(gas_world *world, const gasi_effect_def *def, gas_time duration) {
    if (def->lasting)
        return duration == GAS_FOREVER || gasi_use_duration(world, duration, "the duration");
    gasi_fail(world, GAS_ERROR_INVALID, "effect '%s' is instant, so it takes no duration",
              def->def.name);
    return false;
}

/* Gives the source, or NULL with the error set. */
GASI_ALWAYS_INLINE gasi_actor *use_desc(gas_world *world, const gasi_effect_def *def,
                                        const gas_apply_desc *desc, gasi_actor *fallback,
                                        double *level) {
    if (!gasi_use_level(world, desc->level, desc->zero_level, level) ||
        (desc->callers.count && !use_callers(world, desc)) ||
        (desc->tags && !gasi_use_container(world, desc->tags)) ||
        (desc->duration && !use_duration(world, def, desc->duration)) ||
        !gasi_use_def_or_none(world, GAS_KIND_ABILITY, desc->ability.id) ||
        (desc->context && !gasi_use_context(world, desc->context)))
        return NULL;
    return desc->source.id || !fallback->handle.id ? gasi_use_actor(world, desc->source) : fallback;
}

static bool take_callers(gasi_application *app, const gas_apply_desc *desc) {
    gasi_extra *extra = gasi_add_extras(app->world, &app->spec, desc->callers.count);
    if (!extra) return false;
    const gasi_station *station = app->world->station;
    const uint8_t audience = station && station->relaying && app->target
                                 ? gasi_audience_of_relayed(app->world, app->target->handle)
                                 : GAS_FOR_EVERYONE;
    for (size_t i = 0; i < desc->callers.count; i++) {
        gas_caller_value caller;
        GASI_COPY_ITEM(&caller, desc->callers, i);
        *extra++ = (gasi_extra){GASI_EXTRA_CALLER, caller.tag.id, .audience = audience,
                                .value = caller.value};
    }
    return true;
}

static bool take_tags(gasi_application *app, gasi_extra_kind kind, const gas_tag_container *tags) {
    gasi_extra *extras = gasi_add_extras(app->world, &app->spec, tags->count);
    for (size_t i = 0; extras && i < tags->count; i++)
        extras[i] = (gasi_extra){(uint8_t)kind, .tag = gas_tags_at(tags, i).id};
    return extras;
}

GASI_ALWAYS_INLINE bool take_desc(gasi_application *app, const gas_apply_desc *desc, double level,
                                  const gas_tag_container *ability_tags) {
    app->spec.level = level;
    app->spec.stacks = desc->stacks ? desc->stacks : 1;
    app->spec.duration = desc->duration;
    app->spec.ability = desc->ability;
    app->spec.context = desc->context;
    if ((desc->callers.count && !take_callers(app, desc)) ||
        (desc->tags && !take_tags(app, GASI_EXTRA_TAG, desc->tags)) ||
        (ability_tags && !take_tags(app, GASI_EXTRA_ABILITY_TAG, ability_tags)))
        return false;
    gasi_capture(app, GAS_OF_SOURCE);
    return true;
}

static void clear_outcome(gas_outcome *outcome) {
    if (outcome) memset(outcome, 0, offsetof(gas_outcome, attributes));
}

GASI_ALWAYS_INLINE bool begin_application(gas_world *world, const gasi_effect_def *def,
                                          gasi_actor *sender, gasi_actor *target) {
    return (!def->lasting || gasi_prepare_record(world, target, GASI_EFFECTS, def->def.layouts)) &&
           gasi_begin_even_on_proxy(world, sender ? sender : target);
}

GASI_NOINLINE static gas_status apply_in_full(gas_world *world, const gasi_effect_def *def,
                                              gasi_actor *sender, gasi_actor *target,
                                              const gas_apply_desc *desc, double level,
                                              const gas_tag_container *ability_tags,
                                              gas_outcome *outcome) {
    gasi_application app;
    if (!gasi_start(&app, world, def, sender, target) ||
        !take_desc(&app, desc, level, ability_tags))
        return gasi_end(world, GAS_OK);
    app.outcome = outcome;
    return gasi_end_application(&app, gasi_apply(&app));
}

GASI_ALWAYS_INLINE gas_status apply(gas_world *world, gas_actor target, gas_effect effect,
                                    const gas_apply_desc *desc,
                                    const gas_tag_container *ability_tags, gas_outcome *outcome) {
    double level;
    clear_outcome(outcome);
    gasi_actor *actor = gasi_use_actor(world, target);
    const gasi_effect_def *def = actor ? gasi_use_def(world, GAS_KIND_EFFECT, effect.id) : NULL;
    if (!desc) desc = &DEFAULTS;
    gasi_actor *sender = def ? use_desc(world, def, desc, actor, &level) : NULL;
    if (!sender || !begin_application(world, def, sender, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_APPLY, target, effect.id, APPLICATION_OF(desc));
    if (!gasi_lands_plainly(world, def, sender, actor))
        return apply_in_full(world, def, sender, actor, desc, level, ability_tags, outcome);
    gasi_apply_plain(world, actor,
                     &(gasi_spec){def, sender->handle, level, desc->ability, .stacks = 1,
                                  .context = desc->context},
                     outcome);
    return gasi_end(world, GAS_OK);
}

gas_status gas_apply(gas_world *world, gas_actor target, gas_effect effect,
                     const gas_apply_desc *desc, gas_outcome *outcome) {
    return apply(world, target, effect, desc, NULL, outcome);
}

gas_status gasi_apply_for_ability(gas_world *world, gas_actor target, gas_effect effect,
                                  const gas_apply_desc *desc, const gas_tag_container *ability_tags,
                                  gas_outcome *outcome) {
    return apply(world, target, effect, desc, ability_tags, outcome);
}

/* ---- Kept specs ---- */

static double *numbers_of(const gasi_instance *kept) {
    return (double *)(kept + 1);
}

static gasi_instance *use_kept(gas_world *world, gas_effect_spec spec) {
    return gasi_use_record(world, GASI_EFFECT_SPECS, spec.actor, spec.serial, "effect spec");
}

/* Replaces any that the spec has. */
static void snapshot_source_tags(gasi_application *app) {
    const gasi_spec old = app->spec;
    const size_t held = gasi_count(app->world, app->sender, GASI_TAGS);
    app->spec.extra_count = 0;
    gasi_extra *extras = gasi_add_extras(app->world, &app->spec, old.extra_count + held);
    if (!extras) return;
    size_t count = 0;
    for (size_t i = 0; i < old.extra_count; i++)
        if (old.extras[i].kind != GASI_EXTRA_SOURCE_TAG) extras[count++] = old.extras[i];
    const gasi_tag_row *rows = gasi_rows(app->world, app->sender, GASI_TAGS);
    for (size_t i = 0; i < held; i++)
        extras[count++] = (gasi_extra){GASI_EXTRA_SOURCE_TAG, .tag = rows[i].tag};
    app->spec.extra_count = count;
}

/* Ends the call. */
static gas_effect_spec keep(const gasi_application *app, gasi_actor *owner) {
    gas_world *world = app->world;
    const gasi_effect_def *def = app->spec.def;
    gasi_instance *kept = world->failed
                              ? NULL
                              : gasi_record_create(world, owner, GASI_EFFECT_SPECS, &def->def,
                                                   &def->def.layouts[GASI_SPEC_LAYOUT]);
    const gas_effect_spec handle = {owner->handle, kept ? kept->record.serial : 0};
    if (kept) {
        gasi_store_spec(world, kept, &app->spec);
        kept->stacks = app->spec.stacks;
        kept->duration = app->spec.duration;
        for (const gasi_term *term = def->needs.captures; term; term = term->next)
            if (term->of == GAS_OF_SOURCE)
                numbers_of(kept)[term->capture] = app->numbers[term->capture];
        gasi_index_captures(world, owner, GASI_EFFECT_SPECS, kept, true);
    }
    return gasi_end(world, GAS_OK) == GAS_OK ? handle : (gas_effect_spec){{0}, 0};
}

static bool begin_keeping(gas_world *world, const gasi_effect_def *def, gasi_actor *owner) {
    return gasi_prepare_record(world, owner, GASI_EFFECT_SPECS,
                               &def->def.layouts[GASI_SPEC_LAYOUT]) &&
           (owner->handle.id ? gasi_begin(world, owner) : gasi_begin(world, NULL));
}

static gas_effect_spec make_spec(gas_world *world, gas_actor owner, gas_effect effect,
                                 const gas_apply_desc *desc,
                                 const gas_tag_container *ability_tags) {
    double level;
    gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    const gasi_effect_def *def = actor ? gasi_use_def(world, GAS_KIND_EFFECT, effect.id) : NULL;
    if (!desc) desc = &DEFAULTS;
    gasi_actor *sender = def ? use_desc(world, def, desc, actor, &level) : NULL;
    if (!sender || !begin_keeping(world, def, actor)) return (gas_effect_spec){{0}, 0};
    GASI_RECORD(world, GASI_DO_MAKE_SPEC, owner, effect.id, APPLICATION_OF(desc));
    gasi_application app;
    if (gasi_start(&app, world, def, sender, NULL) && take_desc(&app, desc, level, ability_tags))
        snapshot_source_tags(&app);
    return keep(&app, actor);
}

gas_effect_spec gas_make_effect_spec(gas_world *world, gas_actor owner, gas_effect effect,
                                     const gas_apply_desc *desc) {
    return make_spec(world, owner, effect, desc, NULL);
}

gas_effect_spec gasi_make_spec_for_ability(gas_world *world, gas_actor owner, gas_effect effect,
                                           const gas_apply_desc *desc,
                                           const gas_tag_container *ability_tags) {
    return make_spec(world, owner, effect, desc, ability_tags);
}

static bool start_from_kept(gasi_application *app, gas_world *world, const gasi_instance *kept,
                            gasi_actor *target) {
    const gasi_effect_def *def = gasi_effect_def_of(world, kept);
    if (!gasi_start(app, world, def, gasi_actor_of(world, kept->source), target)) return false;
    gasi_view_spec(world, kept, &app->spec, &app->view);
    memcpy(app->numbers, numbers_of(kept), def->needs.capture_count * sizeof(double));
    app->kept = true;
    return true;
}

gas_effect_spec gas_clone_effect_spec(gas_world *world, gas_actor owner, gas_effect_spec spec,
                                      gas_actor source) {
    gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    const gasi_instance *kept = actor ? use_kept(world, spec) : NULL;
    if (!kept || (source.id && !gasi_use_actor(world, source)) ||
        !begin_keeping(world, gasi_effect_def_of(world, kept), actor))
        return (gas_effect_spec){{0}, 0};
    GASI_RECORD(world, GASI_DO_CLONE_SPEC, spec.actor, .serial = spec.serial, .target = owner,
                .source = source);
    gasi_application app;
    gasi_actor *sender = gasi_actor_of(world, source);
    if (start_from_kept(&app, world, kept, NULL) && sender) {
        app.spec.source = source;
        app.sender = sender;
        gasi_capture(&app, GAS_OF_SOURCE);
        snapshot_source_tags(&app);
    }
    return keep(&app, actor);
}

gas_status gas_apply_effect_spec(gas_world *world, gas_actor target, gas_effect_spec spec,
                                 const gas_target *hit, gas_outcome *outcome) {
    clear_outcome(outcome);
    gasi_actor *actor = gasi_use_actor(world, target);
    const gasi_instance *kept = actor ? use_kept(world, spec) : NULL;
    if (!kept || !gasi_use_targets(world, (gas_targets){hit, hit != NULL}) ||
        !begin_application(world, gasi_effect_def_of(world, kept),
                           gasi_actor_of(world, kept->source), actor))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_APPLY_SPEC, spec.actor, .serial = spec.serial, .target = target,
                .targets = {hit, hit != NULL});
    gasi_application app;
    if (!start_from_kept(&app, world, kept, actor)) return gasi_end(world, GAS_OK);
    if (hit) {
        if (!app.spec.context) app.view = (gas_context){.causer = 0};
        app.view.hit = hit;
        app.spec.context = &app.view;
    }
    app.outcome = outcome;
    return gasi_end_application(&app, gasi_apply(&app));
}

void gasi_release_spec(gas_world *world, gasi_actor *owner, gasi_instance *kept) {
    gasi_index_captures(world, owner, GASI_EFFECT_SPECS, kept, false);
    gasi_record_end(world, owner, GASI_EFFECT_SPECS, &kept->record);
}

gas_status gas_release_effect_spec(gas_world *world, gas_effect_spec spec) {
    gasi_instance *kept = use_kept(world, spec);
    if (!kept || !gasi_begin_even_on_proxy(world, gasi_owner_of(world, &kept->record)))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_RELEASE_SPEC, spec.actor, .serial = spec.serial);
    gasi_release_spec(world, gasi_owner_of(world, &kept->record), kept);
    return gasi_end(world, GAS_OK);
}

bool gas_effect_spec_exists(const gas_world *world, gas_effect_spec spec) {
    return gasi_record_of(world, GASI_EFFECT_SPECS, spec.actor, spec.serial);
}

gas_effect_spec gas_next_effect_spec(gas_world *world, gas_actor owner, gas_effect_spec after) {
    const gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    const gasi_record *next =
        actor ? gasi_record_after(world, actor, GASI_EFFECT_SPECS, after.serial) : NULL;
    return next ? (gas_effect_spec){owner, next->serial} : (gas_effect_spec){{0}, 0};
}
