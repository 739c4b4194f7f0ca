#include "world/inheritance.h"

#include "schema/inherit.h"

static const char *name_of_base(const gasi_def *def) {
    const gasi_extending members = gasi_extending_of(def->keys, def + 1);
    return members.extends ? *members.extends : NULL;
}

/* NULL if it names none, or one that is not defined. */
static gasi_def *base_of(const gas_defs *defs, const gasi_def *def) {
    const char *written = name_of_base(def);
    gasi_name name;
    if (!written || gasi_name_read(&name, gasi_slice_of(written), "", NULL) != GAS_OK) return NULL;
    gasi_def *base = gasi_name_map_find(&defs->kinds[def->kind].by_name, gasi_name_slice(&name));
    return base && !base->generated ? base : NULL;
}

/* How many bases it has, one above another. It stops counting past GAS_MAX_NESTING. */
static uint8_t count_bases(const gas_defs *defs, const gasi_def *def) {
    uint8_t count = 0;
    while (count <= GAS_MAX_NESTING && (def = base_of(defs, def)))
        count++;
    return count;
}

/* False when out of memory. */
static bool start_again(gas_defs *defs, gasi_def *def) {
    def->generation = count_bases(defs, def);
    if (def->generation > GAS_MAX_NESTING) def->generation = 0;
    if (def->generation > defs->last_generation) defs->last_generation = def->generation;
    if (!def->as_defined)
        def->as_defined = gasi_arena_copy(&defs->tags->arena, def + 1, def->keys->size);
    if (def->as_defined) memcpy(def + 1, def->as_defined, def->keys->size);
    return def->as_defined;
}

static bool merge_all(gas_defs *defs) {
    gasi_def **all = defs->all.items;
    defs->last_generation = 0;
    for (size_t i = defs->built_in; i < defs->all.count; i++)
        if (name_of_base(all[i]) && !start_again(defs, all[i])) return false;
    for (unsigned generation = 1; generation <= defs->last_generation; generation++) {
        for (size_t i = defs->built_in; i < defs->all.count; i++) {
            gasi_def *def = all[i];
            if (def->generation == generation &&
                !gasi_inherit(&defs->tags->arena, def->keys, def + 1, base_of(defs, def) + 1))
                return false;
        }
    }
    return true;
}

bool gasi_merge_heirs(gas_defs *defs) {
    if (merge_all(defs)) return true;
    gasi_report_only(&defs->tags->problems, GAS_ERROR_NO_MEMORY, "out of memory");
    return false;
}

/* ---- Mistakes ---- */

static void report_endless_bases(gasi_linker *linker, const gasi_site *site) {
    const gasi_def *def = linker->def;
    char names[400];
    gasi_writer writer = gasi_writer_on(names, sizeof names);
    const gasi_def *base = def;
    for (unsigned i = 0; i <= GAS_MAX_NESTING; i++) {
        base = base_of(linker->defs, base);
        gasi_write(&writer, " -> '%s'", base->name);
        if (base != def) continue;
        gasi_link_error(linker, site, GAS_ERROR_INVALID, "it extends itself: '%s'%s", def->name,
                        names);
        return;
    }
    gasi_link_error(linker, site, GAS_ERROR_LIMIT,
                    "its bases form a cycle, or are past the limit of %d levels", GAS_MAX_NESTING);
}

static void check_paths(gasi_linker *linker, const gasi_def *base, const char *const *paths) {
    for (gasi_slice list = gasi_list_of(*paths), path; gasi_list_next(&list, &path);) {
        gasi_hint hint = {""};
        gasi_site site = *GASI_AT(*paths);
        site.word = path;
        if (!gasi_can_drop(base->keys, base + 1, path, &hint))
            gasi_link_error(linker, &site, GAS_ERROR_UNKNOWN_NAME,
                            "'%.*s' is no key, or entry of a map, of %s '%s'%s", GASI_SHOW(path),
                            gas_kind_name(base->kind), base->name, hint.text);
    }
}

static void link_heir(gasi_linker *linker, gasi_extending members) {
    const gasi_def *def = linker->def;
    if (!*members.extends) {
        gasi_link_require(linker, GASI_AT(*members.drops), !*members.drops,
                          "it drops keys of a base, so give `extends` too");
        return;
    }
    const gasi_site *site = GASI_AT(*members.extends);
    const gasi_def *base = gasi_link_def(linker, def->kind, members.extends);
    if (!base ||
        !gasi_link_require(linker, site, !base->generated,
                           "an effect that an ability or a template makes cannot be extended"))
        return;
    if (!def->generation) {
        report_endless_bases(linker, site);
        return;
    }
    check_paths(linker, base, members.drops);
    check_paths(linker, base, members.gives);
}

void gasi_link_heirs(gasi_linker *linker) {
    gasi_def **all = linker->defs->all.items;
    for (size_t i = linker->defs->built_in; i < linker->defs->all.count; i++) {
        linker->def = all[i];
        if (gasi_is_extensible(all[i]->keys))
            link_heir(linker, gasi_extending_of(all[i]->keys, all[i] + 1));
    }
    linker->def = NULL;
}
