/* A graph as Graphviz dot. Nodes go by number, and a name appears only as escaped text in a label.
 */
#include "sequence/defs.h"

enum { LONGEST_VALUE = 40 };

/* Graphviz reads entities in any label, and a backslash starts an escape. */
static void write_text(gasi_writer *writer, const char *text, size_t most) {
    gasi_slice rest = gasi_slice_of(text);
    for (size_t shown = 0; rest.length; shown++) {
        if (shown == most) {
            gasi_write(writer, "...");
            return;
        }
        const size_t length = gasi_utf8_length(rest);
        const unsigned char c = (unsigned char)*rest.text;
        if (!length || c < ' ' || c == 0x7F)
            gasi_write(writer, " ");
        else
            gasi_write(writer, "%s%.*s%s", c == '"' || c == '\\' ? "\\" : "", (int)length,
                       rest.text, c == '&' ? "amp;" : "");
        rest = (gasi_slice){rest.text + (length ? length : 1), rest.length - (length ? length : 1)};
    }
}

static const char *colour_of(const gasi_node_kind *kind) {
    const gasi_node_role role = kind->built->role;
    if (role == GASI_START || role == GASI_EVENT) return "#fbd9d3";
    if (role == GASI_SUBGRAPH || role == GASI_ENTRY || role == GASI_EXIT) return "#e4dcf5";
    return role == GASI_TIMELINE || kind->desc.resume ? "#fdf0c4" : "#e3eefa";
}

static void write_node(gasi_writer *writer, const gasi_graph_def *graph, uint32_t place) {
    const gas_node_desc *node = &graph->desc.nodes.items[place];
    gasi_write(writer, "  n%u [fillcolor=\"%s\", label=\"", (unsigned)place,
               colour_of(graph->kinds[place]));
    write_text(writer, node->name, SIZE_MAX);
    gasi_write(writer, " (");
    write_text(writer, gasi_short_kind_name(graph->kinds[place]), SIZE_MAX);
    gasi_write(writer, ")\\n");
    for (size_t i = 0; i < node->options.count; i++) {
        write_text(writer, node->options.items[i].name, SIZE_MAX);
        gasi_write(writer, ": ");
        write_text(writer, node->options.items[i].value, LONGEST_VALUE);
        gasi_write(writer, "\\l");
    }
    gasi_write(writer, "\"];\n");
}

static void write_wire(gasi_writer *writer, const gasi_graph_def *graph, uint32_t from,
                       const gas_wire_desc *wire) {
    const size_t length = strcspn(wire->to, ".");
    const gasi_directory *outputs = &graph->nodes[from].output_names;
    const char *output = wire->from ? wire->from : outputs->count > 1 ? outputs->names[0] : "";
    gasi_write(
        writer, "  n%u -> n%u [label=\" ", (unsigned)from,
        (unsigned)gasi_look_up(&graph->own_nodes, gasi_trim((gasi_slice){wire->to, length})));
    if (!gasi_slice_is(gasi_slice_of(output), "out")) write_text(writer, output, SIZE_MAX);
    if (wire->delay > 0) gasi_write(writer, " after %s s", GASI_NUMBER(wire->delay));
    if (wire->to[length]) gasi_write(writer, " > ");
    if (wire->to[length]) write_text(writer, wire->to + length + 1, SIZE_MAX);
    gasi_write(writer, "\"%s];\n", wire->delay > 0 ? ", style=dashed" : "");
}

/* A dotted line leads from a node to an event that it names. */
static void write_references(gasi_writer *writer, const gasi_graph_node *node) {
    for (size_t i = 0; i < node->kind->desc.options.count; i++)
        if (node->options[i].literal.type == GAS_TYPE_EVENT && node->options[i].literal.id)
            gasi_write(writer, "  n%u -> n%u [style=dotted, arrowhead=odot];\n",
                       (unsigned)node->number - 1, (unsigned)node->options[i].literal.id - 1);
}

size_t gas_graph_dot(const gas_defs *defs, gas_graph graph, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    const gasi_graph_def *def = gasi_frozen_def(defs, GAS_KIND_GRAPH, graph.id, NULL);
    if (!def) return 0;
    gasi_write(&writer,
               "digraph {\n  labelloc=t; fontname=Helvetica; nodesep=0.3; ranksep=0.3; label=\"");
    write_text(&writer, def->def.name, SIZE_MAX);
    gasi_write(
        &writer,
        "\";\n  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=11];\n  edge [fontname=Helvetica, fontsize=10];\n");
    for (uint32_t i = 0; i < def->own_nodes.count; i++)
        write_node(&writer, def, i);
    for (uint32_t i = 0; i < def->own_nodes.count; i++) {
        for (size_t wire = 0; wire < def->desc.nodes.items[i].then.count; wire++)
            write_wire(&writer, def, i, &def->desc.nodes.items[i].then.items[wire]);
        write_references(&writer, &def->nodes[i]);
    }
    gasi_write(&writer, "}\n");
    return writer.length;
}
