/* Breakpoints, on an ability's activation and on a signal at a node. No change can be left half
 * made, so the game stops once the step with the hit is over. A game that cannot be paused goes on,
 * and the hit is only noted. They go by name, and so outlast a reload. */
#include "inspect/inspector.h"

#include "sequence/defs.h"

static gasi_breakpoint *breakpoints_of(const gas_inspector *inspector) {
    return inspector->breakpoints.items;
}

static const gasi_graph_def *graph_of(const gas_defs *defs, uint64_t handle) {
    return gasi_frozen_def(defs, GAS_KIND_GRAPH, handle, NULL);
}

/* ---- Setting ---- */

static void find_breakpoint(const gas_defs *defs, gasi_breakpoint *point) {
    const gas_kind kind = point->node ? GAS_KIND_GRAPH : GAS_KIND_ABILITY;
    const gasi_def *def = gasi_defs_find(defs, kind, gasi_slice_of(point->name), false, NULL);
    point->handle = def ? def->handle : 0;
    point->number = 0;
    if (!def || !point->node) return;
    const uint32_t place =
        gasi_look_up(&graph_of(defs, def->handle)->node_names, gasi_slice_of(point->node));
    if (place == GASI_UNLISTED)
        point->handle = 0;
    else
        point->number = place + 1;
}

void gasi_find_breakpoints(gas_inspector *inspector) {
    for (size_t i = 0; i < inspector->breakpoints.count; i++)
        find_breakpoint(inspector->defs, &breakpoints_of(inspector)[i]);
}

/* Its place, or the count if there is none such. `node` is NULL for an ability. */
static size_t place_of(const gas_inspector *inspector, const char *name, const char *node,
                       gas_actor actor) {
    size_t place = 0;
    for (; place < inspector->breakpoints.count; place++) {
        const gasi_breakpoint *point = &breakpoints_of(inspector)[place];
        if (point->actor.id == actor.id && !point->node == !node &&
            gasi_slice_is(gasi_slice_of(name), point->name) &&
            (!node || gasi_slice_is(gasi_slice_of(node), point->node)))
            break;
    }
    return place;
}

static void remove_breakpoint(gas_inspector *inspector, size_t place) {
    gasi_breakpoint *point = &breakpoints_of(inspector)[place];
    gasi_release(&inspector->memory, point->name, point->bytes);
    memmove(point, point + 1, (--inspector->breakpoints.count - place) * sizeof *point);
}

void gasi_free_breakpoints(gas_inspector *inspector) {
    while (inspector->breakpoints.count)
        remove_breakpoint(inspector, inspector->breakpoints.count - 1);
    gasi_array_free(&inspector->memory, &inspector->breakpoints, sizeof(gasi_breakpoint));
    inspector->stop = (gasi_stop){.node = 0};
    memset(inspector->hits, 0, sizeof inspector->hits);
}

/* Gives the names as the definitions spell them. */
static bool look_up(gasi_asking *request, const char **name, const char **node) {
    const gas_defs *defs = request->world->defs;
    uint64_t handle;
    if (!gasi_def_argument(request, *node ? "graph" : "ability",
                           *node ? GAS_KIND_GRAPH : GAS_KIND_ABILITY, &handle))
        return false;
    *name = gas_name(defs, handle);
    if (!*node) return true;
    const gasi_directory *nodes = &graph_of(defs, handle)->node_names;
    const gasi_slice wanted = gasi_slice_of(*node);
    const uint32_t place = gasi_look_up(nodes, wanted);
    if (place == GASI_UNLISTED)
        return gasi_refuse(request, "the game's graph '%s' has no node '%.*s'%s", *name,
                           GASI_SHOW(wanted), gasi_directory_hint(nodes, wanted).text);
    *node = nodes->names[place];
    return true;
}

static bool add_breakpoint(gasi_asking *request, const char *name, const char *node,
                           gas_actor actor) {
    gas_inspector *inspector = request->inspector;
    if (inspector->breakpoints.count == GAS_MAX_BREAKPOINTS)
        return gasi_refuse(request, "there are already %d breakpoints", GAS_MAX_BREAKPOINTS);
    if (!look_up(request, &name, &node)) return false;
    const size_t name_bytes = strlen(name) + 1;
    const size_t bytes = name_bytes + (node ? strlen(node) + 1 : 0);
    char *names = gasi_allocate(&inspector->memory, bytes);
    gasi_breakpoint *point =
        names ? gasi_array_push(&inspector->memory, &inspector->breakpoints, sizeof *point) : NULL;
    if (!point) {
        if (names) gasi_release(&inspector->memory, names, bytes);
        return gasi_refuse(request, "out of memory");
    }
    *point = (gasi_breakpoint){memcpy(names, name, name_bytes), .bytes = bytes, .actor = actor};
    if (node) point->node = memcpy(names + name_bytes, node, bytes - name_bytes);
    find_breakpoint(inspector->defs, point);
    return true;
}

