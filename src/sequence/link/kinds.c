/* Kinds of node. The library's are named "gas.gate", and content leaves out the "gas.". So a kind
 * that a later version adds can never take a name from a game. */
#include "sequence/link/scope.h"

#define PREFIX "gas."

static const gasi_node_table *const TABLES[] = {
    &GASI_EVENT_NODES,  &GASI_FLOW_NODES,  &GASI_CONDITION_NODES, &GASI_DATA_NODES,
    &GASI_ACTION_NODES, &GASI_ACTOR_NODES, &GASI_HOST_NODES,      &GASI_TIMELINE_NODES};

gas_status gas_define_node_kind(gas_defs *defs, const gas_node_kind_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_NODE, sizeof(gasi_node_kind), &GASI_NODE_KIND_KEYS,
                               desc);
}

gas_status gasi_define_nodes(gas_defs *defs) {
    gas_status status = GAS_OK;
    for (size_t table = 0; table < GASI_COUNT(TABLES); table++)
        for (size_t i = 0; i < TABLES[table]->count && status == GAS_OK; i++)
            status = gas_define_node_kind(defs, &TABLES[table]->items[i].desc);
    return status;
}

const char *gasi_short_kind_name(const gasi_node_kind *kind) {
    const char *name = kind->def.name;
    return strncmp(name, PREFIX, strlen(PREFIX)) == 0 ? name + strlen(PREFIX) : name;
}

const gasi_node_kind *gasi_find_node_kind(const gas_defs *defs, const char *name) {
    const gasi_name_map *kinds = &defs->kinds[GAS_KIND_NODE].by_name;
    const gasi_node_kind *kind = gasi_name_map_find(kinds, gasi_slice_of(name));
    if (kind || !name) return kind;
    char whole[64];
    if (gasi_print(whole, sizeof whole, PREFIX "%s", name) >= sizeof whole) return NULL;
    return gasi_name_map_find(kinds, gasi_slice_of(whole));
}

const gasi_node_kind *gasi_link_node_kind(gasi_linker *linker, const gasi_site *site,
                                          const char *name) {
    const gasi_node_kind *kind = gasi_find_node_kind(linker->defs, name);
    if (kind || !gasi_link_require(linker, site, name, "the node needs a `kind`")) return kind;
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
    if (!kind->built) kind->built = &GAMES;
    kind->notices = gasi_set_of_mask(kind->built->notices);
    gasi_add_list_to_set(&kind->notices, &kind->built->more_notices);
    link_pins(linker, &kind->inputs, &desc->inputs, "in");
    link_pins(linker, &kind->outputs, &desc->outputs, "out");
    kind->def.layouts[0] = gasi_link_layout(linker, &(gasi_layout){0}, NULL, &desc->state);
    bool sound = gasi_open_directory(linker, &kind->options, desc->options.count + 1);
    for (size_t i = 0; i < desc->options.count; i++)
        sound = check_option(linker, &desc->options.items[i]) && sound;
    for (size_t i = 0; sound && i < desc->options.count; i++)
        gasi_add_listing(&kind->options, desc->options.items[i].name);
    if (sound && desc->resume) gasi_add_listing(&kind->options, "again");
    gasi_link_directory(linker, GASI_AT(desc->options), &kind->options);
}

void gasi_link_node_kinds(gasi_linker *linker) {
    for (size_t table = 0; table < GASI_COUNT(TABLES); table++) {
        for (size_t i = 0; i < TABLES[table]->count; i++) {
            const gasi_built_node *built = &TABLES[table]->items[i];
            ((gasi_node_kind *)gasi_find_node_kind(linker->defs, built->desc.name))->built = built;
        }
    }
    gasi_link_each(linker, GAS_KIND_NODE, link_kind);
}
