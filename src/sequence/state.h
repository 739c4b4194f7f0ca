/* What the sequence module keeps on an actor. The world's own graphs are on its hidden actor. */
#ifndef GASI_SEQUENCE_STATE_H
#define GASI_SEQUENCE_STATE_H

#include "abilities/state.h"
#include "sequence/defs.h"
#include "world/index.h"

extern const gasi_module GASI_SEQUENCE_MODULE;

typedef struct gasi_round gasi_round;

/* An instance. Its variables and its nodes' state follow. */
typedef struct gasi_graph {
    _Alignas(GASI_UNIT) gasi_record record;
    uint64_t task;  /* The serial of the task that it is, or 0. */
    uint32_t level; /* The graph of the level that it belongs to, or 0. */
    /* Indexes. */
    gasi_ref delayed; /* The oldest of its delayed signals. */
    uint32_t waiting; /* Its waits, and its timelines that are not stopped. */
    uint32_t queued;  /* Its reactions; 0 between calls. */
    bool parting; /* It has ended with its owner or its level, so all its signals are last ones. */
    gasi_round *rounds; /* NULL between calls. */
} gasi_graph;

typedef enum gasi_wait_type {
    GASI_WAIT_SIGNAL, /* On a wire with a delay. */
    GASI_WAIT_LATENT,
    GASI_WAIT_EVENT /* An event, attached to an actor or to the world. */
} gasi_wait_type;

struct gasi_wait {
    gasi_record record;
    gasi_timer timer;
    gas_signal signal;
    uint64_t instance;
    uint64_t order;
    uint64_t check;    /* Of its ticket. */
    gas_time mark;     /* The time left while it is paused; when an event last fired. */
    uint64_t count;    /* Of an event's firings. */
    gas_actor watched; /* By an event, or by a latent node. */
    gasi_vec touching; /* Actors whose touch the event has accepted. */
    gasi_ref request;
    uint32_t node;
    uint32_t input;
    uint32_t from; /* The node that sent a signal, or 0, and its output. They only name the wire. */
    uint32_t output;
    uint32_t kind; /* Of a latent node. */
    uint8_t type;
    uint8_t audience; /* Of its signal's value: a gas_audience. */
    uint8_t dead;     /* The ways in which `death` has seen its actor die. */
    bool paused;
    bool by_node; /* An `attach` node has attached it. */
    /* Indexes: its instance, and a ring of its node's waits or its instance's delayed signals. */
    gasi_ref graph;
    gasi_ref next;
    gasi_ref previous;
};

extern const gasi_layout GASI_GRAPH, GASI_WAIT, GASI_ONE_ACTOR;

static inline const gasi_graph_def *gasi_graph_def_of(const gas_world *world,
                                                      const gasi_record *record) {
    return gasi_def_at(world->defs, GAS_KIND_GRAPH, record->def);
}

static inline const gasi_graph_node *gasi_node_of(const gas_world *world, const gasi_wait *wait) {
    return &gasi_graph_def_of(world, &wait->record)->nodes[wait->node - 1];
}

static inline gasi_graph *gasi_graph_of_wait(const gas_world *world, const gasi_wait *wait) {
    return gasi_at(&world->heap, wait->graph);
}

#endif
