/* What holds of an actor's attributes and effects between calls. */
#include "effects/attributes.h"
#include "effects/loading.h"

const char *gasi_check_attributes(gas_world *world, const gasi_actor *actor) {
    const gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++) {
        const gasi_attribute_def *def =
            gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, rows[i].attribute);
        if (rows[i].pending || rows[i].quiet) return "an attribute was left in mid-change";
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
        if (instance->refreshing || instance->cut) return "an effect was left in mid-change";
        if (instance->inhibited && !def->active_if) return "an effect is inhibited by nothing";
        modifiers += def->lasting_modifiers ? def->modifier_count : 0;
        roles += def->role_count;
    }
    size_t indexed_roles = 0;
    for (gasi_index_row row = {0}; gasi_index_next(world, actor, GASI_ROLES, &row, UINT64_MAX);)
        indexed_roles++;
    if (modifiers != gasi_count(world, actor, GASI_MODIFIERS) || roles != indexed_roles)
        return "its effects and their indexes differ";
    return gasi_modifiers_are_current(world, actor) ? NULL
                                                    : "its index of modifiers is out of date";
}

const char *gasi_validate_effects(gas_world *world, gasi_actor *actor) {
    for (gasi_index_row row = {0};
         gasi_index_next(world, actor, GASI_DEPENDENTS, &row, UINT64_MAX);) {
        const uint32_t slot = (uint32_t)row.key;
        if (!gasi_is_slot_alive(world, slot) ||
            gasi_find(world, gasi_actor_in(world, slot), row.detail, row.serial) !=
                gasi_at(&world->heap, row.record))
            return "an effect that has ended still follows its attributes";
    }
    if (actor->proxy) return NULL;
    const char *fault = check_effects(world, actor);
    return fault ? fault : gasi_check_attributes(world, actor);
}
