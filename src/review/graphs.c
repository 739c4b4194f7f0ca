/* Rules for how a graph's nodes are wired, and whom they act on. A sub-graph's own nodes are
 * reviewed with that graph, and not at each use. */
#include "review/nodes.h"
#include "sequence/events.h"
#include "sequence/formulas.h"
#include "sequence/timelines/timeline.h"

typedef struct graph_review {
    const gasi_review *review;
    const gasi_graph_def *graph;
    const gasi_flow *flows;
    bool is_level; /* It looks like a level's, whose owner is the world. */
} graph_review;

static const gasi_flow *flow_of(const graph_review *in, const gasi_graph_node *node) {
    return &in->flows[node->number - 1];
}

static bool is_wired(const graph_review *in, const gasi_graph_node *node, const char *input) {
    return flow_of(in, node)->wired[gasi_look_up(&node->input_names, gasi_slice_of(input))];
}

static bool has_wires_from(const gasi_graph_node *node, const char *output) {
    return node->outputs[gasi_look_up(&node->output_names, gasi_slice_of(output))].count;
}

/* ---- Wires. Each rule says whether it has found that the node can never run. ---- */

/* What a level sends as it goes is a last signal. */
static void review_unloading(const graph_review *in, const gasi_node_review *at) {
    const gasi_output *output =
        &at->node->outputs[gasi_look_up(&at->node->output_names, gasi_slice_of("unloaded"))];
    for (size_t i = 0; in->is_level && i < output->count; i++) {
        const gasi_wire *wire = &output->wires[i];
        const bool waits =
            wire->delay || wire->to->kind->desc.resume || gasi_role_of(wire->to) == GASI_TIMELINE;
        gasi_doubt_if(
            in->review, waits, at->site,
            "in a level's own graph, the signal from `unloaded` to '%s' is lost, as nothing waits once that has ended; "
            "do it before the unloading",
            wire->to->name);
    }
}

static bool review_event(const graph_review *in, const gasi_node_review *at) {
    const gasi_graph_node *event = at->node;
    const bool can_be_enabled = is_wired(in, event, "enable") || is_wired(in, event, "toggle") ||
                                flow_of(in, event)->toggled;
    gasi_futile_if(in->review, gasi_constant_named(event, "enabled") == 0 && !can_be_enabled,
                   GASI_BELOW(at->site, "enabled"),
                   "this event never fires, as nothing enables it; wire something to %s.enable",
                   event->name);
    gasi_futile_if(
        in->review,
        is_wired(in, event, "reset") && gasi_constant_named(event, "max") == 0 &&
            gasi_constant_named(event, "gap") == 0,
        at->site,
        "the wire to its `reset` does nothing, as it has no `max` or `gap` to get back; to switch it on, wire to %s.enable",
        event->name);
    if (gasi_is_kind(event, "gas.level_loaded")) review_unloading(in, at);
    if (gasi_is_on_world(event) || event->attachable) return false;
    const gasi_operand *on = &event->options[GASI_ON];
    const bool names_nobody = on->source == GASI_NAMED && !on->literal.count;
    return gasi_futile_if(in->review, !gasi_is_written(at, "on") || names_nobody, at->site,
                          "this event never fires: give it `on`, or name it in an `attach` node");
}

static bool review_subgraph(const graph_review *in, const gasi_node_review *at) {
    for (uint32_t i = 0; i < at->node->input_names.count; i++)
        if (flow_of(in, at->node->entries[i])->has_wire) return false;
    const gasi_graph_def *inner = in->graph->subgraphs[at->node->number - 1];
    for (uint32_t i = 0; i < inner->node_names.count; i++) {
        const gasi_node_role role = gasi_role_of(&inner->nodes[i]);
        if (role == GASI_START || role == GASI_EVENT) return false;
    }
    return gasi_futile_if(in->review, true, at->site,
                          "this sub-graph never runs, as it has no event and no wire leads to it; "
                          "name it in another node's `then`");
}

static bool review_join(const graph_review *in, const gasi_node_review *at) {
    const gasi_directory *inputs = &at->node->input_names;
    bool stuck = false;
    /* The last input is the reset. */
    for (uint32_t i = 0; i + 1 < inputs->count; i++)
        stuck |= gasi_futile_if(in->review, !flow_of(in, at->node)->wired[i],
                                GASI_BELOW(at->site, "inputs"),
                                "this node never fires, as no wire leads to %s.%s; wire it, or "
                                "take that input out",
                                at->node->name, inputs->names[i]);
    return stuck;
}

static void review_gate(const graph_review *in, const gasi_node_review *at) {
    const bool can_open = is_wired(in, at->node, "open") || is_wired(in, at->node, "toggle");
    gasi_futile_if(in->review, gasi_constant_named(at->node, "open") == 0 && !can_open,
                   GASI_BELOW(at->site, "open"),
                   "nothing ever passes this gate, as nothing opens it; wire something to %s.open",
                   at->node->name);
}

/* A camera, or a point that is looked at, needs no actor. */
static bool is_named_by_a_key(const gasi_timeline_def *timeline, uint32_t group) {
    for (size_t i = 0; i < timeline->desc.tracks.count; i++)
        for (size_t key = 0; key < timeline->tracks[i].count; key++)
            if (timeline->tracks[i].groups[key] == group) return true;
    return false;
}

