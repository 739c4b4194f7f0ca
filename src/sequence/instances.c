/* Starting, stopping and listing instances. */
#include "abilities/tasks/tasks.h"
#include "sequence/events.h"
#include "sequence/levels/levels.h"
#include "sequence/timelines/timeline.h"
#include "sequence/variables.h"

const gasi_graph_def *gasi_use_graph(gas_world *world, gas_graph graph) {
    const gasi_graph_def *def = gasi_use_def(world, GAS_KIND_GRAPH, graph.id);
    if (!def || !def->borrowed) return def;
    gasi_fail(world, GAS_ERROR_INVALID,
              "graph '%s' can run only as a sub-graph: it has no variable '%s' of its own",
              def->def.name, def->borrowed);
    return NULL;
}

void gasi_find_named_actors(gas_world *world, gasi_graph *instance) {
    const gasi_graph_def *def = gasi_graph_def_of(world, &instance->record);
    gasi_node_call call = {.shown.world = world, .instance = instance};
    for (size_t i = 0; i < def->variable_names.count; i++) {
        const gasi_variable *variable = &def->variables[i];
        bool *found = (bool *)instance + variable->found;
        if (!variable->found || *found) continue;
        *found = true;
        const gasi_operand held = {GASI_VARIABLE, variable, .literal = {.type = GAS_TYPE_ACTORS}};
        if (gasi_read_operand(&call, &held).count) continue;
        const gas_variant value = gasi_read_operand(&call, &variable->initial);
        gasi_write_variable(world, instance, variable, &value);
    }
}

gasi_graph *gasi_make_graph(gas_world *world, gasi_actor *owner, const gasi_graph_def *def) {
    gasi_graph *instance =
        gasi_record_create(world, owner, GASI_GRAPHS, &def->def, def->def.layouts);
    if (instance) gasi_find_named_actors(world, instance);
    return instance;
}

void gasi_launch_graph(gas_world *world, gasi_graph *instance, gas_signal signal) {
    instance->waiting++;
    gasi_fire_starts(world, instance, signal);
    gasi_attach_events(world, instance, signal);
    gasi_index_names(world, instance, true);
    gasi_stop_waiting(world, instance);
}

void gasi_end_graph(gas_world *world, gasi_graph *instance, const gas_task_result *result) {
    if (!gasi_is_live(&instance->record)) return;
    const gasi_graph_def *def = gasi_graph_def_of(world, &instance->record);
    gasi_actor *owner = gasi_owner_of(world, &instance->record);
    gasi_index_names(world, instance, false);
    if (instance->level) gasi_unlist_level(world, instance);
    gasi_record_end(world, owner, GASI_GRAPHS, &instance->record);
    while (instance->delayed)
        gasi_end_wait(world, gasi_at(&world->heap, instance->delayed));
    for (size_t i = 0; i < def->waiters.count; i++) {
        const gasi_graph_node *node = def->waiters.items[i];
        if (gasi_role_of(node) != GASI_EVENT) gasi_cancel_waits(world, instance, node, false);
        for (gasi_wait *wait; (wait = gasi_next_wait(world, instance, node, NULL));)
            gasi_detach(world, wait);
    }
    for (size_t i = 0; i < def->timelines.count; i++) {
        gasi_playback *playback = gasi_playback_of_node(world, instance, def->timelines.items[i]);
        if (playback) gasi_end_playback(world, playback);
    }
    gasi_task *task = gasi_find(world, owner, GASI_TASKS, instance->task);
    if (task && result) gasi_report_task(world, owner, task, result);
}

static gas_variable_value given_at(const gas_start_graph_desc *desc, size_t index) {
    gas_variable_value given;
    GASI_COPY_ITEM(&given, desc->variables, index);
    return given;
}

static bool use_start(gas_world *world, const gasi_graph_def *def,
                      const gas_start_graph_desc *desc) {
    if (!gasi_use_number(world, desc->value, "the value") ||
        (desc->variables.count &&
         !gasi_use_pointer(world, desc->variables.items, "the list of variables")))
        return false;
    for (size_t i = 0; i < desc->variables.count; i++) {
        const gas_variable_value given = given_at(desc, i);
        const gasi_variable *variable = gasi_use_variable(world, def, given.name);
        if (!variable || !gasi_use_variant(world, variable->type, &given.value)) return false;
    }
    return true;
}

