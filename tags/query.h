/* A query is a tree in prefix order. One with up to eight distinct tags also has a truth table, so
 * that its answer is one vector compare and one look-up, whatever its shape. */
#ifndef GASI_TAGS_QUERY_H
#define GASI_TAGS_QUERY_H

#include "tags/table.h"

#include <gaskit/query.h>

typedef enum gasi_query_op { GASI_ALL, GASI_ANY, GASI_TAG, GASI_EXACT_TAG } gasi_query_op;

typedef struct gasi_query_node {
    uint8_t op;
    bool negated;
    uint8_t lane;
    uint16_t id;
    uint16_t span;
    uint32_t size; /* This node and all below it. */
} gasi_query_node;

struct gas_query {
    uint16_t firsts[GAS_TAG_LANES];
    uint16_t spans[GAS_TAG_LANES];
    uint64_t truth[4];
    bool tabled;
    uint32_t table;
    gas_allocator allocator;
    /* A condition that reads more than tags has these, no truth table, and nodes that match
     * nothing. Only an actor can be tested on it. */
    const struct gasi_term *formula;
    const char *text;
    gasi_query_node nodes[];
};

/* `query` may be NULL. */
static inline bool gasi_is_formula(const gas_query *query) {
    return query && query->formula;
}

static inline bool gasi_query_answer(const gas_query *query, unsigned lanes) {
    return query->truth[lanes >> 6] >> (lanes & 63) & 1;
}

/* For holders of tags that are not one container. */
typedef bool gasi_has_fn(const void *holder, gas_tag range);
bool gasi_query_test(const gas_query *query, gasi_has_fn *has, const void *holder);

/* Makes a query of finished nodes, in the arena or, if that is NULL, on its own. */
gas_query *gasi_query_finish(const gas_tag_table *table, gasi_arena *arena,
                             const gasi_query_node *nodes, gas_error *error);

/* NULL when out of memory. */
gas_query *gasi_query_of_formula(const gas_tag_table *table, gasi_arena *arena,
                                 const struct gasi_term *formula, const char *text);

/* Hears each name that is not a tag; parsing then goes on, to find the others, and fails. */
typedef struct gasi_query_listener {
    void (*unknown)(void *user, gasi_slice name);
    void *user;
} gasi_query_listener;

/* For a numbered table. Without a listener, the first unknown name is the error. */
gas_query *gasi_query_parse(const gas_tag_table *table, gasi_arena *arena, const char *text,
                            const gasi_query_listener *listener, gas_error *error);
void gasi_query_write(gasi_writer *writer, const gas_tag_table *table, const gas_query *query);

/* How deep the brackets of its printed text go. */
size_t gasi_query_nesting(const gasi_query_node *node);

#endif
