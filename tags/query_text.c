/* Queries from and to text. */
#include "tags/query.h"

#include <string.h>

static const char SIGNS[] = "&|!()=\" \t\r\n";

typedef struct parser {
    const gas_tag_table *table;
    const gasi_query_listener *listener;
    const char *text;
    const char *at;
    size_t depth;
    bool unknown;
    gasi_memory memory;
    gasi_array nodes;
    gas_error *error;
} parser;

static char peek(parser *p) {
    while (gasi_is_space(*p->at))
        p->at++;
    return *p->at;
}

static bool expected(parser *p, const char *what) {
    const size_t done = gasi_count_characters((gasi_slice){p->text, (size_t)(p->at - p->text)});
    gasi_set_error(p->error, GAS_ERROR_SYNTAX, "expected %s at character %zu of '%.*s'", what,
                   done + 1, GASI_SHOW(gasi_slice_of(p->text)));
    return false;
}

static gasi_query_node *node_at(const parser *p, size_t index) {
    return (gasi_query_node *)p->nodes.items + index;
}

static bool push(parser *p, gasi_query_node node) {
    gasi_query_node *added = gasi_array_push(&p->memory, &p->nodes, sizeof node);
    if (added)
        *added = node;
    else
        gasi_set_no_memory(p->error);
    return added != NULL;
}

static bool parse_tag(parser *p) {
    const bool exact = peek(p) == '=';
    p->at += exact;
    const bool quoted = peek(p) == '"';
    p->at += quoted;
    const gasi_slice name = {p->at, strcspn(p->at, quoted ? "\"" : SIGNS)};
    if (!quoted && !name.length) return expected(p, "a tag");
    p->at += name.length;
    if (quoted && *p->at != '"') return expected(p, "a closing quote");
    p->at += quoted;
    const gas_tag tag = gasi_table_find(p->table, name, true, p->listener ? NULL : p->error);
    if (!tag.id && !p->listener) return false;
    if (!tag.id) {
        p->listener->unknown(p->listener->user, name);
        p->unknown = true;
    }
    return push(p, (gasi_query_node){.op = exact ? GASI_EXACT_TAG : GASI_TAG,
                                     .id = tag.id,
                                     .span = exact ? 1 : tag.span,
                                     .size = 1});
}

static bool parse_group(parser *p, gasi_query_op op);

static bool parse_brackets(parser *p) {
    if (++p->depth > GAS_MAX_NESTING) {
        gasi_set_error(p->error, GAS_ERROR_LIMIT,
                       "the query is past the limit of %d levels of nesting", GAS_MAX_NESTING);
        return false;
    }
    p->at++;
    const bool empty = peek(p) == ')';
    if (!(empty ? push(p, (gasi_query_node){.op = GASI_ANY, .size = 1}) : parse_group(p, GASI_ANY)))
        return false;
    if (peek(p) != ')') return expected(p, "&, | or )");
    p->at++;
    p->depth--;
    return true;
}

static bool parse_operand(parser *p) {
    bool negated = false;
    for (; peek(p) == '!'; p->at++)
        negated = !negated;
    const size_t start = p->nodes.count;
    if (!(peek(p) == '(' ? parse_brackets(p) : parse_tag(p))) return false;
    node_at(p, start)->negated = node_at(p, start)->negated != negated;
    return true;
}

/* A group's node goes in front of its first operand once a second one shows up. */
static bool parse_group(parser *p, gasi_query_op op) {
    const char sign = op == GASI_ANY ? '|' : '&';
    const size_t start = p->nodes.count;
    for (size_t operands = 1;; operands++) {
        if (!(op == GASI_ANY ? parse_group(p, GASI_ALL) : parse_operand(p))) return false;
        if (operands > 1) node_at(p, start)->size = (uint32_t)(p->nodes.count - start);
        if (peek(p) != sign) return true;
        p->at += p->at[1] == sign ? 2 : 1;
        if (operands > 1) continue;
        if (!push(p, (gasi_query_node){0})) return false;
        gasi_query_node *first = node_at(p, start);
        memmove(first + 1, first, first->size * sizeof *first);
        *first = (gasi_query_node){.op = (uint8_t)op};
    }
}

gas_query *gasi_query_parse(const gas_tag_table *table, gasi_arena *arena, const char *text,
                            const gasi_query_listener *listener, gas_error *error) {
    parser p = {.table = table, .listener = listener, .text = text, .at = text, .error = error};
    p.memory.allocator = table->memory.allocator;
    bool parsed = peek(&p) ? parse_group(&p, GASI_ANY)
                           : push(&p, (gasi_query_node){.op = GASI_ANY, .size = 1});
    if (parsed && peek(&p))
        parsed = expected(&p, "& or | (a name with a space goes in double quotes)");
    gas_query *query =
        parsed && !p.unknown ? gasi_query_finish(table, arena, p.nodes.items, error) : NULL;
    gasi_array_free(&p.memory, &p.nodes, sizeof(gasi_query_node));
    return query;
}

gas_query *gas_query_parse(const gas_tag_table *table, const char *text, gas_error *error) {
    if (gasi_table_readable(table, error) != GAS_OK) return NULL;
    if (text) return gasi_query_parse(table, NULL, text, NULL, error);
    gasi_set_error(error, GAS_ERROR_NULL, "the query's text is null");
    return NULL;
}

/* `parent` is NULL for the root. */
static bool needs_brackets(const gasi_query_node *node, const gasi_query_node *parent) {
    if (node->op >= GASI_TAG) return false;
    if (node->negated || node->size == 1) return true;
    return parent && !(node->op == GASI_ALL && parent->op == GASI_ANY);
}

static size_t nesting(const gasi_query_node *node, const gasi_query_node *parent) {
    size_t deepest = 0;
    for (const gasi_query_node *child = node + 1; child < node + node->size; child += child->size) {
        const size_t depth = nesting(child, node);
        if (depth > deepest) deepest = depth;
    }
    return deepest + needs_brackets(node, parent);
}

size_t gasi_query_nesting(const gasi_query_node *node) {
    return nesting(node, NULL);
}

static void write_node(gasi_writer *writer, const gas_tag_table *table, const gasi_query_node *node,
                       const gasi_query_node *parent) {
    /* "()" is any of nothing, so all of nothing is its opposite. */
    if (node->negated != (node->op == GASI_ALL && node->size == 1)) gasi_write(writer, "!");
    if (node->op >= GASI_TAG) {
        const char *name = gasi_table_name(table, node->id);
        const char *quote = strpbrk(name, SIGNS) ? "\"" : "";
        gasi_write(writer, "%s%s%s%s", node->op == GASI_EXACT_TAG ? "=" : "", quote, name, quote);
        return;
    }
    const bool brackets = needs_brackets(node, parent);
    if (brackets) gasi_write(writer, "(");
    for (const gasi_query_node *child = node + 1; child < node + node->size; child += child->size) {
        if (child > node + 1) gasi_write(writer, node->op == GASI_ALL ? " & " : " | ");
        write_node(writer, table, child, node);
    }
    if (brackets) gasi_write(writer, ")");
}

void gasi_query_write(gasi_writer *writer, const gas_tag_table *table, const gas_query *query) {
    if (query->formula)
        gasi_write(writer, "%s", query->text);
    else
        write_node(writer, table, query->nodes, NULL);
}

size_t gas_query_text(const gas_tag_table *table, const gas_query *query, char *buffer,
                      size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    if (table && query && table->frozen && query->table == table->stamp)
        gasi_query_write(&writer, table, query);
    return writer.length;
}
