/* Declaring tags and redirects. */
#include "tags/table.h"

#include <string.h>

gas_tag_table *gas_tag_table_create(const gas_tag_table_desc *desc, gas_error *error) {
    const gas_tag_table_desc settings = *GASI_OR_ZEROED(gas_tag_table_desc, desc);
    gasi_memory memory;
    if (!gasi_memory_init(&memory, settings.allocator, error)) return NULL;
    gas_tag_table *table = gasi_allocate_zeroed(&memory, sizeof *table);
    if (!table) {
        gasi_set_no_memory(error);
        return NULL;
    }
    table->memory = memory;
    table->arena.memory = &table->memory;
    table->problems.reporter = settings.reporter;
    return table;
}

void gasi_table_free(gas_tag_table *table) {
    gasi_memory *memory = &table->memory;
    gasi_name_map_free(&table->nodes_by_name, memory);
    gasi_name_map_free(&table->redirects_by_name, memory);
    gasi_array_free(memory, &table->nodes, sizeof(void *));
    gasi_array_free(memory, &table->sorted, sizeof(void *));
    gasi_array_free(memory, &table->ranges, sizeof(gas_tag));
    gasi_array_free(memory, &table->redirects, sizeof(void *));
    gasi_arena_free(&table->arena);
    gasi_release(memory, table, sizeof *table);
}

void gas_tag_table_destroy(gas_tag_table *table) {
    if (table && !table->lent) gasi_table_free(table);
}

const gas_error *gas_tag_table_error(const gas_tag_table *table) {
    static const gas_error NO_TABLE = {GAS_ERROR_NULL, "the tag table is null"};
    return table ? &table->problems.error : &NO_TABLE;
}

gas_reporter gas_tag_table_set_reporter(gas_tag_table *table, gas_reporter reporter) {
    if (!table) return (gas_reporter){0};
    const gas_reporter previous = table->problems.reporter;
    table->problems.reporter = reporter;
    return previous;
}

gasi_table_mark gasi_table_mark_now(const gas_tag_table *table) {
    return (gasi_table_mark){table->nodes.count, table->redirects.count, table->edits};
}

void gasi_table_revert(gas_tag_table *table, gasi_table_mark mark) {
    gasi_tag_node **nodes = table->nodes.items;
    gasi_redirect **redirects = table->redirects.items;
    while (table->nodes.count > mark.nodes)
        gasi_name_map_remove(&table->nodes_by_name, &table->memory,
                             gasi_slice_of(nodes[--table->nodes.count]->name));
    while (table->redirects.count > mark.redirects)
        gasi_name_map_remove(&table->redirects_by_name, &table->memory,
                             gasi_slice_of(redirects[--table->redirects.count]->old_name));
    for (size_t i = 0; table->edits > mark.edits && i < table->nodes.count; i++)
        if (nodes[i]->commented_at > mark.edits) nodes[i]->comment = NULL;
    if (table->edits > mark.edits) table->edits = mark.edits;
}

gas_status gasi_table_begin_edit(gas_tag_table *table) {
    if (!table) return GAS_ERROR_NULL;
    gasi_problems_begin(&table->problems);
    table->checked = false;
    if (!table->frozen) return GAS_OK;
    return gasi_report_only(&table->problems, GAS_ERROR_FROZEN,
                            "nothing can be added after the freeze; declare everything first");
}

static gas_status report_at(gas_tag_table *table, gas_problem place, gas_status status,
                            const char *message) {
    place.status = status;
    return gasi_report(&table->problems, place, "%s", message);
}

/* Puts `item` in both the list and the map, or in neither. */
static bool enter(gas_tag_table *table, gasi_array *list, gasi_name_map *map, const char *name,
                  void *item) {
    if (!gasi_array_reserve(&table->memory, list, list->count + 1, sizeof item) ||
        !gasi_name_map_add(map, &table->arena, gasi_slice_of(name), item))
        return false;
    ((void **)list->items)[list->count++] = item;
    return true;
}

static gasi_tag_node *add_node(gas_tag_table *table, gasi_slice name, gasi_tag_node *parent) {
    gasi_tag_node *node = gasi_arena_zeroed(&table->arena, 1, sizeof *node);
    char *text = gasi_arena_text(&table->arena, name.text, name.length);
    if (!node || !text) return NULL;
    /* The parent keeps the spelling that it came with. */
    if (parent) memcpy(text, parent->name, gasi_slice_of(parent->name).length);
    node->name = text;
    node->parent = parent;
    return enter(table, &table->nodes, &table->nodes_by_name, text, node) ? node : NULL;
}

