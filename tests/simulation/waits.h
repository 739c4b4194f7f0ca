/* Seeds from FIRST_SEED_WITH_WAITS on also have actions as nodes, and every wait as a node and as a
 * step. */
#ifndef SIMULATION_WAITS_H
#define SIMULATION_WAITS_H

#include "game.h"

enum { FIRST_SEED_WITH_WAITS = 30000001 };

/* A node, with the pins that may be wired. */
typedef struct pattern {
    const char *kind;
    const char *inputs[4];
    const char *outputs[3];
    gas_option options[3];
} pattern;

/* One that waits, or one that does not. */
const pattern *any_action_node(uint64_t roll);
/* It has a third output if it fires. Any of its options that starts with "$" is an actor. */
const pattern *any_wait_node(uint64_t roll);

#endif
