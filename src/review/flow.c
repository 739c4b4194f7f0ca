/* Follows a graph's wires from its events and entries, to find where signals can go. It takes every
 * output of a node that has been reached to be able to fire. */
#include "review/nodes.h"

typedef struct tracer {
    const gasi_graph_def *graph;
    gasi_flow *flows;
    uint32_t *pending; /* Places of nodes whose outputs have yet to be followed. */
    size_t pending_count;
} tracer;

static bool is_source(const gasi_graph_def *graph, uint32_t place) {
    const gasi_node_role role = gasi_role_of(&graph->nodes[place]);
    return role == GASI_START || role == GASI_EVENT ||
           (role == GASI_ENTRY && place < graph->own_nodes.count);
}

static bool makes_instigator(const gasi_graph_node *node) {
    return gasi_is_of_game(node) || gasi_gives_actors(node) || gasi_is_kind(node, "gas.spawn") ||
           gasi_is_kind(node, "gas.for_each") || gasi_is_kind(node, "gas.read_list");
}

/* A sub-graph's wires belong to its exits, each of which has one output with no name. */
static uint32_t count_outputs(const gasi_graph_node *node) {
    if (!node->outputs || gasi_role_of(node) == GASI_SUBGRAPH) return 0;
    return gasi_role_of(node) == GASI_EXIT ? 1 : node->output_names.count;
}

/* So a node is followed twice at most. */
static void let_fire(tracer *trace, uint32_t place, bool with_instigator) {
    gasi_flow *flow = &trace->flows[place];
    if (flow->fires && (flow->sends_instigator || !with_instigator)) return;
    flow->fires = true;
    flow->sends_instigator = with_instigator;
    trace->pending[trace->pending_count++] = place;
}

static void deliver(tracer *trace, const gasi_wire *wire, bool with_instigator) {
    const gasi_graph_node *node = wire->to;
    gasi_flow *flow = &trace->flows[node->number - 1];
    /* An event's inputs only switch it. */
    if (gasi_role_of(node) == GASI_EVENT) return;
    flow->gets_instigator = flow->gets_instigator || with_instigator;
    if (gasi_is_kind(node, "gas.wait_for_all")) {
        const uint32_t reset = node->input_names.count - 1;
        flow->inputs_reached += wire->input != reset && !flow->reached[wire->input];
        flow->reached[wire->input] = true;
        if (flow->inputs_reached < reset) return;
    }
    let_fire(trace, node->number - 1, flow->gets_instigator || makes_instigator(node));
}

static void follow(tracer *trace, uint32_t place) {
    const gasi_graph_node *node = &trace->graph->nodes[place];
    for (uint32_t output = 0; output < count_outputs(node); output++)
        for (size_t i = 0; i < node->outputs[output].count; i++)
            deliver(trace, &node->outputs[output].wires[i], trace->flows[place].sends_instigator);
}

static void note_wires(gasi_flow *flows, const gasi_graph_node *node) {
    for (uint32_t output = 0; output < count_outputs(node); output++) {
        for (size_t i = 0; i < node->outputs[output].count; i++) {
            const gasi_wire *wire = &node->outputs[output].wires[i];
            gasi_flow *flow = &flows[wire->to->number - 1];
            flow->has_wire = flow->wired[wire->input] = true;
            if (output == 0 && gasi_is_kind(node, "gas.spawn")) flow->follows_spawn = true;
        }
    }
    if (!gasi_is_kind(node, "gas.toggle")) return;
    const uint64_t event = gasi_operand_named(node, "event")->literal.id;
    if (event) flows[event - 1].toggled = true;
}

static bool make_room(gasi_linker *linker, tracer *trace) {
    const uint32_t count = trace->graph->node_names.count;
    trace->flows = gasi_link_take(linker, count, sizeof *trace->flows);
    trace->pending = gasi_link_take(linker, 2 * (size_t)count, sizeof *trace->pending);
    if (!trace->flows || !trace->pending) return false;
    for (uint32_t place = 0; place < count; place++) {
        const size_t inputs = trace->graph->nodes[place].input_names.count + 1U;
        bool *marks = gasi_link_take(linker, 2 * inputs, sizeof *marks);
        if (!marks) return false;
        trace->flows[place] = (gasi_flow){.wired = marks, .reached = marks + inputs};
    }
    return true;
}

const gasi_flow *gasi_trace_flow(const gasi_review *review, const gasi_graph_def *graph) {
    tracer trace = {.graph = graph};
    if (!make_room(review->linker, &trace)) return NULL;
    for (uint32_t place = 0; place < graph->node_names.count; place++) {
        const gasi_graph_node *node = &graph->nodes[place];
        note_wires(trace.flows, node);
        if (is_source(graph, place))
            let_fire(&trace, place, node->kind->built->topic != GASI_TOPIC_LEVEL);
    }
    while (trace.pending_count)
        follow(&trace, trace.pending[--trace.pending_count]);
    return trace.flows;
}
