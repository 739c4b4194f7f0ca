/* Reading a numbered table. */
#include "tags/table.h"

gas_status gasi_table_readable(const gas_tag_table *table, gas_error *error) {
    if (!table) return gasi_set_error(error, GAS_ERROR_NULL, "the tag table is null");
    if (table->frozen || table->checked) return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_NOT_FROZEN,
                          "tags have no ids until they are frozen; freeze first");
}

size_t gas_tag_table_count(const gas_tag_table *table) {
    return table && table->frozen ? table->count : 0;
}

gas_tag gas_tag_table_at(const gas_tag_table *table, size_t index) {
    return index < gas_tag_table_count(table) ? table->tags[index + 1] : (gas_tag){0};
}

gas_tag gasi_table_find(const gas_tag_table *table, gasi_slice name, bool hint, gas_error *error) {
    gasi_name clean;
    if (gasi_name_read(&clean, name, "tag", error) != GAS_OK) return (gas_tag){0};
    const gasi_slice key = gasi_name_slice(&clean);
    const gasi_tag_node *node = gasi_name_map_find(&table->nodes_by_name, key);
    if (node) return node->tag;
    const gasi_redirect *redirect = gasi_name_map_find(&table->redirects_by_name, key);
    if (redirect && redirect->target) return redirect->target->tag;
    if (redirect) {
        gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME,
                       "tag '%.*s' redirects to '%s', which is not declared", GASI_SHOW(key),
                       redirect->new_name);
    } else if (error) {
        gasi_nearest nearest = gasi_nearest_to(key);
        if (hint) gasi_nearest_offer_map(&nearest, &table->nodes_by_name);
        gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME, "tag '%.*s' is not declared%s",
                       GASI_SHOW(key), gasi_nearest_hint(&nearest).text);
    }
    return (gas_tag){0};
}

gas_tag gas_tag_table_find(const gas_tag_table *table, const char *name, gas_error *error) {
    if (gasi_table_readable(table, error) != GAS_OK) return GASI_TAG_NOT_FOUND;
    if (!name) {
        gasi_set_error(error, GAS_ERROR_NULL, "the tag's name is null");
        return GASI_TAG_NOT_FOUND;
    }
    const gas_tag tag = gasi_table_find(table, gasi_slice_of(name), true, error);
    return tag.id ? tag : GASI_TAG_NOT_FOUND;
}

size_t gas_tag_table_redirect_count(const gas_tag_table *table) {
    return table ? table->redirects.count : 0;
}

bool gas_tag_table_redirect_at(const gas_tag_table *table, size_t index, const char **old_name,
                               const char **new_name) {
    if (index >= gas_tag_table_redirect_count(table)) return false;
    const gasi_redirect *redirect = ((gasi_redirect **)table->redirects.items)[index];
    if (old_name) *old_name = redirect->old_name;
    if (new_name) *new_name = redirect->new_name;
    return true;
}

const char *gasi_table_name(const gas_tag_table *table, uint32_t id) {
    return id - 1 < table->count ? ((gasi_tag_node **)table->sorted.items)[id]->name : "";
}

static const gasi_tag_node *node_of(const gas_tag_table *table, gas_tag tag) {
    if (!table || !table->frozen || !gasi_table_owns(table, tag)) return NULL;
    return ((gasi_tag_node **)table->sorted.items)[tag.id];
}

const char *gas_tag_name(const gas_tag_table *table, gas_tag tag) {
    const gasi_tag_node *node = node_of(table, tag);
    return node ? node->name : "";
}

const char *gas_tag_comment(const gas_tag_table *table, gas_tag tag) {
    const gasi_tag_node *node = node_of(table, tag);
    return node && node->comment ? node->comment : "";
}

gas_tag gas_tag_parent(const gas_tag_table *table, gas_tag tag) {
    const gasi_tag_node *node = node_of(table, tag);
    return node && node->parent ? node->parent->tag : (gas_tag){0};
}