/* The host may yet read the group's tracks. */
static void review_empty_groups(const graph_review *in, const gasi_node_review *at) {
    const gasi_timeline_def *timeline =
        gasi_def_of(in->review->linker->defs, GAS_KIND_TIMELINE, at->node->options->literal.id);
    for (uint32_t i = 0; i < at->node->more_count; i++) {
        const gas_timeline_group *group = &timeline->desc.groups.items[i];
        if (group->actor || at->node->more[i].literal.given || !timeline->by_group[i].mover)
            continue;
        gasi_doubt_if(
            in->review, !is_named_by_a_key(timeline, i + 1), at->site,
            "its timeline moves the group '%s', which has no actor; give one, as `with: {%s: NAME}`",
            group->name, group->name);
    }
}

static void review_timeline(const graph_review *in, const gasi_node_review *at) {
    const gasi_graph_node *node = at->node;
    review_empty_groups(in, at);
    const bool never_skips = gasi_constant_named(node, "skippable") == 0;
    gasi_futile_if(in->review, never_skips && is_wired(in, node, "skip"), at->site,
                   "the wire to its `skip` does nothing; write `skippable: true`");
    gasi_futile_if(in->review, gasi_is_written(at, "seek_to") && !is_wired(in, node, "seek"),
                   GASI_BELOW(at->site, "seek_to"),
                   "it is ignored, because no wire leads to %s.seek; to begin there, use `start`",
                   node->name);
    const bool awaits_end = has_wires_from(node, "completed") || has_wires_from(node, "reversed");
    gasi_futile_if(in->review, gasi_constant_named(node, "loop") == 1 && never_skips && awaits_end,
                   GASI_BELOW(at->site, "loop"),
                   "a loop reaches neither end, so the wires from `completed` and `reversed` never "
                   "fire; wire from one of its events");
}

/* A graph that is used inside another may also be started alone, unless it borrows a variable. */
static void review_exit(const graph_review *in, const gasi_node_review *at) {
    static const char WORDS[] = "it is ignored in a sub-graph, whose exit is only an output; wire "
                                "that output to a failed exit of the outer graph";
    if (gasi_constant_named(at->node, "failed") != 1) return;
    const gasi_site *site = GASI_BELOW(at->site, "failed");
    if (!gasi_futile_if(in->review, in->graph->borrowed, site, WORDS))
        gasi_doubt_if(in->review, in->graph->used, site, WORDS);
}

static void review_do_n(const graph_review *in, const gasi_node_review *at) {
    gasi_futile_if(in->review,
                   gasi_constant_named(at->node, "times") == 0 && has_wires_from(at->node, "out"),
                   GASI_BELOW(at->site, "times"),
                   "its `out` never fires, as 0 does not mean without limit here; give 1 or more");
}

/* The other inputs of these kinds only steer what the first has begun. */
static bool needs_first_input(const gasi_graph_node *node) {
    static const char *const KINDS[] = {"gas.gate",    "gas.delay",   "gas.switch", "gas.do_n",
                                        "gas.counter", "gas.request", "patrol"};
    if (node->kind->action && node->kind->desc.resume) return true;
    /* A counter's reset also clears its variable. */
    if (gasi_is_kind(node, "gas.counter") && gasi_operand_named(node, "variable")->variable)
        return false;
    for (size_t i = 0; i < GASI_COUNT(KINDS); i++)
        if (gasi_is_kind(node, KINDS[i])) return true;
    return false;
}

static bool review_wires(const graph_review *in, const gasi_node_review *at) {
    const gasi_graph_node *node = at->node;
    const gasi_node_role role = gasi_role_of(node);
    if (role == GASI_START || role == GASI_ENTRY) return false;
    if (role == GASI_EVENT) return review_event(in, at);
    if (role == GASI_SUBGRAPH) return review_subgraph(in, at);
    if (gasi_futile_if(in->review, !flow_of(in, node)->has_wire, at->site,
                       "this node never runs, as no wire leads to it; name it in another node's "
                       "`then`, or take it out"))
        return true;
    if (gasi_is_kind(node, "gas.wait_for_all")) return review_join(in, at);
    if (gasi_is_kind(node, "gas.gate")) review_gate(in, at);
    if (gasi_is_kind(node, "gas.do_n")) review_do_n(in, at);
    if (role == GASI_EXIT) review_exit(in, at);
    if (role == GASI_TIMELINE) review_timeline(in, at);
    return needs_first_input(node) &&
           gasi_futile_if(in->review, !flow_of(in, node)->wired[0], at->site,
                          "this node never fires, as no wire leads to %s.%s; wire that input too",
                          node->name, node->input_names.names[0]);
}

/* For nodes that all have their wires, but wait for one another. */
static void review_islands(const graph_review *in) {
    for (uint32_t place = 0; place < in->graph->own_nodes.count; place++) {
        const gasi_graph_node *node = &in->graph->nodes[place];
        if (gasi_futile_if(in->review,
                           gasi_role_of(node) != GASI_SUBGRAPH && !in->flows[place].fires,
                           GASI_AT(in->graph->desc.nodes.items[place]),
                           "this node never fires, as it waits for nodes that no event leads to; "
                           "wire one of them from an event"))
            return;
    }
}

