#include "sequence/actor_names.h"

#include "sequence/link/scope.h"
#include "sequence/timelines/timeline.h"
#include "world/station.h"

#include <stdlib.h>

const gasi_actor_name *gasi_actor_names_of(const gasi_def *def) {
    if (def->kind == GAS_KIND_GRAPH) return ((const gasi_graph_def *)def)->actor_names;
    return def->kind == GAS_KIND_TIMELINE ? ((const gasi_timeline_def *)def)->actor_names : NULL;
}

/* ---- Gathering the uses ---- */

typedef struct gatherer {
    gasi_linker *linker;
    gasi_actor_name **end; /* Of the list of the definition under way. */
    size_t count;
} gatherer;

/* Adds a copy of `use` for each name of a list with commas. */
static void add_uses(gatherer *in, const char *names, gasi_actor_name use) {
    for (gasi_slice list = gasi_list_of(names), name; gasi_list_next(&list, &name);) {
        gasi_actor_name *added = gasi_link_take(in->linker, 1, sizeof *added);
        if (!added) return;
        *added = use;
        added->name = gasi_link_text(in->linker, "%.*s", (int)name.length, name.text);
        added->key = gas_key_named(added->name);
        *in->end = added;
        in->end = &added->next;
        in->count++;
        if (use.item) use.item++;
    }
}

/* A literal that has no items is the name that a `spawn` gives. */
static void add_option(gatherer *in, const gasi_graph_def *graph, const gasi_graph_node *node,
                       const char *option, const gas_variant *names) {
    gasi_actor_name use = {
        .option = option, .item = (gas_variant *)names->items, .spawns = !names->items};
    if (node->number <= graph->own_nodes.count) {
        use.member = *GASI_AT(graph->desc.nodes.items[node->number - 1]);
        use.path = gasi_link_text(in->linker, "nodes.%s.%s", node->name, option);
    }
    add_uses(in, names->text, use);
}

/* NULL unless it spawns an actor with a name that never changes. */
static const char *name_spawned_by(const gasi_graph_def *graph, const gasi_graph_node *node) {
    if (node->number > graph->own_nodes.count ||
        strcmp(gasi_short_kind_name(node->kind), "spawn") != 0)
        return NULL;
    const gas_node_desc *desc = &graph->desc.nodes.items[node->number - 1];
    const char *name = gasi_option_text(desc->options.items, desc->options.count, "name");
    return name && name[0] != '$' ? name : NULL;
}

static void gather_node(gatherer *in, const gasi_graph_def *graph, const gasi_graph_node *node) {
    if (!node->kind || !node->options) return;
    for (size_t i = 0; i < node->kind->options.count; i++)
        if (node->options[i].source == GASI_NAMED)
            add_option(in, graph, node, node->kind->options.names[i], &node->options[i].literal);
    const char *spawned = name_spawned_by(graph, node);
    if (spawned) add_option(in, graph, node, "name", &(gas_variant){.text = spawned});
    if (gasi_role_of(node) != GASI_TIMELINE) return;
    const gasi_timeline_def *timeline =
        gasi_def_of(in->linker->defs, GAS_KIND_TIMELINE, node->options->literal.id);
    for (size_t i = 0; i < node->more_count; i++)
        if (node->more[i].source == GASI_NAMED)
            add_option(in, graph, node,
                       gasi_link_text(in->linker, "with.%s", timeline->group_names.names[i]),
                       &node->more[i].literal);
}

static void gather_graph(gatherer *in, gasi_graph_def *graph) {
    in->end = &graph->actor_names;
    for (uint32_t i = 0; i < graph->node_names.count; i++)
        gather_node(in, graph, &graph->nodes[i]);
    for (uint32_t i = 0; i < graph->variable_names.count; i++) {
        const gasi_variable *variable = &graph->variables[i];
        if (variable->initial.source != GASI_NAMED) continue;
        gasi_actor_name use = {.item = (gas_variant *)variable->initial.literal.items};
        if (i < graph->own_variables.count) {
            use.member = *GASI_AT(graph->desc.variables.items[i].value);
            use.path = gasi_link_text(in->linker, "variables.%s.value", variable->name);
        }
        add_uses(in, variable->initial.literal.text, use);
    }
}

