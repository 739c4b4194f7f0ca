/* Defining and linking attribute sets. */
#include "effects/defs.h"

#include <math.h>
#include <stdlib.h>

typedef struct full_name {
    char text[2 * GAS_MAX_NAME_BYTES + 2];
} full_name;

static full_name name_in(const gasi_def *set, const char *name) {
    full_name full;
    gasi_print(full.text, sizeof full.text, "%s.%s", set->name, name);
    return full;
}

static bool define_attribute(gas_defs *defs, const gasi_def *set, gas_attribute_desc desc) {
    if (!desc.name || strchr(desc.name, '.')) {
        const gas_problem place = {.status = desc.name ? GAS_ERROR_BAD_NAME : GAS_ERROR_NULL,
                                   .kind = gas_kind_name(set->kind),
                                   .name = set->name,
                                   .key = desc.name};
        gasi_report(&defs->tags->problems, place, "an attribute needs a name, with no dot in it");
        return false;
    }
    const full_name full = name_in(set, desc.name);
    desc.name = full.text;
    return gasi_define(defs, GAS_KIND_ATTRIBUTE, sizeof(gasi_attribute_def), &GASI_ATTRIBUTE_KEYS,
                       &desc);
}

gas_status gas_define_attribute_set(gas_defs *defs, const gas_attribute_set_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_set_def *set =
        gasi_define(defs, GAS_KIND_ATTRIBUTE_SET, sizeof *set, &GASI_ATTRIBUTE_SET_KEYS, desc);
    if (!set) return gasi_defs_status(defs);
    for (size_t i = 0; i < set->desc.attributes.count; i++)
        if (!define_attribute(defs, &set->def, set->desc.attributes.items[i]))
            return gasi_defs_undo(defs, mark);
    return GAS_OK;
}

static gasi_attribute_def *find_in(const gas_defs *defs, const gasi_def *set, const char *name) {
    const full_name full = name_in(set, name);
    return (gasi_attribute_def *)gasi_defs_find(defs, GAS_KIND_ATTRIBUTE, gasi_slice_of(full.text),
                                                false, NULL);
}

static int by_id(const void *a, const void *b) {
    const uint32_t first = (*(const gasi_def *const *)a)->id;
    const uint32_t second = (*(const gasi_def *const *)b)->id;
    return (first > second) - (first < second);
}

static void link_set(gasi_linker *linker, void *def) {
    gasi_set_def *set = def;
    const size_t count = set->desc.attributes.count;
    const gasi_def **members = gasi_link_take(linker, count, sizeof(void *));
    if (!members || !gasi_link_require(linker, NULL, count, "it has no attributes")) return;
    for (size_t i = 0; i < count; i++) {
        gasi_attribute_def *member =
            find_in(linker->defs, &set->def, set->desc.attributes.items[i].name);
        member->set = &set->def;
        members[i] = &member->def;
    }
    qsort(members, count, sizeof(void *), by_id);
    set->attributes = (gasi_def_list){members, count};
}

static gasi_bound link_bound(gasi_linker *linker, const gasi_attribute_def *attribute,
                             const gas_magnitude *given, double none) {
    const gasi_site *site = GASI_AT(*given);
    const bool by_name = given->kind == GAS_MAGNITUDE_ATTRIBUTE && given->name && !given->read;
    const bool absent = !given->kind && given->value == 0;
    if (!gasi_link_require(linker, site,
                           (absent || by_name || given->kind == GAS_MAGNITUDE_VALUE) &&
                               !given->scale && !given->pre && !given->post,
                           "a bound is a plain number, or a plain attribute") ||
        absent)
        return (gasi_bound){none, NULL};
    if (!by_name) return (gasi_bound){given->value, NULL};
    gasi_attribute_def *bound =
        attribute->set ? find_in(linker->defs, attribute->set, given->name) : NULL;
    if (!bound) bound = (void *)gasi_link_def_at(linker, site, GAS_KIND_ATTRIBUTE, given->name);
    gasi_bounded *link = bound ? gasi_link_take(linker, 1, sizeof *link) : NULL;
    if (!link) return (gasi_bound){none, NULL};
    gasi_link_require(linker, site,
                      bound->desc.audience != GAS_FOR_SERVER ||
                          attribute->desc.audience == GAS_FOR_SERVER,
                      "only the server knows this bound, so the owner could not keep to it");
    *link = (gasi_bounded){attribute, bound->bounded};
    bound->bounded = link;
    return (gasi_bound){none, bound};
}

