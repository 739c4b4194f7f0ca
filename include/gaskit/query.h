/* Tag queries: all, any and none, nested over tags and other queries.
 *
 * As text: (Wet | Oiled) & !Immune. `!` binds tightest, then `&`, then `|`. `=Wet` is exact. A name
 * with a space or one of these signs goes in double quotes. Empty text, or `()`, matches nothing.
 */
#ifndef GASKIT_QUERY_H
#define GASKIT_QUERY_H

#include "tags.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_NESTING 64 /* How deeply a file, its includes, a query or a formula may nest. */

/* Immutable, and usable from any thread. */
typedef struct gas_query gas_query;

/* How a query joins its operands. */
typedef enum gas_query_op { GAS_QUERY_ALL, GAS_QUERY_ANY, GAS_QUERY_NONE } gas_query_op;

/* Its operands are the tags and the queries together. With no operands, all and none are true and
 * any is false. */
typedef struct gas_query_desc {
    gas_query_op op;
    bool exact;                    /* For `tags`. */
    const gas_tag_container *tags; /* May be NULL. */
    const gas_query *const *queries;
    size_t query_count;
} gas_query_desc;

/* Returns NULL on failure, with an error that names the place. The query may outlive the table. */
GAS_API gas_query *gas_query_parse(const gas_tag_table *table, const char *text, gas_error *error);
/* Returns NULL on failure. The query copies its operands, and may outlive them and the table. */
GAS_API gas_query *gas_query_create(const gas_tag_table *table, const gas_query_desc *desc,
                                    gas_error *error);
/* Takes NULL too. */
GAS_API void gas_query_destroy(gas_query *query);

/* Writes text that parses to a query with the same answers. */
GAS_API size_t gas_query_text(const gas_tag_table *table, const gas_query *query, char *buffer,
                              size_t size);

/* Unchecked: neither pointer may be NULL, and both must come from one table. */
GAS_API bool gas_query_matches(const gas_query *query, const gas_tag_container *tags);

#ifdef __cplusplus
}
#endif
#endif
