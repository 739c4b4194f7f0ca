#include "sequence/head_start.h"

#include "abilities/plain_steps.h"
#include "abilities/tasks/tasks.h"
#include "sequence/nodes/of_actions.h"
#include "world/queue.h"

/* A loop of nodes is left to the queue, which can cut it. */
enum { MOST_HOPS = 16, MOST_REACTIONS = MOST_HOPS + 2 /* The exit, and the task's report. */ };

/* ---- At the freeze ---- */

/* Whether a signal that leaves it is never more than one, and has no delay. */
static bool sends_one_at_once(const gasi_graph_node *node) {
    size_t wires = 0;
    for (const gasi_output *output = node->outputs;
         output && output < node->outputs + node->output_names.count; output++) {
        wires += output->count;
        if (output->count && output->wires->delay) return false;
    }
    return wires <= 1;
}

/* A missing one is reported as the instance's. */
static bool names_actors(const gasi_graph_node *node) {
    for (size_t i = 0; i < node->kind->options.count; i++)
        if (node->options[i].source == GASI_NAMED) return true;
    return false;
}

/* Only an action that an interceptor could take is known to run no other code, and to destroy
 * nobody. */
static bool is_immediate(const gasi_graph_node *node) {
    const gasi_action *action = node->kind->action;
    const bool only_acts = gasi_role_of(node) == GASI_COMMIT ||
                           (action && action->traits & (GASI_FOLLOWS_UP | GASI_ON_RETURN));
    return only_acts && node->step && !node->has_formulas && !names_actors(node) &&
           sends_one_at_once(node);
}

void gasi_plan_head_start(gasi_graph_def *graph) {
    if (graph->events.count != 1 || graph->variable_names.count) return;
    const gasi_graph_node *start = *graph->events.items;
    if (gasi_role_of(start) != GASI_START || !sends_one_at_once(start) || !start->outputs->count)
        return;
    for (size_t i = 0; i < graph->node_names.count; i++)
        graph->nodes[i].is_immediate = is_immediate(&graph->nodes[i]);
    if (start->outputs->wires->to->is_immediate) graph->first_wire = start->outputs->wires;
}

/* ---- In play ---- */

/* What making the task and the instance counts up. */
typedef struct counters {
    uint64_t serial;
    uint64_t order;
    uint32_t records;
} counters;

/* Gives the old ones. */
static counters set_counters(const gasi_activation *act, counters wanted) {
    gas_world *world = act->shown.world;
    const counters old = {act->actor->serial, world->root.order, world->chain.records};
    act->actor->serial = wanted.serial;
    world->root.order = wanted.order;
    world->chain.records = wanted.records;
    return old;
}

static counters reserve_numbers(const gasi_activation *act) {
    const gas_world *world = act->shown.world;
    return set_counters(
        act, (counters){act->actor->serial + 2, world->root.order + 1, world->chain.records + 2});
}

static void catch_up(gasi_activation *act, counters reserved, const gasi_graph_start *start) {
    const gasi_def *kind = gasi_sequence_task(act->shown.world->defs, GASI_TASK_GRAPH);
    const counters now = set_counters(act, reserved);
    gas_start_task(&act->shown, (gas_task_kind){kind->handle}, start, GAS_THEN_END);
    set_counters(act, now);
}

static bool is_plain_exit(const gasi_graph_node *node) {
    return gasi_role_of(node) == GASI_EXIT && !node->outputs &&
           node->options->source == GASI_LITERAL && node->options->literal.number == 0;
}

/* Whether other work would come before the next hop. */
static bool must_yield(const gas_world *world) {
    return gasi_has_reactions(world) || world->unfinished;
}

/* `exit` is NULL if the signal has just run out. */
static void finish(gasi_activation *act, const gasi_wire *exit, const gas_signal *signal) {
    if (exit) gasi_skip_queue_for_signal(act->shown.world, act->actor, exit, signal);
    gasi_skip_queue_for_report(act);
    gas_end(&act->shown);
}

bool gasi_take_head_start(gasi_activation *act, const gasi_graph_def *graph, gas_signal signal) {
    gas_world *world = act->shown.world;
    const gasi_wire *wire = graph->first_wire;
    if (!wire || !gasi_may_be_plain(world) || must_yield(world) || world->holding ||
        !gasi_has_room_in_chain(world, MOST_REACTIONS) || gasi_are_signals_heard(world, act->actor))
        return false;

    const counters reserved = reserve_numbers(act);
    gasi_node_call call = {{world, act->shown.actor, .activation = &act->shown, .signal = signal},
                           act->actor,
                           .instance = NULL};
    for (unsigned hops = 0; hops < MOST_HOPS && wire && wire->to->is_immediate; hops++) {
        gasi_skip_queue_for_signal(world, act->actor, wire, &call.shown.signal);
        call.node = wire->to;
        call.sent = NULL;
        call.node->kind->desc.run(&call.shown);
        wire = call.sent;
        if (!gasi_is_going(act)) return true;
        if (must_yield(world)) break;
    }
    if (!must_yield(world) && (!wire || is_plain_exit(wire->to)))
        finish(act, wire, &call.shown.signal);
    else
        catch_up(act, reserved,
                 &(gasi_graph_start){{graph->def.handle}, call.shown.signal, true, wire});
    return true;
}
