/* Bringing instances of graphs up to date with a patch. */
#include "abilities/tasks/tasks.h"
#include "core/random.h"
#include "sequence/events.h"
#include "sequence/loading.h"
#include "sequence/variables.h"
#include "world/outlines.h"
#include "world/redirects.h"

/* ---- The outline ---- */

/* GAS_FOREVER unless it is a delay of a fixed length. */
static gas_time length_of_delay(const gasi_graph_node *node) {
    if (strcmp(node->kind->def.name, "gas.delay") != 0 || node->options->source != GASI_LITERAL)
        return GAS_FOREVER;
    return gasi_nearest_time(node->options->literal.number);
}

/* A sub-graph's wires start at its exits, each of which has one output. */
static size_t count_outputs(const gasi_graph_node *node) {
    if (!node->outputs || gasi_role_of(node) == GASI_SUBGRAPH) return 0;
    return gasi_role_of(node) == GASI_EXIT ? 1 : node->output_names.count;
}

typedef struct edge {
    uint32_t from; /* These are places among the nodes. */
    uint32_t to;
    gas_time delay;
} edge;

typedef void edge_visitor(edge wire, void *user);

static void visit_edges(const gasi_graph_def *graph, edge_visitor *visit, void *user) {
    for (uint32_t from = 0; from < graph->node_names.count; from++) {
        const gasi_output *outputs = graph->nodes[from].outputs;
        for (size_t pin = 0; pin < count_outputs(&graph->nodes[from]); pin++)
            for (size_t i = 0; i < outputs[pin].count; i++)
                visit(
                    (edge){from, outputs[pin].wires[i].to->number - 1, outputs[pin].wires[i].delay},
                    user);
    }
}

static void write_edge(edge wire, void *writer) {
    gasi_write_fact(writer, "wire", (uint64_t)wire.from << 32 | wire.to, (uint64_t)wire.delay,
                    NULL);
}

/* No node writes it, so it is as much content as a node's options are. */
static bool is_setting(const gasi_variable *variable) {
    return !variable->is_written && variable->initial.source == GASI_LITERAL &&
           variable->type < GAS_TYPE_ACTOR;
}

static uint64_t digest_value(const gas_defs *defs, gas_type type, const gas_variant *value) {
    if (type == GAS_TYPE_TAG) return gasi_hash_text(0, gasi_table_name(defs->tags, value->tag.id));
    uint64_t digest = 0;
    if (type == GAS_TYPE_STRING) {
        for (const char *at = value->text; at && *at; at++)
            digest = gasi_hash_add(digest, (unsigned char)*at);
        return digest;
    }
    if (type != GAS_TYPE_VECTOR) return gasi_read_bits(&value->number, sizeof value->number);
    const float axes[] = {value->vector.x, value->vector.y, value->vector.z};
    for (size_t i = 0; i < GASI_COUNT(axes); i++)
        digest = gasi_hash_add(digest, gasi_read_bits(&axes[i], sizeof axes[i]));
    return digest;
}

/* NULL unless it is an event whose `on` is a variable. */
static const gasi_variable *variable_watched_by(const gasi_graph_node *node) {
    if (gasi_role_of(node) != GASI_EVENT || !gasi_is_of_actors(node) ||
        node->options[GASI_ON].source != GASI_VARIABLE)
        return NULL;
    return node->options[GASI_ON].variable;
}

void gasi_outline_graph(gasi_writer *writer, const gas_defs *defs, const gasi_graph_def *graph) {
    gasi_write_fact(writer, "commits", graph->commits, 0, NULL);
    for (const gasi_graph_node *node = graph->nodes; node < graph->nodes + graph->node_names.count;
         node++)
        gasi_write_fact(writer, "node", node->kind->def.name_hash,
                        (uint64_t)(length_of_delay(node) - GAS_FOREVER), node->name);
    visit_edges(graph, write_edge, writer);
    for (size_t i = 0; i < graph->node_names.count; i++) {
        const gasi_variable *watched = variable_watched_by(&graph->nodes[i]);
        if (watched) gasi_write_fact(writer, "on", i, 0, watched->name);
    }
    for (const gasi_variable *variable = graph->variables;
         variable < graph->variables + graph->variable_names.count; variable++)
        if (is_setting(variable))
            gasi_write_fact(writer, "setting",
                            digest_value(defs, variable->type, &variable->initial.literal), 0,
                            variable->name);
}

/* ---- Wiring, old or new ---- */

/* Each node's edges are a chain, from 1, in each direction. */
typedef struct wiring {
    edge *edges;
    uint32_t *first[2]; /* By node. */
    uint32_t *next[2];  /* By edge. */
    uint32_t edge_count;
    uint32_t node_count;
    uint8_t *sides; /* By node: where it lies from the one last asked about. */
    uint32_t *stack;
} wiring;

