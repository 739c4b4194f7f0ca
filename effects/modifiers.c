/* Lasting modifiers: an actor's index of them, which is kept in step with its effects, and the
 * values that they give its attributes. */
#include "effects/attributes.h"

#include "effects/numbers.h"
#include "effects/pools.h"
#include "world/tag_counts.h"

static void recompute_modified(gas_world *world, gasi_actor *actor, const gasi_spec *spec);

static bool target_meets(const gas_world *world, const gasi_actor *actor,
                         const gasi_effect_def *def, const gasi_effect *effect,
                         const gasi_modifier *modifier) {
    if (modifier->verdict) return effect->numbers[modifier->verdict->capture] != 0;
    return gasi_matches_without(world, actor, modifier->if_target, gasi_own_tags(def, effect));
}

/* For one that has a condition, or can be spent. */
GASI_NOINLINE static void qualify(gas_world *world, const gasi_actor *actor,
                                  const gasi_effect_def *def, const gasi_effect *effect,
                                  gasi_modifier_row *row) {
    const gasi_modifier *modifier = &def->modifiers[row->index];
    if (modifier->is_choosy) row->flags |= GASI_IF_SPEC;
    if (modifier->if_source && effect->numbers[modifier->if_source->capture] == 0)
        row->flags |= GASI_OFF_SOURCE;
    if (modifier->if_target && !target_meets(world, actor, def, effect, modifier))
        row->flags |= GASI_OFF_TARGET;
    if (modifier->can_be_spent) row->value = gasi_less_spent(world, effect, row->index, row->value);
}

GASI_ALWAYS_INLINE void write_row(gas_world *world, const gasi_actor *actor,
                                  const gasi_effect_def *def, const gasi_effect *effect,
                                  uint32_t index, gasi_modifier_row *row) {
    const gasi_modifier *modifier = &def->modifiers[index];
    const double magnitude = effect->numbers[def->needs.capture_count + index];
    *row = (gasi_modifier_row){modifier->key,
                               gasi_stacked(modifier, magnitude, effect->instance.stacks),
                               effect->instance.record.self,
                               (uint16_t)index,
                               modifier->op,
                               effect->instance.inhibited ? GASI_OFF_INHIBITED : 0};
    if (GASI_UNLIKELY(modifier->is_qualified)) qualify(world, actor, def, effect, row);
}

/* The place after the last row with this key. */
GASI_ALWAYS_INLINE size_t upper_bound(const gasi_modifier_row *rows, size_t count, uint64_t key) {
    return gasi_modifier_place(rows, count, key + 1);
}

GASI_ALWAYS_INLINE gasi_modifier_row *row_of(gasi_modifier_row *rows, size_t count,
                                             const gasi_effect_def *def, gasi_ref effect,
                                             uint32_t index) {
    gasi_modifier_row *row = rows + upper_bound(rows, count, def->modifiers[index].key) - 1;
    while (row->effect != effect || row->index != index)
        row--;
    return row;
}

GASI_ALWAYS_INLINE void index_modifiers(gas_world *world, gasi_actor *actor,
                                        const gasi_effect_def *def, const gasi_effect *effect) {
    gasi_vec *list = &actor->lists[GASI_MODIFIERS];
    if (!gasi_vec_reserve(&world->heap, list, def->modifier_count, sizeof(gasi_modifier_row))) {
        gasi_no_memory(world);
        return;
    }
    gasi_modifier_row *rows = gasi_vec_items(&world->heap, list);
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        const gasi_modifier *modifier = &def->modifiers[i];
        gasi_modifier_row *row = rows + upper_bound(rows, list->count, modifier->key);
        gasi_open_gap(row, rows + list->count++, sizeof *row);
        write_row(world, actor, def, effect, i, row);
        /* At once, as a capture may work the value out before the attribute has its turn. */
        gasi_attribute_row *attribute = gasi_attribute_of(world, actor, modifier->attribute);
        if (attribute) attribute->modified = true;
    }
}

