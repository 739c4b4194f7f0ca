/* The record of a graph's instance: its variables as "$.name", and its nodes' state as
 * "node.field". */
#include "sequence/link/scope.h"
#include "sequence/variables.h"

#include <float.h>

typedef struct plan {
    gasi_linker *linker;
    gasi_field *fields;
    uint32_t count;
    uint64_t size; /* From the end of gasi_graph. */
} plan;

static uint32_t make_room(plan *p, size_t bytes, size_t alignment) {
    const uint64_t offset = (p->size + alignment - 1) / alignment * alignment;
    p->size = offset + bytes;
    return (uint32_t)offset;
}

/* Gives its offset in an instance. */
static uint32_t add_flag(plan *p, const char *name, uint8_t flags) {
    const uint32_t offset = make_room(p, sizeof(bool), 1);
    p->fields[p->count++] =
        (gasi_field){name, .offset = offset, .size = sizeof(bool), .type = GAS_FIELD_BOOL,
                     .flags = GASI_GAMES | GASI_DERIVED | flags};
    return (uint32_t)sizeof(gasi_graph) + offset;
}

static void add_variable(plan *p, gasi_variable *variable) {
    static const gasi_field FIELDS[] = {
        [GAS_TYPE_FLOAT] = {.type = GAS_FIELD_FLOAT,
                            .size = sizeof(double),
                            GASI_WITHIN(-DBL_MAX, DBL_MAX)},
        [GAS_TYPE_INT] = {.type = GAS_FIELD_INT,
                          .size = sizeof(int64_t),
                          GASI_WITHIN(-GASI_LARGEST_INT, GASI_LARGEST_INT)},
        [GAS_TYPE_BOOL] = {.type = GAS_FIELD_BOOL, .size = sizeof(bool)},
        [GAS_TYPE_VECTOR] = {.type = GAS_FIELD_FLOAT,
                             .size = sizeof(float),
                             .count = 3,
                             GASI_WITHIN(-FLT_MAX, FLT_MAX)},
        [GAS_TYPE_STRING] = {.type = GAS_FIELD_BYTES, .size = GAS_MAX_STRING_BYTES},
        [GAS_TYPE_TAG] = {.type = GAS_FIELD_TAG, .size = sizeof(gas_tag)},
        [GAS_TYPE_ACTOR] = {.type = GAS_FIELD_ACTOR, .size = sizeof(gas_actor)},
        [GAS_TYPE_ACTORS] = {
            .type = GASI_FIELD_ROWS, .size = sizeof(gasi_vec), .nested = &GASI_ONE_ACTOR}};
    gasi_field *field = &p->fields[p->count++];
    *field = FIELDS[variable->type];
    field->name = gasi_link_text(p->linker, "$.%s", variable->name);
    field->flags = GASI_GAMES;
    /* A string's last byte is in no field, so no save can take its terminator away. */
    field->offset = make_room(
        p, field->size * (field->count ? field->count : 1) + (variable->type == GAS_TYPE_STRING),
        8);
    variable->offset = (uint32_t)sizeof(gasi_graph) + field->offset;
    if (variable->initial.source == GASI_NAMED)
        variable->found = add_flag(p, gasi_link_text(p->linker, "$.%s.found", variable->name), 0);
}

static gasi_directory marked_pins(const gasi_graph_node *node) {
    const gasi_marked_pins marks = node->kind->built->marks;
    return marks == GASI_MARKS_INPUTS    ? node->input_names
           : marks == GASI_MARKS_OUTPUTS ? node->output_names
                                         : (gasi_directory){.count = 0};
}

