/* Defining and linking attribute sets. */
#include "effects/hits.h"
#include "effects/inputs.h"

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
        gasi_attribute_def *member = (void *)gasi_find_attribute_in(
            linker->defs, &set->def, gasi_slice_of(set->desc.attributes.items[i].name));
        member->set = &set->def;
        members[i] = &member->def;
    }
    qsort(members, count, sizeof(void *), by_id);
    set->attributes = (gasi_def_list){members, count};
}

/* ---- Bounds ---- */

typedef struct bound_reader {
    const gasi_def **reads; /* NULL while they are only being counted. */
    size_t count;
} bound_reader;

static bool note_read(const gasi_term *term, void *user) {
    bound_reader *reader = user;
    if (!gasi_attribute_read_by(term)) return false;
    ((gasi_term *)term)->read = gasi_read_for_bound;
    ((gasi_term *)term)->is_plain = false;
    if (reader->reads) reader->reads[reader->count] = term->subject;
    reader->count++;
    return false;
}

static gasi_bound bound_by_formula(gasi_linker *linker, const gasi_attribute_def *attribute,
                                   const gas_magnitude *given, double none) {
    const gasi_setting setting = {
        "a bound",
        GASI_NEEDS_LEVEL | GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS | GASI_NEEDS_STATE,
        "it reads only the current values of its actor's attributes, so let an effect modify one",
        GASI_TARGET_SIDE,
        .needs = &(gasi_needs){0},
        .set = attribute->set};
    const gasi_term *formula =
        gasi_link_formula(linker, GASI_AT(*given), &setting, given->name, GASI_NUMBER_TERM);
    if (!formula || formula->constant)
        return (gasi_bound){.value = formula ? formula->value : none};

    bound_reader reader = {0};
    gasi_find_term(formula, note_read, &reader);
    reader = (bound_reader){gasi_link_take(linker, reader.count + 1, sizeof(void *)), 0};
    if (!reader.reads) return (gasi_bound){.value = none};
    gasi_find_term(formula, note_read, &reader);
    return (gasi_bound){none, reader.reads, reader.count, formula};
}

/* Files cannot tell an attribute's name from a formula, so either kind may hold either. */
static gasi_bound bound_by_text(gasi_linker *linker, const gasi_attribute_def *attribute,
                                const gas_magnitude *given, double none) {
    const gasi_slice name = gasi_slice_of(given->name);
    const gasi_def *found =
        attribute->set ? gasi_find_attribute_in(linker->defs, attribute->set, name) : NULL;
    if (!found) found = gasi_defs_find(linker->defs, GAS_KIND_ATTRIBUTE, name, false, NULL);
    if (!found) return bound_by_formula(linker, attribute, given, none);
    const gasi_def **reads = gasi_link_take(linker, 1, sizeof(void *));
    if (!reads) return (gasi_bound){.value = none};
    *reads = found;
    return (gasi_bound){none, reads, 1, NULL};
}

static void hang_on(gasi_linker *linker, const gasi_site *site, gasi_attribute_def *read,
                    const gasi_attribute_def *attribute) {
    gasi_link_require(linker, site,
                      read->desc.audience != GAS_FOR_SERVER ||
                          attribute->desc.audience == GAS_FOR_SERVER,
                      "only the server knows this bound, so the owner could not keep to it");
    if (read->bounded && read->bounded->attribute == attribute) return;
    gasi_bounded *link = gasi_link_take(linker, 1, sizeof *link);
    if (!link) return;
    *link = (gasi_bounded){attribute, read->bounded};
    read->bounded = link;
}

static gasi_bound link_bound(gasi_linker *linker, const gasi_attribute_def *attribute,
                             const gas_magnitude *given, double none) {
    const gasi_site *site = GASI_AT(*given);
    const bool is_text =
        given->name && !given->read &&
        (given->kind == GAS_MAGNITUDE_ATTRIBUTE || given->kind == GAS_MAGNITUDE_FORMULA);
    const bool absent = !given->kind && given->value == 0;
    if (!gasi_link_require(linker, site,
                           (absent || is_text || given->kind == GAS_MAGNITUDE_VALUE) &&
                               !gasi_is_shaped(given),
                           "a bound is a plain number, a plain attribute or a formula") ||
        absent)
        return (gasi_bound){.value = none};
    if (!is_text) return (gasi_bound){.value = given->value};
    const gasi_bound bound = bound_by_text(linker, attribute, given, none);
    for (size_t i = 0; i < bound.read_count; i++)
        hang_on(linker, site, (gasi_attribute_def *)bound.reads[i], attribute);
    return bound;
}

static void link_attribute(gasi_linker *linker, gasi_attribute_def *attribute) {
    const gas_attribute_desc *desc = &attribute->desc;
    gasi_link_require(linker, GASI_AT(desc->base), !desc->meta || desc->base == 0,
                      "a meta attribute starts at zero, and returns there");
    attribute->min = link_bound(linker, attribute, &desc->min, -HUGE_VAL);
    attribute->max = link_bound(linker, attribute, &desc->max, HUGE_VAL);
    const gasi_setting hooks = {"a hook's input", GASI_NEEDS_OWNER, .bare = GASI_NO_SIDE,
                                .needs = &(gasi_needs){0}};
    attribute->before_execute =
        gasi_link_named_call(linker, &hooks, &desc->before_execute, GASI_USE_RUN);
    attribute->before_change =
        gasi_link_named_call(linker, &hooks, &desc->before_change, GASI_USE_RUN);
    attribute->after_execute =
        gasi_link_named_call(linker, &hooks, &desc->after_execute, GASI_USE_RUN);
    attribute->plain = !attribute->is_pool && gasi_has_only_plain_keys(&GASI_ATTRIBUTE_KEYS, desc);
}

enum { ON_PATH = UINT8_MAX, TOO_DEEP = GAS_MAX_NESTING + 1 };

/* The length of the longest chain of bounds from it, or TOO_DEEP for a cycle too. */
static unsigned bound_depth(const gasi_attribute_def *attribute, unsigned above) {
    if (attribute->bound_depth == ON_PATH || above == TOO_DEEP) return TOO_DEEP;
    if (attribute->bound_depth) return attribute->bound_depth;
    gasi_attribute_def *marked = (gasi_attribute_def *)attribute;
    marked->bound_depth = ON_PATH;
    unsigned depth = 1;
    const gasi_bound *const bounds[] = {&attribute->min, &attribute->max};
    for (size_t which = 0; which < GASI_COUNT(bounds); which++) {
        for (size_t i = 0; bounds[which]->reads && i < bounds[which]->read_count; i++) {
            const unsigned below = bound_depth((const void *)bounds[which]->reads[i], above + 1);
            if (below >= depth) depth = below + 1;
        }
    }
    marked->bound_depth = (uint8_t)(depth < TOO_DEEP ? depth : TOO_DEEP);
    return marked->bound_depth;
}

static void check_bounds(gasi_linker *linker, void *def) {
    const gasi_attribute_def *attribute = def;
    gasi_link_require(
        linker, attribute->max.reads ? GASI_AT(attribute->desc.max) : GASI_AT(attribute->desc.min),
        bound_depth(attribute, 0) < TOO_DEEP,
        "its bounds form a cycle, or a chain past the limit of 64");
}

void gasi_link_attributes(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_ATTRIBUTE_SET, link_set);
    gasi_link_pools(linker);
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
