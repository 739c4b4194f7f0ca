/* Keeps an actor's index of lasting modifiers in step with its effects. */
#include "effects/attributes.h"

#include "world/tag_counts.h"

GASI_ALWAYS_INLINE gasi_modifier_row row_for(const gasi_application *app, const gasi_effect *effect,
                                             uint32_t index) {
    const gasi_effect_def *def = app->spec.def;
    const gasi_modifier *modifier = &def->modifiers[index];
    const double *numbers = gasi_numbers_of(effect);
    unsigned flags = effect->instance.inhibited ? GASI_OFF_INHIBITED : 0;
    if (modifier->if_spec) flags |= GASI_IF_SPEC;
    if (modifier->if_source && numbers[modifier->if_source->capture] == 0) flags |= GASI_OFF_SOURCE;
    if (modifier->if_target && !gasi_matches_without(app->world, app->target, modifier->if_target,
                                                     gasi_own_tags(def, effect)))
        flags |= GASI_OFF_TARGET;
    const double magnitude = numbers[def->needs.capture_count + index];
    return (gasi_modifier_row){modifier->key,
                               gasi_stacked(modifier->op, magnitude, effect->instance.stacks),
                               effect->instance.record.self,
                               (uint16_t)index,
                               modifier->op,
                               (uint8_t)flags};
}

/* The place after the last row with this key. */
static size_t upper_bound(const gasi_modifier_row *rows, size_t count, uint64_t key) {
    return gasi_modifier_place(rows, count, key + 1);
}

GASI_ALWAYS_INLINE size_t place_of(const gasi_application *app, gasi_ref effect, uint32_t index) {
    const gasi_modifier_row *rows = gasi_rows(app->world, app->target, GASI_MODIFIERS);
    size_t place = upper_bound(rows, gasi_count(app->world, app->target, GASI_MODIFIERS),
                               app->spec.def->modifiers[index].key) -
                   1;
    while (rows[place].effect != effect || rows[place].index != index)
        place--;
    return place;
}

void gasi_index_modifiers(const gasi_application *app, const gasi_effect *effect) {
    gas_world *world = app->world;
    gasi_vec *rows = &app->target->lists[GASI_MODIFIERS];
    for (uint32_t i = 0; i < app->spec.def->modifier_count; i++) {
        const gasi_modifier_row row = row_for(app, effect, i);
        const size_t place = upper_bound(gasi_vec_items(&world->heap, rows), rows->count, row.key);
        gasi_modifier_row *added = gasi_insert(world, rows, place, sizeof row);
        if (!added) return;
        *added = row;
        /* At once, as a capture may work the value out before the attribute has its turn. */
        gasi_attribute_row *attribute =
            gasi_attribute_of(world, app->target, app->spec.def->modifiers[i].attribute);
        if (attribute) attribute->modified = true;
    }
}

void gasi_update_modifiers(const gasi_application *app, gasi_effect *effect) {
    if (!app->spec.def->lasting_modifiers || app->world->failed) return;
    gasi_modifier_row *rows = gasi_rows(app->world, app->target, GASI_MODIFIERS);
    bool changed = false;
    for (uint32_t i = 0; i < app->spec.def->modifier_count; i++) {
        const gasi_modifier_row row = row_for(app, effect, i);
        gasi_modifier_row *old = &rows[place_of(app, row.effect, i)];
        changed = changed || old->value != row.value || old->flags != row.flags;
        *old = row;
    }
    if (changed) gasi_recompute_modified(app);
}

bool gasi_modifiers_are_current(gas_world *world, gasi_actor *actor) {
    const gasi_modifier_row *rows = gasi_rows(world, actor, GASI_MODIFIERS);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_MODIFIERS); i++) {
        gasi_effect *effect = gasi_at(&world->heap, rows[i].effect);
        if (effect->instance.record.self != rows[i].effect || (i && rows[i - 1].key > rows[i].key))
            return false;
        gasi_application app;
        gasi_view_effect(&app, world, actor, effect);
        const gasi_modifier_row row = row_for(&app, effect, rows[i].index);
        if (row.key != rows[i].key || row.value != rows[i].value || row.flags != rows[i].flags)
            return false;
    }
    return true;
}

void gasi_remove_modifiers(const gasi_application *app, gasi_ref self) {
    /* What depends on a destroyed actor keeps its last value. */
    if (!app->spec.def->lasting_modifiers || app->target->dying || app->world->failed) return;
    for (uint32_t i = app->spec.def->modifier_count; i--;)
        gasi_vec_remove(&app->world->heap, &app->target->lists[GASI_MODIFIERS],
                        place_of(app, self, i), sizeof(gasi_modifier_row));
    gasi_recompute_modified(app);
}