static void add_node(plan *p, gasi_graph_node *node) {
    const gasi_record_layout *own = node->kind->def.layouts;
    const bool ours = node->kind->built->desc.name;
    if (node->kind->desc.resume || gasi_role_of(node) == GASI_EVENT)
        node->waits =
            (uint32_t)sizeof(gasi_graph) + make_room(p, sizeof(gasi_ref), sizeof(gasi_ref));
    const gasi_directory pins = marked_pins(node);
    for (uint32_t i = 0; i < pins.count; i++) {
        const uint32_t mark = add_flag(
            p, gasi_link_text(p->linker, "%s.%s.marked", node->name, pins.names[i]), GASI_PROGRESS);
        if (!i) node->state = mark;
    }
    if (!own->state_size) return;
    const uint32_t offset = make_room(p, own->state_size, ours ? 8 : GASI_UNIT);
    node->state = (uint32_t)sizeof(gasi_graph) + offset;
    for (size_t i = 0; i < own->all.count; i++) {
        gasi_field *field = &p->fields[p->count++];
        *field = own->all.fields[i];
        const char *dot = strchr(field->name, '.');
        field->name = gasi_link_text(p->linker, "%s.%s", node->name, dot ? dot + 1 : field->name);
        field->offset += offset;
        /* A patch that takes a gate away has lost nothing. */
        if (ours) field->flags |= GASI_DERIVED;
        if (ours && gasi_role_of(node) != GASI_EVENT) field->flags |= GASI_PROGRESS;
    }
}

static const void *make_image(gasi_linker *linker, const gasi_graph_def *graph, size_t size) {
    char *image = gasi_link_take(linker, 1, sizeof(gasi_graph) + size);
    if (!image) return NULL;
    for (const gasi_variable *variable = graph->variables;
         variable < graph->variables + graph->variable_names.count; variable++)
        if (variable->type < GAS_TYPE_ACTOR)
            gasi_store_plain(image + variable->offset, variable->type, &variable->initial.literal);
    for (const gasi_graph_node *node = graph->nodes; node < graph->nodes + graph->node_names.count;
         node++)
        if (node->state && node->kind->desc.state.initial)
            memcpy(image + node->state, node->kind->desc.state.initial,
                   node->kind->desc.state.size);
    return image + sizeof(gasi_graph);
}

static void list_nodes(gasi_linker *linker, gasi_graph_def *graph) {
    gasi_node_list *lists[] = {&graph->events, &graph->timelines, &graph->waiters};
    for (size_t list = 0; list < GASI_COUNT(lists); list++) {
        lists[list]->items = gasi_link_take(linker, graph->node_names.count, sizeof(void *));
        if (!lists[list]->items) return;
    }
    for (const gasi_graph_node *node = graph->nodes; node < graph->nodes + graph->node_names.count;
         node++) {
        const gasi_node_role role = gasi_role_of(node);
        const bool belongs[] = {role == GASI_START || role == GASI_EVENT, role == GASI_TIMELINE,
                                node->waits};
        for (size_t list = 0; list < GASI_COUNT(lists); list++)
            if (belongs[list]) lists[list]->items[lists[list]->count++] = node;
        graph->commits = graph->commits || role == GASI_COMMIT;
    }
}

void gasi_lay_out_graph(gasi_linker *linker, gasi_graph_def *graph) {
    size_t most = 2 * (size_t)graph->variable_names.count;
    for (uint32_t i = 0; i < graph->node_names.count; i++)
        most += graph->nodes[i].kind->def.layouts->all.count + marked_pins(&graph->nodes[i]).count;
    plan p = {linker, .fields = gasi_link_take(linker, most, sizeof(gasi_field))};
    if (!p.fields) return;
    for (uint32_t i = 0; i < graph->variable_names.count; i++)
        add_variable(&p, &graph->variables[i]);
    for (uint32_t i = 0; i < graph->node_names.count; i++)
        add_node(&p, &graph->nodes[i]);
    if (p.size > GAS_MAX_STATE_BYTES) {
        gasi_link_error(linker, NULL, GAS_ERROR_LIMIT, "its state is past the limit of 16 MB");
        return;
    }
    list_nodes(linker, graph);
    gasi_record_layout *layout = &graph->def.layouts[GASI_GRAPH_LAYOUT];
    *layout = gasi_link_layout(linker, &GASI_GRAPH,
                               &(gasi_layout){(uint32_t)p.size, p.count, p.fields}, NULL);
    layout->state_offset = sizeof(gasi_graph);
    layout->state_size = (uint32_t)p.size;
    layout->initial = make_image(linker, graph, (size_t)p.size);
    graph->def.layouts[GASI_WAIT_LAYOUT] = gasi_link_layout(linker, &GASI_WAIT, NULL, NULL);
}
