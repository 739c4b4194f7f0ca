/* Running graphs: calling a node, sending its signals, and what waits in between. */
#ifndef GASI_SEQUENCE_SIGNALS_H
#define GASI_SEQUENCE_SIGNALS_H

#include "abilities/runs.h"
#include "sequence/state.h"

struct gasi_node_call {
    gas_node shown;
    gasi_actor *actor;
    gasi_graph *instance; /* NULL in a step. */
    const gasi_graph_node *node;
    /* The instance has ended, and this signal still goes as far as it can with no waiting. */
    bool last;
    bool unanswered;       /* A formula that it has read had no finite answer. */
    const double *answers; /* Of its formulas, by option, if they were worked out beforehand. */
    const gasi_wire *sent; /* With no instance: the last wire that it has fired, or NULL. */
    gas_actor awaited;     /* In a `resume`: from gasi_wait_on. */
};

/* For a node that has state. */
static inline void *gasi_state_in(const gasi_graph *instance, const gasi_graph_node *node) {
    return (char *)instance + node->state;
}

/* For one that is in no ability, or is not told of it. */
static inline gasi_node_call gasi_call_on(gas_world *world, gasi_graph *instance,
                                          const gasi_graph_node *node, gas_signal signal) {
    gasi_actor *actor = gasi_owner_of(world, &instance->record);
    gasi_touch(world, actor);
    return (gasi_node_call){{world,
                             actor->handle,
                             {actor->handle, instance->record.serial},
                             NULL,
                             signal,
                             0,
                             node->state ? gasi_state_in(instance, node) : NULL,
                             node->kind->desc.user},
                            actor,
                            instance,
                            .node = node};
}

/* Gives the call its ability's run, in `room`. False if that has ended. */
bool gasi_join_run(gasi_node_call *call, gasi_activation *room);

static inline bool gasi_may_act(gas_world *world) {
    return !GASI_UNLIKELY(world->rules || world->failed) || gasi_prepare(world, 0);
}

static inline bool gasi_are_signals_heard(const gas_world *world, const gasi_actor *owner) {
    const uint64_t heard = gasi_mask_of_set(&world->wanted) | world->root.heard_elsewhere |
                           owner->listening | world->watched;
    return GASI_UNLIKELY(heard & GAS_ON(SIGNAL));
}

/* These only queue and set timers, so `hear` may use them. */
void gasi_send(const gasi_node_call *call, size_t output);
void gasi_queue_signal(gas_world *world, gasi_graph *instance, const gasi_wire *wire,
                       const gas_signal *signal, bool last);
/* For one that a head start delivers itself; see gasi_skip_queue. */
void gasi_skip_queue_for_signal(gas_world *world, gasi_actor *owner, const gasi_wire *wire,
                                const gas_signal *signal);

/* Fires the node's first output for each actor in turn, with it as the instigator and its place as
 * the value, and then the second output. */
void gasi_fire_for_each(gas_node *node, const gas_actor *actors, size_t count);
/* Sends the next of those signals, if the instance has nothing queued. */
void gasi_go_round(gas_world *world, gasi_graph *instance);

/* The last thing that each of an instance's reactions does; and their `drop`. */
void gasi_leave_graph(gas_world *world, gasi_graph *instance);
void gasi_drop_signal(gas_world *world, const gasi_reaction *reaction);
/* One thing fewer keeps it going. */
void gasi_stop_waiting(gas_world *world, gasi_graph *instance);

/* ---- Instances ---- */

static inline gasi_graph *gasi_use_instance(gas_world *world, gas_graph_instance instance) {
    return gasi_use_record(world, GASI_GRAPHS, instance.actor, instance.serial, "graph instance");
}

/* False, with the error set, for a graph that can only be a sub-graph. */
const gasi_graph_def *gasi_use_graph(gas_world *world, gas_graph graph);
/* It does nothing until gasi_launch_graph. NULL when out of memory. */
gasi_graph *gasi_make_graph(gas_world *world, gasi_actor *owner, const gasi_graph_def *def);
/* Gives their starting values to the variables that name actors and are new to the instance. */
void gasi_find_named_actors(gas_world *world, gasi_graph *instance);
void gasi_launch_graph(gas_world *world, gasi_graph *instance, gas_signal signal);
/* `result` is for its task, if it has one that still waits. */
void gasi_end_graph(gas_world *world, gasi_graph *instance, const gas_task_result *result);

extern const gas_task_kind_desc GASI_GRAPH_TASK;
extern const gasi_actions GASI_SEQUENCE_ACTIONS;

/* ---- Waits ---- */

/* It is in no ring until gasi_link_wait. NULL when out of memory, or the instance has too many. */
gasi_wait *gasi_make_wait(gas_world *world, gasi_graph *instance, const gasi_graph_node *node,
                          gasi_wait_type type, const gas_signal *signal);
void gasi_set_wait_timer(gas_world *world, gasi_wait *wait, gas_time delay);
void gasi_link_wait(const gas_world *world, gasi_wait *wait);
void gasi_end_wait(gas_world *world, gasi_wait *wait);
/* The node's, oldest first. Start from NULL; NULL follows the last. */
gasi_wait *gasi_next_wait(const gas_world *world, const gasi_graph *instance,
                          const gasi_graph_node *node, const gasi_wait *after);
void gasi_fire_wait(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset);

/* gas_node_wait with no time-out. It keeps the actor, as the option that gave it may change. */
gas_ticket gasi_wait_on(gas_node *node, gas_actor actor);
/* NULL unless the ticket is of such a wait, on that actor. */
gasi_wait *gasi_find_wait_on(const gas_world *world, gas_ticket ticket, const gasi_actor *actor);
/* For `reconcile`: a load may have replaced either side. Each such wait of a kind of node fails,
 * unless the actor is there and `will_answer` it. */
void gasi_fail_forsaken_waits(gas_world *world, const char *kind,
                              bool (*will_answer)(const gas_world *world, const gasi_actor *actor,
                                                  const gasi_wait *wait));
/* gas_node_stop, for those of its waits alone. */
void gasi_stop_waits_on(gas_node *node, gas_actor actor);
/* Queues a latent node's `resume`. Any status but GAS_TASK_FIRED ends the wait. */
void gasi_resume_wait(gas_world *world, gasi_wait *wait, const gas_task_result *result);
void gasi_cancel_waits(gas_world *world, gasi_graph *instance, const gasi_graph_node *node,
                       bool stopped);
/* A node's wait and its task end together; see abilities/tasks/tasks.h. */
void gasi_tell_wait_of_task(gas_world *world, gasi_record *wait, const gas_task_result *result);
bool gasi_answer_wait(gas_world *world, const gas_ticket *ticket, const gas_answer *answer,
                      gas_status *status);

#endif