bool gasi_answer_break(gasi_asking *request) {
    gas_inspector *inspector = request->inspector;
    const char *ability = gasi_text_argument(request, "ability");
    const char *graph = gasi_text_argument(request, "graph");
    const char *node = gasi_text_argument(request, "node");
    gas_actor actor = {0};
    bool on = true;
    if (!ability == !graph || !graph != !node)
        return gasi_refuse(request, "a breakpoint needs an ability, or else a graph and a node");
    if (!gasi_whole_argument(request, "actor", UINT64_MAX, &actor.id) ||
        !gasi_bool_argument(request, "on", &on))
        return false;
    const char *name = ability ? ability : graph;
    const size_t place = place_of(inspector, name, node, actor);
    const bool is_set = place < inspector->breakpoints.count;
    if (is_set && !on) remove_breakpoint(inspector, place);
    return is_set || !on || add_breakpoint(request, name, node, actor);
}

/* ---- Hitting ---- */

/* A wire to a sub-graph leads straight to one of its entries. */
static bool arrives_at(const gasi_graph_node *node, const gas_notice *signal) {
    for (size_t i = 0; node->entries && i < node->input_names.count; i++)
        if (node->entries[i]->number == signal->reason) return true;
    return node->number == signal->reason;
}

/* No signal need arrive at a node that starts things off, so that is hit by those that it sends. */
static bool sets_out_from(const gasi_graph_node *node, const gas_notice *signal) {
    const gasi_node_role role = gasi_role_of(node);
    return signal->old_value == node->number &&
           (role == GASI_EVENT || role == GASI_START || role == GASI_ENTRY);
}

static bool is_hit(const gas_world *world, const gasi_breakpoint *point, const gas_notice *notice) {
    if (!point->handle || (point->actor.id && point->actor.id != notice->actor.id)) return false;
    if (notice->kind != GAS_NOTICE_SIGNAL) return notice->ability.id == point->handle;
    if (notice->graph.id != point->handle) return false;
    const gasi_graph_node *node = &graph_of(world->defs, point->handle)->nodes[point->number - 1];
    return arrives_at(node, notice) ||
           (sets_out_from(node, notice) && point->chain != world->chain.number);
}

/* Remembers the hit, and says whether it is one that a restore has just undone. */
static bool is_played_again(gas_inspector *inspector, const gasi_breakpoint *point,
                            const gasi_log_entry *entry) {
    const uint64_t what = gasi_hash_add(point->handle, point->number);
    const uint64_t happening =
        gasi_hash_add(gasi_hash_add(what, entry->notice.actor.id), (uint64_t)entry->notice.time);
    size_t place = 0;
    while (place < GASI_RECENT_HITS &&
           !(inspector->hits[place].undone && inspector->hits[place].happening == happening))
        place++;
    const bool is_repeat = place < GASI_RECENT_HITS;
    if (!is_repeat) place = inspector->hit_count++ % GASI_RECENT_HITS;
    inspector->hits[place].happening = happening;
    inspector->hits[place].call = entry->call;
    inspector->hits[place].undone = false;
    return is_repeat;
}

void gasi_test_breakpoints(gas_inspector *inspector, const gasi_log_entry *entry) {
    for (size_t i = 0; i < inspector->breakpoints.count; i++) {
        gasi_breakpoint *point = &breakpoints_of(inspector)[i];
        if (!is_hit(inspector->world, point, &entry->notice)) continue;
        point->chain = inspector->world->chain.number;
        if (is_played_again(inspector, point, entry)) continue;
        point->hits++;
        if (!inspector->stop.entry.number || inspector->stop.entry.frame != entry->frame ||
            inspector->answering)
            inspector->stop = (gasi_stop){*entry, point->number};
        if (gasi_objection_to(inspector, GASI_PAUSE)) continue;
        inspector->paused = true;
        inspector->steps = 0;
    }
}

/* ---- Telling ---- */

static void put_stop(gasi_asking *request, const gasi_stop *stop) {
    const gas_defs *defs = request->world->defs;
    gasi_json_writer *json = &request->json;
    gasi_json_open_object(json, "stop");
    gasi_put_entry(request, &stop->entry);
    if (stop->node) {
        const gasi_graph_def *graph = graph_of(defs, stop->entry.notice.graph.id);
        gasi_json_string(json, "graph", graph->def.name);
        gasi_json_string(json, "node", graph->nodes[stop->node - 1].name);
    }
    gasi_json_close_object(json);
}

void gasi_put_breakpoints(gasi_asking *request) {
    const gas_inspector *inspector = request->inspector;
    gasi_json_writer *json = &request->json;
    gasi_json_open_array(json, "breakpoints");
    for (size_t i = 0; i < inspector->breakpoints.count; i++) {
        const gasi_breakpoint *point = &breakpoints_of(inspector)[i];
        gasi_json_open_object(json, NULL);
        gasi_json_string(json, point->node ? "graph" : "ability", point->name);
        if (point->node) gasi_json_string(json, "node", point->node);
        if (point->actor.id) {
            gasi_put_id(request, "actor", point->actor.id);
            gasi_json_string(json, "actorName", gasi_shown_name(request, point->actor));
        }
        gasi_json_count(json, "hits", point->hits);
        gasi_json_bool(json, "exists", point->handle);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
    if (inspector->stop.entry.number) put_stop(request, &inspector->stop);
}
