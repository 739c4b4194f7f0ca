/* Kinds of node. The library's are named "gas.gate", and content leaves out the "gas.". So a kind
 * that a later version adds can never take a name from a game. It may leave out the "action." of
 * the kinds that follow from actions too. */
#include "sequence/nodes/of_actions.h"

#define PREFIX "gas."

static const struct {
    const gasi_node_table *nodes;
    const char *category;
} TABLES[] = {{&GASI_EVENT_NODES, "Events"},
              {&GASI_FLOW_NODES, "Flow"},
              {&GASI_CONDITION_NODES, "Conditions"},
              {&GASI_DATA_NODES, "Data"},
              {&GASI_ACTION_NODES, "Actions"},
              {&GASI_ACTOR_NODES, "Actors"},
              {&GASI_HOST_NODES, "Host"},
              {&GASI_TIMELINE_NODES, "Animation"}};

gas_status gas_define_node_kind(gas_defs *defs, const gas_node_kind_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_NODE, sizeof(gasi_node_kind), &GASI_NODE_KIND_KEYS,
                               desc);
}

static gas_status define_built(gas_defs *defs, const gasi_built_node *built, const char *category) {
    if (built->front) return gasi_define_front(defs, built, category);
    gas_node_kind_desc desc = built->desc;
    desc.category = category;
    desc.only_in_graphs = built->role != GASI_ACTION || built->marks;
    return gas_define_node_kind(defs, &desc);
}

gas_status gasi_define_nodes(gas_defs *defs) {
    gas_status status = GAS_OK;
    for (size_t table = 0; table < GASI_COUNT(TABLES); table++)
        for (size_t i = 0; i < TABLES[table].nodes->count && status == GAS_OK; i++)
            status = define_built(defs, &TABLES[table].nodes->items[i], TABLES[table].category);
    for (size_t i = 0; i < defs->all.count && status == GAS_OK; i++) {
        const gasi_def *def = ((gasi_def **)defs->all.items)[i];
        if (def->kind == GAS_KIND_ACTION) status = gasi_define_node_of_action(defs, def);
    }
    return status;
}

const char *gasi_short_kind_name(const gasi_node_kind *kind) {
    const char *name = kind->def.name;
    if (kind->def.implied) return name + strlen(GASI_ACTION_PREFIX);
    return strncmp(name, PREFIX, strlen(PREFIX)) == 0 ? name + strlen(PREFIX) : name;
}

static const gasi_node_kind *find_under(const gas_defs *defs, const char *prefix,
                                        const char *name) {
    char whole[GAS_MAX_NAME_BYTES + 1];
    if (gasi_print(whole, sizeof whole, "%s%s", prefix, name) >= sizeof whole) return NULL;
    return gasi_name_map_find(&defs->kinds[GAS_KIND_NODE].by_name, gasi_slice_of(whole));
}

static bool is_games_action(const gas_defs *defs, const char *name) {
    const gasi_action_def *action =
        gasi_name_map_find(&defs->kinds[GAS_KIND_ACTION].by_name, gasi_slice_of(name));
    return action && (!action->def.implied || gasi_traits_of(action) & GASI_IS_GAMES);
}

const gasi_node_kind *gasi_find_node_kind(const gas_defs *defs, const char *name) {
    if (!name) return NULL;
    const gasi_node_kind *kind = find_under(defs, "", name);
    if (!kind && !is_games_action(defs, name)) kind = find_under(defs, PREFIX, name);
    return kind ? kind : find_under(defs, GASI_ACTION_PREFIX, name);
}

