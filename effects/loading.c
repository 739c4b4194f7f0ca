/* Fitting loaded attributes and effects to the content as it is now, and checking them. */
#include "effects/loading.h"

#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/work.h"

static const gasi_attribute_def *def_of(const gas_world *world, const gasi_attribute_row *row) {
    return gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, row->attribute);
}

/* `loading` is NULL where a repeat is no loss. */
static void sort_attributes(gas_world *world, gasi_actor *actor, gasi_loading *loading) {
    gasi_sort_rows(world, actor, GASI_ATTRIBUTES, sizeof(uint32_t));
    gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    uint32_t kept = 0;
    for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++) {
        if (rows[i].attribute != (kept ? rows[kept - 1].attribute : 0))
            rows[kept++] = rows[i];
        else if (loading && kept)
            gasi_note_loss(loading, NULL, "two saved attributes are now both '%s'",
                           def_of(world, &rows[i])->def.name);
    }
    actor->lists[GASI_ATTRIBUTES].count = kept;
}

/* An actor has all of a set or none of it. The new rows wait after the sorted ones. */
static bool complete_set(gas_world *world, gasi_actor *actor, const gasi_set_def *set,
                         uint32_t sorted) {
    gasi_vec *rows = &actor->lists[GASI_ATTRIBUTES];
    for (size_t i = 0; i < set->attributes.count; i++) {
        const gasi_attribute_def *def = (const gasi_attribute_def *)set->attributes.items[i];
        const uint32_t count = rows->count;
        rows->count = sorted;
        const bool held = gasi_attribute_of(world, actor, def);
        rows->count = count;
        if (held) continue;
        gasi_attribute_row *row = gasi_vec_insert(&world->heap, rows, count, sizeof *row);
        if (!row) return false;
        *row = (gasi_attribute_row){def->def.id, .as_defined = true, .base = def->desc.base,
                                    .current = def->desc.base};
    }
    return true;
}

static void mend_attributes(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    sort_attributes(world, actor, loading);
    const uint32_t saved = actor->lists[GASI_ATTRIBUTES].count;
    const gasi_def *set = NULL;
    for (uint32_t i = 0; i < saved && !loading->out_of_memory; i++) {
        gasi_attribute_row *row =
            (gasi_attribute_row *)gasi_rows(world, actor, GASI_ATTRIBUTES) + i;
        const gasi_attribute_def *def = def_of(world, row);
        if (def->desc.meta) row->base = 0;
        if (def->set != set && !complete_set(world, actor, (const void *)def->set, saved))
            loading->out_of_memory = true;
        set = def->set;
    }
    if (gasi_count(world, actor, GASI_ATTRIBUTES) == saved) return;
    sort_attributes(world, actor, NULL);
    loading->changed = true;
}

static bool lacks_caller(const gas_world *world, const gasi_instance *instance) {
    if (!gasi_effect_def_of(world, instance)->needs.callers) return false;
    gasi_spec spec;
    gas_context view;
    gasi_view_spec(world, instance, &spec, &view);
    for (const gasi_term_list *each = spec.def->needs.callers; each; each = each->next)
        if (isnan(gasi_caller_value(&spec, each->term->tag, NAN))) return true;
    return false;
}

/* The time left stays the same. */
static void move_to_clock(const gas_world *world, const gasi_actor *actor, gasi_timer *timer,
                          uint32_t clock) {
    if (timer->clock == clock) return;
    const gas_time left = gasi_time_left(world, actor, timer);
    timer->clock = (uint16_t)clock;
    timer->due = gasi_clock_now(world, actor, clock) + (left < GAS_TIME_MAX ? left : GAS_TIME_MAX);
}

static void mend_effect(gasi_loading *loading, gasi_actor *actor, gasi_effect *effect) {
    gasi_instance *instance = &effect->instance;
    const gasi_effect_def *def = gasi_effect_def_of(loading->world, instance);
    if (!instance->stacks) instance->stacks = 1;
    gasi_fit_stacks(loading, effect);
    if (instance->inhibited && !def->active_if) loading->changed = true;
    move_to_clock(loading->world, actor, &effect->expiry, def->clock);
    move_to_clock(loading->world, actor, &effect->tick, def->clock);
    if (!instance->duration) instance->duration = GAS_FOREVER;
    if (!def->period || effect->period < GAS_MILLISECOND) {
        effect->period = 0;
        if (!gasi_ticks_to_follow_time(def)) effect->tick.phase = GASI_STOPPED;
    }
    if (!lacks_caller(loading->world, instance)) return;
    gasi_note_loss(loading, NULL, "effect '%s' now needs a caller value that it was not given",
                   def->def.name);
    if (!loading->other_content || !gasi_has_trigger(&def->script, GASI_BY_ANY_END))
        gasi_drop_record(loading, actor, GASI_EFFECTS, &instance->record, NULL);
}

