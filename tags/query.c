/* Building and evaluating queries. */
#include "tags/query.h"

#include <string.h>

static bool test_node(const gasi_query_node *node, gasi_has_fn *has, const void *holder) {
    if (node->op >= GASI_TAG)
        return has(holder, (gas_tag){node->id, node->span, 0}) != node->negated;
    const bool decisive = node->op == GASI_ANY;
    for (const gasi_query_node *child = node + 1; child < node + node->size; child += child->size)
        if (test_node(child, has, holder) == decisive) return decisive != node->negated;
    return decisive == node->negated;
}

bool gasi_query_test(const gas_query *query, gasi_has_fn *has, const void *holder) {
    return test_node(query->nodes, has, holder);
}

static bool container_has(const void *holder, gas_tag range) {
    return gas_tags_has(holder, range);
}

GASI_NOINLINE static bool match_nodes(const gas_query *query, const gas_tag_container *tags) {
    return gasi_query_test(query, container_has, tags);
}

bool gas_query_matches(const gas_query *query, const gas_tag_container *tags) {
    if (GASI_UNLIKELY(!query->tabled || tags->count > GAS_TAG_LANES))
        return match_nodes(query, tags);
    return gasi_query_answer(query,
                             gas_private_match_lanes(tags->ids, query->firsts, query->spans));
}

/* Answers for 64 rows of the truth table at once. */
static uint64_t truth_word(const gasi_query_node *node, unsigned word) {
    static const uint64_t COLUMNS[] = {0xAAAAAAAAAAAAAAAAU, 0xCCCCCCCCCCCCCCCCU,
                                       0xF0F0F0F0F0F0F0F0U, 0xFF00FF00FF00FF00U,
                                       0xFFFF0000FFFF0000U, 0xFFFFFFFF00000000U};
    uint64_t bits = node->op == GASI_ALL ? UINT64_MAX : 0;
    if (node->op >= GASI_TAG)
        bits = node->lane < 6 ? COLUMNS[node->lane] : 0 - (uint64_t)(word >> (node->lane - 6) & 1);
    for (const gasi_query_node *child = node + 1; child < node + node->size; child += child->size)
        bits =
            node->op == GASI_ALL ? bits & truth_word(child, word) : bits | truth_word(child, word);
    return node->negated ? ~bits : bits;
}

static void tabulate(gas_query *query) {
    uint8_t used = 0;
    for (gasi_query_node *node = query->nodes; node < query->nodes + query->nodes->size; node++) {
        if (node->op < GASI_TAG) continue;
        uint8_t lane = 0;
        while (lane < used && (query->firsts[lane] != node->id || query->spans[lane] != node->span))
            lane++;
        if (lane == GAS_TAG_LANES) return;
        if (lane == used) used++;
        query->firsts[lane] = node->id;
        query->spans[lane] = node->span;
        node->lane = lane;
    }
    for (unsigned word = 0; word < GASI_COUNT(query->truth); word++)
        query->truth[word] = truth_word(query->nodes, word);
    query->tabled = true;
}

static size_t query_bytes(const gasi_query_node *nodes) {
    return sizeof(gas_query) + nodes->size * sizeof *nodes;
}

gas_query *gasi_query_finish(const gas_tag_table *table, gasi_arena *arena,
                             const gasi_query_node *nodes, gas_error *error) {
    if (gasi_query_nesting(nodes) > GAS_MAX_NESTING) {
        gasi_set_error(error, GAS_ERROR_LIMIT,
                       "the query is past the limit of %d levels of nesting", GAS_MAX_NESTING);
        return NULL;
    }
    const gas_allocator allocator = table->memory.allocator;
    gas_query *query = arena ? gasi_arena_take(arena, query_bytes(nodes))
                             : allocator.allocate(query_bytes(nodes), allocator.user);
    if (!query) {
        gasi_set_no_memory(error);
        return NULL;
    }
    *query = (gas_query){.table = table->stamp, .allocator = allocator};
    memcpy(query->nodes, nodes, nodes->size * sizeof *nodes);
    tabulate(query);
    return query;
}

