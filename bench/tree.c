/* A tag table to measure on, and the model of it. */
#include "bench.h"

#include <stdio.h>

enum { NAME_BYTES = 48, ROOTS = 8, BRANCHES = 64 };

tag_tree make_tree(size_t count) {
    const size_t ends[DEPTH] = {count * 8 / 1024, count * 64 / 1024, count * 320 / 1024, count};
    tag_tree tree = {gas_defs_create(NULL, NULL), count, allocate(count, sizeof(gas_tag)),
                     allocate(count, sizeof(int))};
    char(*names)[NAME_BYTES] = allocate(count, NAME_BYTES);
    for (size_t i = 0, depth = 0; i < count; i++) {
        depth += i == ends[depth];
        const size_t first = depth > 1 ? ends[depth - 2] : 0;
        tree.parents[i] = depth ? (int)(first + pick(ends[depth - 1] - first)) : NO_PARENT;
        char name[NAME_BYTES];
        (void)snprintf(name, sizeof name, "%.24s%sT%u", depth ? names[tree.parents[i]] : "",
                       depth ? "." : "", (unsigned)i);
        memcpy(names[i], name, sizeof name);
        gas_define_tags(tree.defs, name);
    }
    require(gas_defs_freeze(tree.defs) == GAS_OK &&
                gas_tag_table_count(gas_defs_tags(tree.defs)) == count,
            "the tag table");
    for (size_t i = 0; i < count; i++)
        tree.tags[i] = gas_find_tag(tree.defs, names[i], NULL);
    free(names);
    return tree;
}

void free_tree(tag_tree *tree) {
    gas_defs_destroy(tree->defs);
    free(tree->tags);
    free(tree->parents);
}

void pick_held(const tag_tree *tree, uint16_t *held) {
    for (size_t count = 0; count < HELD;) {
        held[count] = (uint16_t)pick(tree->count);
        size_t same = 0;
        while (held[same] != held[count])
            same++;
        count += same == count;
    }
}

/* Tags near the root, or hardly any container would match. */
query_terms pick_terms(void) {
    query_terms terms;
    for (size_t i = 0; i < COUNT(terms.tags); i++)
        terms.tags[i] = (uint16_t)(i == 3 || i == 4 ? pick(ROOTS) : ROOTS + pick(BRANCHES - ROOTS));
    return terms;
}

gas_query *make_query(const tag_tree *tree, query_terms terms) {
    const gas_tag_table *table = gas_defs_tags(tree->defs);
    const char *names[COUNT(terms.tags)];
    for (size_t i = 0; i < COUNT(names); i++)
        names[i] = gas_tag_name(table, tree->tags[terms.tags[i]]);
    char text[512];
    (void)snprintf(text, sizeof text, "(%s | %s | %s) & (%s & %s) & !(%s | %s)", names[0], names[1],
                   names[2], names[3], names[4], names[5], names[6]);
    gas_query *query = gas_query_parse(table, text, NULL);
    require(query, "parsing a query");
    return query;
}

bool model_has(const tag_tree *tree, const uint16_t *held, int tag) {
    for (size_t i = 0; i < HELD; i++)
        for (int at = held[i]; at != NO_PARENT; at = tree->parents[at])
            if (at == tag) return true;
    return false;
}

bool model_matches(const tag_tree *tree, const uint16_t *held, query_terms terms) {
    bool has[COUNT(terms.tags)];
    for (size_t i = 0; i < COUNT(has); i++)
        has[i] = model_has(tree, held, terms.tags[i]);
    return (has[0] || has[1] || has[2]) && has[3] && has[4] && !has[5] && !has[6];
}
