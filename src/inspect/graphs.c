/* An owner's running graphs as JSON: their variables, and the nodes that are waiting. */
#include "inspect/inspector.h"

#include "report/notice_text.h"
#include "sequence/timelines/timeline.h"
#include "sequence/variables.h"

enum { MOST_GRAPHS = 100, MOST_ITEMS = 500 };

static void put_variables(gasi_asking *request, gas_graph_instance instance, gas_graph graph) {
    gas_world *world = request->world;
    const char *name;
    gasi_json_open_array(&request->json, "variables");
    for (size_t i = 0; i < MOST_ITEMS && (name = gas_variable_name(world->defs, graph, i)); i++) {
        char text[GASI_LONGEST_LINE];
        gasi_writer writer = gasi_writer_on(text, sizeof text);
        const gas_variant value = gas_variable(world, instance, name);
        gasi_write_variant(&writer, world, &value);
        gasi_mark_if_cut(&writer);
        gasi_json_open_object(&request->json, NULL);
        gasi_json_string(&request->json, "name", name);
        gasi_json_string(&request->json, "value", text);
        gasi_json_close_object(&request->json);
    }
    gasi_json_close_array(&request->json);
}

static void put_waiting(gasi_asking *request, const gasi_graph_node *node, const char *state,
                        const char *time_key, gas_time time) {
    gasi_json_open_object(&request->json, NULL);
    gasi_json_string(&request->json, "node", node->name);
    gasi_json_string(&request->json, "state", state);
    gasi_put_time(request, time_key, time);
    gasi_json_close_object(&request->json);
}

static const char *state_of(const gasi_wait *wait) {
    if (wait->type == GASI_WAIT_SIGNAL) return "due";
    return wait->paused ? "paused" : "waiting";
}

/* Events are left out, since each listens for as long as its graph runs. */
static void put_waits(gasi_asking *request, const gasi_actor *owner, uint64_t instance) {
    gas_world *world = request->world;
    size_t count = 0;
    GASI_EACH(gasi_wait, wait, world, owner, GASI_WAITS) {
        if (wait->instance != instance || wait->type == GASI_WAIT_EVENT) continue;
        if (count++ == MOST_ITEMS) return;
        put_waiting(request, gasi_node_of(world, wait), state_of(wait), "left",
                    gasi_time_left(world, owner, &wait->timer));
    }
}

static void put_playbacks(gasi_asking *request, const gasi_actor *owner, uint64_t instance,
                          const gasi_graph_def *graph) {
    gas_world *world = request->world;
    GASI_EACH(gasi_playback, playback, world, owner, GASI_PLAYBACKS) {
        gas_playback_info info;
        if (playback->instance != instance || !playback->node || playback->motion == GASI_AT_REST ||
            gas_read_playback(world, (gas_playback){owner->handle, playback->record.serial},
                              &info) != GAS_OK)
            continue;
        put_waiting(request, &graph->nodes[playback->node - 1], info.paused ? "paused" : "playing",
                    "position", info.position);
    }
}

void gasi_put_graphs(gasi_asking *request, gas_actor owner) {
    gas_world *world = request->world;
    gasi_json_writer *json = &request->json;
    const gasi_actor *keeper = gasi_actor_in(world, gasi_slot_of(owner));
    gas_graph_instance instance = {{0}, 0};
    gasi_json_open_array(json, "graphs");
    for (size_t i = 0; i < MOST_GRAPHS; i++) {
        instance = gas_next_graph(world, owner, (gas_graph){0}, instance);
        if (!instance.serial) break;
        const gas_graph graph = gas_graph_of(world, instance);
        gasi_json_open_object(json, NULL);
        gasi_put_id(request, "serial", instance.serial);
        gasi_json_string(json, "name", gas_name(world->defs, graph.id));
        put_variables(request, instance, graph);
        gasi_json_open_array(json, "waiting");
        put_waits(request, keeper, instance.serial);
        put_playbacks(request, keeper, instance.serial,
                      gasi_def_at(world->defs, GAS_KIND_GRAPH, gasi_id_of(graph.id)));
        gasi_json_close_array(json);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
}
