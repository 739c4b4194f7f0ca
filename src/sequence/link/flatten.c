/* Laying a graph and its sub-graphs out as one list of nodes and one of variables. A sub-graph's
 * entries and exits then cost a hop each, and its external variables nothing. */
#include "sequence/head_start.h"
#include "sequence/link/scope.h"

enum { MOST_PATH_BYTES = 500 };

static size_t errors_of(const gasi_linker *linker) {
    return linker->defs->tags->problems.count;
}

static const char *whole_name(const gasi_graph_scope *scope, const char *name) {
    return scope->parent
               ? gasi_link_text(scope->linker, "%s%.*s", scope->prefix, MOST_PATH_BYTES, name)
               : name;
}

static gasi_variable *add_variable(gasi_graph_scope *scope, const gas_variable_desc *desc,
                                   const gasi_operand *initial) {
    gasi_graph_def *root = scope->root;
    gasi_variable *variable = &root->variables[root->variable_names.count];
    *variable = (gasi_variable){whole_name(scope, desc->name ? desc->name : ""), desc->type,
                                .initial = *initial};
    gasi_add_listing(&root->variable_names, variable->name);
    return variable;
}

static gasi_operand link_initial(gasi_graph_scope *scope, const gasi_site *site, gas_type type,
                                 const char *text) {
    if (!text) return (gasi_operand){GASI_LITERAL, .literal = {type, .text = ""}};
    gasi_link_require(scope->linker, site,
                      type != GAS_TYPE_STRING || strlen(text) <= GAS_MAX_STRING_BYTES,
                      "it is past the limit of 127 bytes that a variable holds");
    const gas_option_desc wanted = {.type = type};
    /* Nothing runs yet, so no variable or ability is in reach. */
    gasi_graph_scope outside = {.linker = scope->linker};
    if (!gasi_is_formula_text(&outside, &wanted, text))
        return gasi_link_literal(scope, site, &wanted, text);

    const size_t errors = errors_of(scope->linker);
    const gasi_operand initial = strchr(text, '$')
                                     ? (gasi_operand){.source = GASI_FORMULA}
                                     : gasi_link_option_formula(&outside, site, &wanted, text);
    if (initial.source == GASI_LITERAL) return initial;
    gasi_link_require(
        scope->linker, site, errors_of(scope->linker) > errors,
        "a starting value can read only constants; give the variable any other value with a `set` node");
    return (gasi_operand){GASI_LITERAL, .literal = {type, .text = ""}};
}

/* In the scope of the graph that uses it. */
static void bind_external(gasi_graph_scope *inner, const gasi_site *node_site,
                          const gas_option *option) {
    gasi_graph_scope *outer = inner->parent;
    const gasi_site *site = GASI_BELOW(node_site, option->name);
    const char *text = option->value ? option->value : "";
    const uint32_t place =
        gasi_link_listed(inner->linker, site, &inner->graph->own_variables,
                         gasi_slice_of(gasi_with_name(option)), inner->graph->def.name, "variable");
    if (place == GASI_UNLISTED || inner->variables[place]) return;
    const gas_variable_desc *desc = &inner->graph->desc.variables.items[place];
    if (!gasi_link_require(inner->linker, site, desc->external, "that variable is not `external`"))
        return;
    const bool is_escaped = text[0] == '$' && text[1] == '$';
    if (text[0] != '$' || is_escaped ||
        gasi_is_formula_text(outer, &(gas_option_desc){.type = desc->type}, text)) {
        const gasi_operand initial = link_initial(outer, site, desc->type, text + is_escaped);
        gasi_variable *variable = add_variable(inner, desc, &initial);
        variable->is_argument = initial.source == GASI_LITERAL && desc->type < GAS_TYPE_ACTOR;
        inner->variables[place] = variable;
        return;
    }
    const gasi_variable *given =
        gasi_link_operand(outer, site, &(gas_option_desc){.type = GAS_TYPE_ANY, .written = true},
                          text)
            .variable;
    if (given && given->type != desc->type)
        gasi_link_error(inner->linker, site, GAS_ERROR_INVALID, "%.*s is %s, where %s is needed",
                        GASI_SHOW(gasi_slice_of(text)), gasi_type_name(given->type),
                        gasi_type_name(desc->type));
    else
        inner->variables[place] = given;
}

static bool open_scope(gasi_graph_scope *scope) {
    const gasi_graph_def *graph = scope->graph;
    gasi_directory *names = &scope->root->node_names;
    scope->variables = gasi_link_take(scope->linker, graph->own_variables.count, sizeof(void *));
    scope->nodes = scope->root->nodes + names->count;
    for (uint32_t i = 0; scope->variables && i < graph->own_nodes.count; i++) {
        gasi_graph_node *node = &scope->nodes[i];
        node->name = whole_name(scope, graph->own_nodes.names[i]);
        node->def.name = gasi_link_text(scope->linker, "%s.%s", scope->root->def.name, node->name);
        node->def.kind = GAS_KIND_NODE;
        node->kind = graph->kinds[i];
        gasi_add_listing(names, node->name);
        node->number = names->count;
    }
    return scope->variables;
}

