/* An effect's spec: moving one between its view and a record, and the specs that a game keeps to
 * apply later. */
#include "effects/application.h"

#include "effects/apply.h"
#include "effects/attributes.h"
#include "effects/hits.h"
#include "effects/loading.h"
#include "world/boxes.h"
#include "world/journal.h"
#include "world/tag_counts.h"

static GASI_LAYOUT(EXTRA, gasi_extra,
                   GASI_PLAIN(gasi_extra, kind, UINT, GASI_WITHIN(0, GASI_EXTRA_SECONDARY)),
                   GASI_SPECIAL(gasi_extra, tag, TAG_ID, .flags = GASI_VITAL),
                   GASI_SYMBOL(gasi_extra, modifier, &GASI_MODIFIER_SYMBOLS,
                               .flags = GASI_VITAL | GASI_DERIVED),
                   GASI_PLAIN(gasi_extra, value, FLOAT), GASI_AUDIENCE(gasi_extra, audience));
static GASI_LAYOUT(EXTRAS, gasi_extras, GASI_ROWS(gasi_extras, items, &EXTRA),
                   GASI_BOX(gasi_extras, context, NULL));

static void free_extras(gas_world *world, gasi_ref *box) {
    gasi_free_box(world, &EXTRAS, box);
}

#define INSTANCE_FIELDS                                                                            \
    GASI_PLAIN(gasi_instance, stacks, UINT), GASI_PLAIN(gasi_instance, source, ACTOR),             \
        GASI_PLAIN(gasi_instance, level, FLOAT),                                                   \
        GASI_PLAIN(gasi_instance, duration, TIME, GASI_WITHIN(GAS_FOREVER, GAS_TIME_MAX)),         \
        GASI_ID(gasi_instance, ability, ABILITY, .flags = GASI_DERIVED),                           \
        GASI_BOX(gasi_instance, extras, &EXTRAS, .free_box = free_extras)

GASI_LAYOUT(GASI_INSTANCE, gasi_instance, INSTANCE_FIELDS);

static const gasi_field EFFECT_FIELDS[] = {
    INSTANCE_FIELDS,
    GASI_PLAIN(gasi_instance, inhibited, BOOL),
    GASI_PLAIN(gasi_instance, duration_given, BOOL, GASI_PRIVATE),
    GASI_PLAIN(gasi_effect, period, TIME, GASI_WITHIN(0, GAS_TIME_MAX)),
    GASI_PLAIN(gasi_effect, surplus, UINT),
    GASI_PLAIN(gasi_effect, loans, UINT),
    GASI_SPECIAL(gasi_effect, expiry, TIMER),
    GASI_SPECIAL(gasi_effect, tick, TIMER),
    {.name = "order",
     .offset = offsetof(gasi_effect, expiry.order),
     .size = sizeof(uint64_t),
     .type = GASI_FIELD_LOCAL}};
const gasi_layout GASI_EFFECT = {offsetof(gasi_effect, numbers), GASI_COUNT(EFFECT_FIELDS),
                                 EFFECT_FIELDS};

const gasi_effect_def GASI_NO_EFFECT = {.def.name = ""};

GASI_ALWAYS_INLINE const gasi_extras *view_items(const gas_world *world,
                                                 const gasi_instance *instance, gasi_spec *spec) {
    const gasi_extras *extras = gasi_at(&world->heap, instance->extras);
    spec->extra_count = extras->items.count;
    spec->extras = spec->extra_count ? gasi_vec_items(&world->heap, &extras->items) : NULL;
    return extras;
}

void gasi_view_extras(const gas_world *world, const gasi_instance *instance, gasi_spec *spec,
                      gas_context *view) {
    const gasi_ref box = view_items(world, instance, spec)->context;
    spec->context = box ? gasi_unpack_context(world, gasi_at(&world->heap, box), view) : NULL;
}

void gasi_view_and_share_extras(gas_world *world, const gasi_instance *instance, gasi_spec *spec,
                                gas_context *view) {
    const gasi_extras *extras = view_items(world, instance, spec);
    spec->context =
        extras->context ? gasi_share_stored_context(world, extras->context, view) : NULL;
}

void gasi_share_context_slowly(gas_world *world, gasi_spec *spec) {
    spec->context = gasi_share_context(world, spec->context);
}

