/* The actions that start and stop levels and graphs. A client leaves its proxies to the server. */
#include "actions/rows.h"
#include "sequence/levels/levels.h"
#include "sequence/nodes/of_actions.h"

static gas_graph graph_in(const gasi_action_call *call) {
    return (gas_graph){call->arguments->def->handle};
}

/* ---- Levels ---- */

static bool is_left_to_server(const gasi_action_call *call) {
    return gasi_actor_in(call->world, 0)->proxy;
}

static gasi_result start_level(const gasi_action_call *call) {
    if (gas_is_level_loaded(call->world, graph_in(call))) return GASI_FAILED;
    return gasi_done_if(is_left_to_server(call) ||
                        gas_start_level(call->world, graph_in(call)).serial);
}

static gasi_result restart_level(const gasi_action_call *call) {
    return gasi_done_if(is_left_to_server(call) ||
                        gas_restart_level(call->world, graph_in(call)).serial);
}

static gasi_result reset_level(const gasi_action_call *call) {
    if (!gas_is_level_loaded(call->world, graph_in(call))) return GASI_FAILED;
    return gasi_done_if(is_left_to_server(call) ||
                        gas_reset_level(call->world, graph_in(call)) == GAS_OK);
}

static gasi_result unload_level(const gasi_action_call *call) {
    if (!gas_is_level_loaded(call->world, graph_in(call))) return GASI_FAILED;
    return gasi_done_if(is_left_to_server(call) ||
                        gas_unload_level(call->world, graph_in(call)) == GAS_OK);
}

static gasi_result outlast_level(const gasi_action_call *call) {
    return gasi_done_if(call->actor->proxy ||
                        gas_outlast_level(call->world, call->actor->handle) == GAS_OK);
}

/* ---- Graphs ---- */

enum { GRAPH, ON, VALUE, BESIDE };

/* NULL if it is gone. */
static gasi_actor *owner_in(const gasi_action_call *call) {
    gasi_actor *owner = call->arguments[ON].given ? call->values[ON].actor : call->frame->self;
    return owner && !owner->dying ? owner : NULL;
}

/* An ability's own graph does not count. */
static bool is_instance_of(const gasi_graph *instance, const gasi_def *graph) {
    return instance->record.def == graph->id && !instance->task;
}

static bool runs_graph(const gas_world *world, const gasi_actor *owner, const gasi_def *graph) {
    GASI_EACH(gasi_graph, instance, world, owner, GASI_GRAPHS)
        if (is_instance_of(instance, graph)) return true;
    return false;
}

static gasi_result start_graph(const gasi_action_call *call) {
    gas_world *world = call->world;
    gasi_actor *owner = owner_in(call);
    const gasi_graph_def *def = gasi_use_graph(world, graph_in(call));
    if (!owner || !def) return GASI_FAILED;
    if (owner->proxy) return GASI_DONE;
    if (call->values[BESIDE].number == 0 && runs_graph(world, owner, &def->def)) return GASI_FAILED;
    if (!gasi_may_start(world) || !gasi_begin(world, NULL)) return GASI_FAILED;

    const gasi_node_call *node = gasi_node_of_frame(call->frame);
    const gasi_actor *target = call->frame->scope.actors[GASI_TARGET_SIDE];
    gas_signal signal = {owner->handle, target ? target->handle : (gas_actor){0},
                         call->values[VALUE].number};
    if (node) signal.instigator = node->shown.signal.instigator;
    gasi_graph *instance = gasi_make_graph(world, owner, def);
    if (instance) {
        instance->level = node && !node->instance->parting ? node->instance->level : 0;
        gasi_launch_graph(world, instance, signal);
    }
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK && instance);
}

static gasi_result stop_graph(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_actor *owner = owner_in(call);
    const gasi_def *graph = call->arguments[GRAPH].def;
    if (owner && owner->proxy) return GASI_DONE;
    if (!owner || !runs_graph(world, owner, graph) || !gasi_begin(world, NULL)) return GASI_FAILED;
    GASI_EACH(gasi_graph, instance, world, owner, GASI_GRAPHS)
        if (is_instance_of(instance, graph)) gasi_end_graph(world, instance, NULL);
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK);
}

#define LEVEL OPTIONS(DEFINITION(GRAPH, "level", ABOUT("The level's graph.")))
#define OWNER                                                                                      \
    OPTION(ACTOR, "on", OPTIONAL,                                                                  \
           ABOUT("Its owner, if not `self`. In a level's graph, that is the world."))

ACTION_TABLE(
    GASI_LEVEL_ACTIONS,
    {{"start_level", LEVEL,
      ABOUT("Loads a level beside any others, and fails if it is loaded already.")},
     .run = start_level},
    {{"reset_level", LEVEL, ABOUT("Resets one level, and fails if it is not loaded.")},
     .run = reset_level},
    {{"unload_level", LEVEL, ABOUT("Unloads a level, and fails if it is not loaded.")},
     .run = unload_level},
    {{"restart_level", LEVEL, ABOUT("Unloads a level if it is loaded, and starts it afresh.")},
     .run = restart_level},
    {{"outlast_level", OPTIONS(WHOM("actors", "target")),
      ABOUT("Makes actors belong to no level, so that no unloading destroys them.")},
     .run = outlast_level},
    {{"start_graph",
      OPTIONS(DEFINITION(GRAPH, "graph", ABOUT("What to start.")), OWNER,
              OPTION(FLOAT, "value", OR("0"), ABOUT("The value of its `start` signal.")),
              OPTION(BOOL, "beside", OPTIONAL,
                     ABOUT("It starts even if the owner is running that graph already."))),
      ABOUT(
          "Starts a graph that goes on by itself, with the same instigator or `target`. It fails if the owner is running that graph already.")},
     .run = start_graph},
    {{"stop_graph", OPTIONS(DEFINITION(GRAPH, "graph", ABOUT("What to stop.")), OWNER),
      ABOUT("Stops an owner's instances of a graph, and fails if there is none.")},
     .run = stop_graph});