static void fill_scope(gasi_graph_scope *scope);

/* The sub-graph's entries and exits become the pins of the node that holds it. */
static void take_pins(const gasi_graph_scope *inner, gasi_graph_node *holder) {
    gasi_linker *linker = inner->linker;
    const gasi_directory *names = &inner->graph->own_nodes;
    gasi_output *outputs = gasi_link_take(linker, names->count, sizeof *outputs);
    holder->outputs = outputs;
    holder->entries = gasi_link_take(linker, names->count, sizeof(void *));
    if (!outputs || !holder->entries ||
        !gasi_open_directory(linker, &holder->input_names, names->count) ||
        !gasi_open_directory(linker, &holder->output_names, names->count)) {
        holder->kind = NULL;
        return;
    }
    for (uint32_t i = 0; i < names->count; i++) {
        gasi_graph_node *node = &inner->nodes[i];
        if (node->kind && gasi_role_of(node) == GASI_ENTRY) {
            holder->entries[holder->input_names.count] = node;
            gasi_add_listing(&holder->input_names, names->names[i]);
        } else if (node->kind && gasi_role_of(node) == GASI_EXIT) {
            node->outputs = &outputs[holder->output_names.count];
            gasi_add_listing(&holder->output_names, names->names[i]);
        }
    }
    gasi_close_directory(&holder->input_names);
    gasi_close_directory(&holder->output_names);
}

static void place_subgraph(gasi_graph_scope *outer, const gasi_site *site, size_t place) {
    gasi_graph_node *holder = &outer->nodes[place];
    const gas_node_desc *desc = &outer->graph->desc.nodes.items[place];
    gasi_graph_scope inner = {outer->linker, outer->root, outer->graph->subgraphs[place], outer,
                              .prefix = gasi_link_text(outer->linker, "%s/", holder->name)};
    if (inner.graph->faulty ||
        !gasi_link_require(
            outer->linker, site, strlen(inner.prefix) <= MOST_PATH_BYTES,
            "the names of the sub-graphs around it are past the limit of 500 bytes") ||
        !open_scope(&inner)) {
        holder->kind = NULL;
        return;
    }
    for (size_t i = 0; i < desc->options.count; i++)
        if (gasi_with_name(&desc->options.items[i]))
            bind_external(&inner, site, &desc->options.items[i]);
    fill_scope(&inner);
    outer->linker->def = &outer->graph->def;
    take_pins(&inner, holder);
}

static void fill_scope(gasi_graph_scope *scope) {
    gasi_linker *linker = scope->linker;
    gasi_graph_def *graph = scope->graph;
    const size_t errors = errors_of(linker);
    linker->def = &graph->def;
    for (uint32_t i = 0; i < graph->own_variables.count; i++) {
        const gas_variable_desc *desc = &graph->desc.variables.items[i];
        const gasi_operand initial =
            link_initial(scope, GASI_AT(desc->value), desc->type, desc->value);
        if (!scope->variables[i]) scope->variables[i] = add_variable(scope, desc, &initial);
    }
    for (uint32_t i = 0; i < graph->own_nodes.count; i++) {
        const gas_node_desc *desc = &graph->desc.nodes.items[i];
        const gasi_site *site = GASI_AT(*desc);
        gasi_graph_node *node = &scope->nodes[i];
        if (!node->kind) continue;
        gasi_link_options(scope, site, node, desc->options.items, desc->options.count);
        if (graph->subgraphs[i])
            place_subgraph(scope, site, i);
        else if (node->output_names.count)
            node->outputs = gasi_link_take(linker, node->output_names.count, sizeof(gasi_output));
        if (node->kind && gasi_role_of(node) == GASI_TIMELINE)
            gasi_link_groups(scope, site, node, desc);
    }
    for (uint32_t i = 0; i < graph->own_nodes.count; i++) {
        if (scope->nodes[i].kind)
            gasi_link_wires(scope, &scope->nodes[i], &graph->desc.nodes.items[i]);
    }
    graph->faulty = errors_of(linker) > errors;
    graph->def.warned = graph->def.warned || !scope->root->borrowed;
}

void gasi_flatten_graph(gasi_linker *linker, gasi_graph_def *graph) {
    if (graph->faulty) return;
    gasi_graph_scope scope = {linker, graph, graph, .prefix = ""};
    const size_t nodes = (size_t)graph->total_nodes;
    const size_t variables = (size_t)graph->total_variables;
    linker->def = &graph->def;
    graph->nodes = gasi_link_take(linker, nodes, sizeof *graph->nodes);
    graph->variables = gasi_link_take(linker, variables, sizeof *graph->variables);
    if (!graph->nodes || !graph->variables ||
        !gasi_open_directory(linker, &graph->node_names, nodes) ||
        !gasi_open_directory(linker, &graph->variable_names, variables) || !open_scope(&scope))
        return;
    fill_scope(&scope);
    gasi_close_directory(&graph->node_names);
    gasi_close_directory(&graph->variable_names);
    if (errors_of(linker) || graph->borrowed) return;
    gasi_lay_out_graph(linker, graph);
    if (!errors_of(linker)) gasi_plan_head_start(graph);
}
