/* Short ways to write the library's kinds of node. */
#ifndef GASI_SEQUENCE_NODES_TABLE_H
#define GASI_SEQUENCE_NODES_TABLE_H

#include "sequence/variables.h"

#include <float.h>

/* Each takes a name, and then other members of gas_option_desc. */
#define OPTION(kind, ...)                                                                          \
    { .type = GAS_TYPE_##kind, .name = __VA_ARGS__ }
#define DEFINITION(of, ...)                                                                        \
    { .type = GAS_TYPE_DEFINITION, .kind = GAS_KIND_##of, .name = __VA_ARGS__ }
#define VARIABLE(kind, ...)                                                                        \
    { .type = GAS_TYPE_##kind, .written = true, .name = __VA_ARGS__ }
#define OR(text) .fallback = (text)
#define OPTIONAL .fallback = ""
#define A_COUNT .most = GASI_LARGEST_INT
/* From 0. Past GAS_TIME_MAX they mean "for ever". */
#define A_TIME .most = DBL_MAX, .unit = "seconds"
#define IN_SPACE .unit = "world units"
/* Of a kind or an option: sentences for an editor's help and the manual. */
#define ABOUT(text) .description = (text)
#define OPTIONS(...) .options = GAS_NODE_OPTIONS(__VA_ARGS__)

#define NODE_TABLE(name, ...)                                                                      \
    const gasi_node_table name = {(const gasi_built_node[]){__VA_ARGS__},                          \
                                  GASI_COUNT(((const gasi_built_node[]){__VA_ARGS__}))}

static inline gasi_node_call *gasi_inside(gas_node *node) {
    return (gasi_node_call *)node;
}

/* Whether the option passes on a number that the chain was given, which may be a secret. */
static inline bool gasi_is_relayed(gas_node *node, size_t option) {
    const gasi_source source = gasi_inside(node)->node->options[option].source;
    return source == GASI_SIGNAL_VALUE || source == GASI_FORMULA;
}

static inline bool gasi_is_given(gas_node *node, size_t option) {
    return gasi_inside(node)->node->options[option].literal.given;
}

/* Fires it with another value on the signal. */
static inline void gasi_fire_with(gas_node *node, size_t output, double value) {
    node->signal.value = value;
    gas_node_fire(node, output);
}

#endif
