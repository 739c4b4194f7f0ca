/* Graphs and volumes. */
#include "content/sequence/options.h"

static GASI_CONTENT_MAP(WIRE, "a wire", GASI_KEY_OF(gas_wire_desc, to, gasi_read_name),
                        GASI_KEY_OF(gas_wire_desc, delay, gasi_read_number));

static size_t read_targets(gasi_reading *reading, const gasi_yaml *targets, const char *from,
                           gas_wire_desc *wires) {
    size_t count = 0;
    for (size_t i = 0; i < gasi_item_count(targets); i++) {
        const gasi_yaml *target = gasi_item_at(targets, i);
        wires[count] = (gas_wire_desc){.from = from};
        if (target->type != GASI_MAP)
            gasi_read_name(reading, target, (void *)&wires[count].to);
        else if (gasi_read_map(reading, target, &WIRE, &wires[count]) && !gasi_member(target, "to"))
            gasi_complain(reading, target, GAS_ERROR_INVALID, "the wire needs a `to`");
        count += wires[count].to != NULL;
    }
    return count;
}

/* Wires of the first output, or a map from outputs to theirs. */
static void read_wires(gasi_reading *reading, const gasi_yaml *then, gas_node_desc *node) {
    const bool by_output = then->type == GASI_MAP && !gasi_member(then, "to");
    size_t most = by_output ? 0 : gasi_item_count(then);
    for (size_t i = 0; by_output && i < then->count; i++)
        most += gasi_item_count(gasi_value_at(then, i));
    gas_wire_desc *wires = gasi_take(reading, most, sizeof *wires);
    node->then.items = wires;
    if (wires && !by_output) node->then.count = read_targets(reading, then, NULL, wires);
    for (size_t i = 0; wires && by_output && i < then->count; i++)
        node->then.count += read_targets(reading, gasi_value_at(then, i),
                                         gasi_key_at(then, i)->text, wires + node->then.count);
}

static void read_node(gasi_reading *reading, const gasi_yaml *value, void *field) {
    gas_node_desc *node = field;
    const gasi_yaml *kind = value->type == GASI_MAP ? gasi_member(value, "kind") : value;
    const gasi_yaml *then = gasi_member(value, "then");
    if (kind && kind->type != GASI_NULL) gasi_read_node_kind(reading, kind, (void *)&node->kind);
    if (then) read_wires(reading, then, node);
    if (value->type == GASI_MAP) gasi_read_options(reading, value, "kind, then", &node->options);
}

static void read_nodes(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_named(reading, node, "nodes", sizeof(gas_node_desc), read_node, field);
}

#define TYPES "float, int, bool, vector, string, tag, actor, actors"
static GASI_CONTENT_MAP(VARIABLE, "a variable", GASI_CHOICE(gas_variable_desc, type, TYPES),
                        GASI_KEY_OF(gas_variable_desc, value, gasi_read_option_text),
                        GASI_KEY_OF(gas_variable_desc, external, gasi_read_bool));

static void read_variable(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type != GASI_MAP)
        ((gas_variable_desc *)field)->type = (gas_type)gasi_choose(reading, node, TYPES);
    else if (gasi_read_map(reading, node, &VARIABLE, field) && !gasi_member(node, "type"))
        gasi_complain(reading, node, GAS_ERROR_INVALID, "the variable needs a `type`: " TYPES);
}

static void read_variables(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_named(reading, node, "variables", sizeof(gas_variable_desc), read_variable, field);
}

static GASI_CONTENT_MAP(GRAPH, "a graph", GASI_KEY_OF(gas_graph_desc, nodes, read_nodes),
                        GASI_KEY_OF(gas_graph_desc, variables, read_variables));

void gasi_read_graph(gasi_loader *loader, const char *name, const gasi_yaml *key,
                     const gasi_yaml *value) {
    gas_graph_desc graph = {.name = name};
    gasi_read_map(&loader->reading, value, &GRAPH, &graph);
    gasi_note_place(loader, GAS_KIND_GRAPH, name, key, value);
    gas_define_graph(loader->defs, &graph);
}

typedef struct turn {
    gas_vec3 axis;
    float degrees;
} turn;

static GASI_CONTENT_MAP(TURN, "a rotation", GASI_KEY_OF(turn, axis, gasi_read_vector),
                        GASI_KEY_OF(turn, degrees, gasi_read_float));

static void read_rotation(gasi_reading *reading, const gasi_yaml *node, void *field) {
    turn given = {{0, 0, 0}, 0};
    if (gasi_read_map(reading, node, &TURN, &given) && gas_vec3_length(given.axis) == 0)
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a rotation is {axis: [x, y, z], degrees: n}");
    else
        *(gas_quat *)field = gas_quat_from_axis_angle(gas_vec3_normalize(given.axis),
                                                      given.degrees * (GAS_PIF / 180));
}

static GASI_CONTENT_MAP(VOLUME, "a volume", GASI_KEY_OF(gas_volume_desc, centre, gasi_read_vector),
                        GASI_KEY_OF(gas_volume_desc, radius, gasi_read_float),
                        GASI_KEY_OF(gas_volume_desc, size, gasi_read_vector),
                        GASI_KEY_OF(gas_volume_desc, rotation, read_rotation));

void gasi_read_volume(gasi_loader *loader, const char *name, const gasi_yaml *key,
                      const gasi_yaml *value) {
    gas_volume_desc volume = {.name = name};
    const size_t before = loader->reading.problems.count;
    gasi_read_map(&loader->reading, value, &VOLUME, &volume);
    if (loader->reading.problems.count > before) volume = (gas_volume_desc){name, .radius = 1};
    gasi_note_place(loader, GAS_KIND_VOLUME, name, key, value);
    gas_define_volume(loader->defs, &volume);
}
