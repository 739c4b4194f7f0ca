/* Adding, reading and setting an actor's attributes. */
#include "effects/attributes.h"

#include "effects/work.h"
#include "world/journal.h"
#include "world/station.h"

static const gasi_spec NO_CAUSE;

/* The place of the first row that is not below `id`. */
static size_t attribute_place(const gas_world *world, const gasi_actor *actor, uint32_t id) {
    const gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    size_t low = 0;
    for (size_t high = gasi_count(world, actor, GASI_ATTRIBUTES); low < high;) {
        const size_t middle = (low + high) / 2;
        if (rows[middle].attribute < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gasi_attribute_row *gasi_find_attribute(const gas_world *world, const gasi_actor *actor,
                                        const gasi_attribute_def *def) {
    gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    const size_t place = attribute_place(world, actor, def->def.id);
    return place < gasi_count(world, actor, GASI_ATTRIBUTES) && rows[place].attribute == def->def.id
               ? &rows[place]
               : NULL;
}

double gasi_bound_by_formula(const gas_world *world, const gasi_actor *actor,
                             const gasi_bound *bound, const gasi_earlier_value *earlier) {
    gasi_scope scope = gasi_scope_of_actor(world, actor);
    scope.host = earlier;
    const double value = gasi_evaluate_in(&scope, bound->formula);
    return isnan(value) ? bound->value : value;
}

gasi_attribute_row *gasi_use_attribute(gas_world *world, gas_actor actor, gas_attribute attribute) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_attribute_def *def =
        owner ? gasi_use_def(world, GAS_KIND_ATTRIBUTE, attribute.id) : NULL;
    gasi_attribute_row *row = def ? gasi_attribute_of(world, owner, def) : NULL;
    if (row && GASI_UNLIKELY(def->def.audience)) gasi_tell_read(world, &def->def, actor);
    if (def && !row)
        gasi_fail(world, GAS_ERROR_MISSING,
                  "the actor has no attribute '%s'; add its set with gas_add_attributes",
                  def->def.name);
    return row;
}

static const gasi_attribute_def *member(const gasi_set_def *set, size_t index) {
    return (const gasi_attribute_def *)set->attributes.items[index];
}

static bool use_values(gas_world *world, const gasi_set_def *set, const gas_attribute_value *values,
                       size_t count) {
    if (count && !gasi_use_pointer(world, values, "the list of values")) return false;
    for (size_t i = 0; i < count; i++) {
        const gasi_attribute_def *def =
            gasi_use_def(world, GAS_KIND_ATTRIBUTE, values[i].attribute.id);
        if (!def || !gasi_use_number(world, values[i].base, "a starting value")) return false;
        if (def->set == &set->def) continue;
        gasi_fail(world, GAS_ERROR_INVALID, "attribute '%s' is not in set '%s'", def->def.name,
                  set->def.name);
        return false;
    }
    return true;
}

/* Bounds first, so that nothing is clamped by a bound that is itself still to be worked out. */
static void start_attribute(gas_world *world, gasi_actor *actor, const gasi_attribute_def *def) {
    gasi_attribute_row *row = gasi_attribute_of(world, actor, def);
    if (!row || !row->quiet || !row->pending) return;
    row->pending = false;
    for (size_t i = 0; i < def->min.read_count; i++)
        start_attribute(world, actor, (const void *)def->min.reads[i]);
    for (size_t i = 0; i < def->max.read_count; i++)
        start_attribute(world, actor, (const void *)def->max.reads[i]);
    if (!def->desc.meta) row->base = gasi_clamp(world, actor, def, row->base);
    row->current = gasi_aggregate(world, actor, def, row, NULL);
}

static void tell_formulas_that_bound(gas_world *world, gasi_actor *actor,
                                     const gasi_attribute_def *def) {
    for (const gasi_bounded *link = def->bounded; link; link = link->next) {
        const gasi_bound *max = &link->attribute->max;
        for (size_t i = 0; max->formula && i < max->read_count; i++)
            if (max->reads[i] == &def->def)
                gasi_bound_moved(world, actor, link->attribute, HUGE_VAL, &NO_CAUSE);
    }
}

/* It has come or gone. A maximum that is a formula hears before any follower can move another of
 * its inputs, or the base would follow it from a value that it never had. */
static void tell_of_set(gas_world *world, gasi_actor *actor, const gasi_set_def *set) {
    for (size_t i = 0; i < set->attributes.count; i++)
        tell_formulas_that_bound(world, actor, member(set, i));
    for (size_t i = 0; i < set->attributes.count; i++) {
        gasi_tell_bounded(world, actor, member(set, i), HUGE_VAL, &NO_CAUSE);
        gasi_tell_followers(world, actor, member(set, i)->def.id);
    }
}

static void add_set(gas_world *world, gasi_actor *actor, const gasi_set_def *set,
                    const gas_attribute_value *values, size_t count) {
    for (size_t i = 0; i < set->attributes.count; i++) {
        const gasi_attribute_def *def = member(set, i);
        const size_t place = attribute_place(world, actor, def->def.id);
        gasi_attribute_row *row =
            gasi_insert(world, &actor->lists[GASI_ATTRIBUTES], place, sizeof *row);
        if (!row) return;
        *row = (gasi_attribute_row){def->def.id,   .modified = true,   .pending = true,
                                    .quiet = true, .as_defined = true, .base = def->desc.base};
    }
    for (size_t i = 0; i < count; i++) {
        gasi_attribute_row *row = gasi_attribute_of(
            world, actor, gasi_def_of(world->defs, GAS_KIND_ATTRIBUTE, values[i].attribute.id));
        row->base = values[i].base;
        row->as_defined = false;
    }
    for (size_t i = 0; i < set->attributes.count; i++)
        start_attribute(world, actor, member(set, i));
    tell_of_set(world, actor, set);
    gasi_settle_bounds(world);
    for (size_t i = 0; i < set->attributes.count; i++)
        gasi_attribute_of(world, actor, member(set, i))->quiet = false;
    gasi_touch(world, actor);
}

gas_status gas_add_attributes_with(gas_world *world, gas_actor actor, gas_attribute_set set,
                                   const gas_attribute_value *values, size_t count) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_set_def *def = owner ? gasi_use_def(world, GAS_KIND_ATTRIBUTE_SET, set.id) : NULL;
    if (!def || !use_values(world, def, values, count)) return gasi_status(world);
    if (gasi_attribute_of(world, owner, member(def, 0)))
        return gasi_fail(world, GAS_ERROR_DUPLICATE, "the actor already has attribute set '%s'",
                         def->def.name);
    if (!gasi_prepare(world, 0)) return gasi_status(world);
    if (!gasi_vec_reserve(&world->heap, gasi_open_list(world, owner, GASI_ATTRIBUTES),
                          def->attributes.count, sizeof(gasi_attribute_row)))
        return gasi_no_memory(world);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ADD_ATTRIBUTES, actor, set.id, .bases = {values, count, 0});
    add_set(world, owner, def, values, count);
    return gasi_end(world, GAS_OK);
}