void gasi_view_spec(const gas_world *world, const gasi_instance *instance, gasi_spec *spec,
                    gas_context *view) {
    gasi_view_spec_as(world, gasi_effect_def_of(world, instance), instance, spec, view);
}

void gasi_view_effect(gasi_application *app, gas_world *world, gasi_actor *actor,
                      gasi_effect *effect) {
    const gas_actor source = effect->instance.source;
    gasi_actor *sender = source.id == actor->handle.id ? actor : gasi_actor_of(world, source);
    gasi_clear_application(app, world, sender, actor);
    app->numbers = gasi_numbers_of(effect);
    app->guesses = effect->instance.guesses;
    gasi_view_spec_as(world, gasi_effect_def_of(world, &effect->instance), &effect->instance,
                      &app->spec, &app->view);
}

void gasi_view_kept(gasi_application *app, gas_world *world, gasi_instance *kept) {
    *app = (gasi_application){.world = world,
                              .sender = gasi_actor_of(world, kept->source),
                              .numbers = (double *)(kept + 1),
                              .guesses = kept->guesses};
    gasi_view_spec(world, kept, &app->spec, &app->view);
}

static gasi_ref store_extras(gas_world *world, const gasi_spec *spec) {
    const gasi_ref box = gasi_make_box(world, sizeof(gasi_extras));
    if (!box) return 0;
    gasi_extras *extras = gasi_at(&world->heap, box);
    extras->context = gasi_store_context(world, spec->context);
    if (spec->extra_count)
        gasi_store_rows(world, &extras->items, spec->extras, spec->extra_count, sizeof(gasi_extra));
    return box;
}

void gasi_store_extras(gas_world *world, gasi_instance *instance, const gasi_spec *spec) {
    const gasi_ref extras = spec->extra_count || spec->context ? store_extras(world, spec) : 0;
    if (instance->extras) gasi_free_fields(world, &GASI_INSTANCE, instance);
    instance->extras = extras;
}

gasi_extra *gasi_add_extras(gas_world *world, gasi_spec *spec, size_t count) {
    gasi_extra *extras = gasi_scratch(world, (spec->extra_count + count) * sizeof *extras);
    if (!extras) return NULL;
    if (spec->extra_count) memcpy(extras, spec->extras, spec->extra_count * sizeof *extras);
    spec->extras = extras;
    spec->extra_count += count;
    return extras + spec->extra_count - count;
}

void gasi_add_extra_tags(gas_world *world, gasi_spec *spec, gasi_tags tags) {
    gasi_extra *extras = tags.count ? gasi_add_extras(world, spec, tags.count) : NULL;
    for (size_t i = 0; extras && i < tags.count; i++)
        extras[i] = (gasi_extra){GASI_EXTRA_TAG, .tag = tags.items[i].id};
}

void gasi_mark_passing(gasi_application *app, gas_tag tag) {
    if (gasi_find_extra(&app->spec, GASI_EXTRA_TAG, (gas_tag){tag.id, 1, 0})) return;
    gasi_extra *mark = gasi_add_extras(app->world, &app->spec, 1);
    if (mark) *mark = (gasi_extra){GASI_EXTRA_TAG, .tag = tag.id};
    if (app->hit) app->hit->shown.tags = NULL;
}

/* The last, so that a caller value given twice has the later one's value. */
const gasi_extra *gasi_find_extra(const gasi_spec *spec, gasi_extra_kind kind, gas_tag range) {
    for (size_t i = spec->extra_count; i--;)
        if (spec->extras[i].kind == kind &&
            gas_tag_matches((gas_tag){.id = spec->extras[i].tag}, range))
            return &spec->extras[i];
    return NULL;
}

double gasi_caller_value(const gasi_spec *spec, gas_tag tag, double fallback) {
    const gasi_extra *caller = gasi_find_extra(spec, GASI_EXTRA_CALLER, (gas_tag){tag.id, 1, 0});
    return caller ? caller->value : fallback;
}

bool gasi_spec_has(const void *spec, gas_tag range) {
    return gasi_tags_has(((const gasi_spec *)spec)->def->def.tags, range) ||
           gasi_find_extra(spec, GASI_EXTRA_TAG, range);
}

