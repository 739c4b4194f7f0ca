/* A signal with no delay is a reaction, and one with a delay a wait. */
#include "sequence/signals.h"

#include "abilities/tasks/tasks.h"
#include "sequence/formulas.h"
#include "world/random.h"

#include <math.h>

typedef struct hop {
    gas_signal signal;
    uint32_t input;
    uint32_t from;
    uint32_t output;
    bool last;
} hop;

bool gasi_join_run(gasi_node_call *call, gasi_activation *room) {
    gas_world *world = call->shown.world;
    const gasi_task *task = gasi_find(world, call->actor, GASI_TASKS, call->instance->task);
    gasi_run *run = task && gasi_is_waiting(task) ? gasi_run_of(world, call->actor, task) : NULL;
    if (!run) return false;
    gasi_show_run(
        room, world,
        &(gasi_reaction){.def = &gasi_ability_of(world, &run->record)->def, .actor = call->actor},
        run);
    call->shown.activation = &room->shown;
    return true;
}

GASI_NOINLINE static void trace(const gasi_node_call *call, const hop *arrived) {
    gas_world *world = call->shown.world;
    gasi_publish(
        world, call->actor,
        &(gas_notice){GAS_NOTICE_SIGNAL, call->node->number, .source = arrived->signal.instigator,
                      .graph = {gasi_graph_def_of(world, &call->instance->record)->def.handle},
                      .instance = call->shown.instance, .value = arrived->signal.value,
                      .amount = arrived->input, .old_value = arrived->from,
                      .level = arrived->output});
}

static inline void trace_if_heard(const gasi_node_call *call, const hop *arrived) {
    if (gasi_are_signals_heard(call->shown.world, call->actor)) trace(call, arrived);
}

gas_wire gas_read_wire(const gas_defs *defs, const gas_notice *signal) {
    gas_wire wire = {"", "", "", ""};
    const gasi_graph_def *graph =
        signal && signal->kind == GAS_NOTICE_SIGNAL
            ? gasi_frozen_def(defs, GAS_KIND_GRAPH, signal->graph.id, NULL)
            : NULL;
    if (!graph || signal->reason - 1 >= graph->node_names.count) return wire;
    const gasi_graph_node *to = &graph->nodes[signal->reason - 1];
    wire.to = to->name;
    if (signal->amount >= 0 && signal->amount < to->input_names.count)
        wire.input = to->input_names.names[(size_t)signal->amount];
    if (!(signal->old_value >= 1 && signal->old_value <= graph->node_names.count)) return wire;
    const gasi_graph_node *from = &graph->nodes[(size_t)signal->old_value - 1];
    wire.from = from->name;
    if (signal->level >= 0 && signal->level < from->output_names.count)
        wire.output = from->output_names.names[(size_t)signal->level];
    return wire;
}

/* Says whether the node takes it. */
GASI_NOINLINE static bool start_again(const gasi_node_call *call) {
    const gasi_wait *oldest = gasi_next_wait(call->shown.world, call->instance, call->node, NULL);
    if (!oldest || call->shown.input || oldest->paused) return true;
    if (call->node->again == GASI_IGNORE) return false;
    gasi_cancel_waits(call->shown.world, call->instance, call->node, false);
    return true;
}

void gasi_leave_graph(gas_world *world, gasi_graph *instance) {
    instance->queued--;
    if (GASI_UNLIKELY(instance->rounds)) gasi_go_round(world, instance);
    if (!instance->queued && instance->task && !instance->waiting)
        gasi_end_graph(world, instance, &(gas_task_result){.status = GAS_TASK_COMPLETED});
}

void gasi_drop_signal(gas_world *world, const gasi_reaction *reaction) {
    gasi_graph *instance = reaction->subject;
    instance->queued--;
    instance->rounds = NULL;
    if (instance->task)
        gasi_end_graph(world, instance, &(gas_task_result){.status = GAS_TASK_FAILED});
}

static bool is_ready(gasi_node_call *call) {
    return !GASI_UNLIKELY(call->node->has_formulas) || gasi_work_out_options(call);
}

GASI_NOINLINE static void deliver_last(gasi_node_call *call, const hop *arrived) {
    const gasi_graph_node *node = call->node;
    call->last = arrived->last || call->instance->parting;
    if (!call->last || node->kind->desc.resume || gasi_role_of(node) == GASI_TIMELINE) return;
    trace_if_heard(call, arrived);
    if (is_ready(call)) node->kind->desc.run(&call->shown);
}

