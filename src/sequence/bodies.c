/* Graphs and nodes inside abilities: as a task, as a body, and as a step. */
#include "abilities/tasks/tasks.h"
#include "sequence/formulas.h"
#include "sequence/head_start.h"
#include "sequence/link/scope.h"

typedef struct graph_wait {
    uint64_t instance;
} graph_wait;

static gas_status start_graph(gas_task_call *task, const void *given) {
    const gasi_graph_start *arguments = given;
    gas_world *world = task->world;
    const gasi_graph_def *def = gasi_use_pointer(world, given, "the task's arguments")
                                    ? gasi_use_graph(world, arguments->graph)
                                    : NULL;
    gasi_graph *instance =
        def ? gasi_make_graph(world, ((gasi_task_call *)task)->actor, def) : NULL;
    if (!instance) return gasi_status(world);
    instance->task = task->task.serial;
    ((graph_wait *)task->state)->instance = instance->record.serial;
    if (!arguments->is_under_way)
        gasi_launch_graph(world, instance, arguments->signal);
    else if (arguments->wire)
        gasi_queue_signal(world, instance, arguments->wire, &arguments->signal, false);
    else
        gasi_end_graph(world, instance, &(gas_task_result){.status = GAS_TASK_COMPLETED});
    return gasi_world_status(world);
}

static void stop_graph(gas_task_call *task, gas_task_status status) {
    (void)status;
    gasi_graph *instance = gasi_record_of(task->world, GASI_GRAPHS, task->actor,
                                          ((graph_wait *)task->state)->instance);
    if (instance && instance->task == task->task.serial)
        gasi_end_graph(task->world, instance, NULL);
}

const gas_task_kind_desc GASI_GRAPH_TASK = {
    .name = "gas.graph",
    .start = start_graph,
    .clean_up = stop_graph,
    .state = GAS_STATE_WITH(graph_wait, GAS_FIELD(graph_wait, instance, UINT))};

/* What a run's graph, or one of its steps, begins with. */
static gas_signal signal_of(gas_activation *act) {
    const gas_event *trigger = gas_trigger_event(act);
    return (gas_signal){act->actor, act->target, trigger ? trigger->magnitude : 0};
}

gas_task gas_wait_graph(gas_activation *act, gas_graph graph, gas_callback callback) {
    if (!act) return (gas_task){{0}, 0};
    return gas_start_task(
        act, (gas_task_kind){gasi_sequence_task(act->world->defs, GASI_TASK_GRAPH)->handle},
        &(gasi_graph_start){graph, .signal = signal_of(act)}, callback);
}

static void run_graph(gas_activation *act) {
    const gasi_ability_def *ability = ((gasi_activation *)act)->def;
    const gasi_graph_def *graph = (const gasi_graph_def *)ability->graph;
    /* Its one step, if it has any, is the commit. */
    if (!graph->commits && ability->body.count && !gas_commit_or_cancel(act)) return;
    if (!gasi_take_head_start((gasi_activation *)act, graph, signal_of(act)))
        gas_wait_graph(act, (gas_graph){graph->def.handle}, GAS_THEN_END);
}

static gasi_result run_step(const gasi_action_call *step) {
    gas_activation *act = step->frame->activation;
    const gasi_graph_node *node = step->step->node;
    gasi_node_call call = {{act->world, act->actor, .activation = act, .signal = signal_of(act),
                            .user = node->kind->desc.user},
                           step->frame->self,
                           .node = node};
    if (node->has_formulas && !gasi_work_out_options(&call)) return GASI_FAILED;
    node->kind->desc.run(&call.shown);
    return GASI_DONE;
}

static void refuse_step(gasi_linker *linker, const gas_step_desc *desc,
                        const gasi_node_kind *kind) {
    if (kind->action)
        gasi_link_error(linker, GASI_AT(desc->name), GAS_ERROR_INVALID,
                        "that is a step of its own; write `%s` in place of `do`",
                        kind->action->desc.name);
    else
        gasi_link_error(linker, GASI_AT(desc->name), GAS_ERROR_INVALID,
                        "a step can do only an action that has no state and does not wait; give "
                        "the ability a `graph`");
}

static void link_step(gasi_linker *linker, const gasi_ability_def *ability,
                      const gas_step_desc *desc, gasi_step *step) {
    gasi_graph_node *node = gasi_link_take(linker, 1, sizeof *node);
    if (!node || !desc->name) return;
    node->kind = gasi_link_node_kind(linker, GASI_AT(desc->name), desc->name);
    if (!node->kind) return;
    if (!gasi_can_be_step(&node->kind->desc)) {
        refuse_step(linker, desc, node->kind);
        return;
    }
    gasi_link_options(&(gasi_graph_scope){.linker = linker, .ability = ability}, GASI_AT(*desc),
                      node, desc->options.items, desc->options.count);
    step->run = run_step;
    step->node = node;
}

static void link_ability(gasi_linker *linker, void *def) {
    gasi_ability_def *ability = def;
    const gas_ability_desc *desc = &ability->desc;
    for (size_t i = 0; i < ability->body.count; i++) {
        gasi_step *step = &ability->body.items[i];
        if (step->kind == GAS_STEP_DO) link_step(linker, ability, step->desc, step);
    }
    const gasi_graph_def *graph = gasi_link_def(linker, GAS_KIND_GRAPH, &desc->graph);
    if (!graph) return;
    if (graph->borrowed)
        gasi_link_error(linker, GASI_AT(desc->graph), GAS_ERROR_INVALID,
                        "it can run only as a sub-graph: it has no variable '%s' of its own",
                        graph->borrowed);
    ability->graph = &graph->def;
    ability->code.activate = run_graph;
}

void gasi_link_graph_bodies(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_ABILITY, link_ability);
}
