/* Trigger graphs: events, conditions and actions joined by wires, with variables.
 *
 * A graph is a definition, and a world runs any number of instances of it. A node finishes before
 * its outputs are delivered. Signals arrive by due time, then in order of sending, and an output's
 * wires go in the order written. docs/graphs.md lists the kinds of node.
 */
#ifndef GASKIT_GRAPHS_H
#define GASKIT_GRAPHS_H

#include "abilities.h"
#include "attachments.h"
#include "levels.h"
#include "nodes.h"
#include "timelines.h"
#include "volumes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_GRAPH_NODES 65535          /* Of one graph, with those of its sub-graphs... */
#define GAS_MAX_TOTAL_NODES 1000000        /* ...and of all graphs. */
#define GAS_MAX_TOTAL_GRAPH_BYTES 64000000 /* Of their text, counting each use of a sub-graph. */
#define GAS_MAX_GRAPH_DEPTH 32             /* How deeply sub-graphs may nest. */

/* Takes a signal from one of a node's outputs to another's input. */
typedef struct gas_wire_desc {
    const char *to;   /* "node" for its first input, or "node.input". */
    const char *from; /* An output of this node; NULL is the first. */
    double delay;     /* In seconds. One above 0 is at least 1 ms. */
} gas_wire_desc;

/* One node of a graph, with the wires that leave it. */
typedef struct gas_node_desc {
    const char *name; /* It has no dot or slash. Saves go by it. */
    const char *kind;
    /* A value is a literal as text, a variable as "$name", or one of $instigator, $originator and
     * $value (of the signal), $owner, and in an ability $targets and $level. A list has commas, as
     * a vector does. An actor is a key, or a name for gas_key_named. "$$" starts text with a "$".
     */
    GAS_LIST_OF(gas_option) options;
    GAS_LIST_OF(gas_wire_desc) then;
} gas_node_desc;

/* A variable, which each instance of the graph has for itself. */
typedef struct gas_variable_desc {
    const char *name;
    gas_type type;
    bool external;     /* A graph that uses this one may bind it, with the option "with.NAME". */
    const char *value; /* A literal; NULL is zero. An actor is looked up at the start. */
} gas_variable_desc;

/* The list of a graph's nodes. */
#define GAS_NODES(...) GAS_LIST(gas_node_desc, __VA_ARGS__)
/* The list of a graph's wires. */
#define GAS_WIRES(...) GAS_LIST(gas_wire_desc, __VA_ARGS__)
/* The list of a definition's variables. */
#define GAS_VARIABLES(...) GAS_LIST(gas_variable_desc, __VA_ARGS__)

/* A trigger graph. */
typedef struct gas_graph_desc {
    const char *name;
    GAS_LIST_OF(gas_node_desc) nodes;
    GAS_LIST_OF(gas_variable_desc) variables;
    /* The names of the actors that it expects the host to make, with commas. With any, a check
     * objects to a name in it that is none of these, and that no graph spawns. */
    const char *actors;
} gas_graph_desc;

/* Copies the descriptor. Its kinds of node, options and wires are checked at the freeze. */
GAS_API gas_status gas_define_graph(gas_defs *defs, const gas_graph_desc *desc);

/* Writes it in Graphviz's dot language. Gives the length that it needs, or 0 for a bad handle. */
GAS_API size_t gas_graph_dot(const gas_defs *defs, gas_graph graph, char *buffer, size_t size);

/* A place where a graph or a timeline names an actor that no graph spawns. The texts last as long
 * as the definitions stay as they are. */
typedef struct gas_expected_actor {
    const char *name; /* For gas_key_named. */
    gas_kind kind;
    const char *definition;
    const char *key; /* As "nodes.use.on". */
} gas_expected_actor;

/* For a tool that holds content against a map. It needs a check or the freeze. Gives how many there
 * are, and writes as many as fit. */
GAS_API size_t gas_expected_actors(const gas_defs *defs, gas_expected_actor *actors,
                                   size_t capacity);

/* ---- Instances ---- */

/* A starting value, for gas_start_graph. */
typedef struct gas_variable_value {
    const char *name;
    gas_variant value;
} gas_variable_value;

/* For gas_start_graph. Every member is optional. */
typedef struct gas_start_graph_desc {
    gas_actor instigator; /* These two go with the signal of its `start` events. */
    double value;
    GAS_LIST_OF(gas_variable_value) variables; /* Replace the definition's starting values. */
} gas_start_graph_desc;

/* It runs on its owner's clock until it is stopped, reaches an `exit`, or loses its owner. A zero
 * owner is the world. `desc` may be NULL. */
GAS_API gas_graph_instance gas_start_graph(gas_world *world, gas_actor owner, gas_graph graph,
                                           const gas_start_graph_desc *desc);
/* Drops its signals and stops its timelines. What it has done to actors stays. */
GAS_API gas_status gas_stop_graph(gas_world *world, gas_graph_instance instance);
/* Sends a signal from its `entry` node of that name. */
GAS_API gas_status gas_enter_graph(gas_world *world, gas_graph_instance instance, const char *entry,
                                   gas_signal signal);

/* Runs it as a task, with the run's first target as instigator. The task completes at an `exit`, or
 * when the graph has no signal under way and nothing to wait for. Sets `value` from an exit. */
GAS_API gas_task gas_wait_graph(gas_activation *act, gas_graph graph, gas_callback callback);

/* What it points to lasts until the world next changes. A list leaves out destroyed actors. */
GAS_API gas_variant gas_variable(gas_world *world, gas_graph_instance instance, const char *name);
/* Takes the member that suits the variable's type. */
GAS_API gas_status gas_set_variable(gas_world *world, gas_graph_instance instance, const char *name,
                                    const gas_variant *value);
/* Lists a graph's variables, its sub-graphs' as "node/name". NULL past the end. */
GAS_API const char *gas_variable_name(const gas_defs *defs, gas_graph graph, size_t index);

/* Lists an owner's instances of one graph or, for a zero one, of all, oldest first. Start from a
 * zero `after`, and stop at a zero serial. */
GAS_API gas_graph_instance gas_next_graph(gas_world *world, gas_actor owner, gas_graph graph,
                                          gas_graph_instance after);
/* Zero, with no error, once it has ended. */
GAS_API gas_graph gas_graph_of(const gas_world *world, gas_graph_instance instance);

/* The hop that a SIGNAL notice is about. The names last as long as the definitions. */
typedef struct gas_wire {
    const char *from;
    const char *output;
    const char *to;
    const char *input;
} gas_wire;
/* Each name is "" if the notice is no SIGNAL of these definitions. */
GAS_API gas_wire gas_read_wire(const gas_defs *defs, const gas_notice *signal);

#ifdef __cplusplus
}
#endif
#endif
