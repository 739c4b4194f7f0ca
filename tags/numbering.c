/* The freeze: ids in pre-order, and where each redirect ends. */
#include "tags/table.h"

#include "core/random.h"

#include <stdlib.h>
#include <string.h>

static int by_name(const void *a, const void *b) {
    return gasi_compare_names((*(gasi_tag_node *const *)a)->name,
                              (*(gasi_tag_node *const *)b)->name);
}

static bool assign_ids(gas_tag_table *table) {
    const size_t count = table->nodes.count;
    if (!gasi_array_reserve(&table->memory, &table->sorted, count + 1, sizeof(void *)) ||
        !gasi_array_reserve(&table->memory, &table->ranges, count + 1, sizeof(gas_tag)))
        return false;
    gasi_tag_node **sorted = table->sorted.items;
    sorted[0] = NULL;
    if (count) memcpy(sorted + 1, table->nodes.items, count * sizeof(void *));
    qsort(sorted + 1, count, sizeof(void *), by_name);

    uint64_t hash = 0;
    for (size_t id = 1; id <= count; id++)
        hash = gasi_hash_text(hash, sorted[id]->name);
    table->stamp = (uint32_t)hash | 1;
    table->count = (uint32_t)count;
    table->tags = table->ranges.items;
    table->tags[0] = (gas_tag){0};
    for (size_t id = 1; id <= count; id++)
        sorted[id]->tag = (gas_tag){(uint16_t)id, 1, table->stamp};
    for (size_t id = count; id >= 1; id--) {
        gasi_tag_node *parent = sorted[id]->parent;
        if (parent) parent->tag.span = (uint16_t)(parent->tag.span + sorted[id]->tag.span);
        table->tags[id] = sorted[id]->tag;
    }
    return true;
}

static const gasi_tag_node *declared(const gas_tag_table *table, const char *name) {
    return gasi_name_map_find(&table->nodes_by_name, gasi_slice_of(name));
}

/* The next link of the chain, or NULL where it ends. */
static gasi_redirect *following(const gas_tag_table *table, const gasi_redirect *redirect) {
    if (declared(table, redirect->new_name)) return NULL;
    return gasi_name_map_find(&table->redirects_by_name, gasi_slice_of(redirect->new_name));
}

void gasi_report_chain_end(gas_tag_table *table, const gasi_redirect *last, bool cycle) {
    const gas_problem place = {.status = cycle ? GAS_ERROR_INVALID : GAS_ERROR_UNKNOWN_NAME,
                               .warning = !cycle,
                               .file = last->file,
                               .line = last->line,
                               .kind = "redirect",
                               .name = last->old_name};
    gasi_report(&table->problems, place,
                cycle ? "the redirects form a cycle through '%s'; declare one of its names as a "
                        "tag, or remove a redirect"
                      : "its target '%s' is not declared in any loaded file",
                last->new_name);
}

/* Each link is walked twice at most, however long the chains are. */
static void resolve_chain(gas_tag_table *table, gasi_redirect *first) {
    gasi_redirect *last = first;
    gasi_redirect *next = first;
    for (; next && next->visit == GASI_UNVISITED; next = following(table, last)) {
        next->visit = GASI_VISITING;
        last = next;
    }
    const bool cycle = next && next->visit == GASI_VISITING;
    const gasi_tag_node *target = next ? next->target : declared(table, last->new_name);
    last->dangling = !next && !target;
    if (cycle || (last->dangling && !table->lent)) gasi_report_chain_end(table, last, cycle);
    for (next = first; next && next->visit == GASI_VISITING; next = following(table, next)) {
        next->visit = GASI_VISITED;
        next->target = target;
    }
}

bool gasi_table_number(gas_tag_table *table) {
    if (!assign_ids(table)) {
        gasi_report(&table->problems, (gas_problem){.status = GAS_ERROR_NO_MEMORY},
                    "out of memory");
        return false;
    }
    gasi_redirect **redirects = table->redirects.items;
    for (size_t i = 0; i < table->redirects.count; i++) {
        redirects[i]->visit = GASI_UNVISITED;
        redirects[i]->target = NULL;
        redirects[i]->dangling = false;
    }
    for (size_t i = 0; i < table->redirects.count; i++)
        if (redirects[i]->visit == GASI_UNVISITED && !declared(table, redirects[i]->old_name))
            resolve_chain(table, redirects[i]);
    return true;
}

gas_status gas_tag_table_freeze(gas_tag_table *table) {
    if (!table) return GAS_ERROR_NULL;
    if (table->frozen) return GAS_OK;
    if (table->lent)
        return gasi_report_only(&table->problems, GAS_ERROR_INVALID,
                                "this table belongs to definitions; call gas_defs_freeze");
    gasi_problems_begin(&table->problems);
    gasi_table_number(table);
    table->frozen = !table->problems.count;
    return gasi_problems_end(&table->problems);
}