gas_graph_instance gas_start_graph(gas_world *world, gas_actor owner, gas_graph graph,
                                   const gas_start_graph_desc *desc) {
    gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    const gasi_graph_def *def = actor ? gasi_use_graph(world, graph) : NULL;
    desc = GASI_OR_ZEROED(gas_start_graph_desc, desc);
    if (!def || !use_start(world, def, desc) || !gasi_may_start(world) ||
        !gasi_prepare_record(world, actor, GASI_GRAPHS, def->def.layouts) ||
        !gasi_begin(world, actor))
        return (gas_graph_instance){{0}, 0};
    GASI_RECORD(world, GASI_DO_START_GRAPH, owner, graph.id, .source = desc->instigator,
                .value = desc->value, .variables = GASI_ITEMS_OF(desc->variables));
    gasi_graph *instance = gasi_make_graph(world, actor, def);
    const gas_graph_instance handle = {owner, instance ? instance->record.serial : 0};
    for (size_t i = 0; instance && i < desc->variables.count; i++) {
        const gas_variable_value given = given_at(desc, i);
        gasi_write_variable(world, instance, gasi_use_variable(world, def, given.name),
                            &given.value);
    }
    if (instance)
        gasi_launch_graph(world, instance, (gas_signal){owner, desc->instigator, desc->value});
    gasi_end(world, GAS_OK);
    return world->failed ? (gas_graph_instance){{0}, 0} : handle;
}

gas_status gas_stop_graph(gas_world *world, gas_graph_instance instance) {
    gasi_graph *found = gasi_use_instance(world, instance);
    if (!found || !gasi_begin_on(world, &found->record)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_STOP_GRAPH, instance.actor, .serial = instance.serial);
    gasi_end_graph(world, found, &(gas_task_result){.status = GAS_TASK_FAILED});
    return gasi_end(world, GAS_OK);
}

gas_status gas_enter_graph(gas_world *world, gas_graph_instance instance, const char *entry,
                           gas_signal signal) {
    gasi_graph *found = gasi_use_instance(world, instance);
    if (!found || !gasi_use_number(world, signal.value, "the signal's value"))
        return gasi_status(world);
    const gasi_graph_def *def = gasi_graph_def_of(world, &found->record);
    const gasi_slice name = gasi_slice_of(entry);
    const uint32_t place = gasi_look_up(&def->own_nodes, name);
    if (place == GASI_UNLISTED || gasi_role_of(&def->nodes[place]) != GASI_ENTRY)
        return gasi_fail(world, GAS_ERROR_UNKNOWN_NAME, "graph '%s' has no entry '%.*s'",
                         def->def.name, GASI_SHOW(name));
    if (!gasi_begin_on(world, &found->record)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ENTER_GRAPH, instance.actor, .serial = instance.serial,
                .name = entry, .target = signal.originator, .source = signal.instigator,
                .value = signal.value);
    gasi_queue_signal(world, found, &(gasi_wire){.to = &def->nodes[place]}, &signal, false);
    return gasi_end(world, GAS_OK);
}

gas_graph_instance gas_next_graph(gas_world *world, gas_actor owner, gas_graph graph,
                                  gas_graph_instance after) {
    const gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    const gasi_record *record = actor && gasi_use_def_or_none(world, GAS_KIND_GRAPH, graph.id)
                                    ? gasi_record_after(world, actor, GASI_GRAPHS, after.serial)
                                    : NULL;
    while (record && graph.id && record->def != gasi_id_of(graph.id))
        record = gasi_record_after(world, actor, GASI_GRAPHS, record->serial);
    return record ? (gas_graph_instance){owner, record->serial} : (gas_graph_instance){{0}, 0};
}

gas_graph gas_graph_of(const gas_world *world, gas_graph_instance instance) {
    const gasi_record *record = gasi_record_of(world, GASI_GRAPHS, instance.actor, instance.serial);
    return (gas_graph){record ? gasi_graph_def_of(world, record)->def.handle : 0};
}