gas_query *gasi_query_of_formula(const gas_tag_table *table, gasi_arena *arena,
                                 const struct gasi_term *formula, const char *text) {
    const gasi_query_node nothing = {.op = GASI_ANY, .size = 1};
    gas_query *query = gasi_query_finish(table, arena, &nothing, NULL);
    if (!query) return NULL;
    query->tabled = false;
    query->formula = formula;
    query->text = text;
    return query;
}

void gas_query_destroy(gas_query *query) {
    if (query) query->allocator.release(query, query_bytes(query->nodes), query->allocator.user);
}

/* Counts the nodes that the description needs. */
static gas_status measure(const gas_tag_table *table, const gas_query_desc *desc, size_t *count,
                          gas_error *error) {
    enum { MOST_NODES = 1 << 24 };
    if ((unsigned)desc->op > GAS_QUERY_NONE)
        return gasi_set_error(error, GAS_ERROR_INVALID, "the query's op is not all, any or none");
    if (desc->tags && desc->tags->count && desc->tags->table != table->stamp)
        return gasi_set_error(error, GAS_ERROR_FOREIGN_HANDLE, "its tags are from another table");
    *count = 1U + (desc->tags ? desc->tags->count : 0U);
    for (size_t i = 0; i < desc->query_count; i++) {
        if (!desc->queries || !desc->queries[i])
            return gasi_set_error(error, GAS_ERROR_NULL, "queries[%zu] is null", i);
        if (desc->queries[i]->table != table->stamp)
            return gasi_set_error(error, GAS_ERROR_FOREIGN_HANDLE,
                                  "queries[%zu] is from another table", i);
        if (desc->queries[i]->formula)
            return gasi_set_error(error, GAS_ERROR_INVALID,
                                  "queries[%zu] is a formula; join formulas with & and |", i);
        *count += desc->queries[i]->nodes->size;
        if (*count > MOST_NODES)
            return gasi_set_error(error, GAS_ERROR_LIMIT, "the query is past the limit of %d terms",
                                  MOST_NODES);
    }
    return GAS_OK;
}

/* Returns the root. A group of one operand is that operand, so wrapping adds no depth. */
static const gasi_query_node *lay_out(const gas_query_desc *desc, gasi_query_node *nodes) {
    const uint8_t op = desc->op == GAS_QUERY_ALL ? GASI_ALL : GASI_ANY;
    gasi_query_node *next = nodes + 1;
    for (size_t i = 0; desc->tags && i < desc->tags->count; i++) {
        const gas_tag tag = gas_tags_at(desc->tags, i);
        *next++ = (gasi_query_node){.op = desc->exact ? GASI_EXACT_TAG : GASI_TAG,
                                    .id = tag.id,
                                    .span = desc->exact ? 1 : tag.span,
                                    .size = 1};
    }
    for (size_t i = 0; i < desc->query_count; i++) {
        const gasi_query_node *operand = desc->queries[i]->nodes;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `measure` has checked each. */
        const uint32_t merged = operand->op == op && !operand->negated;
        memcpy(next, operand + merged, (operand->size - merged) * sizeof *next);
        next += operand->size - merged;
    }
    nodes[0] = (gasi_query_node){.op = op, .size = (uint32_t)(next - nodes)};
    gasi_query_node *root = nodes + (nodes->size > 1 && nodes[1].size == nodes->size - 1);
    root->negated = root->negated != (desc->op == GAS_QUERY_NONE);
    return root;
}

gas_query *gas_query_create(const gas_tag_table *table, const gas_query_desc *desc,
                            gas_error *error) {
    size_t count = 0;
    if (gasi_table_readable(table, error) != GAS_OK) return NULL;
    if (!desc) {
        gasi_set_error(error, GAS_ERROR_NULL, "the query's descriptor is null");
        return NULL;
    }
    if (measure(table, desc, &count, error) != GAS_OK) return NULL;
    gasi_memory memory = {.allocator = table->memory.allocator};
    gasi_query_node *nodes = gasi_allocate(&memory, count * sizeof *nodes);
    if (!nodes) {
        gasi_set_no_memory(error);
        return NULL;
    }
    gas_query *query = gasi_query_finish(table, NULL, lay_out(desc, nodes), error);
    gasi_release(&memory, nodes, count * sizeof *nodes);
    return query;
}
