/* The freeze: numbers the definitions by name, lets each module link its own, and then takes their
 * fingerprint. */
#include "core/random.h"
#include "world/hash_plans.h"
#include "world/inheritance.h"
#include "world/redirects.h"

#include <stdlib.h>
#include <string.h>

static int by_name(const void *a, const void *b) {
    return gasi_compare_names((*(gasi_def *const *)a)->name, (*(gasi_def *const *)b)->name);
}

/* Forgets what an earlier check worked out. */
static void unlink_def(gasi_def *def) {
    memset((char *)def + offsetof(gasi_def, id), 0, sizeof *def - offsetof(gasi_def, id));
    memset((char *)def + def->linked_offset, 0, def->size - def->linked_offset);
}

static bool number(gasi_linker *linker) {
    gas_defs *defs = linker->defs;
    gasi_def **all = defs->all.items;
    uint32_t filled[GAS_KIND_COUNT] = {0};
    defs->settling_tags = gasi_link_take(linker, defs->tags->count + 1U, 1);
    if (!defs->settling_tags) return false;
    for (gasi_registry *kind = defs->kinds; kind < defs->kinds + GAS_KIND_COUNT; kind++) {
        kind->by_id = gasi_link_take(linker, kind->count + 1U, sizeof(void *));
        if (!kind->by_id) return false;
    }
    for (size_t i = 0; i < defs->all.count; i++) {
        unlink_def(all[i]);
        defs->kinds[all[i]->kind].by_id[++filled[all[i]->kind]] = all[i];
    }
    uint64_t hash = defs->tags->stamp;
    for (gasi_registry *kind = defs->kinds; kind < defs->kinds + GAS_KIND_COUNT; kind++) {
        qsort(kind->by_id + 1, kind->count, sizeof(void *), by_name);
        for (uint32_t id = 1; id <= kind->count; id++) {
            gasi_def *def = kind->by_id[id];
            def->id = id;
            def->name_hash = gasi_hash_text(gasi_hash_text(0, gas_kind_name(def->kind)), def->name);
            hash = gasi_hash_add(hash, def->name_hash);
        }
    }
    defs->stamp = (uint32_t)hash | 1;
    for (unsigned kind = 0; kind < GAS_KIND_COUNT; kind++) {
        defs->kinds[kind].zero_handle = gasi_handle_at(defs, (gas_kind)kind, 1) - 1;
        defs->kinds[kind].numbered = defs->kinds[kind].count;
    }
    for (size_t i = 0; i < defs->all.count; i++)
        all[i]->handle = gasi_handle_at(defs, all[i]->kind, all[i]->id);
    return true;
}

static bool map_short_names(gasi_linker *linker) {
    gas_defs *defs = linker->defs;
    const gasi_registry *attributes = &defs->kinds[GAS_KIND_ATTRIBUTE];
    for (uint32_t id = 1; id <= attributes->count; id++) {
        const gasi_def *def = attributes->by_id[id];
        const gasi_slice name = gasi_slice_of(strrchr(def->name, '.') + 1);
        if (gasi_name_map_find(&defs->short_names, name)) {
            gasi_name_map_remove(&defs->short_names, &defs->tags->memory, name);
            def = &GASI_AMBIGUOUS;
        }
        if (!gasi_name_map_add(&defs->short_names, &defs->link_arena, name, (void *)def)) {
            gasi_link_error(linker, NULL, GAS_ERROR_NO_MEMORY, "out of memory");
            return false;
        }
    }
    return true;
}

gas_status gas_defs_check(gas_defs *defs) {
    if (!defs) return GAS_ERROR_NULL;
    if (defs->frozen) return GAS_OK;
    if (!gasi_merge_heirs(defs)) return gasi_defs_status(defs);
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (defs->modules[i]->declare && !defs->modules[i]->declare(defs))
            return gasi_defs_status(defs);
    gasi_problems_begin(&defs->tags->problems);
    gasi_name_map_free(&defs->short_names, &defs->tags->memory);
    gasi_arena_reset(&defs->link_arena);
    gasi_linker linker = {defs, .arena = &defs->link_arena, .problems = &defs->tags->problems};
    defs->tags->checked =
        gasi_table_number(defs->tags) && number(&linker) && map_short_names(&linker);
    if (!defs->tags->checked || !gasi_link_rows(&linker))
        return gasi_problems_end(&defs->tags->problems);
    linker.given_tags = gasi_link_take(&linker, defs->tags->count + 1U, sizeof(bool));
    if (!linker.given_tags) return gasi_problems_end(&defs->tags->problems);
    gasi_link_heirs(&linker);
    gasi_open_redirects(&linker);
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (defs->modules[i]->link) defs->modules[i]->link(&linker);
    gasi_close_redirects(&linker);
    for (size_t i = 0; i < GASI_MODULE_COUNT && !defs->tags->problems.count; i++)
        if (defs->modules[i]->plan) defs->modules[i]->plan(&linker);
    if (!defs->tags->problems.count) defs->review(&linker);
    if (!defs->tags->problems.count) gasi_link_hash_plans(&linker);
    for (size_t i = 0; i < defs->all.count; i++)
        ((gasi_def **)defs->all.items)[i]->warned = true;
    return gasi_problems_end(&defs->tags->problems);
}

gas_status gas_defs_freeze(gas_defs *defs) {
    const gas_status status = gas_defs_check(defs);
    if (status != GAS_OK || defs->frozen) return status;
    defs->frozen = defs->tags->frozen = true;
    gasi_take_fingerprint(defs);
    return GAS_OK;
}

/* ---- The fingerprint ---- */

/* A hash of what the definitions say, the same on every platform. C code is not in it. */

uint64_t gasi_fingerprint_of(const gasi_def *def, const void *desc) {
    return gasi_hash_add(def->name_hash, gasi_hash_keys(def->keys, desc));
}

/* A sum, so that the order of definition changes nothing. Built-in definitions are left out, so
 * that a new version of the library does not count as new content. */
void gasi_take_fingerprint(gas_defs *defs) {
    const gas_tag_table *tags = defs->tags;
    uint64_t sum = gasi_hash_state(&defs->context);
    for (uint32_t id = 1; id <= tags->count; id++)
        sum += gasi_hash_text(1, gasi_table_name(tags, id));
    for (size_t i = 0; i < tags->redirects.count; i++) {
        const gasi_redirect *redirect = ((gasi_redirect **)tags->redirects.items)[i];
        sum += gasi_hash_text(gasi_hash_text(2, redirect->old_name), redirect->new_name);
    }
    for (size_t i = 0; i < defs->all.count; i++) {
        gasi_def *def = ((gasi_def **)defs->all.items)[i];
        def->fingerprint = gasi_fingerprint_of(def, def + 1);
        if (i < defs->built_in || def->implied) continue;
        sum += def->is_stock ? def->counts_as : def->fingerprint;
    }
    defs->fingerprint = sum;
}

uint64_t gas_defs_fingerprint(const gas_defs *defs) {
    return defs && defs->frozen ? defs->fingerprint : 0;
}