enum { OUTWARD, INWARD };
enum { BEFORE = 1, AFTER = 2, UPSTREAM = 4 };

static void open_wiring(gasi_loading *loading, wiring *w, size_t nodes, size_t edges) {
    *w = (wiring){.edges = gasi_take_for_load(loading, edges + 1, sizeof *w->edges),
                  .node_count = (uint32_t)nodes,
                  .sides = gasi_take_for_load(loading, nodes, 1),
                  .stack = gasi_take_for_load(loading, nodes + 1, sizeof *w->stack)};
    for (int way = OUTWARD; way <= INWARD; way++) {
        w->first[way] = gasi_take_for_load(loading, nodes, sizeof(uint32_t));
        w->next[way] = gasi_take_for_load(loading, edges + 1, sizeof(uint32_t));
    }
}

static void count_edge(edge wire, void *count) {
    (void)wire;
    ++*(size_t *)count;
}

static void add_edge(edge wire, void *user) {
    wiring *w = user;
    if (wire.from >= w->node_count || wire.to >= w->node_count) return;
    const uint32_t ends[] = {[OUTWARD] = wire.from, [INWARD] = wire.to};
    w->edges[++w->edge_count] = wire;
    for (int way = OUTWARD; way <= INWARD; way++) {
        w->next[way][w->edge_count] = w->first[way][ends[way]];
        w->first[way][ends[way]] = w->edge_count;
    }
}

/* Marks all that the first `count` nodes on the stack lead to, but for `barrier`. */
static void spread(const wiring *w, size_t count, int way, uint8_t mark, uint32_t barrier) {
    while (count) {
        for (uint32_t i = w->first[way][w->stack[--count]]; i; i = w->next[way][i]) {
            const uint32_t node = way == OUTWARD ? w->edges[i].to : w->edges[i].from;
            if (node == barrier || w->sides[node] & mark) continue;
            w->sides[node] |= mark;
            w->stack[count++] = node;
        }
    }
}

/* After a node is all that it leads to. Before it is all else that its causes set off. */
static void find_sides(const wiring *w, uint32_t node) {
    memset(w->sides, 0, w->node_count);
    w->stack[0] = node;
    spread(w, 1, OUTWARD, AFTER, node);
    w->stack[0] = node;
    spread(w, 1, INWARD, UPSTREAM | BEFORE, node);
    size_t causes = 0;
    for (uint32_t i = 0; i < w->node_count; i++)
        if (w->sides[i] & UPSTREAM) w->stack[causes++] = i;
    spread(w, causes, OUTWARD, BEFORE, node);
}

/* That of the delayed wires into a node, or GAS_FOREVER if there are none or they differ. */
static gas_time delay_into(const wiring *w, uint32_t node) {
    gas_time delay = GAS_FOREVER;
    for (uint32_t i = w->first[INWARD][node]; i; i = w->next[INWARD][i]) {
        if (w->edges[i].delay <= 0) continue;
        if (delay != GAS_FOREVER && delay != w->edges[i].delay) return GAS_FOREVER;
        delay = w->edges[i].delay;
    }
    return delay;
}

/* ---- Comparing them ---- */

/* What a patch has done around one node of today's graph. */
typedef struct node_change {
    const gasi_fact *fact; /* NULL if the node is new. */
    uint32_t old_place;
    bool surveyed;
    bool leads_to_commit;
    const gasi_graph_node *crossed; /* A deed that has moved to its other side, or NULL. */
    gas_time signal_shift;
    const gasi_fact *on; /* NULL unless it was an event on a variable. */
} node_change;

/* The memo of a graph's outline. */
typedef struct graph_change {
    const gasi_graph_def *graph;
    wiring old;
    wiring now;
    node_change *nodes;
    const gasi_fact **settings; /* By variable. NULL if it was not one. */
    bool committed_itself;
} graph_change;

static uint32_t look_up_saved(const gas_defs *defs, const gasi_directory *names, gasi_slice text) {
    gasi_old_name name;
    gasi_start_old_name(&name, text);
    uint32_t place = gasi_look_up(names, text);
    while (place == GASI_UNLISTED && gasi_redirect_name(defs, &name))
        place = gasi_look_up(names, gasi_old_name_slice(&name));
    return place;
}