/* ---- Whom a node acts on ---- */

static bool moves_its_actor(const gasi_graph_node *node) {
    return gasi_is_kind(node, "patrol") || gasi_is_kind(node, "play_montage");
}

/* The option that names the actors without which the node does nothing, or NULL. */
static const char *subject_option(const gasi_graph_node *node) {
    static const char *const OPTIONS[] = {"to", "from", "on", "of", "actors"};
    if (moves_its_actor(node) || gasi_is_kind(node, "register_player")) return "actor";
    if (gasi_is_of_game(node) || gasi_role_of(node) != GASI_ACTION ||
        gasi_is_kind(node, "gas.change_list") || gasi_is_kind(node, "gas.set"))
        return NULL;
    if (gasi_is_kind(node, "gas.has_tags") &&
        !gasi_needs_tested_actor(gasi_operand_named(node, "query")->literal.query))
        return NULL;
    for (size_t i = 0; i < GASI_COUNT(OPTIONS); i++)
        if (gasi_operand_named(node, OPTIONS[i])) return OPTIONS[i];
    return NULL;
}

static void review_subject(const graph_review *in, const gasi_node_review *at) {
    const gasi_flow *flow = flow_of(in, at->node);
    const char *option = subject_option(at->node);
    if (!option || !flow->fires) return;
    gasi_futile_if(in->review,
                   gasi_operand_named(at->node, option)->source == GASI_INSTIGATOR &&
                       !flow->gets_instigator,
                   GASI_BELOW(at->site, option),
                   "this node acts on nobody, as only a level's events lead to it, and they have "
                   "no $instigator; name an actor in `%s`",
                   option);
    if (!moves_its_actor(at->node) || gasi_is_written(at, "actor")) return;
    if (gasi_futile_if(in->review, in->is_level, at->site,
                       "its actor is $owner by default, and a level's owner is the world; give it "
                       "an `actor`, which may be $owner if an actor does own this graph"))
        return;
    gasi_doubt_if(in->review, flow->follows_spawn, at->site,
                  "its actor is $owner by default; for the one just spawned, write "
                  "`actor: $instigator`");
}

/* An action's defaults are those of a step, which always has an owner and often a run. */
static void review_action_in_level(const graph_review *in, const gasi_node_review *at) {
    const gasi_node_kind *kind = at->node->kind;
    if (!in->is_level || !kind->def.implied) return;
    gasi_doubt_if(in->review, kind->action->traits & GASI_NEEDS_RUN, at->site,
                  "this node always fails, unless its graph is an ability's");
    for (size_t i = 0; i < kind->desc.options.count; i++) {
        const gas_option_desc *option = &kind->desc.options.items[i];
        const gasi_slice usual = gasi_slice_of(option->fallback);
        const bool is_owner = gasi_slice_is(usual, "self") || gasi_slice_is(usual, "$owner");
        gasi_doubt_if(in->review, is_owner && !gasi_is_written(at, option->name), at->site,
                      "its `%s` is the owner by default, and a level's owner is the world; give "
                      "that option, perhaps as $instigator",
                      option->name);
    }
}

static bool names_owner(const gas_node_desc *desc) {
    for (size_t i = 0; i < desc->options.count; i++)
        if (gasi_slice_is(gasi_slice_of(desc->options.items[i].value), "$owner")) return true;
    return false;
}

/* It hears of a level's start, and has nothing that an actor's own graph would have. */
static bool looks_like_level(const gasi_graph_def *graph) {
    bool hears_level = false;
    for (uint32_t place = 0; place < graph->own_nodes.count; place++) {
        const gasi_graph_node *node = &graph->nodes[place];
        if (gasi_role_of(node) == GASI_START || gasi_role_of(node) == GASI_ENTRY ||
            names_owner(&graph->desc.nodes.items[place]))
            return false;
        hears_level = hears_level || gasi_is_kind(node, "gas.level_loaded") ||
                      gasi_is_kind(node, "gas.level_startup") ||
                      gasi_is_kind(node, "gas.player_spawned");
    }
    return hears_level;
}

void gasi_review_graph(const gasi_review *review, const void *def) {
    const gasi_graph_def *graph = def;
    const graph_review in = {review, graph, gasi_trace_flow(review, graph),
                             looks_like_level(graph)};
    if (!in.flows) return;
    bool has_dead_node = false;
    for (uint32_t place = 0; place < graph->own_nodes.count; place++) {
        const gas_node_desc *desc = &graph->desc.nodes.items[place];
        const gasi_graph_node *node = &graph->nodes[place];
        const gasi_node_review at = {review, GASI_AT(*desc), node, desc->options.items,
                                     desc->options.count};
        gasi_review_options(&at);
        has_dead_node |= review_wires(&in, &at);
        review_subject(&in, &at);
        review_action_in_level(&in, &at);
    }
    if (!has_dead_node) review_islands(&in);
}