void gasi_index_modifiers(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                          const gasi_effect *effect) {
    index_modifiers(world, actor, def, effect);
}

void gasi_add_modifiers(gas_world *world, gasi_actor *actor, const gasi_spec *spec,
                        const gasi_effect *effect) {
    index_modifiers(world, actor, spec->def, effect);
    recompute_modified(world, actor, spec);
}

void gasi_update_modifiers(const gasi_application *app, gasi_effect *effect) {
    if (!app->spec.def->lasting_modifiers || app->world->failed) return;
    gasi_modifier_row *rows = gasi_rows(app->world, app->target, GASI_MODIFIERS);
    bool changed = false;
    for (uint32_t i = 0; i < app->spec.def->modifier_count; i++) {
        gasi_modifier_row row;
        write_row(app->world, app->target, app->spec.def, effect, i, &row);
        gasi_modifier_row *old = row_of(rows, gasi_count(app->world, app->target, GASI_MODIFIERS),
                                        app->spec.def, row.effect, i);
        changed = changed || old->value != row.value || old->flags != row.flags;
        *old = row;
    }
    if (changed) recompute_modified(app->world, app->target, &app->spec);
}

bool gasi_judge_modifiers(gasi_application *app, gasi_effect *effect, bool held) {
    const gasi_effect_def *def = app->spec.def;
    bool changed = false;
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        const gasi_modifier *modifier = &def->modifiers[i];
        if (!modifier->verdict) continue;
        const bool was_met = effect->numbers[modifier->verdict->capture] != 0;
        const double verdict = !held && gasi_target_meets_or(app, modifier->if_target,
                                                             gasi_own_tags(def, effect), was_met);
        changed = changed || verdict != effect->numbers[modifier->verdict->capture];
        effect->numbers[modifier->verdict->capture] = verdict;
    }
    if (changed) gasi_touch(app->world, app->target);
    return changed;
}

bool gasi_modifiers_are_current(gas_world *world, gasi_actor *actor) {
    const gasi_modifier_row *rows = gasi_rows(world, actor, GASI_MODIFIERS);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_MODIFIERS); i++) {
        gasi_effect *effect = gasi_at(&world->heap, rows[i].effect);
        if (effect->instance.record.self != rows[i].effect || (i && rows[i - 1].key > rows[i].key))
            return false;
        gasi_modifier_row row;
        write_row(world, actor, gasi_effect_def_of(world, &effect->instance), effect, rows[i].index,
                  &row);
        if (row.key != rows[i].key || row.value != rows[i].value || row.flags != rows[i].flags)
            return false;
    }
    return true;
}

void gasi_remove_modifiers(gas_world *world, gasi_actor *actor, const gasi_spec *spec,
                           gasi_ref self) {
    /* What depends on a destroyed actor keeps its last value. */
    if (actor->dying || world->failed) return;
    gasi_vec *list = &actor->lists[GASI_MODIFIERS];
    gasi_modifier_row *rows = gasi_vec_items(&world->heap, list);
    for (uint32_t i = spec->def->modifier_count; i--; list->count--)
        gasi_close_gap(row_of(rows, list->count, spec->def, self, i), rows + list->count,
                       sizeof *rows);
    recompute_modified(world, actor, spec);
}

/* ---- An attribute's value. It is always worked out from the base in one order, never undone. ----
 */

/* To the end of the index. */
GASI_ALWAYS_INLINE gasi_modifier_rows modifiers_from(const gas_world *world,
                                                     const gasi_actor *actor, uint32_t attribute) {
    gasi_modifier_row *rows = gasi_rows(world, actor, GASI_MODIFIERS);
    const size_t count = gasi_count(world, actor, GASI_MODIFIERS);
    return (gasi_modifier_rows){
        rows + gasi_modifier_place(rows, count, (uint64_t)attribute << GASI_KEY_ATTRIBUTE_SHIFT),
        rows + count};
}

