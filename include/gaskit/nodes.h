/* Defining a kind of node, for graphs and for the `do` steps of abilities. */
#ifndef GASKIT_NODES_H
#define GASKIT_NODES_H

#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_STRING_BYTES 127 /* In a variable. */
#define GAS_MAX_PINS 64          /* That one option names. */

/* What travels on a wire. It is kept across delays. */
typedef struct gas_signal {
    gas_actor originator; /* Where it began: the door. */
    gas_actor instigator; /* Who caused it: the player. */
    double value;
} gas_signal;

/* A node, as its kind's function sees it. It lasts until that function returns. */
typedef struct gas_node {
    gas_world *world;
    gas_actor owner;             /* Zero for the world's. */
    gas_graph_instance instance; /* Zero in a step. */
    gas_activation *activation;  /* NULL unless it is part of an ability. */
    gas_signal signal;           /* What gas_node_fire sends. Change it at will. */
    size_t input;                /* Where the signal came in. */
    void *state;                 /* This node's, in this instance; NULL if it has none. */
    void *user;
} gas_node;

/* The list of the options that a kind of node takes. */
#define GAS_NODE_OPTIONS(...) GAS_LIST(gas_option_desc, __VA_ARGS__)

/* Its functions are reactions, and may call anything. */
typedef struct gas_node_kind_desc { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    const char *name;
    const char *inputs;  /* Names; NULL is "in". */
    const char *outputs; /* Likewise; NULL is "out". */
    GAS_LIST_OF(gas_option_desc) options;
    gas_state_desc state;
    void (*run)(gas_node *node); /* A signal has come. */
    /* A kind that has this is latent. It runs once for each wait, with the signal that began it:
     * completed or failed by an answer, timed out, or cancelled. Such a node takes the option
     * `again`, for a signal on its first input while it waits: beside, restart or ignore. */
    void (*resume)(gas_node *node, const gas_task_result *result);
    void *user;
    bool stand_in; /* Takes any option and any pin: for a tool that cannot see the game's code. */
    const char *description; /* For an editor's help. */
    bool only_in_graphs;     /* No step may `do` it. Nor may one if it has state, or is latent. */
    const char *category;    /* Its heading in an editor's palette, as "Flow". May be NULL. */
} gas_node_kind_desc;

/* Copies the descriptor. Define a kind before loading the content that names it. */
GAS_API gas_status gas_define_node_kind(gas_defs *defs, const gas_node_kind_desc *desc);

/* Options and pins go by their place in the kind's lists. What a value points to lasts until the
 * function returns. A list of actors leaves out the destroyed.
 *
 * A float, an int or a bool may be a formula. It is always finite, but may be outside the option's
 * range, as a variable may. If one has no finite answer for a signal on the first input, `run` is
 * not called, and the output `failed` fires if the kind has one. At other times it reads as 0. */
GAS_API gas_variant gas_node_read(gas_node *node, size_t option);
/* Takes the member that suits the variable's type. For an option that was left out it does nothing.
 */
GAS_API gas_status gas_node_write(gas_node *node, size_t option, const gas_variant *value);
/* Sends `signal` down the output's wires. */
GAS_API gas_status gas_node_fire(gas_node *node, size_t output);
/* From 0 up to, but not including, 1, from the owner's stream. */
GAS_API double gas_node_random(gas_node *node);

/* ---- Latent nodes. Each wait keeps `signal` as it is now. ---- */

/* Until gas_answer_request gets the ticket, or the time-out, which may be GAS_FOREVER, has passed.
 * One above 0 is at least 1 ms. */
GAS_API gas_ticket gas_node_wait(gas_node *node, gas_time timeout);
/* The same, and the host gets a REQUEST notice, as from gas_wait_request. */
GAS_API gas_ticket gas_node_request(gas_node *node, gas_tag what, double amount,
                                    const gas_target *target, gas_time timeout);
/* Cancels the node's waits. `resume` hears of each with `index` 1, which tells it from a restart
 * or the end of the graph. */
GAS_API gas_status gas_node_stop(gas_node *node);
/* Holds the time-outs of its waits, or lets them run on. Gives how many it changed. */
GAS_API size_t gas_node_pause(gas_node *node, bool paused);

/* Lists the requests that an owner's graphs have open, for a host that has just loaded. Start from
 * a zero `after`, and stop at a zero serial in the ticket. */
typedef struct gas_node_request_info {
    gas_ticket ticket;
    gas_tag what;
    double amount;
    gas_target target;
} gas_node_request_info;
/* The request after that ticket's, or one whose ticket has a zero serial. */
GAS_API gas_node_request_info gas_next_node_request(gas_world *world, gas_actor owner,
                                                    gas_ticket after);

#ifdef __cplusplus
}
#endif
#endif
