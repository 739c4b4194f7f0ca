/* Finding and listing definitions. */
#include "world/defs.h"

#include <string.h>

const gasi_def GASI_AMBIGUOUS = {.name = ""};

const char *gas_kind_name(gas_kind kind) {
#define AS_TEXT(code, text) text,
    static const char *const NAMES[] = {GAS_KIND_LIST(AS_TEXT)};
    return (unsigned)kind < GAS_KIND_COUNT ? NAMES[kind] : "(not a kind)";
}

static void report_ambiguous(const gas_defs *defs, gasi_slice name, gas_error *error) {
    const gasi_registry *registry = &defs->kinds[GAS_KIND_ATTRIBUTE];
    const char *found[2] = {"", ""};
    size_t count = 0;
    for (uint32_t id = 1; error && id <= registry->count && count < 2; id++) {
        const char *full = registry->by_id[id]->name;
        if (gasi_slice_is(name, strrchr(full, '.') + 1)) found[count++] = full;
    }
    gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME,
                   "attribute '%.*s' is in several sets; write '%.*s' or '%.*s'", GASI_SHOW(name),
                   GASI_SHOW(gasi_slice_of(found[0])), GASI_SHOW(gasi_slice_of(found[1])));
}

const gasi_def *gasi_defs_find(const gas_defs *defs, gas_kind kind, gasi_slice name, bool hint,
                               gas_error *error) {
    gasi_name clean;
    if (gasi_name_read(&clean, name, gas_kind_name(kind), error) != GAS_OK) return NULL;
    const gasi_slice key = gasi_name_slice(&clean);
    const gasi_name_map *map = &defs->kinds[kind].by_name;
    const gasi_def *def = gasi_name_map_find(map, key);
    if (!def && kind == GAS_KIND_ATTRIBUTE) def = gasi_name_map_find(&defs->short_names, key);
    if (def == &GASI_AMBIGUOUS) {
        report_ambiguous(defs, key, error);
        return NULL;
    }
    if (def || !error) return def;
    gasi_nearest nearest = gasi_nearest_to(key);
    if (hint) gasi_nearest_offer_map(&nearest, map);
    gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME, "%s '%.*s' is not defined%s", gas_kind_name(kind),
                   GASI_SHOW(key), gasi_nearest_hint(&nearest).text);
    return NULL;
}

const gasi_def *gasi_find_attribute_in(const gas_defs *defs, const gasi_def *set, gasi_slice name) {
    char full[2 * GAS_MAX_NAME_BYTES + 2];
    gasi_print(full, sizeof full, "%s.%.*s", set->name, (int)name.length, name.text);
    return gasi_defs_find(defs, GAS_KIND_ATTRIBUTE, gasi_slice_of(full), false, NULL);
}

gas_status gasi_defs_bad_handle(const gas_defs *defs, gas_kind kind, uint64_t handle,
                                gas_error *error) {
    const char *what = gas_kind_name(kind);
    if (!handle)
        return gasi_set_error(error, GAS_ERROR_ZERO_HANDLE,
                              "the %s handle is zero; was its name found?", what);
    if (handle == GAS_NOT_FOUND)
        return gasi_set_error(
            error, GAS_ERROR_UNKNOWN_NAME,
            "the %s's name was not found; give its look-up a gas_error to see why", what);
    if (*gas_name(defs, handle))
        return gasi_set_error(error, GAS_ERROR_INVALID, "'%s' is no %s", gas_name(defs, handle),
                              what);
    return gasi_set_error(error, GAS_ERROR_FOREIGN_HANDLE,
                          "the %s handle is from other definitions; find it again in these", what);
}

bool gasi_defs_frozen(const gas_defs *defs, gas_error *error) {
    if (!defs)
        gasi_set_error(error, GAS_ERROR_NULL, "the definitions are null");
    else if (!defs->frozen)
        gasi_set_error(error, GAS_ERROR_NOT_FROZEN,
                       "the definitions are not frozen; call gas_defs_freeze first");
    return defs && defs->frozen;
}

const void *gasi_frozen_def(const gas_defs *defs, gas_kind kind, uint64_t handle,
                            gas_error *error) {
    if (!gasi_defs_frozen(defs, error)) return NULL;
    const void *def = gasi_def_of(defs, kind, handle);
    if (!def) gasi_defs_bad_handle(defs, kind, handle, error);
    return def;
}

static bool is_numbered(const gas_defs *defs) {
    return defs->frozen || defs->tags->checked;
}

size_t gas_defs_count(const gas_defs *defs, gas_kind kind) {
    return defs && is_numbered(defs) && (unsigned)kind < GAS_KIND_COUNT ? defs->kinds[kind].count
                                                                        : 0;
}

uint64_t gas_defs_at(const gas_defs *defs, gas_kind kind, size_t index) {
    return index < gas_defs_count(defs, kind) ? defs->kinds[kind].by_id[index + 1]->handle : 0;
}

/* Some call reads a zero handle of these kinds as "all", "none" or "its own". */
static bool zero_has_a_meaning(gas_kind kind) {
    static const gas_kind KINDS[] = {
        GAS_KIND_ABILITY, GAS_KIND_ANIMATOR, GAS_KIND_ATTRIBUTE, GAS_KIND_CAMERA, GAS_KIND_CLIP_SET,
        GAS_KIND_CLOCK,   GAS_KIND_EFFECT,   GAS_KIND_CONDITION, GAS_KIND_GRAPH,  GAS_KIND_INPUT};
    for (size_t i = 0; i < GASI_COUNT(KINDS); i++)
        if (KINDS[i] == kind) return true;
    return false;
}

uint64_t gas_defs_find(const gas_defs *defs, gas_kind kind, const char *name, gas_error *error) {
    const gasi_def *def = NULL;
    if (!defs || !name)
        gasi_set_error(error, GAS_ERROR_NULL, "the %s null", defs ? "name is" : "definitions are");
    else if (!is_numbered(defs))
        gasi_set_error(error, GAS_ERROR_NOT_FROZEN,
                       "definitions have no handles until gas_defs_freeze");
    else if ((unsigned)kind >= GAS_KIND_COUNT)
        gasi_set_error(error, GAS_ERROR_INVALID, "%d is not a gas_kind", (int)kind);
    else
        def = gasi_defs_find(defs, kind, gasi_slice_of(name), true, error);
    if (def) return def->handle;
    return !error && zero_has_a_meaning(kind) ? GAS_NOT_FOUND : 0;
}

const gasi_def *gasi_any_def(const gas_defs *defs, uint64_t handle) {
    const gas_kind kind = (gas_kind)(handle >> GASI_ID_BITS & 0xFF);
    return gas_defs_count(defs, kind) ? gasi_def_of(defs, kind, handle) : NULL;
}

const char *gas_name(const gas_defs *defs, uint64_t id) {
    const gasi_def *def = gasi_any_def(defs, id);
    return def ? def->name : "";
}

gas_tag gas_find_tag(const gas_defs *defs, const char *name, gas_error *error) {
    return gas_tag_table_find(gas_defs_tags(defs), name, error);
}
