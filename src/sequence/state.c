#include "sequence/state.h"

#include "abilities/tasks/tasks.h"
#include "world/loading.h"

typedef struct actor_row {
    gas_actor actor;
} actor_row;

GASI_LAYOUT(GASI_ONE_ACTOR, actor_row, GASI_PLAIN(actor_row, actor, ACTOR));

GASI_LAYOUT(GASI_GRAPH, gasi_graph, GASI_PLAIN(gasi_graph, task, UINT),
            GASI_ID(gasi_graph, level, GRAPH, .flags = GASI_DERIVED));

static gasi_slice name_node(const gasi_place *place, uint32_t node) {
    return gasi_slice_of(node ? gasi_graph_def_of(place->world, place->record)->nodes[node - 1].name
                              : "");
}

static bool find_node(const gasi_place *place, gasi_slice name, uint32_t *node) {
    *node = gasi_look_up(&gasi_graph_def_of(place->world, place->record)->node_names, name) + 1;
    return *node;
}

/* NULL unless the wait is a signal on its way to a node that has inputs. */
static const gasi_directory *inputs_of(const gasi_place *place) {
    const gasi_wait *wait = (const gasi_wait *)place->record;
    const gasi_directory *inputs = wait->node && wait->type == GASI_WAIT_SIGNAL
                                       ? &gasi_node_of(place->world, wait)->input_names
                                       : NULL;
    return inputs && inputs->count ? inputs : NULL;
}

static gasi_slice name_input(const gasi_place *place, uint32_t input) {
    const gasi_directory *inputs = inputs_of(place);
    return gasi_slice_of(inputs ? inputs->names[input] : "");
}

static bool find_input(const gasi_place *place, gasi_slice name, uint32_t *input) {
    const gasi_directory *inputs = inputs_of(place);
    *input = inputs ? gasi_look_up(inputs, name) : 0;
    return inputs ? *input != GASI_UNLISTED : !name.length;
}

static bool find_sender(const gasi_place *place, gasi_slice name, uint32_t *node) {
    return find_node(place, name, node) || !name.length;
}

/* NULL unless the wait is a signal whose sender is known, and has outputs. */
static const gasi_directory *outputs_of(const gasi_place *place) {
    const uint32_t from = ((const gasi_wait *)place->record)->from;
    const gasi_directory *outputs =
        from ? &gasi_graph_def_of(place->world, place->record)->nodes[from - 1].output_names : NULL;
    return outputs && outputs->count ? outputs : NULL;
}

static gasi_slice name_output(const gasi_place *place, uint32_t output) {
    const gasi_directory *outputs = outputs_of(place);
    return gasi_slice_of(outputs && output < outputs->count ? outputs->names[output] : "");
}

/* An output that a patch has taken away stays unlisted, and so is not mistaken for the first. */
static bool find_output(const gasi_place *place, gasi_slice name, uint32_t *output) {
    const gasi_directory *outputs = outputs_of(place);
    *output = outputs ? gasi_look_up(outputs, name) : 0;
    return *output != GASI_UNLISTED || !name.length;
}

static const gasi_symbols SENDERS = {"node", name_node, find_sender, NULL};
static const gasi_symbols OUTPUTS = {"output", name_output, find_output, NULL};
static const gasi_symbols NODES = {"node", name_node, find_node, NULL};
static const gasi_symbols INPUTS = {"input", name_input, find_input, NULL};

#define TRACED(member, symbols)                                                                    \
    GASI_SYMBOL(gasi_wait, member, symbols, .flags = GASI_DERIVED | GASI_UNHASHED,                 \
                .audience = GAS_FOR_SERVER)
#define PLAIN(member, ...) GASI_PLAIN(gasi_wait, member, __VA_ARGS__)
GASI_LAYOUT(GASI_WAIT, gasi_wait, PLAIN(instance, UINT),
            PLAIN(type, UINT, GASI_WITHIN(0, GASI_WAIT_EVENT)),
            GASI_SYMBOL(gasi_wait, node, &NODES, .flags = GASI_VITAL),
            GASI_SYMBOL(gasi_wait, input, &INPUTS, .flags = GASI_VITAL),
            GASI_SPECIAL(gasi_wait, timer, TIMER), PLAIN(signal.originator, ACTOR),
            PLAIN(signal.instigator, ACTOR), PLAIN(signal.value, FLOAT),
            PLAIN(mark, TIME, GASI_WITHIN(GAS_FOREVER, 2 * GAS_TIME_MAX)), PLAIN(paused, BOOL),
            PLAIN(count, UINT, GASI_COUNTER), PLAIN(watched, ACTOR), PLAIN(dead, UINT),
            PLAIN(by_node, BOOL), GASI_ID(gasi_wait, kind, NODE, .flags = GASI_DERIVED),
            GASI_ROWS(gasi_wait, touching, &GASI_ONE_ACTOR),
            GASI_BOX(gasi_wait, request, &GASI_REQUEST), GASI_SPECIAL(gasi_wait, check, LOCAL),
            GASI_SPECIAL(gasi_wait, order, LOCAL), GASI_AUDIENCE(gasi_wait, audience),
            TRACED(from, &SENDERS), TRACED(output, &OUTPUTS));
