/* A signal's hop from node to node, and a step in which 10,000 instances are waiting. */
#include "bench.h"

#include <stdio.h>

enum { HOPS = 100, SIGNALS = 2000, WAITING = 10000, STEPS = 100000 };

typedef struct level {
    gas_world *world;
    gas_graph_instance chain;
} level;

/* An entry, open gates, and a counter. */
static void define_chain(gas_defs *defs) {
    static const gas_option COUNTER[] = {{"to", "0"}, {"variable", "$arrived"}};
    char names[HOPS][8];
    gas_wire_desc wires[HOPS];
    gas_node_desc nodes[HOPS];
    for (size_t i = 0; i < HOPS; i++) {
        (void)snprintf(names[i], sizeof names[i], "n%zu", i);
        wires[i] = (gas_wire_desc){.to = names[(i + 1) % HOPS]};
        nodes[i] = (gas_node_desc){names[i], i ? "gate" : "entry", .then = {&wires[i], 1, 0}};
    }
    nodes[HOPS - 1] = (gas_node_desc){names[HOPS - 1], "counter", .options = GAS_ARRAY(COUNTER)};
    gas_define_graph(
        defs, &(gas_graph_desc){"Chain", GAS_ARRAY(nodes),
                                .variables = GAS_VARIABLES({"arrived", .type = GAS_TYPE_INT})});
}

static uint64_t send_signals(void *subject) {
    const level *l = subject;
    gas_set_variable(l->world, l->chain, "arrived", &(gas_variant){.number = 0});
    for (size_t i = 0; i < SIGNALS; i++)
        gas_enter_graph(l->world, l->chain, "n0", (gas_signal){.value = 0});
    return (uint64_t)gas_variable(l->world, l->chain, "arrived").number;
}

static uint64_t step(void *subject) {
    const level *l = subject;
    uint64_t steps = 0;
    for (size_t i = 0; i < STEPS; i++)
        steps += gas_advance(l->world, GAS_SECOND / 60) == GAS_OK;
    return steps;
}

void bench_graphs(void) {
    if (!wanted("graph_hop") && !wanted("graph_idle_10k")) return;
    gas_defs *defs = gas_defs_create(NULL, NULL);
    define_chain(defs);
    gas_define_graph(
        defs,
        &(gas_graph_desc){
            "Door", .nodes = GAS_NODES(
                        {"start", "start", .then = GAS_WIRES({.to = "wait"})},
                        {"use", "used", GAS_OPTIONS({"on", "$owner"}), GAS_WIRES({.to = "wait"})},
                        {"wait", "delay", .options = GAS_OPTIONS({"seconds", "1e7"})})});
    require(gas_defs_freeze(defs) == GAS_OK, "defining the graphs");
    level l = {.world =
                   gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL)};
    l.chain = gas_start_graph(l.world, (gas_actor){0}, gas_find_graph(defs, "Chain", NULL), NULL);
    if (wanted("graph_hop"))
        run_race(&(race){
            "graph_hop", "ns", (size_t)SIGNALS * HOPS, SIGNALS, &l, {{NULL, send_signals}}});
    for (size_t i = 0; i < WAITING; i++)
        require(gas_start_graph(l.world, gas_actor_create(l.world, 0),
                                gas_find_graph(defs, "Door", NULL), NULL)
                    .serial,
                "starting a graph");
    gas_take_notices(l.world);
    if (wanted("graph_idle_10k"))
        run_race(&(race){"graph_idle_10k", "ns", STEPS, STEPS, &l, {{NULL, step}}});
    gas_world_destroy(l.world);
    gas_defs_destroy(defs);
}