static void read_outline(const gas_defs *defs, graph_change *change, const gasi_outline *was) {
    const gasi_graph_def *graph = change->graph;
    uint32_t old_place = 0;
    const gasi_fact *on = gasi_next_fact(was, "on", NULL);
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "node", fact)); old_place++) {
        const uint32_t place = look_up_saved(defs, &graph->node_names, fact->name);
        if (place != GASI_UNLISTED)
            change->nodes[place] = (node_change){.fact = fact, .old_place = old_place};
        if (!on || on->first != old_place) continue;
        if (place != GASI_UNLISTED) change->nodes[place].on = on;
        on = gasi_next_fact(was, "on", on);
    }
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "wire", fact));)
        add_edge((edge){(uint32_t)(fact->first >> 32), (uint32_t)fact->first,
                        (gas_time)(fact->second < GAS_TIME_MAX ? fact->second : GAS_TIME_MAX)},
                 &change->old);
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "setting", fact));) {
        const uint32_t place = look_up_saved(defs, &graph->variable_names, fact->name);
        if (place != GASI_UNLISTED) change->settings[place] = fact;
    }
    change->committed_itself = gasi_fact_of(was, "commits").first;
}

/* NULL if nothing is known to have changed, or when out of memory. */
static graph_change *change_of(gasi_loading *loading, const gasi_record *record) {
    const gasi_graph_def *graph = gasi_graph_def_of(loading->world, record);
    gasi_outline *was = gasi_saved_outline(loading, &graph->def);
    if (!was || was->same) return NULL;
    if (was->memo) return was->memo;
    graph_change *change = gasi_take_for_load(loading, 1, sizeof *change);
    if (!change) return NULL;
    size_t edges = 0;
    visit_edges(graph, count_edge, &edges);
    change->graph = graph;
    change->nodes = gasi_take_for_load(loading, graph->node_names.count, sizeof *change->nodes);
    change->settings = gasi_take_for_load(loading, graph->variable_names.count, sizeof(void *));
    open_wiring(loading, &change->old, was->count, was->count);
    open_wiring(loading, &change->now, graph->node_names.count, edges);
    if (loading->out_of_memory) return NULL;
    visit_edges(graph, add_edge, &change->now);
    read_outline(loading->world->defs, change, was);
    was->memo = change;
    return change;
}

static bool is_in_table(const gasi_graph_node *node, const gasi_node_table *table) {
    for (size_t i = 0; i < table->count; i++)
        if (node->kind->built == &table->items[i]) return true;
    return false;
}

/* It does more than steer signals. */
static bool is_deed(const gasi_graph_node *node) {
    return !is_in_table(node, &GASI_EVENT_NODES) && !is_in_table(node, &GASI_FLOW_NODES) &&
           !is_in_table(node, &GASI_CONDITION_NODES);
}

static const node_change *survey(graph_change *change, uint32_t place) {
    node_change *own = &change->nodes[place];
    if (own->surveyed || !own->fact) return own;
    own->surveyed = true;
    find_sides(&change->old, own->old_place);
    find_sides(&change->now, place);
    for (uint32_t i = 0; i < change->now.node_count; i++) {
        const gasi_graph_node *node = &change->graph->nodes[i];
        const unsigned side = change->now.sides[i] & (BEFORE | AFTER);
        if (side & AFTER && gasi_role_of(node) == GASI_COMMIT) own->leads_to_commit = true;
        if (!side || !change->nodes[i].fact || !is_deed(node)) continue;
        const unsigned old_side = change->old.sides[change->nodes[i].old_place] & (BEFORE | AFTER);
        if (old_side && !(old_side & side)) own->crossed = node;
    }
    const gas_time old_delay = delay_into(&change->old, own->old_place);
    const gas_time delay = delay_into(&change->now, place);
    if (old_delay != GAS_FOREVER && delay != GAS_FOREVER) own->signal_shift = delay - old_delay;
    return own;
}

/* An ability commits before its graph starts, unless the graph has a node for that. */
static bool pays_wrongly(const gas_world *world, const gasi_actor *actor,
                         const gasi_graph *instance, const graph_change *change,
                         const node_change *at) {
    const gasi_task *task = gasi_find(world, actor, GASI_TASKS, instance->task);
    const gasi_run *run = task ? gasi_run_of(world, actor, task) : NULL;
    const gasi_ability_def *ability = run ? gasi_ability_of(world, &run->record) : NULL;
    if (!ability || ability->graph != &change->graph->def || !ability->body.count ||
        change->committed_itself == change->graph->commits)
        return false;
    return run->committed ? at->leads_to_commit : change->committed_itself;
}