const gasi_node_kind *gasi_link_node_kind(gasi_linker *linker, const gasi_site *site,
                                          const char *name) {
    const gasi_node_kind *kind = gasi_find_node_kind(linker->defs, name);
    if (kind || !gasi_link_require(linker, site, name, "the node needs a `kind`") ||
        !gasi_link_require(linker, site, !gas_defs_has(linker->defs, GAS_KIND_ACTION, name),
                           "that action is only for a list of steps; in a graph, use wires"))
        return kind;
    const gasi_registry *kinds = &linker->defs->kinds[GAS_KIND_NODE];
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    for (uint32_t id = 1; id <= kinds->count && linker->hints < GASI_MAX_HINTS; id++)
        gasi_nearest_offer(&nearest,
                           gasi_short_kind_name((const gasi_node_kind *)kinds->by_id[id]));
    linker->hints++;
    gasi_link_error(linker, site, GAS_ERROR_UNKNOWN_NAME, "no kind of node is named '%.*s'%s",
                    GASI_SHOW(gasi_slice_of(name)), gasi_nearest_hint(&nearest).text);
    return NULL;
}

static void link_pins(gasi_linker *linker, gasi_directory *pins, const char *const *given,
                      const char *fallback) {
    const char *names = *given ? *given : fallback;
    if (!gasi_open_directory(linker, pins, gasi_list_count(names))) return;
    gasi_add_listings(linker, pins, names);
    gasi_link_directory(linker, GASI_AT(*given), pins);
}

static bool check_option(gasi_linker *linker, const gas_option_desc *option) {
    const gasi_site *site = GASI_AT(*option);
    const gas_type type = option->type;
    const bool listable =
        type <= GAS_TYPE_INT || type == GAS_TYPE_TAG || type == GAS_TYPE_DEFINITION;
    return gasi_link_require(linker, site, option->name && *option->name,
                             "the option has no name") &&
           gasi_link_require(linker, site, option->least <= option->most || option->most == 0,
                             "its `least` is above its `most`") &&
           gasi_link_require(linker, site, !option->list || (listable && !option->written),
                             "only numbers, tags and definitions can be a list") &&
           gasi_link_require(linker, site,
                             !option->written || type <= GAS_TYPE_ACTORS || type == GAS_TYPE_ANY,
                             "no variable has its type, so it cannot be written") &&
           gasi_link_require(linker, site, (type == GAS_TYPE_CHOICE) == (option->choices != NULL),
                             "an option has `choices` if it is a choice, and only then");
}

static void link_kind(gasi_linker *linker, void *def) {
    static const gasi_built_node GAMES;
    gasi_node_kind *kind = def;
    const gas_node_kind_desc *desc = &kind->desc;
    gasi_link_kind_to_action(linker->defs, kind);
    if (!kind->built) kind->built = &GAMES;
    kind->notices = gasi_set_of_mask(kind->built->notices);
    gasi_add_list_to_set(&kind->notices, &kind->built->more_notices);
    link_pins(linker, &kind->inputs, &desc->inputs, "in");
    link_pins(linker, &kind->outputs, &desc->outputs, "out");
    kind->def.layouts[0] = gasi_link_layout(linker, &(gasi_layout){0}, NULL, &desc->state);
    bool sound = gasi_open_directory(linker, &kind->options, desc->options.count + 1);
    /* An action's options have been checked as its own. */
    for (size_t i = 0; !kind->action && i < desc->options.count; i++)
        sound = check_option(linker, &desc->options.items[i]) && sound;
    for (size_t i = 0; sound && i < desc->options.count; i++)
        gasi_add_listing(&kind->options, desc->options.items[i].name);
    if (sound && desc->resume) gasi_add_listing(&kind->options, "again");
    gasi_link_directory(linker, GASI_AT(desc->options), &kind->options);
}

void gasi_link_node_kinds(gasi_linker *linker) {
    for (size_t table = 0; table < GASI_COUNT(TABLES); table++) {
        for (size_t i = 0; i < TABLES[table].nodes->count; i++) {
            const gasi_built_node *built = &TABLES[table].nodes->items[i];
            ((gasi_node_kind *)gasi_find_node_kind(linker->defs, built->desc.name))->built = built;
        }
    }
    gasi_link_each(linker, GAS_KIND_NODE, link_kind);
}
