/* Defining graphs, and the survey of each that comes before any is laid out. */
#include "sequence/link/scope.h"

gas_status gas_define_graph(gas_defs *defs, const gas_graph_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_GRAPH, sizeof(gasi_graph_def), &GASI_GRAPH_KEYS,
                               desc);
}

/* Each text counts for a few bytes more, as it costs that much to link even if it is empty. */
static uint64_t weigh(const char *text) {
    return gasi_slice_of(text).length + 8;
}

static void survey_variables(gasi_linker *linker, gasi_graph_def *graph) {
    for (size_t i = 0; i < graph->desc.variables.count; i++) {
        const gas_variable_desc *variable = &graph->desc.variables.items[i];
        gasi_add_listing(&graph->own_variables, variable->name);
        graph->total_bytes += weigh(variable->value);
        const gasi_site *site = GASI_AT(*variable);
        gasi_link_member_name(linker, site, variable->name);
        gasi_link_require(linker, site, !gasi_is_reserved_name(gasi_slice_of(variable->name)),
                          "instigator, originator, owner, targets, value and level are taken");
    }
    gasi_link_directory(linker, GASI_AT(graph->desc.variables), &graph->own_variables);
}

static void survey_nodes(gasi_linker *linker, gasi_graph_def *graph) {
    for (size_t i = 0; i < graph->desc.nodes.count; i++) {
        const gas_node_desc *node = &graph->desc.nodes.items[i];
        gasi_add_listing(&graph->own_nodes, node->name);
        for (size_t option = 0; option < node->options.count; option++)
            graph->total_bytes += weigh(node->options.items[option].value);
        for (size_t wire = 0; wire < node->then.count; wire++)
            graph->total_bytes += weigh(node->then.items[wire].to);
        const gasi_site *site = GASI_AT(*node);
        gasi_link_member_name(linker, site, node->name);
        graph->kinds[i] = gasi_link_node_kind(linker, GASI_AT(node->kind), node->kind);
        if (!graph->kinds[i] || graph->kinds[i]->built->role != GASI_SUBGRAPH) continue;
        const char *name = gasi_option_text(node->options.items, node->options.count, "graph");
        gasi_link_require(linker, site, name, "subgraph needs the option `graph`");
        graph->subgraphs[i] = (gasi_graph_def *)gasi_link_def_at(linker, GASI_BELOW(site, "graph"),
                                                                 GAS_KIND_GRAPH, name);
        if (graph->subgraphs[i])
            graph->subgraphs[i]->used = true;
        else
            graph->kinds[i] = NULL;
    }
    gasi_link_directory(linker, GASI_AT(graph->desc.nodes), &graph->own_nodes);
}

static void survey(gasi_linker *linker, gasi_graph_def *graph) {
    linker->def = &graph->def;
    const size_t count = graph->desc.nodes.count;
    graph->kinds = gasi_link_take(linker, count, sizeof(void *));
    graph->subgraphs = gasi_link_take(linker, count, sizeof(void *));
    graph->faulty =
        !graph->kinds || !graph->subgraphs ||
        !gasi_open_directory(linker, &graph->own_nodes, count) ||
        !gasi_open_directory(linker, &graph->own_variables, graph->desc.variables.count);
    if (graph->faulty) return;
    survey_variables(linker, graph);
    survey_nodes(linker, graph);
}

typedef struct path {
    const gasi_graph_def *graph;
    const struct path *from;
    size_t depth;
} path;

static void write_cycle(gasi_writer *writer, const path *at, const gasi_graph_def *start) {
    if (at->graph != start && at->from) write_cycle(writer, at->from, start);
    gasi_write(writer, "%.*s -> ", GASI_SHOW(gasi_slice_of(at->graph->def.name)));
}

