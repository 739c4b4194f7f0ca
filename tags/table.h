/* The tag table's insides, for the modules that build on it. */
#ifndef GASI_TAGS_TABLE_H
#define GASI_TAGS_TABLE_H

#include "core/names.h"
#include "core/problems.h"

#include <gaskit/tags.h>

typedef struct gasi_tag_node {
    const char *name;
    const char *comment;
    size_t commented_at; /* The table's `edits` when the comment came. */
    struct gasi_tag_node *parent;
    gas_tag tag;
} gasi_tag_node;

typedef struct gasi_redirect {
    const char *old_name;
    const char *new_name;
    const char *file;
    uint32_t line;
    enum { GASI_UNVISITED, GASI_VISITING, GASI_VISITED } visit;
    const gasi_tag_node *target;
    bool dangling; /* It ends a chain, at a name that is no tag. */
} gasi_redirect;

struct gas_tag_table {
    gas_tag *tags; /* By id, once numbered. */
    uint32_t count;
    uint32_t stamp;
    bool frozen;
    bool checked; /* Its definitions have numbered it, and nothing has been added since. */
    bool lent;    /* It belongs to definitions, which freeze and destroy it. */
    size_t edits;
    gasi_array nodes;  /* Pointers, in order of declaration. */
    gasi_array sorted; /* The same by id, from 1. */
    gasi_array ranges; /* The memory of `tags`. */
    gasi_array redirects;
    gasi_name_map nodes_by_name;
    gasi_name_map redirects_by_name;
    gasi_memory memory;
    gasi_arena arena;
    gasi_problems problems;
};

/* A point that the table can go back to. */
typedef struct gasi_table_mark {
    size_t nodes;
    size_t redirects;
    size_t edits;
} gasi_table_mark;

gasi_table_mark gasi_table_mark_now(const gas_tag_table *table);
void gasi_table_revert(gas_tag_table *table, gasi_table_mark mark);
void gasi_table_free(gas_tag_table *table);

/* Starts a call that changes the table. */
gas_status gasi_table_begin_edit(gas_tag_table *table);
/* These report at `place`. One that fails may leave parents behind: revert it. */
gas_status gasi_table_add(gas_tag_table *table, gasi_slice name, gasi_slice comment,
                          gas_problem place);
gas_status gasi_table_redirect(gas_tag_table *table, gasi_slice old_name, gasi_slice new_name,
                               gas_problem place);

/* Numbers the tags and resolves the redirects, without freezing. Reports what is wrong. */
bool gasi_table_number(gas_tag_table *table);
/* A lent table leaves the warning of a dangling one to its definitions. */
void gasi_report_chain_end(gas_tag_table *table, const gasi_redirect *last, bool cycle);
/* For a numbered table. */
gas_tag gasi_table_find(const gas_tag_table *table, gasi_slice name, bool hint, gas_error *error);
const char *gasi_table_name(const gas_tag_table *table, uint32_t id);

/* Empties a container, with room for `count` tags. If that fails it is unchanged. */
bool gasi_tags_reset(const gas_tag_table *table, gas_tag_container *tags, size_t count);
/* A copy that can only be read. NULL when out of memory. */
const gas_tag_container *gasi_tags_copy_in(gasi_arena *arena, const gas_tag_container *tags);

/* For calls that look names up. */
gas_status gasi_table_readable(const gas_tag_table *table, gas_error *error);

static inline bool gasi_table_owns(const gas_tag_table *table, gas_tag tag) {
    return tag.table == table->stamp && tag.id - 1U < table->count;
}

/* Its id is zero, and it matches nothing. But it can be told from a tag that was left out, which
 * some calls read as "any". */
enum { GASI_NO_TABLE = 2 }; /* A table's stamp is odd. */
#define GASI_TAG_NOT_FOUND ((gas_tag){.table = GASI_NO_TABLE})

static inline bool gasi_is_tag_left_out(gas_tag tag) {
    return !tag.id && tag.table != GASI_NO_TABLE;
}

#endif
