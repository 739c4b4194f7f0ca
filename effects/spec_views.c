/* Moving a spec between its view and a record. */
#include "effects/application.h"

#include "effects/loading.h"
#include "world/contexts.h"

static GASI_LAYOUT(EXTRA, gasi_extra,
                   GASI_PLAIN(gasi_extra, kind, UINT, GASI_WITHIN(0, GASI_EXTRA_ABILITY_TAG)),
                   GASI_SPECIAL(gasi_extra, tag, TAG_ID, .flags = GASI_VITAL),
                   GASI_SYMBOL(gasi_extra, modifier, &GASI_MODIFIER_SYMBOLS,
                               .flags = GASI_VITAL | GASI_DERIVED),
                   GASI_PLAIN(gasi_extra, value, FLOAT), GASI_AUDIENCE(gasi_extra, audience));
static GASI_LAYOUT(EXTRAS, gasi_extras, GASI_ROWS(gasi_extras, items, &EXTRA),
                   GASI_BOX(gasi_extras, context, NULL));

#define INSTANCE_FIELDS                                                                            \
    GASI_PLAIN(gasi_instance, stacks, UINT), GASI_PLAIN(gasi_instance, source, ACTOR),             \
        GASI_PLAIN(gasi_instance, level, FLOAT),                                                   \
        GASI_PLAIN(gasi_instance, duration, TIME, GASI_WITHIN(GAS_FOREVER, GAS_TIME_MAX)),         \
        GASI_ID(gasi_instance, ability, ABILITY, .flags = GASI_DERIVED),                           \
        GASI_BOX(gasi_instance, extras, &EXTRAS)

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

void gasi_view_spec(const gas_world *world, const gasi_instance *instance, gasi_spec *spec,
                    gas_context *view) {
    *spec = (gasi_spec){gasi_effect_def_of(world, instance),
                        instance->source,
                        instance->level,
                        {gasi_handle_at(world->defs, GAS_KIND_ABILITY, instance->ability)},
                        instance->stacks,
                        .duration = instance->duration};
    if (!instance->extras) return;
    const gasi_extras *extras = gasi_at(&world->heap, instance->extras);
    spec->extras = gasi_vec_items(&world->heap, &extras->items);
    spec->extra_count = extras->items.count;
    spec->context = gasi_view_context(world, extras->context, view);
}

void gasi_view_effect(gasi_application *app, gas_world *world, gasi_actor *actor,
                      gasi_effect *effect) {
    gasi_zero(&app->world,
              offsetof(gasi_application, first_change) - offsetof(gasi_application, world));
    gasi_view_spec(world, &effect->instance, &app->spec, &app->view);
    app->world = world;
    app->target = actor;
    app->sender =
        app->spec.source.id == actor->handle.id ? actor : gasi_actor_of(world, app->spec.source);
    app->numbers = gasi_numbers_of(effect);
}

void gasi_view_kept(gasi_application *app, gas_world *world, gasi_instance *kept) {
    *app = (gasi_application){.world = world,
                              .sender = gasi_actor_of(world, kept->source),
                              .numbers = (double *)(kept + 1)};
    gasi_view_spec(world, kept, &app->spec, &app->view);
}

static gasi_ref store_extras(gas_world *world, const gasi_spec *spec) {
    const gasi_ref box = gasi_make_box(world, sizeof(gasi_extras));
    if (!box) return 0;
    gasi_extras *extras = gasi_at(&world->heap, box);
    extras->context = gasi_store_context(world, spec->context);
    gasi_store_rows(world, &extras->items, spec->extras, spec->extra_count, sizeof(gasi_extra));
    return box;
}

void gasi_store_spec(gas_world *world, gasi_instance *instance, const gasi_spec *spec) {
    const gasi_ref extras = spec->extra_count || spec->context ? store_extras(world, spec) : 0;
    if (instance->extras) gasi_free_fields(world, &GASI_INSTANCE, instance);
    instance->extras = extras;
    instance->source = spec->source;
    instance->level = spec->level;
    instance->ability = gasi_id_of(spec->ability.id);
}

gasi_extra *gasi_add_extras(gas_world *world, gasi_spec *spec, size_t count) {
    gasi_extra *extras = gasi_scratch(world, (spec->extra_count + count) * sizeof *extras);
    if (!extras) return NULL;
    if (spec->extra_count) memcpy(extras, spec->extras, spec->extra_count * sizeof *extras);
    spec->extras = extras;
    spec->extra_count += count;
    return extras + spec->extra_count - count;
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

bool gasi_ability_has(const gasi_application *app, gas_tag range) {
    const gasi_def *ability = gasi_def_of(app->world->defs, GAS_KIND_ABILITY, app->spec.ability.id);
    return (ability && gasi_tags_has(ability->tags, range)) ||
           gasi_find_extra(&app->spec, GASI_EXTRA_ABILITY_TAG, range);
}

bool gasi_spec_matches(const gasi_spec *spec, const gas_query *query) {
    return gasi_query_test(query, gasi_spec_has, spec);
}
