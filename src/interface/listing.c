/* Lists for an interface: an actor's buffs, and an effect's tags and modifiers. */
#include "interface/subjects.h"

static bool use_room(gas_world *world, const void *items, size_t capacity) {
    return !capacity || gasi_use_pointer(world, items, "the list to fill");
}

size_t gas_list_buffs(gas_world *world, gas_actor actor, const gas_effect_filter *filter,
                      gas_active_effect *buffs, size_t capacity) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !use_room(world, buffs, capacity)) return 0;
    size_t count = 0;
    for (gas_active_effect each = {{0}, 0};
         (each = gas_next_effect(world, actor, filter, each)).serial;) {
        const gasi_instance *instance = gasi_find(world, owner, GASI_EFFECTS, each.serial);
        const gas_display_desc *display = &gasi_effect_def_of(world, instance)->desc.display;
        if (!display->title && !display->icon) continue;
        if (count < capacity) buffs[count] = each;
        count++;
    }
    return count;
}

/* False, with the error set, unless the subject is an effect. */
static bool imagine_effect(gas_world *world, const gas_subject *given, gasi_subject *subject,
                           gasi_application *app) {
    if (!gasi_use_subject(world, given, subject)) return false;
    const gasi_effect_def *effect = gasi_effect_within(subject->def);
    if (effect) return gasi_imagine(app, subject, effect);
    gasi_fail(world, GAS_ERROR_INVALID, "%s '%s' is no effect; give `effect` or `running`",
              gas_kind_name(subject->def->kind), subject->def->name);
    return false;
}

typedef struct tag_list {
    gas_effect_tag *items;
    size_t capacity;
    size_t count;
} tag_list;

static void add_tag(tag_list *list, gas_tag tag, bool granted) {
    if (list->count < list->capacity) list->items[list->count] = (gas_effect_tag){tag, granted};
    list->count++;
}

static void add_tags_of(tag_list *list, const gas_world *world, const gasi_spec *spec) {
    const gasi_effect_def *def = spec->def;
    for (size_t i = 0; i < def->own_tags.count; i++)
        add_tag(list, def->own_tags.items[i], false);
    for (size_t i = 0; i < spec->extra_count; i++) {
        const gasi_extra *extra = &spec->extras[i];
        const gas_tag exactly = {extra->tag, 1, 0};
        if (extra->kind == GASI_EXTRA_TAG && !gasi_tags_has(def->own_tags, exactly))
            add_tag(list, gasi_tag_at(world, extra->tag), false);
    }
    for (size_t i = 0; i < def->grants.count; i++)
        add_tag(list, def->grants.items[i], true);
}

size_t gas_list_effect_tags(gas_world *world, const gas_subject *given, gas_effect_tag *tags,
                            size_t capacity) {
    if (!world || !use_room(world, tags, capacity)) return 0;
    gasi_subject subject;
    gasi_application app;
    tag_list list = {tags, capacity, 0};
    if (imagine_effect(world, given, &subject, &app)) add_tags_of(&list, world, &app.spec);
    gasi_done_reading(world);
    return list.count;
}

static gas_modifier_info info_of(const gasi_subject *subject, gasi_application *app,
                                 uint32_t place) {
    const gasi_modifier *modifier = &app->spec.def->modifiers[place];
    const gasi_attribute_def *attribute =
        modifier->number ? modifier->paid_in : modifier->attribute;
    return (gas_modifier_info){.attribute = {attribute ? attribute->def.handle : 0},
                               .number = modifier->number ? modifier->attribute->def.name : NULL,
                               .op = (gas_op)modifier->op,
                               .magnitude = gasi_shown_magnitude(subject, app, place),
                               .lasts = app->spec.def->lasting_modifiers,
                               .conditional = modifier->if_source || modifier->if_target ||
                                              modifier->if_spec || modifier->of.count};
}

size_t gas_list_modifiers(gas_world *world, const gas_subject *given, gas_modifier_info *modifiers,
                          size_t capacity) {
    if (!world || !use_room(world, modifiers, capacity)) return 0;
    gasi_subject subject;
    gasi_application app;
    const uint32_t count =
        imagine_effect(world, given, &subject, &app) ? app.spec.def->modifier_count : 0;
    for (uint32_t i = 0; i < count && i < capacity; i++)
        modifiers[i] = info_of(&subject, &app, i);
    gasi_done_reading(world);
    return count;
}