static void gather_timeline(gatherer *in, gasi_timeline_def *timeline) {
    in->end = &timeline->actor_names;
    for (size_t i = 0; i < timeline->desc.groups.count; i++) {
        const gas_timeline_group *group = &timeline->desc.groups.items[i];
        if (!group->actor || group->actor[0] == '$') continue;
        add_uses(in, group->actor,
                 (gasi_actor_name){.path = gasi_link_text(in->linker, "groups.%s", group->name),
                                   .member = *GASI_AT(*group)});
    }
}

/* ---- Comparing them ---- */

static int by_key(const void *left, const void *right) {
    const uint64_t a = (*(gasi_actor_name *const *)left)->key;
    const uint64_t b = (*(gasi_actor_name *const *)right)->key;
    return (a > b) - (a < b);
}

/* These are all the uses of one name. */
static void share_facts(gasi_actor_name **uses, size_t count) {
    bool is_spawned = false;
    bool is_listed = false;
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        is_spawned = is_spawned || uses[i]->spawns;
        is_listed = is_listed || uses[i]->is_listed;
        written += uses[i]->path != NULL;
    }
    for (size_t i = 0; i < count; i++) {
        uses[i]->is_spawned = is_spawned;
        uses[i]->is_listed = is_listed;
        uses[i]->is_lone = written == 1;
        if (uses[i]->item && !is_spawned) uses[i]->item->text = uses[i]->name;
    }
}

static size_t list_uses(const gasi_actor_name *first, gasi_actor_name **uses, size_t count) {
    for (const gasi_actor_name *use = first; use; use = use->next)
        uses[count++] = (gasi_actor_name *)use;
    return count;
}

void gasi_link_actor_names(gasi_linker *linker) {
    const gas_defs *defs = linker->defs;
    gasi_def **all = defs->all.items;
    const bool is_sound = !defs->tags->problems.count;
    gatherer in = {linker, NULL, 0};
    for (size_t i = defs->built_in; i < defs->all.count; i++) {
        if (all[i]->kind == GAS_KIND_GRAPH) {
            gasi_graph_def *graph = (gasi_graph_def *)all[i];
            graph->actor_names = NULL;
            if (!is_sound) continue;
            gather_graph(&in, graph);
            add_uses(&in, graph->desc.actors, (gasi_actor_name){.is_listed = true});
        } else if (all[i]->kind == GAS_KIND_TIMELINE) {
            ((gasi_timeline_def *)all[i])->actor_names = NULL;
            if (is_sound) gather_timeline(&in, (gasi_timeline_def *)all[i]);
        }
    }
    gasi_actor_name **uses = in.count ? gasi_link_take(linker, in.count, sizeof(void *)) : NULL;
    if (!uses) return;
    size_t count = 0;
    for (size_t i = defs->built_in; i < defs->all.count; i++)
        count = list_uses(gasi_actor_names_of(all[i]), uses, count);
    qsort(uses, count, sizeof(void *), by_key);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && uses[end]->key == uses[first]->key)
            end++;
        share_facts(uses + first, end - first);
    }
}

/* ---- Telling of them ---- */

size_t gas_expected_actors(const gas_defs *defs, gas_expected_actor *actors, size_t capacity) {
    if (!gasi_defs_linked(defs, NULL)) return 0;
    size_t count = 0;
    for (size_t i = defs->built_in; i < defs->all.count; i++) {
        const gasi_def *def = ((gasi_def **)defs->all.items)[i];
        for (const gasi_actor_name *use = gasi_actor_names_of(def); use; use = use->next) {
            if (!use->path || use->is_spawned) continue;
            if (actors && count < capacity)
                actors[count] = (gas_expected_actor){use->name, def->kind, def->name, use->path};
            count++;
        }
    }
    return count;
}

void gasi_report_missing_actor(gas_world *world, gasi_actor *owner, const gasi_def *def,
                               const char *name) {
    /* A client lacks whoever is hidden from it. */
    if (world->rules || gasi_is_client(world)) return;
    gasi_publish(world, owner,
                 &(gas_notice){GAS_NOTICE_MISSING_ACTOR, .graph = {def->handle}, .text = name});
}