/* A sub-graph that cannot be laid out is cut off, so that the rest still gets its errors. */
static void cut_off(gasi_linker *linker, const path *at, gasi_graph_def *graph, size_t place) {
    const gasi_graph_def *inner = graph->subgraphs[place];
    const gasi_site *site = GASI_BELOW(GASI_AT(graph->desc.nodes.items[place]), "graph");
    char cycle[600];
    gasi_writer writer = gasi_writer_on(cycle, sizeof cycle);
    linker->def = &graph->def;
    write_cycle(&writer, at, inner);
    if (inner->survey == GASI_MEASURING)
        gasi_link_error(linker, site, GAS_ERROR_INVALID, "a graph cannot hold itself: %s%s", cycle,
                        inner->def.name);
    else
        gasi_link_error(linker, site, GAS_ERROR_LIMIT, "sub-graphs nest past the limit of %d",
                        GAS_MAX_GRAPH_DEPTH);
    graph->subgraphs[place] = NULL;
    graph->kinds[place] = NULL;
}

static void measure(gasi_linker *linker, gasi_graph_def *graph, const path *from) {
    const path here = {graph, from, from ? from->depth + 1 : 0};
    if (graph->survey) return;
    graph->survey = GASI_MEASURING;
    graph->total_nodes = graph->own_nodes.count;
    graph->total_variables = graph->own_variables.count;
    for (size_t i = 0; i < graph->own_nodes.count; i++) {
        gasi_graph_def *inner = graph->subgraphs[i];
        if (inner && here.depth < GAS_MAX_GRAPH_DEPTH) measure(linker, inner, &here);
        if (inner && (inner->survey != GASI_MEASURED || inner->height == GAS_MAX_GRAPH_DEPTH)) {
            cut_off(linker, &here, graph, i);
        } else if (inner && !inner->faulty) {
            graph->total_nodes += inner->total_nodes;
            graph->total_variables += inner->total_variables;
            graph->total_bytes += inner->total_bytes;
            if (graph->height <= inner->height) graph->height = inner->height + 1;
        }
    }
    graph->survey = GASI_MEASURED;
    if (graph->total_nodes <= GAS_MAX_GRAPH_NODES && graph->total_variables <= GAS_MAX_GRAPH_NODES)
        return;
    linker->def = &graph->def;
    gasi_link_error(linker, NULL, GAS_ERROR_LIMIT,
                    "with its sub-graphs it is past the limit of %d nodes or variables",
                    GAS_MAX_GRAPH_NODES);
    graph->faulty = true;
}

void gasi_link_graphs(gasi_linker *linker) {
    const gasi_registry *graphs = &linker->defs->kinds[GAS_KIND_GRAPH];
    uint64_t total = 0;
    uint64_t bytes = 0;
    bool fits = true;
    for (uint32_t id = 1; id <= graphs->count; id++)
        survey(linker, (gasi_graph_def *)graphs->by_id[id]);
    for (uint32_t id = 1; id <= graphs->count && fits; id++) {
        gasi_graph_def *graph = (gasi_graph_def *)graphs->by_id[id];
        measure(linker, graph, NULL);
        total += graph->faulty ? 0 : graph->total_nodes + graph->total_variables;
        bytes += graph->faulty ? 0 : graph->total_bytes;
        fits = total <= GAS_MAX_TOTAL_NODES && bytes <= GAS_MAX_TOTAL_GRAPH_BYTES;
        linker->def = &graph->def;
    }
    if (bytes > GAS_MAX_TOTAL_GRAPH_BYTES)
        gasi_link_error(linker, NULL, GAS_ERROR_LIMIT,
                        "with it, the graphs are past the limit of 64 MB of options and wires");
    else if (!fits)
        gasi_link_error(linker, NULL, GAS_ERROR_LIMIT,
                        "with it, the graphs are past the limit of %d nodes and variables",
                        GAS_MAX_TOTAL_NODES);
    for (uint32_t id = 1; id <= graphs->count && fits; id++)
        gasi_flatten_graph(linker, (gasi_graph_def *)graphs->by_id[id]);
    linker->def = NULL;
}