bool gasi_may_go_on(gasi_loading *loading, const gasi_actor *actor, const gasi_graph *instance,
                    const gasi_graph_node *node) {
    graph_change *change = change_of(loading, &instance->record);
    if (!change) return true;
    /* An event is in the middle of nothing, and a level may have thousands. */
    const bool is_event = gasi_role_of(node) == GASI_EVENT;
    if (is_event && change->committed_itself == change->graph->commits) return true;
    const node_change *at = survey(change, node->number - 1);
    const bool crossed = at->crossed && !is_event;
    if (!crossed && !pays_wrongly(loading->world, actor, instance, change, at)) return true;
    gasi_note_loss(loading, "set drop_unknown to end that wait",
                   "graph '%s' would repeat or skip '%s' if it went on from node '%s'",
                   change->graph->def.name, crossed ? at->crossed->name : "commit", node->name);
    return false;
}

/* The time that it has waited still counts. */
void gasi_retime_wait(gasi_loading *loading, const gasi_actor *actor, gasi_wait *wait) {
    graph_change *change = change_of(loading, &wait->record);
    if (!change || wait->type == GASI_WAIT_EVENT) return;
    const node_change *at = survey(change, wait->node - 1);
    gas_time shift = at->signal_shift;
    if (wait->type == GASI_WAIT_LATENT) {
        const gas_time length = length_of_delay(gasi_node_of(loading->world, wait));
        if (!at->fact || at->fact->second - 1 > GAS_TIME_MAX || length == GAS_FOREVER) return;
        shift = length - (gas_time)(at->fact->second - 1);
    }
    const gas_time left =
        wait->paused ? wait->mark : gasi_time_left(loading->world, actor, &wait->timer);
    if (!shift || left == GAS_FOREVER) return;
    const gas_time shifted = left + shift < GAS_TIME_MAX ? left + shift : GAS_TIME_MAX;
    if (wait->paused)
        wait->mark = shifted > 0 ? shifted : 0;
    else
        wait->timer.due += (shifted > 0 ? shifted : 0) - left;
}

void gasi_check_node_kinds(gasi_loading *loading, gasi_graph *instance) {
    const graph_change *change = change_of(loading, &instance->record);
    if (!change) return;
    const gasi_record_layout *layout = &change->graph->def.layouts[GASI_GRAPH_LAYOUT];
    for (uint32_t i = 0; i < change->now.node_count; i++) {
        const gasi_graph_node *node = &change->graph->nodes[i];
        const gasi_fact *fact = change->nodes[i].fact;
        const size_t size = node->kind->desc.state.size;
        /* A kind of the game's own may only have been renamed, and its fields are checked. */
        if (!fact || fact->first == node->kind->def.name_hash || !size ||
            !node->kind->built->desc.name || gasi_role_of(node) == GASI_EVENT)
            continue;
        const char *fresh = (const char *)layout->initial + (node->state - layout->state_offset);
        if (memcmp(gasi_state_in(instance, node), fresh, size) == 0) continue;
        gasi_note_loss(loading, NULL, "node '%s' is now of another kind", node->name);
        memcpy(gasi_state_in(instance, node), fresh, size);
    }
}

void gasi_unsettle_moved_events(gasi_loading *loading, gasi_graph *instance) {
    const graph_change *change = change_of(loading, &instance->record);
    if (!change) return;
    const gasi_graph_def *graph = change->graph;
    for (size_t i = 0; i < graph->events.count; i++) {
        const gasi_graph_node *event = graph->events.items[i];
        const gasi_variable *watched = variable_watched_by(event);
        const gasi_fact *old = change->nodes[event->number - 1].on;
        if (!watched || !old) continue;
        const uint32_t place =
            look_up_saved(loading->world->defs, &graph->variable_names, old->name);
        if (place != (uint32_t)(watched - graph->variables))
            ((gasi_event_state *)gasi_state_in(instance, event))->attached = 0;
    }
}

void gasi_take_settings(gasi_loading *loading, gasi_graph *instance) {
    gas_world *world = loading->world;
    const gasi_graph_def *graph = gasi_graph_def_of(world, &instance->record);
    const bool outlined = gasi_saved_outline(loading, &graph->def);
    const graph_change *change = change_of(loading, &instance->record);
    gasi_node_call call = {.shown.world = world, .instance = instance};
    for (size_t i = 0; i < graph->variable_names.count; i++) {
        const gasi_variable *variable = &graph->variables[i];
        if (!is_setting(variable)) continue;
        const gasi_operand operand = {GASI_VARIABLE, variable, .literal = {.type = variable->type}};
        const gas_variant held = gasi_read_operand(&call, &operand);
        const gasi_fact *old = change ? change->settings[i] : NULL;
        /* The host may have set it. With no outline, trust that it leaves arguments alone. */
        if (outlined ? old && old->first == digest_value(world->defs, variable->type, &held)
                     : variable->is_argument)
            gasi_write_variable(world, instance, variable, &variable->initial.literal);
    }
}