static bool starts_with(gasi_modifier_rows rows, uint32_t attribute) {
    return rows.first < rows.end && rows.first->key >> GASI_KEY_ATTRIBUTE_SHIFT == attribute;
}

gasi_modifier_rows gasi_modifiers_on(const gas_world *world, const gasi_actor *actor,
                                     uint32_t attribute) {
    return (gasi_modifier_rows){modifiers_from(world, actor, attribute).first,
                                modifiers_from(world, actor, attribute + 1).first};
}

static const gasi_modifier *modifier_of(const gas_world *world, const gasi_modifier_row *row) {
    return &gasi_effect_def_of(world, gasi_at(&world->heap, row->effect))->modifiers[row->index];
}

bool gasi_modifier_counts(const gas_world *world, const gasi_modifier_row *row,
                          const gasi_reader *reader) {
    if (row->flags != GASI_IF_SPEC || !reader) return !row->flags;
    const gasi_modifier *modifier = modifier_of(world, row);
    if (modifier->number && !gasi_is_meant_for(modifier, reader)) return false;
    return !modifier->if_spec || gasi_query_test(modifier->if_spec, reader->has, reader->holder);
}

static double distance_from_neutral(const gasi_modifier_row *row) {
    return fabs(row->op == GAS_ADD || row->op == GAS_ADD_FINAL ? row->value : row->value - 1);
}

/* Takes the rest of `best`'s group off the front of `rows`, and returns the one that counts. */
static const gasi_modifier_row *best_of_group(const gas_world *world, const gasi_modifier_row *best,
                                              gasi_modifier_rows *rows, const gasi_reader *reader) {
    for (; rows->first < rows->end && rows->first->key == best->key; rows->first++)
        if (gasi_modifier_counts(world, rows->first, reader) &&
            distance_from_neutral(rows->first) > distance_from_neutral(best))
            best = rows->first;
    return best;
}

GASI_ALWAYS_INLINE gasi_channel_sum sum_channel(const gas_world *world, gasi_modifier_rows *rows,
                                                const gasi_reader *reader, bool *used) {
    const gasi_modifier_row *start = rows->first;
    const uint64_t channel = start->key >> GASI_KEY_CHANNEL_SHIFT;
    const gasi_modifier_row *override = NULL;
    double add = 0;
    double multiply = 0;
    double divide = 0;
    double compound = 1;
    double add_final = 0;
    while (rows->first < rows->end && rows->first->key >> GASI_KEY_CHANNEL_SHIFT == channel) {
        const gasi_modifier_row *row = rows->first++;
        if (GASI_UNLIKELY(row->flags) && !gasi_modifier_counts(world, row, reader)) continue;
        if (GASI_UNLIKELY(row->key != channel << GASI_KEY_CHANNEL_SHIFT))
            row = best_of_group(world, row, rows, reader);
        if (used) used[row - start] = true;
        if (row->op == GAS_ADD)
            add += row->value;
        else if (row->op == GAS_MULTIPLY)
            multiply += row->value - 1;
        else if (row->op == GAS_DIVIDE)
            divide += row->value - 1;
        else if (row->op == GAS_COMPOUND)
            compound *= row->value;
        else if (row->op == GAS_ADD_FINAL)
            add_final += row->value;
        else if (!override ||
                 modifier_of(world, row)->priority >= modifier_of(world, override)->priority)
            override = row;
    }
    for (const gasi_modifier_row *row = start; used && override && row < rows->first; row++)
        used[row - start] = row == override;
    return (gasi_channel_sum){add,
                              1 + multiply > 0 ? 1 + multiply : 0,
                              1 + divide > 1e-9 ? 1 + divide : 1,
                              compound,
                              add_final,
                              override};
}

gasi_channel_sum gasi_sum_channel(const gas_world *world, gasi_modifier_rows *rows,
                                  const gasi_reader *reader) {
    return sum_channel(world, rows, reader, NULL);
}

