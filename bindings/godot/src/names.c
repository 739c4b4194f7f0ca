/* Scripts speak of definitions by StringName, and the library by handle. A StringName is interned,
 * so once a name has been looked up, its address finds the handle with no text being compared. */
#include "content.h"
#include "tables.h"

#include <stdlib.h>

typedef struct known_name {
    /* The kind, or TAGS_KIND, and then the name's address or, in `by_id`, the handle's id. */
    uint64_t key[2];
    variant name;
    uint64_t id;
    gas_tag tag;
    UT_hash_handle hh;
} known_name;

static known_name *find(known_name *table, gas_kind kind, uint64_t word) {
    const uint64_t key[2] = {kind, word};
    known_name *found;
    HASH_FIND(hh, table, key, sizeof key, found);
    return found;
}

static known_name *add(known_name **table, gas_kind kind, uint64_t word, string_name kept) {
    known_name *entry = allocate(1, sizeof *entry);
    entry->key[0] = kind;
    entry->key[1] = word;
    keep(&entry->name, of_name(kept));
    HASH_ADD(hh, *table, key, sizeof entry->key, entry);
    return entry;
}

uint64_t id_named(content *loaded, gas_kind kind, string_name wanted, gas_error *error) {
    const known_name *known = find(loaded->by_name, kind, (uintptr_t)wanted.interned);
    if (known) return known->id;
    const uint64_t id = gas_defs_find(loaded->defs, kind, text_of(wanted), error);
    if (id) add(&loaded->by_name, kind, (uintptr_t)wanted.interned, wanted)->id = id;
    return id;
}

gas_tag tag_named(content *loaded, string_name wanted, gas_error *error) {
    const known_name *known = find(loaded->by_name, TAGS_KIND, (uintptr_t)wanted.interned);
    if (known) return known->tag;
    const gas_tag tag = gas_find_tag(loaded->defs, text_of(wanted), error);
    if (tag.id) add(&loaded->by_name, TAGS_KIND, (uintptr_t)wanted.interned, wanted)->tag = tag;
    return tag;
}

/* The id of a handle says its kind, so any kind will do for the key but TAGS_KIND. */
value name_of_id(content *loaded, uint64_t id) {
    const known_name *known = find(loaded->by_id, GAS_KIND_LABEL, id);
    if (!known)
        known = add(&loaded->by_id, GAS_KIND_LABEL, id, name_of(gas_name(loaded->defs, id)));
    return &known->name;
}

value name_of_attribute(content *loaded, gas_attribute attribute) {
    const known_name *known = find(loaded->by_id, GAS_KIND_ATTRIBUTE, attribute.id);
    if (!known)
        known = add(&loaded->by_id, GAS_KIND_ATTRIBUTE, attribute.id,
                    name_of(gas_attribute_name(loaded->defs, attribute)));
    return &known->name;
}

value name_of_tag(content *loaded, gas_tag tag) {
    const known_name *known = find(loaded->by_id, TAGS_KIND, tag.id);
    if (!known)
        known = add(&loaded->by_id, TAGS_KIND, tag.id,
                    name_of(tag.id ? gas_tag_name(gas_defs_tags(loaded->defs), tag) : ""));
    return &known->name;
}

value names_of_kind(content *loaded, gas_kind kind) {
    const value names = empty(TYPE(ARRAY));
    const gas_tag_table *tags = gas_defs_tags(loaded->defs);
    const size_t count =
        kind == TAGS_KIND ? gas_tag_table_count(tags) : gas_defs_count(loaded->defs, kind);
    for (size_t i = 0; i < count; i++) {
        const scope opened = open_scope();
        if (kind == TAGS_KIND)
            append(names, name_of_tag(loaded, gas_tag_table_at(tags, i)));
        else if (kind == GAS_KIND_ATTRIBUTE)
            append(names,
                   name_of_attribute(loaded, (gas_attribute){gas_defs_at(loaded->defs, kind, i)}));
        else
            append(names, name_of_id(loaded, gas_defs_at(loaded->defs, kind, i)));
        close_scope(opened);
    }
    return names;
}

static void forget(known_name **table) {
    known_name *entry = *table;
    HASH_CLEAR(hh, *table);
    while (entry) {
        known_name *next = entry->hh.next;
        keep(&entry->name, NIL);
        free(entry);
        entry = next;
    }
}

void forget_names(content *loaded) {
    forget(&loaded->by_name);
    forget(&loaded->by_id);
}
