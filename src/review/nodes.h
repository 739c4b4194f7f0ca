/* Reviewing one node of a graph, or one `do` step. Options and pins go by their names. */
#ifndef GASI_REVIEW_NODES_H
#define GASI_REVIEW_NODES_H

#include "review/review.h"
#include "sequence/nodes/of_actions.h"

#include <string.h>

typedef struct gasi_node_review {
    const gasi_review *review;
    const gasi_site *site;
    const gasi_graph_node *node;
    const gas_option *written; /* The options as its descriptor has them, with no fallbacks. */
    size_t written_count;
} gasi_node_review;

/* `name` is the whole name, as "gas.gate". */
static inline bool gasi_is_kind(const gasi_graph_node *node, const char *name) {
    return strcmp(node->kind->def.name, name) == 0;
}

/* Whether its kind may be the game's own, and so do anything. */
static inline bool gasi_is_of_game(const gasi_graph_node *node) {
    return !node->kind->built->desc.name;
}

/* Whether it does an action that gives its signals an instigator, as `find` and `spawn` do. */
static inline bool gasi_gives_actors(const gasi_graph_node *node) {
    const gasi_action *action = node->kind->action;
    if (node->step && node->step->made) return true;
    return action && (action->traits & (GASI_HAS_BODY | GASI_WAITS_A_WHILE)) == GASI_HAS_BODY;
}

static inline bool gasi_is_written(const gasi_node_review *at, const char *option) {
    return gasi_option_text(at->written, at->written_count, option);
}

/* NULL if the node's kind has no such option. */
const gasi_operand *gasi_operand_named(const gasi_graph_node *node, const char *option);
/* The value of an option that is a literal number, bool or choice. Otherwise NaN, of which no
 * comparison holds. */
double gasi_constant_named(const gasi_graph_node *node, const char *option);

/* The rules that need only the node's own options. */
void gasi_review_options(const gasi_node_review *at);

/* ---- Where signals can go ---- */

typedef struct gasi_flow {
    bool *wired;   /* For each input: whether any wire leads to it... */
    bool *reached; /* ...and whether a signal can come down one. */
    uint32_t inputs_reached;
    bool has_wire;
    bool fires;           /* It can send a signal. */
    bool gets_instigator; /* A signal that comes in can have one. */
    bool follows_spawn;   /* A wire leads to it from a spawn's `spawned`. */
    bool toggled;         /* A `toggle` node names it as its event. */
    bool sends_instigator;
} gasi_flow;

/* For each of the graph's nodes, those of its sub-graphs too. NULL when out of memory. */
const gasi_flow *gasi_trace_flow(const gasi_review *review, const gasi_graph_def *graph);

#endif