gas_status gas_add_attributes(gas_world *world, gas_actor actor, gas_attribute_set set) {
    return gas_add_attributes_with(world, actor, set, NULL, 0);
}

gas_status gas_remove_attributes(gas_world *world, gas_actor actor, gas_attribute_set set) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_set_def *def = owner ? gasi_use_def(world, GAS_KIND_ATTRIBUTE_SET, set.id) : NULL;
    if (!def) return gasi_status(world);
    if (!gasi_attribute_of(world, owner, member(def, 0)))
        return gasi_fail(world, GAS_ERROR_MISSING, "the actor has no attribute set '%s'",
                         def->def.name);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOVE_ATTRIBUTES, actor, .what = set.id);
    for (size_t i = def->attributes.count; i--;)
        gasi_vec_remove(&world->heap, &owner->lists[GASI_ATTRIBUTES],
                        attribute_place(world, owner, member(def, i)->def.id),
                        sizeof(gasi_attribute_row));
    tell_of_set(world, owner, def);
    gasi_touch(world, owner);
    return gasi_end(world, GAS_OK);
}

bool gas_has_attribute(gas_world *world, gas_actor actor, gas_attribute attribute) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_attribute_def *def =
        owner ? gasi_use_def(world, GAS_KIND_ATTRIBUTE, attribute.id) : NULL;
    return def && gasi_attribute_of(world, owner, def);
}

gas_attribute gas_attribute_at(gas_world *world, gas_actor actor, size_t index) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || index >= gasi_count(world, owner, GASI_ATTRIBUTES)) return (gas_attribute){0};
    const gasi_attribute_row *rows = gasi_rows(world, owner, GASI_ATTRIBUTES);
    return (gas_attribute){gasi_handle_at(world->defs, GAS_KIND_ATTRIBUTE, rows[index].attribute)};
}

double gas_value(gas_world *world, gas_actor actor, gas_attribute attribute) {
    const gasi_attribute_row *row = gasi_use_attribute(world, actor, attribute);
    return row ? row->current : 0;
}

double gas_base(gas_world *world, gas_actor actor, gas_attribute attribute) {
    const gasi_attribute_row *row = gasi_use_attribute(world, actor, attribute);
    return row ? row->base : 0;
}

double gas_value_for(gas_world *world, gas_actor actor, gas_attribute attribute,
                     const gas_tag_container *tags) {
    gasi_attribute_row *row = gasi_use_attribute(world, actor, attribute);
    if (!row || !gasi_use_pointer(world, tags, "the container") || !gasi_use_container(world, tags))
        return 0;
    const gasi_reader reader = gasi_container_reader(tags);
    return gasi_aggregate(world, gasi_actor_of(world, actor),
                          gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, row->attribute), row,
                          &reader);
}

gas_status gas_set_base(gas_world *world, gas_actor actor, gas_attribute attribute, double base) {
    gasi_attribute_row *row = gasi_use_attribute(world, actor, attribute);
    if (!row || !gasi_use_number(world, base, "the base")) return gasi_status(world);
    const gasi_attribute_def *def = gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, row->attribute);
    if (def->desc.meta)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "attribute '%s' is meta, so it has no base to set; apply an effect to it",
                         def->def.name);
    gasi_actor *owner = gasi_actor_of(world, actor);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_BASE, actor, attribute.id, .value = base);
    row->base = gasi_clamp(world, owner, def, base);
    row->as_defined = false;
    gasi_recompute(world, owner, def, row, &NO_CAUSE);
    return gasi_end(world, GAS_OK);
}
