/* What the tree of a file is like, whichever format it was read from. */
#include "content/document.h"

/* Small maps are most maps, and are searched without a table. */
enum { MOST_PAIRS_WITHOUT_A_TABLE = 16 };

const gasi_yaml *gasi_member(const gasi_yaml *map, const char *key) {
    for (size_t i = 0; map && map->type == GASI_MAP && i < map->count; i++)
        if (strcmp(gasi_key_at(map, i)->text, key) == 0) return gasi_value_at(map, i);
    return NULL;
}

gas_problem gasi_place_of(const gasi_yaml *node, gas_status status) {
    if (!node) return (gas_problem){.status = status};
    return (gas_problem){
        .status = status, .file = node->file, .line = node->line, .column = node->column};
}

static const gasi_yaml *find_key(const gasi_yaml *const *items, size_t pairs, gasi_slice name) {
    for (size_t i = 0; i < pairs; i++)
        if (gasi_slice_is(name, items[2 * i]->text)) return items[2 * i];
    return NULL;
}

bool gasi_drop_repeated_keys(gasi_arena *arena, gasi_problems *problems, const gasi_yaml **items,
                             size_t *pairs, size_t own_pairs) {
    const bool has_table = *pairs > MOST_PAIRS_WITHOUT_A_TABLE;
    gasi_name_map table = {0};
    size_t kept = 0;
    bool has_memory = true;
    for (size_t i = 0; i < *pairs && has_memory; i++) {
        const gasi_yaml *key = items[2 * i];
        const gasi_slice name = gasi_slice_of(key->text);
        const gasi_yaml *first =
            has_table ? gasi_name_map_find(&table, name) : find_key(items, kept, name);
        if (first && i < own_pairs)
            gasi_report(problems, gasi_place_of(key, GAS_ERROR_DUPLICATE),
                        "'%.*s' is repeated; it is first on line %u", GASI_SHOW(name),
                        (unsigned)first->line);
        if (first) continue;
        if (has_table) has_memory = gasi_name_map_add(&table, arena, name, (void *)key);
        items[2 * kept] = key;
        items[2 * kept + 1] = items[2 * i + 1];
        kept++;
    }
    gasi_name_map_free(&table, arena->memory);
    *pairs = kept;
    return has_memory;
}