static void deliver(gas_world *world, const gasi_reaction *reaction) {
    gasi_graph *instance = reaction->subject;
    const hop *arrived = reaction->detail;
    const gasi_graph_node *node = (const gasi_graph_node *)reaction->def;
    gasi_node_call call = gasi_call_on(world, instance, node, arrived->signal);
    gasi_activation act;
    call.shown.input = arrived->input;
    if (!gasi_is_live(&instance->record)) {
        deliver_last(&call, arrived);
    } else if (!instance->task || gasi_join_run(&call, &act)) {
        trace_if_heard(&call, arrived);
        if (is_ready(&call) && (!node->again || start_again(&call)))
            node->kind->desc.run(&call.shown);
    }
    gasi_leave_graph(world, instance);
}

static void list_actors(const gas_world *world, const gasi_reaction *reaction,
                        gas_actor actors[GASI_REACTION_ACTORS]) {
    const hop *sent = reaction->detail;
    if (reaction->subject) actors[0] = gasi_owner_of(world, reaction->subject)->handle;
    actors[1] = sent->signal.originator;
    actors[2] = sent->signal.instigator;
}

static const gasi_reaction_kind DELIVER = {deliver, gasi_drop_signal, list_actors};

void gasi_skip_queue_for_signal(gas_world *world, gasi_actor *owner, const gasi_wire *wire,
                                const gas_signal *signal) {
    hop *sent = gasi_scratch(world, sizeof *sent);
    if (!sent) return;
    sent->signal = *signal;
    gasi_skip_queue(world, &DELIVER, &wire->to->def, owner, sent);
}

void gasi_queue_signal(gas_world *world, gasi_graph *instance, const gasi_wire *wire,
                       const gas_signal *signal, bool last) {
    hop *sent = gasi_arena_take(&world->scratch, sizeof *sent);
    if (!sent) {
        gasi_no_memory(world);
        return;
    }
    *sent = (hop){*signal, wire->input, wire->from, wire->output, last};
    instance->queued++;
    gasi_queue(world, &DELIVER, &wire->to->def, NULL, instance, sent);
}

GASI_NOINLINE static void send_later(const gasi_node_call *call, const gasi_wire *wire) {
    gas_world *world = call->shown.world;
    gasi_wait *wait =
        gasi_make_wait(world, call->instance, wire->to, GASI_WAIT_SIGNAL, &call->shown.signal);
    if (!wait) return;
    wait->input = wire->input;
    wait->from = wire->from;
    wait->output = wire->output;
    gasi_set_wait_timer(world, wait, wire->delay);
    gasi_link_wait(world, wait);
}

void gasi_send(const gasi_node_call *call, size_t output) {
    if (!call->instance) return;
    const bool live = gasi_is_live(&call->instance->record);
    if (!live && !call->last && !call->instance->parting) return;
    const gasi_output *from = &call->node->outputs[output];
    for (size_t i = 0; i < from->count; i++) {
        if (!from->wires[i].delay)
            gasi_queue_signal(call->shown.world, call->instance, &from->wires[i],
                              &call->shown.signal, call->last);
        else if (live)
            send_later(call, &from->wires[i]);
    }
}

gas_status gas_node_fire(gas_node *node, size_t output) {
    gasi_node_call *call = (gasi_node_call *)node;
    if (!call) return GAS_ERROR_NULL;
    gas_world *world = node->world;
    if (output >= call->node->output_names.count)
        return gasi_fail(world, GAS_ERROR_INVALID, "node '%s' has no output %zu",
                         call->node->kind->def.name, output);
    if (!gasi_may_act(world) || (!isfinite(node->signal.value) &&
                                 !gasi_use_number(world, node->signal.value, "the signal's value")))
        return gasi_status(world);
    if (call->instance)
        gasi_send(call, output);
    else if (call->node->is_immediate && call->node->outputs[output].count)
        call->sent = call->node->outputs[output].wires;
    return gasi_world_status(world);
}

double gas_node_random(gas_node *node) {
    const gasi_node_call *call = (gasi_node_call *)node;
    if (!call || !gasi_may_act(node->world)) return 0;
    const gasi_def *graph =
        call->instance ? &gasi_graph_def_of(node->world, &call->instance->record)->def : NULL;
    return gasi_roll_unit(node->world, &(gasi_roll){call->actor, graph, call->actor, false});
}

static void look_for_work(gas_world *world, const gasi_reaction *reaction) {
    gasi_leave_graph(world, reaction->subject);
}

void gasi_stop_waiting(gas_world *world, gasi_graph *instance) {
    static const gasi_reaction_kind LOOK = {.run = look_for_work, .drop = look_for_work};
    if (--instance->waiting || !instance->task || instance->queued ||
        !gasi_is_live(&instance->record))
        return;
    instance->queued++;
    gasi_queue(world, &LOOK, &gasi_graph_def_of(world, &instance->record)->def, NULL, instance,
               NULL);
}