gas_status gasi_table_add(gas_tag_table *table, gasi_slice name, gasi_slice comment,
                          gas_problem place) {
    gasi_name clean;
    gas_error error;
    if (gasi_name_read(&clean, name, "tag", &error) != GAS_OK)
        return report_at(table, place, error.status, error.message);
    if (strchr(clean.text, '\'')) {
        place.status = GAS_ERROR_BAD_NAME;
        return gasi_report(&table->problems, place,
                           "tag '%.*s' holds a quote; other names may have an apostrophe, but not "
                           "a tag",
                           GASI_SHOW(name));
    }
    gasi_tag_node *node = NULL;
    for (size_t end = 1; end <= clean.length; end++) {
        if (end < clean.length && clean.text[end] != '.') continue;
        const gasi_slice prefix = {clean.text, end};
        gasi_tag_node *known = gasi_name_map_find(&table->nodes_by_name, prefix);
        if (!known && table->nodes.count == GAS_MAX_TAGS)
            return report_at(table, place, GAS_ERROR_LIMIT,
                             "the tags are past the limit of 65,000, parents included");
        node = known ? known : add_node(table, prefix, node);
        if (!node) return report_at(table, place, GAS_ERROR_NO_MEMORY, "out of memory");
    }
    if (!node || !comment.length || node->comment) return GAS_OK;
    node->comment = gasi_arena_text(&table->arena, comment.text, comment.length);
    node->commented_at = ++table->edits;
    return node->comment ? GAS_OK : report_at(table, place, GAS_ERROR_NO_MEMORY, "out of memory");
}

gas_status gas_tag_table_add(gas_tag_table *table, const char *name, const char *comment) {
    gas_status status = gasi_table_begin_edit(table);
    if (status != GAS_OK) return status;
    if (!name) return gasi_report_only(&table->problems, GAS_ERROR_NULL, "the tag's name is null");
    const gasi_table_mark mark = gasi_table_mark_now(table);
    status = gasi_table_add(table, gasi_slice_of(name), gasi_slice_of(comment), (gas_problem){0});
    if (status != GAS_OK) gasi_table_revert(table, mark);
    return status;
}

/* Unreal keeps the first of two redirects for one name, so files that ship have them. */
static gas_status redirect_again(gas_tag_table *table, const gasi_redirect *first,
                                 const gasi_name *new_name, gas_problem place) {
    if (gasi_slice_is(gasi_name_slice(new_name), first->new_name)) return GAS_OK;
    place.status = GAS_ERROR_DUPLICATE;
    place.warning = place.file != NULL;
    gasi_report(&table->problems, place, "'%s' already redirects to '%s', so not to '%s'",
                first->old_name, first->new_name, new_name->text);
    return place.warning ? GAS_OK : place.status;
}

gas_status gasi_table_redirect(gas_tag_table *table, gasi_slice old_name, gasi_slice new_name,
                               gas_problem place) {
    gasi_name from;
    gasi_name to;
    gas_error error;
    if (gasi_name_read(&from, old_name, "old tag", &error) != GAS_OK ||
        gasi_name_read(&to, new_name, "new tag", &error) != GAS_OK)
        return report_at(table, place, error.status, error.message);
    const gasi_redirect *first =
        gasi_name_map_find(&table->redirects_by_name, gasi_name_slice(&from));
    if (first) return redirect_again(table, first, &to, place);

    gasi_arena *arena = &table->arena;
    const gasi_redirect made = {
        .old_name = gasi_arena_text(arena, from.text, from.length),
        .new_name = gasi_arena_text(arena, to.text, to.length),
        .file = place.file ? gasi_arena_text(arena, place.file, strlen(place.file)) : NULL,
        .line = place.line};
    gasi_redirect *redirect = gasi_arena_copy(arena, &made, sizeof made);
    if (!redirect || !made.old_name || !made.new_name || (place.file && !made.file) ||
        !enter(table, &table->redirects, &table->redirects_by_name, made.old_name, redirect))
        return report_at(table, place, GAS_ERROR_NO_MEMORY, "out of memory");
    return GAS_OK;
}

gas_status gas_tag_table_redirect(gas_tag_table *table, const char *old_name,
                                  const char *new_name) {
    const gas_status status = gasi_table_begin_edit(table);
    if (status != GAS_OK) return status;
    if (!old_name || !new_name)
        return gasi_report_only(&table->problems, GAS_ERROR_NULL, "a redirect's name is null");
    return gasi_table_redirect(table, gasi_slice_of(old_name), gasi_slice_of(new_name),
                               (gas_problem){0});
}