gasi_tags gasi_tags_of_spec(gas_world *world, const gasi_spec *spec) {
    const gasi_tags own = spec->def->def.tags;
    if (!spec->extra_count) return own;
    gas_tag *tags = gasi_scratch(world, (own.count + spec->extra_count) * sizeof *tags);
    if (!tags) return own;
    size_t count = 0;
    for (; count < own.count; count++)
        tags[count] = own.items[count];
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_TAG)
            tags[count++] = gasi_tag_at(world, spec->extras[i].tag);
    return (gasi_tags){tags, count};
}

bool gasi_ability_has(const gasi_application *app, gas_tag range) {
    const gasi_def *ability = gasi_def_of(app->world->defs, GAS_KIND_ABILITY, app->spec.ability.id);
    return (ability && gasi_tags_has(ability->tags, range)) ||
           gasi_find_extra(&app->spec, GASI_EXTRA_ABILITY_TAG, range);
}

bool gasi_spec_matches(const gasi_spec *spec, const gas_query *query) {
    return gasi_query_test(query, gasi_spec_has, spec);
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
    gasi_instance *kept = world->failed || !app->numbers
                              ? NULL
                              : gasi_record_create(world, owner, GASI_EFFECT_SPECS, &def->def,
                                                   &def->def.layouts[GASI_SPEC_LAYOUT]);
    const gas_effect_spec handle = {owner->handle, kept ? kept->record.serial : 0};
    if (kept) {
        gasi_store_spec(world, kept, &app->spec);
        kept->stacks = app->spec.stacks;
        kept->duration = app->spec.duration;
        for (const gasi_term_list *each = def->needs.captures; each; each = each->next)
            if (each->term->side == GASI_SOURCE_SIDE)
                numbers_of(kept)[each->term->capture] = app->numbers[each->term->capture];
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
    if (!desc) desc = &GASI_APPLY_DEFAULTS;
    gasi_actor *sender = def ? gasi_use_apply_desc(world, def, desc, actor, &level) : NULL;
    if (!sender || !begin_keeping(world, def, actor)) return (gas_effect_spec){{0}, 0};
    GASI_RECORD(world, GASI_DO_MAKE_SPEC, owner, effect.id, GASI_APPLICATION_OF(desc));
    gasi_application app;
    if (gasi_start(&app, world, def, sender, NULL) &&
        gasi_take_apply_desc(&app, desc, level, ability_tags))
        snapshot_source_tags(&app);
    if (def->may_hit) gasi_remember_occasion(world, &app.spec);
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

void gasi_make_spec_like(const gasi_application *model, const gasi_effect_def *def,
                         gasi_actor *owner) {
    gas_world *world = model->world;
    if (!gasi_begin(world, NULL)) return;
    gasi_application app;
    if (gasi_start(&app, world, def, gasi_actor_of(world, model->spec.source), NULL)) {
        app.spec = model->spec;
        app.spec.def = def;
        app.spec.stacks = 1;
        app.spec.duration = 0;
        gasi_capture(&app, GAS_OF_SOURCE);
        if (app.sender) snapshot_source_tags(&app);
    }
    if (def->may_hit) gasi_remember_occasion(world, &app.spec);
    keep(&app, owner);
}

static bool start_from_kept(gasi_application *app, gas_world *world, const gasi_instance *kept,
                            gasi_actor *target) {
    const gasi_effect_def *def = gasi_effect_def_of(world, kept);
    if (!gasi_start(app, world, def, gasi_actor_of(world, kept->source), target)) return false;
    gasi_view_spec(world, kept, &app->spec, &app->view);
    memcpy(app->numbers, numbers_of(kept), def->needs.capture_count * sizeof(double));
    app->kept = true;
    if (def->needs.captures_drift) gasi_recapture(app, GASI_TIME_TOPIC, true);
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
    gasi_clear_outcome(outcome);
    gasi_actor *actor = gasi_use_actor(world, target);
    const gasi_instance *kept = actor ? use_kept(world, spec) : NULL;
    if (!kept || !gasi_use_targets(world, (gas_targets){hit, hit != NULL}) ||
        !gasi_begin_application(world, gasi_effect_def_of(world, kept),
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
