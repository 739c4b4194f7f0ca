/* Joining outputs to inputs. */
#include "sequence/link/scope.h"

static bool find_input(gasi_graph_scope *scope, const gasi_site *site, const char *text,
                       gasi_wire *wire) {
    gasi_linker *linker = scope->linker;
    const char *dot = strchr(text, '.');
    const gasi_slice name =
        gasi_trim(dot ? (gasi_slice){text, (size_t)(dot - text)} : gasi_slice_of(text));
    const uint32_t place =
        gasi_link_listed(linker, site, &scope->graph->own_nodes, name, "the graph", "node");
    const gasi_graph_node *to = place == GASI_UNLISTED ? NULL : &scope->nodes[place];
    if (!to || !to->kind) return false;
    const char *subject = gasi_link_text(linker, "node '%.*s'", GASI_SHOW(name));
    if (!dot && (!to->input_names.count || gasi_role_of(to) == GASI_EVENT)) {
        gasi_link_error(linker, site, GAS_ERROR_INVALID,
                        to->input_names.count
                            ? "%s is an event; name its input enable, disable, toggle or reset"
                            : "%s has no input",
                        subject);
        return false;
    }
    wire->input = dot && !to->kind->desc.stand_in
                      ? gasi_link_listed(linker, site, &to->input_names,
                                         gasi_trim(gasi_slice_of(dot + 1)), subject, "input")
                      : 0;
    if (wire->input == GASI_UNLISTED) return false;
    wire->to = to->entries ? to->entries[wire->input] : to;
    if (to->entries) wire->input = 0;
    return true;
}

static uint32_t find_output(gasi_linker *linker, const gasi_site *site, const gasi_graph_node *node,
                            const char *name) {
    if (name && !node->kind->desc.stand_in)
        return gasi_link_listed(linker, GASI_BELOW(site, name), &node->output_names,
                                gasi_slice_of(name), gasi_short_kind_name(node->kind), "output");
    return gasi_link_require(linker, site, !node->kind->built->compares,
                             "a comparison's wire names its output, as {equal: next}")
               ? 0
               : GASI_UNLISTED;
}

static gas_time delay_of(double seconds) {
    const gas_time delay = gas_seconds_clamped(seconds);
    return seconds > 0 && delay < GAS_MILLISECOND ? GAS_MILLISECOND : delay;
}

/* The node's outputs are there already, empty, so that a sub-graph's exits can share them. */
void gasi_link_wires(gasi_graph_scope *scope, gasi_graph_node *node, const gas_node_desc *desc) {
    gasi_linker *linker = scope->linker;
    gasi_output *outputs = (gasi_output *)node->outputs;
    const gasi_site *then = GASI_AT(desc->then);
    uint32_t *from = gasi_link_take(linker, desc->then.count, sizeof *from);
    gasi_wire *wires = gasi_link_take(linker, desc->then.count, sizeof *wires);
    if (!desc->then.count ||
        !gasi_link_require(linker, then, node->output_names.count, "the node has no output") ||
        !from || !wires || !outputs)
        return;
    for (size_t i = 0; i < desc->then.count; i++) {
        from[i] = find_output(linker, then, node, desc->then.items[i].from);
        if (from[i] != GASI_UNLISTED) outputs[from[i]].count++;
    }
    for (uint32_t i = 0; i < node->output_names.count; i++) {
        outputs[i].wires = wires;
        wires += outputs[i].count;
        outputs[i].count = 0;
    }
    for (size_t i = 0; i < desc->then.count; i++) {
        if (from[i] == GASI_UNLISTED) continue;
        const gas_wire_desc *given = &desc->then.items[i];
        gasi_output *output = &outputs[from[i]];
        const gasi_site *at =
            GASI_ITEM(given->from ? GASI_BELOW(then, given->from) : then, output->count);
        gasi_wire *wire = &output->wires[output->count++];
        *wire =
            (gasi_wire){.delay = delay_of(given->delay), .from = node->number, .output = from[i]};
        if (given->to) find_input(scope, at, given->to, wire);
    }
}