void gasi_remove_lost_effects(gasi_loading *loading, gasi_actor *actor) {
    if (!loading->other_content) return;
    GASI_EACH(gasi_effect, effect, loading->world, actor, GASI_EFFECTS)
        if (lacks_caller(loading->world, &effect->instance))
            gasi_remove_effect(loading->world, actor, effect, GAS_REMOVED_EARLY);
}

void gasi_mend_effects(gasi_loading *loading, gasi_actor *actor) {
    mend_attributes(loading, actor);
    GASI_EACH(gasi_effect, effect, loading->world, actor, GASI_EFFECTS)
        mend_effect(loading, actor, effect);
    if (loading->other_content) gasi_join_stacks(loading, actor);
    GASI_EACH(gasi_instance, kept, loading->world, actor, GASI_EFFECT_SPECS)
        if (!kept->stacks) kept->stacks = 1;
}

/* Bounds first, so that nothing is clamped by one that is out of date. */
void gasi_recompute_attributes(gas_world *world, gasi_actor *actor) {
    static const gasi_spec NO_CAUSE;
    gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    for (size_t depth = 1, left = gasi_count(world, actor, GASI_ATTRIBUTES); left; depth++) {
        for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++) {
            const gasi_attribute_def *def = def_of(world, &rows[i]);
            if (def->bound_depth != depth) continue;
            gasi_recompute(world, actor, def, &rows[i], &NO_CAUSE);
            const bool retuned = rows[i].as_defined && gasi_work_of(world)->retuning;
            const double base = retuned ? def->desc.base : rows[i].base;
            if (gasi_clamp(world, actor, def, base) != rows[i].base)
                gasi_bound_moved(world, actor, def, HUGE_VAL, &NO_CAUSE);
            left--;
        }
    }
}

/* A task may be waiting for its removal. */
void gasi_orphan_effect(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record) {
    gas_notice *notice =
        list == GASI_EFFECTS ? gasi_notice(world, actor, GAS_NOTICE_EFFECT_REMOVED) : NULL;
    if (!notice) return;
    notice->reason = GAS_REMOVED_EARLY;
    notice->effect.id = gasi_handle_at(world->defs, GAS_KIND_EFFECT, record->def);
    notice->active_effect = (gas_active_effect){actor->handle, record->serial};
    gasi_announce(world, actor, notice, NULL);
}

/* ---- What holds between calls ---- */

const char *gasi_check_attributes(gas_world *world, const gasi_actor *actor) {
    const gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++) {
        const gasi_attribute_def *def =
            gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, rows[i].attribute);
        if (rows[i].pending || rows[i].quiet || rows[i].emptied)
            return "an attribute was left in mid-change";
        if (i && rows[i - 1].attribute >= rows[i].attribute)
            return "its attributes are out of order";
        if (rows[i].unpredictable) continue;
        gasi_attribute_row copy = rows[i];
        copy.modified = true;
        if (gasi_aggregate(world, actor, def, &copy, NULL) != rows[i].current)
            return "an attribute's value is not that of its base and its modifiers";
        if (copy.modified && !rows[i].modified)
            return "an attribute's modifiers would be overlooked";
        if (!def->desc.meta && gasi_clamp(world, actor, def, rows[i].base) != rows[i].base)
            return "an attribute's base is outside its bounds";
    }
    return NULL;
}

static const char *check_effects(gas_world *world, gasi_actor *actor) {
    size_t modifiers = 0;
    size_t roles = 0;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gasi_instance *instance = &effect->instance;
        const gasi_effect_def *def = gasi_effect_def_of(world, instance);
        if (!instance->stacks || instance->stacks > def->stack_limit)
            return "an effect's stacks are out of range";
        if (instance->refreshing || instance->cut || instance->unsettled)
            return "an effect was left in mid-change";
        if (instance->inhibited && !def->active_if) return "an effect is inhibited by nothing";
        if (!gasi_are_captures_indexed(world, actor, GASI_EFFECTS, instance))
            return "an effect would not hear of a change to what its formulas read";
        modifiers += def->lasting_modifiers ? def->modifier_count : 0;
        roles += def->role_count;
    }
    GASI_EACH(gasi_instance, kept, world, actor, GASI_EFFECT_SPECS)
        if (!gasi_are_captures_indexed(world, actor, GASI_EFFECT_SPECS, kept))
            return "a spec would not hear of a change to what its formulas read";
    size_t indexed_roles = 0;
    for (gasi_index_row row = {0}; gasi_index_next(world, actor, GASI_ROLES, &row, UINT64_MAX);)
        indexed_roles++;
    if (modifiers != gasi_count(world, actor, GASI_MODIFIERS) || roles != indexed_roles ||
        gasi_find_guards(world, actor) & ~(unsigned)actor->roles)
        return "its effects and their indexes differ";
    return gasi_modifiers_are_current(world, actor) ? NULL
                                                    : "its index of modifiers is out of date";
}

const char *gasi_validate_effects(gas_world *world, gasi_actor *actor) {
    if (actor->proxy) return NULL;
    const char *fault = check_effects(world, actor);
    return fault ? fault : gasi_check_attributes(world, actor);
}