double gasi_fold_channel(const gas_world *world, gasi_modifier_rows *rows, double input,
                         const gasi_reader *reader, bool *used) {
    const gasi_channel_sum sum = sum_channel(world, rows, reader, used);
    if (sum.override) return sum.override->value;
    return (input + sum.add) * sum.multiplier / sum.divisor * sum.compound + sum.add_final;
}

GASI_NOINLINE static double fold_channels(const gas_world *world, gasi_modifier_rows rows,
                                          const gasi_attribute_row *row,
                                          const gasi_reader *reader) {
    double value = row->base;
    while (starts_with(rows, row->attribute))
        value = gasi_fold_channel(world, &rows, value, reader, NULL);
    return value;
}

/* Most attributes have one channel of additions and multipliers, with no groups or conditions. For
 * those the rest of the formula changes no bit that the clamp keeps. */
GASI_ALWAYS_INLINE double fold(const gas_world *world, gasi_modifier_rows rows,
                               const gasi_attribute_row *row, const gasi_reader *reader) {
    const uint64_t key = rows.first->key >> GASI_KEY_CHANNEL_SHIFT << GASI_KEY_CHANNEL_SHIFT;
    gasi_modifier_rows rest = rows;
    double add = 0;
    double multiply = 0;
    for (; rest.first < rest.end && rest.first->key == key; rest.first++) {
        const unsigned kind = rest.first->op | (unsigned)rest.first->flags << 8;
        if (!GASI_UNLIKELY(kind != GAS_ADD))
            add += rest.first->value;
        else if (kind == GAS_MULTIPLY)
            multiply += rest.first->value - 1;
        else
            break;
    }
    if (starts_with(rest, row->attribute)) return fold_channels(world, rows, row, reader);
    return (row->base + add) * (1 + multiply > 0 ? 1 + multiply : 0);
}

GASI_ALWAYS_INLINE double aggregate(const gas_world *world, const gasi_actor *actor,
                                    const gasi_attribute_def *def, gasi_attribute_row *row,
                                    const gasi_reader *reader) {
    if (GASI_UNLIKELY(row->unpredictable)) return row->current;
    double value = row->base;
    if (row->modified) {
        const gasi_modifier_rows rows = modifiers_from(world, actor, row->attribute);
        row->modified = starts_with(rows, row->attribute);
        if (row->modified) value = fold(world, rows, row, reader);
    }
    return gasi_clamp(world, actor, def, value);
}

double gasi_aggregate(const gas_world *world, const gasi_actor *actor,
                      const gasi_attribute_def *def, gasi_attribute_row *row,
                      const gasi_reader *reader) {
    return reader && actor->proxy ? row->current : aggregate(world, actor, def, row, reader);
}

static bool container_has(const void *holder, gas_tag range) {
    return gas_tags_has(holder, range);
}

gasi_reader gasi_container_reader(const gas_tag_container *tags) {
    return (gasi_reader){container_has, tags};
}

void gasi_recompute(gas_world *world, gasi_actor *actor, const gasi_attribute_def *def,
                    gasi_attribute_row *row, const gasi_spec *cause) {
    gasi_set_current(world, actor, def, row, aggregate(world, actor, def, row, NULL), cause);
}

static void recompute_modified(gas_world *world, gasi_actor *actor, const gasi_spec *spec) {
    const gasi_modifier *modifier = spec->def->modifiers;
    for (uint32_t left = spec->def->modifier_count; left && !world->failed; left--) {
        const gasi_attribute_def *def = modifier++->attribute;
        gasi_attribute_row *row = gasi_attribute_of(world, actor, def);
        GASI_ASSUME(spec->def);
        if (row)
            gasi_set_current(world, actor, def, row, aggregate(world, actor, def, row, NULL), spec);
        else if (!def->set)
            gasi_tell_followers(world, actor, def->def.id); /* It stands in for a number. */
    }
}
