/* A head start for a graph that is an ability's body.
 *
 * Most such graphs act a few times in a row and end, all in the call that starts them. So their
 * first nodes run straight from the run, with no task and no instance. Those two are made only if a
 * node needs them, or if other code is about to run and could look for them. They then get the
 * numbers that they would have had, so no state shows the difference. Each hop still takes its
 * place in the chain of reactions, so a loop is cut where it would have been. */
#ifndef GASI_SEQUENCE_HEAD_START_H
#define GASI_SEQUENCE_HEAD_START_H

#include "sequence/signals.h"

/* Sets the graph's `first_wire` and its nodes' `is_immediate`, once it has been laid out. */
void gasi_plan_head_start(gasi_graph_def *graph);
/* Runs the graph as the body of a run that has just started. False if it has no head start, and
 * nothing has been done. */
bool gasi_take_head_start(gasi_activation *act, const gasi_graph_def *graph, gas_signal signal);

/* The arguments of GASI_GRAPH_TASK. */
typedef struct gasi_graph_start {
    gas_graph graph;
    gas_signal signal;
    bool is_under_way;     /* Its `start` has fired, and the signal has come as far as... */
    const gasi_wire *wire; /* ...this, or to its end if that is NULL. */
} gasi_graph_start;

#endif