static void link_attribute(gasi_linker *linker, gasi_attribute_def *attribute) {
    const gas_attribute_desc *desc = &attribute->desc;
    gasi_link_require(linker, GASI_AT(desc->base), !desc->meta || desc->base == 0,
                      "a meta attribute starts at zero, and returns there");
    attribute->min = link_bound(linker, attribute, &desc->min, -HUGE_VAL);
    attribute->max = link_bound(linker, attribute, &desc->max, HUGE_VAL);
    attribute->def.audience = desc->audience;
    gasi_needs needs = {0};
    attribute->before_execute =
        gasi_link_named_call(linker, &needs, &desc->before_execute, GASI_USE_RUN);
    attribute->before_change =
        gasi_link_named_call(linker, &needs, &desc->before_change, GASI_USE_RUN);
    attribute->after_execute =
        gasi_link_named_call(linker, &needs, &desc->after_execute, GASI_USE_RUN);
    attribute->plain = gasi_has_only_plain_keys(&GASI_ATTRIBUTE_KEYS, desc);
}

enum { ON_PATH = UINT8_MAX, TOO_DEEP = GAS_MAX_NESTING + 1 };

/* The length of the longest chain of bounds from it, or TOO_DEEP for a cycle too. */
static unsigned bound_depth(const gasi_attribute_def *attribute, unsigned above) {
    if (!attribute) return 0;
    if (attribute->bound_depth == ON_PATH || above == TOO_DEEP) return TOO_DEEP;
    if (attribute->bound_depth) return attribute->bound_depth;
    gasi_attribute_def *marked = (gasi_attribute_def *)attribute;
    marked->bound_depth = ON_PATH;
    const unsigned of_min = bound_depth(attribute->min.attribute, above + 1);
    const unsigned of_max = bound_depth(attribute->max.attribute, above + 1);
    const unsigned depth = 1 + (of_min > of_max ? of_min : of_max);
    marked->bound_depth = (uint8_t)(depth < TOO_DEEP ? depth : TOO_DEEP);
    return marked->bound_depth;
}

static void check_bounds(gasi_linker *linker, void *def) {
    const gasi_attribute_def *attribute = def;
    gasi_link_require(linker,
                      attribute->max.attribute ? GASI_AT(attribute->desc.max)
                                               : GASI_AT(attribute->desc.min),
                      bound_depth(attribute, 0) < TOO_DEEP,
                      "its bounds form a cycle, or a chain past the limit of 64");
}

void gasi_link_attributes(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_ATTRIBUTE_SET, link_set);
    const gasi_registry *attributes = &linker->defs->kinds[GAS_KIND_ATTRIBUTE];
    /* By id, so that the order of definition does not show in the lists of bounded attributes. */
    for (uint32_t id = 1; id <= attributes->count; id++) {
        linker->def = attributes->by_id[id];
        link_attribute(linker, (gasi_attribute_def *)linker->def);
    }
    gasi_link_each(linker, GAS_KIND_ATTRIBUTE, check_bounds);
}

gas_attribute_set gas_set_of(const gas_defs *defs, gas_attribute attribute) {
    const gasi_attribute_def *def = gasi_frozen_def(defs, GAS_KIND_ATTRIBUTE, attribute.id, NULL);
    return (gas_attribute_set){def ? def->set->handle : 0};
}

const char *gas_attribute_name(const gas_defs *defs, gas_attribute attribute) {
    const gasi_def *def = gasi_frozen_def(defs, GAS_KIND_ATTRIBUTE, attribute.id, NULL);
    if (!def) return "";
    const char *name = strrchr(def->name, '.') + 1;
    return gasi_name_map_find(&defs->short_names, gasi_slice_of(name)) == def ? name : def->name;
}
